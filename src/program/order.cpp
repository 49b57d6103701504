// The passes that settle when steps run and which buffers they write.
#include <numeric>

#include "program/passes.h"

namespace ferrule::impl::program {
namespace {

void write_in_place(Graph& graph, const Context& context) {
  std::vector<size_t> last_use(graph.values.size());
  for (size_t number = 0; number < graph.steps.size(); ++number) {
    Step::for_each_read(graph.steps[number],
                        [&](const Ref& ref) { last_use[ref.value()] = number; });
    for (const Output& output : graph.steps[number].outputs) last_use[output.base] = number;
  }
  for (const Ref& result : graph.results) last_use[result.value()] = SIZE_MAX;
  std::vector<uint32_t> buffer(graph.values.size());  // The value whose memory each one uses.
  std::iota(buffer.begin(), buffer.end(), 0);
  std::deque<Step> steps;
  for (size_t number = 0; number < graph.steps.size(); ++number) {
    Step& step = graph.steps[number];
    for (Output& output : step.outputs) {
      const uint32_t base = std::exchange(output.base, 0);
      if (base == 0) continue;
      // An optimizer's other inputs must not share memory with those that it updates.
      const bool is_shared =
          step.op->info.output_count == 0 && std::ranges::count(step.inputs, base, &Ref::value) > 1;
      if (graph.values[base].origin == Origin::kComputed && last_use[base] == number &&
          !is_shared) {
        output.ref.symbol = buffer[output.ref.value()] = buffer[base];
      } else {
        steps.push_back(
            copy_step(context, graph.whole(buffer[base]), graph.whole(output.ref.value())));
      }
    }
    Step::for_each_read(step, [&](Ref& ref) { ref.symbol = buffer[ref.value()]; });
    steps.push_back(std::move(step));
  }
  for (Ref& result : graph.results) result.symbol = buffer[result.value()];
  graph.steps = std::move(steps);
}

void separate_results(Graph& graph, const Context& context) {
  std::vector<bool> is_taken(graph.values.size());
  for (Ref& result : graph.results) {
    const Value& value = graph[result];
    const bool is_own = value.origin == Origin::kComputed && !is_taken[result.value()] &&
                        result.size() == value.count && result.has_no_gaps();
    is_taken[result.value()] = true;
    if (is_own) continue;
    const Ref own = graph.add_like(packed_like(result));
    graph.steps.push_back(copy_step(context, result, own));
    result = own;
  }
}

}  // namespace

// The recording has refused a guard that depends on a write, so none of these steps does.
void hoist_guards(Graph& graph) {
  if (std::ranges::count(graph.steps, Step::Kind::kGuard, &Step::kind) == 0) return;
  std::vector<bool> is_needed(graph.values.size());
  std::deque<Step> early;
  std::deque<Step> late;
  for (; !graph.steps.empty(); graph.steps.pop_back()) {
    Step& step = graph.steps.back();
    const bool is_early =
        step.kind == Step::Kind::kGuard ||
        std::ranges::any_of(step.outputs, [&](const Output& output) {
          return is_needed[output.ref.value()] && !graph[output.ref].is_external();
        });
    if (is_early) {
      Step::for_each_read(step, [&](const Ref& ref) { is_needed[ref.value()] = true; });
      for (const Output& output : step.outputs) is_needed[output.base] = true;
    }
    (is_early ? early : late).push_front(std::move(step));
  }
  std::ranges::move(late, std::back_inserter(early));
  graph.steps = std::move(early);
}

void assign_buffers(Graph& graph, const Context& context) {
  write_in_place(graph, context);
  separate_results(graph, context);
}

}  // namespace ferrule::impl::program
