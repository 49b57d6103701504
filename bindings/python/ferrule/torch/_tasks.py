"""An op, or one of its derivatives of any order, as a function from tensors to tensors."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

import torch
from torch import Tensor

from ferrule import _core, _saved
from ferrule._csr import CSR
from ferrule._types import Op
from ferrule.torch import _operands, _tensors
from ferrule.torch._autograd import entry_point
from ferrule.torch._known import checked_once
from ferrule.torch._memory import dense_tensor, on_current_stream
from ferrule.torch._patterns import Source, flattened

_Function: TypeAlias = Callable[[list[Any]], list[Any]]


class Step(NamedTuple):
    """One reverse derivative. It takes the inputs so far, and then a cotangent for each of the
    `given` results. Its own results are the gradients of the `wanted` inputs."""

    wanted: tuple[int, ...]
    given: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Task:
    op: Op
    attributes: tuple[Any, ...]
    count: int  # Of the op's own inputs.
    # Of a call in parts, the shape of each sparse input by its position. The values stand in that
    # position, and the row pointers and columns of each follow the op's own inputs.
    parts: dict[int, Sequence[int]] | None = None
    steps: tuple[Step, ...] = ()
    backend: str | None = None  # For a first derivative to ask first.

    def derivative(self, wanted: Sequence[int], given: Sequence[int]) -> "Task":
        return replace(self, steps=(*self.steps, Step(tuple(wanted), tuple(given))))

    def reads(self, position: int) -> bool:
        """Whether derivatives depend on that input's elements."""
        return position >= self.count or self.op.input(position).saved

    def has_gradient_for(self, position: int) -> bool:
        return position >= self.count or not self.op.input(position).unread

    @property
    def cotangent_count(self) -> int:
        return sum(len(step.given) for step in self.steps)


def result_pattern(op: Op, ranks: dict[int, int], attributes: Sequence[Any]) -> int | str:
    """From the ranks of the sparse inputs by position: the position of the one whose pattern the
    result has, or else "new" or "dense"."""
    if op.name in ("astype", "softmax", "sddmm", "multiply") and len(ranks) == 1:
        return next(iter(ranks))
    if op.name == "sum" and ranks and attributes[0] is not None:
        axes = attributes[0] if isinstance(attributes[0], list | tuple) else [attributes[0]]
        return 0 if all(axis % ranks[0] < ranks[0] - 2 for axis in axes) else "dense"
    either = [i for i, spec in enumerate(op.inputs) if spec.layout == "either"]
    are_all_sparse = op.result in ("either", "sparse_if_any") and len(either) == len(ranks)
    return "new" if op.result == "sparse" or are_all_sparse else "dense"


@entry_point
def evaluate(task: Task, inputs: Sequence[Any]) -> list[Tensor]:
    with on_current_stream((*inputs, *task.attributes)):
        op, where = task.op, f"{task.op.name}: the gradient"
        task = replace(task, attributes=plain_attributes(task.attributes))
        operands, sources = _operands.operands(op, inputs[: task.count])
        for shape in (task.parts or {}).values():
            crow, col = inputs[len(operands) : len(operands) + 2]
            operands += [_pattern(op, crow, col, shape), None]
            sources += [None, None]
        for cotangent in inputs[len(operands) :]:
            found, source = _operands.cotangent_operand(cotangent, True, where)
            operands.append(found)
            sources.append(source)
        if task.steps:
            pairs = zip(derivative(task, operands), task.steps[-1].wanted, strict=True)
            return [_operands.gradient_tensor(found, sources[i], where) for found, i in pairs]
        if task.parts is not None:
            return _in_parts(task, _run(task, operands))
        return [_operands.result_tensor(op, y, operands, sources) for y in _run(task, operands)]


def plain_attributes(attributes: Sequence[Any]) -> tuple[Any, ...]:
    """With tuples for lists, numbers for tensors, and the library's names for devices."""
    return _saved.attributes(
        [_device_name(x) if isinstance(x, torch.device) else x for x in attributes]
    )


def _device_name(device: torch.device) -> str:
    if device.type != "cuda":
        return str(device)
    number = torch.cuda.current_device() if device.index is None else device.index
    return f"{'hip' if torch.version.hip else 'cuda'}:{number}"


