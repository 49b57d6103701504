"""How ferrule.torch behaves in autograd's graph, and beside PyTorch's own ops."""

import copy
import io
import weakref

import pytest
from operands import in_child, linux_only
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

BATCHES = {"single": ((), None), "heads": ((3,), None), "stack": ((3,), 3)}


@pytest.mark.parametrize("batch", BATCHES)
@pytest.mark.parametrize("is_leaf", [True, False])
def test_gradients_add_up_within_a_pass_and_across_passes(batch, is_leaf, index):
    shape, items = BATCHES[batch]
    where = mask(4, 5, items=items)
    full, x = dense(*shape, 4, 5) * where, dense(5, 2)
    leaf = csr(full, where, getattr(torch, index)).requires_grad_()
    expected = (x.sum(1) + 2 * full + 1) * where
    for passes in 1, 2, 3:
        a = leaf if is_leaf else ft.multiply(leaf, 1)
        a.retain_grad()
        (ft.matmul(a, x).sum() + ft.values(a).square().sum() + a.values().sum()).backward()
        assert type(leaf.grad) is torch.Tensor
        assert_same_pattern(leaf.grad, leaf)
        close(leaf.grad.to_dense(), passes * expected)
        close(a.grad.to_dense(), (passes if is_leaf else 1) * expected)


@pytest.mark.parametrize("batch", [(), (3,)])
def test_a_zeroed_gradient_takes_the_next(batch):
    a = sparse(*batch, 4, 5).requires_grad_()
    before = a.detach().clone()
    for _ in range(3):
        if a.grad is not None:
            a.grad.zero_()
        ft.values(a).square().sum().backward()
        assert_same_pattern(a.grad, before)
        close(a.grad.values(), 2 * before.values())
    close(a.detach().to_dense(), before.to_dense())


def test_a_stack_whose_items_agree_meets_a_batch_with_one_pattern():
    where = mask(4, 5)
    x = (dense(3, 4, 5) * where).requires_grad_()
    stack, heads = ft.from_dense(x), csr(x, where).requires_grad_()
    total = ft.values(ft.multiply(stack, heads)).sum()
    torch.autograd.backward([total, stack], [None, heads.detach().clone()])
    close(x.grad, 2 * x.detach())
    close(heads.grad.to_dense(), x.detach())


def test_a_gradient_grows_to_the_union_of_its_patterns():
    a = sparse(4, 5).requires_grad_()
    first = torch.eye(4, 5, dtype=a.dtype)
    a.grad = first.to_sparse_csr()
    ft.sum(a).backward()
    assert_sound(a.grad)
    close(a.grad.to_dense(), first + mask(4, 5))


def test_an_optimizer_of_pytorch_trains_a_sparse_parameter():
    a = torch.nn.Parameter(sparse(4, 5))
    before = a.detach().to_dense()
    optimizer = torch.optim.SGD([a], lr=0.25)
    for _ in range(3):
        optimizer.zero_grad()
        ft.sum(ft.multiply(a, a)).backward()
        optimizer.step()
    close(a.detach().to_dense(), before / 8)


@pytest.mark.parametrize(
    "use",
    [
        lambda a: a.to_dense(),
        lambda a: a @ dense(5, 2),
        lambda a: torch.sparse.mm(a, dense(5, 2)),
        lambda a: (a * 2).to_dense(),
        lambda a: (a + a).to_dense(),
        lambda a: a.sum(),
    ],
)
def test_pytorch_differentiates_through_a_sparse_result(use):
    where = mask(4, 5)
    ours, theirs = (dense(4, 3).requires_grad_() for _ in range(2))
    y = dense(3, 5)
    use(ft.sddmm(sparse(4, 5), ours, y)).square().sum().backward()
    use(theirs @ y * where).square().sum().backward()
    close(ours.grad, theirs.grad)


@pytest.mark.parametrize(
    "use",
    [
        lambda a: torch.sparse.mm(a, dense(300, 8), "amax"),
        lambda a: torch.sparse.sampled_addmm(a, dense(400, 2), dense(2, 300)),
        lambda a: a @ dense(300),
        lambda a: a @ sparse(300, 7),
        lambda a: dense(400, 300) + a,
        lambda a: a * dense(400, 300),
        lambda a: a.sum(0, keepdim=True),
        lambda a: a.sum(1, keepdim=True),
        lambda a: a.to_sparse(),
        lambda a: a.to_sparse_csc(),
        lambda a: a.to_sparse_bsr((2, 2)),
        lambda a: a.t(),
        lambda a: a[3],
        lambda a: a.sin_(),
        lambda a: a.float(),
        copy.copy,
    ],
)
def test_pytorch_computes_on_a_sparse_result(use):
    a = sparse(400, 300)
    close(use(ft.multiply(a, 1)).to_dense(), use(a).to_dense())


