"""Registers each op of the table as a PyTorch operator, torch.ops.ferrule.NAME."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import torch
from torch import Tensor
from torch._functorch.pyfunctorch import retrieve_current_functorch_interpreter
from torch._subclasses.functional_tensor import FunctorchFunctionalizeAPI

from ferrule._types import Op
from ferrule.generated.table import OPS
from ferrule.torch import _fakes, _promotion, _schemas, _transforms, _writes
from ferrule.torch._autograd import is_recorded
from ferrule.torch._tasks import Task, evaluate

_Kernel: TypeAlias = Callable[[Task, Sequence[Any]], list[Tensor]]

_library = torch.library.Library("ferrule", "DEF")


def _run(task: Task, inputs: Sequence[Any]) -> list[Tensor]:
    if _schemas.is_in_place(task.op):
        result = _writes.write(task.op, None, tuple(inputs), task.attributes)
        return [] if result is None else [result]
    results = evaluate(task, inputs)
    for number, position in enumerate(task.steps[-1].wanted if task.steps else ()):
        found, strides = results[number], _fakes.gradient_strides(inputs[position])
        if any(
            n > 1 and a != b for n, a, b in zip(found.shape, found.stride(), strides, strict=True)
        ):
            results[number] = found.new_empty_strided(found.shape, strides).copy_(found)
    return results


def _under_autograd(task: Task, inputs: Sequence[Any]) -> list[Tensor]:
    if is_recorded(inputs):
        return _transforms.apply(task, inputs)
    with torch._C._AutoDispatchBelowAutograd():
        return _schemas.call_task(task, inputs)


def _under_transform(task: Task, inputs: Sequence[Any]) -> list[Tensor]:
    interpreter: Any = retrieve_current_functorch_interpreter()
    if interpreter.key() != torch._C._functorch.TransformType.Functionalize:
        return _transforms.apply(task, inputs)
    functional: Any = FunctorchFunctionalizeAPI(interpreter)
    plain = functional.unwrap_tensors(list(inputs))
    with functional.redispatch_to_next():
        return list(functional.wrap_tensors(tuple(_schemas.call_task(task, plain))))


def _under_autocast(device: str, task: Task, inputs: Sequence[Any]) -> list[Tensor]:
    inputs, dtype = _promotion.autocast(task.op, device, inputs)
    with torch.autocast(device, enabled=False):
        first, *later = _schemas.call_task(task, inputs)
    return [first if dtype is None else first.to(dtype), *later]


def _register(schema: str, op: Op | None, overload: str = "") -> None:
    """`op` is None for the operator of derivatives."""
    name = schema.partition("(")[0]
    _library.define(schema, tags=[torch.Tag.pt2_compliant_tag])

    def as_kernel(function: _Kernel) -> Callable[..., Any]:
        def kernel(*arguments: Any) -> Any:
            if op is None:
                return function(*_schemas.derivative_of(*arguments))
            task, inputs = _schemas.task_of(op, overload, arguments)
            if overload == "csr":
                return function(task, inputs)
            results = function(task, _promotion.promoted(op, inputs))
            return results[0] if len(results) == 1 else tuple(results) or None

        return kernel

    _library.impl(name, as_kernel(_run), "CompositeExplicitAutograd")
    torch.library.register_fake(f"ferrule::{name}", as_kernel(_fakes.results_of), lib=_library)
    if op is not None and (not op.inputs or _schemas.is_in_place(op)):
        return
    _library.impl(name, as_kernel(_under_autograd), "Autograd")
    _library.impl(name, as_kernel(_under_transform), "FuncTorchDynamicLayerFrontMode")
    for device in ("cpu", "cuda") if op is not None and overload != "csr" else ():
        if op is not None and _promotion.is_autocast(op, device):
            kernel = as_kernel(functools.partial(_under_autocast, device))
            _library.impl(name, kernel, f"Autocast{device.upper()}")


def register() -> None:
    _register(_schemas.DERIVATIVE, None)
    for op in OPS.values():
        for overload in _schemas.overloads(op):
            _register(_schemas.schema(op, overload), op, overload)
