#include "ops/rules.h"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <limits>

#include "core/device.h"
#include "core/generated/ids.h"

namespace ferrule::impl {
namespace {

// Never true in error, provided that low <= 0 <= high. It looks only at the signs of differences,
// which every instruction set does in vectors.
template <class Index>
bool seem_in_range(const Index* indices, int64_t count, int64_t low, int64_t high) {
  using Bits = std::make_unsigned_t<Index>;
  const auto least = static_cast<Bits>(std::max<int64_t>(low, std::numeric_limits<Index>::min()));
  const auto most =
      static_cast<Bits>(std::min<int64_t>(high - 1, std::numeric_limits<Index>::max()));
  Bits signs = 0;
#pragma GCC unroll 4
  for (int64_t i = 0; i < count; ++i)
    signs |= (static_cast<Bits>(indices[i]) - least) | (most - static_cast<Bits>(indices[i]));
  return static_cast<Index>(signs) >= 0;
}

}  // namespace

std::optional<Dims> broadcast(const Dims& a, const Dims& b) {
  const Dims& shorter = a.size() < b.size() ? a : b;
  Dims shape = a.size() < b.size() ? b : a;
  for (int axis = 0; axis < shorter.size(); ++axis) {
    int64_t& extent = shape[axis + shape.size() - shorter.size()];
    if (extent != shorter[axis] && extent != 1 && shorter[axis] != 1) return std::nullopt;
    if (extent == 1) extent = shorter[axis];
  }
  return shape;
}

int checked_axis(const Description& call, const Param& param, int rank, int64_t axis) {
  rank = std::max(rank, 1);
  if (axis < -rank || axis >= rank) {
    call.name_of(param).bad_value("got ", axis, ", expected an axis in [", -rank, ", ", rank, ")");
  }
  return static_cast<int>(axis < 0 ? axis + rank : axis);
}

void check_range(const Description& call, const Param& param, double value, double low, double high,
                 const char* expected) {
  if (value >= low && value <= high) return;
  call.name_of(param).bad_value("got ", value, ", expected ", expected);
}

void check_indices(const Where& where, const View& indices, int64_t low, int64_t high,
                   std::optional<int64_t> exempt) {
  if (indices.is_recorded()) return;  // The replay checks them.
  if (!indices.device.is_host()) return check_indices_later(where, indices, low, high, exempt);
  View distinct = indices.distinct();  // A broadcast may repeat a few too often to visit them all.
  const View flat = distinct.merged();
  const int64_t count = flat.size();
  with_index_type(flat.dtype == DType::kInt64, [&]<class Index>(Index) {
    if (flat.is_contiguous() && seem_in_range(flat.as<Index>(), count, low, high)) return;
    for (int64_t i = 0; i < count; ++i) {
      poll_if_long(i);
      const int64_t index = flat.at<Index>(i);
      if ((index >= low && index < high) || index == exempt) continue;
      distinct.strides = row_major_strides(indices.shape);
      where.bad_value("got index ", index, " at position ", distinct.offset_of(i),
                      ", expected a value in [", low, ", ", high, ")");
    }
  });
}

void returns_elementwise(Description& call, DType dtype, const Dims& shape) {
  call.returns(dtype, shape);
  if (shape.size() < 2) return;
  const View* model = std::ranges::find(call.inputs, shape, &View::shape);
  if (model != call.inputs.end()) follow_memory_order(*model, call.result);
}

void returns_like_operand(Description& call) {
  const View& input = call.inputs[call.op.operand];
  call.returns(input.dtype, input.shape);
  follow_memory_order(input, call.result);
}

void run_forward_reference(const Call& call) {
  op_of(call.op.forward).dense.rule->reference.run(call);
}

void gradient_by_backward_ops(const Call& call, Gradients& gradients) {
  for (size_t i = 0; i < gradients.wanted.size(); ++i) {
    if (gradients.wanted[i])
      gradients.of[i] = apply_backward(call, gradients.cotangent, static_cast<int>(i));
  }
}

void copy_into(const View& out, const Context& context, const View& source) {
  const Context own = with_own_kernels(context);
  const View spread = source.broadcast_to(out.shape);
  source.dtype == out.dtype ? apply_into(out, own, id::kCopy, {spread})
                            : apply_into(out, own, id::kAstype, {spread}, AstypeParams{out.dtype});
}

Array placed_on(const Context& context, const View& table, Device device) {
  if (device.is_host()) return Array(table);
  Array copy = reserve(context, table.dtype, table.shape, device);
  copy_into(copy, context, table);
  return copy;
}

Array with_shape(const Context& context, const View& tensor, const Dims& shape) {
  if (const std::optional<View> view = tensor.reshaped(shape)) return Array(*view);
  return reshaped(apply(with_own_kernels(context), id::kCopy, {tensor}, CopyParams{"C"}), shape);
}

Array reshaped(Array array, const Dims& shape) {
  assert(array.is_contiguous() && array.size() == product(shape));
  array.shape = shape;
  array.strides = row_major_strides(shape);
  return array;
}

}  // namespace ferrule::impl
