"""Plans on torch tensors."""

from collections.abc import Callable, Iterable
from typing import Any

from ferrule import _calls as _plain
from ferrule.generated.table import OPS
from ferrule.torch import _calls, _operands
from ferrule.torch._autograd import entry_point, is_recorded
from ferrule.torch._layouts import as_csr
from ferrule.torch._memory import on_current_stream
from ferrule.torch._schemas import is_in_place
from ferrule.torch._tasks import plain_attributes
from ferrule.torch.generated import ops


class Plan:
    """An op whose work on shapes and patterns is done; see `plan`."""

    __module__ = "ferrule.torch"

    def __init__(self, plan: _plain.Plan) -> None:
        op, handle = plan._op, plan._handle
        inputs = op.inputs if op.takes_list else tuple(op.inputs[i] for i in plan._positions)
        self._plan = plan
        # The row of an op whose inputs are those that are left.
        self._op = op._replace(
            id=handle,  # type: ignore[arg-type]
            inputs=inputs,
            attributes=(),
            attribute_types=(),
            saves_result=(),
        )

    def __call__(self, *inputs: object, out: object = None) -> Any:
        """Runs the op on new values of the inputs that are not constant."""
        given = self._plan._given(inputs, {})
        is_special = is_in_place(self._op) or self._op.result == "sparse"
        return (_calls.call_generally if is_special else _calls.call)(self._op, out, given, ())

    def __repr__(self) -> str:
        return repr(self._plan).replace("ferrule.", "ferrule.torch.")


@entry_point
def plan(
    op: Callable[..., object], /, *args: object, constant: Iterable[int] = (), **kwargs: object
) -> Plan:
    """Does once the work of `op(*args, **kwargs)` that depends only on shapes and patterns.

    As `ferrule.plan`, for an op of this package. Autograd follows the plan's calls. The inputs at
    the positions in `constant` are copied, and get no gradient.
    """
    name = getattr(op, "__name__", "")
    if name not in OPS or getattr(ops, name) is not op:
        raise TypeError(f"plan: got {op!r}, expected an op such as ferrule.torch.matmul")
    spec = OPS[name]
    arguments = _plain.bind(spec, args, kwargs)
    count = len(arguments) - len(spec.attributes)
    fixed = _plain.constant_positions(spec, constant, count)
    for position in fixed:
        if is_recorded([arguments[position]]):
            raise RuntimeError(
                f"{spec.where(position)}: got a tensor that requires a gradient as a constant of a "
                "plan; detach it"
            )
    with on_current_stream(arguments):
        operands = _operands.operands(spec, as_csr(spec, arguments[:count]))[0]
        return Plan(_plain.Plan(spec, (*operands, *plain_attributes(arguments[count:])), fixed))
