"""Converted layers of PyTorch Geometric against the originals, in float64."""

import copy
import io
import re
import runpy
import subprocess
import sys
from typing import NamedTuple

import pytest
from operands import DATA, ROOT, needs_data
from with_geometric import multigraph, pyg
from with_torch import close, dense, ft, sampled, torch

import ferrule as fr

nn = torch.nn
NODES, EDGES, WIDTH = 9, 40, 6


class Layer(NamedTuple):
    kind: str
    args: tuple = (WIDTH, 5)
    options: dict = {}  # noqa: RUF012
    given: str = ""  # The call's third argument.

    def make(self):
        torch.manual_seed(1)
        args = self.args
        if self.kind.startswith("GIN"):
            args = (nn.Sequential(nn.Linear(WIDTH, 4), nn.Tanh()),)
        layer = getattr(pyg.nn, self.kind)(*args, **self.options).double()
        for seed, parameter in enumerate(layer.parameters()):
            parameter.data = dense(*parameter.shape, seed=seed + 10) / 2
        return layer

    def third(self, edges):
        if self.given == "types":
            return [multigraph(6, 6, edges, seed=5)[0]]
        if self.given == "weights":
            return [(dense(edges, seed=3).abs() + 0.1).requires_grad_()]
        shapes = {"features": (edges, 3), "rows": (edges, WIDTH), "numbers": (edges,)}
        return [dense(*shapes[self.given], seed=3).requires_grad_()] if self.given else []

    def __str__(self):
        options = (f"{key}={value}" for key, value in self.options.items())
        return "-".join([self.kind, *map(str, self.args), *options, self.given])


def variants(kind, args, given, *options):
    aggregations = [{"aggr": aggr} for aggr in ("sum", "mean", "max", "min")]
    return [
        Layer(kind, args, own | extra, third)
        for third, extra in given.items()
        for own in (*aggregations, *options)
    ]


WEIGHTS = {"": {}, "weights": {}}
FEATURES = {"": {}, "features": {"edge_dim": 3}}
HEADS = [{"heads": 3}, {"heads": 2, "concat": False}, {"bias": False}, {"heads": 2, "aggr": "max"}]
ADDITIVE = [
    *HEADS,
    {"add_self_loops": False},
    {"add_self_loops": False, "aggr": "mean"},
    {"residual": True, "heads": 2},
    {"residual": True, "heads": 2, "concat": False},
    {"negative_slope": 0.0},
    {"fill_value": 0.5},
    {"fill_value": "max"},
    {"fill_value": "add"},
]
LAYERS = [
    *variants(
        *("GCNConv", (WIDTH, 5), WEIGHTS),
        *({"improved": True}, {"add_self_loops": False}, {"normalize": False}, {"bias": False}),
        {"cached": True},
    ),
    *variants("GCNConv", (WIDTH, 2), WEIGHTS),
    Layer("GCNConv", (WIDTH, 8)),
    *variants("LGConv", (), WEIGHTS, {"normalize": False}),
    *variants(
        *("APPNP", (3, 0.2), WEIGHTS),
        *({"add_self_loops": False}, {"normalize": False}, {"cached": True}),
    ),
    *variants(
        *("SAGEConv", (WIDTH, 5), {"": {}}),
        *({"normalize": True}, {"root_weight": False}, {"project": True}, {"bias": False}),
    ),
    Layer("SAGEConv", (WIDTH, 8)),
    *variants("GraphConv", (WIDTH, 5), WEIGHTS, {"bias": False}),
    Layer("GraphConv", (WIDTH, 8), {}, "weights"),
    *variants("GINConv", (), {"": {}}, {"eps": 0.3}, {"train_eps": True}),
    *variants("GINEConv", (), {"rows": {}, "features": {"edge_dim": 3}}, {"train_eps": True}),
    *variants("GATConv", (WIDTH, 5), FEATURES, *ADDITIVE),
    *variants("GATv2Conv", (WIDTH, 5), FEATURES, *ADDITIVE, {"share_weights": True}),
    Layer("GATConv", (WIDTH, 5), {"edge_dim": 1}, "numbers"),
    Layer("GATv2Conv", (WIDTH, 5), {"edge_dim": 1, "fill_value": 2}, "numbers"),
    *variants(
        *("TransformerConv", (WIDTH, 5), FEATURES, *HEADS),
        *({"beta": True, "heads": 2}, {"beta": True, "concat": False}, {"root_weight": False}),
    ),
    *variants(
        *("RGCNConv", (WIDTH, 4, 5), {"types": {}}),
        *({"num_bases": 2}, {"num_blocks": 2}, {"root_weight": False}, {"bias": False}),
    ),
]
KINDS = list({layer.kind: layer for layer in reversed(LAYERS)}.values())
WITH_EDGE_VALUES = list({x.kind: x for x in reversed(LAYERS) if x.given}.values())


