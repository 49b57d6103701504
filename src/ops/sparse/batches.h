// The leading axes of sparse tensors. Along their `sets` the pattern stays the same and the values
// change; a stack has one more axis, the last, along which the pattern changes too.
#pragma once

#include "core/gradient.h"

namespace ferrule::impl {

struct Batch {
  // Of a sparse tensor.
  static Batch of(const View& sparse) { return {sparse.sets(), sparse.pattern->extents().items}; }

  bool is_stack() const { return items != Extents::kNoStack; }
  Dims shape() const { return is_stack() ? with_last(sets, items) : sets; }
  Dims shape(int64_t rows, int64_t cols) const { return with_last(with_last(shape(), rows), cols); }
  // A dense matrix, or the values of a sparse one, with these leading axes.
  View broadcast(const View& operand) const {
    return operand.broadcast_to(operand.is_sparse()
                                    ? with_last(sets, operand.shape.back())
                                    : shape(operand.shape.end()[-2], operand.shape.back()));
  }

  Dims sets;
  int64_t items = Extents::kNoStack;
};

// What the axes before the last two of all the call's inputs broadcast to.
Batch broadcast_batches(const Description& call);

// The pattern itself, unless the batch is a stack and it is none: then a copy for each item.
PatternRef stacked_like(const Pattern& pattern, const Batch& batch);

// A sparse operand with the batch's leading axes, and stacked like it.
Array spread(const Context& context, const View& operand, const Batch& batch);

// The gradient of an input from a term of the shape that the input was broadcast to: the term at a
// sparse input's entries, summed over the broadcast axes, in memory of its own.
Array summed_to(const Context& context, Array term, const View& input);

// For each entry its row in the CSR arrays, as int64.
Array rows_of_entries(const Pattern& pattern);

// Zeros of this shape, dtype, pattern and device.
Array zeros_like(const Context& context, const View& model);

}  // namespace ferrule::impl
