// Each reduction as one or two passes of the engine.
#include <cmath>
#include <limits>

#include "core/threads.h"
#include "generated/binary.h"
#include "generated/reductions.h"
#include "native/elementwise/formula.h"
#include "native/reductions/bools.h"
#include "native/reductions/engine.h"
#include "native/targets.h"
#include "ops/reductions/reduction.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/reductions/reductions.cpp"
#include <hwy/foreach_target.h>

#include "native/math/exp-inl.h"
#include "native/reductions/passes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// Integers wrap.
template <class T>
using Wrapping = std::conditional_t<std::is_floating_point_v<T>, double, uint64_t>;

template <class T>
struct Sum {
  using V = hn::Vec<Tag<T>>;
  static constexpr T kIdentity = 0;
  static constexpr bool kHasCentre = false;
  static constexpr bool kIsCheap = true;  // So it needs several accumulators to hide their latency.

  static HWY_INLINE V take(Tag<T>, V lanes, V x, V) { return hn::Add(lanes, x); }
  static HWY_INLINE V join(V a, V b) { return hn::Add(a, b); }
  static HWY_INLINE T fold(Tag<T> d, V lanes) { return sum_of_lanes(d, lanes); }
  static HWY_INLINE TotalOf<T> merge(TotalOf<T> a, TotalOf<T> b) {
    return static_cast<TotalOf<T>>(static_cast<Wrapping<T>>(a) + static_cast<Wrapping<T>>(b));
  }
};

template <class T>
struct Squares : Sum<T> {
  using V = hn::Vec<Tag<T>>;
  static constexpr bool kHasCentre = true;

  static HWY_INLINE V take(Tag<T>, V lanes, V x, V mean) {
    return hn::MulAdd(hn::Sub(x, mean), hn::Sub(x, mean), lanes);
  }
};

template <class T>
struct Exponentials : Sum<T> {
  using V = hn::Vec<Tag<T>>;
  static constexpr bool kHasCentre = true;
  static constexpr bool kIsCheap = false;

  // Lanes past the end hold zero, which may be above the maximum.
  static HWY_INLINE V take(Tag<T> d, V lanes, V x, V largest) {
    return hn::Add(lanes, math::exp_of_nonpositive(d, hn::Neg(hn::Abs(hn::Sub(x, largest)))));
  }
};

template <class T>
struct Product : Sum<T> {
  using V = hn::Vec<Tag<T>>;
  static constexpr T kIdentity = 1;
  static constexpr bool kIsCheap = false;

  static HWY_INLINE V take(Tag<T> d, V lanes, V x, V) { return times(d, lanes, x); }
  static HWY_INLINE V join(V a, V b) { return times(Tag<T>(), a, b); }
  static HWY_INLINE T fold(Tag<T> d, V lanes) {
    HWY_ALIGN T factors[hn::MaxLanes(Tag<T>())];
    hn::Store(lanes, d, factors);
    for (int64_t i = 1; i < lane_count(d); ++i) factors[0] = merge(factors[0], factors[i]);
    return factors[0];
  }
  static HWY_INLINE T merge(T a, T b) {
    return static_cast<T>(static_cast<Wrapping<T>>(a) * static_cast<Wrapping<T>>(b));
  }
};

// NaN, once taken, stays.
template <class T, bool kLargest>
struct Extreme : Sum<T> {
  using V = hn::Vec<Tag<T>>;
  using Limits = std::numeric_limits<T>;
  static constexpr T kIdentity = Limits::has_infinity
                                     ? (kLargest ? -Limits::infinity() : Limits::infinity())
                                     : (kLargest ? Limits::min() : Limits::max());

  static HWY_INLINE V take(Tag<T>, V lanes, V x, V) { return join(lanes, x); }
  static HWY_INLINE V join(V a, V b) {
    if constexpr (std::is_integral_v<T>) return kLargest ? hn::Max(a, b) : hn::Min(a, b);
    // x86 gives its second operand if either is NaN, so no comparison has to wait for `a`.
    if constexpr (HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4)
      return hn::IfThenElse(is_nan(b), b, kLargest ? hn::Max(b, a) : hn::Min(b, a));
    return hn::IfThenElse(hn::Or(kLargest ? hn::Gt(b, a) : hn::Lt(b, a), is_nan(b)), b, a);
  }
  static HWY_INLINE T fold(Tag<T> d, V lanes) {
    if (!hn::AllFalse(d, is_nan(lanes))) return Limits::quiet_NaN();
    return extreme_lane<kLargest>(d, lanes);
  }
  static HWY_INLINE TotalOf<T> merge(TotalOf<T> a, TotalOf<T> b) {
    const TotalOf<T> extreme = (kLargest ? b > a : b < a) ? b : a;
    return std::is_floating_point_v<T> && std::isnan(b) ? b : extreme;
  }
};

template <class T>
using Largest = Extreme<T, true>;
template <class T>
using Smallest = Extreme<T, false>;

