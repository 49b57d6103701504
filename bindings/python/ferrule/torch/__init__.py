"""Ferrule's ops on torch tensors, dense or sparse CSR, under autograd."""

try:
    import torch as _torch  # noqa: F401
except ModuleNotFoundError as error:
    if error.name != "torch":
        raise
    raise ModuleNotFoundError(
        "ferrule.torch needs PyTorch, which is not installed: pip install torch", name="torch"
    ) from None

from ferrule.torch import _operators, _threads, scatter
from ferrule.torch._conversion import convert, unconverted
from ferrule.torch._explanation import Explanation, explain
from ferrule.torch._plans import Plan, plan
from ferrule.torch._schemas import CSR
from ferrule.torch.generated import ops as _ops
from ferrule.torch.generated.ops import *  # noqa: F403

__all__ = ["CSR", "Explanation", "Plan", "convert", "explain", "plan", "scatter", "unconverted"]
__all__ += _ops.__all__

_threads.share_with_pytorch()
_operators.register()
