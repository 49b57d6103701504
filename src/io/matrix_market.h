// The Matrix Market exchange format (Boisvert, Pozo and Remington, NIST IR 5935, 1996).
#pragma once

#include "core/settings.h"
#include "core/view.h"
#include "io/input_file.h"
#include "io/output_file.h"
#include "io/parts.h"

namespace ferrule::impl {

// A coordinate file gives a sparse matrix, and an array file a column-major dense one.
Array read_matrix_market(const Context& context, InputFile& file, DType dtype);
FilePart read_matrix_market(const Context& context, InputFile& file, DType dtype,
                            const Fraction& share);

void write_matrix_market(const Context& context, OutputFile& file, const View& tensor,
                         bool compress);
void write_matrix_market(const Context& context, OutputFile& file, RunsOfRows& runs, bool compress);

}  // namespace ferrule::impl
