"""The layers and their gradients against PyTorch in float64, on seeded shapes and attributes."""

import numpy as np
import pytest
from dense import array, assert_close, exact
from with_torch import torch

import ferrule as fr

F = torch.nn.functional
SEEDS = range(25)


def assert_agrees(rng, dtype, op, theirs, inputs, epsilons=32, **options):
    """Within some epsilons of each result's largest element."""
    leaves = [torch.from_numpy(exact(x)).requires_grad_() for x in inputs]
    expected = theirs(*leaves)
    result, pullback = fr.vjp(op, *inputs, **options)
    cotangent = array(rng, tuple(expected.shape), dtype)
    gradients = torch.autograd.grad(expected, leaves, torch.from_numpy(exact(cotangent)))
    found = result[0] if isinstance(result, tuple) else result, *pullback(cotangent)
    for ours, wanted in zip(found, (expected.detach(), *gradients), strict=True):
        assert_close(ours, wanted.numpy(), dtype, epsilons, np.abs(wanted.numpy()).max(initial=1))


def pair(rng, low, high):
    return tuple(int(n) for n in rng.integers(low, high + 1, 2))


def convolution(rng):
    """Channels, filters, and the options that the three kinds share."""
    groups, each = [
        (1, pair(rng, 1, 20)),
        (3, pair(rng, 1, 9)),
        (int(rng.integers(2, 20)), (1, 1)),
    ][rng.integers(3)]
    return (
        groups * each[0],
        groups * each[1],
        {"stride": pair(rng, 1, 3), "dilation": pair(rng, 1, 2), "groups": groups},
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_conv2d(backend, dtype, seed):
    rng = np.random.default_rng(seed)
    channels, filters, options = convolution(rng)
    rows, cols = pair(rng, 0, 3), pair(rng, 0, 3)
    shapes = (
        (2, channels, *pair(rng, 7, 15)),
        (filters, channels // options["groups"], *pair(rng, 1, 4)),
        (filters,),
    )

    def theirs(x, weight, bias):
        return F.conv2d(F.pad(x, cols + rows), weight, bias, **options)

    inputs = [array(rng, shape, dtype) for shape in shapes]
    assert_agrees(rng, dtype, fr.conv2d, theirs, inputs, padding=(rows, cols), **options)


@pytest.mark.parametrize("seed", SEEDS)
def test_3x3_convolution_at_stride_1(seed):
    rng = np.random.default_rng(seed)
    (channels, filters), padding = pair(rng, 8, 200), pair(rng, 0, 2)
    shapes = (
        (int(rng.integers(1, 5)), channels, *pair(rng, 3, 30)),
        (filters, channels, 3, 3),
        (filters,),
    )
    inputs = [array(rng, shape, "float32") for shape in shapes]
    assert_agrees(
        rng,
        "float32",
        fr.conv2d,
        lambda *x: F.conv2d(*x, padding=padding),
        inputs,
        128,
        padding=padding,
    )


@pytest.mark.filterwarnings("ignore:Using padding='same'")
@pytest.mark.parametrize("seed", range(10))
def test_conv1d(backend, dtype, seed):
    rng = np.random.default_rng(seed)
    channels, filters, options = convolution(rng)
    options |= {"stride": options["stride"][0], "dilation": options["dilation"][0]}
    options["padding"] = "same" if options["stride"] == 1 else seed % 4
    shapes = (2, channels, 30)[seed % 2 :], (filters, channels // options["groups"], 1 + seed % 5)
    inputs = [array(rng, shape, dtype) for shape in shapes]
    assert_agrees(rng, dtype, fr.conv1d, lambda *x: F.conv1d(*x, **options), inputs, **options)


@pytest.mark.parametrize("seed", SEEDS)
def test_conv_transpose2d(backend, dtype, seed):
    rng = np.random.default_rng(seed)
    channels, filters, options = convolution(rng)
    options["padding"] = pair(rng, 0, 1)
    options["output_padding"] = tuple(int(rng.integers(s)) for s in options["stride"])
    shapes = (
        (2, channels, *pair(rng, 3, 9)),
        (channels, filters // options["groups"], *pair(rng, 1, 4)),
        (filters,),
    )
    inputs = [array(rng, shape, dtype) for shape in shapes]

    def theirs(*tensors):
        return F.conv_transpose2d(*tensors, **options).tanh()

    assert_agrees(
        rng, dtype, fr.conv_transpose2d, theirs, inputs, 256, activation="tanh", **options
    )


@pytest.mark.parametrize("name", ["max_pool2d", "avg_pool2d"])
@pytest.mark.parametrize("seed", SEEDS)
def test_pooling(backend, dtype, name, seed):
    rng = np.random.default_rng(seed)
    size = pair(rng, 1, 4)
    options = {
        "kernel_size": size,
        "stride": pair(rng, 1, 4) if seed % 3 else None,
        "padding": tuple(int(rng.integers(n // 2 + 1)) for n in size),
        "ceil_mode": seed % 2 == 0,
    }
    if name == "max_pool2d":
        options["dilation"] = pair(rng, 1, 2)
    else:
        options |= {"count_include_pad": seed % 4 < 2, "divisor_override": None if seed % 5 else 3}
    x = array(rng, (*pair(rng, 1, 10), *pair(rng, 7, 20)), dtype)
    assert_agrees(
        rng, dtype, getattr(fr, name), lambda x: getattr(F, name)(x, **options), [x], 8, **options
    )


@pytest.mark.parametrize("mode", [("nearest", None), ("bilinear", False), ("bilinear", True)])
@pytest.mark.parametrize("seed", SEEDS)
def test_interpolate(backend, dtype, mode, seed):
    rng = np.random.default_rng(seed)
    options = (
        {"size": pair(rng, 1, 50)} if seed % 2 else {"scale_factor": float(rng.uniform(0.4, 3))}
    )
    options |= {"mode": mode[0], "align_corners": mode[1]}
    x = array(rng, (2, int(rng.integers(1, 12)), *pair(rng, 3, 25)), dtype)
    assert_agrees(
        rng, dtype, fr.interpolate, lambda x: F.interpolate(x, **options), [x], 64, **options
    )


@pytest.mark.parametrize("seed", range(10))
def test_norms(backend, dtype, seed):
    rng = np.random.default_rng(seed)
    shape = (9, *(int(n) for n in rng.integers(2, 20, 1 + seed % 3)))
    x = np.array(rng.standard_normal(shape), dtype, order="CF"[seed % 2])
    weight, bias = (array(rng, shape[1:2], dtype) for _ in range(2))
    assert_agrees(
        rng,
        dtype,
        fr.batch_norm,
        lambda x, w, b: F.batch_norm(x, None, None, w, b, True),
        [x, weight, bias],
    )
    _, mean, var = fr.batch_norm(x, None, None)
    others = (0, *range(2, x.ndim))
    assert_close(mean, exact(x).mean(others), dtype, 8, 1)
    assert_close(var, exact(x).var(others), dtype, 16)

    def inferred(x, w, b, mean, var):
        return ((x.movedim(1, -1) - mean) / (var + 1e-3).sqrt() * w + b).movedim(-1, 1)

    assert_agrees(
        rng, dtype, fr.batch_norm_inference, inferred, [x, weight, bias, mean, var], eps=1e-3
    )
    weight, bias = (array(rng, shape[-1:], dtype) for _ in range(2))
    assert_agrees(
        rng,
        dtype,
        fr.layer_norm,
        lambda x, w, b: F.layer_norm(x, w.shape, w, b, 0.1),
        [x, weight, bias],
        eps=0.1,
    )
    assert_agrees(
        rng, dtype, fr.rms_norm, lambda x, w: F.rms_norm(x, w.shape, w, 1e-5), [x, weight]
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_attention(backend, dtype, seed):
    rng = np.random.default_rng(seed)
    queries, keys = pair(rng, 1, 130 if seed % 3 else 8)
    width, value_width = pair(rng, 1, 20)
    shapes = [(2, 2, queries, width), (2, 1, keys, width), (2, 2, keys, value_width)]
    inputs = [
        array(rng, shape, dtype) for shape in shapes + [(2, 1, queries, keys)] * (seed % 4 == 0)
    ]
    options = {"causal": seed % 2 == 1 or seed % 8 == 0, "scale": None if seed % 5 else 0.3}
    allowed = np.tri(queries, keys, keys - queries if options["causal"] else keys, bool)
    if seed % 4 in (1, 2):
        options["mask"] = rng.random((queries, keys)) < 0.7
        allowed &= options["mask"]

    def theirs(q, k, v, added=0):
        mask = torch.from_numpy(np.where(allowed, 0, -np.inf)) + added
        return F.scaled_dot_product_attention(q, k, v, mask, scale=options["scale"])

    assert_agrees(rng, dtype, fr.attention, theirs, inputs, 64, **options)


@pytest.mark.parametrize("padding_idx", [None, 1, -1])
def test_embedding(backend, dtype, padding_idx):
    rng = np.random.default_rng(0)
    indices, table = rng.integers(4, size=(3, 7)), array(rng, (4, 19), dtype)
    leaf = torch.from_numpy(exact(table)).requires_grad_()
    expected = F.embedding(torch.from_numpy(indices), leaf, padding_idx)
    expected.sum().backward()
    result, pullback = fr.vjp(fr.embedding, indices, table, padding_idx)
    assert result.tolist() == expected.tolist()
    assert pullback(np.ones_like(result))[0].tolist() == leaf.grad.tolist()
