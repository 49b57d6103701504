// The single-threaded vector loops of the direct convolutions.
#pragma once

#include <span>

#include "core/platform.h"
#include "native/products/packed_matrix.h"

namespace ferrule::impl {

// One term of a depthwise sum over a row of pixels. Whole vectors may be read from both, past the
// last channel too.
template <class T>
struct DepthwiseTap {
  const T* pixels;
  T* weights;  // One for each channel.
};

// Window i has `width` elements of each of the rows, from i * step.
template <class T>
struct StemWindows {
  std::span<const T* const> rows;
  int64_t width;
  int64_t step;
};

// A prefetcher's unit of work is an element of `to` or of the cotangent.
template <class T>
struct RowKernels {
  // to += from, a row after the other; the rows of both are contiguous, and those of `to` may
  // overlap.
  void (*add)(const Matrix<const T>& from, const Matrix<T>& to);
  // to[i, c] = the sum of tap.pixels[i * step + c] * tap.weights[c]. The bias has whole vectors
  // too.
  void (*weigh)(std::span<const DepthwiseTap<T>> taps, int64_t step, const Matrix<T>& to,
                const Finish<T>& finish, Prefetcher& upcoming);
  // tap.weights[c] += the sum of tap.pixels[i * step + c] * cotangent[i, c].
  void (*correlate)(std::span<const DepthwiseTap<T>> taps, int64_t step,
                    const Matrix<const T>& cotangent, Prefetcher& upcoming);
  // to = windows x filter, for kTileRows windows or more. The bias has whole panels.
  void (*multiply)(const StemWindows<T>& windows, const T* panels, const Matrix<T>& to,
                   const Finish<T>& finish, Prefetcher& upcoming);
};

template <class T>
const RowKernels<T>& row_kernels(Isa isa);

}  // namespace ferrule::impl
