// The rules and references of the norms.
#include "generated/norms.h"

#include <cmath>
#include <limits>

#include "generated/binary.h"
#include "generated/reductions.h"
#include "generated/unary.h"
#include "ops/layers/images.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

bool is_gradient(const Call& call) { return call.op.internal; }
bool is_by_channel(const Call& call) {
  return call.is(id::kBatchNorm) || call.is(id::kBatchNormInference) ||
         call.is(id::kBatchNormGradient);
}

void infer(Call& call) {
  const View& x = call.inputs[0];
  const bool by_channel = is_by_channel(call);
  if (x.rank() < (by_channel ? 2 : 1)) {
    call.input_name(0).bad_value("got shape ", x.shape, ", expected ",
                                 by_channel ? "[N, C, ...]" : "at least one axis");
  }
  const Dims vector = {by_channel ? x.shape[1] : x.shape.back()};
  for (int i = 1; !is_gradient(call) && i < call.inputs.size(); ++i) {
    if (!call.is_given(i) || call.inputs[i].shape == vector) continue;
    call.input_name(i).bad_value("got shape ", call.inputs[i].shape, ", expected ", vector,
                                 " to match ", by_channel ? "axis 1" : "the last axis", " of x ",
                                 x.shape);
  }
  check_range(call, 0, call.real(0), 0, std::numeric_limits<double>::max(), "0 or more");
  call.returns(x.dtype, x.shape);
  if (by_channel) call.result.strides = dense_images(x.dtype, x.shape, is_channels_last(x)).strides;
  for (int i = 1; i < call.op.info.output_count; ++i) call.also_returns(x.dtype, vector);
}

// The sets of elements that are normalised together: channels, or lines.
template <class T>
class Sets {
 public:
  using Real = Precise<T>;

  explicit Sets(const Call& call)
      : call_(call),
        x_(call.inputs[0]),
        by_channel_(is_by_channel(call)),
        centres_(call.is(id::kLineNormGradient) ? call.flag(1) : !call.is(id::kRmsNorm)),
        count_(by_channel_ ? x_.shape[1] : x_.axes(0, x_.rank() - 1).size()),
        inner_(by_channel_ ? x_.axes(2, x_.rank()).size() : x_.shape.back()),
        size_(by_channel_ ? x_.shape[0] * inner_ : inner_) {}

  void normalise() const {
    for (int64_t set = 0; set < count_; ++set) {
      const Statistics s = statistics(set);
      for (int64_t i = 0; i < size_; ++i) {
        const Real y = normalised(s, set, i) * parameter(1, set, i, 1) + parameter(2, set, i, 0);
        call_.result.at<T>(element(set, i)) = static_cast<T>(y);
      }
      if (call_.later_results.empty()) continue;
      call_.later_results[0].at<T>(set) = static_cast<T>(s.mean);
      call_.later_results[1].at<T>(set) = static_cast<T>(s.variance);
    }
  }

  void differentiate() const {
    const Buffer<Real> by_weight(call_.later_results[0].size(), 0);
    const Buffer<Real> by_bias(by_weight.size(), 0);
    for (int64_t set = 0; set < count_; ++set) {
      const Statistics s = statistics(set);
      const auto g = [&](int64_t i) -> Real { return call_.inputs[2].at<T>(element(set, i)); };
      const auto scaled = [&](int64_t i) { return g(i) * parameter(1, set, i, 1); };
      const Real shift = centres_ ? mean_of(scaled) : 0;
      const Real slope = mean_of([&](int64_t i) { return scaled(i) * normalised(s, set, i); });
      for (int64_t i = 0; i < size_; ++i) {
        const Real dx = (scaled(i) - shift - normalised(s, set, i) * slope) / deviation(s);
        call_.result.at<T>(element(set, i)) = static_cast<T>(dx);
        by_weight[by_channel_ ? set : i] += g(i) * normalised(s, set, i);
        by_bias[by_channel_ ? set : i] += g(i);
      }
    }
    for (int64_t i = 0; i < by_weight.size(); ++i) {
      call_.later_results[0].at<T>(i) = static_cast<T>(by_weight[i]);
      call_.later_results[1].at<T>(i) = static_cast<T>(by_bias[i]);
    }
  }

 private:
  struct Statistics {
    Real mean;
    Real variance;
  };

