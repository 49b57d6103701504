// A pass is a formula on vectors, which walk() takes along the lines or across them. A sum adds
// kDepth terms in a register, and then adds those partial sums with compensation (Kahan, CACM 8(1),
// 1965), so that its error does not grow with the line.
#include "native/softmax/passes.h"

#include <algorithm>
#include <limits>

#include "core/interrupt.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/softmax/passes.cpp"
#include <hwy/foreach_target.h>

#include "native/math/log-inl.h"

// GCC would otherwise call a formula that is used several times.
#define FERRULE_INLINED HWY_ATTR FERRULE_ALWAYS_INLINE

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// Across the lines, this is also how many streams of a tile are open at once.
constexpr int64_t kDepth = 16;

// Where a vector lies in each tile of a batch.
template <class T, bool kPartial>
struct Place {
  HWY_INLINE T* in(Tile tile) const { return static_cast<T*>(tile.data) + row * tile.stride + col; }
  HWY_INLINE hn::Vec<Tag<T>> get(Tile tile) const { return load<kPartial>(d, in(tile), count); }
  HWY_INLINE hn::Vec<Tag<T>> put(Tile tile, hn::Vec<Tag<T>> lanes) const {
    store<kPartial>(lanes, d, in(tile), count);
    return lanes;
  }
  // Into L2, since the batch at hand fills L1.
  HWY_INLINE void fetch(Upcoming upcoming) const {
    prefetch<Prefetch::kIntoL2>(in(upcoming.input));
    prefetch<Prefetch::kIntoL2>(in(upcoming.output));
  }

  static constexpr Tag<T> d{};
  int64_t row;
  int64_t col;
  int64_t count;
};

// What becomes of the values of a formula over a line.
enum class Fold : uint8_t { kNothing, kLargest, kSum };

template <Fold kFold, class D, class T = hn::TFromD<D>>
HWY_INLINE hn::Vec<D> identity(D d) {
  return hn::Set(d, kFold == Fold::kLargest ? -std::numeric_limits<T>::infinity() : T{0});
}

template <Fold kFold, class V>
HWY_INLINE V fold(V a, V b) {
  return kFold == Fold::kLargest ? hn::Max(a, b) : hn::Add(a, b);
}

// `excess` is what rounding has added to the total so far.
template <Fold kFold, class V>
HWY_INLINE V fold_part(V total, V part, V& excess) {
  if constexpr (kFold != Fold::kSum) return fold<kFold>(total, part);
  const V corrected = hn::Sub(part, excess);
  const V sum = hn::Add(total, corrected);
  excess = hn::IfThenElseZero(hn::IsFinite(sum), hn::Sub(hn::Sub(sum, total), corrected));
  return sum;
}

// Elements [j, end) of a line, on four accumulators to hide the latency of the fold.
template <Fold kFold, class T, class Formula, class... V>
HWY_INLINE auto part_along(int64_t line, int64_t j, int64_t end, Formula formula, V... numbers) {
  using Whole = Place<T, false>;
  const Tag<T> d;
  const int64_t lanes = lane_count(d);
  auto first = identity<kFold>(d);
  auto second = first;
  auto third = first;
  auto fourth = first;
  for (; j + 4 * lanes <= end; j += 4 * lanes) {
    first = fold<kFold>(first, formula(Whole{line, j, lanes}, numbers...));
    second = fold<kFold>(second, formula(Whole{line, j + lanes, lanes}, numbers...));
    third = fold<kFold>(third, formula(Whole{line, j + 2 * lanes, lanes}, numbers...));
    fourth = fold<kFold>(fourth, formula(Whole{line, j + 3 * lanes, lanes}, numbers...));
  }
#pragma GCC unroll 1
  for (; j + lanes <= end; j += lanes)
    first = fold<kFold>(first, formula(Whole{line, j, lanes}, numbers...));
  if (j < end) {
    const auto last = formula(Place<T, true>{line, j, end - j}, numbers...);
    const auto used = hn::FirstN(d, static_cast<size_t>(end - j));
    second = fold<kFold>(second, hn::IfThenElse(used, last, identity<kFold>(d)));
  }
  return fold<kFold>(fold<kFold>(first, second), fold<kFold>(third, fourth));
}

