"""The ops that move elements, against NumPy."""

import numpy as np
import pytest
from dense import (
    DTYPES,
    NUMBERS,
    array,
    assert_close,
    assert_equal,
    assert_gradient,
    broadcast_operand,
    cases,
    exact,
    is_floating,
    output,
    rounded,
)

import ferrule as fr

pytestmark = pytest.mark.usefixtures("backend")
each_dtype = pytest.mark.parametrize("kind", DTYPES)


def check(name, x, *args, **options):
    op, expected = getattr(fr, name), getattr(np, name)(x, *args, **options)
    assert_equal(op(x, *args, **options), expected)
    out = output(np.random.default_rng(0), np.shape(expected), expected.dtype)
    assert_equal(op(x, *args, **options, out=out), expected)
    if expected.dtype == "float64":
        assert_gradient(op, x, *args, **options)


def along_an_axis(kind, empty=True):
    for rng, shape in cases(ranks=range(1, 7), most=200, empty=empty):
        yield rng, array(rng, shape, kind), int(rng.integers(-len(shape), len(shape)))


def with_extent(shape, axis, extent):
    return tuple(extent if i == axis % len(shape) else own for i, own in enumerate(shape))


def indices_into(rng, x, axis, shape):
    return array(rng, shape, rng.choice(["int32", "int64"]), -x.shape[axis], x.shape[axis])


@each_dtype
def test_copy_and_astype(kind):
    for rng, shape in cases(most=200):
        x = array(rng, shape, kind, 0, 100)
        check("copy", x)
        assert fr.copy(x, "C").flags.c_contiguous
        assert fr.copy(x, "F").flags.f_contiguous
        for other in DTYPES:
            assert_equal(fr.astype(x, other), rounded(exact(x), other))


@pytest.mark.parametrize("channels", [2, 3])
@pytest.mark.parametrize("pixels", [3, 4, 16, 17, 100])
def test_copy_between_planes_and_pixels(channels, pixels):
    planes = np.arange(channels * pixels, dtype=np.float32).reshape(channels, pixels)
    assert_equal(fr.copy(planes.T, "C"), planes.T)
    assert_equal(fr.copy(planes.T.copy().T, "C"), planes)


@each_dtype
def test_concatenate(kind):
    for rng, x, axis in along_an_axis(kind):
        arrays = [x, *(array(rng, with_extent(x.shape, axis, n), kind) for n in (0, 3))]
        check("concatenate", arrays, axis=axis)
        check("concatenate", arrays, axis=None)


