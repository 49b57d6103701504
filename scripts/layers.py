#!/usr/bin/env python3
"""Fails if a folder of src includes one that is not below it. docs/architecture.md draws them."""

import re
import sys
from pathlib import Path

SRC = Path(__file__).resolve().parent.parent / "src"
# From the bottom. Those on one level include none of the others.
LEVELS = [
    "core",
    "generated",
    "ops io",
    "native",
    "program solvers backends/vendor",
    "backends/gpu",
    "backends/mkl backends/eigen backends/onednn backends/blas "
    "backends/cuda backends/hip backends/opencl",
    "backends",
    "abi",
]
HEIGHTS = {folder: height for height, level in enumerate(LEVELS) for folder in level.split()}
# These are built on the public API, with at most a few inline functions from the inside.
OUTSIDE = {"mpi": ["solvers/iterative/krylov.h"], "cli": ["core/platform.h", "io/from_chars.h"]}


def folder_of(path: str) -> str:
    parts = path.split("/")
    return "/".join(parts[:2]) if parts[0] == "backends" and len(parts) > 2 else parts[0]


def may_include(user: str, header: str) -> bool:
    if folder_of(header) == user or not (SRC / header).exists():
        return True
    if user in OUTSIDE:
        return header in OUTSIDE[user]
    return HEIGHTS.get(folder_of(header), len(LEVELS)) < HEIGHTS[user]


def main() -> None:
    wrong = [
        f"src/{name} includes {header}, which is not below it"
        for name in (path.relative_to(SRC).as_posix() for path in sorted(SRC.rglob("*.[ch]*")))
        for header in re.findall(r'#include "(.*?)"', (SRC / name).read_text(encoding="utf-8"))
        if not may_include(folder_of(name), header)
    ]
    sys.exit("\n".join(wrong) or None)


if __name__ == "__main__":
    main()
