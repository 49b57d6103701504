"""Lists of tensors among the arguments and the results of ops."""

import itertools
from collections.abc import Sequence
from typing import Any

from ferrule.generated.table import OPS


def items(value: Any, op: str) -> tuple[Any, ...]:
    """An array counts as the sequence of its slices along the first axis."""
    is_sequence = isinstance(value, Sequence) and not isinstance(value, str | bytes)
    if not is_sequence and not (hasattr(value, "__dlpack__") and getattr(value, "ndim", 0) > 0):
        raise TypeError(
            f"{op}: argument '{OPS[op].inputs[0].name}': got {type(value).__name__}, "
            "expected a sequence of tensors"
        )
    return tuple(value)


def side_by_side(op: str, *arguments: Any) -> list[tuple[Any, ...]]:
    """The arguments of an optimizer's step for each tensor, if `param` is a list of them."""
    first = arguments[0]
    if not isinstance(first, list | tuple) or not all(hasattr(item, "shape") for item in first):
        return [arguments]
    inputs, count = OPS[op].inputs, len(arguments[0])
    lists = [[None] * count if given is None else given for given in arguments[: len(inputs)]]
    for spec, given in zip(inputs, lists, strict=True):
        where, expected = f"{op}: argument '{spec.name}'", f"a list of {count}, like 'param'"
        if not isinstance(given, list | tuple):
            raise TypeError(f"{where}: got {type(given).__name__}, expected {expected}")
        if len(given) != count:
            raise ValueError(f"{where}: got {len(given)} tensors, expected {expected}")
    settings = arguments[len(inputs) :]
    return [tensors + settings for tensors in zip(*lists, strict=True)]


def asked(results: tuple[Any, ...], *flags: bool) -> Any:
    """The first result, and those of the others whose flag is set."""
    return (results[0], *itertools.compress(results[1:], flags)) if any(flags) else results[0]


def has_rows(value: object) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0
