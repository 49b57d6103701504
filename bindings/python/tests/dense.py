"""Seeded inputs and checks for the property tests of the dense ops.

for rng, shape in cases(seed=1):
    x = array(rng, shape, dtype)
    assert_close(fr.tanh(x), np.tanh(exact(x)), dtype, 4)
    assert_gradient(fr.tanh, exact(x))
"""

import ml_dtypes
import numpy as np

import ferrule as fr

# Names, which NumPy knows once ml_dtypes is imported.
HALVES = ["float16", "bfloat16"]
FLOATS = [*HALVES, "float32", "float64"]
INDICES = ["int32", "int64"]
INTEGERS = [*INDICES, "uint8"]
NUMBERS = [*FLOATS, *INTEGERS]
DTYPES = [*NUMBERS, "bool"]


def is_floating(dtype):
    return np.dtype(dtype).name in FLOATS


def epsilon(dtype):
    return float(ml_dtypes.finfo(dtype).eps)


def exact(x):
    """A row-major copy in float64."""
    return np.array(x, np.float64, order="C")


def rounded(x, dtype):
    """An array in the dtype, where what is too large becomes infinite without a warning."""
    with np.errstate(over="ignore", invalid="ignore"):
        return np.asarray(x).astype(dtype)


def random_shape(rng, rank, empty=False, most=2000):
    """Of `most` elements or fewer. One axis is often longer than a vector, with a tail."""
    shape = [int(extent) for extent in rng.choice([1, 2, 2, 3, 3, 4, 5], rank)]
    if rank and rng.random() < 0.6:
        shape[rng.integers(rank)] = int(rng.choice([8, 16, 17, 33, 70]))
    while np.prod(shape) > most:
        shape[np.argmax(shape)] //= 2
    if rank and empty:
        shape[rng.integers(rank)] = 0
    return tuple(shape)


def cases(seed=0, ranks=range(7), empty=True, each=2, most=2000):
    """Pairs of a generator and a shape: `each` for every rank, and one without elements."""
    for rank in ranks:
        for number in range(each + (empty and rank > 0)):
            rng = np.random.default_rng([seed, rank, number])
            shape = random_shape(rng, rank, number == each, most)
            print(f"seed {seed}, rank {rank}, case {number}: shape {shape}")  # Shown on failure.
            yield rng, shape


def broadcast_operand(rng, shape):
    """A shape that broadcasts to the given one: it may lack leading axes, and have extents of 1."""
    kept = shape[rng.integers(len(shape) + 1) :] if rng.random() < 0.3 else shape
    return tuple(1 if rng.random() < 0.25 else extent for extent in kept)


def relaid(rng, x):
    """A writable array of the same elements, whose axes may be permuted, flipped and stepped.

    The gaps between its elements hold NaN, or all ones.
    """
    x = np.asarray(x)
    kind = rng.choice(["row-major", "permuted", "any"], p=[0.2, 0.2, 0.6])
    order = np.arange(x.ndim) if kind == "row-major" else rng.permutation(x.ndim)
    steps = rng.choice([1, 1, 1, -1, -1, 2, -3] if kind == "any" else [1], x.ndim)
    room = [x.shape[axis] * abs(step) for axis, step in zip(order, steps, strict=True)]
    buffer = np.full(room, rounded(np.nan if is_floating(x.dtype) else -1, x.dtype))
    view = buffer[(*(slice(None, None, step) for step in steps), ...)].transpose(np.argsort(order))
    view[...] = x
    return view


def values(rng, shape, dtype, low=None, high=None):
    """A row-major array, uniform in [low, high). Without those, floats are standard normal,
    integers within [-100, 100), or [0, 256) for uint8, and bools true half the time."""
    if np.dtype(dtype) == bool:
        return np.asarray(rng.random(shape) < 0.5)
    if is_floating(dtype):
        drawn = rng.standard_normal(shape) if low is None else rng.uniform(low, high, shape)
        return rounded(drawn, dtype)
    if low is None:
        low, high = (0, 256) if np.dtype(dtype) == np.uint8 else (-100, 100)
    return rounded(rng.integers(low, high, shape), dtype)


def array(rng, shape, dtype, low=None, high=None):
    """Such values in a random layout, now and then with zero strides. It is read-only."""
    share = rng.choice([0, 0, 0.4])
    stored = [min(extent, 1) if rng.random() < share else extent for extent in shape]
    return np.broadcast_to(relaid(rng, values(rng, stored, dtype, low, high)), shape)


