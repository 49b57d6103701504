"""For workers that are whole programs: their cases, and operands and results as .npy files."""

import argparse
import statistics
from pathlib import Path

import numpy as np

from bench import cases, wire
from bench.answers import Answer
from bench.contenders import ROOT


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", default="", metavar="TEXT", help="the cases whose name has it")
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 100), metavar="N")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="of Matrix Market files")


def chosen_cases(group: str, options: argparse.Namespace) -> list[cases.Case]:
    shared = ROOT.parent / "shared/data"
    data = [options.data] if options.data else [shared / "matrices", shared / "graphs"]
    return [case for case in cases.cases(group, data, ROOT / "build") if options.only in case.name]


def summarise(ratios: list[float], floor: float | None) -> None:
    if ratios:
        print(
            f"\n{len(ratios)} cases: geometric mean {statistics.geometric_mean(ratios):.2f}, "
            f"lowest {min(ratios):.2f}, for a floor of {floor}"
        )


def save(problem: wire.Problem, folder: Path) -> None:
    for name, operand in zip("ab", problem.operands, strict=True):
        if wire.is_sparse(operand):
            parts = dict(zip(("values", "indptr", "indices"), wire.arrays(operand), strict=True))
            parts["shape"] = np.array(operand.shape, np.int64)
        elif operand.flags.c_contiguous:
            parts = {"values": operand}
        else:
            parts = {"transposed": operand.mT}
        for part, array in parts.items():
            np.save(folder / f"{name}.{part}.npy", array)


def fault(answer: Answer, method: str, folder: Path) -> str:
    """What is wrong with a method's result, if anything. Its files are removed."""

    def load(part: str, dtype: type) -> wire.Matrix:
        file = folder / f"{method}.{part}.npy"
        array = np.load(file).astype(dtype).ravel() if file.exists() else b""
        file.unlink(missing_ok=True)
        return array

    arrays = load("values", np.float32), load("indptr", np.int32), load("indices", np.int32)
    return answer.fault(wire.Reply(wire.COUNTED, method, "", None, arrays))
