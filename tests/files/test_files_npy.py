""".npy files, against NumPy."""

import gzip
import io
from pathlib import Path

import numpy as np
import pytest

DTYPES = ["float32", "float64", "int32", "int64", "uint8", "bool"]


def saved(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, np.asanyarray(array), version)
    return file.getvalue()


def with_header(text, data=b""):
    return b"\x93NUMPY\1\0" + len(text).to_bytes(2, "little") + text.encode() + data


def with_shape(shape):
    return with_header(f"{{'descr': '<f8', 'fortran_order': False, 'shape': {shape}}}", bytes(8))


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("byte_order", "<>")
@pytest.mark.parametrize("dtype", DTYPES)
def test_every_layout_is_read_and_written_as_numpy_does(ferrule, rng, dtype, byte_order, order):
    noise = np.frombuffer(rng.bytes(24 * np.dtype(dtype).itemsize), dtype)
    a = (rng.random(24) < 0.5 if dtype == "bool" else noise).reshape(2, 3, 4)
    np.save("a.npy", a.astype(a.dtype.newbyteorder(byte_order), order=order))
    got = ferrule.read_dense("a.npy", a.shape)
    assert (got.dtype, got.tobytes()) == (a.dtype, a.tobytes())
    assert (Path("result.npy").stat().st_size - a.nbytes) % 64 == 0


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_versions(ferrule, version):
    Path("a.npy").write_bytes(saved(np.array([[1.0, 2, 3], [4, 5, 6]], order="F"), version))
    assert ferrule.read_dense("a.npy", (2, 3)).tolist() == [[1, 2, 3], [4, 5, 6]]


@pytest.mark.parametrize("shape", [(), (0,), (1,), (3, 0, 2), (1,) * 32])
def test_small_shapes(ferrule, shape):
    a = np.full(shape, 2.5)
    np.save("a.npy", a)
    np.testing.assert_array_equal(ferrule.result("relu", "a.npy"), a, strict=True)


def test_a_fortran_ordered_result_is_written_as_it_lies(ferrule, rng):
    a = np.asfortranarray(rng.random((2, 3, 4)))
    np.save("a.npy", a)
    got = ferrule.result("adam_step", *["a.npy"] * 4, "--step", 1, "--lr", 0)
    assert got.flags.f_contiguous
    np.testing.assert_array_equal(got, a)


def test_headers_of_other_writers(ferrule):
    header = '{"shape":(1L, 2L), "fortran_order" : False,"descr":"b1"}\n'
    Path("a.npy").write_bytes(with_header(header, b"\xff\0"))
    assert ferrule.read_dense("a.npy", (1, 2)).tobytes() == b"\1\0"


@pytest.mark.parametrize("source", DTYPES)
def test_conversions_that_lose_nothing(ferrule, rng, source):
    a = rng.integers(0, 2, (300, 200)).astype(np.dtype(source).newbyteorder(">"), order="F")
    np.save("a.npy", a)
    for target in DTYPES:
        got = ferrule.read_dense("a.npy", a.shape, "--dtype", target)
        np.testing.assert_array_equal(got, a.astype(target), strict=True)


def test_float64_is_rounded_to_float32(ferrule):
    a = np.array([0.1, -np.inf, np.nan, 1e-60])
    np.save("a.npy", a)
    assert (
        ferrule.read_dense("a.npy", (4,), "--dtype", "float32").tobytes() == a.astype("f").tobytes()
    )


@pytest.mark.parametrize(
    ("value", "dtype"),
    [
        (2**53 + 1, "float64"),
        (2**63 - 1, "float64"),
        (2**24 + 1, "float32"),
        (2**31, "int32"),
        (256, "uint8"),
        (2, "bool"),
        (0.5, "int64"),
        (2.0**63, "int64"),
        (np.nan, "int32"),
        (1e300, "float32"),
    ],
)
def test_conversions_that_would_lose_data(ferrule, value, dtype):
    np.save("a.npy", [0, value])
    assert f"at element 1, which {dtype} cannot" in ferrule.error("info", "a.npy", "--dtype", dtype)


BAD_FILES = {
    "got dtype '<i2', expected float": saved(np.zeros(2, "<i2")),
    "got dtype '<U1'": saved(["a"]),
    "got dtype '|O'": saved([None]),
    "structured dtype": saved(np.zeros(2, "f4,i4")),
    "complex values are not supported": saved([1j]),
    "truncated: got 15 bytes of data, expected 16": saved([1.0, 2.0])[:-1],
    "too long: got 17 bytes": saved([1.0, 2.0]) + b"\0",
    "truncated: got 8 bytes of data, expected 8000000000000": with_shape((10**12,)),
    "fewer than 2^60": with_shape((2**32, 2**32)),
    "got '-1,)}' in the header": with_shape((-1,)),
    "more than 32 axes": with_shape((1,) * 33),
    "lacks the key 'shape'": with_header("{'descr': '<f8', 'fortran_order': False}"),
    "got the key 'size'": with_header("{'size': 1}"),
    "True or False": with_header("{'fortran_order': 0}"),
    "a closing quote": with_header("{'descr"),
    "version 4.0": b"\x93NUMPY\4\0" + bytes(20),
    "a header of 4294967295 bytes": b"\x93NUMPY\2\0\xff\xff\xff\xff",
    "expected '\\x93NUMPY'": b"1,2,3\n4,5,6\n",
    ".npz": b"PK\3\4" + bytes(30),
    "gzip": gzip.compress(saved([1.0])),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_bad_files(ferrule, cause):
    Path("bad.npy").write_bytes(BAD_FILES[cause])
    message = ferrule.error("run", "relu", "bad.npy", "-o", "out.npy")
    assert "bad.npy: " in message
    assert cause in message


def test_a_file_cut_anywhere_is_refused(ferrule):
    data = saved([1.0])
    for size in [*range(12), 60, 127, 128, 135]:
        Path("bad.npy").write_bytes(data[:size])
        assert "truncated" in ferrule.error("info", "bad.npy")
