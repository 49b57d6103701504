"""What a call through ferrule.torch costs, beside PyTorch's own: python -m bench.models.small."""

import copy
import statistics
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import nn

import ferrule.torch as ft

Work = Callable[[], Any]


def training_step(model: nn.Module, batch: int, width: int) -> Work:
    x, labels = torch.randn(batch, width), torch.randint(10, (batch,))
    optimizer = torch.optim.SGD(model.parameters(), lr=1e-3, fused=True)

    def step() -> None:
        optimizer.zero_grad()
        nn.functional.cross_entropy(model(x), labels).backward()  # type: ignore[no-untyped-call]
        optimizer.step()

    return step


def cases() -> dict[str, tuple[Work, Work]]:
    x, leaf = torch.randn(4, 4), torch.randn(4, 4, requires_grad=True)
    found: dict[str, tuple[Work, Work]] = {}
    for note, y in ("", x), (", recorded by autograd", leaf):
        for op, arguments in ("add", (y, y)), ("exp", (y,)), ("sum", (y,)), ("matmul", (y, y)):
            own, other = (partial(getattr(library, op), *arguments) for library in (ft, torch))
            found[f"`{op}` on 16 elements{note}"] = own, other
    for batch, width in (32, 32), (128, 64), (128, 256):
        hidden = [layer for _ in range(2) for layer in (nn.Linear(width, width), nn.ReLU())]
        model = nn.Sequential(*hidden, nn.Linear(width, 10))
        own_step = training_step(ft.convert(copy.deepcopy(model)), batch, width)
        name = f"a converted perceptron's step, at width {width} and batch {batch}"
        found[name] = own_step, training_step(model, batch, width)
    return found


def main() -> None:
    torch.set_num_threads(2)
    print("| work | Ferrule, µs | PyTorch, µs | ratio |\n| --- | --- | --- | --- |")
    for name, pair in cases().items():
        rounds = [[timeit.timeit(work, number=100) * 1e4 for work in pair] for _ in range(31)]
        own, other = map(statistics.median, zip(*rounds, strict=True))
        print(f"| {name} | {own:.2f} | {other:.2f} | {other / own:.2f} |")


if __name__ == "__main__":
    main()
