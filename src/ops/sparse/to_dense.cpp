// to_dense and its adjoint, sample.
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void reference(const Call& call) {
  const View& a = call.inputs[0];
  const auto csr = a.pattern->csr<int64_t>();
  with_float_type(a.dtype, [&]<class T>(T zero) {
    for (int64_t i = 0; i < call.result.size(); ++i) {
      const int64_t entry = csr.find(i / csr.cols, i % csr.cols);
      call.result.as<T>()[i] = entry < 0 ? zero : a.at<T>(entry);
    }
  });
}

void gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] = apply(call.context, OpName::kSample, {call.inputs[0], gradients.cotangent});
}

void sample_reference(const Call& call) {
  const View& source = call.inputs[1];
  const auto csr = call.result.pattern->csr<int64_t>();
  with_float_type(source.dtype, [&]<class T>(T zero) {
    for (int64_t i = 0; i < csr.rows; ++i) {
      for (int64_t e = csr.indptr[i]; e < csr.indptr[i + 1]; ++e) {
        const int64_t element = source.is_sparse()
                                    ? source.pattern->csr<int64_t>().find(i, csr.indices[e])
                                    : i * csr.cols + csr.indices[e];
        call.result.as<T>()[e] = element < 0 ? zero : source.at<T>(element);
      }
    }
  });
}

}  // namespace

const Rule ops::to_dense = {
    .infer = [](Call& call) { call.returns(call.inputs[0].dtype, call.inputs[0].logical_shape()); },
    .gradient = gradient,
    .reference = {.run = reference}};

const Rule ops::sample = {.infer = returns_pattern_of_first,
                          .reference = {.run = sample_reference}};

}  // namespace ferrule::impl
