"""Cuts a graph into stages, each of which is a program or stays with PyTorch, and runs them."""

import operator
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from torch import Tensor, fx

from ferrule.torch import _explanation
from ferrule.torch._compiler.messages import EDGES, rows_of
from ferrule.torch._compiler.nodes import REFUSALS, Kind, is_dynamic, kinds_of, results_of, value_of
from ferrule.torch._compiler.programs import Export, Program, by_pytorch
from ferrule.torch._fakes import example_of

# A program holds all its inputs until it ends. So a backward pass is cut into about this many, and
# the activations go as the gradients come.
_BACKWARD_STAGES = 8
_FEWEST_FREED_BYTES = 8 << 20


@dataclass(eq=False)
class _Group:
    """The nodes of a stage. `runner` is "pytorch", or else tells programs apart."""

    runner: str
    nodes: list[fx.Node] = field(default_factory=list)


class _Stage(NamedTuple):
    run: Callable[[list[Any]], Sequence[Any]]
    inputs: list[int]  # These three are places in the list of values.
    outputs: list[int]
    expired: list[int]
    reasons: dict[str, str]


class Stages:
    """The compiled graph, as AOTAutograd calls it: with a list of inputs, which it empties."""

    def __init__(self, module: fx.GraphModule, weights: set[int], frees_inputs: bool) -> None:
        """`weights` are the positions of the inputs that may be frozen."""
        self._boxed_call = True
        cut = _Cut(module.graph, frees_inputs)
        inputs = module.graph.find_nodes(op="placeholder")
        frozen = {inputs[i] for i in weights}
        attributes = [node for node in module.graph.nodes if node.op == "get_attr"]
        self._constants = [operator.attrgetter(str(node.target))(module) for node in attributes]
        slots = {node: i for i, node in enumerate([*inputs, *attributes])}
        self._stages: list[_Stage] = []
        for group in cut.groups:
            reads, nodes, exports = cut.reads[group], cut.members[group], cut.exports[group]
            if group.runner == "pytorch":
                forward = by_pytorch(module, reads, nodes, [x.node for x in exports]).forward
                run: Any = lambda values, forward=forward: forward(*values)  # noqa: E731
            else:
                run = Program(module, reads, nodes, exports, frozen & set(reads))
            places = [slots[node] for node in reads]
            outputs = [slots.setdefault(x.node, len(slots)) for x in exports]
            reasons = {str(node.target): cut.reasons[node] for node in nodes if node in cut.reasons}
            self._stages.append(_Stage(run, places, outputs, [], reasons))
        self._results = [slots[x] if isinstance(x, fx.Node) else (x,) for x in cut.results]
        self._constants += [None] * (len(slots) - len(inputs) - len(attributes))
        last_uses = {slot: stage for stage in self._stages for slot in stage.inputs}
        for slot in last_uses.keys() - {x for x in self._results if isinstance(x, int)}:
            last_uses[slot].expired.append(slot)

    def __call__(self, inputs: list[Any]) -> list[Any]:
        known = inputs + self._constants
        inputs.clear()
        for stage in self._stages:
            values = [known[slot] for slot in stage.inputs]
            for slot in stage.expired:
                known[slot] = None
            results = _explained(stage, values) if _explanation.active else stage.run(values)
            for slot, value in zip(stage.outputs, results, strict=True):
                known[slot] = value
            results = value = None  # type: ignore[assignment]
        return [known[x] if isinstance(x, int) else x[0] for x in self._results]


def _explained(stage: _Stage, values: list[Any]) -> Sequence[Any]:
    start = time.perf_counter()
    results = stage.run(values)
    seconds = time.perf_counter() - start
    for explanation in _explanation.active:
        reasons = stage.reasons
        if isinstance(stage.run, Program):
            try:
                explanation.programs.append(stage.run.listing(values, explanation.with_times))
                explanation.ferrule_seconds += seconds
                continue
            except REFUSALS as refusal:
                reasons = {"a whole program": str(refusal)}
        explanation.pytorch_seconds += seconds
        explanation.left_to_pytorch |= reasons
    return results


