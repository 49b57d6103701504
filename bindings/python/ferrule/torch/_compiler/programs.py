"""A stage of a graph that runs as one Ferrule program."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, fx

from ferrule import _core
from ferrule.torch._compiler.nodes import REFUSALS, context_of, site_of, value_of
from ferrule.torch._compiler.recordings import Recordings, Shelf
from ferrule.torch._compiler.table import TRANSLATIONS, Value, in_order, order_of, strides_in
from ferrule.torch._fakes import memory_order

_aten = torch.ops.aten


class Export(NamedTuple):
    """A value that leaves the program."""

    node: fx.Node
    is_in_any_order: bool  # Otherwise it gets the strides that the graph says.
    base: fx.Node  # What it is a view of, or itself.


class _View(NamedTuple):
    """Of one of a program's results."""

    result: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    offset: int


class _Number(NamedTuple):
    value: Any


class _Recipe(NamedTuple):
    """How to make the exports from a program's results."""

    exports: list[int | _View | _Number]
    # The library keeps no stride for an axis of one element, and PyTorch goes by those too.
    restrided: list[tuple[int, tuple[int, ...], list[int]]]


def by_pytorch(
    module: fx.GraphModule,
    inputs: Sequence[fx.Node],
    nodes: Sequence[fx.Node],
    outputs: Sequence[Any],
) -> fx.GraphModule:
    """A module that takes the inputs' values, runs the nodes and returns the outputs' values."""
    graph = fx.Graph()
    copies = {node: graph.placeholder(node.name) for node in inputs}
    for node in nodes:
        copies[node] = graph.node_copy(node, copies.__getitem__)
    graph.output(fx.node.map_arg(tuple(outputs), copies.__getitem__))
    return fx.GraphModule(module, graph)