template <Fold kFold, class T, class Formula, class... Number>
HWY_INLINE void walk_along(LineShape shape, T* totals, Formula formula, const Number*... numbers) {
  const Tag<T> d;
  const int64_t step = kFold == Fold::kSum ? 4 * kDepth * lane_count(d) : 1 << 16;
  const auto finish = [&]([[maybe_unused]] int64_t i, [[maybe_unused]] auto total)
                          HWY_ATTR FERRULE_ALWAYS_INLINE {
                            if constexpr (kFold == Fold::kLargest)
                              totals[i] = largest_lane(d, total);
                            if constexpr (kFold == Fold::kSum) totals[i] = sum_of_lanes(d, total);
                          };
  // A loop that may poll cannot keep the formula's constants in registers.
  if (kFold == Fold::kSum && shape.length <= step) {
    for (int64_t i = 0; i < shape.lines; ++i)
      finish(i, part_along<kFold, T>(i, 0, shape.length, formula, hn::Set(d, numbers[i])...));
    return;
  }
  for (int64_t i = 0; i < shape.lines; ++i) {
    auto total = identity<kFold>(d);
    auto excess = hn::Zero(d);
    for (int64_t j = 0; j < shape.length; j += step) {
      poll_if_long(j);
      const auto part = part_along<kFold, T>(i, j, std::min(j + step, shape.length), formula,
                                             hn::Set(d, numbers[i])...);
      total = j == 0 ? part : fold_part<kFold>(total, part, excess);
    }
    finish(i, total);
  }
}

// The elements of a vector's worth of lines, from the place's row to `end`.
template <Fold kFold, class At, class Formula, class... V>
HWY_INLINE auto part_across(At at, int64_t end, Formula formula, V... numbers) {
  auto part = identity<kFold>(at.d);
#pragma GCC unroll 1
  for (; at.row < end; ++at.row) part = fold<kFold>(part, formula(at, numbers...));
  return part;
}

template <Fold kFold, class T, class Formula, class... Number>
HWY_INLINE void walk_across(LineShape shape, T* totals, Formula formula, const Number*... numbers) {
  const Tag<T> d;
  T excesses[kMostLines];
  for (int64_t j = 0; j < shape.length; j += kDepth) {
    poll_if_long(j * 1024);  // Each row may be on pages that are new.
    const int64_t end = std::min(j + kDepth, shape.length);
    for_each_vector(d, shape.lines, [&](int64_t i, int64_t count, auto partial) FERRULE_INLINED {
      constexpr bool kPartial = decltype(partial)::value;
      auto total = part_across<kFold>(Place<T, kPartial>{j, i, count}, end, formula,
                                      load<kPartial>(d, numbers + i, count)...);
      if constexpr (kFold != Fold::kNothing) {
        auto excess = hn::Zero(d);
        if (j > 0) {
          excess = hn::LoadU(d, excesses + i);
          total = fold_part<kFold>(load<kPartial>(d, totals + i, count), total, excess);
        }
        hn::StoreU(excess, d, excesses + i);
        store<kPartial>(total, d, totals + i, count);
      }
    });
  }
}

template <class T, bool kAcross>
struct PassesOf {
  // Calls formula(place, the lines' numbers...) for each vector of the batch.
  template <Fold kFold, class Formula, class... Number>
  static HWY_INLINE void walk(LineShape shape, T* totals, Formula formula,
                              const Number*... numbers) {
    if constexpr (kAcross) {
      walk_across<kFold>(shape, totals, formula, numbers...);
    } else {
      walk_along<kFold>(shape, totals, formula, numbers...);
    }
  }

  template <Fold kFold>
  static void fold_elements(LineShape shape, Tile x, T* totals) {
    walk<kFold>(shape, totals, [=](auto at) FERRULE_INLINED { return at.get(x); });
  }

