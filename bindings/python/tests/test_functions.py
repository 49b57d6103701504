"""grad, value_and_grad, vjp and jvp of whole functions."""

import collections

import numpy as np
import pytest
import scipy.sparse

import ferrule as fr

rng = np.random.default_rng(0)


def along(f, x, v, step=1e-6):
    return (np.asarray(f(x + step * v)) - np.asarray(f(x - step * v))) / (2 * step)


def numeric_gradient(f, x):
    basis = np.eye(x.size).reshape(x.size, *x.shape)
    return np.array([along(f, x, v) for v in basis]).reshape(x.shape)


def test_a_network_has_the_gradients_of_its_formula():
    x, w, b = rng.normal(size=(5, 3)), rng.normal(size=(3, 4)), rng.normal(size=4)

    def loss(w, b, x):
        return fr.mean(fr.tanh(x @ w + b) ** 2)

    value, (dw, db) = fr.value_and_grad(loss, wrt=(0, 1))(w, b, x)
    h = np.tanh(x @ w + b)
    back = 2 * h * (1 - h**2) / h.size
    np.testing.assert_allclose(value, np.mean(h**2))
    np.testing.assert_allclose(dw, x.T @ back)
    np.testing.assert_allclose(db, back.sum(0))
    np.testing.assert_array_equal(fr.grad(loss, wrt=1)(w, b, x=x), db)


def test_derivatives_nest_to_any_order():
    f = fr.sin
    for order in range(1, 7):
        f = fr.grad(f)
        np.testing.assert_allclose(f(0.3), np.sin(0.3 + order * np.pi / 2))
    third = fr.jvp(lambda x: fr.jvp(fr.grad(fr.tanh), (x,), (1.0,))[1], (0.4,), (1.0,))[1]
    t = np.tanh(0.4)
    np.testing.assert_allclose(third, (1 - t**2) * (6 * t**2 - 2))


def test_an_inner_derivative_does_not_see_the_outer_variable():
    assert fr.grad(lambda x: x * fr.grad(lambda y: x + y)(x))(3.0) == 1
    assert fr.grad(lambda x: x * fr.grad(lambda y: x * y)(x))(3.0) == 6


def test_arguments_may_be_nested_and_gradients_are_nested_alike():
    pair = collections.namedtuple("pair", "w b")
    params = {"layers": [pair(np.ones(2), np.zeros(2, np.float32)), None], "scale": 2.0}
    found = fr.grad(lambda p: p["scale"] * fr.sum(p["layers"][0].w * [3.0, 4.0]))(params)
    assert found["scale"] == 7
    assert found["layers"][0].w.tolist() == [6, 8]
    assert found["layers"][0].b.tolist() == [0, 0]
    assert found["layers"][0].b.dtype == np.float32
    assert found["layers"][1] is None


VIEWS = {
    "slice": lambda x: x[1:3, ::2],
    "reversed": lambda x: x[::-1, ::-2],
    "transposed": lambda x: x.T,
    "reshaped": lambda x: x.reshape(2, -1, 3),
    "reshaped copy": lambda x: x.T.reshape(-1),
    "reshaped slice": lambda x: x[:, :4].reshape(4, 2, 2),
    "element": lambda x: x[1, 2],
    "new axis": lambda x: x[:, None, 1] * x[None, 2],
    "broadcast": lambda x: np.broadcast_to(x[1], (3, 6)),
    "overlapping": lambda x: x[1:] * x[:-1] + x[:3].T.T,
    "square of transpose": lambda x: x[:, :4] * x[:, :4].T,
    "rows": lambda x: x[np.array([3, 0, 3])],
    "pairs": lambda x: x[np.arange(4), np.array([5, 0, -1, 2])],
    "columns": lambda x: x[..., [[1, 1], [0, 4]]],
    "empty": lambda x: x[2:2],
}


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
def test_views_have_derivatives(view, order):
    x, v = (np.asarray(rng.normal(size=(4, 6)), order=order) for _ in range(2))

    def f(x):
        return fr.sum(fr.sin(view(x))) + fr.sum(fr.sin(view(x * x) + 1))

    value, gradient = fr.value_and_grad(f)(x)
    np.testing.assert_allclose(value, f(x))
    np.testing.assert_allclose(gradient, numeric_gradient(f, x), atol=1e-7)
    np.testing.assert_allclose(fr.jvp(view, (x,), (v,))[1], along(view, x, v), atol=1e-7)
    hv = fr.jvp(fr.grad(f), (x,), (v,))[1]
    np.testing.assert_allclose(hv, along(fr.grad(f), x, v), atol=1e-6)


