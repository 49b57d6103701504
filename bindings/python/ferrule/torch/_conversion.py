"""Has Ferrule run the modules of a PyTorch model."""

import importlib
import sys
from typing import Any, TypeVar

from torch import nn

from ferrule.torch._modules import REPLACEMENTS, Converted, Weighted

_Model = TypeVar("_Model", bound=nn.Module)
_WITHOUT_ARITHMETIC = (
    nn.Identity,
    nn.Flatten,
    nn.Unflatten,
    nn.Sequential,
    nn.ModuleList,
    nn.ModuleDict,
)


def convert(model: _Model, freeze: bool = False) -> _Model:
    """Has Ferrule run those of the model's modules that it can, and returns the same model.

    Only the modules' classes change, to subclasses of them. Parameters, buffers, hooks and the
    `state_dict` stay, so an optimizer that was made before still works. `unconverted` tells what
    stays with PyTorch.

    Each call reads the live weights. With `freeze`, convolutions and linear layers instead keep a
    packed copy of theirs for evaluation outside autograd. Later changes to those weights have no
    effect there until `convert`, `train`, `load_state_dict` or `to` is called.
    """
    if not isinstance(model, nn.Module):
        raise TypeError(f"convert: got {type(model).__name__}, expected a torch.nn.Module")
    replacements = _replacements()
    for module in model.modules():
        if not isinstance(module, Converted) and not _obstacle(module, replacements):
            module.__class__ = replacements[type(module)]
        if isinstance(module, Weighted):
            module.set_frozen(freeze)
    return model


def unconverted(model: nn.Module) -> dict[str, str]:
    """The names of the modules that PyTorch runs, each with its class and the reason.

    It lists those with no submodules or with parameters of their own, but for containers and views.
    It also lists PyTorch Geometric's message-passing layers that stay as they are.
    """
    replacements, geometric = _replacements(), _geometric()
    bypassed = geometric.bypassed(model) if geometric else ()
    return {
        name: f"{type(module).__name__}: "
        + (_obstacle(module, replacements) or "convert has not seen it")
        for name, module in model.named_modules()
        if not isinstance(module, Converted)
        and type(module) not in _WITHOUT_ARITHMETIC
        and module not in bypassed
        and (
            not [*module.children()]
            or [*module.parameters(recurse=False)]
            or (geometric and geometric.is_layer(module))
        )
    }


def _geometric() -> Any:
    """Ferrule's side of PyTorch Geometric, or None. A model can only have its layers if that has
    been imported."""
    if sys.modules.get("torch_geometric") is None:
        return None
    return importlib.import_module("ferrule.torch._geometric")


def _replacements() -> dict[type, type[Converted]]:
    geometric = _geometric()
    return {**REPLACEMENTS, **geometric.REPLACEMENTS} if geometric else REPLACEMENTS


def _obstacle(module: nn.Module, replacements: dict[type, type[Converted]]) -> str:
    if replacement := replacements.get(type(module)):
        return (
            "it has a forward of its own"
            if "forward" in vars(module)
            else replacement.obstacle(module)
        )
    if isinstance(module, tuple(replacements)):
        return "it is a subclass, which may compute something else"
    if isinstance(module, nn.Dropout):
        return "its masks would differ from PyTorch's"
    if (geometric := _geometric()) and geometric.is_layer(module):
        return (
            'convert has no replacement for it; torch.compile(backend="ferrule") fuses its messages'
        )
    return "convert has no replacement for it"
