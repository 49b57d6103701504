// The passes of engine.h, from a reducer's arithmetic:
//
//   kIdentity
//   take(d, lanes, x, centre)    the lanes with one more element each
//   join(a, b)                   two vectors of them as one
//   fold(d, lanes)               one number from all
//   merge(a, b)                  two totals as one
#if defined(FERRULE_NATIVE_REDUCTIONS_PASSES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FERRULE_NATIVE_REDUCTIONS_PASSES_INL_H_
#undef FERRULE_NATIVE_REDUCTIONS_PASSES_INL_H_
#else
#define FERRULE_NATIVE_REDUCTIONS_PASSES_INL_H_
#endif

#include "native/elementwise/formula-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {

template <class T>
using TotalOf = std::conditional_t<std::is_floating_point_v<T>, double, int64_t>;

// A lane takes at most this many elements before it joins a total.
constexpr int64_t kLaneDepth = 32;

template <class R, class T>
void along(const Block& given) {
  const Block block = given;
  const Tag<T> d;
  const int64_t lanes = lane_count(d);
  const auto identity = hn::Set(d, R::kIdentity);
  for (int64_t i = 0; i < block.results; ++i) {
    const T* x = static_cast<const T*>(block.x) + i * block.stride;
    const auto centre =
        R::kHasCentre ? hn::Set(d, static_cast<const T*>(block.centres)[i]) : identity;
    TotalOf<T>& total = static_cast<TotalOf<T>*>(block.totals)[i];
    for (int64_t j = 0; j < block.length;) {
      const int64_t end = std::min(block.length, j + 4 * kLaneDepth * lanes);
      auto a = identity;
      if (R::kIsCheap && j + 4 * lanes <= end) {
        auto b = identity, c = identity, e = identity;  // NOLINT(*-isolate-declaration)
        for (; j + 4 * lanes <= end; j += 4 * lanes) {
          a = R::take(d, a, hn::LoadU(d, x + j), centre);
          b = R::take(d, b, hn::LoadU(d, x + j + lanes), centre);
          c = R::take(d, c, hn::LoadU(d, x + j + 2 * lanes), centre);
          e = R::take(d, e, hn::LoadU(d, x + j + 3 * lanes), centre);
        }
        a = R::join(R::join(a, b), R::join(c, e));
      }
      for (; j + lanes <= end; j += lanes) a = R::take(d, a, hn::LoadU(d, x + j), centre);
      if (j < end)
        a = hn::IfThenElse(hn::FirstN(d, static_cast<size_t>(end - j)),
                           R::take(d, a, load_first(d, x + j, end - j), centre), a);
      j = end;
      total = R::merge(total, R::fold(d, a));
    }
  }
}

template <class R, class T>
void across(const Block& given) {
  const Block block = given;
  const Tag<T> d;
  const int64_t lanes = lane_count(d);
  const auto identity = hn::Set(d, R::kIdentity);
  const auto centre = [&](int64_t i) HWY_ATTR {
    return R::kHasCentre ? load_some(d, static_cast<const T*>(block.centres) + i, block.results - i)
                         : identity;
  };
  HWY_ALIGN T partials[kWidestStrip];
  int64_t i = 0;
  for (; R::kIsCheap && i + 4 * lanes <= block.results; i += 4 * lanes) {
    auto a = identity, b = identity, c = identity, e = identity;  // NOLINT(*-isolate-declaration)
    for (int64_t j = 0; j < block.length; ++j) {
      const T* x = static_cast<const T*>(block.x) + j * block.stride + i;
      a = R::take(d, a, hn::LoadU(d, x), centre(i));
      b = R::take(d, b, hn::LoadU(d, x + lanes), centre(i + lanes));
      c = R::take(d, c, hn::LoadU(d, x + 2 * lanes), centre(i + 2 * lanes));
      e = R::take(d, e, hn::LoadU(d, x + 3 * lanes), centre(i + 3 * lanes));
    }
    hn::Store(a, d, partials + i);
    hn::Store(b, d, partials + i + lanes);
    hn::Store(c, d, partials + i + 2 * lanes);
    hn::Store(e, d, partials + i + 3 * lanes);
  }
  for (; i < block.results; i += lanes) {
    auto a = identity;
    const auto own = centre(i);
    for (int64_t j = 0; j < block.length; ++j)
      a = R::take(
          d, a,
          load_some(d, static_cast<const T*>(block.x) + j * block.stride + i, block.results - i),
          own);
    hn::Store(a, d, partials + i);
  }
  TotalOf<T>* HWY_RESTRICT totals = static_cast<TotalOf<T>*>(block.totals);
  for (i = 0; i < block.results; ++i) totals[i] = R::merge(totals[i], partials[i]);
}

