// searchsorted by bisection without branches. Several searches go step by step together, so that
// their loads overlap.
#include <cmath>

#include "core/call.h"
#include "core/threads.h"
#include "generated/order.h"
#include "native/movement/copy.h"

namespace ferrule::impl {
namespace {

constexpr int64_t kTogether = 16;

// is_past(element, sought) holds of all elements before the answer.
template <class T, class IsPast>
void search_block(const T* sorted, int64_t size, const T* sought, int64_t count, int64_t* found,
                  const IsPast& is_past) {
  T own[kTogether] = {};
  int64_t low[kTogether] = {};
  std::copy_n(sought, count, own);
  for (; size > 1; size -= size / 2) {
#pragma GCC unroll 16
    for (int64_t i = 0; i < kTogether; ++i)
      low[i] += size / 2 & -int64_t{is_past(sorted[low[i] + size / 2 - 1], own[i])};
  }
  for (int64_t i = 0; i < count; ++i)
    found[i] = low[i] + (size > 0 && is_past(sorted[low[i]], own[i]) ? 1 : 0);
}

Array plain(const Context& context, const View& tensor) {
  if (tensor.dtype == computed_as(tensor.dtype)) return contiguous(context, tensor);
  Array wide = Array::dense(computed_as(tensor.dtype), tensor.shape);
  copy_view(context, tensor, wide);
  return wide;
}

void search(const Call& call) {
  const View& given = call.inputs[0];
  const bool needs_copy = !given.is_contiguous() || given.dtype != computed_as(given.dtype);
  if (needs_copy && call.inputs[1].size() < given.size() / 1024)
    return ops::searchsorted.reference.run(call);
  const Array a = plain(call.context, call.inputs[0]);
  const Array v = plain(call.context, call.inputs[1]);
  const bool is_right = call.params.as<SearchsortedParams>().side == "right";
  const int64_t count = v.size();
  with_number_type(a.dtype, [&]<class T>(T) {
    const T* sorted = a.as<T>();
    // Among the numbers, which come before any NaN, one comparison is enough.
    const int64_t numbers =
        std::partition_point(sorted, sorted + a.size(), [](T x) { return !std::isnan(x); }) -
        sorted;
    parallel_ranges(threads_for(call.context, 30 * static_cast<double>(count)),
                    divide_up(count, kTogether), [&](int64_t block, int64_t end, int) {
                      for (int64_t i = block * kTogether; i < end * kTogether; i += kTogether) {
                        const T* sought = v.as<T>() + i;
                        int64_t* found = call.result.as<int64_t>() + i;
                        const int64_t size = std::min(kTogether, count - i);
                        is_right
                            ? search_block(sorted, numbers, sought, size, found, std::less_equal())
                            : search_block(sorted, numbers, sought, size, found, std::less());
                        for (int64_t j = 0; j < size; ++j) {
                          if (std::isnan(sought[j])) found[j] = is_right ? a.size() : numbers;
                        }
                      }
                    });
  });
}

}  // namespace

const Kernel native::searchsorted = {.run = search, .takes_halves = true};

}  // namespace ferrule::impl
