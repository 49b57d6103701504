"""The way of a call: straight to the library, into autograd's graph, or through an operator."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch._functorch.pyfunctorch import temporarily_clear_interpreter_stack
from torch.compiler import is_dynamo_compiling

from ferrule import _core, _saved
from ferrule._csr import CSR as Matrix  # noqa: N811
from ferrule._types import Op
from ferrule.torch import _operands, _promotion, _schemas, _transforms, _writes
from ferrule.torch._autograd import (
    chosen_backend,
    entry_point,
    has_tangents,
    is_recorded,
    is_transforming,
)
from ferrule.torch._layouts import as_csr
from ferrule.torch._memory import gpu_of
from ferrule.torch._nodes import DenseNode, Node
from ferrule.torch._operands import Constant
from ferrule.torch._schemas import CSR
from ferrule.torch._shapes import result_shapes
from ferrule.torch._tasks import Task, result_pattern

_run_on_tensors = _core.run_on_tensors
_is_grad_enabled = torch.is_grad_enabled
_NUMBERS = int, float, torch.SymInt, torch.SymFloat


def call(op: Op, out: object, inputs: tuple[Any, ...], attributes: tuple[Any, ...]) -> Any:
    """Runs an op whose results are new, and dense if its inputs are."""
    if out is None and not is_dynamo_compiling():
        try:
            result = _run_on_tensors(op.id, inputs, attributes, _is_grad_enabled())
            if result is True and op.gradient:
                return DenseNode.apply(op, attributes, *inputs)
            if result is not None and result is not True:
                return result
        except TypeError:
            pass  # The dtypes may need promoting.
    return call_generally(op, out, inputs, attributes)


def call_generally(
    op: Op, out: object, inputs: tuple[Any, ...], attributes: tuple[Any, ...]
) -> Any:
    """The same for any op, without the shortcut for plain tensors."""
    if is_dynamo_compiling() and _suits_operator(op, out, inputs):
        return _by_operator(op, out, inputs, attributes)
    return _call(op, out, inputs, attributes)


def create(op: Op, out: object, inputs: tuple[Any, ...], attributes: tuple[Any, ...]) -> Any:
    """Runs an op that makes a tensor, unseen by autograd. Floats get PyTorch's dtype."""
    if not is_dynamo_compiling():
        _refuse_recorded(op, attributes)
    named = dict(zip(op.attributes, attributes, strict=True))
    if isinstance(named.get("device"), str) and named["device"].startswith(("cpu", "cuda")):
        named["device"] = torch.device(named["device"])
    numbers = [named[key] for key in ("fill_value", "start", "stop", "step") if key in named]
    is_whole = op.name == "randint" or (
        op.name in ("full", "arange") and not any(isinstance(x, float) for x in numbers)
    )
    if named.get("dtype", False) is None and not is_whole and not any(map(torch.is_tensor, inputs)):
        named["dtype"] = out.dtype if isinstance(out, Tensor) else torch.get_default_dtype()
    with torch.no_grad():
        detached = tuple(x.detach() if isinstance(x, Tensor) else x for x in inputs)
        return call_generally(op, out, detached, tuple(named.values()))


@entry_point
def _call(op: Op, out: object, inputs: tuple[Any, ...], attributes: tuple[Any, ...]) -> Any:
    _refuse_recorded(op, attributes)
    is_special = (
        is_transforming() or torch._C._is_any_autocast_enabled() or _transforms.is_watched(inputs)
    )
    if (is_special or any(isinstance(x, CSR) for x in inputs)) and _suits_operator(op, out, inputs):
        if out is not None:
            _writes.refuse_recording(op, (*inputs, *(out if isinstance(out, tuple) else [out])))
        return _by_operator(op, out, inputs, attributes)
    for position, x in enumerate(inputs):
        if isinstance(x, CSR):
            raise TypeError(
                f"{op.where(position)}: got a ferrule.torch.CSR, which needs an input that may be "
                "sparse, dense tensors or other such matrices beside it, and no 'out' or plan"
            )
    if out is not None or _schemas.is_in_place(op):
        return _writes.write(op, out, inputs, attributes)
    if is_transforming() or has_tangents(inputs) or gpu_of((*inputs, *attributes)) or not inputs:
        return _as_task(op, _promotion.promoted(op, inputs), attributes)
    inputs = as_csr(op, _promotion.promoted(op, inputs))
    # torch.jit.trace records an autograd function as a call of Python.
    if is_recorded(inputs) or torch._C._is_tracing():
        return Node.apply((op, attributes), *inputs)
    operands, sources = _operands.operands(op, inputs)
    attributes = tuple(str(x) if isinstance(x, torch.device) else x for x in attributes)
    found = _core.run(op.id, None, *operands, *attributes)
    return _operands.result_tensor(op, found, operands, sources)


