#include "backends/gpu/ops/offers.h"

#include "backends/gpu/runtimes.h"

namespace ferrule::impl::gpu {

constexpr Kernel kSteps =
    kernel([](const Call& call) { kComposite.run(call); }, kStrides | kHalves);

std::span<const Offer> offers() {
  static const auto* const all = [] {
    auto list = std::make_unique<std::vector<Offer>>();
    for (const auto family : {elementwise_offers, training_offers, reduction_offers, softmax_offers,
                              cross_entropy_offers, norm_offers, arranging_offers, indexing_offers,
                              product_offers, convolution_offers, pooling_offers, attention_offers,
                              sparse_offers, creation_offers, scan_offers, solver_offers})
      list->insert(list->end(), family().begin(), family().end());
    for (const Op& op : op_table()) {
      const Rule* rule = op.dense.rule;
      if (std::ranges::count(*list, rule, &Offer::rule) > 0) continue;
      if (rule->definition != nullptr) list->push_back({rule, &kPointwise});
      if (rule->steps != nullptr) list->push_back({rule, &kSteps});
      if (!op.is_backward()) continue;  // They come after their forward ops.
      const auto forward = std::ranges::find(*list, op_of(op.forward).dense.rule, &Offer::rule);
      if (forward != list->end()) list->push_back({rule, forward->kernel});
    }
    return list.release();
  }();
  return *all;
}

std::string decline_dtype(const Call& call) {
  const Driver::Traits& traits = gpu_of(call.device()).driver.traits;
  const auto is_double = [](const View& view) { return view.dtype == DType::kFloat64; };
  if (traits.has_float64 ||
      !(is_double(call.result) || std::ranges::any_of(call.inputs, is_double)))
    return "";
  return cat("got dtype float64, which ", traits.name, " lacks");
}

}  // namespace ferrule::impl::gpu
