"""Whole PyTorch models under torch.compile, beside the runtimes that a user could pick."""
