// The ops on the bits of integers.
#include "generated/bits.h"
#include "generated/unary.h"
#include "ops/elementwise/pointwise.h"
#include "ops/formulas.h"

namespace ferrule::impl {
namespace {

// No call has floats.
template <class F>
constexpr Rule on_integers(F formula) {
  return pointwise(Both(SHARED(positive_of), formula));
}

void invert_steps(const Call& call) {
  const View& x = call.inputs[0];
  if (x.dtype == DType::kBool) return apply_into(call.result, call.context, id::kLogicalNot, {x});
  apply_into(call.result, call.context, id::kBitwiseXor,
             {x, scalar(x.dtype, x.dtype == DType::kUint8 ? UINT8_MAX : -1)});
}

}  // namespace

const Rule ops::bitwise_and = on_integers(SHARED(bitwise_and_of));
const Rule ops::bitwise_or = on_integers(SHARED(bitwise_or_of));
const Rule ops::bitwise_xor = on_integers(SHARED(bitwise_xor_of));
const Rule ops::left_shift = on_integers(SHARED(left_shift_of));
const Rule ops::right_shift = on_integers(SHARED(right_shift_of));
const Rule ops::invert = {.infer = returns_like_first, .steps = invert_steps};

}  // namespace ferrule::impl
