"""Memory is linear in rows, columns and entries, and no count wraps at 2^31."""

import pytest
from operands import in_child, linux_only

pytestmark = linux_only


def within_2_gb(source):
    """Its output, from a process that cannot have more address space."""
    limit = """
        import resource
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    """
    return in_child(limit + source, FERRULE_NUM_THREADS="2", FERRULE_CACHE_MB="64")


def test_every_op_and_gradient_on_a_matrix_of_order_a_million():
    # A is twice a cyclic shift, so each sum is known: the result's, then the gradients'.
    source = """
        n = 1_000_000
        i = np.arange(n, dtype="int32")
        a = fr.coo_to_csr(i, (i + 1) % n, np.full(n, 2.0), (n, n))
        x = np.ones((n, 2))
        heads, stack = fr.with_values(a, np.full((2, n), 2.0)), fr.CSR.stack([a, a.T])
        for op, arguments, sums in [
            (fr.add, (a, a.T), [4, 1, 1]),
            (fr.subtract, (stack, a), [0, 2, -2]),
            (fr.multiply, (stack, heads), [4, 2, 2]),
            (fr.multiply, (a, x[:, :1]), [2, 1, 2]),
            (fr.multiply, (x[:, 0], stack), [4, 4, 2]),
            (fr.multiply, (a, 3), [6, 3]),
            (fr.matmul, (a, a), [4, 2, 2]),
            (fr.matmul, (stack, a), [8, 4, 4]),
            (fr.matmul, (heads, x), [8, 4, 8]),
            (fr.matmul, (x.T, a), [4, 4, 2]),
            (fr.spmm, (a, x, "mean"), [4, 2, 4]),
            (fr.spmm, (stack, x, "max"), [8, 4, 8]),
            (fr.sddmm, (a, x, x.T), [2, 0, 2, 2]),
            (fr.softmax, (heads,), [2, 0]),
            (fr.sum, (a,), [2, 1]),
            (fr.sum, (stack, -2), [4, 2]),
            (fr.sum, (a, -1), [2, 1]),
            (fr.sum, (heads, 0), [4, 2]),
            (fr.take, (a, i[::-2], 0), [1, 0.5]),
            (fr.take, (a, i[::-2], 1), [1, 0.5]),
            (fr.compress, (a, i % 2 == 0), [1, 0.5]),
            (fr.transpose, (stack,), [4, 2]),
            (fr.astype, (a, "float32"), [2, 1]),
            (fr.values, (a,), [2, 1]),
            (fr.with_values, (a, x[:, 0]), [1, 0, 1]),
            (fr.coo_to_csr, (i, i[::-1], x[:, 0], (n, n)), [1, 1]),
        ]:
            y, pullback = fr.vjp(op, *arguments)
            is_sparse = isinstance(y, fr.CSR)
            ones = fr.with_values(y, np.ones_like(y.data)) if is_sparse else np.ones_like(y)
            outputs = [t.data if isinstance(t, fr.CSR) else t for t in (y, *pullback(ones))]
            assert [t.sum() / n for t in outputs] == sums, (op, [t.sum() / n for t in outputs])
        print("done")
    """
    assert within_2_gb(source) == "done"


def test_a_product_with_a_billion_columns_takes_no_accumulator_that_wide():
    source = """
        n, rows = 10**9, np.arange(3000, dtype="int32") // 3
        a = fr.coo_to_csr(rows, (rows + np.arange(3000) % 3) % 1000, np.ones(3000), (1000, 1000))
        b = fr.coo_to_csr(rows, n - 1 - 333_333 * np.arange(3000), np.ones(3000), (1000, n))
        for left in a, fr.CSR.stack([a, a]):
            for right in b, fr.CSR.stack([b, b]):
                c, pullback = fr.vjp(fr.matmul, left, right)
                da, db = pullback(c)
                items = c.nnz // 9000
                print(c.indices.max() + 1, *(t.data.sum() / items for t in (c, da, db)))
    """
    assert within_2_gb(source).splitlines() == ["1000000000 9000.0 9000.0 9000.0"] * 4


def test_a_dense_operand_that_a_stack_shares_gets_no_gradient_for_each_item():
    source = """
        n, i = 1_000_000, np.arange(10_000)
        a = fr.coo_to_csr(i, i % 100 * 7, np.full(i.size, 2.0), (i.size, 1, n))
        x = np.ones((n, 1))
        for op, arguments in [
            (fr.matmul, (a, x)),
            (fr.spmm, (a, x, "mean")),
            (fr.spmm, (a, x[None], "min")),
            (fr.sddmm, (a, np.full((1, 1), 2.0), x.T)),
        ]:
            y, pullback = fr.vjp(op, *arguments)
            dx = pullback(y)[-1].ravel()
            print(set(dx[:700:7].tolist()), np.count_nonzero(dx))
    """
    assert within_2_gb(source).splitlines() == ["{400.0} 100"] * 4


# Each has 2.5 billion entries, from a row of 50,000.
@pytest.mark.parametrize(
    "call",
    [
        "fr.take(row, zeros, axis=0)",
        "fr.take(row.T, zeros, axis=1)",
        "fr.take(fr.CSR.stack([row]), zeros, axis=0)",
        "fr.CSR.stack([row] * n)",
        "fr.add(row, empty_items)",
        "fr.multiply(row, np.ones((n, 1, 1)))",
        "fr.from_dense(np.broadcast_to(1.0, (n, n)))",
    ],
)
def test_a_result_past_2_to_the_31_entries_is_a_memory_error_under_2_gb(call):
    source = f"""
        n = 50_000
        row, zeros = fr.CSR(np.ones((1, n))), np.zeros(n, "int32")
        empty_items = fr.coo_to_csr(zeros[:0], zeros[:0], np.ones(0), (n, 1, n))
        try:
            {call}
        except MemoryError:
            print(fr.sum(row))
    """
    assert within_2_gb(source) == "50000.0"


def test_a_stack_that_cannot_fit_is_refused_before_its_parts_are_copied():
    source = """
        row = fr.CSR(np.ones((1, 50_000)))
        np.concatenate = None  # The indices alone, 0.8 GB, would fit.
        try:
            fr.CSR.stack([row] * 4000)
        except MemoryError:
            print("refused")
    """
    assert within_2_gb(source) == "refused"
