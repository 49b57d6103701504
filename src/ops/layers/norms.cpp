// The rules and references of the norms.
#include "generated/norms.h"

#include <cmath>
#include <limits>
#include <numeric>

#include "core/halves.h"
#include "generated/binary.h"
#include "generated/reductions.h"
#include "generated/unary.h"
#include "ops/layers/images.h"
#include "ops/layers/norms.h"
#include "ops/rules.h"
#include "ops/terms.h"

namespace ferrule::impl {
namespace {

bool is_gradient(const Description& call) { return call.op.internal; }
bool is_by_channel(const Description& call) {
  return call.is(id::kBatchNorm) || call.is(id::kBatchNormInference) ||
         call.is(id::kBatchNormGradient);
}

void infer(Description& call) {
  const View& x = call.inputs[0];
  const IntParam groups = call.params.as<NormParams>().num_groups;
  const bool by_channel = is_by_channel(call) || groups.is_given();
  if (x.rank() < (by_channel ? 2 : 1)) {
    call.input_name(0).bad_value("got shape ", x.shape, ", expected ",
                                 by_channel ? "[N, C, ...]" : "at least one axis");
  }
  if (groups.is_given() && x.rank() == FERRULE_MAX_RANK)
    call.input_name(0).bad_value("got rank ", x.rank(), ", expected a lower one");
  if (groups.is_given() && (groups < 1 || x.shape[1] % groups != 0))
    call.name_of(groups).bad_value("got ", int64_t{groups}, ", expected a divisor of the ",
                                   x.shape[1], " channels of x");
  const Dims vector = {by_channel ? x.shape[1] : x.shape.back()};
  for (int i = 1; !is_gradient(call) && i < call.inputs.size(); ++i) {
    if (!call.is_given(i) || call.inputs[i].shape == vector) continue;
    call.input_name(i).bad_value("got shape ", call.inputs[i].shape, ", expected ", vector,
                                 " to match ", by_channel ? "axis 1" : "the last axis", " of x ",
                                 x.shape);
  }
  check_range(call, call.params.as<NormParams>().eps, 0, std::numeric_limits<double>::max(),
              "0 or more");
  call.returns(x.dtype, x.shape);
  if (by_channel) call.result.strides = dense_images(x.dtype, x.shape, is_channels_last(x)).strides;
  for (int i = 1; i < call.op.info.output_count; ++i) call.also_returns(x.dtype, vector);
}

// The sets of elements that are normalised together: channels, lines, or the groups of each item.
template <class T>
class Sets {
 public:
  using Real = Precise<T>;

  explicit Sets(const Call& call)
      : call_(call),
        x_(call.inputs[0]),
        by_channel_(is_by_channel(call)),
        centres_(norm_centres(call)),
        groups_(norm_groups(call)),
        count_(by_channel_   ? x_.shape[1]
               : groups_ > 0 ? (x_.size() == 0 ? 0 : x_.shape[0] * groups_)
                             : x_.axes(0, x_.rank() - 1).size()),
        inner_(by_channel_   ? x_.axes(2, x_.rank()).size()
               : groups_ > 0 ? x_.axes(1, x_.rank()).size() / groups_
                             : x_.shape.back()),
        size_(by_channel_ ? x_.shape[0] * inner_ : inner_) {}

  int64_t count() const { return count_; }

  bool is_finite(int64_t set) const {
    for (int64_t i = 0; i < size_; ++i) {
      poll(kCycles);
      if (!std::isfinite(x(set, i)) || (is_gradient(call_) && !std::isfinite(g(set, i))))
        return false;
    }
    return true;
  }

