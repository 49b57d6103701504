#include "ops/movement/take.h"

#include "core/cast.h"
#include "generated/movement.h"
#include "ops/rules.h"
#include "ops/sparse/batches.h"

namespace ferrule::impl {
namespace {

IntParam axis_of(const Description& call) { return call.params.as<TakeParams>().axis; }

// The axes [first, last) that the indices count along.
std::pair<int, int> indexed_axes(const Description& call, int rank) {
  if (!axis_of(call).is_given()) return {0, rank};
  const int axis = checked_axis(call, axis_of(call), rank);
  return {axis, std::min(axis + 1, rank)};
}

bool indexes_elements(const Description& call) {
  const int rank = call.inputs[0].rank();
  const int index_rank = call.inputs[1].rank();
  if (call.is(id::kScatterAdd) || call.is(id::kScatterReduce))
    return rank > 1 && index_rank == rank && call.inputs[2].rank() <= rank;
  if (call.is(id::kTake)) return false;
  if (const int expected = axis_of(call).is_given() ? rank : 1; index_rank != expected) {
    call.input_name(1).bad_value("got shape ", call.inputs[1].shape, ", expected rank ", expected,
                                 axis_of(call).is_given() ? ", like 'arr'" : " where axis is None");
  }
  return axis_of(call).is_given() && rank > 1;
}

Dims shape_of_slices(const Description& call, int first, int last) {
  const Dims& whole = call.inputs[0].shape;
  const Dims& picks = call.inputs[1].shape;
  if (const int rank = whole.size() - (last - first) + picks.size(); rank > FERRULE_MAX_RANK) {
    call.input_name(1).bad_value("got a result of rank ", rank, ", expected at most ",
                                 FERRULE_MAX_RANK);
  }
  Dims shape(whole.begin(), whole.begin() + first);
  shape.append(picks.begin(), picks.end());
  shape.append(whole.begin() + last, whole.end());
  return shape;
}

// What is only read may broadcast too.
Dims shape_of_elements(const Description& call, int axis) {
  const Dims& picks = call.inputs[1].shape;
  Dims own = call.inputs[0].shape;
  own[axis] = picks[axis];
  const std::optional<Dims> shape = broadcast(own, picks);
  if (shape && (*shape == own || !call.op.amends)) return *shape;
  call.input_name(1).bad_value("got shape ", picks, ", expected one that broadcasts to ",
                               call.input_name(0).name(), " ", call.inputs[0].shape,
                               " but for axis ", axis);
}

void infer_take(Description& call) {
  call.returns(call.inputs[0].dtype, TakeLayout(call, call.inputs[0]).taken_shape);
}

void take_reference(const Call& call) {
  const View& a = call.inputs[0];
  with_bits_type(a.dtype, [&]<class T>(T) {
    for_each_taken(TakeLayout(call, a), [&](int64_t element, int64_t offset) {
      call.result.as<T>()[element] = a.as<T>()[offset];
    });
  });
}

void take_gradient(const Call& call, Gradients& gradients) {
  const Context& context = call.context;
  const View& a = call.inputs[0];
  const View& g = gradients.cotangent;
  check_taken_indices(call);
  if (!axis_of(call).is_given() || a.rank() == 0) {
    gradients.of[0] = reshaped(scattered(context, {a.size()}, call.inputs[1], g, 0), a.shape);
    return;
  }
  const TakeLayout layout(call, View::row_major(nullptr, a.dtype, a.shape));
  if (layout.outer.size() * layout.extent * layout.inner.size() == a.size()) {
    gradients.of[0] = scattered(context, a.shape, call.inputs[1], g, axis_of(call));
    return;
  }
  // The input was broadcast, so many lines add up in one of its own.
  if (!call.device().is_host() || context.recorder != nullptr) {
    Dims spread = g.shape;
    const int axis = indexed_axes(call, a.rank()).first;
    spread[axis] = a.shape[axis];
    gradients.of[0] = summed_to(context, scattered(context, spread, call.inputs[1], g, axis), a);
    return;
  }
  const Array offsets = Array::dense(DType::kInt64, g.shape);
  for_each_taken(layout, [&](int64_t i, int64_t offset) { offsets.as<int64_t>()[i] = offset; });
  gradients.of[0] = reshaped(scattered(context, {a.size()}, offsets, g, 0), a.shape);
}

constexpr Rule kTaking = {.infer = infer_take,
                          .check_elements = check_taken_indices,
                          .gradient = take_gradient,
                          .gradient_takes_halves = true,
                          .reference = {.run = take_reference, .takes_halves = true}};

}  // namespace

TakeLayout::TakeLayout(const Description& call, const View& indexed)
    : by_element(indexes_elements(call)) {
  const auto [first, last] = indexed_axes(call, indexed.rank());
  taken_shape = by_element ? shape_of_elements(call, first) : shape_of_slices(call, first, last);
  const View spread = by_element ? indexed.broadcast_to(taken_shape) : indexed;
  outer = spread.axes(0, first).merged();
  along = indexed.axes(first, last).merged();
  inner = spread.axes(last, indexed.rank()).merged();
  indices = (by_element ? call.inputs[1].broadcast_to(taken_shape) : call.inputs[1]).merged();
  extent = along.size();
  count = by_element ? taken_shape[first] : indices.size();
}

void check_taken_indices(const Description& call) {
  const auto [first, last] = indexed_axes(call, call.inputs[0].rank());
  const int64_t extent = call.inputs[0].axes(first, last).size();
  check_indices(call.input_name(1), call.inputs[1], -extent, extent);
}

Array scattered(const Context& context, const Dims& shape, const View& indices, const View& values,
                int64_t axis) {
  const uint64_t zero = 0;
  return apply(context, id::kScatterAdd,
               {View::row_major(&zero, values.dtype, {}).broadcast_to(shape), indices, values},
               TakeParams{axis});
}

const Rule ops::take = kTaking;
const Rule ops::take_along_axis = kTaking;

}  // namespace ferrule::impl
