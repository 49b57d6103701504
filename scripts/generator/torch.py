"""The typed wrappers of ferrule.torch."""

from generator.python import definition, docstring, parameters
from generator.table import NOTICE, Op, public

HEADER = f'''\
# {NOTICE}
"""The ops on torch tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from ferrule._lists import items as _items
from ferrule.generated.table import OPS as _OPS
from ferrule.torch import _calls, _edges, _entries

if TYPE_CHECKING:
    import torch
    from numpy.typing import DTypeLike
    from torch import Tensor

    from ferrule._types import Ints, Pairs
    from ferrule.torch._types import Dense, Sparse
'''


def as_tuple(items: list[str]) -> str:
    return f"({', '.join(items)}{',' if len(items) == 1 else ''})"


def wrapper(op: Op) -> str:
    positional, named = parameters(op, [i.layout for i in op.inputs])
    positional = [
        text.replace("DTypeLike", "torch.dtype | DTypeLike").replace("Array", "Tensor")
        for text in positional
    ]
    inputs = as_tuple([i.name for i in op.inputs])
    if op.inputs[0].list:
        inputs = f'_items({op.inputs[0].name}, "{op.name}")'
    row, arguments = f'_OPS["{op.name}"]', f"{inputs}, {as_tuple([a.name for a in op.attributes])}"
    if op.result == "none":
        result, body = "None", f"_calls.write({row}, None, {arguments})"
    else:
        module = "_entries" if op.by_entries else "_edges" if op.by_edges else None
        function = f"{module}.{op.name}" if module else "_calls.call"
        result, body = "Tensor", f"return {function}({row}, out, {arguments})"
    return f"{definition(op, positional, named, 'Tensor', result)}\n{docstring(op)}\n    {body}"


def wrappers(ops: list[Op]) -> str:
    names = "".join(f'    "{name}",\n' for name in sorted(op.name for op in public(ops)))
    return "\n\n\n".join([f"{HEADER}\n__all__ = [\n{names}]", *map(wrapper, public(ops))]) + "\n"
