"""The benchmark must not count a wrong result, lose a contender, or misstate a ratio."""

import sys
from contextlib import closing

import numpy as np
import pytest
import scipy.sparse

from bench import answers, cases, report, turns, wire
from bench.answers import Answer
from bench.contenders import ROOT
from bench.groups import Group
from bench.records import Row, Run, Timing

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmark needs Linux")
A = scipy.sparse.csr_array(np.float32([[1, 2]]))
B = scipy.sparse.csr_array(np.float32([[0, 0, 3], [4, 5, 0]]))


def fault(b, role, values, indptr=(), indices=()):
    arrays = (np.float32(values), np.int32(indptr), np.int32(indices))
    reply = wire.Reply(role, "", "", 1.0, tuple(array.tobytes() for array in arrays))
    return Answer(wire.Problem("matmul", (A, b))).fault(reply)


@pytest.mark.parametrize("values", [[8, 10, 3.001], [8, np.nan, 3], [8, 10]])
def test_a_wrong_dense_result_is_seen(values):
    assert not fault(B.toarray(), wire.COUNTED, [8, 10, 3])
    assert fault(B.toarray(), wire.COUNTED, values)


def test_only_the_unsorted_role_may_be_unsorted():
    assert not fault(B, wire.COUNTED, [8, 10, 3], [0, 3], [0, 1, 2])
    assert not fault(B, wire.UNSORTED, [3, 8, 10], [0, 3], [2, 0, 1])
    assert "unsorted" in fault(B, wire.COUNTED, [3, 8, 10], [0, 3], [2, 0, 1])
    assert fault(B, wire.UNSORTED, [8, 10, 3], [0, 3], [2, 0, 1])


def test_every_result_of_several_is_checked():
    problem = wire.Problem("matmul_gradient", (A, np.float32([[3], [4]]), np.float32([[5]])))

    def fault_of(*results):
        arrays = tuple(bytes(array) for result in results for array in wire.arrays(result))
        return Answer(problem).fault(wire.Reply(wire.COUNTED, "", "", 1.0, arrays))

    d_a = scipy.sparse.csr_array(np.float32([[15, 20]]))
    assert not fault_of(d_a, np.float32([5, 10]))
    assert "got 11" in fault_of(d_a, np.float32([5, 11]))
    assert "got 30" in fault_of(2 * d_a, np.float32([5, 10]))
    assert "expected 2" in fault_of(d_a)


def test_the_answer_for_attention_has_the_slopes_of_its_result():
    rng = np.random.default_rng(0)
    a = scipy.sparse.csr_array([[1.0, 0, 1], [0, 0, 0], [1, 1, 1]])
    inputs, steps, cotangent = *rng.normal(size=(2, 3, 3, 2)), rng.normal(size=(3, 2))
    gradients = answers.attention(a, *inputs, cotangent)[1:]
    up, down = (answers.attention(a, *inputs + h * steps, cotangent)[0] for h in (1e-6, -1e-6))
    assert np.vdot(up - down, cotangent) / 2e-6 == pytest.approx(np.vdot(gradients, steps))


def test_merged_patterns_overlap_in_part(tmp_path):
    for case in cases.cases("multiply", [], tmp_path):
        a, b = case.make().operands
        assert a.multiply(b).nnz < 0.7 * min(a.nnz, b.nnz)
        assert a.multiply(b).nnz > 0.4 * a.nnz or "A^T" in case.name


def test_a_worker_that_dies_is_recorded_beside_one_that_works(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    good = turns.Worker("good", [sys.executable, "-m", "bench.workers.with_scipy"])
    dead = turns.Worker("dead", [sys.executable, "-c", "raise SystemExit(3)"])
    with closing(good), closing(dead):
        timings = turns.measure(wire.Problem("matmul", (A, B.toarray())), [good, dead], rounds=2)
    assert [(t.contender, len(t.seconds), t.fault) for t in timings] == [
        ("good", 2, ""),
        ("dead", 0, "failed: exit status 3"),
    ]


def run_of(*rows):
    rows = [Row("op", f"case {i}", "", timings, False) for i, timings in enumerate(rows)]
    return Run("today", "cpu", 2, 2, 1, {"Ferrule": "abc"}, rows)


def timed(contender, seconds, role=wire.COUNTED, fault=""):
    return Timing(contender, role, "method", [seconds], fault=fault)


def summary(run, baseline=None, planned=False):
    text = report.markdown(
        [Group("op", "Title", ("mkl", "scipy"), 1.4, planned)], run, baseline, ""
    )
    line = next(line for line in text.splitlines() if line.startswith("| Title"))
    return text, [cell.strip() for cell in line.split("|")[2:-1]]


def test_the_fastest_correct_unplanned_peer_decides():
    beside = [timed("MKL", 0.1, wire.PLANNED), timed("MKL", 0.1, wire.UNSORTED)]
    run = run_of(
        [timed("Ferrule", 1), timed("MKL", 2), timed("SciPy", 3), *beside],
        [timed("Ferrule", 1), timed("MKL", 0.1, fault="wrong: got 7"), timed("SciPy", 8)],
    )
    text, cells = summary(run)
    assert cells == ["2 of 2", "4.00", "2.00", "1.4", "met, but without MKL"]
    assert "WRONG" in text
    assert "got 7" in text


def test_planned_work_stands_against_a_peers_fastest_form():
    ours = [timed("Ferrule", 0.5), timed("Ferrule", 1, wire.PLANNED)]
    run = run_of(
        [*ours, timed("MKL", 9), timed("MKL", 2, wire.PLANNED), timed("SciPy", 3)],
        [*ours, timed("MKL", 9, wire.PLANNED), timed("SciPy", 8)],
    )
    assert summary(run, planned=True)[1] == ["2 of 2", "4.00", "2.00", "1.4", "met"]


def test_the_scaling_table_has_a_column_for_each_size():
    run = run_of([timed("Ferrule", 0.001)], [timed("Ferrule", 1, fault="wrong: got 7")])
    run.rows[0].case, run.rows[1].case = "add, mesh, 10^5", "add, mesh, 10^6"
    run.rows[0].timings[0].peak_bytes = 2.5e6
    text = report.markdown([Group("op", "Title", (), None)], run, None, "")
    assert "| add  | mesh      | 1.00 ms, 2.5 MB | FAILED |" in text


def test_one_slow_case_misses_the_floor():
    run = run_of([timed("Ferrule", 1), timed("MKL", 80)], [timed("Ferrule", 1), timed("MKL", 0.8)])
    assert summary(run)[1] == ["2 of 2", "8.00", "0.80", "1.4", "MISSED"]


def test_a_disturbed_case_voids_the_verdict():
    run = run_of([timed("Ferrule", 1), timed("MKL", 2), timed("SciPy", 3)])
    assert summary(run)[1][-1] == "met"
    run.rows[0].disturbed = True
    assert summary(run)[1][-1] == "met; UNRELIABLE, 1 disturbed"


def test_a_baseline_lends_its_peers_and_is_marked(tmp_path):
    run_of([timed("Ferrule", 9), timed("MKL", 6), timed("SciPy", 7)]).save(tmp_path / "run.json")
    text, cells = summary(run_of([timed("Ferrule", 2)]), Run.load(tmp_path / "run.json"))
    assert cells[:2] == ["1 of 1", "3.00"]
    assert "BASELINE" in text
