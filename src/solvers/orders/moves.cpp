// A separator node moves to one side, and pulls its neighbours on the other into the separator
// (Ashcraft and Liu's form of the method of Fiduccia and Mattheyses). A pass moves to one side
// only.
#include "solvers/orders/bisection.h"

namespace ferrule::impl::solver {
namespace {

// A pass gives up after this many moves that gain nothing. On Zen 3, 60 left a seventh more
// arithmetic on irregular meshes (bench.solvers).
constexpr int64_t kMostIdleMoves = 300;

class Mover {
 public:
  Mover(const Graph& graph, Bisection& cut) : graph_(graph), cut_(cut), gains_(graph.size()) {}

  // Returns whether the cut is better.
  bool pass(uint8_t to) {
    to_ = to;
    heap_.clear();
    changes_.clear();
    for (const int32_t node : cut_.separator) offer(node, gain_of(node));
    const int64_t patience = std::min<int64_t>(2 * std::ssize(cut_.separator), kMostIdleMoves);
    PartWeights best = cut_.weights;
    double best_cost = best.cost();
    size_t kept = 0;
    for (int64_t idle = 0; idle <= patience && !heap_.empty();) {
      std::ranges::pop_heap(heap_);
      const auto [key, node] = heap_.back();
      heap_.pop_back();
      if (cut_.parts[node] != kSeparator || key >> 32 != gains_[node]) continue;
      move(node);
      if (const double cost = cut_.weights.cost(); cost < best_cost) {
        best = cut_.weights;
        best_cost = cost;
        kept = changes_.size();
        idle = 0;
      } else {
        ++idle;
      }
    }
    poll(200 * static_cast<double>(changes_.size()));
    for (; changes_.size() > kept; changes_.pop_back())
      cut_.parts[changes_.back()] = cut_.parts[changes_.back()] == to ? kSeparator : 1 - to;
    cut_.weights = best;
    cut_.separator.insert(cut_.separator.end(), changes_.begin(), changes_.end());
    std::erase_if(cut_.separator, [&](int32_t node) { return cut_.parts[node] != kSeparator; });
    return kept > 0;
  }

 private:
  int32_t gain_of(int32_t node) const {
    int32_t gain = graph_.weights[node];
    for (const int32_t other : graph_.neighbours(node))
      gain -= cut_.parts[other] == 1 - to_ ? graph_.weights[other] : 0;
    return gain;
  }

  // Of equal gains the latest comes first, so that a move goes on where the last one was.
  void offer(int32_t node, int32_t gain) {
    gains_[node] = gain;
    heap_.emplace_back(gain * (int64_t{1} << 32) + clock_++, node);
    std::ranges::push_heap(heap_);
  }

  void set(int32_t node, uint8_t part) {
    cut_.weights[cut_.parts[node]] -= graph_.weights[node];
    cut_.weights[cut_.parts[node] = part] += graph_.weights[node];
    changes_.push_back(node);
  }

  void move(int32_t node) {
    set(node, to_);
    for (const int32_t pulled : graph_.neighbours(node)) {
      if (cut_.parts[pulled] != 1 - to_) continue;
      set(pulled, kSeparator);
      int32_t gain = graph_.weights[pulled];
      for (const int32_t other : graph_.neighbours(pulled)) {
        const uint8_t part = cut_.parts[other];
        if (part == kSeparator) offer(other, gains_[other] + graph_.weights[pulled]);
        gain -= part == 1 - to_ ? graph_.weights[other] : 0;
      }
      offer(pulled, gain);
    }
  }

  const Graph& graph_;
  Bisection& cut_;
  Nodes gains_;  // Of the separator's nodes.
  std::vector<std::pair<int64_t, int32_t>> heap_;
  std::vector<int32_t> changes_;
  uint32_t clock_ = 0;
  uint8_t to_ = 0;
};

}  // namespace

Bisection::Bisection(const Graph& graph, Buffer<uint8_t> of_nodes) : parts(std::move(of_nodes)) {
  int64_t total = 0;
  int64_t second = 0;
  for (int32_t node = 0; node < graph.size(); ++node) {
    total += graph.weights[node];
    second += parts[node] == 1 ? graph.weights[node] : 0;
    if (parts[node] == kSeparator) separator.push_back(node);
  }
  for (const int32_t node : separator) weights[kSeparator] += graph.weights[node];
  weights[0] = total - second - weights[kSeparator];
  weights[1] = second;
}

void improve_by_moves(const Graph& graph, Bisection& cut) {
  constexpr int kMostPasses = 10;
  Mover mover(graph, cut);
  uint8_t to = cut.weights[0] < cut.weights[1] ? 0 : 1;
  for (int pass = 0, failures = 0; pass < kMostPasses && failures < 2; ++pass, to = 1 - to)
    failures = mover.pass(to) ? 0 : failures + 1;
}

}  // namespace ferrule::impl::solver
