// Each row x of the quotient solves right^T x = that row of left. The matrix is factorised once, in
// float64, since in float32 one as ordinary as a long chain's Laplacian would count as singular.
// Solutions are dense, so they are found for a block of the rows that have entries at a time.
#include "diffkt/sparse_division.h"

#include <numeric>
#include <vector>

#include "core/plan.h"
#include "diffkt/method.h"
#include "generated/conversion.h"
#include "generated/solve.h"
#include "generated/sparse.h"
#include "ops/sparse/csr.h"

namespace ferrule::impl::diffkt {
namespace {

constexpr int64_t kBlockElements = 1 << 20;

// Native solves if the chosen back ends do not.
Context solving_context() {
  Context solving = context();
  solving.strict = false;
  if (std::ranges::count(solving.backends, Backend::kNative) == 0)
    solving.backends.push_back(Backend::kNative);
  return solving;
}

template <class T>
View view_of(const std::vector<T>& items) {
  return View::row_major(items.data(), dtype_of<T>(), {std::ssize(items)});
}

}  // namespace

Array divided(const View& left, const View& right) {
  const Context solving = solving_context();
  const Context own = with_own_kernels(solving);
  const Csr<int32_t> l = left.pattern->csr<int32_t>();
  const int64_t order = l.cols;
  std::vector<int64_t> rows;
  for (int64_t row = 0; row < l.rows; ++row) {
    if (l.row_length(row) > 0) rows.push_back(row);
  }
  const int64_t most = std::max<int64_t>(kBlockElements / order, solving.threads);
  const Array block =
      Array::dense(DType::kFloat64, {std::min<int64_t>(most, std::ssize(rows)), order});

  const Array a =
      apply(own, id::kAstype, {apply(own, id::kTranspose, {right})}, AstypeParams{DType::kFloat64});
  Call planned(op_of(id::kSolve), solving);
  const View inputs[] = {a, block.transposed(), View::absent(), View::absent()};
  planned.inputs.assign(std::begin(inputs), std::end(inputs));
  describe(planned);
  const Plan factors(planned, 1);

  std::vector<int64_t> indptr(l.rows + 1);
  std::vector<int64_t> indices;
  std::vector<float> values;
  for (int64_t first = 0; first < std::ssize(rows); first += most) {
    const View b = block.slice(0, 0, std::min<int64_t>(most, std::ssize(rows) - first));
    std::fill_n(b.as<double>(), b.size(), 0.0);
    for (int64_t i = 0; i < b.shape[0]; ++i) {
      for (int64_t e = l.indptr[rows[first + i]]; e < l.indptr[rows[first + i] + 1]; ++e)
        b.as<double>()[i * order + l.indices[e]] = left.as<float>()[e];
    }
    const Array x = apply_planned(&factors, solving, id::kSolve,
                                  {a, b.transposed(), View::absent(), View::absent()});
    const Array part =
        apply(own, id::kFromDense,
              {apply(own, id::kAstype, {x.transposed()}, AstypeParams{DType::kFloat32})});
    const Csr<int64_t> found = part.pattern->csr<int64_t>();
    require_memory(36 * (std::ssize(values) + found.nnz()));
    for (int64_t i = 0; i < found.rows; ++i) indptr[rows[first + i] + 1] = found.row_length(i);
    indices.insert(indices.end(), found.indices, found.indices + found.nnz());
    values.insert(values.end(), part.as<float>(), part.as<float>() + found.nnz());
  }
  std::partial_sum(indptr.begin(), indptr.end(), indptr.begin());
  return copy_of(
      own, checked_csr(own, {l.rows, order}, view_of(indptr), view_of(indices), view_of(values)));
}

}  // namespace ferrule::impl::diffkt
