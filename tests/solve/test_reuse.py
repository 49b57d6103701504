"""What is analysed and factorised how often, and that nothing kept is ever stale."""

import re
import textwrap
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from bench.solvers.matrices import matrix
from numpy.testing import assert_allclose, assert_array_equal

import ferrule as fr

PRELUDE = """
from bench.solvers.matrices import matrix
m = matrix("diffusion-2d-900")
a, b = fr.CSR(m), np.ones(m.shape[0])
"""


@pytest.fixture
def counts(in_child):
    """Of analyses and of factorizations."""

    def run(source, **settings):
        log = in_child(PRELUDE + textwrap.dedent(source), FERRULE_LOG="debug", **settings).stderr
        return len(re.findall("analysed a pattern", log)), len(re.findall("factorised by", log))

    return run


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("for _ in range(3): b = fr.solve(m, b)", (1, 1)),
        ("for i in range(3): fr.solve(m * (i + 1), b)", (1, 3)),
        ("fr.grad(lambda a: fr.logdet(a) + fr.sum(fr.solve(a, b)))(a)", (1, 1)),
        ("f = fr.compile(fr.grad(lambda a: fr.sum(fr.solve(a, b) ** 2))); f(a); f(a * 2)", (1, 2)),
        ("for _ in range(9): fr.solve(m, b), fr.solve(2 * m, b)", (1, 4)),
        ("fr.solve(m, b); fr.trim_cache(); fr.solve(m, b)", (2, 2)),
        ("p = fr.plan(fr.solve, a, b); p(a, b); fr.trim_cache(); p(a * 2, b)", (1, 2)),
        ("m = m[::-1].sorted_indices(); fr.solve(m, b); fr.solve(m * 1.01, b)", (1, 2)),
    ],
)
def test_work_is_not_repeated(counts, source, expected):
    assert counts(source) == expected


def test_nothing_is_kept_without_a_cache(counts):
    assert counts("fr.solve(m, b); fr.solve(m, b)", FERRULE_CACHE_MB=0) == (2, 2)


@pytest.mark.parametrize(("change", "expected"), [("0", 3), ("step", 5 + 4 + 5 + 5)])
def test_a_time_loop_under_autograd(counts, change, expected):
    pytest.importorskip("torch", reason="no PyTorch")
    source = f"""
        import torch, ferrule.torch as ft
        rows, columns = map(torch.tensor, m.tocoo().coords)
        for epoch in range(3):
            values = torch.tensor(m.data + 1e-4 * epoch, requires_grad=True)
            x = torch.tensor(b)
            for step in range(5):
                a = ft.coo_to_csr(rows, columns, values * (1 + 0.1 * {change}), m.shape)
                x = ft.solve(a, x)
            x.sum().backward()
    """
    assert counts(source) == (1, expected)


@pytest.mark.parametrize(
    "options", [{}, {"method": "gmres", "preconditioner": "ilu", "rtol": 1e-12}]
)
def test_any_change_in_place_is_seen(rng, options):
    m = matrix("convection-2d-100")
    a, b = fr.with_values(fr.CSR(m), m.data), np.ones(m.shape[0])
    for entry in 0, m.nnz // 3, m.nnz - 1:
        fr.solve(a, b, **options)
        m.data[entry] *= 1.001
        assert_allclose(fr.solve(a, b, **options), np.linalg.solve(m.toarray(), b), rtol=1e-9)


def test_kept_factors_do_not_excuse_a_matrix_from_a_check():
    a = np.array([[1.0, 2], [2, 1]])
    fr.solve(a, np.ones(2))
    with pytest.raises(ValueError, match="not positive definite"):
        fr.solve(a, np.ones(2), method="cholesky")


def test_many_threads_may_solve_at_once():
    matrices = [
        scale * matrix(name) for name in ("saddle-2d-600", "mesh-2d-500") for scale in (1, 3)
    ]
    expected = [fr.solve(a, np.ones(a.shape[0])) for a in matrices]

    def solve(turn):
        a = matrices[turn % 4]
        if turn % 17 == 0:
            fr.trim_cache()
        assert_array_equal(fr.solve(a, np.ones(a.shape[0])), expected[turn % 4])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(solve, range(200)))
