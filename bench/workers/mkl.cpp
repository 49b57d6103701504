#include <mkl.h>

#include <memory>

#include "cblas_methods.h"

namespace bench {
namespace {

using Handle = std::unique_ptr<sparse_matrix, decltype([](auto* m) { mkl_sparse_destroy(m); })>;

constexpr matrix_descr kGeneral{SPARSE_MATRIX_TYPE_GENERAL, SPARSE_FILL_MODE_FULL,
                                SPARSE_DIAG_NON_UNIT};
constexpr auto kAsIs = SPARSE_OPERATION_NON_TRANSPOSE;
constexpr int kExpectedCalls = 1'000'000;  // Enough for any inspection to pay.

Handle wrap(Operand& x) {
  sparse_matrix_t matrix = nullptr;
  require_zero(mkl_sparse_s_create_csr(&matrix, SPARSE_INDEX_BASE_ZERO, x.rows, x.cols,
                                       x.indptr.data(), x.indptr.data() + 1, x.indices.data(),
                                       x.values.data()));
  return Handle(matrix);
}

void dense_times_dense(Problem& p) {
  Operand &a = p.a, &b = p.b, &c = p.c;
  const auto batch = [&] {
    cblas_sgemm_batch_strided(CblasRowMajor, op_of(a), op_of(b), c.rows, c.cols, a.cols, 1,
                              a.item(0), a.leading(), a.step(), b.item(0), b.leading(), b.step(), 0,
                              c.item(0), c.cols, c.step(), c.batch);
  };
  contend_with_cblas(p);
  if (c.batch > 1) measure(p, {"batch", batch});
}

// MKL has the sparse operand on the left only, so dense x sparse is (b^T a^T)^T, with the
// row-major a and c read as their column-major transposes.
void with_one_sparse(Problem& p) {
  const bool on_left = p.a.sparse();
  const Handle matrix = wrap(on_left ? p.a : p.b);
  Operand& dense = on_left ? p.b : p.a;
  const auto op = on_left ? kAsIs : SPARSE_OPERATION_TRANSPOSE;
  const auto layout = on_left ? SPARSE_LAYOUT_ROW_MAJOR : SPARSE_LAYOUT_COLUMN_MAJOR;
  const int width = on_left ? dense.cols : dense.rows;
  const auto multiply = [&] {
    require_zero(width == 1
                     ? mkl_sparse_s_mv(op, 1, matrix.get(), kGeneral, dense.item(0), 0, p.c.item(0))
                     : mkl_sparse_s_mm(op, 1, matrix.get(), kGeneral, layout, dense.item(0), width,
                                       dense.cols, 0, p.c.item(0), p.c.cols));
  };
  measure(p, {"CSR", multiply});
  require_zero(width == 1 ? mkl_sparse_set_mv_hint(matrix.get(), op, kGeneral, kExpectedCalls)
                          : mkl_sparse_set_mm_hint(matrix.get(), op, kGeneral, layout, width,
                                                   kExpectedCalls));
  require_zero(mkl_sparse_optimize(matrix.get()));
  measure(p, {"inspected", multiply, "planned"});
}

// `make` leaves a new matrix in its argument. MKL promises no order of columns, but unless it is
// `known_unsorted` it is given the chance: the check of the result would show a wrong order.
void measure_sparse(Problem& p, const std::string& name, bool known_unsorted,
                    const std::function<sparse_status_t(sparse_matrix_t*)>& make) {
  Handle c;
  const auto run = [&] {
    c.reset();
    sparse_matrix_t made = nullptr;
    require_zero(make(&made));
    c.reset(made);
  };
  const auto run_and_sort = [&] {
    run();
    require_zero(mkl_sparse_order(c.get()));
  };
  const auto result = [&] {
    sparse_index_base_t base{};
    MKL_INT rows = 0, cols = 0, *starts = nullptr, *ends = nullptr, *columns = nullptr;
    float* values = nullptr;
    require_zero(
        mkl_sparse_s_export_csr(c.get(), &base, &rows, &cols, &starts, &ends, &columns, &values));
    std::vector<MKL_INT> indptr(starts, starts + rows);
    indptr.push_back(ends[rows - 1]);
    return Result(rows, indptr.data(), columns, values);
  };
  if (known_unsorted) measure(p, {name + " + order", run_and_sort, "counted", result});
  measure(p, {name, run, known_unsorted ? "unsorted" : "counted", result});
}

void from_triplets(Problem& p) {
  Operand& x = p.a;
  sparse_matrix_t made = nullptr;
  require_zero(mkl_sparse_s_create_coo(&made, SPARSE_INDEX_BASE_ZERO, x.rows, x.cols,
                                       std::ssize(x.values), x.indptr.data(), x.indices.data(),
                                       x.values.data()));
  const Handle a(made);
  measure_sparse(p, "convert", !std::ranges::is_sorted(x.indices),
                 [&](auto* c) { return mkl_sparse_convert_csr(a.get(), kAsIs, c); });
}

void contend(Problem& p) {
  if (p.work == "matmul" && p.kind() == Kind::kDenseDense) return dense_times_dense(p);
  if (p.work == "matmul" && p.kind() != Kind::kSparseSparse) return with_one_sparse(p);
  if (p.work == "coo_to_csr") return from_triplets(p);
  const Handle a = wrap(p.a);
  const Handle b = p.b.sparse() ? wrap(p.b) : nullptr;
  if (p.work == "matmul") {
    measure_sparse(p, "spmm", true,
                   [&](auto* c) { return mkl_sparse_spmm(kAsIs, a.get(), b.get(), c); });
  } else if (p.work == "add") {
    measure_sparse(p, "add", false,
                   [&](auto* c) { return mkl_sparse_s_add(kAsIs, a.get(), 1, b.get(), c); });
  } else if (p.work == "transpose") {
    measure_sparse(p, "convert", false, [&](auto* c) {
      return mkl_sparse_convert_csr(a.get(), SPARSE_OPERATION_TRANSPOSE, c);
    });
  }
}

}  // namespace
}  // namespace bench

int main() { bench::serve(bench::contend); }
