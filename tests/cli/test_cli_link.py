"""ferrule link mkl and FindMKL.cmake, on installs that have only the right names.

tests/platforms links and runs programs with the real libraries.
"""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

CMAKE = Path(__file__).resolve().parents[2] / "cmake"
LINUX, LINUX_32 = "x86_64-unknown-linux-gnu", "i686-unknown-linux-gnu"
WINDOWS, WINDOWS_32 = "x86_64-pc-windows-msvc", "i686-pc-windows-msvc"
MAC = "x86_64-apple-darwin"
PARTS = [
    "intel_lp64",
    "intel_ilp64",
    "sequential",
    "intel_thread",
    "gnu_thread",
    "tbb_thread",
    "core",
]
OLD, NEW = "compiler/latest/{}/compiler/lib", "compiler/latest/lib"

# The target, and under the root the folders of MKL and of Intel's OpenMP.
LAYOUTS = [
    (LINUX, "mkl/latest/lib/intel64", OLD.format("linux") + "/intel64_lin"),
    (LINUX, "mkl/latest/lib", NEW),
    (LINUX, "mkl/lib/intel64", "lib/intel64"),
    (LINUX, "lib", "lib"),
    (LINUX, "lib/x86_64-linux-gnu", "lib/x86_64-linux-gnu"),
    (LINUX_32, "mkl/latest/lib/ia32", OLD.format("linux") + "/ia32_lin"),
    (LINUX_32, "mkl/latest/lib32", NEW + "32"),
    (MAC, "mkl/latest/lib", OLD.format("mac")),
    (MAC, "mkl/lib", "lib"),
    (MAC, "lib", "lib"),
    (WINDOWS, "mkl/latest/lib/intel64", OLD.format("windows") + "/intel64_win"),
    (WINDOWS, "mkl/latest/lib", NEW),
    (WINDOWS, "Library/lib", "Library/lib"),
    (WINDOWS_32, "mkl/latest/lib/ia32", OLD.format("windows") + "/ia32_win"),
    (WINDOWS_32, "mkl/latest/lib32", NEW + "32"),
]


def install(root, target, folder="lib", openmp="lib", shared=None):
    parts = PARTS
    if target.startswith("i686"):
        parts = ["intel_c" if target == WINDOWS_32 else "intel", *PARTS[2:]]
    if "windows" in target:
        names, runtime = ["mkl_{}.lib", "mkl_{}_dll.lib"], "libiomp5md.lib"
    else:
        ending = ".dylib" if target == MAC else ".so"
        names, runtime = ["libmkl_{}.a", "libmkl_{}" + (shared or ending)], "libiomp5" + ending
    files = [root / folder / name.format(part) for name in names for part in parts]
    for file in [*files, root / openmp / runtime]:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    return root


@pytest.fixture
def line(ferrule):
    def words(*options, **settings):
        text = ferrule("link", "mkl", *options, **settings).stdout
        assert text.count("\n") == 1
        return shlex.split(text)

    return words


@pytest.fixture
def find_package(tmp_path):
    """Configures a project for a target that no compiler is needed for, and returns the outcome."""

    def configure(target, status=0, **choices):
        system = "Windows" if "windows" in target else "Darwin" if "apple" in target else "Linux"
        choices |= {
            "CMAKE_SYSTEM_NAME": system,
            "CMAKE_SYSTEM_PROCESSOR": target.split("-")[0],
            "CMAKE_SIZEOF_VOID_P": 4 if target.startswith("i686") else 8,
            "CMAKE_INSTALL_NAME_TOOL": "true",
            "CMAKE_MODULE_PATH": CMAKE,
        }
        (tmp_path / "CMakeLists.txt").write_text("""
            cmake_minimum_required(VERSION 3.20)
            project(User NONE)
            find_package(MKL REQUIRED)
            find_package(MKL REQUIRED)
            file(GENERATE OUTPUT line.txt CONTENT
              "$<TARGET_PROPERTY:MKL::MKL,INTERFACE_LINK_OPTIONS>;$<TARGET_PROPERTY:MKL::MKL,INTERFACE_LINK_LIBRARIES>")
        """)
        options = [f"-D{name}={value}" for name, value in choices.items()]
        command = ["cmake", "--fresh", "-S", tmp_path, "-B", tmp_path / "build", *options]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stderr
        if status != 0:
            return " ".join(done.stderr.split())
        return list(filter(None, (tmp_path / "build/line.txt").read_text().split(";")))

    return configure


