// Differentiating and compiling Python functions. A body takes a list of recorded values, and
// returns a list of tensors with a tag.
#pragma once

#include "library.h"

namespace ferrule::python {

// Has the open recording, if there is one, keep this array and read it anew in each replay.
void keep_if_recording(const ferrule_tensor& tensor, nb::handle array);

// The value of a recorded number, to which the recording is then tied.
nb::object fix(const ferrule_tensor& number);

void bind_functions(nb::module_& core);

}  // namespace ferrule::python
