"""Any op of the table on torch tensors: straight through, or as a node of autograd's graph."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ferrule import _convert, _core, _saved
from ferrule._csr import CSR
from ferrule._types import Array, Op
from ferrule.torch import _autograd, _tensors
from ferrule.torch._autograd import (
    Gradients,
    chosen_backend,
    entry_point,
    first_derivative,
    is_recorded,
    refuse_tracing,
)
from ferrule.torch._known import held_values
from ferrule.torch._layouts import as_csr
from ferrule.torch._memory import array, dense_tensor
from ferrule.torch._patterns import Source
from ferrule.torch._sparse_gradient import SparseGradient, unwrapped

_SAVED: Any = object()  # In place of an operand that save_for_backward holds.


@entry_point
def call(op: Op, out: object, inputs: tuple[object, ...], attributes: tuple[Any, ...]) -> Any:
    """Runs an op that returns a result, or a tuple of them."""
    if attributes and is_recorded(attributes):
        _refuse_attribute(op, attributes)
    if out is not None:
        return write(op, out, inputs, attributes)
    inputs = as_csr(op, inputs)
    # torch.jit.trace records an autograd function as a call of Python.
    if is_recorded(inputs) or torch._C._is_tracing():
        return _Node.apply((op, attributes), *inputs)
    operands, sources = _operands(op, inputs)
    return _result(op, _core.run(op.id, None, *operands, *attributes), operands, sources)


@entry_point
def create(op: Op, out: object, inputs: tuple[object, ...], attributes: tuple[Any, ...]) -> Any:
    """Runs an op that makes a tensor, unseen by autograd. Floats get PyTorch's dtype."""
    if is_recorded(attributes):
        _refuse_attribute(op, attributes)
    named = dict(zip(op.attributes, attributes, strict=True))
    if named.get("device") is not None:
        named["device"] = str(named["device"])
    numbers = [named[key] for key in ("fill_value", "start", "stop", "step") if key in named]
    is_whole = op.name == "randint" or (
        op.name in ("full", "arange") and not any(isinstance(x, float) for x in numbers)
    )
    if named.get("dtype", False) is None and not is_whole and not any(map(torch.is_tensor, inputs)):
        named["dtype"] = out.dtype if isinstance(out, Tensor) else torch.get_default_dtype()
    with torch.no_grad():
        return call(op, out, inputs, tuple(named.values()))


@entry_point
def write(op: Op, out: object, inputs: tuple[object, ...], attributes: tuple[Any, ...]) -> Any:
    """Runs an op into `out`, or one that updates its inputs."""
    is_several = isinstance(out, tuple)
    places = out if isinstance(out, tuple) else (out,)
    if is_recorded((*places, *inputs)):
        raise RuntimeError(
            f"{op.name}: an argument requires a gradient, but autograd cannot follow an op that "
            "writes in place or to 'out'; call it under torch.no_grad()"
        )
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
        targets.append(None if place is None else operand(place, where)[0])
    for tensor, where in written:
        _check_writable(tensor, where)
    target = tuple(targets) if is_several else targets[0]
    operands = _operands(op, as_csr(op, inputs))[0]
    tensors = [tensor for tensor, _ in written]
    tensors += [held_values(unwrapped(x)) for x in tensors if x.layout is torch.sparse_csr]
    try:
        found = _core.run(op.id, target, *operands, *attributes)
    except (TypeError, ValueError):
        tensors = []  # A call that is refused writes nothing, but an interrupted one may have.
        raise
    finally:
        torch.autograd.graph.increment_version(tensors)
    if not is_several:
        return dense_tensor(found) if out is None and found is not None else out
    pairs = zip(places, found, strict=True)
    return tuple(dense_tensor(new) if place is None else place for place, new in pairs)


def operand(tensor: Tensor, where: str, unread: bool = False) -> tuple[Array | CSR, Source | None]:
    if tensor.layout is not torch.sparse_csr:
        return array(tensor, where), None
    tensor = unwrapped(tensor)
    source = _tensors.source(tensor, where)
    if unread:
        return _tensors.pattern_alone(tensor, source.pattern), source
    return _tensors.matrix(tensor, source, where), source


def check_gradient_fits(tensor: Tensor, source: Source, where: str) -> None:
    """PyTorch's own backward passes pair a gradient with a tensor's values by position."""
    if source.has_duplicates and tensor.grad_fn is not None:
        raise ValueError(
            f"{where}: got a CSR tensor with duplicate entries from an op that autograd follows, "
            "expected each entry once; ferrule.torch.coo_to_csr adds duplicates up"
        )
    if not source.is_canonical and "SparseCompressedTensor" in type(tensor.grad_fn).__name__:
        raise ValueError(
            f"{where}: got unsorted columns from torch.sparse_csr_tensor, whose gradient goes to "
            "the wrong values; give the values with ferrule.torch.with_values instead"
        )


def cotangent_operand(cotangent: Tensor, of_sparse: bool, where: str) -> Array | CSR:
    """PyTorch's own ops send gradients of any layout to a result of any layout."""
    if cotangent.layout is not torch.strided:
        if not of_sparse:
            cotangent = cotangent.to_dense()
        elif cotangent.layout is not torch.sparse_csr:
            cotangent = cotangent.to_sparse_csr()
    return operand(cotangent, where)[0]


