"""Settings, and ops among Python's threads."""

import asyncio
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from operands import in_child

import ferrule as fr


def who_runs():
    fr.relu(np.ones(1))
    return fr.last_backend()


@pytest.mark.usefixtures("restored_threads")
def test_the_thread_count_reaches_the_ops():
    fr.set_num_threads(np.int64(3))
    with fr.backend("native"):
        who_runs()
    assert fr.get_num_threads() == fr.last_run().threads == 3


def test_backend_blocks_nest_and_survive_errors():
    with fr.backend("reference"):
        with fr.backend("native"):
            assert who_runs() == "native"
        with pytest.raises(TypeError), fr.backend("native"):
            fr.relu(None)
        assert who_runs() == "reference"


def test_plans_and_pullbacks_obey_the_block():
    x = np.ones(1)
    plan, (_, pullback) = fr.plan(fr.relu, x), fr.vjp(fr.relu, x)
    for run in plan, pullback:
        for name in "reference", "native":
            with fr.backend(name):
                run(x)
            assert fr.last_backend() == name


def test_the_back_end_and_the_report_belong_to_one_thread():
    def worker():
        before = fr.last_backend(), fr.last_run()
        with fr.backend("native"):
            return before, who_runs()

    with fr.backend("reference"), ThreadPoolExecutor(1) as pool:
        who_runs()
        assert pool.submit(worker).result() == ((None, None), "native")
        assert fr.last_backend() == who_runs() == "reference"


def test_the_back_end_belongs_to_one_task():
    async def task(name):
        with fr.backend(name):
            await asyncio.sleep(0)
            return who_runs()

    async def both():
        return await asyncio.gather(task("reference"), task("native"))

    assert asyncio.run(both()) == ["reference", "native"]


@pytest.fixture
def absent():
    assert {"native", "reference"} <= set(fr.backends())
    return next(name for name in ("hip", "cuda", "mkl") if name not in fr.backends())


def test_an_unusable_back_end_gives_its_reason(absent):
    with pytest.raises(fr.BackendError, match=f"'{absent}' declined: .+"), fr.backend(absent):
        pass


def test_the_report_says_who_declined(absent):
    source = "fr.relu([1]); run = fr.last_run(); print(run.backend, *run.declined, sep='\\n')"
    backend, reason = in_child(source, FERRULE_BACKENDS=f"{absent},reference").splitlines()
    assert backend == "reference"
    assert reason.startswith(f"relu: back end '{absent}' declined: ")


@pytest.mark.parametrize("kind", ["op", "plan", "pullback"])
def test_another_thread_runs_while_a_kernel_does(kind):
    x = np.ones((200, 200))
    plan, (_, pullback) = fr.plan(fr.matmul, x, x), fr.vjp(fr.matmul, x, x)
    call = {"op": fr.matmul, "plan": plan, "pullback": lambda dy, _: pullback(dy)}[kind]
    gate, witnessed = threading.Event(), []
    witness = threading.Thread(target=lambda: gate.wait() and witnessed.append(True))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # The witness now gets the GIL only if this thread gives it up.
    try:
        witness.start()
        gate.set()
        for _ in range(2000):
            if witnessed:
                break
            call(x, x)
        assert witnessed
    finally:
        sys.setswitchinterval(interval)
        witness.join()


def test_threads_share_a_matrix_and_a_plan():
    a = fr.coo_to_csr(range(300), range(299, -1, -1), np.ones(300), (300, 300))
    x = np.arange(300.0 * 64).reshape(300, 64)
    plan = fr.plan(fr.matmul, a, x, constant=(0,))
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda shift: a.T @ plan(x + shift), range(40)))
    for shift, result in enumerate(results):
        np.testing.assert_array_equal(result, x + shift)


def test_the_interpreter_exits_cleanly_under_a_busy_daemon_thread():
    source = """
        import threading, time
        class SlowExit:
            def __del__(self, sleep=time.sleep):
                sleep(0.1)
        def spin(pullback, x, started):
            while True:
                pullback(x)
                started.set()
        started, x = threading.Event(), np.eye(128)
        _, pullback = fr.vjp(fr.matmul, x, x)
        threading.Thread(target=spin, args=(pullback, x, started), daemon=True).start()
        started.wait()
        time.slow_exit = SlowExit()
        print("done")
    """
    assert in_child(source) == "done"
