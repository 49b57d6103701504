"""The types in the signatures of ferrule.torch."""

from typing import TypeAlias

from torch import Tensor

from ferrule import _types
from ferrule.torch._schemas import CSR

# What is not a torch tensor is a constant.
Dense: TypeAlias = "Tensor | _types.Dense"
Sparse: TypeAlias = "Tensor | CSR | _types.Sparse"
