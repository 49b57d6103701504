"""PyTorch for the tests that need it, which skip without it, and tensors to test on."""

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="no PyTorch")

import ferrule.torch as ft  # noqa: E402, F401

close = torch.testing.assert_close


def dense(*shape, seed=0, dtype=torch.float64):
    return torch.from_numpy(np.random.default_rng(seed).standard_normal(shape)).to(dtype)


def mask(rows, cols, seed=0, items=None):
    """Where a matrix has entries. Row 1 has none; `items` have different ones, but as many."""
    chosen = np.random.default_rng(seed).random((rows, cols)) < 0.5
    chosen[1:2] = False
    if items is not None:
        chosen = np.stack([np.roll(chosen, item, 0) for item in range(items)])
    return torch.from_numpy(chosen)


def csr(full, where, index=torch.int64):
    """The elements of `full` at the mask, which broadcasts to it."""
    where, batch = where.expand(full.shape), full.shape[:-2]
    counts = torch.nn.functional.pad(where.sum(-1), (1, 0))
    parts = counts.cumsum(-1).to(index), where.nonzero()[:, -1].reshape(*batch, -1).to(index)
    return from_parts(*parts, full.detach()[where].reshape(*batch, -1), full.shape)


def from_parts(crow, col, values, shape):
    parts = (torch.as_tensor(part) for part in (crow, col, values))
    parts = (part.contiguous() for part in parts)
    return torch.sparse_csr_tensor(*parts, shape, check_invariants=False)


def sparse(*shape, seed=0):
    return csr(dense(*shape, seed=seed), mask(*shape[-2:], seed))


def assert_sound(tensor):
    assert tensor.layout is torch.sparse_csr
    parts = tensor.crow_indices(), tensor.col_indices(), tensor.detach().values()
    torch.sparse_csr_tensor(*parts, tensor.shape, check_invariants=True)


def assert_same_pattern(a, b):
    assert_sound(a)
    assert a.shape == b.shape
    assert a.crow_indices().tolist() == b.crow_indices().tolist()
    assert a.col_indices().tolist() == b.col_indices().tolist()


def sampled(items, every):
    """Parameters of which CI runs one in `every`, and scripts/check-all torch the rest too."""
    return [
        pytest.param(item, marks=[pytest.mark.thorough] * (i % every != 0))
        for i, item in enumerate(items)
    ]
