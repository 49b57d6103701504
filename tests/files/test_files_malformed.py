"""Matrix Market files that must be refused, with the file, the line and the cause."""

import gzip
from pathlib import Path

import pytest

REAL = "%%MatrixMarket matrix coordinate real general\n"
ARRAY = "%%MatrixMarket matrix array real general\n"
INTEGERS = ARRAY.replace("real", "integer")
SYMMETRIC = REAL.replace("general", "symmetric")
SKEW = REAL.replace("general", "skew-symmetric")


def refusal(ferrule, data, *options, name="bad.mtx", **settings):
    Path(name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return ferrule.error("run", "values", name, "-o", "out.npy", *options, **settings)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "got the end of the file, expected a '%%MatrixMarket' banner"),
        ("2 2 1\n1 1 1\n", 1, "expected a banner"),
        ((REAL + "1 1 0\n").encode("utf-16"), 1, "UTF-16"),
        (REAL.replace(" general", ""), 1, "expected a banner"),
        (REAL.replace("general", "general base-zero"), 1, "'base-zero' after the banner"),
        (REAL.replace("matrix ", "vector "), 1, "'vector', expected matrix"),
        (REAL.replace("coordinate", "sparse"), 1, "'sparse', expected coordinate or array"),
        (REAL.replace("real", "float"), 1, "'float', expected real, integer or pattern"),
        (REAL.replace("general", "lower"), 1, "'lower', expected general"),
        (REAL.replace("real", "complex"), 1, "complex values are not supported"),
        (REAL.replace("real general", "complex hermitian"), 1, "complex values are not supported"),
        (ARRAY.replace("real", "pattern"), 1, "pattern in an array file"),
        (REAL + "% only this\n", 3, "expected the size line"),
        (REAL + "2 2\n", 2, "rows, columns and entries"),
        (REAL + "-2 2 0\n", 2, "'-2', expected a count of rows"),
        (REAL + "2 2 99999999999999999999\n", 2, "expected a count of entries"),
        (SYMMETRIC + "2 3 0\n", 2, "expected a square matrix"),
        (SKEW + "3 3 3\n2 1 1.5\n\n3 2 -4E1\n", 5, "entries are missing: the file ends after 2 of"),
        (ARRAY + "2 2\n1\n2\n3\n", 5, "entries are missing"),
        (REAL + "2 2 1\n1 1 1\n\n% c\n2 2 1\n2 1 1\n", 6, "too many entries"),
        (ARRAY + "0 2\n1\n", 3, "too many entries"),
        (REAL + "2 2 1\n0 1 1\n", 3, "'0', expected a row index from 1 to 2; Matrix Market counts"),
        (REAL + "2 3 1\n1 4 1\n", 3, "'4', expected a column index from 1 to 3"),
        (REAL + "2 2 1\n-1 1 1\n", 3, "'-1', expected a row index"),
        (REAL + "2 2 1\n18446744073709551617 1 1\n", 3, "expected a row index"),
        (REAL + "2 2 1\n1 1.5\n", 3, "'1.5', expected a column index"),
        (REAL + "2 2 1\n1 1\n1\n", 3, "got the end of the line, expected a number"),
        (REAL + "2 2 1\n1 1 1,5\n", 3, "'1,5', expected a number with a decimal point"),
        (REAL + "2 2 1\n1 1 1.5 0\n", 3, "'0' after the entry"),
        *[
            (REAL + f"2 2 1\n1 1 {word}\n", 3, f"'{word}', expected a number")
            for word in ["1.5x", "1e", "1e+", "+-1", "--1", "-", ".", "0x10", "1.2.3", "1e999"]
        ],
        (REAL.replace("real", "pattern") + "2 2 1\n1 1 7\n", 3, "'7' after the entry"),
        (INTEGERS + "1 1\n1.5\n", 3, "'1.5', expected an integer"),
        (INTEGERS + "1 1\n9223372036854775808\n", 3, "fits int64"),
        (INTEGERS + "1 1\n9007199254740993\n", 3, "9007199254740993, which float64 cannot hold"),
        (INTEGERS + "1 1\n9007199254740993.0\n", 3, "in plain digits"),
        (SKEW + "2 2 1\n1 1 5\n", 3, "on the diagonal of a skew-symmetric matrix"),
        (SYMMETRIC + "2 2 2\n2 1 5\n1 2 5\n", 4, "its banner should say general"),
        (REAL + "%" * 2**21, 2, "a line of more than 1 MiB"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) and "%%" not in value else "",
)
def test_the_line_and_the_cause_are_named(ferrule, text, line, cause):
    message = refusal(ferrule, text)
    assert f"bad.mtx: line {line}: " in message
    assert cause in message


