"""Subclasses of PyTorch's modules that differ only in who computes `forward`.

A call that Ferrule cannot take, such as one on another device, goes to PyTorch's own `forward`.
"""

import weakref
from typing import Any, Self

import torch
from torch import Tensor, nn
from torch.compiler import is_dynamo_compiling
from torch.overrides import has_torch_function_unary

import ferrule as fr
from ferrule.torch import _packing
from ferrule.torch._autograd import (
    is_checkpointing,
    is_recorded,
)
from ferrule.torch.generated import ops

FLOATS = torch.float32, torch.float64, torch.float16, torch.bfloat16
# With fewer multiplications, a node of autograd in Python costs more than Ferrule's kernels save.
_FEWEST_TRAINED_PRODUCTS = 1 << 20
_checkpointed_under_mode: weakref.WeakKeyDictionary[nn.Module, bool] = weakref.WeakKeyDictionary()


def is_plain(x: Tensor) -> bool:
    """Not a subclass, as the tensors of torch.export and torch.fx are."""
    is_tensor = type(x) is Tensor or type(x) is nn.Parameter
    return is_tensor and x.is_cpu and x.layout is torch.strided and not x.is_nested


def _is_channels_last(x: Tensor) -> bool:
    """By PyTorch's rule: strides that grow from the channels through the pixels to the batch."""
    if x.ndim not in (4, 5):
        return False
    shape, strides = x.shape, x.stride()
    least = strides[1]
    for axis in 1, *range(x.ndim - 1, 1, -1), 0:
        # A tie at the batch means one channel of one pixel.
        if not 0 < least <= strides[axis] or (axis == 0 and least == strides[1]):
            return False
        least = strides[axis] * shape[axis]
    return True


def _ordered(result: Tensor, *operands: Tensor) -> Tensor:
    """In the order that PyTorch would give it, on which a model's calls of `view` rely."""
    if not any(map(_is_channels_last, operands)):
        return result.contiguous()
    order = torch.channels_last if result.ndim == 4 else torch.channels_last_3d
    return result.contiguous(memory_format=order)


class Converted(nn.Module):
    """What the classes below share."""

    @staticmethod
    def obstacle(module: Any) -> str:
        """Why a module of the PyTorch class has to stay as it is, if it does."""
        return ""

    def _get_name(self) -> str:
        return f"Ferrule{type(self).__name__}"

    def __prepare_scriptable__(self) -> nn.Module:
        """TorchScript gets a module of the original class, on the same parameters."""
        kind: Any = next(x for x in type(self).__mro__ if not issubclass(x, Converted))
        plain: nn.Module = object.__new__(kind)
        plain.__dict__ |= vars(self) | {"_modules": dict(self._modules)}
        return plain

    def _can_run(self, x: Tensor, *others: Tensor | None) -> bool:
        if not is_plain(x) or x.dtype not in FLOATS:
            return False
        for other in others:
            if other is not None and not (is_plain(other) and other.dtype is x.dtype):
                return False
        return not (
            torch.is_autocast_enabled("cpu")
            or torch.jit.is_tracing()  # type: ignore[attr-defined, no-untyped-call]
            or torch._C._are_functorch_transforms_active()
            or self._is_under_mode()
        )

    def _is_under_mode(self) -> bool:
        """A mode expects to see each op. A checkpoint's second run goes the way of its first."""
        is_active = torch._C._len_torch_function_stack() > 0
        if torch.compiler.is_compiling():
            return is_active or torch.compiler.is_exporting()
        is_active = is_active or torch._C._len_torch_dispatch_stack() > 0
        if not is_checkpointing():
            return is_active
        if torch._C._current_graph_task_id() < 0:  # Not in a backward pass.
            _checkpointed_under_mode[self] = is_active
        return _checkpointed_under_mode.get(self, is_active)


