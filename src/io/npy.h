// NumPy's .npy format, versions 1.0 to 3.0, as numpy.lib.format describes it.
#pragma once

#include <optional>

#include "core/settings.h"
#include "core/view.h"
#include "io/input_file.h"
#include "io/output_file.h"
#include "io/parts.h"

namespace ferrule::impl {

// The result keeps the file's memory order.
Array read_npy(InputFile& file, std::optional<DType> dtype);
FilePart read_npy(InputFile& file, std::optional<DType> dtype, const Fraction& share);

void write_npy(const Context& context, OutputFile& file, const View& tensor);
void write_npy(const Context& context, OutputFile& file, RunsOfRows& runs);

}  // namespace ferrule::impl