@pytest.mark.parametrize(("target", "folder", "openmp"), LAYOUTS)
def test_each_layout(line, find_package, tmp_path, target, folder, openmp):
    root = install(tmp_path / 'it\'s "a" folder', target, folder, openmp)
    own_root = root / folder.partition("lib")[0] if folder.startswith("mkl") else root
    options = "--target", target, "--linking", "static", "--threading", "iomp"
    words = line(*options, "--root", root)
    assert words == line(*options, "--root", own_root) == line(*options, env={"MKLROOT": root})
    archives = [word for word in words if word.startswith(str(root / folder)) and "mkl_" in word]
    assert [Path(word).stem.rpartition("mkl_")[2] for word in archives][1:] == [
        "intel_thread",
        "core",
    ]
    assert ("-Wl,--start-group" in words) == ("linux" in target)
    rpaths = [word for word in words if "rpath" in word]
    assert rpaths == ([] if "windows" in target else [f"-Wl,-rpath,{root / openmp}"])
    found = find_package(target, MKL_ROOT=root, MKL_LINKING="static", MKL_THREADING="iomp")
    assert [word for word in found if "mkl_" in word or "rpath" in word] == rpaths + archives
    assert any(word.startswith(str(root / openmp / "libiomp5")) for word in found)


def test_a_version_of_oneapi_takes_its_own_runtime(line, find_package, tmp_path):
    for version in "2024.2", "2025.1":
        install(tmp_path, LINUX, f"mkl/{version}/lib", f"compiler/{version}/lib")
    for root, version in (tmp_path, "2025.1"), (tmp_path / "mkl/2024.2", "2024.2"):
        rpaths = [f"-Wl,-rpath,{tmp_path}/{part}/{version}/lib" for part in ("mkl", "compiler")]
        assert line("--target", LINUX, "--root", root, "--threading", "iomp")[1:3] == rpaths
        assert find_package(LINUX, MKL_ROOT=root, MKL_THREADING="iomp")[:2] == rpaths


def test_passing_over_mklroot_is_said(ferrule, tmp_path):
    settings = {"MKLROOT": "/nowhere", "CONDA_PREFIX": str(install(tmp_path, LINUX))}
    assert (
        "/nowhere: no such folder" in ferrule("link", "mkl", "--target", LINUX, env=settings).stderr
    )


def test_the_defaults(line, tmp_path):
    root = install(tmp_path / "mkl", LINUX)
    assert line("--target", LINUX, "--root", "mkl") == [
        f"-I{root}/include", f"-Wl,-rpath,{root}/lib", "-Wl,--push-state,--no-as-needed",
        f"-L{root}/lib", "-lmkl_intel_lp64", "-lmkl_sequential", "-lmkl_core",
        "-lpthread", "-lm", "-ldl", "-Wl,--pop-state",
    ]  # fmt: skip


def test_apples_linker_gets_no_word_of_gnus(line, tmp_path):
    root = install(tmp_path, MAC, "mkl/latest/lib", OLD.format("mac"))
    words = line("--target", MAC, "--root", root, "--threading", "iomp", "--interface", "ilp64")
    assert [word for word in words if word.startswith("-Wl")] == [
        f"-Wl,-rpath,{root}/mkl/latest/lib",
        f"-Wl,-rpath,{root}/{OLD.format('mac')}",
    ]
    assert {"-DMKL_ILP64", "-lmkl_intel_ilp64", "-liomp5"} <= set(words)


def test_pips_versioned_files_and_a_comma(line, tmp_path):
    root = install(tmp_path / "a,b", LINUX, shared=".so.2")
    words = line("--target", LINUX, "--root", root)
    assert words[1:5] == ["-Xlinker", "-rpath", "-Xlinker", f"{root}/lib"]
    assert f"{root}/lib/libmkl_core.so.2" in words