class Weighted(Converted):
    """A module whose weight can be packed."""

    _is_frozen = False

    def set_frozen(self, is_frozen: bool) -> None:
        self._is_frozen = is_frozen
        _packing.forget(self)
        weight: Any = self.weight
        bias: Any = self.bias
        if self._runs_frozen(weight) and self._can_run(weight, bias):
            _packing.keep(self, weight, bias)

    # The three ways in which a model is told that its weights are to change.
    def train(self, mode: bool = True) -> Self:
        if mode:
            _packing.forget(self)
        return super().train(mode)

    def _apply(self, *args: Any, **kwargs: Any) -> Any:
        _packing.forget(self)
        return super()._apply(*args, **kwargs)  # type: ignore[no-untyped-call]

    def _load_from_state_dict(self, *args: Any, **kwargs: Any) -> Any:
        _packing.forget(self)
        return super()._load_from_state_dict(*args, **kwargs)

    def extra_repr(self) -> str:
        return super().extra_repr() + (", frozen=True" if self._is_frozen else "")

    def _runs_frozen(self, weight: Tensor) -> bool:
        """A weight that is no Parameter is made anew for each call, as by pruning."""
        return self._is_frozen and not self.training and type(weight) is nn.Parameter

    def _run(
        self, op: str, x: Tensor, weight: Tensor, bias: Tensor | None, **options: Any
    ) -> Tensor:
        is_batch = x.ndim == weight.ndim == 4
        if is_batch and _is_channels_last(weight):  # As in PyTorch, so is the result then.
            x = x.contiguous(memory_format=torch.channels_last)
        if (
            not self._runs_frozen(weight)
            or torch.compiler.is_compiling()
            or is_recorded((x, weight, bias))
        ):
            result = getattr(ops, op)(x, weight, bias, **options)
        else:
            result = _packing.run(self, getattr(fr, op), x, weight, bias, options)
        return _ordered(result, x, weight) if is_batch else result.contiguous()

    def _linear(self: Any, x: Tensor) -> Tensor:
        weight, bias = self.weight, self.bias
        if is_tiny_product(x, weight) or not self._can_run(x, weight, bias):
            return nn.functional.linear(x, weight, bias)
        return self._run("linear", x, weight, bias)


def _is_trained(x: Tensor) -> bool:
    """A quick first look, which no mode or tracer sees."""
    return (
        not (is_dynamo_compiling() or has_torch_function_unary(x) or torch._C._is_tracing())
        and torch.is_grad_enabled()
        and getattr(x, "requires_grad", False)
    )


def is_tiny_product(x: Tensor, weight: Tensor) -> bool:
    return (
        _is_trained(weight)
        and type(x) is Tensor
        and x.dtype is torch.float32
        and x.numel() * weight.shape[0] < _FEWEST_TRAINED_PRODUCTS
    )


