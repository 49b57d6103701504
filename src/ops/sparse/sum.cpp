// sum and sum_to of sparse tensors.
#include "ops/reductions/reduction.h"
#include "ops/sparse/matrices.h"

namespace ferrule::impl {
namespace {

void infer(Call& call) {
  const View& a = call.inputs[0];
  Dims shape = reduced_shape(call);
  const int rank = a.logical_shape().size();
  const int axis = call.has(0) ? checked_axis(call, 0, rank) : rank;
  if (axis >= rank - 2) return call.returns(a.dtype, shape);
  if (axis == a.sets().size()) {
    call.attribute_name(0).bad_value("got ", call.integer(0), ", along which the pattern changes, ",
                                     "expected another axis; add sums such matrices");
  }
  shape.resize(shape.size() - (rank - a.sets().size()));
  call.returns(a.dtype, shape, PatternRef(a.pattern));
}

// `result` is dense and broadcasts to a, or sparse with sets that broadcast to a's.
void add_up(const View& a, const View& result) {
  const Matrices totals(result.is_sparse() ? result : result.broadcast_to(a.logical_shape()),
                        Batch::of(a));
  with_float_type(a.dtype, [&]<class T>(T) {
    const Sums<T> sums(result);
    Matrices(a).for_each<T>(
        [&](int64_t m, int64_t i, int64_t j, T value) { sums[totals.find<T>(m, i, j)] += value; });
    sums.store();
  });
}

void gradient(const Call& call, Gradients& gradients) {
  const View& a = call.inputs[0];
  const View cotangent = with_kept_axes(call, gradients.cotangent);
  gradients.of[0] = cotangent.is_sparse() ? copy_of(call.context, cotangent.broadcast_to(a.shape))
                                          : apply(call.context, OpName::kSample, {a, cotangent});
}

}  // namespace

const Rule ops::sparse_sum = {.infer = infer,
                              .gradient = gradient,
                              .reference = {.run = [](const Call& call) {
                                add_up(call.inputs[0], with_kept_axes(call, call.result));
                              }}};

const Rule ops::sparse_sum_to = {.infer = infer_sum_to, .reference = {.run = [](const Call& call) {
                                                          add_up(call.inputs[0], call.result);
                                                        }}};

}  // namespace ferrule::impl
