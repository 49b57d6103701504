"""What the layers promise beside their values: errors, memory order, special values and bounds."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from operands import in_child, linux_only

import ferrule as fr

X, W = np.ones((2, 4, 5, 5)), np.ones((6, 4, 3, 3))
Q = np.ones((2, 3, 4))
ERRORS = [
    (lambda: fr.conv2d(X[0, 0], W), "conv2d: argument 'x': got shape \\[5, 5\\]"),
    (lambda: fr.conv2d(X, W, groups=3), "'groups': got 3, expected a divisor of the 4 channels"),
    (lambda: fr.conv2d(X[:, :, :0], W, padding=2), "'x': .* expected one pixel or more"),
    (lambda: fr.conv2d(X, W, groups=0), "'groups': got 0"),
    (lambda: fr.conv2d(X, W, groups=2), "'weight': .* expected 2 along axis 1 .* groups=2"),
    (lambda: fr.conv2d(X, W, np.ones(4)), "'bias': got shape"),
    (lambda: fr.conv2d(X, W[:, :, :0]), "'weight': .* not empty"),
    (lambda: fr.conv2d(X, W, dilation=(1, 3)), "'weight': .* spans 7 columns, .* the 5 of x"),
    (lambda: fr.conv2d(X, W, stride=0), "'stride': got 0"),
    (lambda: fr.conv2d(X, W, stride=(1, 1, 1)), "'stride': got 3 numbers"),
    (lambda: fr.conv2d(X, W, padding=-1), "'padding': got -1"),
    (lambda: fr.conv2d(X, W, padding=2**62), "'padding': got 4611686018427387904"),
    (lambda: fr.conv2d(X, W, padding="full"), "'padding': got 'full', expected .* same"),
    (lambda: fr.conv2d(X, W, stride=2, padding="same"), "'padding': got 'same' with stride 2"),
    (lambda: fr.conv1d(X, W), "conv1d: argument 'x'"),
    (lambda: fr.conv_transpose2d(X, W), "'weight': .* expected 4 along axis 0"),
    (lambda: fr.conv_transpose2d(X, W[:4], output_padding=1), "'output_padding': got 1"),
    (lambda: fr.conv_transpose2d(X, W[:4], padding=4), "'padding': got 4 and 4"),
    (lambda: fr.max_pool2d(X, 6), "max_pool2d: argument 'kernel_size': .* spans 6 rows"),
    (lambda: fr.max_pool2d(X, 2, 0), "'stride': got 0"),
    (lambda: fr.avg_pool2d(X, 2, padding=2), "'padding': got 2, expected less than"),
    (lambda: fr.avg_pool2d(X, 2, divisor_override=0), "'divisor_override'"),
    (lambda: fr.interpolate(X), "'size': got neither"),
    (lambda: fr.interpolate(X, scale_factor=np.nan), "'scale_factor': got nan"),
    (lambda: fr.interpolate(X, 3, align_corners=True), "'align_corners'"),
    (lambda: fr.embedding([0, 3], Q[0]), "'indices': got index 3 at position 1"),
    (lambda: fr.embedding([-1], Q[0]), "'indices': got index -1"),
    (lambda: fr.embedding([0], Q[0], 3), "'padding_idx': got 3"),
    (lambda: fr.batch_norm(X, np.ones(5), None), "'weight': .* to match axis 1"),
    (lambda: fr.batch_norm(X[0, 0, 0], None, None), "batch_norm: argument 'x'"),
    (lambda: fr.layer_norm(X, None, np.ones(4)), "'bias': .* to match the last axis"),
    (lambda: fr.rms_norm(X, None, -1), "'eps': got -1"),
    (lambda: fr.attention(Q, Q[..., :3], Q), "'k': .* expected 4 columns"),
    (lambda: fr.attention(Q, Q, Q[:, :2]), "'v': .* expected 3 rows"),
    (lambda: fr.attention(Q, np.ones((3, 3, 4)), Q), "'k': .* broadcast"),
    (lambda: fr.attention(Q, Q, Q, np.ones((3, 4), bool)), "'mask': .* to \\[2, 3, 3\\]"),
]


@pytest.mark.parametrize(("call", "message"), ERRORS)
def test_bad_input_names_the_argument(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def channels_last(x):
    return np.ascontiguousarray(x.transpose(0, 2, 3, 1)).transpose(0, 3, 1, 2)


IMAGE_OPS = {
    "conv2d": (fr.conv2d, W),
    "conv_transpose2d": (fr.conv_transpose2d, W[:4]),
    "max_pool2d": (fr.max_pool2d, 2),
    "avg_pool2d": (fr.avg_pool2d, 2),
    "interpolate": (fr.interpolate, 7),
    "batch_norm_inference": (fr.batch_norm_inference, *[np.ones(4)] * 4),
    "batch_norm": (fr.batch_norm, None, None),
}


@pytest.mark.parametrize("arrange", [np.asarray, channels_last])
@pytest.mark.parametrize("name", IMAGE_OPS)
def test_results_and_gradients_keep_the_memory_order(name, arrange):
    op, *others = IMAGE_OPS[name]
    y, pullback = fr.vjp(op, arrange(X), *others, wrt=[0])
    y = y[0] if isinstance(y, tuple) else y
    for tensor in y, *pullback(y):
        assert tensor.strides == arrange(np.ones(tensor.shape)).strides


@pytest.mark.parametrize("name", IMAGE_OPS)
def test_an_empty_batch(backend, name):
    op, *others = IMAGE_OPS[name]
    y, pullback = fr.vjp(op, X[:0], *others)
    y = y[0] if isinstance(y, tuple) else y
    dx, *gradients = pullback(y)
    assert (len(y), dx.shape) == (0, X[:0].shape)
    assert not any(gradient.any() for gradient in gradients)


def test_max_pooling_keeps_nan(backend, dtype):
    x = np.array([[[1, np.nan, 2, 0], [9, 4, -1, 6]]], dtype)
    assert_array_equal(fr.max_pool2d(x, 2), [[[np.nan, 6]]])


def test_a_variance_does_not_cancel(backend):
    x = np.float32([30000, 30002, 30004, 30010])
    expected = [-1.069045, -0.534522, 0, 1.603567]
    assert_allclose(fr.layer_norm(x), expected, atol=1e-6)
    y, _, var = fr.batch_norm(x[:, None])
    assert_allclose(y[:, 0], expected, atol=1e-6)
    assert var == 14


def test_stride_padding_dilation_and_groups_together(backend, dtype):
    x = np.arange(1, 13, dtype=dtype).reshape(1, 2, 1, 6)
    weight = np.array([[1, 2], [3, -1]], dtype).reshape(2, 1, 1, 2)
    y, pullback = fr.vjp(fr.conv2d, x, weight, None, (1, 2), (0, 1), (1, 2), 2)
    dx, dw = pullback(np.ones_like(y))
    assert y.squeeze().tolist() == [[4, 10, 16], [-8, 14, 18]]
    assert dx.squeeze().tolist() == [[0, 3, 0, 3, 0, 2], [0, 2, 0, 2, 0, -1]]
    assert dw.squeeze().tolist() == [[6, 12], [18, 30]]


def test_a_query_with_nothing_to_attend_to_gives_zeros(backend, dtype):
    q, v = np.ones((2, 1), dtype), np.array([[1], [3]], dtype)
    for mask in [[True, True], [False, False]], np.array([[0, 0], [-np.inf] * 2], dtype):
        y, pullback = fr.vjp(fr.attention, q, q, v, mask)
        assert y.tolist() == [[2], [0]]
        assert np.isfinite(pullback(y)[:3]).all()


def test_a_causal_mask_aligns_at_the_last_key(backend):
    v = np.array([[3.0], [6], [9]])
    assert_allclose(fr.attention(np.zeros((2, 1)), v, v, causal=True), [[4.5], [6]])


@pytest.mark.parametrize("special", [np.nan, np.inf])
def test_a_special_pixel_reaches_only_its_windows(special):
    x = np.ones((2, 16, 20, 20), np.float32)
    x[1, 3, 9, 0] = special
    expected = np.full((2, 16, 18, 18), 144, np.float32)
    expected[1, :, 7:10, 0] = special
    assert_allclose(fr.conv2d(x, np.ones((16, 16, 3, 3), np.float32)), expected, 1e-6)


# Signed and positive terms, sides 4 and 2, and each way of sharing out the work.
@pytest.mark.parametrize("low", [-1, 0.9])
@pytest.mark.parametrize(
    "shape", [(9, 8, 60, 60), (2, 64, 28, 28), (1, 512, 7, 7), (3, 200, 26, 26)]
)
def test_winograd_keeps_its_bound(shape, low):
    rng = np.random.default_rng(0)
    x, g, w = (
        rng.uniform(low, 1, s).astype(np.float32)
        for s in (shape, shape, (shape[1], shape[1], 3, 3))
    )

    def results(dtype):
        y, pullback = fr.vjp(fr.conv2d, x.astype(dtype), w.astype(dtype), padding=1)
        return y, *pullback(g.astype(dtype))

    sums = (
        abs(w).sum((1, 2, 3))[:, None, None],
        abs(w).sum((0, 2, 3))[:, None, None],
        abs(g).sum((0, 2, 3))[:, None, None, None],
    )
    for found, expected, total in zip(results(np.float32), results(np.float64), sums, strict=True):
        assert (abs(found - expected) / total).max() <= 32 * 2**-23


@pytest.mark.parametrize(("setting", "is_exact"), [("0", "True"), ("1", "False")])
def test_plain_sums_of_whole_numbers_are_exact(setting, is_exact):
    source = """
        x = np.random.default_rng(0).integers(-9, 9, (16, 16, 16, 16)).astype(np.float32)
        y, pullback = fr.vjp(fr.conv2d, x, x[..., :3, :3], padding=1)
        print(*((t == t.round()).all() for t in (y, *pullback(x))))
    """
    assert in_child(source, FERRULE_WINOGRAD=setting).split() == [is_exact] * 3


@linux_only
@pytest.mark.parametrize(
    "call",
    [
        "fr.attention, *[np.ones((8000, 4), np.float32)] * 3",  # The scores would take 256 MB.
        "fr.conv2d, np.ones((40, 2, 99, 99), np.float32), np.ones((2, 2, 9, 9), np.float32)",
    ],
)
def test_neither_scores_nor_unfolded_batches_are_held(call):
    source = f"""
        import resource
        before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        y, pullback = fr.vjp({call})
        pullback(y)
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before)
    """
    assert int(in_child(source, FERRULE_NUM_THREADS="2")) < 80_000


@linux_only
@pytest.mark.parametrize(
    "call",
    [
        "fr.vjp(fr.avg_pool1d, x[None, :100_000], 400, 1)[1](x[None, :99_601])",
        "fr.scatter_reduce(x, [3], 1.0, 'mean', out=x)",
        "fr.scatter_add(x[:20_000].reshape(10, -1), np.zeros(20_000, int), 1.0)",
        "fr.put_along_axis(y := x.reshape(2, -1)[:, 1:], [[3]], 1.0, out=y)",
        "fr.matmul(half[:384_000].reshape(12, -1), half.reshape(32_000, -1))",
    ],
)
def test_a_small_job_takes_little_memory(call):
    grown = in_child(
        f"""
        x = np.ones(16_000_000, np.float32)
        half = np.ones(x.size, ml_dtypes.bfloat16)
        peak = lambda: int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) // 1024
        before = peak()
        {call}
        print(peak() - before)
        """,
        "ml_dtypes, numpy as np, ferrule as fr",
        FERRULE_NUM_THREADS="2",
    )
    assert int(grown) < 40
