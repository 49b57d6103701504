#include "native/graphs/walk.h"

#include "native/movement/copy.h"

namespace ferrule::impl {
namespace {

constexpr int64_t kRepeats = 8;  // Of a node's number, written whatever its degree.
}  // namespace

Array as_rows(const Context& context, const View& tensor) {
  const Dims shape = {tensor.shape[0], tensor.axes(1, tensor.rank()).size()};
  const std::optional<View> own = tensor.reshaped(shape);
  if (own && (shape[1] <= 1 || own->strides[1] == 1)) return Array(*own);
  Array copy = contiguous(context, tensor);
  static_cast<View&>(copy) = View::row_major(copy.data, copy.dtype, shape);
  return copy;
}

Walk::Walk(const Context& context, const EdgeList& list, const Where& where, End end, int64_t width)
    : context_(context),
      graph_(graph_of(context, list, where)),
      grouping_(graph_->by(context, end)),
      end_(end),
      threads_(threads_for(context, static_cast<double>(grouping_.size() + grouping_.nodes()) *
                                        (2 + static_cast<double>(width) / 4))),
      nodes_(threads_, most_edges() + kRepeats) {}

std::span<const EdgeBlock> Walk::share_of(std::span<const EdgeBlock> blocks, int64_t parts,
                                          int64_t part) {
  // The pieces of hubs are all about as long, wherever they lie.
  const bool are_pieces =
      blocks.front().is_piece() && blocks.back().piece + 1 == std::ssize(blocks);
  const auto cost_before = [&](const EdgeBlock& block) -> int64_t {
    return are_pieces ? block.piece : int64_t{block.begin} + block.node;
  };
  const auto start = [&](int64_t index) {
    const int64_t cost = part_start(cost_before(blocks.back()) + 1, parts, index);
    return std::ranges::lower_bound(blocks, cost, {}, cost_before);
  };
  return {start(part), start(part + 1)};
}

Walk::Visit Walk::visit(const EdgeBlock& block, int worker) const {
  int32_t* const nodes = nodes_[worker];
  for (int32_t node = block.node, at = 0; lists_nodes_ && node < block.node + block.nodes; ++node) {
    const int32_t stop = std::min(grouping_.starts[node + 1], block.end) - block.begin;
    do {
      std::fill_n(nodes + at, kRepeats, node);
    } while ((at += kRepeats) < stop);
    at = stop;
  }
  return {block, worker, nodes, &grouping_.others[block.begin], &grouping_.edges[block.begin]};
}

void Walk::clear_ignored(const View& result) const {
  const int64_t bytes = result.axes(1, result.rank()).size() * item_bytes(result.dtype);
  for (const int32_t edge : grouping_.ignored())
    std::fill_n(result.as<char>() + edge * bytes, bytes, 0);
}

}  // namespace ferrule::impl
