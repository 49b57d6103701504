"""The dense ops in NumPy and SciPy: the answers in float64, and those peers' methods in float32."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import scipy.special

from bench.wire import Problem

_COMPOSED: dict[str, Callable[..., Any]] = {
    "gelu": lambda x: x * scipy.special.ndtr(x),
    "lgamma": scipy.special.gammaln,
    "sigmoid": scipy.special.expit,
    "relu": lambda x: np.maximum(x, 0),
    "copy": partial(np.copy, order="C"),
    "mse_loss": lambda a, b: np.square(a - b).mean(),
    "linear_relu": lambda x, weight, bias: np.maximum(x @ weight.T + bias, 0),
    "sum": np.ndarray.sum,  # np.sum adds a microsecond.
}


def function_of(problem: Problem) -> Callable[..., Any]:
    function: Callable[..., Any] = (
        _COMPOSED.get(problem.op)
        or getattr(np, problem.op, None)
        or getattr(scipy.special, problem.op)
    )
    return function if problem.axis is None else partial(function, axis=problem.axis)
