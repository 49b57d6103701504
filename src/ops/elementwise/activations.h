#pragma once

#include "core/call.h"

namespace ferrule::impl {

// gelu's tanh form is x * sigmoid(x * (linear + cubic * x^2)).
constexpr long double kGeluLinear = 1.5957691216057307117597842L;  // 2 sqrt(2 / pi).
constexpr long double kGeluCubic = kGeluLinear * 0.044715L;

// The inputs of prelu, with a weight that broadcasts to x.
std::array<View, 2> prelu_inputs(const Call& call);

}  // namespace ferrule::impl