@each_dtype
@pytest.mark.parametrize("mode", ["constant", "edge", "reflect", "symmetric", "wrap"])
def test_pad(kind, mode):
    options = {"constant_values": 1} if mode == "constant" else {}
    for rng, x, _ in along_an_axis(kind, empty=mode == "constant"):
        check(
            "pad", x, rng.integers(0, 9 // x.ndim + 1, (x.ndim, 2)).tolist(), mode=mode, **options
        )
        if x.ndim < 3:
            check("pad", x, 2, mode=mode)
            check("pad", x, (0, 3), mode=mode)


@pytest.mark.parametrize("value", [-(2**63), 2**63 - 1, 2**53 - 1])
def test_pad_takes_the_limits_of_int64(value):
    check("pad", np.arange(3), 1, constant_values=value)


@each_dtype
def test_roll(kind):
    check("roll", rounded(1, kind), 3)
    for rng, x, axis in along_an_axis(kind):
        check("roll", x, int(rng.integers(-99, 99)))
        check("roll", x, -1, axis=axis)
        check("roll", x, (2, 77), axis=(0, axis))


@each_dtype
@pytest.mark.parametrize("name", ["tril", "triu"])
def test_triangles(name, kind):
    for rng, x, _ in along_an_axis(kind):
        check(name, x, k=int(rng.integers(-3, 4)))


@each_dtype
def test_take(kind):
    for rng, x, axis in along_an_axis(kind, empty=False):
        picks = [(), (0,), (5,), (2, 3)][rng.integers(4)]
        check("take", x, indices_into(rng, x, axis, picks), axis=axis)
        check("take", x, indices_into(rng, x, axis, picks))


@each_dtype
def test_take_along_axis(kind):
    for rng, x, axis in along_an_axis(kind, empty=False):
        shape = [int(rng.choice([1, 2 if extent == 1 else extent])) for extent in x.shape]
        picks = with_extent(shape, axis, int(rng.integers(5)))
        check("take_along_axis", x, indices_into(rng, x, axis, picks), axis=axis)
        check("take_along_axis", x, indices_into(rng, x, axis, (7,)), axis=None)


@pytest.mark.parametrize("kind", NUMBERS)
@pytest.mark.parametrize("by_element", [False, True])
def test_scatter_add(kind, by_element):
    for rng, x, axis in along_an_axis(kind, empty=False):
        shape = with_extent(x.shape, axis, int(rng.integers(9)))
        indices = indices_into(rng, x, axis, shape if by_element else (shape[axis],))
        values = array(rng, broadcast_operand(rng, shape), kind)
        places = list(np.indices(shape, sparse=True)) if by_element else [slice(None)] * x.ndim
        places[axis] = indices
        expected = exact(x)
        np.add.at(expected, tuple(places), np.broadcast_to(exact(values), shape).copy())
        found = fr.scatter_add(x, indices, values, axis)
        if is_floating(kind):
            assert_close(found, expected, kind, 4, 1 + abs(expected))
        else:
            assert_equal(found, expected.astype("int64").astype(kind))
        if kind == "float64":
            assert_gradient(fr.scatter_add, x, indices, values, axis)


def test_scatter_add_counts_with_a_number():
    assert fr.scatter_add(np.zeros(3, "int32"), [2, 0, 2], 1).tolist() == [1, 0, 2]


@pytest.mark.parametrize("kind", NUMBERS)
@pytest.mark.parametrize("largest", [True, False])
def test_topk(kind, largest):
    for rng, x, axis in along_an_axis(kind):
        k = int(rng.integers(x.shape[axis] + 1))
        order = np.argsort(-exact(x) if largest else exact(x), axis, kind="stable")
        first = np.take(order, range(k), axis)
        values, indices = fr.topk(x, k, axis, largest)
        assert_equal(indices, first)
        assert_equal(values, np.take_along_axis(x, first, axis))
        if kind == "float64" and np.unique(x).size == x.size:
            assert_gradient(fr.topk, x, k, axis, largest)


def test_channels_last_stays_channels_last():
    x = np.ones((2, 4, 5, 3)).transpose(0, 3, 1, 2)
    padded = fr.pad(x, [(0, 0), (0, 0), (1, 1), (1, 1)])
    for y in (fr.exp(x), fr.softmax(x, 1), fr.roll(x, 1, 2), fr.concatenate([x, x], 1), padded):
        assert y.transpose(0, 2, 3, 1).flags.c_contiguous


@pytest.mark.parametrize("kind", DTYPES)
def test_put_along_axis(kind):
    for rng, shape in cases(ranks=range(1, 6), empty=False):
        axis = int(rng.integers(len(shape)))
        picks = (*shape[:axis], 4, *shape[axis + 1 :])
        indices = array(rng, picks, "int64", -shape[axis], shape[axis])
        arr, given = array(rng, shape, kind), array(rng, picks, kind)
        expected, own = arr.copy(), arr.copy()
        np.put_along_axis(expected, indices.copy(), given.copy(), axis)
        assert_equal(fr.put_along_axis(arr, indices, given, axis), expected)
        fr.put_along_axis(own, indices, given, axis, out=own)
        assert_equal(own, expected)
        if kind == "float64":
            assert_gradient(fr.put_along_axis, arr, indices, given, axis)


@pytest.mark.parametrize("include_self", [False, True])
@pytest.mark.parametrize("shape", [(4,), (4, 5), (400, 2)])
@pytest.mark.parametrize(
    "bounds",
    [(-(2**63), 2**63), (2**63 - 9, 2**63), (-(2**63), 9 - 2**63), (2**60, 2**61), (-9, 9)],
)
def test_a_scattered_mean_of_integers_is_exact_where_their_sum_overflows(
    bounds, shape, include_self
):
    rng, indices = np.random.default_rng(0), np.array([0] * 9 + [2, 2])
    x, values = rng.integers(*bounds, shape), rng.integers(*bounds, (11, *shape[1:]))
    expected = x.copy()
    for i in 0, 2:
        terms = [*values[indices == i].astype(object), *x[i : i + include_self].astype(object)]
        expected[i] = sum(terms) // len(terms)
    assert_equal(fr.scatter_reduce(x, indices, values, "mean", 0, include_self), expected)
    for own in x.copy(), np.repeat(x, 2, axis=0)[::2]:
        fr.scatter_reduce(own, indices, values, "mean", 0, include_self, out=own)
        assert_equal(own, expected)


@pytest.mark.parametrize("name", ["put_along_axis", "scatter_add", "scatter_reduce"])
def test_a_bad_index_leaves_an_array_that_is_changed_in_place_alone(name):
    x, indices = np.zeros(50_000), np.arange(1, 50_001)
    reduce = ["max"] if name == "scatter_reduce" else []
    with pytest.raises(ValueError, match=f"{name}: argument 'indices': got index 50000"):
        getattr(fr, name)(x, indices, 1.0, *reduce, out=x)
    assert not x.any()
