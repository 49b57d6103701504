"""PyG's linear layer and its norms. Its BatchNorm holds one of PyTorch's, which is converted."""

from typing import TYPE_CHECKING, Any

import torch
import torch_geometric.nn as pyg
from torch import Tensor, nn

from ferrule.torch._modules import Converted, Weighted, is_plain, is_tiny_product
from ferrule.torch.generated import ops

_MANY_ROWS = 512


def linear(x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    """PyTorch's own products are slow on many rows, however thin the weight."""
    if (is_tiny_product(x, weight) and x.shape[0] < _MANY_ROWS) or x.dtype is not weight.dtype:
        return nn.functional.linear(x, weight, bias)
    return ops.linear(x, weight, bias)


class Geometric(Converted):
    if TYPE_CHECKING:  # PyG declares no types for its layers' attributes.

        def __getattr__(self, name: str) -> Any: ...


class Linear(Weighted, pyg.Linear):
    def forward(self, x: Tensor) -> Tensor:
        return self._linear(x)


class _Norm(Geometric):
    def _takes(self, x: Tensor, batch: Tensor | None, *parameters: Tensor | None) -> bool:
        is_usual = batch is None or (is_plain(batch) and batch.dtype is torch.int64)
        return self._can_run(x, *parameters) and is_usual and x.ndim == 2 and x.numel() > 0


class _Graphs:
    """Means over the nodes of each graph of a batch."""

    def __init__(self, batch: Tensor | None, count: int | None) -> None:
        self._batch = batch
        self._count = 1 if batch is None else int(batch.max()) + 1 if count is None else count

    def mean(self, x: Tensor) -> Tensor:
        if self._batch is None:
            return ops.mean(x, 0, keepdims=True)
        return ops.segment_reduce(x, self._batch, self._count, "mean")

    def spread(self, rows: Tensor) -> Tensor:
        return rows if self._batch is None else ops.take(rows, self._batch, 0)


def _scaled(x: Tensor, scale: Tensor, bias: Tensor | None) -> Tensor:
    return x * scale if bias is None else torch.addcmul(bias, x, scale)


class LayerNorm(_Norm, pyg.LayerNorm):
    def forward(self, x: Tensor, batch: Tensor | None = None, batch_size: int | None = None) -> Any:
        weight, bias = self.weight, self.bias
        if (
            not self._takes(x, batch, weight, bias)
            or self.mode not in (("node",) if batch is None else ("node", "graph"))
            or x.shape[1] != self.in_channels
        ):
            return super().forward(x, batch, batch_size)
        if self.mode == "node":
            return ops.layer_norm(x, weight, bias, self.eps)
        graphs = _Graphs(batch, batch_size)
        centred = x - graphs.spread(graphs.mean(x).mean(1, keepdim=True))
        variance = graphs.mean(ops.square(centred)).mean(1, keepdim=True)
        scale = (1 if weight is None else weight) * (variance + self.eps).rsqrt()
        return _scaled(centred, graphs.spread(scale), bias)


class GraphNorm(_Norm, pyg.GraphNorm):
    def forward(self, x: Tensor, batch: Tensor | None = None, batch_size: int | None = None) -> Any:
        if not self._takes(x, batch, self.weight, self.bias, self.mean_scale):
            return super().forward(x, batch, batch_size)
        graphs = _Graphs(batch, batch_size)
        centred = x - graphs.spread(graphs.mean(x) * self.mean_scale)
        scale = self.weight * (graphs.mean(ops.square(centred)) + self.eps).rsqrt()
        return _scaled(centred, graphs.spread(scale), self.bias)


class InstanceNorm(_Norm, pyg.InstanceNorm):
    @staticmethod
    def obstacle(module: Any) -> str:
        return "it tracks running statistics" if module.track_running_stats else ""

    def forward(self, x: Tensor, batch: Tensor | None = None, batch_size: int | None = None) -> Any:
        weight, bias = self.weight, self.bias
        if not self._takes(x, batch, weight, bias) or self.obstacle(self) or x.shape[0] == 1:
            return super().forward(x, batch, batch_size)
        graphs = _Graphs(batch, batch_size)
        centred = x - graphs.spread(graphs.mean(x))
        scale = (graphs.mean(ops.square(centred)) + self.eps).rsqrt()
        return _scaled(centred, graphs.spread(scale if weight is None else weight * scale), bias)
