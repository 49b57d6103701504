#include "native/products/gemm_method.h"

#include <algorithm>
#include <cstdlib>

#include "core/interrupt.h"
#include "native/movement/copy.h"

namespace ferrule::impl {
namespace {

// Chosen on Zen 3 (32 KiB L1d, 512 KiB L2, 32 MiB L3) with bench/run --op matmul.
constexpr int64_t kL1Bytes = 24 << 10;  // What an operand may take of each cache.
constexpr int64_t kL2Bytes = 256 << 10;
constexpr int64_t kL3Bytes = 8 << 20;
constexpr int64_t kPackedPanels = 4;  // Of A at a time, where its rows are not contiguous.
// With one tile of rows, B is read once, and best along its own rows: the hardware prefetches about
// this many at a time.
constexpr int64_t kStreamedDepth = 12;
constexpr int64_t kDotsPerLane = 256;

// The size of equal blocks, multiples of `step`, that cover `size` and are at most about `most`.
int64_t even_block(int64_t size, int64_t most, int64_t step) {
  return size <= most ? size : round_up(divide_up(size, divide_up(size, most)), step);
}

// The memory that `count` rows or columns span when they are `stride` apart.
template <class T>
int64_t span_bytes(int64_t count, int64_t stride) {
  return saturating_multiply(saturating_multiply(count, std::abs(stride)), sizeof(T));
}

}  // namespace

int64_t packed_block_cols(Isa isa, int64_t column_bytes, int64_t panel) {
  const int64_t room = isa == Isa::kAvx512 ? 2 * kL2Bytes : kL2Bytes;  // Those have 1 MiB of L2.
  return std::max<int64_t>(room / (column_bytes * panel), 1) * panel;
}

bool repays_prefetching(int64_t a_bytes) { return a_bytes > kL3Bytes / 4; }

template <class T>
GemmMethod<T>::GemmMethod(Isa isa, const GemmKernels<T>& kernels, const Operands& given)
    : isa_(isa), kernels_(kernels), transposed_(prefers_transpose(given)) {
  const Operands p = oriented(given);
  by_dots_ = suits_dots(p, given.c.rows < given.c.cols);
  depth_ = even_block(p.a.cols, deepest_block(p), by_dots_ ? kernels_.lanes : 1);
}

// Whether dot products beat tiles where B has few columns. The costs are cycles for a row of A. If
// the product was transposed to get here, tiles would run along A's rows and have to pack them.
template <class T>
bool GemmMethod<T>::suits_dots(const Operands& p, bool is_transposed) const {
  if (p.c.cols > 16 || p.c.cols > p.c.rows || !p.a.has_contiguous_rows()) return false;
  const auto n = static_cast<double>(p.c.cols);
  const auto k = static_cast<double>(p.a.cols);
  const double vectors = k / static_cast<double>(kernels_.lanes);
  const double by_tiles = is_transposed
                              ? vectors * (3.2 + n / 2)
                              : 0.55 * k * static_cast<double>(divide_up(p.c.cols, kernels_.lanes));
  return n * (0.6 * vectors + 3) < by_tiles;
}

// Vectors run along the rows of C, or along k with the longer side as A.
template <class T>
bool GemmMethod<T>::prefers_transpose(const Operands& p) const {
  if (suits_dots(p, false)) return false;
  if (p.c.rows < p.c.cols && suits_dots(p.transposed(), true)) return true;
  if (p.c.cols < kernels_.lanes && p.c.rows > 2 * p.c.cols && p.a.row_stride == 1) return true;
  return !p.c.has_contiguous_rows() && p.c.has_contiguous_cols();
}

template <class T>
int64_t GemmMethod<T>::deepest_block(const Operands& p) const {
  if (by_dots_) return kDotsPerLane * kernels_.lanes;
  if (p.c.rows > kTileRows || p.c.cols < 8 * tile_width() || !p.b.has_contiguous_rows())
    return kDepthBlock;
  // Shallow blocks pass over C more often, which costs more the more rows it has.
  const int64_t b_bytes = span_bytes<T>(p.a.cols, p.b.cols);
  if (b_bytes > (p.c.rows <= 2 ? kL1Bytes : kL3Bytes)) return kStreamedDepth;
  return b_bytes > 4 * kL2Bytes ? kDepthBlock / 4 : kDepthBlock;
}

// Two multiply-add units, or the operands' way through L2 if that takes longer.
template <class T>
double GemmMethod<T>::cycles(const Operands& p) const {
  const auto m = static_cast<double>(p.c.rows);
  const auto n = static_cast<double>(p.c.cols);
  const auto k = static_cast<double>(p.a.cols);
  return (std::max(m * n * k / 2, (m + n) * k) + m * n) / static_cast<double>(kernels_.lanes) + 50;
}

template <class T>
int64_t GemmMethod<T>::block_cols() const {
  return packed_block_cols(isa_, span_bytes<T>(depth_, 1), tile_width());
}

template <class T>
int64_t GemmMethod<T>::choose_packing(const Operands& p, int64_t rows, int64_t cols) {
  if (by_dots_) {
    packs_b_ = !p.b.has_contiguous_cols();
    return packs_b_ ? depth_ * cols : 0;
  }
  // L2 keeps up with the tiles, unless each row of a panel straddles two cache lines.
  const bool b_is_near =
      span_bytes<T>(depth_, p.b.row_stride) <= (!p.b.has_aligned_rows() ? kL1Bytes
                                                : rows <= 64            ? kL2Bytes
                                                                        : kL2Bytes * 3 / 4);
  const bool is_one_panel = p.b.cols <= tile_width() && p.b.row_stride == p.b.cols;
  packs_b_ =
      !p.b.has_contiguous_rows() || (!b_is_near && !is_one_panel && rows >= kRowsToRepayPacking);
  // Columns of A that are a multiple of 256 bytes apart share a quarter of L1's sets.
  const int64_t a_room =
      span_bytes<T>(1, p.a.col_stride) % 256 == 0 ? 2 * kL1Bytes : kL2Bytes * 3 / 4;
  packs_a_ = !p.a.has_contiguous_rows() && cols > 2 * tile_width() &&
             span_bytes<T>(depth_, p.a.col_stride) > a_room;
  prefetches_ =
      packs_b_ && p.a.col_stride == 1 && repays_prefetching(span_bytes<T>(rows, p.a.cols));
  width_ = packs_b_ ? round_up(even_block(cols, block_cols(), 1), tile_width()) : cols;
  return (packs_b_ ? depth_ * width_ : 0) + (packs_a_ ? kPackedPanels * tile_width() * depth_ : 0);
}

template <class T>
void GemmMethod<T>::run(const Operands& p, T* scratch, bool accumulate) const {
  if (by_dots_) return run_dots(p, accumulate, scratch);
  for (int64_t j = 0; j < p.c.cols; j += width_) {
    const int64_t cols = std::min(width_, p.c.cols - j);
    for (int64_t k = 0; k < p.a.cols; k += depth_) {
      const int64_t depth = std::min(depth_, p.a.cols - k);
      const Operands block = {p.a.block(0, k, p.a.rows, depth), p.b.block(k, j, depth, cols),
                              p.c.block(0, j, p.c.rows, cols)};
      if (j + k > 0) poll(cycles(block));
      run_tiles(block, accumulate || k > 0, scratch);
    }
  }
}

template <class T>
void GemmMethod<T>::run_dots(const Operands& p, bool accumulate, T* scratch) const {
  for (int64_t k = 0; k < p.a.cols; k += depth_) {
    const int64_t depth = std::min(depth_, p.a.cols - k);
    Matrix<const T> b = p.b.block(k, 0, depth, p.b.cols);
    if (k > 0) poll(cycles({p.a.block(0, k, p.a.rows, depth), b, p.c}));
    if (packs_b_) {
      const Matrix<T> columns = Matrix<T>::row_major(scratch, b.cols, depth).transposed();
      copy_matrix(isa_, b, columns);
      b = columns;
    }
    kernels_.dots(p.a.block(0, k, p.a.rows, depth), b, p.c, accumulate || k > 0);
  }
}

template <class T>
void GemmMethod<T>::run_tiles(const Operands& p, bool accumulate, T* scratch) const {
  TileProduct<T> product{p.a, p.c, p.b.data, p.b.row_stride, tile_width(), accumulate, prefetches_};
  if (packs_b_) {
    kernels_.pack(isa_, p.b, scratch);
    product.b = scratch;
    product.b_row_stride = tile_width();
    product.b_panel_stride = tile_width() * p.b.rows;
    scratch += depth_ * width_;
  }
  if (!packs_a_) return kernels_.tiles(product);
  // A's columns are packed as B's rows are, with no transposition: the tiles take any strides.
  for (int64_t first = 0; first < p.c.rows; first += kPackedPanels * tile_width()) {
    const int64_t count = std::min(kPackedPanels * tile_width(), p.c.rows - first);
    kernels_.pack(isa_, p.a.block(first, 0, count, p.a.cols).transposed(), scratch);
    for (int64_t i = 0; i < count; i += tile_width()) {
      const int64_t rows = std::min(tile_width(), count - i);
      product.a = {scratch + i * p.a.cols, rows, p.a.cols, 1, tile_width()};
      product.c = p.c.block(first + i, 0, rows, p.c.cols);
      kernels_.tiles(product);
    }
  }
}

template class GemmMethod<float>;
template class GemmMethod<double>;

}  // namespace ferrule::impl
