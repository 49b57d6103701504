// The graphs of the latest calls.
#include "core/shelf.h"
#include "native/graphs/graph.h"

namespace ferrule::impl {
namespace {

// Enough for the edge types of a heterogeneous model.
constexpr size_t kMostGraphs = 64;
// Edges and nodes in all, which is about 64 MiB; or else this many times those of the largest.
constexpr int64_t kMostItems = int64_t{2} << 20;
constexpr int64_t kTimesLargest = 4;

using Shared = std::shared_ptr<const GroupedGraph>;

constinit Shelf<std::array<Shared, kMostGraphs>> shelf;  // The latest first.

void put_first(const Shared& graph) {
  std::array<Shared, kMostGraphs> evicted;  // They are freed once the shelf is free.
  shelf.visit([&](auto& graphs) {
    const auto place = std::find(graphs.begin(), graphs.end() - 1, graph);
    std::rotate(graphs.begin(), place, place + 1);
    if (graphs[0] == graph) return;
    evicted[0] = std::exchange(graphs[0], graph);
    int64_t items = 0;
    int64_t largest = 0;
    for (size_t i = 0; i < kMostGraphs && graphs[i] != nullptr; ++i) {
      items += graphs[i]->items();
      largest = std::max(largest, graphs[i]->items());
    }
    for (size_t i = kMostGraphs - 1; items > std::max(kMostItems, kTimesLargest * largest); --i) {
      if (graphs[i] == nullptr) continue;
      items -= graphs[i]->items();
      evicted[i] = std::move(graphs[i]);
    }
  });
}

}  // namespace

Shared graph_of(const Context& context, const EdgeList& list, const Where& where) {
  std::array<Shared, kMostGraphs> candidates;
  size_t count = 0;
  shelf.visit([&](const auto& graphs) {
    for (const Shared& graph : graphs) {
      if (graph != nullptr && graph->may_be(list)) candidates[count++] = graph;
    }
  });
  size_t found = 0;
  while (found < count && !candidates[found]->is(context, list)) ++found;
  const Shared graph = found < count ? candidates[found]
                                     : std::make_shared<const GroupedGraph>(context, list, where);
  put_first(graph);
  return graph;
}

void forget_graphs() noexcept {
  std::array<Shared, kMostGraphs> evicted;
  shelf.visit([&](auto& graphs) { graphs.swap(evicted); });
}

}  // namespace ferrule::impl
