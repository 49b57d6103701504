# Generated from spec/ by scripts/generate.py. Do not edit.
from ferrule._types import Input, Op

OPS = {
    "matmul": Op(
        id=1,
        name="matmul",
        gradient=True,
        inputs=(
            Input("a", "any", saved=True),
            Input("b", "any", saved=True),
        ),
        bilinear=True,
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
            Input("target", "labels", saved=True),
            Input("weight", "float", saved=True, optional=True),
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
            Input("max_v", "float", updated=True, optional=True),
        ),
        attributes=('step', 'lr', 'betas', 'eps', 'weight_decay', 'maximize', 'decoupled_weight_decay', 'amsgrad'),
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
        bilinear=True,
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
            Input("a", "any"),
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
            Input("x", "float", saved=True),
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
    "negative": Op(
        id=60,
        name="negative",
        gradient=True,
        inputs=(
            Input("x", "any"),
        ),
    ),
    "abs": Op(
        id=61,
        name="abs",
        gradient=True,
        inputs=(
            Input("x", "any", saved=True),
        ),
    ),
    "sign": Op(
        id=62,
        name="sign",
        gradient=True,
        inputs=(
            Input("x", "any"),
        ),
    ),
    "square": Op(
        id=63,
        name="square",
        gradient=True,
        inputs=(
            Input("x", "any", saved=True),
        ),
    ),
    "sqrt": Op(
        id=64,
        name="sqrt",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "rsqrt": Op(
        id=65,
        name="rsqrt",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "reciprocal": Op(
        id=66,
        name="reciprocal",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "exp": Op(
        id=67,
        name="exp",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "expm1": Op(
        id=68,
        name="expm1",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "log": Op(
        id=69,
        name="log",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "log1p": Op(
        id=70,
        name="log1p",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "sin": Op(
        id=71,
        name="sin",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "cos": Op(
        id=72,
        name="cos",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "tan": Op(
        id=73,
        name="tan",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "arctan": Op(
        id=74,
        name="arctan",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "tanh": Op(
        id=75,
        name="tanh",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "erf": Op(
        id=76,
        name="erf",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "lgamma": Op(
        id=77,
        name="lgamma",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "digamma": Op(
        id=78,
        name="digamma",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "polygamma": Op(
        id=79,
        name="polygamma",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
        attributes=('n',),
    ),
    "logical_not": Op(
        id=80,
        name="logical_not",
        gradient=False,
        inputs=(
            Input("x", "any"),
        ),
    ),
    "nan_to_num": Op(
        id=81,
        name="nan_to_num",
        gradient=True,
        inputs=(
            Input("x", "any", saved=True),
        ),
        attributes=('nan', 'posinf', 'neginf'),
    ),
    "log2": Op(
        id=82,
        name="log2",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "leaky_relu": Op(
        id=85,
        name="leaky_relu",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
        attributes=('negative_slope',),
    ),
    "prelu": Op(
        id=86,
        name="prelu",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
            Input("weight", "float", saved=True),
        ),
    ),
    "sigmoid": Op(
        id=87,
        name="sigmoid",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "silu": Op(
        id=88,
        name="silu",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "softplus": Op(
        id=89,
        name="softplus",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
        attributes=('beta', 'threshold'),
    ),
    "gelu": Op(
        id=90,
        name="gelu",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
        attributes=('approximate',),
    ),
    "log_softmax": Op(
        id=100,
        name="log_softmax",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
        attributes=('axis',),
    ),
    "binary_cross_entropy_with_logits": Op(
        id=101,
        name="binary_cross_entropy_with_logits",
        gradient=True,
        inputs=(
            Input("input", "float", saved=True),
            Input("target", "float", saved=True),
            Input("weight", "float", saved=True, optional=True),
            Input("pos_weight", "float", saved=True, optional=True),
        ),
        attributes=('reduction',),
    ),
    "mse_loss": Op(
        id=102,
        name="mse_loss",
        gradient=True,
        inputs=(
            Input("input", "float", saved=True),
            Input("target", "float", saved=True),
        ),
        attributes=('reduction',),
    ),
    "huber_loss": Op(
        id=103,
        name="huber_loss",
        gradient=True,
        inputs=(
            Input("input", "float", saved=True),
            Input("target", "float", saved=True),
        ),
        attributes=('reduction', 'delta'),
    ),
    "sgd_step": Op(
        id=104,
        name="sgd_step",
        gradient=False,
        inputs=(
            Input("param", "float", updated=True),
            Input("grad", "float"),
            Input("velocity", "float", updated=True, optional=True),
        ),
        attributes=('lr', 'momentum', 'dampening', 'weight_decay', 'nesterov', 'maximize', 'step'),
    ),
    "rmsprop_step": Op(
        id=105,
        name="rmsprop_step",
        gradient=False,
        inputs=(
            Input("param", "float", updated=True),
            Input("grad", "float"),
            Input("square_avg", "float", updated=True),
            Input("momentum_buffer", "float", updated=True, optional=True),
            Input("grad_avg", "float", updated=True, optional=True),
        ),
        attributes=('lr', 'alpha', 'eps', 'weight_decay', 'momentum', 'centered', 'maximize'),
    ),
    "concatenate": Op(
        id=120,
        name="concatenate",
        gradient=True,
        inputs=(
            Input("arrays", "any"),
        ),
        attributes=('axis',),
        takes_list=True,
    ),
    "pad": Op(
        id=121,
        name="pad",
        gradient=True,
        inputs=(
            Input("array", "any"),
        ),
        attributes=('pad_width', 'mode', 'constant_values'),
    ),
    "roll": Op(
        id=122,
        name="roll",
        gradient=True,
        inputs=(
            Input("a", "any"),
        ),
        attributes=('shift', 'axis'),
    ),
    "tril": Op(
        id=123,
        name="tril",
        gradient=True,
        inputs=(
            Input("m", "any"),
        ),
        attributes=('k',),
    ),
    "triu": Op(
        id=124,
        name="triu",
        gradient=True,
        inputs=(
            Input("m", "any"),
        ),
        attributes=('k',),
    ),
    "take_along_axis": Op(
        id=125,
        name="take_along_axis",
        gradient=True,
        inputs=(
            Input("arr", "any"),
            Input("indices", "index", saved=True),
        ),
        attributes=('axis',),
    ),
    "topk": Op(
        id=126,
        name="topk",
        gradient=True,
        inputs=(
            Input("x", "any", saved=True),
        ),
        attributes=('k', 'axis', 'largest'),
        saves_indices=True,
    ),
    "scatter_add": Op(
        id=127,
        name="scatter_add",
        gradient=True,
        inputs=(
            Input("x", "any"),
            Input("indices", "index", saved=True),
            Input("values", "any", number=True),
        ),
        attributes=('axis',),
    ),
    "linear": Op(
        id=128,
        name="linear",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
            Input("weight", "float", saved=True),
            Input("bias", "float", saved=True, optional=True),
        ),
        attributes=('activation',),
        saves_result=(0,),
        bilinear=True,
    ),
    "mean": Op(
        id=140,
        name="mean",
        gradient=True,
        inputs=(
            Input("a", "float"),
        ),
        attributes=('axis', 'keepdims'),
    ),
    "prod": Op(
        id=141,
        name="prod",
        gradient=True,
        inputs=(
            Input("a", "any", saved=True),
        ),
        attributes=('axis', 'keepdims'),
    ),
    "max": Op(
        id=142,
        name="max",
        gradient=True,
        inputs=(
            Input("a", "any", saved=True),
        ),
        attributes=('axis', 'keepdims'),
    ),
    "min": Op(
        id=143,
        name="min",
        gradient=True,
        inputs=(
            Input("a", "any", saved=True),
        ),
        attributes=('axis', 'keepdims'),
    ),
    "argmin": Op(
        id=144,
        name="argmin",
        gradient=False,
        inputs=(
            Input("a", "any"),
        ),
        attributes=('axis', 'keepdims'),
    ),
    "var": Op(
        id=145,
        name="var",
        gradient=True,
        inputs=(
            Input("a", "float", saved=True),
        ),
        attributes=('axis', 'keepdims', 'ddof'),
    ),
    "std": Op(
        id=146,
        name="std",
        gradient=True,
        inputs=(
            Input("a", "float", saved=True),
        ),
        attributes=('axis', 'keepdims', 'ddof'),
    ),
    "logsumexp": Op(
        id=147,
        name="logsumexp",
        gradient=True,
        inputs=(
            Input("a", "float", saved=True),
        ),
        attributes=('axis', 'keepdims'),
    ),
    "conv1d": Op(
        id=160,
        name="conv1d",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
            Input("weight", "float", saved=True),
            Input("bias", "float", saved=True, optional=True),
        ),
        attributes=('stride', 'padding', 'dilation', 'groups', 'activation'),
        saves_result=(4,),
        bilinear=True,
    ),
    "conv2d": Op(
        id=161,
        name="conv2d",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
            Input("weight", "float", saved=True),
            Input("bias", "float", saved=True, optional=True),
        ),
        attributes=('stride', 'padding', 'dilation', 'groups', 'activation'),
        saves_result=(4,),
        bilinear=True,
    ),
    "conv_transpose2d": Op(
        id=162,
        name="conv_transpose2d",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
            Input("weight", "float", saved=True),
            Input("bias", "float", saved=True, optional=True),
        ),
        attributes=('stride', 'padding', 'output_padding', 'groups', 'dilation', 'activation'),
        saves_result=(5,),
        bilinear=True,
    ),
    "max_pool2d": Op(
        id=163,
        name="max_pool2d",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
        attributes=('kernel_size', 'stride', 'padding', 'dilation', 'ceil_mode'),
    ),
    "avg_pool2d": Op(
        id=164,
        name="avg_pool2d",
        gradient=True,
        inputs=(
            Input("x", "float"),
        ),
        attributes=('kernel_size', 'stride', 'padding', 'ceil_mode', 'count_include_pad', 'divisor_override'),
    ),
    "interpolate": Op(
        id=165,
        name="interpolate",
        gradient=True,
        inputs=(
            Input("x", "float"),
        ),
        attributes=('size', 'scale_factor', 'mode', 'align_corners'),
    ),
    "embedding": Op(
        id=166,
        name="embedding",
        gradient=True,
        inputs=(
            Input("indices", "index", saved=True),
            Input("weight", "float"),
        ),
        attributes=('padding_idx',),
    ),
    "attention": Op(
        id=167,
        name="attention",
        gradient=True,
        inputs=(
            Input("q", "float", saved=True),
            Input("k", "float", saved=True),
            Input("v", "float", saved=True),
            Input("mask", "float", saved=True, optional=True),
        ),
        attributes=('causal', 'scale', 'dropout_p', 'seed'),
    ),
    "batch_norm": Op(
        id=170,
        name="batch_norm",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
            Input("weight", "float", saved=True, optional=True),
            Input("bias", "float", optional=True),
        ),
        attributes=('eps',),
    ),
    "batch_norm_inference": Op(
        id=171,
        name="batch_norm_inference",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
            Input("weight", "float", saved=True, optional=True),
            Input("bias", "float", optional=True),
            Input("mean", "float", saved=True),
            Input("var", "float", saved=True),
        ),
        attributes=('eps',),
    ),
    "layer_norm": Op(
        id=172,
        name="layer_norm",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
            Input("weight", "float", saved=True, optional=True),
            Input("bias", "float", optional=True),
        ),
        attributes=('eps',),
    ),
    "rms_norm": Op(
        id=173,
        name="rms_norm",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
            Input("weight", "float", saved=True, optional=True),
        ),
        attributes=('eps',),
    ),
    "positive": Op(
        id=200,
        name="positive",
        gradient=True,
        inputs=(
            Input("x", "any"),
        ),
    ),
    "log10": Op(
        id=201,
        name="log10",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "sinh": Op(
        id=202,
        name="sinh",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "cosh": Op(
        id=203,
        name="cosh",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "arcsin": Op(
        id=204,
        name="arcsin",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "arccos": Op(
        id=205,
        name="arccos",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "arcsinh": Op(
        id=206,
        name="arcsinh",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "arccosh": Op(
        id=207,
        name="arccosh",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "arctanh": Op(
        id=208,
        name="arctanh",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "erfc": Op(
        id=209,
        name="erfc",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "erfinv": Op(
        id=210,
        name="erfinv",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "floor": Op(
        id=211,
        name="floor",
        gradient=True,
        inputs=(
            Input("x", "any"),
        ),
    ),
    "ceil": Op(
        id=212,
        name="ceil",
        gradient=True,
        inputs=(
            Input("x", "any"),
        ),
    ),
    "trunc": Op(
        id=213,
        name="trunc",
        gradient=True,
        inputs=(
            Input("x", "any"),
        ),
    ),
    "rint": Op(
        id=214,
        name="rint",
        gradient=True,
        inputs=(
            Input("x", "any"),
        ),
    ),
    "floor_divide": Op(
        id=215,
        name="floor_divide",
        gradient=True,
        inputs=(
            Input("a", "any", number=True),
            Input("b", "any", number=True),
        ),
    ),
    "remainder": Op(
        id=216,
        name="remainder",
        gradient=True,
        inputs=(
            Input("a", "any", number=True, saved=True),
            Input("b", "any", number=True, saved=True),
        ),
    ),
    "isnan": Op(
        id=217,
        name="isnan",
        gradient=False,
        inputs=(
            Input("x", "any"),
        ),
    ),
    "isinf": Op(
        id=218,
        name="isinf",
        gradient=False,
        inputs=(
            Input("x", "any"),
        ),
    ),
    "isfinite": Op(
        id=219,
        name="isfinite",
        gradient=False,
        inputs=(
            Input("x", "any"),
        ),
    ),
    "signbit": Op(
        id=220,
        name="signbit",
        gradient=False,
        inputs=(
            Input("x", "any"),
        ),
    ),
    "copysign": Op(
        id=221,
        name="copysign",
        gradient=True,
        inputs=(
            Input("a", "float", number=True, saved=True),
            Input("b", "float", number=True, saved=True),
        ),
    ),
    "nextafter": Op(
        id=222,
        name="nextafter",
        gradient=True,
        inputs=(
            Input("a", "single_or_double", number=True, saved=True),
            Input("b", "single_or_double", number=True, saved=True),
        ),
    ),
    "arctan2": Op(
        id=223,
        name="arctan2",
        gradient=True,
        inputs=(
            Input("a", "float", number=True, saved=True),
            Input("b", "float", number=True, saved=True),
        ),
    ),
    "hypot": Op(
        id=224,
        name="hypot",
        gradient=True,
        inputs=(
            Input("a", "float", number=True, saved=True),
            Input("b", "float", number=True, saved=True),
        ),
    ),
    "logaddexp": Op(
        id=225,
        name="logaddexp",
        gradient=True,
        inputs=(
            Input("a", "float", number=True, saved=True),
            Input("b", "float", number=True, saved=True),
        ),
    ),
    "bitwise_and": Op(
        id=226,
        name="bitwise_and",
        gradient=False,
        inputs=(
            Input("a", "any", number=True),
            Input("b", "any", number=True),
        ),
    ),
    "bitwise_or": Op(
        id=227,
        name="bitwise_or",
        gradient=False,
        inputs=(
            Input("a", "any", number=True),
            Input("b", "any", number=True),
        ),
    ),
    "bitwise_xor": Op(
        id=228,
        name="bitwise_xor",
        gradient=False,
        inputs=(
            Input("a", "any", number=True),
            Input("b", "any", number=True),
        ),
    ),
    "invert": Op(
        id=229,
        name="invert",
        gradient=False,
        inputs=(
            Input("x", "any"),
        ),
    ),
    "left_shift": Op(
        id=230,
        name="left_shift",
        gradient=False,
        inputs=(
            Input("a", "any", number=True),
            Input("b", "any", number=True),
        ),
    ),
    "right_shift": Op(
        id=231,
        name="right_shift",
        gradient=False,
        inputs=(
            Input("a", "any", number=True),
            Input("b", "any", number=True),
        ),
    ),
    "elu": Op(
        id=232,
        name="elu",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
        attributes=('alpha',),
    ),
    "mish": Op(
        id=233,
        name="mish",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "hardsigmoid": Op(
        id=234,
        name="hardsigmoid",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "hardswish": Op(
        id=235,
        name="hardswish",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
    ),
    "full": Op(
        id=240,
        name="full",
        gradient=False,
        inputs=(
        ),
        attributes=('shape', 'fill_value', 'dtype', 'device'),
    ),
    "zeros": Op(
        id=241,
        name="zeros",
        gradient=False,
        inputs=(
        ),
        attributes=('shape', 'dtype', 'device'),
    ),
    "ones": Op(
        id=242,
        name="ones",
        gradient=False,
        inputs=(
        ),
        attributes=('shape', 'dtype', 'device'),
    ),
    "full_like": Op(
        id=243,
        name="full_like",
        gradient=False,
        inputs=(
            Input("a", "any", unread=True),
        ),
        attributes=('fill_value', 'dtype'),
    ),
    "zeros_like": Op(
        id=244,
        name="zeros_like",
        gradient=False,
        inputs=(
            Input("a", "any", unread=True),
        ),
        attributes=('dtype',),
    ),
    "ones_like": Op(
        id=245,
        name="ones_like",
        gradient=False,
        inputs=(
            Input("a", "any", unread=True),
        ),
        attributes=('dtype',),
    ),
    "arange": Op(
        id=246,
        name="arange",
        gradient=False,
        inputs=(
        ),
        attributes=('start', 'stop', 'step', 'dtype', 'device'),
    ),
    "linspace": Op(
        id=247,
        name="linspace",
        gradient=False,
        inputs=(
        ),
        attributes=('start', 'stop', 'num', 'endpoint', 'dtype', 'device'),
    ),
    "eye": Op(
        id=248,
        name="eye",
        gradient=False,
        inputs=(
        ),
        attributes=('N', 'M', 'k', 'dtype', 'device'),
    ),
    "uniform": Op(
        id=250,
        name="uniform",
        gradient=False,
        inputs=(
        ),
        attributes=('low', 'high', 'size', 'seed', 'dtype', 'device'),
    ),
    "normal": Op(
        id=251,
        name="normal",
        gradient=False,
        inputs=(
        ),
        attributes=('loc', 'scale', 'size', 'seed', 'dtype', 'device'),
    ),
    "randint": Op(
        id=252,
        name="randint",
        gradient=False,
        inputs=(
        ),
        attributes=('low', 'high', 'size', 'dtype', 'seed', 'device'),
    ),
    "bernoulli": Op(
        id=253,
        name="bernoulli",
        gradient=False,
        inputs=(
            Input("p", "float", number=True),
        ),
        attributes=('size', 'seed', 'dtype', 'device'),
    ),
    "multinomial": Op(
        id=254,
        name="multinomial",
        gradient=False,
        inputs=(
            Input("pvals", "float"),
        ),
        attributes=('n', 'size', 'seed'),
    ),
    "permutation": Op(
        id=255,
        name="permutation",
        gradient=False,
        inputs=(
        ),
        attributes=('x', 'seed', 'device'),
    ),
    "cumsum": Op(
        id=260,
        name="cumsum",
        gradient=True,
        inputs=(
            Input("a", "any"),
        ),
        attributes=('axis',),
    ),
    "cumprod": Op(
        id=261,
        name="cumprod",
        gradient=True,
        inputs=(
            Input("a", "any", saved=True),
        ),
        attributes=('axis',),
    ),
    "any": Op(
        id=262,
        name="any",
        gradient=False,
        inputs=(
            Input("a", "any"),
        ),
        attributes=('axis', 'keepdims'),
    ),
    "all": Op(
        id=263,
        name="all",
        gradient=False,
        inputs=(
            Input("a", "any"),
        ),
        attributes=('axis', 'keepdims'),
    ),
    "count_nonzero": Op(
        id=264,
        name="count_nonzero",
        gradient=False,
        inputs=(
            Input("a", "any"),
        ),
        attributes=('axis', 'keepdims'),
    ),
    "sort": Op(
        id=265,
        name="sort",
        gradient=True,
        inputs=(
            Input("a", "any", saved=True),
        ),
        attributes=('axis',),
    ),
    "argsort": Op(
        id=266,
        name="argsort",
        gradient=False,
        inputs=(
            Input("a", "any"),
        ),
        attributes=('axis',),
    ),
    "searchsorted": Op(
        id=267,
        name="searchsorted",
        gradient=False,
        inputs=(
            Input("a", "any"),
            Input("v", "any", number=True),
        ),
        attributes=('side',),
    ),
    "nonzero": Op(
        id=268,
        name="nonzero",
        gradient=False,
        inputs=(
            Input("a", "any"),
        ),
    ),
    "unique": Op(
        id=269,
        name="unique",
        gradient=False,
        inputs=(
            Input("ar", "any"),
        ),
        attributes=('return_index', 'return_inverse', 'return_counts'),
    ),
    "scatter_reduce": Op(
        id=270,
        name="scatter_reduce",
        gradient=True,
        inputs=(
            Input("x", "any", saved=True),
            Input("indices", "index", saved=True),
            Input("values", "any", number=True, saved=True),
        ),
        attributes=('reduce', 'axis', 'include_self'),
    ),
    "put_along_axis": Op(
        id=271,
        name="put_along_axis",
        gradient=True,
        inputs=(
            Input("arr", "any"),
            Input("indices", "index", saved=True),
            Input("values", "any", number=True),
        ),
        attributes=('axis',),
    ),
    "max_pool1d": Op(
        id=272,
        name="max_pool1d",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
        attributes=('kernel_size', 'stride', 'padding', 'dilation', 'ceil_mode'),
    ),
    "max_pool3d": Op(
        id=273,
        name="max_pool3d",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
        attributes=('kernel_size', 'stride', 'padding', 'dilation', 'ceil_mode'),
    ),
    "avg_pool1d": Op(
        id=274,
        name="avg_pool1d",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
        attributes=('kernel_size', 'stride', 'padding', 'ceil_mode', 'count_include_pad'),
    ),
    "avg_pool3d": Op(
        id=275,
        name="avg_pool3d",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
        attributes=('kernel_size', 'stride', 'padding', 'ceil_mode', 'count_include_pad', 'divisor_override'),
    ),
    "max_pool1d_with_indices": Op(
        id=276,
        name="max_pool1d_with_indices",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
        attributes=('kernel_size', 'stride', 'padding', 'dilation', 'ceil_mode'),
    ),
    "max_pool2d_with_indices": Op(
        id=277,
        name="max_pool2d_with_indices",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
        attributes=('kernel_size', 'stride', 'padding', 'dilation', 'ceil_mode'),
    ),
    "max_pool3d_with_indices": Op(
        id=278,
        name="max_pool3d_with_indices",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
        attributes=('kernel_size', 'stride', 'padding', 'dilation', 'ceil_mode'),
    ),
    "adaptive_avg_pool1d": Op(
        id=279,
        name="adaptive_avg_pool1d",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
        attributes=('output_size',),
    ),
    "adaptive_avg_pool2d": Op(
        id=280,
        name="adaptive_avg_pool2d",
        gradient=True,
        inputs=(
            Input("x", "float"),
        ),
        attributes=('output_size',),
    ),
    "adaptive_avg_pool3d": Op(
        id=281,
        name="adaptive_avg_pool3d",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
        attributes=('output_size',),
    ),
    "adaptive_max_pool1d": Op(
        id=282,
        name="adaptive_max_pool1d",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
        attributes=('output_size',),
    ),
    "adaptive_max_pool2d": Op(
        id=283,
        name="adaptive_max_pool2d",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
        attributes=('output_size',),
    ),
    "adaptive_max_pool3d": Op(
        id=284,
        name="adaptive_max_pool3d",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
        ),
        attributes=('output_size',),
    ),
    "conv_transpose1d": Op(
        id=285,
        name="conv_transpose1d",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
            Input("weight", "float", saved=True),
            Input("bias", "float", saved=True, optional=True),
        ),
        attributes=('stride', 'padding', 'output_padding', 'groups', 'dilation', 'activation'),
        saves_result=(5,),
        bilinear=True,
    ),
    "conv3d": Op(
        id=286,
        name="conv3d",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
            Input("weight", "float", saved=True),
            Input("bias", "float", saved=True, optional=True),
        ),
        attributes=('stride', 'padding', 'dilation', 'groups', 'activation'),
    ),
    "clip_grad_norm": Op(
        id=287,
        name="clip_grad_norm",
        gradient=False,
        inputs=(
            Input("grads", "float", updated=True),
        ),
        attributes=('max_norm', 'norm_type'),
        takes_list=True,
    ),
    "group_norm": Op(
        id=288,
        name="group_norm",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
            Input("weight", "float", saved=True, optional=True),
            Input("bias", "float", optional=True),
        ),
        attributes=('num_groups', 'eps'),
    ),
    "rotary": Op(
        id=289,
        name="rotary",
        gradient=True,
        inputs=(
            Input("x", "float", saved=True),
            Input("cos", "float", saved=True),
            Input("sin", "float", saved=True),
        ),
        attributes=('interleaved',),
    ),
}
