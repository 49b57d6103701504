// Python values as an op's attributes.
#pragma once

#include "library.h"

namespace ferrule::python {

constexpr int kMostNumbers = 2 * FERRULE_MAX_RANK;  // A pair for each axis.

// Room for the items of a list. The library refuses a longer list by its count.
union AttributeItems {
  int64_t ints[kMostNumbers];
  double floats[kMostNumbers];
};

// The result may point into `value` and `items`.
ferrule_attribute to_attribute(const ferrule_op_info& op, const ferrule_argument_info& argument,
                               nb::handle value, AttributeItems& items);

}  // namespace ferrule::python
