"""The types in the package's signatures, and those of its op table."""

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
# What an input's elements are, which decides the dtype of a list.
Elements: TypeAlias = Literal["index", "mask", "float", "any"]


class Input(NamedTuple):
    """An op's input; spec/README.md explains the flags."""

    name: str
    elements: Elements
    number: bool = False
    saved: bool = False
    updated: bool = False
    unread: bool = False


class Op(NamedTuple):
    id: int
    name: str
    gradient: bool
    inputs: tuple[Input, ...]