def converted(layer):
    own = ft.convert(copy.deepcopy(layer))
    for module in own.modules():
        if isinstance(module, pyg.nn.MessagePassing):
            module.propagate = None  # So that a call that is left to PyG fails.
    return own


def derivatives(layer, arguments, order):
    """The result, the gradients of a function of it, and those of a function of them."""
    given = torch.utils._pytree.tree_leaves(arguments)
    leaves = [x for x in (*given, *layer.parameters()) if getattr(x, "requires_grad", False)]
    found = [[layer(*arguments)]]
    for level in range(order):
        loss = sum((y * dense(*y.shape, seed=i)).sin().sum() for i, y in enumerate(found[-1]))
        found.append(
            torch.autograd.grad(
                loss, leaves, create_graph=level < order - 1, materialize_grads=True
            )
        )
    return found


def compare(layer, *arguments, order=2):
    close(derivatives(converted(layer), arguments, order), derivatives(layer, arguments, order))


def features(rows=NODES, width=WIDTH, seed=0):
    return dense(rows, width, seed=seed).requires_grad_()


@pytest.mark.parametrize("layer", LAYERS, ids=str)
def test_values_and_two_derivatives_on_multigraphs(layer):
    for seed in range(2):
        edge_index = multigraph(NODES, NODES, EDGES, seed)
        if layer.kind in ("GCNConv", "LGConv", "APPNP") and layer.given:
            # PyG's gradient is NaN at a node that has edges out and none in.
            edge_index[1, : NODES - 2] = torch.arange(NODES - 2)
        compare(layer.make(), features(seed=seed), edge_index, *layer.third(EDGES))


@pytest.mark.parametrize("layer", KINDS, ids=str)
def test_a_first_layer_and_inference(layer):
    arguments = dense(NODES, WIDTH), multigraph(NODES, NODES, EDGES), *layer.third(EDGES)
    if layer.kind not in ("LGConv", "APPNP"):
        compare(layer.make(), *arguments, order=1)
    with torch.inference_mode():
        close(converted(layer.make())(*arguments), layer.make()(*arguments))


@pytest.mark.parametrize("layer", [*KINDS, *WITH_EDGE_VALUES], ids=str)
@pytest.mark.parametrize("shape", ["no edges", "no nodes", "hub", "int32 columns"])
def test_unusual_graphs(layer, shape):
    nodes, edges = {"no edges": (4, 0), "no nodes": (0, 0), "hub": (50, 1700)}.get(shape, (9, 40))
    edge_index = multigraph(nodes, nodes, edges)
    if shape == "hub":
        edge_index[1, 50:] = 3
        edge_index[1, :50] = torch.arange(50)
    original, x, third = layer.make(), features(nodes), layer.third(edges)
    given = edge_index.T.int().contiguous().T if shape == "int32 columns" else edge_index
    found = derivatives(converted(original), (x, given, *third), 1)
    if shape == "no nodes" or (layer.kind == "RGCNConv" and edges == 0):  # PyG fails on some.
        assert found[0][0].shape[0] == nodes
        assert found[0][0].isfinite().all()
        return
    expected = derivatives(original, (x, edge_index, *third), 1)
    known = [[x.nan_to_num() for x in level] for level in expected]
    close(
        [
            [a.where(~b.isnan(), 0) for a, b in zip(*pair, strict=True)]
            for pair in zip(found, expected, strict=True)
        ],
        known,
    )


