#include "backends/onednn/kernels.h"

#include "backends/onednn/parts.h"
#include "backends/vendor/dense.h"
#include "backends/vendor/session.h"
#include "generated/activations.h"
#include "generated/binary.h"
#include "generated/convolution.h"
#include "generated/norms.h"
#include "generated/pooling.h"
#include "generated/products.h"
#include "generated/reductions.h"
#include "generated/softmax.h"

namespace ferrule::impl::onednn {
namespace {

std::string takes_all(const Call&) { return ""; }

template <auto kOwnReason>
std::string decline(const Call& call) {
  for (int i = 0; i < call.inputs.size(); ++i) {
    const View& input = call.inputs[i];
    if (input.is_sparse()) return "it lacks this op for sparse inputs";
    if (computed_as(input.dtype) != DType::kFloat32)
      return cat("argument '", call.input_name(i).name(), "': got dtype ", input.dtype,
                 ", expected float32, float16 or bfloat16");
    if (std::max(input.size(), call.result.size()) > kLargestTensor)
      return "got a tensor of 2^29 elements or more, expected fewer";
  }
  const Session session(call.context);  // So that a scan of the elements has its threads.
  return kOwnReason(call);
}

enum Traits : uint8_t { kPlain, kTakesAnyResult };

template <auto kRun, auto kOwnReason = takes_all, Traits kTraits = kPlain>
constexpr Kernel kKernel = {.decline = decline<kOwnReason>,
                            .prepare = keep_programs,
                            .run = vendor::kRun<Session, kRun>,
                            .any_result_strides = kTraits == kTakesAnyResult};

constexpr auto& kConvolution = kKernel<run_convolution, decline_convolution, kTakesAnyResult>;
constexpr auto& kPooling = kKernel<run_pooling, decline_pooling, kTakesAnyResult>;
constexpr auto& kBatchNorm = kKernel<run_batch_norm, takes_all, kTakesAnyResult>;

constexpr Offer kOffers[] = {
    {&ops::matmul, &kKernel<run_product>},
    {&ops::linear, &kKernel<run_product>},
    {&ops::sum, &kKernel<run_sum>},
    {&ops::add, &kKernel<run_binary>},
    {&ops::subtract, &kKernel<run_binary>},
    {&ops::multiply, &kKernel<run_binary>},
    {&ops::multiply_backward, &kKernel<run_binary>},
    {&ops::relu, &kKernel<run_relu, decline_special_values>},
    {&ops::relu_backward, &kKernel<run_relu, decline_special_values>},
    {&ops::log_softmax, &kKernel<run_log_softmax, decline_log_softmax>},
    {&ops::log_softmax_backward, &kKernel<run_log_softmax, decline_log_softmax>},
    {&ops::log_softmax_gradient, &kKernel<run_log_softmax, decline_log_softmax>},
    {&ops::conv1d, &kConvolution},
    {&ops::conv2d, &kConvolution},
    {&ops::conv_transpose2d, &kConvolution},
    {&ops::conv2d_filter_gradient, &kConvolution},
    {&ops::max_pool2d, &kPooling},
    {&ops::max_pool2d_backward, &kPooling},
    {&ops::avg_pool2d, &kPooling},
    {&ops::avg_pool2d_backward, &kPooling},
    {&ops::batch_norm, &kBatchNorm},
    {&ops::batch_norm_inference, &kBatchNorm},
    {&ops::batch_norm_gradient, &kBatchNorm},
};

}  // namespace

std::span<const Offer> offers() { return kOffers; }
const Install& load() { return library().install; }

}  // namespace ferrule::impl::onednn
