// Products of integers and bools: each row of the result is a sum of scaled rows of B, a strip at a
// time. Workspace: row-major copies of operands that are not.
#include "core/threads.h"
#include "native/movement/copy.h"
#include "native/products/products.h"

namespace ferrule::impl {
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
  parallel_ranges(threads, c_rows.size(), [&](int64_t begin, int64_t end, int) {
    for (int64_t first = 0; first < n; first += kStrip) {
      const int64_t width = std::min(kStrip, n - first);
      for (int64_t row = begin; row < end; ++row) {
        poll(static_cast<double>(k * width));
        T sums[kStrip];
        std::fill_n(sums, width, T{0});
        const T* left = a.as<T>() + a_rows.offset_of(row);
        const T* right = b.as<T>() + b_starts.offset_of(row) + first;
        for (int64_t p = 0; p < k; ++p) {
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

}  // namespace

void integers_times_integers(const Context& context, const View& a, const View& b, const View& c) {
  const auto product = c.dtype == DType::kBool    ? multiply<uint8_t, true>
                       : c.dtype == DType::kUint8 ? multiply<uint8_t, false>
                       : c.dtype == DType::kInt32 ? multiply<uint32_t, false>
                                                  : multiply<uint64_t, false>;
  product(context, contiguous(context, a), contiguous(context, b), c);
}

}  // namespace ferrule::impl
