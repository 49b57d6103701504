// Reverse mode: the steps that depend on an input are visited from the last to the first, and each
// op's rule records its gradients. Forward mode is reverse mode twice, since a pullback is linear
// in its cotangents: the gradient of the gradients, by those, is the Jacobian times a vector.
// Nothing reads the stand-in cotangents afterwards, so the first sweep is dropped with the dead
// steps.
#include "program/sweep.h"

#include "core/gradient.h"
#include "ops/sparse/batches.h"
#include "program/cotangents.h"
#include "program/steps.h"

namespace ferrule::impl::program {
namespace {

// A back end that has an op need not have all that its higher derivatives are made of.
Context lenient(Context context) {
  context.strict = false;
  if (std::ranges::count(context.backends, Backend::kNative) == 0)
    context.backends.push_back(Backend::kNative);
  return context;
}

bool is_any_given(std::span<const View> views) {
  return !std::ranges::all_of(views, &View::is_absent);
}

class Sweep {
 public:
  Sweep(Recording& recording, const Region& region)
      : recording_(recording),
        graph_(recording.graph()),
        region_(region),
        sums_(recording),
        is_active_(graph_.values.size()) {
    for (const Ref& input : region.inputs) is_active_[input.value()] = true;
    for (size_t step = region.first_step; step < region.end_step; ++step) mark_outputs(step);
  }

  // Leaves a gradient absent where it is zero.
  std::vector<View> run(std::span<const View> cotangents) {
    for (size_t i = 0; i < cotangents.size(); ++i) {
      const Ref& result = region_.results[i];
      if (cotangents[i].is_absent()) continue;
      if (reads_written(result)) refuse_written();
      if (is_active_[result.value()]) sums_.add(result, cotangents[i]);
    }
    for (size_t step = region_.end_step; step-- > region_.first_step;) visit(step);
    std::vector<View> gradients;
    gradients.reserve(region_.inputs.size());
    for (const Ref& input : region_.inputs) gradients.push_back(sums_.read(input));
    return gradients;
  }

 private:
  // A derivative does not follow values through the caller's memory, and must not take them for
  // constants either.
  bool reads_written(const Ref& ref) const {
    return std::ranges::any_of(
        written_, [&](uint32_t value) { return graph_.may_alias(value, ref.value()); });
  }

  [[noreturn]] static void refuse_written() {
    fail(
        FERRULE_INVALID_ARGUMENT,
        "grad: the result depends on a tensor from outside the function that an op has written to, "
        "and no derivative passes through such a write; use the op's own result, or concatenate");
  }

  void mark_outputs(size_t number) {
    const Step& step = graph_.steps[number];
    bool is_active = false;
    Step::for_each_read(step, [&](const Ref& ref) {
      const bool is_lost = reads_written(ref);
      if (is_lost) after_writes_.push_back(number);
      is_active |= is_lost || is_active_[ref.value()];
    });
    if (is_active && step.kind == Step::Kind::kGuard && is_floating(step.inputs[0].dtype))
      refuse_attribute();
    for (const Output& output : step.outputs) {
      if (!is_floating(output.ref.dtype) || !(is_active || is_active_[output.base])) continue;
      if (graph_[output.ref].is_external()) {
        written_.push_back(output.ref.value());
      } else {
        is_active_[output.ref.value()] = true;
      }
    }
  }

  [[noreturn]] static void refuse_attribute() {
    fail(FERRULE_INVALID_ARGUMENT,
         "grad: a value that is being differentiated was given to unique or as an op's attribute, "
         "which has no gradient");
  }

  void visit(size_t number) {
    const Step& step = graph_.steps[number];
    std::vector<View> cotangents;
    for (const Output& output : step.outputs) {
      cotangents.push_back(sums_.read(output.ref));
      if (output.base != 0 && is_active_[output.base]) sums_.pass_rest(output.ref, output.base);
    }
    if (!is_any_given(cotangents)) return;
    if (std::ranges::binary_search(after_writes_, number)) refuse_written();
    for (const Variable& variable : step.variables) {
      if (is_active_[variable.ref.value()]) refuse_attribute();
    }
    std::vector<bool> wanted;
    wanted.reserve(step.inputs.size());
    for (const Ref& input : step.inputs)
      wanted.push_back(is_active_[input.value()] && input.size() > 0);
    if (std::ranges::count(wanted, true) == 0) return;

    Context context = step.is_users ? *step.context : lenient(*step.context);
    context.recorder = &recording_;
    Call call(*step.op, context);
    if (step.op->info.output_count == 0)
      fail(FERRULE_INVALID_ARGUMENT, call.op.info.name, ": this op has no gradient");
    describe_again(number, call);
    // A plain number is converted on the CPU, and its gradient comes from the tensors' device.
    if (!cotangents[0].is_absent()) call.result.device = cotangents[0].device;
    const Rule& rule = *call.variant->rule;
    if (rule.gradient != nullptr && !cotangents[0].is_absent())
      add_all(step, by_rule(step, call, std::exchange(cotangents[0], View::absent()), wanted));
    if (rule.second_gradient != nullptr && !cotangents[1].is_absent())
      add_all(step,
              by_rule(step, call, std::exchange(cotangents[1], View::absent()), wanted, true));
    if (!is_any_given(cotangents)) return;
    if (rule.composed == nullptr)
      fail(FERRULE_INTERNAL_ERROR, call.op.info.name, ": this op has no gradient");
    context = lenient(context);
    add_all(step, by_composition(step, call, cotangents, wanted));
  }

