#include <GraphBLAS.h>

#include <cstring>
#include <memory>

#include "harness.h"

namespace bench {
namespace {

using Matrix =
    std::unique_ptr<GB_Matrix_opaque, decltype([](GrB_Matrix m) { GrB_Matrix_free(&m); })>;

Matrix empty(int rows, int cols) {
  GrB_Matrix matrix = nullptr;
  require_zero(GrB_Matrix_new(&matrix, GrB_FP32, rows, cols));
  return Matrix(matrix);
}

void finish(const Matrix& matrix) { require_zero(GrB_Matrix_wait(matrix.get(), GrB_MATERIALIZE)); }

// GraphBLAS keeps a single column by column, and would copy it to pack it by row.
void pack(const Matrix& matrix, const Operand& shape, void* values, GrB_Index bytes) {
  const auto as_stored = shape.cols == 1 ? GxB_Matrix_pack_FullC : GxB_Matrix_pack_FullR;
  require_zero(as_stored(matrix.get(), &values, bytes, false, nullptr));
}

// Lends the elements of a full matrix to `use`, without a copy.
template <class Use>
void with_elements(const Matrix& matrix, const Operand& shape, const Use& use) {
  void* values = nullptr;
  GrB_Index bytes = 0;
  const auto as_stored = shape.cols == 1 ? GxB_Matrix_unpack_FullC : GxB_Matrix_unpack_FullR;
  require_zero(as_stored(matrix.get(), &values, &bytes, nullptr, nullptr));
  use(std::span(static_cast<float*>(values), shape.values.size()));
  pack(matrix, shape, values, bytes);
}

Matrix copy_of(const Operand& x) {
  if (!x.sparse()) {
    Matrix matrix = empty(x.rows, x.cols);
    const size_t bytes = x.values.size() * sizeof(float);
    void* values = std::aligned_alloc(64, (bytes + 63) / 64 * 64);
    pack(matrix, x, std::memcpy(values, x.values.data(), bytes), bytes);
    return matrix;
  }
  const std::vector<GrB_Index> indptr(x.indptr.begin(), x.indptr.end());
  const std::vector<GrB_Index> indices(x.indices.begin(), x.indices.end());
  GrB_Matrix matrix = nullptr;
  require_zero(GrB_Matrix_import_FP32(&matrix, GrB_FP32, x.rows, x.cols, indptr.data(),
                                      indices.data(), x.values.data(), indptr.size(),
                                      indices.size(), x.values.size(), GrB_CSR_FORMAT));
  require_zero(GrB_Matrix_wait(matrix, GrB_MATERIALIZE));
  return Matrix(matrix);
}

// Dense if `shape` is given and is.
Result result_of(const Matrix& matrix, const Operand& shape = {}) {
  const bool sparse = shape.sparse() || shape.values.empty();
  GrB_Index starts = 0, nnz = 0, value_count = 0;
  require_zero(GrB_Matrix_nvals(&nnz, matrix.get()));
  if (!sparse && nnz == shape.values.size()) {
    Result full;
    with_elements(matrix, shape, [&](auto all) { full = Result(all); });
    return full;
  }
  require_zero(GrB_Matrix_exportSize(&starts, &nnz, &value_count, GrB_CSR_FORMAT, matrix.get()));
  std::vector<GrB_Index> indptr(starts), indices(nnz + 1);
  std::vector<float> values(value_count + 1);
  require_zero(GrB_Matrix_export_FP32(indptr.data(), indices.data(), values.data(), &starts, &nnz,
                                      &value_count, GrB_CSR_FORMAT, matrix.get()));
  if (sparse) return {std::ssize(indptr) - 1, indptr.data(), indices.data(), values.data()};
  Array<float> dense(shape.values.size());
  for (size_t row = 0; row + 1 < starts; ++row) {
    for (GrB_Index e = indptr[row]; e < indptr[row + 1]; ++e) {
      dense[row * shape.cols + indices[e]] = values[e];
    }
  }
  return Result(dense);
}

GrB_Descriptor sorting() {
  static const GrB_Descriptor descriptor = [] {
    GrB_Descriptor made = nullptr;
    require_zero(GrB_Descriptor_new(&made));
    require_zero(GxB_Desc_set_INT32(made, GxB_SORT, 1));
    return made;
  }();
  return descriptor;
}

void products(Problem& p) {
  const Matrix a = copy_of(p.a);
  const Matrix b = copy_of(p.b);
  Matrix c = empty(p.c.rows, p.c.cols);
  const auto multiply = [&](GrB_BinaryOp accumulate, GrB_Descriptor descriptor) {
    require_zero(GrB_mxm(c.get(), nullptr, accumulate, GrB_PLUS_TIMES_SEMIRING_FP32, a.get(),
                         b.get(), descriptor));
  };
  const auto result = [&] { return result_of(c, p.c); };
  const auto finished = [&] {
    multiply(nullptr, sorting());
    finish(c);
  };
  measure(p, {"mxm", finished, "counted", result});
  if (p.kind() == Kind::kSparseSparse) {
    return measure(p, {"mxm", [&] { multiply(nullptr, nullptr); }, "unsorted", result});
  }
  // Adding into a full matrix has kernels of its own, which work in place.
  c = copy_of(p.c);
  const auto in_place = [&] {
    with_elements(c, p.c, [](auto all) { std::memset(all.data(), 0, all.size_bytes()); });
    multiply(GrB_PLUS_FP32, nullptr);
  };
  measure(p, {"in place", in_place, "counted", result});
}

// c = left right^T at the entries of `pattern`, each as a dot product of two rows.
GrB_Info sample(const Matrix& c, const Matrix& pattern, const Matrix& left, const Matrix& right) {
  return GrB_mxm(c.get(), pattern.get(), nullptr, GrB_PLUS_TIMES_SEMIRING_FP32, left.get(),
                 right.get(), GrB_DESC_RST1);
}

// As a user would write them, with the transposes of the operands made beforehand.
void gradients(Problem& p) {
  const Matrix a = copy_of(p.a), b = copy_of(p.b), cotangent = copy_of(p.rest[0]);
  const Matrix transposed = empty(p.a.cols, p.a.rows);
  require_zero(GrB_transpose(transposed.get(), nullptr, nullptr, a.get(), nullptr));
  finish(transposed);
  const Matrix d_a = empty(p.a.rows, p.a.cols), d_b = empty(p.b.rows, p.b.cols);
  const auto run = [&] {
    require_zero(sample(d_a, a, cotangent, b));
    require_zero(GrB_mxm(d_b.get(), p.b.sparse() ? b.get() : nullptr, nullptr,
                         GrB_PLUS_TIMES_SEMIRING_FP32, transposed.get(), cotangent.get(),
                         p.b.sparse() ? GrB_DESC_RS : nullptr));
    finish(d_a);
    finish(d_b);
  };
  measure(p, {"by hand", run, "planned", [&] { return result_of(d_a) + result_of(d_b, p.b); }});
}

// `make` fills c, whose pending work, such as a sort, is timed with it.
void measure_sparse(Problem& p, const char* name, const Matrix& c,
                    const std::function<GrB_Info()>& make) {
  const auto run = [&] {
    require_zero(make());
    finish(c);
  };
  measure(p, {name, run, "counted", [&] { return result_of(c); }});
}

void contend(Problem& p) {
  if (p.work == "matmul") return products(p);
  if (p.work == "matmul_gradient") return gradients(p);
  const Matrix c = p.work == "transpose" ? empty(p.a.cols, p.a.rows) : empty(p.a.rows, p.a.cols);
  if (p.work == "coo_to_csr") {
    const std::vector<GrB_Index> rows(p.a.indptr.begin(), p.a.indptr.end());
    const std::vector<GrB_Index> cols(p.a.indices.begin(), p.a.indices.end());
    return measure_sparse(p, "build", c, [&] {
      require_zero(GrB_Matrix_clear(c.get()));
      return GrB_Matrix_build_FP32(c.get(), rows.data(), cols.data(), p.a.values.data(),
                                   rows.size(), GrB_PLUS_FP32);
    });
  }
  const Matrix a = copy_of(p.a);
  if (p.work == "transpose") {
    return measure_sparse(p, "transpose", c, [&] {
      return GrB_transpose(c.get(), nullptr, nullptr, a.get(), nullptr);
    });
  }
  const Matrix b = copy_of(p.b);
  if (p.work == "sddmm") {
    const Matrix right = copy_of(p.rest[0]);
    return measure_sparse(p, "masked mxm", c, [&] { return sample(c, a, b, right); });
  }
  const bool adds = p.work == "add";
  const auto merge = adds ? GrB_Matrix_eWiseAdd_BinaryOp : GrB_Matrix_eWiseMult_BinaryOp;
  measure_sparse(p, adds ? "eWiseAdd" : "eWiseMult", c, [&] {
    return merge(c.get(), nullptr, nullptr, adds ? GrB_PLUS_FP32 : GrB_TIMES_FP32, a.get(), b.get(),
                 nullptr);
  });
}

}  // namespace
}  // namespace bench

int main() try {
  bench::require_zero(GrB_init(GrB_NONBLOCKING));
  // The float32 kernels are built in, and the JIT would call the packager's compiler.
  bench::require_zero(GxB_Global_Option_set_INT32(GxB_JIT_C_CONTROL, GxB_JIT_RUN));
  bench::serve(bench::contend);
} catch (const std::exception& error) {
  std::fprintf(stderr, "cannot start GraphBLAS: %s\n", error.what());
  return EXIT_FAILURE;
}
