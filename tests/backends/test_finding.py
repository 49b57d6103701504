"""Finding the libraries, with nothing in the environment but what a test names."""

import json
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import numpy as np
import pytest

import ferrule as fr

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they know Linux's files")


@pytest.fixture
def bare(command_path, tmp_path):
    """Runs the command as under `env -i`."""
    np.save(tmp_path / "a.npy", np.ones((300, 300), np.float32))

    def run(*arguments, status=0, **settings):
        done = subprocess.run(
            [command_path, *arguments],
            cwd=tmp_path,
            env={name: str(value) for name, value in settings.items()},
            capture_output=True,
            encoding="utf-8",
            timeout=120,
            check=False,
        )
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def multiplies(bare, tmp_path):
    """Who ran a product, which must be right and silent."""

    def backend(name, **settings):
        arguments = "run", "matmul", "a.npy", "a.npy", "-o", "c.npy", "--json"
        done = bare(*arguments, FERRULE_BACKENDS=f"{name},native", **settings)
        assert (np.load(tmp_path / "c.npy") == 300).all()
        assert not done.stderr
        return json.loads(done.stdout)["backend"]

    return backend


@pytest.fixture
def examine(bare):
    def report(name, **settings):
        backends = json.loads(bare("doctor", "--json", **settings).stdout)["backends"]
        return next(backend for backend in backends if backend["name"] == name)

    return report


@pytest.fixture
def mkl_rt(installs):
    return Path(installs("mkl")["path"]).resolve()


def mkl_in(folder, mkl_rt):
    """An install of its own, with no OpenMP runtime. Returns a function from a part to its file."""
    folder.mkdir(parents=True)
    for file in mkl_rt.parent.glob("libmkl_*.so.*"):
        if file != mkl_rt:
            (folder / file.name).symlink_to(file)
    shutil.copy(mkl_rt, folder)
    return lambda part: folder / mkl_rt.name.replace("_rt.", f"_{part}.")


def test_one_binary_runs_with_mkl_and_without(multiplies, bare, mkl_rt, tmp_path):
    assert multiplies("mkl", MKLROOT=mkl_rt.parent.parent) == "mkl"
    assert multiplies("mkl", FERRULE_MKL_PATH=tmp_path) == "native"
    assert multiplies("native") == "native"
    strict = "run", "matmul", "a.npy", "a.npy", "--backend", "mkl"
    message = bare(*strict, status=1, FERRULE_MKL_PATH=tmp_path).stderr
    assert f"'mkl' declined: FERRULE_MKL_PATH is '{tmp_path}': no MKL here" in message


@pytest.mark.parametrize("name", ["eigen", "onednn", "blas"])
def test_the_others_need_no_setting(multiplies, installs, name):
    installs(name)
    assert multiplies(name) == name


@pytest.mark.parametrize(
    ("libraries", "runtime"),
    [("lib/intel64", "linux/compiler/lib/intel64_lin"), ("lib", "lib")],
    ids=["to 2023", "from 2024"],
)
def test_oneapi_layouts(multiplies, examine, mkl_rt, tmp_path, libraries, runtime):
    root = tmp_path / "one API $x"
    mkl_in(root / "mkl/2025.3" / libraries, mkl_rt)
    (root / "mkl/latest").symlink_to("2025.3")
    for setting in {"ONEAPI_ROOT": root}, {"MKLROOT": root}, {"MKLROOT": root / "mkl/latest"}:
        assert multiplies("mkl", **setting) == "mkl"
    intel = {"MKLROOT": root / "mkl/latest", "MKL_THREADING_LAYER": "INTEL"}
    assert "no OpenMP runtime for that was found" in examine("mkl", **intel)["reason"]
    (root / "compiler/latest" / runtime).mkdir(parents=True)
    shutil.copy(mkl_rt.with_name("libiomp5.so"), root / "compiler/latest" / runtime)
    assert multiplies("mkl", **intel) == "mkl"
    assert examine("mkl", **intel)["threading"].endswith(f"{runtime}/libiomp5.so")


def test_intels_layer_finds_atomics_that_llvms_runtime_lacks(
    multiplies, examine, mkl_rt, c_library, tmp_path
):
    """As pip's MKL 2026 in a conda environment. The layer here is any version's, with that need."""
    layer = mkl_in(tmp_path / "lib", mkl_rt)("intel_thread")
    (tmp_path / "lib/libiomp5.so").symlink_to(mkl_rt.with_name("libomp.so"))
    real = layer.resolve()
    layer.unlink()
    need = 'void swap(void) __asm__("__atomic_compare_exchange"); void (*need)(void) = swap;'
    c_library(layer, need, "-Wl,--no-as-needed", f"-Wl,-rpath,{real.parent}", real)
    settings = {"FERRULE_MKL_PATH": tmp_path, "MKL_THREADING_LAYER": "INTEL"}
    assert examine("mkl", **settings)["threading"].startswith("intel layer")
    assert multiplies("mkl", **settings) == "mkl"


