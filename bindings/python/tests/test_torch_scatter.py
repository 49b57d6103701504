"""ferrule.torch.scatter against loops over the segments, and against torch_scatter if installed."""

import inspect

import pytest
from with_torch import close, dense, torch

from ferrule.torch import scatter  # isort: skip

SIZE = 5
INDEX = torch.tensor([3, 0, 0, 3, 1, 3, 0])
# Shapes of src, each with its axis.
SOURCES = [((7,), 0), ((7, 6), 0), ((2, 7, 3), 1), ((5, 7), -1)]
BY_SEGMENT = {
    "sum": lambda x: x.sum(0),
    "mul": lambda x: x.prod(0),
    "mean": lambda x: x.sum(0) / max(len(x), 1),
    "max": lambda x: x.max(0)[0] if len(x) else x.sum(0),
    "min": lambda x: x.min(0)[0] if len(x) else x.sum(0),
    "logsumexp": lambda x: x.logsumexp(0) if len(x) else x.sum(0),
}


def by_loop(function, src, dim, index=INDEX):
    rows = src.movedim(dim, 0)
    return torch.stack([function(rows[index == i]) for i in range(SIZE)]).movedim(0, dim)


def with_gradient(function, src):
    src = src.clone().requires_grad_()
    found = function(src)
    found = found[0] if isinstance(found, tuple) else found
    return found, torch.autograd.grad((found * dense(*found.shape, seed=9)).sum(), src)


def indices_for(src, dim):
    """The same index as a vector, expanded, and with an element for each."""
    expanded = INDEX.view(-1, *[1] * (src.ndim - 1 - dim % src.ndim)).expand(src.shape)
    return INDEX, expanded, expanded.contiguous()


@pytest.mark.parametrize(("shape", "dim"), SOURCES)
@pytest.mark.parametrize("how", BY_SEGMENT)
def test_reductions(shape, dim, how):
    src = dense(*shape).round(decimals=0) + 0.5  # With ties, of which the first gets the gradient.
    expected = with_gradient(lambda x: by_loop(BY_SEGMENT[how], x, dim), src)
    for index in indices_for(src, dim):
        function = getattr(scatter, f"scatter_{how}")
        close(
            with_gradient(lambda x, i=index, f=function: f(x, i, dim, dim_size=SIZE), src), expected
        )
        if how != "logsumexp":
            close(scatter(src, index, dim, reduce=how), expected[0].narrow(dim, 0, 4))


@pytest.mark.parametrize(("shape", "dim"), SOURCES)
def test_softmaxes_and_deviations(shape, dim):
    src = dense(*shape)
    logs = src - by_loop(BY_SEGMENT["logsumexp"], src, dim).index_select(dim, INDEX)
    deviations = by_loop(lambda x: x.std(0) if len(x) > 1 else 0 * x.sum(0), src, dim)
    for index in indices_for(src, dim):
        close(scatter.scatter_log_softmax(src, index, dim), logs)
        close(scatter.scatter_softmax(src, index, dim), logs.exp())
        close(scatter.scatter_std(src, index, dim, dim_size=SIZE), deviations, rtol=1e-5, atol=0)


@pytest.mark.parametrize("how", ["sum", "mean", "max", "std", "softmax", "log_softmax"])
def test_the_source_may_change_before_the_backward_pass_and_calls_compile(how):
    def function(x):
        return getattr(scatter, f"scatter_{how}")(x, INDEX % 2, 0, dim_size=2)

    def changing(x):
        x = x * 1
        result = function(x)
        x += 1
        return result

    expected = with_gradient(function, dense(7, 6))
    close(with_gradient(changing, dense(7, 6)), expected)
    torch.compiler.reset()
    compiled = torch.compile(function, backend="ferrule", fullgraph=True)
    close(with_gradient(compiled, dense(7, 6)), expected)


def test_a_segment_that_is_all_masked_keeps_minus_infinity():
    masked = torch.full((7,), -torch.inf)
    close(scatter.scatter_log_softmax(masked, INDEX), masked)


