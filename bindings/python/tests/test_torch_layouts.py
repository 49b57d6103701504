"""COO and CSC tensors, and tensors whose entries repeat."""

import pytest
from with_torch import close, csr, dense, from_parts, ft, mask, torch

import ferrule as fr

LAYOUTS = [torch.sparse_coo, torch.sparse_csc]
CALLS = {
    "matmul": lambda a: ft.matmul(a, dense(4, 3)),
    "on the right": lambda a: ft.matmul(dense(3, 5), a),
    "max": lambda a: ft.spmm(a, dense(4, 3), "max"),
    "mean": lambda a: ft.spmm(a, dense(4, 3), "mean"),
    "used twice": lambda a: ft.to_dense(ft.matmul(a, ft.transpose(a))),
    "softmax": lambda a: ft.to_dense(ft.softmax(a)),
    "sum": lambda a: ft.sum(a, -1),
    "as a pattern": lambda a: ft.to_dense(ft.add(a, ft.sddmm(a, dense(5, 2), dense(2, 4)))),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("items", [None, 3])
@pytest.mark.parametrize("call", CALLS)
def test_the_gradient_has_the_inputs_layout(layout, items, call):
    where = mask(5, 4, items=items)
    full = dense(*where.shape) * where
    given, by_rows = full.to_sparse(layout=layout), csr(full, where)
    results = []
    for a in given.requires_grad_(), by_rows.requires_grad_():
        for _ in range(2):  # The second adds into the first one's gradient.
            y = CALLS[call](a)
            y.backward(dense(*y.shape))
        results.append((y, a.grad.to_dense()))
    close(*results)
    assert given.grad.layout is layout


@pytest.mark.parametrize("layout", LAYOUTS)
def test_values_are_in_the_tensors_own_order(layout):
    a = (dense(5, 4) * mask(5, 4)).to_sparse(layout=layout)
    close(ft.values(a), a.values())
    close(ft.with_values(a, 2 * a.values()).to_dense(), 2 * a.to_dense())


def test_an_uncoalesced_tensor_gives_each_triplet_its_gradient():
    indices, found = torch.tensor([[1, 0, 1, 1], [2, 1, 0, 2]]), []
    for multiply in ft.matmul, lambda a, x: a.to_dense() @ x:
        values = dense(4).requires_grad_()
        y = multiply(
            torch.sparse_coo_tensor(indices, values, (2, 3), check_invariants=True), dense(3, 2)
        )
        found.append((y, *torch.autograd.grad(y, values, dense(2, 2))))
    close(*found)


@pytest.mark.parametrize("index", [-1, 3])
def test_a_triplet_out_of_range_is_named(index):
    a = torch.sparse_coo_tensor([[0], [index]], [1.0], (2, 3), check_invariants=False)
    with pytest.raises(ValueError, match="matmul: argument 'a': .* out of range along axis 1"):
        ft.matmul(a, torch.ones(3))


@pytest.mark.parametrize(
    ("reduce", "by_edges", "added_up"),
    [("sum", 10.5, 10.5), ("mean", 3.5, 5.25), ("max", 4.5, 6), ("min", 3, 4.5)],
)
def test_repeated_edges_count_each(reduce, by_edges, added_up):
    parts, x = ([0, 3], [0, 0, 1], [1.0, 1, 1]), torch.tensor([3, 4.5])
    assert ft.spmm(from_parts(*parts, (1, 2)), x, reduce).tolist() == [by_edges]
    assert fr.spmm(fr.CSR(parts[::-1], (1, 2)), x.double(), reduce).tolist() == [added_up]


@pytest.mark.parametrize("reduce", ["mean", "max", "min"])
@pytest.mark.parametrize("layout", [torch.sparse_csr, torch.sparse_csc])
def test_a_multigraph_has_the_gradients_of_its_edges(reduce, layout):
    torch.manual_seed(0)
    rows, cols = torch.randint(5, (40,)), torch.randint(4, (40,))
    major, minor = (rows, cols) if layout is torch.sparse_csr else (cols, rows)
    order = major.argsort(stable=True)
    pointers = torch.nn.functional.pad(major.bincount().cumsum(0), (1, 0))
    weights, x = dense(40).requires_grad_(), dense(4, 3).requires_grad_()
    a = torch.sparse_compressed_tensor(
        pointers,
        minor[order],
        weights.detach()[order],
        (5, 4),
        layout=layout,
        check_invariants=False,
    ).requires_grad_()
    expected = x.new_zeros(5, 3).scatter_reduce(
        0,
        rows[:, None].expand(-1, 3),
        weights[:, None] * x[cols],
        reduce if reduce == "mean" else f"a{reduce}",
        include_self=False,
    )
    y = ft.spmm(a, x, reduce)
    close(y, expected)
    da, dx = torch.autograd.grad(y, (a, x), dense(5, 3))
    d_weights, expected_dx = torch.autograd.grad(expected, (weights, x), dense(5, 3))
    assert da.layout is layout
    close((da.values(), dx), (d_weights[order], expected_dx))


def test_values_in_the_order_of_unsorted_triplets_are_refused():
    a = torch.sparse_coo_tensor([[1, 0], [0, 1]], [10.0, 20], (2, 2), check_invariants=True)
    for call, *others in [ft.values], [ft.with_values, dense(2)], [ft.compress, dense(2) > 0]:
        with pytest.raises(ValueError, match="expected a coalesced one"):
            call(a, *others)


def test_many_repeats_of_a_triplet_do_not_drift():
    indices, values = torch.zeros(2, 1 << 20, dtype=torch.int64), torch.full((1 << 20,), 0.1)
    a = torch.sparse_coo_tensor(indices, values, (1, 1), check_invariants=True)
    close(ft.to_dense(a).item(), 0.1 * (1 << 20), rtol=1e-6, atol=0)


def test_the_gradients_of_repeated_edges_add_up_edge_by_edge():
    a, x = (
        from_parts([0, 3], [0, 0, 1], [1.0, 1, 1], (1, 2)).requires_grad_(),
        torch.tensor([3.0, 6]),
    )
    for _ in range(2):
        (ft.spmm(a, x, "mean") + ft.spmm(a, x, "max")).backward()
    assert a.grad.values().tolist() == [2, 2, 16]
