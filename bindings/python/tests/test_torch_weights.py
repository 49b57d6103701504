"""Which weights a converted module reads: the live ones, or with `freeze` those that it kept."""

import copy

import pytest
from with_torch import close, dense, ft, torch

import ferrule as fr

nn = torch.nn
MODULES = {
    "linear": (lambda: nn.Linear(65, 65), (2, 65)),
    "conv1d": (lambda: nn.Conv1d(20, 70, 3), (1, 20, 9)),
    "conv2d": (lambda: nn.Conv2d(20, 70, 3), (1, 20, 14, 14)),
    "transposed": (lambda: nn.ConvTranspose2d(20, 70, 3), (1, 20, 5, 5)),
}


def fused_step(module):
    module.weight.grad = torch.zeros_like(module.weight)
    module.weight.grad[1, 0] = 1
    torch.optim.SGD([module.weight], lr=1, fused=True).step()


UNCOUNTED_CHANGES = {
    "through data": lambda m: m.weight.data[1, 0].add_(100),
    "through NumPy": lambda m: m.weight.detach().numpy()[1, :1].fill(101),
    "a fused optimizer": fused_step,
    "the bias": lambda m: m.bias.data[1].add_(1),
    "new data": lambda m: setattr(m.weight, "data", m.weight.data + 1),
}
THAWS = {
    "convert": lambda m: ft.convert(m, freeze=True),
    "convert without freeze": ft.convert,
    "train": lambda m: m.train().eval(),
    "a state dict": lambda m: m.load_state_dict(m.state_dict()),
    "to": lambda m: m.to(torch.float32),
}


def by_pytorch(module, x):
    return getattr(nn, type(module).__name__).forward(module, x)


@pytest.fixture(params=MODULES)
def module_and_input(request):
    torch.manual_seed(0)
    make, shape = MODULES[request.param]
    with torch.no_grad():
        yield make().eval(), dense(*shape, dtype=torch.float32)


@pytest.mark.parametrize("change", UNCOUNTED_CHANGES)
def test_each_call_reads_the_live_weights(module_and_input, change):
    module, x = module_and_input
    before = ft.convert(module)(x)
    UNCOUNTED_CHANGES[change](module)
    close(module(x), by_pytorch(module, x), rtol=0, atol=1e-2)
    assert (module(x) - before).abs().max() > 0.1


@pytest.mark.parametrize("thaw", THAWS)
def test_frozen_weights_stay_until_the_model_is_told(module_and_input, thaw):
    module, x = module_and_input
    expected = module(x)
    assert "frozen=True" in repr(ft.convert(module, freeze=True))
    module.weight.data.mul_(2)
    module.bias.data.add_(1)
    close(module(x), expected, rtol=0, atol=1e-4)
    THAWS[thaw](module)
    close(module(x), by_pytorch(module, x), rtol=0, atol=1e-4)


def test_a_frozen_module_trains_and_is_copied_with_its_live_weights(module_and_input):
    module, x = module_and_input
    ft.convert(module, freeze=True).weight.data.mul_(2)
    expected = by_pytorch(module, x)
    close(copy.deepcopy(module)(x), expected, rtol=0, atol=1e-4)
    with torch.enable_grad():
        close(module(x), expected, rtol=0, atol=1e-4)
    close(module.train()(x), expected, rtol=0, atol=1e-4)


def test_frozen_weights_are_packed_once(module_and_input, monkeypatch):
    plans, plan = [], fr.plan
    monkeypatch.setattr(fr, "plan", lambda *a, **k: plans.append(1) or plan(*a, **k))
    module, x = module_and_input
    ft.convert(module, freeze=True)
    for given in x, x, torch.cat([x, -x]), x:
        close(module(given), by_pytorch(module, given), rtol=0, atol=1e-4)
    assert len(plans) == 1


def test_a_frozen_module_follows_parameters_that_replace_its_own(module_and_input):
    module, x = module_and_input
    expected = ft.convert(module, freeze=True)(x)
    doubled = {name: nn.Parameter(2 * value) for name, value in module.named_parameters()}
    close(torch.func.functional_call(module, doubled, x), 2 * expected)
    close(module(x), expected)
