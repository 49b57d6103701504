// The gradients of add, subtract and multiply, which hold for dense and sparse operands alike.
#pragma once

#include "core/call.h"

namespace ferrule::impl {

void add_gradient(const Call& call, Gradients& gradients);
void subtract_gradient(const Call& call, Gradients& gradients);
void multiply_gradient(const Call& call, Gradients& gradients);

}  // namespace ferrule::impl
