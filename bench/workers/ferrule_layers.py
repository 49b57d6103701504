"""Ferrule's layers from Python, and a converted PyTorch model."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import ferrule as fr
from bench import wire
from bench.layer_cases import Layer
from bench.workers.harness import Method


def _options(layer: Layer) -> dict[str, Any]:
    if layer.op == "attention":
        return {"causal": layer.options == "causal"}
    if layer.op.endswith("norm"):
        return {}
    size, stride, padding = layer.window
    own = {"groups": layer.groups} if layer.is_convolution else {"kernel_size": size}
    return {"stride": stride, "padding": padding, **own}


def _step(layer: Layer, tensors: list[Any]) -> Callable[[], list[Any]]:
    op = fr.conv2d if layer.is_convolution else getattr(fr, layer.op)
    inputs, cotangent, options = tensors[:-1], tensors[-1], _options(layer)
    if layer.part == "result":
        return lambda: [op(*inputs, **options)]
    vjp = partial(fr.vjp, op, *inputs, **options)
    if layer.is_convolution:
        _, pullback = vjp(wrt=[int(layer.part == "filter gradient")])
        return lambda: [*pullback(cotangent)]

    def both_ways() -> list[Any]:
        y, pullback = vjp()
        return [y[0] if isinstance(y, tuple) else y, *pullback(cotangent)]

    return both_ways


def _network(layer: Layer, problem: wire.Problem) -> Method:
    # Only now, since the other cases run without PyTorch.
    import torch

    import ferrule.torch as ft
    from bench.workers import resnet

    model, x = resnet.loaded(problem, torch.channels_last)
    if layer.part == "inference":
        return resnet.inference("convert", ft.convert(model.eval(), freeze=True), x)
    return resnet.training("convert", ft.convert(model), x)


def methods(problem: wire.Problem) -> Iterator[Method]:
    layer = Layer.of(problem)
    if layer.op == "resnet18":
        yield _network(layer, problem)
        return
    with fr.backend("native"):
        tensors = [
            fr.copy(x.transpose(0, 2, 3, 1), "C").transpose(0, 3, 1, 2)
            if x.ndim == 4 and layer.op != "attention"
            else fr.copy(x)
            for x in layer.tensors(problem)
        ]
    yield Method(layer.op, _step(layer, tensors))
