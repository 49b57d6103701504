// Going through a graph's messages a block of edges at a time, and summing them by node.
#pragma once

#include <deque>

#include "core/threads.h"
#include "native/elementwise/formula.h"
#include "native/graphs/edge_rows.h"
#include "native/graphs/graph.h"
#include "native/graphs/kernels.h"

namespace ferrule::impl {

// A tensor as a matrix with contiguous rows, one for each slice of its first axis.
Array as_rows(const Context& context, const View& tensor);

// The blocks of a graph by one end, and each thread's place among them.
class Walk {
 public:
  // A block that a worker is at.
  struct Visit : EdgeBlock {
    int worker;
    const int32_t* nodes_of_edges;
    const int32_t* others;
    const int32_t* edges;
  };

  // `width` is about how many elements the work on an edge touches.
  Walk(const Context& context, const EdgeList& list, const Where& where, End end, int64_t width);

  const Context& context() const { return context_; }
  const GroupedGraph& graph() const { return *graph_; }
  const Grouping& grouping() const { return grouping_; }
  End end() const { return end_; }
  Threads threads() const { return threads_; }
  // Of a block.
  int64_t most_edges() const { return std::min(EdgeBlock::kMostEdges, grouping_.size()); }

  // One of that many stretches of blocks that have about equally many edges and nodes.
  static std::span<const EdgeBlock> share_of(std::span<const EdgeBlock> blocks, int64_t parts,
                                             int64_t part);

  // For work that reads no `nodes_of_edges`.
  void leave_out_nodes() { lists_nodes_ = false; }

  Visit visit(const EdgeBlock& block, int worker) const;

  template <class Body>
  void over(const std::vector<EdgeBlock>& blocks, const Body& body) const {
    const int64_t tasks = std::min<int64_t>(std::ssize(blocks), balanced_task_count(threads_));
    parallel_for(threads_, tasks, [&](int64_t task, int worker) {
      for (const EdgeBlock& block : share_of(blocks, tasks, task)) body(visit(block, worker));
    });
  }
  template <class Body>
  void over_all(const Body& body) const {
    over(grouping_.blocks, body);
  }

  // Between a row for each edge of the list, and rows `pitch` apart for those of a block.
  template <class T>
  static void gather(const Visit& at, const Matrix<const T>& all, T* own, int64_t pitch) {
    gather_rows(at.edges, at.size(), bytes_of(all), own, pitch * int64_t{sizeof(T)});
  }
  template <class T>
  static void scatter(const Visit& at, const T* own, int64_t pitch, const Matrix<T>& all) {
    scatter_rows(at.edges, at.size(), own, pitch * int64_t{sizeof(T)}, bytes_of(all));
  }
  // Zeroes the ignored edges' rows of a contiguous result.
  void clear_ignored(const View& result) const;

 private:
  const Context& context_;
  std::shared_ptr<const GroupedGraph> graph_;
  const Grouping& grouping_;
  End end_;
  Threads threads_;
  WorkerBuffers<int32_t> nodes_;
  bool lists_nodes_ = true;
};

inline EdgeTerm message_term(const Messages& m) {
  return m.is_plain() ? EdgeTerm::kPlain : EdgeTerm::kMessage;
}

// The operands of the messages, as the kernels take them for each block.
template <class T>
class MessageSource {
 public:
  MessageSource(const Walk& walk, const Messages& messages);

  // Without the weights. They stay valid until the worker's next call.
  EdgeTerms<T> unweighted(const Walk::Visit& at) const;
  // With them and a mean's factors, negated for `sign` -1.
  EdgeTerms<T> weighted(const Walk::Visit& at, T sign = 1) const;
  // Of a mean or a symmetric sum, at each position of the grouping; otherwise null.
  const T* factors() const { return factors_; }
  // The caller's own features of the block's edges.
  Matrix<const T> given_features() const { return features_; }

 private:
  enum class By : uint8_t { kSource, kTarget, kEdge };

  Matrix<const T> rows_of(const View& tensor);
  EdgeRows<const T> locate(const Matrix<const T>& rows, By by, const Walk::Visit& at,
                           EdgeTerms<T>& terms) const;

  const Walk& walk_;
  const GraphKernels<T>& kernels_;
  EdgeTerms<T> common_;
  bool has_query_by_edge_;
  std::deque<Array> copies_;
  Buffer<T> zeros_;
  Matrix<const T> x_, y_, features_, query_, extremes_;
  Matrix<const T> weights_ = {};
  const T* factors_ = nullptr;
  Buffer<T> ones_;
  WorkerBuffers<T> own_weights_;
  int64_t projected_width_ = 0;
  Buffer<T> projection_;  // Transposed, with padded rows.
  WorkerBuffers<T> projected_;
};

// The numbers 0, 1, 2 and so on, for rows that lie in the order of a block's edges.
const int32_t* consecutive_rows();

// A result with a row for each node, from the terms of its edges.
template <class T>
class NodeSums {
 public:
  NodeSums(const Walk& walk, const View& result, int64_t heads, int64_t channels);

  // For a minimum, the terms must be negated.
  void take_extremes(Aggregation reduce) { extreme_ = reduce; }
  void finish_with(const View& bias, Loop activation = nullptr);

  // Whether plain terms with one weight each, whose rows lie this far apart, go to spmm's loops.
  bool multiplies(int64_t stride = 0) const { return !is_extreme() && (width_ > 1 || stride == 1); }
  void add(const Walk::Visit& at, EdgeTerm term, const EdgeTerms<T>& terms) const;
  // After the last block.
  void join_pieces() const;

 private:
  bool is_extreme() const { return extreme_ != Aggregation::kSum; }
  void multiply(const Walk::Visit& at, const EdgeTerms<T>& terms, T* rows) const;
  void finish(int64_t node, int64_t count) const;

  const Walk& walk_;
  const GraphKernels<T>& kernels_;
  const SpmmKernels<T, int32_t>& strips_;
  T* result_;
  Dims shape_;
  int64_t heads_;
  int64_t channels_;
  int64_t width_;
  int64_t padded_channels_;
  Aggregation extreme_ = Aggregation::kSum;
  Array bias_;
  Loop activation_ = nullptr;
  WorkerBuffers<T> padded_;
  Buffer<T> partials_;  // A row for each piece.
};

}  // namespace ferrule::impl
