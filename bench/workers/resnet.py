"""ResNet-18 as a PyTorch model, and its two kinds of step, for PyTorch and for Ferrule."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

from bench import resnet_layout, wire
from bench.layer_cases import Layer
from bench.workers.harness import Method


def _normalised(channels: int, filters: int, size: int, stride: int) -> list[nn.Module]:
    return [
        nn.Conv2d(channels, filters, size, stride, size // 2, bias=False),
        nn.BatchNorm2d(filters),
    ]


class _Block(nn.Module):
    def __init__(self, channels: int, filters: int, stride: int) -> None:
        super().__init__()
        first, second = (
            _normalised(channels, filters, 3, stride),
            _normalised(filters, filters, 3, 1),
        )
        self.body = nn.Sequential(*first, nn.ReLU(inplace=True), *second)
        self.shortcut = (
            nn.Sequential(*_normalised(channels, filters, 1, stride))
            if stride > 1
            else nn.Identity()
        )
        self.relu = nn.ReLU(inplace=True)

    def forward(self, x: Tensor) -> Any:
        y = self.body(x)
        y += self.shortcut(x)
        return self.relu(y)


def resnet18() -> nn.Module:
    stem = *_normalised(3, 64, 7, 2), nn.ReLU(inplace=True), nn.MaxPool2d(3, 2, 1)
    head = nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(512, resnet_layout.CLASSES)
    return nn.Sequential(*stem, *(_Block(*block) for block in resnet_layout.BLOCKS), *head)


def loaded(problem: wire.Problem, order: Any) -> tuple[Any, Tensor]:
    """The problem's model and images, in this memory format."""
    x, *values = map(torch.tensor, Layer.of(problem).tensors(problem))
    model: Any = resnet18()
    for parameter, value in zip(model.parameters(), values, strict=True):
        parameter.data = value
    return model.to(memory_format=order), x.contiguous(memory_format=order)


def training_step(model: nn.Module, x: Tensor) -> Callable[[], list[Any]]:
    """With a rate of zero, so that every step has the same answer."""
    optimizer = torch.optim.SGD(model.parameters(), lr=0, momentum=0.9)

    def step() -> list[Any]:
        optimizer.zero_grad()
        logits = model(x)
        nn.functional.cross_entropy(logits, torch.arange(len(x))).backward()
        optimizer.step()
        return [logits, next(model.parameters()).grad]

    return step


def as_arrays(tensors: Any) -> list[Any]:
    return [tensor.detach().numpy() for tensor in tensors]


def training(name: str, model: nn.Module, x: Tensor) -> Method:
    return Method(name, training_step(model, x), result=as_arrays)


def inference(name: str, model: Any, x: Tensor) -> Method:
    @torch.no_grad()
    def run() -> list[Any]:
        return [model(x)]

    for _ in range(3):  # TorchScript profiles its first calls, and a plan is made in the first.
        run()
    return Method(name, run, result=as_arrays)
