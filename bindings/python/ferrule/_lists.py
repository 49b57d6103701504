"""The input of an op that takes a list of tensors."""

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