template <class R, class Total>
void start(void* totals, int64_t count) {
  std::fill_n(static_cast<Total*>(totals), count, Total{R::kIdentity});
}

template <class R, class Total>
void merge(void* totals, const void* later, int64_t count) {
  Total* HWY_RESTRICT to = static_cast<Total*>(totals);
  for (int64_t i = 0; i < count; ++i) to[i] = R::merge(to[i], static_cast<const Total*>(later)[i]);
}

template <template <class> class R, class T>
constexpr Pass kPass = {along<R<T>, T>, across<R<T>, T>, start<R<T>, TotalOf<T>>,
                        merge<R<T>, TotalOf<T>>, dtype_of<TotalOf<T>>()};

// The pass that finds the first element that is its result's centre, or is NaN.
struct FirstMatch {
  static constexpr int64_t kIdentity = INT64_MAX;
  static int64_t merge(int64_t a, int64_t b) { return std::min(a, b); }

  template <class V>
  static HWY_INLINE auto matches(V x, V centre) {
    return hn::Or(hn::Eq(x, centre), is_nan(x));
  }

  template <class T>
  static void along(const Block& block) {
    const Tag<T> d;
    for (int64_t i = 0; i < block.results; ++i) {
      int64_t& position = static_cast<int64_t*>(block.totals)[i];
      if (position != kIdentity) continue;
      const T* x = static_cast<const T*>(block.x) + i * block.stride;
      const auto centre = hn::Set(d, static_cast<const T*>(block.centres)[i]);
      for (int64_t j = 0, length = block.length; j < length; j += lane_count(d)) {
        const auto found = matches(load_some(d, x + j, length - j), centre);
        if (hn::AllFalse(d, found)) continue;
        // The zeros past the end may match.
        if (const int64_t at = j + hn::FindFirstTrue(d, found); at < length)
          position = block.first + at;
        break;
      }
    }
  }

  template <class T>
  static void across(const Block& given) {
    const Block block = given;
    const Tag<T> d;
    const auto none = hn::Set(d, T{kDeepestBlock});
    for (int64_t i = 0; i < block.results; i += lane_count(d)) {
      const int64_t left = block.results - i;
      const auto centre = load_some(d, static_cast<const T*>(block.centres) + i, left);
      auto row = hn::Set(d, static_cast<T>(block.length));
      auto first = none;
      for (int64_t j = block.length; j-- > 0;) {
        row = hn::Sub(row, hn::Set(d, T{1}));
        first = hn::IfThenElse(
            matches(load_some(d, static_cast<const T*>(block.x) + j * block.stride + i, left),
                    centre),
            row, first);
      }
      if (hn::AllTrue(d, hn::Eq(first, none))) continue;
      HWY_ALIGN T rows[hn::MaxLanes(Tag<T>())];
      hn::Store(first, d, rows);
      int64_t* positions = static_cast<int64_t*>(block.totals) + i;
      for (int64_t lane = 0; lane < std::min(left, lane_count(d)); ++lane) {
        const auto at = static_cast<int64_t>(rows[lane]);
        positions[lane] =
            std::min(positions[lane], at == kDeepestBlock ? kIdentity : block.first + at);
      }
    }
  }
};

template <class T>
constexpr Pass kFirstMatch = {FirstMatch::along<T>, FirstMatch::across<T>,
                              start<FirstMatch, int64_t>, merge<FirstMatch, int64_t>,
                              DType::kInt64};

}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
