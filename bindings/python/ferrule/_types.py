"""The types in the package's signatures, and those of its op table."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, TypeAlias

from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    from ferrule._csr import CSR


class DLPackArray(Protocol):
    def __dlpack_device__(self) -> Any: ...


class SciPyMatrix(Protocol):
    @property
    def dtype(self) -> Any: ...
    def tocoo(self) -> Any: ...


Array: TypeAlias = NDArray[Any]
Dense: TypeAlias = ArrayLike | DLPackArray
Sparse: TypeAlias = "CSR | SciPyMatrix"
Ints: TypeAlias = int | Sequence[int]
Pairs: TypeAlias = int | Sequence[int] | Sequence[Sequence[int]]
# What an input's elements are, which decides the dtype of a list.
Elements: TypeAlias = Literal["index", "labels", "mask", "single_or_double", "float", "any"]


class Input(NamedTuple):
    """An op's input; spec/README.md explains the flags."""

    name: str
    elements: Elements
    number: bool = False
    saved: bool = False
    updated: bool = False
    unread: bool = False
    optional: bool = False
    layout: Literal["dense", "sparse", "either"] = "dense"


class Op(NamedTuple):
    """A row of the table. Wherever a call's inputs are counted, each item of a list is one."""

    id: int
    name: str
    gradient: bool
    inputs: tuple[Input, ...]
    attributes: tuple[str, ...] = ()
    saves_result: tuple[int, ...] = ()  # Positions among the attributes.
    saves_indices: bool = False
    second_gradient: bool = False
    takes_list: bool = False
    by_entries: bool = False
    bilinear: bool = False
    family: str = ""
    elementwise: bool = False
    result: str = "dense"
    result_count: int = 1
    attribute_types: tuple[str, ...] = ()  # With "?" if optional, or "|" if a word may stand in.

    def input(self, position: int) -> Input:
        return self.inputs[0 if self.takes_list else position]

    def where(self, position: int) -> str:
        """The start of an error message, as in "matmul: argument 'a'"."""
        item = f"[{position}]" if self.takes_list else ""
        return f"{self.name}: argument '{self.input(position).name}{item}'"

    def gradient_reads_result(self, attributes: Sequence[object]) -> bool:
        return any(attributes[i] not in (None, "auto") for i in self.saves_result)
