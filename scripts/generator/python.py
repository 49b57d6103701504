"""The typed Python wrappers and the table behind them."""

import json
import textwrap

from generator.forms import form_of
from generator.table import DTYPE_WORDS, NOTICE, Attribute, Input, Op, public

INPUT_TYPES = {"dense": "Dense", "sparse": "Sparse", "either": "Dense | Sparse"}
RESULT_TYPES = {"dense": "Array", "sparse": "CSR", "either": "Array | CSR", "none": "None"}
OUT_TYPES = {"dense": "Array | DLPackArray", "sparse": "CSR", "either": "Array | DLPackArray | CSR"}
ATTRIBUTE_TYPES = {
    "ints": "Ints",
    "pairs": "Pairs",
    "floats": "float | Sequence[float]",
    "dtype": "DTypeLike",
    "number": "float",
    "device": "str",
}

HEADER = f'''\
# {NOTICE}
"""The ops. Each is a single call of the extension module, which converts the arguments."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, overload
from typing import cast as _cast

from ferrule._core import run as _run
from ferrule._core import run_all as _run_all
from ferrule._lists import asked as _asked
from ferrule._lists import has_rows as _has_rows
from ferrule._lists import items as _items
from ferrule._lists import side_by_side as _side_by_side

if TYPE_CHECKING:
    from numpy.typing import DTypeLike

    from ferrule._csr import CSR
    from ferrule._types import Array, Dense, DLPackArray, Ints, Pairs, Sparse
'''


def attribute_parameter(op: Op, a: Attribute) -> str:
    kind = ATTRIBUTE_TYPES.get(a.type, f"Literal{json.dumps(a.choices)}" if a.choices else a.type)
    if a.has_words:
        kind += f" | Literal{json.dumps(a.choices)}"
    if (op.name, a.name) == ("permutation", "x"):
        kind = "Any"
    default = "" if a.required else f" = {a.python_default()}"
    return f"{a.name}: {kind}{' | None' if a.optional else ''}{default}"


def parameters(op: Op, layouts: list[str]) -> tuple[list[str], list[str]]:
    """Those that may go by position, and those that go by name only."""
    texts = {a.name: attribute_parameter(op, a) for a in op.attributes}
    for i, layout in zip(op.inputs, layouts, strict=True):
        kind = f"Sequence[{INPUT_TYPES[layout]}] | Array" if i.list else INPUT_TYPES[layout]
        kind += f" | Sequence[{kind}]" * (op.result == "none")
        texts[i.name] = f"{i.name}: {kind}{' | None' * i.optional}"
    has_defaults = True  # All that follow.
    for a in reversed(op.arguments):
        is_input = isinstance(a, Input)
        has_defaults &= a.keyword or a.optional or (isinstance(a, Attribute) and not a.required)
        texts[a.name] += " = None" * (is_input and has_defaults)
    return (
        [texts[a.name] for a in op.arguments if not a.keyword],
        [texts[a.name] for a in op.arguments if a.keyword],
    )


def definition(op: Op, positional: list[str], named: list[str], out: str, result: str) -> str:
    """`out` and `result` are the types for one result."""
    if op.results:
        out = f"tuple[{', '.join([f'{out} | None'] * len(op.results))}]"
        result = f"tuple[{', '.join([result] * len(op.results))}]"
    if op.result != "none":
        named = [*named, f"out: {out} | None = None"]
    form = form_of(op)
    named = named + [form.keyword] * bool(form.keyword)
    result = result if form.is_plain else "Any"
    rows = "".join(f"    {text},\n" for text in positional + ["*"] * bool(named) + named)
    return f"def {op.name}(\n{rows}) -> {result}:"


def head(op: Op, layouts: list[str], result: str) -> str:
    return definition(op, *parameters(op, layouts), OUT_TYPES.get(result, ""), RESULT_TYPES[result])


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
    rows = [f"{a.name}: {a.words()}" for a in op.arguments]
    if op.results:
        rows.append(f"out: a tuple of places for the results, ({', '.join(op.results)})")
    elif op.result != "none":
        rows.append("out: where to write the result, which is then returned")
    facts = f"Dtypes: {DTYPE_WORDS[op.dtypes]}. {'Has a' if op.gradient else 'No'} gradient."
    paragraphs = [textwrap.fill(text, 96) for text in (f'"""{op.summary}', op.details, facts)]
    paragraphs.append("\n    ".join(["Args:", *rows]))
    return textwrap.indent("\n\n".join(filter(None, paragraphs)) + '\n"""', "    ")


def wrapper(op: Op) -> str:
    names = [i.name for i in op.inputs] + [a.name for a in op.attributes]
    result = op.result if op.result in RESULT_TYPES else "either"
    first = head(op, [i.layout for i in op.inputs], result)
    if op.takes_list:
        names[0] = f'*_items({names[0]}, "{op.name}")'
    form = form_of(op)
    if result == "none":
        body = (
            f"    if isinstance({names[0]}, (list, tuple)):\n"
            f'        return _run_all({op.id}, _side_by_side("{op.name}", {", ".join(names)}))\n'
            f"    return _run({op.id}, None, {', '.join(names)})  # type: ignore[no-any-return]"
        )
    else:
        # A cast would be a second call.
        kind = first.rpartition("-> ")[2].removesuffix(":")
        body = (
            f"{form.before}    result: {kind} = _run({op.id}, out, {', '.join(names)})\n"
            f"    return {form.result.format('result')}"
        )
    return "\n".join([*overloads(op), first, docstring(op), body])


def wrappers(ops: list[Op]) -> str:
    names = "".join(f'    "{name}",\n' for name in sorted(op.name for op in public(ops)))
    parts = [f"{HEADER}\n__all__ = [\n{names}]", *map(wrapper, public(ops))]
    return "\n\n\n".join(parts) + "\n"


def input_row(op: Op, i: Input) -> str:
    values = op.dtypes if op.dtypes in ("float", "single_or_double") else "any"
    elements = "index" if i.index else "labels" if i.labels else "mask" if i.mask else values
    names = ("number", "saved", "updated", "unread", "optional")
    flags = "".join(f", {name}=True" for name in names if vars(i)[name])
    flags += f', layout="{i.layout}"' * (i.layout != "dense")
    return f'            Input("{i.name}", "{elements}"{flags}),\n'


def row(op: Op) -> str:
    extras = {
        "attributes": tuple(a.name for a in op.attributes),
        "saves_result": tuple(i for i, a in enumerate(op.attributes) if a.saves_result),
        "saves_indices": op.saves_indices,
        "second_gradient": op.second_gradient,
        "takes_list": op.takes_list,
        "by_entries": op.by_entries,
        "bilinear": op.bilinear,
        "family": op.family,
        "elementwise": op.elementwise,
        "result": op.result * (op.result != "dense"),
        "result_count": len(op.results),
        "attribute_types": tuple(
            a.type + "?" * a.optional + "|" * a.has_words for a in op.attributes
        ),
    }
    return (
        f'    "{op.name}": Op(\n        id={op.id},\n        name="{op.name}",\n'
        f"        gradient={op.gradient},\n"
        f"        inputs=(\n{''.join(input_row(op, i) for i in op.inputs)}        ),\n"
        + "".join(f"        {key}={value!r},\n" for key, value in extras.items() if value)
        + "    ),\n"
    )


def table(ops: list[Op]) -> str:
    rows = "".join(map(row, public(ops)))
    return f"# {NOTICE}\nfrom ferrule._types import Input, Op\n\nOPS = {{\n{rows}}}\n"
