// Other libraries' tensors, through DLPack.
#pragma once

#include "library.h"

namespace ferrule::python {

// `import_dlpack`, and `import_by_exchange` for DLPack's C exchange API. Both give an ndarray for
// the CPU's memory, and otherwise a DeviceArray.
void bind_dlpack(nb::module_& core);

}  // namespace ferrule::python
