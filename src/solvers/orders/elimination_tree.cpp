// The tree is Liu's (ACM TOMS 12(2), 1986), and the counts are those of Gilbert, Ng and Peyton
// (SIAM J. Matrix Anal. Appl. 15(4), 1994). Both take time almost linear in the edges.
#include "solvers/orders/elimination_tree.h"

#include <numeric>
#include <optional>

#include "solvers/orders/dissection.h"
#include "solvers/room.h"

namespace ferrule::impl::solver {
namespace {

double cycles_per_node(const Graph& graph) {
  return 20 + 10 * static_cast<double>(graph.edges()) / graph.size();
}

Nodes find_parents(const Graph& graph, const Nodes& order) {
  const Nodes places = inverse_permutation(order);
  Nodes parents(graph.size());
  const Nodes shortcuts(graph.size());
  polled_for(0, graph.size(), cycles_per_node(graph), [&](int64_t place) {
    const auto k = static_cast<int32_t>(place);
    parents[k] = shortcuts[k] = -1;
    for (const int32_t other : graph.neighbours(order[k])) {
      for (int32_t i = places[other]; i >= 0 && i < k;) {
        const int32_t next = std::exchange(shortcuts[i], k);
        if (next < 0) parents[i] = k;
        i = next;
      }
    }
  });
  return parents;
}

// Row i of the factor is a subtree with i at its top. Its weight is added at each neighbour, and
// taken off where the paths from two successive ones meet, so the sum over a node's subtree counts
// it once.
Nodes count_rows_below(const Graph& graph, const Nodes& order, const Nodes& parents) {
  const Nodes places = inverse_permutation(order);
  const Buffer<int64_t> sums(graph.size(), 0);
  const Nodes latest(graph.size(), -1);
  const Nodes sets(graph.size());
  std::iota(sets.begin(), sets.end(), 0);
  Nodes counts(graph.size());
  polled_for(0, graph.size(), cycles_per_node(graph), [&](int64_t place) {
    const auto k = static_cast<int32_t>(place);
    if (latest[k] >= 0) sums[k] -= graph.weights[order[k]];
    for (const int32_t other : graph.neighbours(order[k])) {
      if (places[other] < k) continue;
      sums[k] += graph.weights[other];
      int32_t meeting = std::exchange(latest[places[other]], k);
      if (meeting < 0) continue;
      while (sets[meeting] != meeting) meeting = sets[meeting] = sets[sets[meeting]];
      sums[meeting] -= graph.weights[other];
    }
    counts[k] = static_cast<int32_t>(sums[k]);
    if (parents[k] >= 0) sums[sets[k] = parents[k]] += sums[k];
  });
  return counts;
}

// As a mesh has, unlike a network with hubs.
bool has_even_degrees(const Graph& graph) {
  double squares = 0;
  for (int32_t node = 0; node < graph.size(); ++node) {
    const auto degree = static_cast<double>(graph.neighbours(node).size());
    squares += degree * degree;
  }
  const auto edges = static_cast<double>(graph.edges());
  return squares * graph.size() <= 1.5 * edges * edges;
}

}  // namespace

Nodes inverse_permutation(const Nodes& order) {
  Nodes places(order.size());
  for (int32_t i = 0; const int32_t item : order) places[item] = i++;
  return places;
}

Nodes postorder(std::span<const int32_t> parents) {
  const auto count = static_cast<int32_t>(parents.size());
  const Nodes sizes(count, 1);  // Later, the place before which the next child's subtree ends.
  for (int32_t k = 0; const int32_t parent : parents) {
    if (parent >= 0) sizes[parent] += sizes[k];
    ++k;
  }
  Nodes order(count);
  for (int32_t k = count, roots_end = count; k-- > 0;) {
    const int32_t parent = parents[static_cast<size_t>(k)];
    int32_t& end = parent < 0 ? roots_end : sizes[parent];
    const int32_t place = std::exchange(end, end - sizes[k]) - 1;
    order[sizes[k] = place] = k;
  }
  return order;
}

EliminationTree::EliminationTree(const Graph& graph, const Nodes& given_order)
    : order(graph.size()), parents(graph.size()) {
  const Nodes given_parents = find_parents(graph, given_order);
  const Nodes sources = postorder({given_parents.begin(), given_parents.end()});
  const Nodes places = inverse_permutation(sources);
  for (int32_t k = 0; const int32_t source : sources) {
    order[k] = given_order[source];
    parents[k++] = given_parents[source] < 0 ? -1 : places[given_parents[source]];
  }
  rows_below = count_rows_below(graph, order, parents);
  for (int32_t k = 0; k < graph.size(); ++k) {
    const double own = graph.weights[order[k]];
    const double below = rows_below[k];
    flops += own * (below * (below + own) + own * own / 3);
  }
}

EliminationTree choose_order(const Context& context, const Graph& graph) {
  constexpr int32_t kFewestDissected = 2500;
  const bool dissects = graph.size() > kFewestDissected && has_even_degrees(graph);
  std::optional<EliminationTree> best;
  for (const bool by_dissection : {dissects, !dissects}) {
    try {
      EliminationTree tree(graph, elimination_order(context, graph, by_dissection));
      if (!best || tree.flops < best->flops) best = std::move(tree);
    } catch (const FactorsTooLarge&) {
      if (by_dissection && !best) throw;
      continue;
    }
    // The other kind of order is tried too, where that takes little time beside the factorization.
    if (best->flops < (dissects ? 1e5 : 2e4) * static_cast<double>(graph.edges() + graph.size()) ||
        graph.edges() == 0)
      break;
  }
  return std::move(best.value());  // NOLINT(bugprone-unchecked-optional-access)
}

}  // namespace ferrule::impl::solver
