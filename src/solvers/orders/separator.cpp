// Two ways to a separator compete. One takes a level of a breadth-first search from a far node
// (George and Liu, SIAM J. Numer. Anal. 15(5), 1978), which is quick, and on a plain grid the best.
// The other cuts a coarser graph, and improves that cut on the way back (Karypis and Kumar, SIAM J.
// Sci. Comput. 20(1), 1998).
#include "solvers/orders/separator.h"

#include <numeric>

#include "core/threads.h"

namespace ferrule::impl::solver {
namespace {

class Search {
 public:
  explicit Search(const Graph& graph)
      : graph_(graph), order_(graph.size()), is_seen_(graph.size()) {}

  void restart() {
    std::ranges::fill(is_seen_, false);
    ends_.clear();
    count_ = 0;
  }

  // Visits the piece that the node is in, and notes where each level ends.
  void visit(int32_t root) {
    is_seen_[root] = true;
    int32_t* order = order_.data();
    bool* is_seen = is_seen_.data();
    int32_t next = count_;
    int32_t count = count_;
    for (order[count++] = root; next < count;) {
      ends_.push_back(count);
      poll(50 * static_cast<double>(count - next));
      for (const int32_t end = count; next < end; ++next) {
        // In a graph numbered at random, each node's neighbours are two cache misses away.
        if (next + 8 < count) prefetch(&graph_.starts[order[next + 8]]);
        if (next + 4 < count) prefetch(graph_.ends.data() + graph_.starts[order[next + 4]]);
        for (const int32_t other : graph_.neighbours(order[next])) {
          if (!is_seen[other]) is_seen[order[count++] = other] = true;
        }
      }
    }
    count_ = count;
  }

  bool is_complete() const { return count_ == graph_.size(); }
  int32_t last() const { return order_[count_ - 1]; }

  // Goes on until about half of the nodes are seen, but not all.
  Bisection between_pieces() {
    int32_t split = count_;
    for (int32_t node = 0; node < graph_.size(); ++node) {
      if (is_seen_[node]) continue;
      visit(node);
      if (!is_complete() && count_ + split <= graph_.size()) split = count_;
    }
    return cut_at(split, split);
  }

  Bisection at_best_level() const {
    PartWeights weights = {};
    weights[1] = std::accumulate(graph_.weights.begin(), graph_.weights.end(), int64_t{0});
    double best_cost = HUGE_VAL;
    std::pair<int32_t, int32_t> best = {0, 0};
    for (int32_t first = 0; const int32_t end : ends_) {
      weights[0] += std::exchange(weights[kSeparator], 0);
      for (int32_t i = first; i < end; ++i) weights[kSeparator] += graph_.weights[order_[i]];
      weights[1] -= weights[kSeparator];
      if (weights.cost() < best_cost) best_cost = weights.cost(), best = {first, end};
      first = end;
    }
    return cut_at(best.first, best.second);
  }

 private:
  Bisection cut_at(int32_t first, int32_t end) const {
    Buffer<uint8_t> parts(graph_.size(), 1);
    for (int32_t i = 0; i < end; ++i) parts[order_[i]] = i < first ? 0 : kSeparator;
    return {graph_, std::move(parts)};
  }

