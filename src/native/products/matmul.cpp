// matmul and spmm: the choice of a product by the operands' layouts, and sparse batches.
#include "ops/products/matmul.h"

#include "core/halves.h"
#include "generated/products.h"
#include "native/products/bound_matrix.h"
#include "native/products/products.h"
#include "native/sparse/sets.h"
#include "native/sparse/transpose.h"

namespace ferrule::impl {
namespace {

// Turns the sums of a matrix's or a stack's rows into means.
void divide_by_row_lengths(const Context& context, const View& a, const View& y) {
  const Threads threads = threads_for(context, 0.3 * static_cast<double>(y.size()));
  with_types(a, [&]<class T>(T, const auto& csr) {
    parallel_ranges(threads, csr.rows, [&, sums = Matrix<T>::of(y)](int64_t row, int64_t end, int) {
      for (; row < end; ++row) {
        const T scale = 1 / static_cast<T>(std::max<int64_t>(csr.row_length(row), 1));
        for (int64_t j = 0; j < sums.cols; ++j) *sums.at(row, j) *= scale;
      }
    });
  });
}

// One set: a matrix or a stack.
void multiply_set(const Context& context, const View& a, const View& x, std::string_view reduce,
                  const View& y) {
  const std::optional<View> out = joined_view(y);
  if (!out || (is_extreme(reduce) && !y.is_contiguous())) {
    const Array rows = Array::dense(y.dtype, y.shape);
    multiply_set(context, a, x, reduce, rows);
    return copy_view(context, rows, y);
  }
  const JoinedOperands operands(context, a, x);
  if (is_extreme(reduce))
    return extreme_products(context, operands.a, operands.x, reduce == "max", *out);
  sparse_times_dense(context, operands.a, operands.x, *out);
  if (reduce == "mean") divide_by_row_lengths(context, a, *out);
}

void multiply_sets(const Context& context, const View& a, const View& x, std::string_view reduce,
                   const View& y) {
  Batch batch = Batch::of(a);
  if (y.rank() == 2) return multiply_set(context, a, x, reduce, y);
  batch.sets = y.axes(0, y.rank() - (batch.is_stack() ? 3 : 2)).shape;
  const std::array<View, 3> views = {batch.broadcast(a), batch.broadcast(x), y};
  for_each_set(context, batch.sets, product_cycles(views[0], y.shape.back()), views,
               [&](const Context& inner, const View& left, const View& right, const View& out) {
                 multiply_set(inner, left, right, reduce, out);
               });
}

// Whether a vector times this matrix is best found without its transpose, whose rows would be very
// short. No sum may be so long that it would drift.
bool suits_scattering(const View& matrix, const View& result) {
  return result.rank() == 1 && result.strides[0] == 1 && matrix.pattern->extents().rows <= 1024 &&
         matrix.shape[0] <= 2 * result.size();
}

// Each task has some of the columns, and adds the rows to them in order.
void scatter_rows(const Context& context, const View& x, const View& matrix, const View& y) {
  constexpr int64_t kColumns = 1 << 16;
  const Array values = contiguous(context, matrix);
  const int64_t cols = y.size();
  with_types(matrix, [&]<class T>(T, const auto& csr) {
    parallel_for(threads_for(context, static_cast<double>(cols + 4 * csr.nnz()) / 4),
                 divide_up(cols, kColumns), [&](int64_t task, int) {
                   const int64_t begin = task * kColumns;
                   const int64_t end = std::min(begin + kColumns, cols);
                   T* const sums = y.as<T>();
                   std::fill(sums + begin, sums + end, T{0});
                   for (int64_t row = 0; row < csr.rows; ++row) {
                     poll(static_cast<double>(std::min(csr.row_length(row), kColumns)));
                     const T factor = x.as<T>()[row * x.strides[0]];
                     const auto* last = csr.indices + csr.indptr[row + 1];
                     const auto* column =
                         std::lower_bound(csr.indices + csr.indptr[row], last, begin);
                     const T* value = values.as<T>() + (column - csr.indices);
                     for (; column != last && *column < end; ++column)
                       sums[*column] += factor * *value++;
                   }
                 });
  });
}

// Binds the sparse operand if it is constant, and both are plain matrices or the other a vector.
void bind_constant(Call& call) {
  const int sparse = call.inputs[0].is_sparse() ? 0 : 1;
  if (!call.is_constant(sparse) || !call.inputs[sparse].is_sparse()) return;
  const MatmulViews m(call.inputs[0], call.inputs[1], call.result);
  if (m.c.rank() != 2) return;
  const Context& context = call.context;
  call.state = std::make_shared<const BoundMatrix>(
      context, sparse == 0 ? Array(m.a) : sparse_transposed(context, m.b), m.c.shape[1 - sparse]);
}

void prepare_matmul(Call& call) {
  call.awaits_pattern ? plan_sparse_product(call) : bind_constant(call);
}

void prepare_spmm(Call& call) {
  if (!is_extreme(reduction_of_spmm(call))) bind_constant(call);
}

void matmul(const Call& call) {
  const View& a = call.inputs[0];
  const View& b = call.inputs[1];
  if (call.result.is_sparse()) return fill_sparse_product(call);
  const bool is_dense = !a.is_sparse() && !b.is_sparse();
  if (!is_dense && has_halves(call)) return run_widened(call, native::matmul);
  if (is_dense && a.rank() >= 2 && b.rank() >= 2)
    return dense_times_dense(call.context, a, b, call.result);
  const MatmulViews m(a, b, call.result);
  if (is_dense) return dense_times_dense(call.context, m.a, m.b, m.c);
  // Dense x sparse is C^T = B^T A^T, so that one thread owns each element's sum.
  const View x = a.is_sparse() ? m.b : m.a.transposed();
  const View y = a.is_sparse() ? m.c : m.c.transposed();
  if (call.state != nullptr) return call.state_as<BoundMatrix>().multiply(call.context, x, y);
  if (a.is_sparse()) return multiply_sets(call.context, a, x, "sum", y);
  if (suits_scattering(b, call.result)) return scatter_rows(call.context, a, b, call.result);
  multiply_sets(call.context, sparse_transposed(call.context, b), x, "sum", y);
}

void spmm(const Call& call) {
  const MatmulViews m(call.inputs[0], call.inputs[1], call.result);
  if (call.state == nullptr)
    return multiply_sets(call.context, m.a, m.b, reduction_of_spmm(call), m.c);
  call.state_as<BoundMatrix>().multiply(call.context, m.b, m.c);
  if (reduction_of_spmm(call) == "mean") divide_by_row_lengths(call.context, m.a, m.c);
}

}  // namespace

const Kernel native::matmul = {.prepare = prepare_matmul,
                               .run = impl::matmul,
                               .any_result_strides = true,
                               .takes_halves = true};
const Kernel native::spmm = {
    .prepare = prepare_spmm, .run = impl::spmm, .any_result_strides = true};

}  // namespace ferrule::impl
