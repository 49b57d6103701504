#include "ops/sparse/coo_to_csr.h"

#include <numeric>
#include <set>
#include <utility>

#include "generated/sparse.h"
#include "ops/rules.h"
#include "ops/sparse/batches.h"
#include "ops/sparse/csr.h"

namespace ferrule::impl {
namespace {

void infer(Description& call) {
  for (int i = 0; i < 3; ++i) {
    const Dims& shape = call.inputs[i].shape;
    if (i < 2 ? shape.size() != 1 : shape.empty()) {
      call.input_name(i).bad_value("got shape ", shape, ", expected a vector");
    }
    if (shape.back() != call.inputs[0].shape[0]) {
      call.input_name(i).bad_value("got ", shape.back(), " elements, expected ",
                                   call.inputs[0].shape[0], " to match rows");
    }
  }
  const View& values = call.inputs[2];
  const IntsParam shape = call.params.as<CooToCsrParams>().shape;
  const Extents extents = checked_extents(call.name_of(shape), shape.dims(), values.sets());
  check_sparse_values(call.input_name(2), values, extents, values.shape.back());
  call.returns_sparse(values.dtype, values.sets(), extents);
}

// `first` is the input that holds the rows.
void check_triplets(const Description& call, int first, const Extents& extents) {
  check_indices({"coo_to_csr", "rows"}, call.inputs[first], 0, extents.all_rows());
  check_indices({"coo_to_csr", "cols"}, call.inputs[first + 1], 0, extents.cols);
}

void find_pattern(Call& call) {
  std::set<std::pair<int64_t, int64_t>> places;
  for (int64_t t = 0; t < call.inputs[0].size(); ++t) {
    places.emplace(index_at(call.inputs[0], t), index_at(call.inputs[1], t));
  }
  with_index_type(
      has_wide_result(call, call.inputs[0], call.inputs[1]), [&]<class Index>(Index next) {
        Buffer<Index> indptr(call.result_extents.all_rows() + 1, 0);
        Buffer<Index> indices(std::ssize(places));
        for (const auto& [row, col] : places) {
          ++indptr[row + 1];
          indices[next++] = static_cast<Index>(col);
        }
        std::partial_sum(indptr.begin(), indptr.end(), indptr.begin());
        call.found(Pattern::make(call.result_extents, std::move(indptr), std::move(indices)));
      });
}

void reference(const Call& call) {
  const auto csr = call.result.pattern->csr<int64_t>();
  const int64_t count = call.inputs[0].size();
  // Minus zero is the one number whose addition changes no other.
  const Buffer<double> sums(call.result.size(), -0.0);
  with_float_type(call.result.dtype, [&]<class T>(T) {
    for (int64_t i = 0; i < call.inputs[2].size(); ++i) {
      const int64_t entry =
          csr.find(index_at(call.inputs[0], i % count), index_at(call.inputs[1], i % count));
      sums[i / count * csr.nnz() + entry] += call.inputs[2].at<T>(i);
    }
    for (int64_t e = 0; e < sums.size(); ++e) call.result.as<T>()[e] = static_cast<T>(sums[e]);
  });
}

void gradient(const Call& call, Gradients& gradients) {
  gradients.of[2] = apply(for_side_step(call.context), id::kLookUp,
                          {gradients.cotangent, call.inputs[0], call.inputs[1]});
}

void look_up_gradient(const Call& call, Gradients& gradients) {
  const View& a = call.inputs[0];
  Array terms =
      apply(call.context, id::kCooToCsr, {call.inputs[1], call.inputs[2], gradients.cotangent},
            CooToCsrParams{a.logical_shape()});
  gradients.of[0] = summed_to(call.context, std::move(terms), a);
}

void look_up_reference(const Call& call) {
  const View& a = call.inputs[0];
  const auto csr = a.pattern->csr<int64_t>();
  with_float_type(a.dtype, [&]<class T>(T zero) {
    const int64_t count = call.inputs[1].size();
    for (int64_t i = 0; i < call.result.size(); ++i) {
      const int64_t entry =
          csr.find(index_at(call.inputs[1], i % count), index_at(call.inputs[2], i % count));
      call.result.as<T>()[i] = entry < 0 ? zero : a.at<T>(i / count * csr.nnz() + entry);
    }
  });
}

}  // namespace

bool has_wide_result(const Call& call, const View& rows, const View& cols) {
  return rows.dtype == DType::kInt64 || cols.dtype == DType::kInt64 ||
         needs_wide_indices(call.result_extents, rows.size());
}

const Rule ops::coo_to_csr = {
    .infer = infer,
    .check_elements = [](const Description& call) { check_triplets(call, 0, call.result_extents); },
    .gradient = gradient,
    .reference = {.prepare = find_pattern, .run = reference}};

const Rule ops::look_up = {
    .infer =
        [](Description& call) {
          call.returns(call.inputs[0].dtype,
                       with_last(call.inputs[0].sets(), call.inputs[1].size()));
        },
    .check_elements =
        [](const Description& call) { check_triplets(call, 1, call.inputs[0].pattern->extents()); },
    .gradient = look_up_gradient,
    .reference = {.run = look_up_reference}};

}  // namespace ferrule::impl
