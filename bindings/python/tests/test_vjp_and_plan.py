"""Gradients against finite differences and NumPy, and plans against the ops they stand for."""

import weakref

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal
from operands import assert_close, assert_pattern, dense, exact, extents, rngs, sparse, stored

import ferrule as fr

pytestmark = pytest.mark.usefixtures("backend")


def cases(dtype, index):
    """The inputs and attributes of calls of the ops that take sparse operands, and of others."""
    rng = np.random.default_rng(5)

    def x(*shape):
        return dense(rng, shape, dtype)

    def s(*shape):
        return sparse(rng, shape, dtype, index)

    def i(*items):
        return np.array(items, index)

    a = s(6, 5)
    products = [(x(2, 1, 3, 4), x(3, 4, 2)), (x(4), x(2, 4, 3)), (x(3, 4), x(4)), (x(4), x(4))]
    products += [(a, x(5, 3)), (a, x(5)), (x(2, 6), a), (x(6), a), (a, s(5, 7)), (x(2, 0), x(0, 3))]
    loss = (x(4, 3), i(2, 0, 1, 2))
    return {
        "matmul": [(pair, {}) for pair in products],
        "add": [((x(3, 1), x(2, 1, 4)), {}), ((2.5, x(3)), {}), ((x(0, 3), x(3)), {})],
        "subtract": [((x(3, 1), x(4)), {}), ((a, s(2, 6, 5)), {})],
        "multiply": [(pair, {}) for pair in [(x(3, 1), x(4)), (a, s(6, 5)), (x(5), a), (a, 2.5)]],
        "astype": [((operand,), {"dtype": dtype}) for operand in (x(3), a) if dtype == "float64"],
        "sum": [((operand,), {"axis": axis}) for operand in (x(3, 4), a) for axis in (None, 0, 1)],
        "spmm": [((a, x(5, 3)), {"reduce": reduce}) for reduce in ("sum", "mean")],
        "sddmm": [((a, x(6, 3), x(2, 3, 5)), {})],
        "softmax": [((a,), {})],
        "from_dense": [((x(3, 4),), {})],
        "compress": [((a, rng.random(a.nnz) < 0.5), {})],
        "linear": [((x(3, 4), x(2, 4), x(2)), {"activation": "relu"})],
        "relu": [((x(4, 5),), {})],
        "dropout": [((x(4, 5),), {"p": 0.4, "seed": 3})],
        "take": [((x(3, 4), i(1, -1, 1)), {"axis": axis}) for axis in (None, 0, 1)],
        "cross_entropy": [
            (loss, {}),
            (loss, {"reduction": "none", "ignore_index": 1}),
            (loss, {"reduction": "sum", "label_smoothing": 0.2}),
        ],
        "transpose": [((a,), {})],
        "coo_to_csr": [((i(1, 0, 1, 1), i(2, 0, 2, 1), x(4)), {"shape": (2, 3)})],
        "values": [((a,), {})],
        "with_values": [((a, x(a.nnz)), {})],
        "to_dense": [((a,), {})],
    }


DIFFERENTIABLE = list(cases("float64", "int32"))


def values_of(tensor):
    return tensor.data if isinstance(tensor, fr.CSR) else tensor


def refilled(tensor, values):
    return fr.with_values(tensor, values) if isinstance(tensor, fr.CSR) else np.asarray(values)


def finite_differences(op, inputs, attributes, position, cotangent):
    start = np.array(values_of(inputs[position]))
    gradient = np.empty_like(start)
    for element in np.ndindex(start.shape):
        sides = []
        for step in 1e-6, -1e-6:
            moved = start.copy()
            moved[element] += step
            arguments = list(inputs)
            arguments[position] = refilled(inputs[position], moved)
            sides.append(np.sum(exact(op(*arguments, **attributes)) * exact(cotangent)))
        gradient[element] = (sides[0] - sides[1]) / 2e-6
    return gradient


@pytest.mark.parametrize("name", DIFFERENTIABLE)
def test_gradients_match_finite_differences(name, dtype, index):
    op, rng = getattr(fr, name), np.random.default_rng(6)
    for inputs, attributes in cases(dtype, index)[name]:
        floating = [p for p, x in enumerate(inputs) if getattr(x, "dtype", None) == dtype]
        precise = list(inputs)
        for p in floating:
            precise[p] = refilled(inputs[p], exact(values_of(inputs[p])))
        y, pullback = fr.vjp(op, *inputs, **attributes)
        assert_array_equal(exact(y), exact(op(*inputs, **attributes)))
        cotangent = refilled(y, dense(rng, values_of(y).shape, dtype))
        for p, gradient in zip(floating, pullback(cotangent), strict=True):
            assert (type(gradient), gradient.dtype) == (type(inputs[p]), dtype)
            assert gradient.shape == inputs[p].shape
            expected = finite_differences(op, precise, attributes, p, cotangent)
            assert_allclose(
                values_of(gradient), expected, atol=1e-7 if dtype == "float64" else 1e-5
            )


