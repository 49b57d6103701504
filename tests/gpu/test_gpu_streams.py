"""What Ferrule asks of CUDA's driver and of DLPack, as a stand-in sees it."""

import textwrap

import pytest

PRELUDE = """
import ctypes, os

def calls():
    with open(os.environ["STAND_IN_LOG"], "r+") as log:
        lines = [line.strip() for line in log]
        log.truncate(0)
    return [line for line in lines if not line.startswith("load")]

class Foreign:
    "Another library's tensor, which leaves the order to its caller."
    def __init__(self, tensor):
        self.tensor, self.streams = tensor, []
        self.__dlpack_device__ = tensor.__dlpack_device__
    def __dlpack__(self, stream):
        self.streams.append(stream)
        return self.tensor.__dlpack__(stream=-1)

class Outside:
    "Memory that Ferrule does not know, under any DLPack device type and major version."
    def __init__(self, kind=2, major=1):
        self.memory, self.kind, self.major, self.streams = np.ones(4, np.float32), kind, major, []
    def __dlpack_device__(self):
        return self.kind, 0
    def __dlpack__(self, stream=None, **_):
        self.streams.append(stream)
        capsule = self.memory.__dlpack__(max_version=(1, 0))
        pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
        unwrap = pointer(("PyCapsule_GetPointer", ctypes.pythonapi))
        words = (ctypes.c_int32 * 11).from_address(unwrap(capsule, b"dltensor_versioned"))
        words[0], words[10] = self.major, self.kind
        return capsule

x = np.arange(12, dtype=np.float32).reshape(3, 4)
d = fr.to_device(x, "cuda")
own = int(calls()[-1].split()[1])
"""


@pytest.fixture
def run(run_python, cuda_stand_in, tmp_path):
    return lambda source: run_python(
        PRELUDE + textwrap.dedent(source), **cuda_stand_in, STAND_IN_LOG=tmp_path / "calls"
    )


def test_a_repeated_step_neither_allocates_nor_waits(run):
    run("""
        a = fr.to_device(fr.CSR(x.T.copy()), "cuda")
        labels = fr.to_device(np.zeros(4, np.int64), "cuda")
        w, images = fr.copy(d), d[None, None]
        def step():
            h, back_h = fr.vjp(fr.matmul, a, w)
            y, back_y = fr.vjp(fr.softmax, fr.dropout(h, 0.5, 1))
            loss, back_loss = fr.vjp(fr.cross_entropy, y, labels)
            fr.sgd_step(w, back_h(back_y(back_loss(1.0)[0])[0])[1], lr=0.1)
            fr.vjp(fr.avg_pool2d, images, 2)[1](fr.max_pool2d(images, 2))
            fr.sum(fr.layer_norm(fr.matmul(d, d.T)))
        step(), step()
        calls()
        step()
        assert (seen := set(calls())) == {f"launch {own}"}, seen
    """)


def test_each_thread_has_a_stream_that_waits_for_the_last_user(run):
    run("""
        from concurrent.futures import ThreadPoolExecutor
        with ThreadPoolExecutor(1) as pool:
            pool.submit(fr.relu, d, out=d).result()
            first = calls()
            other = int(first[-1].split()[1])
            assert other != own
            assert first == [f"record {own}", f"await {other}", f"launch {other}"]
            fr.relu(d, out=d)
            assert calls() == [f"record {other}", f"await {own}", f"launch {own}"]
    """)


def test_the_callers_stream_takes_the_work(run):
    run("""
        class Stream:
            cuda_stream = 77
        with fr.stream(Stream):
            fr.relu(d, out=d)
            fr.synchronize("cuda")
            assert calls() == [f"record {own}", "await 77", "launch 77", "record 77", "finish 77"]
        with fr.stream(0):  # The other may be gone by now, so it is not named again.
            fr.relu(d, out=d)
            assert calls() == ["await 1", "launch 1"]
    """)


def test_a_stream_with_the_handle_of_a_destroyed_one_waits_for_its_work(run):
    run("""
        with fr.stream(77):
            fr.relu(d, out=d)
            calls()
            fr.relu(d, out=d)
            assert calls() == ["launch 77", "record 77"]
            os.environ["STAND_IN_STREAMS_MADE"] = "1"
            fr.relu(d, out=d)
            assert calls() == ["await 77", "launch 77", "record 77"]
    """)


