#include "backends/gpu/ops/layouts.h"

namespace ferrule::impl::gpu {

Strided::Strided(const View& view) {
  const View merged = view.size() == 0 ? view.axes(0, 0) : view.merged();
  rank = merged.rank();
  if (rank > kAxes) {
    fail(FERRULE_DECLINED, "got shape ", view.shape, " with strides ", view.strides,
         " on a device, expected at most ", kAxes, " axes that cannot be merged; see copy");
  }
  std::reverse_copy(merged.shape.begin(), merged.shape.end(), extents.begin());
  std::reverse_copy(merged.strides.begin(), merged.strides.end(), steps.begin());
}

Matrices::Matrices(const View& view, const Batch& batch)
    : sets(batch.broadcast(view).axes(0, batch.sets.size())),
      row(view.shape.end()[-2] == 1 ? 0 : view.strides.end()[-2]),
      col(view.shape.back() == 1 ? 0 : view.strides.back()) {
  if (batch.is_stack()) item = batch.broadcast(view).strides[batch.sets.size()];
}

Walk::Walk(const Dims& shape, uint64_t axes, std::span<const Dims> strides, const Dims& leader) {
  SmallVector<int, FERRULE_MAX_RANK> order;
  for (int axis = 0; axis < shape.size(); ++axis) {
    if ((axes >> axis & 1) != 0 && shape[axis] != 1) order.push_back(axis);
  }
  std::ranges::sort(order, {}, [&](int axis) {
    return std::tuple(leader[axis] == 0, std::abs(leader[axis]), -axis);
  });
  for (const int axis : order) {
    const auto continues = [&](const Dims& own) {
      return own[axis] == own[innermost.back()] * extents.back();
    };
    if (rank() > 0 && std::ranges::all_of(strides, continues)) {
      extents.back() *= shape[axis];
    } else {
      extents.push_back(shape[axis]);
      innermost.push_back(axis);
    }
  }
}

void Walk::add_to(Launch& launch, int width) const {
  Dims members(width + 1, 1);
  members[0] = std::min(rank(), width);
  // An empty walk is located, though nothing is read there.
  for (int i = 0; i < members[0]; ++i) members[i + 1] = std::max<int64_t>(extents[i], 1);
  launch.words({members.begin(), members.end()});
}

void Walk::add_steps(Launch& launch, int width, const Dims& strides) const {
  Dims members(width, 0);
  for (int i = 0; i < std::min(rank(), width); ++i) members[i] = strides[innermost[i]];
  launch.words({members.begin(), members.end()});
}

// Across, 32 teams read a whole line of the cache.
Teams::Teams(int64_t lines, int64_t length, bool is_across)
    : lanes(lanes_for(divide_up(length, kItems),
                      is_across ? kThreads / lanes_for(lines, 32) : kThreads)),
      across(is_across),
      blocks(divide_up(lines, kThreads / lanes)) {}

}  // namespace ferrule::impl::gpu
