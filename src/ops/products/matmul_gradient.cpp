// For C = A B with cotangent G: dA = G B^T and dB = A^T G, each at its operand's entries if that is
// sparse, and summed over the axes along which it was broadcast.
#include "ops/products/matmul.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

// All the matrices of a batch, one below the other.
Array stacked(const Context& context, const View& batch) {
  const int64_t rows = batch.axes(0, batch.rank() - 1).size();
  if (batch.is_contiguous())
    return Array(View::row_major(batch.data, batch.dtype, {rows, batch.shape.back()}));
  Array copy = Array::dense(batch.dtype, batch.shape);
  apply_into(copy, context, OpName::kCopy, {batch});
  return reshaped(std::move(copy), {rows, batch.shape.back()});
}

// x^T y, summed down to the dense operand's shape.
Array summed_product(const Context& context, const View& x, const View& y, const View& operand) {
  if (operand.axes(0, operand.rank() - 2).size() == 1 && x.axes(0, x.rank() - 2).size() != 1) {
    // A weight that the whole batch shares: the batch joins the sum, and no batch of products is
    // held.
    return apply(context, OpName::kMatmul, {stacked(context, x).transposed(), stacked(context, y)});
  }
  Array product = apply(context, OpName::kMatmul, {x.transposed(), y});
  if (product.size() == operand.size()) return product;
  return apply(context, OpName::kSumTo, {product}, {attribute(operand.shape)});
}

Array gradient_of_a(const Context& context, const MatmulViews& m) {
  if (m.c.is_sparse()) {
    return apply(context, OpName::kSparseMatmulGradient, {m.a, m.b, m.c}, {attribute(0)});
  }
  if (m.a.is_sparse()) return apply(context, OpName::kSampledMatmul, {m.a, m.c, m.b.transposed()});
  if (!m.b.is_sparse()) return summed_product(context, m.c.transposed(), m.b.transposed(), m.a);
  Array gradient = Array::dense(m.a.dtype, m.a.shape);
  apply_into(gradient.transposed(), context, OpName::kMatmul, {m.b, m.c.transposed()});
  return gradient;
}

Array gradient_of_b(const Context& context, const MatmulViews& m) {
  if (m.c.is_sparse()) {
    return apply(context, OpName::kSparseMatmulGradient, {m.a, m.b, m.c}, {attribute(1)});
  }
  if (m.b.is_sparse()) return apply(context, OpName::kSampledMatmul, {m.b, m.a.transposed(), m.c});
  if (!m.a.is_sparse()) return summed_product(context, m.a, m.c, m.b);
  return apply(context, OpName::kMatmul, {apply(context, OpName::kTranspose, {m.a}), m.c});
}

}  // namespace

void matmul_gradient(const Call& call, Gradients& gradients) {
  const MatmulViews m(call.inputs[0], call.inputs[1], gradients.cotangent);
  if (gradients.wanted[0]) {
    gradients.of[0] = reshaped(gradient_of_a(call.context, m), call.inputs[0].shape);
  }
  if (gradients.wanted[1]) {
    gradients.of[1] = reshaped(gradient_of_b(call.context, m), call.inputs[1].shape);
  }
}

}  // namespace ferrule::impl
