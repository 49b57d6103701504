"""The ops, their plans and their gradients."""

from collections.abc import Callable, Iterable
from typing import Any, overload

import numpy as np

from ferrule import _arrays, _mpi
from ferrule._types import Array, Dense
from ferrule.mpi._communicator import Communicator, in_step
from ferrule.mpi._matrix import Matrix, dense


def _spread(value: object, where: str) -> Matrix:
    if not isinstance(value, Matrix):
        raise TypeError(f"{where}: got {type(value).__name__}, expected a ferrule.mpi.Matrix")
    return value


def _world(value: object, op: str) -> Communicator:
    """Without a matrix there is no communicator, so this fails on one rank alone."""
    return _spread(value, f"{op}: the first argument")._world


@overload
def matmul(a: Matrix, x: Matrix) -> Matrix: ...
@overload
def matmul(a: Matrix, x: Dense) -> Array: ...
def matmul(a: Matrix, x: "Matrix | Dense") -> "Matrix | Array":
    """`a @ x`, where the rows of `x` are split like the columns of `a`."""
    return _spread(a, "matmul: argument 'a'") @ x


def _factors(a: Dense, b: Dense) -> tuple[Array, Array]:
    where = "sddmm: argument 'b'"
    array = _arrays.readable(b, where)
    if array.ndim != 2:
        raise ValueError(f"{where}: got shape {list(array.shape)}, expected rank 2")
    return dense(a, "sddmm: argument 'a'"), dense(array.T, where)


def sddmm(pattern: Matrix, a: Dense, b: Dense) -> Matrix:
    """`a @ b` at the pattern's entries: `a` has this rank's rows of it, and `b` its columns."""
    with _world(pattern, "sddmm")._in_step():
        return Matrix._of(pattern._world, _mpi.sddmm(pattern._handle, *_factors(a, b)))


def _solve_options(
    method: str = "cg",
    preconditioner: str = "none",
    rtol: float = 1e-8,
    maxiter: int | None = None,
    **_: object,
) -> _mpi.SolveOptions:
    return _mpi.SolveOptions(method, preconditioner, rtol, maxiter)


def solve(
    a: Matrix,
    b: Dense,
    *,
    method: str = "cg",
    preconditioner: str = "none",
    rtol: float = 1e-8,
    maxiter: int | None = None,
    x0: Dense | None = None,
    residuals: list[float] | None = None,
) -> Array:
    """The vector x with `a @ x = b`, by an iterative method of `ferrule.solve`, with the
    preconditioner "none" or "jacobi". The list `residuals` gets the one of each iteration."""
    with _world(a, "solve")._in_step():
        side = dense(b, "solve: argument 'b'")
        start = np.zeros_like(side) if x0 is None else dense(x0, "solve: argument 'x0'")
        options = _solve_options(method, preconditioner, rtol, maxiter)
        x, history = _mpi.solve(a._handle, side, options, start)
    if residuals is not None:
        residuals[:] = history
    return x


def softmax(a: Matrix) -> Matrix:
    """Over each row's stored entries."""
    with _world(a, "softmax")._in_step():
        return Matrix._of(a._world, _mpi.softmax(a._handle))


def transpose(a: Matrix) -> Matrix:
    """The pattern keeps its transpose, so after the first call only the values move."""
    return _spread(a, "transpose: argument 'a'").T


def sum(world: Communicator, x: Dense) -> Array:
    """The sum of the ranks' arrays, with the same bits on each."""
    with in_step(world):
        return _mpi.sum(world._handle, dense(x, "sum: argument 'x'"))


class _DensePlan:
    def __init__(self, a: Matrix, x: Dense) -> None:
        self._world = a._world
        self._handle = _mpi.Plan(a._handle, dense(x, "matmul: argument 'x'"))

    def __call__(self, x: Dense) -> Array:
        with self._world._in_step():
            return self._handle(dense(x, "matmul: argument 'x'"))


