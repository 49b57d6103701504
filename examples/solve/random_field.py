"""Fits a Gaussian Markov random field to noisy measurements at some points of a grid.

The field's precision is Q = K K / scale^2, with K = I / reach^2 + the grid's Laplacian (Lindgren,
Rue and Lindstrom, 2011). The measurements' likelihood takes two log-determinants and a solve.
"""

import argparse
import math

import torch
from torch import Tensor

import ferrule.torch as ft

TRUTH = {"reach": 5.0, "scale": 0.3, "noise": 0.2}
MEASURED_SHARE = 0.5


def laplacian(side: int) -> Tensor:
    points = torch.arange(side * side).view(side, side)
    i = torch.cat([points[1:].flatten(), points[:, 1:].flatten()])
    j = torch.cat([points[:-1].flatten(), points[:, :-1].flatten()])
    values = torch.tensor([1.0, 1, -1, -1]).repeat_interleave(len(i))
    found: Tensor = ft.coo_to_csr(
        torch.cat([i, j, i, j]), torch.cat([i, j, j, i]), values, (side**2,) * 2
    )
    return found


def plus_diagonal(a: Tensor, diagonal: Tensor) -> Tensor:
    places = torch.arange(len(diagonal))
    found: Tensor = ft.add(a, ft.coo_to_csr(places, places, diagonal, a.shape))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=200)
    side = parser.parse_args().side
    torch.set_default_dtype(torch.float64)
    torch.manual_seed(0)
    n, grid = side * side, laplacian(side)
    root = plus_diagonal(grid, torch.full((n,), TRUTH["reach"] ** -2))
    field = TRUTH["scale"] * ft.solve(root, torch.randn(n))
    is_measured = (torch.rand(n) < MEASURED_SHARE).double()
    y = is_measured * (field + TRUTH["noise"] * torch.randn(n))

    logs = torch.zeros(3, requires_grad=True)
    optimizer = torch.optim.LBFGS([logs], max_iter=50, line_search_fn="strong_wolfe")

    def loss_and_mean() -> tuple[Tensor, Tensor]:
        """Minus twice the log-likelihood, but for a constant; and the likeliest field."""
        reach, scale, noise = logs.exp()
        root = ft.multiply(plus_diagonal(grid, (reach**-2).expand(n)), 1 / scale)
        posterior = plus_diagonal(ft.matmul(root, root), is_measured / noise**2)
        mean = ft.solve(posterior, y / noise**2)  # It shares its factors with logdet.
        logdets = ft.logdet(posterior) - 2 * ft.logdet(root) + 2 * is_measured.sum() * noise.log()
        return (logdets + y @ (y - mean) / noise**2) / n, mean

    def step() -> float:
        optimizer.zero_grad()
        loss = loss_and_mean()[0]
        torch.autograd.backward(loss)
        return loss.item()

    optimizer.step(step)  # type: ignore[no-untyped-call]
    for (name, true), fitted in zip(TRUTH.items(), logs.tolist(), strict=True):
        print(f"{name}: fitted {math.exp(fitted):.3f}, true {true}")
    error = (loss_and_mean()[1] - field).std().item()
    print(
        f"the field's deviation is {field.std():.3f}, and that of its estimate's error {error:.3f}"
    )


if __name__ == "__main__":
    main()
