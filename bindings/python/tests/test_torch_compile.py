"""What a model may rely on under torch.compile(backend="ferrule")."""

import gc
import os
import subprocess
import sys

import pytest
from with_torch import close, dense, ft, torch

from ferrule.torch._compiler import programs, recordings

nn, F = torch.nn, torch.nn.functional
checkpoint = pytest.importorskip("torch.utils.checkpoint").checkpoint


@pytest.fixture(autouse=True)
def _fresh():
    torch._dynamo.reset()
    torch.manual_seed(0)


def compiled(function, dynamic=None, fullgraph=True, **options):
    return torch.compile(
        function, backend="ferrule", options=options, dynamic=dynamic, fullgraph=fullgraph
    )


def block():
    layers = nn.Conv2d(4, 16, 3, padding=1), nn.BatchNorm2d(16), nn.Hardswish(), nn.Conv2d(16, 4, 1)
    model = nn.Sequential(*layers)
    model[1].running_mean.normal_()
    return model


def test_it_is_found_without_an_import_and_needs_no_compiler():
    source = (
        "import torch\n"
        "print(torch.compile(lambda x: x * 2, backend='ferrule')(torch.ones(1)).item())"
    )
    environment = {**os.environ, "PATH": "", "CXX": "none"}
    assert (
        subprocess.check_output([sys.executable, "-c", source], env=environment, text=True)
        == "2.0\n"
    )


def test_an_unknown_option_is_named():
    with pytest.raises(Exception, match="option 'freeze', expected one of .*freezing"):
        compiled(torch.neg, freeze=True)(dense(2))


def changes_its_input(x, y):
    before = x.clone()
    x.add_(y)[0].mul_(2)
    return before, x.sin()


def returns_views(x, y):
    z = x * y
    return x[1:].t(), z, z[:, ::2], z.t(), x.clone(), y


@pytest.mark.parametrize("function", [changes_its_input, returns_views])
def test_writes_and_aliases_are_those_of_eager_mode(function):
    found = []
    for run in function, compiled(function):
        x, y = dense(3, 4), dense(4, 3, seed=1).t()
        results = run(x, y)
        for i, result in enumerate(results):
            result.add_(i + 1)
        found.append((results, x, y, [result.stride() for result in results]))
    close(*found)


def test_a_saved_copy_does_not_alias_an_input_that_changes():
    def function(x, w):
        y = (x.clone().t() * w).sum()
        x.zero_()
        return y

    x, w = dense(3, 3), dense(3, 3).requires_grad_()
    compiled(function)(x, w).backward()
    close(w.grad, dense(3, 3).t())


@pytest.mark.parametrize("order", [torch.contiguous_format, torch.channels_last])
def test_results_and_gradients_have_eager_modes_strides(order):
    found = []
    for wrap in compiled, lambda model: model:
        torch.manual_seed(0)
        model, x = (
            block().double(),
            dense(2, 4, 6, 6).contiguous(memory_format=order).requires_grad_(),
        )
        y = wrap(model)(x)
        gradients = torch.autograd.grad(y.square().sum(), [x, *model.parameters()])
        found.append((y, gradients, model.state_dict(), y.stride(), gradients[0].stride()))
    close(*found)


@pytest.mark.parametrize("order", [torch.contiguous_format, torch.channels_last])
@pytest.mark.parametrize("shape", [(1, 4, 6, 6), (1, 4, 1, 6)])
def test_axes_of_one_element_have_eager_modes_strides(order, shape):
    def function(x):
        y = x.relu()
        small = F.interpolate(y, size=(3, 3), mode="bilinear", antialias=True)  # PyTorch's.
        return y, y.flatten(1).sum(1, keepdim=True), small.as_strided((3, 3), (1, 3), 0) + 1

    x = dense(*shape).to(memory_format=order)
    found, expected = compiled(function)(x), function(x)
    close(found, expected)
    assert [y.stride() for y in found] == [y.stride() for y in expected]


def test_sizes_that_depend_on_values():
    def function(x, labels):
        kept = labels > 0
        return F.cross_entropy(F.rms_norm(x[kept], [3]), labels[kept])

    inputs = dense(4, 3), torch.tensor([0, 1, 2, 0])
    close(compiled(function)(*inputs), function(*inputs))


def test_a_call_that_a_program_refuses_is_explained():
    run, x = compiled(lambda x, n: x + n, dynamic=True), torch.ones(3, dtype=torch.uint8)
    close(run(x, 2), x + 2)
    with ft.explain() as explanation:
        close(run(x, 300), x + 300)
    assert "got 300" in str(explanation)


