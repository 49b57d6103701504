"""Learns the values of a sparse matrix from solutions of its systems, through solve's gradient.

A dye is carried and spread over a grid by an unknown flow. Releasing it at the rates b gives the
steady concentrations x, with a @ x = b. Only the pattern of a is known, and some pairs (b, x).
"""

import sys
from typing import Any

import numpy as np

import ferrule as fr

SIDE, EXPERIMENTS, STEPS = 16, 32, 600
LARGEST_ERROR = 1e-4


def main() -> None:
    rng = np.random.default_rng(0)
    row, column = np.divmod(np.arange(SIDE * SIDE), SIDE)
    rows, cols = np.nonzero(abs(row[:, None] - row) + abs(column[:, None] - column) <= 1)
    guess = np.where(rows == cols, 5.0, -0.5)
    hidden = guess + rng.uniform(-0.5, 0.5, guess.size)
    shape = (SIDE * SIDE, SIDE * SIDE)
    a, truth = (fr.coo_to_csr(rows, cols, values, shape) for values in (guess, hidden))
    b = rng.standard_normal((SIDE * SIDE, EXPERIMENTS))
    measured = fr.solve(truth, b)

    def loss(values: Any) -> Any:
        return 0.5 * fr.sum(fr.square(fr.solve(fr.with_values(a, values), b) - measured))

    slope = fr.compile(fr.value_and_grad(loss))  # Finds the fill-reducing order once.
    values = a.data.copy()
    mean, square = np.zeros_like(values), np.zeros_like(values)
    for step in range(1, STEPS + 1):
        value, gradient = slope(values)
        fr.adam_step(values, gradient, mean, square, step, lr=0.05 * 0.99**step)
        if step == 1 or step % 100 == 0:
            print(f"step {step:3}: loss {value:.2e}")

    error = np.abs(values - truth.data).max()
    print(f"largest error in the {a.nnz} values: {error:.1e}")
    if not error < LARGEST_ERROR:
        sys.exit(f"expected an error below {LARGEST_ERROR}")


if __name__ == "__main__":
    main()
