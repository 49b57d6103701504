"""The layers of ResNet-18 (He et al., 2016)."""

CLASSES = 1000
# The channels in and out, and the stride, of each residual block.
BLOCKS = [
    block
    for before, width in ((64, 64), (64, 128), (128, 256), (256, 512))
    for block in ((before, width, width // before), (width, width, 1))
]


def _normalised(channels: int, filters: int, size: int) -> list[tuple[int, ...]]:
    return [(filters, channels, size, size), (filters,), (filters,)]


def _block(channels: int, filters: int, stride: int) -> list[tuple[int, ...]]:
    shortcut = _normalised(channels, filters, 1) if stride > 1 else []
    return _normalised(channels, filters, 3) + _normalised(filters, filters, 3) + shortcut


# Their shapes, in the order of the model's parameters().
PARAMETERS = [
    *_normalised(3, 64, 7),
    *(shape for block in BLOCKS for shape in _block(*block)),
    *((CLASSES, 512), (CLASSES,)),
]
