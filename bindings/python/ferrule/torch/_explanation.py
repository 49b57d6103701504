"""What the graphs of torch.compile(backend="ferrule") have run, and where."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass
class Explanation:
    """See `explain`."""

    __module__ = "ferrule.torch"

    with_times: bool = False
    programs: list[str] = field(default_factory=list)
    """The steps of each program that has run."""
    left_to_pytorch: dict[str, str] = field(default_factory=dict)
    """Each op that PyTorch has computed, with the reason."""
    ferrule_seconds: float = 0
    pytorch_seconds: float = 0

    @property
    def share(self) -> float:
        """Ferrule's share of the graphs' time. Code between graph breaks is not counted."""
        return self.ferrule_seconds / (self.ferrule_seconds + self.pytorch_seconds or 1)

    def __str__(self) -> str:
        return "\n".join(
            [
                f"{len(self.programs)} programs took {self.share:.1%} of the graphs' time.",
                *(f"PyTorch ran {op}: {reason}" for op, reason in self.left_to_pytorch.items()),
            ]
        )


active: list[Explanation] = []


@contextmanager
def explain(times: bool = False) -> Iterator[Explanation]:
    """Collects what the graphs of `torch.compile(backend="ferrule")` do within the block.

    With `times`, each program runs a few times more, and its steps are listed with their times.
    """
    explanation = Explanation(times)
    active.append(explanation)
    try:
        yield explanation
    finally:
        active[:] = [other for other in active if other is not explanation]
