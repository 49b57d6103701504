// The arithmetic of reductions, in the form that engine.h describes.
#if defined(FERRULE_NATIVE_REDUCTIONS_REDUCERS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FERRULE_NATIVE_REDUCTIONS_REDUCERS_INL_H_
#undef FERRULE_NATIVE_REDUCTIONS_REDUCERS_INL_H_
#else
#define FERRULE_NATIVE_REDUCTIONS_REDUCERS_INL_H_
#endif

#include <cmath>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {

// Each lane adds up a few dozen elements; those sums are added in float64.
template <class T>
struct Sum {
  using Partial = double;
  using Result = T;
  static constexpr Partial kIdentity = 0;

  static Partial along(const T* x, int64_t size) {
    const Tag<T> d;
    const int64_t lanes = lane_count(d);
    double total = 0;
    for (int64_t i = 0; i < size;) {
      const int64_t end = std::min(size, i + 64 * lanes);
      auto even = hn::Zero(d);
      auto odd = hn::Zero(d);
      for (; i + 2 * lanes <= end; i += 2 * lanes) {
        even = hn::Add(even, hn::LoadU(d, x + i));
        odd = hn::Add(odd, hn::LoadU(d, x + i + lanes));
      }
      for (; i < end; i += lanes)
        even = hn::Add(even, load_first(d, x + i, std::min(lanes, end - i)));
      total += sum_of_lanes(d, hn::Add(even, odd));
    }
    return total;
  }

  static void across(const T* x, int64_t stride, int64_t depth, int64_t width, Partial* out) {
    const Tag<T> d;
    for_each_vector(d, width, [&](int64_t i, int64_t count, auto partial) HWY_ATTR {
      auto sum = hn::Zero(d);
      for (int64_t j = 0; j < depth; ++j)
        sum = hn::Add(sum, load<partial>(d, x + j * stride + i, count));
      T lanes[hn::MaxLanes(Tag<T>())];
      hn::StoreU(sum, d, lanes);
      for (int64_t lane = 0; lane < count; ++lane) out[i + lane] = lanes[lane];
    });
  }

  static void merge(Partial& total, Partial partial, int64_t) { total += partial; }
  static Result finish(Partial total) { return static_cast<T>(total); }
};

// The largest of at least one element; NaN if there is one.
template <class T>
T largest_of(const T* x, int64_t size) {
  const Tag<T> d;
  const auto first = hn::Set(d, x[0]);
  auto largest = first;
  auto is_number = hn::Eq(first, first);
  for_each_vector(d, size, [&](int64_t i, int64_t count, auto partial) HWY_ATTR {
    auto lanes = load<partial>(d, x + i, count);
    if (partial) lanes = hn::IfThenElse(hn::FirstN(d, static_cast<size_t>(count)), lanes, first);
    largest = hn::Max(largest, lanes);
    is_number = hn::And(is_number, hn::Eq(lanes, lanes));
  });
  return hn::AllTrue(d, is_number) ? hn::GetLane(hn::MaxOfLanes(d, largest))
                                   : std::numeric_limits<T>::quiet_NaN();
}

template <class T>
struct Argmax {
  struct Partial {
    T value;
    int64_t position;  // Negative before the first element.
  };
  using Result = int64_t;
  static constexpr Partial kIdentity = {0, -1};

  static bool beats(T rival, T leader) { return !(rival <= leader) && !std::isnan(leader); }

  static Partial along(const T* x, int64_t size) {
    const Tag<T> d;
    const T largest = largest_of(x, size);
    for (int64_t i = 0;; i += lane_count(d)) {
      // The zeros past the end come after the match.
      const auto lanes = load_first(d, x + i, std::min(lane_count(d), size - i));
      const auto matches =
          hn::Or(hn::Eq(lanes, hn::Set(d, largest)), hn::Not(hn::Eq(lanes, lanes)));
      const int64_t lane = hn::FindFirstTrue(d, matches);
      if (lane >= 0 || i + lane_count(d) >= size) return {largest, i + std::max<int64_t>(lane, 0)};
    }
  }

  static void across(const T* x, int64_t stride, int64_t depth, int64_t width, Partial* out) {
    for (int64_t i = 0; i < width; ++i) out[i] = {x[i], 0};
    for (int64_t j = 1; j < depth; ++j) {
      for (int64_t i = 0; i < width; ++i) {
        if (beats(x[j * stride + i], out[i].value)) out[i] = {x[j * stride + i], j};
      }
    }
  }

  static void merge(Partial& total, const Partial& partial, int64_t first) {
    if (total.position < 0 || beats(partial.value, total.value)) {
      total = {partial.value, first + partial.position};
    }
  }
  static Result finish(const Partial& total) { return total.position; }
};

}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
