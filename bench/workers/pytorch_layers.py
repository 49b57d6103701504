"""PyTorch's layers, in each of its memory formats."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import torch
from torch.nn import functional

from bench import wire
from bench.layer_cases import Layer
from bench.workers import resnet
from bench.workers.harness import Method

_ORDERS = {"channels-last": torch.channels_last, "row-major": torch.contiguous_format}


def _convolution(layer: Layer, x: Any, weight: Any, cotangent: Any) -> Callable[[], list[Any]]:
    _, stride, padding = layer.window
    if layer.part == "result":
        return lambda: [functional.conv2d(x, weight, None, stride, padding, 1, layer.groups)]
    which = int(layer.part == "filter gradient")
    sliding = [stride] * 2, [padding] * 2, [1, 1], False, [0, 0], layer.groups
    wanted = [which == 0, which == 1, False]
    return lambda: [
        torch.ops.aten.convolution_backward(cotangent, x, weight, None, *sliding, wanted)[which]
    ]


def _function(layer: Layer) -> Callable[..., Any]:
    if layer.op == "batch_norm":
        return lambda x, weight, bias: functional.batch_norm(x, None, None, weight, bias, True)
    if layer.op == "layer_norm":
        return lambda x, weight, bias: functional.layer_norm(x, weight.shape, weight, bias)
    if layer.op == "max_pool2d":
        return lambda x: functional.max_pool2d(x, *layer.window)
    return partial(functional.scaled_dot_product_attention, is_causal=layer.options == "causal")


def _step(layer: Layer, tensors: list[Any]) -> Callable[[], list[Any]]:
    if layer.is_convolution:
        return _convolution(layer, *tensors)
    function, inputs = _function(layer), tensors[:-1]
    if layer.part == "result":
        return lambda: [function(*inputs)]
    leaves = [x.requires_grad_() for x in inputs]
    return lambda: [y := function(*leaves), *torch.autograd.grad(y, leaves, tensors[-1])]


def _network(layer: Layer, problem: wire.Problem) -> Iterator[Method]:
    jit: Any = torch.jit  # Its stubs no longer list these functions.
    for name, order in _ORDERS.items():
        model, x = resnet.loaded(problem, order)
        if layer.part != "inference":
            yield resnet.training(name, model, x)
            continue
        with warnings.catch_warnings(action="ignore"):  # Of TorchScript's deprecation.
            # Freezing folds the norms into the convolutions; optimising packs their weights.
            frozen, packed = (jit.freeze(jit.trace(model.eval(), x)) for _ in range(2))
            packed = jit.optimize_for_inference(packed)
        yield resnet.inference(f"frozen, {name}", frozen, x)
        yield resnet.inference(f"frozen and packed, {name}", packed, x)


def methods(problem: wire.Problem) -> Iterator[Method]:
    layer = Layer.of(problem)
    if layer.op == "resnet18":
        yield from _network(layer, problem)
        return
    for name, order in _ORDERS.items():
        if name == "row-major" or layer.op not in ("layer_norm", "attention"):
            tensors = [torch.tensor(x) for x in layer.tensors(problem)]
            tensors = [x.contiguous(memory_format=order) if x.ndim == 4 else x for x in tensors]
            yield Method(name, _step(layer, tensors), result=resnet.as_arrays)
