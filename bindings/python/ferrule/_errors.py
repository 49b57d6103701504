"""The exceptions that Python has no class for."""


class BackendError(RuntimeError):
    """No permitted back end takes the op. The message has their reasons."""

    __module__ = "ferrule"


class FileError(OSError, ValueError):
    """The system refused to open, read or write a file."""

    __module__ = "ferrule"


# The exception of each status of the C ABI, from 1 on. An interrupt raises its handler's own.
BY_STATUS = (ValueError, TypeError, MemoryError, BackendError, FileError, RuntimeError)
