// The pattern of a spread matrix, as one rank has it.
//
// The rank's rows are two blocks with compact columns. The own block has the columns whose rows of
// a dense operand are here, so its product needs no message. The halo block has the rest, and only
// the boundary rows, which have any. A row's own entries are one run of its stored values.
#pragma once

#include "mpi/exchange.h"

namespace ferrule::mpi::impl {

struct Transposition;

struct Layout {
  int64_t first_row() const { return rows[world->rank]; }
  int64_t own_rows() const { return rows[world->rank + 1] - first_row(); }
  int64_t first_col() const { return cols[world->rank]; }
  int64_t own_cols() const { return cols[world->rank + 1] - first_col(); }
  int64_t entries() const { return own.nnz() + halo.nnz(); }

  // The rank's rows with all the columns. It is kept.
  const Pattern& whole();
  Indices whole_indptr() const;
  Indices whole_indices() const;
  // The halo block's, with a row for each of the rank's.
  Indices spread_halo_indptr() const;

  struct Blocks {
    Tensor own;
    Tensor halo;
  };
  // Values without gaps, for each block; and the reverse.
  Blocks divide(const Tensor& values) const;
  Tensor join(const Blocks& values) const;

  std::shared_ptr<World> world;
  std::string name;  // The same on all ranks.
  Split rows;
  Split cols;
  int64_t nnz = 0;  // Of all ranks.
  Pattern own;
  Pattern halo;
  Positions boundary;      // The halo block's rows; all, where that saves scattering its product.
  Positions below;         // How many of each one's halo entries come before its own.
  Positions halo_columns;  // In rising order, and so by owner.
  Route route;             // Of the rows of a dense operand.
  Positions sent_rows;
  std::optional<Pattern> kept_whole;
  std::shared_ptr<Transposition> transposition;
};

// Collective. `rows` is this rank's, with all the columns; the splits are checked and complete.
std::shared_ptr<Layout> make_layout(const std::shared_ptr<World>& world, const char* op,
                                    const Tensor& rows, const Split& row_split,
                                    const Split& col_split);

// Without a matrix there is no communicator, so this fails on one rank alone.
Layout& layout_of(const Where& where, const Matrix& matrix);
// Its values, checked and without gaps. It must be on this communicator.
Tensor values_of(const World& world, const Where& where, const Matrix& matrix);
// A cotangent's values at the entries of a result.
Tensor values_at(Layout& result, const char* op, const Matrix& cotangent, DType dtype);

}  // namespace ferrule::mpi::impl
