"""Ferrule's dense ops from Python, as their peers are called."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import ferrule as fr
from bench import wire
from bench.workers import ferrule_layers
from bench.workers.harness import Method, as_float32, dense_methods, serve

_COMPOSED: dict[str, Callable[..., Any]] = {
    "copy": partial(fr.copy, order="C"),
    "linear_relu": partial(fr.linear, activation="relu"),
}


def _methods(problem: wire.Problem) -> Iterator[Method]:
    if problem.is_layer:
        return ferrule_layers.methods(problem)
    function = _COMPOSED.get(problem.op) or getattr(fr, problem.op)
    if problem.axis is not None:
        function = partial(function, axis=problem.axis)
    # Like PyTorch's, the operands lie in the library's own, aligned memory.
    operands = [fr.copy(x) for x in problem.operands]
    return dense_methods(problem.op, function, operands, as_float32, takes_out=True)


if __name__ == "__main__":
    serve(_methods)
