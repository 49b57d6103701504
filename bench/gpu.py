"""Times Ferrule beside PyTorch on one GPU: python -m bench.gpu. docs/gpu.md has the method."""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import scipy.sparse
import torch

import ferrule as fr

# PyTorch's time over Ferrule's, as a geometric mean on an H100.
FLOORS = {"elementwise": 1.0, "reductions": 1.0, "matmul": 0.95, "spmm": 1.2, "sddmm": 1.2}
ROUNDS = 7
ROUND_SECONDS = 0.02


class Case(NamedTuple):
    group: str
    name: str
    ours: Callable[..., Any]
    theirs: Callable[..., Any]
    inputs: tuple[Any, ...]


def dense_cases(side: int, rng: np.random.Generator) -> Iterator[Case]:
    x, y = rng.standard_normal((2, side, side), np.float32)
    functional = torch.nn.functional
    yield Case("elementwise", "add", fr.add, torch.add, (x, y))
    yield Case("elementwise", "add a row", fr.add, torch.add, (x, y[0]))
    yield Case(
        "elementwise", "add a transpose", lambda a, b: fr.add(a, b.T), lambda a, b: a + b.T, (x, y)
    )
    yield Case("elementwise", "exp", fr.exp, torch.exp, (x,))
    yield Case("elementwise", "gelu", fr.gelu, functional.gelu, (x,))
    yield Case("reductions", "sum", fr.sum, torch.sum, (x,))
    yield Case("reductions", "sum of rows", lambda a: fr.sum(a, 1), lambda a: a.sum(1), (x,))
    yield Case("reductions", "sum of columns", lambda a: fr.sum(a, 0), lambda a: a.sum(0), (x,))
    yield Case("reductions", "max of rows", lambda a: fr.max(a, 1), lambda a: a.amax(1), (x,))
    yield Case(
        "reductions", "var of rows", lambda a: fr.var(a, 1), lambda a: a.var(1, correction=0), (x,)
    )
    for name, shape in {"square": (side // 2, side // 2), "batched": (-1, 128, 128)}.items():
        a, b = (m[: side // 2, : side // 2].reshape(shape) for m in (x, y))
        yield Case("matmul", name, fr.matmul, torch.matmul, (a, b))


def sparse_cases(nodes: int, rng: np.random.Generator) -> Iterator[Case]:
    def sampled(a: Any, x: Any, y: Any) -> Any:
        return torch.sparse.sampled_addmm(a, x, y.T, beta=0)

    # The cube of a uniform number makes a few long rows.
    for kind, power in {"uniform": 1, "power law": 3}.items():
        rows, cols = (rng.random((2, 16 * nodes)) ** power * nodes).astype(np.int32)
        values = rng.standard_normal(rows.size, np.float32)
        a = scipy.sparse.csr_array((values, (rows, cols)), shape=(nodes, nodes))
        yield Case("spmm", f"{kind}, vector", fr.matmul, torch.mv, (a, values[:nodes]))
        for width in 16, 128:
            x, y = rng.standard_normal((2, nodes, width), np.float32)
            name = f"{kind}, {width} wide"
            yield Case("spmm", name, fr.matmul, torch.matmul, (a, x))
            yield Case("sddmm", name, lambda a, x, y: fr.sddmm(a, x, y.T), sampled, (a, x, y))


def for_pytorch(value: Any, device: str) -> Any:
    if isinstance(value, np.ndarray):
        return torch.tensor(value, device=device)
    arrays = (torch.tensor(array) for array in (value.indptr, value.indices, value.data))
    return torch.sparse_csr_tensor(*arrays, value.shape, check_invariants=True).to(device)


def seconds_per_call(call: Callable[[], Any], wait: Callable[[], None], count: int) -> float:
    wait()
    start = time.perf_counter()
    for _ in range(count):
        call()
    wait()
    return (time.perf_counter() - start) / count


def measure(case: Case, device: str) -> tuple[float, float]:
    """Ferrule's time and PyTorch's, in turns, once their results agree."""
    peer = "cuda" if device == "cuda" else "cpu"
    ours = [fr.to_device(value, device) for value in case.inputs]
    theirs = [for_pytorch(value, peer) for value in case.inputs]
    found, expected = fr.to_host(case.ours(*ours)), case.theirs(*theirs).cpu()
    if isinstance(found, fr.CSR):
        found, expected = found.data, expected.values()
    np.testing.assert_allclose(found, expected, atol=1e-3 * float(expected.abs().max()))
    contenders = [
        (lambda: case.ours(*ours), lambda: fr.synchronize(device)),
        (lambda: case.theirs(*theirs), getattr(torch, peer).synchronize),
    ]
    count = 1 + int(ROUND_SECONDS / max(seconds_per_call(*each, 3) for each in contenders))
    rounds = [[seconds_per_call(*each, count) for each in contenders] for _ in range(ROUNDS)]
    own, other = map(statistics.median, zip(*rounds, strict=True))
    return own, other


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("device", nargs="?", default="cuda", help="on another, PyTorch has the CPU")
    device = parser.parse_args().device
    side, nodes = (8192, 2**20) if device == "cuda" else (512, 2**12)
    print(f"PyTorch {torch.__version__}; float32, side {side}, {nodes} nodes; times in us")
    rng = np.random.default_rng(0)
    ratios: dict[str, list[float]] = {}
    for cases in dense_cases(side, rng), sparse_cases(nodes, rng):
        for case in cases:
            own, other = measure(case, device)
            ratios.setdefault(case.group, []).append(other / own)
            times = f"Ferrule {own * 1e6:8.1f}  PyTorch {other * 1e6:8.1f}  {other / own:5.2f}"
            print(f"{case.group:12}{case.name:22}{times}", flush=True)
    for group, floor in FLOORS.items():
        print(f"{group:12}{statistics.geometric_mean(ratios[group]):5.2f}, for a floor of {floor}")


if __name__ == "__main__":
    main()
