"""Views that leave their buffer, and the memory and threads that a call takes."""

import os
import subprocess
import sys

import numpy as np
import pytest
from numpy.lib.stride_tricks import as_strided, sliding_window_view
from operands import linux_only

import ferrule as fr


@pytest.mark.parametrize("make", [lambda: np.ones(4), lambda: fr.relu(np.ones(4))])
@pytest.mark.parametrize(("shape", "strides"), [((5,), (8,)), ((2,), (-8,)), ((2, 2), (24, 8))])
def test_a_view_past_its_buffer_is_refused(make, shape, strides):
    view = as_strided(make(), shape, strides)
    for bad in (view, view[::-1]):
        with pytest.raises(ValueError, match="relu: argument 'x'.* overruns its buffer"):
            fr.relu(bad)
    with pytest.raises(ValueError, match="argument 'out'.* overruns its buffer"):
        fr.relu(np.ones(shape), out=view)


def test_a_view_may_reach_all_of_its_buffer():
    x = np.arange(8.0)
    for view in (as_strided(x[3:4], (4,), (-8,)), sliding_window_view(x[1:], 3)):
        np.testing.assert_array_equal(fr.relu(view), view)


def run_alone(program):
    environment = {k: v for k, v in os.environ.items() if not k.endswith("_NUM_THREADS")}
    done = subprocess.run(
        [sys.executable, "-c", "import numpy as np, ferrule as fr\n" + program],
        env=environment | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr


@linux_only
def test_a_broadcast_gradient_holds_no_batch_of_products():
    run_alone("""
import resource
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
fr.set_num_threads(2)
a, b = np.ones((2, 1, 1024, 1024), "f"), np.ones((2, 512, 1024, 1), "f")  # A batch takes 4 GiB.
y, pullback = fr.vjp(fr.matmul, a, b, wrt=(0,))
(da,) = pullback(np.ones_like(y))
assert da.shape == a.shape and (da == 512).all()
""")


@linux_only
def test_workers_do_not_inherit_a_pinned_thread():
    run_alone("""
import os, threading
allowed, masks = os.sched_getaffinity(0), []
def first_call():
    os.sched_setaffinity(0, {min(allowed)})
    fr.set_num_threads(2)
    fr.matmul(np.ones((256, 256)), np.ones((256, 256)))
    # Listed here, because Linux can leave threads out of the list while another one is exiting.
    tasks = set(map(int, os.listdir("/proc/self/task")))
    masks.extend(map(os.sched_getaffinity, tasks - {threading.get_native_id(), os.getpid()}))
caller = threading.Thread(target=first_call)
caller.start()
caller.join()
assert masks == [allowed], (masks, allowed)
""")
