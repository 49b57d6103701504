"""The lines of ferrule link mkl and FindMKL.cmake, judged by linkers and by Intel's own files.

scripts/check-all installs what these need into build/conda, and runs them.
"""

import itertools
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
CONDA = ROOT / "build/conda"
PROGRAM = HERE / "solve.c"
AWKWARD = 'it\'s "an" $HOME'
LINKINGS, INTERFACES = ["static", "dynamic"], ["lp64", "ilp64"]
LAYERS = {
    "sequential": "sequential",
    "iomp": "intel_thread",
    "gomp": "gnu_thread",
    "tbb": "tbb_thread",
}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_solves(program, interface="lp64"):
    assert (
        run(program, env={}) == f"0 wrong, in integers of {4 if interface == 'lp64' else 8} bytes\n"
    )


@pytest.fixture
def advice(ferrule):
    return lambda **choices: (
        ferrule("link", "mkl", *(f"--{k}={v}" for k, v in choices.items())).stdout
    )


@pytest.fixture
def mkl(tmp_path):
    (tmp_path / AWKWARD).symlink_to(CONDA / "mkl-static")
    return tmp_path / AWKWARD


@pytest.mark.parametrize("threading", LAYERS)
@pytest.mark.parametrize("interface", INTERFACES)
@pytest.mark.parametrize("linking", LINKINGS)
def test_linux(advice, mkl, linking, interface, threading):
    line = advice(root=mkl, linking=linking, interface=interface, threading=threading)
    run("sh", "-c", f'cc "$0" -o solve {line}', PROGRAM)
    assert_solves("./solve", interface)
    assert ("libmkl_core" in run("readelf", "-d", "solve")) == (linking == "dynamic")


