"""The sparse structures that cases are made of: files, and generated ones."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial, reduce
from pathlib import Path

import numpy as np
import scipy.io
import scipy.sparse

from bench.wire import Matrix

_SKEW = 0.65  # The exponent of the power-law graphs.


class DataError(Exception):
    """A matrix file cannot be used."""


@dataclass(frozen=True)
class Source:
    name: str
    shape: tuple[int, int]
    structure: Callable[[], Matrix] = field(compare=False)  # So that a file is read only once.
    path: Path | None = None


def positive(*shape: int, seed: int = 0) -> Matrix:
    """Random values between 0.5 and 1.5, the same for one shape and seed."""
    return np.random.default_rng((*shape, seed)).random(shape, np.float32) + np.float32(0.5)


def filled(structure: Matrix, seed: int = 0) -> Matrix:
    """The structure with random values: a file's own may overflow float32 or be stored zeros."""
    matrix = scipy.sparse.csr_array(structure, copy=True)
    matrix.sum_duplicates()
    matrix.data = positive(matrix.nnz, seed=seed)
    return matrix


@cache
def matrix_of(source: Source) -> Matrix:
    return filled(source.structure())


def _line(points: int) -> Matrix:
    return scipy.sparse.diags_array([1.0] * 3, offsets=[-1, 0, 1], shape=(points, points))


def random_graph(nodes: int, edges: int, exponent: float) -> Matrix:
    """Both ends of an edge are drawn with weights rank^-exponent (Chung and Lu's model)."""
    rng = np.random.default_rng(nodes)
    weights = rng.permutation(np.arange(1, nodes + 1) ** -exponent)
    rows, cols = rng.choice(nodes, (2, edges), p=weights / weights.sum())
    return scipy.sparse.coo_array((np.ones(edges), (rows, cols)), shape=(nodes, nodes))


def _mesh2d(side: int) -> Source:
    return Source("mesh2d", (side**2,) * 2, lambda: scipy.sparse.kronsum(_line(side), _line(side)))


def _power_law(nodes: int, edges: int) -> Source:
    return Source("power-law", (nodes, nodes), partial(random_graph, nodes, edges, _SKEW))


def _one_full_row(rows: int, cols: int) -> Source:
    def structure() -> Matrix:
        indptr = np.where(np.arange(rows + 1) > rows // 2, cols, 0)
        return scipy.sparse.csr_array((np.ones(cols), np.arange(cols), indptr), shape=(rows, cols))

    return Source("one full row", (rows, cols), structure)


GENERATED = (
    _mesh2d(400),
    Source(
        "mesh3d",
        (36**3, 36**3),
        lambda: reduce(partial(scipy.sparse.kron, format="csr"), [_line(36)] * 3),
    ),
    _power_law(30_000, 150_000),
    Source("uniform", (100_000, 100_000), partial(random_graph, 100_000, 600_000, 0.0)),
)


def of_size(entries: int) -> tuple[Source, ...]:
    """An even, a skewed and an extreme structure with about that many entries."""
    mesh = _mesh2d(round((entries / 5) ** 0.5))
    return mesh, _power_law(entries // 5, entries), _one_full_row(entries // 5, entries)


def files(folders: list[Path]) -> Iterator[Source]:
    for folder in folders:
        for path in sorted([*folder.rglob("*.mtx"), *folder.rglob("*.mtx.gz")]):
            try:
                rows, cols, _, form, kind, _ = scipy.io.mminfo(path)
            except (ValueError, OSError, EOFError) as error:
                raise DataError(f"{path}: {error}") from error
            if form != "coordinate" or kind == "complex" or min(rows, cols) < 2:
                raise DataError(f"{path}: expected a real coordinate matrix of at least 2 x 2")
            name = str(path.relative_to(folder)).removesuffix(".gz").removesuffix(".mtx")
            yield Source(name, (rows, cols), partial(read, path), path)


def read(path: Path) -> Matrix:
    try:
        return scipy.io.mmread(path, spmatrix=False)
    except (ValueError, OSError, EOFError) as error:
        raise DataError(f"{path}: {error}") from error
