"""Training steps and elementwise chains, each as a user of one library would write it.

python -m bench.workers.whole_functions WAY prints each case's seconds, and a number that all ways
must agree on.
"""

import importlib
import itertools
import json
import statistics
import sys
import timeit
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

RATE, CLASSES, CHAIN_ELEMENTS = 0.01, 10, 1 << 24
Work = Callable[[], Any]


class Network(NamedTuple):
    width: int
    batch: int
    activation: str
    optimizer: str

    def data(self) -> tuple[Any, Any, list[Any]]:
        """A batch, its labels, and the weight and the bias of each of three layers."""
        rng = np.random.default_rng(0)
        weights = []
        for n, m in itertools.pairwise([self.width] * 3 + [CLASSES]):
            weights += [rng.normal(0, n**-0.5, (m, n)).astype(np.float32), np.zeros(m, np.float32)]
        x = rng.standard_normal((self.batch, self.width), np.float32)
        return x, rng.integers(CLASSES, size=self.batch), weights

    def logits(self, activation: Callable[[Any], Any], weights: list[Any], x: Any) -> Any:
        for i in 0, 2:
            x = activation(x @ weights[i].T + weights[i + 1])
        return x @ weights[4].T + weights[5]


NETWORKS = [
    Network(64, 128, "relu", "sgd"),
    Network(64, 128, "relu", "adam"),
    Network(40, 50, "tanh", "adam"),
    Network(200, 500, "tanh", "sgd"),
]
CHAINS: dict[str, Callable[[Any, Any], Any]] = {
    "arithmetic": lambda _, x: (((x * 2 + 1) * x - 3) * 0.5 + x) * (abs(x) + 2) - x,
    "with exp and tanh": lambda ops, x: ops.tanh((x * x * 0.04 + 1) * x * 0.8) * x + ops.exp(-x),
}


def ferrule_step(fr: Any, net: Network) -> Work:
    x, labels, weights = net.data()
    moments = [(np.zeros_like(w), np.zeros_like(w)) for w in weights]

    def loss(weights: list[Any], x: Any, labels: Any) -> Any:
        return fr.cross_entropy(net.logits(getattr(fr, net.activation), weights, x), labels)

    def step(x: Any, labels: Any, count: int) -> Any:
        value, gradients = fr.value_and_grad(loss)(weights, x, labels)
        for w, g, (m, v) in zip(weights, gradients, moments, strict=True):
            if net.optimizer == "sgd":
                fr.sgd_step(w, g, lr=RATE)
            else:
                fr.adam_step(w, g, m, v, count, lr=RATE)
        return value

    compiled, counts = fr.compile(step), itertools.count(1)
    return lambda: compiled(x, labels, next(counts))


def torch_step(torch: Any, net: Network, compiles: bool) -> Work:
    arrays = net.data()
    x, labels = map(torch.from_numpy, arrays[:2])
    weights = [torch.from_numpy(w).requires_grad_() for w in arrays[2]]
    kind = torch.optim.SGD if net.optimizer == "sgd" else torch.optim.Adam
    optimizer, layers = kind(weights, lr=RATE, fused=True), torch.nn.functional

    def loss(x: Any, labels: Any) -> Any:
        for i in 0, 2:
            x = getattr(torch, net.activation)(layers.linear(x, *weights[i : i + 2]))
        return layers.cross_entropy(layers.linear(x, *weights[4:]), labels)

    forward = torch.compile(loss, dynamic=False) if compiles else loss

    def step() -> Any:
        optimizer.zero_grad()
        value = forward(x, labels)
        value.backward()
        optimizer.step()
        return value.detach()

    return step


def jax_step(jax: Any, net: Network) -> Work:
    jnp = jax.numpy
    x, labels, weights = jax.tree.map(jnp.array, net.data())

    def loss(weights: list[Any], x: Any, labels: Any) -> Any:
        logs = jax.nn.log_softmax(net.logits(getattr(jax.nn, net.activation), weights, x))
        return -jnp.take_along_axis(logs, labels[:, None], 1).mean()

    def step(state: Any, x: Any, labels: Any) -> Any:
        value, gradients = jax.value_and_grad(loss)(state[0], x, labels)
        if net.optimizer == "sgd":
            return value, (jax.tree.map(lambda w, g: w - RATE * g, state[0], gradients),)
        count = state[3] + 1
        means = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, state[1], gradients)
        squares = jax.tree.map(lambda v, g: 0.999 * v + 0.001 * g * g, state[2], gradients)

        def moved(w: Any, m: Any, v: Any) -> Any:
            return w - RATE * m / (1 - 0.9**count) / (jnp.sqrt(v / (1 - 0.999**count)) + 1e-8)

        return value, (jax.tree.map(moved, state[0], means, squares), means, squares, count)

    compiled = jax.jit(step, donate_argnums=0)
    moments = [jax.tree.map(jnp.zeros_like, weights) for _ in range(2)]
    state = (weights,) if net.optimizer == "sgd" else (weights, *moments, jnp.zeros(()))

    def run() -> Any:
        nonlocal state
        value, state = compiled(state, x, labels)
        return value.block_until_ready()

    return run


def step_of(way: str, ops: Any, net: Network) -> Work:
    if way.startswith("torch"):
        return torch_step(ops, net, way == "torch.compile")
    return (jax_step if way == "jax" else ferrule_step)(ops, net)


def chain_of(way: str, ops: Any, chain: Callable[[Any, Any], Any], x: Any) -> Work:
    if way == "jax":
        jitted, given = ops.jit(lambda x: chain(ops.numpy, x)), ops.numpy.array(x)
        return lambda: jitted(given).block_until_ready()
    given = x if way == "ferrule" else ops.from_numpy(x)
    compiled = ops.compile(lambda x: chain(ops, x))
    return lambda: compiled(given)


def seconds(work: Work) -> float:
    calls = 1 + int(0.01 / min(timeit.repeat(work, number=1, repeat=5)))
    return statistics.median(timeit.repeat(work, number=calls, repeat=15)) / calls


def main(way: str) -> None:
    ops, found = importlib.import_module(way.split(".", maxsplit=1)[0]), {}
    for net in NETWORKS:
        step = step_of(way, ops, net)
        losses = [float(step()) for _ in range(4)]
        found[f"step: width {net.width}, batch {net.batch}, {net.activation}, {net.optimizer}"] = (
            seconds(step),
            losses[-1],
        )
    x = np.random.default_rng(0).standard_normal(CHAIN_ELEMENTS, np.float32)
    for name, chain in CHAINS.items() if way != "torch" else ():
        work = chain_of(way, ops, chain, x)
        found[f"chain: {name}"] = seconds(work), float(np.asarray(work()).mean(dtype=np.float64))
    if way == "ferrule":
        found["copy"] = seconds(lambda: ops.copy(x)), 0
    json.dump(found, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1])
