#include "ops/sparse/coo_to_csr.h"

#include <numeric>
#include <set>
#include <utility>

#include "ops/rules.h"
#include "ops/sparse/csr.h"

namespace ferrule::impl {
namespace {

void infer(Call& call) {
  for (int i = 0; i < 3; ++i) {
    const Dims& shape = call.inputs[i].shape;
    if (shape.size() != 1) call.input_name(i).bad_value("got shape ", shape, ", expected a vector");
    if (shape != call.inputs[0].shape) {
      call.input_name(i).bad_value("got ", shape[0], " elements, expected ",
                                   call.inputs[0].shape[0], " to match rows");
    }
  }
  const Dims shape = call.ints(0);
  check_sparse_shape(call.attribute_name(0), shape[0], shape[1]);
  call.returns_sparse(call.inputs[2].dtype, shape[0], shape[1]);
}

// `first` is the input that holds the rows.
void check_triplets(const Call& call, int first, const Dims& shape) {
  check_indices({"coo_to_csr", "rows"}, call.inputs[first], 0, shape[0]);
  check_indices({"coo_to_csr", "cols"}, call.inputs[first + 1], 0, shape[1]);
}

void find_pattern(Call& call) {
  std::set<std::pair<int64_t, int64_t>> places;
  for (int64_t t = 0; t < call.inputs[0].size(); ++t) {
    places.emplace(index_at(call.inputs[0], t), index_at(call.inputs[1], t));
  }
  const Dims& shape = call.sparse_shape;
  with_index_type(has_wide_result(call), [&]<class Index>(Index next) {
    Buffer<Index> indptr(shape[0] + 1, 0);
    Buffer<Index> indices(std::ssize(places));
    for (const auto& [row, col] : places) {
      ++indptr[row + 1];
      indices[next++] = static_cast<Index>(col);
    }
    std::partial_sum(indptr.begin(), indptr.end(), indptr.begin());
    call.returns(call.result.dtype,
                 Pattern::make(shape[0], shape[1], std::move(indptr), std::move(indices)));
  });
}

void reference(const Call& call) {
  const auto csr = call.result.pattern->csr<int64_t>();
  // Minus zero is the one number whose addition changes no other.
  const Buffer<double> sums(csr.nnz(), -0.0);
  with_float_type(call.result.dtype, [&]<class T>(T) {
    for (int64_t t = 0; t < call.inputs[0].size(); ++t) {
      sums[csr.find(index_at(call.inputs[0], t), index_at(call.inputs[1], t))] +=
          call.inputs[2].at<T>(t);
    }
    for (int64_t e = 0; e < csr.nnz(); ++e) call.result.as<T>()[e] = static_cast<T>(sums[e]);
  });
}

void gradient(const Call& call, Gradients& gradients) {
  gradients.of[2] =
      apply(call.context, OpName::kLookUp, {gradients.cotangent, call.inputs[0], call.inputs[1]});
}

void look_up_reference(const Call& call) {
  const View& a = call.inputs[0];
  const auto csr = a.pattern->csr<int64_t>();
  with_float_type(a.dtype, [&]<class T>(T zero) {
    for (int64_t t = 0; t < call.result.size(); ++t) {
      const int64_t entry = csr.find(index_at(call.inputs[1], t), index_at(call.inputs[2], t));
      call.result.as<T>()[t] = entry < 0 ? zero : a.at<T>(entry);
    }
  });
}

}  // namespace

bool has_wide_result(const Call& call) {
  return call.inputs[0].dtype == DType::kInt64 || call.inputs[1].dtype == DType::kInt64 ||
         needs_wide_indices(call.sparse_shape[0], call.sparse_shape[1], call.inputs[0].size());
}

const Rule ops::coo_to_csr = {
    .infer = infer,
    .check_elements = [](const Call& call) { check_triplets(call, 0, call.sparse_shape); },
    .gradient = gradient,
    .reference = {.prepare = find_pattern, .run = reference}};

const Rule ops::look_up = {
    .infer = [](Call& call) { call.returns(call.inputs[0].dtype, call.inputs[1].shape); },
    .check_elements =
        [](const Call& call) { check_triplets(call, 1, call.inputs[0].logical_shape()); },
    .reference = {.run = look_up_reference}};

}  // namespace ferrule::impl
