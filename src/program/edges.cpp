// Finds message passing: rows that are gathered, worked on one by one, and scattered or summed.
// From a large gather or scatter a group grows along the values that have a row for each edge, as
// long as nothing outside it both needs it and is needed by it. The group then becomes one EdgeLoop
// for each index that it scatters by, which computes again what it shares with the others.
#include <map>
#include <set>

#include "core/dispatch.h"
#include "generated/movement.h"
#include "generated/products.h"
#include "generated/reductions.h"
#include "ops/graphs/messages.h"
#include "ops/reductions/reduction.h"
#include "program/edge_loop.h"
#include "program/passes.h"
#include "program/steps.h"

namespace ferrule::impl::program {
namespace {

// Of a block's widest value. A few such fit a 512 KiB L2.
constexpr int64_t kBlockBytes = 64 << 10;
constexpr int64_t kFewestRows = 96;  // That repay packing a weight.
constexpr int64_t kFewestBlocks = 32;
// With more multiplications for each edge, storing rows costs less than computing them twice.
constexpr int64_t kMostRepeatedWeight = 32 * 64;

using Kind = EdgeLoop::Sink::Kind;

// How a step reads an input.
enum class Reading : uint8_t { kWhole, kRows, kColumns, kIndices };

struct Role {
  bool is_by_edge(size_t input) const {
    return inputs[input] == Reading::kRows || inputs[input] == Reading::kColumns;
  }

  int64_t edges = 0;  // 0 if the step cannot be in a loop.
  Kind kind = Kind::kStored;
  std::vector<Reading> inputs = {};
};

View with_rows(View view, int64_t rows) {
  view.shape[0] = rows;
  return view;
}

Ref by_rows(const Ref& input, Reading reading) {
  return reading == Reading::kColumns ? Ref(input.transposed(), input.value(), input.offset())
                                      : input;
}

// The ways in which a described call has a row for each edge.
std::vector<Role> roles_of_call(const Step& step, const Call& call) {
  using enum Reading;
  const std::vector<Ref>& in = step.inputs;
  const Ref& out = step.outputs[0].ref;
  if (step.is(id::kTake) || step.is(id::kScatterAdd)) {
    const IntParam axis = call.params.as<TakeParams>().axis;
    if (!axis.is_given() || in[0].rank() == 0 || axis % in[0].rank() != 0 || in[1].rank() != 1)
      return {};
    const int64_t edges = in[1].shape[0];
    if (step.is(id::kTake)) return {{edges, Kind::kStored, {kWhole, kIndices}}};
    if (!is_single_or_double(out.dtype) || in[2].dtype != out.dtype || !out.is_contiguous() ||
        in[2].shape != with_rows(out, edges).shape ||
        std::max(edges, out.shape[0]) > kMostGraphItems)
      return {};
    return {{edges, Kind::kScattered, {kWhole, kIndices, kRows}}};
  }
  if (in[0].rank() == 0) return {};
  if (step.is(id::kConcatenate)) {
    const IntParam axis = call.params.as<ConcatenateParams>().axis;
    if (!axis.is_given() || axis % out.rank() == 0) return {};
    return {{out.shape[0], Kind::kStored, std::vector(in.size(), kRows)}};
  }
  if (step.is(id::kSum) && is_single_or_double(out.dtype))
    return {
        {in[0].shape[0], (reduced_axes(call) & 1) != 0 ? Kind::kSummed : Kind::kStored, {kRows}}};
  if (step.is(id::kSumTo)) {  // Its shape attribute must not have the edges.
    const bool drops_edges = out.rank() < in[0].rank() || (out.shape[0] == 1 && in[0].shape[0] > 1);
    if (!drops_edges || !is_single_or_double(out.dtype)) return {};
    return {{in[0].shape[0], Kind::kSummed, {kRows}}};
  }
  if (step.is(id::kSum) || in[0].rank() < 2 || in[1].rank() != 2) return {};
  if (step.is(id::kLinear)) return {{out.shape[0], Kind::kStored, {kRows, kWhole, kWhole}}};
  std::vector<Role> roles = {{out.shape[0], Kind::kStored, {kRows, kWhole}}};
  if (in[0].rank() == 2 && is_single_or_double(out.dtype))  // A weight's gradient.
    roles.push_back({in[1].shape[0], Kind::kSummed, {kColumns, kRows}});
  return roles;
}

Role role_of(const Graph& graph, const Step& step, int64_t edges) {
  if (step.kind != Step::Kind::kOp || step.outputs.size() != 1 || !step.variables.empty() ||
      step.inputs.empty())
    return {};
  const Ref& out = step.outputs[0].ref;
  const auto is_unusual = [](const Ref& ref) {
    return ref.is_sparse() || ref.size() == 0 || !ref.device.is_host();
  };
  if (step.outputs[0].base != 0 || graph[out].origin != Origin::kComputed || !graph.covers(out) ||
      is_unusual(out) || std::ranges::any_of(step.inputs, is_unusual))
    return {};
  std::vector<Role> roles;
  if (can_be_link(graph, step) && out.rank() > 0) {
    Role& role = roles.emplace_back(Role{out.shape[0]});
    for (const Ref& input : step.inputs) {
      const bool has_rows = input.rank() == out.rank() && input.shape[0] == role.edges;
      role.inputs.push_back(has_rows ? Reading::kRows : Reading::kWhole);
    }
  } else if (std::ranges::any_of(std::array{id::kTake, id::kScatterAdd, id::kConcatenate, id::kSum,
                                            id::kSumTo, id::kLinear, id::kMatmul},
                                 [&](OpId op) { return step.is(op); })) {
    Call call(*step.op, *step.context);
    describe_unseen(step, call);
    const std::optional<Choice> choice = choose_unseen(call);
    if (choice && choice->backend == Backend::kNative) roles = roles_of_call(step, call);
  }
  for (const Role& role : roles) {
    if (role.edges == edges && (role.kind != Kind::kStored || out.strides[0] == out.size() / edges))
      return role;
  }
  return {};
}

class Group {
 public:
  Group(const Graph& graph, int64_t edges)
      : graph_(graph), edges_(edges), producers_(graph.values.size(), SIZE_MAX) {
    for (size_t number = 0; number < graph.steps.size(); ++number) {
      for (const Output& output : graph.steps[number].outputs) {
        if (!graph[output.ref].is_external()) producers_[output.ref.value()] = number;
      }
    }
  }

