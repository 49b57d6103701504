#include "ops/losses/cross_entropy.h"

#include <cmath>
#include <limits>

#include "generated/losses.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void infer(Call& call) {
  const View& logits = call.inputs[0];
  if (logits.rank() == 0) call.input_name(0).bad_value("got shape [], expected an axis of classes");
  const Dims samples = logits.without_axis(CrossEntropy::class_axis(logits)).shape;
  if (call.inputs[1].shape != samples) {
    call.input_name(1).bad_value("got shape ", call.inputs[1].shape, ", expected ", samples,
                                 ", a class number for each sample of input ", logits.shape);
  }
  check_range(call, 2, call.real(2), 0, 1, "a value in [0, 1]");
  call.returns(logits.dtype, call.choice(1) == "none" ? samples : Dims{});
}

void check_targets(const Call& call) {
  const CrossEntropy loss(call);
  check_indices({"cross_entropy", "target"}, loss.targets, 0, loss.classes, loss.ignore_index);
}

// log(softmax(x)) of one sample, as a function of the class.
template <class T>
auto log_softmax(const CrossEntropy& loss, int64_t sample) {
  const auto x = [&loss, sample](int64_t c) {
    return Precise<T>{loss.logits.element<T>(sample, c)};
  };
  auto largest = -std::numeric_limits<Precise<T>>::infinity();
  for (int64_t c = 0; c < loss.classes; ++c) largest = std::max(largest, x(c));
  Precise<T> sum = 0;
  for (int64_t c = 0; c < loss.classes; ++c) sum += std::exp(x(c) - largest);
  return [=, log_sum = std::log(sum)](int64_t c) { return x(c) - largest - log_sum; };
}

void reference(const Call& call) {
  const CrossEntropy loss(call);
  with_float_type(call.result.dtype, [&]<class T>(T) {
    Precise<T> total = 0;
    for (int64_t i = 0; i < loss.samples; ++i) {
      Precise<T> value = 0;
      if (const int64_t target = index_at(loss.targets, i); target != loss.ignore_index) {
        const auto log_p = log_softmax<T>(loss, i);
        value = -(1 - loss.smoothing) * log_p(target);
        for (int64_t c = 0; loss.smoothing > 0 && c < loss.classes; ++c) {
          value -= loss.smoothing * log_p(c) / static_cast<double>(loss.classes);
        }
      }
      if (!loss.is_reduced) call.result.as<T>()[i] = static_cast<T>(value);
      total += value;
    }
    if (loss.is_reduced) *call.result.as<T>() = static_cast<T>(total / loss.divisor());
  });
}

void gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] = apply(call.context, id::kCrossEntropyGradient,
                          {call.inputs[0], call.inputs[1], gradients.cotangent}, call.attributes);
}

void gradient_reference(const Call& call) {
  const CrossEntropy loss(call);
  const Reduction out = CrossEntropy::by_sample(call.result);
  const double divisor = loss.divisor();
  with_float_type(call.result.dtype, [&]<class T>(T) {
    for (int64_t i = 0; i < loss.samples; ++i) {
      const int64_t target = index_at(loss.targets, i);
      const Precise<T> weight = Precise<T>{call.inputs[2].at<T>(loss.is_reduced ? 0 : i)} / divisor;
      const auto log_p = log_softmax<T>(loss, i);
      for (int64_t c = 0; c < loss.classes; ++c) {
        const double wanted = (c == target ? 1 - loss.smoothing : 0) +
                              loss.smoothing / static_cast<double>(loss.classes);
        out.element<T>(i, c) = target == loss.ignore_index
                                   ? 0
                                   : static_cast<T>(weight * (std::exp(log_p(c)) - wanted));
      }
    }
  });
}

}  // namespace

CrossEntropy::CrossEntropy(const Call& call)
    : logits(by_sample(call.inputs[0])),
      targets(call.inputs[1].merged()),
      samples(targets.size()),
      classes(logits.reduced.size()),
      ignore_index(call.integer(0)),
      is_reduced(call.choice(1) != "none"),
      is_mean(call.choice(1) == "mean"),
      smoothing(call.real(2)) {}

double CrossEntropy::divisor() const {
  if (!is_mean) return 1;
  int64_t counted = 0;
  for (int64_t i = 0; i < samples; ++i) counted += index_at(targets, i) != ignore_index ? 1 : 0;
  return static_cast<double>(counted);
}

const Rule ops::cross_entropy = {.infer = infer,
                                 .check_elements = check_targets,
                                 .gradient = gradient,
                                 .reference = {.run = reference}};

const Rule ops::cross_entropy_gradient = {
    .infer = [](Call& call) { call.returns(call.inputs[0].dtype, call.inputs[0].shape); },
    .check_elements = check_targets,
    .reference = {.run = gradient_reference}};

}  // namespace ferrule::impl