def test_what_ferrule_lacks_stays_with_pytorch_and_is_named():
    def function(x, w):
        y = F.conv2d(x, w).relu()
        return torch.fft.rfft(y).abs().view(2, -1).tanh(), y.to(torch.int16)

    inputs = dense(2, 3, 6, 6).requires_grad_(), dense(8, 3, 3, 3).requires_grad_()
    with ft.explain() as explanation:
        found = compiled(function)(*inputs)
        gradients = torch.autograd.grad(found[0].sum(), inputs)
    close(
        (found, gradients),
        (function(*inputs), torch.autograd.grad(function(*inputs)[0].sum(), inputs)),
    )
    assert "no translation" in explanation.left_to_pytorch["aten._fft_r2c.default"]
    assert "conv2d" in explanation.programs[0]
    assert "PyTorch ran aten._to_copy.default: a tensor has dtype torch.int16" in str(explanation)


def test_tied_weights_hooks_and_graph_breaks():
    class Tied(nn.Module):
        def __init__(self):
            super().__init__()
            self.table, self.head = nn.Embedding(9, 4), nn.Linear(4, 9, bias=False)
            self.head.weight = self.table.weight
            self.table.register_forward_hook(lambda _, __, y: y * 2)
            self.table.weight.register_hook(lambda g: g + 1)

        def forward(self, tokens):
            x = self.table(tokens)
            return self.head(x.tanh() if x.sum().item() > 0 else x.cos())

    found = []
    for wrap in lambda model: compiled(model, fullgraph=False), lambda model: model:
        torch.manual_seed(0)
        model = Tied().double()
        wrap(model)(torch.tensor([[1, 5, 1]])).square().sum().backward()
        found.append(model.table.weight.grad)
    close(*found)


@pytest.mark.parametrize(
    ("function", "index"),
    [
        (F.embedding, 9),
        (lambda i, w: w.gather(0, i[None]), -1),
        (lambda i, w: w[i, i], 4),
        (lambda i, w: F.cross_entropy(w[:1], i), 7),
    ],
)
def test_an_index_out_of_range_is_an_error_that_names_it(function, index):
    run, w = compiled(function), dense(9, 4)
    close(run(torch.tensor([1]), w), function(torch.tensor([1]), w))
    with pytest.raises((IndexError, RuntimeError, ValueError), match=str(index)):
        run(torch.tensor([index]), w)


def test_without_freezing_each_call_reads_the_weights():
    model, x = block().eval(), torch.randn(2, 4, 6, 6)
    run = compiled(model)
    with torch.no_grad():
        for _ in range(2):
            close(run(x), model(x))
            for tensor in *model.parameters(), model[1].running_var:
                tensor.data.mul_(1.5)


@pytest.mark.parametrize("autocast", [False, True])
def test_freezing_folds_the_norms_and_follows_new_weights(autocast):
    model, x = block().eval(), torch.randn(2, 4, 16, 16)
    run = compiled(model, freezing=True)
    tolerance = 0.03 if autocast else 1e-4
    with torch.no_grad(), torch.autocast("cpu", enabled=autocast), ft.explain() as explanation:
        for _ in range(2):
            torch.clear_autocast_cache()
            close(run(x), model(x), rtol=tolerance, atol=tolerance)
            model.load_state_dict(block().state_dict())
    assert "batch_norm" not in explanation.programs[0]


def test_a_new_model_in_an_old_ones_memory_is_frozen_anew():
    weight, x = torch.zeros(3, 3), torch.ones(2, 3)
    for _ in range(3):
        weight.numpy()[:] += 1
        model = nn.Sequential(nn.Linear(3, 3, bias=False))
        model[0].weight = nn.Parameter(torch.from_numpy(weight.numpy()))
        with torch.no_grad():
            close(compiled(model, freezing=True)(x), model(x))


@pytest.mark.parametrize("mode", [torch.no_grad, torch.inference_mode])
def test_frozen_copies_are_kept_until_their_model_goes(mode):
    def kept():
        gc.collect()
        return [x for x in gc.get_objects() if type(x) is recordings.Recordings and x.constant]

    before, x = len(kept()), torch.ones(2, 3)
    with mode():
        model = nn.Sequential(nn.Linear(3, 3))
        first = compiled(model, freezing=True)(x)
        model[0].weight.numpy(force=True)[:] = 0  # PyTorch does not count this write.
        close(compiled(model, freezing=True)(x), first)
    assert len(kept()) == before + 1
    del model
    assert len(kept()) == before


