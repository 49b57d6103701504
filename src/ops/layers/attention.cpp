// The rule and the reference of attention.
#include "ops/layers/attention.h"

#include <cmath>
#include <limits>

#include "core/halves.h"
#include "generated/layers.h"
#include "generated/movement.h"
#include "generated/products.h"
#include "generated/reductions.h"
#include "generated/softmax.h"
#include "ops/rules.h"
#include "ops/sparse/batches.h"
#include "ops/terms.h"

namespace ferrule::impl {
namespace {

int64_t rows_of(const View& matrices) { return matrices.shape.end()[-2]; }

void infer(Description& call) {
  for (int i = 0; i < 3; ++i) {
    if (call.inputs[i].rank() >= 2) continue;
    call.input_name(i).bad_value("got shape ", call.inputs[i].shape,
                                 ", expected [..., length, width]");
  }
  const auto p = call.params.as<AttentionParams>();
  check_range(call, p.dropout_p, 0, 1, "a probability in [0, 1]");
  if (p.dropout_p > 0 && !p.seed.is_given())
    call.name_of(p.seed).bad_value("got None, expected an integer where dropout_p is above 0");
  const Attention a(call);
  if (a.k.shape.back() != a.q.shape.back()) {
    call.input_name(1).bad_value("got shape ", a.k.shape, ", expected ", a.q.shape.back(),
                                 " columns to match q ", a.q.shape);
  }
  if (rows_of(a.v) != a.keys) {
    call.input_name(2).bad_value("got shape ", a.v.shape, ", expected ", a.keys,
                                 " rows to match k ", a.k.shape);
  }
  const Dims scores = with_last(with_last(a.batch, a.queries), a.keys);
  if (!a.mask.is_absent() && broadcast(a.mask.shape, scores) != scores) {
    call.input_name(3).bad_value("got shape ", a.mask.shape, ", expected one that broadcasts to ",
                                 scores, ", the shape of the scores");
  }
  constexpr double kLargest = std::numeric_limits<float>::max();
  check_range(call, p.scale, a.scale, -kLargest, kLargest, "a finite number");
  call.returns(a.q.dtype, with_last(with_last(a.batch, a.queries), a.v.shape.back()));
}

void infer_gradient(Description& call) {
  const Attention a(call);
  const auto spread = [&](const Dims& batch, const View& x) {
    return with_last(with_last(batch, rows_of(x)), x.shape.back());
  };
  call.returns(a.q.dtype, spread(a.batch, a.q));
  call.also_returns(a.q.dtype, spread(a.key_batch, a.k));
  call.also_returns(a.q.dtype, spread(a.key_batch, a.v));
}

// One item of the batch, a query at a time.
template <class T>
class Item {
 public:
  using Real = Precise<T>;

  Item(const Attention& a, int64_t number)
      : a_(a),
        number_(number),
        q_(a.item(a.q, number)),
        k_(a.item(a.k, number)),
        v_(a.item(a.v, number)),
        weights_(a.keys),
        slopes_(a.keys) {}

  void attend(const View& result) const {
    for (int64_t i = 0; i < a_.queries; ++i) {
      weigh(i);
      drop(i, weights_);
      mix(weights_, v_, 1, a_.item(result, number_), i);
    }
  }

  // Adds to dk and dv.
  void differentiate(const View& dq, const Buffer<Real>& dk, const Buffer<Real>& dv) const {
    const View g = a_.item(*a_.cotangent, number_);
    for (int64_t i = 0; i < a_.queries; ++i) {
      find_slopes(i);
      drop(i, weights_);
      mix(slopes_, k_, a_.scale, a_.item(dq, number_), i);
      polled_for(0, dk.size(), 20, [&](int64_t e) {
        dk[e] += a_.scale * slopes_[e / k_.shape[1]] * at(q_, i, e % k_.shape[1]);
      });
      polled_for(0, dv.size(), 20, [&](int64_t e) {
        dv[e] += weights_[e / v_.shape[1]] * at(g, i, e % v_.shape[1]);
      });
    }
  }

