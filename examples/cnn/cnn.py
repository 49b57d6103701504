"""Trains a small convolutional network on Ferrule, to tell noisy drawings of four shapes apart."""

import argparse
import time

import torch
from torch import Tensor, nn

import ferrule.torch as ft

SIDE = 32


def drawings(count: int) -> tuple[Tensor, Tensor]:
    """Discs, squares, rings and crosses of any place, size and colour, and their labels."""
    labels = torch.randint(4, (count,))
    row, col, radius = torch.rand(3, count, 1, 1)
    axis, radius = torch.linspace(-1, 1, SIDE), 0.3 + 0.25 * radius
    y, x = (axis[:, None] - (row - 0.5) * 0.8).abs(), (axis - (col - 0.5) * 0.8).abs()
    disc, square = x.hypot(y) < radius, x.maximum(y) < radius
    shapes = disc, square, disc & (x.hypot(y) > 0.6 * radius), square & (x.minimum(y) < 0.1)
    drawn = torch.stack(shapes)[labels, torch.arange(count), None]
    images = drawn * (0.5 + torch.rand(count, 3, 1, 1)) + 0.3 * torch.randn(count, 3, SIDE, SIDE)
    return images.contiguous(memory_format=torch.channels_last), labels


def network() -> nn.Module:
    layers: list[nn.Module] = []
    for channels, filters in (3, 16), (16, 32), (32, 64):
        convolution = nn.Conv2d(channels, filters, 3, padding=1, bias=False)
        layers += convolution, nn.BatchNorm2d(filters), nn.ReLU(inplace=True), nn.MaxPool2d(2)
    return nn.Sequential(*layers, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(64, 4))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=200, help="batches of 64 (default: 200)")
    parser.add_argument("--pytorch", action="store_true", help="leave the model unconverted")
    options = parser.parse_args()

    torch.manual_seed(0)
    model = network() if options.pytorch else ft.convert(network())
    optimizer = torch.optim.Adam(model.parameters(), lr=2e-3)
    start = time.perf_counter()
    for step in range(1, options.steps + 1):
        images, labels = drawings(64)
        optimizer.zero_grad()
        loss = nn.functional.cross_entropy(model(images), labels)
        loss.backward()
        optimizer.step()
        if step % 20 == 0:
            seconds = time.perf_counter() - start
            print(
                f"step {step}/{options.steps}: loss {loss.item():.4f}, {seconds:.1f} s", flush=True
            )

    images, labels = drawings(1000)
    with torch.no_grad():
        accuracy = (model.eval()(images).argmax(1) == labels).float().mean()
    print(f"accuracy on new drawings: {accuracy:.3f}")


if __name__ == "__main__":
    main()
