# Generated from spec/ by scripts/generate.py. Do not edit.
from ferrule._types import Input, Op

OPS = {
    "matmul": Op(
        id=1,
        name="matmul",
        gradient=True,
        inputs=(
            Input("a", "float", saved=True),
            Input("b", "float", saved=True),
        ),
    ),
    "add": Op(
        id=2,
        name="add",
        gradient=True,
        inputs=(
            Input("a", "any", number=True),
            Input("b", "any", number=True),
        ),
    ),
    "relu": Op(
        id=3,
        name="relu",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "dropout": Op(
        id=4,
        name="dropout",
        gradient=True,
        inputs=(
            Input("x", "float"),
        ),
    ),
    "argmax": Op(
        id=5,
        name="argmax",
        gradient=False,
        inputs=(
            Input("a", "any"),
        ),
    ),
    "take": Op(
        id=6,
        name="take",
        gradient=True,
        inputs=(
            Input("a", "any"),
            Input("indices", "index", saved=True),
        ),
    ),
    "cross_entropy": Op(
        id=7,
        name="cross_entropy",
        gradient=True,
        inputs=(
            Input("input", "float", saved=True),
            Input("target", "index", saved=True),
        ),
    ),
    "adam_step": Op(
        id=8,
        name="adam_step",
        gradient=False,
        inputs=(
            Input("param", "float", updated=True),
            Input("grad", "float"),
            Input("m", "float", updated=True),
            Input("v", "float", updated=True),
        ),
    ),
    "transpose": Op(
        id=9,
        name="transpose",
        gradient=True,
        inputs=(
            Input("a", "float"),
        ),
    ),
    "coo_to_csr": Op(
        id=10,
        name="coo_to_csr",
        gradient=True,
        inputs=(
            Input("rows", "index", saved=True),
            Input("cols", "index", saved=True),
            Input("values", "float"),
        ),
    ),
    "values": Op(
        id=11,
        name="values",
        gradient=True,
        inputs=(
            Input("a", "float"),
        ),
    ),
    "with_values": Op(
        id=12,
        name="with_values",
        gradient=True,
        inputs=(
            Input("a", "float", unread=True),
            Input("v", "float"),
        ),
    ),
    "to_dense": Op(
        id=13,
        name="to_dense",
        gradient=True,
        inputs=(
            Input("a", "float"),
        ),
    ),
    "subtract": Op(
        id=14,
        name="subtract",
        gradient=True,
        inputs=(
            Input("a", "any", number=True),
            Input("b", "any", number=True),
        ),
    ),
    "multiply": Op(
        id=15,
        name="multiply",
        gradient=True,
        inputs=(
            Input("a", "any", number=True, saved=True),
            Input("b", "any", number=True, saved=True),
        ),
    ),
    "astype": Op(
        id=16,
        name="astype",
        gradient=True,
        inputs=(
            Input("x", "float"),
        ),
    ),
    "sum": Op(
        id=17,
        name="sum",
        gradient=True,
        inputs=(
            Input("a", "float"),
        ),
    ),
    "spmm": Op(
        id=18,
        name="spmm",
        gradient=True,
        inputs=(
            Input("a", "float", saved=True),
            Input("x", "float", saved=True),
        ),
    ),
    "sddmm": Op(
        id=19,
        name="sddmm",
        gradient=True,
        inputs=(
            Input("pattern", "float", unread=True),
            Input("a", "float", saved=True),
            Input("b", "float", saved=True),
        ),
    ),
    "from_dense": Op(
        id=20,
        name="from_dense",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "compress": Op(
        id=21,
        name="compress",
        gradient=True,
        inputs=(
            Input("a", "float"),
            Input("keep", "mask", saved=True),
        ),
    ),
    "softmax": Op(
        id=22,
        name="softmax",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "solve": Op(
        id=30,
        name="solve",
        gradient=True,
        inputs=(
            Input("a", "float", saved=True),
            Input("b", "float", saved=True),
        ),
    ),
}
