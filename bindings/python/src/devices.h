// Tensors on a GPU: what ferrule.DeviceArray holds, moving, and DLPack.
#pragma once

#include <span>

#include "context.h"

namespace ferrule::python {

class Operand;

inline bool is_recorded(const ferrule_tensor& tensor) {
  return (tensor.device_type & FERRULE_RECORDED) != 0;
}

// The base class of DeviceArray and Recorded.
struct DeviceView {
  ferrule_tensor tensor;  // Dense, and owning nothing.
  nb::object owner;
  bool is_borrowed = false;  // From another library, through DLPack.
};

// The view of one of those, or null for another object.
const DeviceView* device_view(nb::handle value);
nb::object make_device_array(const ferrule_tensor& tensor, nb::object owner, bool is_borrowed);

// For a borrowed tensor that outlives the call: its producer has ordered only the current stream.
void adopt(const DeviceView& view);

// Another library may reuse or read its memory as soon as a call returns, and knows nothing of this
// thread's own stream. So a call that had such a tensor waits, unless the caller chose the stream.
void wait_if_borrowed(const CurrentContext& context, std::span<const Operand> operands);

void bind_devices(nb::module_& core);

}  // namespace ferrule::python
