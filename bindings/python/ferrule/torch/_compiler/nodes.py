"""What each node of a graph is to the compiler, and why PyTorch has to run some."""

import operator
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum
from typing import Any

import torch
from torch import Tensor, fx
from torch.fx.experimental.symbolic_shapes import has_free_symbols, has_free_unbacked_symbols
from torch.utils._pytree import tree_leaves

from ferrule import _core, _dtypes
from ferrule._errors import BackendError
from ferrule.torch._compiler import (  # noqa: F401
    elementwise,
    layers,
    movement,
    operators,
    reductions,
    views,
)
from ferrule.torch._compiler.table import (
    TRANSLATIONS,
    Site,
    UnsupportedError,
    expanded,
    ops,
    require,
)
from ferrule.torch._fakes import example_of, memory_order
from ferrule.torch._memory import DTYPES
from ferrule.torch._promotion import result_type

# What a translation or the library raises for a call that it does not take.
REFUSALS = (UnsupportedError, ValueError, TypeError, LookupError, ArithmeticError, BackendError)
NUMBERS = int, float, torch.SymInt, torch.SymFloat, torch.SymBool


class Kind(Enum):
    INPUT = 0
    STEP = 1  # Of a program.
    FREE = 2  # A view, or arithmetic on sizes. Each stage that needs it has its own.
    PYTORCH = 3


def value_of(node: fx.Node) -> Any:
    return node.meta.get("val")


def results_of(graph: fx.Graph) -> list[Any]:
    results: Any = graph.output_node().args[0]
    return list(results)


def is_dynamic(node: fx.Node) -> bool:
    values = tree_leaves([value_of(other) for other in (node, *node.all_input_nodes)])
    return any(isinstance(x, (Tensor, *NUMBERS)) and has_free_symbols(x) for x in values)


def site_of(node: fx.Node) -> Site:
    arguments = tree_leaves(fx.node.map_arg(node.args, value_of))
    promoted = result_type([x for x in arguments if isinstance(x, (Tensor, *NUMBERS))])
    first = next((x.dtype for x in tree_leaves(value_of(node)) if isinstance(x, Tensor)), promoted)
    used = frozenset(user.args[1] for user in node.users if user.target is operator.getitem)
    return Site(_dtypes.supported(first, ""), _dtypes.supported(promoted, ""), used)  # type: ignore[arg-type]


def context_of(node: fx.Node) -> dict[str, Any]:
    """The arguments that a translation takes beyond its op's."""
    if node.target is torch.ops.aten.as_strided.default and _is_dense(
        x := value_of(node.all_input_nodes[0])
    ):
        return {"order": memory_order(x.shape, x.stride())}
    return node.meta.get("ferrule_arguments", {})


def obstacles(nodes: Iterable[fx.Node]) -> dict[fx.Node, str]:
    """Why each has no translation, or "". Each is tried on the example's sizes, in a recording that
    never runs, so a translation needs no list of what it takes."""
    found = {}

    def try_all(_: list[Any]) -> Any:
        for node in nodes:
            try:
                _try(node)
                found[node] = ""
            except REFUSALS as refusal:
                found[node] = (
                    str(refusal) if isinstance(refusal, UnsupportedError) else repr(refusal)
                )
        raise UnsupportedError

    with suppress(UnsupportedError):
        _core.Compiled().run(try_all, [], None, 0)
    return found


def kinds_of(graph: fx.Graph) -> tuple[dict[fx.Node, Kind], dict[fx.Node, str]]:
    """Also the reason for each node that PyTorch has to compute."""
    reasons = obstacles(
        node for node in graph.nodes if isinstance(node.target, torch._ops.OperatorBase)
    )
    kinds = {}
    for node in graph.nodes:
        if node.op in ("placeholder", "get_attr"):
            kinds[node] = Kind.INPUT
        elif node in reasons and not reasons[node]:
            kinds[node] = Kind.FREE if TRANSLATIONS[node.target].is_view else Kind.STEP
        elif node.target is operator.getitem and kinds[node.args[0]] is not Kind.INPUT:
            kinds[node] = kinds[node.args[0]]
        else:
            values = [value_of(other) for other in (node, *node.all_input_nodes)]
            is_arithmetic = node not in reasons and all(isinstance(x, NUMBERS) for x in values)
            kinds[node] = Kind.FREE if is_arithmetic else Kind.PYTORCH
    return kinds, {node: reason for node, reason in reasons.items() if reason}


def _try(node: fx.Node) -> None:
    require(node.target in TRANSLATIONS, "Ferrule has no translation of it")
    translation = TRANSLATIONS[node.target]
    expected = tree_leaves(value_of(node))
    for x in expected:
        _check(x)
        require(translation.is_view or _is_dense(x), "its result has gaps")
    args, kwargs = fx.node.map_arg((node.args, node.kwargs), _stand_in)
    site = site_of(node)
    results = translation.function(site, *args, **kwargs, **context_of(node))
    is_several = isinstance(results, list | tuple)
    for i, result in enumerate(results if is_several else [results]):
        wanted = value_of(node)[i] if is_several else value_of(node)
        if not isinstance(wanted, Tensor) or (is_several and i not in site.used):
            continue
        require(result is not None, f"its result {i} is needed")
        layout = tuple(example_of(wanted.shape)), _dtypes.supported(wanted.dtype, "")
        require(
            (result.shape, result.dtype) == layout,
            "Ferrule's result would differ in shape or dtype",
        )


def _check(x: Any) -> None:
    if isinstance(x, Tensor):
        require(x.device.type == "cpu", f"a tensor is on {x.device.type}")
        require(x.dtype in DTYPES, f"a tensor has dtype {x.dtype}")
        require(x.layout is torch.strided and not x.is_nested, "a tensor is not dense")
    if isinstance(x, (Tensor, *NUMBERS)):
        require(not has_free_unbacked_symbols(x), "a size or a number depends on values")


def _is_dense(x: Any) -> bool:
    if not isinstance(x, Tensor) or 0 in (shape := example_of(x.shape)):
        return True
    strides, size = example_of(x.stride()), 1
    for axis in reversed(memory_order(shape, strides)):
        if shape[axis] > 1 and strides[axis] != size:
            return False
        size *= shape[axis]
    return bool(example_of(x.storage_offset()) == 0)


def _stand_in(node: fx.Node) -> Any:
    x = value_of(node)
    require(isinstance(x, (Tensor, *NUMBERS)), "an argument is neither a tensor nor a number")
    _check(x)
    if not isinstance(x, Tensor):
        return example_of(x)
    return expanded(ops.zeros((), _dtypes.supported(x.dtype, "")), example_of(x.shape))
