"""Compiled gathers and scatters run a few edges at a time, and give what the plain ops give."""

import numpy as np
import pytest

import ferrule as fr

NODES, EDGES, WIDTH = 700, 9001, 64
RNG = np.random.default_rng(0)


def normal(*shape):
    return RNG.standard_normal(shape)


X, FEATURES, NARROW = normal(NODES, WIDTH), normal(EDGES, 3), normal(WIDTH, 3)
WIDE = normal(WIDTH, 2 * WIDTH) / 8


def ends_of(kind):
    ends = np.random.default_rng(1).integers(2, NODES - 2, (2, EDGES))
    if kind == "hub":
        ends[1, 100:-100] = 5
    if kind == "one node":
        ends[:] = NODES - 1
    if kind == "from the end":
        ends = np.asfortranarray((ends - NODES * (ends % 2)).astype(np.int32))
    return ends


def summed(messages, targets, start=None):
    start = fr.zeros((NODES, *messages.shape[1:]), "float64") if start is None else start
    return fr.scatter_add(start, targets, messages)


def rectified(x, features, narrow, wide, s, t):
    return summed(fr.relu(fr.take(x, s, 0) + fr.linear(features, narrow, x[0])), t, x)


def gated(x, features, narrow, wide, s, t):
    gate = fr.sigmoid(fr.take(x, t, 0) + fr.matmul(features, narrow.T))
    return summed(gate * fr.take(x, s, 0) * features[:, :1], t)


def perceptron(x, features, narrow, wide, s, t):
    both = fr.concatenate([fr.take(x, t, 0), fr.take(x, s, 0)], 1)
    return summed(fr.tanh(fr.linear(both, wide)), t)


def attending(x, features, narrow, wide, s, t):
    """The softmax needs all scores before any message."""
    keys = fr.take(x, s, 0).reshape(EDGES, 4, 16)
    powers = fr.exp(fr.sum(keys * fr.take(x, t, 0).reshape(EDGES, 4, 16), 2) / 16)
    weights = powers / fr.take(summed(powers, t), t, 0)
    return summed(keys * weights.reshape(EDGES, 4, 1), t)


def two_layers(x, features, narrow, wide, s, t):
    """They share their edge features, and the second reads the first's sums."""
    shared = fr.tanh(fr.linear(features, narrow))
    for _ in range(2):
        x = summed(fr.take(x, s, 0) * shared, t) / 30
    return x


def mixing_edges(x, features, narrow, wide, s, t):
    rows = fr.take(x, s, 0) * 2
    return summed(fr.tanh(rows + rows[::-1] - fr.mean(rows, 0)) * fr.take(x, t, 0), t)


FUNCTIONS = [rectified, gated, perceptron, attending, two_layers, mixing_edges]


def close(found, expected):
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-11 * (1 + np.abs(expected).max()))


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize("kind", ["random", "hub", "one node", "from the end"])
def test_results_and_gradients(function, kind, restored_threads):
    arguments = X, FEATURES, NARROW, WIDE, *ends_of(kind)
    step = fr.value_and_grad(lambda *given: fr.sum(fr.sin(function(*given) / 99)), wrt=(0, 1, 2, 3))
    with fr.backend("reference"):
        expected, (_, gradients) = function(*arguments), step(*arguments)
    found = []
    for threads in 1, 3:
        fr.set_num_threads(threads)
        found.append([fr.compile(function)(*arguments), *fr.compile(step)(*arguments)[1]])
    for one, other, wanted in zip(*found, [expected, *gradients], strict=True):
        np.testing.assert_array_equal(one, other)
        close(one, wanted)
    assert "edges at a time" in str(fr.compile(function).program(*arguments))


def test_a_replay_follows_new_indices_and_refuses_bad_ones():
    compiled = fr.compile(rectified)
    for kind in "random", "hub":
        s, t = ends_of(kind)
        expected = X.copy()
        np.add.at(expected, t, np.maximum(X[s] + FEATURES @ NARROW.T + X[0], 0))
        close(compiled(X, FEATURES, NARROW, WIDE, s, t), expected)
    for row in range(2):
        ends = ends_of("random")
        ends[row, 7777] = NODES
        with pytest.raises(ValueError, match=f"got index {NODES} at position 7777"):
            compiled(X, FEATURES, NARROW, WIDE, *ends)


@pytest.mark.parametrize("function", [rectified, gated])
def test_no_row_is_held_for_each_edge(function):
    program = str(fr.compile(function).program(X, FEATURES, NARROW, WIDE, *ends_of("random")))
    assert f"[{EDGES}, {WIDTH}]" not in program
