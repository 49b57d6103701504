// Replaces one step, or two in a row, by one that does the same in less time.
#include <unordered_map>

#include "core/cast.h"
#include "generated/activations.h"
#include "generated/binary.h"
#include "generated/convolution.h"
#include "generated/products.h"
#include "generated/unary.h"
#include "ops/elementwise/fused.h"
#include "program/passes.h"
#include "program/steps.h"

namespace ferrule::impl::program {
namespace {

void become(Step& step, OpId op, std::vector<Ref> inputs, const Params& params = {}) {
  step.op = &op_of(op);
  step.inputs = std::move(inputs);
  step.params = KeptParams(params);
}

class Rewriter {
 public:
  explicit Rewriter(Graph& graph)
      : graph_(graph), writes_(graph), producers_(graph.values.size(), SIZE_MAX) {}

  void run() {
    for (Step& step : graph_.steps) simplify(step);
    uses_ = count_uses(graph_);
    is_dropped_.resize(graph_.steps.size());
    for (number_ = 0; number_ < graph_.steps.size(); ++number_) {
      Step& step = graph_.steps[number_];
      if (step.kind != Step::Kind::kOp || step.outputs.size() != 1 || !is_fresh(step.outputs[0]))
        continue;
      if (step.is(id::kMatmul) && graph_[step.inputs[1]].origin == Origin::kConstant)
        make_linear(step);
      if (step.is(id::kAdd) && !join_bias(step, 0)) join_bias(step, 1);
      join_activation(step);
      producers_[step.outputs[0].ref.value()] = number_;
    }
    erase_steps(graph_, is_dropped_);
  }

 private:
  bool is_fresh(const Output& output) const {
    return output.base == 0 && !graph_[output.ref].is_external();
  }

  bool is_two(const Ref& ref) const {
    return graph_[ref].origin == Origin::kConstant && ref.rank() == 0 && ref.device.is_host() &&
           load_as<double>(ref.dtype, graph_.located(ref).data, 0) == 2;
  }

  void simplify(Step& step) {
    if (step.kind != Step::Kind::kOp || step.context->backends[0] != Backend::kNative) return;
    const std::vector<Ref>& in = step.inputs;
    const Ref& out = step.outputs[0].ref;
    // relu's result tells as much as its argument, which is then needed by nothing else.
    if (step.is(id::kRelu) && is_fresh(step.outputs[0]) && !graph_[in[0]].is_external())
      relus_[in[0].value()] = &step;
    if (step.is(id::kReluBackward)) {
      const auto relu = relus_.find(in[0].value());
      if (relu != relus_.end() && relu->second->inputs[0] == in[0])
        step.inputs[0] = relu->second->outputs[0].ref;
    } else if (step.op->is_backward() && step.op->forward == id::kMultiply &&
               in[2].dtype == out.dtype) {
      become(step, id::kMultiply, {in[2], in[static_cast<size_t>(1 - step.op->operand)]});
    } else if (step.is(id::kPower) && is_two(in[1]) && in[0].dtype == out.dtype) {
      become(step, id::kSquare, {in[0]});
    } else if (step.is(id::kPowerBackwardA) && is_two(in[1]) && in[0].dtype == out.dtype) {
      become(step, id::kSquareBackward, {in[0], in[2]});
    }
  }

  // The step whose whole result this input is, if nothing else reads that and it can wait until
  // now.
  Step* sole_source(const Step& step, size_t input) {
    const Ref& ref = step.inputs[input];
    const size_t number = producers_[ref.value()];
    if (number == SIZE_MAX || uses_[ref.value()] != 1) return nullptr;
    Step& source = graph_.steps[number];
    const bool fits = source.outputs[0].ref == ref && same_layout(ref, step.outputs[0].ref) &&
                      is_single_or_double(ref.dtype) && source.context == step.context &&
                      !writes_.may_change_inputs(source, number, number_);
    return fits ? &source : nullptr;
  }

  void absorb(Step& step, Step& source) {
    is_dropped_[producers_[source.outputs[0].ref.value()]] = true;
    source.outputs = step.outputs;
    step = source;
  }

  static bool is_activated(const Step& step) {
    return activation_of(*step.op, step.params).kind == FERRULE_KIND_CHOICE;
  }

  bool join_bias(Step& step, size_t input) {
    Step* product = sole_source(step, input);
    const Ref bias = step.inputs[1 - input];
    if (product == nullptr || bias.rank() == 0 || bias.size() != bias.shape.back() ||
        product->outputs[0].ref.rank() == 0 ||
        bias.shape.back() != product->outputs[0].ref.shape.back())
      return false;
    make_linear(*product);
    if (!product->is(id::kLinear) || !product->inputs[2].is_absent() || is_activated(*product))
      return false;
    product->inputs[2] = {bias.axes(bias.rank() - 1, bias.rank()), bias.value(), bias.offset()};
    absorb(step, *product);
    return true;
  }

  void join_activation(Step& step) {
    if (std::ranges::count(activation_ops(), OpId{step.op->info.id}) == 0) return;
    Step* product = sole_source(step, 0);
    if (product == nullptr ||
        (step.is(id::kGelu) && step.params.as<GeluParams>().approximate == "tanh"))
      return;
    make_linear(*product);
    // A convolution would make one more pass for any other, where a follower makes none.
    const bool takes_one =
        product->is(id::kLinear) || (is_convolution(*product) && step.is(id::kRelu));
    if (!takes_one || is_activated(*product)) return;
    product->params =
        KeptParams(with_activation(*product->op, product->params, step.op->info.name));
    absorb(step, *product);
  }

  Graph& graph_;
  Writes writes_;
  std::vector<size_t> producers_;
  std::vector<int> uses_;
  std::vector<bool> is_dropped_;
  std::unordered_map<uint32_t, const Step*> relus_;
  size_t number_ = 0;
};

}  // namespace

bool make_linear(Step& step) {
  if (!step.is(id::kMatmul)) return false;
  const Ref& x = step.inputs[0];
  const Ref& weight = step.inputs[1];
  if (!is_floating(x.dtype) || x.is_sparse() || weight.is_sparse() || weight.rank() != 2 ||
      step.context->backends[0] != Backend::kNative)
    return false;
  become(step, id::kLinear,
         {x, {weight.transposed(), weight.value(), weight.offset()}, {View::absent(), 0, 0}},
         LinearParams());
  return true;
}

void rewrite_steps(Graph& graph) { Rewriter(graph).run(); }

}  // namespace ferrule::impl::program
