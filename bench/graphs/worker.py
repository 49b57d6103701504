"""Times one network in one way: python -m bench.graphs.worker WAY LAYER GRAPH."""

import importlib
import itertools
import resource
import sys
import time
import warnings
from contextlib import redirect_stdout
from typing import Any

import torch

from bench.graphs import jobs
from bench.graphs.geometric import pyg
from bench.whole_jobs import serve

MOST_BYTES = 20 << 30  # A way that needs more fails, and does not take the machine down.


def graph_of(way: str, layer: str, batch: dict[str, Any]) -> tuple[Any, ...]:
    edge_index, given = batch["edge_index"], jobs.LAYERS[layer][1]
    count = edge_index.shape[1]
    if way.startswith("csr"):
        matrix = pyg.utils.to_torch_coo_tensor(edge_index.flip(0), size=len(batch["x"]))
        return (matrix.to_sparse_csr(),)
    if given == "types":
        return edge_index, torch.randint(jobs.RELATIONS, (count,))
    return (edge_index, torch.randn(count, jobs.EDGE_WIDTH)) if given else (edge_index,)


def main() -> None:
    warnings.simplefilter("ignore")
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    way, layer, name = sys.argv[1:]
    torch.set_num_threads(2)
    torch.manual_seed(0)
    with redirect_stdout(sys.stderr):
        model = jobs.Network(layer)
        batches = jobs.batches_of(name)
        steps = itertools.cycle([(x, graph_of(way, layer, x)) for x in batches])
        start = time.perf_counter()
        if way.startswith("ferrule"):
            importlib.import_module("ferrule.torch").convert(model)
        run: Any = model
        if way.endswith("compiled"):
            backend = "ferrule" if way.startswith("ferrule") else "inductor"
            run = torch.compile(model, backend=backend, dynamic=len(batches) > 1)
        optimizer = torch.optim.Adam(model.parameters(), lr=1e-4, fused=True)

        def step() -> Any:
            batch, graph = next(steps)
            optimizer.zero_grad()
            result = run(batch["x"], graph, batch["batch"])
            torch.nn.functional.cross_entropy(result, batch["y"]).backward()
            optimizer.step()
            return result.detach()

        first = step().flatten()
        seconds = time.perf_counter() - start
        for _ in range(min(len(batches) - 1, 5)):
            step()
    serve(step, seconds, first[:: len(first) // 64].tolist())


if __name__ == "__main__":
    main()
