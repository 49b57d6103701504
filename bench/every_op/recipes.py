"""How each op is called: its arguments, and the same work in PyTorch and in NumPy or SciPy.

An op without an entry here is elementwise, or a reduction, and the peers know it by its name.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import scipy.sparse as sp
import scipy.sparse.linalg
import scipy.special
import torch
from torch.optim import adam, rmsprop, sgd

import ferrule as fr
from bench.every_op.draws import Draw
from bench.every_op.table import FLOATS, INTEGERS, OPS

F = torch.nn.functional
Work = Callable[..., Any]


class Recipe(NamedTuple):
    arguments: Callable[[Draw], Sequence[Any]]
    torch: Work | None
    numpy: Work | None = None
    ferrule: Work | None = None  # Gets the op first, where the arguments are not the op's own.
    dtypes: Sequence[str] | None = None  # If not all of the op's.
    is_comparable: bool = True  # Not so for random results, updated arguments or eigenvectors.


RECIPES: dict[str, Recipe] = {}
TORCH_NAMES = {
    "power": "pow",
    "invert": "bitwise_not",
    "left_shift": "bitwise_left_shift",
    "right_shift": "bitwise_right_shift",
    "equal": "eq",
    "rint": "round",
    "max": "amax",
    "min": "amin",
}
SCIPY_NAMES = {"sigmoid": "expit", "lgamma": "gammaln"}
POSITIVE, INSIDE = {"low": 0.1, "high": 4}, {"low": -0.9, "high": 0.9}
DOMAINS: dict[str, dict[str, Any]] = {
    **dict.fromkeys(("sqrt", "rsqrt", "log", "log2", "log10", "log1p", "power"), POSITIVE),
    **dict.fromkeys(("lgamma", "digamma", "reciprocal", "divide"), POSITIVE),
    **dict.fromkeys(("floor_divide", "remainder"), POSITIVE),
    **dict.fromkeys(("arcsin", "arccos", "arctanh", "erfinv", "tan"), INSIDE),
    **{op: {"low": 0, "high": 0.3} for op in ("left_shift", "right_shift")},
    **{op: {"low": 0.98, "high": 1.02} for op in ("prod", "cumprod")},
    "arccosh": {"low": 1.1, "high": 9},
}


def add(name: str, *parts: Any, **options: Any) -> None:
    RECIPES[name] = Recipe(*parts, **options)


def by_name(op: str) -> tuple[Work | None, Work | None]:
    name = TORCH_NAMES.get(op, op)
    in_scipy = getattr(scipy.special, SCIPY_NAMES.get(op, op), None)
    return getattr(torch, name, getattr(F, name, None)), getattr(np, op, in_scipy)


def add_plain(op: str) -> None:
    domain, inputs = DOMAINS.get(op, {}), OPS[op].get("inputs", [])
    if any(given["name"] == "axis" for given in OPS[op].get("attributes", [])):
        for axis, words in enumerate(("down columns", "along rows")):
            add(f"{op}, {words}", lambda d, i=axis: (d.matrix(**domain), i), *by_name(op))
        return
    add(op, lambda d: d.alike(len(inputs), **domain), *by_name(op))
    if len(inputs) == 2:
        add(
            f"{op}, by a row",
            lambda d: (a := d.matrix(**domain), d.plain(a.shape[1], **domain)),
            *by_name(op),
        )


def with_peers(op: str, **peers: Any) -> None:
    for name in [name for name in RECIPES if name.partition(",")[0] == op]:
        RECIPES[name] = RECIPES[name]._replace(**peers)


def seeded(op: Work, *arguments: Any) -> Any:
    return op(*arguments, seed=1)


def add_elementwise() -> None:
    add("prelu", lambda d: (x := d.image(), d.plain(x.shape[1])), F.prelu)
    with_peers("positive", torch=torch.clone)  # PyTorch's own returns its argument.
    add("polygamma", lambda d: (d.matrix(**POSITIVE), 1), torch.Tensor.polygamma)
    add("clip", lambda d: (d.matrix(), 1, 9), *by_name("clip"), dtypes=FLOATS + INTEGERS)
    add(
        "where",
        lambda d: (mask := d.matrix(dtype=bool), d.array(*mask.shape), d.array(*mask.shape)),
        *by_name("where"),
    )
    for exponent in 2, 3, -1, 0.5, 1.7:
        add(
            f"power, to {exponent}",
            lambda d, b=exponent: (d.matrix(**POSITIVE), b),
            *by_name("power"),
            dtypes=FLOATS,
        )
    for op in "multiply", "floor_divide":
        add(f"{op}, by a number", lambda d: (d.matrix(), 7), *by_name(op), dtypes=FLOATS + INTEGERS)
    add("sin, far out", lambda d: [d.matrix(low=1e5, high=1e9)], *by_name("sin"), dtypes=FLOATS[:2])
    add(
        "copy",
        lambda d: (d.matrix(), "C"),
        lambda a, _: a.clone(memory_format=torch.contiguous_format),
        np.copy,
    )
    add(
        "astype",
        lambda d: (d.matrix(), "float64" if d.dtype == "float32" else "float32"),
        lambda x, to: x.to(getattr(torch, to)),
        np.astype,
    )
    add("dropout", lambda d: (d.image(), 0.3), F.dropout, None, seeded, is_comparable=False)
    for op in "mse_loss", "huber_loss", "binary_cross_entropy_with_logits":
        add(op, lambda d: d.alike(2, low=0, high=1), getattr(F, op))
    add(
        "cross_entropy",
        lambda d: (x := d.matrix(), d.indices(x.shape[1], len(x))),
        F.cross_entropy,
    )


def add_creation() -> None:
    generator = np.random.default_rng(0)

    def made(
        name: str, sizes: Work, ours: Work | None = None, *peers: Work, **options: Any
    ) -> None:
        """Each gets the dtype by name."""

        def typed(work: Work, convert: Work) -> Work:
            return lambda *given: work(*given[:-1], dtype=convert(given[-1]))

        theirs = peers or (getattr(torch, name), getattr(np, name))
        add(
            name,
            lambda d: (*sizes(d), d.dtype.name),
            typed(theirs[0], lambda dtype: getattr(torch, dtype)),
            typed(theirs[1], str),
            typed(ours or (lambda op, *given, dtype: op(*given, dtype=dtype)), str),
            **options,
        )

    def drawn(name: str, sizes: Work, *peers: Work) -> None:
        def ours(op: Work, *given: Any, dtype: str) -> Any:
            return op(*given, dtype=dtype, seed=1)

        made(name, sizes, ours, *peers, is_comparable=False)

    for op in "zeros", "ones":
        # NumPy's zeros are pages that are not there yet, so it fills them as well.
        made(
            op,
            lambda d: [d.matrix_shape()],
            None,
            getattr(torch, op),
            lambda s, dtype, v=op == "ones": np.full(s, v, dtype),
        )
        add(f"{op}_like", lambda d: [d.matrix()], *by_name(f"{op}_like"))
    made("full", lambda d: (d.matrix_shape(), 1))
    add("full_like", lambda d: (d.matrix(), 1), *by_name("full_like"))
    made("arange", lambda d: [d.count()], dtypes=("float32", "float64", "int32", "int64"))
    made("linspace", lambda d: (0, 99, d.count()), dtypes=FLOATS)
    made("eye", lambda d: d.matrix_shape())
    drawn(
        "uniform",
        lambda d: (0, 1, d.count()),
        lambda _, __, n, dtype: torch.rand(n, dtype=dtype),
        lambda _, __, n, dtype: generator.random(n, dtype),
    )
    drawn(
        "normal",
        lambda d: (0, 1, d.count()),
        lambda _, __, n, dtype: torch.randn(n, dtype=dtype),
        lambda _, __, n, dtype: generator.standard_normal(n, dtype),
    )
    drawn("randint", lambda d: (0, 200, (d.count(),)), torch.randint, generator.integers)
    random = {"ferrule": seeded, "is_comparable": False}
    add("bernoulli", lambda d: [d.matrix(low=0, high=1)], torch.bernoulli, **random)
    add(
        "permutation",
        lambda d: [d.count()],
        torch.randperm,
        generator.permutation,
        dtypes=["int64"],
        **random,
    )
    add(
        "multinomial",
        lambda d: (1, d.matrix(low=0.1, high=1)),
        lambda n, p: F.one_hot(torch.multinomial(p, n)[:, 0], p.shape[1]),
        **random,
    )


def add_order() -> None:
    for op in "sort", "argsort", "cumsum":
        add(f"{op}, a vector", lambda d: (d.array(d.count()), 0), *by_name(op))
    with_peers("sort", torch=lambda a, axis: a.sort(dim=axis, stable=True)[0])
    with_peers(
        "argsort",
        torch=lambda a, axis: a.argsort(dim=axis, stable=True),
        numpy=lambda a, axis: np.argsort(a, axis, stable=True),
    )
    for op in "var", "std":
        with_peers(op, torch=partial(getattr(torch, op), correction=0))
    add(
        "searchsorted",
        lambda d: (
            np.sort(d.plain(d.sized(300, 20_000)).astype(float)).astype(d.dtype),
            d.matrix(),
        ),
        *by_name("searchsorted"),
    )
    add(
        "nonzero",
        lambda d: [d.matrix(dtype=bool).astype(d.dtype)],
        lambda a: a.nonzero(as_tuple=True),
        np.nonzero,
    )
    add("unique", lambda d: [d.matrix()], *by_name("unique"))
    add("topk, a few", lambda d: (d.matrix(), 5), torch.topk)
    add(
        "topk, all",
        lambda d: (x := d.array(d.sized(1000, 32_000)), len(x)),
        torch.topk,
        lambda x, _: (x[order := np.argsort(x)[::-1]], order),
    )
    for op in "sum", "max":
        add(f"{op}, down a few rows", lambda d: (d.array(3, d.count() // 3), 0), *by_name(op))
        add(f"{op}, of all", lambda d: [d.matrix()], *by_name(op))


def add_movement() -> None:
    def by_element(d: Draw, axis: int) -> tuple[Any, Any]:
        x = d.matrix()
        return x, d.indices(x.shape[axis], *x.shape)

    def of_rows(d: Draw) -> tuple[Any, Any, Any]:
        x, terms = d.alike(2)
        return x, d.indices(len(x), len(x)), terms

    def put(x: Any, *others: Any) -> Any:
        np.put_along_axis(x := x.copy(), *others)
        return x

    for axis, words in enumerate(("down columns", "along rows")):
        add(
            f"take, {words}",
            lambda d, i=axis: (x := d.matrix(), d.indices(x.shape[i], x.shape[i]), i),
            lambda x, at, i: x.index_select(i, at),
            np.take,
        )
        add(
            f"take_along_axis, {words}",
            lambda d, i=axis: (*by_element(d, i), i),
            lambda x, at, i: x.gather(i, at),
            np.take_along_axis,
        )
        add(
            f"scatter_add, {words}",
            lambda d, i=axis: (*(pair := by_element(d, i)), d.array(*pair[0].shape), i),
            lambda x, at, terms, i: x.scatter_add(i, at, terms),
        )
        add(
            f"put_along_axis, {words}",
            lambda d, i=axis: (*(pair := by_element(d, i)), d.array(*pair[0].shape), i),
            lambda x, at, terms, i: x.scatter(i, at, terms),
            put,
        )
        add(f"concatenate, {words}", lambda d, i=axis: (d.alike(2), i), torch.cat, np.concatenate)
        add(f"roll, {words}", lambda d, i=axis: (d.matrix(), 5, i), *by_name("roll"))
    add("take, a vector", lambda d: (d.array(n := d.count()), d.indices(n, n)), *by_name("take"))
    add("scatter_add, rows", of_rows, lambda x, at, terms: x.index_add(0, at, terms))
    for reduce, word in ("max", "amax"), ("mean", "mean"):
        add(
            f"scatter_reduce, {reduce} of rows",
            lambda d, how=reduce: (*of_rows(d), how),
            lambda x, at, v, _, how=word: x.scatter_reduce(0, at[:, None].expand_as(v), v, how),
        )
    add(
        "concatenate, many",
        lambda d: [list(d.array(d.sized(30, 5000), 3, d.between(4, 40)))],
        torch.cat,
        np.concatenate,
    )
    for mode in "constant", "reflect":
        add(
            f"pad, {mode}",
            lambda d, how=mode: (d.image(), [(0, 0), (0, 0), (2, 2), (2, 2)], how),
            lambda x, _, how: F.pad(x, (2, 2, 2, 2), how),
            np.pad,
        )
    for op in "tril", "triu":
        add(op, lambda d: [d.matrix()], *by_name(op))
    add("embedding", lambda d: (d.indices(len(w := d.matrix()), len(w)), w), F.embedding)


def add_products() -> None:
    def dense(d: Draw, rows: int) -> tuple[Any, Any]:
        side = 2000 if rows < 10 else 600
        k, n = d.sized(50, side), d.sized(50, side)
        return d.plain(rows, k), d.array(k, n)

    def layer(d: Draw, rows: int) -> tuple[Any, Any, Any]:
        x, weight = dense(d, rows)
        return x, weight.T, d.plain(weight.shape[1])

    for words, low, high in ("one row", 1, 1), ("few rows", 2, 32), ("many rows", 33, 1000):
        add(
            f"matmul, {words}",
            lambda d, r=(low, high): dense(d, d.between(*r)),
            *by_name("matmul"),
            dtypes=FLOATS,
        )
        add(f"linear, {words}", lambda d, r=(low, high): layer(d, d.between(*r)), F.linear)
    add(
        "matmul, integers",
        lambda d: [d.array(n := d.sized(20, 200), n), d.array(n, n)],
        *by_name("matmul"),
        dtypes=INTEGERS,
    )
    add(
        "attention",
        lambda d: [
            d.array(*s) for s in [(2, d.sized(2, 6), d.sized(16, 200), d.sized(16, 64))] * 3
        ],
        F.scaled_dot_product_attention,
    )

    def rotary(x: Any, cos: Any, sin: Any) -> Any:
        a, b = x.chunk(2, -1)
        return torch.cat([a * cos - b * sin, a * sin + b * cos], -1)

    add(
        "rotary",
        lambda d: (d.array(2, 4, n := d.sized(10, 2000), 64), d.plain(n, 32), d.plain(n, 32)),
        rotary,
    )


def add_sparse() -> None:
    def of_scipy(name: str, arguments: Work, work: Work, **options: Any) -> None:
        add(name, arguments, None, work, dtypes=FLOATS[:2], **options)

    def with_columns(d: Draw, count: int) -> tuple[Any, Any]:
        return (a := d.graph()), d.array(a.shape[1], count)

    def sddmm(pattern: Any, a: Any, b: Any) -> Any:
        return torch.sparse.sampled_addmm(pattern, a, b, beta=0)

    of_scipy(
        "matmul, sparse by dense", lambda d: with_columns(d, d.between(4, 64)), lambda a, b: a @ b
    )
    of_scipy("spmm", lambda d: with_columns(d, d.between(4, 64)), lambda a, b: a @ b)
    for words, sizes in {
        "a wide matrix": lambda d: (d.sized(30, 1000), d.sized(10_000, 8_000_000), d.count() // 10),
        "one long row": lambda d: (1, d.count(), d.count()),
    }.items():
        of_scipy(
            f"matmul, a vector by {words}",
            lambda d, of=sizes: (d.plain((a := d.sparse(*of(d))).shape[0]), a),
            lambda x, a: x @ a,
        )
    of_scipy(
        "matmul, mostly empty rows by a vector",
        lambda d: (d.sparse(n := d.count(), n, n // 100), d.plain(n)),
        lambda a, x: a @ x,
    )
    of_scipy(
        "take, sparse columns",
        lambda d: (a := d.graph(), d.indices(a.shape[1], a.shape[1] // 4), 1),
        lambda a, at, _: a[:, at].sorted_indices(),
    )
    of_scipy("transpose", lambda d: [d.graph()], lambda a: a.T.tocsr())
    of_scipy(
        "coo_to_csr",
        lambda d: (
            d.indices(n := d.sized(300, 40_000), 9 * n),
            d.indices(n, 9 * n),
            d.plain(9 * n),
            (n, n),
        ),
        lambda rows, cols, values, shape: sp.csr_array((values, (rows, cols)), shape),
    )
    of_scipy("values", lambda d: [d.graph()], lambda a: a.data.view())
    of_scipy(
        "with_values",
        lambda d: (a := d.graph(), d.plain(a.nnz)),
        lambda a, v: sp.csr_array((v, a.indices, a.indptr), a.shape),
    )
    of_scipy(
        "to_dense", lambda d: [d.sparse(*d.matrix_shape(), d.count() // 20)], sp.csr_array.toarray
    )
    of_scipy("from_dense", lambda d: [np.maximum(d.matrix(high=0.1), 0)], sp.csr_array)

    def compress(a: Any, keep: Any) -> Any:
        starts = np.concatenate([[0], np.cumsum(keep)])[a.indptr]
        return sp.csr_array((a.data[keep], a.indices[keep], starts), a.shape)

    of_scipy("compress", lambda d: (a := d.graph(), d.plain(a.nnz, dtype=bool)), compress)
    add(
        "sddmm",
        lambda d: (*(pair := with_columns(d, d.between(8, 64))), d.plain(*pair[1].shape).T),
        sddmm,
    )

    def grid(d: Draw) -> tuple[Any, Any]:
        side = d.sized(12, 80)
        a = -sp.linalg.LaplacianNd((side, side), boundary_conditions="dirichlet").tosparse()
        return sp.csr_array(a, dtype=d.dtype), d.plain(side * side)

    def afresh(op: Work, *arguments: Any) -> Any:
        fr.trim_cache()  # SciPy keeps no factors either.
        return op(*arguments)

    def logdet(a: Any) -> Any:
        return np.log(abs(sp.linalg.splu(a.T).U.diagonal())).sum()

    def triangle(d: Draw) -> tuple[Any, Any]:
        a, b = grid(d)
        return sp.triu(a, format="csr"), b

    of_scipy("solve", grid, sp.linalg.spsolve, ferrule=afresh)
    of_scipy("solve_triangular", triangle, partial(sp.linalg.spsolve_triangular, lower=False))
    of_scipy("logdet", lambda d: grid(d)[:1], logdet, ferrule=afresh)
    of_scipy(
        "eigsh",
        lambda d: (grid(d)[0], 4, "LM", 0.0),
        lambda a, k, which, sigma: sp.linalg.eigsh(a, k, which=which, sigma=sigma),
        ferrule=afresh,
        is_comparable=False,
    )


def add_graphs() -> None:
    def graph(d: Draw, *row: int) -> tuple[Any, Any]:
        nodes = d.sized(200, 10_000)
        return d.array(nodes, *row), d.indices(nodes, 2, nodes * d.between(2, 12))

    def wide(x: Any) -> Any:
        return x.to(torch.promote_types(x.dtype, torch.float32))

    def summed(rows: Any, index: Any, size: int) -> Any:
        return rows.new_zeros(size, *rows.shape[1:]).index_add_(0, index, rows)

    def softmax(x: Any, index: Any, size: int) -> Any:
        x, spread = wide(x), index[:, None].expand_as(x)
        peaks = x.new_zeros(size, x.shape[1]).scatter_reduce(0, spread, x, "amax")
        powers = (x - peaks[index]).exp()
        return powers / summed(powers, index, size)[index]

    def scores(x: Any, edges: Any, query: Any) -> Any:
        return (x[edges[0]] * query[edges[1]]).sum(-1)

    def attention(x: Any, edges: Any, value: Any, query: Any) -> Any:
        weights = softmax(scores(wide(x), edges, wide(query)), edges[1], len(x))
        return summed(weights[..., None] * value[edges[0]], edges[1], len(x))

    def normalized(weight: Any, edges: Any, size: int) -> Any:
        scales = summed(wide(weight), edges[1], size).rsqrt().nan_to_num(posinf=0)
        return scales[edges[0]] * weight * scales[edges[1]]

    def in_heads(d: Draw, more: int) -> tuple[Any, ...]:
        x, edges = graph(d, 4, d.sized(4, 16))
        return x, edges, *(d.array(*x.shape) for _ in range(more))

    def segments(d: Draw, width: int) -> tuple[Any, Any, int]:
        x, edges = graph(d)
        return d.array(edges.shape[1], width), edges[1], len(x)

    def weighted(d: Draw) -> tuple[Any, Any, int]:
        x, edges = graph(d)
        return d.array(edges.shape[1], **POSITIVE), edges, len(x)

    def by_type(d: Draw) -> tuple[Any, Any, Any]:
        x = d.array(d.sized(200, 20_000), d.sized(16, 64))
        offsets = np.sort([0, len(x), *d.indices(len(x), 7)])
        return x, offsets, d.array(8, x.shape[1], d.sized(16, 64))

    def products(x: Any, offsets: Any, weight: Any) -> Any:
        parts = zip(x.split(offsets.diff().tolist()), weight, strict=True)
        return torch.cat([rows @ own for rows, own in parts])

    add(
        "aggregate",
        lambda d: graph(d, d.sized(12, 64)),
        lambda x, edges: summed(wide(x)[edges[0]], edges[1], len(x)),
    )
    add("edge_scores", lambda d: in_heads(d, 1), scores)
    add("graph_attention", lambda d: in_heads(d, 2), attention)
    add(
        "segment_reduce",
        lambda d: segments(d, d.sized(12, 48)),
        lambda x, *rest: summed(wide(x), *rest),
    )
    add("segment_softmax", lambda d: segments(d, d.between(1, 8)), softmax)
    add("segment_matmul", by_type, products)
    add("normalize_edges", weighted, normalized)


def add_convolutions() -> None:
    def add_one(
        name: str, axes: int, taps: int, stride: int = 1, each: int = 0, times: int = 1
    ) -> None:
        """With `each` channels in a group, which has `times` as many filters."""
        op = name.partition(",")[0]

        def arguments(d: Draw) -> tuple[Any, ...]:
            channels = each * d.sized(4, 64 // each) if each else d.sized(12, 48)
            x = d.image(axes, channels, d.sized(2000, 1_000_000 if each else 200_000 // axes))
            filters, groups = (channels * times, channels // each) if each else (d.sized(12, 48), 1)
            sides = (channels, filters) if "transpose" in op else (filters, channels // groups)
            weight = d.plain(*sides, *[taps] * axes, low=-0.1, high=0.1)
            rest = () if "transpose" in op else (1, groups)
            return x, weight, d.plain(filters), stride, taps // 2, *rest

        add(name, arguments, getattr(F, op))

    for axes in 1, 2, 3:
        add_one(f"conv{axes}d", axes, 3)
    for axes in 1, 2:
        add_one(f"conv_transpose{axes}d", axes, 4, 2)
    add_one("conv2d, 1x1", 2, 1)
    add_one("conv2d, strided", 2, 3, 2)
    add_one("conv1d, depthwise", 1, 4, each=1)
    add_one("conv2d, depthwise", 2, 3, each=1)
    add_one("conv2d, depthwise with a multiplier", 2, 3, each=1, times=2)
    for each in 2, 4, 8, 16:
        add_one(f"conv2d, groups of {each}", 2, 3, each=each)
    RECIPES["conv2d, with gelu"] = RECIPES["conv2d"]._replace(
        torch=lambda *given: F.gelu(F.conv2d(*given)), ferrule=lambda op, *given: op(*given, "gelu")
    )


def add_layers() -> None:
    for axes in 1, 2, 3:
        for op in f"max_pool{axes}d", f"avg_pool{axes}d", f"max_pool{axes}d_with_indices":
            add(op, lambda d, n=axes: (d.image(n), d.between(2, 3), 2), getattr(F, op))
        largest = f"adaptive_max_pool{axes}d"
        for op in largest, f"{largest}_with_indices", f"adaptive_avg_pool{axes}d":
            add(op, lambda d, n=axes: (d.image(n), d.between(1, 7)), getattr(F, op))
    add("max_pool2d, three channels", lambda d: (d.image(2, 3), 2), F.max_pool2d)
    for mode in "nearest", "bilinear":
        add(
            f"interpolate, {mode}",
            lambda d, how=mode: (d.image(count=d.count() // 2), None, 2.0, how),
            F.interpolate,
        )

    def with_vectors(x: Any, d: Draw, count: int) -> list[Any]:
        return [x, *(d.plain(x.shape[1], **POSITIVE) for _ in range(count))]

    add(
        "batch_norm",
        lambda d: with_vectors(d.image(), d, 2),
        lambda x, *scales: F.batch_norm(x, None, None, *scales, training=True),
    )
    add(
        "batch_norm_inference",
        lambda d: with_vectors(d.image(), d, 4),
        lambda x, w, b, mean, var: F.batch_norm(x, mean.detach(), var.detach(), w, b),
    )
    add(
        "layer_norm",
        lambda d: with_vectors(d.matrix(), d, 2),
        lambda x, w, b: F.layer_norm(x, w.shape, w, b),
    )
    add(
        "rms_norm",
        lambda d: (*with_vectors(d.matrix(), d, 1), 1e-5),
        lambda x, w, eps: F.rms_norm(x, w.shape, w, eps),
    )
    add(
        "group_norm",
        lambda d: (x := d.image(2, 4 * d.sized(3, 12)), 4, *with_vectors(x, d, 2)[1:]),
        F.group_norm,
    )


def add_optimizers() -> None:
    def adam_step(*lists: Any) -> None:
        steps = [torch.ones(())] * len(lists[0])
        options = {"beta1": 0.9, "beta2": 0.999, "lr": 1e-3, "weight_decay": 0, "eps": 1e-8}
        adam.adam(*lists[:4], [], steps, fused=True, amsgrad=False, maximize=False, **options)

    def sgd_step(*lists: Any) -> None:
        options = {"weight_decay": 0, "momentum": 0.9, "lr": 1e-3, "dampening": 0}
        sgd.sgd(*lists[:3], fused=True, nesterov=False, maximize=False, **options)

    def rmsprop_step(*lists: Any) -> None:
        steps = [torch.ones(())] * len(lists[0])
        options = {"lr": 0.01, "alpha": 0.99, "eps": 1e-8, "weight_decay": 0, "momentum": 0}
        rmsprop.rmsprop(*lists, [], [], steps, centered=False, **options)

    def clip(grads: Any, limit: float) -> None:
        norm = torch.nn.utils.get_total_norm(grads)
        torch._foreach_mul_(grads, (limit / (norm + 1e-6)).clamp(max=1))

    for words, count in ("one tensor", 1), ("many tensors", 300):

        def lists(d: Draw, kinds: int, count: int = count) -> list[list[Any]]:
            shapes = [(7, math.ceil(d.count() / count / 7)) for _ in range(count)]
            make = d.plain if d.layout == "stepped" else d.array  # Fused steps take no gaps.
            return [[make(*shape, **POSITIVE) for shape in shapes] for _ in range(kinds)]

        for op, arguments, theirs in (
            ("adam_step", lambda d, of=lists: (*of(d, 4), 1), adam_step),
            ("sgd_step", lambda d, of=lists: (*of(d, 3), 1e-3, 0.9), sgd_step),
            ("rmsprop_step", lambda d, of=lists: of(d, 3), rmsprop_step),
            ("clip_grad_norm", lambda d, of=lists: (*of(d, 1), 1.0), clip),
        ):
            add(f"{op}, {words}", arguments, theirs, is_comparable=False)


def add_all() -> None:
    families = (
        "unary",
        "binary",
        "activations",
        "rounding",
        "bits",
        "reductions",
        "scans",
        "softmax",
    )
    for name, op in OPS.items():
        is_plain = op["family"] in families and name not in ("where", "clip", "prelu", "polygamma")
        if is_plain or name in ("sort", "argsort"):
            add_plain(name)
    add_elementwise()
    add_creation()
    add_order()
    add_movement()
    add_products()
    add_sparse()
    add_graphs()
    add_convolutions()
    add_layers()
    add_optimizers()


add_all()
