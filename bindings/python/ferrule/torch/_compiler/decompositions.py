"""The ATen ops that PyTorch is to write in simpler ones, which have translations."""

import functools
from typing import Any

import torch
from torch._decomp import get_decompositions

_NAMES = """
addcdiv addcmul addmv baddbmm binary_cross_entropy binary_cross_entropy_backward celu
channel_shuffle diagonal_backward dot fill frac glu glu_backward hardshrink heaviside huber_loss
huber_loss_backward index_fill isneginf isposinf lerp log_sigmoid_backward log_sigmoid_forward logit
mse_loss mse_loss_backward mv nll_loss2d_backward nll_loss2d_forward nll_loss_backward
nll_loss_forward pixel_shuffle pixel_unshuffle smooth_l1_loss smooth_l1_loss_backward softshrink
threshold _weight_norm_interface xlogy
"""


@functools.cache
def decompositions() -> Any:
    return get_decompositions([getattr(torch.ops.aten, name) for name in _NAMES.split()])
