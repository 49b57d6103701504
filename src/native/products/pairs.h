// bfloat16 operands for the kernels that multiply them in pairs.
#pragma once

#include "native/movement/copy.h"
#include "native/products/gemm_kernels.h"

namespace ferrule::impl {

// Whether the first two inputs can be multiplied so, in sums along an axis of this extent.
inline bool suits_pairs(const Call& call, int64_t extent) {
  return call.inputs[0].dtype == DType::kBFloat16 && call.inputs[1].dtype == DType::kBFloat16 &&
         extent % 2 == 0 && kernels_for_pairs(call.context.isa) != nullptr;
}

// The tensor as contiguous floats, each of which is two neighbours along the last axis.
inline Array in_pairs(const Context& context, const View& x) {
  const bool is_ready = x.is_contiguous() && reinterpret_cast<uintptr_t>(x.data) % 4 == 0;
  Array pairs = is_ready ? Array(x) : Array::dense(x.dtype, x.shape);
  if (!is_ready) copy_view(context, x, pairs);
  pairs.dtype = DType::kFloat32;
  pairs.shape.back() /= 2;
  pairs.strides = row_major_strides(pairs.shape);
  return pairs;
}

}  // namespace ferrule::impl