  // With `adds`, the gradients of a line's weight and bias go on from what they are.
  void run(const std::vector<int64_t>& sets, bool adds) const {
    if (!is_gradient(call_)) {
      for (const int64_t set : sets) normalise(set);
      return;
    }
    const std::vector<Array>& results = call_.later_results;
    const Buffer<Real> by_weight(results[0].size(), 0);
    const Buffer<Real> by_bias(by_weight.size(), 0);
    const auto write = [&](int64_t i, bool is_added) {
      results[0].at<T>(i) = static_cast<T>(by_weight[i] + (is_added ? results[0].at<T>(i) : 0));
      results[1].at<T>(i) = static_cast<T>(by_bias[i] + (is_added ? results[1].at<T>(i) : 0));
    };
    for (const int64_t set : sets) {
      differentiate(set, by_weight, by_bias);
      if (by_channel_) write(set, false);
    }
    for (int64_t i = 0; !by_channel_ && i < by_weight.size(); ++i) write(i, adds);
  }

 private:
  static constexpr double kCycles = 50;  // For an element in a pass.

  // Of the elements times `unit`, a power of two that keeps their squares in range.
  struct Statistics {
    Real unit;
    Real mean;
    Real variance;
    Real deviation = 0;  // With eps.
  };

  void normalise(int64_t set) const {
    const Statistics s = statistics(set);
    polled_for(0, size_, kCycles, [&](int64_t i) {
      const Real y = normalised(s, set, i) * parameter(1, set, i, 1) + parameter(2, set, i, 0);
      call_.result.at<T>(element(set, i)) = static_cast<T>(y);
    });
    if (call_.later_results.empty()) return;
    call_.later_results[0].at<T>(set) = static_cast<T>(s.mean / s.unit);
    call_.later_results[1].at<T>(set) = static_cast<T>(s.variance / s.unit / s.unit);
  }

  void differentiate(int64_t set, const Buffer<Real>& by_weight,
                     const Buffer<Real>& by_bias) const {
    const Statistics s = statistics(set);
    const auto scaled = [&](int64_t i) { return g(set, i) * parameter(1, set, i, 1); };
    const Real shift = centres_ ? mean_of(scaled) : 0;
    const Real slope = mean_of([&](int64_t i) { return scaled(i) * normalised(s, set, i); });
    polled_for(0, size_, kCycles, [&](int64_t i) {
      const Real y = normalised(s, set, i);
      const Real dx = (scaled(i) - shift - y * slope) / (s.deviation / s.unit);
      call_.result.at<T>(element(set, i)) = static_cast<T>(dx);
      by_weight[feature(set, i)] += g(set, i) * y;
      by_bias[feature(set, i)] += g(set, i);
    });
  }

  // The row-major number of a set's element.
  int64_t element(int64_t set, int64_t i) const {
    return (i / inner_ * count_ + set) * inner_ + i % inner_;
  }
  // Its place in the weight and the bias.
  int64_t feature(int64_t set, int64_t i) const {
    if (groups_ == 0) return by_channel_ ? set : i;
    const int64_t channels = x_.shape[1] / groups_;
    return set % groups_ * channels + i / (inner_ / channels);
  }
  Real x(int64_t set, int64_t i) const { return x_.at<T>(element(set, i)); }
  Real g(int64_t set, int64_t i) const { return call_.inputs[2].at<T>(element(set, i)); }
  Real parameter(int input, int64_t set, int64_t i, Real otherwise) const {
    if (input >= call_.inputs.size() || !call_.is_given(input)) return otherwise;
    return call_.inputs[input].at<T>(feature(set, i));
  }

  template <class Term>
  Real mean_of(const Term& term) const {
    Real sum = 0;
    polled_for(0, size_, kCycles, [&](int64_t i) { sum += term(i); });
    return sum / static_cast<Real>(size_);
  }

  Statistics statistics(int64_t set) const {
    const Real least = std::sqrt(Real{norm_eps(call_)});
    if (call_.inputs.size() > 4 && call_.is_given(4)) {
      const Real variance = parameter(4, set, 0, 0);
      return {1, parameter(3, set, 0, 0), variance, std::sqrt(variance + norm_eps(call_))};
    }
    Real largest = std::max<Real>(least, std::numeric_limits<T>::min());
    polled_for(0, size_, kCycles,
               [&](int64_t i) { largest = std::max(largest, std::abs(x(set, i))); });
    Statistics s = {std::isinf(largest) ? 1 : std::ldexp(Real{1}, -std::ilogb(largest)), 0, 0};
    const auto gap = [&](int64_t i) { return x(set, i) * s.unit - s.mean; };
    // The second pass makes the mean of equal elements exact.
    for (int pass = 0; centres_ && pass < 2 && std::isfinite(s.mean); ++pass)
      s.mean += mean_of(gap);
    s.variance = mean_of([&](int64_t i) { return gap(i) * gap(i); });
    s.deviation = std::hypot(std::sqrt(s.variance), least * s.unit);
    return s;
  }
  Real normalised(const Statistics& s, int64_t set, int64_t i) const {
    return (x(set, i) * s.unit - s.mean) / s.deviation;
  }

