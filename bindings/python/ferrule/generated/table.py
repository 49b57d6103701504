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
        attributes=('p', 'seed'),
    ),
    "argmax": Op(
        id=5,
        name="argmax",
        gradient=False,
        inputs=(
            Input("a", "any"),
        ),
        attributes=('axis', 'keepdims'),
    ),
    "take": Op(
        id=6,
        name="take",
        gradient=True,
        inputs=(
            Input("a", "any"),
            Input("indices", "index", saved=True),
        ),
        attributes=('axis',),
    ),
    "cross_entropy": Op(
        id=7,
        name="cross_entropy",
        gradient=True,
        inputs=(
            Input("input", "float", saved=True),
            Input("target", "index", saved=True),
        ),
        attributes=('ignore_index', 'reduction', 'label_smoothing'),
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
        attributes=('step', 'lr', 'betas', 'eps', 'weight_decay', 'maximize', 'decoupled_weight_decay'),
    ),
    "transpose": Op(
        id=9,
        name="transpose",
        gradient=True,
        inputs=(
            Input("a", "single_or_double"),
        ),
    ),
    "coo_to_csr": Op(
        id=10,
        name="coo_to_csr",
        gradient=True,
        inputs=(
            Input("rows", "index", saved=True),
            Input("cols", "index", saved=True),
            Input("values", "single_or_double"),
        ),
        attributes=('shape',),
    ),
    "values": Op(
        id=11,
        name="values",
        gradient=True,
        inputs=(
            Input("a", "single_or_double"),
        ),
        by_entries=True,
    ),
    "with_values": Op(
        id=12,
        name="with_values",
        gradient=True,
        inputs=(
            Input("a", "single_or_double", unread=True),
            Input("v", "single_or_double"),
        ),
        by_entries=True,
    ),
    "to_dense": Op(
        id=13,
        name="to_dense",
        gradient=True,
        inputs=(
            Input("a", "single_or_double"),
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
            Input("x", "any"),
        ),
        attributes=('dtype',),
    ),
    "sum": Op(
        id=17,
        name="sum",
        gradient=True,
        inputs=(
            Input("a", "float"),
        ),
        attributes=('axis', 'keepdims'),
    ),
    "spmm": Op(
        id=18,
        name="spmm",
        gradient=True,
        inputs=(
            Input("a", "single_or_double", saved=True),
            Input("x", "single_or_double", saved=True),
        ),
        attributes=('reduce',),
    ),
    "sddmm": Op(
        id=19,
        name="sddmm",
        gradient=True,
        inputs=(
            Input("pattern", "single_or_double", unread=True),
            Input("a", "single_or_double", saved=True),
            Input("b", "single_or_double", saved=True),
        ),
    ),
    "from_dense": Op(
        id=20,
        name="from_dense",
        gradient=True,
        inputs=(
            Input("x", "single_or_double", saved=True),
        ),
    ),
    "compress": Op(
        id=21,
        name="compress",
        gradient=True,
        inputs=(
            Input("a", "single_or_double"),
            Input("keep", "mask", saved=True),
        ),
        by_entries=True,
    ),
    "softmax": Op(
        id=22,
        name="softmax",
        gradient=True,
        inputs=(
            Input("x", "single_or_double", saved=True),
        ),
        attributes=('axis',),
    ),
    "copy": Op(
        id=23,
        name="copy",
        gradient=True,
        inputs=(
            Input("a", "any"),
        ),
        attributes=('order',),
    ),
    "solve": Op(
        id=30,
        name="solve",
        gradient=True,
        inputs=(
            Input("a", "single_or_double", saved=True),
            Input("b", "single_or_double", saved=True),
        ),
    ),
    "divide": Op(
        id=40,
        name="divide",
        gradient=True,
        inputs=(
            Input("a", "float", number=True, saved=True),
            Input("b", "float", number=True, saved=True),
        ),
    ),
    "power": Op(
        id=41,
        name="power",
        gradient=True,
        inputs=(
            Input("a", "any", number=True, saved=True),
            Input("b", "any", number=True, saved=True),
        ),
    ),
    "maximum": Op(
        id=42,
        name="maximum",
        gradient=True,
        inputs=(
            Input("a", "any", number=True, saved=True),
            Input("b", "any", number=True, saved=True),
        ),
    ),
    "minimum": Op(
        id=43,
        name="minimum",
        gradient=True,
        inputs=(
            Input("a", "any", number=True, saved=True),
            Input("b", "any", number=True, saved=True),
        ),
    ),
    "equal": Op(
        id=44,
        name="equal",
        gradient=False,
        inputs=(
            Input("a", "any", number=True),
            Input("b", "any", number=True),
        ),
    ),
    "not_equal": Op(
        id=45,
        name="not_equal",
        gradient=False,
        inputs=(
            Input("a", "any", number=True),
            Input("b", "any", number=True),
        ),
    ),
    "less": Op(
        id=46,
        name="less",
        gradient=False,
        inputs=(
            Input("a", "any", number=True),
            Input("b", "any", number=True),
        ),
    ),
    "less_equal": Op(
        id=47,
        name="less_equal",
        gradient=False,
        inputs=(
            Input("a", "any", number=True),
            Input("b", "any", number=True),
        ),
    ),
    "greater": Op(
        id=48,
        name="greater",
        gradient=False,
        inputs=(
            Input("a", "any", number=True),
            Input("b", "any", number=True),
        ),
    ),
    "greater_equal": Op(
        id=49,
        name="greater_equal",
        gradient=False,
        inputs=(
            Input("a", "any", number=True),
            Input("b", "any", number=True),
        ),
    ),
    "logical_and": Op(
        id=50,
        name="logical_and",
        gradient=False,
        inputs=(
            Input("a", "any", number=True),
            Input("b", "any", number=True),
        ),
    ),
    "logical_or": Op(
        id=51,
        name="logical_or",
        gradient=False,
        inputs=(
            Input("a", "any", number=True),
            Input("b", "any", number=True),
        ),
    ),
    "logical_xor": Op(
        id=52,
        name="logical_xor",
        gradient=False,
        inputs=(
            Input("a", "any", number=True),
            Input("b", "any", number=True),
        ),
    ),
    "where": Op(
        id=53,
        name="where",
        gradient=True,
        inputs=(
            Input("condition", "mask", saved=True),
            Input("x", "any", number=True),
            Input("y", "any", number=True),
        ),
    ),
    "clip": Op(
        id=54,
        name="clip",
        gradient=True,
        inputs=(
            Input("a", "any", saved=True),
            Input("a_min", "any", number=True, saved=True, optional=True),
            Input("a_max", "any", number=True, saved=True, optional=True),
        ),
    ),
}
