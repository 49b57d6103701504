// Products of integers and bools: each row of the result is a sum of scaled rows of B, a strip at a
// time. Workspace: row-major copies of operands that are not.
#include "core/threads.h"
#include "native/movement/copy.h"
#include "native/products/products.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/products/integer_matmul.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

constexpr int64_t kStrip = 256;

// T is unsigned, so that sums wrap.
template <class T, bool kIsBool>
void multiply(const Context& context, const View& a, const View& b, const View& c) {
  const int64_t k = a.shape.back();
  const int64_t n = c.shape.back();
  const Dims rows = c.axes(0, c.rank() - 1).shape;
  const View a_rows = a.axes(0, a.rank() - 1).broadcast_to(rows).merged();
  const View b_starts =
      b.axes(0, b.rank() - 2).with_new_axis(b.rank() - 2).broadcast_to(rows).merged();
  const View c_rows = c.axes(0, c.rank() - 1).merged();
  const Threads threads =
      threads_for(context, static_cast<double>(c.size()) * static_cast<double>(k));
  parallel_ranges(threads, c_rows.size(), [&](int64_t begin, int64_t end, int) HWY_ATTR {
    for (int64_t first = 0; first < n; first += kStrip) {
      const int64_t width = std::min(kStrip, n - first);
      for (int64_t row = begin; row < end; ++row) {
        poll(static_cast<double>(k * width));
        alignas(64) T sums[kStrip];
        std::fill_n(sums, width, T{0});
        const T* left = a.as<T>() + a_rows.offset_of(row);
        const T* right = b.as<T>() + b_starts.offset_of(row) + first;
        int64_t p = 0;
        for (; !kIsBool && p + 4 <= k; p += 4) {
          const T* x = right + p * n;
          for (int64_t j = 0; j < width; ++j)
            sums[j] = static_cast<T>(sums[j] + left[p] * x[j] + left[p + 1] * x[n + j] +
                                     left[p + 2] * x[2 * n + j] + left[p + 3] * x[3 * n + j]);
        }
        for (; p < k; ++p) {
          for (int64_t j = 0; j < width; ++j) {
            const T x = right[p * n + j];
            sums[j] = static_cast<T>(kIsBool ? sums[j] | ((left[p] != 0) & (x != 0))
                                             : sums[j] + left[p] * x);
          }
        }
        for (int64_t j = 0; j < width; ++j)
          (&c_rows.at<T>(row))[(first + j) * c.strides.back()] = sums[j];
      }
    }
  });
}

void multiply_any(const Context& context, const View& a, const View& b, const View& c) {
  const auto product = c.dtype == DType::kBool    ? multiply<uint8_t, true>
                       : c.dtype == DType::kUint8 ? multiply<uint8_t, false>
                       : c.dtype == DType::kInt32 ? multiply<uint32_t, false>
                                                  : multiply<uint64_t, false>;
  product(context, a, b, c);
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

void integers_times_integers(const Context& context, const View& a, const View& b, const View& c) {
  FERRULE_FOR_ISA(context.isa, multiply_any)(context, contiguous(context, a),
                                             contiguous(context, b), c);
}

}  // namespace ferrule::impl
#endif
