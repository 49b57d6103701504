"""Trains a multilayer perceptron with a compiled step, to tell the arms of a noisy spiral apart."""

import itertools
import sys
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

import ferrule as fr

ARMS, POINTS, BATCH, STEPS = 5, 4000, 128, 1500
WIDTHS = (2, 64, 64, ARMS)
ACTIVATIONS: tuple[Literal["gelu"] | None, ...] = ("gelu", "gelu", None)
LEAST_ACCURACY = 0.95

Layers = list[tuple[Any, Any]]


def spiral(rng: np.random.Generator) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    arm, radius = rng.integers(ARMS, size=POINTS), rng.uniform(0.2, 2, POINTS)
    angle = 2 * np.pi * arm / ARMS + 3 * radius + rng.normal(0, 0.2, POINTS)
    return np.stack([radius * np.cos(angle), radius * np.sin(angle)], 1, dtype=np.float32), arm


def predict(layers: Layers, x: Any) -> Any:
    for (weight, bias), activation in zip(layers, ACTIVATIONS, strict=True):
        x = fr.linear(x, weight, bias, activation)
    return x


def main() -> None:
    rng = np.random.default_rng(0)
    points, arms = spiral(rng)
    layers = [
        (rng.normal(0, (2 / n) ** 0.5, (m, n)).astype(np.float32), np.zeros(m, np.float32))
        for n, m in itertools.pairwise(WIDTHS)
    ]
    moments = [[(np.zeros_like(p), np.zeros_like(p)) for p in layer] for layer in layers]

    def loss(layers: Layers, batch: Any) -> Any:
        logits = predict(layers, fr.take(points, batch, axis=0))
        return fr.cross_entropy(logits, fr.take(arms, batch))

    @fr.compile
    def train(batch: Any, step: int, lr: float) -> Any:
        value, gradients = fr.value_and_grad(loss)(layers, batch)
        for layer in zip(layers, gradients, moments, strict=True):
            for param, gradient, (m, v) in zip(*layer, strict=True):
                fr.adam_step(param, gradient, m, v, step, lr=lr)
        return value

    for step in range(1, STEPS + 1):
        value = train(rng.integers(POINTS, size=BATCH), step, 0.01 * (1 - step / STEPS))
        if step == 1 or step % 250 == 0:
            print(f"step {step:4}: loss {value:.3f}")

    new_points, new_arms = spiral(rng)
    accuracy = np.mean(fr.argmax(predict(layers, new_points), axis=1) == new_arms)
    print(f"accuracy on new points: {accuracy:.3f}")
    if not accuracy >= LEAST_ACCURACY:
        sys.exit(f"expected an accuracy of at least {LEAST_ACCURACY}")


if __name__ == "__main__":
    main()
