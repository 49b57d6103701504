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
  kSampledMatmul = 13,
  kSparseMatmulGradient = 14,
  kReluGradient = 15,
  kSumTo = 16,
  kCopy = 17,
  kTakeGradient = 18,
  kCrossEntropyGradient = 19,
  kSample = 20,
  kLookUp = 21,
};

namespace ops {
extern const Rule matmul;
extern const Rule add;
extern const Rule relu;
extern const Rule dropout;
extern const Rule argmax;
extern const Rule take;
extern const Rule cross_entropy;
extern const Rule adam_step;
extern const Rule transpose;
extern const Rule coo_to_csr;
extern const Rule values;
extern const Rule with_values;
extern const Rule to_dense;
extern const Rule sampled_matmul;
extern const Rule sparse_matmul_gradient;
extern const Rule relu_gradient;
extern const Rule sum_to;
extern const Rule copy;
extern const Rule take_gradient;
extern const Rule cross_entropy_gradient;
extern const Rule sample;
extern const Rule look_up;
}  // namespace ops

namespace native {
extern const Kernel matmul;
extern const Kernel add;
extern const Kernel relu;
extern const Kernel dropout;
extern const Kernel argmax;
extern const Kernel take;
extern const Kernel cross_entropy;
extern const Kernel adam_step;
extern const Kernel transpose;
extern const Kernel coo_to_csr;
extern const Kernel to_dense;
extern const Kernel sampled_matmul;
extern const Kernel sparse_matmul_gradient;
extern const Kernel relu_gradient;
extern const Kernel sum_to;
extern const Kernel copy;
extern const Kernel take_gradient;
extern const Kernel cross_entropy_gradient;
extern const Kernel sample;
extern const Kernel look_up;
}  // namespace native

}  // namespace ferrule::impl
