// Each row is shifted by its maximum, so that no exponential overflows. A row that fits a vector
// stays in registers; a longer one goes through the result. No workspace.
#include <cmath>
#include <limits>

#include "generated/softmax.h"
#include "generated/sparse.h"
#include "native/sparse/rows.h"
#include "native/sparse/sets.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/sparse/softmax.cpp"
#include <hwy/foreach_target.h>

#include "native/math/exp-inl.h"
#include "native/reductions/reducers-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// These two write the softmax y of x, or with kGradient y * (g - dot(y, g)).
template <bool kGradient, class T>
HWY_INLINE void short_row(const T* x, const T* g, int64_t length, T* out) {
  const Tag<T> d;
  const auto stored = hn::FirstN(d, static_cast<size_t>(length));
  const auto scores = hn::IfThenElse(stored, load_first(d, x, length),
                                     hn::Set(d, -std::numeric_limits<T>::infinity()));
  const auto shifted = hn::Sub(scores, hn::MaxOfLanes(d, scores));
  // A NaN here, from NaN or from infinity less itself, reaches the whole row through the sum.
  const auto powers = hn::IfThenElseZero(stored, math::exp_of_nonpositive(d, shifted));
  auto y = hn::Div(powers, hn::SumOfLanes(d, powers));
  if constexpr (kGradient) {
    const auto cotangent = load_first(d, g, length);
    y = hn::Mul(y, hn::Sub(cotangent, hn::SumOfLanes(d, hn::Mul(y, cotangent))));
  }
  store_first(y, d, out, length);
}

template <bool kGradient, class T>
void long_row(const T* x, const T* g, int64_t length, T* out) {
  const Tag<T> d;
  const T largest = largest_of(x, length);
  if (!std::isfinite(largest)) {
    std::fill_n(out, length, std::numeric_limits<T>::quiet_NaN());
    return;
  }
  double sum = 0;
  double weighted = 0;
  for (int64_t first = 0, block = 32 * lane_count(d); first < length; first += block) {
    auto sums = hn::Zero(d);
    auto products = hn::Zero(d);
    for_each_vector(
        d, std::min(block, length - first), [&](int64_t i, int64_t count, auto partial) HWY_ATTR {
          auto powers = math::exp_of_nonpositive(
              d, hn::Sub(load<partial>(d, x + first + i, count), hn::Set(d, largest)));
          if (partial)
            powers = hn::IfThenElseZero(hn::FirstN(d, static_cast<size_t>(count)), powers);
          sums = hn::Add(sums, powers);
          if (kGradient)
            products = hn::MulAdd(powers, load<partial>(d, g + first + i, count), products);
          store<partial>(powers, d, out + first + i, count);
        });
    sum += sum_of_lanes(d, sums);
    if (kGradient) weighted += sum_of_lanes(d, products);
  }
  const auto scale = hn::Set(d, static_cast<T>(1 / sum));
  const auto mean = hn::Set(d, static_cast<T>(weighted / sum));
  for_each_vector(d, length, [&](int64_t i, int64_t count, auto partial) HWY_ATTR {
    auto y = hn::Mul(load<partial>(d, out + i, count), scale);
    if (kGradient) y = hn::Mul(y, hn::Sub(load<partial>(d, g + i, count), mean));
    store<partial>(y, d, out + i, count);
  });
}

template <bool kGradient, class T, class Index>
void softmax_rows(const Index* indptr, const Index* last, const T* x, const T* g, T* out) {
  for (; indptr != last; ++indptr) {
    const int64_t first = indptr[0];
    const int64_t length = indptr[1] - first;
    if (length > lane_count(Tag<T>())) {
      long_row<kGradient>(x + first, g + first, length, out + first);
    } else if (length > 0) {
      short_row<kGradient>(x + first, g + first, length, out + first);
    }
  }
}

template <bool kGradient>
void softmax(const Call& call) {
  const Pattern& pattern = *call.result.pattern;
  const auto cycles = static_cast<double>(3 * pattern.nnz() + 20 * pattern.rows());
  const Dims sets = call.result.sets();
  for_each_set(
      call.context, sets, cycles * static_cast<double>(product(sets)),
      std::array<View, 3>{call.inputs[0], call.inputs.back(), call.result},
      [&](const Context& context, const View& scores, const View& cotangent, const View& out) {
        const Array x = contiguous(context, scores);
        const Array g = contiguous(context, kGradient ? cotangent : x);
        with_types(out, [&]<class T>(T, const auto& csr) {
          parallel_rows(threads_for(context, cycles), csr, [&](int64_t begin, int64_t end, int) {
            softmax_rows<kGradient>(csr.indptr + begin, csr.indptr + end, x.as<T>(), g.as<T>(),
                                    out.as<T>());
          });
        });
      });
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

const Kernel native::sparse_softmax = {.run = FERRULE_RUN_FOR_ISA(softmax<false>)};
const Kernel native::softmax_gradient = {.run = FERRULE_RUN_FOR_ISA(softmax<true>)};

}  // namespace ferrule::impl
#endif