  const Graph& graph_;
  Nodes order_;
  Buffer<bool> is_seen_;
  std::vector<int32_t> ends_;
  int32_t count_ = 0;
};

// A graph whose nodes are small groups of another's.
struct Coarse {
  // `strengths` has for each edge how many it stands for, or is null.
  Coarse(const Graph& fine, const int32_t* fine_strengths, int64_t heaviest, int32_t start)
      : groups(fine.size(), -1) {
    constexpr int kGroup = 6;  // The cuts are as good as with pairs, from fewer levels.
    const Nodes members(fine.size());
    const Nodes firsts(fine.size() + 1);
    int32_t count = 0;
    int32_t taken = 0;
    for (int32_t i = 0; i < fine.size(); ++i) {
      poll_if_long(i);
      const int32_t seed = i < fine.size() - start ? i + start : i - (fine.size() - start);
      if (groups[seed] >= 0) continue;
      firsts[count] = taken;
      int64_t weight = 0;
      for (int32_t node = seed; node >= 0;) {
        groups[members[taken++] = node] = count;
        weight += fine.weights[node];
        if (taken - firsts[count] == kGroup) break;
        node = -1;
        int32_t strongest = 0;
        for (int64_t e = fine.starts[seed]; e < fine.starts[seed + 1]; ++e) {
          const int32_t other = fine.ends[e];
          const int32_t strength = fine_strengths == nullptr ? 1 : fine_strengths[e];
          if (groups[other] >= 0 || strength <= strongest ||
              weight + fine.weights[other] > heaviest)
            continue;
          node = other, strongest = strength;
          if (fine_strengths == nullptr) break;
        }
      }
      ++count;
    }
    firsts[count] = taken;
    graph = Graph(count, fine.edges() + 1);
    strengths = Nodes(fine.edges() + 1);
    const Buffer<int64_t> places(count, -1);
    int64_t edges = 0;
    for (int32_t group = 0; group < count; ++group) {
      poll_if_long(group);
      const int64_t first = edges;
      int32_t weight = 0;
      places[group] = fine.edges();  // Edges within the group go past the end.
      strengths[fine.edges()] = 0;
      for (int32_t i = firsts[group]; i < firsts[group + 1]; ++i) {
        weight += fine.weights[members[i]];
        for (int64_t e = fine.starts[members[i]]; e < fine.starts[members[i] + 1]; ++e) {
          const int32_t other = groups[fine.ends[e]];
          if (places[other] < first) {
            strengths[places[other] = edges] = 0;
            graph.ends[edges++] = other;
          }
          strengths[places[other]] += fine_strengths == nullptr ? 1 : fine_strengths[e];
        }
      }
      places[group] = -1;
      graph.weights[group] = weight;
      graph.starts[group + 1] = edges;
    }
  }

  Nodes groups;
  Graph graph;
  Nodes strengths;
};

void keep_better(Bisection& best, Bisection other) {
  if (best.parts.size() == 0 || other.cost() < best.cost()) best = std::move(other);
}

// Requires a connected graph. Each `attempt` takes other nodes first.
Bisection by_coarsening(const Graph& graph, const int32_t* strengths, int64_t heaviest,
                        int attempt) {
  constexpr int32_t kCoarsest = 100;
  constexpr int kRoots = 4;
  const auto spread = [&](int i) {
    return static_cast<int32_t>(std::fmod(0.618034 * i, 1) * graph.size());
  };
  Bisection best;
  if (graph.size() > kCoarsest) {
    const Coarse coarse(graph, strengths, heaviest, spread(attempt));
    if (coarse.graph.size() < 0.8 * graph.size()) {
      const Bisection cut = by_coarsening(coarse.graph, coarse.strengths.data(), heaviest, attempt);
      Buffer<uint8_t> parts(graph.size());
      for (int32_t node = 0; node < graph.size(); ++node)
        parts[node] = cut.parts[coarse.groups[node]];
      best = Bisection(graph, std::move(parts));
      improve_by_moves(graph, best);
      return best;
    }
  }
  Search search(graph);
  for (int root = 0; root < kRoots; ++root) {
    search.restart();
    search.visit(spread(attempt * kRoots + root));
    Bisection cut = search.at_best_level();
    improve_by_moves(graph, cut);
    keep_better(best, std::move(cut));
  }
  return best;
}

}  // namespace

Bisection find_separator(const Context& context, const Graph& graph) {
  Search search(graph);
  search.restart();
  search.visit(0);
  if (!search.is_complete()) return search.between_pieces();
  const int32_t far = search.last();
  search.restart();
  search.visit(far);
  Bisection best = search.at_best_level();
  improve_by_moves(graph, best);

  // Eliminating a separator takes some multiple of the cube of its weight, and an attempt at a
  // better one a multiple of the edges. The steps below were chosen on Zen 3, with bench.solvers.
  const int64_t total = best.weights[0] + best.weights[1] + best.weights[kSeparator];
  const double stake = std::pow(std::min(best.cost(), static_cast<double>(total)), 3) /
                       static_cast<double>(graph.edges() + graph.size());
  const int attempts = stake < 30 ? 0 : stake < 3e3 ? 1 : stake < 1e5 ? 2 : 4;
  std::vector<Bisection> cuts(static_cast<size_t>(attempts));
  const Threads threads = threads_for(context, 50 * static_cast<double>(attempts * graph.edges()));
  parallel_for(threads, attempts, [&](int64_t attempt, int) {
    Bisection cut = by_coarsening(graph, nullptr, total / 30 + 1, static_cast<int>(attempt));
    if (stake >= 1e3 && improve_by_flow(graph, cut)) improve_by_moves(graph, cut);
    cuts[static_cast<size_t>(attempt)] = std::move(cut);
  });
  for (Bisection& cut : cuts) keep_better(best, std::move(cut));
  return best;
}

}  // namespace ferrule::impl::solver