  // `sums` is row-major, with the mask's shape.
  void add_mask_gradient(Real* sums) const {
    const View places = a_.like_scores(View::row_major(nullptr, a_.q.dtype, a_.mask.shape));
    for (int64_t i = 0; i < a_.queries; ++i) {
      find_slopes(i);
      for (int64_t j = 0; j < a_.keys; ++j)
        sums[places.offset_of((number_ * a_.queries + i) * a_.keys + j)] += slopes_[j];
    }
  }

 private:
  static constexpr Real kNever = -std::numeric_limits<Real>::infinity();

  static Real at(const View& matrix, int64_t row, int64_t col) {
    return matrix.as<T>()[row * matrix.strides[0] + col * matrix.strides[1]];
  }
  static Real dot(const View& a, int64_t i, const View& b, int64_t j) {
    poll(static_cast<double>(4 * a.shape[1] + 50));
    Real sum = 0;
    for (int64_t p = 0; p < a.shape[1]; ++p) sum += at(a, i, p) * at(b, j, p);
    return sum;
  }

  // Row i of `to` = scale * factors @ rows.
  void mix(const Buffer<Real>& factors, const View& rows, Real scale, const View& to,
           int64_t i) const {
    for (int64_t p = 0; p < rows.shape[1]; ++p) {
      Real sum = 0;
      polled_for(0, a_.keys, 4, [&](int64_t j) { sum += factors[j] * at(rows, j, p); });
      to.at<T>(i * rows.shape[1] + p) = static_cast<T>(scale * sum);
    }
  }

  void weigh(int64_t i) const {
    const bool has_mask = !a_.mask.is_absent();
    const View mask = has_mask ? a_.item(a_.like_scores(a_.mask), number_) : a_.mask;
    Real largest = kNever;
    for (int64_t j = 0; j < a_.keys; ++j) {
      Real& score = weights_[j] = a_.scale * dot(q_, i, k_, j);
      if (has_mask && mask.dtype != DType::kBool) score += at(mask, i, j);
      const bool is_hidden =
          has_mask && mask.dtype == DType::kBool && mask.at<uint8_t>(i * a_.keys + j) == 0;
      if (is_hidden || j >= a_.visible(i)) score = kNever;
      largest = std::max(largest, score);
    }
    Real sum = 0;
    for (Real& weight : weights_)
      sum += weight = std::exp(weight - (largest == kNever ? 0 : largest));
    for (Real& weight : weights_) weight /= sum == 0 ? 1 : sum;
  }

  void drop(int64_t i, const Buffer<Real>& row) const {
    if (!a_.dropout) return;
    const DropoutMask& mask = *a_.dropout;
    for (int64_t j = 0; j < a_.keys; ++j)
      row[j] *= formula::dropout_factor(a_.position(number_, i) + j, mask.seed, mask.threshold,
                                        mask.scale);
  }

  // The weights, and the cotangent of the scores.
  void find_slopes(int64_t i) const {
    weigh(i);
    const View g = a_.item(*a_.cotangent, number_);
    Real mean = 0;
    for (int64_t j = 0; j < a_.keys; ++j) slopes_[j] = dot(g, i, v_, j);
    drop(i, slopes_);
    for (int64_t j = 0; j < a_.keys; ++j) mean += weights_[j] * slopes_[j];
    for (int64_t j = 0; j < a_.keys; ++j) slopes_[j] = weights_[j] * (slopes_[j] - mean);
  }

