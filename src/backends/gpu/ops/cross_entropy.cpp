// cross_entropy, as expressions over the log-probabilities. ops/losses/cross_entropy.h has the
// terms.
#include "ops/losses/cross_entropy.h"

#include "backends/gpu/ops/offers.h"
#include "backends/gpu/ops/steps.h"
#include "generated/losses.h"

namespace ferrule::impl::gpu {
namespace {

using enum CrossEntropy::Input;

// The operands are x0 the log-probability, x1 the target, x2 the class's weight, x3 the class, x4
// `kept`, x5 `spread` and x6 the ignored label; a step adds its own from x7.
class Terms {
 public:
  explicit Terms(const Call& call)
      : call_(call),
        loss_(call),
        logs_(Array::dense(call.result.dtype, call.inputs[kInput].shape, call.device())),
        one_(scalar(logs_.dtype, 1)) {
    follow_memory_order(call.inputs[kInput], logs_);
    Softmax{.logs = true}.run(call.inputs[kInput], loss_.axis, logs_);
    const View& target = call.inputs[kTarget];
    operands_ = {logs_,
                 loss_.has_labels ? target.with_new_axis(loss_.axis) : target,
                 call.is_given(kWeight) ? by_class(call.inputs[kWeight]) : one_,
                 Operand::index_along(loss_.axis, logs_.rank()),
                 loss_.kept,
                 loss_.spread,
                 loss_.ignore_index};
  }

  void write_loss() const {
    Reduce reduce = reduction(loss_.is_reduced ? UINT64_MAX : classes(),
                              shares_times("-x2 * x0") + ", " + label_weight());
    reduce.results = {has_weighted_mean() ? "s.a / s.b" : "s.a / k"};
    reduce.k = loss_.divisor;
    reduce.into(loss_.is_reduced ? View(call_.result) : call_.result.with_new_axis(loss_.axis));
  }

  void write_derivative() {
    Array divisor = scalar(logs_.dtype, loss_.divisor);
    if (has_weighted_mean()) divisor = summed(UINT64_MAX, label_weight());
    const View& g = *call_.cotangent();
    operands_.insert(operands_.end(),
                     {loss_.is_reduced ? g : g.with_new_axis(loss_.axis), divisor});
    if (call_.op.operand == kTarget)
      return map("cross_entropy", call_.result, "-(x7 / x8) * x4 * x0 * x2", operands_);
    if (call_.op.operand == kWeight) return write_for_weights(divisor);
    const Array total = summed(classes(), shares_times("x2"));
    operands_.emplace_back(total);
    map("cross_entropy", call_.result,
        (loss_.has_labels ? "x1 == x6 ? 0 : " : "") +
            ("x7 / x8 * (exp(x0) * x9 - " + shares_times("x2") + ")"),
        operands_);
  }

 private:
  uint64_t classes() const { return uint64_t{1} << loss_.axis; }
  bool has_weighted_mean() const { return loss_.is_mean && loss_.has_labels; }

  View by_class(View vector) const {
    while (vector.rank() < logs_.rank() - loss_.axis) vector = vector.with_new_axis(1);
    return vector;
  }

  // A class without a share has no term, so its factor may be infinite.
  std::string shares_times(const std::string& factor) const {
    if (!loss_.has_labels) return "(x4 * x1 + x5) * (" + factor + ")";
    return "(x1 == x6 ? 0 : (x3 == x1 ? x4 * (" + factor + ") : 0) + (x5 > 0 ? x5 * (" + factor +
           ") : 0))";
  }
  std::string at_label(const char* value) const {
    return loss_.has_labels ? std::string("(x1 != x6 && x3 == x1 ? ") + value + " : 0)" : "0";
  }
  std::string label_weight() const { return at_label("x2"); }

  Reduce reduction(uint64_t axes, const std::string& terms) const {
    return {.name = "cross_entropy",
            .shape = logs_.shape,
            .axes = axes,
            .operands = operands_,
            .terms = terms};
  }
  Array summed(uint64_t axes, const std::string& term) const {
    return std::move(reduction(axes, term + ", 0").run(logs_.dtype, logs_.device)[0]);
  }

  // Each label adds its class's weight to the divisor of a mean.
  void write_for_weights(const View& divisor) const {
    Reduce by_classes =
        reduction(~classes(), shares_times("-(x7 / x8) * x0") + ", " + at_label("1"));
    by_classes.results = {"s.a", "s.b"};
    const std::vector<Array> sums = by_classes.run(logs_.dtype, logs_.device);
    View result = by_class(call_.result);
    if (loss_.axis == 1) result = result.with_new_axis(0);
    if (!has_weighted_mean()) return copy(sums[0], result);
    const Array total = summed(UINT64_MAX, shares_times("-(x7 / x8) * x0 * x2"));
    map("cross_entropy", result, "x1 > 0 ? x0 - x1 * x2 / x3 : x0",
        {sums[0], sums[1], total, divisor});
  }

  const Call& call_;
  CrossEntropy loss_;
  Array logs_;
  Array one_;
  Operands operands_;
};

constexpr Kernel kKernel = kernel(
    [](const Call& call) {
      !call.op.is_backward() ? Terms(call).write_loss() : Terms(call).write_derivative();
    },
    kStrides);

constexpr Offer kOffers[] = {{&ops::cross_entropy, &kKernel}};

}  // namespace

std::span<const Offer> cross_entropy_offers() { return kOffers; }

}  // namespace ferrule::impl::gpu
