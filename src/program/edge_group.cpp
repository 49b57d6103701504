#include "program/edge_group.h"

namespace ferrule::impl::program {
namespace {

constexpr int64_t kFewestRows = 96;  // Of a block, that repay packing a weight.

using Kind = EdgeLoop::Sink::Kind;

}  // namespace

EdgeGroup::EdgeGroup(const Graph& graph, int64_t edges)
    : graph_(graph), edges_(edges), producers_(graph.values.size(), SIZE_MAX) {
  for (size_t number = 0; number < graph.steps.size(); ++number) {
    for (const Output& output : graph.steps[number].outputs) {
      if (!graph[output.ref].is_external()) producers_[output.ref.value()] = number;
    }
  }
}

bool EdgeGroup::scatter_alike(size_t one, size_t other) const {
  const Step& a = graph_.steps[one];
  const Step& b = graph_.steps[other];
  return a.inputs[1] == b.inputs[1] && a.inputs[0].shape[0] == b.inputs[0].shape[0];
}

std::vector<size_t> EdgeGroup::scatters() const {
  std::vector<size_t> found;
  for (const auto& [number, role] : members_) {
    const auto is_alike = [&, own = number](size_t other) { return scatter_alike(own, other); };
    if (role.kind == Kind::kScattered && std::ranges::none_of(found, is_alike))
      found.push_back(number);
  }
  return found;
}

std::vector<Step> EdgeGroup::as_loops() const {
  std::vector<int> uses_outside = count_uses(graph_);
  for (const auto& [number, role] : members_) {
    for (const Ref& input : graph_.steps[number].inputs) --uses_outside[input.value()];
  }
  int64_t widest = 0;
  for (const auto& [number, role] : members_) {
    const Ref& out = graph_.steps[number].outputs[0].ref;
    if (role.kind == Kind::kStored && uses_outside[out.value()] == 0)
      widest = std::max(widest, graph_[out].bytes() / edges_);
  }
  const int64_t rows = widest == 0 ? edges_ : std::max(kBlockBytes / widest, kFewestRows);
  if (edges_ / rows < kFewestBlocks) return {};
  // The members whose outputs each loop makes. The last also has those that do not scatter.
  const std::vector<size_t> leaders = scatters();
  std::vector<std::vector<size_t>> shares(std::max<size_t>(leaders.size(), 1));
  for (const auto& [number, role] : members_) {
    if (role.kind == Kind::kScattered) {
      size_t loop = 0;
      while (!scatter_alike(number, leaders[loop])) ++loop;
      shares[loop].push_back(number);
    } else if (uses_outside[graph_.steps[number].outputs[0].ref.value()] > 0) {
      shares.back().push_back(number);
    }
  }
  std::vector<Step> loops;
  for (const std::vector<size_t>& share : shares) {
    const auto loop = std::make_shared<EdgeLoop>();
    loop->edges = edges_;
    loop->rows = rows;
    loops.push_back(describe_block(share, rows, *loop));
    if (edges_ % rows != 0) describe_block(share, edges_ % rows, *loop);
    loops.back().loop = loop;
  }
  return loops;
}

std::set<size_t> EdgeGroup::needed_by(const std::vector<size_t>& share) const {
  std::set<size_t> needed(share.begin(), share.end());
  for (auto member = members_.rbegin(); member != members_.rend(); ++member) {
    for (const Ref& input : graph_.steps[member->first].inputs) {
      if (needed.contains(member->first) && is_inside(input))
        needed.insert(producers_[input.value()]);
    }
  }
  return needed;
}

// Adds a block's graph to the loop, and returns the step, which is the same for any `rows`.
Step EdgeGroup::describe_block(const std::vector<size_t>& share, int64_t rows,
                               EdgeLoop& loop) const {
  Step joined{.kind = Step::Kind::kEdges, .context = graph_.steps[share.back()].context};
  Graph& block = loop.graphs.emplace_back();
  loop.is_divided.clear();
  loop.sinks.clear();
  std::map<uint32_t, uint32_t> renamed;
  const auto own = [&](const Ref& input, Reading reading) -> Ref {
    if (input.value() == 0) return input;
    const Ref all = by_rows(input, reading);
    if (is_inside(all))
      return by_rows({with_rows(all, rows), renamed[all.value()], all.offset()}, reading);
    const bool divides = reading != Reading::kWhole;
    if (!divides && graph_[all].origin == Origin::kConstant)
      return all.moved(block.add(graph_[all]));
    const View part = divides ? EdgeLoop::copy_of_rows(all, rows) : View(all);
    const auto [below, from] = footprint_of(part);
    size_t place = 0;
    while (place < joined.inputs.size() &&
           !(joined.inputs[place] == all && loop.is_divided[place] == divides))
      ++place;
    if (place == joined.inputs.size()) {
      block.arguments.push_back(block.add({Origin::kArgument, part.dtype, {}, below + from}));
      joined.inputs.push_back(all);
      loop.is_divided.push_back(divides);
    }
    return by_rows({part, block.arguments[place], below}, reading);
  };
  for (const size_t number : needed_by(share)) {
    const Role& role = members_.at(number);
    if (role.kind == Kind::kScattered) continue;
    Step& step = block.steps.emplace_back(graph_.steps[number]);
    step.is_users = false;
    for (size_t i = 0; i < step.inputs.size(); ++i)
      step.inputs[i] = own(step.inputs[i], role.inputs[i]);
    Ref& out = step.outputs[0].ref;
    const uint32_t whole = out.value();
    out = block.add_like(role.kind == Kind::kStored ? with_rows(out, rows) : View(out));
    renamed[whole] = out.value();
  }
  for (const size_t number : share) {
    const Step& step = graph_.steps[number];
    const Kind kind = members_.at(number).kind;
    const Ref& out = step.outputs[0].ref;
    const Ref result = kind == Kind::kSummed
                           ? out.moved(renamed[out.value()])
                           : own(kind == Kind::kStored ? out : step.inputs[2], Reading::kRows);
    const auto place = std::ranges::find(block.results, result) - block.results.begin();
    if (place == std::ssize(block.results)) block.results.push_back(result);
    loop.sinks.push_back({kind, static_cast<size_t>(place), joined.inputs.size()});
    joined.outputs.push_back({out});
    if (kind != Kind::kScattered) continue;
    joined.inputs.insert(joined.inputs.end(), step.inputs.begin(), step.inputs.begin() + 2);
    loop.indices = joined.inputs.size() - 1;
    loop.nodes = out.shape[0];
  }
  return joined;
}

}  // namespace ferrule::impl::program
