// The products behind matmul. Operands have two axes or more, and results overlap no operand.
#pragma once

#include "core/call.h"

namespace ferrule::impl {

// Any strides. The leading axes of a and b broadcast to those of c.
void dense_times_dense(const Context& context, const View& a, const View& b, const View& c);

// Any strides.
void sparse_times_dense(const Context& context, const View& a, const View& x, const View& y);

// The symbolic and the numeric phase of sparse x sparse.
void plan_sparse_product(Call& call);
void fill_sparse_product(const Call& call);

}  // namespace ferrule::impl