@pytest.mark.parametrize("layout", [torch.strided, torch.sparse_csr, torch.sparse_coo])
@pytest.mark.parametrize("op", [lambda a, v: ft.multiply(ft.with_values(a, v), 1), ft.with_values])
def test_a_cotangent_is_read_at_the_entries(op, layout):
    a = sparse(4, 5)
    v, upstream = a.values().clone().requires_grad_(), dense(4, 5) * mask(4, 5, seed=3)
    op(a, v).backward(upstream if layout is torch.strided else upstream.to_sparse(layout=layout))
    close(v.grad, upstream[mask(4, 5)])


def test_a_dense_result_takes_a_sparse_cotangent():
    x = dense(4, 5).requires_grad_()
    torch.nn.functional.embedding(torch.tensor([1, 1]), ft.add(x, 1), sparse=True).sum().backward()
    assert x.grad.sum(1).tolist() == [0, 10, 0, 0]


def test_a_sparse_gradient_is_an_ordinary_tensor_to_its_user():
    a = sparse(4, 5).requires_grad_()
    (gradient,) = torch.autograd.grad(ft.sum(ft.multiply(a, 3)), a)
    file = io.BytesIO()
    torch.save([gradient, ft.multiply(gradient, 1)], file)
    file.seek(0)
    for same in (
        *torch.load(file),
        copy.deepcopy(gradient),
        gradient.detach(),
        gradient + 0 * gradient,
    ):
        assert_sound(same)
        close(same.to_dense(), 3 * mask(4, 5).double())
    assert repr(gradient).startswith("tensor(crow_indices")
    close(ft.values(gradient.mul_(2)), torch.full_like(a.values(), 6))


def test_values_are_shared():
    a, v = sparse(2, 4, 5), dense(3, 2 * sparse(4, 5)._nnz())[:, ::2]
    assert ft.values(a).data_ptr() == a.values().data_ptr()
    assert ft.values(a.requires_grad_()).data_ptr() == a.values().data_ptr()
    assert ft.with_values(a, v).values().data_ptr() == v.data_ptr()


@pytest.mark.parametrize(
    "change",
    [
        lambda a, v, x: x.add_(1),
        lambda a, v, x: v.add_(1),
        lambda a, v, x: a.mul_(2),
        lambda a, v, x: ft.values(a).add_(1),
        lambda a, v, x: ft.relu(x, out=x),
        lambda a, v, x: ft.softmax(a, out=a),
        lambda a, v, x: ft.adam_step(x, x.clone(), torch.zeros_like(x), torch.zeros_like(x), 1),
    ],
)
def test_a_change_to_a_saved_tensor_is_detected(change):
    v, x = sparse(4, 5).values().clone(), dense(5, 2).requires_grad_()
    a = ft.with_values(sparse(4, 5), v)
    loss = ft.matmul(a, x).sum()
    with torch.no_grad():
        change(a, v, x)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_a_tensor_that_the_gradient_does_not_read_may_change_or_die():
    x = dense(4).requires_grad_()
    y = x * 1
    z, storage = ft.add(y, 1), weakref.ref(y.untyped_storage())
    y.zero_()
    del y
    assert storage() is None
    z.mul_(2).sum().backward()
    assert x.grad.tolist() == [2] * 4


def test_the_backward_pass_frees_what_was_saved():
    y = dense(4).requires_grad_() * 1
    loss, storage = ft.relu(y).sum(), weakref.ref(y.untyped_storage())
    del y
    loss.backward(retain_graph=True)
    assert storage() is not None
    loss.backward()
    assert storage() is None


def test_checkpointing_recomputes_what_was_saved():
    from torch.utils.checkpoint import checkpoint

    def block(x):
        return ft.spmm(ft.softmax(ft.sddmm(sparse(4, 4), x, x.mT)), x).sum()

    x = dense(4, 3).requires_grad_()
    gradient = torch.autograd.grad(checkpoint(block, x, use_reentrant=False), x)
    close(gradient, torch.autograd.grad(block(x), x))


@pytest.mark.parametrize("mode", [torch.no_grad, torch.inference_mode])
def test_without_gradients_no_graph_is_built(mode):
    a, x = sparse(4, 5).requires_grad_(), dense(5, 2).requires_grad_()
    with mode():
        y = ft.spmm(ft.with_values(a, ft.values(ft.add(a, sparse(4, 5)))), x)
    assert not y.requires_grad
    close(y, 2 * a.detach().to_dense() @ x.detach())
    ft.spmm(ft.multiply(a, 2), x).sum().backward()  # The pattern that was checked in that mode.
    close(x.grad, 2 * a.detach().to_dense().sum(0)[:, None].expand(5, 2))


