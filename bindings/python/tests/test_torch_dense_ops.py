"""Each dense op of ferrule.torch, and its gradients, against PyTorch's own."""

import pytest
from with_torch import close, dense, ft, torch

F = torch.nn.functional
PICKS = torch.tensor([[3, 0], [1, 1], [2, 0], [0, 3]])
UNARY = (
    "negative abs sign square sqrt rsqrt reciprocal exp expm1 log log2 log1p sin cos tan arctan "
    "tanh erf lgamma digamma nan_to_num sigmoid sum mean prod max min tril triu log10 sinh cosh "
    "arcsinh erfc floor"
)
# The number of 4 x 5 operands, our call and PyTorch's.
CASES = {
    **{name: (1, getattr(ft, name), getattr(torch, name)) for name in UNARY.split()},
    **{n: (1, getattr(ft, n), getattr(F, n)) for n in ("leaky_relu", "silu", "softplus", "gelu")},
    **{n: (2, getattr(ft, n), getattr(torch, n)) for n in ("divide", "maximum", "minimum")},
    **{
        name: (2, getattr(ft, name), getattr(F, name))
        for name in ("linear", "mse_loss", "huber_loss", "binary_cross_entropy_with_logits")
    },
    **{n: (1, getattr(ft, n), getattr(F, n)) for n in ("elu", "mish", "hardswish", "hardsigmoid")},
    **{n: (2, getattr(ft, n), getattr(torch, n)) for n in ("arctan2", "hypot", "logaddexp")},
    "cumsum": (1, lambda x: ft.cumsum(x, 1), lambda x: x.cumsum(1)),
    "cumprod": (1, lambda x: ft.cumprod(x, 0), lambda x: x.cumprod(0)),
    "sort": (1, ft.sort, lambda x: x.sort(stable=True)[0]),
    "group_norm": (1, lambda x: ft.group_norm(x, 1), lambda x: F.group_norm(x, 1)),
    "max_pool1d": (1, lambda x: ft.max_pool1d(x, 2), lambda x: F.max_pool1d(x, 2)),
    "conv3d": (
        2,
        lambda x, w: ft.conv3d(x.view(1, 2, 2, 5), w.view(2, 1, 1, 2, 5), padding=1),
        lambda x, w: F.conv3d(x.view(1, 2, 2, 5), w.view(2, 1, 1, 2, 5), padding=1),
    ),
    "scatter_reduce": (
        2,
        lambda x, v: ft.scatter_reduce(x, PICKS, v[:, :2], "max", 1),
        lambda x, v: x.scatter_reduce(1, PICKS, v[:, :2], "amax"),
    ),
    "power": (2, ft.power, torch.pow),
    "clip": (1, lambda x: ft.clip(x, 0.5, 0.75), lambda x: x.clip(0.5, 0.75)),
    "where": (2, lambda a, b: ft.where(ft.less(a, b), a, b), lambda a, b: a.where(a < b, b)),
    "polygamma": (1, lambda x: ft.polygamma(x, 2), lambda x: x.polygamma(2)),
    "prelu": (2, lambda x, w: ft.prelu(-x, w[0]), lambda x, w: F.prelu(-x, w[0])),
    "softmax": (1, ft.softmax, lambda x: x.softmax(-1)),
    "log_softmax": (1, lambda x: ft.log_softmax(x, 0), lambda x: x.log_softmax(0)),
    "var": (1, lambda x: ft.var(x, 0, ddof=1), lambda x: x.var(0)),
    "std": (1, ft.std, lambda x: x.std(correction=0)),
    "logsumexp": (1, lambda x: ft.logsumexp(x, 1), lambda x: x.logsumexp(1)),
    "copy": (1, ft.copy, torch.clone),
    "concatenate": (2, lambda a, b: ft.concatenate([a, b, a]), lambda a, b: torch.cat([a, b, a])),
    "pad": (
        1,
        lambda x: ft.pad(x, [(0, 0), (1, 2)], "reflect"),
        lambda x: F.pad(x, (1, 2), "reflect"),
    ),
    "roll": (1, lambda x: ft.roll(x, 2, 1), lambda x: x.roll(2, 1)),
    "take_along_axis": (1, lambda x: ft.take_along_axis(x, PICKS), lambda x: x.gather(1, PICKS)),
    "scatter_add": (
        2,
        lambda x, v: ft.scatter_add(x, PICKS, v[:, :2], 1),
        lambda x, v: x.scatter_add(1, PICKS, v[:, :2]),
    ),
    "topk": (1, lambda x: ft.topk(x, 2)[0], lambda x: x.topk(2)[0]),
    "linear relu": (
        3,
        lambda x, w, b: ft.linear(x, w - 0.7, b[:, 0], "relu"),
        lambda x, w, b: F.linear(x, w - 0.7, b[:, 0]).relu(),
    ),
    "cross_entropy": (2, ft.cross_entropy, F.cross_entropy),
}


