"""Each op of ferrule.torch and its gradient, against dense PyTorch in float64."""

import inspect

import numpy as np
import pytest
import scipy.sparse as sp
from with_torch import (
    assert_same_pattern,
    assert_sound,
    close,
    csr,
    dense,
    from_parts,
    ft,
    mask,
    sparse,
    torch,
)

import ferrule as fr
from ferrule.generated.table import OPS

F = torch.nn.functional
PICKS, CLASSES = torch.tensor([3, 0, 3]), torch.tensor([0, 4, -100, 2])


def softmax(x, where):
    exponentials = x.exp() * where
    return exponentials / exponentials.sum(-1, keepdim=True).clamp(min=1e-300)


def extreme(a, where, x):
    products = torch.where(where[..., None], a[..., None] * x, -torch.inf)
    return torch.where(where.any(-1, keepdim=True), products.amax(-2), 0)


# An operand is "A" or "B", sparse 4 x 5 with the masks m and n, or a dense one's shape.
CASES = {
    "matmul": (["A", (5, 3)], ft.matmul, lambda m, n, a, x: a @ x),
    "matmul dense": ([(2, 4, 5), (5, 3)], ft.matmul, lambda m, n, a, x: a @ x),
    "matmul right": ([(3, 4), "A"], ft.matmul, lambda m, n, x, a: x @ a),
    "matmul sparse": (
        ["A", "B"],
        lambda a, b: ft.matmul(a, ft.transpose(b)),
        lambda m, n, a, b: a @ b.mT,
    ),
    "add": (["A", "B"], ft.add, lambda m, n, a, b: a + b),
    "add dense": ([(4, 5), (5,)], ft.add, lambda m, n, a, b: a + b),
    "subtract": (["A", "B"], ft.subtract, lambda m, n, a, b: a - b),
    "multiply": (["A", "B"], ft.multiply, lambda m, n, a, b: a * b),
    "multiply itself": (["A"], lambda a: ft.multiply(a, a), lambda m, n, a: a * a),
    "multiply dense": (["A", (4, 1)], ft.multiply, lambda m, n, a, x: a * x),
    "multiply number": (["A"], lambda a: ft.multiply(2.5, a), lambda m, n, a: 2.5 * a),
    "relu": ([(4, 5)], ft.relu, lambda m, n, x: x.relu()),
    "dropout": (
        [(4, 5)],
        lambda x: ft.dropout(x, 0.5, seed=7),
        lambda m, n, x: x * torch.from_numpy(fr.dropout(np.ones((4, 5)), 0.5, 7)),
    ),
    "cross_entropy": (
        [(4, 5)],
        lambda x: ft.cross_entropy(x, CLASSES, label_smoothing=0.1),
        lambda m, n, x: F.cross_entropy(x, CLASSES, label_smoothing=0.1),
    ),
    "take": (["A"], lambda a: ft.take(a, PICKS, axis=-1), lambda m, n, a: a[..., PICKS]),
    "take dense": ([(4, 5)], lambda x: ft.take(x, PICKS, axis=0), lambda m, n, x: x[PICKS]),
    "astype": (["A"], lambda a: ft.astype(a, torch.float64), lambda m, n, a: a * 1),
    "spmm": (
        ["A", (5, 3)],
        lambda a, x: ft.spmm(a, x, "mean"),
        lambda m, n, a, x: a @ x / m.sum(-1, keepdim=True).clamp(min=1),
    ),
    "spmm max": (
        ["A", (5, 3)],
        lambda a, x: ft.spmm(a, x, reduce="max"),
        lambda m, n, a, x: extreme(a, m, x),
    ),
    "sddmm": (["A", (4, 3), (3, 5)], ft.sddmm, lambda m, n, a, x, y: x @ y * m + 0 * a),
    "sum": (["A"], ft.sum, lambda m, n, a: a.sum()),
    "sum rows": (["A"], lambda a: ft.sum(a, axis=-1), lambda m, n, a: a.sum(-1)),
    "transpose": (["A"], ft.transpose, lambda m, n, a: a.mT),
    "to_dense": (["A"], ft.to_dense, lambda m, n, a: a * 1),
    "softmax": (["A"], ft.softmax, lambda m, n, a: softmax(a, m)),
    "values": (
        ["A"],
        ft.values,
        lambda m, n, a: a[m.expand(a.shape)].reshape(*a.shape[:-2], -1),
    ),
    "with_values": (
        ["A"],
        lambda a: ft.with_values(a, ft.values(a).sin()),
        lambda m, n, a: a.sin(),
    ),
}
# The items of these results need not have equally many entries.
RAGGED = {"matmul sparse", "add", "subtract", "multiply", "take"}
BATCHES = {"single": ((), None), "heads": ((2, 3), None), "stack": ((2, 3), 3)}


