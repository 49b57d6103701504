// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

namespace ferrule::impl {

struct Kernel;
struct Rule;

// Positions in op_table().
enum class OpName {
  kMatmul = 0,
  kAdd = 1,
  kRelu = 2,
  kDropout = 3,
  kArgmax = 4,
  kTake = 5,
  kCrossEntropy = 6,
  kAdamStep = 7,
  kTranspose = 8,
  kCooToCsr = 9,
  kValues = 10,
  kWithValues = 11,
  kToDense = 12,
  kSubtract = 13,
  kMultiply = 14,
  kAstype = 15,
  kSum = 16,
  kSpmm = 17,
  kSddmm = 18,
  kFromDense = 19,
  kCompress = 20,
  kSoftmax = 21,
  kSolve = 22,
  kSpmmExtremeGradient = 23,
  kSparseMatmulGradient = 24,
  kReluGradient = 25,
  kSumTo = 26,
  kCopy = 27,
  kTakeGradient = 28,
  kCrossEntropyGradient = 29,
  kSample = 30,
  kLookUp = 31,
  kSoftmaxGradient = 32,
  kSolveBothWays = 33,
};

namespace ops {
extern const Rule matmul;
extern const Rule add;
extern const Rule sparse_add;
extern const Rule relu;
extern const Rule dropout;
extern const Rule argmax;
extern const Rule take;
extern const Rule sparse_take;
extern const Rule cross_entropy;
extern const Rule adam_step;
extern const Rule transpose;
extern const Rule coo_to_csr;
extern const Rule values;
extern const Rule with_values;
extern const Rule to_dense;
extern const Rule subtract;
extern const Rule sparse_subtract;
extern const Rule multiply;
extern const Rule sparse_multiply;
extern const Rule astype;
extern const Rule sum;
extern const Rule sparse_sum;
extern const Rule spmm;
extern const Rule sddmm;
extern const Rule from_dense;
extern const Rule compress;
extern const Rule softmax;
extern const Rule solve;
extern const Rule spmm_extreme_gradient;
extern const Rule sparse_matmul_gradient;
extern const Rule relu_gradient;
extern const Rule sum_to;
extern const Rule sparse_sum_to;
extern const Rule copy;
extern const Rule take_gradient;
extern const Rule cross_entropy_gradient;
extern const Rule sample;
extern const Rule look_up;
extern const Rule softmax_gradient;
extern const Rule solve_both_ways;
}  // namespace ops

namespace native {
extern const Kernel matmul;
extern const Kernel add;
extern const Kernel sparse_add;
extern const Kernel relu;
extern const Kernel dropout;
extern const Kernel argmax;
extern const Kernel take;
extern const Kernel sparse_take;
extern const Kernel cross_entropy;
extern const Kernel adam_step;
extern const Kernel transpose;
extern const Kernel coo_to_csr;
extern const Kernel to_dense;
extern const Kernel subtract;
extern const Kernel sparse_subtract;
extern const Kernel multiply;
extern const Kernel sparse_multiply;
extern const Kernel astype;
extern const Kernel sum;
extern const Kernel sparse_sum;
extern const Kernel spmm;
extern const Kernel sddmm;
extern const Kernel from_dense;
extern const Kernel compress;
extern const Kernel softmax;
extern const Kernel spmm_extreme_gradient;
extern const Kernel sparse_matmul_gradient;
extern const Kernel relu_gradient;
extern const Kernel sum_to;
extern const Kernel sparse_sum_to;
extern const Kernel copy;
extern const Kernel take_gradient;
extern const Kernel cross_entropy_gradient;
extern const Kernel sample;
extern const Kernel look_up;
extern const Kernel softmax_gradient;
}  // namespace native

}  // namespace ferrule::impl
