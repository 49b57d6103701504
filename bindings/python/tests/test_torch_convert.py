"""Models that ferrule.torch.convert has changed, against the same models on PyTorch."""

import copy
import io
import itertools

import pytest
from operands import in_child, linux_only
from with_torch import close, dense, ft, torch

import ferrule as fr

nn = torch.nn
IMAGES = (3, 4, 9, 8)
MODULES = [
    (lambda: nn.Linear(8, 11), IMAGES),
    (lambda: nn.Conv1d(4, 6, 3, 2, 1, groups=2), (3, 4, 9)),
    (lambda: nn.Conv2d(4, 6, 3, padding="same", dilation=2, bias=False), IMAGES),
    (lambda: nn.Conv2d(4, 6, (3, 2), padding=(2, 1), padding_mode="reflect"), IMAGES),
    (lambda: nn.Conv2d(4, 6, 3), IMAGES[1:]),
    (lambda: nn.Conv2d(4, 4, 1).to(memory_format=torch.channels_last), IMAGES),
    (lambda: nn.Conv2d(4, 4, 3, groups=4).to(memory_format=torch.channels_last), IMAGES),
    (lambda: nn.ConvTranspose2d(4, 6, 3, 2, 1, 1), IMAGES),
    (lambda: nn.BatchNorm1d(4, momentum=None), (9, 4)),
    (lambda: nn.BatchNorm1d(4), (3, 4, 9)),
    (lambda: nn.BatchNorm2d(4, momentum=0.3), IMAGES),
    (lambda: nn.BatchNorm2d(4, affine=False, track_running_stats=False), IMAGES),
    (lambda: nn.BatchNorm3d(4), (*IMAGES, 2)),
    (lambda: nn.LayerNorm(8, bias=False), IMAGES),
    (lambda: nn.LayerNorm((9, 8)), IMAGES),
    (lambda: nn.RMSNorm(8), IMAGES),
    (lambda: nn.MaxPool2d(3, 2, 1, ceil_mode=True), IMAGES),
    (lambda: nn.MaxPool2d(2), IMAGES[1:]),
    (lambda: nn.AvgPool2d(3, 2, 1, count_include_pad=False), IMAGES),
    (lambda: nn.AdaptiveAvgPool2d(1), IMAGES),
    (lambda: nn.Upsample(scale_factor=2), IMAGES),
    (lambda: nn.Upsample((5, 13), mode="bilinear", align_corners=True), IMAGES),
    (lambda: nn.Sequential(nn.GELU("tanh"), nn.ReLU(inplace=True), nn.SiLU()), IMAGES),
    (lambda: nn.Sequential(nn.ReLU(), nn.LogSoftmax(1)), IMAGES),
]


def both(model):
    return ft.convert(copy.deepcopy(model)), model


def network():
    torch.manual_seed(0)
    layers = (
        nn.Conv2d(3, 16, 3, 2),
        nn.BatchNorm2d(16),
        nn.ReLU(inplace=True),
        nn.Conv2d(16, 16, 3, padding=1),
    )
    return nn.Sequential(
        *layers, nn.GELU(), nn.MaxPool2d(2), nn.Flatten(), nn.Dropout(0.2), nn.Linear(576, 5)
    )


@pytest.mark.parametrize(("make", "shape"), MODULES)
def test_a_module_trains_and_evaluates_as_before(make, shape):
    ours, theirs = both(make().double())
    assert ft.unconverted(ours) == {}
    for seed, is_training in enumerate([True, True, False]):
        found = []
        for model in ours, theirs:
            x = dense(*shape, seed=seed).requires_grad_()
            y = model.train(is_training)(x)
            found.append([y, *torch.autograd.grad(y, [x, *model.parameters()], dense(*y.shape))])
        close(*found)
        close(ours.state_dict(), theirs.state_dict())
    with torch.no_grad():
        close(ours(x), theirs(x))
        with fr.backend("reference"):
            copy.deepcopy(ours)(x)
        assert fr.last_backend() == "reference"


@pytest.mark.parametrize(("make", "shape"), MODULES)
@pytest.mark.parametrize("is_training", [True, False])
def test_a_result_has_pytorchs_strides_so_that_views_work(make, shape, is_training):
    models = both(make().train(is_training))
    for order in itertools.permutations(range(len(shape))):
        results = [model(torch.empty_permuted(shape, order).normal_()) for model in models]
        assert results[0].squeeze().stride() == results[1].squeeze().stride(), order


def test_batch_norm_may_train_between_an_evaluation_and_its_backward_pass():
    ours, theirs = both(nn.BatchNorm2d(4).double())
    x = dense(*IMAGES).requires_grad_()
    y = ours.eval()(x)
    ours.train()(x * 3)
    close(*(torch.autograd.grad(z, x, dense(*IMAGES)) for z in (y, theirs.eval()(x))))