def test_each_element_of_a_broadcast_argument_has_its_own_gradient():
    x = np.broadcast_to(np.arange(3.0), (2, 3))
    weights = np.array([[1.0, 2, 3], [4, 5, 6]])
    np.testing.assert_array_equal(fr.grad(lambda x: fr.sum(x * x * weights))(x), 2 * x * weights)


def test_writes_to_computed_tensors_are_differentiated():
    def f(x):
        y = fr.exp(x)
        z = y * y
        y[1:3] = x[:2] * 3
        y[0] += y[3]
        y *= x
        fr.tanh(y[::2], out=y[1::2])
        return fr.sum(y * z)

    x, v = rng.normal(size=4), rng.normal(size=4)
    np.testing.assert_allclose(fr.grad(f)(x), numeric_gradient(f, x), rtol=1e-6)
    hv = fr.jvp(fr.grad(f), (x,), (v,))[1]
    np.testing.assert_allclose(hv, along(fr.grad(f), x, v), rtol=1e-6)


def test_the_gradient_uses_what_a_captured_array_was_when_it_was_read():
    scale = np.array([2.0, 3.0])

    def f(x):
        y = fr.sum(x * scale)
        fr.add(scale, 10, out=scale)
        return y + fr.sum(x * scale)

    assert fr.grad(f)(np.ones(2)).tolist() == [14, 16]
    assert scale.tolist() == [12, 13]


def test_the_later_results_of_an_op_have_derivatives():
    x = rng.normal(size=(5, 3))

    def f(x):
        y, mean, var = fr.batch_norm(x)
        return fr.sum(y[0]) + fr.sum(mean * var)

    np.testing.assert_allclose(fr.grad(f)(x), numeric_gradient(f, x), atol=1e-7)


def test_sparse_gradients_stay_on_their_patterns_through_solve():
    a = fr.CSR(
        scipy.sparse.random_array((8, 8), density=0.3, rng=1) + 4 * scipy.sparse.eye_array(8)
    )
    b, v = rng.normal(size=(8, 2)), rng.normal(size=a.nnz)

    def loss(a):
        return fr.sum(fr.solve(a @ a.T, b) ** 2)

    def dense_loss(values):
        dense = fr.with_values(a, values).to_dense()
        return np.sum(np.linalg.solve(dense @ dense.T, b) ** 2)

    gradient = fr.grad(loss)(a)
    np.testing.assert_array_equal(gradient.indices, a.indices)
    np.testing.assert_allclose(gradient.data, numeric_gradient(dense_loss, a.data), atol=1e-8)
    hv = fr.jvp(fr.grad(loss), (a,), (fr.with_values(a, v),))[1]
    expected = along(lambda values: fr.grad(loss)(fr.with_values(a, values)).data, a.data, v)
    np.testing.assert_allclose(hv.data, expected, atol=1e-8)
    np.testing.assert_allclose(fr.jvp(loss, (a,), (fr.with_values(a, v),))[1], gradient.data @ v)


@pytest.mark.parametrize("indices", [[0, 1, 1], [1, 0, 1]])
def test_a_matrix_can_be_made_of_recorded_values(indices):
    def f(values):
        return fr.sum(fr.CSR((values, indices, [0, 2, 3]), (2, 2)) @ np.array([1.0, 10.0]))

    assert fr.grad(f)(np.ones(3)).tolist() == [10.0**i for i in indices]


def test_a_pullback_keeps_the_values_of_the_forward_pass():
    x, scale = np.array([1.0, 2.0]), np.array([3.0, 4.0])
    (y, parts), pullback = fr.vjp(lambda x: (x * x * scale, {"e": fr.exp(x), "i": fr.argmax(x)}), x)
    assert y.tolist() == [3, 16]
    for array in (x, scale, y, parts["e"]):
        array[:] = np.nan
    for _ in range(2):
        (dx,) = pullback((np.ones(2), {"i": None, "e": [1.0, 0.0]}))
        np.testing.assert_allclose(dx, [6 + np.e, 16])
    assert pullback((np.ones(2), None))[0].tolist() == [6, 16]
    assert fr.grad(lambda u: fr.sum(pullback((u, None))[0]))(np.ones(2)).tolist() == [6, 16]


@pytest.mark.parametrize("function", [fr.tanh, lambda x: fr.tanh(x)], ids=["op", "function"])
def test_vjp_works_inside_a_derivative(function):
    def slope(x):
        return fr.sum(fr.vjp(function, x)[1](np.ones(3))[0])

    x = rng.normal(size=3)
    np.testing.assert_allclose(fr.grad(slope)(x), -2 * np.tanh(x) / np.cosh(x) ** 2)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32"])
