"""The value that stands for a tensor or a number while a function is recorded."""

import math
import operator
import sys
from collections.abc import Callable
from typing import Any, NoReturn, Self

import numpy as np

from ferrule import _convert, _dtypes
from ferrule._csr import CSR, is_scipy_matrix
from ferrule._strided import Strided, row_major, unpacked
from ferrule.generated import ops
from ferrule.generated.table import OPS

# NumPy's functions that are methods here.
_VIEWS = frozenset({"reshape", "transpose", "swapaxes", "squeeze", "ravel", "dot"})
_OTHER_NAMES = {"absolute": "abs", "amax": "max", "amin": "min", "concat": "concatenate"}
# Python's integers do not wrap, and a function may branch on these.
_ON_INTEGERS: dict[Any, Any] = {
    ops.power: operator.pow,
    ops.floor_divide: operator.floordiv,
    ops.remainder: operator.mod,
}


def _is_number(value: object) -> bool:
    return type(value) in (int, float, bool) or getattr(value, "_is_number", False)


def _promoted(op: Callable[..., Any], a: Any, b: Any) -> tuple[Any, Any]:
    """Both in the dtype that NumPy's operator would compute in; the ops never promote."""
    a, b = (np.asarray(x) if isinstance(x, list | tuple) else x for x in (a, b))
    tensors = [x.dtype for x in (a, b) if not _is_number(x) and not _convert.is_number(x)]
    if not tensors:
        return a, b
    dtype = tensors[0] if tensors[0] == tensors[-1] else np.result_type(*tensors)
    numbers = [
        np.result_type(getattr(x, "dtype", type(x)))
        for x in (a, b)
        if _is_number(x) or _convert.is_number(x)
    ]
    if not _dtypes.is_floating(dtype):
        if op is ops.divide or any(kind.kind == "f" for kind in numbers):
            dtype = np.dtype(np.float64)
        elif dtype.kind == "b" and any(kind.kind != "b" for kind in numbers):
            dtype = np.dtype(np.int64)
    a, b = (
        x if _is_number(x) or _convert.is_number(x) or x.dtype == dtype else ops.astype(x, dtype)
        for x in (a, b)
    )
    return a, b


def _is_whole_number(value: Any) -> bool:
    return type(value) is int or (_is_number(value) and getattr(value, "dtype", None) == np.int64)


def _apply(op: Callable[..., Any], a: Any, b: Any) -> Any:
    if op in _ON_INTEGERS and _is_whole_number(a) and _is_whole_number(b):
        return _ON_INTEGERS[op](operator.index(a), operator.index(b))
    result = op(*_promoted(op, a, b))
    is_number = all(_is_number(x) or _convert.is_number(x) for x in (a, b))
    return result._as_number() if is_number and result.dtype != np.bool_ else result


def _operator(op: Callable[..., Any], reflected: bool = False) -> Callable[[Any, Any], Any]:
    def method(self: Any, other: Any) -> Any:
        is_operand = (
            isinstance(other, CSR | list | tuple)
            or hasattr(other, "dtype")
            or _convert.is_number(other)
        )
        if not is_operand:
            return NotImplemented
        if is_scipy_matrix(other):
            other = CSR(other, copy=False)
        return _apply(op, other, self) if reflected else _apply(op, self, other)

    return method


def _in_place(op: Callable[..., Any]) -> Callable[[Any, Any], Any]:
    def method(self: Any, other: Any) -> Any:
        if self._is_number:
            return _apply(op, self, other)
        a, b = _promoted(op, self, other)
        if a is self:
            return op(a, b, out=self)
        if not np.can_cast(a.dtype, self.dtype, "same_kind"):
            raise TypeError(
                f"{op.__name__}: got a result of dtype {a.dtype}, which {self.dtype} cannot hold"
            )
        return ops.astype(op(a, b), self.dtype, out=self)

    return method