BIPARTITE = [
    Layer("SAGEConv", ((WIDTH, 4), 5)),
    Layer("GraphConv", ((WIDTH, 4), 3), {}, "weights"),
    Layer("GATConv", ((WIDTH, 4), 5), {"heads": 2, "residual": True}),
    Layer("GATConv", ((WIDTH, 4), 5), {"add_self_loops": False, "edge_dim": 3}, "features"),
    Layer("GATv2Conv", ((WIDTH, 4), 5), {"heads": 2}),
    Layer("TransformerConv", ((WIDTH, 4), 5), {"edge_dim": 3}, "features"),
    Layer("RGCNConv", ((WIDTH, 4), 5, 4), {}, "types"),
    Layer("GINConv"),
]


@pytest.mark.parametrize("layer", BIPARTITE, ids=str)
@pytest.mark.parametrize("targets", [5, 14])
def test_bipartite_graphs(layer, targets):
    x = features(), features(targets, WIDTH if layer.kind == "GINConv" else 4, seed=1)
    compare(layer.make(), x, multigraph(NODES, targets, EDGES), *layer.third(EDGES))


@pytest.mark.parametrize("kind", ["SAGEConv", "GINConv", "GATConv"])
def test_targets_without_features(kind):
    size = [None] * (kind == "GATConv") + [(NODES, 5)]
    compare(Layer(kind).make(), (features(), None), multigraph(NODES, 5, EDGES), *size)


@pytest.mark.parametrize("layer", [x for x in KINDS if not x.given], ids=str)
@pytest.mark.parametrize("layout", [torch.sparse_csr, torch.sparse_coo])
@pytest.mark.parametrize("values", ["ones", "ones without loops", "weights"])
@pytest.mark.filterwarnings("ignore:Converting sparse tensor", "ignore:Sparse invariant")
def test_sparse_adjacencies(layer, layout, values):
    full = (dense(NODES, NODES) > 0.3) * (
        dense(NODES, NODES, seed=1).abs() if "w" in values[0] else 1
    )
    full = full.double().fill_diagonal_(0) if values == "ones without loops" else full.double()
    compare(layer.make(), features(), full.to_sparse(layout=layout), order=1)


def test_edge_index_objects_and_nodes_without_features():
    edge_index = multigraph(NODES, NODES, EDGES)
    in_order = pyg.EdgeIndex(edge_index, sparse_size=(NODES, NODES)).sort_by("col")[0]
    for layer in KINDS:
        original, x, third = layer.make(), features(), layer.third(EDGES)
        close(converted(original)(x, in_order, *third), original(x, in_order.as_tensor(), *third))
    layer = Layer("RGCNConv", (NODES, 4, 5), {"num_bases": 2}, "types")
    for x in None, torch.arange(NODES).flip(0):
        compare(layer.make(), x, edge_index, *layer.third(EDGES))


@pytest.mark.parametrize("aggr", ["max", "min"])
def test_equal_extremes_share_their_gradient_even_at_zero(aggr):
    layer = converted(pyg.nn.GINConv(nn.Identity(), aggr=aggr))
    x = torch.tensor([[0.0, 2.0]] * 3, requires_grad=True)
    layer((x, None), torch.tensor([[0, 1, 1, 2], [0, 0, 0, 0]])).sum().backward()
    assert x.grad.tolist() == [[0.25] * 2, [0.5] * 2, [0.25] * 2]


@pytest.mark.parametrize("layer", KINDS, ids=str)
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16, torch.float16])
def test_narrower_dtypes(layer, dtype):
    arguments = features(), multigraph(NODES, NODES, EDGES), *layer.third(EDGES)
    narrow = [x.to(dtype) if x.is_floating_point() else x for x in arguments]
    found, expected = converted(layer.make()).to(dtype)(*narrow), layer.make()(*arguments)
    assert found.dtype is layer.make().to(dtype)(*narrow).dtype
    bound = 16 * torch.finfo(dtype).eps * expected.abs().max().item()
    close(found.double(), expected, rtol=0, atol=bound)


@pytest.mark.parametrize("layer", KINDS, ids=str)
def test_indices_that_change_in_place_give_the_new_graph(layer):
    original, edge_index = layer.make(), multigraph(NODES, NODES, EDGES)
    own, arguments = converted(original), (features(), edge_index, *layer.third(EDGES))
    for row, edge in (0, 1), (1, EDGES - 1), (1, 7):
        before = own(*arguments)
        edge_index.numpy()[row, edge] = NODES - 1  # PyTorch does not see this write.
        assert not torch.equal(own(*arguments), before)
        close(own(*arguments), original(*arguments))