def test_derivatives_keep_their_dtype(dtype):
    x = fr.astype(rng.normal(size=(4, 3)), dtype)

    def f(x):
        return fr.sum(fr.softmax(x) * fr.layer_norm(x * 0.3) / x[0].max())

    found = fr.jvp(fr.grad(f), (x,), (x,))[1]
    wide = fr.astype(x, "float64")
    assert found.dtype == x.dtype
    expected = fr.jvp(fr.grad(f), (wide,), (wide,))[1]
    np.testing.assert_allclose(
        fr.astype(found, "float64"), expected, atol=0.1 * abs(expected).max()
    )


def test_operators_promote_as_numpys_do():
    x = np.array([-1, 2], np.float32)

    def f(x):
        return x * (x > 0), fr.argmax(x) / 2, x + np.ones(2), (x > 0) & ~(x > 5), np.exp(x), 2**x

    for found, expected in zip(fr.compile(f)(x), f(x), strict=True):
        assert found.dtype == expected.dtype
        np.testing.assert_allclose(found, expected, rtol=1e-6)


@pytest.mark.parametrize(
    "read",
    [
        bool,
        float,
        np.asarray,
        lambda x: x.item(),
        lambda x: x > 0 or 1,
        range,
        lambda x: f"{x:.2f}",
    ],
)
def test_reading_a_recorded_value_is_an_error(read):
    with pytest.raises(TypeError, match="a recorded value has no elements"):
        fr.grad(read)(np.array(1.0))


def test_a_value_that_escapes_is_an_error():
    leaked = []
    fr.grad(lambda x: leaked.extend([x, fr.vjp(lambda y: y * y, x)[1]]) or x)(1.0)
    for use in (fr.exp, fr.grad(lambda y: y * leaked[0]), fr.compile(fr.exp)):
        with pytest.raises(ValueError, match="escaped from its function"):
            use(leaked[0])
    with pytest.raises(ValueError, match="pullback: it has escaped"):
        leaked[1](1.0)


def stepped(x):
    y = fr.copy(x)
    fr.sgd_step(y, np.ones(2))
    return fr.sum(y)


def through_a_buffer(x):
    return fr.sum(fr.exp(x, out=np.zeros(2)))


def with_a_reused_mask(x):
    mask, total = np.zeros(2), 0
    for i in range(2):
        mask[:] = np.arange(2) == i
        total += fr.sum(x * mask)
    return total


@pytest.mark.parametrize(
    ("function", "error", "message"),
    [
        (lambda x: x * 2, ValueError, r"returned shape \[2\], expected a scalar"),
        (lambda x: (fr.sum(x), fr.sum(x)), ValueError, "returned 2 tensors, expected a scalar"),
        (fr.argmax, TypeError, "returned dtype int64"),
        (lambda x: object(), TypeError, "the function's result: got object"),
        (lambda x: fr.sum(fr.leaky_relu(x, x[0])), ValueError, "attribute, which has no gradient"),
        (
            lambda x: fr.sum(fr.dropout(x, x[0] / 2, 1)),
            ValueError,
            "attribute, which has no gradient",
        ),
        (lambda x: fr.sgd_step(x, np.ones(2)), ValueError, "read-only"),
        (stepped, ValueError, "sgd_step: this op has no gradient"),
        (through_a_buffer, ValueError, "no derivative passes through such a write"),
        (with_a_reused_mask, ValueError, "other code has changed a float64 tensor"),
        (lambda x: x @ np.ones(3), ValueError, "matmul: argument 'b'"),
        (lambda x: 1 / 0, ZeroDivisionError, "division"),
    ],
)
def test_what_cannot_be_differentiated_is_named(function, error, message):
    with pytest.raises(error, match=message):
        fr.grad(function)(np.ones(2))
    assert fr.exp(np.zeros(1)).tolist() == [1]


def test_bad_positions_and_directions_are_named():
    x = np.ones(2)
    with pytest.raises(ValueError, match="'wrt': got position 1, but the call has 1"):
        fr.grad(fr.sum, wrt=1)(x)
    with pytest.raises(TypeError, match="dtype int64 to differentiate"):
        fr.grad(fr.sum)(np.arange(2))
    with pytest.raises(
        ValueError, match=r"'tangents': got shape \[3\], expected the argument's, \[2\]"
    ):
        fr.jvp(fr.exp, (x,), (np.ones(3),))
    with pytest.raises(TypeError, match="'cotangent': got dtype float32, expected the result's"):
        fr.vjp(lambda x: x * x, x)[1](np.ones(2, np.float32))
    with pytest.raises(ValueError, match="got ndarray, expected a tuple or list of 2"):
        fr.vjp(lambda x: (x, x), x)[1](x)
