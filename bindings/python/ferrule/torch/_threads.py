"""Runs the library's kernels on PyTorch's OpenMP threads, which spin after each of its ops and
would otherwise hold the cores that the library's own pool needs."""

import ctypes

import torch

from ferrule import _core


def share_with_pytorch() -> None:
    # A symbol is sought in a library's dependencies too. The runtimes of LLVM and Intel have GCC's
    # entry points as well; a PyTorch without OpenMP has none, and the pool stays.
    library = ctypes.CDLL(torch._C.__file__)
    functions = [getattr(library, name, None) for name in ("GOMP_parallel", "omp_get_max_threads")]
    if all(functions):
        _core.share_openmp(*(ctypes.cast(f, ctypes.c_void_p).value or 0 for f in functions if f))
