// Finds message passing: rows that are gathered, worked on one by one, and scattered or summed.
// From a large gather or scatter a group grows along the values that have a row for each edge, as
// long as nothing outside it both needs it and is needed by it.
#include "core/dispatch.h"
#include "generated/movement.h"
#include "generated/products.h"
#include "generated/reductions.h"
#include "ops/graphs/messages.h"
#include "ops/reductions/reduction.h"
#include "program/edge_group.h"
#include "program/passes.h"
#include "program/steps.h"

namespace ferrule::impl::program {
namespace {

// With more multiplications for each edge, storing rows costs less than computing them twice.
constexpr int64_t kMostRepeatedWeight = 32 * 64;

using Kind = EdgeLoop::Sink::Kind;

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

class Group : EdgeGroup {
 public:
  Group(const Graph& graph, int64_t edges) : EdgeGroup(graph, edges) {}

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
    const std::vector<Step> loops = as_loops();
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
};

// The number of rows that a gather or a scatter moves, if those are large; otherwise 0.
int64_t edges_of(const Step& step) {
  if (!step.is(id::kTake) && !step.is(id::kScatterAdd)) return 0;
  const Ref& rows = step.is(id::kTake) ? step.outputs[0].ref : step.inputs[2];
  const bool is_large =
      rows.size() * item_bytes(rows.dtype) >= EdgeGroup::kFewestBlocks * EdgeGroup::kBlockBytes;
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
