// Each sample's logits are shifted by their maximum, so that no exponential overflows.
#include "ops/losses/cross_entropy.h"

#include <cmath>
#include <limits>
#include <numeric>

#include "core/threads.h"
#include "generated/losses.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/losses/cross_entropy.cpp"
#include <hwy/foreach_target.h>

#include "native/elementwise/exp-inl.h"
#include "native/reductions/reducers-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// One sample, in a worker's scratch of 2 * classes elements.
template <class T>
struct Softmax {
  Softmax(const CrossEntropy& loss, int64_t sample, T* scratch)
      : logits(&loss.logits.kept.at<T>(sample)), exponentials(scratch) {
    if (!loss.logits.reduced.is_contiguous()) {
      T* gathered = scratch + loss.classes;
      for (int64_t c = 0; c < loss.classes; ++c) gathered[c] = loss.logits.element<T>(sample, c);
      logits = gathered;
    }
    largest = largest_of(logits, loss.classes);
    if (!std::isfinite(largest)) largest = std::numeric_limits<T>::quiet_NaN();
    const Tag<T> d;
    const auto shift = hn::Set(d, std::isnan(largest) ? T{0} : largest);
    for_each_vector(d, std::isnan(largest) ? 0 : loss.classes,
                    [&](int64_t c, int64_t count, auto partial) HWY_ATTR {
                      const auto shifted = hn::Sub(load<partial>(d, logits + c, count), shift);
                      store<partial>(exp_of_nonpositive(d, shifted), d, exponentials + c, count);
                    });
    sum = std::isnan(largest) ? largest : Sum<T>::along(exponentials, loss.classes);
  }

  const T* logits;
  T* exponentials;  // Of the shifted logits; unset if `sum` is NaN.
  T largest;
  double sum;
};

// Calls body(sample, target, scratch).
template <class T, class Body>
void for_each_sample(const Context& context, const CrossEntropy& loss, const Body& body) {
  const double cycles =
      static_cast<double>(loss.samples) * (80 + 2 * static_cast<double>(loss.classes));
  const int threads =
      static_cast<int>(std::min<int64_t>(threads_for(context, cycles), loss.samples));
  const WorkerBuffers<T> scratch(threads, 2 * loss.classes);
  parallel_ranges(threads, loss.samples, [&](int64_t begin, int64_t end, int worker) {
    for (int64_t i = begin; i < end; ++i) body(i, index_at(loss.targets, i), scratch[worker]);
  });
}

template <class T>
T loss_of(const CrossEntropy& loss, const Softmax<T>& softmax, int64_t target) {
  const double log_sum = std::log(softmax.sum);
  const double value =
      (1 - loss.smoothing) * (double{softmax.largest} - softmax.logits[target] + log_sum);
  if (loss.smoothing == 0) return static_cast<T>(value);
  const double mean =
      Sum<T>::along(softmax.logits, loss.classes) / static_cast<double>(loss.classes);
  return static_cast<T>(value + loss.smoothing * (softmax.largest - mean + log_sum));
}

template <class T>
void forward(const Call& call) {
  const CrossEntropy loss(call);
  const Buffer<T> unreduced(loss.is_reduced ? loss.samples : 0);
  T* losses = loss.is_reduced ? unreduced.data() : call.result.as<T>();
  for_each_sample<T>(call.context, loss, [&](int64_t i, int64_t target, T* scratch) {
    losses[i] =
        target == loss.ignore_index ? 0 : loss_of(loss, Softmax<T>(loss, i, scratch), target);
  });
  if (!loss.is_reduced) return;
  *call.result.as<T>() = static_cast<T>(Sum<T>::along(losses, loss.samples) / loss.divisor());
}

// weight * (softmax - smoothed target), in place of the exponentials.
template <class T>
void turn_into_gradient(const CrossEntropy& loss, const Softmax<T>& softmax, int64_t target,
                        double weight) {
  T* row = softmax.exponentials;
  if (std::isnan(softmax.sum)) {
    std::fill_n(row, loss.classes, softmax.largest);
    return;
  }
  const double uniform = loss.smoothing / static_cast<double>(loss.classes);
  const double at_target = row[target] / softmax.sum - (1 - loss.smoothing + uniform);
  const auto inverse = static_cast<T>(1 / softmax.sum);
  for (int64_t c = 0; c < loss.classes; ++c) {
    row[c] = static_cast<T>(weight) * (row[c] * inverse - static_cast<T>(uniform));
  }
  row[target] = static_cast<T>(weight * at_target);
}

template <class T>
void backward(const Call& call) {
  const CrossEntropy loss(call);
  const Reduction out = CrossEntropy::by_sample(call.result);
  const int64_t stride = out.reduced.rank() == 0 ? 0 : out.reduced.strides[0];
  const double divisor = loss.divisor();
  for_each_sample<T>(call.context, loss, [&](int64_t i, int64_t target, T* row) {
    if (target == loss.ignore_index) {
      std::fill_n(row, loss.classes, T{0});
    } else {
      turn_into_gradient(loss, Softmax<T>(loss, i, row), target,
                         call.inputs[2].at<T>(loss.is_reduced ? 0 : i) / divisor);
    }
    T* result = &out.kept.at<T>(i);
    for (int64_t c = 0; c < loss.classes; ++c) result[c * stride] = row[c];
  });
}

void cross_entropy(const Call& call) {
  with_float_type(call.result.dtype, [&]<class T>(T) { forward<T>(call); });
}

void cross_entropy_gradient(const Call& call) {
  with_float_type(call.result.dtype, [&]<class T>(T) { backward<T>(call); });
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

const Kernel native::cross_entropy = {.run = FERRULE_RUN_FOR_ISA(cross_entropy)};
const Kernel native::cross_entropy_gradient = {.run = FERRULE_RUN_FOR_ISA(cross_entropy_gradient)};

}  // namespace ferrule::impl
#endif
