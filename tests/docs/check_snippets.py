"""Runs the snippets of each page in order, in a folder that has the files that they name.

scripts/test-docs sets up what they need.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse

import ferrule as fr

ROOT = Path(__file__).resolve().parents[2]
PAGES = ["README.md", "bindings/rust/README.md"]
PAGES += sorted(f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md"))
JAR = ROOT / f"bindings/jvm/target/ferrule-{fr.__version__}.jar"
# The script that runs these instead, which .ci/run must call.
ELSEWHERE = {
    ("README.md", "sh"): ["scripts/run", "scripts/test"],
    ("bindings/rust/README.md", "rust"): ["scripts/test-rust"],
    **{("docs/mpi.md", language): ["scripts/test-mpi"] for language in ("python", "cpp", "cmake")},
}


def shell(commands):
    done = subprocess.run(["bash", "-ec", commands], stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """It stands for the checkout, and for the user's home."""
    for name in "bindings", "build", "src":
        (tmp_path / name).symlink_to(ROOT / name)
    monkeypatch.chdir(tmp_path)
    for tool in "cargo", "rustup":
        variable = f"{tool.upper()}_HOME"
        monkeypatch.setenv(variable, os.environ.get(variable, str(Path.home() / f".{tool}")))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(ROOT / "build/release/bin"), prepend=os.pathsep)
    a = scipy.sparse.csr_array(np.triu(np.ones((3, 3))))
    fr.write("a.mtx", a)
    fr.write("a.mtx.gz", a)
    arrays = {"b": np.ones(3), "x": np.ones((2, 3, 4)), "keep": np.arange(6) > 2}
    for name, array in (arrays | {"rows": [0, 2], "cols": [3, 1], "values": [1.0, 2]}).items():
        np.save(name, array)
    Path("main.c").write_text(
        "#include <mkl.h>\nint main() { return mkl_get_max_threads() < 1; }\n"
    )


def cmake_project(lines):
    shell("cmake --install build/release --prefix ~/.local")
    start = "cmake_minimum_required(VERSION 3.25)\nproject(App C)\nadd_executable(app main.c)\n"
    Path("CMakeLists.txt").write_text(start + lines)
    shell("cmake -G Ninja -B app && cmake --build app && app/app")


def cargo_project(dependencies, main):
    Path("app/src").mkdir(parents=True)
    Path("app/Cargo.toml").write_text(f'[package]\nname = "app"\nedition = "2024"\n{dependencies}')
    Path("app/src/main.rs").write_text(main)
    Path("ferrule").symlink_to(ROOT)
    target = shlex.quote(str(ROOT / "bindings/rust/target"))
    shell(f"cp bindings/rust/Cargo.lock app; cd app; cargo run --quiet --target-dir {target}")


def build_script(source):
    Path("build.rs").write_text(source)
    cargo_project(
        'build = "../build.rs"\n[build-dependencies]\n'
        'ferrule-mkl = { path = "../ferrule/bindings/rust/ferrule-mkl" }',
        'unsafe extern "C" { safe fn MKL_Get_Max_Threads() -> i32; }\n'
        "fn main() { assert!(MKL_Get_Max_Threads() > 0); }",
    )


def kotlin(source):
    Path("Main.kt").write_text(source)
    jar = shlex.quote(str(JAR))
    assert shell(f"kotlinc -cp {jar} Main.kt -d classes && kotlin -cp {jar}:classes MainKt")


RUNNERS = {
    "cmake": cmake_project,
    "kotlin": kotlin,
    "rust": build_script,
    "toml": lambda lines: cargo_project(lines, "fn main() { ferrule::exp(&[0.0]).unwrap(); }"),
}
# These are saved, and the next commands build and run them. A comment has what they print.
PROGRAMS = {"c": "main.c", "cpp": "main.cpp", "java": "Main.java"}


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("page", PAGES)
def test_the_snippets_run(page):
    python, unseen = "", None
    text = (ROOT / page).read_text(encoding="utf-8")
    for language, source in re.findall(r"^```(.*?)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        if scripts := ELSEWHERE.get((page, language)):
            assert set(scripts) <= set((ROOT / ".ci/run").read_text().split())
        elif language == "python":
            python += source
        elif language in PROGRAMS:
            Path(PROGRAMS[language]).write_text(source)
            unseen = re.findall(r"// (.*)", source)[-1]
        elif language == "sh":
            printed = shell(source)
            assert unseen is None or unseen in printed
            unseen = None
        elif language != "text":
            RUNNERS[language](source)
    assert unseen is None
    if "torch_geometric" in python:
        python = (
            f"import runpy; runpy.run_path({str(ROOT / 'bench/graphs/geometric.py')!r})\n{python}"
        )
    subprocess.run([sys.executable, "-c", python], check=True)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, "spec/README.md"])
def test_the_links_lead_somewhere(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    text = re.sub(r"^```.*?^```", "", text, flags=re.MULTILINE | re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        target = (ROOT / page).parent / name if name else ROOT / page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
