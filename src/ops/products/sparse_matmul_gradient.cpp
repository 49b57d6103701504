// The masked product behind the gradient of sparse x sparse. All three inputs have the same batch.
#include "ops/sparse/matrices.h"

#include "generated/products.h"

namespace ferrule::impl {
namespace {

void infer(Description& call) {
  const View& operand =
      call.inputs[static_cast<int>(call.params.as<SparseMatmulGradientParams>().operand)];
  call.returns(operand.dtype, operand.sets(), PatternRef(operand.pattern));
}

// Each product a[i, p] * b[p, j] sends the cotangent of (i, j), times one factor, to the other.
void reference(const Call& call) {
  const Matrices b(call.inputs[1]);
  const Matrices g(call.inputs[2]);
  const Matrices result(call.result);
  with_float_type(call.result.dtype, [&]<class T>(T) {
    const Sums<T> sums(call.result);
    Matrices(call.inputs[0]).for_each<T>([&](int64_t m, int64_t i, int64_t p, T left) {
      for (const int64_t f : b.entries(m, p)) {
        const Precise<T> cotangent = g.at<T>(m, i, b.column(f));
        if (call.params.as<SparseMatmulGradientParams>().operand == 0) {
          sums[result.find<T>(m, i, p)] += cotangent * b.value<T>(m, f);
        } else {
          sums[&result.value<T>(m, f)] += cotangent * left;
        }
      }
    });
    sums.store();
  });
}

// The op is linear in the other factor and in the product's cotangent, and reads only the pattern
// of its own operand. With the new cotangent in that operand's place, the three roles go round.
void gradient(const Call& call, Gradients& gradients) {
  const int64_t operand = call.params.as<SparseMatmulGradientParams>().operand;
  const View& a = operand == 0 ? gradients.cotangent : call.inputs[0];
  const View& b = operand == 1 ? gradients.cotangent : call.inputs[1];
  const auto other = static_cast<size_t>(1 - operand);
  if (gradients.wanted[other]) {
    gradients.of[other] = apply(call.context, call.op_id(), {a, b, call.inputs[2]},
                                SparseMatmulGradientParams{1 - operand});
  }
  if (gradients.wanted[2]) gradients.of[2] = apply(call.context, id::kMatmul, {a, b});
}

}  // namespace

const Rule ops::sparse_matmul_gradient = {
    .infer = infer, .gradient = gradient, .reference = {.run = reference}};

}  // namespace ferrule::impl
