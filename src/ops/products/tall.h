// A dense operand that all items of a stack share gets a term of its gradient from each, and those
// terms can outgrow the inputs. The stack is then taken as one tall matrix, with its items one
// below the other, so that a single product adds them up.
#pragma once

#include "core/call.h"

namespace ferrule::impl {

// Whether to do so for the matrices x, whose rows the columns of a select.
bool needs_tall_form(const View& a, const View& x);

// The tall form of a stack, or of dense matrices that broadcast to this many items.
Array tall(const Context& context, const View& matrices, int64_t items);

// Dense matrices without their axis of one item, and with it again.
View without_item_axis(const View& matrices);
Array with_item_axis(Array matrices);

// a^T g for a sparse a, as a term of the gradient of x: summed over the items if that is needed.
Array transposed_product(const Context& context, const View& a, const View& g, const View& x);

}  // namespace ferrule::impl
