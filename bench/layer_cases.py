"""The inputs of the groups of layers. A problem's work is "layer" and its case's name.

The operands travel as vectors, and `Layer` gives them their shapes again.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import prod
from typing import Any

import numpy as np

from bench import resnet_layout
from bench.wire import Matrix, Problem

Shape = tuple[int, ...]
_PASSES = ("result", "input gradient", "filter gradient")

# Each is "op, the shape of x, options, what is computed". A window is written "size/stride", and is
# padded by half its size.
_CASES = {
    "convolution-3x3": tuple(
        f"conv2d, {x}, {filters} 3/1, {part}"
        for x, filters in (
            *(
                ("16x64x56x56", 64),
                ("16x128x28x28", 128),
                ("16x256x14x14", 256),
                ("16x512x7x7", 512),
            ),
            *(("2x64x224x224", 64), ("4x128x56x56", 256), ("4x512x28x28", 512)),
            *(("64x32x32x32", 32), ("3x45x37x53", 77)),
        )
        for part in _PASSES
    ),
    "convolution-other": tuple(
        f"{layer}, {part}"
        for layer in (
            *("conv2d, 8x3x224x224, 64 7/2", "conv2d, 8x3x224x224, 32 3/2"),
            *("conv2d, 16x64x56x56, 128 3/2", "conv2d, 16x256x14x14, 512 3/2"),
            *("conv2d, 8x64x56x56, 256 1/1", "conv2d, 16x1024x14x14, 256 1/1"),
            *("conv2d, 16x144x56x56, 24 1/1", "conv2d, 16x128x28x28, 256 1/2"),
            "conv2d, 5x19x41x33, 50 5/2",
            *("depthwise, 16x32x112x112, 32 3/1", "depthwise, 16x144x56x56, 144 3/2"),
            *("depthwise, 16x576x14x14, 576 3/1", "depthwise, 7x75x29x31, 75 5/1"),
        )
        for part in _PASSES
    ),
    "norm-and-pool": (
        *(
            f"batch_norm, {x}, , both ways"
            for x in ("16x64x112x112", "16x128x28x28", "16x512x7x7", "5x77x29x31")
        ),
        *(
            f"max_pool2d, {x}, both ways"
            for x in ("16x64x112x112, 3/2", "8x256x56x56, 2/2", "5x77x29x31, 3/2")
        ),
    ),
    "layer-norm": tuple(
        f"layer_norm, {x}, , {part}"
        for x in ("4096x64", "197x768", "8192x768", "512x4096", "1001x333")
        for part in ("result", "both ways")
    ),
    "dense-attention": tuple(
        f"attention, {x}, {part}"
        for x in (
            "8x12x197x64, ",
            "2x12x1024x64, causal",
            "1x8x2048x128, ",
            "32x4x50x32, ",
            "3x5x333x40, causal",
        )
        for part in ("result", "both ways")
    ),
    "resnet-training": ("resnet18, 16x3x224x224, , training step",),
    "resnet-inference": ("resnet18, 1x3x224x224, , inference",),
}


@dataclass(frozen=True)
class Layer:
    op: str
    x: Shape
    options: str
    part: str

    @staticmethod
    def of(problem: Problem) -> Layer:
        return Layer.named(problem.work.removeprefix("layer "))

    @staticmethod
    def named(name: str) -> Layer:
        op, x, options, part = (word.strip() for word in name.split(","))
        return Layer(op, tuple(map(int, x.split("x"))), options, part)

    @property
    def is_convolution(self) -> bool:
        return self.op in ("conv2d", "depthwise")

    @property
    def window(self) -> tuple[int, int, int]:
        """Its size, stride and padding."""
        size, stride = map(int, self.options.split()[-1].split("/"))
        return size, stride, (size - 1) // 2

    @property
    def groups(self) -> int:
        return self.x[1] if self.op == "depthwise" else 1

    def shapes(self) -> list[Shape]:
        """Of the inputs, and last of the cotangent. A network's inputs are x and its parameters."""
        x = self.x
        if self.op == "resnet18":
            return [x, *resnet_layout.PARAMETERS]
        if self.op == "attention":
            return [x] * 4
        if self.op.endswith("norm"):
            return [x, x[1:2], x[1:2], x]
        size, stride, padding = self.window
        pixels = [(extent + 2 * padding - size) // stride + 1 for extent in x[2:]]
        if not self.is_convolution:
            return [x, (*x[:2], *pixels)]
        filters = int(self.options.split()[0])
        return [x, (filters, x[1] // self.groups, size, size), (x[0], filters, *pixels)]

    def tensors(self, problem: Problem) -> list[Any]:
        return [x.reshape(shape) for x, shape in zip(problem.operands, self.shapes(), strict=True)]


def _problem(name: str) -> Problem:
    layer, rng = Layer.named(name), np.random.default_rng(0)

    def drawn(shape: Shape, is_parameter: bool) -> Matrix:
        x = rng.standard_normal(prod(shape), np.float32)
        if not is_parameter:
            return x
        return 0.5 + x / 8 if len(shape) == 1 else x * (2 / prod(shape[1:])) ** 0.5

    is_network = layer.op == "resnet18"
    operands = (drawn(shape, is_network and i > 0) for i, shape in enumerate(layer.shapes()))
    return Problem(f"layer {name}", tuple(operands))


def of_group(op: str) -> Iterator[tuple[str, Callable[[], Problem]]]:
    return ((name.replace(", , ", ", "), partial(_problem, name)) for name in _CASES.get(op, ()))
