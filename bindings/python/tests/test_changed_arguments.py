"""A pullback gives the gradient at the values of the forward pass, whatever happens afterwards."""

import numpy as np
import pytest
import scipy.sparse as sp
from numpy.lib.stride_tricks import sliding_window_view
from numpy.testing import assert_array_equal
from operands import exact

import ferrule as fr

pytestmark = pytest.mark.usefixtures("backend")


def floats(*shape):
    return np.random.default_rng(shape).uniform(1, 2, shape)


def spoil(value):
    if isinstance(value, fr.CSR) or sp.issparse(value):
        value.data[...] = 10
    elif isinstance(value, np.ndarray):
        value[...] = 1
    elif isinstance(value, list):
        value[0] = 1


CALLS = {
    "an input": lambda: (fr.square, [floats(5000)], {}),
    "the result": lambda: (fr.exp, [floats(3)], {}),
    "a list as input": lambda: (fr.square, [[2.0, 3.0]], {}),
    "a reversed view": lambda: (fr.multiply, [floats(3, 4)[::-1, ::2], floats(2)], {}),
    "sliding windows": lambda: (
        fr.square,
        [sliding_window_view(floats(9), 4, writeable=True)[::-2]],
        {},
    ),
    "a matrix product": lambda: (fr.matmul, [floats(3, 4), floats(4, 2)], {}),
    "indices": lambda: (fr.take, [floats(3, 2), np.array([0, 2])], {"axis": 0}),
    "a mask": lambda: (fr.where, [np.array([False, True]), floats(2), floats(1)], {}),
    "a CSR": lambda: (fr.matmul, [fr.CSR(floats(3, 4)), floats(4, 2)], {}),
    "a SciPy matrix": lambda: (fr.matmul, [sp.csr_array(floats(3, 4)), floats(4, 2)], {}),
    "a sparse result": lambda: (fr.softmax, [fr.CSR(floats(3, 4))], {}),
    "a list of axes": lambda: (fr.sum, [floats(2, 2)], {"axis": [0]}),
    "an array of axes": lambda: (fr.sum, [floats(2, 2)], {"axis": np.array([0])}),
    "a window": lambda: (fr.avg_pool2d, [floats(1, 1, 4, 4)], {"kernel_size": [2, 2]}),
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("is_planned", [False, True])
def test_later_changes_do_not_reach_the_gradient(call, is_planned):
    op, inputs, attributes = CALLS[call]()
    cotangent = floats(*op(*inputs, **attributes).shape)
    expected = fr.vjp(op, *inputs, **attributes)[1](cotangent)
    if is_planned:
        y, pullback = fr.vjp(fr.plan(op, *inputs, **attributes), *inputs)
    else:
        y, pullback = fr.vjp(op, *inputs, **attributes)
    for value in y, *inputs, *attributes.values():
        spoil(value)
    for found, wanted in zip(pullback(cotangent), expected, strict=True):
        assert_array_equal(exact(found), exact(wanted))


def test_a_matrix_may_get_other_values():
    a = fr.CSR(np.array([[1.0, 2]]))
    _, pullback = fr.vjp(fr.matmul, a, np.ones(2))
    a.data = np.array([10.0, 10])
    assert pullback([1.0])[1].tolist() == [1, 2]


@pytest.mark.parametrize("wrt", [(0,), (1,), (0, 2), (1, 2)])
@pytest.mark.parametrize("activation", [None, "gelu"])
@pytest.mark.parametrize(
    ("op", "shapes"),
    [
        (fr.linear, [(3, 4), (2, 4), (2,)]),
        (fr.conv1d, [(2, 5), (2, 2, 3), (2,)]),
        (fr.conv2d, [(8, 9, 9), (8, 8, 3, 3), (8,)]),
        (fr.conv_transpose2d, [(2, 3, 3), (2, 2, 2, 2), (2,)]),
    ],
)
def test_a_gradient_of_one_factor_is_safe_from_both(op, shapes, activation, wrt):
    inputs = [floats(*shape) - 1.5 for shape in shapes]
    y, pullback = fr.vjp(op, *inputs, wrt=wrt, activation=activation)
    expected = pullback(y)
    for x in inputs:
        x[...] = np.nan
    np.testing.assert_equal(pullback(y), expected)
    assert np.isfinite(expected[0]).all()
