"""python -m bench.step_memory: the peak memory of ResNet-18's training steps at batch 16.

It needs PyTorch and Ferrule's Python package. Each figure is from a process of its own.
"""

import multiprocessing
import resource

import torch

import ferrule.torch as ft
from bench.workers import resnet


def _megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def _growth(is_converted: bool, is_channels_last: bool) -> float:
    """How far five steps raise the peak of resident memory."""
    order = torch.channels_last if is_channels_last else torch.contiguous_format
    model = resnet.resnet18().to(memory_format=order)  # type: ignore[call-overload,unused-ignore]
    x = torch.randn(16, 3, 224, 224).contiguous(memory_format=order)
    step = resnet.training_step(ft.convert(model) if is_converted else model, x)
    before = _megabytes()
    for _ in range(5):
        step()
    return _megabytes() - before


def main() -> None:
    print("| memory format | PyTorch | Ferrule |\n| --- | --- | --- |")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name, is_last in ("channels-last", True), ("row-major", False):
            theirs, ours = (pool.apply(_growth, (converts, is_last)) for converts in (False, True))
            print(f"| {name} | {theirs:.0f} MB | {ours:.0f} MB |")


if __name__ == "__main__":
    main()