@pytest.mark.parametrize(
    ("text", "dtype", "cause"),
    [
        (INTEGERS + "1 1\n16777217\n", "float32", "line 3: got 16777217, which float32 cannot"),
        (INTEGERS + "1 1\n2147483648\n", "int32", "line 3: got 2147483648, which int32 cannot"),
        (INTEGERS + "1 1\n-1\n", "uint8", "line 3: got -1, which uint8 cannot"),
        (INTEGERS + "1 1\n2\n", "bool", "line 3: got 2, which bool cannot"),
        (ARRAY + "1 1\n0.5\n", "int64", "line 3: got '0.5', expected an integer"),
        (ARRAY + "1 1\n1e39\n", "float32", "line 3: got '1e39', expected a number in the range"),
        (
            INTEGERS.replace("general", "skew-symmetric") + "2 2\n-2147483648\n\n",
            "int32",
            "line 3: got the negative of -2147483648",
        ),
        (REAL + "1 1 0\n", "int64", "expected float32 or float64"),
    ],
)
def test_a_dtype_that_would_lose_data(ferrule, text, dtype, cause):
    assert cause in refusal(ferrule, text, "--dtype", dtype)


@pytest.mark.parametrize("threads", [1, 4])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_the_first_error_of_a_long_file_has_its_line(ferrule, end, threads):
    # Lines of 7 bytes put a CR LF across the boundary of some block of any power-of-two size.
    lines = [REAL.strip(), "2 2 200000"] + ["1 2 3"] * 200_000
    for index in range(150_000, 200_000, 5000):
        lines[index] = "1 x 3"
    assert "line 150001: got 'x'" in refusal(ferrule, end.join(lines), "--threads", threads)


@pytest.mark.parametrize("compress", [bytes, gzip.compress])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (REAL + f"9 9 {10**12}\n1 1 1\n", "entries are missing"),
        (REAL + f"9 9 {2 * 10**9}\n1 1 1\n", "entries are missing"),
        (REAL + f"{10**12} {10**12} 1\n1 1 1\n", "FERRULE_MAX_ROWS"),
        (REAL + f"{2 * 10**9} 1 1\n1 1 1\n", "FERRULE_MAX_ROWS"),
        (ARRAY + "1000000 1000000\n1\n", "entries are missing"),
        (ARRAY + f"{2**32} {2**32}\n1\n", "fewer than 2^60"),
    ],
)
def test_a_lying_header_is_refused_at_its_own_line(ferrule, memory_cap, text, cause, compress):
    message = refusal(ferrule, compress(text.encode()), limits=memory_cap)
    assert "line 2: " in message
    assert cause in message


def test_gzip_that_could_back_its_header_but_does_not(ferrule, memory_cap, rng):
    noise = "".join(f"% {rng.bytes(500).hex()}\n" for _ in range(4000))
    data = gzip.compress((REAL + "9 9 300000000\n" + noise).encode(), 1)
    assert "the file ends after 0 of" in refusal(ferrule, data, limits=memory_cap)


def test_the_row_limit_is_a_setting(ferrule):
    text = REAL + "1000 1 0\n"
    assert "at most 999" in refusal(ferrule, text, env={"FERRULE_MAX_ROWS": "999"})
    assert ferrule.json("info", "bad.mtx", env={"FERRULE_MAX_ROWS": "1000"})["shape"] == [1000, 1]


def test_damaged_gzip(ferrule, rng):
    text = ARRAY + "30000 1\n" + "".join(f"{value}\n" for value in rng.random(30_000))
    data = gzip.compress(text.encode(), mtime=0)
    for size in [5, 40, len(data) // 2, len(data) - 8, len(data) - 1]:
        message = refusal(ferrule, data[:size], name="bad.mtx.gz")
        assert "bad.mtx.gz: line " in message
        assert "the gzip data is truncated" in message
    for place in [2, 20, len(data) // 2, len(data) - 6, len(data) - 2]:
        damaged = bytearray(data)
        damaged[place] ^= 0x55
        assert "the gzip data is corrupt" in refusal(ferrule, bytes(damaged), name="bad.mtx.gz")


def test_quoted_bytes_are_short_and_printable(ferrule):
    message = refusal(ferrule, ARRAY.encode() + b"1 1\n\x1b[2J\0\xff" + b"z" * 5000)
    assert r"'\x1b[2J\x00\xffzzz" in message
    assert message.rstrip("\n").isprintable()
    assert len(message) < 200
