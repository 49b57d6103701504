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

constexpr double kCycles = 0.8;

// formula::dropout_mix on vectors.
template <class V>
HWY_INLINE V mix(V bits) {
  const hn::DFromV<V> d;
  bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<16>(bits)), hn::Set(d, 0x85ebca6b));
  return hn::Mul(hn::Xor(bits, hn::ShiftRight<13>(bits)), hn::Set(d, 0xc2b2ae35));
}

// The positions share the key of the first. low_words(tag, i, count, partial) gives their low bits.
template <class T, class LowWords>
HWY_INLINE void drop(const DropoutMask& mask, int64_t first, int64_t size, const T* x, T* result,
                     const LowWords& low_words) {
  const Tag<T> d;
  const hn::Rebind<uint32_t, Tag<T>> words;
  const hn::Rebind<int32_t, Tag<T>> integers;
  const uint64_t key = formula::dropout_key(mask.seed, first);
  const auto first_key = hn::Set(words, static_cast<uint32_t>(key));
  const auto second_key = hn::Set(words, static_cast<uint32_t>(key >> 32));
  const auto threshold = hn::Set(d, static_cast<T>(mask.threshold));
  const auto scale = hn::Set(d, static_cast<T>(mask.scale));
  for_each_vector(d, size, [&](int64_t i, int64_t count, auto partial) HWY_ATTR {
    const auto counter = hn::Add(low_words(words, i, count, partial), first_key);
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
  });
}

template <class T>
void drop_any(const DropoutMask& mask, int64_t position, int64_t count, const T* x, T* result) {
  for (int64_t done = 0, size = 0; done < count; done += size, position += size) {
    size = std::min(count - done, (position | UINT32_MAX) + 1 - position);
    drop(mask, position, size, x + done, result + done,
         [position](auto words, int64_t i, int64_t, auto) HWY_ATTR {
           return hn::Add(hn::Iota(words, 0), hn::Set(words, static_cast<uint32_t>(position + i)));
         });
  }
}

template <class T>
void drop_listed(const DropoutMask& mask, std::span<const int32_t> rows, int64_t cols,
                 int64_t pitch, uint32_t* positions, T* x) {
  int32_t last = 0;
  for (const int32_t row : rows) last = std::max(last, row);
  if (last * cols + cols > int64_t{UINT32_MAX}) {  // They have more than one key.
    for (const int32_t row : rows) {
      drop_any(mask, row * cols, cols, x, x);
      x += pitch;
    }
    return;
  }
  const hn::CappedTag<uint32_t, 4> quad;
  uint32_t* next = positions;
  for (const int32_t row : rows) {
    for (int64_t j = 0; j < pitch; j += lane_count(quad)) {
      const auto first = hn::Set(quad, static_cast<uint32_t>(row * cols + j));
      store_some(hn::Add(first, hn::Iota(quad, 0)), quad, next + j, pitch - j);
    }
    next += pitch;
  }
  drop(mask, 0, next - positions, x, x,
       [&](auto words, int64_t i, int64_t count, auto partial)
           HWY_ATTR { return load<partial>(words, positions + i, count); });
}

// The row-major positions at which these axes start, for a tensor of this shape.
Array positions_along(const Dims& shape, int begin, int end, int skipped) {
  Dims own(shape.size(), 1);
  for (int axis = begin; axis < end; ++axis) own[axis] = axis == skipped ? 1 : shape[axis];
  Array positions = Array::dense(DType::kInt32, own);
  auto* const all = positions.as<int32_t>();
  all[0] = 0;
  int64_t known = 1;
  int64_t step = 1;
  for (int axis = shape.size(); axis-- > 0; step *= shape[axis]) {
    for (int64_t i = 1; i < own[axis]; ++i) {
      for (int64_t j = 0; j < known; ++j)
        all[i * known + j] = all[j] + static_cast<int32_t>(i * step);
    }
    known *= own[axis];
  }
  return positions;
}

// In the result's memory order. A position is the sum of one along its innermost axis and one along
// the others, which broadcast.
template <class T>
void drop_in_memory_order(const Call& call, int inner) {
  const DropoutMask mask(call);
  const Dims& shape = call.result.shape;
  const Array along = positions_along(shape, inner, inner + 1, -1);
  const Array across = positions_along(shape, 0, shape.size(), inner);
  ElementwiseLoop loop(call.context, shape);
  loop.add(call.inputs[0], ElementwiseLoop::kRead).add(along, ElementwiseLoop::kRead);
  loop.add(across, ElementwiseLoop::kRead).add(call.result, ElementwiseLoop::kWrite);
  loop.run(kCycles, ElementwiseLoop::Order::kAny, [&](const Run& run) HWY_ATTR {
    drop(mask, 0, run.count, run.operand<T>(0), run.operand<T>(3),
         [&](auto words, int64_t i, int64_t count, auto partial) HWY_ATTR {
           return hn::Add(load<partial>(words, run.operand<uint32_t>(1) + i, count),
                          load<partial>(words, run.operand<uint32_t>(2) + i, count));
         });
  });
}

// An axis before the last that is the result's innermost, or -1.
int early_inner_axis(const View& result) {
  for (int axis = 0; axis + 1 < result.rank() && result.size() <= INT32_MAX; ++axis) {
    if (result.strides[axis] == 1 && result.shape[axis] >= 4 && !result.is_contiguous())
      return axis;
  }
  return -1;
}

void dropout(const Call& call) {
  const DropoutMask mask(call);
  with_float_type(computed_as(call.result.dtype), [&]<class T>(T) {
    if (const int inner = early_inner_axis(call.result); inner >= 0)
      return drop_in_memory_order<T>(call, inner);
    ElementwiseLoop loop(call.context, call.result.shape);
    loop.add(call.inputs[0], ElementwiseLoop::kRead).add(call.result, ElementwiseLoop::kWrite);
    loop.run(kCycles, ElementwiseLoop::Order::kRowMajor, [&](const Run& run) {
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

template <class T>
void drop_rows(Isa isa, const DropoutMask& mask, std::span<const int32_t> rows, int64_t cols,
               int64_t pitch, uint32_t* positions, T* elements) {
  FERRULE_FOR_ISA(isa, drop_listed<T>)(mask, rows, cols, pitch, positions, elements);
}

template void drop_rows(Isa, const DropoutMask&, std::span<const int32_t>, int64_t, int64_t,
                        uint32_t*, float*);
template void drop_rows(Isa, const DropoutMask&, std::span<const int32_t>, int64_t, int64_t,
                        uint32_t*, double*);
template void drop_elements(Isa, const DropoutMask&, int64_t, int64_t, float*);
template void drop_elements(Isa, const DropoutMask&, int64_t, int64_t, double*);

const Kernel native::dropout = {
    .run = FERRULE_RUN_FOR_ISA(dropout), .any_result_strides = true, .takes_halves = true};

}  // namespace ferrule::impl
#endif
