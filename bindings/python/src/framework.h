// A framework's plain tensors as operands and results, with no array in between. They pass through
// DLPack's exchange API, so nothing is linked.
#pragma once

#include "library.h"

namespace ferrule::python {

// Whether it has one of the types that `share_tensors` was given.
bool is_framework_tensor(nb::handle value);
bool requires_grad(nb::handle tensor);
// Whether the framework wants to see each op just now, as it does while it traces.
bool is_framework_watching();

// False unless it is such a tensor, dense and on the CPU, whose memory holds its values.
bool describe_framework_tensor(nb::handle value, ferrule_tensor& tensor);
// Takes over the memory of a dense result that the library has allocated on the CPU.
nb::object make_framework_tensor(ferrule_tensor& result);

void bind_framework(nb::module_& core);

}  // namespace ferrule::python