  const Call& call_;
  const View& x_;
  bool by_channel_;
  bool centres_;
  int64_t groups_;
  int64_t count_;
  int64_t inner_;
  int64_t size_;
};

void reference(const Call& call) {
  with_float_type(call.result.dtype, [&]<class T>(T) {
    const Sets<T> sets(call);
    std::vector<int64_t> all(static_cast<size_t>(sets.count()));
    std::iota(all.begin(), all.end(), int64_t{0});
    sets.run(all, false);
  });
}

void gradient(const Call& call, Gradients& gradients) {
  const std::initializer_list<View> inputs = {call.inputs[0], call.inputs[1], gradients.cotangent};
  std::vector<Array> found =
      is_by_channel(call) || call.is(id::kGroupNorm)
          ? apply_all(call.context,
                      is_by_channel(call) ? id::kBatchNormGradient : id::kGroupNormGradient, inputs,
                      call.params)
          : apply_all(call.context, id::kLineNormGradient, inputs,
                      NormParams{.eps = norm_eps(call), .centres = norm_centres(call)});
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
    return apply(context, id::kSum, {terms}, ReductionParams{.axis = others});
  };
  if (wanted[0]) {
    gradients.of[0] =
        apply(context, id::kBatchNormInference,
              {g, weight, none, scalar(g.dtype, 0).broadcast_to(var.shape), var}, call.params);
  }
  if (wanted[1] || wanted[4]) {
    const Array normalised = apply(context, id::kBatchNormInference,
                                   {call.inputs[0], none, none, call.inputs[3], var}, call.params);
    gradients.of[1] = summed(times(g, normalised));
  }
  if (wanted[2] || wanted[3]) gradients.of[2] = summed(g);
  if (!wanted[3] && !wanted[4]) return;
  const Array inverse =
      apply(aside, id::kRsqrt, {apply(aside, id::kAdd, {var, scalar(g.dtype, norm_eps(call))})});
  Array slope = apply(aside, id::kNegative, {inverse});
  if (call.is_given(1)) slope = times(slope, weight);
  if (wanted[3]) gradients.of[3] = times(gradients.of[2], slope);
  if (wanted[4])
    gradients.of[4] = times(times(gradients.of[1], slope), times(inverse, scalar(g.dtype, 0.5)));
}

// x as sets that are normalised together, in simpler ops.
struct Normalised {
  explicit Normalised(const Call& call)
      : groups(norm_groups(call)),
        x(call.context, in_groups(call.inputs[0], groups)),
        by_channel(is_by_channel(call)),
        axes(axes_of_sets()),
        centred(norm_centres(call) ? x - x.mean(axes) : x),
        variance((centred * centred).mean(axes)),
        inverse((norm_eps(call) + variance).then(id::kRsqrt)),
        y(centred * inverse) {}

  Dims axes_of_sets() const {
    if (!by_channel && groups == 0) return {x.rank() - 1};
    Dims others = groups == 0 ? Dims{0} : Dims();
    for (int axis = 2; axis < x.rank(); ++axis) others.push_back(axis);
    return others;
  }
  // A weight or bias that broadcasts to x, or this number if there is none.
  Term parameter(View vector, double otherwise) const {
    if (vector.is_absent()) return x.number(otherwise);
    if (groups > 0) vector = in_groups(vector.with_new_axis(0), groups).without_axis(0);
    while ((by_channel || groups > 0) && vector.rank() < x.rank() - 1)
      vector = vector.with_new_axis(vector.rank());
    return x.of(vector);
  }
  // The sum of the terms that each element of such a vector has.
  Term as_vector(const Term& terms) const {
    if (groups > 0) {
      Dims others = axes;
      others[0] = 0;
      return terms.sum(others).with_shape({groups * x.shape[2]});
    }
    const Dims shape = {by_channel ? x.shape[1] : x.shape.back()};
    return by_channel ? terms.sum(axes).with_shape(shape)
                      : terms.then(id::kSumTo, SumToParams{shape});
  }

