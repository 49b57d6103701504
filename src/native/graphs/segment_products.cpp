// Small segments go to one thread each, and a large one has them all.
#include "ops/graphs/segment_products.h"

#include "core/threads.h"
#include "generated/graphs.h"
#include "native/products/products.h"

namespace ferrule::impl {
namespace {

void multiply_segments(const Call& call) {
  const int64_t segments = call.inputs[1].size() - 1;
  const int64_t rows = call.inputs[0].shape[0];
  const Threads threads =
      threads_for(call.context, static_cast<double>(call.inputs[0].size()) *
                                        static_cast<double>(call.result.shape.back()) / 16 +
                                    200 * static_cast<double>(segments));
  const auto multiply = [&](const Context& context, int64_t segment, bool if_large) {
    const int64_t count = index_at(call.inputs[1], segment + 1) - index_at(call.inputs[1], segment);
    if ((count > rows / (4 * int64_t{threads})) != if_large) return;
    const auto [a, b, c] = segment_product(call, segment);
    if (c.size() > 0) dense_times_dense(context, a, b, c);
  };
  polled_for(0, segments, 20, [&](int64_t segment) { multiply(call.context, segment, true); });
  Context alone = call.context;
  alone.threads = 1;
  parallel_for(threads, segments, [&](int64_t segment, int) { multiply(alone, segment, false); });
}

}  // namespace

const Kernel native::segment_matmul = {.run = multiply_segments, .takes_halves = true};
const Kernel native::segment_outer = {.run = multiply_segments, .takes_halves = true};

}  // namespace ferrule::impl
