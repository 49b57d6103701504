// Elimination on a quotient graph with approximate degrees (Amestoy, Davis and Duff, SIAM J. Matrix
// Anal. Appl. 17(4), 1996). The pivot is the node of the least approximate fill, divided by the
// root of its rows (Rothberg and Eisenstat, the same journal, 19(3), 1998).
//
// An eliminated node becomes a clique, whose list is its members. The list of a node that remains
// has its cliques and then its plain neighbours. Workspace: twice the edges, and 48 bytes a node.
#include "solvers/orders/minimum_fill.h"

#include <bit>
#include <cmath>

#include "solvers/room.h"

namespace ferrule::impl::solver {
namespace {

constexpr int32_t kNone = -1;

class Elimination {
 public:
  Elimination(const Graph& graph, int32_t count)
      : count_(count), nodes_(graph.size()), twins_(graph.size()), members_(graph.size()) {
    for (int32_t i = 0; i < graph.size(); ++i) {
      nodes_[i] = {.weight = graph.weights[i]};
      twins_[i] = i;
      weight_left_ += graph.weights[i];
    }
    read_lists(graph);
    queues_ = Nodes(int64_t{weight_left_} + 1, kNone);
    by_hash_ = Nodes(static_cast<int64_t>(std::bit_ceil(static_cast<uint32_t>(count))), kNone);
    for (int32_t i = 0; i < count; ++i) enqueue(i, nodes_[i].degree);
  }

  void run(int32_t* order) {
    for (next_ = order; next_ < order + count_;) {
      while (queues_[lowest_] == kNone) ++lowest_;
      const int32_t pivot = queues_[lowest_];
      dequeue(pivot);
      emit(pivot);
      gather_members(pivot);
      poll(100 * static_cast<double>(member_count_ + 1));
      measure_cliques();
      for (const int32_t i : members()) update_list(i, pivot);
      for (const int32_t i : members()) merge_twins(i);
      finish(pivot);
    }
  }

 private:
  struct Node {
    int64_t start = 0;
    // Of a clique, 0 once it is absorbed, and above `stamp_` by its weight outside the pivot's.
    int64_t mark = 1;
    int32_t length = 0;
    int32_t cliques = 0;
    int32_t weight = 0;  // 0 once it is eliminated or merged; negated while in the pivot's clique.
    int32_t degree = 0;  // Of a clique, the weight of its members.
    int32_t next = kNone;
    int32_t previous = kNone;
    int32_t key = 0;  // Its queue, or while it is in the pivot's clique its hash.
  };

  std::span<int32_t> list(int32_t i) const {
    return {pool_.data() + nodes_[i].start, static_cast<size_t>(nodes_[i].length)};
  }
  std::span<int32_t> members() const { return {members_.data(), member_count_}; }

  // A border node lists only the nodes that are to be eliminated.
  void read_lists(const Graph& graph) {
    for (int32_t i = 0; i < count_; ++i) {
      for (const int32_t j : graph.neighbours(i)) {
        nodes_[i].degree += graph.weights[j];
        if (j >= count_) ++nodes_[j].length;
      }
    }
    used_ = graph.starts[count_];
    for (int32_t j = count_; j < graph.size(); ++j)
      nodes_[j].start = std::exchange(used_, used_ + std::exchange(nodes_[j].length, 0));
    pool_ = Nodes(2 * used_ + graph.size());
    std::copy_n(graph.ends.data(), graph.starts[count_], pool_.data());
    for (int32_t i = 0; i < count_; ++i) {
      nodes_[i].start = graph.starts[i];
      nodes_[i].length = static_cast<int32_t>(graph.neighbours(i).size());
      for (const int32_t j : graph.neighbours(i)) {
        if (j >= count_) pool_[nodes_[j].start + nodes_[j].length++] = i;
      }
    }
  }

  void enqueue(int32_t i, int32_t key) {
    Node& node = nodes_[i];
    node.key = key;
    node.previous = kNone;
    node.next = std::exchange(queues_[key], i);
    if (node.next != kNone) nodes_[node.next].previous = i;
    lowest_ = std::min(lowest_, key);
  }

  void dequeue(int32_t i) {
    const Node& node = nodes_[i];
    (node.previous == kNone ? queues_[node.key] : nodes_[node.previous].next) = node.next;
    if (node.next != kNone) nodes_[node.next].previous = node.previous;
  }

  // With the nodes that were merged into it, which form a ring.
  void emit(int32_t i) {
    weight_left_ -= std::abs(std::exchange(nodes_[i].weight, 0));
    int32_t twin = i;
    do {
      *next_++ = twin;
    } while ((twin = twins_[twin]) != i);
  }

  void absorb(int32_t clique) { nodes_[clique].mark = nodes_[clique].length = 0; }

  void gather_members(int32_t pivot) {
    member_count_ = 0;
    const auto add = [&](std::span<const int32_t> candidates) {
      for (const int32_t i : candidates) {
        if (nodes_[i].weight <= 0) continue;
        nodes_[i].weight = -nodes_[i].weight;
        members_[static_cast<int64_t>(member_count_++)] = i;
        if (i < count_) dequeue(i);
      }
    };
    const auto cliques = static_cast<size_t>(nodes_[pivot].cliques);
    for (const int32_t clique : list(pivot).first(cliques)) {
      add(list(clique));
      absorb(clique);
    }
    add(list(pivot).subspan(cliques));
    nodes_[pivot].length = 0;
  }

