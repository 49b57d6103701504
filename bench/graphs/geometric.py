"""Imports PyTorch Geometric. Its 2.8.1 needs names that PyTorch 2.16 has made private."""

import warnings

import torch

if not hasattr(torch.jit, "script"):
    torch.jit.script = torch.jit._script.script  # type: ignore[attr-defined]

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import torch_geometric as pyg

__all__ = ["pyg"]
