"""The op table in spec/, whose keys spec/README.md explains."""

import json
import sys
import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
NOTICE = "Generated from spec/ by scripts/generate.py. Do not edit."
LAYOUT_WORDS = {"dense": "dense", "sparse": "sparse", "either": "dense or sparse"}
DTYPE_WORDS = {
    "single_or_double": "float32, float64",
    "float": "float16, bfloat16, float32, float64",
    "number": "float16, bfloat16, float32, float64, int32, int64, uint8",
    "any": "float16, bfloat16, float32, float64, int32, int64, uint8, bool",
    "integer": "int32, int64, uint8",
    "bits": "int32, int64, uint8, bool",
}
MOST_NUMBERS = 32  # In a list: one for each axis.


@dataclass
class Input:
    name: str
    layout: str = "dense"
    index: bool = False
    mask: bool = False
    mask_or_values: bool = False
    number: bool = False
    unrounded: bool = False
    saved: bool = False
    updated: bool = False
    state: bool = False
    narrow: bool = False
    structural: bool = False
    unread: bool = False
    labels: bool = False
    optional: bool = False
    keyword: bool = False
    list: bool = False
    backward: bool = False

    def words(self) -> str:
        kind = (
            "int32 or int64" if self.index else "bool" if self.mask else LAYOUT_WORDS[self.layout]
        )
        return (
            "int32 or int64 labels, or " * self.labels
            + "bool, or " * self.mask_or_values
            + kind
            + (", one or more" if self.list else "")
            + (", or a number" if self.number else "")
            + (", which may be 16-bit beside float32" if self.narrow else "")
            + (", updated in place" if self.updated else "")
        )


@dataclass
class Attribute:
    name: str
    type: str
    default: Any = None
    optional: bool = False
    keyword: bool = False
    count: int = 0
    choices: list[str] = field(default_factory=list)
    saves_result: bool = False
    variable: bool = False

    def __post_init__(self) -> None:
        if self.type == "dtype":
            self.choices = DTYPE_WORDS["any"].split(", ")
        if self.type == "device":
            self.count = 2

    @property
    def required(self) -> bool:
        return self.default is None and not self.optional

    @property
    def kind(self) -> str:
        """Its ferrule_kind."""
        kind = {"dtype": "choice", "pairs": "ints", "device": "ints", "number": "float"}
        return f"FERRULE_KIND_{kind.get(self.type, self.type).upper()}"

    @property
    def has_words(self) -> bool:
        """Whether a word may stand in for its numbers."""
        return self.type in ("ints", "pairs") and bool(self.choices)

    def words(self) -> str:
        if self.type in ("device", "number"):
            return self.type
        if self.type == "pairs" or self.has_words:
            numbers = "ints, or pairs of them" if self.type == "pairs" else "ints"
            return " | ".join([numbers, *self.choices])
        return " | ".join(self.choices) or (f"{self.count} " if self.count else "") + self.type

    def python_default(self) -> str:
        value = tuple(self.default) if isinstance(self.default, list) else self.default
        return json.dumps(value) if isinstance(value, str) else repr(value)


@dataclass
class Op:
    name: str
    family: str
    id: int
    summary: str
    dtypes: str
    inputs: list[Input]
    attributes: list[Attribute]
    details: str = ""
    accuracy: str = ""
    result: str = "dense"
    results: list[str] = field(default_factory=list)
    view: bool = False
    gradient: bool = False
    elementwise: bool = False
    sparse_variant: bool = False
    native: bool = True
    internal: bool = False
    usual: list[str] = field(default_factory=list)
    by_entries: bool = False
    by_edges: bool = False
    bilinear: bool = False
    by_formula: bool = False
    composite: bool = False
    amends: bool = False
    saves_indices: bool = False
    second_gradient: bool = False
    sized_by_values: bool = False
    order: list[str] = field(default_factory=list)
    params: str = ""
    forward: "Op | None" = None
    operand: int = -1

    def backward_id(self, operand: int) -> int:
        return 10_000 + 10 * self.id + operand

    def backward_ops(self) -> list["Op"]:
        """A row for each input that has its gradient from one pass of the op's own kernel."""
        operands = [
            replace(i, backward=False, narrow=False, unread=not i.saved) for i in self.inputs
        ]
        chosen = [(at, i) for at, i in enumerate(self.inputs) if i.backward]
        return [
            Op(
                f"{self.name}_backward" + f"_{i.name}" * (len(self.inputs) > 1),
                self.family,
                self.backward_id(at),
                f"The gradient of {self.name} for its input {i.name}.",
                "float",
                [*operands, Input("cotangent", saved=True)],
                self.attributes,
                internal=True,
                params=self.params,
                forward=self,
                operand=at,
            )
            for at, i in chosen
        ]

    @property
    def takes_list(self) -> bool:
        return any(i.list for i in self.inputs)

    @property
    def arguments(self) -> list[Input | Attribute]:
        """In the order in which a call writes them."""
        both: list[Input | Attribute] = [*self.inputs, *self.attributes]
        place = {name: i for i, name in enumerate(self.order)}
        return sorted(both, key=lambda a: (a.keyword, place.get(a.name, len(place))))

    @property
    def result_count(self) -> int:
        return len(self.results) or int(self.result != "none")

    def may_leave_off(self, i: Input) -> bool:
        """An optional input before a required one has to be given, if only as None."""
        return all(later.optional for later in self.inputs[self.inputs.index(i) :])

    def signature(self) -> str:
        names: list[str] = []
        keywords: list[str] = []
        for a in self.arguments:
            if isinstance(a, Input):
                text = a.name + "=None" * self.may_leave_off(a)
            else:
                text = a.name + ("" if a.required else f"={a.python_default()}")
            (keywords if a.keyword else names).append(text)
        return f"{self.name}({', '.join(names + ['*'] * bool(keywords) + keywords)})"


def load() -> list[Op]:
    ops = []
    for path in sorted((ROOT / "spec").glob("*.toml")):
        for name, row in tomllib.loads(path.read_text(encoding="utf-8")).items():
            inputs = [Input(**i) for i in row.pop("inputs", [])]
            attributes = [Attribute(**a) for a in row.pop("attributes", [])]
            ops.append(Op(name, path.stem, inputs=inputs, attributes=attributes, **row))
    ops += [row for op in ops for row in op.backward_ops()]
    if len({op.id for op in ops}) != len(ops):
        sys.exit("spec/: two ops have the same id")
    return sorted(ops, key=lambda op: (op.internal, op.id))


def public(ops: list[Op]) -> list[Op]:
    return [op for op in ops if not op.internal]


def families(ops: list[Op]) -> dict[str, list[Op]]:
    return {name: [op for op in ops if op.family == name] for name in {op.family for op in ops}}
