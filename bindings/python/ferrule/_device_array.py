"""The dense tensor on a GPU."""

import math
import operator
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

import numpy as np

from ferrule import _core
from ferrule.generated import ops

# DLPack's device types.
CPU, CUDA, OPENCL, HIP, CUDA_MANAGED = 1, 2, 4, 10, 13
# The library's name for the default stream that waits for all others, which is also CUDA's.
LEGACY_STREAM = 1
_NAMES = {CUDA: "cuda", OPENCL: "opencl", HIP: "hip"}


class DeviceArray(_core.DeviceView):
    """A dense tensor in a GPU's memory, from `to_device` or from an op on such tensors.

    Slicing, `transpose` and `reshape` give views, as NumPy's do. Only `to_host` reads elements.
    """

    __module__ = "ferrule"
    __slots__ = ("__weakref__",)

    def __init__(self, *_: object) -> None:
        raise TypeError("a DeviceArray is made by ferrule.to_device")

    @property
    def device(self) -> str:
        """A name that `to_device` takes, such as "cuda:0"."""
        kind, number = self.__dlpack_device__()
        return f"{_NAMES[kind]}:{number}"

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def strides(self) -> tuple[int, ...]:
        """In bytes."""
        return tuple(step * self.dtype.itemsize for step in self._steps)

    @property
    def T(self) -> "DeviceArray":  # noqa: N802
        return self.transpose()

    def transpose(self, *axes: Any) -> "DeviceArray":
        """The view with these axes in this order, by default the reverse one."""
        order = np.lib.array_utils.normalize_axis_tuple(
            _unpacked(axes) or range(self.ndim)[::-1], self.ndim
        )
        if len(order) != self.ndim:
            raise ValueError(f"transpose: got axes {order}, expected all {self.ndim}")
        return self._restrided([self.shape[i] for i in order], [self._steps[i] for i in order], 0)

    def reshape(self, *shape: Any) -> "DeviceArray":
        """The elements by rows in another shape: a view if they lie so, and otherwise a copy."""
        extents = np.broadcast_to(False, self.shape).reshape(_unpacked(shape)).shape
        pairs = zip(self.shape, self._steps, _row_major(self.shape), strict=True)
        is_row_major = all(extent <= 1 or step == wanted for extent, step, wanted in pairs)
        source: Any = self if is_row_major else ops.copy(self, "C")
        view: DeviceArray = source._restrided(extents, _row_major(extents), 0)
        return view

    def __getitem__(self, key: Any) -> "DeviceArray":
        """Takes integers, slices, `...` and None; ferrule.take takes arrays."""
        keys = key if isinstance(key, tuple) else (key,)
        for item in keys:
            is_integer = isinstance(item, int | np.integer) and not isinstance(item, bool)
            if not (is_integer or isinstance(item, slice | None) or item is ...):
                raise TypeError(f"got a {type(item).__name__} as an index; see ferrule.take")
        shape = np.broadcast_to(False, self.shape)[keys].shape  # NumPy raises for a bad key.
        axes = list(zip(self.shape, self._steps, strict=True))
        skipped = len(axes) - sum(item is not None and item is not ... for item in keys)
        steps: list[int] = []
        shift = 0
        for item in keys:
            if item is None:
                steps.append(0)
            elif item is ...:
                steps += [axes.pop(0)[1] for _ in range(skipped)]
            else:
                extent, step = axes.pop(0)
                chosen = range(extent)[item]
                if isinstance(chosen, range):
                    steps.append(chosen.step * step if len(chosen) > 1 else step)
                shift += (chosen.start if isinstance(chosen, range) else chosen) * step
        return self._restrided(shape, steps + [step for _, step in axes], shift)

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("got a DeviceArray of rank 0, which has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator["DeviceArray"]:
        return map(self.__getitem__, range(len(self)))

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        """Shares the memory with a reader on the same CUDA or HIP device, in its stream's order."""
        del max_version  # A reader of any version takes the first kind of capsule.
        own = self.__dlpack_device__()
        if own[0] == OPENCL or (dl_device is not None and tuple(dl_device) != own):
            raise BufferError(f"the tensor is on {self.device}; see ferrule.to_host")
        source: Any = ops.copy(self, "C") if copy else self
        # PyTorch has neither.
        if source._is_read_only or min(source._steps, default=0) < 0:
            raise BufferError("the tensor is read-only or has a negative stride; see ferrule.copy")
        return source._export(0 if stream == -1 else stream or LEGACY_STREAM)

    def __array__(self, *_: object, **__: object) -> NoReturn:
        raise TypeError(f"the tensor is on {self.device}, and nothing moves unasked; see to_host")

    __bool__ = __float__ = __int__ = __reduce__ = __array__

    def __eq__(self, other: object) -> NoReturn:
        raise TypeError("a DeviceArray has no operators; see ferrule.equal")

    __ne__ = __contains__ = __eq__
    __hash__ = object.__hash__

    def __deepcopy__(self, _: object = None) -> Any:
        return ops.copy(self)

    __copy__ = __deepcopy__

    def __repr__(self) -> str:
        return f"<ferrule.DeviceArray shape={self.shape} dtype={self.dtype} device={self.device}>"


def is_on_gpu(value: Any) -> bool:
    """Whether DLPack places it on a CUDA or HIP device."""
    kind = value.__dlpack_device__()[0] if hasattr(value, "__dlpack_device__") else CPU
    return kind in (CUDA, CUDA_MANAGED, HIP)


def borrowed(value: Any) -> DeviceArray:
    """The memory of another library's tensor, once the current stream may use it."""
    kind, number = value.__dlpack_device__()
    stream = _core.stream_on((HIP if kind == HIP else CUDA, number))
    array: DeviceArray = imported(
        value, stream=0 if (kind, stream) == (HIP, LEGACY_STREAM) else stream
    )
    return array


def imported(value: Any, **options: object) -> Any:
    """An ndarray or a DeviceArray on the memory that `value.__dlpack__(**options)` shares."""
    try:
        capsule = value.__dlpack__(**options, max_version=(1, 0))
    except TypeError:  # Before version 1, DLPack had no such argument.
        capsule = value.__dlpack__(**options)
    return _core.import_dlpack(capsule)


def _unpacked(arguments: tuple[Any, ...]) -> tuple[int, ...]:
    is_packed = len(arguments) == 1 and isinstance(arguments[0], Sequence)
    return tuple(map(operator.index, arguments[0] if is_packed else arguments))


def _row_major(shape: Sequence[int]) -> list[int]:
    return [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
