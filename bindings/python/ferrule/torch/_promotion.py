"""PyTorch's rules for the dtype that an op computes in. The library itself never promotes."""

import functools
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ferrule._types import Op

_PROMOTING = ("unary", "binary", "rounding", "bits")
_OTHERS = ("concatenate", "mse_loss", "searchsorted", "sigmoid", "logsumexp")

# Under autocast, as for PyTorch's ops of the same names.
_IN_16_BITS = "matmul linear attention prelu conv1d conv2d conv3d conv_transpose1d conv_transpose2d"
_LOSSES = "cross_entropy binary_cross_entropy_with_logits mse_loss huber_loss"
_IN_FLOAT32 = {
    "cpu": f"{_LOSSES} prod avg_pool3d max_pool3d max_pool3d_with_indices adaptive_avg_pool3d "
    "adaptive_max_pool3d",
    "cuda": f"{_LOSSES} prod sum cumsum cumprod logsumexp softmax log_softmax softplus layer_norm "
    "group_norm rms_norm power reciprocal rsqrt exp expm1 log log2 log10 log1p tan sinh cosh "
    "arcsin arccos erfinv interpolate",
}


def result_type(values: Sequence[Any]) -> torch.dtype:
    """Tensors of rank 0 count only if they are of a higher kind, and numbers after those."""
    tensors = [x for x in values if isinstance(x, Tensor)]
    groups = (
        [x.dtype for x in tensors if x.ndim > 0],
        [x.dtype for x in tensors if x.ndim == 0],
        [_dtype_of_number(x) for x in values if not isinstance(x, Tensor)],
    )
    dtype = torch.bool
    for group in groups:
        if group:
            own = functools.reduce(torch.promote_types, group)
            dtype = own if _kind(own) > _kind(dtype) else dtype
    return dtype


def _dtype_of_number(number: object) -> torch.dtype:
    if isinstance(number, bool):
        return torch.bool
    return torch.int64 if isinstance(number, int | torch.SymInt) else torch.get_default_dtype()


def _kind(dtype: torch.dtype) -> int:
    return 2 if dtype.is_floating_point else int(dtype != torch.bool)


def value_positions(op: Op, inputs: Sequence[Any]) -> list[int]:
    return [
        i
        for i, x in enumerate(inputs)
        if x is not None and op.input(i).elements not in ("index", "mask")
    ]


def promotes(op: Op) -> bool:
    return op.family in _PROMOTING or op.name in _OTHERS


def promoted(op: Op, inputs: Sequence[Any]) -> tuple[Any, ...]:
    """With the dense tensors converted, under autograd, to the dtype of PyTorch's op."""
    changed = list(inputs)
    places = value_positions(op, inputs)
    values = [inputs[i] for i in places]
    if not promotes(op) or not all(
        isinstance(x, int | float) or (isinstance(x, Tensor) and x.layout is torch.strided)
        for x in values
    ):
        return tuple(changed)
    dtype = result_type(values)
    takes_floats = op.inputs[-1].elements in ("float", "single_or_double")
    if takes_floats and not dtype.is_floating_point and op.name != "mse_loss":
        dtype = torch.get_default_dtype()
    for i in places:
        if isinstance(inputs[i], Tensor) and inputs[i].dtype != dtype:
            changed[i] = inputs[i].to(dtype)
    return tuple(changed)


def is_autocast(op: Op, device: str) -> bool:
    return op.family == "norms" or op.name in f"{_IN_16_BITS} {_IN_FLOAT32[device]}".split()


def autocast(op: Op, device: str, inputs: Sequence[Any]) -> tuple[list[Any], torch.dtype | None]:
    """The inputs as autocast gives them to the op, and any other dtype for its first result."""
    is_narrow = op.name in _IN_16_BITS.split()
    dtype = torch.get_autocast_dtype(device) if is_narrow else torch.float32
    changed = [
        x.to(dtype)
        if isinstance(x, Tensor) and x.is_floating_point() and x.dtype != torch.float64
        else x
        for x in inputs
    ]
    # The other norms take 16-bit activations beside float32 parameters.
    keeps_dtype = not is_narrow and op.name not in _IN_FLOAT32[device].split()
    return changed, inputs[0].dtype if keeps_dtype else None
