// A chain as one expression for map.cu, in which each link's formula is nested in its readers'.
#include "core/chain.h"

#include "backends/gpu/ops/expressions.h"
#include "ops/elementwise/pointwise.h"

namespace ferrule::impl {
namespace gpu {
namespace {

// With the result, what fits the 1024 bytes of parameters that OpenCL grants.
constexpr size_t kMostTensors = 8;
// A link that is read twice stands twice in the text, which may so double with each link.
constexpr size_t kMostLinks = 10;

class Expression final : public ChainKernel {
 public:
  explicit Expression(const Chain& chain) {
    std::vector<std::string> texts;
    texts.reserve(chain.inputs.size() + chain.links.size());
    for (size_t i = 0; i < chain.inputs.size(); ++i) texts.push_back(cat("x", i));
    for (const Chain::Link& link : chain.links) {
      const Call& call = *link.call;
      std::vector<std::string> arguments;
      arguments.reserve(link.sources.size());
      for (const int source : link.sources) arguments.push_back(texts[static_cast<size_t>(source)]);
      if (call.op.is_backward()) std::ranges::rotate(arguments, arguments.end() - 1);
      const SharedFormula<Real>& formula = formula_on_floats(call.op);
      const Constants constants = constants_of(call);
      for (int i = 0; std::ssize(arguments) < formula.arity; ++i) {
        arguments.push_back(cat("x", chain.inputs.size() + numbers_.size()));
        numbers_.push_back(constants[i]);
      }
      std::string text = cat("(Real)", formula.name, "(");
      for (size_t i = 0; i < static_cast<size_t>(formula.arity); ++i)
        text += (i == 0 ? "" : ", ") + arguments[i];
      texts.push_back(text + ")");
    }
    text_ = texts[chain.inputs.size() + static_cast<size_t>(chain.outputs[0])];
  }

  void run(const Context&, std::span<const View> views) const override {
    Operands operands(views.begin(), views.end() - 1);
    operands.insert(operands.end(), numbers_.begin(), numbers_.end());
    map("fused", views.back(), text_, operands);
  }

 private:
  std::string text_;
  std::vector<double> numbers_;
};

}  // namespace
}  // namespace gpu

// A kernel computes in one precision, so a chain has no conversions, and no 16-bit float to round
// to.
bool is_device_link(const Call& call) {
  const DType dtype = call.operands().back().dtype;
  return op_of(call.op.forward).dense.rule->definition != nullptr && is_single_or_double(dtype) &&
         call.result.dtype == dtype && std::ranges::none_of(call.inputs, is_half, &View::dtype);
}

bool fits_device_chain(std::span<const View> inputs, size_t outputs, size_t links) {
  return outputs == 1 && inputs.size() <= gpu::kMostTensors && links <= gpu::kMostLinks;
}

std::unique_ptr<const ChainKernel> bind_device_chain(const Chain& chain) {
  return std::make_unique<gpu::Expression>(chain);
}

}  // namespace ferrule::impl
