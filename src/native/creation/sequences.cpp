// full and its like, arange and linspace.
#include "generated/creation.h"
#include "native/elementwise/engine.h"
#include "native/movement/copy.h"
#include "native/targets.h"
#include "ops/creation/creation.h"
#include "ops/formulas.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/creation/sequences.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

template <class T>
void count_up(const Sequence s, int64_t position, int64_t count, T* to) {
  auto next = static_cast<T>(s.first + static_cast<uint64_t>(position) * s.stride);
  for (int64_t i = 0; i < count; ++i, next += static_cast<T>(s.stride)) to[i] = next;
}

// As formula::spaced_of, with a counter of 32 bits, which every instruction set converts in
// vectors.
template <class T>
void space_out(const Sequence s, int64_t position, int64_t count, T* to) {
  constexpr int64_t kBlock = 1 << 20;
  for (int64_t done = 0; done < count; done += kBlock) {
    const auto first = static_cast<double>(position + done);
    for (int32_t i = 0, size = static_cast<int32_t>(std::min(kBlock, count - done)); i < size; ++i)
      to[done + i] = static_cast<T>(s.start + (first + i) * s.step);
  }
  if (s.last >= position && s.last - position < count)
    to[s.last - position] = static_cast<T>(s.at_last);
  for (int64_t i = 0; s.rounds_down && i < count; ++i) to[i] = std::floor(to[i]);
}

void write_sequence(const Call& call) {
  const Sequence s = sequence_of(call);
  const DType dtype = call.result.dtype;
  const DType lane = s.is_exact                 ? computed_as(dtype)
                     : dtype == DType::kFloat32 ? dtype
                                                : DType::kFloat64;
  ElementwiseLoop loop(call.context, call.result.shape);
  loop.add(call.result, ElementwiseLoop::kWrite, lane);
  loop.run(0.4, ElementwiseLoop::Order::kRowMajor, [&](const Run& run) {
    if (lane == DType::kInt32) count_up(s, run.position, run.count, run.operand<uint32_t>(0));
    if (lane == DType::kInt64) count_up(s, run.position, run.count, run.operand<uint64_t>(0));
    if (lane == DType::kFloat32) space_out(s, run.position, run.count, run.operand<float>(0));
    if (lane == DType::kFloat64) space_out(s, run.position, run.count, run.operand<double>(0));
  });
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

namespace {

constexpr Kernel kFill = {
    .run = [](const Call& call) { copy_view(call.context, fill_value_of(call), call.result); },
    .any_result_strides = true,
    .takes_halves = true};
constexpr Kernel kSequence = {
    .run = FERRULE_RUN_FOR_ISA(write_sequence), .any_result_strides = true, .takes_halves = true};

}  // namespace

const Kernel native::full = kFill;
const Kernel native::zeros = kFill;
const Kernel native::ones = kFill;
const Kernel native::full_like = kFill;
const Kernel native::zeros_like = kFill;
const Kernel native::ones_like = kFill;
const Kernel native::arange = kSequence;
const Kernel native::linspace = kSequence;

}  // namespace ferrule::impl
#endif