@pytest.mark.parametrize("kind", [torch.float64, torch.float32, torch.bfloat16, torch.float16])
@pytest.mark.parametrize("name", CASES)
def test_the_result_and_the_gradients(name, kind):
    count, ours, theirs = CASES[name]
    leaves = [(0.2 + dense(4, 5, seed=i).sigmoid()).to(kind).requires_grad_() for i in range(count)]
    wide = [x.detach().double().requires_grad_() for x in leaves]
    result, expected = ours(*leaves), theirs(*wide)
    assert result.dtype == kind
    weights = dense(*expected.shape, seed=9).to(kind)
    found = [result, *torch.autograd.grad(result, leaves, weights)]
    wanted = [expected, *torch.autograd.grad(expected, wide, weights.double())]
    # PyTorch's trigamma has only nine digits, and its slope of hardsigmoid seven.
    tolerance = max(16 * torch.finfo(kind).eps, {"digamma": 1e-8, "hardsigmoid": 1e-7}.get(name, 0))
    close([x.double() for x in found], wanted, rtol=tolerance, atol=tolerance)


def test_later_results_have_no_gradient():
    x = dense(4, 5).requires_grad_()
    values, indices = ft.topk(x, 2)
    assert values.requires_grad
    assert not indices.requires_grad
    close(indices, x.topk(2)[1])


def test_a_step_updates_a_parameter_in_place():
    param = torch.nn.Parameter(dense(4, 5))
    expected = param.detach() - 0.5
    with torch.no_grad():
        ft.sgd_step(param, torch.ones_like(param), lr=0.5)
    close(param.detach(), expected)


def test_numbers_alone_have_the_default_dtype():
    close(ft.where(PICKS > 1, 1.5, 0), torch.where(PICKS > 1, 1.5, 0))
    assert ft.where(PICKS > 1, 1.5, 0).dtype is torch.float32


def test_ops_without_inputs_make_tensors_in_the_default_dtype():
    close(ft.zeros((2, 3)), torch.zeros(2, 3))
    close(ft.full(2, 7), torch.full((2,), 7))
    close(ft.arange(0, 2, 0.5), torch.arange(0, 2, 0.5))
    close(ft.eye(2, dtype=torch.bfloat16), torch.eye(2, dtype=torch.bfloat16))
    assert ft.normal(size=3, seed=1).dtype is torch.float32


def test_selections():
    close(ft.nonzero(PICKS), PICKS.nonzero(as_tuple=True))
    close(ft.unique(PICKS, return_counts=True), PICKS.unique(return_counts=True))


def test_lists_of_parameters_are_clipped_and_stepped():
    ours, theirs = ([torch.nn.Parameter(dense(n, 5, seed=n)) for n in (1, 4)] for _ in range(2))
    for param in *ours, *theirs:
        param.grad = param.detach().sin()
    grads = [param.grad for param in ours]
    with torch.no_grad():
        close(ft.clip_grad_norm(grads, 1), torch.nn.utils.clip_grad_norm_(theirs, 1))
        ft.sgd_step(ours, grads, lr=0.5)
    torch.optim.SGD(theirs, 0.5).step()
    close(ours, theirs)


def test_a_gradient_is_not_lost_through_an_attribute():
    x = dense(3).requires_grad_()
    with pytest.raises(RuntimeError, match="normal: argument 'loc': got a tensor that requires"):
        ft.normal(x[0], seed=1)
    with pytest.raises(RuntimeError, match="elu: argument 'alpha': got a tensor that requires"):
        ft.elu(x, x[0])
