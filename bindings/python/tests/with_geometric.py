"""PyTorch Geometric for the tests that need it, which skip without it, and graphs to test on."""

import importlib.util

import pytest
from with_torch import torch

if importlib.util.find_spec("torch_geometric") is None:
    pytest.skip("no PyTorch Geometric", allow_module_level=True)

from bench.graphs.geometric import pyg  # noqa: F401


def multigraph(sources, targets, edges, seed=0):
    """With repeated edges and self loops, and nodes at the end that have no edge."""
    generator = torch.Generator().manual_seed(seed)
    ends = [torch.randint(max(n - 2, 1), (edges,), generator=generator) for n in (sources, targets)]
    return torch.stack(ends)
