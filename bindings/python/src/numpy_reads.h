// Tells ferrule._numpy_reads whenever NumPy allocates an array inside a recorded function.
#pragma once

#include "library.h"

namespace ferrule::python {

// Returns function(), during which NumPy's allocations in this context are reported.
nb::object observing_numpy(nb::handle function);

}  // namespace ferrule::python