def operands(kinds, batch, items):
    masks = {"A": mask(4, 5, 1, items), "B": mask(4, 5, 2, items)}
    fulls = [
        dense(*batch, 4, 5, seed=i) * masks[kind] if kind in masks else dense(*kind, seed=i)
        for i, kind in enumerate(kinds)
    ]
    return masks, fulls


@pytest.mark.parametrize("batch", BATCHES)
@pytest.mark.parametrize("name", CASES)
def test_the_result_and_the_gradients_are_those_of_dense_pytorch(name, batch, dtype, index):
    kinds, op, expected_op = CASES[name]
    masks, fulls = operands(kinds, *BATCHES[batch])
    if batch == "stack" and name in RAGGED:
        masks["B"] = masks["A"]
        fulls = [dense(2, 3, 4, 5, seed=i) * masks["A"] for i in range(len(kinds))]
    dtype, index = getattr(torch, dtype), getattr(torch, index)
    leaves = [
        (csr(x.to(dtype), masks[kind], index) if kind in masks else x.to(dtype).clone())
        for x, kind in zip(fulls, kinds, strict=True)
    ]
    tolerance = 1e-5 if dtype == torch.float32 else 1e-12

    def assert_close(ours, theirs):
        close(ours.detach().to_dense().double(), theirs, rtol=tolerance, atol=tolerance)

    expected = expected_op(*masks.values(), *(x.requires_grad_() for x in fulls))
    assert_close(op(*leaves), expected.detach())
    result = op(*(x.requires_grad_() for x in leaves))
    assert_close(result, expected.detach())
    assert result.dtype == (torch.float64 if name == "astype" else dtype)
    weights = dense(*expected.shape, seed=9)
    if result.is_sparse_csr:
        assert_sound(result)
        result = ft.to_dense(result)
    (result * weights).sum().backward()
    (expected * weights).sum().backward()
    for leaf, full, kind in zip(leaves, fulls, kinds, strict=True):
        if name == "sddmm" and kind == "A":
            assert leaf.grad is None
        elif kind in masks:
            assert_same_pattern(leaf.grad, leaf)
            assert_close(leaf.grad, full.grad * masks[kind])
        else:
            assert_close(leaf.grad, full.grad)


@pytest.mark.parametrize("name", CASES)
def test_gradcheck(name):
    kinds, op, _ = CASES[name]
    masks, fulls = operands(kinds, (2,), None)
    patterns = [csr(x, masks[k]) if k in masks else None for x, k in zip(fulls, kinds, strict=True)]
    leaves = [x if p is None else p.values() for x, p in zip(fulls, patterns, strict=True)]

    def function(*leaves):
        pairs = zip(patterns, leaves, strict=True)
        result = op(*(x if p is None else ft.with_values(p, x) for p, x in pairs))
        return ft.values(result) if result.is_sparse_csr else result

    assert torch.autograd.gradcheck(function, [x.clone().requires_grad_() for x in leaves])


