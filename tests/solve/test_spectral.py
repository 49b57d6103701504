"""logdet and eigsh against NumPy's dense routines and finite differences."""

import numpy as np
import pytest
import scipy.sparse as sp
from bench.solvers.matrices import differences, matrix
from numpy.testing import assert_allclose, assert_array_equal

import ferrule as fr


def symmetric_direction(rng, m):
    direction = m.copy()
    direction.data = rng.standard_normal(m.nnz)
    return direction.data + direction.T.tocsr().data


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize(
    "name", ["diffusion-2d-1", "diffusion-2d-900", "elasticity-3d-2e3", "mesh-3d-1500"]
)
def test_logdet_and_its_gradient(rng, name, dtype):
    m = matrix(name)
    scales = sp.diags_array(2.0 ** rng.integers(-20, 20, m.shape[0]))
    scaled = sp.csr_array(scales @ m @ scales).astype(dtype).sorted_indices()
    value, pullback = fr.vjp(fr.logdet, scaled)
    unscaled = (scales.power(-1) @ scaled @ scales.power(-1)).toarray()
    tolerance = 1e-6 if dtype == "float32" else 1e-11
    assert value.dtype == dtype
    assert_allclose(
        value, np.linalg.slogdet(unscaled)[1] + 2 * np.log(scales.diagonal()).sum(), rtol=tolerance
    )
    inverse = np.linalg.inv(unscaled)
    found = scales @ pullback(2.0)[0].to_scipy() @ scales
    assert_allclose(found.toarray(), 2 * inverse * (unscaled != 0), atol=tolerance * inverse.max())


def test_logdet_of_batches(rng):
    stack = fr.CSR.stack([fr.CSR(matrix("mesh-2d-12")), fr.CSR(sp.eye_array(12).tocsr())])
    a = fr.with_values(stack, stack.data * np.array([[1], [3.0]]))
    value, pullback = fr.vjp(fr.logdet, a)
    dense, g = a.to_dense(), rng.standard_normal((2, 2))
    assert_allclose(value, np.linalg.slogdet(dense)[1], rtol=1e-12)
    assert_allclose(
        pullback(g)[0].to_dense(), g[..., None, None] * np.linalg.inv(dense) * (dense != 0)
    )
    assert fr.logdet(sp.csr_array((0, 0))) == 0


def test_a_stored_zero_needs_no_mirror_image():
    a = sp.csr_array(([2.0, 1, 0, 1, 3, 1, 1, 2], [0, 1, 2, 0, 1, 2, 1, 2], [0, 3, 6, 8]))
    assert_allclose(
        fr.grad(fr.logdet)(fr.CSR(a)).data, np.linalg.inv(a.toarray())[a.tocoo().coords]
    )


def test_threads_change_no_bit(threads):
    a, found = fr.CSR(matrix("elasticity-3d-5e3")), []
    for count in 1, 3:
        threads(count)
        fr.trim_cache()
        found.append([fr.grad(fr.logdet)(a).data, *fr.eigsh(a, 3, "SA")])
    for first, second in zip(*found, strict=True):
        assert_array_equal(first, second)


def chosen(values, k, which, sigma):
    images = values if sigma is None else 1 / (values - sigma)
    ranks = {"LM": abs(images), "LA": images, "SA": -images}[which]
    return np.sort(values[np.argsort(-ranks)[:k]])


def check_pairs(m, k, which="LM", sigma=None, values=None):
    values = np.linalg.eigvalsh(m.toarray().astype(float)) if values is None else values
    w, v = fr.eigsh(m, k, which, sigma)
    tolerance = 1e-6 if m.dtype == "float32" else 2e-10
    norm = (abs(m).sum(1).max() or 1) + abs(sigma or 0)
    assert w.dtype == v.dtype == m.dtype
    assert_allclose(w, chosen(values, k, which, sigma), rtol=0, atol=tolerance * norm)
    assert np.linalg.norm((m @ v - v * w) / norm, axis=0).max() <= tolerance
    assert_allclose(v.T @ v, np.eye(k), atol=10 * tolerance)
    assert (v.max(0) >= -v.min(0)).all()


