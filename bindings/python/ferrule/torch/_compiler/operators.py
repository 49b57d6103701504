"""Translations of Ferrule's own operators."""

from collections.abc import Callable
from typing import Any

import torch

from ferrule import _core
from ferrule._dtypes import is_floating
from ferrule._types import Op
from ferrule.generated.table import OPS
from ferrule.torch import _schemas, _tasks
from ferrule.torch._compiler.layers import attended
from ferrule.torch._compiler.table import (
    TRANSLATIONS,
    Site,
    Translation,
    Value,
    cast,
    channels_last,
    require,
)
from ferrule.torch._promotion import promotes, value_positions
from ferrule.torch._tasks import Task


def _arguments(task: Task, inputs: list[Value]) -> list[Any]:
    """The op's inputs and attributes. A seed in a tensor may change from run to run."""
    op, inputs = task.op, inputs[: task.count]
    if op.family in ("convolution", "pooling"):
        inputs[0] = channels_last(inputs[0], 1 if "1d" in op.name else 3 if "3d" in op.name else 2)
    attributes = [x._as_number() if isinstance(x, _core.DeviceView) else x for x in task.attributes]
    return [*inputs, *(None if isinstance(x, torch.device) else x for x in attributes)]


def _translation(op: Op, overload: str) -> Callable[..., Any]:
    def translate(site: Site, *arguments: Any) -> Any:
        task, inputs = _schemas.task_of(op, overload, arguments)
        if promotes(op):
            dtype = site.dtype if is_floating(site.dtype) else site.promoted
            for i in value_positions(op, inputs):
                inputs[i] = cast(inputs[i], dtype)
        given = _arguments(task, inputs)
        return attended(*given) if op.name == "attention" else _core.run(op.id, None, *given)

    return translate


def _derivative(_: Site, *arguments: Any) -> list[Value]:
    task, inputs = _schemas.derivative_of(*arguments)
    require(task.parts is None, "a program holds only for one sparse pattern")
    given = _arguments(task, inputs)
    own = Task(task.op, tuple(given[task.count :]), task.count, steps=task.steps)
    return _tasks.derivative(own, [*given[: task.count], *inputs[task.count :]])


TRANSLATIONS[torch.ops.ferrule.derivative.default] = Translation(_derivative, False, ())
for _op in OPS.values():
    for _overload in _schemas.overloads(_op):
        if (
            _overload != "csr"
            and not _schemas.is_in_place(_op)
            and _op.name not in ("nonzero", "unique")
        ):
            _operator = getattr(getattr(torch.ops.ferrule, _op.name), _overload)
            TRANSLATIONS[_operator] = Translation(_translation(_op, _overload), False, ())