@pytest.mark.parametrize("layer", [*KINDS, *WITH_EDGE_VALUES], ids=str)
def test_bad_graphs_are_errors_that_name_the_argument(layer):
    own, good = converted(layer.make()), multigraph(NODES, NODES, EDGES)
    for rows, node in (0, NODES), (1, NODES), (0, -1), (1, -1), (slice(2), 99), (0, 2**32 + 1):
        bad = good.clone()
        bad[rows, 5] = node
        with pytest.raises(ValueError, match=f"'edge_index'.* {node}\\b"):
            own(features(), bad, *layer.third(EDGES))
    for bad in good.T, good[0], good.double():
        with pytest.raises((ValueError, TypeError), match="'edge_index': got (shape|dtype)"):
            own(features(), bad, *layer.third(EDGES))
    if layer.given:
        with pytest.raises(ValueError, match="'edge_(attr|weight|type)'.*each of the 40 edges"):
            own(features(), good, *layer.third(EDGES - 1))
    if layer.given == "types":
        with pytest.raises(ValueError, match="'edge_type': got type 5"):
            own(features(), good, torch.full((EDGES,), 5))


@pytest.mark.parametrize("kind", ["GATConv", "GATv2Conv", "TransformerConv"])
def test_dropout_follows_the_seed_and_keeps_the_mean(kind):
    original = Layer(kind, options={"dropout": 0.4, "heads": 2}).make()
    own, arguments = converted(original), (features(), multigraph(NODES, NODES, EDGES))

    def seeded(x):
        torch.manual_seed(3)
        return own(x, arguments[1])

    assert torch.autograd.gradcheck(seeded, arguments[:1], fast_mode=True)
    assert torch.autograd.gradgradcheck(seeded, arguments[:1], fast_mode=True)
    with torch.no_grad():
        draws = torch.stack([own(*arguments) for _ in range(400)])
        expected = original.eval()(*arguments)
        close(own.eval()(*arguments), expected)
    assert draws.std(0).max() > 0.1
    assert ((draws.mean(0) - expected).abs() <= draws.std(0) / 4 + 1e-9).all()


def test_appnp_drops_edges_as_pyg_does():
    original = pyg.nn.APPNP(3, 0.1, dropout=0.3, add_self_loops=False)
    results = []
    for layer in original, converted(original):
        torch.manual_seed(0)
        results.append(layer(features(), multigraph(NODES, NODES, EDGES)))
    close(*results)


@pytest.mark.parametrize(
    "make",
    [
        lambda: pyg.nn.LayerNorm(WIDTH),
        lambda: pyg.nn.LayerNorm(WIDTH, affine=False),
        lambda: pyg.nn.LayerNorm(WIDTH, mode="node"),
        lambda: pyg.nn.GraphNorm(WIDTH),
        lambda: pyg.nn.InstanceNorm(WIDTH, affine=True),
    ],
)
@pytest.mark.parametrize("batch", [None, [0, 0, 0, 2, 2, 2, 2, 3, 0]])
def test_norms(make, batch):
    norm = make().double()
    for seed, parameter in enumerate(norm.parameters()):
        parameter.data = dense(WIDTH, seed=seed)
    assert ft.unconverted(converted(norm)) == {}
    compare(norm, features(), batch and torch.tensor(batch))


@pytest.mark.parametrize("kind", ["GCN", "GraphSAGE", "GIN", "GAT"])
def test_ready_made_models_keep_their_state_and_can_be_saved(kind):
    original = getattr(pyg.nn, kind)(WIDTH, 8, 3, 4, norm="batch_norm", act="gelu").double()
    arguments = features(), multigraph(NODES, NODES, EDGES)
    compare(original, *arguments)
    own = ft.convert(copy.deepcopy(original))
    assert set(ft.unconverted(own)) == {"dropout"}
    close(own.state_dict(), original.state_dict())
    file = io.BytesIO()
    torch.save(own, file)
    loaded = torch.load(io.BytesIO(file.getvalue()), weights_only=False)
    close(loaded(*arguments), original(*arguments))