def test_positions_of_extremes_and_out():
    src = torch.tensor([1.0, 2, 2, torch.nan, -torch.inf, 0, -1])
    close(
        scatter.scatter_max(src, INDEX), (torch.tensor([2.0, 0, 0, 1]), torch.tensor([1, 7, 7, 0]))
    )
    out = torch.tensor([3.0, -1, -2, 0])
    values, places = scatter.scatter_max(src, INDEX, out=out)
    assert values is out
    assert (out.tolist(), places.tolist()) == ([3, -1, -2, 1], [7, 7, 7, 0])
    whole = torch.tensor([1, -2, -2, 5, 4, 2, 0])
    assert scatter.scatter_mean(whole, INDEX).tolist() == [-2, 4, 0, 2]
    assert scatter.scatter_add(whole, INDEX, out=torch.ones(4).long()).tolist() == [-3, 5, 1, 9]
    assert scatter(torch.ones(0, 6), INDEX[:0], 0, reduce="max").shape == (0, 6)


@pytest.mark.parametrize("how", ["sum", "mean", "min", "max"])
def test_sorted_segments(how):
    index, pointers = INDEX.sort()[0], torch.tensor([0, 3, 4, 4, 7, 7])
    for src, dim in (dense(7, 6), 0), (dense(2, 7, 3), 1):
        expected = by_loop(BY_SEGMENT[how], src, dim, index)
        coo, csr = (x.view(*[1] * dim, -1) for x in (index, pointers))
        close(scatter.segment_coo(src, coo, dim_size=SIZE, reduce=how), expected)
        close(scatter.segment_csr(src, csr, reduce=how), expected)
        close(scatter.segment_csr(src, csr[..., 1:3], reduce=how), expected.narrow(dim, 1, 1))
        close(scatter.gather_coo(expected, coo), expected.index_select(dim, index))
        close(scatter.gather_csr(expected, csr), expected.index_select(dim, index))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: scatter(x, INDEX[1:], 0), "'index': got shape"),
        (lambda x: scatter(x, INDEX.double(), 0), "'index': got dtype"),
        (lambda x: scatter(x, INDEX, 0, dim_size=3), "index 3"),
        (lambda x: scatter(x, -INDEX, 0, dim_size=3), "index -3"),
        (lambda x: scatter(x, INDEX, 2), "'dim'"),
        (lambda x: scatter(x, INDEX, 0, x[:, :1]), "'out': got shape"),
        (lambda x: scatter(x, INDEX, 0, reduce="median"), "'reduce'"),
        (lambda x: scatter.segment_csr(x, torch.tensor([0, 8])), "'indptr'"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises((ValueError, TypeError, IndexError), match=message):
        call(dense(7, 6))


@pytest.mark.thorough
@pytest.mark.parametrize("name", scatter.__all__)
def test_torch_scatter_agrees(name):
    theirs = getattr(pytest.importorskip("torch_scatter"), name)
    ours = getattr(scatter, name)
    signatures = [inspect.signature(f).parameters.values() for f in (ours, theirs)]
    assert len({tuple((p.name, p.default) for p in signature) for signature in signatures}) == 1
    for shape, dim in SOURCES:
        src, dim = dense(*shape).round(decimals=0) + 0.5, dim % len(shape)
        given = [INDEX, dim]
        if not name.startswith("scatter"):
            line = torch.tensor([0, 3, 4, 4, 7, 7, 7, 7]) if "csr" in name else INDEX.sort()[0]
            given = [line.expand(*shape[:dim], -1).contiguous()]
        if name != "scatter_std":  # The gradient of a deviation of 0 is NaN or not by chance.
            close(*(with_gradient(lambda x, f=f, a=given: f(x, *a), src) for f in (ours, theirs)))
        for x in [src, (2 * src).long()][: 1 if name.endswith(("softmax", "exp", "std")) else 2]:
            expected = theirs(x, *given)
            close(ours(x, *given), expected)
            # Where nothing beats `out`, theirs give a stale position, or 0 for a logsumexp.
            if not name.endswith(("softmax", "logsumexp")):
                first = expected[0] if isinstance(expected, tuple) else expected
                outs = [dense(*first.shape, seed=4).abs().to(x.dtype) for _ in range(2)]
                found = ours(x, *given, out=outs[0]), theirs(x, *given, out=outs[1])
                close(*(outs if name.endswith(("min_coo", "max_coo")) else found))
                close(*outs)
