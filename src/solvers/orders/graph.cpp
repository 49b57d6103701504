#include "solvers/orders/graph.h"

#include <numeric>

#include "core/threads.h"

namespace ferrule::impl::solver {
namespace {

// The rows of a + a^T + I, sorted.
class Links {
 public:
  Links(const Context& context, const Csr<int32_t>& a, const Csr<int32_t>& transposed)
      : starts_(a.rows + 1), ends_(a.rows), hashes_(a.rows) {
    const bool is_symmetric = a.indices == transposed.indices;
    for (int64_t i = 0; i <= a.rows; ++i)
      starts_[i] = i + a.indptr[i] + (is_symmetric ? 0 : int64_t{transposed.indptr[i]});
    items_ = Nodes(starts_[a.rows]);
    const auto fill = [&](int64_t i, int64_t end, int) {
      for (; i < end; ++i) {
        int32_t* first = &items_[starts_[i]];
        const int32_t* row = a.indices + a.indptr[i];
        const int32_t* column = transposed.indices + transposed.indptr[i];
        int32_t* last = is_symmetric ? std::copy_n(row, a.row_length(i), first)
                                     : std::set_union(row, row + a.row_length(i), column,
                                                      column + transposed.row_length(i), first);
        if (std::find(first, last, i) == last) {
          *last = static_cast<int32_t>(i);
          std::rotate(std::lower_bound(first, last, i), last, last + 1);
          ++last;
        }
        ends_[i] = last - items_.data();
        hashes_[i] = std::accumulate(first, last, uint32_t{0}, [](uint32_t sum, int32_t j) {
          const auto bits = static_cast<uint32_t>(j);
          return sum + bits * (bits + 0x9e3779b9U);
        });
      }
    };
    parallel_ranges(threads_for(context, 4 * static_cast<double>(items_.size())), a.rows, fill);
  }

  std::span<const int32_t> of(int64_t row) const {
    return {items_.data() + starts_[row], items_.data() + ends_[row]};
  }
  bool are_alike(int64_t i, int64_t j) const {
    return hashes_[i] == hashes_[j] && std::ranges::equal(of(i), of(j));
  }

 private:
  Buffer<int64_t> starts_;
  Buffer<int64_t> ends_;
  Buffer<uint32_t> hashes_;
  Nodes items_;
};

}  // namespace

RowGraph::RowGraph(const Context& context, const Csr<int32_t>& a, const Csr<int32_t>& transposed)
    : node_of_row(a.rows, -1) {
  const Links links(context, a, transposed);
  const Nodes leaders(a.rows);
  int32_t count = 0;
  int64_t most_edges = 0;
  for (int32_t i = 0; i < a.rows; ++i) {
    if (node_of_row[i] >= 0) continue;
    poll(4 * static_cast<double>(links.of(i).size()));
    node_of_row[i] = count;
    for (const int32_t j : links.of(i)) {
      if (j > i && links.are_alike(i, j)) node_of_row[j] = count;
    }
    most_edges += std::ssize(links.of(i));
    leaders[count++] = i;
  }
  graph = Graph(count, most_edges);
  graph.weights.fill(0);
  for (const int32_t node : node_of_row) ++graph.weights[node];
  int64_t edges = 0;
  polled_for(0, count, 4 + 4 * static_cast<double>(most_edges) / count, [&](int64_t node) {
    for (const int32_t j : links.of(leaders[node])) {
      const int32_t other = node_of_row[j];
      if (other != node && (count == a.rows || leaders[other] == j)) graph.ends[edges++] = other;
    }
    graph.starts[node + 1] = edges;
  });
}

Graph subgraph(const Graph& graph, std::span<const int32_t> nodes, const int32_t* places) {
  int64_t most_edges = 0;
  for (const int32_t node : nodes) most_edges += std::ssize(graph.neighbours(node));
  Graph part(std::ssize(nodes), most_edges);
  int32_t* next = part.ends.data();
  for (int64_t i = 0; const int32_t node : nodes) {
    poll_if_long(i);
    for (const int32_t other : graph.neighbours(node)) {
      if (const int32_t place = places[other]; place >= 0) *next++ = place;
    }
    part.weights[i] = graph.weights[node];
    part.starts[++i] = next - part.ends.data();
  }
  return part;
}

}  // namespace ferrule::impl::solver