  void describe_again(size_t number, Call& call) {
    const Step& step = graph_.steps[number];
    describe_step(
        step,
        [&](const Ref& ref) {
          const auto input =
              std::ranges::find(step.inputs, &ref, [](const Ref& item) { return &item; });
          if (input == step.inputs.end()) return recording_.expose(ref);
          return recording_.expose(
              recording_.input_as_read(number, static_cast<size_t>(input - step.inputs.begin())));
        },
        call);
    for (const Variable& variable : step.variables)
      call.params.slots[variable.slot].count =
          static_cast<int32_t>(recording_.expose(variable.ref).symbol);
    if (call.awaits_pattern) call.found(step.outputs[0].ref.pattern_owner);
  }

  std::vector<View> by_rule(const Step& step, const Call& call, const View& cotangent,
                            const std::vector<bool>& wanted, bool of_second = false) {
    const View result = recording_.expose(step.outputs[0].ref);
    const View indices = recording_.expose(step.outputs.back().ref);
    Gradients gradients{.cotangent = cotangent,
                        .result = &result,
                        .wanted = wanted,
                        .of = std::vector<Array>(wanted.size()),
                        .indices = step.outputs.size() == 2 ? &indices : nullptr};
    of_second ? call.variant->rule->second_gradient(call, gradients)
              : differentiate(call, cotangent, gradients);
    std::vector<View> found;
    found.reserve(wanted.size());
    for (size_t i = 0; i < wanted.size(); ++i)
      found.push_back(wanted[i] && gradients.of[i].is_recorded() ? gradients.of[i].values()
                                                                 : View::absent());
    return found;
  }

  // Records the op once more from simpler ones, and sweeps over those.
  std::vector<View> by_composition(const Step& step, Call& call, std::span<const View> cotangents,
                                   const std::vector<bool>& wanted) {
    Region region;
    for (int i = 0; i < call.inputs.size(); ++i) {
      View& input = call.inputs[i];
      if (input.is_recorded()) input = widened(recording_.context(), input);
      if (wanted[static_cast<size_t>(i)])
        input = recording_.expose(region.inputs.emplace_back(recording_.distinguish(input)));
    }
    region.first_step = graph_.steps.size();
    const std::vector<View> results = call.variant->rule->composed(call);
    region.end_step = graph_.steps.size();
    std::vector<View> wide;
    for (size_t i = 0; i < results.size(); ++i) {
      region.results.push_back(
          recording_.resolve(results[i].values().broadcast_to(step.outputs[i].ref.shape)));
      wide.push_back(cotangents[i].is_absent()
                         ? cotangents[i]
                         : View(widened(recording_.context(), cotangents[i].values())));
    }
    const std::vector<View> gradients = Sweep(recording_, region).run(wide);
    std::vector<View> found;
    found.reserve(wanted.size());
    for (auto next = gradients.begin(); const bool is_wanted : wanted)
      found.push_back(is_wanted ? *next++ : View::absent());
    return found;
  }

  void add_all(const Step& step, const std::vector<View>& gradients) {
    for (size_t i = 0; i < gradients.size(); ++i) {
      if (!gradients[i].is_absent()) sums_.add(step.inputs[i], gradients[i]);
    }
  }

  Recording& recording_;
  const Graph& graph_;
  const Region& region_;
  Cotangents sums_;
  std::vector<bool> is_active_;       // For each value: whether it depends on an input.
  std::vector<uint32_t> written_;     // The caller's memory that holds such values,
  std::vector<size_t> after_writes_;  // and the steps that read it.
};

// Each in a buffer of its own, which the caller may write to.
std::vector<View> completed(Recording& recording, std::vector<View> found,
                            std::span<const Ref> models) {
  for (size_t i = 0; i < found.size(); ++i) {
    found[i] = found[i].is_absent() ? zeros_like(recording.context(), models[i])
                                    : copy_of(recording.context(), found[i]);
  }
  return found;
}

}  // namespace

std::vector<View> pull_back(Recording& recording, const Region& region,
                            std::span<const View> cotangents) {
  return completed(recording, Sweep(recording, region).run(cotangents), region.inputs);
}

std::vector<View> push_forward(Recording& recording, const Region& region,
                               std::span<const View> tangents) {
  Region pullback;
  std::vector<View> stand_ins;
  for (const Ref& result : region.results) {
    pullback.inputs.push_back(recording.resolve(zeros_like(recording.context(), result)));
    stand_ins.push_back(is_floating(result.dtype) ? recording.expose(pullback.inputs.back())
                                                  : View::absent());
  }
  pullback.first_step = recording.graph().steps.size();
  const std::vector<View> gradients = Sweep(recording, region).run(stand_ins);
  pullback.end_step = recording.graph().steps.size();
  std::vector<View> seeds;
  for (size_t i = 0; i < gradients.size(); ++i) {
    if (gradients[i].is_absent()) continue;
    pullback.results.push_back(recording.resolve(gradients[i]));
    seeds.push_back(tangents[i]);
  }
  return completed(recording, Sweep(recording, pullback).run(seeds), region.results);
}

}  // namespace ferrule::impl::program
