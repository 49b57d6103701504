// The logits are read once, a batch of samples at a time. With the shares q of
// ops/losses/cross_entropy.h, a sample's derivative is softmax(x) * sum(q) - q.
#include "ops/losses/cross_entropy.h"

#include "core/cast.h"
#include "generated/losses.h"
#include "native/softmax/softmax.h"

namespace ferrule::impl {
namespace {

template <class T>
class Samples {
 public:
  Samples(const Call& call, const CrossEntropy& loss)
      : call_(call),
        loss_(loss),
        loop_(call.context, call.inputs[CrossEntropy::kInput], loss.axis) {
    const View& target = call.inputs[CrossEntropy::kTarget];
    target_ = loss.has_labels ? loop_.add_numbers(target, LineLoop::kRead, DType::kInt64)
                              : loop_.add(target, LineLoop::kRead);
    if (has_all_terms()) add_weights();
  }

  void evaluate() {
    const View& result = call_.result;
    if (has_all_terms()) logs_ = loop_.add_scratch();
    if (!loss_.has_labels) shares_ = loop_.add_scratch();
    if (!loss_.is_reduced) result_ = loop_.add_numbers(result, LineLoop::kWrite, dtype_of<T>());
    const double total = loop_.sum([&](const LineBatch& batch) {
      T unreduced[kMostLines];
      T* const losses = loss_.is_reduced ? unreduced : batch.numbers<T>(result_);
      loss_.has_labels ? losses_of_labels(batch, losses) : losses_of_probabilities(batch, losses);
      T sum = 0;
      const LineShape one_line{1, batch.shape.lines};
      if (loss_.is_reduced) passes_for<T>(batch.isa, false).sum(one_line, {losses, 0}, &sum);
      return sum;
    });
    if (loss_.is_reduced) store_as(result.dtype, result.data, 0, total / loss_.divisor);
  }

  void differentiate() {
    result_ = loop_.add(call_.result, LineLoop::kWrite);
    cotangent_ = loop_.add_numbers(*call_.cotangent(), LineLoop::kRead, dtype_of<T>());
    if (!loss_.has_labels) shares_ = loop_.add_scratch();
    loop_.run([&](const LineBatch& batch) {
      T g[kMostLines];
      const T* const given = batch.numbers<T>(cotangent_);
      const auto divisor = static_cast<T>(loss_.divisor);
      for (int64_t i = 0; i < batch.shape.lines; ++i) g[i] = given[i] / divisor;
      if (call_.op.operand == CrossEntropy::kTarget) return derivative_of_target(batch, g);
      loss_.has_labels ? derivative_with_labels(batch, g) : derivative_with_probabilities(batch, g);
    });
  }

 private:
  bool has_all_terms() const { return !loss_.has_labels || loss_.spread > 0; }

  void add_weights() {
    Dims shape(call_.inputs[CrossEntropy::kInput].rank() - loss_.axis, 1);
    shape[0] = loss_.classes;
    class_weights_ = Array::dense(dtype_of<T>(), shape);
    long double total = 0;
    for (int64_t c = 0; c < loss_.classes; ++c)
      total += class_weights_.as<T>()[c] = static_cast<T>(loss_.weight(c));
    total_weight_ = static_cast<double>(total);
    weights_ = loop_.add(class_weights_, LineLoop::kRead);
  }

  Tile shares_of_probabilities(const LineBatch& batch) const {
    batch.passes<T>().weigh(
        batch.shape, batch.tiles[target_], Repeated<T>(batch, loss_.kept).numbers,
        Repeated<T>(batch, loss_.spread).numbers, batch.tiles[weights_], batch.tiles[shares_]);
    return batch.tiles[shares_];
  }

  void losses_of_labels(const LineBatch& batch, T* losses) const {
    const LogSoftmax<T> log_p(batch);
    if (has_all_terms()) {
      log_p.write(batch, batch.tiles[logs_]);
      batch.passes<T>().dot(batch.shape, batch.tiles[logs_], batch.tiles[weights_], losses);
    }
    const int64_t* labels = batch.numbers<int64_t>(target_);
    for (int64_t i = 0; i < batch.shape.lines; ++i) {
      double value = 0;
      if (const int64_t label = labels[i]; label != loss_.ignore_index) {
        const double below = double{log_p.largest[i]} - batch.element<T>(0, i, label);
        value = loss_.kept * loss_.weight(label) * (below + log_p.log_sums[i]);
        if (has_all_terms()) value -= loss_.spread * losses[i];
      }
      losses[i] = static_cast<T>(value);
    }
  }

