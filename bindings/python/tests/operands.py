"""Inputs for the tests, and comparisons with NumPy and SciPy."""

import math
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest
from hypothesis import strategies as st

import ferrule as fr

ROOT = Path(__file__).resolve().parents[3]
DATA = ROOT.parent / "shared" / "data"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="no ../shared/data")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")

rngs = st.integers(0, 2**32).map(np.random.default_rng)
extents = st.sampled_from([1, 0, 2, 3, 7, 16, 17, 33, 70])
shapes = st.lists(st.sampled_from([1, 0, 2, 3, 17]), max_size=3).map(tuple)


def relaid(rng, array):
    """The same elements with random axis order, steps and directions, among NaNs or -1s."""
    order = rng.permutation(array.ndim)
    steps = rng.choice([1, 1, -1, 2, -3], array.ndim)
    room = [array.shape[axis] * abs(step) for axis, step in zip(order, steps, strict=True)]
    buffer = np.full(room, np.nan if array.dtype.kind == "f" else -1).astype(array.dtype)
    view = buffer[(*(slice(None, None, step) for step in steps), ...)].transpose(np.argsort(order))
    view[...] = array
    return view


def dense(rng, shape, dtype):
    """A read-only array in a random layout, now and then with zero strides."""
    stored = [min(extent, 1) if rng.random() < 0.1 else extent for extent in shape]
    return np.broadcast_to(relaid(rng, np.array(rng.standard_normal(stored), dtype)), shape)


def sparse(rng, shape, dtype, index="int32", sets=()):
    """A CSR with strided values and some empty rows, or one full row among empty ones.

    A `shape` of three axes gives a pattern for each item, and `sets` are the values' leading axes.
    """
    rows = math.prod(shape[:-1])
    mask = rng.random((rows, shape[-1])) < rng.choice([0, 0.2, 0.5, 1], (rows, 1))
    if rows > 2 and rng.random() < 0.1:
        mask[:] = (np.arange(rows) == rng.integers(rows))[:, None]
    indptr = np.concatenate([[0], mask.sum(axis=1).cumsum()]).astype(index)
    indices = mask.nonzero()[1].astype(index)
    return fr.CSR((dense(rng, (*sets, indices.size), dtype), indices, indptr), (*sets, *shape))


def exact(tensor):
    """The dense float64 form, made without the library."""
    if not isinstance(tensor, fr.CSR):
        return np.array(tensor, np.float64)
    array = np.zeros(tensor.shape)
    array[stored(tensor)] = tensor.data.ravel()
    return array


def stored(matrix):
    """The mask of a CSR's entries, whose columns must ascend within each row."""
    rows = np.repeat(np.arange(matrix.indptr.size - 1), np.diff(matrix.indptr))
    assert np.all((np.diff(rows) > 0) | (np.diff(matrix.indices) > 0))
    mask = np.zeros((matrix.indptr.size - 1, matrix.shape[-1]), bool)
    mask[rows, matrix.indices] = True
    return np.broadcast_to(mask.reshape(matrix.shape[matrix.data.ndim - 1 :]), matrix.shape)


def assert_pattern(matrix, mask):
    np.testing.assert_array_equal(stored(matrix), mask, strict=True)


def assert_close(actual, expected, dtype, scale):
    """Each element is within `scale` times the dtype's epsilon."""
    assert (actual.dtype, actual.shape) == (dtype, np.shape(expected))
    excess = np.abs(exact(actual) - expected) - scale * np.finfo(dtype).eps
    assert np.all(excess <= 0), f"beyond the bound by up to {excess.max()}"


def assert_product(actual, a, b, dtype):
    """`actual` is a @ b within the op's bound; the factor 2 is for NumPy's own rounding."""
    assert_close(actual, a @ b, dtype, 2 * a.shape[-1] * (np.abs(a) @ np.abs(b)))


def in_child(source, imports="numpy as np, ferrule as fr", **environment):
    """Runs the source in a fresh interpreter, which must be quiet on stderr; gives its output."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("FERRULE_", "OMP_"))}
    child = subprocess.run(
        [sys.executable, "-c", f"import {imports}\n{textwrap.dedent(source)}"],
        env=inherited | {"OPENBLAS_NUM_THREADS": "1"} | environment,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (child.returncode, child.stderr) == (0, "")
    return child.stdout.strip()
