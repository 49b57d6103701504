// Going through a graph a block of edges at a time.
#pragma once

#include "core/threads.h"
#include "native/graphs/edge_rows.h"
#include "native/graphs/graph.h"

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

}  // namespace ferrule::impl
