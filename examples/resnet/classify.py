"""Classifies an image with a pretrained ResNet-18, run by Ferrule and by PyTorch.

It needs `pip install timm`, which fetches the model (47 MB) from Hugging Face on the first run.
"""

import argparse
import copy
import statistics
import time
from pathlib import Path

import timm
import torch
from PIL import Image, ImageOps
from timm.data.config import resolve_model_data_config
from timm.data.imagenet_info import ImageNetInfo
from timm.data.transforms_factory import create_transform

import ferrule.torch as ft

MODEL = "hf-hub:timm/resnet18.a1_in1k"


@torch.no_grad()
def timed(model: torch.nn.Module, x: torch.Tensor) -> tuple[torch.Tensor, float]:
    """The logits, and the median of some runs in milliseconds."""
    times = []
    for _ in range(15):
        start = time.perf_counter()
        logits = model(x)
        times.append(1e3 * (time.perf_counter() - start))
    return logits[0], statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("image", type=Path, help="a JPEG, a PNG, or another file that Pillow reads")
    path = parser.parse_args().image
    try:
        with Image.open(path) as file:
            image = ImageOps.exif_transpose(file).convert("RGB")
    except OSError as error:
        parser.exit(1, f"{parser.prog}: {error}\n")

    original = timm.create_model(MODEL, pretrained=True).eval()
    transform = create_transform(**resolve_model_data_config(original))
    x = transform(image)[None].contiguous(memory_format=torch.channels_last)
    converted = ft.convert(copy.deepcopy(original), freeze=True)

    logits, ours = timed(converted, x)
    expected, theirs = timed(original.to(memory_format=torch.channels_last), x)
    names = ImageNetInfo()
    for probability, index in zip(*logits.softmax(0).topk(5), strict=True):
        print(f"{probability:6.1%}  {names.index_to_description(int(index))}")
    print(f"Ferrule {ours:.1f} ms, PyTorch {theirs:.1f} ms (eager)")
    print(f"largest difference of the logits: {(logits - expected).abs().max():.1e}")


if __name__ == "__main__":
    main()