class TwoLayers(nn.Module):
    def __init__(self):
        super().__init__()
        self.first = pyg.nn.SAGEConv((-1, -1), 5)
        self.second = pyg.nn.GATConv((-1, -1), 3, add_self_loops=False)
        self.last = pyg.nn.Linear(-1, 2)

    def forward(self, x, edge_index):
        return self.last(self.second(self.first(x, edge_index).relu(), edge_index))


@pytest.mark.parametrize("way", ["to_hetero", "converted first", "HeteroConv"])
def test_lazy_heterogeneous_models(way):
    sizes = {"a": 9, "b": 5}
    x = {"a": dense(9, 6), "b": dense(5, 3)}
    edges = {(s, "to", t): multigraph(sizes[s], sizes[t], 20) for s, t in ("ab", "ba", "aa")}
    results = []
    for convert in (lambda model: model), ft.convert:
        torch.manual_seed(0)
        if way == "HeteroConv":
            model = pyg.nn.HeteroConv({key: pyg.nn.SAGEConv((-1, -1), 4) for key in edges})
        else:
            plain = convert(TwoLayers()) if way == "converted first" else TwoLayers()
            model = pyg.nn.to_hetero(plain, (list(x), list(edges)))
        model = convert(model.double())
        results.append([model(x, edges), model(x, edges)])
    close(*results)
    assert ft.unconverted(model) == {}


def test_what_stays_with_pyg_says_why():
    model = nn.ModuleList(
        [
            pyg.nn.SAGEConv(4, 4, aggr=["sum", "max"]),
            pyg.nn.GCNConv(4, 4, flow="target_to_source"),
            pyg.nn.GATConv(4, 4, edge_dim=2, fill_value="mul"),
            pyg.nn.FastRGCNConv(4, 4, 2),
            pyg.nn.ChebConv(4, 4, 2),
        ]
    )
    reasons = ft.unconverted(ft.convert(model))
    for number, words in enumerate(["aggregation", "flow", "fill_value", "subclass", "compile"]):
        assert words in reasons[str(number)]


def test_hooks_explainers_and_attention_weights_see_pygs_own_steps():
    x, edge_index = features(), multigraph(NODES, NODES, EDGES)
    original = Layer("GATConv").make()
    own = copy.deepcopy(ft.convert(copy.deepcopy(original)))
    close(*(layer(x, edge_index, return_attention_weights=True) for layer in (own, original)))
    for layer in own, original:
        pyg.explain.algorithm.utils.set_masks(layer, dense(EDGES), edge_index)
    close(own(x, edge_index), original(x, edge_index))
    for hook in "message", "lin":
        original = Layer("GCNConv", (WIDTH, 8)).make()
        own = ft.convert(copy.deepcopy(original))
        for layer in own, original:
            register = (
                layer.lin.register_forward_hook
                if hook == "lin"
                else layer.register_message_forward_hook
            )
            register(lambda module, given, result: result.tanh())
        close(own(x, edge_index), original(x, edge_index))


@pytest.mark.parametrize("layer", [x for x in KINDS if x.kind != "RGCNConv"], ids=str)
def test_converted_layers_compile_once_for_graphs_of_any_size(layer):
    torch.compiler.reset()
    original = layer.make()
    own = converted(original)
    own.compile(backend="ferrule", dynamic=True, fullgraph=True)
    for number, (nodes, edges) in enumerate([(9, 40), (13, 31)]):
        arguments = features(nodes), multigraph(nodes, nodes, edges), *layer.third(edges)
        with torch.compiler.set_stance("fail_on_recompile" if number else "default"):
            close(derivatives(own, arguments, 1), derivatives(original, arguments, 1))


def test_the_reference_back_end_runs_a_model():
    with fr.backend("reference"):
        for layer in WITH_EDGE_VALUES:
            edge_index = multigraph(NODES, NODES, EDGES)
            edge_index[1, :NODES] = torch.arange(NODES)
            compare(layer.make(), features(), edge_index, *layer.third(EDGES), order=1)


