"""The ops on edge lists against NumPy, their errors, and the graphs that they keep."""

import threading

import numpy as np
import pytest

import ferrule as fr

RNG = np.random.default_rng(0)
X, Y, F = (RNG.standard_normal((rows, 2, 3)) for rows in (5, 5, 12))
EDGES = RNG.integers(0, 4, (2, 12))
S, T = EDGES
close = np.testing.assert_allclose


def by_target(rows, reduce, targets=T):
    own = (rows[targets == node] for node in range(5))
    return np.stack(
        [getattr(np, reduce)(x, 0) if len(x) else np.zeros(rows.shape[1:]) for x in own]
    )


@pytest.mark.parametrize("reduce", ["sum", "mean", "max", "min"])
def test_aggregate_and_segment_reduce(backend, reduce):
    z, weight = X[S] + Y[T] + F, F[:, :, 0]
    expected = by_target(np.where(z > 0, z, 0.1 * z) * weight[..., None], reduce)
    parts = {"target_features": Y, "edge_features": F, "bias": X[0]}
    found = fr.aggregate(X, EDGES, weight, reduce, negative_slope=0.1, activation="relu", **parts)
    close(found, np.maximum(expected + X[0], 0))
    close(fr.segment_reduce(F, T, 5, reduce), by_target(F, reduce))


def test_degree_normalisation(backend):
    weight = np.abs(RNG.standard_normal(12 + 5))
    for given in np.ones_like(weight), weight:
        a = np.diag(given[12:])
        np.add.at(a, (T[S != T], S[S != T]), given[:12][S != T])
        expected = a / np.sqrt(np.outer(a.sum(1), a.sum(1))) @ X[:, 0]
        normalized = fr.normalize_edges(given, EDGES, 5, self_loops=True)
        close(fr.aggregate(X[:, 0], EDGES, normalized, self_loops=True), expected)
        if given is not weight:
            close(fr.aggregate(X[:, 0], EDGES, reduce="symmetric", self_loops=True), expected)


def test_attention_is_scores_softmax_dropout_and_sum(backend):
    scores = ((X[S] + F) * Y[T]).sum(-1)
    close(fr.edge_scores(X, EDGES, Y, edge_features=F), scores)
    weights = np.exp(scores / 2) / by_target(np.exp(scores / 2), "sum")[T]
    close(fr.segment_softmax(scores / 2, T, 5), weights)
    expected = by_target(fr.dropout(weights, 0.4, 7)[..., None] * (Y[S] + F), "sum")
    options = {"scale": 0.5, "edge_values": True, "dropout_p": 0.4, "seed": 7}
    close(fr.graph_attention(X, EDGES, Y, Y, edge_features=F, **options), expected)


def test_segment_matmul(backend):
    x, weight = F[:, 0], RNG.standard_normal((3, 3, 4))
    expected = np.concatenate([x[:5] @ weight[0], x[5:] @ weight[2]])
    close(fr.segment_matmul(x, [0, 5, 5, 12], weight), expected)


def test_relu_of_minus_infinity_is_zero(backend):
    assert fr.aggregate(np.array([[-np.inf]]), [[0], [0]], negative_slope=0).tolist() == [[0]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: fr.aggregate(X, [[0, 5], [0, 0]]),
            "'edge_index': got index 5 at position 1.*source",
        ),
        (lambda: fr.aggregate(X, [[0], [-1]]), "'edge_index': got index -1 .*target"),
        (lambda: fr.aggregate(X, [[0], [0]], size=0), "'edge_index': got index 0 .*target"),
        (lambda: fr.aggregate(X, EDGES.T), r"'edge_index': got shape \[12, 2\]"),
        (lambda: fr.aggregate(X, EDGES, size=-1), "'size': got -1"),
        (lambda: fr.aggregate(X, EDGES, size=2**31), "'size': got 2147483648"),
        (lambda: fr.aggregate(X[0, 0], EDGES), r"'x': got shape \[3\]"),
        (lambda: fr.aggregate(X, EDGES, np.ones(11)), r"'weight': .*expected \[12\]"),
        (lambda: fr.aggregate(X, EDGES, np.ones(12), self_loops=True), "'weight': .*self loop"),
        (lambda: fr.aggregate(X, EDGES, edge_features=F[1:]), "'edge_features': .*each edge"),
        (lambda: fr.aggregate(X, EDGES, projection=X[0]), "'projection': .*no edge_features"),
        (lambda: fr.aggregate(X, EDGES, edge_features=F[:, 0], projection=X[0]), r"\[6, 3\]"),
        (lambda: fr.aggregate(X, EDGES, bias=np.ones(2)), "'bias': got shape"),
        (lambda: fr.aggregate(X, EDGES, None, "symmetric", 6), "'reduce': got 'symmetric'"),
        (lambda: fr.edge_scores(X, EDGES, Y[:, :1]), "'query': got shape"),
        (lambda: fr.graph_attention(X, EDGES, Y), "'x': .*without a query"),
        (lambda: fr.graph_attention(X, EDGES, Y[1:], Y), "'value': got shape"),
        (lambda: fr.graph_attention(X, EDGES, Y, Y, edge_values=True), "'edge_values'"),
        (lambda: fr.graph_attention(X, EDGES, Y, Y, dropout_p=0.5), "'seed': got None"),
        (lambda: fr.segment_reduce(F, T[1:], 5), "'index': got shape"),
        (lambda: fr.segment_softmax(F, T, 2), "'index': got index [23]"),
        (lambda: fr.segment_matmul(X[0], [0, 3], Y[:1].mT), "'offsets': got 3 at position 1"),
        (lambda: fr.segment_matmul(X[0], [0, 2, 1, 2], Y[:3].mT), "'offsets': got 1 at position 2"),
        (lambda: fr.normalize_edges(np.ones(3), EDGES, 5), "'weight': got shape"),
        (
            lambda: fr.normalize_edges(np.ones(12), EDGES, 2),
            "^normalize_edges.*'edge_index': got index",
        ),
    ],
)
def test_bad_arguments(backend, call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_change_to_any_index_is_seen():
    x, edges = RNG.standard_normal((50, 4)), RNG.integers(0, 49, (2, 30000))
    for row, edge in (0, 1), (1, 12345), (0, 29999), (1, 29998):
        fr.aggregate(x, edges)
        edges[row, edge] = 49
        expected = np.zeros_like(x)
        np.add.at(expected, edges[1], x[edges[0]])
        close(fr.aggregate(x, edges), expected)
    edges[0, 3] += 2**32
    with pytest.raises(ValueError, match="position 3"):
        fr.aggregate(x, edges)


def test_threads_share_the_kept_graphs():
    x, graphs = RNG.standard_normal((30, 4)), RNG.integers(0, 30, (100, 2, 50))
    with fr.backend("reference"):
        expected = [fr.aggregate(x, edges, reduce="mean") for edges in graphs]
    found = {}

    def work(number):
        for _ in range(5):
            found[number] = [fr.aggregate(x, edges, reduce="mean") for edges in graphs]
            fr.trim_cache()

    threads = [threading.Thread(target=work, args=[number]) for number in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    close([found[number] for number in range(4)], [expected] * 4, atol=1e-14)
