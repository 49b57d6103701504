"""Sets up the contenders, runs the chosen cases and prints the report. bench/run starts it."""

from __future__ import annotations

import argparse
import os
import sys
import tempfile
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path

from bench import backends, contenders, dense_cases, options, report, turns, wire
from bench.backends import BACKENDS, Backend
from bench.cases import Case, cases
from bench.contenders import FERRULE, FERRULE_FROM_PYTHON, PEERS, Contender, SetupError, say
from bench.groups import Group
from bench.records import Row, Run
from bench.sources import DataError

_ATTEMPTS = 3  # At a case, while other programs disturb it.


def _load_baseline(path: Path) -> Run:
    try:
        return Run.load(path)
    except OSError as error:
        raise DataError(f"{path}: {error.strerror}") from error
    except (ValueError, TypeError, KeyError) as error:
        raise DataError(f"{path}: expected a file written by --json ({error})") from error


def _set_up(contender: Contender, run: Run) -> turns.Worker:
    try:
        command = contenders.worker_command(contender)
        run.versions[contender.title] = contenders.version(contender)
    except SetupError as error:
        if contender.title == FERRULE.title:
            raise
        say(str(error))
        command = []
        run.versions[contender.title] = "UNAVAILABLE"
    return turns.Worker(contender.title, command)


def _describe(problem: wire.Problem) -> str:
    if problem.is_layer:
        return problem.work
    if problem.path:
        return f"{Path(problem.path).stat().st_size} bytes"
    return "; ".join(f"{list(x.shape)}, {x.size} stored" for x in problem.operands)


class _Field:
    """The workers, each of which is set up when a group first needs it."""

    def __init__(self, run: Run, stack: ExitStack, peers: list[str], chosen: list[Backend]) -> None:
        self._run, self._stack, self._peers, self._backends = run, stack, peers, chosen
        self._workers: dict[tuple[Contender, Backend | None], turns.Worker] = {}

    def of(self, group: Group) -> list[turns.Worker]:
        ours = FERRULE_FROM_PYTHON if group.from_python else FERRULE
        field = [self._worker(ours)]
        if not self._backends:
            return field + [self._worker(PEERS[n]) for n in group.peers if n in self._peers]
        for backend in self._backends:
            if group.op in backend.ops:
                field += [self._worker(ours, backend), self._worker(backend.direct)]
        return field

    def _worker(self, contender: Contender, backend: Backend | None = None) -> turns.Worker:
        if (contender, backend) not in self._workers:
            worker = _set_up(contender, self._run)
            if backend:
                worker = turns.Worker(backend.title, ["env", *backend.settings(), *worker.command])
            self._workers[contender, backend] = self._stack.enter_context(closing(worker))
        return self._workers[contender, backend]


def _measure(
    chosen: list[tuple[Group, Case]], peers: list[str], tested: list[Backend], rounds: int
) -> Run:
    run = Run(
        date=f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC",
        cpu=contenders.cpu_name(),
        cores=len(os.sched_getaffinity(0)),
        threads=contenders.THREADS,
        rounds=rounds,
        versions={},
    )
    if any(group.op.startswith("resnet") for group, _ in chosen):
        contenders.install_pytorch_for_ferrule()
    with ExitStack() as stack:
        workers = _Field(run, stack, peers, tested)
        for group, _ in chosen:  # Before any timing.
            workers.of(group)
        for number, (group, case) in enumerate(chosen, 1):
            say(f"[{number}/{len(chosen)}] {group.op}: {case.name}")
            problem = case.make()
            field = workers.of(group)
            for _ in range(_ATTEMPTS):
                disturbance = turns.Disturbance(field)
                timings = turns.measure(problem, field, rounds if group.peers else 1)
                disturbed = disturbance.happened()
                if not disturbed or any(timing.fault for timing in timings):
                    break
                say("  disturbed")
            run.rows.append(
                Row(
                    group.op,
                    case.name,
                    _describe(problem),
                    timings,
                    disturbed,
                    dense_cases.moved_bytes(problem),
                )
            )
    return run


def _benchmark(given: argparse.Namespace, scratch: Path) -> int:
    baseline = _load_baseline(given.baseline) if given.baseline else None
    tested = [BACKENDS[name] for name in given.backends or ()]
    groups = [g for g in given.groups if not tested or any(g.op in b.ops for b in tested)]
    if not groups:
        raise DataError("those back ends have none of those ops")
    chosen = [
        (group, case)
        for group in groups
        for case in cases(group.op, given.folders, scratch)
        if given.case in case.name
    ]
    if not chosen:
        raise DataError(f"no case has {given.case!r} in its name")
    run = _measure(chosen, given.peers, tested, given.rounds)
    if tested:
        print(backends.markdown(groups, run, tested, given.case))
    else:
        print(report.markdown(groups, run, baseline, given.case))
    if given.json:
        run.save(given.json)
    timings = (t for row in run.rows for t in row.timings)
    return any(t.fault for t in timings if t.contender.startswith(FERRULE.title))


def main() -> int:
    try:
        with tempfile.TemporaryDirectory(prefix="ferrule-bench-") as scratch:
            return _benchmark(options.parse(), Path(scratch))
    except (DataError, SetupError, OSError) as error:
        say(f"bench/run: {error}")
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
