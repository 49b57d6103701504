"""The generated benchmark must leave out no op, and count no wrong result."""

import sys

import pytest

pytest.importorskip("torch", reason="no PyTorch")
if sys.platform != "linux":
    pytest.skip("the benchmark needs Linux", allow_module_level=True)

from bench.every_op.recipes import RECIPES
from bench.every_op.table import OPS, Case, cases_of
from bench.every_op.workers import agree


def test_every_op_has_a_case_and_a_peer():
    timed = {
        case.op
        for name, recipe in RECIPES.items()
        for case in cases_of(name, 0)
        if (recipe.torch or recipe.numpy) and case.dtype in (recipe.dtypes or [case.dtype])
    }
    assert timed == set(OPS)


@pytest.mark.parametrize(
    ("sample", "is_right"),
    [
        ([2, 1, 8.001], True),
        ([2, 1, 8.1], False),
        ([3, 1, 8], False),
        ([2, float("nan"), 8], False),
    ],
)
def test_a_result_counts_only_if_it_is_the_peer_s(sample, is_right):
    assert agree(Case("exp", "float32", "row-major", "small", 0), sample, [2, 1, 8]) == is_right
