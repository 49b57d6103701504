"""Every op as a PyTorch operator, on the calls of the benchmark's recipes."""

import numpy as np
import pytest
import scipy.sparse as sp
from bench.every_op.draws import Draw
from bench.every_op.recipes import RECIPES
from bench.every_op.table import DTYPES, Case
from bench.every_op.table import OPS as ROWS
from with_torch import close, dense, ft, mask, sampled, sparse, torch

from ferrule.generated.table import OPS
from ferrule.torch import _schemas, _shapes

pytestmark = pytest.mark.filterwarnings("ignore:.*torch.jit.script")
F = torch.nn.functional


class Tiny(Draw):
    def count(self):
        return 60

    def sized(self, small, large):
        return min(super().sized(small, large), 12)

    def plain(self, *shape, **values):
        x = super().plain(*shape, **values)
        return np.asarray(x + 1e-3 * self.rng.random(shape)) if x.dtype == np.float64 else x


def as_torch(x):
    if isinstance(x, list):
        return [as_torch(item) for item in x]
    if sp.issparse(x):
        x.sum_duplicates()
        return ft.CSR(*map(torch.from_numpy, (x.indptr, x.indices, x.data)), x.shape)
    return torch.from_numpy(x) if isinstance(x, np.ndarray) else x


def call_of(name):
    """A function of the floating-point tensors of that recipe, and those tensors."""
    recipe, op = RECIPES[name], name.partition(",")[0]
    dtypes = recipe.dtypes or DTYPES[ROWS[op]["dtypes"]]
    dtype = "float64" if "float64" in dtypes else dtypes[0]
    arguments = as_torch(list(recipe.arguments(Tiny(Case(name, dtype, "transposed", "small", 1)))))
    leaves, structure = torch.utils._pytree.tree_flatten(arguments)
    places = [i for i, x in enumerate(leaves) if torch.is_tensor(x) and x.is_floating_point()]

    def function(*tensors):
        given = [tensors[places.index(i)] if i in places else x for i, x in enumerate(leaves)]
        given = torch.utils._pytree.tree_unflatten(given, structure)
        own = getattr(ft, op)
        result = recipe.ferrule(own, *given) if recipe.ferrule else own(*given)
        return (
            result.values
            if isinstance(result, ft.CSR)
            else result[0]
            if isinstance(result, tuple)
            else result
        )

    return function, [leaves[i] for i in places]


def row_of(name):
    return OPS[name.partition(",")[0]]


# These are large by their nature, or have no sparse input that could ask for a result in parts.
LEFT_OUT = (
    "coo_to_csr",
    "from_dense",
    "values",
    "with_values",
    "many",
    "wide",
    "huge",
    "hypersparse",
    "far out",
)
NAMES = [
    name
    for name in RECIPES
    if not any(word in name.replace(",", " ").split() or name.endswith(word) for word in LEFT_OUT)
]
# They have no second derivative, and take only symmetric changes. tests/solve checks the first.
OF_ONE_ORDER = "logdet", "eigsh"
DIFFERENTIABLE = [
    n
    for n in NAMES
    if row_of(n).gradient
    and "float64" in (RECIPES[n].dtypes or ["float64"])
    and n not in ("astype", "nextafter")
]


