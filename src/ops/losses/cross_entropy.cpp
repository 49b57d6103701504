#include "ops/losses/cross_entropy.h"

#include <cmath>
#include <numeric>

#include "core/cast.h"
#include "generated/losses.h"
#include "generated/softmax.h"
#include "ops/softmax/softmax.h"

namespace ferrule::impl {
namespace {

using enum CrossEntropy::Input;
using enum CrossEntropy::Attribute;

void infer(Call& call) {
  const View& logits = call.inputs[kInput];
  const View& target = call.inputs[kTarget];
  if (logits.rank() == 0)
    call.input_name(kInput).bad_value("got shape [], expected an axis of classes");
  const int axis = CrossEntropy::class_axis(logits);
  const Dims samples = logits.without_axis(axis).shape;
  if (is_index(target.dtype) && target.shape != samples) {
    call.input_name(kTarget).bad_value("got shape ", target.shape, ", expected ", samples,
                                       ", a class number for each sample of input ", logits.shape);
  }
  if (is_floating(target.dtype) && target.shape != logits.shape) {
    call.input_name(kTarget).bad_value("got probabilities of shape ", target.shape, ", expected ",
                                       logits.shape,
                                       " like input, or int32 or int64 class numbers");
  }
  if (is_floating(target.dtype) && call.integer(kIgnoreIndex) >= 0) {
    call.attribute_name(kIgnoreIndex)
        .bad_value("got ", call.integer(kIgnoreIndex),
                   ", expected no class, since target holds probabilities");
  }
  if (const Dims classes{logits.shape[axis]};
      call.is_given(kWeight) && call.inputs[kWeight].shape != classes) {
    call.input_name(kWeight).bad_value("got shape ", call.inputs[kWeight].shape, ", expected ",
                                       classes, ", one for each class of input ", logits.shape);
  }
  check_range(call, kSmoothing, call.real(kSmoothing), 0, 1, "a value in [0, 1]");
  call.returns(logits.dtype, call.choice(kReduction) == "none" ? samples : Dims{});
}

void check_labels(const Call& call) {
  const View& logits = call.inputs[kInput];
  if (!is_index(call.inputs[kTarget].dtype)) return;
  check_indices(call.input_name(kTarget), call.inputs[kTarget], 0,
                logits.shape[CrossEntropy::class_axis(logits)], call.integer(kIgnoreIndex));
}

Real element_of(const View& view, int64_t element) {
  return load_as<double>(view.dtype, view.data, view.offset_of(element));
}

// Calls term(c, q / weight) for each term of a sample's loss. Returns false if it is ignored.
template <class Term>
bool for_each_term(const Call& call, const CrossEntropy& loss, int64_t sample, const Term& term) {
  const View& target = call.inputs[kTarget];
  if (!loss.has_labels) {
    const Line probabilities = Lines(target, loss.axis).read(sample);
    for (size_t c = 0; c < probabilities.size(); ++c)
      term(c, loss.kept * probabilities[c] + loss.spread);
    return true;
  }
  const int64_t label = index_at(target, sample);
  if (label == loss.ignore_index) return false;
  term(static_cast<size_t>(label), loss.kept);
  for (int64_t c = 0; loss.spread > 0 && c < loss.classes; ++c)
    term(static_cast<size_t>(c), loss.spread);
  return true;
}

Real cotangent_of(const CrossEntropy& loss, const View& cotangent, int64_t sample) {
  return element_of(cotangent, loss.is_reduced ? 0 : sample) / loss.divisor;
}

void reference(const Call& call) {
  const CrossEntropy loss(call);
  const View& result = call.result;
  const Lines logits(call.inputs[kInput], loss.axis);
  const auto store = [&](int64_t i, Real value) {
    store_as(result.dtype, result.data, result.offset_of(i), static_cast<double>(value));
  };
  Real total = 0;
  // Without classes there may be any number of samples, which add nothing.
  for (int64_t i = 0; i < loss.samples && (loss.classes > 0 || !loss.is_reduced); ++i) {
    const Line log_p = log_softmax_of(logits.read(i));
    Real value = 0;
    for_each_term(call, loss, i, [&](size_t c, Real share) {
      value -= share * loss.weight(static_cast<int64_t>(c)) * log_p[c];
    });
    if (!loss.is_reduced) store(i, value);
    total += value;
  }
  if (loss.is_reduced) store(0, total / loss.divisor);
}

void reference_derivative(const Call& call) {
  const CrossEntropy loss(call);
  const Lines logits(call.inputs[kInput], loss.axis);
  for (int64_t i = 0; i < loss.samples; ++i) {
    const Line log_p = log_softmax_of(logits.read(i));
    const Real g = cotangent_of(loss, *call.cotangent, i);
    Line q(log_p.size());
    const bool counts = for_each_term(call, loss, i, [&](size_t c, Real share) {
      q[c] += share * loss.weight(static_cast<int64_t>(c));
    });
    const Real total = std::accumulate(q.begin(), q.end(), Real{0});
    Line derivative(q.size());
    for (size_t c = 0; counts && c < q.size(); ++c) {
      derivative[c] = call.operand == kInput
                          ? g * (std::exp(log_p[c]) * total - q[c])
                          : -g * loss.kept * log_p[c] * loss.weight(static_cast<int64_t>(c));
    }
    Lines(call.result, loss.axis).write(i, derivative);
  }
}

// Class weights are seldom learned, so a plain loop serves every back end on the CPU.
Array weight_gradient(const Call& call, const View& cotangent) {
  const CrossEntropy loss(call);
  const Array logs = apply(call.context, id::kLogSoftmax,
                           {widened(call.context, call.inputs[kInput])}, {attribute(loss.axis)});
  const Lines log_ps(logs, loss.axis);
  Line sums(static_cast<size_t>(loss.classes));
  Line counts(sums.size());
  Real total = 0;
  for (int64_t i = 0; i < loss.samples && loss.classes > 0; ++i) {
    const Line log_p = log_ps.read(i);
    const Real g = cotangent_of(loss, cotangent, i);
    const bool is_counted = for_each_term(call, loss, i, [&](size_t c, Real share) {
      sums[c] -= g * share * log_p[c];
      total -= g * share * log_p[c] * loss.weight(static_cast<int64_t>(c));
    });
    if (is_counted && loss.has_labels && loss.is_mean)
      ++counts[static_cast<size_t>(index_at(call.inputs[kTarget], i))];
  }
  // Each label adds its class's weight to the divisor.
  for (size_t c = 0; c < sums.size(); ++c) {
    if (counts[c] > 0) sums[c] -= counts[c] * total / loss.divisor;
  }
  Array gradient = Array::like(call.inputs[kWeight]);
  Lines(gradient, 0).write(0, sums);
  return gradient;
}

void gradient(const Call& call, Gradients& gradients) {
  for (const auto input : {kInput, kTarget}) {
    if (gradients.wanted[input])
      gradients.of[input] = apply_derivative(call, gradients.cotangent, input, call.inputs[input]);
  }
  if (!call.is_given(kWeight) || !gradients.wanted[kWeight]) return;
  check_labels(call);
  gradients.of[kWeight] = call.device().is_host() ? weight_gradient(call, gradients.cotangent)
                                                  : apply_derivative(call, gradients.cotangent,
                                                                     kWeight, call.inputs[kWeight]);
}

}  // namespace

CrossEntropy::CrossEntropy(const Call& call)
    : axis(class_axis(call.inputs[kInput])),
      classes(call.inputs[kInput].shape[axis]),
      samples(call.inputs[kInput].without_axis(axis).size()),
      ignore_index(call.integer(kIgnoreIndex)),
      has_labels(is_index(call.inputs[kTarget].dtype)),
      is_reduced(call.choice(kReduction) != "none"),
      is_mean(call.choice(kReduction) == "mean"),
      kept(1 - call.real(kSmoothing)),
      spread(call.real(kSmoothing) / static_cast<double>(std::max<int64_t>(classes, 1))) {
  if (is_mean && !has_labels) divisor = classes == 0 ? 0 : static_cast<double>(samples);
  if (!call.device().is_host()) return;
  if (call.is_given(kWeight)) {
    const Line given = Lines(call.inputs[kWeight], 0).read(0);
    weights.assign(given.begin(), given.end());
  }
  if (!is_mean || !has_labels) return;
  const View labels = call.inputs[kTarget].merged();
  Real total = 0;
  polled_pieces(0, samples, 4, [&](int64_t i, int64_t end) {
    Real part = 0;
    for (; i < end; ++i) {
      if (const int64_t label = index_at(labels, i); label != ignore_index) part += weight(label);
    }
    total += part;
  });
  divisor = static_cast<double>(total);
}

const Rule ops::cross_entropy = {.infer = infer,
                                 .check_elements = check_labels,
                                 .gradient = gradient,
                                 .gradient_takes_halves = true,
                                 .reference = {.run = reference,
                                               .derivative = reference_derivative,
                                               .any_result_strides = true,
                                               .takes_halves = true}};

}  // namespace ferrule::impl