Passes passes_on(DType lane) {
  return with_number_type(lane, []<class T>(T) {
    Passes passes{&kPass<Largest, T>, &kPass<Smallest, T>, &kFirstMatch<T>};
    if constexpr (!std::is_same_v<T, int32_t>) passes.sum = &kPass<Sum, T>;
    if constexpr (std::is_floating_point_v<T>) passes.exponentials = &kPass<Exponentials, T>;
    if constexpr (sizeof(T) == 8) passes.product = &kPass<Product, T>;
    if constexpr (std::is_same_v<T, double>) passes.squares = &kPass<Squares, T>;
    return passes;
  });
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {
namespace {

Passes passes(const Call& call, DType lane) {
  return FERRULE_FOR_ISA(call.context.isa, passes_on)(lane);
}

DType usual_lane(const Call& call) { return computed_as(call.inputs[0].dtype); }

Method sum(const Call& call) {
  const DType lane = computed_as(call.result.dtype);
  return {lane, passes(call, lane).sum};
}

Method mean(const Call& call) {
  Method method = sum(call);
  method.divisors[0] = static_cast<double>(reduced_count(call));
  return method;
}

Method prod(const Call& call) {
  const DType lane = is_floating(call.result.dtype) ? DType::kFloat64 : DType::kInt64;
  return {.lane = lane, .first = passes(call, lane).product, .cycles = 0.6};
}

template <const Pass* Passes::* kWhich>
Method extreme(const Call& call) {
  return {usual_lane(call), passes(call, usual_lane(call)).*kWhich};
}

template <const Pass* Passes::* kWhich>
Method position(const Call& call) {
  const Passes own = passes(call, usual_lane(call));
  return {.lane = usual_lane(call),
          .first = own.*kWhich,
          .second = own.first_match,
          .needs_order = true,
          .cycles = 0.3};
}

Method var(const Call& call) {
  const Passes own = passes(call, DType::kFloat64);
  return {.lane = DType::kFloat64,
          .first = own.sum,
          .second = own.squares,
          .divisors = {static_cast<double>(reduced_count(call)), variance_divisor(call)},
          .cycles = 0.6};
}

Method deviation(const Call& call) {
  Method method = var(call);
  method.finish = [](double* totals, const double*, int64_t count) {
    for (int64_t i = 0; i < count; ++i) totals[i] = std::sqrt(totals[i]);
  };
  return method;
}

Method logsumexp(const Call& call) {
  const Passes own = passes(call, usual_lane(call));
  const auto finish = [](double* sums, const double* largest, int64_t count) {
    for (int64_t i = 0; i < count; ++i)
      sums[i] = std::isfinite(largest[i]) ? largest[i] + std::log(sums[i]) : largest[i];
  };
  return {.lane = usual_lane(call),
          .first = own.largest,
          .second = own.exponentials,
          .finish = finish,
          .cycles = 1.2};
}

template <Method (*kMethod)(const Call&), uint64_t (*kAxes)(const Description&) = reduced_axes>
constexpr Kernel kernel() {
  return {.run =
              [](const Call& call) {
                reduce(call.context, kMethod(call), call.inputs[0], kAxes(call), call.result);
              },
          .takes_halves = true};
}

template <Method (*kMethod)(const Call&)>
constexpr Kernel kSelecting = {.run =
                                   [](const Call& call) {
                                     if (!reduce_bools(call)) kernel<kMethod>().run(call);
                                   },
                               .takes_halves = true};

// Squares of float64 can overflow where the result does not. Such results are found again from
// elements that have been scaled down.
template <Method (*kMethod)(const Call&), int kPower>
void run_spread(const Call& call) {
  constexpr int kExponent = 600;
  const auto run = [&](const View& x, const View& result) {
    reduce(call.context, kMethod(call), x, reduced_axes(call), result);
  };
  run(call.inputs[0], call.result);
  if (call.result.dtype != DType::kFloat64) return;
  const std::span results(call.result.as<double>(), static_cast<size_t>(call.result.size()));
  if (std::ranges::all_of(results, [](double x) { return std::isfinite(x); })) return;
  const Array scaled = Array::like(call.result);
  run(apply(with_own_kernels(call.context), id::kMultiply,
            {call.inputs[0], scalar(DType::kFloat64, std::ldexp(1.0, -kExponent))}),
      scaled);
  for (size_t i = 0; i < results.size(); ++i) {
    if (!std::isfinite(results[i]))
      results[i] = std::ldexp(scaled.as<double>()[i], kPower * kExponent);
  }
}

}  // namespace

const Kernel native::sum = kernel<impl::sum>();
const Kernel native::sum_to = kernel<impl::sum, sum_to_axes>();
const Kernel native::mean = kernel<impl::mean>();
const Kernel native::max = kSelecting<extreme<&Passes::largest>>;
const Kernel native::min = kSelecting<extreme<&Passes::smallest>>;
const Kernel native::argmax = kSelecting<position<&Passes::largest>>;
const Kernel native::argmin = kSelecting<position<&Passes::smallest>>;
const Kernel native::var = {.run = run_spread<impl::var, 2>, .takes_halves = true};
const Kernel native::std = {.run = run_spread<deviation, 1>, .takes_halves = true};
const Kernel native::logsumexp = kernel<impl::logsumexp>();
const Kernel native::prod = {
    .run =
        [](const Call& call) {
          if (!call.op.is_backward()) return kernel<impl::prod>().run(call);
          write_other_products(
              call, threads_for(call.context, 10 * static_cast<double>(call.result.size())));
        },
    .takes_halves = true};

}  // namespace ferrule::impl
#endif
