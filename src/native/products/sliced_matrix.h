// A constant matrix in the form for its products with vectors: slices of eight rows of about one
// length, stored step by step, so that a vector's lanes are the rows (SELL-C-sigma: Kreutzer et
// al., SIAM J. Sci. Comput. 36(5), 2014). A step whose columns are consecutive, as most are in a
// stencil, is a run: it has one index and takes one load. The others have 16-bit indices where the
// slice's columns are close.
#pragma once

#include <vector>

#include "core/view.h"

namespace ferrule::impl {

constexpr int64_t kSliceRows = 8;

// A slice's indices are its rows (the first alone if they are consecutive), how far the columns of
// its runs are from its first row, and then the columns of its other steps.
struct Slice {
  bool is_all_diagonals() const { return is_consecutive && gathers == 0 && ragged == 0; }

  uint32_t first_column;  // What its 16-bit indices count from.
  uint16_t runs;          // Its first steps;
  uint16_t gathers;       // then those in which every row has an entry;
  uint16_t ragged;   // then the others, whose values follow a step of the rows' counts of them.
  bool is_near : 1;  // Whether its columns have 16 bits.
  bool is_consecutive : 1;  // Whether its rows are.
  // This many slices go on down the same diagonals. They have values, but no indices and no Slice
  // of their own.
  uint8_t followers;
};

// Where a stretch of slices starts in each array.
struct SliceCursor {
  int64_t slice = 0;
  int64_t value = 0;
  int64_t near = 0;
  int64_t far = 0;
};

struct SlicedMatrix {
  static bool can_hold(const Pattern& pattern) { return !needs_wide_indices(pattern.extents(), 0); }

  // `order` lists the rows to take, best with those of one length together. None may be longer than
  // 65535. The values of `a` are contiguous.
  SlicedMatrix(const View& a, const std::vector<uint32_t>& order);

  // x is contiguous. Rows that were not taken are left alone.
  void multiply(const Context& context, const View& x, const View& y) const;

  std::vector<Slice> slices;
  std::vector<SliceCursor> tasks;  // And the end.
  std::vector<uint16_t> near;
  std::vector<uint32_t> far;  // Rows and runs too.
  Buffer<std::byte> values;
};

}  // namespace ferrule::impl
