"""Tasks as calls of the operators in torch.ops.ferrule, and back.

An op's operator has its inputs and then its attributes. The overload `csr` takes each sparse input
in parts, as row pointers, columns, values and a shape. The overload `seeded` takes the seed as a
tensor. One more operator, `derivative`, serves the derivatives of all of them.

What `call_operator` runs must be plain enough for torch.compile to trace.
"""

import json
import string
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from ferrule._types import Op
from ferrule.generated.table import OPS
from ferrule.torch._tasks import Step, Task

DERIVATIVE = "derivative(Tensor?[] tensors, SymInt[] integers, str task) -> Tensor[]"
_TYPES = {
    "int": "SymInt",
    "float": "float",
    "bool": "bool",
    "ints": "SymInt[]",
    "pairs": "SymInt[]",
    "floats": "float[]",
    "choice": "str",
    "dtype": "ScalarType",
    "device": "Device",
    "number": "Scalar",
}


class CSR(NamedTuple):
    """A sparse matrix as dense tensors, which PyTorch can compile, export and transform.

    The columns of each row are sorted and unique. `values` is `[..., nnz]`, where any leading axes
    are those of `shape` before the rows and the columns.
    """

    crow_indices: Tensor
    col_indices: Tensor
    values: Tensor
    shape: tuple[int, ...]


CSR.__module__ = "ferrule.torch"


def is_in_place(op: Op) -> bool:
    return len(op.inputs) > 0 and op.inputs[0].updated


def overloads(op: Op) -> list[str]:
    layouts = {spec.layout for spec in op.inputs}
    if op.name in ("values", "with_values"):
        return []
    return [
        *["default"] * ("sparse" not in layouts and op.result != "sparse"),
        *["csr"] * (bool(layouts - {"dense"}) or op.result == "sparse"),
        *["seeded"] * (op.gradient and "seed" in op.attributes),
    ]


def schema(op: Op, overload: str) -> str:
    arguments = []
    for letter, spec in zip(string.ascii_lowercase, op.inputs, strict=False):
        kind = "Tensor" + f"({letter}!)" * spec.updated + "[]" * op.takes_list + "?" * spec.optional
        if overload != "csr" or spec.layout == "dense":
            arguments.append(f"{kind} {spec.name}")
            continue
        name, maybe = spec.name, "?" * (spec.layout == "either")
        arguments += [f"Tensor{maybe} {name}_crow_indices", f"Tensor{maybe} {name}_col_indices"]
        arguments += [f"Tensor {name}_values", f"SymInt[]{maybe} {name}_shape"]
    for name, kind in zip(op.attributes, op.attribute_types, strict=True):
        own = "Tensor" if (overload, name) == ("seeded", "seed") else _TYPES[kind.rstrip("?|")]
        arguments.append(f"{own}{'?' * ('?' in kind)} {name}")
        arguments += [f"str? {name}_by_name"] * ("|" in kind)
    results = f"({', '.join(['Tensor'] * op.result_count * (op.result != 'none'))})"
    results = "Tensor[]" if overload == "csr" else results
    return (
        f"{op.name}{f'.{overload}' * (overload != 'default')}({', '.join(arguments)}) -> {results}"
    )


def call_operator(op: Op, inputs: Sequence[Any], attributes: Sequence[Any], in_parts: bool) -> Any:
    """The inputs are tensors or None, or in parts also a CSR."""
    arguments: list[Any] = [list(inputs)] if op.takes_list else []
    for x, spec in zip(() if op.takes_list else inputs, op.inputs, strict=False):
        if isinstance(x, CSR):
            arguments += [x.crow_indices, x.col_indices, x.values, list(x.shape)]
        else:
            arguments += [None, None, x, None] if in_parts and spec.layout != "dense" else [x]
    overload = "csr" if in_parts else "default"
    for x, name, kind in zip(attributes, op.attributes, op.attribute_types, strict=True):
        if name == "seed" and op.gradient and isinstance(x, Tensor):
            overload = "seeded"
            arguments.append(x)
        elif "|" in kind:
            arguments += [[], x] if isinstance(x, str) else [_listed(x), None]
        elif x is not None and kind.startswith(("ints", "pairs", "floats")):
            arguments.append(_listed(x))
        else:
            arguments.append(getattr(torch, x) if "dtype" in kind and isinstance(x, str) else x)
    return getattr(getattr(torch.ops.ferrule, op.name), overload)(*arguments)


