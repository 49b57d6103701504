"""A pattern is checked once, and what is remembered of it is never stale and never leaks."""

import collections
import gc

import numpy as np
import pytest
from with_torch import close, csr, dense, from_parts, ft, mask, sparse, torch

import ferrule as fr
from ferrule.torch import _known, _patterns


@pytest.fixture
def work(monkeypatch):
    """Counts how often indices are checked, and copied for results."""
    counts = collections.Counter()

    def count(name, owner, attribute):
        original = getattr(owner, attribute)
        monkeypatch.setattr(owner, attribute, lambda *x: counts.update([name]) or original(*x))

    count("checked", _patterns.Source, "checked")
    count("copied", _patterns, "_copied")
    return counts


def attend(a, x):
    scores = ft.sddmm(a, x, x.mT)
    scores = ft.with_values(scores, torch.nn.functional.leaky_relu(ft.values(scores)))
    weights = ft.softmax(ft.add(scores, a))
    return ft.spmm(weights, x).sum() + ft.sum(weights) + ft.sum(a)


@pytest.mark.parametrize("items", [None, 3])
def test_training_checks_and_copies_the_indices_once(items, work):
    where = mask(6, 6, items=items)
    a = csr(dense(*where.shape), where).requires_grad_()
    x = dense(3, 6, 2).requires_grad_()
    for _ in range(3):
        attend(a, x).backward()
        assert ft.values(a.grad).shape == a.values().shape
    assert work == {"checked": 1, "copied": 2}  # Row pointers and columns.


def test_a_constant_is_copied_once(work):
    a, x = fr.CSR(dense(6, 6).numpy()), dense(6, 2).requires_grad_()
    for _ in range(3):
        attend(a, x).backward()
    assert work == {"copied": 2}


def test_new_tensors_on_the_same_indices_are_not_checked_again(work):
    crow, col = torch.tensor([0, 2]), torch.tensor([1, 0])
    for k in range(3):
        assert ft.values(from_parts(crow, col, [1.0, k], (1, 2))).tolist() == [1, k]
    assert work == {"checked": 1}


def test_new_values_cost_a_comparison_and_no_check(work):
    a = sparse(4, 5)
    for _ in range(3):
        close(ft.to_dense(a), a.to_dense())
        a.values().mul_(2)
    assert work == {"checked": 1}


@pytest.mark.parametrize("mode", [torch.enable_grad, torch.inference_mode])
@pytest.mark.parametrize(
    "change",
    [
        lambda a, crow, col: col[:1].fill_(1),
        lambda a, crow, col: crow[1:2].fill_(1),
        lambda a, crow, col: a.col_indices()[:1].fill_(1),
        lambda a, crow, col: col.numpy()[:1].fill(1),
        lambda a, crow, col: crow.data[1:2].fill_(1),
        lambda a, crow, col: a.crow_indices()[1:2].fill_(1),
        lambda a, crow, col: a.copy_(from_parts([0, 1, 3], [1, 0, 2], [7.0, 8, 9], (2, 4))),
        lambda a, crow, col: a.add_(from_parts([0, 1, 2], [1, 0], [7.0, 8], (2, 4))),
        lambda a, crow, col: a.zero_(),
    ],
)
def test_a_change_to_the_indices_is_seen(change, mode):
    with mode():
        crow, col = torch.tensor([0, 2, 3]), torch.tensor([0, 2, 3])
        a = from_parts(crow, col, [1.0, 2, 3], (2, 4))
        before = ft.to_dense(a)
        change(a, crow, col)
        close(ft.to_dense(a), a.to_dense())
        assert not torch.equal(a.to_dense(), before)


@pytest.mark.parametrize("length", [2, 100_003])
@pytest.mark.parametrize("layout", [torch.sparse_csr, torch.sparse_csc, torch.sparse_coo])
def test_indices_that_numpy_swaps_are_seen(length, layout):
    pairs, ones, at = np.tile(np.arange(length), (2, 1)), torch.ones(length), length // 2
    indices, size = torch.from_numpy(pairs), (length, length)
    if layout is torch.sparse_coo:
        a = torch.sparse_coo_tensor(indices, ones, size, check_invariants=False)
    else:
        parts = torch.arange(length + 1), indices[1], ones, size
        a = torch.sparse_compressed_tensor(*parts, layout=layout, check_invariants=False)
    x = torch.arange(1.0, length + 1)
    close(ft.matmul(a, x), x)
    pairs[1, at - 1 : at + 1] = at, at - 1
    close(ft.matmul(a, x), x[indices[1]])


def test_equal_versions_of_two_tensors_are_told_apart():
    crow, col = torch.tensor([0, 1]), torch.tensor([0])
    a, b = (from_parts(crow, col, [1.0], (1, 2)) for _ in range(2))
    assert ft.to_dense(a.mul_(2)).tolist() == [[2, 0]]
    b.col_indices().fill_(1)
    assert a._version == b._version
    assert ft.to_dense(b).tolist() == [[0, 1]]


def test_the_same_indices_under_another_shape_are_checked_again():
    crow, col = torch.tensor([0, 1]), torch.tensor([2])
    assert ft.to_dense(from_parts(crow, col, [1.0], (1, 3))).tolist() == [[0, 0, 1]]
    with pytest.raises(ValueError, match="indices"):
        ft.to_dense(from_parts(crow, col, [1.0], (1, 2)))


@pytest.mark.parametrize("mode", [torch.enable_grad, torch.inference_mode])
@pytest.mark.parametrize(
    "change",
    [
        lambda y: y.zero_(),
        lambda y: y.col_indices().fill_(1),
        lambda y: y.col_indices().data.fill_(1),
        lambda y: y.col_indices().numpy().fill(1),
        lambda y: np.from_dlpack(y.col_indices()).fill(1),
    ],
)
def test_a_change_to_a_result_is_seen_and_stays_in_it(change, mode):
    with mode():
        a = from_parts([0, 1], [0], [1.0], (1, 2))
        changed, sibling = ft.multiply(a, 2), ft.multiply(a, 1)
        change(changed)
        close(ft.to_dense(changed), changed.to_dense())
        for same in a, sibling, ft.multiply(a, 1):
            assert same.to_dense().tolist() == ft.to_dense(same).tolist() == [[1, 0]]


def test_a_reused_address_is_a_new_pattern():
    memory = torch.zeros(1, dtype=torch.int64).numpy()
    crow = torch.tensor([0, 1])
    for column in range(50):
        memory[0] = column
        assert ft.to_dense(from_parts(crow, memory, [1.0], (1, 50))).argmax() == column


def test_a_pattern_dies_with_its_tensors_without_the_collector():
    def alive():
        return len(_known._entries), sum(type(x) is _patterns.Pattern for x in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = alive()
        a, x = sparse(6, 6).requires_grad_(), dense(2, 6, 2).requires_grad_()
        attend(ft.matmul(a, a), x).backward()
        attend(fr.CSR(dense(6, 6).numpy()), x).backward()
        assert alive() > before
        del a, x
        assert alive() == before
    finally:
        gc.enable()
