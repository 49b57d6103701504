// Generated from spec/ by scripts/generate.py. Do not edit.
//
// NAME(...) runs an op; op::NAME(...) gives the Call, to plan, differentiate or run into a tensor.
#pragma once

#include "ferrule/call.hpp"

namespace ferrule {

namespace op {
inline Call matmul(const Tensor& a, const Tensor& b) {
  return {FERRULE_OP_MATMUL, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// The matrix product of dense or sparse operands.
inline Tensor matmul(const Tensor& a, const Tensor& b) {
  return op::matmul(a, b).run();
}

namespace op {
inline Call add(const Operand& a, const Operand& b) {
  return {FERRULE_OP_ADD, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// The elementwise sum of two dense tensors, with broadcasting, or of two sparse matrices.
inline Tensor add(const Operand& a, const Operand& b) {
  return op::add(a, b).run();
}

namespace op {
inline Call relu(const Tensor& x) {
  return {FERRULE_OP_RELU, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The larger of each element and zero.
inline Tensor relu(const Tensor& x) {
  return op::relu(x).run();
}

namespace op {
inline Call dropout(const Tensor& x, const Number<double>& p, const Number<int64_t>& seed) {
  return {FERRULE_OP_DROPOUT, std::vector<Tensor>{x}, {p.value, seed.value}};
}
}  // namespace op

// Zeroes each element with probability p, and scales the others by 1 / (1 - p).
inline Tensor dropout(const Tensor& x, const Number<double>& p, const Number<int64_t>& seed) {
  return op::dropout(x, p, seed).run();
}

struct ArgmaxOptions {
  std::optional<int64_t> axis = {};
  bool keepdims = false;
};

namespace op {
inline Call argmax(const Tensor& a, const ArgmaxOptions& options = {}) {
  return {FERRULE_OP_ARGMAX, std::vector<Tensor>{a}, {options.axis ? Attribute(*options.axis) : Attribute(None()), options.keepdims}};
}
}  // namespace op

// The int64 position of the largest element along an axis, or in the flattened tensor.
inline Tensor argmax(const Tensor& a, const ArgmaxOptions& options = {}) {
  return op::argmax(a, options).run();
}

struct TakeOptions {
  std::optional<int64_t> axis = {};
};

namespace op {
inline Call take(const Tensor& a, const Tensor& indices, const TakeOptions& options = {}) {
  return {FERRULE_OP_TAKE, std::vector<Tensor>{a, indices}, {options.axis ? Attribute(*options.axis) : Attribute(None())}};
}
}  // namespace op

// The slices at the given indices along an axis, or the elements of a flattened dense tensor.
inline Tensor take(const Tensor& a, const Tensor& indices, const TakeOptions& options = {}) {
  return op::take(a, indices, options).run();
}

struct CrossEntropyOptions {
  Tensor weight = {};
  int64_t ignore_index = -100;
  std::string reduction = "mean";
  double label_smoothing = 0.0;
};

namespace op {
inline Call cross_entropy(const Tensor& input, const Tensor& target, const CrossEntropyOptions& options = {}) {
  return {FERRULE_OP_CROSS_ENTROPY, std::vector<Tensor>{input, target, options.weight}, {options.ignore_index, options.reduction, options.label_smoothing}};
}
}  // namespace op

// The cross entropy between logits and class numbers or class probabilities.
inline Tensor cross_entropy(const Tensor& input, const Tensor& target, const CrossEntropyOptions& options = {}) {
  return op::cross_entropy(input, target, options).run();
}

struct AdamStepOptions {
  Tensor max_v = {};
  Number<double> lr = 0.001;
  std::vector<double> betas = {0.9, 0.999};
  Number<double> eps = 1e-08;
  Number<double> weight_decay = 0.0;
  bool maximize = false;
  bool decoupled_weight_decay = false;
  bool amsgrad = false;
};

namespace op {
inline Call adam_step(const Tensor& param, const Tensor& grad, const Tensor& m, const Tensor& v, const Number<int64_t>& step, const AdamStepOptions& options = {}) {
  return {FERRULE_OP_ADAM_STEP, std::vector<Tensor>{param, grad, m, v, options.max_v}, {step.value, options.lr.value, options.betas, options.eps.value, options.weight_decay.value, options.maximize, options.decoupled_weight_decay, options.amsgrad}};
}
}  // namespace op

// One step of Adam, which updates param, m and v in place.
inline void adam_step(const Tensor& param, const Tensor& grad, const Tensor& m, const Tensor& v, const Number<int64_t>& step, const AdamStepOptions& options = {}) {
  op::adam_step(param, grad, m, v, step, options).run();
}

namespace op {
inline Call transpose(const Tensor& a) {
  return {FERRULE_OP_TRANSPOSE, std::vector<Tensor>{a}, {}};
}
}  // namespace op

// The transpose of a sparse matrix, or of each in a batch.
inline Tensor transpose(const Tensor& a) {
  return op::transpose(a).run();
}

namespace op {
inline Call coo_to_csr(const Tensor& rows, const Tensor& cols, const Tensor& values, const Ints& shape) {
  return {FERRULE_OP_COO_TO_CSR, std::vector<Tensor>{rows, cols, values}, {shape.value}};
}
}  // namespace op

// A sparse matrix from (row, column, value) triplets in any order.
inline Tensor coo_to_csr(const Tensor& rows, const Tensor& cols, const Tensor& values, const Ints& shape) {
  return op::coo_to_csr(rows, cols, values, shape).run();
}

namespace op {
inline Call values(const Tensor& a) {
  return {FERRULE_OP_VALUES, std::vector<Tensor>{a}, {}};
}
}  // namespace op

// A view of a sparse matrix's stored values, row by row, of shape [..., nnz].
inline Tensor values(const Tensor& a) {
  return op::values(a).run();
}

namespace op {
inline Call with_values(const Tensor& a, const Tensor& v) {
  return {FERRULE_OP_WITH_VALUES, std::vector<Tensor>{a, v}, {}};
}
}  // namespace op

// The sparse matrix with the pattern of a and a view of v as its values.
inline Tensor with_values(const Tensor& a, const Tensor& v) {
  return op::with_values(a, v).run();
}

namespace op {
inline Call to_dense(const Tensor& a) {
  return {FERRULE_OP_TO_DENSE, std::vector<Tensor>{a}, {}};
}
}  // namespace op

// The dense form of a sparse matrix.
inline Tensor to_dense(const Tensor& a) {
  return op::to_dense(a).run();
}

namespace op {
inline Call subtract(const Operand& a, const Operand& b) {
  return {FERRULE_OP_SUBTRACT, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// The elementwise difference, under the rules of add.
inline Tensor subtract(const Operand& a, const Operand& b) {
  return op::subtract(a, b).run();
}

namespace op {
inline Call multiply(const Operand& a, const Operand& b) {
  return {FERRULE_OP_MULTIPLY, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// The elementwise product, with broadcasting; sparse if an operand is.
inline Tensor multiply(const Operand& a, const Operand& b) {
  return op::multiply(a, b).run();
}

namespace op {
inline Call astype(const Tensor& x, DType dtype) {
  return {FERRULE_OP_ASTYPE, std::vector<Tensor>{x}, {detail::attribute_of(dtype)}};
}
}  // namespace op

// A copy in another dtype. A sparse matrix keeps its pattern.
inline Tensor astype(const Tensor& x, DType dtype) {
  return op::astype(x, dtype).run();
}

struct SumOptions {
  Ints axis = {};
  bool keepdims = false;
};

namespace op {
inline Call sum(const Tensor& a, const SumOptions& options = {}) {
  return {FERRULE_OP_SUM, std::vector<Tensor>{a}, {options.axis.value, options.keepdims}};
}
}  // namespace op

// The sum over some axes, or over all.
inline Tensor sum(const Tensor& a, const SumOptions& options = {}) {
  return op::sum(a, options).run();
}

struct SpmmOptions {
  std::string reduce = "sum";
};

namespace op {
inline Call spmm(const Tensor& a, const Tensor& x, const SpmmOptions& options = {}) {
  return {FERRULE_OP_SPMM, std::vector<Tensor>{a, x}, {options.reduce}};
}
}  // namespace op

// Sparse times dense, with a choice of how each row's products are combined.
inline Tensor spmm(const Tensor& a, const Tensor& x, const SpmmOptions& options = {}) {
  return op::spmm(a, x, options).run();
}

namespace op {
inline Call sddmm(const Tensor& pattern, const Tensor& a, const Tensor& b) {
  return {FERRULE_OP_SDDMM, std::vector<Tensor>{pattern, a, b}, {}};
}
}  // namespace op

// The product of dense a and b, computed only at the entries of a sparse matrix.
inline Tensor sddmm(const Tensor& pattern, const Tensor& a, const Tensor& b) {
  return op::sddmm(pattern, a, b).run();
}

namespace op {
inline Call from_dense(const Tensor& x) {
  return {FERRULE_OP_FROM_DENSE, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The sparse matrix of a dense one's elements that are not zero.
inline Tensor from_dense(const Tensor& x) {
  return op::from_dense(x).run();
}

namespace op {
inline Call compress(const Tensor& a, const Tensor& keep) {
  return {FERRULE_OP_COMPRESS, std::vector<Tensor>{a, keep}, {}};
}
}  // namespace op

// The sparse matrix with only those of its stored entries where keep is true.
inline Tensor compress(const Tensor& a, const Tensor& keep) {
  return op::compress(a, keep).run();
}

struct SoftmaxOptions {
  int64_t axis = -1;
};

namespace op {
inline Call softmax(const Tensor& x, const SoftmaxOptions& options = {}) {
  return {FERRULE_OP_SOFTMAX, std::vector<Tensor>{x}, {options.axis}};
}
}  // namespace op

// exp(x) / sum(exp(x)) along an axis, or over the stored entries of each row of a sparse matrix.
inline Tensor softmax(const Tensor& x, const SoftmaxOptions& options = {}) {
  return op::softmax(x, options).run();
}

struct CopyOptions {
  std::string order = "K";
};

namespace op {
inline Call copy(const Tensor& a, const CopyOptions& options = {}) {
  return {FERRULE_OP_COPY, std::vector<Tensor>{a}, {options.order}};
}
}  // namespace op

// A copy of a dense tensor.
inline Tensor copy(const Tensor& a, const CopyOptions& options = {}) {
  return op::copy(a, options).run();
}

struct SolveOptions {
  Tensor x0 = {};
  Tensor near_null = {};
  std::string method = "auto";
  std::string preconditioner = "none";
  double rtol = 1e-08;
  std::optional<int64_t> maxiter = {};
};

namespace op {
inline Call solve(const Tensor& a, const Tensor& b, const SolveOptions& options = {}) {
  return {FERRULE_OP_SOLVE, std::vector<Tensor>{a, b, options.x0, options.near_null}, {options.method, options.preconditioner, options.rtol, options.maxiter ? Attribute(*options.maxiter) : Attribute(None())}};
}
}  // namespace op

// The dense x with a @ x = b, for a square matrix a.
inline Tensor solve(const Tensor& a, const Tensor& b, const SolveOptions& options = {}) {
  return op::solve(a, b, options).run();
}

namespace op {
inline Call divide(const Operand& a, const Operand& b) {
  return {FERRULE_OP_DIVIDE, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// The elementwise quotient, with broadcasting.
inline Tensor divide(const Operand& a, const Operand& b) {
  return op::divide(a, b).run();
}

namespace op {
inline Call power(const Operand& a, const Operand& b) {
  return {FERRULE_OP_POWER, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// Each element of a to the power of that of b, with broadcasting.
inline Tensor power(const Operand& a, const Operand& b) {
  return op::power(a, b).run();
}

namespace op {
inline Call maximum(const Operand& a, const Operand& b) {
  return {FERRULE_OP_MAXIMUM, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// The larger of each pair of elements, with broadcasting.
inline Tensor maximum(const Operand& a, const Operand& b) {
  return op::maximum(a, b).run();
}

namespace op {
inline Call minimum(const Operand& a, const Operand& b) {
  return {FERRULE_OP_MINIMUM, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// The smaller of each pair of elements, under the rules of maximum.
inline Tensor minimum(const Operand& a, const Operand& b) {
  return op::minimum(a, b).run();
}

namespace op {
inline Call equal(const Operand& a, const Operand& b) {
  return {FERRULE_OP_EQUAL, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// Whether a == b, as bools, with broadcasting.
inline Tensor equal(const Operand& a, const Operand& b) {
  return op::equal(a, b).run();
}

namespace op {
inline Call not_equal(const Operand& a, const Operand& b) {
  return {FERRULE_OP_NOT_EQUAL, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// Whether a != b, as bools, with broadcasting.
inline Tensor not_equal(const Operand& a, const Operand& b) {
  return op::not_equal(a, b).run();
}

namespace op {
inline Call less(const Operand& a, const Operand& b) {
  return {FERRULE_OP_LESS, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// Whether a < b, as bools, with broadcasting.
inline Tensor less(const Operand& a, const Operand& b) {
  return op::less(a, b).run();
}

namespace op {
inline Call less_equal(const Operand& a, const Operand& b) {
  return {FERRULE_OP_LESS_EQUAL, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// Whether a <= b, as bools, with broadcasting.
inline Tensor less_equal(const Operand& a, const Operand& b) {
  return op::less_equal(a, b).run();
}

namespace op {
inline Call greater(const Operand& a, const Operand& b) {
  return {FERRULE_OP_GREATER, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// Whether a > b, as bools, with broadcasting.
inline Tensor greater(const Operand& a, const Operand& b) {
  return op::greater(a, b).run();
}

namespace op {
inline Call greater_equal(const Operand& a, const Operand& b) {
  return {FERRULE_OP_GREATER_EQUAL, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// Whether a >= b, as bools, with broadcasting.
inline Tensor greater_equal(const Operand& a, const Operand& b) {
  return op::greater_equal(a, b).run();
}

namespace op {
inline Call logical_and(const Operand& a, const Operand& b) {
  return {FERRULE_OP_LOGICAL_AND, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// Whether both elements are other than zero, as bools, with broadcasting.
inline Tensor logical_and(const Operand& a, const Operand& b) {
  return op::logical_and(a, b).run();
}

namespace op {
inline Call logical_or(const Operand& a, const Operand& b) {
  return {FERRULE_OP_LOGICAL_OR, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// Whether either element is other than zero, as bools, with broadcasting.
inline Tensor logical_or(const Operand& a, const Operand& b) {
  return op::logical_or(a, b).run();
}

namespace op {
inline Call logical_xor(const Operand& a, const Operand& b) {
  return {FERRULE_OP_LOGICAL_XOR, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// Whether just one of the elements is other than zero, as bools, with broadcasting.
inline Tensor logical_xor(const Operand& a, const Operand& b) {
  return op::logical_xor(a, b).run();
}

namespace op {
inline Call where(const Tensor& condition, const Operand& x, const Operand& y) {
  return {FERRULE_OP_WHERE, std::vector<Tensor>{condition, x, y}, {}};
}
}  // namespace op

// The element of x where the condition holds and of y elsewhere, with broadcasting.
inline Tensor where(const Tensor& condition, const Operand& x, const Operand& y) {
  return op::where(condition, x, y).run();
}

struct ClipOptions {
  Operand a_min = {};
  Operand a_max = {};
};

namespace op {
inline Call clip(const Tensor& a, const ClipOptions& options = {}) {
  return {FERRULE_OP_CLIP, std::vector<Tensor>{a, options.a_min, options.a_max}, {}};
}
}  // namespace op

// The elements of a, raised to a_min and then lowered to a_max, with broadcasting.
inline Tensor clip(const Tensor& a, const ClipOptions& options = {}) {
  return op::clip(a, options).run();
}

namespace op {
inline Call negative(const Tensor& x) {
  return {FERRULE_OP_NEGATIVE, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// Each element with the other sign.
inline Tensor negative(const Tensor& x) {
  return op::negative(x).run();
}

namespace op {
inline Call abs(const Tensor& x) {
  return {FERRULE_OP_ABS, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The magnitude of each element.
inline Tensor abs(const Tensor& x) {
  return op::abs(x).run();
}

namespace op {
inline Call sign(const Tensor& x) {
  return {FERRULE_OP_SIGN, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// -1, 0 or 1 for each element, and NaN for NaN.
inline Tensor sign(const Tensor& x) {
  return op::sign(x).run();
}

namespace op {
inline Call square(const Tensor& x) {
  return {FERRULE_OP_SQUARE, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// Each element times itself.
inline Tensor square(const Tensor& x) {
  return op::square(x).run();
}

namespace op {
inline Call sqrt(const Tensor& x) {
  return {FERRULE_OP_SQRT, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The square root of each element.
inline Tensor sqrt(const Tensor& x) {
  return op::sqrt(x).run();
}

namespace op {
inline Call rsqrt(const Tensor& x) {
  return {FERRULE_OP_RSQRT, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// 1 over the square root of each element.
inline Tensor rsqrt(const Tensor& x) {
  return op::rsqrt(x).run();
}

namespace op {
inline Call reciprocal(const Tensor& x) {
  return {FERRULE_OP_RECIPROCAL, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// 1 over each element.
inline Tensor reciprocal(const Tensor& x) {
  return op::reciprocal(x).run();
}

namespace op {
inline Call exp(const Tensor& x) {
  return {FERRULE_OP_EXP, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// e to the power of each element.
inline Tensor exp(const Tensor& x) {
  return op::exp(x).run();
}

namespace op {
inline Call expm1(const Tensor& x) {
  return {FERRULE_OP_EXPM1, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// exp(x) - 1, accurate near zero.
inline Tensor expm1(const Tensor& x) {
  return op::expm1(x).run();
}

namespace op {
inline Call log(const Tensor& x) {
  return {FERRULE_OP_LOG, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The natural logarithm of each element.
inline Tensor log(const Tensor& x) {
  return op::log(x).run();
}

namespace op {
inline Call log1p(const Tensor& x) {
  return {FERRULE_OP_LOG1P, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// log(1 + x), accurate near zero.
inline Tensor log1p(const Tensor& x) {
  return op::log1p(x).run();
}

namespace op {
inline Call sin(const Tensor& x) {
  return {FERRULE_OP_SIN, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The sine of each element, in radians.
inline Tensor sin(const Tensor& x) {
  return op::sin(x).run();
}

namespace op {
inline Call cos(const Tensor& x) {
  return {FERRULE_OP_COS, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The cosine of each element, in radians.
inline Tensor cos(const Tensor& x) {
  return op::cos(x).run();
}

namespace op {
inline Call tan(const Tensor& x) {
  return {FERRULE_OP_TAN, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The tangent of each element, in radians.
inline Tensor tan(const Tensor& x) {
  return op::tan(x).run();
}

namespace op {
inline Call arctan(const Tensor& x) {
  return {FERRULE_OP_ARCTAN, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The inverse tangent of each element, in radians.
inline Tensor arctan(const Tensor& x) {
  return op::arctan(x).run();
}

namespace op {
inline Call tanh(const Tensor& x) {
  return {FERRULE_OP_TANH, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The hyperbolic tangent of each element.
inline Tensor tanh(const Tensor& x) {
  return op::tanh(x).run();
}

namespace op {
inline Call erf(const Tensor& x) {
  return {FERRULE_OP_ERF, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The error function of each element.
inline Tensor erf(const Tensor& x) {
  return op::erf(x).run();
}

namespace op {
inline Call lgamma(const Tensor& x) {
  return {FERRULE_OP_LGAMMA, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The logarithm of the magnitude of the gamma function.
inline Tensor lgamma(const Tensor& x) {
  return op::lgamma(x).run();
}

namespace op {
inline Call digamma(const Tensor& x) {
  return {FERRULE_OP_DIGAMMA, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The derivative of lgamma.
inline Tensor digamma(const Tensor& x) {
  return op::digamma(x).run();
}

namespace op {
inline Call polygamma(const Tensor& x, int64_t n) {
  return {FERRULE_OP_POLYGAMMA, std::vector<Tensor>{x}, {n}};
}
}  // namespace op

// The derivative of digamma of order n.
inline Tensor polygamma(const Tensor& x, int64_t n) {
  return op::polygamma(x, n).run();
}

namespace op {
inline Call logical_not(const Tensor& x) {
  return {FERRULE_OP_LOGICAL_NOT, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// Whether each element is zero, as bools.
inline Tensor logical_not(const Tensor& x) {
  return op::logical_not(x).run();
}

struct NanToNumOptions {
  double nan = 0.0;
  std::optional<double> posinf = {};
  std::optional<double> neginf = {};
};

namespace op {
inline Call nan_to_num(const Tensor& x, const NanToNumOptions& options = {}) {
  return {FERRULE_OP_NAN_TO_NUM, std::vector<Tensor>{x}, {options.nan, options.posinf ? Attribute(*options.posinf) : Attribute(None()), options.neginf ? Attribute(*options.neginf) : Attribute(None())}};
}
}  // namespace op

// A copy with numbers in place of NaN and the infinities.
inline Tensor nan_to_num(const Tensor& x, const NanToNumOptions& options = {}) {
  return op::nan_to_num(x, options).run();
}

namespace op {
inline Call log2(const Tensor& x) {
  return {FERRULE_OP_LOG2, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The logarithm of each element to the base 2.
inline Tensor log2(const Tensor& x) {
  return op::log2(x).run();
}

struct LeakyReluOptions {
  double negative_slope = 0.01;
};

namespace op {
inline Call leaky_relu(const Tensor& x, const LeakyReluOptions& options = {}) {
  return {FERRULE_OP_LEAKY_RELU, std::vector<Tensor>{x}, {options.negative_slope}};
}
}  // namespace op

// x where that is positive, and negative_slope * x elsewhere.
inline Tensor leaky_relu(const Tensor& x, const LeakyReluOptions& options = {}) {
  return op::leaky_relu(x, options).run();
}

namespace op {
inline Call prelu(const Tensor& x, const Tensor& weight) {
  return {FERRULE_OP_PRELU, std::vector<Tensor>{x, weight}, {}};
}
}  // namespace op

// leaky_relu with a slope that is learned.
inline Tensor prelu(const Tensor& x, const Tensor& weight) {
  return op::prelu(x, weight).run();
}

namespace op {
inline Call sigmoid(const Tensor& x) {
  return {FERRULE_OP_SIGMOID, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// 1 / (1 + exp(-x)).
inline Tensor sigmoid(const Tensor& x) {
  return op::sigmoid(x).run();
}

namespace op {
inline Call silu(const Tensor& x) {
  return {FERRULE_OP_SILU, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// x * sigmoid(x).
inline Tensor silu(const Tensor& x) {
  return op::silu(x).run();
}

struct SoftplusOptions {
  double beta = 1.0;
  double threshold = 20.0;
};

namespace op {
inline Call softplus(const Tensor& x, const SoftplusOptions& options = {}) {
  return {FERRULE_OP_SOFTPLUS, std::vector<Tensor>{x}, {options.beta, options.threshold}};
}
}  // namespace op

// log(1 + exp(beta * x)) / beta, and x itself where beta * x is above the threshold.
inline Tensor softplus(const Tensor& x, const SoftplusOptions& options = {}) {
  return op::softplus(x, options).run();
}

struct GeluOptions {
  std::string approximate = "none";
};

namespace op {
inline Call gelu(const Tensor& x, const GeluOptions& options = {}) {
  return {FERRULE_OP_GELU, std::vector<Tensor>{x}, {options.approximate}};
}
}  // namespace op

// x times the normal distribution function of x.
inline Tensor gelu(const Tensor& x, const GeluOptions& options = {}) {
  return op::gelu(x, options).run();
}

struct LogSoftmaxOptions {
  int64_t axis = -1;
};

namespace op {
inline Call log_softmax(const Tensor& x, const LogSoftmaxOptions& options = {}) {
  return {FERRULE_OP_LOG_SOFTMAX, std::vector<Tensor>{x}, {options.axis}};
}
}  // namespace op

// x - log(sum(exp(x))) along an axis.
inline Tensor log_softmax(const Tensor& x, const LogSoftmaxOptions& options = {}) {
  return op::log_softmax(x, options).run();
}

struct BinaryCrossEntropyWithLogitsOptions {
  Tensor weight = {};
  Tensor pos_weight = {};
  std::string reduction = "mean";
};

namespace op {
inline Call binary_cross_entropy_with_logits(const Tensor& input, const Tensor& target, const BinaryCrossEntropyWithLogitsOptions& options = {}) {
  return {FERRULE_OP_BINARY_CROSS_ENTROPY_WITH_LOGITS, std::vector<Tensor>{input, target, options.weight, options.pos_weight}, {options.reduction}};
}
}  // namespace op

// The cross entropy between sigmoid(input) and the probabilities in target.
inline Tensor binary_cross_entropy_with_logits(const Tensor& input, const Tensor& target, const BinaryCrossEntropyWithLogitsOptions& options = {}) {
  return op::binary_cross_entropy_with_logits(input, target, options).run();
}

struct MseLossOptions {
  std::string reduction = "mean";
};

namespace op {
inline Call mse_loss(const Tensor& input, const Tensor& target, const MseLossOptions& options = {}) {
  return {FERRULE_OP_MSE_LOSS, std::vector<Tensor>{input, target}, {options.reduction}};
}
}  // namespace op

// The squared difference between input and target.
inline Tensor mse_loss(const Tensor& input, const Tensor& target, const MseLossOptions& options = {}) {
  return op::mse_loss(input, target, options).run();
}

struct HuberLossOptions {
  std::string reduction = "mean";
  double delta = 1.0;
};

namespace op {
inline Call huber_loss(const Tensor& input, const Tensor& target, const HuberLossOptions& options = {}) {
  return {FERRULE_OP_HUBER_LOSS, std::vector<Tensor>{input, target}, {options.reduction, options.delta}};
}
}  // namespace op

// A loss that is quadratic in the difference up to delta, and linear beyond.
inline Tensor huber_loss(const Tensor& input, const Tensor& target, const HuberLossOptions& options = {}) {
  return op::huber_loss(input, target, options).run();
}

struct SgdStepOptions {
  Tensor velocity = {};
  Number<double> lr = 0.001;
  Number<double> momentum = 0.0;
  Number<double> dampening = 0.0;
  Number<double> weight_decay = 0.0;
  bool nesterov = false;
  bool maximize = false;
  std::optional<Number<int64_t>> step = {};
};

namespace op {
inline Call sgd_step(const Tensor& param, const Tensor& grad, const SgdStepOptions& options = {}) {
  return {FERRULE_OP_SGD_STEP, std::vector<Tensor>{param, grad, options.velocity}, {options.lr.value, options.momentum.value, options.dampening.value, options.weight_decay.value, options.nesterov, options.maximize, options.step ? options.step->value : Attribute(None())}};
}
}  // namespace op

// One step of stochastic gradient descent, which updates param and velocity in place.
inline void sgd_step(const Tensor& param, const Tensor& grad, const SgdStepOptions& options = {}) {
  op::sgd_step(param, grad, options).run();
}

struct RmspropStepOptions {
  Tensor momentum_buffer = {};
  Tensor grad_avg = {};
  Number<double> lr = 0.01;
  Number<double> alpha = 0.99;
  Number<double> eps = 1e-08;
  Number<double> weight_decay = 0.0;
  Number<double> momentum = 0.0;
  bool centered = false;
  bool maximize = false;
};

namespace op {
inline Call rmsprop_step(const Tensor& param, const Tensor& grad, const Tensor& square_avg, const RmspropStepOptions& options = {}) {
  return {FERRULE_OP_RMSPROP_STEP, std::vector<Tensor>{param, grad, square_avg, options.momentum_buffer, options.grad_avg}, {options.lr.value, options.alpha.value, options.eps.value, options.weight_decay.value, options.momentum.value, options.centered, options.maximize}};
}
}  // namespace op

// One step of RMSprop, which updates param and its averages in place.
inline void rmsprop_step(const Tensor& param, const Tensor& grad, const Tensor& square_avg, const RmspropStepOptions& options = {}) {
  op::rmsprop_step(param, grad, square_avg, options).run();
}

struct ConcatenateOptions {
  std::optional<int64_t> axis = 0;
};

namespace op {
inline Call concatenate(const std::vector<Tensor>& arrays, const ConcatenateOptions& options = {}) {
  return {FERRULE_OP_CONCATENATE, arrays, {options.axis ? Attribute(*options.axis) : Attribute(None())}};
}
}  // namespace op

// The tensors joined along an axis, or flattened and joined if that is None.
inline Tensor concatenate(const std::vector<Tensor>& arrays, const ConcatenateOptions& options = {}) {
  return op::concatenate(arrays, options).run();
}

struct PadOptions {
  std::string mode = "constant";
  double constant_values = 0.0;
};

namespace op {
inline Call pad(const Tensor& array, const Ints& pad_width, const PadOptions& options = {}) {
  return {FERRULE_OP_PAD, std::vector<Tensor>{array}, {pad_width.value, options.mode, options.constant_values}};
}
}  // namespace op

// A copy with more elements before and after each axis.
inline Tensor pad(const Tensor& array, const Ints& pad_width, const PadOptions& options = {}) {
  return op::pad(array, pad_width, options).run();
}

struct RollOptions {
  Ints axis = {};
};

namespace op {
inline Call roll(const Tensor& a, const Ints& shift, const RollOptions& options = {}) {
  return {FERRULE_OP_ROLL, std::vector<Tensor>{a}, {shift.value, options.axis.value}};
}
}  // namespace op

// A copy whose elements are shifted along some axes, or in row-major order, and wrap around.
inline Tensor roll(const Tensor& a, const Ints& shift, const RollOptions& options = {}) {
  return op::roll(a, shift, options).run();
}

struct TrilOptions {
  int64_t k = 0;
};

namespace op {
inline Call tril(const Tensor& m, const TrilOptions& options = {}) {
  return {FERRULE_OP_TRIL, std::vector<Tensor>{m}, {options.k}};
}
}  // namespace op

// A copy of each matrix with zeros above diagonal k.
inline Tensor tril(const Tensor& m, const TrilOptions& options = {}) {
  return op::tril(m, options).run();
}

struct TriuOptions {
  int64_t k = 0;
};

namespace op {
inline Call triu(const Tensor& m, const TriuOptions& options = {}) {
  return {FERRULE_OP_TRIU, std::vector<Tensor>{m}, {options.k}};
}
}  // namespace op

// A copy of each matrix with zeros below diagonal k, under the rules of tril.
inline Tensor triu(const Tensor& m, const TriuOptions& options = {}) {
  return op::triu(m, options).run();
}

struct TakeAlongAxisOptions {
  std::optional<int64_t> axis = -1;
};

namespace op {
inline Call take_along_axis(const Tensor& arr, const Tensor& indices, const TakeAlongAxisOptions& options = {}) {
  return {FERRULE_OP_TAKE_ALONG_AXIS, std::vector<Tensor>{arr, indices}, {options.axis ? Attribute(*options.axis) : Attribute(None())}};
}
}  // namespace op

// From each line along an axis, the elements at that line's own indices.
inline Tensor take_along_axis(const Tensor& arr, const Tensor& indices, const TakeAlongAxisOptions& options = {}) {
  return op::take_along_axis(arr, indices, options).run();
}

struct TopkOptions {
  int64_t axis = -1;
  bool largest = true;
};

namespace op {
inline Call topk(const Tensor& x, int64_t k, const TopkOptions& options = {}) {
  return {FERRULE_OP_TOPK, std::vector<Tensor>{x}, {k, options.axis, options.largest}};
}
}  // namespace op

// The k largest or smallest elements along an axis, in order, and their int64 indices.
inline std::array<Tensor, 2> topk(const Tensor& x, int64_t k, const TopkOptions& options = {}) {
  const std::vector<Tensor> results = op::topk(x, k, options).run_all();
  return {results[0], results[1]};
}

struct ScatterAddOptions {
  int64_t axis = 0;
};

namespace op {
inline Call scatter_add(const Tensor& x, const Tensor& indices, const Operand& values, const ScatterAddOptions& options = {}) {
  return {FERRULE_OP_SCATTER_ADD, std::vector<Tensor>{x, indices, values}, {options.axis}};
}
}  // namespace op

// A copy of x with values added at the given indices along an axis.
inline Tensor scatter_add(const Tensor& x, const Tensor& indices, const Operand& values, const ScatterAddOptions& options = {}) {
  return op::scatter_add(x, indices, values, options).run();
}

struct LinearOptions {
  Tensor bias = {};
  std::optional<std::string> activation = {};
};

namespace op {
inline Call linear(const Tensor& x, const Tensor& weight, const LinearOptions& options = {}) {
  return {FERRULE_OP_LINEAR, std::vector<Tensor>{x, weight, options.bias}, {options.activation ? Attribute(*options.activation) : Attribute(None())}};
}
}  // namespace op

// activation(x @ weight.T + bias), in one pass over the result.
inline Tensor linear(const Tensor& x, const Tensor& weight, const LinearOptions& options = {}) {
  return op::linear(x, weight, options).run();
}

struct MeanOptions {
  Ints axis = {};
  bool keepdims = false;
};

namespace op {
inline Call mean(const Tensor& a, const MeanOptions& options = {}) {
  return {FERRULE_OP_MEAN, std::vector<Tensor>{a}, {options.axis.value, options.keepdims}};
}
}  // namespace op

// The mean over some axes, or over all.
inline Tensor mean(const Tensor& a, const MeanOptions& options = {}) {
  return op::mean(a, options).run();
}

struct ProdOptions {
  Ints axis = {};
  bool keepdims = false;
};

namespace op {
inline Call prod(const Tensor& a, const ProdOptions& options = {}) {
  return {FERRULE_OP_PROD, std::vector<Tensor>{a}, {options.axis.value, options.keepdims}};
}
}  // namespace op

// The product over some axes, or over all.
inline Tensor prod(const Tensor& a, const ProdOptions& options = {}) {
  return op::prod(a, options).run();
}

struct MaxOptions {
  Ints axis = {};
  bool keepdims = false;
};

namespace op {
inline Call max(const Tensor& a, const MaxOptions& options = {}) {
  return {FERRULE_OP_MAX, std::vector<Tensor>{a}, {options.axis.value, options.keepdims}};
}
}  // namespace op

// The largest element over some axes, or over all.
inline Tensor max(const Tensor& a, const MaxOptions& options = {}) {
  return op::max(a, options).run();
}

struct MinOptions {
  Ints axis = {};
  bool keepdims = false;
};

namespace op {
inline Call min(const Tensor& a, const MinOptions& options = {}) {
  return {FERRULE_OP_MIN, std::vector<Tensor>{a}, {options.axis.value, options.keepdims}};
}
}  // namespace op

// The smallest element, under the rules of max.
inline Tensor min(const Tensor& a, const MinOptions& options = {}) {
  return op::min(a, options).run();
}

struct ArgminOptions {
  std::optional<int64_t> axis = {};
  bool keepdims = false;
};

namespace op {
inline Call argmin(const Tensor& a, const ArgminOptions& options = {}) {
  return {FERRULE_OP_ARGMIN, std::vector<Tensor>{a}, {options.axis ? Attribute(*options.axis) : Attribute(None()), options.keepdims}};
}
}  // namespace op

// The int64 position of the smallest element, under the rules of argmax.
inline Tensor argmin(const Tensor& a, const ArgminOptions& options = {}) {
  return op::argmin(a, options).run();
}

struct VarOptions {
  Ints axis = {};
  bool keepdims = false;
  double ddof = 0.0;
};

namespace op {
inline Call var(const Tensor& a, const VarOptions& options = {}) {
  return {FERRULE_OP_VAR, std::vector<Tensor>{a}, {options.axis.value, options.keepdims, options.ddof}};
}
}  // namespace op

// The variance over some axes, or over all, with the divisor k - ddof for k elements.
inline Tensor var(const Tensor& a, const VarOptions& options = {}) {
  return op::var(a, options).run();
}

struct StdOptions {
  Ints axis = {};
  bool keepdims = false;
  double ddof = 0.0;
};

namespace op {
inline Call std(const Tensor& a, const StdOptions& options = {}) {
  return {FERRULE_OP_STD, std::vector<Tensor>{a}, {options.axis.value, options.keepdims, options.ddof}};
}
}  // namespace op

// The square root of var.
inline Tensor std(const Tensor& a, const StdOptions& options = {}) {
  return op::std(a, options).run();
}

struct LogsumexpOptions {
  Ints axis = {};
  bool keepdims = false;
};

namespace op {
inline Call logsumexp(const Tensor& a, const LogsumexpOptions& options = {}) {
  return {FERRULE_OP_LOGSUMEXP, std::vector<Tensor>{a}, {options.axis.value, options.keepdims}};
}
}  // namespace op

// The logarithm of the sum of the exponentials over some axes, or over all.
inline Tensor logsumexp(const Tensor& a, const LogsumexpOptions& options = {}) {
  return op::logsumexp(a, options).run();
}

struct Conv1dOptions {
  Tensor bias = {};
  Ints stride = 1;
  Ints padding = 0;
  Ints dilation = 1;
  int64_t groups = 1;
  std::optional<std::string> activation = {};
};

namespace op {
inline Call conv1d(const Tensor& x, const Tensor& weight, const Conv1dOptions& options = {}) {
  return {FERRULE_OP_CONV1D, std::vector<Tensor>{x, weight, options.bias}, {options.stride.value, options.padding.value, options.dilation.value, options.groups, options.activation ? Attribute(*options.activation) : Attribute(None())}};
}
}  // namespace op

// activation(the cross-correlation of sequences with filters + bias).
inline Tensor conv1d(const Tensor& x, const Tensor& weight, const Conv1dOptions& options = {}) {
  return op::conv1d(x, weight, options).run();
}

struct Conv2dOptions {
  Tensor bias = {};
  Ints stride = 1;
  Ints padding = 0;
  Ints dilation = 1;
  int64_t groups = 1;
  std::optional<std::string> activation = {};
};

namespace op {
inline Call conv2d(const Tensor& x, const Tensor& weight, const Conv2dOptions& options = {}) {
  return {FERRULE_OP_CONV2D, std::vector<Tensor>{x, weight, options.bias}, {options.stride.value, options.padding.value, options.dilation.value, options.groups, options.activation ? Attribute(*options.activation) : Attribute(None())}};
}
}  // namespace op

// activation(the cross-correlation of images with filters + bias).
inline Tensor conv2d(const Tensor& x, const Tensor& weight, const Conv2dOptions& options = {}) {
  return op::conv2d(x, weight, options).run();
}

struct ConvTranspose2dOptions {
  Tensor bias = {};
  Ints stride = 1;
  Ints padding = 0;
  Ints output_padding = 0;
  int64_t groups = 1;
  Ints dilation = 1;
  std::optional<std::string> activation = {};
};

namespace op {
inline Call conv_transpose2d(const Tensor& x, const Tensor& weight, const ConvTranspose2dOptions& options = {}) {
  return {FERRULE_OP_CONV_TRANSPOSE2D, std::vector<Tensor>{x, weight, options.bias}, {options.stride.value, options.padding.value, options.output_padding.value, options.groups, options.dilation.value, options.activation ? Attribute(*options.activation) : Attribute(None())}};
}
}  // namespace op

// activation(the transpose of conv2d's linear map, applied to x + bias).
inline Tensor conv_transpose2d(const Tensor& x, const Tensor& weight, const ConvTranspose2dOptions& options = {}) {
  return op::conv_transpose2d(x, weight, options).run();
}

struct MaxPool2dOptions {
  Ints stride = {};
  Ints padding = 0;
  Ints dilation = 1;
  bool ceil_mode = false;
};

namespace op {
inline Call max_pool2d(const Tensor& x, const Ints& kernel_size, const MaxPool2dOptions& options = {}) {
  return {FERRULE_OP_MAX_POOL2D, std::vector<Tensor>{x}, {kernel_size.value, options.stride.value, options.padding.value, options.dilation.value, options.ceil_mode}};
}
}  // namespace op

// The largest element of each window of images.
inline Tensor max_pool2d(const Tensor& x, const Ints& kernel_size, const MaxPool2dOptions& options = {}) {
  return op::max_pool2d(x, kernel_size, options).run();
}

struct AvgPool2dOptions {
  Ints stride = {};
  Ints padding = 0;
  bool ceil_mode = false;
  bool count_include_pad = true;
  std::optional<int64_t> divisor_override = {};
};

namespace op {
inline Call avg_pool2d(const Tensor& x, const Ints& kernel_size, const AvgPool2dOptions& options = {}) {
  return {FERRULE_OP_AVG_POOL2D, std::vector<Tensor>{x}, {kernel_size.value, options.stride.value, options.padding.value, options.ceil_mode, options.count_include_pad, options.divisor_override ? Attribute(*options.divisor_override) : Attribute(None())}};
}
}  // namespace op

// The mean of each window of images.
inline Tensor avg_pool2d(const Tensor& x, const Ints& kernel_size, const AvgPool2dOptions& options = {}) {
  return op::avg_pool2d(x, kernel_size, options).run();
}

struct InterpolateOptions {
  Ints size = {};
  std::optional<std::vector<double>> scale_factor = {};
  std::string mode = "nearest";
  std::optional<bool> align_corners = {};
};

namespace op {
inline Call interpolate(const Tensor& x, const InterpolateOptions& options = {}) {
  return {FERRULE_OP_INTERPOLATE, std::vector<Tensor>{x}, {options.size.value, options.scale_factor ? Attribute(*options.scale_factor) : Attribute(None()), options.mode, options.align_corners ? Attribute(*options.align_corners) : Attribute(None())}};
}
}  // namespace op

// Images at another size.
inline Tensor interpolate(const Tensor& x, const InterpolateOptions& options = {}) {
  return op::interpolate(x, options).run();
}

struct EmbeddingOptions {
  std::optional<int64_t> padding_idx = {};
};

namespace op {
inline Call embedding(const Tensor& indices, const Tensor& weight, const EmbeddingOptions& options = {}) {
  return {FERRULE_OP_EMBEDDING, std::vector<Tensor>{indices, weight}, {options.padding_idx ? Attribute(*options.padding_idx) : Attribute(None())}};
}
}  // namespace op

// The rows of a table that indices name.
inline Tensor embedding(const Tensor& indices, const Tensor& weight, const EmbeddingOptions& options = {}) {
  return op::embedding(indices, weight, options).run();
}

struct AttentionOptions {
  Tensor mask = {};
  bool causal = false;
  std::optional<double> scale = {};
  Number<double> dropout_p = 0.0;
  std::optional<Number<int64_t>> seed = {};
};

namespace op {
inline Call attention(const Tensor& q, const Tensor& k, const Tensor& v, const AttentionOptions& options = {}) {
  return {FERRULE_OP_ATTENTION, std::vector<Tensor>{q, k, v, options.mask}, {options.causal, options.scale ? Attribute(*options.scale) : Attribute(None()), options.dropout_p.value, options.seed ? options.seed->value : Attribute(None())}};
}
}  // namespace op

// softmax(scale * q @ k.mT + mask) @ v, in memory linear in the sequences' lengths.
inline Tensor attention(const Tensor& q, const Tensor& k, const Tensor& v, const AttentionOptions& options = {}) {
  return op::attention(q, k, v, options).run();
}

struct BatchNormOptions {
  Tensor weight = {};
  Tensor bias = {};
  double eps = 1e-05;
};

namespace op {
inline Call batch_norm(const Tensor& x, const BatchNormOptions& options = {}) {
  return {FERRULE_OP_BATCH_NORM, std::vector<Tensor>{x, options.weight, options.bias}, {options.eps}};
}
}  // namespace op

// Each channel normalised by its mean and variance over the batch, then scaled and shifted.
inline std::array<Tensor, 3> batch_norm(const Tensor& x, const BatchNormOptions& options = {}) {
  const std::vector<Tensor> results = op::batch_norm(x, options).run_all();
  return {results[0], results[1], results[2]};
}

struct BatchNormInferenceOptions {
  Tensor weight = {};
  Tensor bias = {};
  double eps = 1e-05;
};

namespace op {
inline Call batch_norm_inference(const Tensor& x, const Tensor& mean, const Tensor& var, const BatchNormInferenceOptions& options = {}) {
  return {FERRULE_OP_BATCH_NORM_INFERENCE, std::vector<Tensor>{x, options.weight, options.bias, mean, var}, {options.eps}};
}
}  // namespace op

// (x - mean) / sqrt(var + eps) * weight + bias, for each channel.
inline Tensor batch_norm_inference(const Tensor& x, const Tensor& mean, const Tensor& var, const BatchNormInferenceOptions& options = {}) {
  return op::batch_norm_inference(x, mean, var, options).run();
}

struct LayerNormOptions {
  Tensor weight = {};
  Tensor bias = {};
  double eps = 1e-05;
};

namespace op {
inline Call layer_norm(const Tensor& x, const LayerNormOptions& options = {}) {
  return {FERRULE_OP_LAYER_NORM, std::vector<Tensor>{x, options.weight, options.bias}, {options.eps}};
}
}  // namespace op

// Each line along the last axis normalised by its mean and variance, then scaled and shifted.
inline Tensor layer_norm(const Tensor& x, const LayerNormOptions& options = {}) {
  return op::layer_norm(x, options).run();
}

struct RmsNormOptions {
  Tensor weight = {};
  double eps = 1e-05;
};

namespace op {
inline Call rms_norm(const Tensor& x, const RmsNormOptions& options = {}) {
  return {FERRULE_OP_RMS_NORM, std::vector<Tensor>{x, options.weight}, {options.eps}};
}
}  // namespace op

// x / sqrt(mean(x * x) + eps) * weight, along the last axis.
inline Tensor rms_norm(const Tensor& x, const RmsNormOptions& options = {}) {
  return op::rms_norm(x, options).run();
}

namespace op {
inline Call positive(const Tensor& x) {
  return {FERRULE_OP_POSITIVE, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// Each element as it is.
inline Tensor positive(const Tensor& x) {
  return op::positive(x).run();
}

namespace op {
inline Call log10(const Tensor& x) {
  return {FERRULE_OP_LOG10, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The logarithm of each element to the base 10.
inline Tensor log10(const Tensor& x) {
  return op::log10(x).run();
}

namespace op {
inline Call sinh(const Tensor& x) {
  return {FERRULE_OP_SINH, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The hyperbolic sine of each element.
inline Tensor sinh(const Tensor& x) {
  return op::sinh(x).run();
}

namespace op {
inline Call cosh(const Tensor& x) {
  return {FERRULE_OP_COSH, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The hyperbolic cosine of each element.
inline Tensor cosh(const Tensor& x) {
  return op::cosh(x).run();
}

namespace op {
inline Call arcsin(const Tensor& x) {
  return {FERRULE_OP_ARCSIN, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The inverse sine of each element, in radians.
inline Tensor arcsin(const Tensor& x) {
  return op::arcsin(x).run();
}

namespace op {
inline Call arccos(const Tensor& x) {
  return {FERRULE_OP_ARCCOS, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The inverse cosine of each element, in radians.
inline Tensor arccos(const Tensor& x) {
  return op::arccos(x).run();
}

namespace op {
inline Call arcsinh(const Tensor& x) {
  return {FERRULE_OP_ARCSINH, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The inverse hyperbolic sine of each element.
inline Tensor arcsinh(const Tensor& x) {
  return op::arcsinh(x).run();
}

namespace op {
inline Call arccosh(const Tensor& x) {
  return {FERRULE_OP_ARCCOSH, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The inverse hyperbolic cosine of each element.
inline Tensor arccosh(const Tensor& x) {
  return op::arccosh(x).run();
}

namespace op {
inline Call arctanh(const Tensor& x) {
  return {FERRULE_OP_ARCTANH, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The inverse hyperbolic tangent of each element.
inline Tensor arctanh(const Tensor& x) {
  return op::arctanh(x).run();
}

namespace op {
inline Call erfc(const Tensor& x) {
  return {FERRULE_OP_ERFC, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// 1 - erf(x), accurate where that is small.
inline Tensor erfc(const Tensor& x) {
  return op::erfc(x).run();
}

namespace op {
inline Call erfinv(const Tensor& x) {
  return {FERRULE_OP_ERFINV, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The inverse of erf.
inline Tensor erfinv(const Tensor& x) {
  return op::erfinv(x).run();
}

namespace op {
inline Call floor(const Tensor& x) {
  return {FERRULE_OP_FLOOR, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The largest whole number that is not above each element.
inline Tensor floor(const Tensor& x) {
  return op::floor(x).run();
}

namespace op {
inline Call ceil(const Tensor& x) {
  return {FERRULE_OP_CEIL, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The smallest whole number that is not below each element.
inline Tensor ceil(const Tensor& x) {
  return op::ceil(x).run();
}

namespace op {
inline Call trunc(const Tensor& x) {
  return {FERRULE_OP_TRUNC, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// Each element without its fraction.
inline Tensor trunc(const Tensor& x) {
  return op::trunc(x).run();
}

namespace op {
inline Call rint(const Tensor& x) {
  return {FERRULE_OP_RINT, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// The whole number nearest to each element, and of two the even one.
inline Tensor rint(const Tensor& x) {
  return op::rint(x).run();
}

namespace op {
inline Call floor_divide(const Operand& a, const Operand& b) {
  return {FERRULE_OP_FLOOR_DIVIDE, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// The quotient rounded down, with broadcasting.
inline Tensor floor_divide(const Operand& a, const Operand& b) {
  return op::floor_divide(a, b).run();
}

namespace op {
inline Call remainder(const Operand& a, const Operand& b) {
  return {FERRULE_OP_REMAINDER, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// What floor_divide leaves over, with the sign of b.
inline Tensor remainder(const Operand& a, const Operand& b) {
  return op::remainder(a, b).run();
}

namespace op {
inline Call isnan(const Tensor& x) {
  return {FERRULE_OP_ISNAN, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// Whether each element is NaN, as bools.
inline Tensor isnan(const Tensor& x) {
  return op::isnan(x).run();
}

namespace op {
inline Call isinf(const Tensor& x) {
  return {FERRULE_OP_ISINF, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// Whether each element is an infinity, as bools.
inline Tensor isinf(const Tensor& x) {
  return op::isinf(x).run();
}

namespace op {
inline Call isfinite(const Tensor& x) {
  return {FERRULE_OP_ISFINITE, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// Whether each element is neither NaN nor an infinity, as bools.
inline Tensor isfinite(const Tensor& x) {
  return op::isfinite(x).run();
}

namespace op {
inline Call signbit(const Tensor& x) {
  return {FERRULE_OP_SIGNBIT, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// Whether each element has a minus sign, as bools.
inline Tensor signbit(const Tensor& x) {
  return op::signbit(x).run();
}

namespace op {
inline Call copysign(const Operand& a, const Operand& b) {
  return {FERRULE_OP_COPYSIGN, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// The magnitude of a with the sign of b, with broadcasting.
inline Tensor copysign(const Operand& a, const Operand& b) {
  return op::copysign(a, b).run();
}

namespace op {
inline Call nextafter(const Operand& a, const Operand& b) {
  return {FERRULE_OP_NEXTAFTER, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// The number that follows a in the direction of b, with broadcasting.
inline Tensor nextafter(const Operand& a, const Operand& b) {
  return op::nextafter(a, b).run();
}

namespace op {
inline Call arctan2(const Operand& a, const Operand& b) {
  return {FERRULE_OP_ARCTAN2, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// The angle of the point (b, a), in radians, with broadcasting.
inline Tensor arctan2(const Operand& a, const Operand& b) {
  return op::arctan2(a, b).run();
}

namespace op {
inline Call hypot(const Operand& a, const Operand& b) {
  return {FERRULE_OP_HYPOT, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// sqrt(a * a + b * b) with no overflow on the way, with broadcasting.
inline Tensor hypot(const Operand& a, const Operand& b) {
  return op::hypot(a, b).run();
}

namespace op {
inline Call logaddexp(const Operand& a, const Operand& b) {
  return {FERRULE_OP_LOGADDEXP, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// log(exp(a) + exp(b)) with no overflow on the way, with broadcasting.
inline Tensor logaddexp(const Operand& a, const Operand& b) {
  return op::logaddexp(a, b).run();
}

namespace op {
inline Call bitwise_and(const Operand& a, const Operand& b) {
  return {FERRULE_OP_BITWISE_AND, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// The bits that both elements have, with broadcasting.
inline Tensor bitwise_and(const Operand& a, const Operand& b) {
  return op::bitwise_and(a, b).run();
}

namespace op {
inline Call bitwise_or(const Operand& a, const Operand& b) {
  return {FERRULE_OP_BITWISE_OR, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// The bits that either element has, with broadcasting.
inline Tensor bitwise_or(const Operand& a, const Operand& b) {
  return op::bitwise_or(a, b).run();
}

namespace op {
inline Call bitwise_xor(const Operand& a, const Operand& b) {
  return {FERRULE_OP_BITWISE_XOR, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// The bits that just one of the elements has, with broadcasting.
inline Tensor bitwise_xor(const Operand& a, const Operand& b) {
  return op::bitwise_xor(a, b).run();
}

namespace op {
inline Call invert(const Tensor& x) {
  return {FERRULE_OP_INVERT, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// Each element with all its bits flipped; of bools, logical_not.
inline Tensor invert(const Tensor& x) {
  return op::invert(x).run();
}

namespace op {
inline Call left_shift(const Operand& a, const Operand& b) {
  return {FERRULE_OP_LEFT_SHIFT, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// The bits of a moved b places up, with broadcasting.
inline Tensor left_shift(const Operand& a, const Operand& b) {
  return op::left_shift(a, b).run();
}

namespace op {
inline Call right_shift(const Operand& a, const Operand& b) {
  return {FERRULE_OP_RIGHT_SHIFT, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// The bits of a moved b places down, with broadcasting.
inline Tensor right_shift(const Operand& a, const Operand& b) {
  return op::right_shift(a, b).run();
}

struct EluOptions {
  double alpha = 1.0;
};

namespace op {
inline Call elu(const Tensor& x, const EluOptions& options = {}) {
  return {FERRULE_OP_ELU, std::vector<Tensor>{x}, {options.alpha}};
}
}  // namespace op

// x where that is positive, and alpha * (exp(x) - 1) elsewhere.
inline Tensor elu(const Tensor& x, const EluOptions& options = {}) {
  return op::elu(x, options).run();
}

namespace op {
inline Call mish(const Tensor& x) {
  return {FERRULE_OP_MISH, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// x * tanh(softplus(x)).
inline Tensor mish(const Tensor& x) {
  return op::mish(x).run();
}

namespace op {
inline Call hardsigmoid(const Tensor& x) {
  return {FERRULE_OP_HARDSIGMOID, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// clip(x / 6 + 1 / 2, 0, 1).
inline Tensor hardsigmoid(const Tensor& x) {
  return op::hardsigmoid(x).run();
}

namespace op {
inline Call hardswish(const Tensor& x) {
  return {FERRULE_OP_HARDSWISH, std::vector<Tensor>{x}, {}};
}
}  // namespace op

// x * hardsigmoid(x).
inline Tensor hardswish(const Tensor& x) {
  return op::hardswish(x).run();
}

struct FullOptions {
  std::optional<DType> dtype = {};
  Device device = {};
};

namespace op {
inline Call full(const Ints& shape, const Scalar& fill_value, const FullOptions& options = {}) {
  return {FERRULE_OP_FULL, std::vector<Tensor>{}, {shape.value, fill_value.value, detail::attribute_of(options.dtype), detail::attribute_of(options.device)}};
}
}  // namespace op

// A tensor of one value.
inline Tensor full(const Ints& shape, const Scalar& fill_value, const FullOptions& options = {}) {
  return op::full(shape, fill_value, options).run();
}

struct ZerosOptions {
  std::optional<DType> dtype = {};
  Device device = {};
};

namespace op {
inline Call zeros(const Ints& shape, const ZerosOptions& options = {}) {
  return {FERRULE_OP_ZEROS, std::vector<Tensor>{}, {shape.value, detail::attribute_of(options.dtype), detail::attribute_of(options.device)}};
}
}  // namespace op

// A tensor of zeros, by default in float64.
inline Tensor zeros(const Ints& shape, const ZerosOptions& options = {}) {
  return op::zeros(shape, options).run();
}

struct OnesOptions {
  std::optional<DType> dtype = {};
  Device device = {};
};

namespace op {
inline Call ones(const Ints& shape, const OnesOptions& options = {}) {
  return {FERRULE_OP_ONES, std::vector<Tensor>{}, {shape.value, detail::attribute_of(options.dtype), detail::attribute_of(options.device)}};
}
}  // namespace op

// A tensor of ones, by default in float64.
inline Tensor ones(const Ints& shape, const OnesOptions& options = {}) {
  return op::ones(shape, options).run();
}

struct FullLikeOptions {
  std::optional<DType> dtype = {};
};

namespace op {
inline Call full_like(const Tensor& a, const Scalar& fill_value, const FullLikeOptions& options = {}) {
  return {FERRULE_OP_FULL_LIKE, std::vector<Tensor>{a}, {fill_value.value, detail::attribute_of(options.dtype)}};
}
}  // namespace op

// full with the shape, memory order and device of a tensor, and by default its dtype.
inline Tensor full_like(const Tensor& a, const Scalar& fill_value, const FullLikeOptions& options = {}) {
  return op::full_like(a, fill_value, options).run();
}

struct ZerosLikeOptions {
  std::optional<DType> dtype = {};
};

namespace op {
inline Call zeros_like(const Tensor& a, const ZerosLikeOptions& options = {}) {
  return {FERRULE_OP_ZEROS_LIKE, std::vector<Tensor>{a}, {detail::attribute_of(options.dtype)}};
}
}  // namespace op

// full_like with zeros.
inline Tensor zeros_like(const Tensor& a, const ZerosLikeOptions& options = {}) {
  return op::zeros_like(a, options).run();
}

struct OnesLikeOptions {
  std::optional<DType> dtype = {};
};

namespace op {
inline Call ones_like(const Tensor& a, const OnesLikeOptions& options = {}) {
  return {FERRULE_OP_ONES_LIKE, std::vector<Tensor>{a}, {detail::attribute_of(options.dtype)}};
}
}  // namespace op

// full_like with ones.
inline Tensor ones_like(const Tensor& a, const OnesLikeOptions& options = {}) {
  return op::ones_like(a, options).run();
}

struct ArangeOptions {
  Scalar stop = {};
  Scalar step = 1;
  std::optional<DType> dtype = {};
  Device device = {};
};

namespace op {
inline Call arange(const Scalar& start, const ArangeOptions& options = {}) {
  return {FERRULE_OP_ARANGE, std::vector<Tensor>{}, {start.value, options.stop.value, options.step.value, detail::attribute_of(options.dtype), detail::attribute_of(options.device)}};
}
}  // namespace op

// The vector start, start + step, ... that ends before stop.
inline Tensor arange(const Scalar& start, const ArangeOptions& options = {}) {
  return op::arange(start, options).run();
}

struct LinspaceOptions {
  int64_t num = 50;
  bool endpoint = true;
  std::optional<DType> dtype = {};
  Device device = {};
};

namespace op {
inline Call linspace(double start, double stop, const LinspaceOptions& options = {}) {
  return {FERRULE_OP_LINSPACE, std::vector<Tensor>{}, {start, stop, options.num, options.endpoint, detail::attribute_of(options.dtype), detail::attribute_of(options.device)}};
}
}  // namespace op

// num evenly spaced numbers from start to stop, by default in float64.
inline Tensor linspace(double start, double stop, const LinspaceOptions& options = {}) {
  return op::linspace(start, stop, options).run();
}

struct EyeOptions {
  std::optional<int64_t> M = {};
  int64_t k = 0;
  std::optional<DType> dtype = {};
  Device device = {};
};

namespace op {
inline Call eye(int64_t N, const EyeOptions& options = {}) {
  return {FERRULE_OP_EYE, std::vector<Tensor>{}, {N, options.M ? Attribute(*options.M) : Attribute(None()), options.k, detail::attribute_of(options.dtype), detail::attribute_of(options.device)}};
}
}  // namespace op

// An N x M matrix with ones on diagonal k, by default square and in float64.
inline Tensor eye(int64_t N, const EyeOptions& options = {}) {
  return op::eye(N, options).run();
}

struct UniformOptions {
  Number<double> low = 0.0;
  Number<double> high = 1.0;
  Ints size = {};
  std::optional<DType> dtype = {};
  Device device = {};
};

namespace op {
inline Call uniform(const Number<int64_t>& seed, const UniformOptions& options = {}) {
  return {FERRULE_OP_UNIFORM, std::vector<Tensor>{}, {options.low.value, options.high.value, options.size.value, seed.value, detail::attribute_of(options.dtype), detail::attribute_of(options.device)}};
}
}  // namespace op

// Random numbers in [low, high), by default in float64.
inline Tensor uniform(const Number<int64_t>& seed, const UniformOptions& options = {}) {
  return op::uniform(seed, options).run();
}

struct NormalOptions {
  Number<double> loc = 0.0;
  Number<double> scale = 1.0;
  Ints size = {};
  std::optional<DType> dtype = {};
  Device device = {};
};

namespace op {
inline Call normal(const Number<int64_t>& seed, const NormalOptions& options = {}) {
  return {FERRULE_OP_NORMAL, std::vector<Tensor>{}, {options.loc.value, options.scale.value, options.size.value, seed.value, detail::attribute_of(options.dtype), detail::attribute_of(options.device)}};
}
}  // namespace op

// Normally distributed numbers with mean loc and deviation scale, by default in float64.
inline Tensor normal(const Number<int64_t>& seed, const NormalOptions& options = {}) {
  return op::normal(seed, options).run();
}

struct RandintOptions {
  std::optional<Number<int64_t>> high = {};
  Ints size = {};
  std::optional<DType> dtype = {};
  Device device = {};
};

namespace op {
inline Call randint(const Number<int64_t>& low, const Number<int64_t>& seed, const RandintOptions& options = {}) {
  return {FERRULE_OP_RANDINT, std::vector<Tensor>{}, {low.value, options.high ? options.high->value : Attribute(None()), options.size.value, detail::attribute_of(options.dtype), seed.value, detail::attribute_of(options.device)}};
}
}  // namespace op

// Random integers in [low, high), by default in int64.
inline Tensor randint(const Number<int64_t>& low, const Number<int64_t>& seed, const RandintOptions& options = {}) {
  return op::randint(low, seed, options).run();
}

struct BernoulliOptions {
  Ints size = {};
  std::optional<DType> dtype = {};
  Device device = {};
};

namespace op {
inline Call bernoulli(const Operand& p, const Number<int64_t>& seed, const BernoulliOptions& options = {}) {
  return {FERRULE_OP_BERNOULLI, std::vector<Tensor>{p}, {options.size.value, seed.value, detail::attribute_of(options.dtype), detail::attribute_of(options.device)}};
}
}  // namespace op

// 1 with probability p and otherwise 0, by default in the shape and dtype of p.
inline Tensor bernoulli(const Operand& p, const Number<int64_t>& seed, const BernoulliOptions& options = {}) {
  return op::bernoulli(p, seed, options).run();
}

struct MultinomialOptions {
  Ints size = {};
};

namespace op {
inline Call multinomial(const Number<int64_t>& n, const Tensor& pvals, const Number<int64_t>& seed, const MultinomialOptions& options = {}) {
  return {FERRULE_OP_MULTINOMIAL, std::vector<Tensor>{pvals}, {n.value, options.size.value, seed.value}};
}
}  // namespace op

// How often each class comes up in n trials, as int64.
inline Tensor multinomial(const Number<int64_t>& n, const Tensor& pvals, const Number<int64_t>& seed, const MultinomialOptions& options = {}) {
  return op::multinomial(n, pvals, seed, options).run();
}

struct PermutationOptions {
  Device device = {};
};

namespace op {
inline Call permutation(int64_t x, const Number<int64_t>& seed, const PermutationOptions& options = {}) {
  return {FERRULE_OP_PERMUTATION, std::vector<Tensor>{}, {x, seed.value, detail::attribute_of(options.device)}};
}
}  // namespace op

// The int64 numbers from 0 to x - 1 in a random order.
inline Tensor permutation(int64_t x, const Number<int64_t>& seed, const PermutationOptions& options = {}) {
  return op::permutation(x, seed, options).run();
}

struct CumsumOptions {
  std::optional<int64_t> axis = {};
};

namespace op {
inline Call cumsum(const Tensor& a, const CumsumOptions& options = {}) {
  return {FERRULE_OP_CUMSUM, std::vector<Tensor>{a}, {options.axis ? Attribute(*options.axis) : Attribute(None())}};
}
}  // namespace op

// The running sums along an axis, or of the flattened tensor.
inline Tensor cumsum(const Tensor& a, const CumsumOptions& options = {}) {
  return op::cumsum(a, options).run();
}

struct CumprodOptions {
  std::optional<int64_t> axis = {};
};

namespace op {
inline Call cumprod(const Tensor& a, const CumprodOptions& options = {}) {
  return {FERRULE_OP_CUMPROD, std::vector<Tensor>{a}, {options.axis ? Attribute(*options.axis) : Attribute(None())}};
}
}  // namespace op

// The running products, under the rules of cumsum.
inline Tensor cumprod(const Tensor& a, const CumprodOptions& options = {}) {
  return op::cumprod(a, options).run();
}

struct AnyOptions {
  Ints axis = {};
  bool keepdims = false;
};

namespace op {
inline Call any(const Tensor& a, const AnyOptions& options = {}) {
  return {FERRULE_OP_ANY, std::vector<Tensor>{a}, {options.axis.value, options.keepdims}};
}
}  // namespace op

// Whether some element is other than zero, over some axes or over all.
inline Tensor any(const Tensor& a, const AnyOptions& options = {}) {
  return op::any(a, options).run();
}

struct AllOptions {
  Ints axis = {};
  bool keepdims = false;
};

namespace op {
inline Call all(const Tensor& a, const AllOptions& options = {}) {
  return {FERRULE_OP_ALL, std::vector<Tensor>{a}, {options.axis.value, options.keepdims}};
}
}  // namespace op

// Whether every element is other than zero, over some axes or over all.
inline Tensor all(const Tensor& a, const AllOptions& options = {}) {
  return op::all(a, options).run();
}

struct CountNonzeroOptions {
  Ints axis = {};
  bool keepdims = false;
};

namespace op {
inline Call count_nonzero(const Tensor& a, const CountNonzeroOptions& options = {}) {
  return {FERRULE_OP_COUNT_NONZERO, std::vector<Tensor>{a}, {options.axis.value, options.keepdims}};
}
}  // namespace op

// How many elements are other than zero, over some axes or over all, as int64.
inline Tensor count_nonzero(const Tensor& a, const CountNonzeroOptions& options = {}) {
  return op::count_nonzero(a, options).run();
}

struct SortOptions {
  std::optional<int64_t> axis = -1;
};

namespace op {
inline Call sort(const Tensor& a, const SortOptions& options = {}) {
  return {FERRULE_OP_SORT, std::vector<Tensor>{a}, {options.axis ? Attribute(*options.axis) : Attribute(None())}};
}
}  // namespace op

// A copy with each line along an axis in ascending order, or flattened if that is None.
inline Tensor sort(const Tensor& a, const SortOptions& options = {}) {
  return op::sort(a, options).run();
}

struct ArgsortOptions {
  std::optional<int64_t> axis = -1;
};

namespace op {
inline Call argsort(const Tensor& a, const ArgsortOptions& options = {}) {
  return {FERRULE_OP_ARGSORT, std::vector<Tensor>{a}, {options.axis ? Attribute(*options.axis) : Attribute(None())}};
}
}  // namespace op

// The int64 positions that sort takes its elements from.
inline Tensor argsort(const Tensor& a, const ArgsortOptions& options = {}) {
  return op::argsort(a, options).run();
}

struct SearchsortedOptions {
  std::string side = "left";
};

namespace op {
inline Call searchsorted(const Tensor& a, const Operand& v, const SearchsortedOptions& options = {}) {
  return {FERRULE_OP_SEARCHSORTED, std::vector<Tensor>{a, v}, {options.side}};
}
}  // namespace op

// The int64 positions in a sorted vector at which each element of v would keep it sorted.
inline Tensor searchsorted(const Tensor& a, const Operand& v, const SearchsortedOptions& options = {}) {
  return op::searchsorted(a, v, options).run();
}

namespace op {
inline Call nonzero(const Tensor& a) {
  return {FERRULE_OP_NONZERO, std::vector<Tensor>{a}, {}};
}
}  // namespace op

// The int64 indices of the elements that are not zero, with a row for each axis.
inline Tensor nonzero(const Tensor& a) {
  return op::nonzero(a).run();
}

struct UniqueOptions {
  bool return_index = false;
  bool return_inverse = false;
  bool return_counts = false;
};

namespace op {
inline Call unique(const Tensor& ar, const UniqueOptions& options = {}) {
  return {FERRULE_OP_UNIQUE, std::vector<Tensor>{ar}, {options.return_index, options.return_inverse, options.return_counts}};
}
}  // namespace op

// The distinct elements of the flattened tensor, sorted.
inline std::array<Tensor, 4> unique(const Tensor& ar, const UniqueOptions& options = {}) {
  const std::vector<Tensor> results = op::unique(ar, options).run_all();
  return {results[0], results[1], results[2], results[3]};
}

struct ScatterReduceOptions {
  int64_t axis = 0;
  bool include_self = true;
};

namespace op {
inline Call scatter_reduce(const Tensor& x, const Tensor& indices, const Operand& values, const std::string& reduce, const ScatterReduceOptions& options = {}) {
  return {FERRULE_OP_SCATTER_REDUCE, std::vector<Tensor>{x, indices, values}, {reduce, options.axis, options.include_self}};
}
}  // namespace op

// A copy of x with values combined into it at the given indices along an axis.
inline Tensor scatter_reduce(const Tensor& x, const Tensor& indices, const Operand& values, const std::string& reduce, const ScatterReduceOptions& options = {}) {
  return op::scatter_reduce(x, indices, values, reduce, options).run();
}

struct PutAlongAxisOptions {
  std::optional<int64_t> axis = -1;
};

namespace op {
inline Call put_along_axis(const Tensor& arr, const Tensor& indices, const Operand& values, const PutAlongAxisOptions& options = {}) {
  return {FERRULE_OP_PUT_ALONG_AXIS, std::vector<Tensor>{arr, indices, values}, {options.axis ? Attribute(*options.axis) : Attribute(None())}};
}
}  // namespace op

// A copy of arr with values written where take_along_axis would read.
inline Tensor put_along_axis(const Tensor& arr, const Tensor& indices, const Operand& values, const PutAlongAxisOptions& options = {}) {
  return op::put_along_axis(arr, indices, values, options).run();
}

struct MaxPool1dOptions {
  Ints stride = {};
  Ints padding = 0;
  Ints dilation = 1;
  bool ceil_mode = false;
};

namespace op {
inline Call max_pool1d(const Tensor& x, const Ints& kernel_size, const MaxPool1dOptions& options = {}) {
  return {FERRULE_OP_MAX_POOL1D, std::vector<Tensor>{x}, {kernel_size.value, options.stride.value, options.padding.value, options.dilation.value, options.ceil_mode}};
}
}  // namespace op

// max_pool2d with one axis less.
inline Tensor max_pool1d(const Tensor& x, const Ints& kernel_size, const MaxPool1dOptions& options = {}) {
  return op::max_pool1d(x, kernel_size, options).run();
}

struct MaxPool3dOptions {
  Ints stride = {};
  Ints padding = 0;
  Ints dilation = 1;
  bool ceil_mode = false;
};

namespace op {
inline Call max_pool3d(const Tensor& x, const Ints& kernel_size, const MaxPool3dOptions& options = {}) {
  return {FERRULE_OP_MAX_POOL3D, std::vector<Tensor>{x}, {kernel_size.value, options.stride.value, options.padding.value, options.dilation.value, options.ceil_mode}};
}
}  // namespace op

// max_pool2d with one axis more.
inline Tensor max_pool3d(const Tensor& x, const Ints& kernel_size, const MaxPool3dOptions& options = {}) {
  return op::max_pool3d(x, kernel_size, options).run();
}

struct AvgPool1dOptions {
  Ints stride = {};
  Ints padding = 0;
  bool ceil_mode = false;
  bool count_include_pad = true;
};

namespace op {
inline Call avg_pool1d(const Tensor& x, const Ints& kernel_size, const AvgPool1dOptions& options = {}) {
  return {FERRULE_OP_AVG_POOL1D, std::vector<Tensor>{x}, {kernel_size.value, options.stride.value, options.padding.value, options.ceil_mode, options.count_include_pad}};
}
}  // namespace op

// avg_pool2d with one axis less.
inline Tensor avg_pool1d(const Tensor& x, const Ints& kernel_size, const AvgPool1dOptions& options = {}) {
  return op::avg_pool1d(x, kernel_size, options).run();
}

struct AvgPool3dOptions {
  Ints stride = {};
  Ints padding = 0;
  bool ceil_mode = false;
  bool count_include_pad = true;
  std::optional<int64_t> divisor_override = {};
};

namespace op {
inline Call avg_pool3d(const Tensor& x, const Ints& kernel_size, const AvgPool3dOptions& options = {}) {
  return {FERRULE_OP_AVG_POOL3D, std::vector<Tensor>{x}, {kernel_size.value, options.stride.value, options.padding.value, options.ceil_mode, options.count_include_pad, options.divisor_override ? Attribute(*options.divisor_override) : Attribute(None())}};
}
}  // namespace op

// avg_pool2d with one axis more.
inline Tensor avg_pool3d(const Tensor& x, const Ints& kernel_size, const AvgPool3dOptions& options = {}) {
  return op::avg_pool3d(x, kernel_size, options).run();
}

struct MaxPool1dWithIndicesOptions {
  Ints stride = {};
  Ints padding = 0;
  Ints dilation = 1;
  bool ceil_mode = false;
};

namespace op {
inline Call max_pool1d_with_indices(const Tensor& x, const Ints& kernel_size, const MaxPool1dWithIndicesOptions& options = {}) {
  return {FERRULE_OP_MAX_POOL1D_WITH_INDICES, std::vector<Tensor>{x}, {kernel_size.value, options.stride.value, options.padding.value, options.dilation.value, options.ceil_mode}};
}
}  // namespace op

// max_pool1d, and the int64 position of each winner in its sequence.
inline std::array<Tensor, 2> max_pool1d_with_indices(const Tensor& x, const Ints& kernel_size, const MaxPool1dWithIndicesOptions& options = {}) {
  const std::vector<Tensor> results = op::max_pool1d_with_indices(x, kernel_size, options).run_all();
  return {results[0], results[1]};
}

struct MaxPool2dWithIndicesOptions {
  Ints stride = {};
  Ints padding = 0;
  Ints dilation = 1;
  bool ceil_mode = false;
};

namespace op {
inline Call max_pool2d_with_indices(const Tensor& x, const Ints& kernel_size, const MaxPool2dWithIndicesOptions& options = {}) {
  return {FERRULE_OP_MAX_POOL2D_WITH_INDICES, std::vector<Tensor>{x}, {kernel_size.value, options.stride.value, options.padding.value, options.dilation.value, options.ceil_mode}};
}
}  // namespace op

// max_pool2d, and the int64 position of each winner in its flattened plane.
inline std::array<Tensor, 2> max_pool2d_with_indices(const Tensor& x, const Ints& kernel_size, const MaxPool2dWithIndicesOptions& options = {}) {
  const std::vector<Tensor> results = op::max_pool2d_with_indices(x, kernel_size, options).run_all();
  return {results[0], results[1]};
}

struct MaxPool3dWithIndicesOptions {
  Ints stride = {};
  Ints padding = 0;
  Ints dilation = 1;
  bool ceil_mode = false;
};

namespace op {
inline Call max_pool3d_with_indices(const Tensor& x, const Ints& kernel_size, const MaxPool3dWithIndicesOptions& options = {}) {
  return {FERRULE_OP_MAX_POOL3D_WITH_INDICES, std::vector<Tensor>{x}, {kernel_size.value, options.stride.value, options.padding.value, options.dilation.value, options.ceil_mode}};
}
}  // namespace op

// max_pool3d, and the int64 position of each winner in its flattened volume.
inline std::array<Tensor, 2> max_pool3d_with_indices(const Tensor& x, const Ints& kernel_size, const MaxPool3dWithIndicesOptions& options = {}) {
  const std::vector<Tensor> results = op::max_pool3d_with_indices(x, kernel_size, options).run_all();
  return {results[0], results[1]};
}

namespace op {
inline Call adaptive_avg_pool1d(const Tensor& x, const Ints& output_size) {
  return {FERRULE_OP_ADAPTIVE_AVG_POOL1D, std::vector<Tensor>{x}, {output_size.value}};
}
}  // namespace op

// The mean of each of as many windows as output_size asks for.
inline Tensor adaptive_avg_pool1d(const Tensor& x, const Ints& output_size) {
  return op::adaptive_avg_pool1d(x, output_size).run();
}

namespace op {
inline Call adaptive_avg_pool2d(const Tensor& x, const Ints& output_size) {
  return {FERRULE_OP_ADAPTIVE_AVG_POOL2D, std::vector<Tensor>{x}, {output_size.value}};
}
}  // namespace op

// The mean of each of as many windows as output_size asks for.
inline Tensor adaptive_avg_pool2d(const Tensor& x, const Ints& output_size) {
  return op::adaptive_avg_pool2d(x, output_size).run();
}

namespace op {
inline Call adaptive_avg_pool3d(const Tensor& x, const Ints& output_size) {
  return {FERRULE_OP_ADAPTIVE_AVG_POOL3D, std::vector<Tensor>{x}, {output_size.value}};
}
}  // namespace op

// The mean of each of as many windows as output_size asks for.
inline Tensor adaptive_avg_pool3d(const Tensor& x, const Ints& output_size) {
  return op::adaptive_avg_pool3d(x, output_size).run();
}

namespace op {
inline Call adaptive_max_pool1d(const Tensor& x, const Ints& output_size) {
  return {FERRULE_OP_ADAPTIVE_MAX_POOL1D, std::vector<Tensor>{x}, {output_size.value}};
}
}  // namespace op

// The largest element of each of as many windows as output_size asks for.
inline Tensor adaptive_max_pool1d(const Tensor& x, const Ints& output_size) {
  return op::adaptive_max_pool1d(x, output_size).run();
}

namespace op {
inline Call adaptive_max_pool2d(const Tensor& x, const Ints& output_size) {
  return {FERRULE_OP_ADAPTIVE_MAX_POOL2D, std::vector<Tensor>{x}, {output_size.value}};
}
}  // namespace op

// The largest element of each of as many windows as output_size asks for.
inline Tensor adaptive_max_pool2d(const Tensor& x, const Ints& output_size) {
  return op::adaptive_max_pool2d(x, output_size).run();
}

namespace op {
inline Call adaptive_max_pool3d(const Tensor& x, const Ints& output_size) {
  return {FERRULE_OP_ADAPTIVE_MAX_POOL3D, std::vector<Tensor>{x}, {output_size.value}};
}
}  // namespace op

// The largest element of each of as many windows as output_size asks for.
inline Tensor adaptive_max_pool3d(const Tensor& x, const Ints& output_size) {
  return op::adaptive_max_pool3d(x, output_size).run();
}

struct ConvTranspose1dOptions {
  Tensor bias = {};
  Ints stride = 1;
  Ints padding = 0;
  Ints output_padding = 0;
  int64_t groups = 1;
  Ints dilation = 1;
  std::optional<std::string> activation = {};
};

namespace op {
inline Call conv_transpose1d(const Tensor& x, const Tensor& weight, const ConvTranspose1dOptions& options = {}) {
  return {FERRULE_OP_CONV_TRANSPOSE1D, std::vector<Tensor>{x, weight, options.bias}, {options.stride.value, options.padding.value, options.output_padding.value, options.groups, options.dilation.value, options.activation ? Attribute(*options.activation) : Attribute(None())}};
}
}  // namespace op

// conv_transpose2d with one axis less.
inline Tensor conv_transpose1d(const Tensor& x, const Tensor& weight, const ConvTranspose1dOptions& options = {}) {
  return op::conv_transpose1d(x, weight, options).run();
}

struct Conv3dOptions {
  Tensor bias = {};
  Ints stride = 1;
  Ints padding = 0;
  Ints dilation = 1;
  int64_t groups = 1;
  std::optional<std::string> activation = {};
};

namespace op {
inline Call conv3d(const Tensor& x, const Tensor& weight, const Conv3dOptions& options = {}) {
  return {FERRULE_OP_CONV3D, std::vector<Tensor>{x, weight, options.bias}, {options.stride.value, options.padding.value, options.dilation.value, options.groups, options.activation ? Attribute(*options.activation) : Attribute(None())}};
}
}  // namespace op

// conv2d with one axis more.
inline Tensor conv3d(const Tensor& x, const Tensor& weight, const Conv3dOptions& options = {}) {
  return op::conv3d(x, weight, options).run();
}

struct ClipGradNormOptions {
  double norm_type = 2.0;
};

namespace op {
inline Call clip_grad_norm(const std::vector<Tensor>& grads, double max_norm, const ClipGradNormOptions& options = {}) {
  return {FERRULE_OP_CLIP_GRAD_NORM, grads, {max_norm, options.norm_type}};
}
}  // namespace op

// Scales the gradients in place so that their joint norm is at most max_norm, and returns the norm
// that they had.
inline Tensor clip_grad_norm(const std::vector<Tensor>& grads, double max_norm, const ClipGradNormOptions& options = {}) {
  return op::clip_grad_norm(grads, max_norm, options).run();
}

struct GroupNormOptions {
  Tensor weight = {};
  Tensor bias = {};
  double eps = 1e-05;
};

namespace op {
inline Call group_norm(const Tensor& x, int64_t num_groups, const GroupNormOptions& options = {}) {
  return {FERRULE_OP_GROUP_NORM, std::vector<Tensor>{x, options.weight, options.bias}, {num_groups, options.eps}};
}
}  // namespace op

// Each item's groups of channels normalised by their mean and variance, then scaled and shifted.
inline Tensor group_norm(const Tensor& x, int64_t num_groups, const GroupNormOptions& options = {}) {
  return op::group_norm(x, num_groups, options).run();
}

struct RotaryOptions {
  bool interleaved = false;
};

namespace op {
inline Call rotary(const Tensor& x, const Tensor& cos, const Tensor& sin, const RotaryOptions& options = {}) {
  return {FERRULE_OP_ROTARY, std::vector<Tensor>{x, cos, sin}, {options.interleaved}};
}
}  // namespace op

// Turns pairs of elements along the last axis by the angles whose cosines and sines are given.
inline Tensor rotary(const Tensor& x, const Tensor& cos, const Tensor& sin, const RotaryOptions& options = {}) {
  return op::rotary(x, cos, sin, options).run();
}

namespace op {
inline Call adaptive_max_pool1d_with_indices(const Tensor& x, const Ints& output_size) {
  return {FERRULE_OP_ADAPTIVE_MAX_POOL1D_WITH_INDICES, std::vector<Tensor>{x}, {output_size.value}};
}
}  // namespace op

// adaptive_max_pool1d, and the int64 position of each winner in its sequence.
inline std::array<Tensor, 2> adaptive_max_pool1d_with_indices(const Tensor& x, const Ints& output_size) {
  const std::vector<Tensor> results = op::adaptive_max_pool1d_with_indices(x, output_size).run_all();
  return {results[0], results[1]};
}

namespace op {
inline Call adaptive_max_pool2d_with_indices(const Tensor& x, const Ints& output_size) {
  return {FERRULE_OP_ADAPTIVE_MAX_POOL2D_WITH_INDICES, std::vector<Tensor>{x}, {output_size.value}};
}
}  // namespace op

// adaptive_max_pool2d, and the int64 position of each winner in its flattened plane.
inline std::array<Tensor, 2> adaptive_max_pool2d_with_indices(const Tensor& x, const Ints& output_size) {
  const std::vector<Tensor> results = op::adaptive_max_pool2d_with_indices(x, output_size).run_all();
  return {results[0], results[1]};
}

namespace op {
inline Call adaptive_max_pool3d_with_indices(const Tensor& x, const Ints& output_size) {
  return {FERRULE_OP_ADAPTIVE_MAX_POOL3D_WITH_INDICES, std::vector<Tensor>{x}, {output_size.value}};
}
}  // namespace op

// adaptive_max_pool3d, and the int64 position of each winner in its flattened volume.
inline std::array<Tensor, 2> adaptive_max_pool3d_with_indices(const Tensor& x, const Ints& output_size) {
  const std::vector<Tensor> results = op::adaptive_max_pool3d_with_indices(x, output_size).run_all();
  return {results[0], results[1]};
}

struct AggregateOptions {
  Tensor weight = {};
  Tensor bias = {};
  Tensor target_features = {};
  Tensor edge_features = {};
  Tensor projection = {};
  std::string reduce = "sum";
  std::optional<int64_t> size = {};
  bool self_loops = false;
  std::optional<double> negative_slope = {};
  std::optional<std::string> activation = {};
};

namespace op {
inline Call aggregate(const Tensor& x, const Tensor& edge_index, const AggregateOptions& options = {}) {
  return {FERRULE_OP_AGGREGATE, std::vector<Tensor>{x, edge_index, options.weight, options.bias, options.target_features, options.edge_features, options.projection}, {options.reduce, options.size ? Attribute(*options.size) : Attribute(None()), options.self_loops, options.negative_slope ? Attribute(*options.negative_slope) : Attribute(None()), options.activation ? Attribute(*options.activation) : Attribute(None())}};
}
}  // namespace op

// For each node of a graph, the sum, mean, maximum or minimum of the messages along its incoming
// edges.
inline Tensor aggregate(const Tensor& x, const Tensor& edge_index, const AggregateOptions& options = {}) {
  return op::aggregate(x, edge_index, options).run();
}

struct EdgeScoresOptions {
  Tensor query = {};
  Tensor target_features = {};
  Tensor edge_features = {};
  Tensor projection = {};
  std::optional<int64_t> size = {};
  bool self_loops = false;
  std::optional<double> negative_slope = {};
};

namespace op {
inline Call edge_scores(const Tensor& x, const Tensor& edge_index, const EdgeScoresOptions& options = {}) {
  return {FERRULE_OP_EDGE_SCORES, std::vector<Tensor>{x, edge_index, options.query, options.target_features, options.edge_features, options.projection}, {options.size ? Attribute(*options.size) : Attribute(None()), options.self_loops, options.negative_slope ? Attribute(*options.negative_slope) : Attribute(None())}};
}
}  // namespace op

// For each edge of a graph, its message, or that message's dot product with its target's query.
inline Tensor edge_scores(const Tensor& x, const Tensor& edge_index, const EdgeScoresOptions& options = {}) {
  return op::edge_scores(x, edge_index, options).run();
}

struct GraphAttentionOptions {
  Tensor query = {};
  Tensor bias = {};
  Tensor target_features = {};
  Tensor edge_features = {};
  Tensor projection = {};
  std::optional<int64_t> size = {};
  bool self_loops = false;
  std::optional<double> negative_slope = {};
  double scale = 1.0;
  bool edge_values = false;
  Number<double> dropout_p = 0.0;
  std::optional<Number<int64_t>> seed = {};
};

namespace op {
inline Call graph_attention(const Tensor& x, const Tensor& edge_index, const Tensor& value, const GraphAttentionOptions& options = {}) {
  return {FERRULE_OP_GRAPH_ATTENTION, std::vector<Tensor>{x, edge_index, value, options.query, options.bias, options.target_features, options.edge_features, options.projection}, {options.size ? Attribute(*options.size) : Attribute(None()), options.self_loops, options.negative_slope ? Attribute(*options.negative_slope) : Attribute(None()), options.scale, options.edge_values, options.dropout_p.value, options.seed ? options.seed->value : Attribute(None())}};
}
}  // namespace op

// For each node of a graph, its neighbours' values weighted by the softmax of the edges' scores, in
// one pass.
inline Tensor graph_attention(const Tensor& x, const Tensor& edge_index, const Tensor& value, const GraphAttentionOptions& options = {}) {
  return op::graph_attention(x, edge_index, value, options).run();
}

struct SegmentReduceOptions {
  std::string reduce = "sum";
};

namespace op {
inline Call segment_reduce(const Tensor& x, const Tensor& index, int64_t size, const SegmentReduceOptions& options = {}) {
  return {FERRULE_OP_SEGMENT_REDUCE, std::vector<Tensor>{x, index}, {size, options.reduce}};
}
}  // namespace op

// The sum, mean, maximum or minimum of the rows of x that have the same index.
inline Tensor segment_reduce(const Tensor& x, const Tensor& index, int64_t size, const SegmentReduceOptions& options = {}) {
  return op::segment_reduce(x, index, size, options).run();
}

namespace op {
inline Call segment_softmax(const Tensor& x, const Tensor& index, int64_t size) {
  return {FERRULE_OP_SEGMENT_SOFTMAX, std::vector<Tensor>{x, index}, {size}};
}
}  // namespace op

// The softmax over the rows of x that have the same index.
inline Tensor segment_softmax(const Tensor& x, const Tensor& index, int64_t size) {
  return op::segment_softmax(x, index, size).run();
}

namespace op {
inline Call segment_matmul(const Tensor& x, const Tensor& offsets, const Tensor& weight) {
  return {FERRULE_OP_SEGMENT_MATMUL, std::vector<Tensor>{x, offsets, weight}, {}};
}
}  // namespace op

// Each stretch of rows of x times a matrix of its own, as for the relation types of a graph.
inline Tensor segment_matmul(const Tensor& x, const Tensor& offsets, const Tensor& weight) {
  return op::segment_matmul(x, offsets, weight).run();
}

struct NormalizeEdgesOptions {
  bool self_loops = false;
};

namespace op {
inline Call normalize_edges(const Tensor& weight, const Tensor& edge_index, int64_t size, const NormalizeEdgesOptions& options = {}) {
  return {FERRULE_OP_NORMALIZE_EDGES, std::vector<Tensor>{weight, edge_index}, {size, options.self_loops}};
}
}  // namespace op

// Each edge's weight divided by the square root of the product of its two ends' degrees.
inline Tensor normalize_edges(const Tensor& weight, const Tensor& edge_index, int64_t size, const NormalizeEdgesOptions& options = {}) {
  return op::normalize_edges(weight, edge_index, size, options).run();
}

struct SolveTriangularOptions {
  bool lower = false;
  bool unit_diagonal = false;
};

namespace op {
inline Call solve_triangular(const Tensor& a, const Tensor& b, const SolveTriangularOptions& options = {}) {
  return {FERRULE_OP_SOLVE_TRIANGULAR, std::vector<Tensor>{a, b}, {options.lower, options.unit_diagonal}};
}
}  // namespace op

// The dense x with t @ x = b, where t is the upper or the lower triangle of a sparse matrix a.
inline Tensor solve_triangular(const Tensor& a, const Tensor& b, const SolveTriangularOptions& options = {}) {
  return op::solve_triangular(a, b, options).run();
}

namespace op {
inline Call logdet(const Tensor& a) {
  return {FERRULE_OP_LOGDET, std::vector<Tensor>{a}, {}};
}
}  // namespace op

// The logarithm of the determinant of a sparse, symmetric, positive definite matrix.
inline Tensor logdet(const Tensor& a) {
  return op::logdet(a).run();
}

struct EigshOptions {
  int64_t k = 6;
  std::string which = "LM";
  std::optional<double> sigma = {};
};

namespace op {
inline Call eigsh(const Tensor& a, const EigshOptions& options = {}) {
  return {FERRULE_OP_EIGSH, std::vector<Tensor>{a}, {options.k, options.which, options.sigma ? Attribute(*options.sigma) : Attribute(None())}};
}
}  // namespace op

// k eigenvalues of a sparse symmetric matrix in ascending order, and its eigenvectors as columns.
inline std::array<Tensor, 2> eigsh(const Tensor& a, const EigshOptions& options = {}) {
  const std::vector<Tensor> results = op::eigsh(a, options).run_all();
  return {results[0], results[1]};
}

}  // namespace ferrule