class Program:
    def __init__(
        self,
        module: fx.GraphModule,
        inputs: Sequence[fx.Node],
        nodes: Sequence[fx.Node],
        exports: Sequence[Export],
        weights: set[fx.Node],
    ) -> None:
        """`weights` are the inputs that may be frozen."""
        self._module, self._inputs, self._nodes, self._exports = module, inputs, nodes, exports
        self._tensors = [i for i, node in enumerate(inputs) if isinstance(value_of(node), Tensor)]
        self._numbers = sorted(set(range(len(inputs))) - set(self._tensors))
        self._shelf = Shelf([inputs[i] for i in self._tensors], weights)
        self._slots = {node: slot for slot, node in enumerate([*inputs, *nodes])}
        self._steps = [self._step(node) for node in nodes]
        self._orders = {
            node: memory_order(value_of(node).shape, value_of(node).stride())
            for node, is_in_any_order, _ in exports
            if isinstance(value_of(node), Tensor) and not is_in_any_order
        }

    def __call__(self, values: list[Any]) -> Sequence[Any]:
        recordings, arguments = self._call_of(values)
        try:
            results, tag = recordings.compiled.run(*arguments)
        except REFUSALS as refusal:
            return self._run_by_pytorch(values, refusal)
        if tag == 0:
            return results
        recipe: _Recipe = recordings.recipes[tag]
        for place, shape, strides in recipe.restrided:
            results[place].as_strided_(shape, strides)
        return [
            results[how]
            if isinstance(how, int)
            else how.value
            if isinstance(how, _Number)
            else results[how.result].as_strided(*how[1:])
            for how in recipe.exports
        ]

    def listing(self, values: list[Any], with_times: bool) -> str:
        recordings, arguments = self._call_of(values)
        return recordings.compiled.program(*arguments, with_times)

    def _call_of(
        self, values: list[Any]
    ) -> tuple[Recordings, tuple[Any, list[Tensor], bytes | None, int]]:
        numbers = [values[i] for i in self._numbers]
        tensors = [values[i] for i in self._tensors] if numbers else values
        recordings = self._shelf.recordings_for(tensors)
        body = functools.partial(self._record, recordings, numbers)
        key = recordings.key_of(numbers) if numbers else 0
        return recordings, (body, tensors, recordings.constant, key)

    def _step(self, node: fx.Node) -> Callable[[list[Any]], Any]:
        """What computes the node from the values so far. New shapes are recorded often, so the
        graph is looked at only once."""
        args = [self._getter(x) for x in node.args]
        kwargs = {name: self._getter(x) for name, x in node.kwargs.items()}
        function: Any = node.target
        if function in TRANSLATIONS:
            function = TRANSLATIONS[function].function
            args.insert(0, self._getter(site_of(node)))
            kwargs |= {k: self._getter(x) for k, x in context_of(node).items()}
        if not kwargs:
            return lambda known: function(*[get(known) for get in args])
        return lambda known: function(
            *[get(known) for get in args], **{name: get(known) for name, get in kwargs.items()}
        )

    def _getter(self, argument: Any) -> Callable[[list[Any]], Any]:
        if isinstance(argument, fx.Node):
            slot = self._slots[argument]
            return lambda known: known[slot]
        if isinstance(argument, list | tuple) and any(isinstance(x, fx.Node) for x in argument):
            items = [self._getter(x) for x in argument]
            return lambda known: [get(known) for get in items]
        return lambda _: argument

    def _record(
        self, recordings: Recordings, numbers: Sequence[Any], recorded: list[Value]
    ) -> tuple[list[Value], int]:
        known: list[Any] = [None] * len(self._inputs)
        for slot, value in zip(
            [*self._tensors, *self._numbers], [*recorded, *numbers], strict=True
        ):
            known[slot] = value
        for step in self._steps:
            known.append(step(known))
        results: list[Value] = []
        places: dict[fx.Node, int] = {}  # Of the results that keep the layout that they have here.
        recipe = _Recipe([], [])
        for node, is_in_any_order, base in self._exports:
            value, whole = known[self._slots[node]], known[self._slots[base]]
            if not isinstance(value, _core.DeviceView):
                recipe.exports.append(_Number(value))
            elif is_in_any_order and _is_view_of(value, whole):
                if places.setdefault(base, len(results)) == len(results):
                    results.append(whole)
                layout = value.shape, value._steps, value._place[1] - whole._place[1]
                recipe.exports.append(
                    places[base] if node is base else _View(places[base], *layout)
                )
            else:
                results.append(in_order(value, self._orders.get(node) or order_of(value)))
                recipe.exports.append(len(results) - 1)
                if results[-1]._place == value._place and node is base:
                    places[base] = len(results) - 1
                if node in self._orders and min(value.shape, default=2) < 2:
                    strides = strides_in(self._orders[node], value.shape)
                    recipe.restrided.append((len(results) - 1, value.shape, strides))
        is_plain = recipe == (list(range(len(results))), [])
        return results, 0 if is_plain else recordings.tag_of(recipe)

    def _run_by_pytorch(self, values: list[Any], refusal: Exception) -> list[Any]:
        """For sizes that a translation does not take, and so that bad input, such as an index out
        of range, gets PyTorch's own error. The program has changed nothing."""
        if any(TRANSLATIONS[n.target].ignores for n in self._nodes if n.target in TRANSLATIONS):
            raise refusal  # PyTorch's op would need what has not been saved.
        module = by_pytorch(
            self._module, self._inputs, self._nodes, [x.node for x in self._exports]
        )
        for node in module.graph.nodes:
            if node.target in (_aten.view.default, _aten._unsafe_view.default):
                node.target = _aten.reshape.default
        module.recompile()
        try:
            results = module(*values)
        except Exception as error:
            if str(error) != str(refusal):
                error.add_note(f"In Ferrule's words: {refusal}")
            raise error from None
        return [
            y.new_empty_strided(y.shape, strides_in(self._orders[node], y.shape)).copy_(y)
            if node in self._orders
            else y
            for y, (node, *_) in zip(results, self._exports, strict=True)
        ]


def _is_view_of(value: Value, whole: Value) -> bool:
    """Whether it lies in the memory of a value that has no gaps."""
    if (
        not isinstance(whole, _core.DeviceView)
        or value._place[0] != whole._place[0]
        or 0 in whole.shape
    ):
        return False
    axes = zip(whole.shape, whole._steps, strides_in(order_of(whole), whole.shape), strict=True)
    return all(extent == 1 or step == plain for extent, step, plain in axes)
