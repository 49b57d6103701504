"""The losses and the optimizers against PyTorch's in float64."""

import numpy as np
import pytest
from dense import FLOATS, array, assert_close, assert_gradient, cases, exact, relaid, values
from with_torch import torch

import ferrule as fr

pytestmark = pytest.mark.usefixtures("backend")
each_float = pytest.mark.parametrize("kind", FLOATS)
each_reduction = pytest.mark.parametrize("reduction", ["none", "mean", "sum"])


def tensor(x):
    if not isinstance(x, np.ndarray):
        return x
    return torch.from_numpy(x.astype("int64") if x.dtype.kind == "i" else exact(x))


def check_loss(name, x, target, **options):
    op, theirs = getattr(fr, name), getattr(torch.nn.functional, name)
    expected = theirs(
        tensor(x), tensor(target), **{k: tensor(v) for k, v in options.items()}
    ).numpy()
    epsilons = 0.51 if x.itemsize == 2 else 16
    assert_close(op(x, target, **options), expected, x.dtype, epsilons, 1 + abs(expected))
    if x.dtype == "float64" and np.isfinite(expected).all():
        assert_gradient(op, x, target, **options)


@each_float
@each_reduction
def test_the_elementwise_losses(kind, reduction):
    for rng, shape in cases(each=1, most=300):
        x, target = array(rng, shape, kind, -5, 5), array(rng, shape, kind, 0, 1)
        check_loss("mse_loss", x, target, reduction=reduction)
        check_loss("huber_loss", x, target, reduction=reduction, delta=1.5)
        name = "binary_cross_entropy_with_logits"
        check_loss(name, x, target, reduction=reduction)
        weight, pos_weight = array(rng, shape, kind, 0, 2), array(rng, shape[-1:], kind, 0, 2)
        check_loss(name, x, target, weight=weight, pos_weight=pos_weight, reduction=reduction)


@each_float
@each_reduction
@pytest.mark.parametrize("label_smoothing", [0, 0.2])
def test_cross_entropy(kind, reduction, label_smoothing):
    for rng, shape in cases(ranks=range(1, 7), most=300, empty=False):
        axis = min(1, len(shape) - 1)
        x, weight = array(rng, shape, kind), array(rng, (shape[axis],), kind, 0.5, 2)
        labels = array(rng, (*shape[:axis], *shape[axis + 1 :]), "int32", -1, shape[axis])
        options = {"reduction": reduction, "label_smoothing": label_smoothing}
        for weights in ({}, {"weight": weight}):
            check_loss("cross_entropy", x, labels, **weights, ignore_index=-1, **options)
            check_loss("cross_entropy", x, array(rng, shape, kind, 0, 0.1), **weights, **options)


DECAYING = {"weight_decay": 0.1, "maximize": True}
# PyTorch's class, the options of both, and the names of our states.
OPTIMIZERS = [
    ("SGD", {}, []),
    ("SGD", {"momentum": 0.9, "dampening": 0.3, **DECAYING}, ["velocity"]),
    ("SGD", {"momentum": 0.9, "nesterov": True}, ["velocity"]),
    ("Adam", {}, ["m", "v"]),
    ("Adam", {"betas": (0.5, 0.6), "amsgrad": True, "eps": 0.01, **DECAYING}, ["m", "v", "max_v"]),
    ("Adam", {"decoupled_weight_decay": True, **DECAYING}, ["m", "v"]),
    ("RMSprop", {}, ["square_avg"]),
    (
        "RMSprop",
        {"alpha": 0.9, "momentum": 0.5, "centered": True, "eps": 0.01, **DECAYING},
        ["square_avg", "momentum_buffer", "grad_avg"],
    ),
]


@each_float
@pytest.mark.parametrize(("name", "options", "states"), OPTIMIZERS)
def test_an_optimizer_follows_pytorch(kind, name, options, states):
    for rng, shape in cases(each=1, most=300):
        param = relaid(rng, values(rng, shape, kind))
        state = {key: relaid(rng, np.zeros(shape, kind)) for key in states}
        theirs = tensor(param)
        optimizer = getattr(torch.optim, name)([theirs], lr=0.05, **options)
        for step in (1, 2, 3):
            grad = array(rng, shape, kind, 0.5, 2)
            theirs.grad = tensor(grad)
            optimizer.step()
            counted = {} if name == "RMSprop" else {"step": step}
            getattr(fr, f"{name.lower()}_step")(param, grad, **state, **counted, lr=0.05, **options)
        assert_close(param, theirs.numpy(), kind, 4, 1 + abs(theirs.numpy()))
