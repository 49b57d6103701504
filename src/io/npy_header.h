// All that stands before the elements of a .npy file.
#pragma once

#include <string>

#include "core/view.h"
#include "io/input_file.h"

namespace ferrule::impl {

struct NpyHeader {
  DType dtype = DType::kFloat64;
  bool byte_swapped = false;  // From this machine's order.
  bool fortran_order = false;
  Dims shape;
};

// Fails unless the rest of the file is exactly the elements.
NpyHeader read_npy_header(InputFile& file);

// In version 1.0 and this machine's byte order.
std::string format_npy_header(DType dtype, const Dims& shape, bool fortran_order);

}  // namespace ferrule::impl
