"""Finds the stiffest beam that a given amount of material can make, and draws it.

Each square of a grid has a density, and is as stiff as its cube (Bendsoe's SIMP method). Autograd
follows the compliance back through the solve, the assembly and a blur.
"""

import argparse
import itertools
import time
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

import ferrule.torch as ft

MATERIAL, POISSON, STEPS = 0.4, 0.3, 80
CORNERS = list(itertools.product([0, 1], repeat=2))  # Down, and to the right.


def stiffness_of_square() -> Tensor:
    """In plane stress, on two displacements at each corner, by Gauss's rule of four points."""
    law = torch.tensor([[1, POISSON, 0], [POISSON, 1, 0], [0, 0, (1 - POISSON) / 2]]) / (
        1 - POISSON**2
    )
    signs = 2.0 * torch.tensor(CORNERS) - 1
    total = torch.zeros(8, 8)
    for point in signs / 3**0.5:
        slopes = signs * (1 + signs * point).flip(1) / 4
        strain = torch.zeros(3, 4, 2)
        strain[0, :, 0], strain[1, :, 1], strain[2] = slopes[:, 0], slopes[:, 1], slopes.flip(1)
        total += strain.flatten(1).T @ law @ strain.flatten(1)
    return total


class Beam:
    """Clamped on the left, and pulled down in the middle of its right end."""

    def __init__(self, height: int, width: int) -> None:
        numbers = torch.arange(2 * (height + 1) * (width + 1)).view(width + 1, height + 1, 2)
        numbers = numbers.transpose(0, 1) - 2 * (height + 1)  # Those that are clamped are negative.
        own = torch.cat([numbers[i : i + height, j : j + width] for i, j in CORNERS], 2).view(-1, 8)
        rows, columns = torch.broadcast_tensors(own[:, :, None], own[:, None])
        is_free = (rows >= 0) & (columns >= 0)
        self.square = stiffness_of_square() * is_free
        self.load = torch.zeros(int(numbers.max()) + 1)
        self.load[numbers[height // 2, width, 0]] = 1
        places = (torch.where(is_free, x, 0).flatten() for x in (rows, columns))
        shape = len(self.load), len(self.load)
        self.assemble = ft.plan(
            ft.coo_to_csr, *places, self.square.flatten(), shape, constant=(0, 1)
        )

    def compliance(self, density: Tensor) -> Tensor:
        stiffness = 1e-6 + density.view(-1, 1, 1) ** 3
        displacement: Tensor = ft.solve(
            self.assemble((stiffness * self.square).flatten()), self.load
        )
        return self.load @ displacement


def blurred(design: Tensor) -> Tensor:
    """Without this, the best design is a chequerboard."""
    return functional.avg_pool2d(design[None], 3, 1, 1, count_include_pad=False)[0]


def improved(design: Tensor, gradient: Tensor) -> Tensor:
    """Material moves to where it gains most, at the price that uses all of it."""
    gain = design * gradient.neg().clamp(min=0).sqrt()
    low, high = 0.0, float(gain.max()) / 0.01
    for _ in range(40):
        price = (low + high) / 2
        moved = (gain / price).clamp(design - 0.2, design + 0.2).clamp(1e-3, 1)
        low, high = (price, high) if moved.mean() > MATERIAL else (low, price)
    return moved


def picture(density: Tensor) -> str:
    shapes = []
    for y, row in enumerate((4 * density).round().tolist()):
        x = 0
        for shade, run in itertools.groupby(row):
            width = len(list(run))
            if shade > 0:
                shapes.append(
                    f'<rect x="{x}" y="{y}" width="{width}" height="1" opacity="{shade / 4}"/>'
                )
            x += width
    height, width = density.shape
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="720" '
        f'shape-rendering="crispEdges" style="background:white">{"".join(shapes)}</svg>\n'
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--height", type=int, default=50, help="in squares; it is three times as long"
    )
    parser.add_argument("--output", type=Path, default=Path("beam.svg"))
    options = parser.parse_args()
    torch.set_default_dtype(torch.float64)
    beam = Beam(options.height, 3 * options.height)
    design = torch.full((options.height, 3 * options.height), MATERIAL)
    start = time.perf_counter()
    for step in range(1, STEPS + 1):
        compliance = beam.compliance(blurred(design.requires_grad_()))
        (gradient,) = torch.autograd.grad(compliance, design)
        design = improved(design.detach(), gradient)
        if step == 1 or step % 20 == 0:
            print(
                f"step {step:2}: compliance {compliance.item():.1f}, material {design.mean():.3f}"
            )
    seconds = (time.perf_counter() - start) / STEPS
    options.output.write_text(picture(blurred(design)))
    print(f"{len(beam.load)} unknowns, {1e3 * seconds:.0f} ms a step; see {options.output}")


if __name__ == "__main__":
    main()
