"""The systems that the solvers are timed on, by name: a family, and about how many unknowns."""

import itertools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import scipy.io
import scipy.sparse as sp
import scipy.spatial

SHARED = Path(__file__).resolve().parents[3] / "shared/data/matrices"


def sides(points: float, dimensions: int) -> list[int]:
    """Of a box that is no square or cube."""
    ratios = np.array([1.1, 0.9, 1.0][:dimensions])
    return [round(x) for x in ratios * (points / ratios.prod()) ** (1 / dimensions)]


def differences(shape: list[int]) -> list[Any]:
    """For each axis, the differences between neighbours in a grid with zeros around it."""
    found = []
    for axis, side in enumerate(shape):
        step = sp.diags_array([1.0, -1.0], offsets=[0, -1], shape=(side + 1, side))
        before, after = int(np.prod(shape[:axis])), int(np.prod(shape[axis + 1 :]))
        found.append(sp.kron(sp.kron(sp.eye_array(before), step), sp.eye_array(after), "csr"))
    return found


def diffusion(size: float, dimensions: int) -> Any:
    """Five or seven points, with conductivities between 1 and 3."""
    rng = np.random.default_rng(0)
    steps = differences(sides(size, dimensions))
    return sum(d.T @ sp.diags_array(rng.uniform(1, 3, d.shape[0])) @ d for d in steps)


def convection(size: float, dimensions: int) -> Any:
    """Diffusion, and central differences along a constant wind."""
    steps = differences(sides(size, dimensions))
    return sum(d.T @ d + 0.4 * (abs(d).T @ d) for d in steps)


def saddle(size: float, dimensions: int) -> Any:
    """Stokes flow on a staggered grid with open sides."""
    shape = sides(size / (dimensions + 1), dimensions)
    grids = [[side + (i == axis) for i, side in enumerate(shape)] for axis in range(dimensions)]
    viscosity = sp.block_diag([sum(d.T @ d for d in differences(grid)) for grid in grids])
    gradient = sp.vstack(differences(shape))
    return sp.block_array([[viscosity, gradient], [gradient.T, None]])


def stiffness_of_cube(dimensions: int) -> Any:
    corners = np.array(list(itertools.product([-1, 1], repeat=dimensions)))
    total = 0
    for point in corners / np.sqrt(3):
        factors = (1 + corners * point) / 2
        slopes = corners * factors.prod(1, keepdims=True) / factors
        outer = np.einsum("ai,bj->aibj", slopes, slopes)
        shear = np.einsum("ak,bk,ij->aibj", slopes, slopes, np.eye(dimensions))
        total = total + 1.5 * outer + outer.transpose(0, 3, 2, 1) + shear
    return np.reshape(total, (corners.size, corners.size))


def elasticity(size: float, dimensions: int) -> Any:
    """Square or cubic elements of varying stiffness, clamped at one end."""
    shape = sides(size / dimensions, dimensions)
    shape[0] += 1
    points = np.arange(np.prod(shape), dtype="int32").reshape(shape)
    corners = itertools.product([slice(None, -1), slice(1, None)], repeat=dimensions)
    nodes = np.stack([points[corner].ravel() for corner in corners], 1)
    rows = (nodes[..., None] * dimensions + np.arange(dimensions, dtype="int32")).reshape(
        len(nodes), -1
    )
    scales = np.random.default_rng(0).uniform(1, 3, (len(rows), 1, 1))
    values, i, j = np.broadcast_arrays(
        scales * stiffness_of_cube(dimensions), rows[:, :, None], rows[:, None]
    )
    a = sp.coo_array((values.ravel(), (i.ravel(), j.ravel()))).tocsr()
    a.data = (a.data + a.T.tocsr().data) / 2
    clamped = points[0].size * dimensions
    return a[clamped:, clamped:]


def rigid_motions(size: float, dimensions: int) -> Any:
    """The near-null vectors of `elasticity`, as columns."""
    points = np.indices(sides(size / dimensions, dimensions)).reshape(dimensions, -1).T
    motions = [np.broadcast_to(shift, points.shape) for shift in np.eye(dimensions)]
    for i, j in itertools.combinations(range(dimensions), 2):
        turn = np.zeros((dimensions, dimensions))
        turn[i, j], turn[j, i] = 1, -1
        motions.append(points @ turn)
    return np.stack([motion.ravel() for motion in motions], 1)


def grounded_laplacian(links: Any) -> Any:
    links = ((links + links.T) != 0).astype(float)
    return sp.diags_array(links.sum(1) + 0.01) - links


def mesh(size: float, dimensions: int) -> Any:
    """The Laplacian of a Delaunay mesh of random points, numbered in no useful order."""
    points = np.random.default_rng(0).random((int(size), dimensions))
    cells = scipy.spatial.Delaunay(points).simplices
    i, j = (cells[:, side].ravel() for side in np.triu_indices(dimensions + 1, 1))
    return grounded_laplacian(sp.csr_array((np.ones(len(i)), (i, j)), (len(points),) * 2))


FAMILIES: dict[str, Callable[[float, int], Any]] = {
    family.__name__: family for family in (diffusion, elasticity, convection, saddle, mesh)
}


def parse(name: str) -> tuple[str, float, int]:
    family, dimensions, size = name.split("-")
    return family, float(size), int(dimensions[0])


def matrix(name: str) -> Any:
    """Such as diffusion-2d-1e5, or the name of a file; a graph there gives its Laplacian."""
    if name.split("-")[0] in FAMILIES:
        family, size, dimensions = parse(name)
        a = sp.csr_array(FAMILIES[family](size, dimensions))
    else:
        a = sp.csr_array(scipy.io.mmread(SHARED / f"{name}.mtx.gz"), dtype=float)
        a = a if a.diagonal().any() else sp.csr_array(grounded_laplacian(a))
    a.sum_duplicates()
    return sp.csr_array((a.data, a.indices.astype("int32"), a.indptr.astype("int32")), a.shape)
