"""Runs a pretrained model under torch.compile(backend="ferrule"), and compares it with PyTorch.

It needs `pip install timm transformers`, which fetch the model from Hugging Face on the first run.
The input is random.
"""

import argparse
import statistics
import time
from typing import Any

import torch
from torch import Tensor, nn

import ferrule.torch as ft

TOLERANCE = 1e-3  # Of the result's largest element.


def from_timm(name: str, batch: int) -> tuple[nn.Module, dict[str, Tensor]]:
    import timm

    model: Any = timm.create_model(name, pretrained=True)
    return model, {"x": torch.randn(batch, *model.pretrained_cfg["input_size"])}


def from_transformers(name: str, batch: int, tokens: int) -> tuple[nn.Module, dict[str, Tensor]]:
    from transformers import AutoModel

    model = AutoModel.from_pretrained(name, dtype=torch.float32)
    config, kind = model.config, model.main_input_name
    config.use_cache = False
    if kind == "input_ids":
        inputs = {kind: torch.randint(config.vocab_size, (batch, tokens))}
    elif kind == "pixel_values":
        side = getattr(config, "image_size", 224)
        inputs = {kind: torch.randn(batch, 3, side, side)}
    elif kind == "input_values":  # Five seconds of sound.
        inputs = {kind: torch.randn(batch, 80_000)}
    elif config.model_type == "whisper":
        inputs = {kind: torch.randn(batch, config.num_mel_bins, 2 * config.max_source_positions)}
    else:
        raise ValueError(f"its input is {kind}, which this script cannot make")
    if config.is_encoder_decoder and kind != "pixel_values":
        inputs["decoder_input_ids"] = torch.randint(config.vocab_size, (batch, tokens))
    return model, inputs


@torch.no_grad()
def first_result(model: Any, inputs: dict[str, Tensor]) -> Tensor:
    result = model(**inputs)
    return result if isinstance(result, Tensor) else result[0]


def milliseconds(model: Any, inputs: dict[str, Tensor]) -> float:
    """The median of the calls in about a second."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < 1:
        start = time.perf_counter()
        first_result(model, inputs)
        times.append(time.perf_counter() - start)
    return 1e3 * statistics.median(times)


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("expected 1 or more")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "name",
        help="timm's, as timm/resnet50.a1_in1k, or Transformers', as openai/whisper-tiny",
    )
    parser.add_argument("--batch", type=count, default=1)
    parser.add_argument("--tokens", type=count, default=128, help="the length of a text")
    options = parser.parse_args()
    name = options.name
    torch.manual_seed(0)
    try:
        if name.startswith("timm/") or "/" not in name:
            model, inputs = from_timm(name.removeprefix("timm/"), options.batch)
        else:
            model, inputs = from_transformers(name, options.batch, options.tokens)
    except (ImportError, OSError, RuntimeError, ValueError) as error:
        parser.exit(1, f"{parser.prog}: {name}: {error}\n")

    expected = first_result(model.eval(), inputs)
    compiled = torch.compile(model, backend="ferrule", options={"freezing": True})
    start = time.perf_counter()
    first_result(compiled, inputs)
    print(f"compiled in {time.perf_counter() - start:.1f} s")
    with ft.explain() as explanation:
        found = first_result(compiled, inputs)
    print(explanation)
    difference = ((found - expected).abs().max() / expected.abs().max()).item()
    print(f"largest difference, relative to the largest result: {difference:.1e}")
    if not difference <= TOLERANCE:
        parser.exit(1, f"{parser.prog}: {name}: the results differ\n")
    ours, theirs = milliseconds(compiled, inputs), milliseconds(model, inputs)
    print(
        f"Ferrule {ours:.1f} ms, PyTorch {theirs:.1f} ms (eager): {theirs / ours:.2f} times as fast"
    )


if __name__ == "__main__":
    main()