  void grow_from(size_t seed) {
    for (std::deque<size_t> waiting = {seed}; !waiting.empty(); waiting.pop_front()) {
      const size_t number = waiting.front();
      if (members_.contains(number)) continue;
      const Step& step = graph_.steps[number];
      const Role role = role_of(graph_, step, edges_);
      if (role.edges == 0) continue;
      members_[number] = role;
      if (!is_sound()) {
        members_.erase(number);
        continue;
      }
      for (size_t i = 0; i < step.inputs.size(); ++i) {
        const size_t producer = producers_[step.inputs[i].value()];
        if (role.is_by_edge(i) && producer != SIZE_MAX) waiting.push_back(producer);
      }
      const uint32_t made = step.outputs[0].ref.value();
      for (size_t later = number + 1; role.kind == Kind::kStored && later < graph_.steps.size();
           ++later) {
        if (std::ranges::count(graph_.steps[later].inputs, made, &Ref::value) > 0)
          waiting.push_back(later);
      }
    }
    drop_costly_scatters();
  }

  // The graph's steps with loops in the place of the members, if that is worth it.
  std::optional<std::deque<Step>> rewritten() const {
    const std::vector<Step> loops = joined();
    if (loops.empty()) return std::nullopt;
    const std::vector<bool> is_later = dependents();
    const size_t last = members_.rbegin()->first;
    std::deque<Step> steps;
    for (size_t number = 0; number < last; ++number) {
      if (!members_.contains(number) && !is_later[number]) steps.push_back(graph_.steps[number]);
    }
    for (const auto& [number, role] : members_) {
      if (std::ranges::count(role.inputs, Reading::kIndices) > 0)
        reduce_to_check(steps.emplace_back(graph_.steps[number]));
    }
    steps.insert(steps.end(), loops.begin(), loops.end());
    for (size_t number = 0; number < graph_.steps.size(); ++number) {
      if (number > last || is_later[number]) steps.push_back(graph_.steps[number]);
    }
    return steps;
  }

 private:
  bool is_inside(const Ref& ref) const { return members_.contains(producers_[ref.value()]); }

  bool scatter_alike(size_t one, size_t other) const {
    const Step& a = graph_.steps[one];
    const Step& b = graph_.steps[other];
    return a.inputs[1] == b.inputs[1] && a.inputs[0].shape[0] == b.inputs[0].shape[0];
  }

