"""The op reference."""

import sys
import textwrap

from generator.table import DTYPE_WORDS, NOTICE, Op, public

# The files of spec/ in each.
SECTIONS = {
    "Creation": ["creation"],
    "Random": ["random"],
    "Products": ["products"],
    "Binary": ["binary"],
    "Unary": ["unary"],
    "Rounding": ["rounding"],
    "Bits": ["bits"],
    "Activations": ["activations", "softmax"],
    "Reductions": ["reductions", "scans"],
    "Order": ["order"],
    "Movement": ["conversion", "movement"],
    "Layers": ["convolution", "pooling", "layers"],
    "Norms": ["norms"],
    "Losses": ["losses"],
    "Optimizers": ["optimizers"],
    "Sparse": ["sparse", "solve"],
    "Graphs": ["graphs"],
}


def reference(ops: list[Op]) -> str:
    parts = [
        f"<!-- {NOTICE} -->\n# Op reference\n\n"
        "An op has the same name and arguments in C++, Python and `ferrule run`. Its value inputs "
        "share one dtype, unless its entry says that one may be 16-bit beside float32; the result "
        "is then float32. `eps` is the dtype's machine epsilon, and "
        "error bounds are against the exact result. A ULP is the distance between that result's "
        "two neighbours in the dtype. float16 and bfloat16 have the bound of float32, and are then "
        "rounded."
    ]
    sections = [
        (title, [op for op in public(ops) if op.family in families])
        for title, families in SECTIONS.items()
    ]
    if missing := {op.family for op in public(ops)}.difference(*SECTIONS.values()):
        sys.exit(f"{__file__}: no section for {', '.join(sorted(missing))}")
    rows = [
        f"| [{title}](#{title.lower()}) | {' '.join(f'`{op.name}`' for op in members)} |"
        for title, members in sections
    ]
    parts.append("\n".join(["| section | ops |", "| --- | --- |", *rows]))
    for title, members in sections:
        parts.append(f"## {title}")
        for op in members:
            saved = ", ".join(f"`{i.name}`" for i in op.inputs if i.saved) or "no input"
            facts = [
                "Arguments: " + "; ".join(f"`{a.name}` {a.words()}" for a in op.arguments) + ".",
                *([f"Results: {', '.join(f'`{r}`' for r in op.results)}."] if op.results else []),
                f"Dtypes: {DTYPE_WORDS[op.dtypes]}.",
                f"Gradient: reads {saved}." if op.gradient else "No gradient.",
                *([f"Accuracy: {op.accuracy[0].lower()}{op.accuracy[1:]}"] if op.accuracy else []),
            ]
            parts += [
                f"### `{op.signature()}`",
                textwrap.fill(f"{op.summary} {op.details}", 100),
                "\n".join(f"- {fact}" for fact in facts),
            ]
    return "\n\n".join(parts) + "\n"
