"""bench/run --backends: each back end through Ferrule, beside direct calls of its library."""

from __future__ import annotations

import statistics
from dataclasses import dataclass

from bench import contenders, report
from bench.contenders import FERRULE, PEERS, Contender
from bench.groups import Group
from bench.records import Row, Run, Timing
from bench.wire import COUNTED, PLANNED

MOST_COST = 0.1  # On products and convolutions that take at least:
LEAST_SECONDS = 1e-3

_DENSE = ("matmul-large", "matmul-small")
_SPARSE = ("sparse-dense", "sparse-sparse", "sparse-vector", "planned-vector", "dense-sparse")
_CONVOLUTIONS = ("convolution-3x3", "convolution-other")
_LIMITED = (*_DENSE, *_SPARSE, *_CONVOLUTIONS)


@dataclass(frozen=True)
class Backend:
    name: str
    direct: Contender
    ops: tuple[str, ...]

    @property
    def title(self) -> str:
        return f"{FERRULE.title} on {self.name}"

    def settings(self) -> list[str]:
        """The environment that has Ferrule run on the very library that `direct` calls."""
        chosen = [f"FERRULE_BACKENDS={self.name}", "FERRULE_STRICT=1"]
        if self.name == "onednn":
            runtime = self.direct.prefix / "lib/libstdc++.so.6"
            plugin = contenders.build_onednn_plugin()
            return [*chosen, f"FERRULE_ONEDNN_PATH={plugin}", f"LD_PRELOAD={runtime}"]
        if self.direct.packages:
            contenders.install(self.direct)
            chosen.append(f"FERRULE_{self.name.upper()}_PATH={self.direct.prefix}")
        return chosen


BACKENDS = {
    backend.name: backend
    for backend in (
        Backend("mkl", PEERS["mkl"], (*_DENSE, *_SPARSE, "add", "transpose")),
        Backend(
            "eigen", contenders.EIGEN_AS_BUILT, (*_DENSE, *_SPARSE, "add", "multiply", "transpose")
        ),
        Backend("onednn", PEERS["onednn"], (*_DENSE, *_CONVOLUTIONS, "norm-and-pool")),
        Backend("blas", PEERS["openblas"], _DENSE),
    )
}


def _times(group: Group, row: Row, backend: Backend) -> tuple[Timing | None, Timing | None]:
    """Through Ferrule, and direct. A dense library's prepared objects count even without a plan."""
    role = PLANNED if group.planned else COUNTED
    kept = PLANNED if group.op in _DENSE else role
    return row.fastest([backend.title], role), row.fastest([backend.direct.title], COUNTED, kept)


def _native(group: Group, row: Row) -> Timing | None:
    return row.fastest([FERRULE.title], PLANNED if group.planned else COUNTED)


def _line(group: Group, row: Row, backends: list[Backend]) -> dict[str, str]:
    line = {
        "case": report.text(row.case) + (" (disturbed)" if row.disturbed else ""),
        "native": report.time(_native(group, row)),
    }
    for backend in backends:
        through, direct = _times(group, row, backend)
        cost = f" ({through.median / direct.median - 1:+.0%})" if through and direct else ""
        line[backend.name] = report.time(through) + cost
    return line


def _summary(group: Group, rows: list[Row], backend: Backend) -> dict[str, str]:
    pairs = [(*_times(group, row, backend), _native(group, row)) for row in rows]
    timed = [(a.median, b.median, c.median) for a, b, c in pairs if a and b and c]
    costs = [through / direct for through, direct, _ in timed if direct >= LEAST_SECONDS]
    leads = [through / native for through, _, native in timed]
    over = sum(cost > 1 + MOST_COST for cost in costs)
    return {
        "back end": backend.name,
        "group": group.title,
        "cases of 1 ms": f"{len(costs)} of {len(rows)}",
        "mean cost": f"{statistics.geometric_mean(costs) - 1:+.0%}" if costs else "",
        "highest": f"{max(costs) - 1:+.0%}" if costs else "",
        f"over {MOST_COST:.0%}": str(over) if costs and group.op in _LIMITED else "",
        "its time over native's": f"{statistics.geometric_mean(leads):.2f}" if leads else "",
        "lowest": f"{min(leads):.2f}" if leads else "",
    }


def markdown(groups: list[Group], run: Run, chosen: list[Backend], case_filter: str) -> str:
    blocks = [["# Ferrule's back ends"], report.conditions(run, None, case_filter)]
    summaries = []
    for group in groups:
        rows = [row for row in run.rows if row.op == group.op]
        backends = [backend for backend in chosen if group.op in backend.ops]
        if rows:
            table = report.table([_line(group, row, backends) for row in rows])
            blocks += [
                [f"## {group.title}"],
                table,
                report.faults((r.case, r.timings) for r in rows),
            ]
            summaries += [_summary(group, rows, backend) for backend in backends]
    legend = (
        "A cost is what Ferrule adds to the fastest direct calls that give the same result. The "
        "summary has those of the cases whose direct calls take 1 ms or more."
    )
    summaries.sort(key=lambda summary: list(BACKENDS).index(summary["back end"]))
    blocks += [["## Summary"], report.table(summaries), [legend]]
    return "\n\n".join("\n".join(block) for block in blocks if block)
