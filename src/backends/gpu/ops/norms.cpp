// The norms: one pass for the moments of each set, and one to apply them.
#include "generated/norms.h"

#include <cmath>

#include "backends/gpu/ops/offers.h"
#include "backends/gpu/transfers.h"
#include "ops/layers/norms.h"

namespace ferrule::impl::gpu {
namespace {

// Of the operands x, and the centre, shift and inverse deviation of a set's halves.
const std::string_view kNormalised = "((x0 / 2 - x1 - x2) * x3)";

class Norm {
 public:
  explicit Norm(const Call& call)
      : call_(call),
        groups_(norm_groups(call)),
        x_(in_groups(call.inputs[0], groups_)),
        result_(in_groups(call.result, groups_)),
        by_channel_(call.is(id::kBatchNorm) || call.is(id::kBatchNormInference) ||
                    call.is(id::kBatchNormGradient)),
        centres_(norm_centres(call)),
        parameter_axes_(groups_ > 0 ? 0b110 : uint64_t{1} << (by_channel_ ? 1 : x_.rank() - 1)),
        set_axes_(groups_ > 0   ? ~uint64_t{0b11}
                  : by_channel_ ? ~parameter_axes_
                                : parameter_axes_) {}

  void infer() {
    map("batch_norm_inference", result_, "(x0 - x1) * (x2 / sqrt(x3 + x4)) + x5",
        {x_, parameter(3, 0), parameter(1, 1), parameter(4, 0), norm_eps(call_), parameter(2, 0)});
  }

  void normalise() {
    const std::vector<Array> s = moments();
    map("normalise", result_, std::string(kNormalised) + " * x4 + x5",
        {x_, s[0], s[1], s[2], parameter(1, 1), parameter(2, 0)});
    for (size_t i = 0; i < call_.later_results.size(); ++i)
      copy(s[3 + i], like_parameter(call_.later_results[i]));
  }

  void differentiate() {
    const std::vector<Array> s = moments();
    const std::string normalised(kNormalised);
    const View weight = parameter(1, 1);
    Operands operands = {x_, s[0], s[1], s[2], in_groups(call_.inputs[2], groups_), weight};
    const auto sums = [&](uint64_t axes, const std::string& g) {
      return Reduce{.name = "norm_gradient",
                    .shape = x_.shape,
                    .axes = axes,
                    .operands = operands,
                    .terms = g + " * " + normalised + ", " + g,
                    .results = {"s.a", "s.b"}}
          .run(x_.dtype, x_.device);
    };
    const std::vector<Array> by_parameter = sums(~parameter_axes_, "x4");
    for (size_t i = 0; i < 2; ++i) copy(by_parameter[i], like_parameter(call_.later_results[i]));
    // A channel has one weight, so its sums serve for x too.
    const std::vector<Array> by_line =
        by_channel_ ? std::vector<Array>() : sums(set_axes_, "x4 * x5");
    const std::vector<Array>& by_set = by_channel_ ? by_parameter : by_line;
    operands.insert(operands.end(),
                    {by_set[0], centres_ ? Operand(by_set[1]) : Operand(0.0),
                     static_cast<double>(product(reduced_to(x_.shape, ~set_axes_)))});
    const std::string mean = "(x7 + " + normalised + " * x6) / x8";
    map("norm_gradient", result_,
        by_channel_ ? "(x4 - " + mean + ") * x5 * (x3 / 2)" : "(x4 * x5 - " + mean + ") * (x3 / 2)",
        operands);
  }

 private:
  View like_parameter(View vector) const {
    if (groups_ > 0) vector = in_groups(vector.with_new_axis(0), groups_).without_axis(0);
    while ((by_channel_ || groups_ > 0) && vector.rank() < x_.rank() - 1)
      vector = vector.with_new_axis(vector.rank());
    while (vector.rank() < x_.rank()) vector = vector.with_new_axis(0);
    return vector;
  }

  // One that is left out is a tensor too, so that all forms of a call share a kernel.
  View parameter(int input, double otherwise) {
    const bool is_given = input < call_.inputs.size() && call_.is_given(input);
    View view = is_given ? call_.inputs[input] : kept_.emplace_back(scalar(x_.dtype, otherwise));
    if (view.device.is_host()) {
      view.data = residents_.emplace_back(resident(call_.device(), view))->data;
      view.device = call_.device();
    }
    return is_given ? like_parameter(view) : view;
  }

  // The centre, the shift and the inverse deviation of the halves; the mean and the variance.
  std::vector<Array> moments() const {
    return Reduce{.name = "moments",
                  .reducer = Reducer::moments(centres_),
                  .shape = x_.shape,
                  .axes = set_axes_,
                  .operands = {x_},
                  .results = {"s.centre", "s.shift", "1 / hypot(half_deviation_of(s, s.count), k)",
                              "mean_of(s)", "variance_of(s, s.count)"},
                  .k = std::sqrt(norm_eps(call_)) / 2}
        .run(x_.dtype, call_.device());
  }

  const Call& call_;
  int64_t groups_;
  View x_;
  View result_;
  bool by_channel_;
  bool centres_;
  uint64_t parameter_axes_;
  uint64_t set_axes_;
  std::vector<Array> kept_;
  std::vector<std::shared_ptr<const Array>> residents_;
};

constexpr Kernel kNorm = kernel([](const Call& call) { Norm(call).normalise(); }, kStrides);
constexpr Kernel kInference = kernel([](const Call& call) { Norm(call).infer(); }, kStrides);
constexpr Kernel kGradient = kernel([](const Call& call) { Norm(call).differentiate(); }, kStrides);

constexpr Offer kOffers[] = {{&ops::batch_norm, &kNorm},
                             {&ops::layer_norm, &kNorm},
                             {&ops::rms_norm, &kNorm},
                             {&ops::group_norm, &kNorm},
                             {&ops::group_norm_gradient, &kGradient},
                             {&ops::batch_norm_inference, &kInference},
                             {&ops::batch_norm_gradient, &kGradient},
                             {&ops::line_norm_gradient, &kGradient}};

}  // namespace

std::span<const Offer> norm_offers() { return kOffers; }

}  // namespace ferrule::impl::gpu
