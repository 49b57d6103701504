// Grouping is a counting sort. A graph holds 8 bytes an edge for its copy, 8 for each of the two
// groupings, and a number for each grouping if means or symmetric sums are taken.
#include "native/graphs/graph.h"

#include <atomic>
#include <cmath>

#include "core/counting_sort.h"

namespace ferrule::impl {
namespace {

// Calls test(given index, place of its copy, number of nodes) on all indices, and tells whether
// each gave 0.
template <class Test>
bool all_pass(const Context& context, const EdgeList& list, int32_t* copy, const Test& test) {
  const View& index = list.index;
  const int64_t count = list.given();
  const int64_t step = index.strides.back();
  std::atomic<bool> passes = true;
  with_index_type(index.dtype == DType::kInt64, [&]<class Index>(Index) {
    const auto run = [&](int64_t row, int64_t nodes, int64_t begin, int64_t end) {
      const Index* from = index.as<Index>() + row * index.strides[0];
      int32_t* to = copy + row * count;
      Index found = 0;
      if (step == 1) {
        for (int64_t e = begin; e < end; ++e) found |= test(from[e], to[e], nodes);
      } else {
        for (int64_t e = begin; e < end; ++e) found |= test(from[e * step], to[e], nodes);
      }
      if (found != 0) passes = false;
    };
    parallel_ranges(threads_for(context, static_cast<double>(count)), count,
                    [&](int64_t begin, int64_t end, int) {
                      if (!passes) return;
                      run(0, list.is_segments() ? list.targets : list.sources, begin, end);
                      if (!list.is_segments()) run(1, list.targets, begin, end);
                    });
  });
  return passes;
}

void cut_into_blocks(Grouping& grouping) {
  const int32_t* starts = grouping.starts.data();
  const auto nodes = static_cast<int32_t>(grouping.nodes());
  grouping.blocks.reserve(static_cast<size_t>(nodes / EdgeBlock::kMostNodes + 1));
  for (int32_t first = 0, end = 0; first < nodes; first = end) {
    poll(100);
    const auto last = static_cast<int32_t>(std::min<int64_t>(first + EdgeBlock::kMostNodes, nodes));
    while (end < last && starts[end + 1] - starts[first] <= EdgeBlock::kMostEdges) ++end;
    if (end > first) {
      grouping.blocks.push_back({starts[first], starts[end], first, end - first, -1});
      continue;
    }
    ++end;
    for (int32_t at = starts[first]; at < starts[end]; at = grouping.pieces.back().end) {
      grouping.pieces.push_back({at, std::min<int32_t>(at + EdgeBlock::kMostEdges, starts[end]),
                                 first, 1, static_cast<int32_t>(grouping.pieces.size())});
      grouping.blocks.push_back(grouping.pieces.back());
    }
  }
}

}  // namespace

GroupedGraph::GroupedGraph(const Context& context, const EdgeList& list, const Where& where)
    : ends_(list.index.size()), list_(list) {
  list_.index = View::row_major(ends_.data(), DType::kInt32, list.index.shape);
  const auto copy = []<class Index>(Index given, int32_t& own, int64_t nodes) {
    using Bits = std::make_unsigned_t<Index>;
    own = static_cast<int32_t>(given);
    const Bits room = static_cast<Bits>(nodes - 1) - static_cast<Bits>(given);
    return static_cast<Index>((static_cast<Bits>(given) | room) >> (8 * sizeof(Index) - 1));
  };
  if (all_pass(context, list, ends_.data(), copy)) return;
  list.check(where);
  where.bad_value("its elements changed during the call");
}

bool GroupedGraph::may_be(const EdgeList& list) const {
  if (list.index.shape != list_.index.shape || list.sources != list_.sources ||
      list.targets != list_.targets || list.has_self_loops != list_.has_self_loops)
    return false;
  constexpr int64_t kSamples = 8;
  for (int64_t i = 0; i < kSamples && ends_.size() > 0; ++i) {
    const int64_t at = part_start(ends_.size(), kSamples, i);
    if (at < ends_.size() && index_at(list.index, at) != ends_[at]) return false;
  }
  return true;
}

bool GroupedGraph::is(const Context& context, const EdgeList& list) const {
  return all_pass(context, list, ends_.data(),
                  [](auto given, int32_t own, int64_t) { return given ^ own; });
}

Grouping GroupedGraph::grouped(const Context& context, End end) const {
  const int64_t given = list_.given();
  const int64_t count = list_.count();
  const int64_t nodes = end == End::kTarget ? list_.targets : list_.sources;
  const int32_t* sources = list_.is_segments() ? nullptr : ends_.data();
  const int32_t* targets = ends_.data() + (list_.is_segments() ? 0 : given);
  const auto node = [given](const int32_t* ends, int64_t e) -> int64_t {
    return e >= given ? e - given : ends == nullptr ? e : ends[e];
  };
  const int32_t* own = end == End::kTarget ? targets : sources;
  const int32_t* other = end == End::kTarget ? sources : targets;
  const auto key = [=, skips_loops = list_.has_self_loops](int64_t e) {
    return skips_loops && e < given && own[e] == other[e] ? nodes : node(own, e);
  };
  require_memory(4 * nodes + 8 * count);
  Grouping grouping{.starts = Buffer<int32_t>(nodes + 2),
                    .others = Buffer<int32_t>(count + Grouping::kPadding),
                    .edges = Buffer<int32_t>(count + Grouping::kPadding),
                    .blocks = {},
                    .pieces = {}};
  int32_t* const others = grouping.others.data();
  int32_t* const edges = grouping.edges.data();
  counting_sort(context, count, nodes + 1, grouping.starts.data(), key,
                [=](int64_t e, int64_t last, const auto& claim) {
                  for (; e < last; ++e) {
                    const int32_t position = claim(key(e));
                    others[position] = static_cast<int32_t>(node(other, e));
                    edges[position] = static_cast<int32_t>(e);
                  }
                });
  std::fill_n(others + count, Grouping::kPadding, 0);
  std::fill_n(edges + count, Grouping::kPadding, 0);
  cut_into_blocks(grouping);
  return grouping;
}

const Grouping& GroupedGraph::by(const Context& context, End end) const {
  return groupings_[static_cast<size_t>(end)].get([&] { return grouped(context, end); });
}

template <class T>
const T* GroupedGraph::factors(const Context& context, End end, Aggregation reduce) const {
  const bool is_mean = reduce == Aggregation::kMean;
  const auto make = [&] {
    const Grouping& incoming = by(context, End::kTarget);
    const Buffer<T> scales(incoming.nodes());
    polled_for(0, scales.size(), 10, [&](int64_t node) {
      const auto degree = static_cast<T>(incoming.degree(node));
      scales[node] = degree == 0 ? 0 : 1 / (is_mean ? degree : std::sqrt(degree));
    });
    const Grouping& grouping = by(context, end);
    Array all = Array::dense(dtype_of<T>(), {grouping.size()});
    const bool by_own = !is_mean || end == End::kTarget;
    const bool by_other = !is_mean || end == End::kSource;
    const auto fill = [&](int64_t node, int64_t last, int) {
      for (T* const out = all.as<T>(); node < last; ++node) {
        const T own = by_own ? scales[node] : 1;
        for (int64_t p = grouping.starts[node]; p < grouping.starts[node + 1]; ++p)
          out[p] = by_other ? own * scales[grouping.others[p]] : own;
      }
    };
    parallel_ranges(threads_for(context, static_cast<double>(items())), grouping.nodes(), fill);
    return all;
  };
  const Lazy<Array>& kept = factors_[static_cast<size_t>(end)][is_mean ? 1 : 0][sizeof(T) / 8];
  return kept.get(make).template as<T>();
}

template const float* GroupedGraph::factors(const Context&, End, Aggregation) const;
template const double* GroupedGraph::factors(const Context&, End, Aggregation) const;

}  // namespace ferrule::impl
