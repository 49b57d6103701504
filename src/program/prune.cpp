// The passes that make a graph smaller.
#include <string>
#include <unordered_map>

#include "core/generated/ids.h"
#include "generated/movement.h"
#include "program/passes.h"
#include "program/steps.h"

namespace ferrule::impl::program {
namespace {

class Signature {
 public:
  // With `by_values` it also names the inputs' values and the context, in this graph.
  Signature(const Step& step, bool by_values) {
    if (by_values) add(step.context.get());
    add(step.kind, step.op);
    for (const Param& param : step.params.slots) {
      add(param.kind);
      if (param.is_variable) continue;
      const auto bytes = static_cast<size_t>(param.count) * sizeof(int64_t);
      if (param.kind == FERRULE_KIND_INTS || param.kind == FERRULE_KIND_FLOATS) {
        add(param.count);
        if (bytes > 0) text.append(reinterpret_cast<const char*>(param.value.ints), bytes);
      } else if (param.is_given()) {
        param.kind == FERRULE_KIND_CHOICE ? add(param.choice_index) : add(param.value);
      }
    }
    for (const Variable& variable : step.variables) add(variable.slot, variable.ref.value());
    for (const Ref& input : step.inputs) {
      add(by_values ? input.value() : 0, input.flags, input.pattern);
      add_layout(input);
    }
    for (const Output& output : step.outputs) add_layout(output.ref);
  }

  std::string text;

 private:
  template <class... Item>
  void add(const Item&... items) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a pointer stands for what it points to.
    (text.append(reinterpret_cast<const char*>(&items), sizeof items), ...);
  }

  void add_layout(const Ref& ref) {
    add(ref.dtype, ref.device.type, ref.device.id, ref.rank(), ref.value() == 0 ? 0 : ref.offset());
    for (int axis = 0; axis < ref.rank(); ++axis)
      add(ref.shape[axis], ref.shape[axis] == 1 ? 0 : ref.strides[axis]);
  }
};

class Repeats {
 public:
  explicit Repeats(Graph& graph) : graph_(graph), writes_(graph), values_(graph.values.size()) {
    for (size_t number = 0; number < graph.steps.size(); ++number) {
      const Step& step = graph.steps[number];
      Step::for_each_read(step, [&](const Ref& ref) { values_[ref.value()].last_use = number; });
      for (const Output& output : step.outputs) values_[output.base].is_base = true;
    }
    for (const Ref& result : graph.results) values_[result.value()].last_use = graph.steps.size();
  }

  void drop() {
    std::vector<bool> is_dropped(graph_.steps.size());
    for (size_t number = 0; number < is_dropped.size(); ++number) {
      Step& step = graph_.steps[number];
      const bool is_elementwise =
          step.kind == Step::Kind::kOp && op_of(step.op->forward).elementwise;
      Step::for_each_read(step, [&](Ref& ref) { redirect(ref, is_elementwise); });
      for (Output& output : step.outputs) {
        if (const uint32_t same = values_[output.base].same_as; same != 0) output.base = same;
      }
      if (graph_.writes_external(step) || std::ranges::any_of(step.outputs, &Output::base))
        continue;
      is_dropped[number] = is_needless_copy(step, number) || is_repeat(step, number);
    }
    for (Ref& result : graph_.results) redirect(result, false);
    erase_steps(graph_, is_dropped);
  }

 private:
  struct Known {
    size_t last_use = 0;
    bool is_base = false;
    uint32_t same_as = 0;  // The value that has its elements, from `shift` on.
    int64_t shift = 0;
    const Step* spreads = nullptr;  // The step that made it by copying a broadcast view.
    const Step* widens = nullptr;   // The one that made it from 16-bit floats.
  };

  void redirect(Ref& ref, bool takes_any_strides) const {
    if (const Known& known = values_[ref.value()]; known.same_as != 0)
      ref = ref.moved(known.same_as, known.shift);
    const Step* copy = values_[ref.value()].spreads;
    if (takes_any_strides && copy != nullptr && !ref.is_sparse() && ref == copy->outputs[0].ref)
      ref = copy->inputs[0];
  }

