// take and compress: the ops whose result is a selection of a sparse tensor's entries.
#include "ops/sparse/select.h"

#include <numeric>

#include "core/recorder.h"
#include "generated/movement.h"
#include "generated/sparse.h"
#include "ops/movement/take.h"
#include "ops/sparse/csr.h"
#include "ops/sparse/matrices.h"

namespace ferrule::impl {
namespace {

using Along = SparseTake::Along;

void infer_take(Description& call) {
  const View& a = call.inputs[0];
  if (const IntParam axis = call.params.as<TakeParams>().axis; !axis.is_given()) {
    call.name_of(axis).bad_value(
        "got nothing, expected an axis of the sparse matrix: -2 for rows or -1 for columns");
  }
  const SparseTake take(call);
  if (take.indices.rank() != 1) {
    call.input_name(1).bad_value("got shape ", take.indices.shape,
                                 ", expected a vector beside a sparse matrix");
  }
  Dims sets = a.sets();
  Extents extents = a.pattern->extents();
  if (take.along == Along::kSets) {
    sets[take.axis] = take.indices.size();
    return call.returns(a.dtype, sets, PatternRef(a.pattern));
  }
  (take.along == Along::kItems  ? extents.items
   : take.along == Along::kRows ? extents.rows
                                : extents.cols) = take.indices.size();
  check_extents(call.input_name(1), extents);
  call.returns_sparse(a.dtype, sets, extents);
}

void check_take(const Description& call) {
  const SparseTake take(call);
  check_indices(call.input_name(1), take.indices, -take.extent, take.extent);
}

void find_taken(Call& call) {
  if (!call.awaits_pattern) return;
  const SparseTake take(call);
  const Matrices a(call.inputs[0]);
  find_pattern_by_rows(call, [&](int64_t m, int64_t i) {
    if (take.along == Along::kItems) return a.columns(take.position(m), i);
    if (take.along == Along::kRows) return a.columns(m, take.position(i));
    const std::vector<int64_t> stored = a.columns(m, i);
    std::vector<int64_t> columns;
    for (int64_t j = 0; !stored.empty() && j < take.indices.size(); ++j) {
      if (std::ranges::binary_search(stored, take.position(j))) columns.push_back(j);
    }
    return columns;
  });
}

void take_reference(const Call& call) {
  const SparseTake take(call);
  const Matrices a(call.inputs[0]);
  const Dims batch = Batch::of(call.result).shape();
  const int64_t inner = take.axis < batch.size() ? row_major_strides(batch)[take.axis] : 0;
  with_float_type(call.result.dtype, [&]<class T>(T) {
    Matrices(call.result).for_each<T>([&](int64_t m, int64_t i, int64_t j, T& element) {
      if (take.along == Along::kRows) {
        i = take.position(i);
      } else if (take.along == Along::kColumns) {
        j = take.position(j);
      } else {
        const int64_t outer = m / inner / batch[take.axis];
        m = (outer * take.extent + take.position(m / inner % batch[take.axis])) * inner + m % inner;
      }
      element = a.at<T>(m, i, j);
    });
  });
}

void infer_compress(Description& call) {
  const View& a = call.inputs[0];
  if (call.inputs[1].shape != Dims{a.pattern->nnz()}) {
    call.input_name(1).bad_value("got shape ", call.inputs[1].shape, ", expected [",
                                 a.pattern->nnz(), "], one for each stored entry of a");
  }
  call.returns_sparse(a.dtype, a.sets(), a.pattern->extents());
}

void find_kept(Call& call) {
  const Matrices a(call.inputs[0]);
  find_pattern_by_rows(call, [&](int64_t m, int64_t i) {
    std::vector<int64_t> columns;
    for (const int64_t e : a.entries(m, i)) {
      if (call.inputs[1].at<uint8_t>(e) != 0) columns.push_back(a.column(e));
    }
    return columns;
  });
}

void compress_reference(const Call& call) {
  const Matrices a(call.inputs[0]);
  with_float_type(call.result.dtype, [&]<class T>(T) {
    Matrices(call.result).for_each<T>([&](int64_t m, int64_t i, int64_t j, T& element) {
      element = a.at<T>(m, i, j);
    });
  });
}

// Which of a's entries each of the result's is: what the call makes of a matrix of their numbers.
Array taken_entries(const Call& call, int axis) {
  const Pattern* pattern = call.inputs[0].pattern;
  const Array numbers = Array::dense(DType::kFloat64, {pattern->nnz()});
  std::iota(numbers.as<double>(), numbers.as<double>() + pattern->nnz(), 0.0);
  Context at_once = call.context;
  Recorder* const recorder = std::exchange(at_once.recorder, nullptr);
  const Array indices =
      recorder != nullptr ? recorder->fix(call.context, call.inputs[1]) : Array(call.inputs[1]);
  const Array taken =
      apply(at_once, id::kTake, {numbers.with_pattern(pattern), indices}, TakeParams{axis});
  if (!taken.pattern->same_as(*call.result.pattern)) {
    call.input_name(1).bad_value("got indices that give another pattern than the result's");
  }
  Array entries = Array::dense(DType::kInt64, taken.shape);
  std::transform(taken.as<double>(), taken.as<double>() + taken.size(), entries.as<int64_t>(),
                 [](double number) { return static_cast<int64_t>(number); });
  return entries;
}

void taken_gradient(const Call& call, Gradients& gradients) {
  const View& a = call.inputs[0];
  const SparseTake take(call);
  const bool of_sets = take.along == Along::kSets;
  const Array indices =
      of_sets ? Array(take.indices) : taken_entries(call, take.axis - a.sets().size());
  gradients.of[0] = scattered(call.context, a.shape, indices, gradients.cotangent.values(),
                              of_sets ? take.axis : -1);
  gradients.of[0].set_pattern(a.pattern);
}

void compress_gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] = summed_to(call.context, Array(gradients.cotangent), call.inputs[0]);
}

}  // namespace

SparseTake::SparseTake(const Description& call) : indices(call.inputs[1]) {
  const Dims shape = call.inputs[0].logical_shape();
  axis = checked_axis(call, call.params.as<TakeParams>().axis, shape.size());
  extent = shape[axis];
  along = axis < call.inputs[0].sets().size() ? Along::kSets
          : axis < shape.size() - 2           ? Along::kItems
          : axis < shape.size() - 1           ? Along::kRows
                                              : Along::kColumns;
}

const Rule ops::sparse_take = {.infer = infer_take,
                               .check_elements = check_take,
                               .gradient = taken_gradient,
                               .reference = {.prepare = find_taken, .run = take_reference}};

const Rule ops::compress = {.infer = infer_compress,
                            .gradient = compress_gradient,
                            .reference = {.prepare = find_kept, .run = compress_reference}};

}  // namespace ferrule::impl
