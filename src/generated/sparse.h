// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kTranspose{9};
constexpr OpId kCooToCsr{10};
constexpr OpId kValues{11};
constexpr OpId kWithValues{12};
constexpr OpId kToDense{13};
constexpr OpId kFromDense{20};
constexpr OpId kCompress{21};
constexpr OpId kLookUp{1009};
constexpr OpId kSoftmaxGradient{1010};
}  // namespace id

struct CooToCsrParams {
  static constexpr int kCount = 1;
  IntsParam shape = {};
};

namespace ops {
extern const Rule transpose;
extern const Rule coo_to_csr;
extern const Rule values;
extern const Rule with_values;
extern const Rule to_dense;
extern const Rule from_dense;
extern const Rule compress;
extern const Rule sample;
extern const Rule look_up;
extern const Rule softmax_gradient;
}  // namespace ops

namespace native {
extern const Kernel transpose;
extern const Kernel coo_to_csr;
extern const Kernel to_dense;
extern const Kernel from_dense;
extern const Kernel compress;
extern const Kernel sample;
extern const Kernel look_up;
extern const Kernel softmax_gradient;
}  // namespace native

}  // namespace ferrule::impl
