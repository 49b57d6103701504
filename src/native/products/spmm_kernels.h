// The single-threaded pieces of sparse x dense, for each instruction set.
#pragma once

#include <cstdint>

#include "core/pattern.h"
#include "core/platform.h"
#include "native/matrix.h"

namespace ferrule::impl {

// A longer row is summed in pieces of this length, which bounds the rounding error and lets threads
// share the row.
constexpr int64_t kLongestPiece = 512;

// Vectors of a result row that stay in registers across the row's entries.
constexpr int64_t kStripVectors = 8;

// Whether neighbouring rows start at columns that are far apart, as in a graph. In a mesh they do
// not, and the processor's own prefetching follows the dense operand's rows.
template <class Index>
bool is_scattered(const Csr<Index>& a) {
  constexpr int64_t kSamples = 16;
  constexpr int64_t kNearby = 32;
  int64_t leaps = 0;
  for (int64_t i = 0; i < kSamples && a.rows > kSamples; ++i) {
    const Index* row = a.indptr + i * (a.rows / (kSamples + 1)) + 1;
    leaps += row[1] == a.nnz() || std::abs(a.indices[row[1]] - a.indices[row[0]]) > kNearby;
  }
  return leaps > kSamples / 4;
}

// Some rows of A times `strips` neighbouring strips of X's columns, all of one width.
template <class T, class Index>
struct StripProduct {
  const Index* indptr;  // Of the first row.
  const Index* indices;
  const T* values;
  const T* x;
  int64_t x_row_stride;
  Matrix<T> y;  // The first strip: of at most kStripVectors, with contiguous rows like X.
  // Null, or for each row the one of Y that it makes; then y.data is that of Y's first row.
  const int64_t* targets;
  int64_t strips = 1;
  bool bypass_cache = false;  // Requires that Y's rows are aligned.
  bool prefetch = false;      // A's rows are short, and X is too large for L2.
  int64_t spare_entries = 0;  // Past these rows' own, whose indices may be read to prefetch.
};

template <class T, class Index>
struct SpmmKernels {
  // Of whole cache lines, unless there is just one strip.
  int64_t strip_width(int64_t cols, int64_t most) const {
    return cols <= most ? round_up(cols, lanes)
                        : round_up(divide_up(cols, divide_up(cols, most)), 2 * lanes);
  }

  // A product with all of Y's columns, in strips of this width and a last one.
  void multiply(StripProduct<T, Index> p, int64_t width) const {
    const Matrix<T> y = p.y;
    if (y.cols == 1) return vector(p);
    const int64_t whole = y.cols - y.cols % width;
    if (whole > 0) {
      p.y.cols = width;
      p.strips = whole / width;
      strip(p);
    }
    if (whole < y.cols) {
      p.x += whole;
      p.y = y.block(0, whole, y.rows, y.cols - whole);
      p.strips = 1;
      strip(p);
    }
  }

  int64_t lanes;
  // These two leave alone the rows that are longer than kLongestPiece. The second takes an X of one
  // contiguous column.
  void (*strip)(const StripProduct<T, Index>& product);
  void (*vector)(const StripProduct<T, Index>& product);
};

template <class T, class Index>
const SpmmKernels<T, Index>& spmm_kernels(Isa isa);

}  // namespace ferrule::impl
