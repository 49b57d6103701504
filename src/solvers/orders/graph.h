// The graph of a matrix, as the fill-reducing orders see it.
#pragma once

#include <span>

#include "core/pattern.h"

namespace ferrule::impl::solver {

using Nodes = Buffer<int32_t>;

// Undirected and without loops. A node's weight is the number of rows that it stands for.
struct Graph {
  Graph() = default;
  Graph(int64_t nodes, int64_t most_edges) : starts(nodes + 1), ends(most_edges), weights(nodes) {
    starts[0] = 0;
  }

  int32_t size() const { return static_cast<int32_t>(weights.size()); }
  int64_t edges() const { return starts[size()]; }  // Each counts twice.
  std::span<const int32_t> neighbours(int32_t node) const {
    return {ends.data() + starts[node], ends.data() + starts[node + 1]};
  }

  Buffer<int64_t> starts;
  Nodes ends;
  Nodes weights;
};

// The graph of a + a^T. Rows that are linked to each other and to the same others, such as the
// unknowns at one point of a mesh, are one node.
struct RowGraph {
  RowGraph(const Context& context, const Csr<int32_t>& a, const Csr<int32_t>& transposed);

  Graph graph;
  Nodes node_of_row;
};

// The graph on these nodes, numbered as they are listed. `places` has the position in the list of
// each of them, and a negative number for their other neighbours.
Graph subgraph(const Graph& graph, std::span<const int32_t> nodes, const int32_t* places);

}  // namespace ferrule::impl::solver
