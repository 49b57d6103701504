"""NumPy's and SciPy's own arithmetic inside a recorded function never gives a stale result."""

from types import SimpleNamespace

import numpy as np
import pytest
import scipy.sparse
from test_compile import Counted

import ferrule as fr


def doubled(array):
    return array * 2


def uses_of(m):
    model = SimpleNamespace(layers=[{"w": m}], index=0)
    key = "w"
    return {
        "operator": lambda x: x + m * 2,
        "view": lambda x: x + m[::-1] / 255,
        "function": lambda x: x + np.exp(m),
        "method": lambda x: x + m.astype(np.float32),
        "reduction": lambda x: x / m.max(),
        "in Python": lambda x: x + np.tile(m[:1], 3),
        "index array": lambda x: x + m[[2, 0, 1]],
        "helper": lambda x: x + doubled(m),
        "path": lambda x: x + -model.layers[0][key],
        "computed subscript": lambda x: x + -model.layers[model.index]["w"],
        "list": lambda x: x + np.stack([m, m]),
        "beside an argument": lambda x: fr.add(x, m * 2),
        "two lines": lambda x: (
            x
            + np.clip(
                m,
                0,
                9,
            )
        ),
        "inside grad": fr.grad(lambda x: fr.sum(x * (m * m))),
    }


@pytest.mark.parametrize("name", uses_of(None))
def test_a_change_to_a_captured_array_is_seen(name):
    m, x = np.array([1.0, 2, 3]), np.ones(3)
    function = uses_of(m)[name]
    compiled = Counted(function)
    for recordings in (1, 2, 3):
        for _ in range(2):
            assert np.allclose(compiled(x), function(x))
        assert compiled.recordings == recordings
        m += 1


def test_arrays_that_numpy_has_not_read_may_change_without_a_new_recording():
    state = {"w": np.ones(3), "mask": np.array([np.nan, 1, 1])}
    w = state["w"]

    def step(x):
        fr.sgd_step(w, x, lr=1.0)
        fresh = np.arange(len(w)) + np.zeros(w.shape) + np.zeros_like(w)
        return fr.add(w, fresh) + state["mask"] * 0

    compiled = Counted(step)
    for calls in (1, 2, 3):
        assert compiled(np.ones(3))[1:].tolist() == [2 - calls, 3 - calls]
    assert compiled.recordings == 1


def test_a_read_before_a_write_sees_what_the_last_call_left():
    m = np.ones(2)

    @fr.compile
    def step(x):
        fr.add(m * 2, x, out=m)

    for expected in (3, 7, 15):
        step(np.ones(2))
        assert m.tolist() == [expected] * 2


@pytest.mark.parametrize("transform", [fr.compile, fr.grad])
@pytest.mark.parametrize("is_local", [False, True])
def test_a_read_after_a_recorded_write_is_an_error(transform, is_local):
    captured = np.ones(2)

    def f(x):
        m = np.ones(2) if is_local else captured
        fr.add(m, 1, out=m)
        return fr.sum(x * (m * 2))

    with pytest.raises(TypeError, match="computes with 'm' after the function has written to it"):
        transform(f)(np.ones(2))
    assert captured.tolist() == [1, 1]


@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "dia"])
@pytest.mark.parametrize("scale", [None, 2])
def test_a_change_to_a_captured_scipy_matrix_is_seen(layout, scale):
    a, x = scipy.sparse.csr_array([[1.0, 2], [0, 3]]).asformat(layout), np.array([1.0, 10])
    compiled = Counted(lambda x: (a * scale if scale else a) @ x)
    for _ in range(3):
        assert compiled(x).tolist() == (a @ x * (scale or 1)).tolist()
        a.data *= 2
    assert compiled.recordings == (1 if layout == "csr" and not scale else 3)


def test_numpy_gets_its_allocator_back_after_a_failure():
    with pytest.raises(ZeroDivisionError):
        fr.grad(lambda _: 1 / 0)(1.0)
    assert np._core.multiarray.get_handler_name() == "default_allocator"
