"""The typed wrappers of ferrule.torch."""

from generator.forms import form_of
from generator.python import definition, docstring, parameters
from generator.table import NOTICE, Op, public

HEADER = f'''\
# {NOTICE}
"""The ops on torch tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal
from typing import cast as _cast

from ferrule._lists import asked as _asked
from ferrule._lists import has_rows as _has_rows
from ferrule._lists import items as _items
from ferrule._lists import side_by_side as _side_by_side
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


def with_torch_types(text: str) -> str:
    text = text.replace("DTypeLike", "torch.dtype | DTypeLike").replace("Array", "Tensor")
    return text.replace("device: str", "device: torch.device | str")


def wrapper(op: Op) -> str:
    positional, named = parameters(op, [i.layout for i in op.inputs])
    positional, named = (
        [with_torch_types(text) for text in texts] for texts in (positional, named)
    )
    inputs = as_tuple([i.name for i in op.inputs])
    if op.takes_list:
        inputs = f'_items({op.inputs[0].name}, "{op.name}")'
    row, arguments = f'_OPS["{op.name}"]', f"{inputs}, {as_tuple([a.name for a in op.attributes])}"
    if op.result == "none":
        names = ", ".join([*(i.name for i in op.inputs), *(a.name for a in op.attributes)])
        result, count = "None", len(op.inputs)
        body = (
            f'    for given in _side_by_side("{op.name}", {names}):\n'
            f"        _calls.call_generally({row}, None, given[:{count}], given[{count}:])"
        )
    else:
        module = "_entries" if op.by_entries else "_edges" if op.by_edges else None
        is_special = op.result == "sparse" or any(i.updated for i in op.inputs)
        function = "_calls.call_generally" if is_special else "_calls.call"
        function = f"{module}.{op.name}" if module else function
        function = "_calls.create" if op.family in ("creation", "random") else function
        form = form_of(op)
        call = f"{function}({row}, out, {arguments})"
        result, body = "Tensor", f"{form.before}    return {form.result.format(call)}"
    return f"{definition(op, positional, named, 'Tensor', result)}\n{docstring(op)}\n{body}"


def wrappers(ops: list[Op]) -> str:
    names = "".join(f'    "{name}",\n' for name in sorted(op.name for op in public(ops)))
    return "\n\n\n".join([f"{HEADER}\n__all__ = [\n{names}]", *map(wrapper, public(ops))]) + "\n"
