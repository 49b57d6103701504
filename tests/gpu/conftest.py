"""FERRULE_TEST_DEVICE names the runtime that the tests of results use: by default, opencl."""

import os
import textwrap
from pathlib import Path

import pytest


def lacks(what):
    refuse = pytest.fail if "FERRULE_TEST_NO_SKIPS" in os.environ else pytest.skip
    refuse(what)


@pytest.fixture
def device(installs):
    name = os.environ.get("FERRULE_TEST_DEVICE", "opencl")
    installs(name)
    return name


@pytest.fixture
def stand_in(command_path):
    """stand_in(name) is the path of one of stand_ins/, which is built if its headers are there."""

    def path(name):
        file = command_path.parent.parent / "stand-ins" / f"{name}.so"
        if not file.is_file():
            lacks(f"no stand-in for {name}: the build found no headers for it")
        return file

    return path


@pytest.fixture
def cuda_stand_in(stand_in, tmp_path):
    """The settings for a driver that runs nothing, with the real NVRTC."""
    if "CUDA_HOME" not in os.environ:
        lacks("CUDA_HOME names no NVRTC")
    return {
        "FERRULE_CUDA_PATH": str(stand_in("cuda")),
        "FERRULE_NVRTC_PATH": str(Path(os.environ["CUDA_HOME"])),
        "FERRULE_CUBLAS_PATH": "none",
        "FERRULE_KERNEL_CACHE": str(tmp_path / "kernels"),
    }


@pytest.fixture
def run_python(in_child):
    """Runs source in a new process that has np, pytest and fr."""

    def run(source, **settings):
        imports = "import numpy as np, pytest, ferrule as fr\n"
        return in_child(imports + textwrap.dedent(source), **settings)

    return run
