"""The inputs of each group. A case makes its operands only when it runs, the same every time."""

from __future__ import annotations

import gzip
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial, reduce
from pathlib import Path

import numpy as np
import scipy.io
import scipy.sparse

from bench.wire import Matrix, Problem

# m x k x n, after a batch count if there are four numbers. TN and the like say which operand is
# stored transposed, and the rest of a name says where the shape comes from.
_LARGE = (
    "512x512x512",
    "1024x1024x1024",
    "2048x2048x2048",
    "769x1031x523",
    "1537x1283x1799",
    "1024x1024x1024 TN",
    "1000x1000x1000 NT",
    "641x899x1153 TT",
    "512x768x2048 NT feed-forward",
)
_SMALL = (
    "16x16x16",
    "32x32x32",
    "64x64x64",
    "128x128x128",
    "256x256x256",
    "23x19x29",
    "67x45x83",
    "131x197x173",
    "96x96x96 TN",
    "200x200x200 NT",
    "256x16x16x16 batch",
    "64x33x47x29 batch",
    "12x128x64x128 NT attention scores",
    "12x197x197x64 attention values",
    "2708x16x7 graph network layer",
    "16x2708x7 TN graph network gradient",
    "19717x64x16 tall",
    "64x8192x64 TN long sum",
    "3136x64x256 1x1 convolution",
    "49x512x256 1x1 convolution",
    "32x784x128 NT perceptron",
    "16x512x1000 NT classifier",
    "256x256x1 matrix-vector",
    "2048x1000x1 matrix-vector",
    "1x768x3072 vector-matrix",
)
_WIDTHS = (16, 47, 64, 256)
_MOST_DENSE_ELEMENTS = 1 << 24  # A width that would pass this is left out for that matrix.
_DENSE_ROWS = 64  # Of the left operand in dense x sparse.


class DataError(Exception):
    """A matrix file cannot be used."""


@dataclass(frozen=True)
class Case:
    name: str
    make: Callable[[], Problem]


@dataclass(frozen=True)
class _Source:
    name: str
    shape: tuple[int, int]
    structure: Callable[[], Matrix]
    path: Path | None = None


def _random(*shape: int) -> Matrix:
    return np.random.default_rng(shape).random(shape, np.float32) + np.float32(0.5)


def _dense_problem(name: str) -> Problem:
    sizes, *words = name.split()
    *batch, m, k, n = map(int, sizes.split("x"))
    layout = words[0] if words and words[0] in ("TN", "NT", "TT") else "NN"
    a = _random(*batch, k, m).mT if layout[0] == "T" else _random(*batch, m, k)
    b = _random(*batch, n, k).mT if layout[1] == "T" else _random(*batch, k, n)
    # Operands of one shape would otherwise be equal, and hide an exchange of the two.
    return Problem(a, np.sqrt(b))


def _line(points: int) -> Matrix:
    return scipy.sparse.diags_array([1.0] * 3, offsets=[-1, 0, 1], shape=(points, points))


def _random_graph(nodes: int, edges: int, exponent: float) -> Matrix:
    """Both ends of an edge are drawn with weights rank^-exponent (Chung and Lu's model)."""
    rng = np.random.default_rng(nodes)
    weights = rng.permutation(np.arange(1, nodes + 1) ** -exponent)
    rows, cols = rng.choice(nodes, (2, edges), p=weights / weights.sum())
    return scipy.sparse.coo_array((np.ones(edges), (rows, cols)), shape=(nodes, nodes))


_GENERATED = (
    _Source("mesh2d", (400**2, 400**2), lambda: scipy.sparse.kronsum(_line(400), _line(400))),
    _Source(
        "mesh3d",
        (36**3, 36**3),
        lambda: reduce(partial(scipy.sparse.kron, format="csr"), [_line(36)] * 3),
    ),
    _Source("power-law", (30_000, 30_000), partial(_random_graph, 30_000, 150_000, 0.65)),
    _Source("uniform", (100_000, 100_000), partial(_random_graph, 100_000, 600_000, 0.0)),
)


