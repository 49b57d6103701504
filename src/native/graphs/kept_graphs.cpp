// The graphs of the latest calls.
#include <atomic>
#include <thread>

#include "native/graphs/graph.h"

namespace ferrule::impl {
namespace {

// Enough for the edge types of a heterogeneous model.
constexpr size_t kMostGraphs = 64;
// Edges and nodes in all, which is about 64 MiB; or else this many times those of the largest.
constexpr int64_t kMostItems = int64_t{2} << 20;
constexpr int64_t kTimesLargest = 4;

using Shared = std::shared_ptr<const GroupedGraph>;

// The latest first. They are never destroyed, since other threads may run on while a process exits.
union Shelf {
  constexpr Shelf() : graphs() {}
  Shelf(const Shelf&) = delete;
  Shelf& operator=(const Shelf&) = delete;
  ~Shelf() {}  // NOLINT(modernize-use-equals-default)

  std::array<Shared, kMostGraphs> graphs;
};
constinit Shelf shelf;
constinit std::atomic<bool> is_in_use = false;

// A call can do without the shelf, so it never waits long: not even in the child of a fork that
// came while another thread had it.
template <class Use>
void with_shelf(const Use& use) noexcept {
  constexpr int kTries = 100;
  for (int i = 0; i < kTries; ++i) {
    if (!is_in_use.exchange(true, std::memory_order_acquire)) {
      use(shelf.graphs);
      return is_in_use.store(false, std::memory_order_release);
    }
    std::this_thread::yield();
  }
}

void put_first(const Shared& graph) {
  std::array<Shared, kMostGraphs> evicted;  // They are freed once the shelf is free.
  with_shelf([&](auto& graphs) {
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
  with_shelf([&](const auto& graphs) {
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
  with_shelf([&](auto& graphs) { graphs.swap(evicted); });
}

}  // namespace ferrule::impl