def test_a_reader_waits_for_the_writer_and_the_reverse(run):
    run("""
        d.__dlpack__()
        assert calls() == [f"record {own}", "await 1"]
        fr.relu(d, out=d)
        assert calls() == ["record 1", f"await {own}", f"launch {own}"]
        d.__dlpack__(stream=-1)
        assert calls() == []
    """)


@pytest.mark.parametrize(("reader", "wait"), [(1, "record 1"), (77, "finish all")])
def test_memory_is_not_reused_before_its_reader_is_done(run, reader, wait):
    run(f"""
        y = fr.relu(d)
        capsule = y.__dlpack__(stream={reader})
        fr.relu(y, out=y)
        del y, capsule
        calls()
        fr.relu(d)
        assert calls()[0] == "{wait}"
    """)


def test_the_per_thread_stream_is_another_on_each_thread(run):
    run("""
        from concurrent.futures import ThreadPoolExecutor
        def work():
            with fr.stream(2):
                fr.relu(d, out=d)
            return calls()
        work()
        with ThreadPoolExecutor(1) as pool:
            assert pool.submit(work).result() == ["await 2", "launch 2", "record 2"]
    """)


def test_a_tensor_may_nearly_fill_the_device(run):
    run("""
        column = fr.to_device(np.ones((31_000, 1), np.float32), "cuda")
        assert fr.add(column, column.T).size * 4 > 3.5 * 2**30
    """)


def test_borrowed_memory_is_not_copied_and_is_safe_when_a_call_returns(run):
    run("""
        foreign = Foreign(d[1:, ::2].T)
        view = fr.to_device(foreign, "cuda")
        assert (view.shape, view.strides, view.dtype) == ((2, 2), (8, 16), np.float32)
        assert foreign.streams == [own]
        assert calls() == []
        row = Foreign(d[1])
        assert fr.to_host(row).tolist() == x[1].tolist()
        calls()
        fr.relu(foreign, out=foreign)
        assert calls()[:2] == [f"launch {own}", f"finish {own}"]
        with fr.stream(77):
            fr.relu(row, out=row)
        assert (row.streams[-1], calls()[-2]) == (77, "launch 77")
    """)


def test_what_cannot_be_shared_is_refused(run):
    run("""
        with pytest.raises(BufferError, match="negative stride"):
            d[::-1].__dlpack__()
        with pytest.raises(BufferError, match="see ferrule.to_host"):
            np.from_dlpack(d, device="cpu")
        with pytest.raises(TypeError, match="relu: argument 'x': got a Foreign that DLPack cannot"):
            fr.relu(Foreign(d[::-1]))
    """)


@pytest.mark.parametrize("make", ["Outside()", "Outside(13)", "Foreign(d)"])
@pytest.mark.parametrize(
    "use", ["with fr.stream(88): fr.relu(view[1:])", "view.__dlpack__(stream=88)"]
)
@pytest.mark.parametrize("first", ["own", "77"])
def test_an_import_is_ordered_after_its_producer_on_any_stream(run, make, use, first):
    run(f"""
        import contextlib
        with contextlib.nullcontext() if {first} == own else fr.stream({first}):
            view = fr.to_device({make}, "cuda")
        {use}
        seen = [call for call in calls() if not call.startswith("allocate")]
        assert seen.index(f"record {{{first}}}") < seen.index("await 88"), seen
        assert "launch 88" not in seen[: seen.index("await 88")], seen
    """)


def test_managed_memory_is_the_devices(run):
    run("""
        managed = Outside(13)
        assert fr.relu(managed).device == "cuda:0"
        assert (managed.streams, fr.last_backend()) == ([own], "cuda")
    """)


@pytest.mark.parametrize("kind", [1, 2])
def test_a_later_major_version_of_dlpack_is_refused(run, kind):
    run(f"""
        with pytest.raises(TypeError, match="DLPack 2.0|major version is too high"):
            fr.relu(Outside({kind}, major=2))
    """)


@pytest.mark.parametrize("stream", [None, -1, 77])
def test_a_void_result_is_not_exported(run, stream):
    run(f"""
        os.environ["STAND_IN_BAD_INDEX"] = "99"
        y = fr.relu(fr.take(d, fr.to_device(np.array([99]), "cuda")))
        with pytest.raises(ValueError, match="take: argument 'indices': got index 99"):
            y.__dlpack__(stream={stream})
    """)
