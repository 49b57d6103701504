#pragma once

#include "core/gradient.h"
#include "generated/products.h"

namespace ferrule::impl {

// The operands of a described matmul, with each vector made a matrix. Nothing is broadcast yet.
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

inline std::string_view reduction_of_spmm(const Description& call) {
  return call.params.as<SpmmParams>().reduce;
}

// Whether spmm's `reduce` picks one of a row's products.
inline bool is_extreme(std::string_view reduce) { return reduce == "max" || reduce == "min"; }

// The shape rule of matmul and spmm, and their gradients from the cotangent m.c.
void infer_matmul(Description& call);
void product_gradients(const Call& call, const MatmulViews& m, Gradients& gradients);

// x^T y, summed over the leading axes along which `operand` broadcasts to `c`; x and y have all of
// those. They join the product's own sum, so no batch of products is held.
Array summed_product(const Context& context, const View& x, const View& y, const View& operand,
                     const View& c);

}  // namespace ferrule::impl
