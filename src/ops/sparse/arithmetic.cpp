// add, subtract and multiply with a sparse operand.
#include "ops/elementwise/binary.h"

#include <functional>
#include <iterator>

#include "generated/binary.h"
#include "ops/sparse/matrices.h"

namespace ferrule::impl {
namespace {

void infer_merge(Description& call) {
  for (int i = 0; i < 2; ++i) {
    if (call.inputs[i].is_sparse()) continue;
    call.input_name(i).bad_dtype(
        "got a dense tensor or a number beside a sparse matrix, expected two sparse or two dense "
        "operands; see to_dense, or values and with_values for the stored entries alone");
  }
  const Extents& a = call.inputs[0].pattern->extents();
  const Extents& b = call.inputs[1].pattern->extents();
  if (a.rows != b.rows || a.cols != b.cols) {
    call.input_name(1).bad_value("got shape ", call.inputs[1].logical_shape(),
                                 ", expected the rows and columns of a ",
                                 call.inputs[0].logical_shape());
  }
  const Batch batch = broadcast_batches(call);
  call.returns_sparse(call.inputs[0].dtype, batch.sets, {a.rows, a.cols, batch.items});
}

void infer_multiply(Description& call) {
  const int dense = call.inputs[0].is_sparse() ? 1 : 0;
  if (call.inputs[dense].is_sparse()) return infer_merge(call);
  const View& matrix = call.inputs[1 - dense];
  const Dims own{matrix.pattern->extents().rows, matrix.pattern->extents().cols};
  const Dims& shape = call.inputs[dense].shape;
  if (broadcast(own, {shape.end() - std::min(shape.size(), 2), shape.end()}) != own) {
    call.input_name(dense).bad_value(
        "got shape ", shape, ", expected one that broadcasts to the rows and columns of ",
        call.input_name(1 - dense).argument, " ", matrix.logical_shape());
  }
  call.returns(matrix.dtype, broadcast_batches(call).sets, PatternRef(matrix.pattern));
}

template <bool kUnion>
void find_pattern(Call& call) {
  if (!call.awaits_pattern) return;
  const Batch batch = broadcast_batches(call);
  const Matrices a(call.inputs[0], batch);
  const Matrices b(call.inputs[1], batch);
  find_pattern_by_rows(call, [&](int64_t m, int64_t i) {
    std::vector<int64_t> columns;
    if (kUnion) {
      std::ranges::set_union(a.columns(m, i), b.columns(m, i), std::back_inserter(columns));
    } else {
      std::ranges::set_intersection(a.columns(m, i), b.columns(m, i), std::back_inserter(columns));
    }
    return columns;
  });
}

template <class Formula>
void reference(const Call& call) {
  const auto operand = [&](const View& view) {
    return Matrices(view.is_sparse() ? view : view.broadcast_to(call.result.logical_shape()),
                    Batch::of(call.result));
  };
  const Matrices a = operand(call.inputs[0]);
  const Matrices b = operand(call.inputs[1]);
  with_float_type(call.result.dtype, [&]<class T>(T) {
    Matrices(call.result).for_each<T>([&](int64_t m, int64_t i, int64_t j, T& element) {
      element = Formula()(a.at<T>(m, i, j), b.at<T>(m, i, j));
    });
  });
}

void multiply_gradient(const Call& call, Gradients& gradients) {
  for (int i = 0; i < 2; ++i) {
    if (!gradients.wanted[static_cast<size_t>(i)]) continue;
    Array term = apply(call.context, id::kMultiply, {gradients.cotangent, call.inputs[1 - i]});
    gradients.of[static_cast<size_t>(i)] = summed_to(call.context, std::move(term), call.inputs[i]);
  }
}

}  // namespace

const Rule ops::sparse_add = {
    .infer = infer_merge,
    .gradient = add_gradient,
    .reference = {.prepare = find_pattern<true>, .run = reference<std::plus<>>}};

const Rule ops::sparse_subtract = {
    .infer = infer_merge,
    .gradient = subtract_gradient,
    .reference = {.prepare = find_pattern<true>, .run = reference<std::minus<>>}};

const Rule ops::sparse_multiply = {
    .infer = infer_multiply,
    .gradient = multiply_gradient,
    .reference = {.prepare = find_pattern<false>, .run = reference<std::multiplies<>>}};

}  // namespace ferrule::impl
