// An edge list that is grouped by the nodes at one end, for kernels that sum over a node's edges.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "native/products/spmm_kernels.h"
#include "ops/graphs/messages.h"

namespace ferrule::impl {

// What a kernel takes on at a time: all edges of a few nodes, or a piece of those of a hub.
struct EdgeBlock {
  static constexpr int64_t kMostEdges = kLongestPiece;
  static constexpr int64_t kMostNodes = 32;

  int64_t size() const { return end - begin; }
  bool is_piece() const { return piece >= 0; }

  int32_t begin;  // Positions in the grouping.
  int32_t end;
  int32_t node;
  int32_t nodes;
  int32_t piece;  // Its number among the pieces, or -1.
};

// A node's edges keep the order that they have in the list.
struct Grouping {
  // How far past its block a kernel may read `others` and `edges`, to prefetch.
  static constexpr int64_t kPadding = 32;

  int64_t nodes() const { return starts.size() - 2; }
  int64_t size() const { return starts[nodes()]; }
  int64_t degree(int64_t node) const { return starts[node + 1] - starts[node]; }
  std::span<const int32_t> ignored() const {
    return {edges.data() + size(), edges.data() + starts[nodes() + 1]};
  }

  // Calls body(first, end) with the numbers of each hub's pieces.
  template <class Body>
  void for_each_hub(const Body& body) const {
    for (size_t first = 0, end = 0; first < pieces.size(); first = end) {
      while (end < pieces.size() && pieces[end].node == pieces[first].node) ++end;
      body(static_cast<int64_t>(first), static_cast<int64_t>(end));
    }
  }

  Buffer<int32_t> starts;  // Of each node's edges and of the ignored ones, and the end.
  Buffer<int32_t> others;  // At each position, the node at the edge's other end,
  Buffer<int32_t> edges;   // and the edge's number.
  std::vector<EdgeBlock> blocks;
  std::vector<EdgeBlock> pieces;
};

enum class End : uint8_t { kSource, kTarget };

// It owns a checked copy of the list, and derives the rest on first use.
class GroupedGraph {
 public:
  // Fails as EdgeList::check does.
  GroupedGraph(const Context& context, const EdgeList& list, const Where& where);

  bool may_be(const EdgeList& list) const;
  // Compares every index. Requires may_be.
  bool is(const Context& context, const EdgeList& list) const;
  int64_t items() const { return list_.count() + list_.sources + list_.targets; }

  const Grouping& by(const Context& context, End end) const;
  // What a mean or a symmetric sum multiplies the message at each position by.
  template <class T>
  const T* factors(const Context& context, End end, Aggregation reduce) const;

 private:
  Grouping grouped(const Context& context, End end) const;

  Buffer<int32_t> ends_;
  EdgeList list_;  // On those.
  Lazy<Grouping> groupings_[2];
  Lazy<Array> factors_[2][2][2];
};

// The graph of this list. The latest graphs are kept, so that the layers and the steps of a model
// share one; each call compares all indices with the copy, so any change to them is seen.
std::shared_ptr<const GroupedGraph> graph_of(const Context& context, const EdgeList& list,
                                             const Where& where);
void forget_graphs() noexcept;

}  // namespace ferrule::impl
