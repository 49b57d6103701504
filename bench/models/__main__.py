"""Times whole models under torch.compile(backend="ferrule"), beside the fastest peer."""

import argparse
import statistics
import sys

from bench import contenders
from bench.whole_jobs import measure

PEERS = {
    "float32": ("openvino", "onnxruntime", "inductor"),
    "bfloat16": ("openvino", "inductor"),
    "training": ("eager", "inductor"),
}
FLOORS = {"float32": 1.15, "bfloat16": 1.0, "training": 2.0}
TOLERANCES = {"float32": 1e-3, "bfloat16": 0.15}  # Training has dropout.
# Each with its larger batch.
MODELS = {"resnet50": 8, "mobilenetv3": 16, "efficientnet": 8, "convnext": 4, "vit": 8, "unet": 4}
MODELS |= {"bert": 4, "gpt2": 2, "gpt2-decoding": 8, "whisper": 2}


def agrees(work: str, own: list[float], other: list[float]) -> bool:
    error = max(abs(a - b) for a, b in zip(own, other, strict=True))
    return work not in TOLERANCES or error <= TOLERANCES[work] * max(map(abs, other))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m bench.models", description=__doc__)
    parser.add_argument("work", choices=PEERS)
    parser.add_argument("models", nargs="*", default=list(MODELS), metavar="model")
    parser.add_argument("--batch", choices=("one", "larger", "both"), default="both")
    parser.add_argument("--peers", nargs="+", help="by default all for the work")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    ways = ["ferrule", *(options.peers or PEERS[options.work])]
    print(f"{contenders.cpu_name()}; for each way, ms a call (s for the first; peak MB)\n")
    print(f"| model | batch | ratio | {' | '.join(ways)} |\n" + "| --- " * (3 + len(ways)) + "|")
    ratios = []
    for model in options.models:
        if options.work == "training" and model == "gpt2-decoding":
            continue
        batches = {"one": [1], "larger": [MODELS[model]], "both": [1, MODELS[model]]}
        for batch in batches[options.batch]:
            found = measure(
                "bench.models.worker", [options.work, model, str(batch)], ways, options.rounds
            )
            if "ferrule" not in found or len(found) < 2:
                sys.exit(f"{model}: Ferrule or all its peers have failed")
            for way, other in found.items():
                if not agrees(options.work, found["ferrule"]["sample"], other["sample"]):
                    sys.exit(f"{model}: the result is not that of {way}")
            times = {way: statistics.median(x["times"]) for way, x in found.items()}
            ratios.append(min(t for way, t in times.items() if way != "ferrule") / times["ferrule"])
            cells = [
                f"{times[way] * 1e3:.1f} ({found[way]['first']:.1f}; {found[way]['peak']:.0f})"
                if way in found
                else "failed"
                for way in ways
            ]
            print(f"| {model} | {batch} | {ratios[-1]:.2f} | {' | '.join(cells)} |", flush=True)
    mean, floor = statistics.geometric_mean(ratios), FLOORS[options.work]
    verdict = "met" if mean >= floor and min(ratios) >= 0.9 else "**missed**"
    print(
        f"\nGeometric mean {mean:.2f}, lowest {min(ratios):.2f}; the floor of {floor} is {verdict}."
    )


if __name__ == "__main__":
    main()
