"""Ops that write to `out`, or that update their inputs."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ferrule import _convert, _core
from ferrule._csr import CSR
from ferrule._types import Array, Op
from ferrule.torch import _operands, _tensors
from ferrule.torch._autograd import entry_point, is_recorded
from ferrule.torch._known import held_values
from ferrule.torch._layouts import as_csr
from ferrule.torch._memory import dense_tensor, on_current_stream
from ferrule.torch._promotion import promoted
from ferrule.torch._sparse_gradient import unwrapped
from ferrule.torch._tasks import plain_attributes


@entry_point
def write(op: Op, out: object, inputs: tuple[object, ...], attributes: tuple[Any, ...]) -> Any:
    with on_current_stream((*(out if isinstance(out, tuple) else [out]), *inputs)):
        return _write(op, out, inputs, attributes)


def refuse_recording(op: Op, tensors: Sequence[object]) -> None:
    if is_recorded(tensors):
        raise RuntimeError(
            f"{op.name}: an argument requires a gradient, but autograd cannot follow an op that "
            "writes in place or to 'out'; call it under torch.no_grad()"
        )


def _write(op: Op, out: object, inputs: tuple[object, ...], attributes: tuple[Any, ...]) -> Any:
    is_several = isinstance(out, tuple)
    places = out if isinstance(out, tuple) else (out,)
    refuse_recording(op, (*places, *inputs))
    if torch._C._is_tracing():
        raise RuntimeError(f"{op.name}: torch.jit.trace cannot record a write by Ferrule")
    written = [
        (x, op.where(i))
        for i, x in enumerate(inputs)
        if op.input(i).updated and isinstance(x, Tensor)
    ]
    targets: list[Array | CSR | None] = []
    for i, place in enumerate(places):
        where = _convert.out_where(op.name, i if is_several else None)
        if isinstance(place, Tensor):
            if place.layout not in (torch.strided, torch.sparse_csr):
                raise TypeError(f"{where}: got layout {place.layout}, expected a dense or CSR one")
            written.append((place, where))
        elif place is not None:
            raise TypeError(f"{where}: got {type(place).__name__}, expected a torch tensor")
        targets.append(None if place is None else _operands.operand(place, where)[0])
    for tensor, where in written:
        _check_writable(tensor, where)
    target = tuple(targets) if is_several else targets[0]
    operands = _operands.operands(op, as_csr(op, promoted(op, inputs)))[0]
    tensors = [tensor for tensor, _ in written]
    tensors += [held_values(unwrapped(x)) for x in tensors if x.layout is torch.sparse_csr]
    try:
        found = _core.run(op.id, target, *operands, *plain_attributes(attributes))
    except (TypeError, ValueError):
        tensors = []  # A call that is refused writes nothing, but an interrupted one may have.
        raise
    finally:
        torch.autograd.graph.increment_version(tensors)
    if not is_several:
        return dense_tensor(found) if out is None and found is not None else out
    pairs = zip(places, found, strict=True)
    return tuple(dense_tensor(new) if place is None else place for place, new in pairs)


def _check_writable(tensor: Tensor, where: str) -> None:
    if tensor.is_inference() and not torch.is_inference_mode_enabled():
        raise RuntimeError(f"{where}: an inference tensor can only change in inference mode")
    if tensor.layout is torch.sparse_csr:
        source = _tensors.source(unwrapped(tensor), where)
        values = tensor.values()
        if not source.is_canonical or (source.pattern.items and not values.is_contiguous()):
            raise ValueError(
                f"{where}: expected sorted columns without duplicates, and contiguous values"
            )
        tensor = values
    if tensor.is_neg() or tensor._is_zerotensor():
        raise ValueError(f"{where}: got a lazily negated or zeroed view, expected a plain tensor")
