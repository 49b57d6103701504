// concatenate, pad and roll, as copies between views; tril and triu.
#include "backends/gpu/ops/offers.h"
#include "generated/movement.h"
#include "ops/movement/arrange.h"

namespace ferrule::impl::gpu {
namespace {

void concatenate(const Call& call) {
  const Joint joint(call);
  int64_t start = 0;
  for (const View& input : call.inputs) {
    copy(input, joint.part(call.result, input, start));
    start += joint.length(input);
  }
}

void pad(const Call& call) {
  const Padding padding(call);
  copy(call.inputs[0], padding.inside(call.result));
  for (int axis = 0; axis < call.result.rank(); ++axis) {
    padding.for_each_border(call.result, axis, [&](const View& part, const View& source) {
      source.is_absent() ? fill(part, padding.constant) : copy(source, part);
    });
  }
}

void roll_along(const View& from, const View& to, int axis, int64_t shift) {
  const int64_t rest = from.shape[axis] - shift;
  copy(from.slice(axis, 0, rest), to.slice(axis, shift, rest));
  copy(from.slice(axis, rest, shift), to.slice(axis, 0, shift));
}

void roll(const Call& call) {
  const Dims shifts = roll_shifts(call);
  const View& a = call.inputs[0];
  if (std::ranges::count(shifts, 0) == shifts.size()) return copy(a, call.result);
  if (!rolls_axes(call)) {
    const Array flat = a.is_contiguous() ? Array(a) : contiguous(a, a.device);
    return roll_along(flat.merged(), call.result.merged(), 0, shifts[0]);
  }
  Array done(a);
  for (int axis = 0; axis < shifts.size(); ++axis) {
    if (shifts[axis] == 0) continue;
    const bool is_last = std::all_of(shifts.begin() + axis + 1, shifts.end(), std::logical_not());
    Array next = is_last ? Array(static_cast<const View&>(call.result)) : Array::like(a);
    roll_along(done, next, axis, shifts[axis]);
    done = std::move(next);
  }
}

void keep_triangle(const Call& call) {
  const Triangle triangle(call);
  const int64_t sign = triangle.is_lower ? 1 : -1;
  Dims diagonal(call.result.rank(), 0);
  diagonal.back() = sign;
  diagonal.end()[-2] = -sign;
  map("triangle", call.result, "x1 <= x2 ? x0 : 0",
      {call.inputs[0], Operand::position(diagonal), sign * triangle.k});
}

constexpr Kernel kConcatenate = kernel(concatenate, kStrides | kHalves);
constexpr Kernel kPad = kernel(pad, kStrides | kHalves);
constexpr Kernel kRoll = kernel(roll, kHalves);
constexpr Kernel kTriangle = kernel(keep_triangle, kStrides | kHalves);

constexpr Offer kOffers[] = {{&ops::concatenate, &kConcatenate},
                             {&ops::pad, &kPad},
                             {&ops::roll, &kRoll},
                             {&ops::tril, &kTriangle},
                             {&ops::triu, &kTriangle}};

}  // namespace

std::span<const Offer> arranging_offers() { return kOffers; }

}  // namespace ferrule::impl::gpu
