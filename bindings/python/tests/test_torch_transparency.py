"""What PyTorch allows with a module and its tensors, it allows with a converted one."""

import contextlib
import copy

import numpy as np
import pytest
from with_torch import close, dense, ft, sparse, torch

import ferrule as fr

nn = torch.nn
make_fx = pytest.importorskip("torch.fx.experimental.proxy_tensor").make_fx
checkpoint = pytest.importorskip("torch.utils.checkpoint").checkpoint
FlopCounterMode = pytest.importorskip("torch.utils.flop_counter").FlopCounterMode
jit_trace = torch.jit._trace.trace  # Newer releases keep it only there.
MODULES = [
    nn.ReLU,
    nn.GELU,
    lambda: nn.Linear(6, 3),
    lambda: nn.Conv2d(4, 2, 3),
    lambda: nn.BatchNorm2d(4),
    lambda: nn.LayerNorm(6),
    lambda: nn.MaxPool2d(2),
    lambda: nn.AdaptiveAvgPool2d(1),
]


def images(seed=0):
    return dense(2, 4, 6, 6, seed=seed, dtype=torch.float32).clone()


@pytest.fixture(params=MODULES)
def both(request):
    plain = request.param().eval()
    return ft.convert(copy.deepcopy(plain)), plain


@pytest.mark.filterwarnings("ignore:.*torch.jit.trace")
@pytest.mark.parametrize("is_recorded", [False, True])
def test_a_trace_runs_on_other_inputs(both, is_recorded):
    ours, theirs = both
    with torch.set_grad_enabled(is_recorded):
        traces = [make_fx(ours, pre_dispatch=early)(images()) for early in (False, True)]
        for trace in *traces, jit_trace(ours, images()):
            close(trace(images(1)), theirs(images(1)))


def test_modes_see_the_same_ops(both):
    class Calls(torch.overrides.TorchFunctionMode):
        def __torch_function__(self, function, types, args=(), kwargs=None):
            if function.__name__ != "__get__":
                seen.append(function)
            return function(*args, **(kwargs or {}))

    found = []
    for module in both:
        x, seen = images(), []
        with FlopCounterMode(display=False) as counter:
            module(x).sum()
        with Calls():
            module(x)
        found.append((counter.get_total_flops(), seen))
    assert found[0] == found[1]
    assert seen


@pytest.mark.filterwarnings("ignore:.*torch.jit.trace", "ignore::torch.jit.TracerWarning")
def test_a_traced_op_is_called_again_or_refused_but_never_a_constant():
    close(jit_trace(lambda x: ft.exp(x) + 1, images())(images(1)), images(1).exp() + 1)
    with pytest.raises(RuntimeError, match="exp: torch.jit.trace"):
        jit_trace(lambda x: ft.exp(x, out=x), images())
    close(make_fx(lambda x: ft.exp(x))(images())(images(1)), images(1).exp())
    a = sparse(4, 4)
    with pytest.raises(RuntimeError, match="matmul: make_fx"):
        make_fx(lambda x: ft.matmul(a, x))(dense(4, 2))


@pytest.mark.parametrize("freeze", [False, True])
@pytest.mark.parametrize("is_recorded", [False, True])
def test_tensors_can_still_be_resized_and_swapped(both, freeze, is_recorded):
    module, x = ft.convert(both[0], freeze=True) if freeze else both[0], images()
    with torch.set_grad_enabled(is_recorded):
        module(x)
    assert not x.resize_(100_000).zero_().any()
    for tensor in *module.parameters(), *module.buffers():
        assert tensor.untyped_storage().resizable()
    for parameter in module.parameters():
        torch.utils.swap_tensors(parameter, nn.Parameter(parameter.detach() + 1))
    both[1].load_state_dict(module.state_dict())
    close(module(images()), both[1](images()), rtol=0, atol=1e-4)


def test_an_op_leaves_its_arguments_resizable():
    a, x, out = sparse(4, 4).clone(), dense(4, 2).clone(), dense(4, 2).clone()
    cotangent = x.clone()
    ft.matmul(a, x, out=out)
    ft.matmul(a, x.requires_grad_()).backward(cotangent)
    for tensor in a.values(), a.col_indices(), a.crow_indices(), x, out, cotangent:
        assert tensor.untyped_storage().resizable()


