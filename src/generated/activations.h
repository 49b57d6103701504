// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kRelu{3};
constexpr OpId kLeakyRelu{85};
constexpr OpId kPrelu{86};
constexpr OpId kSigmoid{87};
constexpr OpId kSilu{88};
constexpr OpId kSoftplus{89};
constexpr OpId kGelu{90};
constexpr OpId kElu{232};
constexpr OpId kMish{233};
constexpr OpId kHardsigmoid{234};
constexpr OpId kHardswish{235};
constexpr OpId kReluBackward{10030};
constexpr OpId kLeakyReluBackward{10850};
constexpr OpId kPreluBackwardX{10860};
constexpr OpId kPreluBackwardWeight{10861};
constexpr OpId kSigmoidBackward{10870};
constexpr OpId kSiluBackward{10880};
constexpr OpId kSoftplusBackward{10890};
constexpr OpId kGeluBackward{10900};
constexpr OpId kEluBackward{12320};
constexpr OpId kMishBackward{12330};
constexpr OpId kHardsigmoidBackward{12340};
constexpr OpId kHardswishBackward{12350};
}  // namespace id

struct LeakyReluParams {
  static constexpr int kCount = 1;
  FloatParam negative_slope = {};
};

struct SoftplusParams {
  static constexpr int kCount = 2;
  FloatParam beta = {};
  FloatParam threshold = {};
};

struct GeluParams {
  static constexpr int kCount = 1;
  ChoiceParam approximate = {};
};

struct EluParams {
  static constexpr int kCount = 1;
  FloatParam alpha = {};
};

namespace ops {
extern const Rule relu;
extern const Rule leaky_relu;
extern const Rule prelu;
extern const Rule sigmoid;
extern const Rule silu;
extern const Rule softplus;
extern const Rule gelu;
extern const Rule elu;
extern const Rule mish;
extern const Rule hardsigmoid;
extern const Rule hardswish;
extern const Rule relu_backward;
extern const Rule leaky_relu_backward;
extern const Rule prelu_backward;
extern const Rule sigmoid_backward;
extern const Rule silu_backward;
extern const Rule softplus_backward;
extern const Rule gelu_backward;
extern const Rule elu_backward;
extern const Rule mish_backward;
extern const Rule hardsigmoid_backward;
extern const Rule hardswish_backward;
}  // namespace ops

namespace native {
extern const Kernel relu;
extern const Kernel leaky_relu;
extern const Kernel prelu;
extern const Kernel sigmoid;
extern const Kernel silu;
extern const Kernel softplus;
extern const Kernel gelu;
extern const Kernel elu;
extern const Kernel mish;
extern const Kernel hardsigmoid;
extern const Kernel hardswish;
}  // namespace native

}  // namespace ferrule::impl
