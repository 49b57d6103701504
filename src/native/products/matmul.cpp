// matmul and spmm: the choice of a product by the operands' layouts, and sparse batches.
#include "ops/products/matmul.h"

#include "native/products/products.h"
#include "native/sparse/sets.h"
#include "native/sparse/transpose.h"

namespace ferrule::impl {
namespace {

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
  sparse_times_dense(context, operands.a, operands.x, *out, reduce == "mean");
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

void prepare(Call& call) {
  if (call.awaits_pattern) plan_sparse_product(call);
}

void matmul(const Call& call) {
  const View& a = call.inputs[0];
  const View& b = call.inputs[1];
  if (call.result.is_sparse()) return fill_sparse_product(call);
  const bool is_dense = !a.is_sparse() && !b.is_sparse();
  if (is_dense && a.rank() >= 2 && b.rank() >= 2)
    return dense_times_dense(call.context, a, b, call.result);
  const MatmulViews m(a, b, call.result);
  if (is_dense) return dense_times_dense(call.context, m.a, m.b, m.c);
  if (a.is_sparse()) return multiply_sets(call.context, m.a, m.b, "sum", m.c);
  // C^T = B^T A^T, so that one thread owns each element's sum.
  multiply_sets(call.context, sparse_transposed(call.context, b), m.a.transposed(), "sum",
                m.c.transposed());
}

void spmm(const Call& call) {
  const MatmulViews m(call.inputs[0], call.inputs[1], call.result);
  multiply_sets(call.context, m.a, m.b, call.choice(0), m.c);
}

}  // namespace

const Kernel native::matmul = {.prepare = prepare, .run = impl::matmul, .any_result_strides = true};
const Kernel native::spmm = {.run = impl::spmm, .any_result_strides = true};

}  // namespace ferrule::impl