def _method(op: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *args, **kwargs: op(self, *args, **kwargs)


class Recorded(Strided):
    """What `grad`, `vjp`, `jvp` and `compile` give a function, and what ops return inside it.

    It has a shape, a dtype, and NumPy's operators, indexing and views, but no elements.
    """

    __module__ = "ferrule"
    __slots__ = ("__weakref__",)
    __array_priority__ = 100

    def __init__(self, *_: object) -> None:
        raise TypeError("a Recorded is made by ferrule.grad, vjp, jvp or compile")

    __add__, __radd__, __iadd__ = _operator(ops.add), _operator(ops.add, True), _in_place(ops.add)
    __sub__, __rsub__ = _operator(ops.subtract), _operator(ops.subtract, True)
    __mul__, __rmul__ = _operator(ops.multiply), _operator(ops.multiply, True)
    __truediv__, __rtruediv__ = _operator(ops.divide), _operator(ops.divide, True)
    __pow__, __rpow__ = _operator(ops.power), _operator(ops.power, True)
    __matmul__, __rmatmul__ = _operator(ops.matmul), _operator(ops.matmul, True)
    __isub__, __imul__ = _in_place(ops.subtract), _in_place(ops.multiply)
    __itruediv__, __ipow__ = _in_place(ops.divide), _in_place(ops.power)
    __lt__, __le__ = _operator(ops.less), _operator(ops.less_equal)
    __gt__, __ge__ = _operator(ops.greater), _operator(ops.greater_equal)
    __eq__, __ne__ = _operator(ops.equal), _operator(ops.not_equal)
    __and__ = __rand__ = _operator(ops.bitwise_and)
    __or__ = __ror__ = _operator(ops.bitwise_or)
    __xor__ = __rxor__ = _operator(ops.bitwise_xor)
    __lshift__, __rlshift__ = _operator(ops.left_shift), _operator(ops.left_shift, True)
    __rshift__, __rrshift__ = _operator(ops.right_shift), _operator(ops.right_shift, True)
    __floordiv__, __rfloordiv__ = _operator(ops.floor_divide), _operator(ops.floor_divide, True)
    __mod__, __rmod__ = _operator(ops.remainder), _operator(ops.remainder, True)
    __invert__ = _method(ops.invert)
    __hash__ = object.__hash__

    sum, mean, prod = _method(ops.sum), _method(ops.mean), _method(ops.prod)
    max, min, var, std = _method(ops.max), _method(ops.min), _method(ops.var), _method(ops.std)
    argmax, argmin = _method(ops.argmax), _method(ops.argmin)
    cumsum, cumprod, argsort = _method(ops.cumsum), _method(ops.cumprod), _method(ops.argsort)
    any, all, nonzero = _method(ops.any), _method(ops.all), _method(ops.nonzero)
    astype, clip, take = _method(ops.astype), _method(ops.clip), _method(ops.take)

    def __neg__(self) -> Any:
        return self._like(ops.negative(self))

    def __abs__(self) -> Any:
        return self._like(ops.abs(self))

    def __pos__(self) -> Any:
        return self._like(ops.copy(self))

    def _like(self, result: Any) -> Any:
        return result._as_number() if self._is_number else result

    def copy(self, order: Any = "C") -> Any:
        return ops.copy(self, order)

    def dot(self, other: Any) -> Any:
        if max(self.ndim, np.ndim(other)) > 2:
            raise TypeError("dot: got more than two axes; see @")
        return self @ other if self.ndim > 0 and np.ndim(other) > 0 else self * other

    @property
    def mT(self) -> Self:  # noqa: N802
        return self.swapaxes(-1, -2)

    def swapaxes(self, axis1: int, axis2: int) -> Self:
        order = list(range(self.ndim))
        first, second = (
            np.lib.array_utils.normalize_axis_index(axis, self.ndim) for axis in (axis1, axis2)
        )
        order[first], order[second] = second, first
        return self.transpose(order)

    def squeeze(self, axis: Any = None) -> Self:
        return self.reshape(np.broadcast_to(False, self.shape).squeeze(axis).shape)

    def ravel(self) -> Self:
        ordered = zip(self.shape, self._steps, row_major(self.shape), strict=True)
        is_view = all(extent == 1 or step == plain for extent, step, plain in ordered)
        source: Self = self if is_view else self.copy()
        return source.reshape(self.size)

    def flatten(self) -> Any:
        return self.copy().ravel()

    def _broadcast_to(self, shape: Any) -> Self:
        extents = np.broadcast_to(np.broadcast_to(False, self.shape), unpacked((shape,))).shape
        steps = [step * (extent != 1) for extent, step in zip(self.shape, self._steps, strict=True)]
        return self._restrided(extents, [0] * (len(extents) - self.ndim) + steps, 0)

    def __getitem__(self, key: Any) -> Any:
        """NumPy's basic indexing, and arrays of integers that stand next to one another."""
        keys = key if isinstance(key, tuple) else (key,)
        if not any(map(_is_array, keys)):
            view: Any = super().__getitem__(key)
            is_element = view.ndim == 0 and not any(item is ... for item in keys)
            return ops.copy(view) if is_element else view
        places = [
            i for i, item in enumerate(keys) if not (isinstance(item, slice | None) or item is ...)
        ]
        indices = [keys[i] if isinstance(keys[i], Strided) else np.asarray(keys[i]) for i in places]
        if any(index.dtype == np.bool_ for index in indices):
            raise TypeError(
                "got a mask as an index, which makes the shape depend on values; see ferrule.where"
            )
        if places[-1] - places[0] >= len(places):
            raise TypeError("got index arrays with a slice between them; transpose first")
        before, after = keys[: places[0]], keys[places[-1] + 1 :]
        whole: Any = super().__getitem__((*before, *[slice(None)] * len(places), *after))
        axis = (
            whole.ndim - len(after) - len(places)
            if any(item is ... for item in before)
            else len(before)
        )
        if len(indices) == 1:
            return ops.take(whole, indices[0], axis)
        shape = np.broadcast_shapes(*(index.shape for index in indices))
        spreads: list[Any] = [ops.copy(np.broadcast_to(index, shape), "C") for index in indices]
        flat = [index.reshape(math.prod(shape)) for index in spreads]
        taken: Any = ops.take(whole, flat[0], axis)
        for index in flat[1:]:
            spread = index.reshape([1] * axis + [len(index)] + [1] * (taken.ndim - axis - 1))
            taken = ops.take_along_axis(taken, spread, axis + 1).squeeze(axis + 1)
        return taken.reshape(*taken.shape[:axis], *shape, *taken.shape[axis + 1 :])

    def __setitem__(self, key: Any, value: Any) -> None:
        keys = key if isinstance(key, tuple) else (key,)
        keys = tuple(
            operator.index(item) if isinstance(item, Recorded) and item.ndim == 0 else item
            for item in keys
        )
        if any(map(_is_array, keys)):
            raise TypeError(
                "got an index array to assign through; see ferrule.scatter_add and ferrule.where"
            )
        part: Any = super().__getitem__(keys)
        given = value.reshape(value.shape) if isinstance(value, Strided) else np.asarray(value)
        source: Any = ops.astype(given, self.dtype)
        ops.copy(source._broadcast_to(part.shape), out=part)

    def __index__(self) -> int:
        """An integer argument that decides a shape or a loop. Another value records anew."""
        if not self._is_number or self.dtype != np.int64:
            self._refuse()
        return operator.index(self._fix())

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **kwargs: Any) -> Any:
        op = _op_for(ufunc.__name__ if method == "__call__" else f"{ufunc.__name__}.{method}")
        (out,) = kwargs.pop("out", (None,))
        if isinstance(out, np.ndarray):
            raise TypeError(
                f"{ufunc.__name__}: got a recorded value to write into a NumPy array, whose later "
                "arithmetic would not see it. Write a = a + x for a += x, or pass the array as an "
                "argument"
            )
        if out is not None or kwargs or len(inputs) == 1:
            return op(*(_promoted(op, *inputs) if len(inputs) == 2 else inputs), out=out, **kwargs)
        return _apply(op, *inputs)

    def __array_function__(self, function: Any, _: object, args: Any, kwargs: Any) -> Any:
        name = function.__name__
        if name in ("shape", "ndim", "size") and len(args) == 1:
            return getattr(self, name)
        if name == "broadcast_to":
            return self._broadcast_to(*args[1:], **kwargs)
        if name == "expand_dims":
            return self.reshape(
                np.expand_dims(np.broadcast_to(False, self.shape), *args[1:], **kwargs).shape
            )
        if name == "dot" and args[0] is not self:
            return Recorded.dot(args[0], args[1])
        if name in _VIEWS:
            if kwargs.pop("order", "C") != "C":
                raise TypeError(f"numpy.{name}: a recorded value has only the order 'C'")
            return getattr(self, name)(*args[1:], *kwargs.values())
        return _op_for(name)(*args, **kwargs)

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError(
            "a recorded value has no elements, so nothing can branch on it or read it; use "
            "ferrule.where, or return it. If it has escaped from its function, return it instead"
        )

    __bool__ = __float__ = __int__ = __complex__ = __contains__ = _refuse
    __reduce__ = __dlpack__ = item = tolist = _refuse

    def __array__(self, *_: object, **__: object) -> Any:
        # SciPy's `a @ x` converts x, and asks x for the product only if that gives an object.
        if sys._getframe(1).f_code.co_name != "_matmul_dispatch":
            self._refuse()
        return np.empty((), object)

    def __deepcopy__(self, _: object = None) -> Any:
        return +self

    __copy__ = __deepcopy__

    def __format__(self, specification: str) -> str:
        return self._refuse() if specification else repr(self)

    def __repr__(self) -> str:
        if self._is_number:
            return f"<ferrule.Recorded number dtype={self.dtype}>"
        return f"<ferrule.Recorded shape={self.shape} dtype={self.dtype}>"


def _is_array(key: object) -> bool:
    return isinstance(key, np.ndarray | Strided | list)


def _op_for(name: str) -> Any:
    own = _OTHER_NAMES.get(name, name)
    if own not in OPS or own in ("compress", "put_along_axis"):
        raise TypeError(
            f"numpy.{name}: got a recorded value, which has no elements, "
            "and Ferrule has no op that does the same"
        )
    return getattr(ops, own)
