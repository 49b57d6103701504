// An elementwise op from its formulas on vectors. Its value is a lambda marked HWY_ATTR, from
// (d, inputs...) to a vector, or to a mask for a result of bools; it may take the op's attributes
// as a last parameter of type Constants. Each input's derivative comes from derivatives-inl.h.
#if defined(FERRULE_NATIVE_ELEMENTWISE_FORMULA_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FERRULE_NATIVE_ELEMENTWISE_FORMULA_INL_H_
#undef FERRULE_NATIVE_ELEMENTWISE_FORMULA_INL_H_
#else
#define FERRULE_NATIVE_ELEMENTWISE_FORMULA_INL_H_
#endif

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {

template <class D>
HWY_INLINE hn::Vec<D> all(D d, double value) {
  return hn::Set(d, static_cast<hn::TFromD<D>>(value));
}

template <class V>
HWY_INLINE auto is_nan(V x) {
  return hn::Not(hn::Eq(x, x));
}

// Integers wrap, which C++ promises only of unsigned ones.
template <class D>
HWY_INLINE hn::Vec<D> times(D d, hn::Vec<D> a, hn::Vec<D> b) {
  if constexpr (std::is_floating_point_v<hn::TFromD<D>>) {
    return hn::Mul(a, b);
  } else if constexpr (sizeof(hn::TFromD<D>) == 1 && HWY_TARGET != HWY_SCALAR) {
    // Few instruction sets multiply bytes, so the even and the odd ones go through 16 bits.
    const hn::Repartition<uint16_t, D> pairs;
    const auto left = hn::BitCast(pairs, a);
    const auto right = hn::BitCast(pairs, b);
    const auto low = hn::Set(pairs, 0xff);
    return hn::BitCast(d, hn::Or(hn::And(hn::Mul(left, right), low),
                                 hn::Mul(hn::AndNot(low, left), hn::ShiftRight<8>(right))));
  } else {
    const hn::RebindToUnsigned<D> bits;
    return hn::BitCast(d, hn::Mul(hn::BitCast(bits, a), hn::BitCast(bits, b)));
  }
}

template <class D>
HWY_INLINE void store_truths(hn::Mask<D> mask, D d, uint8_t* to, int64_t left) {
  const hn::Rebind<uint8_t, D> bytes;
#if HWY_TARGET == HWY_AVX3  // A mask has a bit for each lane, whatever their width.
  const hn::Mask<decltype(bytes)> same{mask.raw};
  store_some(hn::IfThenElseZero(same, hn::Set(bytes, 1)), bytes, to, left);
  static_cast<void>(d);
#else
  const hn::RebindToUnsigned<D> bits;
  const auto ones = hn::And(hn::BitCast(bits, hn::VecFromMask(d, mask)), hn::Set(bits, 1));
  if constexpr (sizeof(hn::TFromD<D>) == 1) {
    store_some(ones, bytes, to, left);
  } else {
    store_some(hn::TruncateTo(bytes, ones), bytes, to, left);
  }
#endif
}

template <class F, class D, class... V>
HWY_INLINE auto evaluate(D d, const Constants& constants, V... inputs) {
  if constexpr (requires { F::on(d, constants, inputs...); }) {
    return F::on(d, constants, inputs...);
  } else if constexpr (requires { F()(d, inputs...); }) {
    return F()(d, inputs...);
  } else {
    return F()(d, inputs..., constants);
  }
}

template <class F, class T, size_t... kInput>
constexpr bool kGivesMask =
    !std::is_same_v<decltype(evaluate<F>(Tag<T>(), {}, zero_for<kInput>(Tag<T>())...)),
                    hn::Vec<Tag<T>>>;

enum class LoopKind : uint8_t { kValue, kCheapValue, kCheckedValue };

template <class F, class T, LoopKind kKind, size_t... kInput>
bool formula_loop(const Run& run, const Constants constants) {
  const Tag<T> d;
  auto faults = hn::Zero(d);
  // An input that repeats one element is read from a vector of it, at an index masked to zero.
  const int64_t masks[] = {run.repeats(kInput) ? 0 : -1 ...};
  T repeated[sizeof...(kInput)][hn::MaxLanes(Tag<T>())];
  const auto start = [&](size_t input, const char* row) HWY_ATTR -> const T* {
    const T* elements = reinterpret_cast<const T*>(row);
    if (masks[input] != 0) return elements;
    hn::StoreU(hn::Set(d, *elements), d, repeated[input]);
    return repeated[input];
  };
  const int64_t count = run.count;
  const int64_t lanes = lane_count(d);
  const char* rows[] = {run.operand<char>(kInput)...};
  char* result = run.operand<char>(sizeof...(kInput));
  for (int64_t left_rows = run.rows;;) {
    const T* const inputs[] = {start(kInput, rows[kInput])...};
    const auto step = [&](int64_t i, int64_t left) HWY_ATTR FERRULE_ALWAYS_INLINE {
      const auto values =
          evaluate<F>(d, constants, load_some(d, inputs[kInput] + (i & masks[kInput]), left)...);
      if constexpr (kGivesMask<F, T, kInput...>) {
        store_truths(values, d, reinterpret_cast<uint8_t*>(result) + i, left);
      } else {
        store_some(values, d, reinterpret_cast<T*>(result) + i, left);
      }
      if constexpr (kKind == LoopKind::kCheckedValue) {
        auto seen = hn::Sub(values, values);
        if (left < lanes) seen = hn::IfThenElseZero(hn::FirstN(d, static_cast<size_t>(left)), seen);
        faults = hn::Or(faults, seen);
      }
    };
    int64_t i = 0;
    // Where the loop's own branches would take as long as the formula, it is worth more code.
    for (; kKind == LoopKind::kCheapValue && i + 4 * lanes <= count; i += 4 * lanes) {
#pragma GCC unroll 4
      for (int64_t k = 0; k < 4; ++k) step(i + k * lanes, lanes);
    }
    for (; i < count; i += lanes) step(i, count - i);
    if (--left_rows == 0) return hn::AllTrue(d, hn::Eq(faults, hn::Zero(d)));
    ((rows[kInput] += run.row_steps[kInput]), ...);
    result += run.row_steps[sizeof...(kInput)];
  }
}

// A formula on bytes that stand for bools.
template <class F>
struct OnTruths {
  template <class D, class... V>
  static HWY_INLINE auto on(D d, const Constants& constants, V... inputs) {
    const auto one = hn::Set(d, 1);
    const auto value = evaluate<F>(d, constants, hn::Min(inputs, one)...);
    if constexpr (std::is_same_v<decltype(value), decltype(one)>) {
      return hn::Min(value, one);
    } else {
      return value;
    }
  }
};

// The lanes that a value is compiled for. Derivatives have only floats.
enum Lanes : uint8_t {
  kFloats = 1,
  kIntegers = 2,
  kBytes = 4,
  kTruths = 8,
  kWideNumbers = kFloats | kIntegers,
  kNumbers = kWideNumbers | kBytes,
  kAllLanes = kNumbers | kTruths
};

template <class F, Lanes kLanes, LoopKind kKind, size_t... kInput>
constexpr Formula formula_of(double cycles, std::index_sequence<kInput...>) {
  using Any = std::conditional_t<(kLanes & kFloats) != 0, float,
                                 std::conditional_t<kLanes == kTruths, uint8_t, int32_t>>;
  Formula formula{.cycles = cycles, .is_predicate = kGivesMask<F, Any, kInput...>};
  if constexpr ((kLanes & kFloats) != 0) {
    formula.float32 = formula_loop<F, float, kKind, kInput...>;
    constexpr LoopKind kPlain = kKind == LoopKind::kCheapValue ? LoopKind::kValue : kKind;
    formula.float64 = formula_loop<F, double, kPlain, kInput...>;
  }
  if constexpr ((kLanes & kIntegers) != 0) {
    formula.int32 = formula_loop<F, int32_t, LoopKind::kValue, kInput...>;
    formula.int64 = formula_loop<F, int64_t, LoopKind::kValue, kInput...>;
  }
  if constexpr ((kLanes & kBytes) != 0)
    formula.uint8 = formula_loop<F, uint8_t, LoopKind::kValue, kInput...>;
  if constexpr ((kLanes & kTruths) != 0)
    formula.truths = formula_loop<OnTruths<F>, uint8_t, LoopKind::kValue, kInput...>;
  return formula;
}

// Of an op that does little more than move its operands through L2.
struct Cheap {
  constexpr operator double() const { return 0.4; }  // NOLINT(google-explicit-constructor)
};
constexpr Cheap kCheapCycles;

template <size_t kInputs, Lanes kLanes = kFloats, class Cycles, class Value, class... Derivative>
constexpr Formulas formulas(Cycles cycles, Value, Derivative...) {
  constexpr bool kIsCheap = std::is_same_v<Cycles, Cheap> && HWY_TARGET <= HWY_AVX2;
  return {formula_of<Value, kLanes, kIsCheap ? LoopKind::kCheapValue : LoopKind::kValue>(
              cycles, std::make_index_sequence<kInputs>()),
          {formula_of<Derivative, kFloats,
                      Derivative::may_overflow() ? LoopKind::kCheckedValue : LoopKind::kValue>(
              cycles + kCheapCycles, std::make_index_sequence<kInputs + 1>())...}};
}

}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
