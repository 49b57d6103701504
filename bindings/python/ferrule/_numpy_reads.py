"""What NumPy computes from captured arrays while a function is recorded.

That arithmetic runs at once and is no step of the program, so its result goes stale when those
arrays change. NumPy calls us whenever it allocates a result. The expression that the function is
then evaluating names the arrays that NumPy may have read: a compiled function keeps a copy of each,
and is recorded again when one differs.
"""

import contextlib
import dis
import functools
import itertools
import sys
import weakref
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from types import CodeType, FrameType
from typing import Any, NamedTuple

import numpy as np

from ferrule import _core

# They read no element of their first argument.
_SHAPE_ONLY = frozenset({"len", "empty_like", "zeros_like", "ones_like", "full_like"})
_SPARSE_PARTS = ("data", "indices", "indptr", "coords", "offsets")


class _Copy(NamedTuple):
    array: "weakref.ref[np.ndarray[Any, Any]]"
    elements: np.ndarray[Any, Any]

    def is_stale(self) -> bool:
        array = self.array()
        return array is not None and not np.array_equal(_bits(array), self.elements)


class Reads:
    """The arrays that NumPy has read during the recordings of one compiled function."""

    def __init__(self) -> None:
        self.copies: dict[int, _Copy] = {}

    def have_changed(self) -> bool:
        return any(copy.is_stale() for copy in list(self.copies.values()))

    def add(self, array: np.ndarray[Any, Any]) -> None:
        while isinstance(array.base, np.ndarray):
            array = array.base
        key, copies = id(array), self.copies
        if key not in copies and not array.dtype.hasobject:
            link = weakref.ref(array, lambda _: copies.pop(key, None))
            copies[key] = _Copy(link, _bits(array).copy(order="K"))


class _Recording:
    def __init__(self, reads: Reads | None) -> None:
        self.reads = reads
        self.error: BaseException | None = None

    def note(self, value: Any, name: str) -> None:
        for array in _arrays_in(value, set()):
            if _core.is_written(np.asarray(array)):
                self.error = self.error or TypeError(
                    f"record: NumPy or SciPy computes with {name} after the function has written "
                    "to it with an op. That write happens later, so use Ferrule's ops here too, "
                    "or pass the array as an argument"
                )
            if self.reads is not None:
                self.reads.add(array)

    def note_expression(self, frame: FrameType | None) -> None:
        while frame is not None and _package_of(frame) in ("numpy", "scipy"):
            frame = frame.f_back
        if frame is None or _package_of(frame) == "ferrule":
            return
        scope = {**frame.f_globals, **frame.f_locals}
        for path in _paths_in_expression(frame.f_code, frame.f_lasti):
            self.note(_follow(path, scope), f"'{path[0]}'")


_current: ContextVar[_Recording | None] = ContextVar("ferrule_numpy_reads", default=None)


def watched(reads: Reads | None, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Calls a function that is being recorded. `reads` is None unless it will be replayed."""
    if _current.get() is not None:
        return function(*args, **kwargs)
    recording = _Recording(reads)
    token = _current.set(recording)
    try:
        result = _core.observing_numpy(functools.partial(function, *args, **kwargs))
    finally:
        _current.reset(token)
    if recording.error is not None:
        raise recording.error
    return result


def on_allocation() -> None:
    """_core calls this from NumPy's allocator, which cannot pass an exception on."""
    recording = _current.get()
    if recording is None:
        return
    token = _current.set(None)  # The copies allocate too.
    try:
        recording.note_expression(sys._getframe(1))
    except BaseException as error:
        recording.error = recording.error or error
    finally:
        _current.reset(token)


def note_copied(value: Any, name: str) -> None:
    """For an input whose elements Ferrule itself copies, outside the program."""
    if (recording := _current.get()) is not None:
        recording.note(value, name)


def _package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def _bits(array: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    """So that NaN equals itself."""
    size = array.itemsize
    return np.asarray(array).view(f"u{size}" if size in (1, 2, 4, 8) else f"V{size}")


def _arrays_in(value: Any, seen: set[int]) -> Iterator[np.ndarray[Any, Any]]:
    if isinstance(value, np.ndarray):
        yield value
        return
    if id(value) in seen:
        return
    seen.add(id(value))
    if hasattr(type(value), "nnz"):
        value = [getattr(value, part, None) for part in _SPARSE_PARTS]
    if isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _arrays_in(item, seen)


class _Key(NamedTuple):
    """A subscript, which is a constant or the name of a variable."""

    value: Any
    is_name: bool


def _follow(path: tuple[Any, ...], scope: dict[str, Any]) -> Any:
    """The array or container that a path such as `self.layers[0].w` leads to or through."""
    value = scope.get(path[0])
    for step in path[1:]:
        if isinstance(step, _Key):
            if not isinstance(value, dict | list | tuple):
                break
            with contextlib.suppress(LookupError, TypeError):
                value = value[scope[step.value] if step.is_name else step.value]
        elif step in ("shape", "dtype", "ndim", "size", "nnz"):
            return None
        elif isinstance(value, np.ndarray | dict | list) or hasattr(type(value), "nnz"):
            break
        else:
            value = getattr(value, step, None)
    return value


@functools.lru_cache(maxsize=1024)
def _paths_in_expression(code: CodeType, offset: int) -> list[tuple[Any, ...]]:
    """The variables, with their attributes and subscripts, of the expression that ends here."""
    before = [step for step in dis.get_instructions(code) if step.offset <= offset]
    start, end = _extent(before[-1])
    operands: list[tuple[str, Any]] = []
    for step in before[:-1]:
        # Python 3.13 joins a load to the step before it, and gives both that step's position.
        is_joined = "_LOAD_" in step.opname
        first, last = _extent(step)
        if (start <= first and last <= end) or (is_joined and first[0] == start[0]):
            names = step.argval[step.opname.startswith("STORE") :] if is_joined else [step.argval]
            kind = "LOAD_FAST" if is_joined else "[]" if _is_subscript(step) else step.opname
            operands += [(kind, name) for name in names]
    paths: list[list[Any]] = [[None]]
    for (kind, value), (following, _) in itertools.pairwise([*operands, ("", None)]):
        is_name = kind.startswith(("LOAD_FAST", "LOAD_DEREF", "LOAD_GLOBAL", "LOAD_NAME"))
        if kind in ("LOAD_ATTR", "LOAD_METHOD"):
            paths[-1].append(value)
        elif following == "[]" and kind.startswith("LOAD"):
            paths[-1].append(_Key(value, is_name))
            paths.insert(-1, [value if is_name else None])
        elif kind not in ("[]", "PUSH_NULL", "EXTENDED_ARG"):
            paths.append([value if is_name and paths[-1][-1] not in _SHAPE_ONLY else None])
    return [tuple(path) for path in paths if path[0] is not None]


def _is_subscript(step: dis.Instruction) -> bool:
    return step.opname == "BINARY_SUBSCR" or (step.opname, step.argrepr) == ("BINARY_OP", "[]")


def _extent(step: dis.Instruction) -> tuple[tuple[int, int], tuple[int, int]]:
    """The line and column where its source starts, and where it ends."""
    line, last_line, column, last_column = step.positions or (None,) * 4
    return (line or 0, column or 0), (last_line or 0, last_column or 0)