  static void dot(LineShape shape, Tile x, Tile y, T* sums) {
    walk<Fold::kSum>(shape, sums,
                     [=](auto at) FERRULE_INLINED { return hn::Mul(at.get(x), at.get(y)); });
  }

  static void sum_exp(LineShape shape, Tile x, const T* largest, T* sums, Upcoming upcoming) {
    const auto formula = [=](auto at, auto shift) FERRULE_INLINED {
      at.fetch(upcoming);
      return math::exp_of_nonpositive(at.d, hn::Sub(at.get(x), shift));
    };
    walk<Fold::kSum>(shape, sums, formula, largest);
  }

  static void store_exp(LineShape shape, Tile x, const T* largest, Tile out, T* sums,
                        Upcoming upcoming) {
    const auto formula = [=](auto at, auto shift) FERRULE_INLINED {
      at.fetch(upcoming);
      return at.put(out, math::exp_of_nonpositive(at.d, hn::Sub(at.get(x), shift)));
    };
    walk<Fold::kSum>(shape, sums, formula, largest);
  }

  static void subtract(LineShape shape, Tile x, const T* as, const T* bs, Tile out) {
    const auto formula = [=](auto at, auto a, auto b) FERRULE_INLINED {
      return at.put(out, hn::Sub(hn::Sub(at.get(x), a), b));
    };
    walk<Fold::kNothing>(shape, nullptr, formula, as, bs);
  }

  static void scale(LineShape shape, Tile x, const T* as, Tile out) {
    const auto formula = [=](auto at, auto a)
                             FERRULE_INLINED { return at.put(out, hn::Mul(a, at.get(x))); };
    walk<Fold::kNothing>(shape, nullptr, formula, as);
  }

  static void combine(LineShape shape, Tile x, const T* as, Tile y, const T* bs, Tile out) {
    const auto formula = [=](auto at, auto a, auto b) FERRULE_INLINED {
      return at.put(out, hn::MulAdd(a, at.get(x), hn::Mul(b, at.get(y))));
    };
    walk<Fold::kNothing>(shape, nullptr, formula, as, bs);
  }

  static void weigh(LineShape shape, Tile x, const T* as, const T* bs, Tile y, Tile out) {
    const auto formula = [=](auto at, auto a, auto b) FERRULE_INLINED {
      return at.put(out, hn::Mul(hn::MulAdd(a, at.get(x), b), at.get(y)));
    };
    walk<Fold::kNothing>(shape, nullptr, formula, as, bs);
  }
};

template <class T>
void take_logs(int64_t lines, T* numbers) {
  const Tag<T> d;
  for_each_vector(d, lines, [&](int64_t i, int64_t count, auto partial) HWY_ATTR {
    store<partial>(math::log(d, load<partial>(d, numbers + i, count)), d, numbers + i, count);
  });
}

template <class T, bool kAcross, class Of = PassesOf<T, kAcross>>
constexpr Passes<T> kPassesOf = {.largest = Of::template fold_elements<Fold::kLargest>,
                                 .sum = Of::template fold_elements<Fold::kSum>,
                                 .dot = Of::dot,
                                 .sum_exp = Of::sum_exp,
                                 .store_exp = Of::store_exp,
                                 .subtract = Of::subtract,
                                 .scale = Of::scale,
                                 .combine = Of::combine,
                                 .weigh = Of::weigh,
                                 .log = take_logs<T>};

template <class T>
constexpr std::array<Passes<T>, 2> kPasses = {kPassesOf<T, false>, kPassesOf<T, true>};

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#undef FERRULE_INLINED

#if HWY_ONCE
namespace ferrule::impl {

template <class T>
const Passes<T>& passes_for(Isa isa, bool is_across) {
  return (*FERRULE_FOR_ISA(isa, kPasses<T>))[is_across ? 1 : 0];
}

template const Passes<float>& passes_for(Isa, bool);
template const Passes<double>& passes_for(Isa, bool);

}  // namespace ferrule::impl
#endif
