"""The layers in NumPy. Each returns its result and its pullback, as ferrule.vjp does."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import scipy.special

from bench import resnet_layout
from bench.layer_cases import Layer
from bench.wire import Matrix, Problem

Pulled = tuple[Matrix, Callable[[Matrix], tuple[Matrix, ...]]]
_EPS = 1e-5


class _Padded:
    """Channels-last images with a border, and what each tap of a window sees of such images."""

    def __init__(self, x: Matrix, window: tuple[int, int, int], fill: float) -> None:
        size, stride, pad = window
        self.images = np.pad(
            x.transpose(0, 2, 3, 1), [(0, 0), (pad, pad), (pad, pad), (0, 0)], constant_values=fill
        )
        rows, cols = (extent - size + 1 for extent in self.images.shape[1:3])
        self.inside = np.s_[:, pad : pad + x.shape[2], pad : pad + x.shape[3]]
        self.taps = {
            (i, j): np.s_[:, i : i + rows : stride, j : j + cols : stride]
            for i, j in np.ndindex(size, size)
        }


def conv2d(x: Matrix, w: Matrix, window: tuple[int, int, int]) -> Pulled:
    padded, is_depthwise = _Padded(x, window, 0), w.shape[1] < x.shape[1]

    def times(images: Matrix, weights: Matrix) -> Matrix:
        return images * weights.ravel() if is_depthwise else np.tensordot(images, weights, 1)

    def pullback(cotangent: Matrix) -> tuple[Matrix, ...]:
        g = cotangent.transpose(0, 2, 3, 1).copy()
        dx, dw = np.zeros_like(padded.images), np.zeros_like(w)
        for (i, j), seen in padded.taps.items():
            dx[seen] += times(g, w[:, :, i, j])
            if is_depthwise:
                dw[:, 0, i, j] = np.einsum("nhwc,nhwc->c", g, padded.images[seen])
            else:
                dw[:, :, i, j] = np.tensordot(g, padded.images[seen], ((0, 1, 2), (0, 1, 2)))
        return dx[padded.inside].transpose(0, 3, 1, 2), dw

    y: Matrix = sum(
        times(padded.images[seen], w[:, :, i, j].T) for (i, j), seen in padded.taps.items()
    )
    return y.transpose(0, 3, 1, 2), pullback


def max_pool2d(x: Matrix, window: tuple[int, int, int]) -> Pulled:
    padded = _Padded(x, window, -np.inf)
    seen = np.stack([padded.images[tap] for tap in padded.taps.values()])

    def pullback(cotangent: Matrix) -> tuple[Matrix, ...]:
        dx, winners = np.zeros_like(padded.images), seen.argmax(0)
        for number, tap in enumerate(padded.taps.values()):
            dx[tap] += cotangent.transpose(0, 2, 3, 1) * (winners == number)
        return (dx[padded.inside].transpose(0, 3, 1, 2),)

    return seen.max(0).transpose(0, 3, 1, 2), pullback


def norm(x: Matrix, weight: Matrix, bias: Matrix) -> Pulled:
    """batch_norm of images, or layer_norm of a matrix."""
    others = (0, 2, 3) if x.ndim == 4 else (0,)
    axes = others if x.ndim == 4 else (1,)
    weight, bias = np.expand_dims(weight, others), np.expand_dims(bias, others)
    deviation = np.sqrt(x.var(axes, keepdims=True) + _EPS)
    z = (x - x.mean(axes, keepdims=True)) / deviation

    def pullback(g: Matrix) -> tuple[Matrix, ...]:
        dz = g * weight
        dx = dz - dz.mean(axes, keepdims=True) - z * (dz * z).mean(axes, keepdims=True)
        return dx / deviation, (g * z).sum(others), g.sum(others)

    return z * weight + bias, pullback


def attention(q: Matrix, k: Matrix, v: Matrix, is_causal: bool) -> Pulled:
    scale = q.shape[-1] ** -0.5
    hidden = np.triu(np.full((q.shape[-2],) * 2, -np.inf), 1) if is_causal else 0
    weights = scipy.special.softmax(q @ k.mT * scale + hidden, -1)
    y = weights @ v

    def pullback(g: Matrix) -> tuple[Matrix, ...]:
        slopes = weights * (g @ v.mT - (g * y).sum(-1, keepdims=True)) * scale
        return slopes @ k, slopes.mT @ q, weights.mT @ g

    return y, pullback


def resnet18(x: Matrix, parameters: Iterator[Matrix], is_training: bool) -> tuple[Matrix, ...]:
    """The logits, and in training the stem's gradient for the labels 0, 1, 2 and so on."""

    def normalised(x: Matrix, stride: int) -> Pulled:
        w, gain, shift = (next(parameters) for _ in range(3))
        y, before = conv2d(x, w, (w.shape[-1], stride, w.shape[-1] // 2))
        if not is_training:  # The running statistics are 0 and 1.
            return y * gain[:, None, None] / np.sqrt(1 + _EPS) + shift[:, None, None], before
        z, after = norm(y, gain, shift)
        return z, lambda g: before(after(g)[0])

    def block(x: Matrix, stride: int) -> Pulled:
        inner, first = normalised(x, stride)
        y, second = normalised(np.maximum(inner, 0), 1)
        shortcut, third = normalised(x, stride) if stride > 1 else (x, lambda g: (g,))
        y = np.maximum(y + shortcut, 0)
        return y, lambda g: (
            first(second(g * (y > 0))[0] * (inner > 0))[0] + third(g * (y > 0))[0],
        )

    stem, stem_pullback = normalised(x, 2)
    steps = [max_pool2d(np.maximum(stem, 0), (3, 2, 1))]
    for *_, stride in resnet_layout.BLOCKS:
        steps.append(block(steps[-1][0], stride))
    features, weight = steps[-1][0], next(parameters)
    logits = features.mean((2, 3)) @ weight.T + next(parameters)
    if not is_training:
        return (logits,)
    g = (scipy.special.softmax(logits, 1) - np.eye(*logits.shape)) @ weight / len(x)
    g = np.broadcast_to(g[..., None, None] / features[0, 0].size, features.shape)
    for _, pullback in reversed(steps):
        (g,) = pullback(g)
    return logits, stem_pullback(g * (stem > 0))[1]


def answer(problem: Problem) -> tuple[Any, ...]:
    layer = Layer.of(problem)
    x, *others, cotangent = (tensor.astype(np.float64) for tensor in layer.tensors(problem))
    if layer.op == "resnet18":
        return resnet18(x, iter([*others, cotangent]), layer.part != "inference")
    if layer.is_convolution:
        y, pullback = conv2d(x, others[0], layer.window)
    elif layer.op == "max_pool2d":
        y, pullback = max_pool2d(x, layer.window)
    elif layer.op == "attention":
        y, pullback = attention(x, others[0], others[1], layer.options == "causal")
    else:
        y, pullback = norm(x, *others)
    if layer.part == "result":
        return (y,)
    gradients = pullback(cotangent)
    return (
        (y, *gradients)
        if layer.part == "both ways"
        else (gradients[layer.part == "filter gradient"],)
    )
