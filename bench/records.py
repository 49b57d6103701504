"""What a run has measured, as it is kept in a --json file."""

from __future__ import annotations

import json
import statistics
from dataclasses import asdict, dataclass, field
from pathlib import Path


@dataclass
class Timing:
    """One method of one contender on one case."""

    contender: str
    role: str
    method: str
    seconds: list[float] = field(default_factory=list)  # One for each round.
    ran_on: str = ""
    fault: str = ""  # A fault in any round voids the times of all.
    peak_bytes: float | None = None

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)


@dataclass
class Row:
    op: str
    case: str
    operands: str  # Tells apart cases of one name from different data.
    timings: list[Timing]
    disturbed: bool  # Other programs used the cores meanwhile.
    moved_bytes: int | None = None  # Of a dense op far beyond the caches.

    def fastest(self, contenders: list[str], *roles: str) -> Timing | None:
        valid = [
            t for t in self.timings if t.role in roles and t.contender in contenders and not t.fault
        ]
        return min(valid, key=lambda timing: timing.median, default=None)


@dataclass
class Run:
    date: str
    cpu: str
    cores: int
    threads: int
    rounds: int
    versions: dict[str, str]
    rows: list[Row] = field(default_factory=list)

    def save(self, path: Path) -> None:
        draft = path.with_name(path.name + ".part")
        draft.write_text(json.dumps(asdict(self), indent=1) + "\n")
        draft.replace(path)

    @staticmethod
    def load(path: Path) -> Run:
        fields = json.loads(path.read_bytes())
        rows = [
            Row(**row | {"timings": [Timing(**timing) for timing in row["timings"]]})
            for row in fields["rows"]
        ]
        return Run(**fields | {"rows": rows})
