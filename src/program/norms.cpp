// A batch norm with constant statistics is a scale and a shift for each channel. The scale goes
// into the weights of the convolution or product before it, and the shift into its bias. Both are
// steps of batch_norm_inference itself, which the folding of constants then runs.
#include "generated/norms.h"
#include "core/generated/ids.h"
#include "generated/convolution.h"
#include "generated/products.h"
#include "ops/elementwise/fused.h"
#include "program/passes.h"
#include "program/steps.h"

namespace ferrule::impl::program {
namespace {

class NormFolder {
 public:
  explicit NormFolder(Graph& graph)
      : graph_(graph),
        uses_(count_uses(graph)),
        producers_(graph.values.size(), SIZE_MAX),
        is_constant_(graph.values.size()),
        added_(graph.steps.size()) {}

  void run() {
    for (size_t value = 0; value < is_constant_.size(); ++value)
      is_constant_[value] = value == 0 || graph_.values[value].origin == Origin::kConstant;
    for (size_t number = 0; number < graph_.steps.size(); ++number) {
      Step& step = graph_.steps[number];
      if (step.is(id::kBatchNormInference)) fold(step);
      if (step.kind != Step::Kind::kOp || step.outputs.size() != 1 || step.outputs[0].base != 0 ||
          graph_.writes_external(step))
        continue;
      producers_[step.outputs[0].ref.value()] = number;
      is_constant_[step.outputs[0].ref.value()] =
          (step.is(id::kAstype) || step.is(id::kCopy)) && is_constant_[step.inputs[0].value()];
    }
    std::deque<Step> steps;
    for (size_t number = 0; number < added_.size(); ++number) {
      std::ranges::move(added_[number], std::back_inserter(steps));
      steps.push_back(std::move(graph_.steps[number]));
    }
    graph_.steps = std::move(steps);
  }

 private:
  // The step whose whole result this is, if nothing else reads that.
  Step* sole_source(const Ref& ref) {
    const size_t number = producers_[ref.value()];
    const bool fits =
        number != SIZE_MAX && uses_[ref.value()] == 1 && graph_.steps[number].outputs[0].ref == ref;
    return fits ? &graph_.steps[number] : nullptr;
  }

  // The axis of its weight along which the result's axis 1 runs, or -1.
  static int channel_axis(const Step& product) {
    if (product.is(id::kLinear)) return product.inputs[0].rank() == 2 ? 0 : -1;
    if (!is_convolution(product) || product.inputs[0].rank() != product.inputs[1].rank()) return -1;
    if (product.is(id::kConv1d) || product.is(id::kConv2d)) return 0;
    return product.inputs[1].shape[1] == product.outputs[0].ref.shape[1] ? 1 : -1;
  }

  void fold(Step& norm) {
    Step* product = sole_source(norm.inputs[0]);
    if (product != nullptr && product->is(id::kAstype) && is_half(product->inputs[0].dtype))
      product = sole_source(product->inputs[0]);
    // The new steps come before the product, and so must what they read.
    const auto is_known = [&](const Ref& ref) {
      return graph_[ref].origin == Origin::kConstant || ref.is_absent();
    };
    const int axis = product == nullptr ? -1 : channel_axis(*product);
    if (axis < 0 || activation_of(*product->op, product->params).kind == FERRULE_KIND_CHOICE ||
        !product->outputs[0].ref.device.is_host() ||
        norm.context->backends[0] != Backend::kNative ||
        !is_constant_[product->inputs[1].value()] || !is_constant_[product->inputs[2].value()] ||
        !std::all_of(norm.inputs.begin() + 1, norm.inputs.end(), is_known))
      return;
    std::vector<Step>& steps = added_[producers_[product->outputs[0].ref.value()]];
    const auto add = [&](OpId op, std::vector<Ref> inputs, const Params& params) {
      Step step{.op = &op_of(op),
                .context = norm.context,
                .params = KeptParams(params),
                .inputs = std::move(inputs)};
      Call call(*step.op, *step.context);
      describe_unseen(step, call);
      step.outputs.push_back({graph_.add_like(call.result)});
      return steps.emplace_back(std::move(step)).outputs[0].ref;
    };
    const auto as = [&](const Ref& x, DType dtype) {
      return x.dtype == dtype ? x : add(id::kAstype, {x}, AstypeParams{dtype});
    };
    // The norm on a tensor whose channels are along that axis.
    const auto normalised = [&](const Ref& x, int channels, const Ref& shift, const Ref& mean,
                                DType dtype) {
      const Ref wide = as(x, norm.inputs[0].dtype);
      const Ref batch(channels == 0 ? wide.with_new_axis(0) : View(wide), wide.value(),
                      wide.offset());
      const Ref y = add(id::kBatchNormInference,
                        {batch, norm.inputs[1], shift, mean, norm.inputs[4]}, norm.params);
      return as({channels == 0 ? y.without_axis(0) : View(y), y.value(), 0}, dtype);
    };
    const auto zero = std::make_shared<Array>(scalar(norm.inputs[0].dtype, 0));
    const Ref zeros(
        zero->broadcast_to(norm.inputs[3].shape),
        graph_.add({Origin::kConstant, zero->dtype, {}, 1, zero->as<std::byte>(), zero}), 0);
    Ref& weight = product->inputs[1];
    Ref& bias = product->inputs[2];
    weight = normalised(weight, axis, {View::absent(), 0, 0}, zeros, weight.dtype);
    bias = normalised(bias.is_absent() ? zeros : bias, 0, norm.inputs[2], norm.inputs[3],
                      product->outputs[0].ref.dtype);
    const std::vector<Output> outputs = norm.outputs;
    norm = copy_step(*norm.context, norm.inputs[0], outputs[0].ref);
    norm.outputs = outputs;
  }

  Graph& graph_;
  std::vector<int> uses_;
  std::vector<size_t> producers_;
  std::vector<bool> is_constant_;  // Or a copy of one, perhaps in another dtype.
  std::vector<std::vector<Step>> added_;
};

}  // namespace

void fold_batch_norms(Graph& graph) {
  const auto is_norm = [](const Step& step) { return step.is(id::kBatchNormInference); };
  if (std::ranges::none_of(graph.steps, is_norm)) return;
  NormFolder(graph).run();
  drop_repeated_steps(graph);
  drop_dead_steps(graph);
}

}  // namespace ferrule::impl::program
