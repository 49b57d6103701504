#include "native/elementwise/arithmetic.h"

#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/elementwise/arithmetic.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

template <class T, size_t... kIndex, class... V>
HWY_INLINE void run_group(std::span<const Operation> operations, char* const* starts, int64_t first,
                          std::index_sequence<kIndex...>, V... value) {
  const Tag<T> d;
  const size_t lanes = hn::Lanes(d);
  HWY_ALIGN_MAX T copy[kArithmeticGroup];
  for (const Operation& operation : operations) {
    if (operation.prefetched >= 0) {
      constexpr int64_t kBytesAhead = 8192;
      const auto bytes =
          static_cast<int64_t>(sizeof...(kIndex) * lanes * sizeof(T) / Operation::kPrefetchParts);
      const char* const from = starts[operation.prefetched] + first * int64_t{sizeof(T)} +
                               kBytesAhead + operation.part * bytes;
      for (int64_t at = 0; at < bytes; at += 64) prefetch<Prefetch::kIntoL2>(from + at);
    }
    T* const elements =
        operation.slot == Operation::kCopy
            ? copy
            : reinterpret_cast<T*>(starts[operation.slot]) + (operation.is_single ? 0 : first);
    const auto combine = [&](auto op) HWY_ATTR FERRULE_ALWAYS_INLINE {
      if (operation.is_single) {
        const auto other = hn::Set(d, *elements);
        ((value = op(value, other)), ...);
      } else {
        ((value = op(value, hn::LoadU(d, elements + kIndex * lanes))), ...);
      }
    };
    switch (operation.kind) {
      case Operation::kLoad:
        combine([](auto, auto b) HWY_ATTR { return b; });
        break;
      case Operation::kStore:
        (hn::StoreU(value, d, elements + kIndex * lanes), ...);
        break;
      case Operation::kAdd:
        combine([](auto a, auto b) HWY_ATTR { return hn::Add(a, b); });
        break;
      case Operation::kSubtract:
        combine([](auto a, auto b) HWY_ATTR { return hn::Sub(a, b); });
        break;
      case Operation::kSubtractFrom:
        combine([](auto a, auto b) HWY_ATTR { return hn::Sub(b, a); });
        break;
      case Operation::kMultiply:
        combine([](auto a, auto b) HWY_ATTR { return hn::Mul(a, b); });
        break;
      case Operation::kDivide:
        combine([](auto a, auto b) HWY_ATTR { return hn::Div(a, b); });
        break;
      case Operation::kDivideInto:
        combine([](auto a, auto b) HWY_ATTR { return hn::Div(b, a); });
        break;
      case Operation::kNegate:
        ((value = hn::Neg(value)), ...);
        break;
      case Operation::kAbs:
        ((value = hn::Abs(value)), ...);
        break;
      case Operation::kSquare:
        ((value = hn::Mul(value, value)), ...);
        break;
    }
  }
}

template <class T, size_t... kIndex>
HWY_INLINE void run_groups(std::span<const Operation> operations, char* const* starts,
                           int64_t count, std::index_sequence<kIndex...> vectors) {
  const Tag<T> d;
  // SVE is used with vectors of at most 512 bits.
  static_assert(HWY_HAVE_SCALABLE || kArithmeticGroup % (sizeof...(kIndex) * hn::MaxLanes(d)) == 0);
  for (int64_t first = 0; first < count; first += int64_t{sizeof...(kIndex)} * lane_count(d))
    run_group<T>(operations, starts, first, vectors, zero_for<kIndex>(d)...);
}

template <class T>
void run_arithmetic(std::span<const Operation> operations, char* const* starts, int64_t count) {
  // Half of the registers.
  constexpr size_t kVectors = HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3 ? 8 : 16;
  run_groups<T>(operations, starts, count, std::make_index_sequence<kVectors>());
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

void tune_for_memory(std::vector<Operation>& operations, int tensors) {
  constexpr int kReadsWorthACopy = 4;
  std::vector<int> reads(static_cast<size_t>(tensors));
  const auto reads_tensor = [&](const Operation& one) {
    return one.kind != Operation::kStore && one.kind < Operation::kNegate && !one.is_single &&
           one.slot < tensors;
  };
  for (const Operation& one : operations) {
    if (reads_tensor(one)) ++reads[static_cast<size_t>(one.slot)];
  }
  if (const auto most = std::ranges::max_element(reads); *most >= kReadsWorthACopy) {
    const auto slot = static_cast<int16_t>(most - reads.begin());
    if (operations[0].slot == slot) operations.erase(operations.begin());
    for (Operation& one : operations) {
      if (reads_tensor(one) && one.slot == slot) one.slot = Operation::kCopy;
    }
    operations.insert(operations.begin(), {{Operation::kLoad, false, slot},
                                           {Operation::kStore, false, Operation::kCopy}});
  }
  auto next = operations.begin();
  for (size_t slot = 0; slot < reads.size(); ++slot) {
    for (int16_t part = 0;
         reads[slot] > 0 && part < Operation::kPrefetchParts && next != operations.end();
         ++part, ++next) {
      next->prefetched = static_cast<int16_t>(slot);
      next->part = part;
    }
  }
}

Arithmetic arithmetic_for(Isa isa, DType dtype) {
  return dtype == DType::kFloat32 ? FERRULE_FOR_ISA(isa, run_arithmetic<float>)
                                  : FERRULE_FOR_ISA(isa, run_arithmetic<double>);
}

}  // namespace ferrule::impl
#endif