def test_freezing_tells_models_apart_and_leaves_other_buffers_live():
    class Counting(nn.Linear):
        def __init__(self):
            super().__init__(3, 3)
            self.register_buffer("offset", torch.zeros(3))

        def forward(self, x):
            return super().forward(x) + self.offset

    x = torch.randn(2, 3)
    with torch.no_grad():
        for model in Counting(), Counting(), Counting():
            for _ in range(2):
                close(compiled(model, freezing=True)(x), model(x))
                model.offset += 1


def test_changing_sizes_need_one_graph_and_record_only_what_they_reach(monkeypatch):
    layers = nn.Sequential(*(nn.Sequential(nn.Linear(8, 8), nn.Tanh()) for _ in range(12))).double()

    def decode(x, cache):
        cache = torch.cat([cache, layers(x)])
        return layers(F.scaled_dot_product_attention(x, cache, cache)), cache

    recorded, record = [], programs.Program._record
    monkeypatch.setattr(
        programs.Program,
        "_record",
        lambda self, *a: recorded.append(len(self._nodes)) or record(self, *a),
    )
    run, cache = compiled(decode, freezing=True), dense(2, 8)
    torch._dynamo.mark_dynamic(cache, 0)
    for step in range(4):
        recorded.clear()
        with torch.no_grad(), torch.compiler.set_stance("fail_on_recompile" if step else "default"):
            expected = decode(dense(1, 8, seed=step), cache)
            y, cache = run(dense(1, 8, seed=step), cache)
        close((y, cache), expected)
    assert 0 < sum(recorded) < 10


def test_training_on_changing_sizes():
    model = nn.TransformerEncoderLayer(16, 2, 32, dropout=0, batch_first=True).double()
    run = compiled(model, dynamic=True)
    for shape in (2, 5), (3, 7), (4, 2):
        x = dense(*shape, 16).requires_grad_()
        close(
            *(torch.autograd.grad(f(x).sin().sum(), [x, *model.parameters()]) for f in (run, model))
        )


def noisy(x):
    y = F.dropout(x.exp(), 0.5) + torch.rand_like(x)
    return F.scaled_dot_product_attention(y, y, y, dropout_p=0.3)


def gradient_of(function, seed):
    torch.manual_seed(seed)
    x = dense(2, 6, 4).requires_grad_()
    y = function(x)
    return y, *torch.autograd.grad(y.square().sum(), x), torch.rand(1)


def test_random_ops_follow_the_seed_and_survive_checkpoints():
    run = compiled(noisy)
    close(gradient_of(run, 1), gradient_of(run, 1))
    assert not torch.allclose(gradient_of(run, 1)[0], gradient_of(run, 2)[0])
    close(gradient_of(lambda x: checkpoint(run, x, use_reentrant=False), 1), gradient_of(run, 1))
    close(
        gradient_of(compiled(lambda x: checkpoint(noisy, x, use_reentrant=False)), 1),
        gradient_of(run, 1),
    )
    assert torch.autograd.gradcheck(
        lambda x: (torch.manual_seed(1), run(x))[1], dense(2, 6, 4).requires_grad_(), fast_mode=True
    )


def test_a_backward_pass_can_be_kept_after_one_that_was_not():
    run, x = compiled(lambda y: y.exp().sin().sum()), dense(3).requires_grad_()
    expected = torch.autograd.grad(run(x), x)
    y = run(x)
    for _ in range(2):
        close(torch.autograd.grad(y, x, retain_graph=True), expected)


def test_dropout_keeps_its_share():
    y = compiled(lambda x: F.dropout(x, 0.25))(torch.ones(100_000))
    close(y.unique(), torch.tensor([0, 4 / 3]))
    assert abs((y == 0).float().mean() - 0.25) < 0.01


def test_fallback_random_gives_eager_modes_numbers():
    close(gradient_of(compiled(noisy, fallback_random=True), 1), gradient_of(noisy, 1))


def test_a_backward_pass_in_several_programs():
    model = nn.Sequential(*(nn.Sequential(nn.Linear(64, 64), nn.GELU()) for _ in range(4)))
    x = torch.randn(20_000, 64)
    with ft.explain() as explanation:
        found = torch.autograd.grad(compiled(model)(x).mean(), list(model.parameters()))
    close(found, torch.autograd.grad(model(x).mean(), list(model.parameters())))
    assert len(explanation.programs) > 2
