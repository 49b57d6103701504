"""The types in the signatures of ferrule.torch."""

from typing import TypeAlias

from torch import Tensor

from ferrule import _types

# What is not a torch tensor is a constant.
Dense: TypeAlias = "Tensor | _types.Dense"
Sparse: TypeAlias = "Tensor | _types.Sparse"
