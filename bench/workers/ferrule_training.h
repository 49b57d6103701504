// Forward and backward passes in Ferrule's ops; bench/answers.py defines them.
#pragma once

#include <vector>

#include "ferrule/ferrule.hpp"

namespace bench {

namespace fr = ferrule;
using Tensors = std::vector<fr::Tensor>;

inline Tensors attention(const fr::Tensor& a, const fr::Tensor& q, const fr::Tensor& k,
                         const fr::Tensor& v, const fr::Tensor& cotangent) {
  const auto [scores, back_scores] = fr::vjp(fr::op::sddmm(a, q, k.permute({1, 0})), {1, 2});
  const auto [weights, back_weights] = fr::vjp(fr::op::softmax(scores));
  const auto [result, back_result] = fr::vjp(fr::op::spmm(weights, v));
  const Tensors d_weights_and_v = back_result(cotangent);
  const Tensors d_q_and_k = back_scores(back_weights(d_weights_and_v[0])[0]);
  return {result, d_q_and_k[0], d_q_and_k[1].permute({1, 0}), d_weights_and_v[1]};
}

// The network and the settings of examples/gcn.
class Network {
 public:
  explicit Network(const Tensors& operands)
      : a_(operands[0]),
        x_(operands[1]),
        first_(operands[2]),
        second_(operands[3]),
        nodes_(integers(operands[4])),
        labels_(integers(operands[5])) {}

  void step(double p) {
    ++steps_;
    const fr::Tensor some_x = fr::with_values(x_, fr::dropout(fr::values(x_), p, 2 * steps_));
    const auto [xw, back_xw] = fr::vjp(fr::op::matmul(some_x, first_.values), {1});
    const auto [axw, back_axw] = fr::vjp(fr::op::matmul(a_, xw), {1});
    const auto [h, back_h] = fr::vjp(fr::op::relu(axw));
    const auto [some_h, back_some_h] = fr::vjp(fr::op::dropout(h, p, 2 * steps_ + 1));
    const auto [hw, back_hw] = fr::vjp(fr::op::matmul(some_h, second_.values));
    const auto [all, back_all] = fr::vjp(fr::op::matmul(a_, hw), {1});
    const auto [picked, back_picked] = fr::vjp(fr::op::take(all, nodes_, {.axis = 0}));
    const auto [loss, back_loss] = fr::vjp(fr::op::cross_entropy(picked, labels_));

    const fr::Tensor d_all = back_picked(back_loss(fr::Tensor::from<float>({1}, {}))[0])[0];
    const Tensors d_some_h_and_second = back_hw(back_all(d_all)[0]);
    const fr::Tensor d_axw = back_h(back_some_h(d_some_h_and_second[0])[0])[0];
    first_.update(back_xw(back_axw(d_axw)[0])[0], steps_, 5e-4);
    second_.update(d_some_h_and_second[1], steps_, 0);
  }

  // Of each layer's gradient.
  Tensors averages() const { return {first_.m, second_.m}; }

 private:
  struct Weights {
    explicit Weights(const fr::Tensor& start)
        : values(fr::Tensor::from(start.to_vector<float>(), start.shape())),
          m(fr::Tensor::zeros(start.shape(), start.dtype())),
          v(fr::Tensor::zeros(start.shape(), start.dtype())) {}

    void update(const fr::Tensor& gradient, int64_t step, double decay) const {
      fr::adam_step(values, gradient, m, v, step, {.lr = 0.01, .weight_decay = decay});
    }

    fr::Tensor values, m, v;
  };

  static fr::Tensor integers(const fr::Tensor& x) {
    const std::vector<float> values = x.to_vector<float>();
    return fr::Tensor::from(std::vector<int64_t>(values.begin(), values.end()));
  }

  fr::Tensor a_, x_;
  Weights first_, second_;
  fr::Tensor nodes_, labels_;
  int64_t steps_ = 0;
};

}  // namespace bench
