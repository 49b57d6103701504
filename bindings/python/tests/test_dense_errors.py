"""Bad input to the dense ops names the op and the argument, and leaves `out` as it was."""

import numpy as np
import pytest

import ferrule as fr

X, INTS = np.ones((3, 4)), np.ones((3, 4), "int32")
# The op, its arguments, the error, and its message after the op's name.
CASES = [
    ("add", (X, X.T), ValueError, r"'b': got shape \[4, 3\], expected one that broadcasts"),
    ("maximum", (X, X.astype("f")), TypeError, "'b': got dtype float32.*astype"),
    ("divide", (INTS, INTS), TypeError, "'a': got dtype int32"),
    ("power", (INTS, -INTS), ValueError, "'b': got the exponent -1"),
    ("where", (X, X, X), TypeError, "'condition': got dtype float64, expected bool"),
    ("exp", (INTS,), TypeError, "'x': got dtype int32"),
    ("negative", (X > 0,), TypeError, "'x': got dtype bool"),
    ("polygamma", (X, -1), ValueError, "'n': got -1"),
    ("softplus", (X, 0), ValueError, "'beta': got 0"),
    ("gelu", (X, "erf"), ValueError, "'approximate': got 'erf'"),
    ("prelu", (X, X[0, :3]), ValueError, r"'weight': got shape \[3\]"),
    ("softmax", (X, 2), ValueError, r"'axis': got 2, expected an axis in \[-2, 2\)"),
    ("sum", (X, (0, -2)), ValueError, "'axis': .*twice"),
    ("var", (X, (0, 5)), ValueError, "'axis': got 5"),
    ("mean", (INTS,), TypeError, "'a': got dtype int32"),
    ("max", (X[:0], 0), ValueError, "'a': .*nothing has no maximum"),
    ("argmin", (X[:0],), ValueError, "'a': .*nothing has no maximum"),
    ("concatenate", ([X, X.T],), ValueError, r"'arrays\[1\]': got shape \[4, 3\]"),
    ("concatenate", ([X, INTS],), TypeError, r"'arrays\[1\]': got dtype int32"),
    ("pad", (X, -1), ValueError, "'pad_width': got -1"),
    ("pad", (X, [(1, 1)] * 3), ValueError, "'pad_width': got 6 widths"),
    ("pad", (X[:0], 1, "edge"), ValueError, "'array': .*expected elements along axis 0"),
    ("pad", (INTS, 1, "constant", np.nan), ValueError, "'constant_values': got nan"),
    ("pad", (INTS.astype("u1"), 1, "constant", -1), ValueError, "'constant_values': got -1"),
    ("pad", (INTS.astype("i8"), 1, "constant", 2**62 + 1), ValueError, "'constant_values': got"),
    ("roll", (X, (1, 2, 3), (0, 1)), ValueError, "'shift': got 3 shifts"),
    ("tril", (X[0, 0, ...],), ValueError, r"'m': got shape \[\]"),
    ("take", (X, [0, 3], 0), ValueError, "'indices': got index 3 at position 1"),
    ("take_along_axis", (X, [0]), ValueError, "'indices': .*expected rank 2"),
    ("take_along_axis", (X, INTS[:2]), ValueError, "'indices': .*broadcasts"),
    ("take_along_axis", (X, -5 * INTS), ValueError, "'indices': got index -5"),
    ("scatter_add", (X, [0, 3], X[:2]), ValueError, "'indices': got index 3"),
    ("scatter_add", (X, [0, 1], X), ValueError, r"'values': got shape \[3, 4\]"),
    ("linear", (X, X.T), ValueError, r"'weight': got shape \[4, 3\], expected \[out, 4\]"),
    ("linear", (X, X, X[0]), ValueError, r"'bias': got shape \[4\], expected \[3\]"),
    ("cross_entropy", (X, [0, 4, 1]), ValueError, "'target': got index 4"),
    ("mse_loss", (X, X[0]), ValueError, r"'target': got shape \[4\]"),
    ("huber_loss", (X, X, "mean", 0), ValueError, "'delta': got 0"),
]


@pytest.mark.parametrize(("name", "arguments", "error", "message"), CASES)
def test_the_error_names_the_cause(name, arguments, error, message):
    out = np.full((3, 4), 7.0)
    with pytest.raises(error, match=f"^{name}: argument {message}"):
        getattr(fr, name)(*arguments, out=out)
    assert (out == 7).all()


@pytest.mark.parametrize(
    ("out", "error", "message"),
    [
        (np.broadcast_to(X, (3, 4)), ValueError, "read-only"),
        (np.ones((4, 3)), ValueError, r"got shape \[4, 3\]"),
        (INTS, TypeError, "got dtype int32"),
    ],
)
def test_a_bad_out(out, error, message):
    with pytest.raises(error, match=f"^exp: argument 'out': .*{message}"):
        fr.exp(X, out=out)


def test_a_refused_step_changes_no_state():
    param = X.copy()
    with pytest.raises(ValueError, match="^sgd_step: argument 'velocity': got nothing"):
        fr.sgd_step(param, X, momentum=0.9)
    with pytest.raises(ValueError, match="^rmsprop_step: argument 'param': it shares memory"):
        fr.rmsprop_step(param, X, param)
    assert (param == 1).all()


def test_numpys_copy_argument_of_nan_to_num_is_not_taken_for_a_replacement():
    with pytest.raises(TypeError, match="positional"):
        fr.nan_to_num(X, True)
