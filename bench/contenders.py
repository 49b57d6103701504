"""Who is measured, and how each one is installed, built and started.

Every peer has a conda prefix of its own, so that it runs on the OpenMP run time that its package
asks for and meets no other.
"""

from __future__ import annotations

import fcntl
import hashlib
import json
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
THREADS = 2
COMPILER_FLAGS = ("-std=c++20", "-O3", "-march=native", "-DNDEBUG")

_PREFIXES = Path(os.environ.get("FERRULE_BENCH_PEERS") or ROOT / "build/peers").resolve()
_WORKERS = ROOT / "bench/workers"
_RELEASE = ROOT / "build/release"


class SetupError(Exception):
    """A contender could not be installed or built."""


@dataclass(frozen=True)
class Contender:
    title: str
    worker: str  # A file in bench/workers.
    packages: tuple[str, ...] = ()  # The first one gives the version.
    flags: tuple[str, ...] = ()
    headers: str = "include"

    @property
    def prefix(self) -> Path:
        return _PREFIXES / self.title.lower()


FERRULE = Contender("Ferrule", "ferrule.cpp", flags=("-lferrule",))
CALL_COSTS = Contender("Ferrule", "call_costs.cpp", flags=("-lferrule",))
SOME_OPS = Contender("Ferrule", "some_ops.cpp", flags=("-lferrule",))
FERRULE_FROM_PYTHON = Contender("Ferrule", "with_ferrule.py")
SCIPY = Contender("SciPy", "with_scipy.py", ("scipy", "python=3.12"))
PEERS = {
    peer.title.lower(): peer
    for peer in (
        Contender("OpenBLAS", "openblas.cpp", ("openblas>=0.3.31",), ("-fopenmp", "-lopenblas")),
        Contender(
            "MKL",
            "mkl.cpp",
            ("mkl-devel",),
            ("-lmkl_intel_lp64", "-lmkl_intel_thread", "-lmkl_core", "-liomp5"),
        ),
        Contender("oneDNN", "onednn.cpp", ("onednn=*=omp*",), ("-fopenmp", "-ldnnl")),
        Contender("Eigen", "eigen.cpp", ("eigen",), ("-fopenmp",), "include/eigen3"),
        Contender(
            "GraphBLAS", "graphblas.cpp", ("graphblas",), ("-lgraphblas",), "include/suitesparse"
        ),
        SCIPY,
        Contender("NumPy", "with_scipy.py", ("numpy", "scipy", "python=3.12")),
        Contender("PyTorch", "with_pytorch.py", ("pytorch-cpu", "scipy", "python=3.12")),
    )
}
# The library's Eigen is the system's, compiled for any processor of the architecture.
EIGEN_AS_BUILT = Contender("Eigen as built", "eigen.cpp", flags=("-fopenmp",))


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _run(*command: str | Path) -> str:
    try:
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    except OSError as error:
        raise SetupError(f"cannot run {command[0]}: {error.strerror}") from error
    if done.returncode != 0:
        raise SetupError(f"{shlex.join(map(str, command))} failed\n{done.stdout}{done.stderr}")
    return done.stdout


