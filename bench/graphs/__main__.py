"""Times a training step of three graph layers, beside the fastest of PyTorch Geometric's paths."""

import argparse
import statistics
import sys
from typing import Any

from bench import contenders
from bench.whole_jobs import measure

OWN = "ferrule", "ferrule-compiled"
PEERS = "edges", "csr", "edges-compiled", "csr-compiled"
LAYERS = "gcn gcn-cached sage sage-max graph gin gine gat gatv2 transformer rgcn lg appnp"
CUSTOM = "custom-gated custom-relu"
WITHOUT_CSR = "gine", "rgcn", *CUSTOM.split()
TOLERANCE = 1e-3


def times_of(
    layer: str, graph: str, ways: list[str], rounds: int
) -> dict[str, tuple[float, float]]:
    """Seconds a step, and the peak in MB. On a generated graph the ways run one after the other,
    since together they would not fit in memory."""
    groups = [[way] for way in ways] if graph[0].isdigit() else [ways]
    found: dict[str, Any] = {}
    for group in groups:
        found |= measure("bench.graphs.worker", [layer, graph], group, rounds, starts_together=True)
    # A sparse adjacency adds up repeated edges, and gives a node's own loop more weight.
    samples = [x["sample"] for way, x in found.items() if not way.startswith("csr")]
    for sample in samples:
        error = max(abs(a - b) for a, b in zip(samples[0], sample, strict=True))
        if not error <= TOLERANCE * max(map(abs, sample)):
            sys.exit(f"{layer} on {graph}: the results differ")
    return {way: (statistics.median(x["times"]), x["peak"]) for way, x in found.items()}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m bench.graphs", description=__doc__)
    parser.add_argument("layers", nargs="*", default=f"{LAYERS} {CUSTOM}".split(), metavar="layer")
    parser.add_argument(
        "--graphs",
        nargs="+",
        default=["astro-ph", "pubmed", "small"],
        help="also a number of edges to generate, such as 1e7",
    )
    parser.add_argument("--ways", nargs="+", default=[*OWN, *PEERS], choices=[*OWN, *PEERS])
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    own = [way for way in options.ways if way in OWN]
    columns = ["layer", "graph", *(f"ratio of {way}" for way in own), *options.ways]
    print(f"{contenders.cpu_name()}; for each way, ms a step (peak MB)\n")
    print(f"| {' | '.join(columns)} |\n" + "| --- " * len(columns) + "|")
    for graph in options.graphs:
        for layer in options.layers:
            if (layer, graph) == ("gcn-cached", "small"):
                continue
            ways = [x for x in options.ways if not (x.startswith("csr") and layer in WITHOUT_CSR)]
            found = times_of(layer, graph, ways, options.rounds)
            best = min((t for way, (t, _) in found.items() if way not in OWN), default=0)
            cells = [f"{best / found[way][0]:.2f}" if best and way in found else "" for way in own]
            for way in options.ways:
                seconds, peak = found.get(way, (0, 0))
                cells.append(
                    f"{seconds * 1e3:.1f} ({peak:.0f})" if seconds else "failed" * (way in ways)
                )
            print(f"| {layer} | {graph} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
