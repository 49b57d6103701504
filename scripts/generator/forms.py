"""Where an op's Python function takes or gives what NumPy's or PyTorch's does, and not the table's.

The lines serve both packages, so they call other ops by their plain names.
"""

from dataclasses import dataclass

from generator.table import Op


@dataclass
class Form:
    keyword: str = ""  # One more parameter.
    before: str = ""  # Lines before the call.
    result: str = "{}"  # An expression of the call's result.

    @property
    def is_plain(self) -> bool:
        """Whether it returns what the op does."""
        return not self.before and self.result == "{}"


def form_of(op: Op) -> Form:
    arguments = ", ".join(a.name for a in op.arguments)
    if "max_pool" in op.name and not op.results:
        call = f"{op.name}_with_indices({arguments}, out=_cast('Any', out))".replace("'", '"')
        return Form(
            "return_indices: bool = False", f"    if return_indices:\n        return {call}\n"
        )
    if op.name == "nonzero":
        return Form(result="tuple({})")
    if op.name == "unique":
        return Form(result="_asked({}, return_index, return_inverse, return_counts)")
    if op.name == "permutation":
        return Form(
            before="    if _has_rows(x):\n"
            '        rows = permutation(len(x), seed=seed, device=getattr(x, "device", device))\n'
            "        return take(x, rows, 0, out=out)\n"
        )
    return Form()
