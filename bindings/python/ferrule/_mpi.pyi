from typing import Any, TypeAlias

from numpy.typing import NDArray

_Array: TypeAlias = NDArray[Any]
_Ints: TypeAlias = list[int]

library_version: str

class Error(Exception):
    args: tuple[int, bytes]  # The status and the message.

class Communicator:
    rank: int
    size: int
    threads: int
    def __init__(self, handle: int, threads: int, /) -> None: ...
    def traffic(self) -> tuple[int, int]: ...
    def enter(self) -> None: ...
    def leave(self, status: int, message: str, /) -> None: ...

class Matrix:
    nnz: int
    halo: int
    row_split: _Ints
    col_split: _Ints
    values: _Array
    def __init__(
        self,
        world: Communicator,
        data: _Array,
        indices: _Array,
        indptr: _Array,
        shape: _Ints,
        col_split: _Ints,
        /,
    ) -> None: ...
    def with_values(self, values: _Array, /) -> Matrix: ...
    def pattern(self) -> tuple[_Array, _Array]: ...

class Plan:
    def __init__(self, a: Matrix, x: _Array, /) -> None: ...
    def __call__(self, x: _Array, /) -> _Array: ...

class SparsePlan:
    def __init__(self, a: Matrix, b: Matrix, /) -> None: ...
    def __call__(self, a: Matrix, b: Matrix, /) -> Matrix: ...
    def vjp(
        self, a: Matrix, b: Matrix, cotangent: Matrix, first: bool, second: bool, /
    ) -> tuple[Matrix | None, Matrix | None]: ...

def coo_to_csr(
    world: Communicator,
    rows: _Array,
    cols: _Array,
    values: _Array,
    shape: _Ints,
    row_split: _Ints,
    col_split: _Ints,
    /,
) -> Matrix: ...
def read_matrix(
    world: Communicator, path: bytes, dtype: int, rows: _Ints, cols: _Ints, /
) -> Matrix: ...
def read_rows(world: Communicator, path: bytes, split: _Ints, dtype: int, /) -> _Array: ...
def write(path: bytes, matrix: Matrix, /) -> None: ...
def write_rows(world: Communicator, path: bytes, rows: _Array, /) -> None: ...
def matmul(a: Matrix, x: _Array, /) -> _Array: ...
def matmul_vjp(
    a: Matrix, x: _Array, cotangent: _Array, first: bool, second: bool, /
) -> tuple[Matrix | None, _Array | None]: ...

class SolveOptions:
    def __init__(
        self, method: str, preconditioner: str, rtol: float, maxiter: int | None, /
    ) -> None: ...

def solve(
    a: Matrix, b: _Array, options: SolveOptions, x0: _Array, /
) -> tuple[_Array, list[float]]: ...
def solve_vjp(
    a: Matrix, x: _Array, cotangent: _Array, options: SolveOptions, first: bool, second: bool, /
) -> tuple[Matrix | None, _Array | None]: ...
def sddmm(pattern: Matrix, a: _Array, b_transposed: _Array, /) -> Matrix: ...
def sddmm_vjp(
    pattern: Matrix,
    a: _Array,
    b_transposed: _Array,
    cotangent: Matrix,
    first: bool,
    second: bool,
    /,
) -> tuple[_Array | None, _Array | None]: ...
def softmax(a: Matrix, /) -> Matrix: ...
def softmax_vjp(a: Matrix, cotangent: Matrix, /) -> Matrix: ...
def transpose(a: Matrix, /) -> Matrix: ...
def transpose_vjp(a: Matrix, cotangent: Matrix, /) -> Matrix: ...
def sum(world: Communicator, x: _Array, /) -> _Array: ...
