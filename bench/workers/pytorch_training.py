"""PyTorch's gradients: by autograd alone, and with backward passes that keep their transposes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import torch

from bench import wire
from bench.workers.harness import Method
from bench.workers.pytorch_tensors import Transposer, product, views, with_values

# A reduction selects PyTorch's own kernels in place of MKL's. With 32-bit indices their gradient is
# wrong once rows times columns passes 2^31.
_PRODUCTS = {
    "autograd": (torch.sparse.mm, torch.int32),
    "autograd, reduce": (partial(torch.sparse.mm, reduce="sum"), torch.int64),
}


def _indexed(a: Any, dtype: Any) -> Any:
    pattern = a.crow_indices().to(dtype), a.col_indices().to(dtype)
    return torch.sparse_csr_tensor(*pattern, a.values(), size=a.shape, check_invariants=False)


def _sampled(a: Any, left: Any, right: Any) -> Any:
    return torch.sparse.sampled_addmm(a, left, right.T, beta=0)


def _backward(name: str, multiply: Callable[..., Any], a: Any, b: Any, cotangent: Any) -> Method:
    inputs = [x.detach().requires_grad_() for x in (a, b)]
    run = partial(torch.autograd.grad, multiply(*inputs), inputs, cotangent, retain_graph=True)
    return Method(name, run, result=views)


def matmul_gradient(a: Any, b: Any, cotangent: Any) -> Iterator[Method]:
    if b.is_sparse_csr:  # Only COO tensors have this gradient.
        coo = (x.to_sparse_coo().coalesce() for x in (a, b, cotangent))
        yield _backward("autograd, COO", torch.sparse.mm, *coo)
        return
    for name, (multiply, index_dtype) in _PRODUCTS.items():
        yield _backward(name, multiply, _indexed(a, index_dtype), b, cotangent)
    transpose = Transposer(a)

    def by_hand() -> tuple[Any, ...]:
        return _sampled(a, cotangent, b), product(transpose(a.values()), cotangent)

    yield Method("by hand", by_hand, wire.PLANNED, views)


def attention(a: Any, q: Any, k: Any, v: Any, cotangent: Any) -> Iterator[Method]:
    """CSR tensors have no softmax, so it is made of reductions over rows.

    Autograd through CSR tensors made from new values is left out: on graphs of 20,000 nodes it
    takes over ten times as long as on edge lists.
    """
    rows, cols = a.to_sparse_coo().indices()
    transpose = Transposer(a)

    def each_row(reduction: str, values: Any) -> Any:
        start = values.new_full(a.shape[:1], -torch.inf if reduction == "amax" else 0)
        return start.scatter_reduce_(0, rows, values, reduction).index_select(0, rows)

    def softmax(scores: Any) -> Any:
        powers = (scores - each_row("amax", scores.detach())).exp()
        return powers / each_row("sum", powers)

    def by_edges() -> tuple[Any, ...]:
        inputs = [x.detach().requires_grad_() for x in (q, k, v)]
        at_edges = [x.index_select(0, i) for x, i in zip(inputs, (rows, cols, cols), strict=True)]
        weights = softmax((at_edges[0] * at_edges[1]).sum(1))
        result = torch.zeros_like(q).index_add_(0, rows, weights[:, None] * at_edges[2])
        return result, *torch.autograd.grad(result, inputs, cotangent)

    def by_hand() -> tuple[Any, ...]:
        weights = softmax(_sampled(a, q, k).values())
        terms = weights * _sampled(a, cotangent, v).values()
        d_scores = terms - weights * each_row("sum", terms)
        return (
            product(with_values(a, weights), v),
            product(with_values(a, d_scores), k),
            product(transpose(d_scores), q),
            product(transpose(weights), cotangent),
        )

    yield Method("autograd, edge lists", by_edges, result=views)
    yield Method("by hand", by_hand, wire.PLANNED, views)


class _Product(torch.autograd.Function):  # type: ignore[misc,unused-ignore]
    """a @ x, given a's transpose."""

    @staticmethod
    def forward(context: Any, a: Any, transposed: Any, x: Any) -> Any:
        context.transposed = transposed
        return product(a, x)

    @staticmethod
    def backward(context: Any, cotangent: Any) -> Any:
        return None, None, product(context.transposed, cotangent)


def gcn_step(a: Any, x: Any, first: Any, second: Any, nodes: Any, labels: Any) -> Iterator[Method]:
    """The network and the settings of examples/gcn."""
    nodes, labels = nodes.long(), labels.long()
    dropout = torch.nn.functional.dropout

    def method(name: str, role: str, times_a: Any, times_x: Any) -> Method:
        def start() -> Any:
            layers = [{"params": [w.clone().requires_grad_()]} for w in (first, second)]
            return torch.optim.Adam(
                [layers[0] | {"weight_decay": 5e-4}, layers[1]], 0.01, fused=True
            )

        def step(adam: Any, p: float) -> None:
            w1, w2 = (group["params"][0] for group in adam.param_groups)
            adam.zero_grad()
            hidden = times_a(times_x(dropout(x.values(), p), w1)).relu()
            logits = times_a(dropout(hidden, p) @ w2).index_select(0, nodes)
            torch.nn.functional.cross_entropy(logits, labels).backward()
            adam.step()

        def checked(_: None) -> list[wire.Matrix]:
            adam = start()
            step(adam, 0)
            step(adam, 0)
            return views(adam.state[group["params"][0]]["exp_avg"] for group in adam.param_groups)

        return Method(name, partial(step, start(), 0.5), role, checked)

    def plain(multiply: Any, pattern: Any, values: Any, w: Any) -> Any:
        return multiply(with_values(pattern, values), w)

    for name, (multiply, index_dtype) in _PRODUCTS.items():
        times_x = partial(plain, multiply, _indexed(x, index_dtype))
        yield method(name, wire.COUNTED, partial(multiply, _indexed(a, index_dtype)), times_x)
    kept: Any = _Product.apply
    transpose_x = Transposer(x)
    yield method(
        "kept transposes",
        wire.PLANNED,
        partial(kept, a, Transposer(a)(a.values())),
        lambda values, w: kept(with_values(x, values), transpose_x(values), w),
    )
