// The single-threaded pieces of a dense product, compiled for each instruction set.
#pragma once

#include <cstdint>

#include "core/platform.h"
#include "native/matrix.h"
#include "native/prefetcher.h"

namespace ferrule::impl {

constexpr int64_t kTileRows = 6;     // 6 x 2 accumulators + 2 for B + 1 for A: 15 of 16 registers.
constexpr int64_t kTileVectors = 2;  // 16 floats a row on AVX2.

// C = A B, or C += A B. Each element is one chain of multiply-adds in the order of k, which is then
// added to C: its bits do not depend on the tile that it falls in.
template <class T>
struct TileProduct {
  Matrix<const T> a;
  Matrix<T> c;  // With contiguous rows.
  // B is in panels of a tile's width, whose rows are contiguous.
  const T* b;
  int64_t b_row_stride;
  int64_t b_panel_stride;
  bool accumulate;
  bool prefetch;  // A, whose rows are contiguous, and C are too large for the caches.
  // Applied to each tile before it is stored: a number for each column, and then relu.
  const T* bias = nullptr;
  bool rectifies = false;
  Prefetcher* upcoming = nullptr;  // Its unit of work is a multiply-add.
};

template <class T>
struct GemmKernels {
  int64_t lanes;
  void (*tiles)(const TileProduct<T>& product);
  // Copies B, of any strides, into consecutive panels.
  void (*pack)(Isa isa, const Matrix<const T>& b, T* panels);
  // C = A B or C += A B by dot products of A's contiguous rows and B's contiguous columns.
  void (*dots)(const Matrix<const T>& a, const Matrix<const T>& b, const Matrix<T>& c,
               bool accumulate);
};

template <class T>
const GemmKernels<T>& gemm_kernels(Isa isa);

// The same where each float of A and B stands for two bfloat16 that are neighbours along k, or null
// if the processor has no instruction for that.
const GemmKernels<float>* kernels_for_pairs(Isa isa);

}  // namespace ferrule::impl
