#include "ops/losses/cross_entropy.h"

#include <cmath>
#include <numeric>

#include "core/cast.h"
#include "generated/binary.h"
#include "generated/losses.h"
#include "generated/reductions.h"
#include "generated/softmax.h"
#include "ops/softmax/softmax.h"
#include "ops/sparse/batches.h"
#include "ops/terms.h"

namespace ferrule::impl {
namespace {

using enum CrossEntropy::Input;

void infer(Description& call) {
  const View& logits = call.inputs[kInput];
  const View& target = call.inputs[kTarget];
  const auto p = call.params.as<CrossEntropyParams>();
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
  if (is_floating(target.dtype) && p.ignore_index >= 0) {
    call.name_of(p.ignore_index)
        .bad_value("got ", int64_t{p.ignore_index},
                   ", expected no class, since target holds probabilities");
  }
  if (const Dims classes{logits.shape[axis]};
      call.is_given(kWeight) && call.inputs[kWeight].shape != classes) {
    call.input_name(kWeight).bad_value("got shape ", call.inputs[kWeight].shape, ", expected ",
                                       classes, ", one for each class of input ", logits.shape);
  }
  check_range(call, p.label_smoothing, 0, 1, "a value in [0, 1]");
  call.returns(logits.dtype, p.reduction == "none" ? samples : Dims{});
}

void check_labels(const Description& call) {
  const View& logits = call.inputs[kInput];
  if (!is_index(call.inputs[kTarget].dtype)) return;
  check_indices({"cross_entropy", "target"}, call.inputs[kTarget], 0,
                logits.shape[CrossEntropy::class_axis(logits)],
                int64_t{call.params.as<CrossEntropyParams>().ignore_index});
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
    const Real g = cotangent_of(loss, *call.cotangent(), i);
    Line q(log_p.size());
    const bool counts = for_each_term(call, loss, i, [&](size_t c, Real share) {
      q[c] += share * loss.weight(static_cast<int64_t>(c));
    });
    const Real total = std::accumulate(q.begin(), q.end(), Real{0});
    Line derivative(q.size());
    for (size_t c = 0; counts && c < q.size(); ++c) {
      derivative[c] = call.op.operand == kInput
                          ? g * (std::exp(log_p[c]) * total - q[c])
                          : -g * loss.kept * log_p[c] * loss.weight(static_cast<int64_t>(c));
    }
    Lines(call.result, loss.axis).write(i, derivative);
  }
}

void write_weight_gradient(const Call& call) {
  const View& cotangent = *call.cotangent();
  const CrossEntropy loss(call);
  const Context own = with_own_kernels(call.context);
  const Array logs =
      apply(own, id::kLogSoftmax, {widened(own, call.inputs[kInput])}, SoftmaxParams{loss.axis});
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
  Lines(call.result, 0).write(0, sums);
}

std::vector<View> composed_backward(const Call& call) {
  const CrossEntropy loss(call);
  const Term x(call, kInput);
  const auto along_classes = [&](View vector) {
    while (vector.rank() < x.rank() - loss.axis) vector = vector.with_new_axis(1);
    return x.of(vector);
  };
  const auto per_sample = [&](const View& tensor) { return x.of(tensor.with_new_axis(loss.axis)); };
  const Term weight = call.is_given(kWeight) ? along_classes(call.inputs[kWeight]) : x.number(1);
  Term target(call, kTarget);
  Term counted = x.number(1);  // 0 for a sample that is ignored.
  Term divisor = x.number(loss.divisor);
  if (loss.has_labels) {
    const Array classes = Array::dense(DType::kInt64, {loss.classes});
    std::iota(classes.as<int64_t>(), classes.as<int64_t>() + loss.classes, int64_t{0});
    const Term labels = per_sample(target).then(id::kAstype, AstypeParams{DType::kInt64});
    const View ignored = View::row_major(&loss.ignore_index, DType::kInt64, {});
    counted = only_where(labels.with(id::kNotEqual, {ignored}), counted);
    target = only_where(labels.with(id::kEqual, {along_classes(x.table(classes))}), counted);
    if (loss.is_mean) divisor = (weight * target).then(id::kSum);
  }
  const Term given = loss.is_reduced ? x.of(call.inputs.back()) : per_sample(call.inputs.back());
  const Term g = except_where(equals(counted, 0), given / divisor);
  const Term share = loss.spread + loss.kept * target;
  if (call.op.operand == kInput) {
    const Term q = weight * share;
    return {g * (x.then(id::kSoftmax, SoftmaxParams{loss.axis}) * q.sum({loss.axis}) - q)};
  }
  const Term log_p = x.then(id::kLogSoftmax, SoftmaxParams{loss.axis});
  if (call.op.operand == kTarget) return {-loss.kept * g * weight * log_p};
  Term terms = -g * share * log_p;
  if (loss.has_labels && loss.is_mean)
    terms = terms - target * ((terms * weight).then(id::kSum) / divisor);
  return {summed_to(call.context, Array(terms), weight).reshaped({loss.classes}).value()};
}

}  // namespace

CrossEntropy::CrossEntropy(const Call& call)
    : CrossEntropy(call, call.params.as<CrossEntropyParams>()) {}

CrossEntropy::CrossEntropy(const Call& call, const CrossEntropyParams& p)
    : axis(class_axis(call.inputs[kInput])),
      classes(call.inputs[kInput].shape[axis]),
      samples(call.inputs[kInput].without_axis(axis).size()),
      ignore_index(p.ignore_index),
      has_labels(is_index(call.inputs[kTarget].dtype)),
      is_reduced(p.reduction != "none"),
      is_mean(p.reduction == "mean"),
      kept(1 - p.label_smoothing),
      spread(p.label_smoothing / static_cast<double>(std::max<int64_t>(classes, 1))) {
  if (is_mean && !has_labels) divisor = classes == 0 ? 0 : static_cast<double>(samples);
  if (!call.device().is_host() || call.context.recorder != nullptr) return;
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
                                 .gradient = gradient_by_backward_ops,
                                 .gradient_takes_halves = true,
                                 .reference = reference_kernel(reference)};

const Rule ops::cross_entropy_backward = {.infer = returns_like_operand,
                                          .check_elements = check_labels,
                                          .composed = composed_backward,
                                          .reference = reference_kernel([](const Call& call) {
                                            call.op.operand == kWeight ? write_weight_gradient(call)
                                                                       : reference_derivative(call);
                                          })};

}  // namespace ferrule::impl
