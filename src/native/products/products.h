// The products behind matmul. Operands have two axes or more, and results overlap no operand.
#pragma once

#include "core/call.h"
#include "native/elementwise/formula.h"

namespace ferrule::impl {

// Any strides. The leading axes of a and b broadcast to those of c.
void dense_times_dense(const Context& context, const View& a, const View& b, const View& c);

// The same where a or b is a 16-bit float, and the other that or float32. It adds a float32 for
// each column, and applies a loop for float32, if those are given.
void halves_times_dense(const Context& context, const View& a, const View& b, const View& c,
                        const float* bias = nullptr, Loop activation = nullptr);

// The same for integers and bools, and a sum of one term or more.
void integers_times_integers(const Context& context, const View& a, const View& b, const View& c);

// Any strides. `targets`, if given, has for each row of a the row of y that it makes.
void sparse_times_dense(const Context& context, const View& a, const View& x, const View& y,
                        const int64_t* targets = nullptr);

// The same with the maximum or the minimum for the sum, into a row-major y.
void extreme_products(const Context& context, const View& a, const View& x, bool is_max,
                      const View& y);

// About what a sparse tensor times this many dense columns takes.
inline double product_cycles(const View& a, int64_t columns) {
  return static_cast<double>(product(a.sets())) *
         static_cast<double>(a.pattern->nnz() + 2 * a.pattern->rows()) *
         (1 + static_cast<double>(columns) / 8);
}

// The symbolic and the numeric phase of sparse x sparse.
void plan_sparse_product(Call& call);
void fill_sparse_product(const Call& call);

}  // namespace ferrule::impl