def test_batch_norm_in_two_dtypes_before_one_backward_pass():
    found = []
    for module in ft.convert(nn.BatchNorm2d(4)), nn.BatchNorm2d(4):
        x = images().requires_grad_()
        (module(x.bfloat16()) + module(x)).backward(images(1))
        found.append((x.grad, module.state_dict()))
    close(*found, rtol=1e-4, atol=1e-4)


def test_a_lazily_negated_tensor_keeps_its_sign():
    x = torch.tensor([1 + 2j]).conj().imag
    for package in fr, ft:
        assert package.add(x, 0.0).tolist() == [-2]
    assert ft.convert(nn.ReLU())(x).tolist() == [0]
    with pytest.raises((TypeError, ValueError), match="negated"):
        ft.add(torch.ones(1), 0.0, out=x)
    with pytest.raises((TypeError, ValueError), match="negated"):
        fr.add(torch.ones(1), 0.0, out=x)


def test_another_default_device_changes_nothing():
    keep, a = torch.tensor([True, False]), sparse(4, 4).requires_grad_()
    coo, x = dense(4, 4).to_sparse().requires_grad_(), dense(4, 2)
    with torch.device("meta"):
        assert ft.where(keep, 1.0, 0.0).tolist() == [1, 0]
        y = ft.matmul(ft.softmax(ft.matmul(a, ft.transpose(a))), ft.matmul(coo, x))
        ft.sum(y).backward()
    assert y.is_cpu
    assert a.grad.is_cpu
    assert coo.grad.is_cpu


def test_the_gradient_is_at_the_values_of_the_forward_pass():
    x, constant, axis = dense(2, 2).requires_grad_(), np.full((2, 2), 3.0), [0]
    y = ft.sum(ft.multiply(x, constant), axis)
    constant[:], axis[0] = 10, 1
    y.backward(torch.tensor([1.0, 2], dtype=y.dtype))
    assert x.grad.tolist() == [[3, 6], [3, 6]]


@pytest.mark.parametrize("is_inside", [False, True])
def test_the_gradient_runs_on_the_back_end_of_the_forward_pass(is_inside):
    x = dense(3).requires_grad_()
    with fr.backend("reference"):
        y = ft.convert(nn.ReLU())(ft.exp(x)).sum()
        if is_inside:
            y.backward()
    if not is_inside:
        y.backward()
    assert fr.last_backend() == "reference"


def test_a_model_can_be_compiled():
    theirs = nn.Sequential(nn.Conv2d(4, 4, 3), nn.ReLU(), nn.Linear(4, 2))
    ours = torch.compile(ft.convert(copy.deepcopy(theirs)), backend="eager")
    for seed in range(2):
        close(ours(images(seed)), theirs(images(seed)))


class PassThrough(torch.overrides.TorchFunctionMode):
    def __torch_function__(self, function, types, args=(), kwargs=None):
        return function(*args, **(kwargs or {}))


@pytest.mark.parametrize("mode", [PassThrough, lambda: FlopCounterMode(display=False)])
@pytest.mark.parametrize(("forward", "backward"), [(1, 0), (0, 1), (1, 1), (0, 0)])
def test_a_checkpoint_is_right_whichever_pass_is_under_a_mode(mode, forward, backward):
    theirs = nn.Sequential(nn.Linear(4, 4, bias=False), nn.ReLU(), nn.LogSoftmax(1)).double()
    x = dense(4, 4).requires_grad_()
    with mode() if forward else contextlib.nullcontext():
        y = checkpoint(ft.convert(copy.deepcopy(theirs)), x, use_reentrant=False)
    with mode() if backward else contextlib.nullcontext():
        y.backward(dense(4, 4, seed=1))
    close(x.grad, *torch.autograd.grad(theirs(x), x, dense(4, 4, seed=1)))


@pytest.mark.parametrize("first", [PassThrough, contextlib.nullcontext])
def test_checkpoints_under_different_modes_are_an_error_and_not_a_wrong_gradient(first):
    module, x = ft.convert(nn.Linear(4, 4, bias=False).double()), dense(4, 4).requires_grad_()
    with first():
        y = checkpoint(module, x, use_reentrant=False)
    with contextlib.nullcontext() if first is PassThrough else PassThrough():
        checkpoint(module, x, use_reentrant=False)
    with pytest.raises(torch.utils.checkpoint.CheckpointError):
        y.sum().backward()


def test_a_strict_export_runs_pytorchs_ops(both):
    ours, theirs = both
    exported = torch.export.export(ours, (images(),), strict=True).module()
    close(exported(images(1)), theirs(images(1)))
