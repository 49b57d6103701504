"""The translations of ATen's ops, on PyTorch's own samples of its operators."""

import warnings
from contextlib import suppress

import pytest
from hypothesis import settings
from with_torch import close, sampled, torch

pytest.importorskip("expecttest", reason="PyTorch's samples need it")

from torch.testing._internal.common_methods_invocations import op_db
from torch.utils._pytree import tree_leaves, tree_map_only

from ferrule.torch._compiler.nodes import TRANSLATIONS
from ferrule.torch._compiler.stages import Stages

settings.load_profile("ferrule")  # Importing PyTorch's samples has loaded another.

DTYPES = torch.float64, torch.float32, torch.bfloat16, torch.int64, torch.uint8, torch.bool
TOLERANCES = {torch.float64: 1e-7, torch.float32: 3e-4, torch.bfloat16: 0.03, torch.float16: 0.01}
INFOS = {
    f"{info.name}.{info.variant_test_name}".rstrip("."): info
    for info in op_db
    if not info.name.startswith("jiterator")  # Those are for CUDA alone.
}
MOST_SAMPLES = 40


class Checked(torch.utils._python_dispatch.TorchDispatchMode):
    """Runs each ATen op that has a translation as a graph of its own too."""

    def __init__(self):
        super().__init__()
        self.faults, self.eps = [], None

    def __torch_dispatch__(self, op, types, args=(), kwargs=None):
        expected = op(*args, **(kwargs or {}))
        if op._opname in ("native_layer_norm", "native_group_norm"):
            self.eps = args[-1]
        if op in TRANSLATIONS and "empty" not in op._opname:
            try:
                compare(op, alone(op, args, kwargs or {}, expected, self.eps), expected)
            except Exception as fault:
                shown = tree_map_only(torch.Tensor, lambda x: (x.dtype, x.shape), (args, kwargs))
                self.faults.append(f"{op}{shown}: {fault!r}")
        return expected


def alone(op, args, kwargs, expected, eps):
    graph, inputs = torch.fx.Graph(), []

    def placeholder(x):
        inputs.append(x.detach())
        node = graph.placeholder(f"x{len(inputs)}")
        node.meta["val"] = inputs[-1]
        return node

    node = graph.call_function(op, *tree_map_only(torch.Tensor, placeholder, (args, kwargs)))
    node.meta["val"], results = expected, [node]
    if op._opname in ("native_layer_norm_backward", "native_group_norm_backward"):
        node.meta["ferrule_arguments"] = {"eps": eps}
    if isinstance(expected, tuple | list):
        results = [
            None if y is None else torch.fx.Proxy(node)[i].node for i, y in enumerate(expected)
        ]
        for result, y in zip(results, expected, strict=True):
            if result is not None:
                result.meta["val"] = y
    if TRANSLATIONS[op].is_view:  # A step must read it, or PyTorch would make it.
        views = results
        results = [graph.call_function(torch.ops.aten.clone.default, (view,)) for view in views]
        for result, view in zip(results, views, strict=True):
            result.meta["val"] = view.meta["val"].clone()
    graph.output(results)
    return Stages(torch.fx.GraphModule({}, graph), set(), False)(inputs)


def compare(op, found, expected):
    pairs = list(
        zip(found, expected if isinstance(expected, tuple | list) else [expected], strict=True)
    )
    # Equal elements may come in any order there.
    for y, wanted in pairs[:1] if op._opname in ("topk", "sort") else pairs:
        if (
            wanted is None
            or wanted.layout is not torch.strided
            or wanted.is_meta
            or wanted.is_complex()
        ):
            continue
        tolerance = max(TOLERANCES.get(x.dtype, 0) for x in tree_leaves(expected) if x is not None)
        finite = (
            wanted[wanted.isfinite()].double() if wanted.is_floating_point() else torch.zeros(0)
        )
        scale = max(finite.abs().max().item(), 1) if finite.numel() else 1
        tolerance *= wanted.is_floating_point()
        if "attention" in op._opname and wanted.dtype is torch.bfloat16:
            tolerance = 0.1  # PyTorch's own gradients are that far from float64's.
        close(y, wanted.detach(), rtol=tolerance, atol=tolerance * scale, equal_nan=True)


def samples(info, dtype):
    torch.manual_seed(0)
    differentiates = info.supports_autograd and dtype in info.supported_backward_dtypes("cpu")
    with warnings.catch_warnings(action="ignore"):
        found = list(info.sample_inputs("cpu", dtype, requires_grad=differentiates))
    return found[:: len(found) // MOST_SAMPLES + 1]


def with_gradients(function, sample):
    results = tree_leaves(function(sample.input, *sample.args, **sample.kwargs))
    tensors = [
        x for x in tree_leaves((sample.input, sample.args, sample.kwargs)) if torch.is_tensor(x)
    ]
    leaves = [x for x in tensors if x.requires_grad]
    roots = [
        y for y in results if torch.is_tensor(y) and y.requires_grad and y.layout is torch.strided
    ]
    cotangents = [torch.arange(y.numel()).cos().to(y.dtype).view(y.shape) for y in roots]
    return results, torch.autograd.grad(
        roots, leaves, cotangents, allow_unused=True
    ) if roots else ()


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", sampled(INFOS, 25))
def test_each_op_that_a_sample_reaches(name):
    info, checked = INFOS[name], Checked()
    for dtype in filter(lambda dtype: info.supports_dtype(dtype, "cpu"), DTYPES):
        for sample in samples(info, dtype):
            with checked, suppress(RuntimeError):  # PyTorch lacks some gradients.
                with_gradients(info.op, sample)
    assert checked.faults[:3] == []


# The functions that get other ops on their way through the compiler.
REWRITTEN = [
    f"nn.functional.{name}"
    for name in (
        *(
            "batch_norm",
            "cross_entropy",
            "scaled_dot_product_attention",
            "layer_norm",
            "group_norm",
        ),
        *("instance_norm", "rms_norm", "interpolate.nearest", "interpolate.bilinear", "max_pool2d"),
        *("nll_loss", "glu", "pixel_shuffle", "mse_loss", "logsigmoid", "adaptive_max_pool2d"),
    )
]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", sampled(REWRITTEN, 8))
def test_whole_samples_through_torch_compile(name):
    info = INFOS[name]
    function = getattr(torch.nn.functional, info.name.rpartition(".")[2])
    for sample in samples(info, torch.float64)[::2]:
        if sample.kwargs.get("dropout_p"):
            continue
        torch._dynamo.reset()
        compiled = torch.compile(
            lambda *args, **kwargs: function(*args, **kwargs), backend="ferrule"
        )
        twin = sample.transform(
            lambda x: (
                x.detach().clone().requires_grad_(x.requires_grad) if torch.is_tensor(x) else x
            )
        )
        close(with_gradients(compiled, sample), with_gradients(function, twin), equal_nan=True)
