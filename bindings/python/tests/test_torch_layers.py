"""The layers and their gradients against PyTorch in float64, on seeded shapes and attributes."""

import itertools
from functools import partial

import numpy as np
import pytest
from dense import array, assert_close, assert_equal, exact, relaid, values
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


def sides(rng, axes, low, high):
    return tuple(int(n) for n in rng.integers(low, high + 1, axes))


@pytest.mark.parametrize("seed", SEEDS[:10])
def test_conv3d(backend, dtype, seed):
    rng = np.random.default_rng(seed)
    channels, filters, options = convolution(rng)
    options |= {key: sides(rng, 3, 1, 2) for key in ("stride", "dilation", "padding")}
    shapes = (
        (2, channels, *sides(rng, 3, 5, 7)),
        (filters, channels // options["groups"], *sides(rng, 3, 1, 3)),
        (filters,),
    )
    inputs = [array(rng, shape, dtype) for shape in shapes]
    assert_agrees(rng, dtype, fr.conv3d, partial(F.conv3d, **options), inputs, **options)


@pytest.mark.parametrize("seed", SEEDS[:10])
def test_conv_transpose1d(backend, dtype, seed):
    rng = np.random.default_rng(seed)
    channels, filters, options = convolution(rng)
    options |= {"stride": 1 + seed % 3, "dilation": 1 + seed % 2, "padding": seed % 4}
    options["output_padding"] = seed % options["stride"]
    shapes = (2, channels, 19), (channels, filters // options["groups"], 1 + seed % 5), (filters,)
    inputs, theirs = [array(rng, s, dtype) for s in shapes], partial(F.conv_transpose1d, **options)
    assert_agrees(rng, dtype, fr.conv_transpose1d, theirs, inputs, **options)


def images(rng, axes, dtype):
    """Without ties, in any layout."""
    return relaid(rng, values(rng, (2, rng.choice([3, 19]), *sides(rng, axes, 7, 10)), dtype))


@pytest.mark.parametrize("seed", SEEDS[:8])
@pytest.mark.parametrize("axes", [1, 2, 3])
@pytest.mark.parametrize("kind", ["max", "avg"])
def test_pooling_on_any_axes(backend, dtype, kind, axes, seed):
    rng, name = np.random.default_rng(seed), f"{kind}_pool{axes}d"
    options = {"kernel_size": sides(rng, axes, 2, 3), "stride": sides(rng, axes, 1, 3)}
    options |= {"padding": sides(rng, axes, 0, 1), "ceil_mode": seed % 2 == 0}
    options |= {"dilation": sides(rng, axes, 1, 2)} if kind == "max" else {}
    options |= {"count_include_pad": seed % 4 < 2} if kind == "avg" else {}
    x, op, theirs = (
        images(rng, axes, dtype),
        getattr(fr, name),
        partial(getattr(F, name), **options),
    )
    assert_agrees(rng, dtype, op, theirs, [x], **options)
    if kind == "max":
        ties = np.round(x)
        expected = theirs(torch.from_numpy(exact(ties)), return_indices=True)[1]
        assert_equal(op(ties, **options, return_indices=True)[1], expected.numpy())


@pytest.mark.parametrize("seed", SEEDS[:6])
@pytest.mark.parametrize("axes", [1, 2, 3])
@pytest.mark.parametrize("kind", ["max", "avg"])
def test_adaptive_pooling(backend, dtype, kind, axes, seed):
    rng, name = np.random.default_rng(seed), f"adaptive_{kind}_pool{axes}d"
    size = sides(rng, axes, 1, 1 + 2 * seed)
    x, theirs = images(rng, axes, dtype), partial(getattr(F, name), output_size=size)
    assert_agrees(rng, dtype, getattr(fr, name), theirs, [x], output_size=size)


@pytest.mark.parametrize("seed", SEEDS[:12])
def test_group_norm(backend, dtype, seed):
    rng = np.random.default_rng(seed)
    groups, each = pair(rng, 3, 7)
    shapes = (3, groups * each, *sides(rng, seed % 4, 2, 6)), (groups * each,), (groups * each,)
    x, weight, bias = (relaid(rng, values(rng, shape, dtype)) for shape in shapes)
    assert_agrees(
        rng,
        dtype,
        lambda x, weight, bias: fr.group_norm(x, groups, weight, bias),
        lambda x, weight, bias: F.group_norm(x, groups, weight, bias),
        [x, weight, bias],
        128,
    )


@pytest.mark.parametrize("interleaved", [False, True])
@pytest.mark.parametrize(("pairs", "rest"), [(1, 0), (19, 0), (32, 5)])
def test_rotary(backend, dtype, interleaved, pairs, rest):
    def theirs(x, cos, sin):
        axis, split = (-1, (pairs, 2)) if interleaved else (-2, (2, pairs))
        a, b = x[..., : 2 * pairs].unflatten(-1, split).unbind(axis)
        turned = torch.stack([a * cos - b * sin, a * sin + b * cos], axis).flatten(-2)
        return torch.cat([turned, x[..., 2 * pairs :]], -1)

    rng = np.random.default_rng(pairs)
    inputs = [array(rng, s, dtype) for s in ((2, 3, 5, 2 * pairs + rest), (5, pairs), (5, pairs))]
    assert_agrees(rng, dtype, fr.rotary, theirs, inputs, interleaved=interleaved)


@pytest.mark.parametrize("length", [7, 150])
def test_attention_drops_the_weights_that_dropout_does(backend, dtype, length):
    kept = torch.from_numpy(fr.dropout(np.ones((2, length, length)), 0.3, seed=5))

    def theirs(q, k, v):
        return (torch.softmax(q @ k.mT / 3, -1) * kept) @ v

    rng = np.random.default_rng(length)
    inputs = [array(rng, (2, length, 9), dtype) for _ in range(3)]
    assert_agrees(rng, dtype, fr.attention, theirs, inputs, dropout_p=0.3, seed=5)


@pytest.mark.parametrize("include_self", [False, True])
@pytest.mark.parametrize("reduce", ["sum", "mean", "max", "min", "prod"])
def test_scatter_reduce(backend, dtype, reduce, include_self):
    rng = np.random.default_rng(0)
    word = "a" + reduce if reduce in ("max", "min") else reduce
    for axis, by_element in itertools.product((0, 1), (False, True)):
        x, terms = (relaid(rng, values(rng, (n, n), dtype)) for n in (19, 19))
        terms[3, 4] = 0
        indices = rng.integers(0, 17, (19, 19) if by_element else 19)
        spread = indices if by_element else np.expand_dims(indices, 1 - axis)
        index = torch.from_numpy(spread).expand(19, 19)
        assert_agrees(
            rng,
            dtype,
            lambda x, v, i=indices, a=axis: fr.scatter_reduce(x, i, v, reduce, a, include_self),
            lambda x, v, i=index, a=axis: x.scatter_reduce(
                a, i, v, word, include_self=include_self
            ),
            [x, terms],
        )


@pytest.mark.parametrize("norm_type", [1, 2, 3.5, np.inf])
@pytest.mark.parametrize("limit", [0.5, 1e4])
def test_clip_grad_norm(backend, dtype, norm_type, limit):
    rng = np.random.default_rng(1)
    grads = [relaid(rng, values(rng, shape, dtype)) for shape in ((9, 37), (), (2, 3, 4))]
    params = [torch.zeros(g.shape, dtype=torch.float64) for g in grads]
    for param, grad in zip(params, grads, strict=True):
        param.grad = torch.from_numpy(exact(grad))
    expected = torch.nn.utils.clip_grad_norm_(params, limit, norm_type)
    assert_close(fr.clip_grad_norm(grads, limit, norm_type), expected.numpy(), dtype, 16)
    for param, grad in zip(params, grads, strict=True):
        assert_close(grad, param.grad.numpy(), dtype, 16)
