"""The built command, for the tests in files/ and cli/."""

import json
import os
import resource
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest
import scipy.io

ROOT = Path(__file__).resolve().parent.parent


class Command:
    """Runs the command in a test's own folder, without the caller's FERRULE_ settings."""

    def __init__(self, path, folder):
        self.path = path
        self.folder = folder

    def __call__(self, *arguments, status=0, env=None, limits=None, stdout=subprocess.PIPE):
        def set_limits():
            for kind, limit in limits.items():
                resource.setrlimit(kind, (limit, limit))

        inherited = {k: v for k, v in os.environ.items() if not k.startswith("FERRULE_")}
        done = subprocess.run(
            [self.path, *map(str, arguments)],
            cwd=self.folder,
            env=inherited | {"FERRULE_NUM_THREADS": "3"} | (env or {}),
            preexec_fn=set_limits if limits else None,
            stdout=stdout,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            timeout=120,
            check=False,
        )
        assert status is None or done.returncode == status, done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def error(self, *arguments, status=1, **options):
        """The message of a run that must fail, print no result and leave no new file."""
        before = sorted(self.folder.rglob("*"))
        done = self(*arguments, status=status, **options)
        assert not done.stdout
        assert sorted(self.folder.rglob("*")) == before
        return done.stderr

    def result(self, *arguments):
        """The dense result of an op."""
        self("run", *arguments, "-o", "result.npy")
        return np.load(self.folder / "result.npy")

    def read_sparse(self, name, *options):
        """What the command reads from a coordinate file, with its stored zeros."""
        self("run", "transpose", name, *options, "-o", "transposed.mtx")
        return scipy.io.mmread(self.folder / "transposed.mtx").T.tocsr()

    def copy_dense(self, source, target, shape, *options):
        """Reads and writes a dense file of that shape, by taking each element in its place."""
        np.save(self.folder / "places.npy", np.arange(np.prod(shape, dtype=int)).reshape(shape))
        self("run", "take", source, "places.npy", *options, "-o", target)

    def read_dense(self, name, shape, *options):
        assert self.json("info", name, *options)["shape"] == list(shape)
        self.copy_dense(name, "result.npy", shape, *options)
        return np.load(self.folder / "result.npy")


@pytest.fixture(scope="session")
def command_path():
    path = Path(os.environ.get("FERRULE_COMMAND", ROOT / "build/release/bin/ferrule")).resolve()
    if not path.is_file():
        pytest.fail(f"{path} is missing: build the command, or set FERRULE_COMMAND")
    return path


@pytest.fixture
def ferrule(command_path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Command(command_path, tmp_path)


@pytest.fixture
def memory_cap(command_path):
    """Limits for a run that must not allocate what a header claims."""
    if sys.platform != "linux":
        pytest.skip("only Linux enforces a cap on the address space")
    if b"__asan_init" in command_path.read_bytes() or b"__tsan_init" in command_path.read_bytes():
        pytest.skip("a sanitizer cannot start under a cap on the address space")
    return {resource.RLIMIT_AS: 2 << 30}


@pytest.fixture
def shared_data():
    folder = ROOT.parent / "shared/data"
    if not folder.is_dir():
        pytest.skip(f"{folder} is not there")
    return folder


@pytest.fixture
def rng():
    return np.random.default_rng(2)


@pytest.fixture(scope="session")
def installs(command_path):
    """installs(name) is the doctor's report on that back end, without which the test is skipped."""
    done = subprocess.run([command_path, "doctor", "--json"], capture_output=True, check=False)
    reports = {backend["name"]: backend for backend in json.loads(done.stdout)["backends"]}

    def install(name):
        if not reports[name]["available"]:
            refuse = pytest.fail if "FERRULE_TEST_NO_SKIPS" in os.environ else pytest.skip
            refuse(f"{name}: {reports[name]['reason']}")
        return reports[name]

    return install


@pytest.fixture
def in_child():
    """Runs Python source in a new process, which must succeed, and returns what it printed."""

    def run(source, python=sys.executable, **settings):
        done = subprocess.run(
            [python, "-c", textwrap.dedent(source)],
            env={k: str(v) for k, v in (os.environ | settings).items() if v is not None},
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )
        assert done.returncode == 0, done.stderr
        return done

    return run


@pytest.fixture
def c_library():
    """c_library(path, source, *flags) compiles a shared library."""

    def build(path, source, *flags):
        path.parent.mkdir(parents=True, exist_ok=True)
        command = ["cc", "-shared", "-fPIC", "-xc", "-", "-xnone", *flags, "-o", path]
        subprocess.run(command, input=source, text=True, check=True)
        return path

    return build
