// add, subtract and multiply with a sparse operand, and sample. Operands with equal patterns are
// dense vectors of values, and need no merge.
#include "generated/binary.h"
#include "generated/sparse.h"
#include "native/sparse/entries.h"
#include "native/sparse/merge.h"
#include "native/sparse/sets.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

template <class Merged>
void prepare(Call& call) {
  if (!call.awaits_pattern) return;
  const Batch batch{{}, call.result_extents.items};
  const PatternRef a = stacked_like(*call.inputs[0].pattern, batch);
  const PatternRef b = stacked_like(*call.inputs[1].pattern, batch);
  if (a->same_as(*b)) return call.found(b->wide() && !a->wide() ? b : a);
  const auto merged = std::make_shared<const Merged>(call.context, *a, *b);
  call.state = merged;
  call.found(merged->pattern());
}

void run_on_values(const Call& call, OpId op, const View& a, const View& b) {
  apply_into(call.result.values(), with_own_kernels(call.context), op, {a.values(), b.values()});
}

template <OpId kOp>
void merge_values(const Call& call) {
  const Batch batch = Batch::of(call.result);
  const Array a = spread(call.context, call.inputs[0], batch);
  const Array b = spread(call.context, call.inputs[1], batch);
  if (call.state == nullptr) return run_on_values(call, kOp, a, b);
  for_each_set(call.context, batch.sets, static_cast<double>(call.result.size()),
               std::array<View, 3>{a, b, call.result},
               [&](const Context& context, const View& left, const View& right, const View& out) {
                 const Array x = contiguous(context, left);
                 const Array y = contiguous(context, right);
                 if (kOp == id::kMultiply) {
                   call.state_as<Intersection>().multiply(context, x, y, out);
                 } else {
                   call.state_as<Union>().combine(context, x, y, kOp == id::kSubtract, out);
                 }
               });
}

void multiply(const Call& call) {
  const int dense = call.inputs[0].is_sparse() ? 1 : 0;
  const View& factor = call.inputs[dense];
  if (factor.is_sparse()) return merge_values<id::kMultiply>(call);
  const View values = Batch::of(call.result).broadcast(call.inputs[1 - dense]);
  if (factor.size() == 1) return run_on_values(call, id::kMultiply, values, factor.axes(0, 0));
  sample_dense(call.context, factor, call.result, &values);
}

void sample(const Call& call) {
  if (!call.inputs[1].is_sparse()) return sample_dense(call.context, call.inputs[1], call.result);
  const Batch batch = broadcast_batches(call);
  const PatternRef pattern = stacked_like(*call.result.pattern, batch);
  const Array source = spread(call.context, call.inputs[1], batch);
  const Intersection shared(call.context, *pattern, *source.pattern);
  const Array result = reshaped(Array(call.result.values()), with_last(batch.sets, pattern->nnz()));
  for_each_set(call.context, batch.sets, static_cast<double>(result.size()),
               std::array<View, 2>{result, source},
               [&](const Context& context, const View& to, const View& from) {
                 shared.copy_to_a(context, to, contiguous(context, from));
               });
}

}  // namespace

const Kernel native::sparse_add = {.prepare = prepare<Union>, .run = merge_values<id::kAdd>};
const Kernel native::sparse_subtract = {.prepare = prepare<Union>,
                                        .run = merge_values<id::kSubtract>};
const Kernel native::sparse_multiply = {.prepare = prepare<Intersection>, .run = impl::multiply};
const Kernel native::sample = {.run = impl::sample};

}  // namespace ferrule::impl
