"""ferrule run, against NumPy and SciPy."""

import ast
import json
from pathlib import Path

import numpy as np
import pytest
import scipy.io
import scipy.signal
import scipy.sparse
import scipy.special


@pytest.fixture
def x(ferrule, rng):
    values = rng.normal(size=(3, 4))
    np.save("x.npy", values)
    return values


def test_a_sparse_product_and_its_report(ferrule, rng):
    a = scipy.sparse.random(60, 60, 0.1, "csr", rng=rng)
    scipy.io.mmwrite("a.mtx", a)
    report = ferrule.json("run", "matmul", "a.mtx", "a.mtx", "-o", "c.mtx", "--threads", 2)
    np.testing.assert_allclose(scipy.io.mmread("c.mtx").toarray(), (a @ a).toarray(), rtol=1e-13)
    assert report.pop("seconds") > 0
    assert report.pop("isa") in {"baseline", "sse4", "avx2", "avx512", "neon", "sve"}
    assert report == {
        "op": "matmul",
        "backend": "native",
        "threads": 2,
        "shape": [60, 60],
        "dtype": "float64",
        "sparse": True,
        "entries": (a @ a).nnz,
        "nnz": (a @ a).nnz,
        "output": "c.mtx",
        "declined": [],
    }


@pytest.mark.parametrize("padding", ["same", "((1, 1), (0, 1))", "1,1,0,1"])
def test_a_convolution(ferrule, rng, padding):
    x, w = rng.normal(size=(5, 6)), rng.normal(size=(3, 2))
    np.save("x.npy", x[None, None])
    np.save("w.npy", w[None, None])
    found = ferrule.result("conv2d", "x.npy", "w.npy", "--padding", padding, "--activation", "relu")
    expected = scipy.signal.correlate2d(np.pad(x, ((1, 1), (0, 1))), w, "valid").clip(0)
    np.testing.assert_allclose(found[0, 0], expected, atol=1e-14)


def test_a_real_matrix_squared(ferrule, shared_data):
    path = shared_data / "matrices/bips98_606.mtx.gz"
    ferrule("run", "matmul", path, path, "-o", "c.mtx")
    a = scipy.io.mmread(path).tocsr()
    assert (abs(scipy.io.mmread("c.mtx") - a @ a) - 1e-13 * abs(a) @ abs(a)).max() <= 0


def test_dtype_converts_values_and_leaves_indices(ferrule, x):
    np.save("i.npy", [2, 0])
    scipy.io.mmwrite("i.mtx", np.array([[2, 0]]))
    for name, indices in [("i.npy", [2, 0]), ("i.mtx", [[2, 0]])]:
        got = ferrule.result("take", "x.npy", name, "--axis", -1, "--dtype", "float32")
        np.testing.assert_array_equal(got, x.astype("f").take(indices, -1), strict=True)


@pytest.mark.parametrize("number", ["2", "-2", "-1.5e-1", "+.5", "inf"])
def test_plain_numbers_take_the_tensors_dtype(ferrule, x, number):
    got = ferrule.result("add", number, "x.npy", "--dtype", "float32")
    np.testing.assert_array_equal(got, x.astype("f") + float(number), strict=True)


def test_an_integer_stays_exact(ferrule):
    np.save("i.npy", [1])
    assert ferrule.result("add", "i.npy", 2**53 + 1).tolist() == [2**53 + 2]


@pytest.mark.parametrize(
    ("options", "meaning"),
    [
        ([], {}),
        (["--axis", "None"], {}),
        (["--axis=-2", "--keepdims"], {"axis": -2, "keepdims": True}),
        (["--keepdims", "true", "--axis", "1"], {"axis": 1, "keepdims": True}),
        (["--keepdims", "--axis", "1"], {"axis": 1, "keepdims": True}),
        (["--keepdims", "false"], {}),
    ],
)
def test_ints_and_bools(ferrule, x, options, meaning):
    got = ferrule.result("argmax", "x.npy", *options)
    np.testing.assert_array_equal(got, np.argmax(x, **meaning), strict=True)


@pytest.mark.parametrize("option", ["--ignore-index", "--ignore_index"])
def test_choices_and_both_spellings_of_a_name(ferrule, x, option):
    np.save("t.npy", [1, -7, 3])
    got = ferrule.result("cross_entropy", "x.npy", "t.npy", option, -7, "--reduction", "sum")
    np.testing.assert_allclose(got, -scipy.special.log_softmax(x, 1)[[0, 2], [1, 3]].sum())


@pytest.mark.parametrize("shape", ["2,3", "(2, 3)"])
def test_lists(ferrule, shape):
    for name, values in [("r", [1, 0, 1]), ("c", [2, 0, 2]), ("v", [1.0, 2, 4])]:
        np.save(name, values)
    ferrule("run", "coo_to_csr", "r.npy", "c.npy", "v.npy", "--shape", shape, "-o", "a.mtx")
    assert scipy.io.mmread("a.mtx").toarray().tolist() == [[2, 0, 0], [0, 0, 5]]