class _Node(torch.autograd.Function):
    """Keeps the tensors that the gradient reads through save_for_backward alone, so that PyTorch
    checks their versions, applies its hooks and frees them after the backward pass."""

    @staticmethod
    def forward(ctx: Any, head: tuple[Op, tuple[Any, ...]], *inputs: object) -> Any:
        op, attributes = head
        operands, sources = _operands(op, inputs)
        for position, (x, source) in enumerate(zip(inputs, sources, strict=True)):
            if isinstance(x, Tensor) and source is not None and not op.input(position).unread:
                check_gradient_fits(x, source, op.where(position))
        found = _core.run(op.id, None, *operands, *attributes)
        returned = _result(op, found, operands, sources)
        first, *later = returned if isinstance(returned, tuple) else (returned,)
        ctx.mark_non_differentiable(*later, *([] if first.is_floating_point() else [first]))
        saved, watched = [], []
        for position, x in enumerate(inputs):
            if not op.input(position).saved:
                operands[position] = _saved.without_elements(operands[position])
            elif isinstance(x, Tensor):
                operands[position] = _SAVED
                saved.append(x)
                if sources[position] is not None:
                    watched.append(held_values(unwrapped(x)))
            else:  # PyTorch would not see a change to a constant.
                operands[position] = _saved.snapshot(operands[position])
        if op.gradient_reads_result(attributes):
            result = _SAVED
            watched.append(first)
        else:
            result = _saved.without_elements(found[0] if later else found)
        if op.saves_indices:
            result = result, _saved.snapshot(found[1])
        _autograd.save(ctx, *saved, *watched)
        ctx.set_materialize_grads(False)  # Zeros for a sparse result would be dense.
        ctx.call = op, operands, sources, _saved.attributes(attributes), result
        ctx.backend = chosen_backend()
        return returned

    @staticmethod
    def backward(ctx: Any, *cotangents: Any) -> Gradients:
        op, kept, sources, attributes, result = ctx.call
        if not op.gradient:
            raise RuntimeError(f"{op.name}: this op has no gradient")
        cotangent, saved = cotangents[0], _autograd.saved(ctx)
        wanted = [
            position
            for position, is_needed in enumerate(ctx.needs_input_grad[1:])
            if is_needed and not op.input(position).unread
        ]
        if cotangent is None or not wanted:
            return (None,) * (1 + len(kept))

        def compute() -> Gradients:
            operands = _restored(op, kept, sources, saved)
            where = f"{op.name}: the gradient"
            output = array(saved[-1], where) if result is _SAVED else result
            upstream = cotangent_operand(cotangent, isinstance(output, CSR), where)
            arguments, backend = (*operands, *attributes), ctx.backend or chosen_backend()
            found = _core.gradients(op.id, arguments, output, upstream, wanted, backend)
            return tuple(map(_gradient, found, sources, (where,) * len(found)))

        return None, *first_derivative(op.name, compute, (cotangent, *saved))


def _refuse_attribute(op: Op, attributes: tuple[Any, ...]) -> None:
    name = next(key for key, x in zip(op.attributes, attributes, strict=True) if is_recorded([x]))
    raise RuntimeError(
        f"{op.name}: argument '{name}': got a tensor that requires a gradient, which the op has "
        "none for; detach it"
    )


def _operands(op: Op, inputs: tuple[object, ...]) -> tuple[list[Any], list[Source | None]]:
    refuse_tracing(op.name)
    operands: list[Any] = []
    sources: list[Source | None] = []
    for position, x in enumerate(inputs):
        if isinstance(x, Tensor):
            value, source = operand(x, op.where(position), op.input(position).unread)
            operands.append(value)
            sources.append(source)
        else:
            if type(x) is float and op.input(position).number and _are_numbers(op, inputs):
                x = array(torch.tensor(x, device="cpu"), op.where(position))  # The default dtype.
            operands.append(_convert.op_input(x, op.name, position, inputs))
            sources.append(None)
    return operands, sources


def _are_numbers(op: Op, inputs: tuple[object, ...]) -> bool:
    """Whether no input gives the call a dtype, as in where(mask, 1.0, 0.0)."""
    for x, spec in zip(inputs, op.inputs, strict=False):
        if type(x) not in (int, float) and spec.elements != "mask":
            return False
    return True


def _restored(
    op: Op, kept: list[Any], sources: list[Source | None], saved: Sequence[Tensor]
) -> list[Any]:
    """The operands of the forward call, with the saved tensors back in their places."""
    operands, tensors = list(kept), iter(saved)
    for position, source in enumerate(sources):
        if operands[position] is _SAVED:
            tensor, where = next(tensors), op.where(position)
            if source is None:
                operands[position] = array(tensor, where)
            else:
                operands[position] = _tensors.matrix(unwrapped(tensor), source, where)
    return operands


def _result(op: Op, result: Any, operands: list[Any], sources: list[Source | None]) -> Any:
    if isinstance(result, tuple):
        return tuple(_result(op, item, operands, sources) for item in result)
    if not isinstance(result, CSR):
        return dense_tensor(result)
    pattern = _tensors.pattern_of_result(result, operands, sources)
    return _tensors.csr_tensor(Source(pattern), result.data, f"{op.name}: the result")


def _gradient(found: Any, source: Source | None, where: str) -> Tensor | None:
    if found is None:
        return None
    if source is None:
        return dense_tensor(found)
    return SparseGradient(_tensors.csr_tensor(source.without_duplicates(), found.data, where))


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
