"""Has a backward pass compute a graph network's messages again, instead of saving a row for each
edge. The library then runs each pass a few edges at a time."""

from typing import Any

import torch
from torch import Tensor, fx

from ferrule.torch._compiler.nodes import obstacles, value_of
from ferrule.torch._compiler.table import TRANSLATIONS
from ferrule.torch._fakes import example_of

EDGES = "ferrule_edges"  # In the meta of a step that is computed again: the number of its rows.

_aten = torch.ops.aten
_GATHERS = _aten.index_select.default, _aten.index.Tensor
# Each with the position of what it scatters.
_SCATTERS = {
    _aten.scatter_add.default: 3,
    _aten.index_add.default: 3,
    _aten.scatter_reduce.two: 3,
    _aten.index_put.default: 2,
}
# Each with the position of its left factor.
_PRODUCTS = {_aten.mm.default: 0, _aten.addmm.default: 1, torch.ops.ferrule.linear.default: 0}
# With longer sums, a product costs more than reading its result.
_MOST_REPEATED_DEPTH = 32


def rows_of(node: fx.Node) -> int | None:
    """In the example."""
    value = value_of(node)
    return example_of(value.shape[0]) if isinstance(value, Tensor) and value.ndim > 0 else None


def _is_backward(node: fx.Node) -> bool:
    return bool(node.meta.get("partitioner_tag") == "is_backward")


def _is_view(node: fx.Node) -> bool:
    return node.target in TRANSLATIONS and TRANSLATIONS[node.target].is_view


def _is_cheap(node: fx.Node) -> bool:
    if node.target in _PRODUCTS:
        factor: Any = node.args[_PRODUCTS[node.target]]
        return bool(example_of(value_of(factor).shape[-1]) <= _MOST_REPEATED_DEPTH)
    tags = getattr(node.target, "tags", ())
    return node.target in (*_GATHERS, _aten.cat.default) or (
        torch.Tag.pointwise in tags and torch.Tag.nondeterministic_seeded not in tags
    )


def _messages_of(scattered: fx.Node) -> set[fx.Node]:
    """The cheap steps on the way from gathers that repeat rows to this value, and their views."""
    edges, seen, waiting, gathers = rows_of(scattered), set(), [scattered], False
    while waiting:
        node = waiting.pop()
        if node in seen or rows_of(node) != edges or not value_of(node).is_floating_point():
            continue
        seen.add(node)
        if node.target in _GATHERS:
            gathers = gathers or (rows_of(node.all_input_nodes[0]) or 0) < (edges or 0)
        elif _is_cheap(node) or _is_view(node) or node.target in _PRODUCTS:
            waiting += node.all_input_nodes
    cheap = [node for node in seen if gathers and (_is_cheap(node) or _is_view(node))]
    found = {node for node, obstacle in obstacles(cheap).items() if not obstacle}
    waiting = list(found)
    while waiting:
        for user in waiting.pop().users:
            is_single = isinstance(value_of(user), Tensor)
            if _is_view(user) and is_single and not _is_backward(user) and user not in found:
                found.add(user)
                waiting.append(user)
    return found


def recompute_messages(joint: fx.Graph) -> None:
    repeated: set[fx.Node] = set()
    for node in joint.nodes:
        if node.target in _SCATTERS and not _is_backward(node):
            scattered = node.args[_SCATTERS[node.target]]
            if isinstance(scattered, fx.Node) and value_of(scattered).ndim > 1:
                repeated |= _messages_of(scattered)
    copies: dict[fx.Node, fx.Node] = {}

    def again(node: fx.Node) -> fx.Node:
        if node in repeated and node not in copies:
            copy = copies[node] = joint.node_copy(node, again)
            copy.meta |= {"partitioner_tag": "is_backward", EDGES: rows_of(node)}
        return copies.get(node, node)

    for user in [node for node in joint.nodes if _is_backward(node) and node.op != "output"]:
        for node in [x for x in user.all_input_nodes if x in repeated]:
            with joint.inserting_before(user):
                user.replace_input_with(node, again(node))
