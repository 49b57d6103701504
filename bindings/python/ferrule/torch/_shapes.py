"""The shapes of the ops' results from symbolic sizes, which the library's own rules cannot take.

These check nothing: the library has seen the call at the sizes of an example.
"""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import torch

from ferrule._types import Op

Shape: TypeAlias = Sequence[Any]


def result_shapes(op: Op, shapes: Sequence[Any], attributes: Sequence[Any]) -> list[Shape]:
    """An input that is left out has None for its shape."""
    a = dict(zip(op.attributes, attributes, strict=True))
    if op.name == "batch_norm":
        return [shapes[0], shapes[0][1:2], shapes[0][1:2]]
    if op.name == "eigsh":
        return [[a["k"]], [shapes[0][0], a["k"]]]
    rule = _BY_FAMILY.get(op.family, _others)
    return [rule(op, shapes, a)] * op.result_count


def _broadcast(*shapes: Shape | None) -> Shape:
    found: Shape = torch.broadcast_shapes(*(shape for shape in shapes if shape is not None))
    return found


def _listed(value: Any, count: int = 1) -> list[Any]:
    items = list(value) if isinstance(value, list | tuple) else [value]
    return items * count if len(items) == 1 else items


def _pairs(value: Any, count: int) -> list[Any]:
    """What padding adds along each axis."""
    items = _listed(value)
    if items and isinstance(items[0], list | tuple):
        return _listed([before + after for before, after in items], count)
    return [2 * item for item in _listed(items, count)]


def _paddings(value: Any, spatial: int) -> list[tuple[Any, Any]]:
    items = _listed(0 if isinstance(value, str) else value)
    flat = [x for item in items for x in item] if isinstance(items[0], list | tuple) else items
    if len(flat) == 2 * spatial:
        return list(zip(flat[::2], flat[1::2], strict=True))
    return [(x, x) for x in _listed(flat, spatial)]


def _along(shape: Shape, axis: int, *extents: Any) -> Shape:
    axis %= max(len(shape), 1)
    return (*shape[:axis], *extents, *shape[axis + 1 :])


