// to_dense, from_dense, and sample, which reads any tensor at a pattern's entries.
#include "generated/sparse.h"
#include "ops/sparse/csr.h"
#include "ops/sparse/matrices.h"

namespace ferrule::impl {
namespace {

// Each element that `to` stores becomes that of `from`.
void copy_elements(const View& from, const View& to, const Batch& batch) {
  const Matrices source(from.is_sparse() ? from : from.broadcast_to(to.logical_shape()), batch);
  with_float_type(to.dtype, [&]<class T>(T) {
    Matrices(to, batch).for_each<T>(
        [&](int64_t m, int64_t i, int64_t j, T& element) { element = source.at<T>(m, i, j); });
  });
}

void sample_reference(const Call& call) {
  copy_elements(call.inputs.back(), call.result, broadcast_batches(call));
}

void infer_from_dense(Description& call) {
  const View& x = call.inputs[0];
  if (x.rank() != 2 && x.rank() != 3) {
    call.input_name(0).bad_value("got shape ", x.shape,
                                 ", expected a matrix or a batch of three axes");
  }
  call.returns_sparse(x.dtype, {}, checked_extents(call.input_name(0), x.shape, {}));
}

void find_pattern(Call& call) {
  const Matrices x(call.inputs[0], {{}, call.result_extents.items});
  find_pattern_by_rows(call, [&](int64_t m, int64_t i) {
    std::vector<int64_t> columns;
    with_float_type(call.result.dtype, [&]<class T>(T zero) {
      for (int64_t j = 0; j < x.cols(); ++j) {
        if (x.at<T>(m, i, j) != zero) columns.push_back(j);
      }
    });
    return columns;
  });
}

void to_dense_gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] = apply(call.context, id::kSample, {call.inputs[0], gradients.cotangent});
}

void from_dense_gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] = apply(call.context, id::kToDense, {gradients.cotangent});
}

void sample_gradient(const Call& call, Gradients& gradients) {
  gradients.of[1] = summed_to(call.context, Array(gradients.cotangent), call.inputs[1]);
}

}  // namespace

const Rule ops::to_dense = {.infer =
                                [](Description& call) {
                                  call.returns(call.inputs[0].dtype,
                                               call.inputs[0].logical_shape());
                                },
                            .gradient = to_dense_gradient,
                            .reference = {.run = [](const Call& call) {
                              copy_elements(call.inputs[0], call.result, Batch::of(call.inputs[0]));
                            }}};

const Rule ops::from_dense = {.infer = infer_from_dense,
                              .gradient = from_dense_gradient,
                              .reference = {.prepare = find_pattern, .run = [](const Call& call) {
                                              copy_elements(call.inputs[0], call.result,
                                                            Batch::of(call.result));
                                            }}};

const Rule ops::sample = {.infer = returns_pattern_of_first,
                          .gradient = sample_gradient,
                          .reference = {.run = sample_reference}};

}  // namespace ferrule::impl
