"""The Markdown form of a run."""

from __future__ import annotations

import re
import statistics
from collections.abc import Iterable
from dataclasses import dataclass

from bench.contenders import COMPILER_FLAGS, FERRULE, PEERS
from bench.groups import LEAST_RATIO, Group
from bench.records import Row, Run, Timing
from bench.wire import COUNTED, PLANNED, UNSORTED

_US = [FERRULE.title]


def text(words: str) -> str:
    """File names and error messages, kept from being read as Markdown."""
    return re.sub(r"([\\|*_`<\[])", r"\\\1", " ".join(words.split()))


def time(timing: Timing | None) -> str:
    if timing is None:
        return ""
    for unit, scale in (("ns", 1e9), ("us", 1e6), ("ms", 1e3)):
        if timing.median * scale < 999.5:
            return f"{timing.median * scale:#.3g}".rstrip(".") + f" {unit}"
    return f"{timing.median:.2f} s"


def _named(timing: Timing | None) -> str:
    return f"{timing.contender} {time(timing)}" if timing else ""


def table(lines: list[dict[str, str]]) -> list[str]:
    """Leaves out the columns that are empty."""
    names = [name for name in lines[0] if any(line[name] for line in lines)]
    widths = [max(len(name), *(len(line[name]) for line in lines)) for name in names]
    rows = [names, ["-" * w for w in widths], *([line[n] for n in names] for line in lines)]
    return ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows]


@dataclass(frozen=True)
class _Comparison:
    """Our row beside the row that has the peers: the same one, or a baseline's."""

    ours: Row
    theirs: Row
    peers: list[str]
    role: str  # Of Ferrule's time. A peer's plain methods count against a planned one too.
    bandwidth: float  # Of memory, in bytes a second.

    @property
    def pair(self) -> tuple[Timing | None, Timing | None]:
        return self.ours.fastest(_US, self.role), self.theirs.fastest(
            self.peers, COUNTED, self.role
        )

    @property
    def ratio(self) -> float | None:
        us, peer = self.pair
        return peer.median / us.median if us and peer else None

    @property
    def timings(self) -> list[Timing]:
        ours = [t for t in self.ours.timings if t.contender in _US]
        return ours + [t for t in self.theirs.timings if t.contender in self.peers]

    @property
    def disturbed(self) -> bool:
        return self.ours.disturbed or self.theirs.disturbed

    def _spread(self) -> str:
        us, peer = self.pair
        if us is None:
            return ""
        if peer is None:
            return f"{(max(us.seconds) - min(us.seconds)) / us.median:.0%}"
        paired = self.theirs is self.ours
        times = peer.seconds if paired else [peer.median] * len(us.seconds)
        ratios = [theirs / ours for theirs, ours in zip(times, us.seconds, strict=False)]
        return f"{min(ratios):.2f}-{max(ratios):.2f}"

    def _cell(self, row: Row, contender: str, *roles: str) -> str:
        faults = {t.fault.split(":")[0].upper() for t in row.timings if t.contender == contender}
        return " ".join([time(row.fastest([contender], *roles)), *sorted(faults)]).strip()

    def _rate(self) -> str:
        us, _ = self.pair
        if us is None or self.ours.moved_bytes is None:
            return ""
        rate = self.ours.moved_bytes / us.median
        return f"{rate / 1e9:.1f} GB/s, {rate / self.bandwidth:.0%}"

    def line(self) -> dict[str, str]:
        _, peer = self.pair
        before = None if self.theirs is self.ours else self.theirs.fastest(_US, self.role)
        other, other_role = ("plain", COUNTED) if self.role == PLANNED else ("planned", PLANNED)
        return {
            "case": text(self.ours.case) + (" (disturbed)" if self.disturbed else ""),
            "Ferrule": self._cell(self.ours, FERRULE.title, self.role),
            "fastest peer": f"{peer.contender} ({peer.method})" if peer else "",
            "its time": time(peer),
            "ratio": f"{self.ratio:.2f}" if self.ratio else "",
            "spread": self._spread(),
            "of memory bandwidth": self._rate(),
            "Ferrule in baseline": time(before),
            **{name: self._cell(self.theirs, name, COUNTED, self.role) for name in self.peers},
            "peer unsorted": _named(self.theirs.fastest(self.peers, UNSORTED)),
            f"Ferrule {other}": time(self.ours.fastest(_US, other_role)),
            f"peer {other}": _named(self.theirs.fastest(self.peers, other_role)),
        }


def _bandwidth(*runs: Run) -> float:
    """The highest rate of anyone on any case that is far beyond the caches."""
    rates = (
        row.moved_bytes / t.median
        for run in runs
        for row in run.rows
        for t in row.timings
        if row.moved_bytes and not t.fault
    )
    return max(rates, default=0.0)