  int64_t groups;
  Term x;
  bool by_channel;
  Dims axes;
  Term centred;
  Term variance;
  Term inverse;
  Term y;
};

std::vector<View> composed_batch_norm(const Call& call) {
  const Normalised n(call);
  return {n.y * n.parameter(call.inputs[1], 1) + n.parameter(call.inputs[2], 0),
          n.as_vector(n.x.mean(n.axes)), n.as_vector(n.variance)};
}

std::vector<View> composed_gradient(const Call& call) {
  const Normalised n(call);
  const Term g(call.context, in_groups(call.inputs[2], n.groups));
  const Term scaled = g * n.parameter(call.inputs[1], 1);
  const Term shifted = norm_centres(call) ? scaled - scaled.mean(n.axes) : scaled;
  return {((shifted - n.y * (scaled * n.y).mean(n.axes)) * n.inverse).with_shape(call.result.shape),
          n.as_vector(g * n.y), n.as_vector(g)};
}

Independence independence(const Description& call) {
  const uint32_t tensors = is_gradient(call) ? 0b101 : 1;
  const uint32_t vectors = ~tensors;
  if (call.is(id::kBatchNormInference)) return {.axes = UINT64_MAX, .by_channel = vectors};
  if (is_by_channel(call)) return {.axes = 0b10, .inputs = tensors, .by_channel = vectors};
  const uint64_t axes = norm_groups(call) > 0 ? 1 : (uint64_t{1} << (call.result.rank() - 1)) - 1;
  return {.axes = axes,
          .inputs = tensors,
          .adds_later_results = true,
          .fewest_elements = is_gradient(call) ? 32 * call.later_results[0].size() : 0};
}

constexpr Kernel kReference = {.run = reference, .any_result_strides = true};
constexpr Rule kNorm = {.infer = infer,
                        .gradient = gradient,
                        .gradient_takes_halves = true,
                        .independence = independence,
                        .reference = kReference};
constexpr Rule kGradient = {.infer = infer,
                            .composed = composed_gradient,
                            .independence = independence,
                            .reference = kReference};

}  // namespace

bool ExtremeSets::take(int64_t set) {
  if (!with_float_type(call_.result.dtype,
                       [&]<class T>(T) { return Sets<T>(call_).is_finite(set); }))
    return false;
  const std::lock_guard lock(mutex_);
  sets_.push_back(set);
  return true;
}

void ExtremeSets::finish() {
  if (sets_.empty()) return;
  std::ranges::sort(sets_);
  with_float_type(call_.result.dtype, [&]<class T>(T) { Sets<T>(call_).run(sets_, true); });
}

View in_groups(const View& images, int64_t groups) {
  if (groups == 0) return images;
  View split = images.with_new_axis(1);
  split.shape[1] = groups;
  split.shape[2] /= groups;
  split.strides[1] = split.strides[2] * split.shape[2];
  return split;
}

const Rule ops::batch_norm = {.infer = infer,
                              .gradient = gradient,
                              .gradient_takes_halves = true,
                              .composed = composed_batch_norm,
                              .independence = independence,
                              .reference = kReference};
const Rule ops::layer_norm = kNorm;
const Rule ops::rms_norm = kNorm;
const Rule ops::group_norm = kNorm;
const Rule ops::batch_norm_inference = {.infer = infer,
                                        .gradient = inference_gradient,
                                        .independence = independence,
                                        .reference = kReference};
const Rule ops::batch_norm_gradient = kGradient;
const Rule ops::line_norm_gradient = kGradient;
const Rule ops::group_norm_gradient = kGradient;

}  // namespace ferrule::impl
