"""Times cases with one library: python -m bench.every_op.worker WAY.

Each line of its input is a JSON list of cases, and gets a line with a list of their timings. An
empty line gets the recipes and their dtypes.
"""

import importlib
import json
import sys
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import ml_dtypes
import numpy as np
import scipy.sparse as sp
import torch

from bench.every_op.draws import Draw
from bench.every_op.recipes import RECIPES, Recipe
from bench.every_op.table import FLOATS, OPS, Case
from bench.workers.harness import time_calls

SHARE_OF_TIME = 0.15
SAMPLES = 24
Passes = Iterator[Callable[[], Any]]  # The op, and then its gradient for a cotangent.


def mapped(convert: Callable[[Any], Any], given: Any) -> Any:
    if isinstance(given, list):
        return [mapped(convert, item) for item in given]
    return convert(given) if isinstance(given, np.ndarray | sp.sparray) else given


def first(result: Any) -> Any:
    return result[0] if isinstance(result, tuple | list) else result


def to_torch(x: Any) -> Any:
    if sp.issparse(x):
        return torch.sparse_csr_tensor(*map(to_torch, (x.indptr, x.indices, x.data)), x.shape)
    if x.dtype == ml_dtypes.bfloat16:
        return torch.from_numpy(x.view(np.int16)).view(torch.bfloat16)
    return torch.from_numpy(x)


def sample_of(result: Any) -> list[float]:
    """The size of the first result, and some of its elements or stored values."""
    x = first(result)
    if isinstance(x, torch.Tensor):
        x = (x.values() if x.is_sparse_csr else x).detach()
        x = (x.float() if x.dtype == torch.bfloat16 else x).numpy()
    x = np.asarray(x.data if hasattr(x, "indptr") else [] if x is None else x)
    picks = np.random.default_rng(0).integers(max(x.size, 1), size=SAMPLES if x.size else 0)
    return [x.size, *x.flat[picks].astype(float).tolist()]


def cotangent_for(draw: Draw, result: Any) -> Any:
    shape, dtype = tuple(first(result).shape), str(first(result).dtype).removeprefix("torch.")
    return draw.array(*shape, dtype=dtype) if shape else draw.plain(dtype=dtype)


def with_ferrule(case: Case, recipe: Recipe, draw: Draw, arguments: list[Any]) -> Passes:
    fr = importlib.import_module("ferrule")
    op = getattr(fr, case.op)
    arguments = mapped(lambda x: fr.CSR(x) if sp.issparse(x) else x, arguments)
    if case.op == "transpose":  # A pattern remembers its transpose.
        a = arguments[0]
        yield lambda: op(fr.CSR((a.data, a.indices, a.indptr), a.shape))
        return
    yield partial(recipe.ferrule, op, *arguments) if recipe.ferrule else partial(op, *arguments)
    differentiated = partial(fr.vjp, op)
    result, pullback = (
        recipe.ferrule(differentiated, *arguments) if recipe.ferrule else differentiated(*arguments)
    )
    yield partial(pullback, cotangent_for(draw, result))


def with_torch(_: Case, recipe: Recipe, draw: Draw, arguments: list[Any]) -> Passes:
    if recipe.torch is None:
        return
    yield partial(recipe.torch, *mapped(to_torch, arguments))
    leaves = []

    def leaf(x: Any) -> Any:
        tensor = to_torch(x)
        if tensor.is_floating_point():
            leaves.append(tensor.requires_grad_())
        return tensor

    result = first(recipe.torch(*mapped(leaf, arguments)))
    cotangent = to_torch(cotangent_for(draw, result))

    # Unlike autograd.grad, which may return views of the cotangent, this gives each its own memory.
    def backward() -> Any:
        for tensor in leaves:
            tensor.grad = None
        result.backward(cotangent, retain_graph=True)
        return leaves[0].grad

    yield backward


def with_numpy(case: Case, recipe: Recipe, _: Draw, arguments: list[Any]) -> Passes:
    if recipe.numpy and case.dtype != "bfloat16":
        yield partial(recipe.numpy, *arguments)


def measure(way: str, case: Case) -> dict[str, Any]:
    """The shapes, and the seconds and a sample for each pass. A peer may lack any of them."""
    recipe, draw = RECIPES[case.recipe], Draw(case)
    arguments = list(recipe.arguments(draw))
    shapes = ["x".join(map(str, x.shape)) for x in map(first, arguments) if hasattr(x, "shape")]
    has_gradient = OPS[case.op].get("gradient") and case.dtype in FLOATS and recipe.torch
    work = {"ferrule": with_ferrule, "torch": with_torch, "numpy": with_numpy}[way]
    passes: list[tuple[float, list[float]]] = []
    error = ""
    try:
        runs = work(case, recipe, draw, arguments)
        for _, run in zip(
            range(2 if has_gradient and case.op != "sddmm" else 1), runs, strict=False
        ):
            seconds, result = time_calls(run, False, SHARE_OF_TIME)
            passes.append((seconds, sample_of(result) if recipe.is_comparable else []))
    except (RuntimeError, TypeError, ValueError, AttributeError) as refusal:
        error = str(refusal)
    return {"shapes": ", ".join(shapes[:2]), "passes": passes, "error": error}


def main() -> None:
    warnings.simplefilter("ignore")
    for line in sys.stdin:
        reply: Any = {name: recipe.dtypes for name, recipe in RECIPES.items()}
        if line.strip():
            reply = [measure(sys.argv[1], Case(*case)) for case in json.loads(line)]
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
