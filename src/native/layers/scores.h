// The single-threaded vector loops over one query's row of attention scores.
#pragma once

#include <cstdint>

#include "core/platform.h"

namespace ferrule::impl {

template <class T>
struct ScoreKernels {
  // row = softmax(row), or zeros if all are minus infinity.
  void (*softmax)(T* row, int64_t size);
  // row = weights * (row - dot(weights, row))
  void (*slopes)(const T* weights, T* row, int64_t size);
  // Minus infinity where the mask is false.
  void (*hide)(const uint8_t* mask, int64_t mask_stride, T* row, int64_t size);
  void (*add)(const T* mask, int64_t mask_stride, T* row, int64_t size);
  bool (*is_finite)(const T* row, int64_t stride, int64_t size);
};

template <class T>
const ScoreKernels<T>& score_kernels(Isa isa);

}  // namespace ferrule::impl
