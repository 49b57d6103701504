#include "ops/sparse/batches.h"

#include "generated/conversion.h"
#include "generated/reductions.h"
#include "generated/sparse.h"
#include "ops/rules.h"
#include "ops/sparse/csr.h"

namespace ferrule::impl {
namespace {

Dims leading_axes(const View& view) {
  Dims shape = view.logical_shape();
  shape.resize(std::max(shape.size() - 2, 0));
  return shape;
}

bool is_stack(const View& view) { return view.is_sparse() && view.pattern->extents().is_stack(); }

}  // namespace

Batch broadcast_batches(const Description& call) {
  Batch batch;
  for (int i = 0; i < call.inputs.size(); ++i) {
    const std::optional<Dims> shape = broadcast(batch.sets, leading_axes(call.inputs[i]));
    if (!shape) {
      call.input_name(i).bad_value("got shape ", call.inputs[i].logical_shape(),
                                   ", expected leading axes that broadcast with ", batch.sets,
                                   std::ranges::any_of(call.inputs, is_stack)
                                       ? "; a stack's items are the last of them"
                                       : "");
    }
    batch.sets = *shape;
  }
  for (int i = 0; i < call.inputs.size(); ++i) {
    if (!is_stack(call.inputs[i])) continue;
    batch.items = batch.sets.back();
    if (call.inputs[i].pattern->extents().items == batch.items) continue;
    call.input_name(i).bad_value("got a stack of 1 pattern, expected ", batch.items,
                                 " or a plain matrix: a stack's items do not broadcast");
  }
  if (!batch.is_stack()) return batch;
  batch.sets.erase(batch.sets.size() - 1);
  for (int i = 0; i < call.inputs.size(); ++i) {
    if (!call.inputs[i].is_sparse()) continue;
    const Extents& own = call.inputs[i].pattern->extents();
    check_extents(call.input_name(i), {own.rows, own.cols, batch.items});
  }
  return batch;
}

PatternRef stacked_like(const Pattern& pattern, const Batch& batch) {
  if (!batch.is_stack() || pattern.extents().is_stack()) return PatternRef(&pattern);
  const Extents extents{pattern.rows(), pattern.cols(), batch.items};
  const int64_t nnz = saturating_multiply(batch.items, pattern.nnz());
  return with_index_type(
      pattern.wide() || needs_wide_indices(extents, nnz), [&]<class Index>(Index) {
        // Values follow, so indices that alone would fit must not fill the machine first.
        require_memory(saturating_multiply(nnz, sizeof(Index) + sizeof(float)));
        const Csr<Index> one = pattern.csr<Index>();
        Buffer<Index> indptr(extents.all_rows() + 1);
        Buffer<Index> indices(nnz);
        indptr[0] = 0;
        for (int64_t item = 0; one.rows > 0 && item < batch.items; ++item) {
          for (int64_t row = 1; row <= one.rows; ++row)
            indptr[item * one.rows + row] = static_cast<Index>(item * one.nnz() + one.indptr[row]);
          std::copy_n(one.indices, one.nnz(), indices.data() + item * one.nnz());
        }
        return Pattern::make(extents, std::move(indptr), std::move(indices));
      });
}

Array spread(const Context& context, const View& operand, const Batch& batch) {
  if (!batch.is_stack() || is_stack(operand)) return Array(batch.broadcast(operand));
  const PatternRef pattern = stacked_like(*operand.pattern, batch);
  const Dims by_item = with_last(batch.shape(), operand.shape.back());
  Array copy = reserve(context, operand.dtype, by_item, operand.device);
  apply_into(copy, with_own_kernels(context), id::kCopy, {operand.values().broadcast_to(by_item)});
  copy.set_pattern(pattern.get());
  return reshaped(std::move(copy), with_last(batch.sets, pattern->nnz()));
}

Array summed_to(const Context& context, Array term, const View& input) {
  if (input.is_sparse()) {
    const Batch batch = Batch::of(term);
    const PatternRef pattern = stacked_like(*input.pattern, batch);
    if (!term.pattern->same_as(*pattern)) {
      const View places =
          View::row_major(nullptr, term.dtype, with_last(batch.sets, pattern->nnz()));
      term = apply(for_side_step(context), id::kSample, {places.with_pattern(pattern.get()), term});
    }
    term.set_pattern(nullptr);
    if (pattern.get() != input.pattern) {  // The items' values become an axis.
      term.shape = with_last(batch.shape(), input.shape.back());
      term.strides.insert(batch.sets.size(), term.strides.back() * input.shape.back());
    }
  }
  if (term.is_sparse() || term.shape != input.shape) {
    term = apply(for_side_step(context), id::kSumTo, {term}, SumToParams{input.shape});
  } else if (term.memory.data() == nullptr) {
    term = copy_of(context, term);
  }
  term.set_pattern(input.pattern);
  return term;
}

Array rows_of_entries(const Pattern& pattern) {
  Array rows = Array::dense(DType::kInt64, {pattern.nnz()});
  with_csr(pattern, [&](const auto& csr) {
    for (int64_t row = 0; row < csr.rows; ++row)
      std::fill_n(rows.as<int64_t>() + csr.indptr[row], csr.row_length(row), row);
  });
  return rows;
}

Array zeros_like(const Context& context, const View& model) {
  Array zeros = reserve(context, model.dtype, model.shape, model.device);
  zeros.set_pattern(model.pattern);
  apply_into(zeros.values(), with_own_kernels(context), id::kCopy,
             {scalar(model.dtype, 0).broadcast_to(model.shape)});
  return zeros;
}

}  // namespace ferrule::impl
