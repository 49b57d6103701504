"""PyTorch's OpenMP threads spin after each of its ops, and would hold the cores that the library's
own pool needs. So the calls that are made through this package run on them."""

import ctypes
import os

import torch

from ferrule import _core


def share_with_pytorch() -> None:
    # A symbol is sought in a library's dependencies too. The runtimes of LLVM and Intel have GCC's
    # entry points as well; a PyTorch without OpenMP has none, and the pool stays.
    library = ctypes.CDLL(torch._C.__file__)
    functions = [getattr(library, name, None) for name in ("GOMP_parallel", "omp_get_max_threads")]
    if all(functions):
        _core.share_openmp(*(ctypes.cast(f, ctypes.c_void_p).value or 0 for f in functions if f))
        if hasattr(os, "register_at_fork"):  # The runtime would wait for threads that are gone.
            os.register_at_fork(after_in_child=lambda: _core.share_openmp(0, 0))
