// any, all and count_nonzero as a pass of the engine that counts zeros, or what is not zero.
#include "core/threads.h"
#include "generated/reductions.h"
#include "native/reductions/bools.h"
#include "native/reductions/engine.h"
#include "native/targets.h"
#include "ops/reductions/reduction.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/reductions/counts.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// A counter as wide as the elements, so that the compiler keeps them in the same lanes.
template <class T>
using Counter = hwy::MakeUnsigned<T>;

// With kStops, the first that is found settles a result.
template <class T, bool kCountsZeros, bool kStops>
void along(const Block& block) {
  const Tag<T> d;
  for (int64_t i = 0; i < block.results; ++i) {
    int64_t& total = static_cast<int64_t*>(block.totals)[i];
    if (kStops && total != 0) continue;
    const T* x = static_cast<const T*>(block.x) + i * block.stride;
    int64_t zeros = 0;
    int64_t j = 0;
    const auto goes_on = [&] { return !kStops || zeros == (kCountsZeros ? 0 : j); };
    for (; j + lane_count(d) <= block.length && goes_on(); j += lane_count(d))
      zeros += static_cast<int64_t>(hn::CountTrue(d, hn::Eq(hn::LoadU(d, x + j), hn::Zero(d))));
    for (; j < block.length && goes_on(); ++j) zeros += x[j] == 0 ? 1 : 0;
    total += kCountsZeros ? zeros : j - zeros;
  }
}

template <class T, bool kCountsZeros>
void across(const Block& given) {
  const Block block = given;
  static_assert(kDeepestBlock <= UINT8_MAX);
  Counter<T> zeros[kWidestStrip];
  std::fill_n(zeros, block.results, 0);
  for (int64_t j = 0; j < block.length; ++j) {
    const T* HWY_RESTRICT x = static_cast<const T*>(block.x) + j * block.stride;
    for (int64_t i = 0; i < block.results; ++i)
      zeros[i] = static_cast<Counter<T>>(zeros[i] + (x[i] == 0 ? 1 : 0));
  }
  int64_t* HWY_RESTRICT totals = static_cast<int64_t*>(block.totals);
  for (int64_t i = 0; i < block.results; ++i) {
    const auto found = static_cast<int64_t>(zeros[i]);
    totals[i] += kCountsZeros ? found : block.length - found;
  }
}

void start(void* totals, int64_t count) { std::fill_n(static_cast<int64_t*>(totals), count, 0); }

void merge(void* totals, const void* later, int64_t count) {
  for (int64_t i = 0; i < count; ++i)
    static_cast<int64_t*>(totals)[i] += static_cast<const int64_t*>(later)[i];
}

bool seeks_zero(const Call& call) {
  return call.is(id::kAll) || call.is(id::kMin) || call.is(id::kArgmin);
}

template <class T>
Pass pass_of(const Call& call) {
  if (seeks_zero(call)) return {along<T, true, true>, across<T, true>, start, merge, DType::kInt64};
  return {call.is(id::kCountNonzero) ? along<T, false, false> : along<T, false, true>,
          across<T, false>, start, merge, DType::kInt64};
}

void count(const Call& call) {
  const View& a = call.inputs[0];
  const bool has_bytes = item_bytes(a.dtype) == 1;
  const DType lane = has_bytes ? a.dtype : computed_as(a.dtype);
  const Pass pass = has_bytes
                        ? pass_of<uint8_t>(call)
                        : with_number_type(lane, [&]<class T>(T) { return pass_of<T>(call); });
  reduce(call.context,
         {.lane = lane, .first = &pass, .cycles = 0.03 * static_cast<double>(item_bytes(lane))}, a,
         reduced_axes(call), call.result);
  uint8_t* const has_zero = call.result.as<uint8_t>();
  for (int64_t i = 0, size = seeks_zero(call) ? call.result.size() : 0; i < size; ++i)
    has_zero[i] ^= 1;
}

// In each row of contiguous bools; 0 if there is none.
void find_first(const Call& call, const View& starts) {
  const Tag<uint8_t> d;
  const int64_t length = reduced_count(call);
  const bool is_zero = seeks_zero(call);
  const Threads threads = threads_for(call.context, 10 * static_cast<double>(call.result.size()));
  parallel_ranges(threads, call.result.size(), [&](int64_t row, int64_t end, int) HWY_ATTR {
    for (; row < end; ++row) {
      const uint8_t* x = &starts.at<uint8_t>(row);
      int64_t j = 0;
      for (; j + lane_count(d) <= length; j += lane_count(d)) {
        if (j % (1 << 16) == 0 && j > 0) poll(1 << 12);
        const auto zeros = hn::Eq(hn::LoadU(d, x + j), hn::Zero(d));
        if (is_zero ? !hn::AllFalse(d, zeros) : !hn::AllTrue(d, zeros)) break;
      }
      while (j < length && (x[j] == 0) != is_zero) ++j;
      call.result.as<int64_t>()[row] = j < length ? j : 0;
    }
  });
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

bool reduce_bools(const Call& call) {
  const View& a = call.inputs[0];
  if (a.dtype != DType::kBool) return false;
  if (call.result.dtype == DType::kBool) {
    FERRULE_FOR_ISA(call.context.isa, count)(call);
    return true;
  }
  const Reduction axes(a, reduced_axes(call));
  if (axes.reduced.rank() != 1 || axes.reduced.strides[0] != 1) return false;
  FERRULE_FOR_ISA(call.context.isa, find_first)(call, axes.kept);
  return true;
}

constexpr Kernel kCount = {.run = FERRULE_RUN_FOR_ISA(count), .takes_halves = true};
const Kernel native::any = kCount;
const Kernel native::all = kCount;
const Kernel native::count_nonzero = kCount;

}  // namespace ferrule::impl
#endif
