"""Subclasses of PyTorch Geometric's modules. Nothing imports this before PyG has been imported."""

import torch_geometric.nn as pyg
from torch import nn

from ferrule.torch._geometric import attention, dense, relations, sums
from ferrule.torch._modules import Converted

# Each of PyG's classes, and the one that takes its place.
REPLACEMENTS: dict[type, type[Converted]] = {
    getattr(pyg, kind.__name__): kind
    for kind in (
        *(sums.GCNConv, sums.LGConv, sums.APPNP),
        *(sums.SAGEConv, sums.GraphConv, sums.GINConv, sums.GINEConv),
        *(attention.GATConv, attention.GATv2Conv, attention.TransformerConv),
        relations.RGCNConv,
        *(dense.Linear, dense.LayerNorm, dense.GraphNorm, dense.InstanceNorm),
    )
}


def is_layer(module: nn.Module) -> bool:
    return isinstance(module, pyg.MessagePassing)


def bypassed(model: nn.Module) -> set[object]:
    """The submodules that count as part of their layer, and those that only slice."""
    return {
        module.aggr_module if is_layer(module) else module._trim
        for module in model.modules()
        if is_layer(module) or isinstance(module, pyg.models.basic_gnn.BasicGNN)
    }