  bool is_needless_copy(const Step& step, size_t number) {
    // As when a cache of keys is filled for the first time.
    const bool joins_one = step.is(id::kConcatenate) && step.inputs.size() == 1 &&
                           step.inputs[0].shape == step.outputs[0].ref.shape;
    if (!step.is(id::kCopy) && !step.is(id::kAstype) && !joins_one) return false;
    const Ref& to = step.outputs[0].ref;
    Known& known = values_[to.value()];
    const Step* widening = values_[step.inputs[0].value()].widens;
    const bool undoes_it = widening != nullptr && widening->outputs[0].ref == step.inputs[0] &&
                           widening->inputs[0].dtype == to.dtype;
    const Ref& from = (undoes_it ? *widening : step).inputs[0];
    if (is_half(from.dtype) && is_single_or_double(to.dtype) && !graph_[from].is_external())
      known.widens = &step;
    if (from.dtype != to.dtype || from.device != to.device ||
        writes_.may_change(from.value(), number, known.last_use))
      return false;
    if (!same_layout(from, to)) {
      if (from.distinct().size() < from.size() && !from.is_sparse() && !graph_[from].is_external())
        known.spreads = &step;
      return false;
    }
    // A step that changes part of a value would otherwise have to copy all of it.
    const bool is_whole =
        graph_[from].origin == Origin::kComputed && graph_[from].count == graph_[to].count;
    if (!is_whole && (known.is_base || values_[from.value()].is_base)) return false;
    known.same_as = from.value();
    known.shift = from.offset() - to.offset();
    return true;
  }

  bool is_repeat(const Step& step, size_t number) {
    const auto [earlier, is_new] = seen_.try_emplace(Signature(step, true).text, number);
    if (is_new) return false;
    if (writes_.may_change_inputs(step, earlier->second, number)) {
      earlier->second = number;
      return false;
    }
    for (size_t i = 0; i < step.outputs.size(); ++i)
      values_[step.outputs[i].ref.value()].same_as =
          graph_.steps[earlier->second].outputs[i].ref.value();
    return true;
  }

  Graph& graph_;
  Writes writes_;
  std::vector<Known> values_;
  std::unordered_map<std::string, size_t> seen_;
};

}  // namespace

Writes::Writes(const Graph& graph) : graph_(graph) {
  for (size_t number = 0; number < graph.steps.size(); ++number) {
    for (const Output& output : graph.steps[number].outputs) {
      if (graph[output.ref].is_external()) writes_.emplace_back(number, output.ref.value());
    }
  }
}

bool Writes::may_change(uint32_t value, size_t first, size_t last) const {
  if (!graph_.values[value].is_external()) return false;
  auto write = std::ranges::lower_bound(writes_, std::pair(first, uint32_t{0}));
  for (; write != writes_.end() && write->first <= last; ++write) {
    if (graph_.may_alias(value, write->second)) return true;
  }
  return false;
}

bool Writes::may_change_inputs(const Step& step, size_t first, size_t last) const {
  bool may = false;
  Step::for_each_read(step,
                      [&](const Ref& ref) { may = may || may_change(ref.value(), first, last); });
  return may;
}

void erase_steps(Graph& graph, const std::vector<bool>& is_dropped) {
  size_t kept = 0;
  for (size_t number = 0; number < is_dropped.size(); ++number) {
    if (is_dropped[number]) continue;
    if (kept != number) graph.steps[kept] = std::move(graph.steps[number]);
    ++kept;
  }
  graph.steps.resize(kept);
}

bool reduce_to_check(Step& step) {
  const bool is_sparse = std::ranges::any_of(step.inputs, &View::is_sparse);
  if ((is_sparse ? step.op->sparse : step.op->dense).rule->check_elements == nullptr) return false;
  bool has_indices = false;
  for (Ref& input : step.inputs) {
    if (is_floating(input.dtype)) input = input.moved(0);
    has_indices |= input.value() != 0;
  }
  step.kind = Step::Kind::kCheck;
  step.outputs.clear();
  return has_indices;
}

void drop_dead_steps(Graph& graph) {
  std::vector<bool> is_needed(graph.values.size());
  std::vector<bool> is_dropped(graph.steps.size());
  for (const Ref& result : graph.results) is_needed[result.value()] = true;
  for (size_t number = graph.steps.size(); number-- > 0;) {
    Step& step = graph.steps[number];
    const bool is_live = step.kind != Step::Kind::kOp || graph.writes_external(step) ||
                         std::ranges::any_of(step.outputs, [&](const Output& output) {
                           return is_needed[output.ref.value()];
                         });
    // An eager call would report indices that are out of range.
    is_dropped[number] = !is_live && !(step.is_users && reduce_to_check(step));
    if (is_dropped[number]) continue;
    Step::for_each_read(step, [&](const Ref& ref) { is_needed[ref.value()] = true; });
    for (const Output& output : step.outputs) is_needed[output.base] = true;
  }
  erase_steps(graph, is_dropped);
}

void drop_repeated_steps(Graph& graph) { Repeats(graph).drop(); }

std::string signature_of(const Step& step) { return Signature(step, false).text; }

}  // namespace ferrule::impl::program
