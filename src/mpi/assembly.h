// From triplets on any ranks to a matrix.
#pragma once

#include "mpi/layout.h"

namespace ferrule::mpi::impl {

Split even_split(int64_t count, int ranks);
Split default_col_split(const Split& rows, int64_t col_count);
// An empty split, which stands for the default, passes.
void check_split(const World& world, const Where& where, const Split& split, int64_t count);
void check_splits(const World& world, const char* op, const Splits& splits, const Shape& shape);

// The indices are in range, and of the narrower dtype that holds the shape.
struct Triplets {
  Indices rows;
  Indices cols;
  Tensor values;
};

// The row of each entry, counted from `first`.
Indices rows_of_entries(const Indices& indptr, int64_t first, int64_t highest);

// Collective. The splits are checked. Each list is let go once it is sent.
Matrix assemble(const std::shared_ptr<World>& world, const char* op, Triplets triplets,
                const Shape& shape, const Splits& splits);

}  // namespace ferrule::mpi::impl