def install(peer: Contender) -> None:
    """Two runs that created one prefix at once would leave it broken, so they take turns."""
    _PREFIXES.mkdir(parents=True, exist_ok=True)
    with (_PREFIXES / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        _create_prefix(peer)


def _create_prefix(peer: Contender) -> None:
    receipt = peer.prefix / "packages.txt"
    wanted = " ".join(peer.packages)
    if receipt.is_file() and receipt.read_text() == wanted:
        return
    tool = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
    if tool is None:
        raise SetupError(f"installing {peer.title} needs micromamba, mamba or conda on the PATH")
    say(f"Installing {wanted} from conda-forge into {peer.prefix}")
    channel = ("--override-channels", "--channel", "conda-forge")
    _run(tool, "create", "--yes", "--prefix", peer.prefix, *channel, *peer.packages)
    receipt.write_text(wanted)


def _compile(contender: Contender, headers: Path, libraries: Path, folder: Path) -> Path:
    """The worker's program, whose name stands for all that it was made from."""
    source = _WORKERS / contender.worker
    compiler = (*shlex.split(os.environ.get("CXX", "c++")), *COMPILER_FLAGS)
    if contender is EIGEN_AS_BUILT:
        compiler = tuple(word for word in compiler if word != "-march=native")
    paths = (f"-isystem{headers}", f"-L{libraries}", f"-Wl,-rpath,{libraries}")
    arguments = (*paths, "-Wl,--no-as-needed,--allow-shlib-undefined", *contender.flags)
    digest = hashlib.sha256(repr((compiler, arguments, contender, cpu_name())).encode())
    for path in (source, *sorted(_WORKERS.glob("*.h")), *sorted(headers.glob("ferrule/**/*.h*"))):
        digest.update(path.read_bytes())
    program = folder / f"worker-{digest.hexdigest()[:16]}"
    if not program.exists():
        say(f"Compiling {source.relative_to(ROOT)}")
        _run(*compiler, source, *arguments, "-o", program)
    return program


def print_native_workers() -> None:
    """For a linter: each native worker and the folder of its library's headers, ended by NULs."""
    print(_WORKERS / FERRULE.worker, ROOT / "include", sep="\0", end="\0")
    for peer in PEERS.values():
        if peer.worker.endswith(".cpp"):
            install(peer)
            print(_WORKERS / peer.worker, peer.prefix / peer.headers, sep="\0", end="\0")


def python_command(peer: Contender, module: str) -> list[str]:
    install(peer)
    return [str(peer.prefix / "bin/python"), "-s", "-P", "-m", module]


def install_pytorch_for_ferrule() -> None:
    say("Installing PyTorch beside Ferrule's Python package, unless it is there")
    _run(
        "bash", "-ec", "source scripts/setup.sh; install_python_packages torch", "scripts/setup.sh"
    )


def build_onednn_plugin() -> Path:
    """The folder of a plug-in for the peer's oneDNN."""
    peer = PEERS["onednn"]
    install(peer)
    folder, source = peer.prefix / "plugin", ROOT / "src/backends/onednn/plugin"
    _run("env", f"DNNLROOT={peer.prefix}", "cmake", "-S", source, "-B", folder)
    _run("cmake", "--build", folder)
    return folder


def _built_eigen() -> Path:
    """The headers of the Eigen that the release preset found."""
    found = re.search(r"-isystem(\S*eigen3)", (_RELEASE / "compile_commands.json").read_text())
    if found is None:
        raise SetupError("Ferrule was built without Eigen")
    return Path(found[1])


def worker_command(contender: Contender) -> list[str]:
    """Installs and builds what is missing, and returns the command that starts the worker."""
    if contender in (FERRULE, CALL_COSTS, SOME_OPS):
        say("Building Ferrule's release preset")
        _run("cmake", "--preset", "release")
        _run("cmake", "--build", "--preset", "release", "--target", "ferrule")
        if contender is CALL_COSTS:
            contender = replace(contender, flags=(*contender.flags, f"-isystem{_built_eigen()}"))
        return [str(_compile(contender, ROOT / "include", _RELEASE / "lib", _RELEASE))]
    if contender is FERRULE_FROM_PYTHON:
        say("Building Ferrule's Python package")
        _run("bash", "-ec", "source scripts/setup.sh; configure_python", "scripts/setup.sh")
        _run("cmake", "--build", "--preset", "release", "--target", "ferrule_python")
        path = f"PYTHONPATH={ROOT}{os.pathsep}{_RELEASE / 'python'}"
        return [
            "env",
            path,
            str(ROOT / "build/venv/bin/python"),
            "-s",
            "-P",
            "-m",
            "bench.workers.with_ferrule",
        ]
    if contender is EIGEN_AS_BUILT:
        return [str(_compile(contender, _built_eigen(), _RELEASE, _RELEASE))]
    if contender.worker.endswith(".py"):
        return python_command(contender, f"bench.workers.{Path(contender.worker).stem}")
    install(contender)
    prefix = contender.prefix
    return [str(_compile(contender, prefix / contender.headers, prefix / "lib", prefix))]


def worker_environment() -> dict[str, str]:
    """The same for everyone: two threads, a heap that keeps its pages, and no stray tuning."""
    tuning = ("OPENBLAS_", "GOTO_", "MKL_", "OMP_", "GOMP_", "KMP_", "DNNL_", "ONEDNN_", "ATEN_")
    dropped = (*tuning, "MALLOC_", "LD_LIBRARY_PATH")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    threads = {
        f"{pool}_NUM_THREADS": str(THREADS) for pool in ("FERRULE", "OMP", "MKL", "OPENBLAS")
    }
    heap = {
        "MALLOC_TRIM_THRESHOLD_": str(1 << 34),
        "MALLOC_MMAP_THRESHOLD_": str(1 << 34),
        "MALLOC_MMAP_MAX_": "0",  # Some glibc versions ignore a threshold over 32 MiB.
        "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",  # Ferrule's allocator asks for them too.
    }
    return kept | threads | heap | {"GRAPHBLAS_CACHE_PATH": str(_PREFIXES / "graphblas/cache")}


def version(contender: Contender) -> str:
    """A peer's package version, or Ferrule's commit."""
    if contender.title == FERRULE.title:
        try:
            return _run("git", "describe", "--always", "--dirty").strip()
        except SetupError:
            return "unknown commit"
    if not contender.packages:
        return "(no -march)"
    package = re.split("[<=>]", contender.packages[0])[0]
    record = next(contender.prefix.glob(f"conda-meta/{package}-[0-9]*.json"))
    return str(json.loads(record.read_bytes())["version"])


def cpu_name() -> str:
    text = Path("/proc/cpuinfo").read_text()
    fields = dict(re.findall(r"^(model name|cpu family|model)\s*: (.*)$", text, re.MULTILINE))
    if len(fields) < 3:
        return platform.machine()
    return f"{fields['model name']} (family {fields['cpu family']}, model {fields['model']})"
