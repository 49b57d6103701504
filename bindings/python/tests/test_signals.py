"""A signal's handler runs during a long op, and what it raises ends the op."""

import signal

import numpy as np
import pytest
import scipy.sparse
from operands import linux_only

import ferrule as fr

pytestmark = linux_only
# Ten minutes of work on two cores, in little memory.
TOKENS = np.broadcast_to(np.ones(64, np.float32), (1_000_000, 64))


@pytest.fixture
def soon():
    """Has the handler run once the process has worked for a moment."""

    def start(handler, again=0):
        signal.signal(signal.SIGVTALRM, handler)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.1, again)

    yield start
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, signal.SIG_DFL)


def test_ctrl_c_ends_an_op_and_the_library_goes_on(soon):
    soon(signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        fr.attention(TOKENS, TOKENS, TOKENS)
    np.testing.assert_allclose(fr.attention(*[TOKENS[:500]] * 3), 1, rtol=1e-5)


def test_a_handler_may_return_call_the_library_and_raise_anything(soon):
    sums = []

    def handler(*_):
        sums.append(fr.sum(TOKENS[:10_000]))
        if len(sums) == 3:
            raise TimeoutError

    soon(handler, again=0.1)
    with pytest.raises(TimeoutError):
        fr.plan(fr.attention, TOKENS, TOKENS, TOKENS)(TOKENS, TOKENS, TOKENS)
    assert sums[:3] == [640_000] * 3


@pytest.mark.parametrize("method", ["cholesky", "lu", "cg"])
def test_ctrl_c_ends_a_solve(soon, method):
    line = scipy.sparse.diags_array([-1.0, 2, -1], offsets=[-1, 0, 1], shape=(80, 80))
    a = fr.CSR(scipy.sparse.kronsum(scipy.sparse.kronsum(line, line), line, "csr"))
    b = np.ones((80**3, 4))
    soon(signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        fr.solve(a, b, method=method)
    np.testing.assert_allclose(line @ fr.solve(line.tocsr(), b[:80], method=method), 1)


def test_ctrl_c_ends_an_op_on_pytorchs_threads(soon):
    torch = pytest.importorskip("torch", reason="no PyTorch")
    import ferrule.torch as ft

    tokens = torch.ones(64).expand(TOKENS.shape).requires_grad_()
    soon(signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        ft.attention(tokens, tokens, tokens)
    assert ft.sum(tokens[:10_000]).item() == 640_000
