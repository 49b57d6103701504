#pragma once

#include "core/call.h"

namespace ferrule::impl {

// The operands of a checked matmul, with each vector made a matrix. Nothing is broadcast yet.
struct MatmulViews {
  MatmulViews(const View& left, const View& right, const View& result);

  View a;
  View b;
  View c;
};

// Fails with an out-of-memory error if a sparse product of this many entries cannot be held.
void require_product_memory(int64_t entries, bool wide, DType dtype);

// Refuses at once a product of patterns whose longest contributions alone are too large to hold.
void refuse_hopeless_product(const Pattern& a, const Pattern& b, DType dtype);

void matmul_gradient(const Call& call, Gradients& gradients);

}  // namespace ferrule::impl
