#include <map>

#include "generated/sparse.h"
#include "ops/sparse/matrices.h"

namespace ferrule::impl {
namespace {

void infer(Description& call) {
  const View& a = call.inputs[0];
  const Extents& extents = a.pattern->extents();
  call.returns_sparse(a.dtype, a.sets(), {extents.cols, extents.rows, extents.items});
}

void find_pattern(Call& call) {
  const Matrices a(call.inputs[0]);
  std::map<std::pair<int64_t, int64_t>, std::vector<int64_t>> rows_in;  // By item and column.
  for (int64_t row = 0; row < call.inputs[0].pattern->rows(); ++row) {
    for (const int64_t j : a.columns(row / a.rows(), row % a.rows()))
      rows_in[{row / a.rows(), j}].push_back(row % a.rows());
  }
  find_pattern_by_rows(call, [&](int64_t m, int64_t j) {
    const auto found = rows_in.find({m, j});
    return found == rows_in.end() ? std::vector<int64_t>() : found->second;
  });
}

void reference(const Call& call) {
  const Matrices result(call.result);
  with_float_type(call.result.dtype, [&]<class T>(T) {
    Matrices(call.inputs[0]).for_each<T>([&](int64_t m, int64_t i, int64_t j, T value) {
      *result.find<T>(m, j, i) = value;
    });
  });
}

void gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] = apply(call.context, id::kTranspose, {gradients.cotangent});
  gradients.of[0].set_pattern(call.inputs[0].pattern);
}

}  // namespace

const Rule ops::transpose = {
    .infer = infer, .gradient = gradient, .reference = {.prepare = find_pattern, .run = reference}};

}  // namespace ferrule::impl
