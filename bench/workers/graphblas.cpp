#include <GraphBLAS.h>

#include <cstring>
#include <memory>

#include "harness.h"

namespace bench {
namespace {

using Matrix =
    std::unique_ptr<GB_Matrix_opaque, decltype([](GrB_Matrix m) { GrB_Matrix_free(&m); })>;

Matrix empty(const Operand& shape) {
  GrB_Matrix matrix = nullptr;
  require_zero(GrB_Matrix_new(&matrix, GrB_FP32, shape.rows, shape.cols));
  return Matrix(matrix);
}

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
    Matrix matrix = empty(x);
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

// In the form of `shape`, which is dense if it has values.
Result result_of(const Matrix& matrix, const Operand& shape) {
  GrB_Index starts = 0, nnz = 0, value_count = 0;
  require_zero(GrB_Matrix_nvals(&nnz, matrix.get()));
  if (nnz > 0 && nnz == shape.values.size()) {
    Result full;
    with_elements(matrix, shape, [&](auto all) { full.set_values(all); });
    return full;
  }
  require_zero(GrB_Matrix_exportSize(&starts, &nnz, &value_count, GrB_CSR_FORMAT, matrix.get()));
  std::vector<GrB_Index> indptr(starts), indices(nnz + 1);
  std::vector<float> values(value_count + 1);
  require_zero(GrB_Matrix_export_FP32(indptr.data(), indices.data(), values.data(), &starts, &nnz,
                                      &value_count, GrB_CSR_FORMAT, matrix.get()));
  if (shape.values.empty()) return {shape.rows, indptr.data(), indices.data(), values.data()};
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

void contend(Problem& p) {
  const Matrix a = copy_of(p.a);
  const Matrix b = copy_of(p.b);
  Matrix c = empty(p.c);
  const auto multiply = [&](GrB_BinaryOp accumulate, GrB_Descriptor descriptor) {
    require_zero(GrB_mxm(c.get(), nullptr, accumulate, GrB_PLUS_TIMES_SEMIRING_FP32, a.get(),
                         b.get(), descriptor));
  };
  const auto result = [&] { return result_of(c, p.c); };
  const auto finished = [&] {
    multiply(nullptr, sorting());
    require_zero(GrB_Matrix_wait(c.get(), GrB_MATERIALIZE));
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

}  // namespace
}  // namespace bench

int main() {
  bench::require_zero(GrB_init(GrB_NONBLOCKING));
  // The float32 plus-times kernels are built in, and the JIT would call the packager's compiler.
  bench::require_zero(GxB_Global_Option_set_INT32(GxB_JIT_C_CONTROL, GxB_JIT_RUN));
  bench::serve(bench::contend);
}
