"""How long Ctrl-C can wait in long ops: python -m bench.interrupts.

A timer's signal is always pending, so the longest time between two runs of its handler is the
longest that any signal would have waited. The inputs take up to 12 GB.
"""

import argparse
import contextlib
import functools
import re
import signal
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

import ferrule as fr
from bench.solvers import matrices

LIMIT = 0.2
MANY = 1 << 28
ENTRIES = 1 << 26
Call = tuple[Any, ...]  # An op and its arguments.


@functools.cache
def _pool() -> Any:
    return np.random.default_rng(0).random(MANY, np.float32)


def x(*shape: int) -> Any:
    return _pool()[: np.prod(shape)].reshape(shape)


def picks(count: int, bound: int, seed: int = 0) -> Any:
    return np.random.default_rng(seed).integers(bound, size=count, dtype=np.int32)


def matrix(rows: int, cols: int, entries: int = ENTRIES, seed: int = 0) -> Any:
    with fr.backend("native"):
        triplets = picks(entries, rows, seed), picks(entries, cols, seed + 1), x(entries)
        return fr.coo_to_csr(*triplets, (rows, cols))


def _dense() -> Iterator[tuple[str, Call]]:
    flat, square, column = x(MANY), x(1 << 14, 1 << 14), x(MANY // 2, 2)
    for op in fr.digamma, fr.gelu, fr.copy, fr.sum, fr.var, fr.prod, fr.max, fr.argmax:
        yield "flat", (op, flat)
    for name, given, axis in ("flat", flat, 0), ("down", square, 0), ("two columns", column, 0):
        for along in fr.softmax, fr.log_softmax, fr.logsumexp, fr.std, fr.min:
            yield name, (along, given, axis)
        yield name, (fr.topk, given, len(given) // 8, axis)
        yield name, (fr.roll, given, 5, axis)
    yield "broadcast", (fr.power, square.T, x(1 << 14))
    yield "transposed", (fr.copy, square.T, "C")
    yield "to float64", (fr.astype, flat, "float64")
    yield "flat", (fr.dropout, flat, 0.5, 1)
    yield "flat", (fr.huber_loss, flat, flat[::-1])
    yield "flat", (fr.binary_cross_entropy_with_logits, flat, flat)
    yield "short rows", (fr.cross_entropy, column, picks(len(column), 2))
    yield "one row", (fr.cross_entropy, flat[None], picks(1, 2))
    yield "halves", (fr.concatenate, [column[:, 0], column[:, 1]])
    yield "reflected", (fr.pad, square, 100, "reflect")
    yield "square", (fr.tril, square)
    scattered = picks(MANY // 2, MANY)
    yield "scattered", (fr.take, flat, scattered)
    yield "scattered", (fr.take_along_axis, flat, scattered, 0)
    yield "scattered", (fr.scatter_add, flat, scattered, x(MANY // 2), 0)
    yield "narrow", (fr.embedding, picks(MANY // 4, MANY // 2), column)


def _layers() -> Iterator[tuple[str, Call]]:
    yield "square", (fr.matmul, x(6000, 6000), x(6000, 6000))
    yield "deep", (fr.matmul, x(64, 1 << 22), x(1 << 22, 64))
    yield "integers", (fr.matmul, *[picks(1 << 22, 9).reshape(2048, -1)] * 2)
    yield "square", (fr.linear, x(6000, 6000), x(6000, 6000), x(6000), "relu")
    yield "70,000 tokens", (fr.attention, *[x(70_000, 64)] * 3)
    yield "one query", (fr.attention, x(1, 4), *[x(MANY // 4, 4)] * 2)
    yield "long", (fr.conv1d, x(1, 16, 1 << 22), x(16, 16, 65))
    for name, images in (
        ("one image", x(1, 64, 2048, 2048)),
        ("channels-last", x(16, 512, 512, 64).transpose(0, 3, 1, 2)),
        ("one plane", x(1, 1, 1 << 14, 1 << 14)),
    ):
        channels = images.shape[1]
        for size in 1, 3, 5:
            yield f"{name}, {size}", (fr.conv2d, images, x(channels, channels, size, size))
        yield (
            f"{name}, depthwise",
            (fr.conv2d, images, x(channels, 1, 7, 7), None, 1, 0, 1, channels),
        )
        yield name, (fr.conv_transpose2d, images, x(channels, 1, 3, 3), None, 2)
        yield name, (fr.max_pool2d, images, 9, 1)
        yield name, (fr.avg_pool2d, images, 9, 1)
        yield name, (fr.interpolate, images, None, 1.3, "bilinear")
        yield name, (fr.batch_norm, images)
        yield name, (fr.batch_norm_inference, images, *[x(channels)] * 4)
    for op in fr.layer_norm, fr.rms_norm:
        yield "one line", (op, x(MANY))
        yield "square", (op, x(1 << 14, 1 << 14), x(1 << 14))


def _sparse() -> Iterator[tuple[str, Call]]:
    for name, shape in ("scattered", (1 << 22, 1 << 22)), ("one row", (1, MANY)):
        rows, cols = picks(ENTRIES, shape[0]), picks(ENTRIES, shape[1], 1)
        yield name, (fr.coo_to_csr, rows, cols, x(ENTRIES), shape)
        yield (
            name,
            (fr.CSR, (x(ENTRIES), cols, np.linspace(0, ENTRIES, shape[0] + 1, dtype="i")), shape),
        )
        a, b = matrix(*shape), matrix(*shape, seed=2)
        width = min(32, MANY // shape[1])
        for op in fr.transpose, fr.softmax:
            yield name, (op, a)
        for binary in fr.add, fr.multiply:
            yield name, (binary, a, b)
        yield name, (fr.sum, a, 0)
        yield name, (fr.compress, a, a.data > 0.5)
        yield f"{name}, on the right", (fr.matmul, x(width, shape[0]), a)
        for reduce in "sum", "max":
            yield f"{name}, {reduce}", (fr.spmm, a, x(shape[1], width), reduce)
        yield name, (fr.sddmm, a, x(shape[0], width), x(width, shape[1]))
    yield "wide", (fr.matmul, matrix(1, 1 << 14, 1 << 14), x(1 << 14, 1 << 14))
    yield "sparse", (fr.matmul, *[matrix(1 << 20, 1 << 20, 1 << 23)] * 2)
    yield "dense rows", (fr.matmul, *[matrix(3000, 3000, 1 << 22)] * 2)
    yield "one sparse row", (fr.matmul, matrix(1, 1 << 10, 1 << 12), matrix(1 << 10, MANY // 2))
    yield "square", (fr.from_dense, x(1 << 14, 1 << 14))
    a = matrix(1 << 14, 1 << 14)
    yield "square", (fr.to_dense, a)
    with tempfile.TemporaryDirectory() as folder:
        for name in "a.mtx", "a.mtx.gz":
            small = matrix(1 << 14, 1 << 14, ENTRIES // 8)
            fr.write(Path(folder, name), small)
            yield name, (fr.read, Path(folder, name))


def longest_wait(work: Callable[[], Any], seconds: float) -> tuple[float, Any]:
    """And the work's result, or None if a handler had to stop it after that many seconds."""
    times, result = [time.perf_counter()], None

    def note(*_: object) -> None:
        times.append(time.perf_counter())
        if times[-1] > times[0] + seconds:
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise TimeoutError

    signal.signal(signal.SIGALRM, note)
    with contextlib.suppress(TimeoutError):
        signal.setitimer(signal.ITIMER_REAL, 0.005, 0.005)
        try:
            result = work()
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    return float(np.diff([*times, time.perf_counter()]).max()), result


def _solvers() -> Iterator[tuple[str, Call]]:
    for name in "diffusion-2d-4e6", "elasticity-3d-1e5", "saddle-3d-1e5", "convection-3d-3e5":
        a = fr.CSR(matrices.matrix(name))
        b = np.ones(a.shape[0])
        yield name, (fr.solve, a, b)
        if name.startswith(("diffusion", "elasticity")):
            yield f"{name}, multigrid", (fr.solve, a, b, "cg", "amg")
            yield name, (fr.logdet, a)
            yield name, (fr.eigsh, a, 6, "SA")


def waits(call: Call, seconds: float) -> list[float]:
    """In the op, and in its gradient if it has one and the op was quick enough."""
    op, *arguments = call
    is_integer = op is fr.matmul and arguments[0].dtype.kind == "i"
    if is_integer or op in (fr.CSR, fr.read, fr.argmax):
        return [longest_wait(lambda: op(*arguments), seconds)[0]]
    forward, found = longest_wait(lambda: fr.vjp(op, *arguments), seconds)
    if found is None:
        return [forward]
    y, pullback = found
    return [
        forward,
        longest_wait(lambda: pullback(y[0] if isinstance(y, tuple) else y), seconds)[0],
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--backend", default="native")
    parser.add_argument("--only", default="", help="a pattern for the cases' names")
    parser.add_argument("--seconds", type=float, default=5, help="when a call is stopped")
    options = parser.parse_args()
    longest = []
    for cases in _dense, _layers, _sparse, _solvers:
        for shape, call in cases():
            name = f"{call[0].__name__}, {shape}"
            if not re.search(options.only, name):
                continue
            with fr.backend(options.backend):
                found = waits(call, options.seconds)
            longest.append(max(found))
            mark = " MISSED" if longest[-1] > LIMIT else ""
            print(f"{name}: {', '.join(f'{t:.3f}' for t in found)} s{mark}", flush=True)
    print(f"{len(longest)} cases: median {np.median(longest):.3f} s, longest {max(longest):.3f} s")


if __name__ == "__main__":
    main()