  void measure_cliques() {
    stamp_ += int64_t{heaviest_} + 1;
    for (const int32_t i : members()) {
      const int32_t negated_weight = nodes_[i].weight;
      for (const int32_t e : list(i).first(static_cast<size_t>(nodes_[i].cliques))) {
        Node& clique = nodes_[e];
        if (clique.mark != 0)
          clique.mark =
              (clique.mark >= stamp_ ? clique.mark : stamp_ + clique.degree) + negated_weight;
      }
    }
  }

  // Drops what the pivot's clique covers, and adds that. The pivot or one of its cliques was in the
  // list, so there is room.
  void update_list(int32_t i, int32_t pivot) {
    Node& node = nodes_[i];
    int32_t* items = pool_.data() + node.start;
    int64_t outside = 0;
    uint32_t hash = 0;
    int32_t kept = 0;
    for (int32_t at = 0; at < node.cliques; ++at) {
      const int64_t weight = nodes_[items[at]].mark - stamp_;
      if (weight <= 0) {
        absorb(items[at]);
        continue;
      }
      outside += weight;
      hash += static_cast<uint32_t>(items[kept++] = items[at]);
    }
    const int32_t cliques = kept;
    for (int32_t at = node.cliques; at < node.length; ++at) {
      const int32_t weight = nodes_[items[at]].weight;
      if (weight <= 0) continue;
      outside += weight;
      hash += static_cast<uint32_t>(items[kept++] = items[at]);
    }
    if (kept == 0 && i < count_) {
      node.length = 0;
      return emit(i);
    }
    items[kept] = items[cliques];
    items[cliques] = pivot;
    node.cliques = cliques + 1;
    node.length = kept + 1;
    if (i >= count_) return;
    node.degree = static_cast<int32_t>(std::min<int64_t>(node.degree, outside));
    node.key = static_cast<int32_t>(hash & static_cast<uint32_t>(by_hash_.size() - 1));
    node.next = std::exchange(by_hash_[node.key], i);
  }

  // Merges the nodes with this one's hash that have equal lists.
  void merge_twins(int32_t member) {
    if (member >= count_ || nodes_[member].weight == 0) return;
    for (int32_t i = std::exchange(by_hash_[nodes_[member].key], kNone);
         i != kNone && nodes_[i].next != kNone; i = nodes_[i].next) {
      Node& node = nodes_[i];
      stamp_ += int64_t{heaviest_} + 1;
      for (const int32_t item : list(i)) nodes_[item].mark = stamp_;
      const auto is_marked = [&](int32_t item) { return nodes_[item].mark == stamp_; };
      for (int32_t* link = &node.next; *link != kNone;) {
        Node& other = nodes_[*link];
        if (other.length != node.length || !std::ranges::all_of(list(*link), is_marked)) {
          link = &other.next;
          continue;
        }
        node.weight += std::exchange(other.weight, 0);
        other.length = 0;
        std::swap(twins_[i], twins_[*link]);
        *link = other.next;
      }
    }
  }

  void finish(int32_t pivot) {
    const auto is_gone = [&](int32_t i) { return nodes_[i].weight == 0; };
    member_count_ -= std::ranges::remove_if(members(), is_gone).size();
    int32_t total = 0;
    for (const int32_t i : members()) total += nodes_[i].weight = -nodes_[i].weight;
    for (const int32_t i : members()) {
      if (i >= count_) continue;
      Node& node = nodes_[i];
      const int32_t linked = total - node.weight;
      node.degree = static_cast<int32_t>(
          std::min<int64_t>(int64_t{node.degree} + linked, weight_left_ - node.weight));
      // The root of twice the fill is on the scale of a degree, so one queue for each value will
      // do.
      const auto fill =
          static_cast<float>(int64_t{node.degree - linked} * (int64_t{node.degree} + linked));
      const float key =
          std::sqrt(std::max(fill, 0.0F) / std::sqrt(static_cast<float>(node.weight)));
      node.key = static_cast<int32_t>(std::min(static_cast<int64_t>(key), int64_t{node.degree}));
    }
    // In a loop of their own, or each member's loads would wait for the roots of the one before.
    for (const int32_t i : members()) {
      if (i < count_) enqueue(i, nodes_[i].key);
    }
    if (used_ + std::ssize(members()) > pool_.size()) compact();
    Node& clique = nodes_[pivot];
    clique.start = std::exchange(used_, used_ + std::ssize(members()));
    clique.length = static_cast<int32_t>(member_count_);
    clique.degree = total;
    std::ranges::copy(members(), pool_.data() + clique.start);
    if (total > heaviest_) require_factor_memory(int64_t{heaviest_ = total} * total / 2);
  }

  // The lists never hold more in all than they did at the start.
  void compact() {
    Nodes fresh(pool_.size());
    used_ = 0;
    for (int32_t i = 0; i < nodes_.size(); ++i) {
      std::ranges::copy(list(i), fresh.data() + used_);
      nodes_[i].start = std::exchange(used_, used_ + nodes_[i].length);
    }
    pool_ = std::move(fresh);
  }

  int32_t count_;
  Buffer<Node> nodes_;
  Nodes twins_;
  Nodes members_;
  size_t member_count_ = 0;
  Nodes pool_;
  int64_t used_ = 0;
  Nodes queues_;
  int32_t lowest_ = 0;
  Nodes by_hash_;
  int64_t stamp_ = 1;
  int32_t heaviest_ = 0;  // Of the cliques.
  int32_t weight_left_ = 0;
  int32_t* next_ = nullptr;
};

}  // namespace

void order_by_minimum_fill(const Graph& graph, int32_t count, int32_t* order) {
  if (count > 0) Elimination(graph, count).run(order);
}

}  // namespace ferrule::impl::solver
