"""cmake -DSPARSE_LIB. scripts/check-all builds and tests each choice."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="module")
def configure(tmp_path_factory):
    """All in one folder, so each call also changes the value in a configured one."""
    if not shutil.which("cmake"):
        pytest.skip("no cmake")
    folder = tmp_path_factory.mktemp("build")
    hidden = "MKLROOT", "ONEAPI_ROOT", "CONDA_PREFIX", "CMAKE_PREFIX_PATH"

    def run(choice, *options, succeeds=True, **settings):
        fresh = "-UFERRULE_WITH_*", "-UFERRULE_LAST_*", "-UCMAKE_DISABLE_*"
        parts = "-DFERRULE_BUILD_CLI=OFF", "-DFERRULE_BUILD_EXAMPLES=OFF"
        chosen = [f"-DSPARSE_LIB={choice}"] if choice else []
        done = subprocess.run(
            ["cmake", "-S", ROOT, "-B", folder, *fresh, *parts, *chosen, *options],
            env={k: v for k, v in os.environ.items() if k not in hidden} | settings,
            capture_output=True,
            text=True,
            check=False,
        )
        assert (done.returncode == 0) == succeeds, done.stderr
        return done.stdout + done.stderr

    return run


def test_the_first_installed_is_taken(configure, installs):
    installs("eigen")
    root = str(Path(installs("mkl")["path"]).parent.parent)
    printed = configure(None, MKLROOT=root)
    assert "Sparse implementation: MKL\n" in printed
    assert "-DSPARSE_LIB=NATIVE" in printed
    assert "Sparse implementation: EIGEN\n" in configure("NONE", "-DFERRULE_WITH_MKL=OFF")
    neither = "-DFERRULE_WITH_MKL=OFF", "-DFERRULE_WITH_EIGEN=OFF"
    assert "Sparse implementation: OMP\n" in configure("NONE", *neither)
    assert "Sparse implementation: NATIVE\n" in configure("native", MKLROOT=root)


@pytest.mark.parametrize(
    ("choice", "option", "words"),
    [
        ("EIGEN", "-DCMAKE_DISABLE_FIND_PACKAGE_Eigen3=ON", "libeigen3-dev"),
        ("OMP", "-DCMAKE_DISABLE_FIND_PACKAGE_OpenMP=ON", "libomp-dev"),
        ("MKL", "-DFERRULE_WITH_MKL=OFF", "-DFERRULE_WITH_MKL=ON"),
        ("FAST", "-DFERRULE_WITH_MKL=ON", "expected MKL, EIGEN, OMP, NONE or NATIVE"),
    ],
)
def test_a_choice_that_cannot_be_had_stops_and_names_the_cure(configure, choice, option, words):
    assert words in configure(choice, option, succeeds=False)


def test_a_missing_mkl_names_its_package(configure):
    if "Sparse implementation: MKL" in configure("NONE"):
        pytest.skip("this system has MKL")
    assert "conda-forge mkl-devel" in configure("MKL", succeeds=False)
