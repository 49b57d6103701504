"""The types in the signatures of ferrule.torch, and those of its op table."""

from typing import NamedTuple, TypeAlias

from torch import Tensor

from ferrule import _types

# What is not a torch tensor is a constant.
Dense: TypeAlias = "Tensor | _types.Dense"
Sparse: TypeAlias = "Tensor | _types.Sparse"


class Input(NamedTuple):
    """An op's input; spec/README.md explains the flags."""

    where: str  # Starts each error message, as in "matmul: argument 'a'".
    saved: bool = False
    updated: bool = False
    unread: bool = False


class Op(NamedTuple):
    id: int
    name: str
    gradient: bool
    inputs: tuple[Input, ...]
