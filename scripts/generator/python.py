"""The typed Python wrappers and the table behind them."""

import json
import textwrap

from generator.table import DTYPE_WORDS, NOTICE, Attribute, Input, Op, public

INPUT_TYPES = {"dense": "Dense", "sparse": "Sparse", "either": "Dense | Sparse"}
RESULT_TYPES = {"dense": "Array", "sparse": "CSR", "either": "Array | CSR", "none": "None"}
OUT_TYPES = {"dense": "Array | DLPackArray", "sparse": "CSR", "either": "Array | DLPackArray | CSR"}
ATTRIBUTE_TYPES = {"ints": "Sequence[int]", "floats": "Sequence[float]", "dtype": "DTypeLike"}

HEADER = f'''\
# {NOTICE}
"""The ops. Each is a single call of the extension module, which converts the arguments."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, overload

from ferrule._core import run as _run

if TYPE_CHECKING:
    from numpy.typing import DTypeLike

    from ferrule._csr import CSR
    from ferrule._types import Array, Dense, DLPackArray, Sparse
'''


def attribute_parameter(a: Attribute) -> str:
    kind = ATTRIBUTE_TYPES.get(a.type, f"Literal{json.dumps(a.choices)}" if a.choices else a.type)
    default = "" if a.required else f" = {a.python_default()}"
    return f"{a.name}: {kind}{' | None' if a.optional else ''}{default}"


def head(op: Op, layouts: list[str], result: str) -> str:
    parameters = [f"{i.name}: {INPUT_TYPES[x]}" for i, x in zip(op.inputs, layouts, strict=True)]
    parameters += [attribute_parameter(a) for a in op.attributes]
    if result != "none":
        parameters += ["*", f"out: {OUT_TYPES[result]} | None = None"]
    rows = "".join(f"    {parameter},\n" for parameter in parameters)
    return f"def {op.name}(\n{rows}) -> {RESULT_TYPES[result]}:"


def overloads(op: Op) -> list[str]:
    """One input of either layout can decide the result's; otherwise all of them have the other."""
    if op.result not in ("either", "sparse_if_any"):
        return []
    decisive, other = ("dense", "sparse") if op.result == "either" else ("sparse", "dense")
    layouts = [i.layout for i in op.inputs]
    cases = [([other if layout == "either" else layout for layout in layouts], other)]
    cases += [
        ([*layouts[:i], decisive, *layouts[i + 1 :]], decisive)
        for i, layout in enumerate(layouts)
        if layout == "either"
    ]
    return [f"@overload\n{head(op, *case)} ..." for case in [*cases, (layouts, "either")]]


def docstring(op: Op) -> str:
    arguments: list[Input | Attribute] = [*op.inputs, *op.attributes]
    rows = [f"{a.name}: {a.words()}" for a in arguments]
    if op.result != "none":
        rows.append("out: where to write the result, which is then returned")
    facts = f"Dtypes: {DTYPE_WORDS[op.dtypes]}. {'Has a' if op.gradient else 'No'} gradient."
    paragraphs = [textwrap.fill(text, 96) for text in (f'"""{op.summary}', op.details, facts)]
    paragraphs.append("\n    ".join(["Args:", *rows]))
    return textwrap.indent("\n\n".join(filter(None, paragraphs)) + '\n"""', "    ")


def wrapper(op: Op) -> str:
    names = [i.name for i in op.inputs] + [a.name for a in op.attributes]
    result = op.result if op.result in RESULT_TYPES else "either"
    if result == "none":
        body = f"    _run({op.id}, None, {', '.join(names)})"
    else:
        # A cast would be a second call.
        body = f"    result: {RESULT_TYPES[result]} = _run({op.id}, out, {', '.join(names)})"
        body += "\n    return result"
    definition = head(op, [i.layout for i in op.inputs], result)
    return "\n".join([*overloads(op), definition, docstring(op), body])


def wrappers(ops: list[Op]) -> str:
    names = "".join(f'    "{name}",\n' for name in sorted(op.name for op in public(ops)))
    parts = [f"{HEADER}\n__all__ = [\n{names}]", *map(wrapper, public(ops))]
    return "\n\n\n".join(parts) + "\n"


def input_row(op: Op, i: Input) -> str:
    elements = "index" if i.index else "mask" if i.mask else "any"
    if elements == "any" and op.dtypes in ("float", "single_or_double"):
        elements = "float"
    flags = "".join(f", {f}=True" for f in ("number", "saved", "updated", "unread") if vars(i)[f])
    return f'            Input("{i.name}", "{elements}"{flags}),\n'


def table(ops: list[Op]) -> str:
    rows = "".join(
        f'    "{op.name}": Op(\n        id={op.id},\n        name="{op.name}",\n'
        f"        gradient={op.gradient},\n"
        f"        inputs=(\n{''.join(input_row(op, i) for i in op.inputs)}        ),\n    ),\n"
        for op in public(ops)
    )
    return f"# {NOTICE}\nfrom ferrule._types import Input, Op\n\nOPS = {{\n{rows}}}\n"