class _Cut:
    """The groups in their order, and for each its nodes, what it reads and what it hands on."""

    def __init__(self, graph: fx.Graph, frees_inputs: bool) -> None:
        self.kinds, self.reasons = kinds_of(graph)
        self.results = results_of(graph)
        self._numbers = {node: i for i, node in enumerate(graph.nodes)}
        self._homes: dict[fx.Node, _Group] = {}
        self.groups = [_Group("pytorch")]
        self._assign([node for node in graph.nodes if node.op == "call_function"], frees_inputs)
        wanted = self._place_results()
        self.groups = [group for group in self.groups if group.nodes]
        self.members: dict[_Group, list[fx.Node]] = {}
        self.reads: dict[_Group, list[fx.Node]] = {}
        for group in self.groups:
            self.members[group], self.reads[group] = self._closure(group)
            for node in self.reads[group]:
                wanted[node] = wanted.get(node, True) and group.runner != "pytorch"
        self.exports = {
            group: [
                Export(n, wanted[n], self._base_of(n))
                for n in self._in_order(group.nodes)
                if n in wanted
            ]
            for group in self.groups
        }

    def _assign(self, calls: list[fx.Node], frees_inputs: bool) -> None:
        """Each node joins the last group of its sort, unless it needs something from a later one.

        Where few steps have sizes that change, as in decoding with a cache, those get programs of
        their own. Then only they are recorded again.
        """
        steps = [node for node in calls if self.kinds[node] is Kind.STEP]
        dynamic = {node for node in steps if is_dynamic(node)}
        apart = dynamic if 3 * len(dynamic) < len(steps) else set()
        cuts = self._cuts_to_free_inputs(steps) if frees_inputs else set()
        last = {"pytorch": 0}
        ready: dict[fx.Node, int] = {}  # The first group that can have its value.
        for node in calls:
            earliest = max((ready.get(other, 0) for other in node.all_input_nodes), default=0)
            if self.kinds[node] is Kind.FREE:
                ready[node] = earliest
                continue
            runner = (
                "pytorch"
                if self.kinds[node] is Kind.PYTORCH
                else "dynamic"
                if node in apart
                else "static"
            )
            source = self._homes.get(node.args[0]) if node.target is operator.getitem else None  # type: ignore[arg-type]
            if source is None and (last.get(runner, -1) < earliest or node in cuts):
                last[runner] = len(self.groups)
                self.groups.append(_Group(runner))
            ready[node] = last[runner] if source is None else earliest
            self._add(node, self.groups[ready[node]])

    def _add(self, node: fx.Node, group: _Group) -> None:
        self._homes[node] = group
        group.nodes.append(node)

    def _cuts_to_free_inputs(self, steps: list[fx.Node]) -> set[fx.Node]:
        last_uses = {
            base: node
            for node in steps
            for base in map(self._base_of, node.all_input_nodes)
            if self.kinds[base] is Kind.INPUT and isinstance(value_of(base), Tensor)
        }
        freed = dict.fromkeys(steps, 0)
        for base, node in last_uses.items():
            freed[node] += example_of(value_of(base).numel()) * value_of(base).element_size()
        share = max(sum(freed.values()) // _BACKWARD_STAGES, _FEWEST_FREED_BYTES)
        # A cut among a graph's messages would store a row for each edge.
        ends = self._ends_of_messages(steps)
        cuts, waiting, busy_until = set(), 0, -1
        for node in steps:
            is_between = self._numbers[node] > busy_until
            busy_until = max(busy_until, ends.get(node, -1))
            if waiting >= share and node.target is not operator.getitem and is_between:
                cuts.add(node)
                waiting = 0
            waiting += freed[node]
        return cuts

    def _ends_of_messages(self, steps: list[fx.Node]) -> dict[fx.Node, int]:
        """For each step that has a row for each edge, the number of the last that reads it."""
        counts = {node.meta[EDGES] for node in steps if EDGES in node.meta}
        return {
            base: self._numbers[node]
            for node in (steps if counts else ())
            for base in map(self._base_of, node.all_input_nodes)
            if rows_of(base) in counts
        }

    def _place_results(self) -> dict[fx.Node, bool]:
        """Returns for each whether it may have any memory order.

        A view that the caller sees is made by PyTorch, at the end, so that it aliases as in eager
        mode. One that is only saved for the backward pass comes from the program of its base.
        """
        self.groups.append(_Group("pytorch"))
        wanted = {
            x: x.meta.get("ferrule_in_any_order", False)
            for x in self.results
            if isinstance(x, fx.Node)
        }
        for node, is_in_any_order in wanted.items():
            if self.kinds[node] is Kind.FREE:
                base = self._base_of(node)
                is_own = is_in_any_order and self.kinds[base] is Kind.STEP
                needed = [
                    self._homes[x] for x in self._closure(_Group("", [node]))[1] if x in self._homes
                ]
                is_own = is_own and max(needed, key=self.groups.index) is self._homes[base]
                self._add(node, self._homes[base] if is_own else self.groups[-1])
        return wanted

    def _base_of(self, node: fx.Node) -> fx.Node:
        while self.kinds[node] is Kind.FREE and isinstance(value_of(node), Tensor | list | tuple):
            node = node.all_input_nodes[0]
        return node

    def _closure(self, group: _Group) -> tuple[list[fx.Node], list[fx.Node]]:
        """Its nodes with the views and sizes that they need, and what those read."""
        members, reads, waiting = set(group.nodes), set(), list(group.nodes)
        while waiting:
            for other in waiting.pop().all_input_nodes:
                if other not in members and self.kinds[other] is Kind.FREE:
                    members.add(other)
                    waiting.append(other)
                elif other not in members:
                    reads.add(other)
        return self._in_order(members), self._in_order(reads)

    def _in_order(self, nodes: Iterable[fx.Node]) -> list[fx.Node]:
        return sorted(nodes, key=self._numbers.__getitem__)
