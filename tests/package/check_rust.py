"""The Rust crates as others get and build them. scripts/check-all installs what these need."""

import os
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CRATES = ROOT / "bindings/rust"
UNSET = ("PKG_CONFIG_PATH", "MKLROOT", "CUDA_HOME", "LD_LIBRARY_PATH")
PRODUCT = """
    fn main() -> ferrule::Result<()> {
        let a = ferrule::Tensor::csr(&[1.0, 2.0, 3.0], &[0, 1, 1], &[0, 2, 3], &[2, 2])?;
        let (c, pullback) = ferrule::op::matmul(&a, &a).vjp()?;
        let [da] = pullback.gradients(&a, [0])?;
        ferrule::write("c.mtx.gz", &c)?;
        print!("{:?} {:?}", ferrule::read("c.mtx.gz", None)?.to_vec::<f64>()?, da.to_vec::<f64>()?);
        Ok(())
    }
"""
SOLVER = """
    unsafe extern "C" {
        fn LAPACKE_dgesv(order: i32, n: INT, count: INT, a: *mut f64, lda: INT, pivots: *mut INT,
                         b: *mut f64, ldb: INT) -> INT;
    }
    pub fn solve() -> [f64; 2] {
        let (mut a, mut pivots, mut b) = ([0., 2., 4., 0.], [0; 2], [6., 8.]);
        let pivots = pivots.as_mut_ptr();
        unsafe { LAPACKE_dgesv(101, 2, 1, a.as_mut_ptr(), 2, pivots, b.as_mut_ptr(), 1) };
        b
    }
"""
HELPER = f'[build-dependencies]\nferrule-mkl = {{ path = "{CRATES}/ferrule-mkl" }}\n'


def cargo(*words, succeeds=True, **variables):
    environment = {k: v for k, v in os.environ.items() if k not in UNSET}
    environment |= {name: str(value) for name, value in variables.items()}
    command = [shutil.which("cargo"), *words]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert (done.returncode == 0) == succeeds, done.stderr
    return done.stderr


def output_of(program):
    """With an empty environment."""
    return subprocess.run([program], env={}, stdout=subprocess.PIPE, text=True, check=True).stdout


def package(folder, manifest, **files):
    Path(folder, "src").mkdir(parents=True)
    name = Path(folder).resolve().name if folder != "." else "user"
    Path(folder, "Cargo.toml").write_text(
        f'[package]\nname = "{name}"\nedition = "2024"\n{manifest}'
    )
    for stem, text in files.items():
        Path(folder, "build.rs" if stem == "build" else f"src/{stem}.rs").write_text(text)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def target(tmp_path_factory):
    """Shared, so that the dependencies are compiled once."""
    return tmp_path_factory.mktemp("target")


def assert_multiplies(target):
    cargo("build", CARGO_TARGET_DIR=target)
    program = shutil.move(target / "debug/user", Path.cwd())
    assert output_of(program) == "[1.0, 8.0, 9.0] [5.0, 6.0, 9.0]"
    assert "ferrule" not in subprocess.check_output(["readelf", "-d", program], text=True)


def test_a_git_dependency_builds_the_last_commit(target):
    package(".", f'[dependencies]\nferrule = {{ git = "{ROOT.as_uri()}" }}\n', main=PRODUCT)
    assert_multiplies(target)


def test_the_packages_hold_all_that_they_need(target):
    words = "--workspace", "--no-verify", "--allow-dirty", f"--manifest-path={CRATES}/Cargo.toml"
    cargo("package", *words, CARGO_TARGET_DIR=target)
    for archive in target.glob("package/*.crate"):
        assert archive.stat().st_size < 10 << 20  # The limit of crates.io.
        with tarfile.open(archive) as files:
            files.extractall("it's here", filter="data")
    folders = {path.name.rpartition("-")[0]: path for path in Path("it's here").iterdir()}
    patches = "".join(f'{name} = {{ path = "{path}" }}\n' for name, path in folders.items())
    manifest = '[dependencies]\nferrule = "*"\n[build-dependencies]\nferrule-mkl = "*"\n'
    build = "fn main() { ferrule_mkl::inherit() }"
    package(".", f"{manifest}[patch.crates-io]\n{patches}", main=PRODUCT, build=build)
    assert_multiplies(target)


@pytest.fixture
def user():
    package(".", f'[dependencies]\nferrule = {{ path = "{CRATES}" }}\n', main=PRODUCT)


@pytest.mark.usefixtures("user")
@pytest.mark.parametrize(("variable", "cure"), [("CXX", "g++"), ("CMAKE", "cmake")])
def test_a_missing_tool_is_named(target, variable, cure):
    messages = cargo("check", succeeds=False, CARGO_TARGET_DIR=target, **{variable: "absent"})
    assert f"apt-get install {cure}\n" in messages


@pytest.mark.usefixtures("user")
def test_a_missing_highway_is_named():
    toolchain = Path("empty.cmake").resolve()
    toolchain.write_text(
        f'set(CMAKE_FIND_ROOT_PATH "{Path.cwd()}")\nset(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)\n'
    )
    messages = cargo("check", succeeds=False, CMAKE_TOOLCHAIN_FILE=toolchain)
    assert "apt-get install libhwy-dev" in messages


@pytest.mark.usefixtures("user")
def test_documentation_needs_no_library(target):
    cargo("doc", "--no-deps", "-pferrule", CARGO_TARGET_DIR=target, DOCS_RS=1, CMAKE="absent")
    assert (target / "doc/ferrule/fn.matmul.html").exists()


@pytest.mark.parametrize("threading", ["Sequential", "Iomp", "Gomp", "Tbb"])
@pytest.mark.parametrize("linking", ["Static", "Dynamic"])
@pytest.mark.parametrize(
    ("linker", "interface"), [("", "Lp64"), ("-Clink-arg=-fuse-ld=bfd", "Ilp64")]
)
def test_mkl_reaches_a_program_through_two_libraries(target, linker, interface, linking, threading):
    root = Path('it\'s, "an" $HOME').resolve()
    root.symlink_to(ROOT / "build/conda/mkl-static")
    choices = f".linking(Linking::{linking}).threading(Threading::{threading})"
    choices += f".interface(Interface::{interface})"
    link = "use ferrule_mkl::*;\nfn main() -> Result<(), Error> "
    link += f"{{ Request::new(){choices}.find()?.link() }}"
    is_whole = linking == "Static" and threading in ("Sequential", "Gomp")
    inherit = "fn main() {}" if is_whole else "fn main() { ferrule_mkl::inherit() }"
    show = 'fn main() { print!("{:?}", middle::solve()) }'
    solver = SOLVER.replace("INT", "i32" if interface == "Lp64" else "i64")
    package(
        "inner",
        f'links = "inner"\n{HELPER}',
        build=link,
        lib=solver,
        main=show.replace("middle", "inner"),
    )
    manifest = f'links = "middle"\n[dependencies]\ninner = {{ path = "../inner" }}\n{HELPER}'
    package("middle", manifest, build=inherit, lib="pub use inner::solve;")
    manifest = f'[workspace]\n[dependencies]\nmiddle = {{ path = "middle" }}\n{HELPER}'
    package(".", manifest, build=inherit, main=show)

    target /= interface
    cargo("build", "--workspace", CARGO_TARGET_DIR=target, MKLROOT=root, RUSTFLAGS=linker)
    for program in target / "debug/user", target / "debug/inner":
        assert output_of(program) == "[2.0, 3.0]"
        needed = subprocess.check_output(["readelf", "-d", program], text=True)
        assert ("libmkl_core" in needed) == (linking == "Dynamic")
