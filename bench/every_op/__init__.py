"""Every op and its gradient beside PyTorch, NumPy and SciPy: python3 -m bench.every_op."""
