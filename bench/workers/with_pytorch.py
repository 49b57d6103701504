"""PyTorch's ops on dense and CSR tensors."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import torch

from bench import wire
from bench.workers import pytorch_layers
from bench.workers.harness import Method, as_float32, dense_methods, serve
from bench.workers.pytorch_tensors import tensor_of, view
from bench.workers.pytorch_training import attention, gcn_step, matmul_gradient

_TRAINING: dict[str, Callable[..., Iterator[Method]]] = {
    "matmul_gradient": matmul_gradient,
    "attention": attention,
    "gcn_step": gcn_step,
}


_DENSE: dict[str, Callable[..., Any]] = {
    "gelu": torch._C._nn.gelu,  # What torch.nn.functional calls; it takes out.
    "power": torch.pow,
    "max": torch.amax,
    "var": partial(torch.var, correction=0),
    "relu": partial(torch.clamp_min, min=0),
    "mse_loss": torch.nn.functional.mse_loss,
    "linear_relu": lambda x, weight, bias: torch.nn.functional.linear(x, weight, bias).relu_(),
    "copy": lambda x, out=None: (
        x.clone(memory_format=torch.contiguous_format) if out is None else out.copy_(x)
    ),
}


def _dense(problem: wire.Problem, operands: list[Any]) -> Iterator[Method]:
    function = _DENSE.get(problem.op) or getattr(torch, problem.op)
    if problem.axis is not None:
        function = partial(function, dim=problem.axis)
    takes_out = problem.op not in ("mse_loss", "linear_relu") and problem.work != "dense sum"
    return dense_methods(problem.op, function, operands, lambda y: as_float32(y.numpy()), takes_out)


def _sorted(tensor: Any) -> wire.Matrix:
    """PyTorch has no call to sort a CSR tensor, so SciPy does it in the tensor's memory."""
    matrix = view(tensor)
    matrix.sort_indices()
    return matrix


def _products(a: Any, b: Any) -> Iterator[Method]:
    if a.is_sparse_csr and b.is_sparse_csr:
        yield Method("mm + sort", lambda: _sorted(torch.mm(a, b)))
        yield Method("mm", lambda: torch.mm(a, b), wire.UNSORTED, view)
        return
    c = torch.full((a.shape[0], *b.shape[1:]), torch.nan)
    if b.ndim == 1:
        yield Method("addmv", lambda: torch.addmv(c, a, b, beta=0, out=c), result=view)
        return
    yield Method("addmm", lambda: torch.addmm(c, a, b, beta=0, out=c), result=view)
    if a.is_sparse_csr:
        # A reduction selects PyTorch's own kernel in place of MKL's.
        yield Method("reduce", lambda: torch.sparse.mm(a, b, "sum"), result=view)


def _forward(work: str, operands: list[Any]) -> Iterator[Method]:
    match work, operands:
        case "matmul", (a, b):
            yield from _products(a, b)
        case "add", (a, b):
            yield Method("add", lambda: a + b, result=view)
        case "multiply", (a, b):
            yield Method("mul", lambda: a * b, result=view)
        case "transpose", (a,):
            yield Method("to_sparse_csc", a.to_sparse_csc, result=lambda csc: view(csc.t()))
        case "coo_to_csr", (a,):
            yield Method("to_sparse_csr", a.to_sparse_csr, result=view)
        case "sddmm", (a, left, right):
            sample = partial(torch.sparse.sampled_addmm, a, left, right.T, beta=0)
            yield Method("sampled_addmm", sample, result=view)
            yield Method("in place", partial(sample, out=a), result=view)


def _methods(problem: wire.Problem) -> Iterator[Method]:
    if problem.is_layer:
        yield from pytorch_layers.methods(problem)
        return
    training = _TRAINING.get(problem.work)
    with torch.inference_mode(training is None):
        operands = [tensor_of(operand) for operand in problem.operands]
        if problem.is_dense_op:
            yield from _dense(problem, operands)
        else:
            yield from training(*operands) if training else _forward(problem.work, operands)


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta")
    serve(_methods)
