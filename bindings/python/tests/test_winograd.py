"""3 x 3 convolutions of pixels that differ much in size, against the bound in spec/."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import ferrule as fr

EPS = 2.0**-23


def spikes(rng, shape):
    return np.where(rng.random(shape) < 0.01, 1e20, 1)


def blank_half(rng, shape):
    return np.arange(shape[-1]) > rng.integers(shape[-1])


# Each gives the size of each pixel.
SIZES = {
    "even": lambda rng, shape: 1,
    "spikes": spikes,
    "dots": lambda rng, shape: rng.random(shape) < 0.03,
    "blank half": blank_half,
    "just even enough": lambda rng, shape: np.where(rng.random(shape) < 0.04, 15, 1),
    "any": lambda rng, shape: 10 ** rng.uniform(-8, 8, shape),
    "a ramp": lambda rng, shape: 1.9 ** np.arange(shape[-1]),
    "the border": lambda rng, shape: np.pad(
        np.ones(np.subtract(shape[2:], 2)), 1, constant_values=1e9
    ),
}


def pixels(rng, shape, sizes):
    scale = SIZES[sizes](rng, (shape[0], 1, *shape[2:]))
    return (rng.standard_normal(shape) * scale).astype(np.float32)


def windows(images, padding):
    """[N, C, H, W, 3, 3] in float64."""
    padded = np.pad(images.astype(np.float64), [(0, 0)] * 2 + [(padding, padding)] * 2)
    return sliding_window_view(padded, (3, 3), (2, 3))


def peaks(images):
    return np.abs(images).max(1, keepdims=True)


def assert_convolution(found, x, weight, padding):
    exact = np.einsum("nchwij,ocij->nohw", windows(x, padding), weight, optimize=True)
    largest = windows(peaks(x), padding).max((4, 5))
    bound = 512 * EPS * largest * np.abs(weight).sum((1, 2, 3))[:, None, None]
    assert np.all(np.abs(found - exact) <= bound)


@pytest.mark.parametrize("of_cotangent", ["even", "spikes", "dots", "any"])
@pytest.mark.parametrize("of_x", SIZES)
@pytest.mark.parametrize(
    ("shape", "padding"), [((1, 8, 18, 18), 0), ((3, 19, 33, 42), 1), ((2, 70, 7, 7), 1)]
)
def test_errors_follow_each_outputs_own_window(shape, padding, of_x, of_cotangent):
    rng = np.random.default_rng(shape)
    x, weight = pixels(rng, shape, of_x), pixels(rng, (shape[1] + 3, shape[1], 3, 3), "even")
    y, pullback = fr.vjp(fr.conv2d, x, weight, padding=padding)
    g = pixels(rng, y.shape, of_cotangent) * np.float32(1e-10)
    dx, dw = pullback(g)
    assert_convolution(y, x, weight, padding)
    assert_convolution(dx, g, weight.swapaxes(0, 1)[..., ::-1, ::-1], 2 - padding)
    exact = np.einsum("nchwij,nohw->ocij", windows(x, padding), g, optimize=True)
    bound = 512 * EPS * np.einsum("nchwij,nohw->ocij", windows(peaks(x), padding), peaks(g))
    assert np.all(np.abs(dw - exact) <= bound)


@pytest.mark.parametrize("mark", [1e20, 3e38, np.inf, np.nan])
def test_a_marked_pixel_stays_in_its_windows(mark):
    x, weight = np.ones((1, 8, 18, 18), np.float32), np.ones((8, 8, 3, 3), np.float32)
    x[0, 0, 1, 1] = mark
    planned = fr.plan(fr.conv2d, x, weight, constant=(1,))
    for y in fr.conv2d(x, weight), planned(x), fr.conv_transpose2d(x, weight, padding=2):
        np.testing.assert_allclose(y[..., :2, :2], mark, rtol=1e-4)
        y[..., :2, :2] = 72
        np.testing.assert_allclose(y, 72, rtol=1e-5)


@pytest.mark.parametrize("activation", [None, "relu"])
def test_a_window_of_zeros_gives_exactly_the_bias(activation):
    rng = np.random.default_rng(0)
    x, weight = pixels(rng, (2, 8, 30, 30), "dots"), pixels(rng, (8, 8, 3, 3), "even")
    bias = np.float32([0, 1e-30, 0.1, 7] * 2)
    y = fr.conv2d(x, weight, bias, activation=activation).transpose(0, 2, 3, 1)
    blank = ~windows(x, 0).any((1, 4, 5))
    assert blank.sum() > 500
    assert np.all(y[blank] == bias)


def test_noise_on_a_blank_image_does_not_pass_relu():
    x, weight = np.zeros((1, 8, 18, 18), np.float32), np.ones((8, 8, 3, 3), np.float32)
    x[..., 1, 1] = 1
    y, pullback = fr.vjp(fr.conv2d, x, weight, np.zeros(8, np.float32), activation="relu")
    assert pullback(np.ones_like(y))[2].tolist() == [4] * 8