class _SparsePlan:
    def __init__(self, a: Matrix, b: Matrix) -> None:
        self._world = a._world
        self._handle = _mpi.SparsePlan(a._handle, b._handle)

    def __call__(self, a: Matrix, b: Matrix) -> Matrix:
        with self._world._in_step():
            left, right = _spread(a, "matmul: argument 'a'"), _spread(b, "matmul: argument 'b'")
            return Matrix._of(self._world, self._handle(left._handle, right._handle))


def plan(a: Matrix, x: "Matrix | Dense") -> Callable[..., Any]:
    """Prepares `a @ x`.

    With a dense `x` it binds a copy of `a`, and is called as `plan(x)` on that shape and dtype.
    With a matrix it is called as `plan(a, x)` on new values of the patterns, and `vjp` takes it.
    """
    with _world(a, "plan")._in_step():
        return _SparsePlan(a, x) if isinstance(x, Matrix) else _DensePlan(a, x)


def _gradients(op: Any, args: tuple[Any, ...], cotangent: Any, wrt: list[int]) -> tuple[Any, ...]:
    """An item for each argument."""
    first, where = args[0]._handle, "argument 'cotangent'"
    if op is sum:
        return None, np.array(dense(cotangent, where))
    if op is matmul:
        x, dy = dense(args[1], "matmul: argument 'x'"), dense(cotangent, where)
        return _mpi.matmul_vjp(first, x, dy, 0 in wrt, 1 in wrt)
    if op is solve:
        return _mpi.solve_vjp(first, args[1], dense(cotangent, where), args[2], 0 in wrt, 1 in wrt)
    sparse = _spread(cotangent, where)._handle
    if op is sddmm:
        zeros = first.with_values(np.zeros_like(first.values)) if 0 in wrt else None
        return zeros, *_mpi.sddmm_vjp(first, *_factors(*args[1:]), sparse, 1 in wrt, 2 in wrt)
    if isinstance(op, _SparsePlan):
        return op._handle.vjp(first, args[1]._handle, sparse, 0 in wrt, 1 in wrt)
    return ((_mpi.softmax_vjp if op is softmax else _mpi.transpose_vjp)(first, sparse),)


def _snapshot(argument: Any) -> Any:
    if isinstance(argument, Matrix):
        return argument.with_values(argument.data.copy())
    return np.array(_arrays.readable(argument, "vjp"))


def vjp(
    op: Callable[..., Any], /, *args: Any, wrt: Iterable[int] | None = None, **options: Any
) -> tuple[Any, Callable[[Any], tuple[Any, ...]]]:
    """As `ferrule.vjp`, for this module's ops. The cotangent of a Matrix is one, of any pattern."""
    if isinstance(op, _DensePlan):
        raise TypeError("vjp: got a plan with a dense operand, expected matmul itself")
    first: Any = args[0] if args else None
    world = first if op is sum else _world(first, "vjp")
    with in_step(world):
        if op not in (matmul, sddmm, softmax, solve, transpose, sum) and not isinstance(
            op, _SparsePlan
        ):
            raise TypeError(
                f"vjp: got {op!r}, expected an op of ferrule.mpi, or a plan of two matrices"
            )
        allowed = list(range(op is sum, len(args)))
        positions = allowed if wrt is None else list(wrt)
        if not set(positions) <= set(allowed):
            raise ValueError(f"vjp: argument 'wrt': got {positions}, expected some of {allowed}")
        if op is matmul and len(args) == 2 and isinstance(args[1], Matrix):
            op = _SparsePlan(*args)
        result = op(*args, **options)
        if op is solve:
            args = _snapshot(first), np.array(result), _solve_options(**options)
        elif op is not sum and op is not transpose:  # The others' gradients read their arguments.
            args = tuple(map(_snapshot, args))

    def pullback(cotangent: Any) -> tuple[Any, ...]:
        with world.together() if op is sum else world._in_step():
            found = _gradients(op, args, cotangent, positions)
        chosen = (found[position] for position in positions)
        return tuple(Matrix._of(world, g) if isinstance(g, _mpi.Matrix) else g for g in chosen)

    return result, pullback