def output(rng, shape, dtype):
    """An array for `out`, in a random layout, full of NaN or all ones."""
    return relaid(rng, np.full(shape, rounded(np.nan if is_floating(dtype) else -1, dtype)))


def assert_equal(actual, expected):
    """The same dtype, shape and elements, where NaN equals NaN."""
    expected = np.asarray(expected)
    assert isinstance(actual, np.ndarray)
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    if is_floating(actual.dtype):
        actual, expected = exact(actual), exact(expected)
    np.testing.assert_array_equal(actual, expected)


def assert_close(actual, expected, dtype, epsilons=1, scale=None):
    """`actual` has the dtype, and is within `epsilons * eps * scale` of the float64 answer.

    `scale` broadcasts, and is by default the answer's magnitude; it is never less than the dtype's
    smallest normal number. NaN and infinity must be where the rounded answer has them.
    """
    expected = exact(expected)
    assert isinstance(actual, np.ndarray)
    assert (actual.dtype, actual.shape) == (np.dtype(dtype), expected.shape)
    found, nearest = exact(actual), exact(rounded(expected, dtype))
    scale = np.abs(expected if scale is None else exact(scale))
    unit = epsilon(dtype) * np.maximum(scale, float(ml_dtypes.finfo(dtype).smallest_normal))
    with np.errstate(all="ignore"):
        errors = np.abs(found - expected) / unit
    is_same = (found == nearest) | (np.isnan(found) & np.isnan(expected))
    is_wrong = ~(is_same | (errors <= epsilons))
    if is_wrong.any():
        at = tuple(int(i) for i in np.argwhere(is_wrong)[0])
        raise AssertionError(
            f"{is_wrong.sum()} of {is_wrong.size} elements are wrong; at {at}: got {found[at]}, "
            f"expected {expected[at]}, which is {errors[at]:.3g} epsilons of {np.dtype(dtype)} away"
        )


def assert_gradient(op, *args, spacing=1e-6, tolerance=1e-6, seed=0, **kwargs):
    """Checks `fr.vjp(op, *args, **kwargs)` by central differences along random directions.

    Every float64 array is varied, whether it is given by position, by name or in a list; keep
    their elements further than `spacing` from any kink. Named ones go in the op's order. Returns
    the gradients.
    """
    rng = np.random.default_rng(seed)
    arguments = [*args, *kwargs.values()]
    places = [
        (position, item)
        for position, argument in enumerate(arguments)
        for item, x in enumerate(argument if isinstance(argument, list) else [argument])
        if isinstance(x, np.ndarray) and x.dtype == np.float64
    ]

    def first(result):
        return result[0] if isinstance(result, tuple) else result

    def moved(position, item, change):
        changed, given = list(arguments), arguments[position]
        if isinstance(given, list):
            changed[position] = [
                *given[:item],
                np.asarray(given[item] + change),
                *given[item + 1 :],
            ]
        else:
            changed[position] = np.asarray(given + change)
        return first(
            op(*changed[: len(args)], **dict(zip(kwargs, changed[len(args) :], strict=True)))
        )

    result, pullback = fr.vjp(op, *args, **kwargs)
    cotangent = array(rng, first(result).shape, "float64")
    gradients = pullback(cotangent)
    assert len(gradients) == len(places) > 0
    for (position, item), gradient in zip(places, gradients, strict=True):
        given = arguments[position]
        x = given[item] if isinstance(given, list) else given
        assert (gradient.dtype, gradient.shape) == (x.dtype, x.shape)
        for _ in range(2):
            direction = rng.uniform(-1, 1, x.shape)
            above, below = (moved(position, item, s * spacing * direction) for s in (1, -1))
            measured = cotangent * (above - below) / (2 * spacing)
            predicted = gradient * direction
            noise = 16 * epsilon("float64") / spacing * np.linalg.norm(np.ravel(cotangent * above))
            bound = tolerance * (1e-3 + np.linalg.norm(np.ravel(predicted))) + noise
            assert abs(measured.sum() - predicted.sum()) <= bound, (
                f"argument {position}, item {item}: the gradient predicts {predicted.sum()}, "
                f"and differences give {measured.sum()}"
            )
    return gradients