def test_windows_is_told_where_the_dlls_are(ferrule, tmp_path):
    root = install(tmp_path, WINDOWS, "mkl/latest/lib", NEW)
    options = "--target", WINDOWS, "--root", root, "--threading", "iomp", "--format", "cargo"
    done = ferrule("link", "mkl", *options)
    assert "cargo:rustc-link-lib=dylib=mkl_core_dll\n" in done.stdout
    assert "cargo:rustc-link-lib=dylib=libiomp5md\n" in done.stdout
    folders = [text.rpartition(": ")[2] for text in done.stderr.splitlines() if "PATH" in text]
    assert folders == [f"{root}/mkl/latest/bin", f"{root}/compiler/latest/bin"]


@pytest.mark.parametrize(
    ("target", "choices", "advice"),
    [
        ("aarch64-apple-darwin", {}, "Apple Silicon.*-framework Accelerate"),
        ("aarch64-unknown-linux-gnu", {}, "only for x86.*OpenBLAS"),
        (LINUX_32, {"interface": "ilp64"}, "no ilp64 interface in 32 bits.*use lp64"),
        (WINDOWS_32, {"interface": "ilp64"}, "no ilp64 interface in 32 bits.*use lp64"),
        (MAC, {"threading": "gomp"}, "only on Linux.*use iomp"),
        (WINDOWS, {"threading": "gomp"}, "only on Linux.*use iomp"),
    ],
)
def test_the_impossible_is_refused_with_advice(ferrule, find_package, target, choices, advice):
    options = [f"--{name}={value}" for name, value in choices.items()]
    assert re.search(advice, ferrule.error("link", "mkl", "--target", target, *options))
    variables = {f"MKL_{name.upper()}": value for name, value in choices.items()}
    assert re.search(advice, find_package(target, 1, **variables))


def test_other_targets(ferrule):
    assert "glibc" in ferrule.error("link", "mkl", "--target", "x86_64-unknown-linux-musl")
    assert "mkl_rt.lib" in ferrule.error("link", "mkl", "--target", "x86_64-pc-windows-gnu")
    assert "expected a triple" in ferrule.error("link", "mkl", "--target", "linux", status=2)


def test_what_is_missing_is_named_with_the_places(ferrule, find_package, tmp_path):
    settings = {"MKLROOT": str(tmp_path), "CONDA_PREFIX": "/nowhere"}
    message = ferrule.error("link", "mkl", "--target", WINDOWS_32, env=settings)
    assert f"\n  {tmp_path}: no mkl_core_dll.lib for this target\n" in message
    assert "\n  /nowhere: no such folder\n" in message
    root = install(tmp_path / "mkl", LINUX)
    message = ferrule.error("link", "mkl", "--target", LINUX, "--root", root, "--threading", "tbb")
    assert f"no libtbb.so in {root}/lib or " in message
    assert f"mkl_core, tbb in {root}" in find_package(LINUX, 1, MKL_ROOT=root, MKL_THREADING="tbb")
    assert "got 'omp', expected" in find_package(LINUX, 1, MKL_THREADING="omp")


@pytest.mark.parametrize(
    ("name", "form"), [("a:b", "cc"), ("a\nb", "cargo"), ("a,b", "cmake"), ("$ORIGIN", "cc")]
)
def test_a_path_that_a_format_cannot_hold(ferrule, tmp_path, name, form):
    options = "--target", LINUX, "--root", install(tmp_path / name, LINUX), "--format", form
    assert "a link to it that has another name" in ferrule.error("link", "mkl", *options)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("do", "doctor"),
        ("run log_s", "log_softmax"),
        ("run dropout --se", "--seed"),
        ("link mkl --threading g", "gomp"),
        ("bench --backend o", "onednn opencl"),
        ("run relu x", ""),
    ],
)
def test_completion(command_path, words, expected):
    script = 'source "$1"; COMP_WORDS=("${@:2}") COMP_CWORD=$(($# - 2)); _ferrule_complete; '
    source = CMAKE.parent / "src/cli/completions/ferrule"
    command = ["bash", "-c", script + 'echo "${COMPREPLY[@]}"', "-", source, command_path]
    assert subprocess.check_output([*command, *words.split()], text=True).strip() == expected