def _as_task(op: Op, inputs: Sequence[Any], attributes: tuple[Any, ...]) -> Any:
    """What is not a dense tensor goes into a plain object, since torch.func cannot wrap it."""
    given, ranks = list(inputs), {}
    for position, x in enumerate(inputs):
        is_tensor = isinstance(x, Tensor)
        if x is None or isinstance(x, _NUMBERS) or (is_tensor and x.layout is torch.strided):
            continue
        if is_tensor and is_recorded([x]):
            raise TypeError(
                f"{op.where(position)}: got a sparse tensor that requires a gradient, under "
                "torch.func, in forward mode or beside a GPU's; give it as a ferrule.torch.CSR"
            )
        with temporarily_clear_interpreter_stack():
            alone = as_csr(op, [x if i == position else None for i in range(position + 1)])
            operands, sources = _operands.operands(op, [*[Constant(None)] * position, alone[-1]])
        given[position] = Constant(_saved.snapshot(operands[-1]), sources[-1])
        if isinstance(operands[-1], Matrix):
            ranks[position] = len(operands[-1].shape)
    if inputs and result_pattern(op, ranks, attributes) != "dense":
        raise TypeError(
            f"{op.name}: the result is sparse, which PyTorch cannot transform; give the sparse "
            "inputs as ferrule.torch.CSR"
        )
    task = Task(op, attributes, len(given), backend=chosen_backend())
    results = _transforms.apply(task, given)
    return tuple(results) if op.result_count > 1 else results[0]


def _refuse_recorded(op: Op, attributes: tuple[Any, ...]) -> None:
    for name, x in zip(op.attributes, attributes, strict=True):
        if isinstance(x, Tensor) and is_recorded([x]):
            raise RuntimeError(
                f"{op.name}: argument '{name}': got a tensor that requires a gradient, which the "
                "op has none for; detach it"
            )


# torch.compile traces the rest.


def _suits_operator(op: Op, out: object, inputs: Sequence[Any]) -> bool:
    has_parts = False
    for position, x in enumerate(inputs):
        spec = op.input(position)
        if isinstance(x, CSR):
            has_parts, suits = True, spec.layout != "dense" and out is None
        elif isinstance(x, Tensor):
            suits = x.layout == torch.strided and spec.layout != "sparse"
        elif isinstance(x, (list, tuple)):
            suits = spec.elements in ("index", "mask") and len(x) > 0
        else:
            is_array = isinstance(x, np.ndarray) and is_dynamo_compiling()
            suits = (
                is_array
                or (x is None and spec.optional)
                or (spec.number and isinstance(x, _NUMBERS))
            )
        if not suits:
            return False
    return isinstance(op.id, int) and (has_parts or op.result != "sparse")


def _by_operator(op: Op, out: Any, inputs: Sequence[Any], attributes: tuple[Any, ...]) -> Any:
    given = [
        torch.as_tensor(x)
        if isinstance(x, (list, tuple, np.ndarray)) and not isinstance(x, CSR)
        else x
        for x in inputs
    ]
    given, dtype = _without_numbers(op, given)
    ranks = {i: len(x.shape) for i, x in enumerate(given) if isinstance(x, CSR)}
    result = _schemas.call_operator(op, given, attributes, len(ranks) > 0)
    if len(ranks) > 0:
        pattern = result_pattern(op, ranks, attributes)
        if pattern == "dense":
            return tuple(result) if op.result_count > 1 else result[0]
        shape = result_shapes(op, [None if x is None else x.shape for x in given], attributes)[0]
        crow, col = given[pattern][:2] if isinstance(pattern, int) else result[1:]
        return CSR(crow, col, result[0], tuple(shape))
    if dtype is not None:
        result = result.to(dtype)
    if out is None:
        return result
    if not isinstance(out, tuple):
        return _copied(op, result, out)
    return tuple(
        y if place is None else _copied(op, y, place) for y, place in zip(result, out, strict=True)
    )


def _without_numbers(op: Op, inputs: list[Any]) -> tuple[list[Any], torch.dtype | None]:
    """With tensors for numbers. 16 bits cannot hold all of those, so the op then runs in float32,
    and the dtype for its result is returned too."""
    if not any(isinstance(x, _NUMBERS) for x in inputs):
        return inputs, None
    places = _promotion.value_positions(op, inputs)
    values = [inputs[i].values if isinstance(inputs[i], CSR) else inputs[i] for i in places]
    dtype = _promotion.result_type(values)
    device = next((x.device for x in (*values, *inputs) if isinstance(x, Tensor)), None)
    is_wide = dtype in (torch.float16, torch.bfloat16) and op.gradient
    own = torch.float32 if is_wide else dtype
    changed = list(inputs)
    for i in places:
        if isinstance(inputs[i], _NUMBERS):
            changed[i] = torch.scalar_tensor(inputs[i], dtype=own, device=device)
        elif is_wide:
            changed[i] = inputs[i].to(own)
    return changed, dtype if is_wide else None


def _copied(op: Op, result: Tensor, out: Tensor) -> Tensor:
    if out.dtype != result.dtype or out.shape != result.shape:
        raise (TypeError if out.dtype != result.dtype else ValueError)(
            f"{op.name}: argument 'out': got {out.dtype} of shape {list(out.shape)}, "
            f"expected {result.dtype} of shape {list(result.shape)}"
        )
    return out.copy_(result)