@pytest.mark.parametrize("sigma", [None, 0.37])
@pytest.mark.parametrize("which", ["LM", "SA", "LA"])
@pytest.mark.parametrize(
    "name", ["mesh-2d-40", "mesh-3d-500", "saddle-2d-500", "elasticity-2d-600"]
)
def test_eigenpairs(name, which, sigma):
    m = matrix(name)
    check_pairs(m, 1, which, sigma)
    check_pairs(m, 13, which, sigma)
    check_pairs(m.astype("float32"), 6, which, sigma)


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_the_scale_does_not_matter(scale):
    check_pairs(matrix("mesh-2d-300") * scale, 4, "SA")


def test_all_eigenpairs_of_small_matrices(rng):
    for n in 1, 2, 3, 30:
        a = rng.standard_normal((n, n))
        check_pairs(sp.csr_array(a + a.T), n)


@pytest.mark.parametrize("options", [{"which": "SA"}, {"sigma": 0.0}, {"which": "LA"}])
def test_repeated_eigenvalues_are_all_found(options):
    cube = sp.csr_array(sum(d.T @ d for d in differences([8, 8, 8])))
    check_pairs(cube, 17, **options)
    piece = matrix("mesh-2d-60")
    piece = piece - sp.diags_array(piece.sum(1))
    values = np.tile(np.linalg.eigvalsh(piece.toarray()), 11) + 1e-300
    check_pairs(sp.block_diag([piece] * 11, "csr"), 13, values=values, **options)


@pytest.mark.parametrize("options", [{}, {"which": "SA"}, {"sigma": 2.1}])
def test_matrices_with_few_distinct_eigenvalues(options):
    for diagonal in np.zeros(300), np.ones(300), np.arange(300) % 3.0:
        check_pairs(sp.diags_array(diagonal).tocsr(), 7, **options)


def test_sigma_may_be_an_eigenvalue():
    w, _ = fr.eigsh(sp.diags_array(np.arange(400.0)).tocsr(), 5, sigma=200.0)
    assert_allclose(w, [198, 199, 200, 201, 202])
    for which, expected in ("SA", [198, 199, 200]), ("LA", [201, 202, 203]):
        w, _ = fr.eigsh(sp.diags_array(np.arange(400.0)).tocsr(), 3, which, 200 + 1e-7)
        assert_allclose(w, expected)


@pytest.mark.parametrize("options", [{}, {"which": "SA"}, {"sigma": 3.3}])
@pytest.mark.parametrize("size", [20, 400])
def test_derivatives_of_eigenpairs(rng, size, options):
    m = matrix(f"diffusion-2d-{size}")
    a, direction = fr.CSR(m), symmetric_direction(rng, m)
    weights = rng.standard_normal(3), rng.standard_normal((m.shape[0], 3))

    def pairs(values):
        return fr.eigsh(fr.with_values(a, values), 3, **options)

    above, below = pairs(m.data + 1e-5 * direction), pairs(m.data - 1e-5 * direction)
    slopes = [(x - y) / 2e-5 for x, y in zip(above, below, strict=True)]
    for found, slope in zip(fr.jvp(pairs, (m.data,), (direction,))[1], slopes, strict=True):
        assert_allclose(found, slope, atol=1e-4 * abs(slope).max())
    pullback = fr.vjp(fr.eigsh, a, k=3, **options)[1]
    assert pullback(weights[0])[0].data @ direction == pytest.approx(
        weights[0] @ slopes[0], rel=1e-5
    )
    expected = sum(np.sum(g * slope) for g, slope in zip(weights, slopes, strict=True))
    assert pullback(weights)[0].data @ direction == pytest.approx(expected, rel=1e-4)


