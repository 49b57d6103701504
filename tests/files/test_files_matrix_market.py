"""Sound Matrix Market files, against SciPy and against Python's own number parsing."""

import gzip
import json
import zlib
from decimal import Context, Decimal
from pathlib import Path

import numpy as np
import pytest
import scipy.io
import scipy.sparse

SKEW = "%%MatrixMarket matrix coordinate real skew-symmetric\n% note\n3 3 2\n2 1 1.5\n3 2 -4E1\n"


def assert_same_sparse(got, expected):
    expected = expected.tocsr()
    assert got.shape == expected.shape
    for part in ("indptr", "indices", "data"):
        np.testing.assert_array_equal(getattr(got, part), getattr(expected, part))


def write_column(name, words, field="real"):
    header = f"%%MatrixMarket matrix array {field} general\n{len(words)} 1\n"
    Path(name).write_text(header + "\n".join(words))


def awkward_floats(rng, dtype):
    limits = np.finfo(dtype)
    special = [0.0, -0.0, np.inf, -np.inf, np.nan, -np.nan, 0.1, 7.038531e-26]
    special += [limits.max, limits.min, limits.tiny, limits.smallest_subnormal]
    noise = np.frombuffer(rng.bytes(30_000 * limits.bits // 8), dtype)
    return np.concatenate([np.array(special, dtype), noise[~np.isnan(noise)]])


def test_the_collected_files_give_what_is_expected(ferrule, shared_data):
    folder = shared_data / "matrix-market"
    table = json.loads((folder / "expected.json").read_text())
    assert sorted(table) == sorted(path.name for path in folder.glob("*.mtx"))
    for name, expected in table.items():
        if "refuse" in expected:
            assert expected["refuse"] in ferrule.error("info", folder / name)
            continue
        info = ferrule.json("info", folder / name)
        assert (info["shape"], info["entries"]) == (expected["shape"], expected["entries"]), name
        if info["sparse"]:
            values = ferrule.result("values", folder / name)
        else:
            values = ferrule.read_dense(folder / name, info["shape"])
        assert np.count_nonzero(values) == expected["nonzeros"], name
        with np.errstate(invalid="ignore"):
            sums = [values.sum(), abs(values).sum()]
        wanted = [float(expected["sum"]), float(expected["abs_sum"])]
        np.testing.assert_allclose(sums, wanted, rtol=1e-12, atol=1e-12, err_msg=name)


@pytest.mark.parametrize("name", ["a.mtx", "a.mtx.gz"])
@pytest.mark.parametrize("symmetry", ["general", "symmetric", "skew-symmetric"])
@pytest.mark.parametrize("field", ["real", "integer", "pattern"])
def test_coordinate_files_of_many_blocks(ferrule, rng, field, symmetry, name):
    count = 40_000
    rows, cols = rng.integers(1, 1200, (2, count))
    if symmetry != "general":
        rows, cols = np.maximum(rows, cols) + (symmetry != "symmetric"), np.minimum(rows, cols)
    # Eighths add up exactly, so the order of duplicates does not matter.
    values = rng.integers(-999, 999, count)
    words = {"real": values / 8, "integer": values, "pattern": [""] * count}[field]
    text = f"%%MatrixMarket matrix coordinate {field} {symmetry}\n1200 1200 {count}\n"
    text += "".join(f"{i} {j} {v}\n" for i, j, v in zip(rows, cols, words, strict=True))
    Path(name).write_bytes(gzip.compress(text.encode(), 1) if "gz" in name else text.encode())
    assert_same_sparse(ferrule.read_sparse(name), scipy.io.mmread(name))


@pytest.mark.parametrize("symmetry", ["general", "symmetric", "skew-symmetric"])
@pytest.mark.parametrize("dtype", ["float64", "int64"])
def test_array_files(ferrule, rng, dtype, symmetry):
    a = (rng.normal(size=(250, 250)) * 1e6).astype(dtype)
    a = {"general": a[:, :170], "symmetric": a + a.T, "skew-symmetric": a - a.T}[symmetry]
    scipy.io.mmwrite("a.mtx", a, symmetry=symmetry)
    np.testing.assert_array_equal(
        ferrule.read_dense("a.mtx", a.shape), a.astype(float), strict=True
    )
    got = ferrule.read_dense("a.mtx", a.shape, "--dtype", dtype)
    np.testing.assert_array_equal(got, a, strict=True)


SPELLINGS = {
    "clean": SKEW,
    "crlf": SKEW.replace("\n", "\r\n"),
    "cr": SKEW.replace("\n", "\r"),
    "byte-order mark": "\ufeff" + SKEW,
    "tabs": SKEW.replace(" ", "\t"),
    "padding": "  " + SKEW.replace(" ", "   ").replace("\n", " \t\n  "),
    "upper case": SKEW.upper(),
    "blank lines": "\n" + SKEW.replace("\n", "\n\n"),
    "comments between entries": SKEW.replace("\n", "\n% 1 1 größe\n"),
    "long comment": SKEW.replace("note", "x" * 300_000),
    "many comments": SKEW.replace("% note\n", "% note\n" * 50_000),
    "no last newline": SKEW.rstrip(),
    "plus signs": SKEW.replace("2 1 1.5", "+2 +1 +1.5"),
    "leading zeros": SKEW.replace("2 1 1.5", "0" * 30 + "2 000000001 01.5"),
    "fortran exponents": SKEW.replace("-4E1", "-4D1").replace("1.5", ".15d+01"),
    "one percent sign": SKEW[1:],
    "upper triangle": SKEW.replace("2 1 1.5", "1 2 -1.5"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_spellings_read_like_the_clean_file(ferrule, spelling):
    Path("a.mtx").write_bytes(SPELLINGS[spelling].encode())
    assert ferrule.result("to_dense", "a.mtx").tolist() == [[0, -1.5, 0], [1.5, 0, 40], [0, -40, 0]]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("members.mtx.gz", gzip.compress(SKEW[:60].encode()) + gzip.compress(SKEW[60:].encode())),
        ("unpacked.mtx.gz", SKEW.encode()),
        ("größe 1.MTX.GZ", gzip.compress(SKEW.encode())),
    ],
    ids=["members", "unpacked", "name"],
)
def test_gzip_as_it_is_found(ferrule, name, data):
    Path(name).write_bytes(data)
    assert ferrule.result("values", name).tolist() == [-1.5, 1.5, 40, -40]


@pytest.mark.parametrize("field", ["pattern", "real"])
def test_a_file_without_entries(ferrule, field):
    Path("a.mtx").write_text(f"%%MatrixMarket matrix coordinate {field} symmetric\n2 2 0")
    assert ferrule.result("to_dense", "a.mtx").tolist() == [[0, 0], [0, 0]]


def test_a_file_of_more_entries_than_bytes(ferrule):
    text = "%%MatrixMarket matrix coordinate pattern symmetric\n2 2 400000\n"
    Path("a.mtx.gz").write_bytes(gzip.compress((text + "2 1\n2 2\n" * 200_000).encode()))
    assert ferrule.result("to_dense", "a.mtx.gz").tolist() == [[0, 2e5], [2e5, 2e5]]


def test_numbers_are_rounded_as_python_does(ferrule, rng):
    words = [
        "inf",
        "-Infinity",
        "+INF",
        "NaN",
        "1e-400",
        "-1e-400",
        "1e-99999999999",
        "0e999",
        "5.",
    ]
    words += ["-.5", "-0", "4.9e-324", "2.4e-324", "9007199254740993", "0." + "0" * 400 + "1"]
    words += ["1" + "0" * 300, "1e22", "1e23", "123456789012345678901234567890", "1E+05", "1e-022"]
    for length in rng.integers(1, 24, 30_000):
        digits = "".join(map(str, rng.integers(0, 10, length)))
        point = rng.integers(0, length + 1)
        exponent = f"e{rng.integers(-40, 40)}" if rng.random() < 0.5 else ""
        words.append(f"{'-' * (point % 2)}{digits[:point]}.{digits[point:]}{exponent}")
    write_column("a.mtx", words)
    expected = np.array([float(word) for word in words])
    assert ferrule.read_dense("a.mtx", (len(words), 1)).tobytes() == expected.tobytes()


@pytest.mark.parametrize(("dtype", "reach"), [("float32", 37), ("float64", 110)])
def test_numbers_next_to_a_tie(ferrule, rng, dtype, reach):
    lows = (10 ** rng.uniform(-reach, reach, 5000)).astype(dtype)
    words, expected = [], []
    for low, high in zip(lows.tolist(), np.nextafter(lows, np.inf).tolist(), strict=True):
        exact = Context(prec=1000)
        tie = exact.divide(exact.add(Decimal(low), Decimal(high)), 2)
        short = Context(prec=int(rng.integers(18, 21)))
        words += [str(short.next_minus(tie)), str(short.next_plus(tie))]
        expected += [low, high]
    write_column("a.mtx", words)
    got = ferrule.read_dense("a.mtx", (len(words), 1), "--dtype", dtype)
    assert got.ravel().tolist() == expected


def test_float32_is_rounded_once(ferrule):
    # Just above the midpoint of 1 and the next float32; as a float64, the midpoint itself.
    write_column("a.mtx", ["1.00000005960464477539062501", "1e-50"])
    got = ferrule.read_dense("a.mtx", (2, 1), "--dtype", "float32")
    assert got.dtype == np.float32
    assert got.ravel().tolist() == [1 + 2**-23, 0]


def test_integers_of_every_length(ferrule):
    numbers = [sign * int("9123456780123456789"[:n]) for n in range(1, 20) for sign in (1, -1)]
    numbers += [2**63 - 1, -(2**63), 0]
    write_column("a.mtx", [*map(str, numbers), "3.0", "1e3", "+7"], "integer")
    got = ferrule.read_dense("a.mtx", (len(numbers) + 3, 1), "--dtype", "int64")
    assert got.ravel().tolist() == [*numbers, 3, 1000, 7]


@pytest.mark.parametrize(("cols", "dtype"), [(2**31 - 1, "int32"), (2**31, "int64")])
def test_indices_are_narrow_when_they_fit(ferrule, cols, dtype):
    text = f"%%MatrixMarket matrix coordinate real general\n1 {cols} 1\n1 {cols} 2.5\n"
    Path("a.mtx").write_text(text)
    np.save("v.npy", [2.5])
    assert ferrule.json("info", "a.mtx")["index_dtype"] == dtype
    ferrule("run", "with_values", "a.mtx", "v.npy", "-o", "b.mtx")
    assert Path("b.mtx").read_text() == text


@pytest.mark.parametrize("name", ["a.mtx", "a.mtx.gz"])
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_dense_values_read_back_to_the_same_bits(ferrule, rng, dtype, name):
    values = awkward_floats(rng, dtype)
    np.save("a.npy", values)
    ferrule.copy_dense("a.npy", name, values.shape)
    shape = (len(values), 1)
    assert ferrule.read_dense(name, shape, "--dtype", dtype).tobytes() == values.tobytes()
    assert ferrule.read_dense(name, shape).tobytes() == values.astype(float).tobytes()
    np.testing.assert_array_equal(scipy.io.mmread(name).ravel(), values.astype(float))


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_sparse_values_read_back_to_the_same_bits(ferrule, rng, dtype):
    values = awkward_floats(rng, dtype)
    pattern = scipy.sparse.random(20_000, 5, len(values) / 100_000, "csr", rng=rng)
    scipy.io.mmwrite("pattern.mtx", pattern)
    np.save("v.npy", values)
    ferrule("run", "with_values", "pattern.mtx", "v.npy", "-o", "a.mtx")
    assert ferrule.result("values", "a.mtx", "--dtype", dtype).tobytes() == values.tobytes()
    pattern.data = values.astype(float)
    assert_same_sparse(scipy.io.mmread("a.mtx").tocsr(), pattern)


@pytest.mark.parametrize("dtype", ["int32", "int64", "uint8", "bool"])
def test_integers_are_written_exactly(ferrule, dtype):
    low, high = (0, 1) if dtype == "bool" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
    a = np.array([[low, high, 0], [1, 1, high]], dtype)
    np.save("a.npy", a)
    ferrule.copy_dense("a.npy", "a.mtx", a.shape)
    np.testing.assert_array_equal(scipy.io.mmread("a.mtx"), a.astype(np.int64), strict=True)
    got = ferrule.read_dense("a.mtx", a.shape, "--dtype", dtype)
    np.testing.assert_array_equal(got, a, strict=True)


@pytest.mark.parametrize(("shape", "written"), [((), [1, 1]), ((0,), [0, 1]), ((3, 0), [3, 0])])
def test_small_shapes_become_matrices(ferrule, shape, written):
    np.save("a.npy", np.ones(shape))
    ferrule("run", "relu", "a.npy", "-o", "a.mtx.gz")
    assert ferrule.json("info", "a.mtx.gz")["shape"] == written


def test_gzip_output_is_one_stream_whatever_the_threads(ferrule, rng):
    np.save("a.npy", rng.random((300, 200)))
    for name, threads in [("a.mtx", 2), ("one.mtx.gz", 1), ("four.mtx.gz", 4)]:
        ferrule("run", "relu", "a.npy", "-o", name, "--threads", threads)
    assert Path("one.mtx.gz").read_bytes() == Path("four.mtx.gz").read_bytes()
    stream = zlib.decompressobj(wbits=31)
    assert stream.decompress(Path("one.mtx.gz").read_bytes()) == Path("a.mtx").read_bytes()
    assert stream.eof
    assert not stream.unused_data