class Calls(torch.utils._python_dispatch.TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.seen = []

    def __torch_dispatch__(self, operator, types, args=(), kwargs=None):
        result = operator(*args, **(kwargs or {}))
        if operator.namespace == "ferrule":
            self.seen.append((operator, args, result))
        return result


def operator_calls(name):
    function, tensors = call_of(name)
    with Calls() as calls:
        result = function(*(x.requires_grad_(name in DIFFERENTIABLE) for x in tensors))
        if name in DIFFERENTIABLE:
            result.sum().backward()
    assert calls.seen
    return calls.seen


def test_the_recipes_reach_every_operator():
    assert {row_of(name).name for name in NAMES} == set(OPS) - set(LEFT_OUT)


@pytest.mark.parametrize("name", NAMES)
def test_the_symbolic_shapes_are_the_librarys(name):
    operator, args, result = operator_calls(name)[0]
    op = OPS[operator._opname]
    if (
        operator._overloadname != "csr"
        and op.name not in ("nonzero", "unique")
        and op.result != "none"
    ):
        task, inputs = _schemas.task_of(op, operator._overloadname, args)
        shapes = _shapes.result_shapes(
            op, [x if x is None else x.shape for x in inputs], task.attributes
        )
        assert list(map(tuple, shapes)) == [
            y.shape for y in torch.utils._pytree.tree_leaves(result)
        ]


@pytest.mark.parametrize("name", sampled(NAMES, 12))
def test_opcheck(name):
    for operator, args, _ in operator_calls(name)[: 1 if name in OF_ONE_ORDER else 2]:
        is_recorded = name in DIFFERENTIABLE
        leaves = torch.utils._pytree.tree_map_only(
            torch.Tensor,
            lambda x, r=is_recorded: x.detach().requires_grad_(r and x.is_floating_point()),
            args,
        )
        torch.library.opcheck(operator, leaves)


@pytest.mark.parametrize("name", sampled([n for n in DIFFERENTIABLE if n not in OF_ONE_ORDER], 2))
def test_derivatives_in_both_modes_and_of_two_orders(name):
    function, tensors = call_of(name)
    tensors = [x.requires_grad_() for x in tensors]
    if name.startswith("sddmm"):
        tensors[0].requires_grad_(False)  # It only gives a pattern.
    options = {"fast_mode": True, "check_batched_grad": True}
    assert torch.autograd.gradcheck(function, tensors, check_forward_ad=True, **options)
    assert torch.autograd.gradgradcheck(function, tensors, check_fwd_over_rev=True, **options)


@pytest.mark.parametrize(
    "name",
    [
        n
        for n in NAMES
        if not _schemas.is_in_place(row_of(n)) and row_of(n).name not in ("nonzero", "unique")
    ],
)
def test_vmap_is_a_loop(name):
    function, tensors = call_of(name)
    functions = [function]
    if name in DIFFERENTIABLE:
        functions.append(torch.func.grad(lambda *x: function(*x).square().sum(), len(tensors) - 1))
    for count in {min(1, len(tensors)), len(tensors)} - {0}:
        items = [[x * scale for x in tensors[:count]] for scale in (1, 0.999)]
        stacked = [torch.stack(x, -1) for x in zip(*items, strict=True)]
        axes = (*[-1] * count, *[None] * (len(tensors) - count))
        for f in functions:
            expected = torch.stack([f(*item, *tensors[count:]) for item in items])
            close(torch.vmap(f, axes)(*stacked, *tensors[count:]), expected, equal_nan=True)


def ours(x, w):
    return ft.sum(ft.multiply(ft.softmax(ft.tanh(ft.linear(x, w))), ft.exp(ft.add(x, 0.5))[:, :2]))


def theirs(x, w):
    return (F.linear(x, w).tanh().softmax(-1) * (x + 0.5).exp()[:, :2]).sum()


FUNC = torch.func
TRANSFORMS = {
    "hessian": FUNC.hessian,
    "forward twice": lambda f: FUNC.jacfwd(FUNC.jacfwd(f)),
    "reverse over forward": lambda f: FUNC.jacrev(FUNC.jacfwd(f, 1)),
    "third order": lambda f: FUNC.jacrev(FUNC.jacrev(FUNC.grad(f), 1)),
    "functionalize": FUNC.functionalize,
    "per sample": lambda f: lambda x, w: FUNC.vmap(FUNC.grad(f, 1), (0, None))(x[:, None], w),
    "linearize": lambda f: lambda x, w: FUNC.linearize(f, x, w)[1](x, w),
    "vectorized": lambda f: lambda *x: torch.autograd.functional.hessian(f, x, vectorize=True),
    "compiled gradient": lambda f: torch.compile(FUNC.grad(f), backend="aot_eager", fullgraph=True),
}


@pytest.mark.filterwarnings("ignore:.*get_attr")
@pytest.mark.parametrize("name", TRANSFORMS)
def test_transforms(name):
    x, w = dense(3, 4), dense(2, 4, seed=1)
    close(TRANSFORMS[name](ours)(x, w), TRANSFORMS[name](theirs)(x, w))


class Module(torch.nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, *arguments):
        return self.function(*arguments)


@pytest.mark.parametrize("backend", ["aot_eager", "ferrule", "inductor"])
def test_one_graph_serves_changing_sizes(backend):
    torch._dynamo.reset()
    compiled = torch.compile(ours, backend=backend, fullgraph=True, dynamic=True)
    for rows in 3, 5, 7:
        inputs = dense(rows, 4).requires_grad_(), dense(2, 4, seed=1).requires_grad_()
        with torch.compiler.set_stance("default" if rows == 3 else "fail_on_recompile"):
            y = compiled(*inputs)
        close(torch.autograd.grad(y, inputs), torch.autograd.grad(theirs(*inputs), inputs))


@pytest.mark.parametrize("strict", [False, True])
def test_an_export_keeps_the_operators_and_their_gradients(strict, tmp_path):
    x, w = dense(3, 4), dense(2, 4, seed=1)
    sizes = (({0: torch.export.Dim("rows")}, None),)
    program = torch.export.export(Module(ours), (x, w), dynamic_shapes=sizes, strict=strict)
    assert "ferrule.linear" in str(program.graph)
    torch.export.save(program, tmp_path / "a.pt2")
    y = dense(6, 4).requires_grad_()
    found = torch.export.load(tmp_path / "a.pt2").module()(y, w)
    close(torch.autograd.grad(found, y), torch.autograd.grad(theirs(y, w), y))


def test_steps_and_out_compile():
    def step(w, g, m, v, out):
        ft.clip_grad_norm([g], 0.5)
        ft.adam_step([w], [g], [m], [v], 3, lr=0.1)
        return ft.multiply(w, ft.arange(4, dtype=w.dtype), out=out)

    found = []
    for function in step, torch.compile(step, backend="ferrule", fullgraph=True):
        tensors = [dense(4, seed=i).abs() for i in range(5)]
        found.append((function(*tensors), tensors))
    close(*found)


DTYPES_TO_MIX = torch.bool, torch.uint8, torch.int32, torch.float16, torch.bfloat16, torch.float64


@pytest.mark.parametrize("mode", [torch.no_grad, Calls])
@pytest.mark.parametrize(
    ("name", "other"), [("add", "add"), ("divide", "div"), ("less", "lt"), ("multiply", "mul")]
)
def test_dtypes_are_promoted_as_in_pytorch(mode, name, other):
    values = [torch.tensor(x).to(dtype) for dtype in DTYPES_TO_MIX for x in ([1, 3], 2)]
    for a in values:
        for b in *values, 1, 3, 2.0, 2.5, 1e5:
            with mode():
                found = getattr(ft, name)(a, b)
            close(found, getattr(torch, other)(a, b))
    close(ft.exp(torch.tensor([1, 2])), torch.tensor([1, 2]).exp())
    close(ft.concatenate(values[::2]), torch.cat(values[::2]))


def test_a_promoted_input_gets_a_gradient_of_its_own_dtype():
    a, b = dense(3, dtype=torch.float32).requires_grad_(), dense(3).requires_grad_()
    close(torch.autograd.grad(ft.multiply(a, b).sum(), (a, b)), (b.float(), a.double()))


def test_autocast():
    def run(m, norm):
        x, w = (dense(*shape, dtype=torch.float32).requires_grad_() for shape in ((5, 4), (4, 4)))
        with torch.autocast("cpu"):
            hidden = norm(m.linear(x, w), w[0])
            loss = m.mse_loss(hidden, x)
        return hidden, loss, torch.autograd.grad(loss, (x, w))

    close(
        run(ft, ft.layer_norm), run(F, lambda x, w: F.layer_norm(x, (4,), w)), rtol=0.05, atol=0.02
    )


def test_meta_tensors_get_shapes():
    assert ft.conv2d(
        torch.empty(2, 3, 8, 8, device="meta"), torch.empty(4, 3, 3, 3, device="meta")
    ).shape == (2, 4, 6, 6)


def attend(edges, q, k):
    scores = ft.sddmm(edges, q, k.mT)
    scores = ft.softmax(ft.with_values(scores, ft.values(scores).tanh()))
    return ft.spmm(ft.transpose(scores), k).square().sum()


@pytest.mark.parametrize("how", ["grad", "jacfwd", "compile", "export"])
def test_a_matrix_in_parts_is_transformed(how):
    a, q, k = sparse(5, 5), dense(2, 5, 3), dense(2, 5, 3, seed=1)

    def function(x, crow, col, values):
        return attend(ft.CSR(crow, col, values, (5, 5)), x, k)

    parts = a.crow_indices().clone(), a.col_indices().clone(), a.values().clone()
    if how in ("grad", "jacfwd"):
        found = getattr(FUNC, how)(function)(q, *parts)
    else:
        traced = (
            torch.compile(function, backend="ferrule", fullgraph=True)
            if how == "compile"
            else torch.export.export(Module(function), (q, *parts)).module()
        )
        (found,) = torch.autograd.grad(traced(q.requires_grad_(), *parts), q)
    close(found, *torch.autograd.grad(attend(a, q.requires_grad_(), k), q))


def test_a_matrix_in_parts_is_checked():
    crow, x = torch.tensor([0, 2]), dense(3)
    with pytest.raises(ValueError, match="matmul: .* sorted"):
        ft.matmul(ft.CSR(crow, torch.tensor([1, 0]), dense(2), (1, 3)), x)
    with pytest.raises(ValueError, match="matmul: .*got.* 7"):
        ft.matmul(ft.CSR(crow, torch.tensor([1, 7]), dense(2), (1, 3)), x)
    with pytest.raises(ValueError, match=r"matmul: argument 'a': got values of shape \[4\]"):
        ft.matmul(ft.CSR(crow, torch.tensor([0, 1]), dense(4), (1, 3)), x)
    with pytest.raises(TypeError, match="exp: argument 'x': got a ferrule.torch.CSR"):
        ft.exp(ft.CSR(crow, torch.tensor([0, 1]), dense(2), (1, 3)))


@pytest.mark.parametrize(
    "convert",
    [torch.Tensor.to_sparse_csr, torch.Tensor.to_sparse, lambda a: sp.csr_array(a.numpy())],
)
@pytest.mark.parametrize("transform", [FUNC.grad, FUNC.hessian, lambda f: FUNC.vmap(f, 1)])
def test_a_constant_sparse_matrix_under_torch_func(convert, transform):
    full, x = dense(4, 5) * mask(4, 5), dense(5, 2)
    a = convert(full)
    close(
        transform(lambda y: ft.matmul(a, y).sin().sum())(x),
        transform(lambda y: (full @ y).sin().sum())(x),
    )


def test_what_torch_func_cannot_hold_is_named():
    a, x = sparse(4, 4), dense(4, 2)
    with pytest.raises(TypeError, match="sddmm: the result is sparse.*ferrule.torch.CSR"):
        FUNC.grad(lambda y: ft.sddmm(a, y, y.T).sum())(x)
    a.requires_grad_()
    with pytest.raises(TypeError, match="matmul: argument 'a': .*requires a gradient"):
        FUNC.grad(lambda y: ft.matmul(a, y).sum())(x)


def test_a_plan_keeps_its_constant_and_has_derivatives():
    where = mask(4, 4) | torch.eye(4, dtype=torch.bool)
    full = dense(4, 4) * where + 5 * torch.eye(4)
    a, b = full.to_sparse_csr(), dense(4, 2).requires_grad_()
    solve = ft.plan(ft.solve, a, b, constant=(0,))
    a.values().zero_()
    close(solve(b), torch.linalg.solve(full, b))
    assert torch.autograd.gradcheck(solve, b, check_forward_ad=True)
    assert torch.autograd.gradgradcheck(lambda y: solve(y) ** 2, b)
    w, bias = dense(3, 2), dense(3).requires_grad_()
    layer = ft.plan(ft.linear, b, w, bias, activation="relu", constant=(1,))
    assert torch.autograd.gradcheck(layer, (b, bias))
    close(FUNC.vmap(layer, (0, None))(b.expand(2, 4, 2), bias)[1], F.linear(b, w, bias).relu())
    square = ft.plan(ft.matmul, a, a)
    close(square(full.to_sparse_csr(), full.to_sparse_csr()).to_dense(), full @ full)
    with pytest.raises(RuntimeError, match="linear: argument 'x': .* constant of a plan"):
        ft.plan(ft.linear, b, w, constant=(0,))


@pytest.mark.parametrize("how", ["second order", "forward", "fullgraph"])
def test_converted_modules(how):
    nn, found = torch.nn, []
    for convert in ft.convert, lambda model: model:
        torch.manual_seed(0)
        layers = (
            nn.Conv2d(2, 3, 3),
            nn.BatchNorm2d(3),
            nn.ReLU(),
            nn.MaxPool2d(2),
            nn.Linear(2, 2),
            nn.GELU(),
        )
        model, x = convert(nn.Sequential(*layers).double()), dense(2, 2, 6, 6).requires_grad_()
        if how == "second order":
            (slope,) = torch.autograd.grad(model(x).square().sum(), x, create_graph=True)
            found.append(torch.autograd.grad(slope.square().sum(), list(model.parameters())))
        elif how == "forward":
            with torch.autograd.forward_ad.dual_level():
                y = model(torch.autograd.forward_ad.make_dual(x, dense(2, 2, 6, 6, seed=1)))
                found.append(torch.autograd.forward_ad.unpack_dual(y).tangent)
        else:
            y = torch.compile(model, backend="aot_eager", fullgraph=True)(x)
            found.append((torch.autograd.grad(y.sum(), x), model.state_dict()))
    close(*found)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU for PyTorch")
def test_cuda_tensors_run_on_the_current_stream():
    with torch.cuda.stream(torch.cuda.Stream()):
        inputs = [dense(*shape).cuda().requires_grad_() for shape in ((3, 4), (2, 4))]
        found = torch.autograd.grad(ours(*inputs), inputs)
        close(found, torch.autograd.grad(theirs(*inputs), inputs))
