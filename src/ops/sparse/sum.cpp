// sum and sum_to of sparse tensors.
#include "ops/sparse/sum.h"

#include "core/gradient.h"
#include "generated/reductions.h"
#include "generated/sparse.h"
#include "ops/reductions/reduction.h"
#include "ops/sparse/matrices.h"

namespace ferrule::impl {
namespace {

void infer(Description& call) {
  const View& a = call.inputs[0];
  Dims shape = reduced_shape(call);
  const int rank = a.logical_shape().size();
  const uint64_t axes = reduced_axes(call);
  if (axes >> (rank - 2) != 0) return call.returns(a.dtype, shape);
  if (axes >> a.sets().size() != 0 && !sums_items(call)) {
    const IntsParam given = call.params.as<ReductionParams>().axis;
    call.name_of(given).bad_value("got ", given.dims(), ", expected axis ", a.sets().size(),
                                  " on its own, since each item along it has a pattern");
  }
  if (sums_items(call)) {
    shape.resize(shape.size() - 2);
    return call.returns_sparse(a.dtype, shape, {a.pattern->extents().rows, a.pattern->cols()});
  }
  shape.resize(shape.size() - (rank - a.sets().size()));
  call.returns(a.dtype, shape, PatternRef(a.pattern));
}

void find_union(Call& call) {
  if (!call.awaits_pattern) return;
  const Matrices a(call.inputs[0]);
  find_pattern_by_rows(call, [&](int64_t, int64_t i) {
    std::vector<int64_t> columns;
    for (int64_t item = 0; item < call.inputs[0].pattern->extents().items; ++item)
      std::ranges::copy(a.columns(item, i), std::back_inserter(columns));
    return columns;
  });
}

// `result` is dense and broadcasts to a, or sparse with sets that broadcast to a's.
void add_up(const View& a, const View& result) {
  const Matrices totals(result.is_sparse() ? result : result.broadcast_to(a.logical_shape()),
                        Batch::of(a));
  with_float_type(a.dtype, [&]<class T>(T) {
    const Sums<T> sums(result);
    Matrices(a).for_each<T>(
        [&](int64_t m, int64_t i, int64_t j, T value) { sums[totals.find<T>(m, i, j)] += value; });
    sums.store();
  });
}

void gradient(const Call& call, Gradients& gradients) {
  const View& a = call.inputs[0];
  if (sums_items(call)) {
    const auto [rows, cols] = places_in_items(*a.pattern);
    const View& sums = gradients.cotangent;
    gradients.of[0] =
        apply(call.context, id::kLookUp,
              {keeps_axes(call) ? sums.without_axis(sums.rank() - 2) : sums, rows, cols});
    return gradients.of[0].set_pattern(a.pattern);
  }
  const View cotangent = with_kept_axes(call, gradients.cotangent);
  gradients.of[0] = cotangent.is_sparse() ? copy_of(call.context, cotangent.broadcast_to(a.shape))
                                          : apply(call.context, id::kSample, {a, cotangent});
}

void sum_to_gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] = apply(call.context, id::kSample, {call.inputs[0], gradients.cotangent});
}

}  // namespace

bool sums_items(const Description& call) {
  const View& a = call.inputs[0];
  return a.pattern->extents().is_stack() && reduced_axes(call) == uint64_t{1} << a.sets().size();
}

std::pair<Array, Array> places_in_items(const Pattern& stack) {
  return with_csr(stack, [&]<class Index>(const Csr<Index>& csr) {
    Array rows = Array::dense(dtype_of<Index>(), {csr.nnz()});
    for (int64_t row = 0; row < csr.rows; ++row) {
      std::fill_n(rows.as<Index>() + csr.indptr[row], csr.row_length(row),
                  static_cast<Index>(row % stack.extents().rows));
    }
    Array cols(View::row_major(const_cast<Index*>(csr.indices), rows.dtype, rows.shape));
    return std::pair(std::move(rows), std::move(cols));
  });
}

const Rule ops::sparse_sum = {.infer = infer,
                              .gradient = gradient,
                              .reference = {.prepare = find_union, .run = [](const Call& call) {
                                              add_up(call.inputs[0],
                                                     with_kept_axes(call, call.result));
                                            }}};

const Rule ops::sparse_sum_to = {
    .infer = infer_sum_to, .gradient = sum_to_gradient, .reference = {.run = [](const Call& call) {
                                                          add_up(call.inputs[0], call.result);
                                                        }}};

}  // namespace ferrule::impl
