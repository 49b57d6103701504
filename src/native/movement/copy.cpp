#include "native/movement/copy.h"

#include "core/overlap.h"
#include "generated/conversion.h"
#include "native/elementwise/engine.h"

namespace ferrule::impl {
namespace {

Array row_major_copy(const Context& context, const View& view) {
  Array copy = Array::dense(view.dtype, view.shape);
  copy_view(context, view, copy);
  copy.set_pattern(view.pattern);
  return copy;
}

void copy(const Call& call) {
  if (!is_same_view(call.inputs[0], call.result))
    copy_view(call.context, call.inputs[0], call.result);
}

}  // namespace

void copy_view(const Context& context, const View& from, const View& to) {
  ElementwiseLoop(context, to.shape)
      .add(from, ElementwiseLoop::kRead, to.dtype)
      .add(to, ElementwiseLoop::kWrite, to.dtype)
      .copy();
}

Array contiguous(const Context& context, const View& view) {
  return view.is_contiguous() ? Array(view) : row_major_copy(context, view);
}

Array with_contiguous_rows(const Context& context, const View& matrix) {
  return matrix.shape[1] <= 1 || matrix.strides[1] == 1 ? Array(matrix)
                                                        : row_major_copy(context, matrix);
}

const Kernel native::copy = {.run = impl::copy, .any_result_strides = true, .takes_halves = true};
const Kernel native::astype = {.run = impl::copy, .any_result_strides = true, .takes_halves = true};

}  // namespace ferrule::impl
