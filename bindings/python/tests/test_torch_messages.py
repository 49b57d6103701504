"""Users' own MessagePassing layers under torch.compile(backend="ferrule")."""

import pytest
from with_geometric import multigraph, pyg
from with_torch import close, dense, ft, torch

WIDTH = 48


class Custom(pyg.nn.MessagePassing):
    def __init__(self, formula, aggr):
        super().__init__(aggr)
        self.formula = formula
        self.edges = torch.nn.ModuleList(torch.nn.Linear(3, WIDTH) for _ in range(2))
        self.both = torch.nn.Linear(2 * WIDTH, WIDTH)

    def forward(self, x, edge_index, edge_attr):
        for edge in self.edges:
            x = (
                x
                + self.propagate(edge_index, x=x, edge_attr=edge_attr, edge=edge(edge_attr)).tanh()
            )
        return x

    def message(self, x_i, x_j, edge_attr, edge, index, size_i):
        if self.formula == "relu":
            return (x_j + edge).relu() * edge_attr[:, :1]
        if self.formula == "gate":
            return (x_i + edge).sigmoid() * x_j
        if self.formula == "perceptron":
            return torch.nn.functional.gelu(self.both(torch.cat([x_i, x_j - x_i], 1)))
        return pyg.utils.softmax((x_i * x_j).mean(1, keepdim=True), index, None, size_i) * x_j


def step(run, layer, nodes, edges):
    x, features = dense(nodes, WIDTH).requires_grad_(), dense(edges, 3).requires_grad_()
    result = run(x, multigraph(nodes, nodes, edges), features)
    leaves = x, features, *layer.parameters()
    return result, torch.autograd.grad(result.sin().sum(), leaves, materialize_grads=True)


@pytest.mark.parametrize(
    ("formula", "aggr"),
    [("relu", "mean"), ("gate", "sum"), ("perceptron", "sum"), ("softmax", "sum"), ("relu", "max")],
)
def test_one_compilation_serves_graphs_of_any_size(formula, aggr):
    torch.compiler.reset()
    torch.manual_seed(0)
    layer = Custom(formula, aggr).double()
    compiled = torch.compile(layer, backend="ferrule", dynamic=True, fullgraph=True)
    for number, sizes in enumerate([(500, 7001), (31, 90), (613, 8000)]):
        with torch.compiler.set_stance("fail_on_recompile" if number else "default"):
            close(step(compiled, layer, *sizes), step(layer, layer, *sizes))


@pytest.mark.parametrize("formula", ["relu", "gate"])
@pytest.mark.parametrize("converts", [False, True])
def test_neither_pass_holds_a_row_for_each_edge(formula, converts):
    torch.compiler.reset()
    layer = Custom(formula, "sum").double()
    compiled = torch.compile(ft.convert(layer) if converts else layer, backend="ferrule")
    with ft.explain() as explanation:
        step(compiled, layer, 500, 7001)
    assert explanation.left_to_pytorch == {}
    assert "\n".join(explanation.programs).count("edges at a time") >= 4
    assert not any(f"[7001, {WIDTH}]" in program for program in explanation.programs)
