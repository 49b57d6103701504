"""The models, at their usual sizes and with random weights."""

from collections.abc import Callable
from typing import Any

import timm
import torch
import transformers
from torch import Tensor, nn

Example = tuple[nn.Module, tuple[Tensor, ...]]
_TOKENS = 128


class FirstResult(nn.Module):
    def __init__(self, model: nn.Module, **options: Any) -> None:
        super().__init__()
        self.model, self.options = model, options

    def forward(self, x: Tensor) -> Any:
        return self.model(x, **self.options)[0]


class Decoding(nn.Module):
    """One token, with the keys and values of those before it. It returns those too."""

    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, token: Tensor, *past: Tensor) -> Any:
        cache = transformers.DynamicCache()
        for layer in range(len(past) // 2):
            cache.update(past[2 * layer], past[2 * layer + 1], layer)
        logits = self.model(token, past_key_values=cache).logits
        layers: Any = cache.layers
        return logits, *(x for layer in layers for x in (layer.keys, layer.values))


class UNet(nn.Module):
    """Ronneberger et al. (2015), with padding, batch norm and half the channels."""

    def __init__(self, widths: tuple[int, ...] = (32, 64, 128, 256, 512)) -> None:
        super().__init__()

        def block(inputs: int, outputs: int) -> nn.Module:
            layers: list[nn.Module] = []
            for channels in inputs, outputs:
                convolution = nn.Conv2d(channels, outputs, 3, padding=1, bias=False)
                layers += [convolution, nn.BatchNorm2d(outputs), nn.ReLU()]
            return nn.Sequential(*layers)

        self.down = nn.ModuleList(map(block, (3, *widths), widths))
        self.widen = nn.ModuleList(nn.ConvTranspose2d(2 * n, n, 2, 2) for n in widths[-2::-1])
        self.up = nn.ModuleList(block(2 * n, n) for n in widths[-2::-1])
        self.head = nn.Conv2d(widths[0], 2, 1)

    def forward(self, x: Tensor) -> Any:
        skipped: list[Tensor] = []
        for block in self.down:
            skipped.append(block(nn.functional.max_pool2d(skipped[-1], 2) if skipped else x))
        x = skipped.pop()
        for widen, block in zip(self.widen, self.up, strict=True):
            x = block(torch.cat([skipped.pop(), widen(x)], 1))
        return self.head(x)


def _images(name: str) -> Callable[[int], Example]:
    return lambda batch: (timm.create_model(name), (torch.randn(batch, 3, 224, 224),))


def _gpt2() -> Any:
    return transformers.GPT2LMHeadModel(transformers.GPT2Config())


def _tokens(batch: int, length: int = _TOKENS) -> Tensor:
    return torch.randint(1000, (batch, length))


def _whisper(batch: int) -> Example:
    """The encoder of whisper-tiny, on 30 seconds."""
    model = transformers.WhisperModel(transformers.WhisperConfig(decoder_layers=1))
    return FirstResult(model.encoder), (torch.randn(batch, 80, 3000),)


MODELS: dict[str, Callable[[int], Example]] = {
    "resnet50": _images("resnet50"),
    "mobilenetv3": _images("mobilenetv3_large_100"),
    "efficientnet": _images("efficientnet_b0"),
    "convnext": _images("convnext_tiny"),
    "vit": _images("vit_small_patch16_224"),
    "unet": lambda batch: (UNet(), (torch.randn(batch, 3, 128, 128),)),
    "bert": lambda batch: (
        FirstResult(transformers.BertModel(transformers.BertConfig(), add_pooling_layer=False)),
        (_tokens(batch),),
    ),
    "gpt2": lambda batch: (FirstResult(_gpt2(), use_cache=False), (_tokens(batch),)),
    "gpt2-decoding": lambda batch: (
        Decoding(_gpt2()),
        (_tokens(batch, 1), *(torch.randn(batch, 12, _TOKENS, 64) for _ in range(24))),
    ),
    "whisper": _whisper,
}