def test_an_op_in_place_gives_its_first_input_and_changes_no_file(ferrule, x):
    np.save("zero.npy", np.zeros_like(x))
    inputs = ["x.npy", "x.npy", "zero.npy", "zero.npy"]
    got = ferrule.result("adam_step", *inputs, "--step", 2, "--lr", 0.5, "--betas", "0.5,0.75")
    m, v = 0.5 * x / (1 - 0.5**2), 0.25 * x * x / (1 - 0.75**2)
    np.testing.assert_allclose(got, x - 0.5 * m / (np.sqrt(v) + 1e-8))
    np.testing.assert_array_equal(np.load("x.npy"), x)
    assert not np.load("zero.npy").any()


def test_a_result_is_shown_without_an_output_file(ferrule, x):
    done = ferrule("run", "relu", "x.npy")
    assert json.loads(done.stdout) == np.maximum(x, 0).tolist()
    assert done.stderr.startswith("relu: float64 [3, 4] in ")
    assert not ferrule("run", "relu", "x.npy", "-o", "y.npy").stdout
    scipy.io.mmwrite("a.mtx", scipy.sparse.coo_array([[0, 0, 1.5], [-2, 0, 0]]))
    assert ferrule("run", "transpose", "a.mtx").stdout == "(0, 1) -2\n(2, 0) 1.5\n"


@pytest.fixture
def a(ferrule):
    values = np.array([[0, 0.1, 2], [-3, 0, 0]])
    scipy.io.mmwrite("a.mtx", scipy.sparse.coo_array(values))
    return values


def shown_entries(text):
    return {ast.literal_eval(line.rpartition(" ")[0]): float(line.split()[-1]) for line in text}


def entries_of(dense):
    return {tuple(place): dense[tuple(place)] for place in np.argwhere(dense)}


@pytest.mark.parametrize("order", ["C", "F"])
def test_a_batch_with_one_pattern_is_shown_item_by_item(ferrule, a, rng, order):
    values = np.asarray(rng.normal(size=(2, 4, 3)), order=order)
    np.save("v.npy", values)
    dense = np.zeros((2, 4, *a.shape))
    dense[..., a != 0] = values
    done = ferrule("run", "with_values", "a.mtx", "v.npy")
    assert shown_entries(done.stdout.splitlines()) == entries_of(dense)
    assert "sparse float64 [2, 4, 2, 3] with 24 entries" in done.stderr
    report = ferrule.json("run", "with_values", "a.mtx", "v.npy")
    assert (report["shape"], report["entries"], report["nnz"]) == ([2, 4, 2, 3], 24, 3)


@pytest.mark.parametrize("items", [1, 3, 500])
def test_a_batch_with_a_pattern_for_each_item_is_shown_and_not_written(ferrule, rng, items):
    dense = rng.normal(size=(items, 3, 4)) * rng.integers(0, 2, (items, 3, 4))
    np.save("x.npy", dense)
    lines = ferrule("run", "from_dense", "x.npy").stdout.splitlines()
    expected = list(entries_of(dense).items())
    if items == 500:
        assert lines.pop(3) == "..."
        expected = expected[:3] + expected[-3:]
    assert list(shown_entries(lines).items()) == expected
    assert f"[{items}, 3, 4]" in ferrule.error("run", "from_dense", "x.npy", "-o", "c.mtx")


def test_the_dtype_after_astype_is_the_results(ferrule, a):
    np.save("x.npy", a)
    got = ferrule.result("astype", "x.npy", "--dtype", "float32")
    np.testing.assert_array_equal(got, a.astype("f"), strict=True)
    got = ferrule.result("--dtype", "float32", "astype", "x.npy", "--dtype", "float64")
    np.testing.assert_array_equal(got, a.astype("f").astype("d"), strict=True)
    report = ferrule.json("run", "astype", "a.mtx", "--dtype", "float32")
    assert (report["dtype"], report["nnz"]) == ("float32", 3)


@pytest.mark.parametrize("mask", ["keep.npy", "column.mtx", "row.mtx"])
def test_a_mask_stays_bool(ferrule, a, mask):
    np.save("keep.npy", [False, True, True])
    scipy.io.mmwrite("column.mtx", np.array([[0], [1], [1]]))
    scipy.io.mmwrite("row.mtx", np.array([[0, 1, 1]]))
    done = ferrule("run", "compress", "a.mtx", mask, "--dtype", "float32")
    assert done.stdout == "(0, 2) 2\n(1, 0) -3\n"


def test_entry_numbers_are_not_taken_for_a_mask(ferrule, a):
    np.save("keep.npy", [0, 1, 1])
    assert "expected bool" in ferrule.error("run", "compress", "a.mtx", "keep.npy")


@pytest.mark.parametrize("operands", [("a.mtx", "-2"), ("-2.0", "a.mtx")])
def test_a_number_scales_a_sparse_matrix(ferrule, a, operands):
    ferrule("run", "multiply", *operands, "-o", "c.mtx")
    np.testing.assert_array_equal(scipy.io.mmread("c.mtx").toarray(), -2 * a)
    assert "sparse" in ferrule.error("run", "subtract", *operands)


