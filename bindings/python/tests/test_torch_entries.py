"""What has one element for each entry keeps the order of the caller's tensor."""

import pytest
from with_torch import close, csr, dense, from_parts, ft, mask, torch

import ferrule as fr

X = torch.tensor([1.0, 10, 100])


def unsorted(values=(2.0, -3, 4)):
    return from_parts([0, 3], [2, 0, 1], values, (1, 3))


def test_a_gradient_passes_through_pytorchs_own_ops_on_unsorted_columns():
    a = unsorted().requires_grad_()
    positive = a.relu()
    (ft.matmul(positive, X) + ft.matmul(positive, X)).sum().backward()
    assert a.grad.to_dense().tolist() == [[0, 20, 200]]
    v = torch.ones(3, requires_grad=True)
    with pytest.raises(ValueError, match="unsorted columns"):
        ft.matmul(unsorted(v), X)
    ft.matmul(ft.with_values(unsorted(), v), X).sum().backward()
    assert v.grad.tolist() == [100, 1, 10]


def test_an_unsorted_parameter_is_updated_through_its_values():
    a = unsorted().requires_grad_()
    for _ in range(2):
        ft.matmul(a, X).sum().backward()
    with torch.no_grad():
        ft.values(a).sub_(ft.values(a.grad))
    assert a.detach().to_dense().tolist() == [[-5, -16, -198]]


@pytest.mark.parametrize("op", [ft.matmul, lambda a, x: a.to_dense() @ x])
def test_new_values_follow_unsorted_columns(op):
    a = unsorted().requires_grad_()
    v = torch.tensor([1.0, 2, 3], requires_grad=True)
    y = op(ft.with_values(a, ft.values(a) * v), X)
    y.sum().backward()
    assert y.tolist() == [314]
    assert v.grad.tolist() == [200, -3, 40]
    assert a.grad.to_dense().tolist() == [[2, 30, 100]]


def test_compress_follows_unsorted_columns():
    a = unsorted()
    assert ft.compress(a, a.values() > 0).to_dense().tolist() == [[0, 4, 2]]


@pytest.mark.parametrize("op", [ft.values, ft.softmax])
def test_duplicates_that_autograd_would_pair_by_position_are_refused(op):
    a = from_parts([0, 2], [1, 1], torch.ones(2, requires_grad=True), (1, 2))
    with pytest.raises(ValueError, match="duplicate entries"):
        op(a)


@pytest.mark.parametrize("items", [None, 3], ids=["heads", "stack"])
def test_compress_takes_a_mask_for_each_item_of_either_kind_of_batch(items):
    full, where = dense(3, 4, 5), mask(4, 5, items=items)
    a = csr(full, where).requires_grad_()
    least = ft.values(a).topk(2).values[:, -1:]
    kept = where & (full >= least[..., None])
    top = ft.compress(a, ft.values(a) >= least)
    close(ft.to_dense(top), full * kept)
    ft.sum(top).backward()
    close(ft.to_dense(a.grad), kept.to(full.dtype))
    assert ft.values(ft.compress(a, torch.arange(a._nnz()) < 3)).shape == (3, 3)
    with pytest.raises(ValueError, match="compress: argument 'keep': got shape"):
        ft.compress(a, torch.ones(2, 2, dtype=torch.bool))


def test_values_that_change_in_place_later_are_an_error_unless_they_are_a_leaf():
    v = torch.ones(3, requires_grad=True)
    edges = torch.ones(1, 3).to_sparse_csr()
    inner = v * 1
    stale, of_leaf = ft.with_values(edges, inner), ft.with_values(edges, v)
    inner.mul_(2)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        ft.matmul(stale, X).sum().backward()
    with torch.no_grad():
        v.mul_(2)
    ft.matmul(of_leaf, X).square().sum().backward()
    close(v.grad, 444 * X)


def test_a_stack_with_different_counts_is_refused_as_such():
    stack = fr.CSR.stack([fr.CSR(torch.ones(2, 2).numpy()), fr.CSR(torch.eye(2).numpy())])
    with pytest.raises(ValueError, match="items have from 2 to 4 entries"):
        ft.with_values(stack, torch.ones(6))