def _pattern(op: Op, crow: Tensor, col: Tensor, shape: Sequence[int]) -> CSR:
    where = f"{op.name}: a sparse argument"
    if not (crow.is_cpu and col.is_cpu):
        raise TypeError(f"{where}: got indices on {col.device}, expected them on the CPU")
    source = checked_once((crow, col), tuple(shape[-2:]), flattened, Source.checked, where)
    if not source.is_canonical:
        raise ValueError(f"{where}: expected the columns of each row sorted, and each once")
    return _tensors.pattern_alone((), source.pattern)


def _run(task: Task, operands: list[Any]) -> list[Any]:
    given = operands[: task.count]
    for number, (position, shape) in enumerate((task.parts or {}).items()):
        matrix, values = operands[task.count + 2 * number], given[position]
        if values.shape != (*shape[:-2], matrix.nnz):
            raise ValueError(
                f"{task.op.where(position)}: got values of shape {list(values.shape)}, "
                f"expected {[*shape[:-2], matrix.nnz]}"
            )
        if task.op.input(position).unread:
            values = _tensors.blank(values.shape, matrix.dtype)
        given[position] = CSR._of(values, matrix._pattern)
    results = _core.run(task.op.id, None, *given, *task.attributes)
    return list(results) if isinstance(results, tuple) else [results]


def _in_parts(task: Task, results: list[Any]) -> list[Tensor]:
    result = results[0]
    if not isinstance(result, CSR):
        return [dense_tensor(y).contiguous() for y in results]
    ranks = {position: len(shape) for position, shape in (task.parts or {}).items()}
    is_new = result_pattern(task.op, ranks, task.attributes) == "new"
    indices = (result.indptr, result.indices) if is_new else ()
    return [
        dense_tensor(result.data).contiguous(),
        *(torch.tensor(x, dtype=torch.int64, device="cpu") for x in indices),
    ]


def derivative(task: Task, operands: list[Any]) -> list[Any]:
    """Of the library's own operands, which may be recorded."""
    wanted = list(task.steps[-1].wanted)
    if len(task.steps) == 1 and task.steps[0].given == (0,) and task.parts is None:
        arguments = (*operands[:-1], *task.attributes)
        found = _core.gradients(task.op.id, arguments, None, operands[-1], wanted, task.backend)
        return [found[i] for i in wanted]
    function: _Function = functools.partial(_run, task)
    if task.parts is not None:
        function = functools.partial(_values_of, function)
    for step in task.steps:
        function = functools.partial(_pulled_back, function, step)
    places = [i for i, x in enumerate(operands) if not isinstance(x, int | float | None)]

    def body(recorded: list[Any]) -> tuple[list[Any], int]:
        return function(_replaced(operands, places, recorded)), 0

    # Kept programs would keep patterns and plans alive.
    if isinstance(task.op.id, int) and not any(isinstance(x, CSR) for x in operands):
        others = repr(_replaced(operands, places, [...] * len(places)))
        programs = _programs(task.op.id, repr(task.attributes), task.steps, others)
    else:
        programs = _core.Compiled()
    return programs.run(body, [operands[i] for i in places], None, 0)[0]


@functools.lru_cache(maxsize=256)
def _programs(*_: object) -> _core.Compiled:
    return _core.Compiled()


def _values_of(function: _Function, operands: list[Any]) -> list[Any]:
    return [y.data if isinstance(y, CSR) else y for y in function(operands)]


def _pulled_back(function: _Function, step: Step, operands: list[Any]) -> list[Any]:
    inputs, cotangents = operands[: -len(step.given)], operands[-len(step.given) :]

    def body(recorded: list[Any]) -> tuple[list[Any], int]:
        results = function(_replaced(inputs, step.wanted, recorded))
        return [results[i] for i in step.given], 0

    return _core.vjp(body, [inputs[i] for i in step.wanted])[1](cotangents)


def _replaced(items: list[Any], places: Sequence[int], others: list[Any]) -> list[Any]:
    changed = list(items)
    for place, other in zip(places, others, strict=True):
        changed[place] = other
    return changed
