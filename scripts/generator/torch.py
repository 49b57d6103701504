"""The typed wrappers of ferrule.torch."""

from generator.python import INPUT_TYPES, attribute_parameter, docstring
from generator.table import NOTICE, Attribute, Input, Op, public

# These run through a function of their name in ferrule/torch/_entries.py.
BY_ENTRIES = ("values", "with_values", "compress")

HEADER = f'''\
# {NOTICE}
"""The ops on torch tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from ferrule.torch import _calls, _entries, _tensors
from ferrule.torch._types import Input, Op

if TYPE_CHECKING:
    import torch
    from numpy.typing import DTypeLike
    from torch import Tensor

    from ferrule.torch._types import Dense, Sparse
'''


def input_row(op: Op, i: Input) -> str:
    flags = "".join(f", {f}=True" for f in ("saved", "updated", "unread") if vars(i)[f])
    return f"        Input(\"{op.name}: argument '{i.name}'\"{flags}),\n"


def row(op: Op) -> str:
    inputs = "".join(input_row(op, i) for i in op.inputs)
    return (
        f'_{op.name.upper()} = Op(\n    id={op.id},\n    name="{op.name}",\n'
        f"    gradient={op.gradient},\n    inputs=(\n{inputs}    ),\n)"
    )


def parameter(a: Attribute) -> str:
    return attribute_parameter(a).replace("DTypeLike", "torch.dtype | DTypeLike")


def as_tuple(items: list[str]) -> str:
    return f"({', '.join(items)}{',' if len(items) == 1 else ''})"


def wrapper(op: Op) -> str:
    parameters = [f"{i.name}: {INPUT_TYPES[i.layout]}" for i in op.inputs]
    parameters += map(parameter, op.attributes)
    attributes = [
        f"_tensors.numpy_dtype({a.name})" if a.type == "dtype" else a.name for a in op.attributes
    ]
    arguments = f"{as_tuple([i.name for i in op.inputs])}, {as_tuple(attributes)}"
    if op.result == "none":
        result, body = "None", f"_calls.write(_{op.name.upper()}, None, {arguments})"
    else:
        parameters += ["*", "out: Tensor | None = None"]
        function = f"_entries.{op.name}" if op.name in BY_ENTRIES else "_calls.call"
        result, body = "Tensor", f"return {function}(_{op.name.upper()}, out, {arguments})"
    rows = "".join(f"    {text},\n" for text in parameters)
    return f"{row(op)}\n\n\ndef {op.name}(\n{rows}) -> {result}:\n{docstring(op)}\n    {body}"


def wrappers(ops: list[Op]) -> str:
    names = "".join(f'    "{name}",\n' for name in sorted(op.name for op in public(ops)))
    return "\n\n\n".join([f"{HEADER}\n__all__ = [\n{names}]", *map(wrapper, public(ops))]) + "\n"
