"""Puts Ferrule's operators in place of the functions that PyTorch would trace in pieces.

Each replacement returns None for a call that it leaves to the original.
"""

import functools
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, fx
from torch._subclasses.fake_tensor import FakeTensor
from torch.fx.experimental.symbolic_shapes import has_free_unbacked_symbols

from ferrule.torch._autograd import new_seed
from ferrule.torch._compiler.table import inverse_of
from ferrule.torch._fakes import memory_order
from ferrule.torch.generated import ops

_F = torch.nn.functional


def use_own_operators(module: fx.GraphModule, draws_seeds: bool) -> None:
    """Without `draws_seeds`, what is random stays as it is."""
    parts = [part for part in module.modules() if isinstance(part, fx.GraphModule)]
    calls = [node for part in parts for node in part.graph.nodes if node.op == "call_function"]
    if any("functorch" in (getattr(node.target, "__module__", "") or "") for node in calls):
        return  # PyTorch's own ops have faster rules for vmap, and know its choices of randomness.
    for node in calls:
        if node.target not in _REPLACEMENTS:
            continue
        example, *given = (x.meta.get("example_value") for x in (node, *node.all_input_nodes))
        sized = [x for x in (example, *given) if isinstance(x, Tensor | torch.SymInt)]
        if (
            isinstance(example, Tensor)
            and _is_plain(example)
            and not has_free_unbacked_symbols(sized)
        ):
            own = functools.partial(_REPLACEMENTS[node.target], draws_seeds)
            node.target = _with_fallback(
                own, node.target, memory_order(example.shape, example.stride())
            )
    for part in parts:
        part.recompile()


def _is_plain(x: Tensor) -> bool:
    is_dense = type(x) is FakeTensor and x.layout is torch.strided and not x.is_nested
    return is_dense and x.device.type == "cpu" and x.is_floating_point() and x.element_size() > 1


def _with_fallback(
    own: Callable[..., Tensor | None], original: Any, order: list[int]
) -> Callable[..., Tensor]:
    inverse = inverse_of(order)

    def ferrule_or_pytorch(*args: Any, **kwargs: Any) -> Tensor:
        result = own(*args, **kwargs)
        if result is None:
            return original(*args, **kwargs)
        if result.permute(order).is_contiguous():
            return result
        return result.permute(order).contiguous().permute(inverse)  # A later view may rely on it.

    return ferrule_or_pytorch


def _dropout(
    draws_seeds: bool, input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor | None:
    if not (draws_seeds and training and 0 < p < 1):
        return None
    result = ops.dropout(input, p, new_seed())
    return input.copy_(result) if inplace else result


def _attention(
    draws_seeds: bool,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Tensor | None:
    mask = attn_mask
    fits_mask = mask is None or (mask.dtype in (torch.bool, query.dtype) and not is_causal)
    if (
        (dropout_p > 0 and not draws_seeds)
        or not (fits_mask or (torch.is_autocast_enabled("cpu") and not is_causal))
        or (is_causal and query.shape[-2] > key.shape[-2])
        or (enable_gqa and key.shape[-3] != value.shape[-3])
        or query.shape[-1] == 0
    ):
        return None
    if is_causal and query.shape[-2] != key.shape[-2]:  # PyTorch aligns the first of each.
        key, value = key[..., : query.shape[-2], :], value[..., : query.shape[-2], :]
    is_grouped = enable_gqa and query.shape[-3] != key.shape[-3]
    if is_grouped:
        groups = key.shape[-3]
        query, key, value = (
            query.unflatten(-3, (groups, -1)),
            key.unsqueeze(-3),
            value.unsqueeze(-3),
        )
        if mask is not None and mask.ndim >= 3:
            mask = mask.unflatten(-3, (groups if mask.shape[-3] > 1 else 1, -1))
    seed = new_seed() if dropout_p > 0 else None
    result = ops.attention(query, key, value, mask, bool(is_causal), scale, dropout_p, seed)
    return result.flatten(-4, -3) if is_grouped else result


def _cross_entropy(
    _: bool,
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    ignore_index: int = -100,
    reduce: bool | None = None,
    reduction: str = "mean",
    label_smoothing: float = 0.0,
) -> Tensor | None:
    is_usual = size_average is None and reduce is None and reduction in ("none", "mean", "sum")
    if not is_usual or target.dtype not in (torch.int64, input.dtype) or input.numel() == 0:
        return None
    if target.ndim != input.ndim - (not target.is_floating_point()):
        return None
    how: Any = reduction
    return ops.cross_entropy(input, target, weight, ignore_index, how, label_smoothing)


def _interpolate(
    _: bool,
    input: Tensor,
    size: Any = None,
    scale_factor: Any = None,
    mode: Any = "nearest",
    align_corners: bool | None = None,
    recompute_scale_factor: bool | None = None,
    antialias: bool = False,
) -> Tensor | None:
    if (
        input.ndim != 4
        or mode not in ("nearest", "bilinear")
        or antialias
        or recompute_scale_factor
    ):
        return None
    given = scale_factor if size is None else size
    numbers = list(given) if isinstance(given, list | tuple) else [given] * 2
    if any(isinstance(n, Tensor) for n in numbers):
        return None
    # At a fractional factor, PyTorch's kernels do not agree on the nearest pixel.
    divisors = (1, 1) if size is None else input.shape[2:]
    if mode == "nearest" and any(n % d != 0 for n, d in zip(numbers, divisors, strict=True)):
        return None
    factors = None if size is not None else [float(n) for n in numbers]
    return ops.interpolate(input, None if size is None else numbers, factors, mode, align_corners)


def _rms_norm(
    _: bool,
    input: Tensor,
    normalized_shape: Any,
    weight: Tensor | None = None,
    eps: float | None = None,
) -> Tensor | None:
    if len(normalized_shape) != 1 or (weight is not None and weight.dtype != input.dtype):
        return None
    default = torch.finfo(torch.promote_types(input.dtype, torch.float32)).eps
    return ops.rms_norm(input, weight, default if eps is None else eps)


_REPLACEMENTS: dict[Any, Callable[..., Tensor | None]] = {
    _F.dropout: _dropout,
    _F.scaled_dot_product_attention: _attention,
    _F.cross_entropy: _cross_entropy,
    _F.interpolate: _interpolate,
    _F.rms_norm: _rms_norm,
    torch.rms_norm: _rms_norm,
}
