// The lightest separator within a band is a minimum cut, in a network where each node of the band
// is an entrance and an exit, joined by an arc of the node's weight (Ashcraft and Liu, SIAM J.
// Matrix Anal. Appl. 19(2), 1998). The flow is found by pushing and relabelling, first in, first
// out (Goldberg and Tarjan, J. ACM 35(4), 1988).
#include "solvers/orders/bisection.h"

namespace ferrule::impl::solver {
namespace {

// The nodes near a separator.
struct Band {
  Band(const Graph& graph, const Bisection& cut) : places(graph.size(), -1), nodes(cut.separator) {
    constexpr int kDepth = 2;
    for (int32_t i = 0; const int32_t node : nodes) places[node] = i++;
    // Each side keeps enough that the cut can still be about even.
    std::array<int64_t, 2> room = {cut.weights[0] * 4 / 10, cut.weights[1] * 4 / 10};
    size_t first = 0;
    for (int depth = 0; depth < kDepth; ++depth) {
      for (const size_t end = nodes.size(); first < end; ++first) {
        for (const int32_t other : graph.neighbours(nodes[first])) {
          if (places[other] >= 0 || room[cut.parts[other]] < graph.weights[other]) continue;
          room[cut.parts[other]] -= graph.weights[other];
          places[other] = static_cast<int32_t>(nodes.size());
          nodes.push_back(other);
        }
      }
    }
  }

  Nodes places;
  std::vector<int32_t> nodes;
};

// Vertex 2i is the entrance of the band's node i, and 2i + 1 its exit. The first arc of each joins
// the two.
class Network {
 public:
  Network(const Graph& graph, const Bisection& cut, const Band& band, uint8_t source)
      : size_(2 * static_cast<int32_t>(band.nodes.size())),
        starts_(size_ + 1),
        cursors_(size_),
        excess_(size_, 0),
        heights_(size_),
        queue_(size_ + 1) {
    starts_[0] = 0;
    for (int32_t v = 0; const int32_t node : band.nodes) {
      int32_t arcs = 1;
      std::array touches = {false, false};
      for (const int32_t other : graph.neighbours(node)) {
        if (band.places[other] >= 0) {
          ++arcs;
        } else {
          touches[cut.parts[other]] = true;
        }
      }
      if (touches[source]) excess_[v] = int64_t{graph.weights[node]} + 1;
      if (touches[1 - source]) sinks_.push_back(v + 1);
      for (const int32_t end = v + 2; v < end; ++v) {
        starts_[v + 1] = starts_[v] + arcs;
        cursors_[v] = starts_[v] + 1;
      }
    }
    arcs_ = Buffer<Arc>(starts_[size_]);
    const auto join = [&](int32_t from, int32_t out, int32_t to, int32_t back, int32_t room) {
      arcs_[out] = {to, back, room};
      arcs_[back] = {from, out, 0};
    };
    for (int32_t v = 0; const int32_t node : band.nodes) {
      join(v, starts_[v], v + 1, starts_[v + 1], graph.weights[node]);
      for (const int32_t other : graph.neighbours(node)) {
        if (const int32_t to = 2 * band.places[other]; to >= 0)
          join(v + 1, cursors_[v + 1]++, to, cursors_[to]++, INT32_MAX);
      }
      v += 2;
    }
  }

  void saturate() {
    std::vector<int32_t> active;
    std::vector<int32_t> later;
    measure_heights();
    for (int32_t v = 0; v < size_; ++v) {
      if (excess_[v] > 0) active.push_back(v);
    }
    for (int64_t raised = 0; !active.empty(); later.clear()) {
      poll(100 * static_cast<double>(active.size()));
      for (const int32_t v : active) raised += discharge(v, later);
      active.swap(later);
      if (raised * 4 < size_) continue;
      measure_heights();
      raised = 0;
    }
    measure_heights();
  }

  bool reaches_sink(int32_t vertex) const { return heights_[vertex] < size_; }

 private:
  struct Arc {
    int32_t to;
    int32_t back;
    int32_t room;
  };

  void measure_heights() {
    poll(4 * static_cast<double>(arcs_.size()));
    std::ranges::fill(heights_, size_);
    std::copy_n(starts_.data(), size_, cursors_.data());
    int32_t* last = std::ranges::copy(sinks_, queue_.data()).out;
    for (const int32_t v : sinks_) heights_[v] = 0;
    for (const int32_t* next = queue_.data(); next < last; ++next) {
      const int32_t height = heights_[*next] + 1;
      for (const Arc& arc : std::span(&arcs_[starts_[*next]], arcs_.data() + starts_[*next + 1])) {
        if (heights_[arc.to] < size_ || arcs_[arc.back].room == 0) continue;
        heights_[arc.to] = height;
        *last++ = arc.to;
      }
    }
  }

  // Returns how often the vertex was raised.
  int discharge(int32_t v, std::vector<int32_t>& activated) {
    int raised = 0;
    while (excess_[v] > 0 && heights_[v] > 0 && heights_[v] < size_) {
      if (cursors_[v] == starts_[v + 1]) {
        int32_t lowest = size_;
        for (int32_t at = cursors_[v] = starts_[v]; at < starts_[v + 1]; ++at)
          lowest = std::min(lowest, arcs_[at].room > 0 ? heights_[arcs_[at].to] + 1 : size_);
        heights_[v] = lowest;
        ++raised;
        continue;
      }
      Arc& arc = arcs_[cursors_[v]];
      if (arc.room == 0 || heights_[arc.to] != heights_[v] - 1) {
        ++cursors_[v];
        continue;
      }
      const auto amount = static_cast<int32_t>(std::min<int64_t>(excess_[v], arc.room));
      if (excess_[arc.to] == 0) activated.push_back(arc.to);
      arc.room -= amount;
      arcs_[arc.back].room += amount;
      excess_[v] -= amount;
      excess_[arc.to] += amount;
    }
    return raised;
  }

  int32_t size_;
  Nodes starts_;
  Nodes cursors_;
  Buffer<Arc> arcs_;
  Buffer<int64_t> excess_;
  Nodes heights_;
  Nodes queue_;
  std::vector<int32_t> sinks_;
};

}  // namespace

bool improve_by_flow(const Graph& graph, Bisection& cut) {
  if (graph.edges() + graph.size() > INT32_MAX / 2) return false;
  const Band band(graph, cut);
  // Of the lightest separators this finds the one nearest to the sink, so that is the heavier side.
  const uint8_t source = cut.weights[0] < cut.weights[1] ? 0 : 1;
  Network network(graph, cut, band, source);
  network.saturate();
  const auto part_of = [&](int32_t node) -> uint8_t {
    const int32_t entrance = 2 * band.places[node];
    if (network.reaches_sink(entrance)) return 1 - source;
    return network.reaches_sink(entrance + 1) ? kSeparator : source;
  };
  PartWeights weights = cut.weights;
  for (const int32_t node : band.nodes) {
    weights[cut.parts[node]] -= graph.weights[node];
    weights[part_of(node)] += graph.weights[node];
  }
  if (!(weights.cost() < cut.cost())) return false;
  cut.weights = weights;
  cut.separator.clear();
  for (const int32_t node : band.nodes) {
    cut.parts[node] = part_of(node);
    if (cut.parts[node] == kSeparator) cut.separator.push_back(node);
  }
  return true;
}

}  // namespace ferrule::impl::solver
