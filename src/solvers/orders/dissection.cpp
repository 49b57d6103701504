#include "solvers/orders/dissection.h"

#include <numeric>

#include "core/threads.h"
#include "solvers/orders/minimum_fill.h"
#include "solvers/orders/separator.h"
#include "solvers/room.h"

namespace ferrule::impl::solver {
namespace {

// A stretch of the order, whose nodes are yet to be arranged.
struct Piece {
  std::span<int32_t> nodes;
  Graph graph;  // On those nodes; empty for the whole, and for a piece that is not to be cut.
  int depth = 0;
};

class Dissection {
 public:
  Dissection(const Graph& whole, int workers)
      : whole_(whole), places_(static_cast<size_t>(workers)) {}

  // Leaves the two sides in `rest`, or else finishes the piece.
  void step(const Context& context, const Piece& piece, int worker, std::vector<Piece>& rest) {
    const Graph& graph = std::ssize(piece.nodes) == whole_.size() ? whole_ : piece.graph;
    if (!is_worth_cutting(piece)) return finish(piece.nodes, worker);
    const Bisection cut = find_separator(context, graph);
    // The separator becomes a dense triangle, and no order will make that a quarter as large. Such
    // a graph, a random one for instance, could take minutes to order.
    require_factor_memory(cut.weights[kSeparator] * cut.weights[kSeparator] / 8);
    if (!(cut.cost() < static_cast<double>(cut.weights[0] + cut.weights[1]) / 2))
      return finish(piece.nodes, worker);

    std::array<int32_t, 4> starts = {};
    for (const uint8_t part : cut.parts) starts[1] += part == 0 ? 1 : 0;
    starts[2] = graph.size() - static_cast<int32_t>(cut.separator.size());
    const Nodes sorted(graph.size());
    const Nodes places(graph.size());
    std::array<int32_t, 3> counts = {};
    for (int32_t node = 0; node < graph.size(); ++node) {
      const uint8_t part = cut.parts[node];
      places[node] = part == kSeparator ? -1 : counts[part];
      sorted[starts[part] + counts[part]++] = node;
    }
    for (const size_t side : {0U, 1U}) {
      const auto count = static_cast<size_t>(counts[side]);
      Piece next{
          piece.nodes.subspan(static_cast<size_t>(starts[side]), count), {}, piece.depth + 1};
      if (is_worth_cutting(next))
        next.graph = subgraph(graph, {&sorted[starts[side]], count}, places.data());
      rest.push_back(std::move(next));
    }
    for (int32_t& node : sorted) node = piece.nodes[static_cast<size_t>(node)];
    std::ranges::copy(sorted, piece.nodes.begin());
  }

  // The separators around the nodes count, since they take fill too.
  void finish(std::span<int32_t> nodes, int worker) {
    Nodes& places = places_[static_cast<size_t>(worker)];
    if (places.size() == 0) places = Nodes(whole_.size(), -1);
    const auto count = static_cast<int32_t>(nodes.size());
    std::vector<int32_t> known(nodes.begin(), nodes.end());
    for (int32_t i = 0; const int32_t node : nodes) places[node] = i++;
    for (const int32_t node : nodes) {
      for (const int32_t other : whole_.neighbours(node)) {
        if (places[other] >= 0) continue;
        places[other] = static_cast<int32_t>(known.size());
        known.push_back(other);
      }
    }
    Graph graph = subgraph(whole_, nodes, places.data());
    graph.weights = Nodes(std::ssize(known));
    for (int32_t i = 0; const int32_t node : known) {
      graph.weights[i++] = whole_.weights[node];
      places[node] = -1;
    }
    order_by_minimum_fill(graph, count, nodes.data());
    for (int32_t& node : nodes) node = known[static_cast<size_t>(node)];
  }

 private:
  static bool is_worth_cutting(const Piece& piece) {
    constexpr int64_t kLargestLeaf = 300;
    constexpr int kDeepest = 64;  // Cuts that shave off little must not make the time quadratic.
    return std::ssize(piece.nodes) > kLargestLeaf && piece.depth < kDeepest;
  }

  const Graph& whole_;
  std::vector<Nodes> places_;  // For each worker: -1 for every node, between its pieces.
};

void order_all(const Context& context, const Graph& graph, bool dissects,
               std::span<int32_t> order) {
  std::iota(order.begin(), order.end(), 0);
  if (!dissects) return order_by_minimum_fill(graph, graph.size(), order.data());
  constexpr int kMostThreads = 16;  // Each needs an index for every node.
  const Threads threads =
      threads_for(context, 20 * static_cast<double>(graph.edges())).at_most(kMostThreads);
  Context alone = context;
  alone.threads = 1;
  Dissection dissection(graph, threads);
  std::vector<Piece> pieces(1);
  pieces[0].nodes = order;
  while (!pieces.empty()) {
    const bool are_enough = std::ssize(pieces) >= 4 * threads;
    std::vector<std::vector<Piece>> rests(pieces.size());
    parallel_for(threads, std::ssize(pieces), [&](int64_t i, int worker) {
      std::vector<Piece>& rest = rests[static_cast<size_t>(i)];
      rest.push_back(std::move(pieces[static_cast<size_t>(i)]));
      do {
        const Piece piece = std::move(rest.back());
        rest.pop_back();
        dissection.step(pieces.size() == 1 ? context : alone, piece, worker, rest);
      } while (are_enough && !rest.empty());
    });
    pieces.clear();
    for (std::vector<Piece>& rest : rests) std::ranges::move(rest, std::back_inserter(pieces));
  }
}

}  // namespace

Nodes elimination_order(const Context& context, const Graph& graph, bool dissects) {
  // A node with this many neighbours would make the time quadratic, and comes last in any case.
  const double most_neighbours = 16 + 10 * std::sqrt(graph.size());
  Nodes order(graph.size());
  std::iota(order.begin(), order.end(), 0);
  const auto is_sparse = [&](int32_t node) {
    return static_cast<double>(graph.neighbours(node).size()) <= most_neighbours;
  };
  if (std::ranges::all_of(order, is_sparse)) {
    order_all(context, graph, dissects, {order.begin(), order.end()});
    return order;
  }
  std::ranges::sort(order, {}, [&](int32_t node) { return std::pair(!is_sparse(node), node); });
  const std::span sparse(order.begin(), std::ranges::partition_point(order, is_sparse));
  const std::vector<int32_t> nodes(sparse.begin(), sparse.end());
  const Nodes places(graph.size(), -1);
  for (int32_t i = 0; const int32_t node : nodes) places[node] = i++;
  order_all(context, subgraph(graph, nodes, places.data()), dissects, sparse);
  for (int32_t& node : sparse) node = nodes[static_cast<size_t>(node)];
  return order;
}

}  // namespace ferrule::impl::solver