def _created(op: Op, shapes: Sequence[Any], a: dict[str, Any]) -> Shape:
    if op.name == "arange":
        start, stop = (0, a["start"]) if a["stop"] is None else (a["start"], a["stop"])
        return [torch.sym_max(-((start - stop) // a["step"]), 0)]
    if op.name == "eye":
        return [a["N"], a["N"] if a["M"] is None else a["M"]]
    if op.name in ("linspace", "permutation"):
        return [a["num"] if "num" in a else a["x"]]
    size = a.get("shape", a.get("size"))
    if size is None:
        return shapes[0] if shapes else ()
    return [*_listed(size), *(shapes[0][-1:] if op.name == "multinomial" else ())]


def _reduced(_: Op, shapes: Sequence[Any], a: dict[str, Any]) -> Shape:
    shape, rank = shapes[0], len(shapes[0])
    axes = range(rank) if a["axis"] is None else [i % max(rank, 1) for i in _listed(a["axis"])]
    return [1 if i in axes else n for i, n in enumerate(shape) if a["keepdims"] or i not in axes]


def _convolved(op: Op, shapes: Sequence[Any], a: dict[str, Any]) -> Shape:
    x, weight = shapes[:2]
    spatial = len(weight) - 2
    strides, dilations = (_listed(a[name], spatial) for name in ("stride", "dilation"))
    sizes = []
    for i, (before, after) in enumerate(_paddings(a["padding"], spatial)):
        size, extent = x[i - spatial], (weight[2 + i] - 1) * dilations[i] + 1
        if "output_padding" in a:
            extra = _listed(a["output_padding"], spatial)[i]
            sizes.append((size - 1) * strides[i] + extent + extra - before - after)
        else:
            is_same = isinstance(a["padding"], str) and a["padding"] == "same"
            sizes.append(size if is_same else (size + before + after - extent) // strides[i] + 1)
    channels = weight[1] * a["groups"] if "transpose" in op.name else weight[0]
    return [*x[: -spatial - 1], channels, *sizes]


def _pooled(op: Op, shapes: Sequence[Any], a: dict[str, Any]) -> Shape:
    x = shapes[0]
    if op.name == "interpolate":
        if a["size"] is not None:
            return [*x[:2], *_listed(a["size"], len(x) - 2)]
        scaled = zip(x[2:], _listed(a["scale_factor"], len(x) - 2), strict=True)
        return [*x[:2], *(n * int(f) if f == int(f) else torch.sym_int(n * f) for n, f in scaled)]
    spatial = int(op.name.partition("pool")[2][0])
    if "output_size" in a:
        return [*x[:-spatial], *_listed(a["output_size"], spatial)]
    taps, dilations = _listed(a["kernel_size"], spatial), _listed(a.get("dilation", 1), spatial)
    strides = taps if a["stride"] is None else _listed(a["stride"], spatial)
    sizes = []
    for i, (before, after) in enumerate(_paddings(a["padding"], spatial)):
        size, stride = x[i - spatial], strides[i]
        room = size + before + after - (taps[i] - 1) * dilations[i] - 1
        # With ceil_mode, the last window starts before the padding that follows the image.
        last = torch.sym_min(room + stride - 1, size + before - 1) if a["ceil_mode"] else room
        sizes.append(last // stride + 1)
    return [*x[:-spatial], *sizes]


def _moved(op: Op, shapes: Sequence[Any], a: dict[str, Any]) -> Shape:
    x, axis = shapes[0], a.get("axis", 0)
    if op.name == "concatenate":
        if axis is None:
            return [sum(math.prod(shape) for shape in shapes)]
        return _along(x, axis, sum(shape[axis] for shape in shapes))
    if op.name == "pad":
        items = _listed(a["pad_width"])
        is_pair = len(items) == 2 and not isinstance(items[0], list | tuple)
        added = _pairs([items] if is_pair else items, len(x))
        return [n + extra for n, extra in zip(x, added, strict=True)]
    if op.name in ("take", "take_along_axis") and axis is None:
        indices: Shape = shapes[1]
        return indices
    if op.name == "take":
        return _along(x, axis, *shapes[1])
    if op.name == "take_along_axis":
        return _broadcast(_along(x, axis, 1), shapes[1])
    if op.name in ("tril", "triu") and len(x) == 1:
        return [x[0], x[0]]
    return _along(x, axis, a["k"]) if op.name == "topk" else tuple(x)


def _multiplied(op: Op, shapes: Sequence[Any], _: dict[str, Any]) -> Shape:
    if op.name == "linear":
        return [*shapes[0][:-1], shapes[1][0]]
    if op.name == "sddmm":
        return [*_broadcast(*(shape[:-2] for shape in shapes)), *shapes[0][-2:]]
    a, b = shapes
    return [*_broadcast(a[:-2], b[:-2]), *a[-2:-1], *(b[-1:] if len(b) > 1 else ())]


def _solved(op: Op, shapes: Sequence[Any], a: dict[str, Any]) -> Shape:
    return shapes[0][:-2] if op.name == "logdet" else _multiplied(op, shapes[:2], a)


def _on_graph(op: Op, shapes: Sequence[Any], a: dict[str, Any]) -> Shape:
    s = {spec.name: shape for spec, shape in zip(op.inputs, shapes, strict=True)}
    x, query = shapes[0], s.get("query")
    if op.name in ("segment_softmax", "normalize_edges"):
        return tuple(x)
    if op.name == "segment_matmul":
        return [x[0], s["weight"][2]]
    by_target = s.get("target_features") or (query if query and len(query) == len(x) else x)
    targets = by_target[0] if a["size"] is None else a["size"]
    if op.name != "edge_scores":
        return [targets, *s.get("value", x)[1:]]
    loops = torch.sym_min(x[0], targets) if a["self_loops"] else 0
    return [s["edge_index"][1] + loops, *(x[1:] if query is None else x[1:-1])]


def _others(op: Op, shapes: Sequence[Any], a: dict[str, Any]) -> Shape:
    x = shapes[0] if op.name != "coo_to_csr" else a["shape"]
    if a.get("reduction", "none") != "none":
        return ()
    if op.name == "cross_entropy":
        return _along(x, int(len(x) > 1))
    if op.name == "embedding":
        return [*x, shapes[1][1]]
    if op.name == "attention":
        return [*_broadcast(*(shape[:-2] for shape in shapes[:3])), x[-2], shapes[2][-1]]
    if op.name == "transpose":
        return [*x[:-2], x[-1], x[-2]]
    if op.name == "searchsorted":
        return tuple(shapes[1])
    if op.family in ("scans", "order") and (a["axis"] is None or not x):
        return [math.prod(x)]
    if op.name == "clip_grad_norm":
        return ()
    return _broadcast(*shapes) if op.elementwise and op.name != "prelu" else tuple(x)


_BY_FAMILY = {
    "creation": _created,
    "random": _created,
    "reductions": _reduced,
    "convolution": _convolved,
    "pooling": _pooled,
    "movement": _moved,
    "products": _multiplied,
    "solve": _solved,
    "graphs": _on_graph,
}
