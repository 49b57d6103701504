// The single-threaded loops that move elements between layouts and dtypes.
#pragma once

#include <cstdint>

#include "core/dtypes.h"
#include "core/platform.h"

namespace ferrule::impl {

// A matrix without its type and size. Strides count elements.
struct Plane {
  void* data;
  int64_t row_stride;
  int64_t col_stride;
};

// Copies a matrix between any strides. Rows that are contiguous, reversed, repeated, transposed
// or every other element move in vectors.
using Mover = void (*)(const Plane& from, const Plane& to, int64_t rows, int64_t cols);
Mover mover_for(Isa isa, DType dtype);

// Copies bytes past the caches, which saves reading the target first. Other threads see them only
// after finish_streaming().
using Streamer = void (*)(const void* from, void* to, int64_t bytes);
Streamer streamer_for(Isa isa);
void finish_streaming();

// Converts contiguous elements as core/cast.h defines.
using Converter = void (*)(const void* from, void* to, int64_t count);
Converter converter_for(Isa isa, DType from, DType to);

// Brings matrices of any strides into contiguous rows of another dtype, and back.
class Stager {
 public:
  Stager() = default;
  Stager(Isa isa, DType stored, DType staged);

  // `spare` has room for the matrix in its stored dtype.
  void read(const Plane& from, void* rows_out, int64_t rows, int64_t cols, void* spare) const;
  void write(const void* rows_in, const Plane& to, int64_t rows, int64_t cols, void* spare) const;

 private:
  Mover move_;
  Converter in_;  // Null if the dtypes are the same.
  Converter out_;
  int64_t stored_bytes_;
  int64_t staged_bytes_;
};

}  // namespace ferrule::impl
