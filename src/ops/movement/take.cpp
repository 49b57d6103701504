#include "ops/movement/take.h"

#include "generated/movement.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

// The axes [first, last) that the indices count along.
std::pair<int, int> indexed_axes(const Call& call, int rank) {
  if (!call.has(0)) return {0, rank};
  const int axis = checked_axis(call, 0, rank);
  return {axis, std::min(axis + 1, rank)};
}

void infer(Call& call) {
  const View& a = call.inputs[0];
  const Dims& index_shape = call.inputs[1].shape;
  const auto [first, last] = indexed_axes(call, a.rank());
  if (const int rank = a.rank() - (last - first) + index_shape.size(); rank > FERRULE_MAX_RANK) {
    call.input_name(1).bad_value("got a result of rank ", rank, ", expected at most ",
                                 FERRULE_MAX_RANK);
  }
  Dims shape(a.shape.begin(), a.shape.begin() + first);
  shape.append(index_shape.begin(), index_shape.end());
  shape.append(a.shape.begin() + last, a.shape.end());
  call.returns(a.dtype, shape);
}

void check_elements(const Call& call, const View& indexed) {
  const int64_t extent = TakeLayout(call, indexed).extent;
  check_indices({"take", "indices"}, call.inputs[1], -extent, extent);
}

// Calls body(element of the taken tensor, offset in the indexed one) in row-major order.
template <class Body>
void for_each_taken(const TakeLayout& layout, const Body& body) {
  int64_t element = 0;
  for (int64_t o = 0; o < layout.outer.size(); ++o) {
    for (int64_t i = 0; i < layout.indices.size(); ++i) {
      const int64_t slice = layout.outer.offset_of(o) + layout.along.offset_of(layout.position(i));
      for (int64_t j = 0; j < layout.inner.size(); ++j)
        body(element++, slice + layout.inner.offset_of(j));
    }
  }
}

void reference(const Call& call) {
  const View& a = call.inputs[0];
  with_bits_type(a.dtype, [&]<class T>(T) {
    for_each_taken(TakeLayout(call, a), [&](int64_t element, int64_t offset) {
      call.result.as<T>()[element] = a.as<T>()[offset];
    });
  });
}

void gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] = apply(call.context, id::kTakeGradient, {gradients.cotangent, call.inputs[1]},
                          {call.attributes[0], attribute(call.inputs[0].shape)});
}

void gradient_reference(const Call& call) {
  with_float_type(call.result.dtype, [&]<class T>(T) {
    const Buffer<Precise<T>> sums(call.result.size(), 0);
    for_each_taken(TakeLayout(call, call.result), [&](int64_t element, int64_t offset) {
      sums[offset] += call.inputs[0].at<T>(element);
    });
    for (int64_t i = 0; i < sums.size(); ++i) call.result.as<T>()[i] = static_cast<T>(sums[i]);
  });
}

}  // namespace

TakeLayout::TakeLayout(const Call& call, const View& indexed) : indices(call.inputs[1].merged()) {
  const auto [first, last] = indexed_axes(call, indexed.rank());
  outer = indexed.axes(0, first).merged();
  along = indexed.axes(first, last).merged();
  inner = indexed.axes(last, indexed.rank()).merged();
  extent = along.size();
}

const Rule ops::take = {
    .infer = infer,
    .check_elements = [](const Call& call) { check_elements(call, call.inputs[0]); },
    .gradient = gradient,
    .reference = {.run = reference}};

const Rule ops::take_gradient = {
    .infer = [](Call& call) { call.returns(call.inputs[0].dtype, call.ints(1)); },
    .check_elements = [](const Call& call) { check_elements(call, call.result); },
    .reference = {.run = gradient_reference}};

}  // namespace ferrule::impl
