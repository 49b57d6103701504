// How one dense product is computed on one thread. It is blocked as in Goto and van de Geijn (ACM
// TOMS 34(3), 2008), with the roles of the operands exchanged to suit row-major results: a block of
// B is packed into panels in L2, and a few rows of A stay in L1 while they stream past. Small and
// thin products skip the packing, and the thinnest are dot products.
//
// The order of a sum follows from shapes and strides alone. Packing changes no bit, so it may also
// depend on alignment and on how threads divide the work.
#pragma once

#include <cstdint>

#include "native/products/gemm_kernels.h"

namespace ferrule::impl {

// Chosen on Zen 3 with bench/run --op matmul.
constexpr int64_t kDepthBlock = 256;  // Six rows of A are 6 KiB of floats.
constexpr int64_t kRowsToRepayPacking = 13;
// Each task packs B for itself, which takes about as long as multiplying ten rows.
constexpr int64_t kRowsPerTask = 1024;

// The columns of a packed block of B that stays in L2: a multiple of the panel's.
int64_t packed_block_cols(Isa isa, int64_t column_bytes, int64_t panel);
bool repays_prefetching(int64_t a_bytes);

template <class T>
struct GemmOperands {
  Matrix<const T> a;
  Matrix<const T> b;
  Matrix<T> c;

  GemmOperands transposed() const { return {b.transposed(), a.transposed(), c.transposed()}; }
};

template <class T>
class GemmMethod {
 public:
  using Operands = GemmOperands<T>;

  GemmMethod(Isa isa, const Operands& given) : GemmMethod(isa, gemm_kernels<T>(isa), given) {}
  GemmMethod(Isa isa, const GemmKernels<T>& kernels, const Operands& given);

  // The product that the other members take: the given one, or its transpose.
  Operands oriented(const Operands& given) const {
    return transposed_ ? given.transposed() : given;
  }
  bool can_write(const Matrix<T>& c) const { return by_dots_ || c.has_contiguous_rows(); }
  double cycles(const Operands& p) const;

  // C is best cut at multiples of these, and into no wider blocks than block_cols().
  int64_t row_step() const { return by_dots_ ? 4 : kTileRows; }
  int64_t col_step(const Operands& p) const { return by_dots_ ? p.c.cols : tile_width(); }
  int64_t block_cols() const;

  // Decides what to pack for rectangles of C of this size, and returns the elements of scratch.
  int64_t choose_packing(const Operands& p, int64_t rows, int64_t cols);
  // Multiplies any such rectangle, over any part of k.
  void run(const Operands& p, T* scratch, bool accumulate = false) const;

 private:
  int64_t tile_width() const { return kTileVectors * kernels_.lanes; }

  bool suits_dots(const Operands& p, bool is_transposed) const;
  bool prefers_transpose(const Operands& p) const;
  int64_t deepest_block(const Operands& p) const;
  void run_dots(const Operands& p, bool accumulate, T* scratch) const;
  void run_tiles(const Operands& p, bool accumulate, T* scratch) const;

  Isa isa_;
  const GemmKernels<T>& kernels_;
  bool transposed_ = false;
  bool by_dots_ = false;
  bool packs_a_ = false;
  bool packs_b_ = false;
  bool prefetches_ = false;
  int64_t depth_ = 0;  // Of a block of B.
  int64_t width_ = 0;
};

}  // namespace ferrule::impl