def test_the_ops_that_make_a_pattern():
    rows, cols = torch.tensor([1, 0, 1]), torch.tensor([2, 0, 2])
    v = torch.tensor([1.0, 2, 4], requires_grad=True)
    a = ft.coo_to_csr(rows, cols, v, (2, 3))
    assert a.detach().to_dense().tolist() == [[2, 0, 0], [0, 0, 5]]
    kept = ft.compress(a, torch.tensor([False, True]))
    assert (kept.col_indices().tolist(), ft.values(kept).tolist()) == ([2], [5])
    ft.sum(kept).backward()
    assert v.grad.tolist() == [1, 0, 1]

    x = (dense(3, 4, 5) * mask(4, 5, items=3)).requires_grad_()
    assert_same_pattern(ft.from_dense(x), csr(x, x != 0))
    ft.values(ft.from_dense(x)).square().sum().backward()
    close(x.grad, 2 * x.detach())


@pytest.mark.skipif("eigen" not in fr.backends(), reason="built without Eigen")
def test_solve(dtype):
    where = mask(6, 6) | torch.eye(6, dtype=torch.bool)
    full, b = dense(6, 6) * where + 9 * torch.eye(6), dense(6, 2)
    a, c = (x.to(getattr(torch, dtype), copy=True).requires_grad_() for x in (csr(full, where), b))
    ours, theirs = ft.solve(a, c), torch.linalg.solve(full.requires_grad_(), b.requires_grad_())
    (ours.square().sum() + theirs.square().sum()).backward()
    assert_same_pattern(a.grad, a)
    found = [x.detach().to_dense().double() for x in (ours, a.grad, c.grad)]
    close(found, [theirs.detach(), full.grad * where, b.grad], rtol=1e-5, atol=1e-7)


def test_an_integer_result_has_no_gradient():
    x = dense(4, 5).requires_grad_()
    found = ft.argmax(x, axis=1, keepdims=True)
    assert not found.requires_grad
    close(found, x.argmax(1, keepdim=True))


def test_every_op_is_here_with_its_arguments():
    assert sorted(ft.__all__) == sorted(
        [*OPS, "CSR", "Explanation", "Plan", "convert", "explain", "plan", "scatter", "unconverted"]
    )
    for name in OPS:
        ours, theirs = (inspect.signature(getattr(m, name)).parameters.values() for m in (ft, fr))
        assert [(p.name, p.kind, p.default) for p in ours] == [
            (p.name, p.kind, p.default) for p in theirs
        ]


def test_unsorted_and_duplicate_columns_add_up():
    a = from_parts([0, 3, 4], [2, 0, 2, 1], [1.0, 2, 4, 5], (2, 3)).requires_grad_()
    x = torch.tensor([1.0, 10, 100], requires_grad=True)
    assert ft.values(a).tolist() == [2, 5, 5]
    for _ in range(2):
        y = ft.matmul(ft.multiply(a, a), x)
        y.sum().backward()
    assert y.tolist() == [2504, 250]
    assert_sound(a.grad)
    assert a.grad.to_dense().tolist() == [[8, 0, 2000], [0, 200, 0]]
    assert x.grad.tolist() == [8, 50, 50]
    assert (a.col_indices().tolist(), a.values().tolist()) == ([2, 0, 2, 1], [1, 2, 4, 5])


@pytest.mark.parametrize("second", [[2, 0, 2], [1, 1, 0]], ids=["heads", "stack"])
def test_a_batch_may_be_unsorted_too(second):
    col = torch.tensor([[2, 0, 2], second])
    v = dense(2, 3).requires_grad_()
    a = from_parts([[0, 3]] * 2, col, v.detach(), (2, 1, 3)).requires_grad_()
    full = torch.zeros(2, 3, dtype=v.dtype).scatter_add(1, col, v.detach())[:, None]
    close(ft.to_dense(a), full)
    ft.values(a).square().sum().backward()
    close(a.grad.to_dense(), 2 * full)


@pytest.mark.parametrize("shape", [(0, 3), (3, 0), (3, 3), (2, 3, 3), (0, 3, 3)])
def test_a_matrix_without_entries(shape):
    batch = shape[:-2]
    crow = torch.zeros(*batch, shape[-2] + 1, dtype=torch.int64)
    a = from_parts(crow, crow[..., :0], dense(*batch, 0), shape).requires_grad_()
    x = dense(shape[-1], 2).requires_grad_()
    y = ft.spmm(ft.softmax(a), x)
    close(y, torch.zeros(*shape[:-1], 2, dtype=x.dtype))
    y.sum().backward()
    assert (a.grad.shape, a.grad._nnz(), x.grad.count_nonzero()) == (shape, 0, 0)