  // One for each index.
  std::vector<size_t> scatters() const {
    std::vector<size_t> found;
    for (const auto& [number, role] : members_) {
      const auto is_alike = [&, own = number](size_t other) { return scatter_alike(own, other); };
      if (role.kind == Kind::kScattered && std::ranges::none_of(found, is_alike))
        found.push_back(number);
    }
    return found;
  }

  // Those of rows that exist anyway, and beside a large product those by a second index.
  void drop_costly_scatters() {
    const auto drop_unless = [&](const auto& stays) {
      std::erase_if(members_, [&](const auto& member) {
        return member.second.kind == Kind::kScattered && !stays(member.first);
      });
    };
    drop_unless([&](size_t number) { return is_inside(graph_.steps[number].inputs[2]); });
    const bool is_costly = std::ranges::any_of(members_, [&](const auto& member) {
      const Step& step = graph_.steps[member.first];
      return (step.is(id::kLinear) || step.is(id::kMatmul)) &&
             member.second.kind == Kind::kStored && step.inputs[1].size() > kMostRepeatedWeight;
    });
    if (const std::vector<size_t> all = scatters(); is_costly && !all.empty())
      drop_unless([&](size_t number) { return scatter_alike(number, all[0]); });
  }

  // The other steps that need something of the members.
  std::vector<bool> dependents() const {
    std::vector<bool> found(graph_.steps.size());
    for (size_t number = members_.begin()->first; number < members_.rbegin()->first; ++number) {
      if (members_.contains(number)) continue;
      const auto note = [&](uint32_t value) {
        const size_t producer = producers_[value];
        if (producer != SIZE_MAX && (found[producer] || members_.contains(producer)))
          found[number] = true;
      };
      Step::for_each_read(graph_.steps[number], [&](const Ref& ref) { note(ref.value()); });
      for (const Output& output : graph_.steps[number].outputs) note(output.base);
    }
    return found;
  }

  bool is_sound() const {
    for (size_t number = members_.begin()->first; number < members_.rbegin()->first; ++number) {
      const Step& step = graph_.steps[number];
      if (step.kind == Step::Kind::kGuard || graph_.writes_external(step)) return false;
    }
    const std::vector<bool> is_later = dependents();
    for (const auto& [number, role] : members_) {
      const Step& step = graph_.steps[number];
      for (size_t i = 0; i < step.inputs.size(); ++i) {
        const size_t producer = producers_[step.inputs[i].value()];
        if (producer != SIZE_MAX && is_later[producer]) return false;
        if (!members_.contains(producer)) continue;
        if (!role.is_by_edge(i) || members_.at(producer).kind != Kind::kStored) return false;
        const Ref rows = by_rows(step.inputs[i], role.inputs[i]);
        const int64_t row = graph_[rows].count / edges_;
        if (rows.strides[0] != row ||
            rows.offset() + footprint_of(with_rows(rows, 1)).from_first > row)
          return false;
      }
    }
    return true;
  }

  std::vector<Step> joined() const {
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

  std::set<size_t> needed_by(const std::vector<size_t>& share) const {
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
  Step describe_block(const std::vector<size_t>& share, int64_t rows, EdgeLoop& loop) const {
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

  const Graph& graph_;
  int64_t edges_;
  std::vector<size_t> producers_;
  std::map<size_t, Role> members_;
};

// The number of rows that a gather or a scatter moves, if those are large; otherwise 0.
int64_t edges_of(const Step& step) {
  if (!step.is(id::kTake) && !step.is(id::kScatterAdd)) return 0;
  const Ref& rows = step.is(id::kTake) ? step.outputs[0].ref : step.inputs[2];
  const bool is_large = rows.size() * item_bytes(rows.dtype) >= kFewestBlocks * kBlockBytes;
  return is_large && step.inputs[1].rank() == 1 ? step.inputs[1].shape[0] : 0;
}

}  // namespace

void loop_over_edges(Graph& graph) {
  for (size_t number = 0; number < graph.steps.size();) {
    std::optional<std::deque<Step>> steps;
    if (const int64_t edges = edges_of(graph.steps[number]); edges > 0) {
      Group group(graph, edges);
      group.grow_from(number);
      steps = group.rewritten();
    }
    if (steps) graph.steps = std::move(*steps);
    number = steps ? 0 : number + 1;
  }
}

}  // namespace ferrule::impl::program