def _compare(group: Group, run: Run, baseline: Run | None) -> list[_Comparison]:
    peers = [PEERS[name].title for name in group.peers]
    earlier = {(r.op, r.case, r.operands): r for r in baseline.rows} if baseline else {}
    role = PLANNED if group.planned else COUNTED
    return [
        _Comparison(
            row,
            earlier.get((row.op, row.case, row.operands), row),
            peers,
            role,
            _bandwidth(run, baseline or run),
        )
        for row in run.rows
        if row.op == group.op
    ]


def _by_size(comparisons: list[_Comparison]) -> list[dict[str, str]]:
    """A line for each work and structure, with a column for each size."""
    lines: dict[tuple[str, str], dict[str, str]] = {}
    for comparison in comparisons:
        work, structure, size = comparison.ours.case.split(", ")
        us, _ = comparison.pair
        cell = f"{time(us)}, {(us.peak_bytes or 0) / 1e6:.1f} MB" if us else "FAILED"
        line = lines.setdefault((work, structure), {"work": work, "structure": structure})
        line[size] = cell + (" (disturbed)" if comparison.disturbed else "")
    return list(lines.values())


def _verdict(group: Group, comparisons: list[_Comparison], ratios: list[float]) -> str:
    if any(t.fault for c in comparisons for t in c.timings if t.contender in _US):
        return "FERRULE FAILED"
    if group.floor is None or not ratios:
        return ""
    if statistics.geometric_mean(ratios) < group.floor or min(ratios) < min(
        LEAST_RATIO, group.floor
    ):
        return "MISSED"
    absent = {p for c in comparisons for p in c.peers if not c.theirs.fastest([p], COUNTED, c.role)}
    return f"met, but without {', '.join(sorted(absent))}" if absent else "met"


def _summary(group: Group, comparisons: list[_Comparison]) -> dict[str, str]:
    ratios = [c.ratio for c in comparisons if c.ratio]
    disturbed = sum(c.disturbed for c in comparisons)
    warning = f"UNRELIABLE, {disturbed} disturbed" if disturbed else ""
    return {
        "group": group.title,
        "cases compared": f"{len(ratios)} of {len(comparisons)}",
        "geometric mean": f"{statistics.geometric_mean(ratios):.2f}" if ratios else "",
        "minimum": f"{min(ratios):.2f}" if ratios else "",
        "floor": f"{group.floor:g}" if group.floor else "none",
        "verdict": "; ".join(filter(None, (_verdict(group, comparisons, ratios), warning))),
    }


def faults(timings_by_case: Iterable[tuple[str, list[Timing]]]) -> list[str]:
    cases: dict[str, list[str]] = {}
    for case, timings in timings_by_case:
        for t in timings:
            if t.fault:
                what = f"{t.contender} ({t.method}) {t.fault}"
                cases.setdefault(what, []).append(case)
    return ["- " + text(f"{what}. On: {'; '.join(names)}") for what, names in cases.items()]


def _peer_versions(run: Run) -> str:
    peers = [
        f"{name} {version}"
        for name, version in run.versions.items()
        if not name.startswith(FERRULE.title)
    ]
    return text(", ".join(peers)) or "none"


def conditions(run: Run, baseline: Run | None, case_filter: str) -> list[str]:
    ran_on = sorted({t.ran_on for row in run.rows for t in row.timings if t.ran_on})
    lines = [
        f"- {run.date}; {run.cpu}, {run.cores} cores",
        "- " + "; ".join([f"Ferrule {run.versions[FERRULE.title]}", *ran_on]),
        f"- float32, {run.threads} threads, {run.rounds} rounds; "
        f"native workers compiled with `{' '.join(COMPILER_FLAGS)}`",
        f"- Peers: {_peer_versions(baseline or run)}",
    ]
    if case_filter:
        lines.append(f'- **Only the cases with "{text(case_filter)}" in their name.**')
    if baseline:
        cpu = "" if baseline.cpu == run.cpu else f", on ANOTHER CPU: {text(baseline.cpu)}"
        lines.append(
            f"- **BASELINE: the peers did not run. Their times are those of {baseline.date}{cpu}, "
            "so these ratios are a guide for tuning and no result.**"
        )
    return lines


def markdown(groups: list[Group], run: Run, baseline: Run | None, case_filter: str) -> str:
    mark = " (peers from the baseline)" if baseline else ""
    blocks = [["# Ferrule beside its peers"], conditions(run, baseline, case_filter)]
    summaries = []
    for group in groups:
        if comparisons := _compare(group, run, baseline):
            lines = table([c.line() for c in comparisons] if group.peers else _by_size(comparisons))
            blocks += [
                [f"## {group.title}{mark}"],
                lines,
                faults((c.ours.case, c.timings) for c in comparisons),
            ]
            summaries.append(_summary(group, comparisons))
    legend = (
        "A ratio is the fastest peer's time over Ferrule's. A floor is met when the geometric mean "
        f"reaches it and no case is under {LEAST_RATIO}, or under a lower floor."
    )
    blocks += [[f"## Summary{mark}"], table(summaries), [legend]]
    return "\n\n".join("\n".join(block) for block in blocks if block)
