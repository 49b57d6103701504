"""Training steps of graph networks, beside PyTorch Geometric."""