def test_convert_does_not_import_pyg():
    code = (
        "import sys, torch, ferrule.torch as ft; ft.unconverted(ft.convert(torch.nn.Linear(2, 2)));"
        "assert 'torch_geometric' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@needs_data
@pytest.mark.parametrize("model", sampled(["gcn", "sage", "gat"], 3))
def test_the_example_reaches_pygs_accuracy_on_cora(monkeypatch, capsys, model):
    monkeypatch.setattr("sys.argv", ["cora.py", str(DATA / "graphs/cora"), "--model", model])
    runpy.run_path(str(ROOT / "examples/pyg/cora.py"), run_name="__main__")
    theirs, ours = map(float, re.findall("accuracy (.+), .+ ms an epoch", capsys.readouterr().out))
    assert ours >= max(theirs - 0.02, 0.78)


@pytest.mark.parametrize(
    "layer",
    [
        Layer("LGConv", ()),
        Layer("LGConv", (), {}, "weights"),
        Layer("APPNP", (2, 0.1)),
        Layer("GINConv"),
        Layer("GINConv", (), {"aggr": "max"}),
        Layer("GINEConv", (), {}, "rows"),
        Layer("SAGEConv", (WIDTH, 8), {"root_weight": False}),
    ],
    ids=str,
)
def test_an_input_may_change_before_the_backward_pass(layer):
    with torch.inference_mode():
        made_for_inference = multigraph(NODES, NODES, EDGES)
    edge_index, found = made_for_inference.clone(), []
    for own, edges in (converted(layer.make()), made_for_inference), (layer.make(), edge_index):
        leaf = features()
        x = leaf * 1
        if layer.kind == "GINConv":  # Its first product would save x itself.
            own.nn = nn.Identity()
        result = own(x, edges, *layer.third(EDGES))
        x += 1
        found.append(torch.autograd.grad(result.sin().sum(), leaf))
    close(*found)


def test_forms_of_a_call_that_pyg_treats_in_its_own_way():
    x, edge_index = features(), multigraph(NODES, NODES, EDGES)
    adjacency = dense(NODES, NODES).relu().to_sparse_csr()
    for layer, arguments in (
        (pyg.nn.SAGEConv(WIDTH, 3, pyg.nn.aggr.MeanAggregation()), (x, adjacency)),
        (pyg.nn.GraphConv(WIDTH, 3), (x, edge_index, dense())),
        (pyg.nn.GraphConv(WIDTH, 3), (x, edge_index, dense(1, EDGES))),
        (pyg.nn.GINEConv(nn.Identity()), (x, edge_index, dense(1, WIDTH))),
        (pyg.nn.LayerNorm(WIDTH), (torch.ones_like(x, requires_grad=True),)),
    ):
        own = ft.convert(copy.deepcopy(layer.double()))
        close(derivatives(own, arguments, 1), derivatives(layer, arguments, 1))


def test_frozen_layers_project_edge_features_in_the_kernel():
    for layer in [x for x in LAYERS if x.given == "features" and x.options.get("aggr") == "sum"]:
        original = layer.make().eval()
        own = ft.convert(copy.deepcopy(original), freeze=True)
        (own.lin if layer.kind == "GINEConv" else own.lin_edge).forward = None
        arguments = features(), multigraph(NODES, NODES, EDGES), *layer.third(EDGES)
        with torch.no_grad():
            close(own(*arguments), original(*arguments))


@pytest.mark.filterwarnings("ignore")
def test_a_converted_model_can_be_scripted():
    original = pyg.nn.GCN(WIDTH, 8, 2).double()
    arguments = features(), multigraph(NODES, NODES, EDGES)
    close(torch.jit.script(ft.convert(copy.deepcopy(original)))(*arguments), original(*arguments))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "layer", [Layer("GINEConv", given="rows"), Layer("TransformerConv")], ids=str
)
def test_an_uncoalesced_adjacency_gets_pygs_error_and_is_not_reordered(layer):
    entries = multigraph(NODES, NODES, EDGES), torch.ones(EDGES).double()
    adjacency = torch.sparse_coo_tensor(*entries, (NODES, NODES))
    for own in ft.convert(layer.make()), layer.make():
        with pytest.raises(RuntimeError, match="uncoalesced"):
            own(features(), adjacency, *layer.third(EDGES))