@pytest.mark.parametrize("source", ["include(advice.cmake)", "find_package(MKL REQUIRED)"])
@pytest.mark.parametrize(("linking", "threading"), [("static", "iomp"), ("dynamic", "gomp")])
def test_cmake_also_when_installed(advice, mkl, source, linking, threading):
    choices = {"root": mkl, "linking": linking, "threading": threading, "interface": "ilp64"}
    Path("advice.cmake").write_text(advice(format="cmake", **choices))
    Path("CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.20)
        project(User C)
        {source}
        add_executable(solve "{PROGRAM}")
        target_link_libraries(solve PRIVATE MKL::MKL)
        install(TARGETS solve)
    """)
    options = [f"-DMKL_{name.upper()}={value}" for name, value in choices.items()]
    run("cmake", "-G", "Ninja", "-S.", "-Bbuild", f"-DCMAKE_MODULE_PATH={ROOT}/cmake", *options)
    run("cmake", "--build", "build")
    run("cmake", "--install", "build", "--prefix", Path.cwd())
    assert_solves("bin/solve", "ilp64")


@pytest.mark.parametrize("linker", ["-Clink-arg=-fuse-ld=bfd", ""])
@pytest.mark.parametrize(("linking", "threading"), [("static", "iomp"), ("dynamic", "tbb")])
def test_cargo(advice, mkl, linker, linking, threading):
    Path("advice.txt").write_text(
        advice(format="cargo", root=mkl, linking=linking, threading=threading)
    )
    Path("Cargo.toml").write_text('[package]\nname = "user"\nedition = "2021"\n')
    Path("build.rs").write_text('fn main() { print!("{}", include_str!("advice.txt")); }')
    Path("src").mkdir()
    Path("src/main.rs").write_text("""
        extern "C" { fn LAPACKE_dgesv(order: i32, n: i32, count: i32, a: *mut f64, lda: i32,
                                      pivots: *mut i32, b: *mut f64, ldb: i32) -> i32; }
        fn main() {
            let (mut a, mut pivots, mut b) = ([0., 2., 4., 0.], [0; 2], [6., 8.]);
            unsafe { LAPACKE_dgesv(101, 2, 1, &mut a[0], 2, &mut pivots[0], &mut b[0], 1) };
            print!("{b:?}");
        }
    """)
    run("cargo", "build", "--offline", env=os.environ | {"RUSTFLAGS": linker})
    assert run("target/debug/user", env={}) == "[2.0, 3.0]"


class Apple:
    """Clang with Apple's own linker, and a stub in place of the SDK."""

    def __init__(self, processor="x86_64"):
        self.clang = "clang-16", f"--target={processor}-apple-macos13.3"
        Path("sdk").mkdir()
        for name in "System", "pthread", "m", "dl", "c++":
            Path(f"sdk/lib{name}.tbd").write_text(
                "--- !tapi-tbd\ntbd-version: 4\ntargets: [x86_64-macos, arm64-macos]\n"
                f"install-name: /usr/lib/lib{name}.dylib\nexports:\n"
                "  - targets: [x86_64-macos, arm64-macos]\n    symbols: [dyld_stub_binder]\n...\n"
            )

    def compile(self, name, source):
        run(*self.clang, "-c", "-xc", "-", "-o", f"{name}.o", input=source)
        return f"{name}.o"

    def link(self, *words):
        (linker,) = (CONDA / "ld64/bin").glob("*-apple-darwin*-ld")
        run(*self.clang, f"--ld-path={linker}", "-mlinker-version=956", "-Lsdk", *words)

    def library(self, file, *objects):
        file.parent.mkdir(parents=True, exist_ok=True)
        if file.suffix == ".a":
            return run("llvm-ar-16", "--format=darwin", "rcs", file, *objects)
        options = "-dynamiclib", "-Wl,-undefined,dynamic_lookup", "-install_name"
        return self.link(*options, f"@rpath/{file.name}", *objects, "-o", file)


@pytest.mark.parametrize("threading", ["sequential", "iomp", "tbb"])
@pytest.mark.parametrize("linking", LINKINGS)
def test_macos(advice, tmp_path, linking, threading):
    apple, root = Apple(), tmp_path / AWKWARD
    folder = root / "mkl/latest/lib"
    runtime = {
        "iomp": root / "compiler/latest/mac/compiler/lib/libiomp5.dylib",
        "tbb": root / "tbb/latest/lib/libtbb.dylib",
    }.get(threading)

    def function(name, calls):
        return apple.compile(name, f"int {calls}(void); int {name}(void) {{ return {calls}(); }}")

    # The core calls back into the layer before it, as in the real archives.
    chains = {
        "intel_lp64": [function("dgesv", "core")],
        LAYERS[threading]: [function("layer", "threads" if runtime else "dgesv")],
        "core": [function("core", "layer")],
    }
    for part, objects in chains.items():
        ending = ".a" if linking == "static" else ".dylib"
        apple.library(folder / f"libmkl_{part}{ending}", *objects)
    if runtime:
        apple.library(runtime, function("threads", "threads"))
    line = advice(target="x86_64-apple-darwin", root=root, linking=linking, threading=threading)
    apple.link(function("main", "dgesv"), "-o", "solve", *shlex.split(line))
    rpaths = run("llvm-objdump-16", "--macho", "--rpaths", "solve").splitlines()[1:]
    needed = ([folder] if linking == "dynamic" else []) + ([runtime.parent] if runtime else [])
    assert rpaths == list(map(str, needed))


@pytest.mark.parametrize(
    ("preset", "processor"), [("macos-arm64", "arm64"), ("macos-x64", "x86_64")]
)
def test_apples_linker_takes_our_own_flags(ferrule, preset, processor):
    apple, build = Apple(processor), ROOT / "build" / preset
    code = apple.compile("code", "int main(void) { return 0; }")
    commands = run("ninja", "-C", build, "-t", "commands").splitlines()
    links = [shlex.split(line) for line in commands if " -c " not in line and " c++ " in line]
    assert len(links) >= 8
    for words in links:
        words = words[words.index("-target") + 2 : words.index("&&", 2)]
        is_file = re.compile(r"(?!-|@rpath).*\.(o|a|dylib)$").match
        output = words.index("-o")
        del words[output : output + 2]
        apple.link(code, "-o", "linked", *(word for word in words if not is_file(word)))
        assert ("DYLIB" in run("llvm-objdump-16", "--macho", "--private-header", "linked")) == (
            "-dynamiclib" in words
        )


def names_in(words):
    return re.findall(r"(mkl_[a-z0-9_]+)(?:\.lib|\.a|\s)", words)


def touch(folder, names):
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        (folder / name).touch()


@pytest.mark.parametrize(
    "file", sorted(CONDA.glob("mkl-windows/Library/lib/pkgconfig/mkl-*-*-*.pc")) or [None]
)
def test_windows_agrees_with_pkg_config(advice, tmp_path, file):
    _, linking, interface, threading = file.stem.replace("seq", "sequential").split("-")
    theirs = file.read_text()
    real = [path.name for path in file.parent.parent.glob("*.lib")]
    touch(
        tmp_path / "Library/lib", [*real, *(name.replace("_dll", "") for name in real), "tbb12.lib"]
    )
    choices = {"linking": linking, "interface": interface, "threading": threading}
    ours = advice(target="x86_64-pc-windows-msvc", root=tmp_path, **choices)
    assert names_in(ours) == names_in(re.search("Libs:.*", theirs)[0])
    assert ("MKL_ILP64" in ours) == ("MKL_ILP64" in theirs)
    assert ("libiomp5md.lib" in ours) == ("Requires: openmp" in theirs)
    assert ("tbb12.lib" in ours) == ("Requires: tbb" in theirs)


@pytest.mark.parametrize(
    ("preset", "linking", "threading"),
    [
        *itertools.product(["linux-x86"], LINKINGS, ["sequential", "iomp", "gomp"]),
        *itertools.product(["windows-x86"], LINKINGS, ["sequential", "iomp"]),
    ],
)
def test_32_bits_agree_with_mklconfig(advice, tmp_path, preset, linking, threading):
    root = tmp_path / "mkl/latest"
    parts = ["intel", "intel_c", "core", *LAYERS.values()]
    forms = "libmkl_{}.a", "libmkl_{}.so", "mkl_{}.lib", "mkl_{}_dll.lib"
    touch(root / "lib/ia32", [form.format(part) for form in forms for part in parts])
    touch(root / "redist/ia32", [f"mkl_{part}.2.dll" for part in parts])
    touch(root / "include", ["mkl.h"])
    compiler = tmp_path / "compiler/latest"
    touch(compiler / "linux/compiler/lib/ia32_lin", ["libiomp5.so"])
    touch(compiler / "windows/compiler/lib/ia32_win", ["libiomp5md.lib"])
    touch(compiler / "windows/redist/ia32_win/compiler", ["libiomp5md.dll"])
    Path("CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.20)
        project(User C)
        set(CMAKE_FIND_ROOT_PATH "")
        include("{CONDA}/mkl-2023/lib/cmake/mkl/MKLConfig.cmake")
        foreach(name IN LISTS MKL_LIBRARIES)
          file(APPEND theirs.txt "${{${{name}}_file}} ")
        endforeach()
        file(APPEND theirs.txt "${{MKL_C_COPT}} ${{MKL_THREAD_LIB}} ${{MKL_SUPP_LINK}}")
        file(APPEND theirs.txt "${{START_GROUP}}")
    """)
    choices = {"ROOT": root, "ARCH": "ia32", "LINK": linking, "THREADING": LAYERS[threading]}
    toolchain = ROOT / f"cmake/toolchains/{preset}.cmake"
    run(
        "cmake",
        "-S.",
        "-Bbuild",
        "--toolchain",
        toolchain,
        *(f"-DMKL_{k}={v}" for k, v in choices.items()),
    )
    theirs = Path("theirs.txt").read_text().replace(".so", " ")
    target = "i686-unknown-linux-gnu" if preset == "linux-x86" else "i686-pc-windows-msvc"
    ours = advice(target=target, root=root, linking=linking, threading=threading)
    assert names_in(ours) == names_in(theirs) != []
    for word in (
        ("iomp5", "-lgomp", "--start-group", "-m32") if preset == "linux-x86" else ("iomp5",)
    ):
        assert (word in ours) == (word in theirs), word