  void losses_of_probabilities(const LineBatch& batch, T* losses) const {
    LogSoftmax<T>(batch).write(batch, batch.tiles[logs_]);
    batch.passes<T>().dot(batch.shape, batch.tiles[logs_], shares_of_probabilities(batch), losses);
    for (int64_t i = 0; i < batch.shape.lines; ++i) losses[i] = 0 - losses[i];
  }

  void derivative_with_labels(const LineBatch& batch, const T* g) const {
    const Tile out = batch.tiles[result_];
    const int64_t* labels = batch.numbers<int64_t>(target_);
    Softmax<T> p(batch, out);
    T at_label[kMostLines];
    T at_each[kMostLines];
    for (int64_t i = 0; i < batch.shape.lines; ++i) {
      const double share =
          labels[i] == loss_.ignore_index ? 0 : loss_.kept * loss_.weight(labels[i]);
      p.factors[i] *= static_cast<T>(g[i] * (share + loss_.spread * total_weight_));
      at_label[i] = static_cast<T>(-g[i] * share);
      at_each[i] = static_cast<T>(-g[i] * loss_.spread);
    }
    if (has_all_terms()) {
      batch.passes<T>().combine(batch.shape, out, p.factors, batch.tiles[weights_], at_each, out);
    } else {
      batch.passes<T>().scale(batch.shape, out, p.factors, out);
    }
    for (int64_t i = 0; i < batch.shape.lines; ++i) {
      if (labels[i] != loss_.ignore_index) {
        batch.element<T>(result_, i, labels[i]) += at_label[i];
      } else {
        for (int64_t c = 0; c < loss_.classes; ++c) batch.element<T>(result_, i, c) = 0;
      }
    }
  }

  void derivative_with_probabilities(const LineBatch& batch, T* g) const {
    const Tile out = batch.tiles[result_];
    const Tile q = shares_of_probabilities(batch);
    Softmax<T> p(batch, out);
    T totals[kMostLines];
    batch.passes<T>().sum(batch.shape, q, totals);
    for (int64_t i = 0; i < batch.shape.lines; ++i) {
      p.factors[i] *= g[i] * totals[i];
      g[i] = -g[i];
    }
    batch.passes<T>().combine(batch.shape, out, p.factors, q, g, out);
  }

  void derivative_of_target(const LineBatch& batch, T* g) const {
    const Tile out = batch.tiles[result_];
    LogSoftmax<T>(batch).write(batch, out);
    for (int64_t i = 0; i < batch.shape.lines; ++i) g[i] *= static_cast<T>(-loss_.kept);
    batch.passes<T>().weigh(batch.shape, out, g, Repeated<T>(batch, 0).numbers,
                            batch.tiles[weights_], out);
  }

  const Call& call_;
  const CrossEntropy& loss_;
  LineLoop loop_;
  Array class_weights_;
  double total_weight_ = 0;
  // The loop's operands.
  int target_ = -1;
  int weights_ = -1;
  int logs_ = -1;
  int shares_ = -1;
  int result_ = -1;
  int cotangent_ = -1;
};

void run(const Call& call) {
  const View& logits = call.inputs[CrossEntropy::kInput];
  // Class weights are seldom learned.
  if (logits.size() == 0 || call.op.operand == CrossEntropy::kWeight)
    return call.variant->rule->reference.run(call);
  const CrossEntropy loss(call);
  with_float_type(computed_as(logits.dtype), [&]<class T>(T) {
    Samples<T> samples(call, loss);
    !call.op.is_backward() ? samples.evaluate() : samples.differentiate();
  });
}

}  // namespace

const Kernel native::cross_entropy = {.run = run, .any_result_strides = true, .takes_halves = true};

}  // namespace ferrule::impl