def _files(folders: list[Path]) -> Iterator[_Source]:
    for folder in folders:
        for path in sorted([*folder.rglob("*.mtx"), *folder.rglob("*.mtx.gz")]):
            try:
                rows, cols, _, form, field, _ = scipy.io.mminfo(path)
            except (ValueError, OSError, EOFError) as error:
                raise DataError(f"{path}: {error}") from error
            if form != "coordinate" or field == "complex" or min(rows, cols) < 2:
                raise DataError(f"{path}: expected a real coordinate matrix of at least 2 x 2")
            name = str(path.relative_to(folder)).removesuffix(".gz").removesuffix(".mtx")
            yield _Source(name, (rows, cols), partial(_read, path), path)


def _read(path: Path) -> Matrix:
    try:
        return scipy.io.mmread(path, spmatrix=False)
    except (ValueError, OSError, EOFError) as error:
        raise DataError(f"{path}: {error}") from error


@cache
def _matrix(source: _Source) -> Matrix:
    """The structure with random values: a file's own may overflow float32 or be stored zeros."""
    matrix = scipy.sparse.csr_array(source.structure())
    matrix.sum_duplicates()
    matrix.data = _random(matrix.nnz)
    return matrix


def _times_dense(source: _Source, *width: int) -> Problem:
    return Problem(_matrix(source), _random(source.shape[1], *width))


def _dense_times(source: _Source) -> Problem:
    return Problem(_random(_DENSE_ROWS, source.shape[0]), _matrix(source))


def _squared(source: _Source) -> Problem:
    a = _matrix(source)
    return Problem(a, a if a.shape[0] == a.shape[1] else a.T.tocsr())


def _reading(source: _Source, suffix: str, scratch: Path) -> Problem:
    """The source's own file if it has that suffix, otherwise one made in `scratch`."""
    matrix = _matrix(source)
    if source.path and source.path.name.endswith(suffix):
        return Problem.reading(str(source.path))
    path = scratch / f"matrix{suffix}"
    with gzip.open(path, "wb", 4) if suffix.endswith(".gz") else path.open("wb") as copy:
        if source.path is None:
            scipy.io.mmwrite(copy, matrix, symmetry="general")
        else:
            with (gzip.open if source.path.suffix == ".gz" else open)(source.path, "rb") as text:
                shutil.copyfileobj(text, copy)
    return Problem.reading(str(path))


def _reading_shuffled(scratch: Path) -> Problem:
    """Entries in random order, which Ferrule sorts and mmread does not."""
    path = scratch / "shuffled.mtx"
    graph = _random_graph(500_000, 5_000_000, 0.0)
    graph.data = np.random.default_rng(0).random(graph.nnz)
    scipy.io.mmwrite(path, graph, symmetry="general")
    return Problem.reading(str(path))


def _sparse_cases(op: str, source: _Source, scratch: Path) -> Iterator[Case]:
    name = source.name
    if op == "sparse-dense":
        for width in _WIDTHS:
            if max(source.shape) * width <= _MOST_DENSE_ELEMENTS or width == _WIDTHS[0]:
                yield Case(f"{name} x {width}", partial(_times_dense, source, width))
    elif op == "sparse-vector":
        yield Case(name, partial(_times_dense, source))
    elif op == "dense-sparse":
        yield Case(f"{_DENSE_ROWS} x {name}", partial(_dense_times, source))
    elif op == "sparse-sparse":
        form = "A x A" if source.shape[0] == source.shape[1] else "A x A^T"
        yield Case(f"{name}, {form}", partial(_squared, source))
    elif source.path or name == "uniform":  # One generated file will do for reading.
        for suffix in (".mtx", ".mtx.gz"):
            yield Case(name + suffix, partial(_reading, source, suffix, scratch))


def cases(op: str, folders: list[Path], scratch: Path) -> list[Case]:
    if op.startswith("matmul"):
        names = _LARGE if op == "matmul-large" else _SMALL
        return [Case(name, partial(_dense_problem, name)) for name in names]
    sources = (*_files(folders), *_GENERATED)
    found = [case for source in sources for case in _sparse_cases(op, source, scratch)]
    if op == "read":
        found.append(Case("shuffled.mtx", partial(_reading_shuffled, scratch)))
    return found