def _listed(value: Any) -> list[Any]:
    """Pairs follow one another."""
    if not isinstance(value, (list, tuple)):
        return [value]
    items = []
    for item in value:
        items += [item[0], item[-1]] if isinstance(item, (list, tuple)) else [item]
    return items


def call_task(task: Task, inputs: Sequence[Any]) -> list[Tensor]:
    if task.steps:
        return _call_derivative(task, inputs)
    given = list(inputs[: task.count])
    for number, (position, shape) in enumerate((task.parts or {}).items()):
        crow, col = inputs[task.count + 2 * number :][:2]
        given[position] = CSR(crow, col, given[position], tuple(shape))
    results = call_operator(task.op, given, task.attributes, task.parts is not None)
    return [results] if isinstance(results, Tensor) else list(results or ())


def task_of(op: Op, overload: str, arguments: Sequence[Any]) -> tuple[Task, list[Any]]:
    rest = iter(arguments)
    inputs: list[Any] = list(next(rest)) if op.takes_list else []
    indices: list[Tensor] = []
    parts = {}
    for position, spec in enumerate(() if op.takes_list else op.inputs):
        if overload != "csr" or spec.layout == "dense":
            inputs.append(next(rest))
            continue
        crow, col, values, shape = (next(rest) for _ in range(4))
        inputs.append(values)
        if crow is not None:
            indices += [crow, col]
            parts[position] = shape
    attributes = tuple(_attribute(kind, rest) for kind in op.attribute_types)
    task = Task(op, attributes, len(inputs), parts if overload == "csr" else None)
    return task, inputs + indices


def _attribute(kind: str, rest: Iterator[Any]) -> Any:
    value = next(rest)
    if "|" in kind and (word := next(rest)) is not None:
        return word
    if kind.startswith("pairs") and len(value) > 2:
        return list(zip(value[::2], value[1::2], strict=True))
    return value[0] if kind.startswith(("ints", "pairs")) and value and len(value) == 1 else value


def _call_derivative(task: Task, inputs: Sequence[Any]) -> list[Tensor]:
    """Symbolic integers and tensors among the attributes cannot be written into the text."""
    tensors, integers = list(inputs), []

    def stand_in(value: Any) -> Any:
        if isinstance(value, Tensor):
            tensors.append(value)
            return {"tensor": len(tensors) - 1}
        if isinstance(value, torch.SymInt):
            integers.append(value)
            return {"integer": len(integers) - 1}
        return float(value) if isinstance(value, torch.SymFloat) else str(value).split(".")[-1]

    parts = None if task.parts is None else list(task.parts.items())
    fields = task.op.name, task.attributes, task.count, parts, task.steps, len(inputs)
    text = json.dumps(fields, default=stand_in)
    results: list[Tensor] = torch.ops.ferrule.derivative.default(tensors, integers, text)
    return results


def derivative_of(tensors: list[Any], integers: list[int], text: str) -> tuple[Task, list[Any]]:
    name, attributes, count, parts, steps, input_count = json.loads(
        text,
        object_hook=lambda x: tensors[x["tensor"]] if "tensor" in x else integers[x["integer"]],
    )
    steps = tuple(Step(tuple(wanted), tuple(given)) for wanted, given in steps)
    task = Task(OPS[name], tuple(attributes), count, None if parts is None else dict(parts), steps)
    return task, tensors[:input_count]
