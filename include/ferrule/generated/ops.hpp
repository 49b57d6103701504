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
inline Call dropout(const Tensor& x, double p, int64_t seed) {
  return {FERRULE_OP_DROPOUT, std::vector<Tensor>{x}, {p, seed}};
}
}  // namespace op

// Zeroes each element with probability p, and scales the others by 1 / (1 - p).
inline Tensor dropout(const Tensor& x, double p, int64_t seed) {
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
  int64_t ignore_index = -100;
  std::string reduction = "mean";
  double label_smoothing = 0.0;
};

namespace op {
inline Call cross_entropy(const Tensor& input, const Tensor& target, const CrossEntropyOptions& options = {}) {
  return {FERRULE_OP_CROSS_ENTROPY, std::vector<Tensor>{input, target}, {options.ignore_index, options.reduction, options.label_smoothing}};
}
}  // namespace op

// The cross entropy between logits and class numbers.
inline Tensor cross_entropy(const Tensor& input, const Tensor& target, const CrossEntropyOptions& options = {}) {
  return op::cross_entropy(input, target, options).run();
}

struct AdamStepOptions {
  double lr = 0.001;
  std::vector<double> betas = {0.9, 0.999};
  double eps = 1e-08;
  double weight_decay = 0.0;
  bool maximize = false;
  bool decoupled_weight_decay = false;
};

namespace op {
inline Call adam_step(const Tensor& param, const Tensor& grad, const Tensor& m, const Tensor& v, int64_t step, const AdamStepOptions& options = {}) {
  return {FERRULE_OP_ADAM_STEP, std::vector<Tensor>{param, grad, m, v}, {step, options.lr, options.betas, options.eps, options.weight_decay, options.maximize, options.decoupled_weight_decay}};
}
}  // namespace op

// One step of Adam, which updates param, m and v in place.
inline void adam_step(const Tensor& param, const Tensor& grad, const Tensor& m, const Tensor& v, int64_t step, const AdamStepOptions& options = {}) {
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
  return {FERRULE_OP_ASTYPE, std::vector<Tensor>{x}, {std::string(dtype_name(dtype))}};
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

// The softmax over the stored entries of each row of a sparse matrix.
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

namespace op {
inline Call solve(const Tensor& a, const Tensor& b) {
  return {FERRULE_OP_SOLVE, std::vector<Tensor>{a, b}, {}};
}
}  // namespace op

// The dense x with a @ x = b, for a square sparse matrix a.
inline Tensor solve(const Tensor& a, const Tensor& b) {
  return op::solve(a, b).run();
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

}  // namespace ferrule
