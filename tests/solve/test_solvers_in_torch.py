"""The solvers under PyTorch's autograd, transforms and compiler, and the examples that use them."""

import re
from pathlib import Path

import pytest
from bench.solvers.matrices import matrix

torch = pytest.importorskip("torch", reason="no PyTorch")
ft = pytest.importorskip("ferrule.torch")

EXAMPLES = Path(__file__).resolve().parents[2] / "examples/solve"
M = matrix("diffusion-2d-12")
ROWS, COLUMNS = (torch.tensor(x).long() for x in M.tocoo().coords)
MIRRORS = torch.argsort(COLUMNS * M.shape[0] + ROWS)
STARTS = torch.tensor(M.indptr).long()


def leaves():
    torch.manual_seed(0)
    b = torch.randn(M.shape[0], 2, dtype=torch.float64)
    return torch.tensor(M.data, requires_grad=True), b.requires_grad_()


def assembled(values, form):
    if form == "parts":
        return ft.CSR(STARTS, COLUMNS, values, M.shape)
    if form == "dense":
        return values.new_zeros(M.shape).index_put((ROWS, COLUMNS), values)
    return ft.coo_to_csr(ROWS, COLUMNS, values, M.shape)


def symmetric(values, form):
    return assembled((values + values[MIRRORS]) / 2, form)


@pytest.mark.parametrize("form", ["tensor", "parts", "dense"])
@pytest.mark.parametrize("method", ["auto", "cholesky", "ldlt", "cg", "gmres"])
def test_solve_has_two_derivatives(form, method):
    build = assembled if method in ("auto", "gmres") else symmetric

    def solve(values, b):
        return ft.solve(build(values, form), b, method=method, rtol=1e-14)

    assert torch.autograd.gradcheck(
        solve, leaves(), check_forward_ad=form != "tensor", fast_mode=True
    )
    assert torch.autograd.gradgradcheck(solve, leaves(), fast_mode=True)


@pytest.mark.parametrize("form", ["tensor", "parts"])
@pytest.mark.parametrize("lower", [False, True])
def test_solve_triangular_has_two_derivatives(form, lower):
    def solve(values, b):
        return ft.solve_triangular(assembled(values, form), b, lower=lower, unit_diagonal=lower)

    assert torch.autograd.gradcheck(solve, leaves(), fast_mode=True)
    assert torch.autograd.gradgradcheck(solve, leaves(), fast_mode=True)


@pytest.mark.parametrize("form", ["tensor", "parts"])
@pytest.mark.parametrize("op", [ft.logdet, lambda a: ft.eigsh(a, 3, "SA")], ids=["logdet", "eigsh"])
def test_logdet_and_eigsh_have_one_derivative(form, op):
    values = leaves()[0]
    assert torch.autograd.gradcheck(
        lambda v: op(symmetric(v, form)), values, check_forward_ad=form == "parts"
    )
    found = op(symmetric(values, form))
    for result in found if isinstance(found, tuple) else [found]:
        (gradient,) = torch.autograd.grad(result.sum(), values, create_graph=True)
        with pytest.raises(ValueError, match="no second derivative"):
            gradient.square().sum().backward(retain_graph=True)


def test_a_start_may_be_an_earlier_solution_and_a_direct_solution_may_be_changed():
    values, b = leaves()
    x = ft.solve(assembled(values, "tensor"), b)
    x += 1
    (
        x + ft.solve(assembled(values, "tensor"), b, method="gmres", x0=x, rtol=1e-13)
    ).sum().backward()
    expected = torch.linalg.solve(torch.tensor(M.toarray()).T, torch.full_like(b, 2))
    torch.testing.assert_close(b.grad, expected)


@pytest.mark.parametrize("backend", ["aot_eager", "ferrule"])
def test_a_compiled_function(backend):
    def loss(values, b):
        a = symmetric(values, "parts")
        w, v = ft.eigsh(a, 2)
        x = ft.solve(a, b, method="cg", rtol=1e-13) + ft.solve_triangular(a, b) + ft.solve(a, b)
        return (x * v).sum() + w.sum() + ft.logdet(a)

    found = []
    for function in loss, torch.compile(loss, backend=backend, fullgraph=True):
        inputs = leaves()
        found.append(torch.autograd.grad(function(*inputs), inputs))
    torch.testing.assert_close(*found)


def run_example(in_child, name, *arguments):
    source = f"import runpy, sys; sys.argv[1:] = {list(map(str, arguments))}\n"
    return in_child(f"{source}runpy.run_path({str(EXAMPLES / name)!r}, run_name='__main__')").stdout


def test_the_beam_gets_stiffer(in_child, tmp_path):
    printed = run_example(
        in_child, "topology.py", "--height", 16, "--output", tmp_path / "beam.svg"
    )
    first, *_, last = map(float, re.findall(r"compliance (\S+),", printed))
    assert last < first / 3
    assert float(re.findall(r"material (\S+)", printed)[-1]) == pytest.approx(0.4, abs=0.01)
    shapes = re.findall(
        r'width="(\d+)" height="1" opacity="(.+?)"', (tmp_path / "beam.svg").read_text()
    )
    assert sum(int(width) * float(shade) for width, shade in shapes) == pytest.approx(
        16 * 48 * 0.4, rel=0.1
    )


def test_the_field_is_fitted(in_child):
    printed = run_example(in_child, "random_field.py", "--side", 60)
    fitted = re.findall(r"fitted (\S+), true (\S+)", printed)
    assert len(fitted) == 3
    for found, true in fitted:
        assert float(found) == pytest.approx(float(true), rel=0.3)
