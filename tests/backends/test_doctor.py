"""ferrule doctor, and the same from Python."""

import json
import os
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they know Linux's files")

NAMES = ["native", "reference", "mkl", "eigen", "onednn", "blas", "cuda", "hip", "opencl"]


def test_every_back_end_works_or_has_a_reason(ferrule):
    report, text = ferrule.json("doctor"), ferrule("doctor").stdout
    assert [backend["name"] for backend in report["backends"]] == NAMES
    assert report["cpu"] in text
    for backend in report["backends"]:
        assert backend["check"] == ("passed" if backend["available"] else None)
        assert backend["version" if backend["available"] else "reason"] in text


def test_it_says_where_the_thread_count_comes_from(ferrule):
    def threads(**settings):
        report = ferrule.json("doctor", env=settings)
        return report["threads"], report["threads_from"]

    assert threads(OMP_NUM_THREADS="5") == (3, "FERRULE_NUM_THREADS")
    assert threads(FERRULE_NUM_THREADS="", OMP_NUM_THREADS="5") == (5, "OMP_NUM_THREADS")
    cpus = os.sched_getaffinity(0)
    if os.cpu_count() > 1:
        os.sched_setaffinity(0, {min(cpus)})
        try:
            assert threads(FERRULE_NUM_THREADS="", OMP_NUM_THREADS="") == (1, "the affinity mask")
        finally:
            os.sched_setaffinity(0, cpus)


def test_odd_paths_stay_text(ferrule, installs):
    installs("blas")
    path = '/no "such"\\\tfolder \udcff'
    report = ferrule.json("doctor", env={"FERRULE_BLAS_PATH": path})["backends"][5]
    assert report["searched"] == [
        {"path": path[:-1] + "\ufffd", "from": "FERRULE_BLAS_PATH", "finding": "no such folder"}
    ]


def test_python_gives_the_same(ferrule, in_child):
    source = "import json, ferrule as fr; print(json.dumps(fr.doctor()))"
    reports = ferrule.json("doctor"), json.loads(in_child(source, FERRULE_NUM_THREADS=3).stdout)
    for report in reports:
        for backend in report["backends"]:
            del backend["searched"]  # Python adds its prefix.
    assert reports[0] == reports[1]
    assert reports[0]["warnings"] == []


def test_it_warns_of_two_openmp_runtimes(ferrule, installs):
    llvm = Path(installs("mkl")["path"]).resolve().with_name("libomp.so")
    if not llvm.exists():
        pytest.skip("this MKL has no libomp.so beside it")
    preload = {"LD_PRELOAD": f"libgomp.so.1:{llvm}"}
    (warning,) = ferrule.json("doctor", env=preload)["warnings"]
    assert "two OpenMP runtimes" in warning
    assert str(llvm) in warning
    assert warning in ferrule("doctor", env=preload).stdout