@given(rngs, extents, extents, extents)
def test_matmul_gradients_match_numpy(dtype, index, rng, m, k, n):
    for a in dense(rng, (m, k), dtype), sparse(rng, (m, k), dtype, index):
        for b in dense(rng, (k, n), dtype), sparse(rng, (k, n), dtype, index):
            dy = dense(rng, (m, n), dtype)
            da, db = fr.vjp(fr.matmul, a, b)[1](dy)
            y, pullback = fr.vjp(fr.matmul, a, b, wrt=(1,))
            assert_array_equal(exact(pullback(dy)[0]), exact(db))
            seen = exact(dy) * (stored(y) if isinstance(y, fr.CSR) else 1)
            for x, dx, left, right in (a, da, seen, exact(b).T), (b, db, exact(a).T, seen):
                mask = 1
                if isinstance(x, fr.CSR):
                    mask = stored(x)
                    assert_pattern(dx, mask)
                bound = 2 * len(right) * (np.abs(left) @ np.abs(right))
                assert_close(dx, left @ right * mask, dtype, bound)


def test_wrt_orders_the_gradients_and_inputs_may_be_keywords():
    _, pullback = fr.vjp(fr.matmul, b=np.full((2, 1), 3.0), a=np.ones((1, 2)), wrt=[1, 0])
    db, da = pullback([[2]])
    assert (db.tolist(), da.tolist()) == ([[2], [2]], [[6, 6]])
    assert fr.vjp(fr.relu, np.ones(2), wrt=())[1](np.ones(2)) == ()


def test_a_number_is_a_cotangent_of_a_loss(dtype):
    _, pullback = fr.vjp(fr.cross_entropy, np.zeros((1, 2), dtype), [1])
    assert_array_equal(pullback(2)[0], np.array([[1, -1]], dtype), strict=True)


def test_a_sparse_cotangent_may_have_any_pattern():
    a = fr.coo_to_csr([0, 1], [1, 0], [1, 1], (2, 2))
    cotangent = fr.coo_to_csr([0, 1], [0, 0], [5, 7], (2, 2)).to_scipy()
    (da,) = fr.vjp(fr.transpose, a.to_scipy())[1](cotangent)
    assert (da.indices.tolist(), da.data.tolist()) == ([1, 0], [7, 0])


def test_a_pullback_keeps_no_argument_alive():
    read, unread = np.ones(3), np.ones(3)
    _, relu_pullback = fr.vjp(fr.relu, read)
    y, add_pullback = fr.vjp(fr.add, unread, 1)
    alive = [weakref.ref(x) for x in (read, unread, y)]
    del read, unread, y
    assert [x() for x in alive] == [None] * 3
    for pullback in relu_pullback, add_pullback:
        assert pullback([1, 2, 3])[0].tolist() == [1, 2, 3]


@pytest.mark.parametrize("name", DIFFERENTIABLE)
def test_a_plan_stands_for_its_op(name, dtype, index):
    op = getattr(fr, name)
    for inputs, attributes in cases(dtype, index)[name]:
        plan = fr.plan(op, *inputs, **attributes)
        fresh = [
            refilled(x, values_of(x) - 1) if getattr(x, "dtype", None) == dtype else x
            for x in inputs
        ]
        y, pullback = fr.vjp(op, *fresh, **attributes)
        assert_array_equal(exact(plan(*fresh)), exact(y))
        for actual, expected in zip(fr.vjp(plan, *fresh)[1](y), pullback(y), strict=True):
            assert_array_equal(exact(actual), exact(expected))


def test_a_plan_copies_its_constants_and_wrt_counts_the_other_inputs():
    a = np.array([[1.0, 2], [3, 4]])
    plan = fr.plan(fr.matmul, a, np.zeros(2), constant=(0,))
    a[:] = 0
    out = np.empty(2)
    assert plan([1.0, 10], out=out) is out
    assert out.tolist() == [21, 43]
    assert fr.vjp(plan, out, wrt=(0,))[1]([1, 0])[0].tolist() == [1, 2]
    assert repr(plan) == "<ferrule.Plan matmul(b)>"


def test_a_planned_update_works_in_place():
    param, m, v = np.zeros((3, 1))
    plan = fr.plan(fr.adam_step, param, np.ones(1), m, v, step=1, lr=0.5)
    assert param[0] == 0
    assert plan(param, np.ones(1), m, v) is None
    assert param[0] == pytest.approx(-0.5)


def test_a_plan_refuses_other_shapes_patterns_and_counts():
    a, other = (fr.coo_to_csr([0, 1], cols, [1, 2], (2, 2)) for cols in ([0, 1], [1, 0]))
    plan = fr.plan(fr.matmul, a, np.ones(2))
    assert plan(a.to_scipy(), np.ones(2)).tolist() == [1, 2]
    with pytest.raises(ValueError, match="matmul: argument 'a': got another pattern"):
        plan(other, np.ones(2))
    with pytest.raises(ValueError, match="matmul: argument 'b': got shape .* as planned"):
        plan(a, np.ones((2, 1)))
    with pytest.raises(TypeError, match="matmul: got 1 arguments, expected 2"):
        plan(a)
    with pytest.raises(TypeError, match=r"matmul\(a, b\)> takes just those inputs"):
        fr.vjp(plan, a)