def test_a_float16_running_variance_takes_a_batch_whose_own_does_not_fit():
    ours, theirs = both(nn.BatchNorm1d(1).half())
    for model in ours, theirs:
        model(torch.tensor([[300.0], [-300.0]]).half())
    assert ours.running_var.item() == theirs.running_var.item() < 20000


def test_an_embedding():
    ours, theirs = both(nn.Embedding(5, 3, padding_idx=1))
    for model in ours, theirs:
        model(torch.tensor([[1, 4], [4, 0]])).square().sum().backward()
    close(ours.weight.grad, theirs.weight.grad)


@pytest.mark.parametrize("order", [torch.contiguous_format, torch.channels_last])
def test_the_loss_follows_pytorch_for_20_steps(order):
    x = dense(8, 3, 25, 25, dtype=torch.float32).contiguous(memory_format=order)
    curves = []
    for model in both(network()):
        optimizer = torch.optim.SGD(model.parameters(), lr=0.005, momentum=0.9)
        torch.manual_seed(1)
        losses = []
        for _ in range(20):
            optimizer.zero_grad()
            losses.append(nn.functional.cross_entropy(model(x), torch.arange(8) % 5))
            losses[-1].backward()
            optimizer.step()
        curves.append(torch.stack(losses))
    close(*curves, rtol=1e-3, atol=1e-5)
    assert curves[0][-1] < curves[0][0] / 2


def test_parameters_and_hooks_stay_and_the_model_can_be_saved():
    model, calls = network().eval(), []
    state, x = model.state_dict(keep_vars=True), dense(1, 3, 25, 25, dtype=torch.float32)
    hook = model[0].register_forward_hook(lambda *_: calls.append(1))
    assert ft.convert(model) is model
    assert all(value is state[name] for name, value in model.state_dict(keep_vars=True).items())
    with torch.inference_mode():
        expected = model(x)
    assert calls == [1]
    hook.remove()
    torch.save(model, file := io.BytesIO())
    close(torch.load(io.BytesIO(file.getvalue()), weights_only=False)(x), expected)


def test_what_stays_with_pytorch_is_listed():
    class Own(nn.Linear):
        pass

    model = nn.Sequential(
        nn.Linear(2, 2), Own(2, 2), nn.Flatten(), nn.LSTM(2, 2), nn.Upsample(mode="bicubic")
    )
    assert ft.unconverted(model)["0"] == "Linear: convert has not seen it"
    assert ft.unconverted(ft.convert(model)) == {
        "1": "Own: it is a subclass, which may compute something else",
        "3": "LSTM: convert has no replacement for it",
        "4": "Upsample: its mode is 'bicubic'",
    }


def test_other_calls_go_to_pytorch():
    ours, theirs = both(network().eval())
    x = dense(2, 3, 25, 25, dtype=torch.float32)
    with torch.autocast("cpu"):
        assert ours(x).dtype is torch.bfloat16
    close(torch.func.vmap(ours)(x[:, None])[:, 0], theirs(x))
    close(torch.export.export(ours, (x,)).module()(-x), theirs(-x))
    assert ours.to("meta")(x.to("meta")).shape == (2, 5)


def test_relu_in_place_changes_its_argument_but_never_a_leaf():
    relu, leaf = ft.convert(nn.ReLU(inplace=True)), dense(9).requires_grad_()
    with pytest.raises(RuntimeError, match="leaf"):
        relu(leaf)
    close(leaf, dense(9))
    x = leaf * 1
    relu(x[:5])
    x.sum().backward()
    assert leaf.grad.tolist() == [*(leaf[:5] > 0).tolist(), 1, 1, 1, 1]


@linux_only
def test_pytorchs_threads_do_its_calls_unless_they_are_too_few_or_left_behind_by_fork():
    source = """
        import os, torch
        import ferrule.torch as ft
        x = torch.from_numpy(np.ones((512, 512), np.float32))
        def new_threads():
            before = len(os.listdir("/proc/self/task"))
            assert (np.from_dlpack(ft.matmul(x, x)) == 512).all()
            return len(os.listdir("/proc/self/task")) - before
        torch.set_num_threads(2)
        torch.ones(1 << 20).exp()
        print(new_threads(), flush=True)
        if os.fork() == 0:
            os._exit(new_threads())
        print(os.waitstatus_to_exitcode(os.wait()[1]))
        torch.set_num_threads(1)
        print(new_threads())
    """
    printed = in_child(source, FERRULE_NUM_THREADS="2", PYTHONWARNINGS="ignore")
    assert printed.split() == ["0", "1", "1"]


@linux_only
def test_other_calls_keep_the_librarys_own_threads():
    source = """
        import os, torch
        import ferrule.torch as ft
        x = torch.ones(512, 512)
        torch.set_num_threads(2)
        torch.ones(1 << 20).exp()
        ft.matmul(x, x)
        before = len(os.listdir("/proc/self/task"))
        fr.matmul(x.numpy(), x.numpy())
        print(len(os.listdir("/proc/self/task")) - before)
    """
    assert in_child(source, FERRULE_NUM_THREADS="2") == "1"