def test_adam_step_follows_pytorch():
    ours, theirs = (dense(4, 5).requires_grad_() for _ in range(2))
    optimizer = torch.optim.Adam([theirs], lr=0.1)
    m, v = torch.zeros_like(ours), torch.zeros_like(ours)
    for step in 1, 2, 3:
        theirs.grad = gradient = dense(4, 5, seed=step)
        optimizer.step()
        with torch.no_grad():
            assert ft.adam_step(ours, gradient, m, v, step, lr=0.1) is None
    close(ours, theirs)
    assert [x._version for x in (ours, gradient, m, v)] == [3, 0, 3, 3]


def test_out_is_written_and_returned():
    a, out = sparse(4, 5), dense(5, 4).mT
    assert ft.to_dense(a, out=out) is out
    close(out, a.to_dense())
    assert ft.multiply(a, 2, out=a) is a
    close(a.to_dense(), 2 * out)
    close(ft.values(a, out=torch.empty_like(a.values())), a.values())


def test_a_write_that_would_be_lost_or_unseen_is_refused():
    x = dense(4).requires_grad_()
    with pytest.raises(RuntimeError, match="adam_step: .*torch.no_grad"):
        ft.adam_step(x, dense(4), dense(4), dense(4), 1)
    with pytest.raises(RuntimeError, match="relu: .*'out'"):
        ft.relu(x, out=dense(4))
    with torch.inference_mode():
        frozen = dense(4)
    with pytest.raises(RuntimeError, match="relu: argument 'out': an inference tensor"):
        ft.relu(dense(4), out=frozen)
    unsorted = from_parts([0, 2], [1, 0], [1.0, 2], (1, 2))
    with pytest.raises(ValueError, match="softmax: argument 'out': expected sorted"):
        ft.softmax(unsorted, out=unsorted)


@pytest.mark.parametrize(
    "function",
    [
        lambda x: ft.matmul(x, x),
        lambda x: ft.add(x, 1).square().sum(),
        lambda x: ft.sum(ft.softmax(ft.from_dense(x[None]))),
        lambda x: ft.values(ft.with_values(csr(dense(1, 4), torch.tensor(True)), x)).square().sum(),
    ],
)
def test_second_derivatives_pass_through_sparse_tensors_too(function):
    x = dense(4).requires_grad_()
    assert torch.autograd.gradgradcheck(lambda y: function(y) ** 2, x)


@pytest.mark.parametrize("layout", ["to_sparse_csr", "to_sparse_csc", "to_sparse_coo"])
def test_a_second_derivative_for_a_sparse_leaf(layout):
    where, x = mask(4, 5), dense(5, 2).requires_grad_()
    full = (dense(4, 5) * where).requires_grad_()
    a = getattr(full.detach(), layout)().requires_grad_()
    found = []
    for matrix, product in (a, ft.matmul), (full, torch.matmul):
        (dx,) = torch.autograd.grad(product(matrix, x).tanh().sum(), x, create_graph=True)
        found.append(torch.autograd.grad(dx.square().sum(), matrix)[0])
    close(found[0].to_dense(), found[1] * where)


def test_torch_compile_runs_around_an_op():
    def function(x):
        weights = ft.with_values(a, ft.values(a).exp())
        return ft.relu(ft.matmul(weights, x * 2)).square().sum()

    a, x = sparse(4, 5), dense(5, 2).requires_grad_()
    compiled = torch.compile(function, backend="aot_eager")
    close(torch.autograd.grad(compiled(x), x), torch.autograd.grad(function(x), x))


@linux_only
def test_nothing_dense_of_a_sparse_shape_is_made():
    source = """
        import resource, warnings
        warnings.simplefilter("ignore")
        n = 1_000_000  # A dense matrix would take 4 TB.
        a = torch.sparse_csr_tensor(torch.arange(n + 1), torch.arange(n), torch.full((n,), 3.0))
        x = torch.ones(n, 2, requires_grad=True)
        a.requires_grad_()
        before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        for _ in range(2):
            scores = ft.sddmm(a, x, x.mT)
            weights = ft.softmax(ft.with_values(scores, ft.values(scores).tanh()))
            (ft.spmm(ft.multiply(weights, a), x).sum() + ft.sum(a)).backward()
        grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
        print(ft.values(a.grad).unique().item(), x.grad.unique().item(), grown < 500_000)
    """
    assert in_child(source, imports="torch, ferrule.torch as ft") == "6.0 6.0 True"
