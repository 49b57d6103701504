"""What all of the package's calls and autograd functions share."""

import functools
import sys
from collections.abc import Callable, Sequence
from typing import Any, ParamSpec, TypeVar

import torch
from torch import Tensor
from torch.autograd import forward_ad

from ferrule import _core

Gradients = tuple[Tensor | None, ...]
_P = ParamSpec("_P")
_R = TypeVar("_R")


def entry_point(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """For a function that calls the library, which then runs on PyTorch's threads.

    It keeps torch.compile out of the function, without the seconds that importing that takes.
    """

    def on_its_threads(*args: _P.args, **kwargs: _P.kwargs) -> _R:
        token = _core.on_openmp.set(True)
        try:
            return function(*args, **kwargs)
        finally:
            _core.on_openmp.reset(token)

    disabled = torch._disable_dynamo(on_its_threads)  # type: ignore[attr-defined]

    @functools.wraps(function)
    def run(*args: _P.args, **kwargs: _P.kwargs) -> _R:
        return (disabled if "torch._dynamo" in sys.modules else on_its_threads)(*args, **kwargs)

    return run


def refuse_tracing(name: str) -> None:
    """A tracer does not see the library's work, and would keep the result as a constant."""
    if (
        torch._C._len_torch_dispatch_stack() + torch._C._len_torch_function_stack() > 0
        and (proxies := sys.modules.get("torch.fx.experimental.proxy_tensor")) is not None
        and proxies.get_proxy_mode() is not None
    ):
        raise RuntimeError(
            f"{name}: make_fx and torch.export cannot record Ferrule's ops; "
            "trace PyTorch's own, or a converted model"
        )


def is_recorded(inputs: Sequence[object]) -> bool:
    """Whether autograd must see the call. In forward mode it must, to refuse it."""
    if torch.is_grad_enabled():
        for x in inputs:
            if isinstance(x, Tensor) and x.requires_grad:
                return True
    return forward_ad._current_level >= 0 and any(
        isinstance(x, Tensor)
        and x.layout is torch.strided
        and forward_ad.unpack_dual(x).tangent is not None
        for x in inputs
    )


def is_checkpointing() -> bool:
    """Whether torch.utils.checkpoint takes the tensors that are saved now."""
    hooks = torch._C._autograd._top_saved_tensors_default_hooks(True)
    return hooks is not None and getattr(hooks[0], "__module__", "") == "torch.utils.checkpoint"


def save(ctx: Any, *tensors: Tensor) -> None:
    """A checkpoint pairs the tensors of its two runs by position and shape. If PyTorch's own
    forward made one of the runs, the mark makes that an error and not a wrong gradient."""
    ctx.marks = [torch.empty(0, dtype=torch.uint8, device="cpu")] if is_checkpointing() else []
    ctx.save_for_backward(*ctx.marks, *tensors)


def saved(ctx: Any) -> tuple[Tensor, ...]:
    return ctx.saved_tensors[len(ctx.marks) :]


def chosen_backend() -> str | None:
    """That of a surrounding `ferrule.backend`, for a forward pass to keep for its gradient."""
    return _core.chosen_backend.get(None)


@entry_point
def first_derivative(
    name: str, compute: Callable[[], Gradients], depends_on: Sequence[Tensor]
) -> Gradients:
    """The gradients from `compute`, such that differentiating them is an error and not zero."""
    refuse_tracing(name)
    if not torch.is_grad_enabled():
        return compute()
    return _FirstDerivative.apply(name, compute, *depends_on)


class _FirstDerivative(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, name: str, compute: Callable[[], Gradients], *_: Tensor) -> Gradients:
        ctx.op_name = name
        ctx.set_materialize_grads(False)
        return compute()

    @staticmethod
    def backward(ctx: Any, *_: Any) -> Any:
        raise RuntimeError(f"{ctx.op_name}: Ferrule has no second derivatives")
