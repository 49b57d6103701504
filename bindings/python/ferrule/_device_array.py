"""The dense tensor on a GPU."""

from typing import Any, NoReturn

from ferrule import _core
from ferrule._strided import Strided
from ferrule.generated import ops

# DLPack's device types.
CPU, CUDA, OPENCL, HIP, CUDA_MANAGED = 1, 2, 4, 10, 13
# The library's name for the default stream that waits for all others, which is also CUDA's.
LEGACY_STREAM = 1


class DeviceArray(Strided):
    """A dense tensor in a GPU's memory, from `to_device` or from an op on such tensors.

    Slicing, `transpose` and `reshape` give views, as NumPy's do. Only `to_host` reads elements.
    """

    __module__ = "ferrule"
    __slots__ = ("__weakref__",)

    def __init__(self, *_: object) -> None:
        raise TypeError("a DeviceArray is made by ferrule.to_device")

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
