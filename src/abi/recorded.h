// Recorded values at the edge of the library.
#pragma once

#include "abi/boundary.h"
#include "program/recording.h"

namespace ferrule::impl {

inline bool is_recorded(const ferrule_tensor& tensor) {
  return tensor.device_type >> 8 == FERRULE_RECORDED >> 8;
}

// import_tensor for a call that a recording may take. If there is one, the view is a recorded
// value, or a plain number, or has no data.
void import_operand(program::Recording* recording, const Where& where, const ferrule_tensor* tensor,
                    View& view, bool needs_data = true);

inline View import_operand(program::Recording* recording, const Where& where,
                           const ferrule_tensor* tensor) {
  View view;
  import_operand(recording, where, tensor, view);
  return view;
}

// A tensor of rank 0 as an attribute. A recorded one stays variable if it `may_vary`, and is
// otherwise fixed at its present value.
void import_number(program::Recording* recording, const Where& where, const ferrule_tensor* tensor,
                   bool may_vary, Param& param);

// export_tensor for a result that may be a recorded value.
void export_result(program::Recording* recording, Array&& array, ferrule_tensor& tensor);

}  // namespace ferrule::impl