def test_a_repeated_eigenvalue_has_a_gradient_for_its_space_alone(rng):
    m = sp.csr_array(sum(d.T @ d for d in differences([15, 15])))
    a, direction, x = fr.CSR(m), symmetric_direction(rng, m), rng.standard_normal(225)

    def projected(values, k=3, weights=1.0):
        return fr.sum(weights * fr.square(x @ fr.eigsh(fr.with_values(a, values), k, "SA")[1]))

    slope = (projected(m.data + 1e-6 * direction) - projected(m.data - 1e-6 * direction)) / 2e-6
    assert fr.grad(projected)(m.data) @ direction == pytest.approx(slope, rel=1e-5)
    for options in {"k": 2}, {"weights": np.arange(3.0)}:
        with pytest.raises(ValueError, match="eigsh: .*an eigenvalue is repeated"):
            fr.grad(projected)(m.data, **options)


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("logdet", fr.logdet),
        ("eigsh", lambda a: fr.sum(fr.eigsh(a, 2)[0])),
        ("eigsh", lambda a: fr.sum(fr.eigsh(a, 2)[1])),
    ],
)
def test_there_is_no_second_derivative(name, function):
    a = fr.CSR(matrix("diffusion-2d-12"))
    gradient = fr.grad(lambda values: function(fr.with_values(a, values)))
    with pytest.raises(ValueError, match=f"{name}: this op has no second derivative"):
        fr.jvp(gradient, (a.data,), (a.data,))


@pytest.mark.parametrize(
    ("op", "rows", "options", "message"),
    [
        (fr.logdet, [[1, 2], [2, 1]], {}, "'a': got a matrix that is not positive definite"),
        (fr.logdet, [[1, -1], [-1, 1]], {}, "'a': got a singular matrix"),
        (fr.logdet, [[2, 1], [0, 2]], {}, "'a': got a matrix that is not symmetric"),
        (fr.logdet, [[1, 2]], {}, "'a': .*expected a square"),
        (fr.eigsh, [[2, 1], [0, 2]], {"k": 1}, "'a': got a matrix that is not symmetric"),
        (fr.eigsh, [[np.nan]], {"k": 1}, "'a': got NaN at row 0"),
        (fr.eigsh, [[1]], {}, "'k': got 6"),
        (fr.eigsh, [[1]], {"k": 1, "sigma": np.inf}, "'sigma': got inf"),
        (fr.eigsh, [[1]], {"k": 1, "which": "BE"}, "'which': got 'BE'"),
    ],
)
def test_bad_arguments_are_named(op, rows, options, message):
    with pytest.raises(ValueError, match=f"{op.__name__}: argument {message}"):
        op(sp.csr_array(np.array(rows, float)), **options)


def grid(*shape):
    return sp.csr_array(sum(d.T @ d for d in differences(list(shape))))


@pytest.mark.parametrize("options", [{"which": "SA"}, {"sigma": 0.0}])
@pytest.mark.parametrize("penalty", [1e12, 1e20, 1e30])
@pytest.mark.parametrize("side", [7, 25])
def test_a_boundary_that_is_held_by_a_penalty(rng, side, penalty, options):
    m = grid(side, side + 1)
    held = sp.csr_array(m + sp.diags_array(penalty * (np.arange(m.shape[0]) < side)))
    free, x = fr.CSR(m[side:, side:]), rng.standard_normal(m.shape[0])
    assert_allclose(
        fr.eigsh(held, 4, **options)[0], np.linalg.eigvalsh(free.to_dense())[:4], rtol=1e-9
    )
    slope = fr.grad(lambda a, y: fr.sum(fr.square(y @ fr.eigsh(a, 4, **options)[1][:, :2])))
    found = slope(fr.CSR(held), x).to_dense()[side:, side:]
    assert_allclose(found, slope(free, x[side:]).to_dense(), atol=1e-6 * abs(found).max())


@pytest.mark.parametrize(("side", "k"), [(12, 6), (12, 15), (40, 6), (40, 42)])
def test_sigma_may_be_a_repeated_eigenvalue(side, k):
    m = grid(side, side)
    w, v = fr.eigsh(m, k, sigma=4.0)
    assert_allclose(
        np.sort(abs(w - 4)), np.sort(abs(np.linalg.eigvalsh(m.toarray()) - 4))[:k], atol=1e-9
    )
    assert_allclose(m @ v, v * w, atol=1e-9)


def test_eigenvalues_that_are_hard_to_tell_apart():
    check_pairs(grid(1000), 4)
    check_pairs(grid(30, 30), 4, sigma=1000.0)
    check_pairs(
        sp.csr_array(grid(1000) @ grid(1000) - 1e-3 * sp.eye_array(1000)).sorted_indices(), 4, "SA"
    )
