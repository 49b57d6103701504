// Running the kernel of one matrix on a batch.
#pragma once

#include <array>
#include <optional>
#include <tuple>

#include "core/threads.h"
#include "native/movement/copy.h"
#include "ops/sparse/batches.h"

namespace ferrule::impl {

// Calls body(context, views...) for each set of values. The views' leading axes are `sets`, and the
// body sees them without. Where the sets divide evenly among the threads, each thread takes whole
// ones. `cycles` is about what all of them take.
template <size_t kCount, class Body>
void for_each_set(const Context& context, const Dims& sets, double cycles,
                  const std::array<View, kCount>& views, const Body& body) {
  const int64_t count = product(sets);
  const Threads most = threads_for(context, cycles);
  const Threads threads =
      count % most == 0 || count >= balanced_task_count(most.count) ? most : most.at_most(1);
  Context inner = context;
  if (threads > 1) inner.threads = 1;
  parallel_ranges(threads, count, [&](int64_t set, int64_t end, int) {
    for (; set < end; ++set) {
      const auto slice = [&](const View& view) {
        View one = view.axes(sets.size(), view.rank());
        one.data =
            view.as<char>() + view.axes(0, sets.size()).offset_of(set) * item_bytes(view.dtype);
        return one;
      };
      std::apply([&](const auto&... view) { body(inner, slice(view)...); }, views);
    }
  });
}

// Calls body(T{}, csr) with the value type and the indices of a sparse tensor.
template <class Body>
void with_types(const View& sparse, const Body& body) {
  with_float_type(sparse.dtype, [&](auto zero) {
    with_csr(*sparse.pattern, [&](const auto& csr) { body(zero, csr); });
  });
}

// A product with a stack is one with its block-diagonal form, in which the dense matrices of all
// items stand one below the other. This gives such a matrix, or the only one, if a view can.
std::optional<View> joined_view(const View& dense);
// The same, by a copy if need be.
Array joined(const Context& context, const View& dense);

// A matrix or a stack as one matrix, with the dense one whose rows its columns select.
struct JoinedOperands {
  JoinedOperands(const Context& context, const View& sparse, const View& dense);

  View a;
  Array x;
};

}  // namespace ferrule::impl
