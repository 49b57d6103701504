// The products that compute only the entries of a given pattern, for matmul's sparse gradients.
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void sampled_reference(const Call& call) {
  const View& a = call.inputs[1];
  const View b_rows = call.inputs[2].transposed();
  const int64_t k = a.shape[1];
  const auto csr = call.result.pattern->csr<int64_t>();
  with_float_type(a.dtype, [&]<class T>(T) {
    for (int64_t i = 0; i < csr.rows; ++i) {
      for (int64_t e = csr.indptr[i]; e < csr.indptr[i + 1]; ++e) {
        Precise<T> sum = 0;
        for (int64_t p = 0; p < k; ++p) {
          sum += Precise<T>{a.at<T>(i * k + p)} * b_rows.at<T>(csr.indices[e] * k + p);
        }
        call.result.at<T>(e) = static_cast<T>(sum);
      }
    }
  });
}

// Each product a[i, p] * b[p, j] sends the cotangent of (i, j), times one factor, to the other.
void gradient_reference(const Call& call) {
  const auto a = call.inputs[0].pattern->csr<int64_t>();
  const auto b = call.inputs[1].pattern->csr<int64_t>();
  const auto g = call.inputs[2].pattern->csr<int64_t>();
  const bool of_a = call.integer(0) == 0;
  with_float_type(call.result.dtype, [&]<class T>(T) {
    const Buffer<Precise<T>> sums(call.result.size(), 0);
    for (int64_t i = 0; i < a.rows; ++i) {
      for (int64_t e = a.indptr[i]; e < a.indptr[i + 1]; ++e) {
        for (int64_t f = b.indptr[a.indices[e]]; f < b.indptr[a.indices[e] + 1]; ++f) {
          const int64_t entry = g.find(i, b.indices[f]);
          if (entry < 0) continue;
          const T factor = of_a ? call.inputs[1].at<T>(f) : call.inputs[0].at<T>(e);
          sums[of_a ? e : f] += Precise<T>{factor} * call.inputs[2].at<T>(entry);
        }
      }
    }
    for (int64_t e = 0; e < sums.size(); ++e) call.result.at<T>(e) = static_cast<T>(sums[e]);
  });
}

void infer_gradient(Call& call) {
  const View& operand = call.inputs[static_cast<int>(call.integer(0))];
  call.returns(operand.dtype, PatternRef(operand.pattern));
}

}  // namespace

const Rule ops::sampled_matmul = {.infer = returns_pattern_of_first,
                                  .reference = {.run = sampled_reference}};

const Rule ops::sparse_matmul_gradient = {.infer = infer_gradient,
                                          .reference = {.run = gradient_reference}};

}  // namespace ferrule::impl
