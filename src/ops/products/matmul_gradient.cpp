// For C = A B with cotangent G: dA = G B^T and dB = A^T G, each at its operand's entries if that is
// sparse, and summed over the axes along which it was broadcast.
#include "generated/conversion.h"
#include "generated/products.h"
#include "ops/products/matmul.h"
#include "ops/products/tall.h"
#include "ops/rules.h"
#include "ops/sparse/batches.h"

namespace ferrule::impl {
namespace {

// The axes along which a dense operand was broadcast to the result, as bits counted from the last
// of the leading ones.
uint64_t repeated_axes(const View& operand, const View& c) {
  uint64_t axes = 0;
  for (int back = 0; back < c.rank() - 2; ++back) {
    const int own = operand.rank() - 3 - back;
    if ((own < 0 || operand.shape[own] == 1) && c.shape[c.rank() - 3 - back] != 1)
      axes |= uint64_t{1} << back;
  }
  return axes;
}

// The batch with the matrices along those axes one below the other. It has all of the axes.
Array stacked(const Context& context, const View& batch, uint64_t axes) {
  View ordered = batch.axes(0, 0);
  Dims shape;
  int64_t rows = batch.shape[batch.rank() - 2];
  for (const bool is_stacked : {false, true}) {
    for (int axis = 0; axis < batch.rank() - 2; ++axis) {
      if (((axes >> (batch.rank() - 3 - axis) & 1) != 0) != is_stacked) continue;
      ordered.shape.push_back(batch.shape[axis]);
      ordered.strides.push_back(batch.strides[axis]);
      if (is_stacked) rows *= batch.shape[axis];
      if (!is_stacked) shape.push_back(batch.shape[axis]);
    }
  }
  ordered.shape.append(batch.shape.end() - 2, batch.shape.end());
  ordered.strides.append(batch.strides.end() - 2, batch.strides.end());
  shape.push_back(rows);
  shape.push_back(batch.shape.back());
  if (ordered.is_contiguous()) return reshaped(Array(ordered), shape);
  Array copy = reserve(context, batch.dtype, ordered.shape, batch.device);
  apply_into(copy, for_side_step(context), id::kCopy, {ordered});
  return reshaped(std::move(copy), shape);
}

Array masked_product(const Context& context, const MatmulViews& m, int operand) {
  const Batch batch = Batch::of(m.c);
  return apply(context, id::kSparseMatmulGradient,
               {spread(context, m.a, batch), spread(context, m.b, batch), m.c},
               SparseMatmulGradientParams{operand});
}

// These two leave the broadcast axes unsummed, unless both operands are dense.
Array term_of_a(const Context& context, const MatmulViews& m) {
  if (m.c.is_sparse()) return masked_product(context, m, 0);
  if (m.a.is_sparse()) return apply(context, id::kSddmm, {m.a, m.c, m.b.transposed()});
  if (!m.b.is_sparse()) {
    return reshaped(summed_product(context, m.c.transposed(), m.b.transposed(), m.a, m.c),
                    m.a.shape);
  }
  Dims shape = m.c.shape;
  shape.back() = m.a.shape.back();
  Array term = reserve(context, m.a.dtype, shape, m.a.device);
  apply_into(term.transposed(), context, id::kMatmul, {m.b, m.c.transposed()});
  return term;
}

Array term_of_b(const Context& context, const MatmulViews& m) {
  if (m.c.is_sparse()) return masked_product(context, m, 1);
  if (m.b.is_sparse()) return apply(context, id::kSddmm, {m.b, m.a.transposed(), m.c});
  if (!m.a.is_sparse()) return reshaped(summed_product(context, m.a, m.c, m.b, m.c), m.b.shape);
  return transposed_product(context, m.a, m.c, m.b);
}

}  // namespace

Array summed_product(const Context& context, const View& x, const View& y, const View& operand,
                     const View& c) {
  const uint64_t axes = repeated_axes(operand, c);
  if (axes == 0) return apply(context, id::kMatmul, {x.transposed(), y});
  return apply(context, id::kMatmul,
               {stacked(context, x, axes).transposed(), stacked(context, y, axes)});
}

void product_gradients(const Call& call, const MatmulViews& m, Gradients& gradients) {
  const Context& context = call.context;
  if (gradients.wanted[0]) {
    gradients.of[0] =
        reshaped(summed_to(context, term_of_a(context, m), m.a), call.inputs[0].shape);
  }
  if (gradients.wanted[1]) {
    gradients.of[1] =
        reshaped(summed_to(context, term_of_b(context, m), m.b), call.inputs[1].shape);
  }
}

}  // namespace ferrule::impl