@pytest.mark.parametrize(
    "constant", [sp.csr_array, sp.coo_matrix, lambda x: fr.CSR(sp.csr_array(x))]
)
def test_other_sparse_matrices_are_constants(constant):
    where = mask(4, 5)
    full = dense(4, 5) * where
    a, x = constant(full.numpy()), dense(5, 3).requires_grad_()
    ft.matmul(a, x).sum().backward()
    close(x.grad, full.sum(0)[:, None].expand(5, 3))
    close(ft.sddmm(a, np.ones((4, 3)), x.mT).detach().to_dense(), x.detach().sum(1) * where)
    close(ft.with_values(a, ft.values(a).numpy()[::-1]).values(), full[where].flip(0))


@pytest.mark.parametrize("dtype", [torch.bool, torch.int64, torch.bfloat16])
def test_a_pattern_may_have_any_dtype(dtype):
    where = mask(4, 5)
    pattern, x, y = csr(where.to(dtype), where), dense(4, 3), dense(3, 5)
    close(ft.sddmm(pattern, x, y).to_dense(), x @ y * where)
    close(ft.with_values(pattern, (x @ y)[where]).to_dense(), x @ y * where)


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: dense(4, 5).to_sparse_bsr(1), TypeError, "layout torch.sparse_bsr"),
        (lambda: dense(4, 5).to_sparse(1), TypeError, "1 sparse and 1 dense axes"),
        (lambda: dense(4, 5, 2).to_sparse_csr(dense_dim=1), TypeError, "with dense axes"),
        (lambda: dense(4, 5).cfloat(), TypeError, "dtype .*complex64"),
        (lambda: sparse(4, 5).half(), TypeError, "dtype torch.float16"),
        (lambda: sparse(4, 5).long(), TypeError, "dtype torch.int64"),
        (lambda: from_parts([0, 1], [5], [1.0], (1, 5)), ValueError, "indices.*got.* 5"),
        (lambda: from_parts([0, 2, 1], [0], [1.0], (2, 5)), ValueError, "never decrease"),
        (lambda: from_parts([0, 1], [0], [1.0], (2, 5)), ValueError, "do not fit"),
        (lambda: from_parts([0, 1], [0], [1.0, 2], (1, 5)), ValueError, "shape"),
        (lambda: from_parts([0, 2], [1, 0], [1.0], (1, 5)), ValueError, "shape"),
        (
            lambda: from_parts([[0, 1], [1, 1]], [[0], [1]], [[1.0], [1]], (2, 1, 5)),
            ValueError,
            "from 0 to 1",
        ),
        (
            lambda: csr(dense(3, 2, 4, 5), mask(4, 5, items=3)[:, None]),
            ValueError,
            "flatten the batch",
        ),
    ],
)
def test_a_bad_tensor_is_named(make, error, message):
    with pytest.raises(error, match=f"^matmul: argument 'a': .*{message}"):
        ft.matmul(make(), dense(5, 2))


def test_what_pytorch_cannot_hold_or_ferrule_lacks_is_named():
    with pytest.raises(ValueError, match="from_dense: the result: .* from 1 to 2 entries"):
        ft.from_dense(torch.tensor([[[1.0, 0]], [[1, 1]]]))
    with pytest.raises(TypeError, match="astype: argument 'dtype'.*int16"):
        ft.astype(dense(2), torch.int16)
    with pytest.raises(ValueError, match=r"with_values: argument 'v': got shape \[7\]"):
        ft.with_values(csr(dense(3, 4, 5), mask(4, 5, items=3)), dense(7))
    with pytest.raises(TypeError, match="values: argument 'a'"):
        ft.values(dense(4, 5))
    with pytest.raises(TypeError, match="with_values: argument 'a'"):
        ft.with_values(dense(4, 5), dense(20))
