"""DLPack with PyTorch and CuPy, which takes an NVIDIA GPU."""

import numpy as np
import pytest

import ferrule as fr

SIZE = 2**24  # Enough that work is still pending when the next is queued.


@pytest.fixture(autouse=True)
def _on_cuda(device):
    if device != "cuda":
        pytest.skip("FERRULE_TEST_DEVICE is not cuda")


def test_pytorch_on_its_default_stream():
    torch = pytest.importorskip("torch")
    x = torch.zeros(SIZE, device="cuda")
    for _ in range(20):
        x = torch.from_dlpack(fr.add(x + 1, 1))
    assert torch.equal(x, torch.full_like(x, 40))
    assert torch.from_dlpack(fr.to_device(x[3:], "cuda")).data_ptr() == x[3:].data_ptr()


def test_pytorch_on_a_stream_that_both_use():
    torch = pytest.importorskip("torch")
    stream = torch.cuda.Stream()
    with torch.cuda.stream(stream), fr.stream(stream):
        x = torch.zeros(SIZE, device="cuda", dtype=torch.bfloat16)
        for _ in range(20):
            fr.add(x + 1, 1, out=x)
        assert torch.equal(x, torch.full_like(x, 40))


def test_cupy():
    cupy = pytest.importorskip("cupy")
    x = cupy.zeros(SIZE, np.float32)
    for _ in range(20):
        x = cupy.from_dlpack(fr.add(x + 1, 1))
    assert (x == 40).all()
    assert cupy.from_dlpack(fr.to_device(x, "cuda")).data.ptr == x.data.ptr
