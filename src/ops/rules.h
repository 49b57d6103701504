// What the rules and reference loops of all families share.
#pragma once

#include <optional>
#include <type_traits>

#include "core/gradient.h"

namespace ferrule::impl {

// The type in which a reference loop computes, so that its own rounding hardly counts.
template <class T>
using Precise = std::conditional_t<std::is_same_v<T, float>, double, long double>;

// NumPy's rule; nothing if the shapes do not broadcast.
std::optional<Dims> broadcast(const Dims& a, const Dims& b);

// The attribute, or an item of it, as an axis in [0, rank). A tensor of rank 0 counts as a vector,
// as in NumPy.
int checked_axis(const Description& call, const Param& param, int rank, int64_t axis);
inline int checked_axis(const Description& call, const IntParam& axis, int rank) {
  return checked_axis(call, axis, rank, axis);
}

// Fails unless the attribute, or a value that comes from it, is in [low, high]; NaN is not.
void check_range(const Description& call, const Param& param, double value, double low, double high,
                 const char* expected);
inline void check_range(const Description& call, const FloatParam& param, double low, double high,
                        const char* expected) {
  check_range(call, param, param, low, high, expected);
}

// Fails unless each element of an index input is in [low, high) or is `exempt`.
void check_indices(const Where& where, const View& indices, int64_t low, int64_t high,
                   std::optional<int64_t> exempt = std::nullopt);

// Describes a result of this shape whose axes lie in memory in the order of the first input's that
// has the shape.
void returns_elementwise(Description& call, DType dtype, const Dims& shape);

// The rules of ops whose result has the shape, or the pattern, of their first input. The second
// takes the dtype of the last.
inline void returns_like_first(Description& call) {
  returns_elementwise(call, call.inputs[0].dtype, call.inputs[0].shape);
}
inline void returns_pattern_of_first(Description& call) {
  call.returns(call.inputs.back().dtype, call.inputs[0].sets(), PatternRef(call.inputs[0].pattern));
}

// The rule of a backward op whose result is like the input that it is for, in memory order too.
void returns_like_operand(Description& call);
// The reference of a backward op that its forward op's loop serves too.
void run_forward_reference(const Call& call);
// The gradient rule of an op that has a backward op for each input.
void gradient_by_backward_ops(const Call& call, Gradients& gradients);

// Gives a contiguous array another shape of the same size.
Array reshaped(Array array, const Dims& shape);

// The source broadcasts, and is converted to the dtype of `out`. It may be on the CPU.
void copy_into(const View& out, const Context& context, const View& source);
// A copy of a tensor of the CPU's on a device, or the tensor itself if that is the CPU.
Array placed_on(const Context& context, const View& table, Device device);

// The tensor in another shape of its size: a view if the strides allow one, and otherwise a copy.
Array with_shape(const Context& context, const View& tensor, const Dims& shape);

// Calls write(view) on the result in another shape of its size, or on memory that is then copied.
template <class Write>
void write_as(const Context& context, const View& result, const Dims& shape, const Write& write) {
  if (const std::optional<View> view = result.reshaped(shape)) return write(*view);
  Array room = reserve(context, result.dtype, shape, result.device);
  write(static_cast<const View&>(room));
  copy_into(result, context, reshaped(std::move(room), result.shape));
}

// The rule of an op that is made of others.
constexpr Rule composite(void (*infer)(Description&), void (*steps)(const Call&)) {
  return {.infer = infer, .gradient = gradient_of_steps, .steps = steps};
}

// The same where just one step of the gradient adds, so that 16-bit floats are rounded once anyway.
constexpr Rule thin_composite(void (*infer)(Description&), void (*steps)(const Call&)) {
  return {
      .infer = infer, .gradient = gradient_of_steps, .gradient_takes_halves = true, .steps = steps};
}

}  // namespace ferrule::impl
