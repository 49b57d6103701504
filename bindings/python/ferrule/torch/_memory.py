"""Strided torch tensors as arrays, and the reverse. No element is copied.

`where` starts each error message, as in "matmul: argument 'a'".
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ferrule import _arrays, _core, _device_array, _devices
from ferrule._dtypes import SUPPORTED, is_bfloat16
from ferrule._types import Array
from ferrule.torch._autograd import WATCHERS

DTYPES = {torch.float16, torch.bfloat16, torch.float32, torch.float64}
DTYPES |= {torch.int32, torch.int64, torch.uint8, torch.bool}
_EXCHANGE_API = Tensor.__dlpack_c_exchange_api__

_core.share_tensors(_EXCHANGE_API, Tensor, nn.Parameter, torch.strided, WATCHERS)


def array(tensor: Tensor, where: str) -> Array:
    """A view for the length of one call: the tensor may get other memory afterwards.

    Tensor.numpy() would forbid that for good.
    """
    if (
        not (tensor.is_cpu or tensor.is_cuda)
        or tensor.layout is not torch.strided
        or tensor.is_nested
    ):
        raise refusal(tensor, where)
    if tensor.dtype not in DTYPES:
        raise TypeError(f"{where}: got dtype {tensor.dtype}, expected {SUPPORTED}")
    kind = type(tensor)
    is_subclass = kind is not Tensor and kind is not nn.Parameter
    if is_subclass and kind.__torch_dispatch__ is not Tensor.__torch_dispatch__:
        raise TypeError(
            f"{where}: got a {kind.__name__}, expected a tensor that holds its elements"
        )
    if tensor.is_neg() or tensor._is_zerotensor():  # DLPack drops both flags.
        tensor = tensor.detach().clone()
    if tensor.is_cuda:
        borrowed: Any = _device_array.borrowed(tensor.detach())
        return borrowed
    try:
        return _core.import_by_exchange(_EXCHANGE_API, tensor)
    except (BufferError, RuntimeError, ValueError) as error:
        raise RuntimeError(
            f"{where}: got a tensor whose memory cannot be reached: {error}"
        ) from None


def as_operand(tensor: Tensor) -> Array:
    """For _core, of an argument of a program that it cannot read as it is."""
    return _arrays.readable(array(tensor, "compile: an argument"), "compile: an argument")


def gpu_of(values: Iterable[object]) -> torch.device | None:
    for x in values:
        if isinstance(x, Tensor) and x.is_cuda:
            return x.device
        if isinstance(x, torch.device) and x.type == "cuda":
            return x
    return None


@contextmanager
def on_current_stream(values: Iterable[object]) -> Iterator[None]:
    """If a tensor or a device among the values is a GPU's, work goes to PyTorch's stream there."""
    if (device := gpu_of(values)) is None:
        yield
        return
    with torch.cuda.device(device), _devices.stream(torch.cuda.current_stream()):
        yield


def dense_tensor(values: Array) -> Tensor:
    """A view of an array."""
    if not isinstance(values, np.ndarray):
        return torch.from_dlpack(values)
    if is_bfloat16(values.dtype):  # PyTorch and NumPy exchange it only as bits.
        return torch.from_numpy(values.view(np.int16)).view(torch.bfloat16)
    return torch.from_numpy(values)


def refusal(tensor: Tensor, where: str) -> TypeError:
    if not tensor.is_cpu:
        others = ", or a dense one on a GPU"
        return TypeError(
            f"{where}: got a tensor on {tensor.device}, expected one on the CPU{others}"
        )
    if tensor.is_nested:
        return TypeError(f"{where}: got a nested tensor, expected a plain one")
    return TypeError(
        f"{where}: got layout {tensor.layout}, expected a dense tensor or one in CSR, CSC or COO"
    )
