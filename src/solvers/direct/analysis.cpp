#include "solvers/direct/analysis.h"

#include <numeric>

#include "solvers/direct/trapezoid.h"
#include "solvers/orders/elimination_tree.h"

namespace ferrule::impl::solver {
namespace {

// One front in place of two stores zeros and multiplies them, and saves passing on a contribution.
// Both are in cycles; on Zen 3, doubling the cost of a zero or of a front changes little.
bool repays_merging(double pivots, double rest, double parent_size) {
  const double zeros = pivots * (parent_size - rest);
  const double flops = zeros * (parent_size + rest + pivots);
  return 16 * zeros + flops / 10 <= 600 + rest * rest;
}

// For each node of the tree, the highest node of its front.
Nodes merge_nodes(const Graph& graph, const EliminationTree& tree) {
  const int32_t count = graph.size();
  const Nodes pivots(count);
  const Nodes best_child(count, -1);
  Nodes tops(count);
  for (int32_t k = 0; k < count; ++k) {
    pivots[k] = graph.weights[tree.order[tops[k] = k]];
    if (tree.parents[k] < 0) continue;
    int32_t& best = best_child[tree.parents[k]];
    if (best < 0 || tree.rows_below[k] >= tree.rows_below[best]) best = k;
  }
  const Nodes last_child(count, -1);
  const Nodes earlier_sibling(count);
  polled_for(0, count, 50, [&](int64_t k) {
    const auto try_merging = [&](int32_t child) {
      if (!repays_merging(pivots[child], tree.rows_below[child], pivots[k] + tree.rows_below[k]))
        return;
      pivots[k] += pivots[child];
      tops[child] = static_cast<int32_t>(k);
    };
    if (best_child[k] >= 0) try_merging(best_child[k]);
    for (int32_t child = last_child[k]; child >= 0; child = earlier_sibling[child]) {
      if (child != best_child[k]) try_merging(child);
    }
    if (tree.parents[k] >= 0)
      earlier_sibling[k] = std::exchange(last_child[tree.parents[k]], static_cast<int32_t>(k));
  });
  for (int32_t k = count; k-- > 0;) tops[k] = tops[tops[k]];
  return tops;
}

// The fronts, and what the graph's nodes have to do with them.
struct Layout {
  Layout(const Graph& graph, const EliminationTree& tree)
      : front_of_node(graph.size()), place_of_node(graph.size()), nodes(graph.size()) {
    const Nodes tops = merge_nodes(graph, tree);
    const Nodes numbers(graph.size());
    int32_t count = 0;
    for (int32_t k = 0; k < graph.size(); ++k) numbers[k] = tops[k] == k ? count++ : -1;
    fronts = Buffer<Front>(count, Front());
    const Nodes next_node(count + 1, 0);
    for (int32_t k = graph.size(); k-- > 0;) {
      const int32_t number = front_of_node[tree.order[k]] = numbers[tops[k]];
      Front& front = fronts[number];
      front.pivots += graph.weights[tree.order[k]];
      ++next_node[number + 1];
      if (tops[k] != k) continue;
      front.rest = tree.rows_below[k];
      if (tree.parents[k] < 0) continue;
      front.parent = numbers[tops[tree.parents[k]]];
      front.next_sibling = std::exchange(fronts[front.parent].first_child, number);
      front.has_odd_depth = !fronts[front.parent].has_odd_depth;
    }
    std::partial_sum(next_node.begin(), next_node.end(), next_node.begin());
    for (const int32_t node : tree.order) nodes[next_node[front_of_node[node]]++] = node;
    for (int32_t place = 0; const int32_t node : nodes)
      place_of_node[node] = std::exchange(place, place + graph.weights[node]);
    for (int32_t place = 0; Front& front : fronts) {
      front.first = std::exchange(place, place + front.pivots);
      front.rest_start = std::exchange(rest_size, rest_size + front.rest);
    }
  }

