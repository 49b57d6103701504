// Python values as an op's attributes.
#pragma once

#include "library.h"

namespace ferrule::python {

// Room for the items of a list, or for a name. The library refuses a longer list by its count.
union AttributeItems {
  int64_t ints[FERRULE_MAX_RANK];
  double floats[FERRULE_MAX_RANK];
  char dtype_name[64];
};

// None stands for the default. The result may point into `value` and `items`.
ferrule_attribute to_attribute(const ferrule_op_info& op, const ferrule_argument_info& argument,
                               nb::handle value, AttributeItems& items);

}  // namespace ferrule::python
