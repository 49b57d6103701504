"""Layers in programs: chains that follow a product, folded batch norms, and packed weights."""

import numpy as np
import pytest
from dense import epsilon, exact

import ferrule as fr


def draw(rng, dtype, *shape):
    return rng.standard_normal(shape).astype(dtype)


def images(rng, dtype, count, channels, rows, cols):
    return draw(rng, dtype, count, rows, cols, channels).transpose(0, 3, 1, 2)


def layer(rng, kind, dtype):
    """A product with its input, weight and bias."""
    count, rows, cols = rng.integers(1, 3), rng.integers(16, 22), rng.integers(16, 26)
    inputs, outputs = rng.choice([18, 64, 300]), rng.choice([66, 128, 530])
    if kind in ("linear", "matmul"):
        x, w = draw(rng, dtype, count * rows * cols, inputs), draw(rng, dtype, outputs, inputs)
        op = fr.linear if kind == "linear" else lambda x, w, b: fr.add(fr.matmul(x, w.T), b)
        return op, x, w, draw(rng, dtype, outputs)
    side, stride = {"pointwise": (1, 1), "winograd": (3, 1)}.get(
        kind, (rng.choice([3, 5, 7]), rng.integers(1, 3))
    )
    groups = outputs if kind == "depthwise" else 2 if kind == "grouped" else 1
    inputs = outputs if kind == "depthwise" else 3 if kind == "stem" else min(inputs, 64)
    x, w = (
        images(rng, dtype, count, inputs, rows, cols),
        draw(rng, dtype, outputs, inputs // groups, side, side),
    )
    options = {"stride": stride, "padding": side // 2, "groups": groups}
    if kind == "transposed":
        return (
            lambda *a: fr.conv_transpose2d(*a, **options),
            x,
            w.swapaxes(0, 1),
            draw(rng, dtype, outputs),
        )
    return lambda *a: fr.conv2d(*a, **options), x, w, draw(rng, dtype, outputs)


def assert_near(found, expected, dtype):
    bound = (4 if np.dtype(dtype).itemsize == 2 else 400) * epsilon(dtype) * np.abs(expected).max()
    assert np.abs(exact(found) - expected).max() <= bound


KINDS = (
    "linear",
    "matmul",
    "pointwise",
    "winograd",
    "unfolded",
    "grouped",
    "depthwise",
    "stem",
    "transposed",
)
CHAINS = {
    "residual": lambda y, other, _: [fr.relu(fr.add(y, other))],
    "activation": lambda y, *_: [fr.hardswish(y)],
    "scale": lambda y, other, scale: [fr.add(other, fr.multiply(y, scale))],
    "both kept": lambda y, other, _: [y, z := fr.multiply(y, other), fr.subtract(z, y)],
    "other dtype": lambda y, *_: [fr.astype(fr.abs(y), "float64")],
    "gradient": lambda y, other, _: fr.vjp(fr.silu, other)[1](y),
}


@pytest.mark.parametrize("dtype", ["float32", "bfloat16", "float64"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_chain_follows_a_product(kind, dtype, restored_threads):
    for seed, (name, chain) in enumerate(CHAINS.items()):
        rng = np.random.default_rng([seed, KINDS.index(kind)])
        op, *operands = layer(rng, kind, dtype)
        model = op(*operands)
        other = np.empty_like(model)
        other[:] = draw(rng, dtype, *model.shape)
        arguments = *operands, other, draw(rng, dtype, model.shape[1], *[1] * (model.ndim - 2))

        def function(x, w, b, *others, op=op, chain=chain):
            return chain(op(x, w, b), *others)

        compiled = fr.compile(function, constant=(1, 2) if seed % 2 == 0 else ())
        text = compiled.program(*arguments)
        assert "in each block of that" in text or " blocks " in text, (name, text)
        results = []
        for threads in 1, 3:
            fr.set_num_threads(threads)
            results.append(compiled(*arguments))
        for found, again, expected in zip(*results, function(*map(exact, arguments)), strict=True):
            assert_near(found, expected, dtype)
            assert np.array_equal(found, again)


def test_a_product_does_not_move_past_a_write_to_its_input():
    def function(x, w):
        y = fr.linear(x, w)
        x *= 2
        return fr.hardswish(y)

    rng = np.random.default_rng(0)
    x, w = draw(rng, "float64", 80, 8), draw(rng, "float64", 80, 8)
    assert_near(fr.compile(function)(x.copy(), w), function(x.copy(), w), "float64")


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "matmul"])
def test_a_constant_batch_norm_goes_into_the_weights(kind, dtype):
    rng = np.random.default_rng(KINDS.index(kind))
    op, x, w, b = layer(rng, kind, dtype)
    statistics = [1 + np.abs(draw(rng, "float32", len(b))) for _ in range(4)]

    def function(x, w, b, statistics):
        y = op(x, w, b)
        y = fr.batch_norm_inference(fr.astype(y, statistics[0].dtype), *statistics)
        return fr.relu(fr.astype(y, x.dtype))

    for bias in b, None:
        compiled = fr.compile(function, constant=(1, 2, 3))
        assert "batch_norm" not in compiled.program(x, w, bias, statistics)
        wide = [y if y is None else exact(y) for y in (x, w, bias)]
        assert_near(
            compiled(x, w, bias, statistics), function(*wide, list(map(exact, statistics))), dtype
        )


def test_programs_for_other_shapes_share_only_what_is_folded_alike():
    rng = np.random.default_rng(0)
    function = lambda x, w, factor: fr.linear(x, fr.tanh(w * factor) + len(x))  # noqa: E731
    compiled = fr.compile(function, constant=(1, 2))
    weights = [draw(rng, "float64", 16, 16) for _ in range(2)]
    for rows, w, factor in (2, 0, 1.0), (2, 1, 1.0), (3, 0, 1.0), (2, 0, 2.0), (2, 0, 1.0):
        arguments = draw(rng, "float64", rows, 16), weights[w], factor
        assert_near(compiled(*arguments), function(*arguments), "float64")


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
@pytest.mark.parametrize("side", [3, 5, 7])
def test_small_depthwise_layers_at_every_edge(side, dtype):
    rng = np.random.default_rng(side)
    for stride, cols, padding in zip(
        [1, 2] * 6, [7, 8, 13, 14, 15, 29] * 2, rng.integers(0, side + 2, (12, 2, 2)), strict=True
    ):
        x, w = images(rng, dtype, 2, 19, 7, cols), draw(rng, dtype, 19, 1, side, side)
        options = {"stride": stride, "padding": padding.tolist(), "groups": 19, "wrt": (0,)}
        y, pullback = fr.vjp(fr.conv2d, x, w, **options)
        with fr.backend("reference"):
            expected, reference = fr.vjp(fr.conv2d, exact(x), exact(w), **options)
        assert_near(y, expected, dtype)
        assert_near(pullback(y)[0], reference(exact(y))[0], dtype)
    w[0, 0, 0, 0] = np.inf  # The padding's zeros are multiplied too.
    assert np.isnan(exact(fr.conv2d(x, w, padding=1, groups=19))[0, 0, 0, 0])