def test_a_large_result_is_cut(ferrule):
    np.save("i.npy", np.arange(2000))
    assert ferrule("run", "add", "i.npy", 1).stdout == "[   1,    2,    3, ..., 1998, 1999, 2000]\n"


def test_the_back_end_is_the_one_asked_for_or_an_error(ferrule, x):
    relu = ("run", "relu", "x.npy")
    assert ferrule.json(*relu, "--backend", "reference")["backend"] == "reference"
    assert "'hip' declined" in ferrule.error(*relu, "--backend", "hip", "-o", "y.npy")
    report = ferrule.json(*relu, env={"FERRULE_BACKENDS": "hip,native", "FERRULE_ISA": "baseline"})
    assert (report["backend"], report["isa"]) in {("native", "baseline"), ("native", "neon")}
    assert ["'hip' declined" in reason for reason in report["declined"]] == [True]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("matmul x.npy x.npy -o y.npy", "matmul: argument 'b': got shape [3, 4]"),
        ("relu x.npy --dtype int64 -o y.npy", "int64 cannot hold"),
        ("take x.npy x.npy -o y.npy", "expected int32 or int64"),
        ("dropout x.npy --p 2 --seed 1 -o y.npy", "argument 'p'"),
        ("relu missing.npy -o y.npy", "missing.npy"),
        # The output is refused before the inputs are opened.
        ("relu missing.npy -o y.txt", "y.txt: unknown extension"),
        ("relu missing.npy -o nowhere/y.npy", "nowhere/y.npy: No such file"),
        ("relu missing.npy -o .", "is a directory"),
    ],
)
def test_failures(ferrule, x, line, cause):
    assert cause in ferrule.error("run", *line.split())


def test_a_bad_setting_is_a_failure(ferrule, x):
    settings = {"FERRULE_NUM_THREADS": "many"}
    assert "FERRULE_NUM_THREADS" in ferrule.error("run", "relu", "x.npy", env=settings)


def test_a_result_that_cannot_be_printed_is_a_failure(ferrule, x):
    with Path("x.npy").open() as read_only:
        assert "standard output" in ferrule.error("run", "relu", "x.npy", stdout=read_only)


def test_a_list_of_inputs(ferrule, x):
    got = ferrule.result("concatenate", "x.npy", "x.npy", "x.npy", "--axis", 1)
    np.testing.assert_array_equal(got, np.concatenate([x] * 3, 1))


def test_optional_inputs(ferrule, x):
    np.save("b.npy", x[:, 0])
    np.testing.assert_allclose(ferrule.result("linear", "x.npy", "x.npy"), x @ x.T)
    got = ferrule.result("linear", "x.npy", "x.npy", "b.npy", "--activation", "relu")
    np.testing.assert_allclose(got, np.maximum(x @ x.T + x[:, 0], 0))
    np.testing.assert_array_equal(ferrule.result("clip", "x.npy", "None", 0), np.minimum(x, 0))


def test_several_results(ferrule, x):
    ferrule("run", "topk", "x.npy", "--k", 2, "-o", "values.npy", "-o", "indices.npy")
    np.testing.assert_array_equal(np.load("values.npy"), -np.sort(-x)[:, :2])
    np.testing.assert_array_equal(np.load("indices.npy"), np.argsort(-x)[:, :2])


def test_unique_gives_the_results_that_are_asked_for(ferrule, x):
    ferrule("run", "unique", "x.npy", "--return-counts", "-o", "values.npy", "-o", "counts.npy")
    np.testing.assert_array_equal(np.load("counts.npy"), np.unique(x, return_counts=True)[1])


def test_an_op_without_inputs(ferrule):
    got = ferrule.result("full", "--shape", "2,3", "--fill-value", 2**60 + 1)
    np.testing.assert_array_equal(got, np.full((2, 3), 2**60 + 1), strict=True)
    got = ferrule.result("arange", "--start", 2, "--step", 0.5, "--dtype", "float32")
    np.testing.assert_array_equal(got, np.float32([0, 0.5, 1, 1.5]), strict=True)


def test_axes_and_pairs(ferrule, x):
    np.testing.assert_allclose(ferrule.result("var", "x.npy", "--axis", "0,1"), x.var())
    got = ferrule.result("pad", "x.npy", "--pad-width", "((0, 1), (2, 0))", "--mode", "edge")
    np.testing.assert_array_equal(got, np.pad(x, ((0, 1), (2, 0)), "edge"))


def test_float16_is_read_computed_and_written(ferrule, x):
    np.save("h.npy", x.astype("float16"))
    got = ferrule.result("square", "h.npy")
    np.testing.assert_array_equal(got, x.astype("float16") ** 2, strict=True)


def test_an_optional_input_before_required_ones_goes_by_position(ferrule, x):
    np.save("twos.npy", np.full(4, 2.0))
    inputs = ["x.npy", "None", "twos.npy", "twos.npy", "twos.npy"]
    got = ferrule.result("batch_norm_inference", *inputs, "--eps", 2)
    np.testing.assert_allclose(got, (x - 2) / 2 + 2)