def test_the_setting_comes_first_then_mklroot_then_conda(examine, mkl_rt, tmp_path):
    settings = {}
    for name in "CONDA_PREFIX", "ONEAPI_ROOT", "MKLROOT", "FERRULE_MKL_PATH":
        settings[name] = tmp_path / name
        (tmp_path / name / "lib").mkdir(parents=True)
        (tmp_path / name / "lib" / mkl_rt.name).symlink_to(mkl_rt)
        report = examine("mkl", **settings)
        assert (report["path"], report["check"]) == (
            f"{settings[name]}/lib/{mkl_rt.name}",
            "passed",
        )


def test_the_interpreters_prefix_counts_unactivated(in_child, mkl_rt, tmp_path):
    venv.create(tmp_path / "env", symlinks=True)
    (tmp_path / "env/lib" / mkl_rt.name).symlink_to(mkl_rt)
    unset = dict.fromkeys(("MKLROOT", "ONEAPI_ROOT", "FERRULE_MKL_PATH", "VIRTUAL_ENV"))
    source = "import ferrule as fr; print(fr.doctor()['backends'][2]['path'])"
    path = ":".join([str(Path(fr.__file__).parent.parent), *sys.path])
    done = in_child(source, tmp_path / "env/bin/python", PYTHONPATH=path, **unset)
    assert done.stdout == f"{tmp_path}/env/lib/{mkl_rt.name}\n"


def for_another_processor(start):
    return start[:18] + (183).to_bytes(2, "little") + start[20:]


DAMAGES = {
    "is missing": None,
    "cut short": lambda start: start,
    "not a library": lambda start: b"version https://git-lfs.github.com/spec/v1\n" * 9,
    "another architecture": for_another_processor,
}


@pytest.mark.parametrize("part", ["rt", "core", "intel_lp64", "def", "vml_def"])
@pytest.mark.parametrize("cause", DAMAGES)
def test_half_an_install_is_a_reason(multiplies, examine, mkl_rt, tmp_path, part, cause):
    file = mkl_in(tmp_path / "lib", mkl_rt)(part)
    with file.open("rb") as whole:
        start = whole.read(50_000)
    file.unlink()
    if damage := DAMAGES[cause]:
        file.write_bytes(damage(start))
    else:
        file.symlink_to("nowhere")
    reason = examine("mkl", FERRULE_MKL_PATH=tmp_path)["reason"]
    assert cause in reason
    assert file.name in reason
    assert multiplies("mkl", FERRULE_MKL_PATH=tmp_path) == "native"


@pytest.mark.parametrize("parts", [["core"], ["gnu_thread", "intel_thread", "sequential"]])
def test_a_broken_install_does_not_hide_a_later_one(examine, mkl_rt, tmp_path, parts):
    for file in map(mkl_in(tmp_path / "lib", mkl_rt), parts):
        file.unlink()
    report = examine("mkl", MKLROOT=tmp_path, CONDA_PREFIX=mkl_rt.parent.parent)
    assert report["check"] == "passed"
    assert f"libmkl_{parts[-1]}" in report["searched"][0]["finding"]


def test_a_missing_threading_layer_leaves_the_sequential_one(examine, mkl_rt, tmp_path):
    part = mkl_in(tmp_path / "lib", mkl_rt)
    for layer in "gnu_thread", "intel_thread":
        part(layer).unlink()
    report = examine("mkl", FERRULE_MKL_PATH=tmp_path)
    assert (report["threading"], report["check"]) == ("sequential", "passed")
    part("sequential").unlink()
    assert "libmkl_sequential" in examine("mkl", FERRULE_MKL_PATH=tmp_path)["reason"]


@pytest.mark.parametrize("name", ["mkl", "onednn", "blas"])
def test_nothing_is_loaded_from_the_working_directory(examine, installs, tmp_path, name):
    report = installs(name)
    file = Path(report["path"])
    if name == "onednn":
        file = Path(report["searched"][-1]["path"], "libferrule_onednn.so")
    (tmp_path / file.name).symlink_to(file)
    setting = f"FERRULE_{name.upper()}_PATH"
    assert examine(name, **{setting: tmp_path / file.name})["available"]
    assert "not an absolute path" in examine(name, **{setting: "."})["reason"]
    assert not (examine(name, MKLROOT=".")["path"] or "").startswith((".", str(tmp_path)))


@pytest.mark.parametrize("name", ["mkl", "onednn", "blas"])
def test_another_library_in_its_place_is_a_reason(examine, installs, name):
    installs(name)
    report = examine(name, **{f"FERRULE_{name.upper()}_PATH": installs("native")["path"]})
    assert "cannot be used" in report["reason"]
    assert report["cure"] == f"unset FERRULE_{name.upper()}_PATH"


@pytest.mark.parametrize("name", ["mkl", "onednn"])
def test_a_thread_count_that_openmp_rejects_is_a_reason(multiplies, examine, mkl_rt, name):
    found = {"FERRULE_MKL_PATH": mkl_rt}
    assert multiplies(name, OMP_NUM_THREADS="2,1", **found) == name
    for count in "", "0", "two", "2,":
        assert multiplies(name, OMP_NUM_THREADS=count, **found) == "native"
        assert examine(name, OMP_NUM_THREADS=count, **found)["cure"] == "unset OMP_NUM_THREADS"
