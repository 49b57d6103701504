// A matrix of 16-bit floats times a few vectors of float32. Each element is converted in a
// register, so the matrix's memory is the only limit.
#pragma once

#include "core/dtypes.h"
#include "core/platform.h"
#include "native/matrix.h"

namespace ferrule::impl {

// Row j of `sums` becomes the matrix times row j of `vectors`. Those rows are contiguous, and so
// are the matrix's rows or its columns.
using HalvesTimesVectors = void (*)(const Matrix<const uint16_t>& matrix,
                                    const Matrix<const float>& vectors, const Matrix<float>& sums);

// Null if the instruction set cannot convert the dtype.
HalvesTimesVectors halves_times_vectors(Isa isa, DType dtype);

}  // namespace ferrule::impl
