#include "generated/products.h"
#include "ops/products/tall.h"
#include "ops/sparse/matrices.h"

namespace ferrule::impl {
namespace {

void infer(Description& call) {
  const View& pattern = call.inputs[0];
  const Extents& extents = pattern.pattern->extents();
  const Dims& a = call.inputs[1].shape;
  const Dims& b = call.inputs[2].shape;
  if (a.size() < 2 || a.end()[-2] != extents.rows) {
    call.input_name(1).bad_value("got shape ", a, ", expected a matrix of ", extents.rows,
                                 " rows to match pattern ", pattern.logical_shape());
  }
  if (b.size() < 2 || b.end()[-2] != a.back() || b.back() != extents.cols) {
    call.input_name(2).bad_value("got shape ", b, ", expected a matrix of ",
                                 Dims{a.back(), extents.cols}, " to match a ", a, " and pattern ",
                                 pattern.logical_shape());
  }
  call.returns(call.inputs[1].dtype, broadcast_batches(call).sets, PatternRef(pattern.pattern));
}

void reference(const Call& call) {
  const Matrices a(call.inputs[1], Batch::of(call.result));
  const Matrices b(call.inputs[2], Batch::of(call.result));
  with_float_type(call.result.dtype, [&]<class T>(T) {
    Matrices(call.result).for_each<T>([&](int64_t m, int64_t i, int64_t j, T& element) {
      Precise<T> sum = 0;
      for (int64_t p = 0; p < a.cols(); ++p) sum += Precise<T>{a.at<T>(m, i, p)} * b.at<T>(m, p, j);
      element = static_cast<T>(sum);
    });
  });
}

// With a sparse cotangent G: dA = G B^T, and dB^T = G^T A, which leaves dB in the layout that is
// fastest for B.
void gradient(const Call& call, Gradients& gradients) {
  const Context& context = call.context;
  const View& a = call.inputs[1];
  const View b_rows = call.inputs[2].transposed();
  const View& g = gradients.cotangent;
  if (gradients.wanted[0]) gradients.of[0] = zeros_like(call.context, call.inputs[0]);
  if (gradients.wanted[1]) {
    gradients.of[1] = summed_to(context, apply(context, id::kMatmul, {g, b_rows}), a);
  }
  if (!gradients.wanted[2]) return;
  Array& db = gradients.of[2] =
      summed_to(context, transposed_product(context, g, a, b_rows), b_rows);
  static_cast<View&>(db) = db.transposed();
}

}  // namespace

const Rule ops::sddmm = {.infer = infer, .gradient = gradient, .reference = {.run = reference}};

}  // namespace ferrule::impl