  const Attention& a_;
  int64_t number_;
  View q_;
  View k_;
  View v_;
  Buffer<Real> weights_;
  Buffer<Real> slopes_;
};

void reference(const Call& call) {
  const Attention a(call);
  with_float_type(a.q.dtype, [&]<class T>(T) {
    for (int64_t number = 0; number < product(a.batch); ++number)
      Item<T>(a, number).attend(call.result);
  });
}

void gradient_reference(const Call& call) {
  const Attention a(call);
  const Sharing keys(a.batch, a.key_batch);
  with_float_type(a.q.dtype, [&]<class T>(T) {
    for (int64_t matrix = 0; matrix < keys.matrices(); ++matrix) {
      const Buffer<Precise<T>> dk(a.keys * a.k.shape.back(), 0);
      const Buffer<Precise<T>> dv(a.keys * a.v.shape.back(), 0);
      for (int64_t sharer = 0; a.queries > 0 && sharer < keys.sharers(); ++sharer)
        Item<T>(a, keys.item(matrix, sharer)).differentiate(call.result, dk, dv);
      std::ranges::copy(dk, call.later_results[0].as<T>() + matrix * dk.size());
      std::ranges::copy(dv, call.later_results[1].as<T>() + matrix * dv.size());
    }
  });
}

void mask_reference(const Call& call) {
  const Attention a(call);
  with_float_type(a.q.dtype, [&]<class T>(T) {
    const Buffer<Precise<T>> sums(call.result.size(), 0);
    // An empty result may have any number of items, which add nothing.
    for (int64_t number = 0; a.keys > 0 && a.cotangent->size() > 0 && number < product(a.batch);
         ++number)
      Item<T>(a, number).add_mask_gradient(sums.data());
    for (int64_t i = 0; i < sums.size(); ++i) call.result.as<T>()[i] = static_cast<T>(sums[i]);
  });
}

void gradient(const Call& call, Gradients& gradients) {
  const std::vector<bool>& wanted = gradients.wanted;
  const Inputs& inputs = call.inputs;
  // What is broadcast gets a sum, whose terms must not be rounded to 16 bits.
  const Attention a(call);
  const auto is_shared = [&](const View& x) {
    return x.axes(0, x.rank() - 2).size() != product(a.batch);
  };
  if (has_halves(call) && (is_shared(a.q) || is_shared(a.k) || is_shared(a.v)))
    return differentiate_widened(call, gradients);
  if (wanted[3]) gradients.of[3] = apply_backward(call, gradients.cotangent, 3);
  if (!wanted[0] && !wanted[1] && !wanted[2]) return;
  std::vector<Array> found =
      apply_all(call.context, id::kAttentionGradient,
                {inputs[0], inputs[1], inputs[2], inputs[3], gradients.cotangent}, call.params);
  for (size_t i = 0; i < 3; ++i) {
    if (wanted[i])
      gradients.of[i] = summed_to(call.context, std::move(found[i]), inputs[static_cast<int>(i)]);
  }
}

// The weights, and the cotangent of the scores. Unlike the kernels, this holds the whole matrix.
std::pair<Term, Term> weights_and_slopes(const Call& call, const Attention& a) {
  const Term q(call, 0);
  const Term never = q.number(-HUGE_VAL);
  Term scores = a.scale * q.with(id::kMatmul, {a.k.transposed()});
  if (!a.mask.is_absent())
    scores =
        a.mask.dtype == DType::kBool ? where(q.of(a.mask), scores, never) : scores + q.of(a.mask);
  if (a.is_causal) {
    const Term all = q.of(q.table(scalar(DType::kBool, 1)).broadcast_to({a.queries, a.keys}));
    scores = where(all.then(id::kTril, TriangleParams{a.keys - a.queries}), scores, never);
  }
  const Term sees_none =
      equals(scores.then(id::kMax, ReductionParams{.axis = -1, .keepdims = true}), -HUGE_VAL);
  const Term weights = except_where(sees_none, except_where(sees_none, scores).then(id::kSoftmax));
  const auto p = call.params.as<AttentionParams>();
  const auto dropped = [&](const Term& x) {
    if (!p.seed.is_given()) return x;
    return q.of(a.like_scores(x)).then(id::kDropout, DropoutParams{p.dropout_p, p.seed});
  };
  const Term pulls = dropped(q.of(*a.cotangent).with(id::kMatmul, {a.v.transposed()}));
  return {dropped(weights), weights * (pulls - (weights * pulls).sum({-1}))};
}

std::vector<View> composed_gradient(const Call& call) {
  const Attention a(call);
  if (a.keys == 0) return std::vector<View>(call.later_results.size() + 1, Term(call, 0).number(0));
  const auto [weights, slopes] = weights_and_slopes(call, a);
  if (call.op.is_backward()) return {summed_to(call.context, Array(slopes), a.mask)};
  const auto gathered = [&](const Term& factors, const View& rows, size_t result) -> View {
    const Term terms = factors.of(factors.transposed()).with(id::kMatmul, {rows});
    return summed_to(call.context, Array(terms), call.later_results[result]);
  };
  const Term scaled = a.scale * slopes;
  return {scaled.with(id::kMatmul, {a.k}), gathered(scaled, a.q, 0),
          gathered(weights, *a.cotangent, 1)};
}

// Along the axes where no item shares its keys. Dropout goes by positions in the whole batch.
Independence independence(const Description& call) {
  const Attention a(call);
  Independence parts{.inputs = 0b11111};
  for (int axis = 0; !a.dropout && axis < a.batch.size(); ++axis)
    parts.axes |= a.key_batch[axis] > 1 ? uint64_t{1} << axis : 0;
  return parts;
}

}  // namespace

Attention::Attention(const Description& call)
    : q(call.inputs[0]),
      k(call.inputs[1]),
      v(call.inputs[2]),
      mask(call.inputs[3]),
      cotangent(call.op.internal ? &call.inputs[4] : nullptr),
      queries(rows_of(q)),
      keys(rows_of(k)) {
  const auto p = call.params.as<AttentionParams>();
  is_causal = p.causal;
  if (p.dropout_p > 0) dropout.emplace(DropoutParams{p.dropout_p, p.seed});
  scale = p.scale.is_given()
              ? double{p.scale}
              : 1 / std::sqrt(static_cast<double>(std::max<int64_t>(q.shape.back(), 1)));
  for (int i = 0; i < 3; ++i) {
    const Dims& shape = call.inputs[i].shape;
    const std::optional<Dims> all = broadcast(batch, {shape.begin(), shape.end() - 2});
    if (!all) {
      call.input_name(i).bad_value("got shape ", shape,
                                   ", expected leading axes that broadcast with ", batch);
    }
    batch = *all;
  }
  key_batch = batch;
  for (int axis = 0; axis < batch.size(); ++axis) {
    const auto is_shared = [&](const View& x) {
      const int own = axis + x.rank() - 2 - batch.size();
      return own < 0 || x.shape[own] == 1;
    };
    if (is_shared(k) && is_shared(v)) key_batch[axis] = 1;
  }
}

Sharing::Sharing(const Dims& batch, const Dims& own)
    : matrices_(View::row_major(nullptr, DType::kFloat32, batch)), sharers_(matrices_) {
  for (int axis = 0; axis < batch.size(); ++axis)
    (own[axis] == 1 ? matrices_ : sharers_).shape[axis] = 1;
}

View Attention::item(const View& tensor, int64_t number) const {
  const int leading = tensor.rank() - 2;
  View matrix = tensor.axes(leading, tensor.rank());
  if (matrix.size() == 0) return matrix;
  const int64_t offset = tensor.axes(0, leading).broadcast_to(batch).offset_of(number);
  matrix.data = tensor.as<char>() + offset * item_bytes(tensor.dtype);
  return matrix;
}

const Rule ops::attention = {.infer = infer,
                             .gradient = gradient,
                             .gradient_takes_halves = true,
                             .independence = independence,
                             .reference = {.run = reference}};
const Rule ops::attention_gradient = {.infer = infer_gradient,
                                      .composed = composed_gradient,
                                      .independence = independence,
                                      .reference = {.run = gradient_reference}};

const Rule ops::attention_backward = {
    .infer = [](Description& call) { call.returns(call.inputs[3].dtype, call.inputs[3].shape); },
    .composed = composed_gradient,
    .reference = {.run = mask_reference}};

}  // namespace ferrule::impl
