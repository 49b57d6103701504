// The masked product behind the gradient of sparse x sparse. All three inputs have the same batch.
#include "ops/sparse/matrices.h"

#include "generated/products.h"

namespace ferrule::impl {
namespace {

void infer(Call& call) {
  const View& operand = call.inputs[static_cast<int>(call.integer(0))];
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
        if (call.integer(0) == 0) {
          sums[result.find<T>(m, i, p)] += cotangent * b.value<T>(m, f);
        } else {
          sums[&result.value<T>(m, f)] += cotangent * left;
        }
      }
    });
    sums.store();
  });
}

}  // namespace

const Rule ops::sparse_matmul_gradient = {.infer = infer, .reference = {.run = reference}};

}  // namespace ferrule::impl