  Buffer<Front> fronts;
  Nodes front_of_node;
  Nodes place_of_node;  // Of its first row.
  Nodes nodes;          // By place.
  int64_t rest_size = 0;
};

// A node is in the rest of each front on the way up from its earlier neighbours to its own front.
// The nodes come in order, so each list does too. This leaves places in the cells.
void list_rests(const Graph& graph, const Layout& layout, Analysis& analysis) {
  struct Progress {
    int64_t next;
    int32_t parent;
    int32_t latest;    // The node that was added last,
    int32_t position;  // and the position after it.
  };
  const Buffer<Progress> progress(analysis.fronts.size());
  for (int64_t f = 0; const Front& front : analysis.fronts)
    progress[f++] = {front.rest_start, front.parent, -1, front.pivots};
  const double cycles = 20 * static_cast<double>(graph.edges() + layout.rest_size) / graph.size();
  polled_for(0, graph.size(), 20 + cycles, [&](int64_t i) {
    const int32_t node = layout.nodes[i];
    const int32_t own = layout.front_of_node[node];
    const int32_t place = layout.place_of_node[node];
    const int32_t weight = graph.weights[node];
    progress[own].latest = node;
    progress[own].position = place - analysis.fronts[own].first + weight;
    for (const int32_t other : graph.neighbours(node)) {
      for (int32_t f = layout.front_of_node[other]; f < own && progress[f].latest != node;) {
        Progress& child = progress[f];
        const Progress& parent = progress[f = child.parent];
        const int32_t position = parent.position - (parent.latest == node ? weight : 0);
        for (int32_t row = 0; row < weight; ++row, ++child.next) {
          analysis.cells[child.next] = place + row;
          analysis.positions[child.next] = position + row;
        }
        child.latest = node;
        child.position += weight;
      }
    }
  });
}

void divide_into_tasks(Analysis& analysis) {
  // Enough for a few dozen threads, and each long beside the cost of starting it.
  constexpr double kTasks = 64;
  constexpr double kShortestCycles = 1e5;
  const Buffer<Front>& fronts = analysis.fronts;
  const Buffer<double> subtree_cycles(fronts.size(), 0);
  double total = 0;
  for (int64_t f = 0; const Front& front : fronts) {
    // A solve's work counts, so that the many small fronts are shared out too.
    const double cycles = 200 + 2 * static_cast<double>(front.pivots) * front.size();
    subtree_cycles[f] += cycles;
    (front.parent < 0 ? total : subtree_cycles[front.parent]) += subtree_cycles[f];
    ++f;
  }
  const double longest = std::max(total / kTasks, kShortestCycles);
  const auto is_high = [&](int32_t f) { return subtree_cycles[f] > longest; };

  std::vector<std::pair<int32_t, Task>> found;  // With their levels.
  const Nodes levels(fronts.size(), 0);
  double cycles = 0;
  for (int32_t f = 0, first = 0; f < fronts.size(); ++f) {
    const int32_t parent = fronts[f].parent;
    if (parent >= 0 && !is_high(parent)) continue;
    if (parent >= 0) levels[parent] = std::max(levels[parent], levels[f] + 1);
    cycles += subtree_cycles[f];
    if (cycles < longest / 2 && f + 1 < fronts.size() && !is_high(f + 1)) continue;
    found.push_back({levels[f], {std::exchange(first, f + 1), f + 1, 0, 0, 0}});
    cycles = 0;
  }
  std::ranges::sort(
      found, {}, [](const auto& item) { return std::pair(item.first, item.second.first_front); });
  for (auto& [level, task] : found) {
    if (level == std::ssize(analysis.level_starts))
      analysis.level_starts.push_back(std::ssize(analysis.tasks));
    int64_t used = 0;
    for (Front& front : std::span(&fronts[task.first_front], fronts.data() + task.end_front)) {
      front.task = static_cast<int32_t>(analysis.tasks.size());
      task.room = std::max(task.room, used + working_room(front.pivots, front.size()));
      used += packed_size(front.pivots, front.size()) + front.pivots;
      analysis.flops += front.pivots * (static_cast<double>(front.rest) * front.size() +
                                        front.pivots / 3.0 * front.pivots);
    }
    analysis.stored += used;
    analysis.tasks.push_back(task);
  }
  analysis.level_starts.push_back(std::ssize(analysis.tasks));
}

void assign_slots(const Context& context, Analysis& analysis) {
  const auto fronts_of = [&](const Task& task) {
    return std::span(&analysis.fronts[task.first_front], analysis.fronts.data() + task.end_front);
  };
  int64_t slots = 0;
  for (Task& task : analysis.tasks) {
    task.first_slot = slots;
    for (const Front& front : fronts_of(task)) slots += analysis.ends_task(front) ? front.rest : 0;
    task.end_slot = slots;
  }
  if (slots + analysis.size() > INT32_MAX) throw std::bad_alloc();
  analysis.slot_places = Nodes(slots);
  const Threads threads = threads_for(context, 4 * static_cast<double>(analysis.cells.size()));
  parallel_for(threads, std::ssize(analysis.tasks), [&](int64_t t, int) {
    const Task& task = analysis.tasks[static_cast<size_t>(t)];
    int64_t slot = task.first_slot;
    for (int32_t f = task.end_front; f-- > task.first_front;) {
      const Front& front = analysis.fronts[f];
      for (int64_t at = front.rest_start; at < front.rest_start + front.rest; ++at) {
        const Front& parent = analysis.fronts[front.parent];
        if (parent.task != front.task) {
          analysis.slot_places[slot] = analysis.cells[at];
          analysis.cells[at] = static_cast<int32_t>(analysis.size() + slot++);
        } else if (analysis.positions[at] >= parent.pivots) {
          analysis.cells[at] =
              analysis.cells[parent.rest_start + analysis.positions[at] - parent.pivots];
        }
      }
    }
  });
}

EntryMap map_entries(const Context& context, const Analysis& analysis, const Structure& structure,
                     int side) {
  constexpr int kMostThreads = 16;  // Each needs an index for every row.
  const Csr<int32_t>& lines = side == 0 ? structure.by_rows : structure.by_columns;
  const int32_t n = analysis.size();
  const Nodes places = inverse_permutation(analysis.order);
  const Threads threads =
      threads_for(context, 4 * static_cast<double>(lines.nnz())).at_most(kMostThreads);
  EntryMap map{Nodes(n + 1), {}};
  map.starts[0] = 0;
  parallel_ranges(threads, n, [&](int64_t line, int64_t end, int) {
    for (; line < end; ++line) {
      int32_t count = 0;
      for (int32_t e = lines.indptr[line]; e < lines.indptr[line + 1]; ++e)
        count += places[lines.indices[e]] >= places[line] + side ? 1 : 0;
      map.starts[places[line] + 1] = count;
    }
  });
  std::partial_sum(map.starts.begin(), map.starts.end(), map.starts.begin());
  map.entries = Buffer<EntryMap::Entry>(map.starts[n]);
  const WorkerBuffers<int32_t> all_positions(threads, n);
  parallel_ranges(threads, analysis.fronts.size(), [&](int64_t f, int64_t end, int worker) {
    int32_t* positions = all_positions[worker];
    for (const Front& front : std::span(&analysis.fronts[f], analysis.fronts.data() + end)) {
      std::iota(positions + front.first, positions + front.first + front.pivots, 0);
      for (int32_t j = 0; j < front.rest; ++j) {
        const int32_t cell = analysis.cells[front.rest_start + j];
        positions[cell < n ? cell : analysis.slot_places[cell - n]] = front.pivots + j;
      }
      for (int32_t k = front.first; k < front.first + front.pivots; ++k) {
        // Each entry is written, and stays if it is on this side: a branch would often be
        // mispredicted.
        int32_t next = map.starts[k];
        for (int32_t e = lines.indptr[analysis.order[k]]; next < map.starts[k + 1]; ++e) {
          const int32_t place = places[lines.indices[e]];
          map.entries[next] = {side == 0 ? e : structure.sources[e], positions[std::max(place, k)]};
          next += place >= k + side ? 1 : 0;
        }
      }
    }
  });
  return map;
}

}  // namespace

Analysis::Analysis(const Context& context, const Structure& structure)
    : order(structure.by_rows.rows) {
  const RowGraph rows(context, structure.by_rows, structure.by_columns);
  Layout layout(rows.graph, choose_order(context, rows.graph));
  fronts = std::move(layout.fronts);
  divide_into_tasks(*this);
  require_factor_memory(stored);
  positions = Nodes(layout.rest_size);
  cells = Nodes(layout.rest_size);
  list_rests(rows.graph, layout, *this);
  assign_slots(context, *this);
  for (int32_t row = 0; const int32_t node : rows.node_of_row)
    order[layout.place_of_node[node]++] = row++;
}

std::shared_ptr<const Analysis> Analysis::of(const Context& context, const Structure& structure) {
  return structure.analysis.get([&] {
    auto analysis = std::make_shared<const Analysis>(context, structure);
    // The orders leave blocks of many sizes in the cache, which would add a quarter to the peak.
    if (analysis->stored * int64_t{sizeof(double)} > kAlwaysPlausibleBytes) trim_cache();
    if (context.log_level >= LogLevel::kDebug) {
      log_line(cat("solve: analysed a pattern: ", analysis->fronts.size(), " fronts, ",
                   analysis->stored, " numbers and ", analysis->flops, " flops for each triangle"));
    }
    return analysis;
  });
}

const EntryMap& Analysis::entries(const Context& context, const Structure& structure,
                                  int side) const {
  return entries_[static_cast<size_t>(side)].get(
      [&] { return map_entries(context, *this, structure, side); });
}

}  // namespace ferrule::impl::solver