class Linear(Weighted, nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        return self._linear(input)


def _convolve(self: Any, op: str, x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    padding = self.padding
    if self.padding_mode != "zeros":
        x, padding = (
            nn.functional.pad(x, self._reversed_padding_repeated_twice, self.padding_mode),
            0,
        )
    return self._run(
        op,
        x,
        weight,
        bias,
        stride=self.stride,
        padding=padding,
        dilation=self.dilation,
        groups=self.groups,
    )


class Conv1d(Weighted, nn.Conv1d):
    def forward(self, input: Tensor) -> Tensor:
        weight, bias = self.weight, self.bias
        if not self._can_run(input, weight, bias):
            return super().forward(input)
        return _convolve(self, "conv1d", input, weight, bias)


class Conv2d(Weighted, nn.Conv2d):
    def forward(self, input: Tensor) -> Tensor:
        weight, bias = self.weight, self.bias
        if not self._can_run(input, weight, bias):
            return super().forward(input)
        return _convolve(self, "conv2d", input, weight, bias)


class ConvTranspose2d(Weighted, nn.ConvTranspose2d):
    def forward(self, input: Tensor, output_size: list[int] | None = None) -> Tensor:
        weight, bias = self.weight, self.bias
        if not self._can_run(input, weight, bias):
            return super().forward(input, output_size)
        sizes: Any = self.stride, self.padding, self.kernel_size, 2, self.dilation
        return self._run(
            "conv_transpose2d",
            input,
            weight,
            bias,
            stride=self.stride,
            padding=self.padding,
            output_padding=self._output_padding(input, output_size, *sizes),
            groups=self.groups,
            dilation=self.dilation,
        )


class _BatchNorm(Converted, nn.modules.batchnorm._BatchNorm):
    def forward(self, input: Tensor) -> Tensor:
        weight, bias, mean, var = self.weight, self.bias, self.running_mean, self.running_var
        if not self._can_run(input, weight, bias, mean, var):
            return super().forward(input)
        self._check_input_dim(input)  # type: ignore[no-untyped-call]
        if not self.training and mean is not None and var is not None:
            if is_recorded((input, weight, bias)):  # Training may change them before backward.
                mean, var = mean.clone(), var.clone()
            result = ops.batch_norm_inference(input, weight, bias, mean, var, self.eps)
            return _ordered(result, input)
        count = input.numel() // max(input.shape[1], 1)
        # An empty batch, or PyTorch's error; or a variance that might not fit its dtype.
        if count < 2 or input.dtype is torch.float16:
            return super().forward(input)
        result, batch_mean, batch_var = ops.batch_norm(input, weight, bias, self.eps)
        if self.training and self.track_running_stats and mean is not None and var is not None:
            share = self.momentum
            if self.num_batches_tracked is not None:
                self.num_batches_tracked.add_(1)
                share = 1 / float(self.num_batches_tracked) if share is None else share
            # As PyTorch's kernel does, this counts no version: an earlier call may have saved them.
            mean.data.lerp_(batch_mean, share or 0)
            var.data.lerp_(batch_var * (count / (count - 1)), share or 0)
        return _ordered(result, input)


class BatchNorm1d(_BatchNorm, nn.BatchNorm1d):
    pass


class BatchNorm2d(_BatchNorm, nn.BatchNorm2d):
    pass


class BatchNorm3d(_BatchNorm, nn.BatchNorm3d):
    pass


def _normalise(
    op: Any, x: Tensor, axes: int, parameters: list[Tensor | None], eps: float
) -> Tensor:
    """Over the last few axes."""
    if axes == 1:
        return op(x, *parameters, eps)
    vectors = (None if p is None else p.flatten() for p in parameters)
    return op(x.flatten(-axes), *vectors, eps).view(x.shape)


def _ends_with(x: Tensor, shape: tuple[int, ...]) -> bool:
    return len(shape) > 0 and x.shape[-len(shape) :] == shape


class LayerNorm(Converted, nn.LayerNorm):
    def forward(self, input: Tensor) -> Tensor:
        weight, bias, shape = self.weight, self.bias, self.normalized_shape
        if not self._can_run(input, weight, bias) or not _ends_with(input, shape):
            return super().forward(input)
        return _normalise(ops.layer_norm, input, len(shape), [weight, bias], self.eps)


class RMSNorm(Converted, nn.RMSNorm):
    def forward(self, x: Tensor) -> Tensor:
        weight, shape = self.weight, self.normalized_shape
        if not self._can_run(x, weight) or not _ends_with(x, shape):
            return super().forward(x)
        computed_in = torch.promote_types(x.dtype, torch.float32)
        eps = torch.finfo(computed_in).eps if self.eps is None else self.eps
        return _ordered(_normalise(ops.rms_norm, x, len(shape), [weight], eps), x)


class MaxPool2d(Converted, nn.MaxPool2d):
    @staticmethod
    def obstacle(module: Any) -> str:
        return "it returns indices" if module.return_indices else ""

    def forward(self, input: Tensor) -> Any:
        if not self._can_run(input) or self.return_indices:
            return super().forward(input)
        window = self.kernel_size, self.stride or None, self.padding, self.dilation
        return _ordered(ops.max_pool2d(input, *window, self.ceil_mode), input)


class AvgPool2d(Converted, nn.AvgPool2d):
    def forward(self, input: Tensor) -> Tensor:
        if not self._can_run(input):
            return super().forward(input)
        window = self.kernel_size, self.stride or None, self.padding, self.ceil_mode
        result = ops.avg_pool2d(input, *window, self.count_include_pad, self.divisor_override)
        return _ordered(result, input)


class AdaptiveAvgPool2d(Converted, nn.AdaptiveAvgPool2d):
    @staticmethod
    def obstacle(module: Any) -> str:
        is_global = module.output_size in (1, (1, 1), [1, 1])
        return "" if is_global else "its windows may differ in size"

    def forward(self, input: Tensor) -> Tensor:
        if not self._can_run(input) or self.obstacle(self) or input.ndim not in (3, 4):
            return super().forward(input)
        return ops.mean(input, (-2, -1), keepdims=True)


class Upsample(Converted, nn.Upsample):
    @staticmethod
    def obstacle(module: Any) -> str:
        if module.recompute_scale_factor:
            return "it has recompute_scale_factor"
        return "" if module.mode in ("nearest", "bilinear") else f"its mode is {module.mode!r}"

    def forward(self, input: Tensor) -> Tensor:
        if not self._can_run(input) or self.obstacle(self) or input.ndim > 4:
            return super().forward(input)
        mode: Any = self.mode
        result = ops.interpolate(input, self.size, self.scale_factor, mode, self.align_corners)
        return _ordered(result, input)


class Embedding(Converted, nn.Embedding):
    @staticmethod
    def obstacle(module: Any) -> str:
        is_special = module.sparse or module.scale_grad_by_freq or module.max_norm is not None
        return "it has sparse, scale_grad_by_freq or max_norm" if is_special else ""

    def forward(self, input: Tensor) -> Tensor:
        weight = self.weight
        if not self._can_run(weight) or not is_plain(input) or self.obstacle(self):
            return super().forward(input)
        return ops.embedding(input, weight, self.padding_idx)


class ReLU(Converted, nn.ReLU):
    def forward(self, input: Tensor) -> Tensor:
        # PyTorch's own node keeps the result, which the next layer keeps anyway. It also costs less
        # than one in Python, and both kernels wait for memory.
        if (
            _is_trained(input)
            or not self._can_run(input)
            or is_recorded((input,))
            or torch.compiler.is_compiling()
        ):
            return nn.functional.relu(input, self.inplace)
        return ops.relu(input, out=input if self.inplace else None)


class GELU(Converted, nn.GELU):
    def forward(self, input: Tensor) -> Tensor:
        approximate: Any = self.approximate
        return ops.gelu(input, approximate) if self._can_run(input) else super().forward(input)


class SiLU(Converted, nn.SiLU):
    @staticmethod
    def obstacle(module: Any) -> str:
        return "it works in place" if module.inplace else ""

    def forward(self, input: Tensor) -> Tensor:
        return (
            ops.silu(input) if self._can_run(input) and not self.inplace else super().forward(input)
        )


class LogSoftmax(Converted, nn.LogSoftmax):
    @staticmethod
    def obstacle(module: Any) -> str:
        return "it has no dim" if module.dim is None else ""

    def forward(self, input: Tensor) -> Tensor:
        if not self._can_run(input) or self.dim is None:
            return super().forward(input)
        return ops.log_softmax(input, self.dim).contiguous()


# Each PyTorch class, and the one that takes its place.
REPLACEMENTS: dict[type, type[Converted]] = {
    getattr(nn, kind.__name__): kind
    for kind in (
        *(Linear, Conv1d, Conv2d, ConvTranspose2d, Embedding),
        *(BatchNorm1d, BatchNorm2d, BatchNorm3d, LayerNorm, RMSNorm),
        *(MaxPool2d, AvgPool2d, AdaptiveAvgPool2d, Upsample),
        *(ReLU, GELU, SiLU, LogSoftmax),
    )
}
