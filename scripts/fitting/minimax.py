"""Nearly minimax polynomials and ratios, with coefficients that a float type holds exactly.

The method is least squares on a grid, repeated with more weight where the error was large
(Lawson). A ratio is made linear by dividing by its previous denominator (Sanathanan and Koerner).
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from mpmath import mp

Real: TypeAlias = Any  # An mpmath number.
Function: TypeAlias = Callable[[Real], Real]

# The normal equations square a condition number that reaches 1e30.
mp.dps = 100

ROUNDS = 12
POINTS_PER_UNKNOWN = 8


@dataclass(frozen=True)
class Target:
    """A function to approximate; an error of e at x counts as e * weight(x)."""

    function: Function
    low: Real
    high: Real
    weight: Function
    # Spaces the grid by log(1 + x), for a range that spans orders of magnitude.
    logarithmic: bool = False

    def grid(self, count: int) -> list[Real]:
        """Chebyshev's points, which leave out the ends, where a formula may be 0 / 0."""
        low, high = mp.mpf(self.low), mp.mpf(self.high)
        if self.logarithmic:
            low, high = mp.log1p(low), mp.log1p(high)
        shares = (mp.sinpi(mp.mpf(2 * i + 1) / (4 * count)) ** 2 for i in range(count))
        points = [low + (high - low) * share for share in shares]
        return [mp.expm1(x) for x in points] if self.logarithmic else points


@dataclass(frozen=True)
class Fit:
    """Coefficients from the constant term up, and the largest weighted error on the grid."""

    numerator: list[Real]
    denominator: list[Real]
    error: Real


def rounded(value: Real, bits: int) -> Real:
    with mp.workprec(bits):
        return +mp.mpf(value)


def pieces(value: Real, widths: Sequence[int]) -> list[Real]:
    """Numbers of these many bits whose sum is nearest to the value."""
    result: list[Real] = []
    for bits in widths:
        result.append(rounded(value - sum(result), bits))
    return result


def _evaluate(coefficients: Sequence[Real], x: Real) -> Real:
    result = mp.zero
    for coefficient in reversed(coefficients):
        result = result * x + coefficient
    return result


def _solve(matrix: list[list[Real]], right: list[Real], order: list[int], bits: int) -> list[Real]:
    """Solves a positive definite system, rounding the unknowns to `bits` in the given order.

    Each is rounded before the later ones are found, so those make up for its error.
    """
    rows = [[*row, value] for row, value in zip(matrix, right, strict=True)]
    for position in reversed(range(len(order))):
        pivot = order[position]
        for i in order[:position]:
            factor = rows[i][pivot] / rows[pivot][pivot]
            rows[i] = [a - factor * b for a, b in zip(rows[i], rows[pivot], strict=True)]
    solution = [mp.zero] * len(order)
    for i in order:
        solution[i] = rounded((rows[i][-1] - mp.fdot(rows[i][:-1], solution)) / rows[i][i], bits)
    return solution


def fit(target: Target, bits: int, degree: int, below: int = 0, *, top_first: bool = False) -> Fit:
    """A polynomial of this degree over one of degree `below` whose constant term is 1.

    Coefficients are rounded from the constant term up, or with `top_first` down to it, which suits
    a range far from zero.
    """
    xs = target.grid(POINTS_PER_UNKNOWN * (degree + below + 3))
    ys = [target.function(x) for x in xs]
    weights = [abs(target.weight(x)) for x in xs]
    columns = [[x**k for x in xs] for k in range(degree + 1)]
    columns += [[-y * x**k for x, y in zip(xs, ys, strict=True)] for k in range(1, below + 1)]
    powers = [*range(degree + 1), *range(1, below + 1)]
    order = sorted(range(len(powers)), key=powers.__getitem__, reverse=top_first)

    def judge(solution: list[Real]) -> tuple[Fit, list[Real]]:
        top, bottom = solution[: degree + 1], [mp.one, *solution[degree + 1 :]]
        errors = [
            abs(_evaluate(top, x) / _evaluate(bottom, x) - y) * weight
            for x, y, weight in zip(xs, ys, weights, strict=True)
        ]
        return Fit(top, bottom, max(errors)), errors

    emphasis = [mp.one] * len(xs)
    denominator = [mp.one]
    candidates = []
    for step in range(ROUNDS):
        scales = [
            share * (weight / _evaluate(denominator, x)) ** 2
            for x, share, weight in zip(xs, emphasis, weights, strict=True)
        ]
        scaled = [[a * b for a, b in zip(column, scales, strict=True)] for column in columns]
        matrix = [[mp.fdot(row, column) for column in columns] for row in scaled]
        right = [mp.fdot(row, ys) for row in scaled]
        candidates.append(judge(_solve(matrix, right, order, bits))[0])
        exact, errors = judge(_solve(matrix, right, order, mp.prec))
        denominator = exact.denominator
        if below == 0 or step >= 3:  # A denominator settles first.
            emphasis = [a * b / exact.error for a, b in zip(emphasis, errors, strict=True)]
    return min(candidates, key=lambda candidate: candidate.error)
