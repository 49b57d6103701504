// attention as products and a softmax over a band of queries at a time. Workspace: two bands of
// scores, each of 2^24 elements or the size of the broadcast keys, whichever is more.
#include "ops/layers/attention.h"

#include "backends/gpu/ops/offers.h"
#include "backends/gpu/ops/steps.h"
#include "generated/layers.h"
#include "ops/products/matmul.h"
#include "ops/rules.h"

namespace ferrule::impl::gpu {
namespace {

constexpr int64_t kBandElements = int64_t{1} << 24;

class Band {
 public:
  Band(const Attention& a, int64_t first, int64_t count)
      : a_(a),
        first_(first),
        count_(count),
        weights_(
            Array::dense(a.q.dtype, with_last(with_last(a.batch, count), a.keys), a.q.device)) {
    multiply(rows_of(a.q), a.k.transposed(), weights_);
    const int last = weights_.rank() - 1;
    Dims diagonal(last + 1, 0);
    diagonal[last] = 1;
    diagonal[last - 1] = -1;
    const bool has_flags = a.mask.dtype == DType::kBool;
    map("scores", weights_,
        has_flags ? "x2 > x3 || !x4 ? -INFINITY : x0 * x1" : "x2 > x3 ? -INFINITY : x0 * x1 + x4",
        {weights_, a.scale, Operand::position(diagonal),
         a.is_causal ? first + a.keys - a.queries : INT64_MAX,
         a.mask.is_absent() ? Operand(0.0) : Operand(rows_of(a.like_scores(a.mask)))});
    Softmax{.zeroes_empty = true}.run(weights_, last, weights_);
  }

  void attend(const Call& call) const {
    drop(weights_);
    multiply(weights_, a_.v, rows_of(call.result));
  }

  void differentiate(const Call& call) const {
    const Array slopes = slopes_times(a_.scale);
    multiply(slopes, a_.k, rows_of(call.result));
    add_product(call, slopes, rows_of(a_.q), call.later_results[0]);
    drop(weights_);
    add_product(call, weights_, rows_of(*a_.cotangent), call.later_results[1]);
  }

  void add_to_mask(const Call& call) const {
    const Array slopes = slopes_times(1);
    View sums = call.result;
    while (sums.rank() < slopes.rank()) sums = sums.with_new_axis(0);
    if (sums.shape.end()[-2] > 1) sums = rows_of(sums);
    uint64_t axes = 0;
    for (int axis = 0; axis < sums.rank(); ++axis)
      axes |= sums.shape[axis] == 1 ? uint64_t{1} << axis : 0;
    add(Reduce{.name = "sum", .shape = slopes.shape, .axes = axes, .operands = {slopes}}.run(
            sums.dtype, sums.device)[0],
        sums);
  }

 private:
  View rows_of(const View& matrices) const {
    return matrices.slice(matrices.rank() - 2, first_, count_);
  }

  void drop(const View& band) const {
    if (!a_.dropout) return;
    Operand position =
        Operand::position(row_major_strides(with_last(with_last(a_.batch, a_.queries), a_.keys)));
    position.integer = a_.position(0, first_);
    gpu::drop(*a_.dropout, band, position, band);
  }

  // The cotangent of the scores.
  Array slopes_times(double factor) const {
    Array slopes = Array::like(weights_);
    multiply(rows_of(*a_.cotangent), a_.v.transposed(), slopes);
    drop(slopes);
    const std::vector<Array> means = Reduce{.name = "dots",
                                            .shape = slopes.shape,
                                            .axes = uint64_t{1} << (slopes.rank() - 1),
                                            .operands = {weights_, slopes},
                                            .terms = "x0 * x1, 0"}
                                         .run(slopes.dtype, slopes.device);
    map("slopes", slopes, "x0 * (x1 - x2) * x3", {weights_, slopes, means[0], factor});
    return slopes;
  }

  static void add(const View& term, const View& sums) {
    map("add_of", sums, "add_of(x0, x1)", {sums, term});
  }

  // sums += scores^T rows, over all the items that share a matrix of `sums`.
  void add_product(const Call& call, const View& scores, const View& rows, const View& sums) const {
    if (first_ == 0 && a_.key_batch == a_.batch) return multiply(scores.transposed(), rows, sums);
    const Dims shape = with_last(with_last(a_.batch, count_), rows.shape.back());
    const Array term = reshaped(summed_product(with_own_kernels(call.context), scores,
                                               rows.broadcast_to(shape), sums, scores),
                                sums.shape);
    first_ == 0 ? copy(term, sums) : add(term, sums);
  }

  const Attention& a_;
  int64_t first_;
  int64_t count_;
  Array weights_;
};

void run(const Call& call) {
  const Attention a(call);
  if (call.op.is_backward()) fill(call.result, 0);
  for (const Array& later : call.later_results) {
    if (a.queries == 0) fill(later, 0);
  }
  const int64_t per_query = std::max<int64_t>(saturating_multiply(product(a.batch), a.keys), 1);
  const int64_t most = std::max({kBandElements / per_query, a.q.shape.back(), int64_t{1}});
  for (int64_t first = 0; first < a.queries; first += most) {
    const Band band(a, first, std::min(most, a.queries - first));
    if (call.op.is_backward()) {
      band.add_to_mask(call);
    } else {
      a.cotangent == nullptr ? band.attend(call) : band.differentiate(call);
    }
  }
}

constexpr Kernel kKernel = kernel(run, kStrides);

constexpr Offer kOffers[] = {{&ops::attention, &kKernel}, {&ops::attention_gradient, &kKernel}};

}  // namespace

std::span<const Offer> attention_offers() { return kOffers; }

}  // namespace ferrule::impl::gpu
