"""The ops that make tensors, against NumPy."""

import numpy as np
import pytest
from dense import DTYPES, FLOATS, INTEGERS, array, assert_close, assert_equal, cases, output

import ferrule as fr

pytestmark = pytest.mark.usefixtures("backend")


@pytest.mark.parametrize("kind", DTYPES)
def test_filled_tensors(kind):
    for rng, shape in cases(each=1):
        model = array(rng, shape, kind)
        for name, value in ("zeros", ()), ("ones", ()), ("full", (3,)):
            expected = getattr(np, name)(shape, *value, kind)
            assert_equal(getattr(fr, name)(shape, *value, kind), expected)
            assert_equal(getattr(fr, name + "_like")(model, *value), expected)
        assert_equal(fr.ones(shape, kind, out=output(rng, shape, kind)), np.ones(shape, kind))


@pytest.mark.parametrize("value", [True, 2**62 + 1, -0.5, np.nan])
def test_the_value_decides_the_dtype(value):
    assert_equal(fr.full(3, value), np.full(3, value))


def test_a_model_gives_its_memory_order():
    assert fr.zeros_like(np.ones((3, 4)).T, "int32").flags.f_contiguous


@pytest.mark.parametrize(
    "ends", [(5,), (0,), (-3,), (2, 99), (99, 2, -7), (2**62, 2**62 + 9, 2), (-(2**63), 0, 2**61)]
)
def test_arange_of_integers(ends):
    assert_equal(fr.arange(*ends), np.array(range(*ends), np.int64))


@pytest.mark.parametrize("kind", FLOATS)
def test_sequences_of_floats(kind):
    rng = np.random.default_rng(0)
    for _ in range(20):
        start, stop = rng.uniform(-9, 9, 2).tolist()
        step, count = (stop - start) / rng.uniform(1, 200), int(rng.integers(200))
        assert_close(fr.arange(start, stop, step, kind), np.arange(start, stop, step), kind, 200, 9)
        for endpoint in True, False:
            found = fr.linspace(start, stop, count, endpoint, dtype=kind)
            assert_close(found, np.linspace(start, stop, count, endpoint), kind, 2, 9)
        assert fr.linspace(start, stop, count + 2)[[0, -1]].tolist() == [start, stop]


@pytest.mark.parametrize("kind", INTEGERS)
def test_linspace_rounds_integers_down(kind):
    assert_equal(fr.linspace(1, 100, 13, dtype=kind), np.linspace(1, 100, 13, dtype=kind))


@pytest.mark.parametrize("sizes", [(0,), (4,), (3, 5), (5, 3, 1), (3, 5, -2), (3, 3, 7)])
def test_eye(sizes):
    assert_equal(fr.eye(*sizes), np.eye(*sizes))
    assert_equal(fr.eye(*sizes, dtype="bool"), np.eye(*sizes, dtype=bool))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fr.zeros((2, -1)), "zeros: argument 'shape'"),
        (lambda: fr.ones((2**40, 2**40)), "ones: "),
        (lambda: fr.full(2, 256, "uint8"), "full: argument 'fill_value': .*256"),
        (lambda: fr.arange(0, 5, 0), "arange: argument 'step': got 0"),
        (lambda: fr.arange(np.inf), "arange: argument 'start': got inf"),
        (lambda: fr.arange(0, 300, dtype="uint8"), "arange: argument 'stop'"),
        (lambda: fr.linspace(0, 1, -1), "linspace: argument 'num': got -1"),
        (lambda: fr.eye(-1), "eye: argument 'N': got -1"),
    ],
)
def test_bad_input_names_the_argument(call, message):
    with pytest.raises(ValueError, match=message):
        call()