  // The row-major number of a set's element.
  int64_t element(int64_t set, int64_t i) const {
    return (i / inner_ * count_ + set) * inner_ + i % inner_;
  }
  Real x(int64_t set, int64_t i) const { return x_.at<T>(element(set, i)); }
  Real parameter(int input, int64_t set, int64_t i, Real otherwise) const {
    if (input >= call_.inputs.size() || !call_.is_given(input)) return otherwise;
    return call_.inputs[input].at<T>(by_channel_ ? set : i);
  }

  template <class Term>
  Real mean_of(const Term& term) const {
    Real sum = 0;
    for (int64_t i = 0; i < size_; ++i) sum += term(i);
    return sum / static_cast<Real>(size_);
  }

  Statistics statistics(int64_t set) const {
    if (call_.inputs.size() > 4 && call_.is_given(4))
      return {parameter(3, set, 0, 0), parameter(4, set, 0, 0)};
    const Real mean = centres_ ? mean_of([&](int64_t i) { return x(set, i); }) : 0;
    return {mean, mean_of([&](int64_t i) { return (x(set, i) - mean) * (x(set, i) - mean); })};
  }
  Real deviation(const Statistics& s) const { return std::sqrt(s.variance + call_.real(0)); }
  Real normalised(const Statistics& s, int64_t set, int64_t i) const {
    return (x(set, i) - s.mean) / deviation(s);
  }

  const Call& call_;
  const View& x_;
  bool by_channel_;
  bool centres_;
  int64_t count_;
  int64_t inner_;
  int64_t size_;
};

void reference(const Call& call) {
  with_float_type(call.result.dtype, [&]<class T>(T) {
    const Sets<T> sets(call);
    is_gradient(call) ? sets.differentiate() : sets.normalise();
  });
}

void gradient(const Call& call, Gradients& gradients) {
  const std::initializer_list<View> inputs = {call.inputs[0], call.inputs[1], gradients.cotangent};
  std::vector<Array> found =
      is_by_channel(call)
          ? apply_all(call.context, id::kBatchNormGradient, inputs, call.attributes)
          : apply_all(call.context, id::kLineNormGradient, inputs,
                      {call.attributes[0], flag_attribute(call.is(id::kLayerNorm))});
  std::move(found.begin(), found.begin() + call.inputs.size(), gradients.of.begin());
}

void inference_gradient(const Call& call, Gradients& gradients) {
  const Context& context = call.context;
  const std::vector<bool>& wanted = gradients.wanted;
  const View& g = gradients.cotangent;
  const View& weight = call.inputs[1];
  const View& var = call.inputs[4];
  const View none = View::absent();
  const Context aside = for_side_step(context);
  const auto times = [&](const View& a, const View& b) {
    return apply(aside, id::kMultiply, {a, b});
  };
  Dims others = {0};
  for (int axis = 2; axis < g.rank(); ++axis) others.push_back(axis);
  const auto summed = [&](const View& terms) {
    return apply(context, id::kSum, {terms}, {attribute(others)});
  };
  if (wanted[0]) {
    gradients.of[0] =
        apply(context, id::kBatchNormInference,
              {g, weight, none, scalar(g.dtype, 0).broadcast_to(var.shape), var}, call.attributes);
  }
  if (wanted[1] || wanted[4]) {
    const Array normalised =
        apply(context, id::kBatchNormInference, {call.inputs[0], none, none, call.inputs[3], var},
              call.attributes);
    gradients.of[1] = summed(times(g, normalised));
  }
  if (wanted[2] || wanted[3]) gradients.of[2] = summed(g);
  if (!wanted[3] && !wanted[4]) return;
  const Array inverse =
      apply(aside, id::kRsqrt, {apply(aside, id::kAdd, {var, scalar(g.dtype, call.real(0))})});
  Array slope = apply(aside, id::kNegative, {inverse});
  if (call.is_given(1)) slope = times(slope, weight);
  if (wanted[3]) gradients.of[3] = times(gradients.of[2], slope);
  if (wanted[4])
    gradients.of[4] = times(times(gradients.of[1], slope), times(inverse, scalar(g.dtype, 0.5)));
}

constexpr Kernel kReference = {.run = reference, .any_result_strides = true};
constexpr Rule kNorm = {.infer = infer, .gradient = gradient, .reference = kReference};

}  // namespace

const Rule ops::batch_norm = kNorm;
const Rule ops::layer_norm = kNorm;
const Rule ops::rms_norm = kNorm;
const Rule ops::batch_norm_inference = {
    .infer = infer, .gradient = inference_gradient, .reference = kReference};
const Rule ops::batch_norm_gradient = {.infer = infer, .reference = kReference};
const Rule ops::line_norm_gradient = {.infer = infer, .reference = kReference};

}  // namespace ferrule::impl
