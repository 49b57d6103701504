#include "ops/products/matmul.h"

#include "native/products/products.h"
#include "native/sparse/transpose.h"

namespace ferrule::impl {
namespace {

void prepare(Call& call) {
  if (call.awaits_pattern) plan_sparse_product(call);
}

void run(const Call& call) {
  const View& a = call.inputs[0];
  const View& b = call.inputs[1];
  if (call.result.is_sparse()) return fill_sparse_product(call);
  if (a.rank() >= 2 && b.rank() >= 2) return dense_times_dense(call.context, a, b, call.result);
  const MatmulViews m(a, b, call.result);
  if (a.is_sparse()) return sparse_times_dense(call.context, m.a, m.b, m.c);
  if (!b.is_sparse()) return dense_times_dense(call.context, m.a, m.b, m.c);
  // C^T = B^T A^T, so that one thread owns each element's sum.
  sparse_times_dense(call.context, sparse_transposed(call.context, b), m.a.transposed(),
                     m.c.transposed());
}

}  // namespace

const Kernel native::matmul = {.prepare = prepare, .run = run, .any_result_strides = true};

}  // namespace ferrule::impl
