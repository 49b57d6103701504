"""The op table, and the cases that it stands for."""

import itertools
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from bench.contenders import ROOT

FLOATS = ("float32", "float64", "bfloat16", "float16")
INTEGERS = ("int32", "int64", "uint8")
DTYPES = {
    "single_or_double": FLOATS[:2],
    "float": FLOATS,
    "number": FLOATS + INTEGERS,
    "any": (*FLOATS, *INTEGERS, "bool"),
    "integer": INTEGERS,
    "bits": (*INTEGERS, "bool"),
}
LAYOUTS = ("row-major", "transposed", "stepped")  # Of images, the second is channels-last.
SIZES = ("small", "large")
OPS: dict[str, dict[str, Any]] = {
    name: op | {"family": file.stem}
    for file in sorted(ROOT.glob("spec/*.toml"))
    for name, op in tomllib.loads(file.read_text()).items()
    if not op.get("internal")
}


class Case(NamedTuple):
    recipe: str  # An op's name, and after a comma what sets this use of it apart.
    dtype: str
    layout: str
    size: str
    seed: int

    @property
    def op(self) -> str:
        return self.recipe.partition(",")[0]


def cases_of(recipe: str, seed: int) -> Iterator[Case]:
    op = OPS[recipe.partition(",")[0]]
    layouts = LAYOUTS if op.get("inputs") else LAYOUTS[:1]
    for choice in itertools.product(DTYPES[op["dtypes"]], layouts, SIZES):
        yield Case(recipe, *choice, seed)
