"""What all of the package's calls and autograd functions share."""

import functools
import sys
from collections.abc import Callable, Sequence
from typing import Any, ParamSpec, TypeAlias, TypeVar

import torch
from torch import Tensor
from torch.autograd import forward_ad

from ferrule import _core

Gradients = tuple[Tensor | None, ...]
_Map: TypeAlias = Callable[[Tensor], Tensor]
_P = ParamSpec("_P")
_R = TypeVar("_R")

is_transforming = torch._C._are_functorch_transforms_active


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


def is_under_mode() -> bool:
    """A mode expects to see each op."""
    return torch._C._len_torch_dispatch_stack() > 0 or torch._C._is_torch_function_mode_enabled()


def is_in_forward_mode() -> bool:
    return forward_ad._current_level >= 0


# While any of these holds, a call cannot go straight to the library.
WATCHERS = (
    torch._C._len_torch_dispatch_stack,
    torch._C._is_torch_function_mode_enabled,
    torch._C._is_tracing,
    torch._C._is_any_autocast_enabled,
    torch._C._dynamo.eval_frame.get_eval_frame_callback,
    is_transforming,
    is_in_forward_mode,
)


def refuse_tracing(name: str) -> None:
    """A tracer does not see the library's work, and would keep the result as a constant."""
    if (
        is_under_mode()
        and (proxies := sys.modules.get("torch.fx.experimental.proxy_tensor")) is not None
        and proxies.get_proxy_mode() is not None
    ):
        raise RuntimeError(
            f"{name}: make_fx and torch.export cannot record a plan, or a sparse tensor as an "
            "argument or a result; give a sparse matrix as a ferrule.torch.CSR"
        )


def has_tangents(inputs: Sequence[object]) -> bool:
    return is_in_forward_mode() and any(
        isinstance(x, Tensor)
        and x.layout is torch.strided
        and forward_ad.unpack_dual(x).tangent is not None
        for x in inputs
    )


def is_recorded(inputs: Sequence[object]) -> bool:
    """Whether autograd must see the call, in either mode."""
    if torch.is_grad_enabled():
        for x in inputs:
            if isinstance(x, Tensor) and x.requires_grad:
                return True
    return has_tangents(inputs)


def is_checkpointing() -> bool:
    """Whether torch.utils.checkpoint takes the tensors that are saved now."""
    hooks = torch._C._autograd._top_saved_tensors_default_hooks(True)
    return hooks is not None and getattr(hooks[0], "__module__", "") == "torch.utils.checkpoint"


def save(ctx: Any, *tensors: Tensor) -> None:
    """A checkpoint pairs the tensors of its two runs by position and shape. If PyTorch's own
    forward made one of the runs, the mark makes that an error and not a wrong gradient."""
    ctx.is_marked = is_marked = is_checkpointing()
    if is_marked:
        tensors = torch.empty(0, dtype=torch.uint8, device="cpu"), *tensors
    ctx.save_for_backward(*tensors)


def saved(ctx: Any) -> tuple[Tensor, ...]:
    return ctx.saved_tensors[1:] if ctx.is_marked else ctx.saved_tensors


def new_seed() -> Any:
    """From PyTorch's generator, whose state a checkpoint restores."""
    return torch.randint(2**62, (), device="cpu")


def chosen_backend() -> str | None:
    """That of a surrounding `ferrule.backend`, for a forward pass to keep for its gradient."""
    return _core.chosen_backend.get(None)


@entry_point
def linear(name: str, function: _Map, adjoint: _Map, x: Tensor | None) -> Tensor | None:
    """Applies a linear map that autograd cannot follow, so that it has derivatives of any order."""
    refuse_tracing(name)
    if x is None:
        return None
    return _Linear.apply(name, function, adjoint, x) if is_recorded([x]) else function(x)


class _Linear(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, name: str, function: _Map, adjoint: _Map, x: Tensor) -> Tensor:
        ctx.maps = name, adjoint, function
        ctx.set_materialize_grads(False)
        return function(x)

    @staticmethod
    def backward(ctx: Any, *cotangents: Any) -> Gradients:
        return None, None, None, linear(*ctx.maps, *cotangents)
