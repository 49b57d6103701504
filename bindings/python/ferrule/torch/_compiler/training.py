"""Divides the joint graph of a training step into its forward and its backward pass."""

from typing import Any

import torch
from torch import fx
from torch._functorch.partitioners import default_partition

from ferrule.torch._compiler.messages import recompute_messages
from ferrule.torch._compiler.nodes import Kind, kinds_of, obstacles, results_of
from ferrule.torch._compiler.table import TRANSLATIONS

# The backward ops that lack their forward op's `eps`, and where a statistic that leads there is.
_STATISTICS = {
    torch.ops.aten.native_layer_norm_backward.default: 3,
    torch.ops.aten.native_group_norm_backward.default: 2,
}


def partition(joint: fx.GraphModule, *args: Any, num_fwd_outputs: int, **kwargs: Any) -> Any:
    _drop_ignored_arguments(joint.graph)
    recompute_messages(joint.graph)
    forward, backward = default_partition(joint, *args, num_fwd_outputs=num_fwd_outputs, **kwargs)
    kinds = kinds_of(backward.graph)[0]

    def stays_inside(node: fx.Node) -> bool:
        return all(
            kinds[user] is Kind.STEP or (kinds[user] is Kind.FREE and stays_inside(user))
            for user in node.users
        )

    # What only programs read is saved in whatever memory order it has.
    names = {
        node.name for node in backward.graph.find_nodes(op="placeholder") if stays_inside(node)
    }
    results = results_of(forward.graph)
    for node in set(results[num_fwd_outputs:]) - set(results[:num_fwd_outputs]):
        node.meta["ferrule_in_any_order"] = node.name in names
    return forward, backward


def _drop_ignored_arguments(graph: fx.Graph) -> None:
    """Where the library finds a statistic or an index again, it is neither computed nor saved."""
    nodes = [n for n in graph.nodes if n.target in TRANSLATIONS and TRANSLATIONS[n.target].ignores]
    for node in nodes:
        source = node.args[_STATISTICS[node.target]] if node.target in _STATISTICS else None
        while isinstance(source, fx.Node) and source.all_input_nodes:
            source = source.all_input_nodes[0]
            if str(source.target) == str(node.target).replace("_backward", ""):
                node.meta["ferrule_arguments"] = {"eps": source.args[-1]}
                break
    for node, obstacle in obstacles(nodes).items():
        for position in () if obstacle else TRANSLATIONS[node.target].ignores:
            node.update_arg(position, None)
    graph.eliminate_dead_code()
