#include "native/elementwise/dropout.h"

#include "generated/layers.h"
#include "native/elementwise/engine.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/elementwise/dropout.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// formula::dropout_mix on vectors.
template <class V>
HWY_INLINE V mix(V bits) {
  const hn::DFromV<V> d;
  bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<16>(bits)), hn::Set(d, 0x85ebca6b));
  return hn::Mul(hn::Xor(bits, hn::ShiftRight<13>(bits)), hn::Set(d, 0xc2b2ae35));
}

// The positions must share a key.
template <class T>
void drop(const DropoutMask& mask, int64_t position, int64_t size, const T* x, T* result) {
  const Tag<T> d;
  const hn::Rebind<uint32_t, Tag<T>> words;
  const hn::Rebind<int32_t, Tag<T>> integers;
  const uint64_t key = formula::dropout_key(mask.seed, position);
  const auto second_key = hn::Set(words, static_cast<uint32_t>(key >> 32));
  const auto threshold = hn::Set(d, static_cast<T>(mask.threshold));
  const auto scale = hn::Set(d, static_cast<T>(mask.scale));
  auto counter = hn::Add(hn::Iota(words, 0), hn::Set(words, static_cast<uint32_t>(position) +
                                                                static_cast<uint32_t>(key)));
  for_each_vector(d, size, [&](int64_t i, int64_t count, auto partial) HWY_ATTR {
    const auto bits =
        hn::BitCast(integers, hn::ShiftRight<8>(mix(hn::Xor(mix(counter), second_key))));
    auto draw = hn::Zero(d);
    if constexpr (sizeof(T) == 4) {
      draw = hn::ConvertTo(d, bits);
    } else {
      draw = hn::PromoteTo(d, bits);
    }
    const auto factor = hn::IfThenElseZero(hn::Ge(draw, threshold), scale);
    store<partial>(hn::Mul(load<partial>(d, x + i, count), factor), d, result + i, count);
    counter = hn::Add(counter, hn::Set(words, static_cast<uint32_t>(count)));
  });
}

template <class T>
void drop_any(const DropoutMask& mask, int64_t position, int64_t count, const T* x, T* result) {
  for (int64_t done = 0, size = 0; done < count; done += size, position += size) {
    size = std::min(count - done, (position | UINT32_MAX) + 1 - position);
    drop(mask, position, size, x + done, result + done);
  }
}

void dropout(const Call& call) {
  const DropoutMask mask(call);
  with_float_type(computed_as(call.result.dtype), [&]<class T>(T) {
    ElementwiseLoop loop(call.context, call.result.shape);
    loop.add(call.inputs[0], ElementwiseLoop::kRead).add(call.result, ElementwiseLoop::kWrite);
    loop.run(0.8, ElementwiseLoop::Order::kRowMajor, [&](const Run& run) {
      drop_any(mask, run.position, run.count, run.operand<T>(0), run.operand<T>(1));
    });
  });
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

template <class T>
void drop_elements(Isa isa, const DropoutMask& mask, int64_t position, int64_t count, T* elements) {
  FERRULE_FOR_ISA(isa, drop_any<T>)(mask, position, count, elements, elements);
}

template void drop_elements(Isa, const DropoutMask&, int64_t, int64_t, float*);
template void drop_elements(Isa, const DropoutMask&, int64_t, int64_t, double*);

const Kernel native::dropout = {
    .run = FERRULE_RUN_FOR_ISA(dropout), .any_result_strides = true, .takes_halves = true};

}  // namespace ferrule::impl
#endif
