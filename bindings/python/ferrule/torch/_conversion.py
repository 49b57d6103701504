"""Has Ferrule run the modules of a PyTorch model."""

from typing import TypeVar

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
    for module in model.modules():
        if not isinstance(module, Converted) and not _obstacle(module):
            module.__class__ = REPLACEMENTS[type(module)]
        if isinstance(module, Weighted):
            module.set_frozen(freeze)
    return model


def unconverted(model: nn.Module) -> dict[str, str]:
    """The names of the modules that PyTorch runs, each with its class and the reason.

    It lists those with no submodules or with parameters of their own, but for containers and views.
    """
    return {
        name: f"{type(module).__name__}: {_obstacle(module) or 'convert has not seen it'}"
        for name, module in model.named_modules()
        if not isinstance(module, Converted)
        and type(module) not in _WITHOUT_ARITHMETIC
        and (not [*module.children()] or [*module.parameters(recurse=False)])
    }


def _obstacle(module: nn.Module) -> str:
    if replacement := REPLACEMENTS.get(type(module)):
        return (
            "it has a forward of its own"
            if "forward" in vars(module)
            else replacement.obstacle(module)
        )
    if isinstance(module, tuple(REPLACEMENTS)):
        return "it is a subclass, which may compute something else"
    if isinstance(module, nn.Dropout):
        return "its masks would differ from PyTorch's"
    return "convert has no replacement for it"
