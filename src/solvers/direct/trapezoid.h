#pragma once

#include <cstdint>

#include "core/arithmetic.h"

namespace ferrule::impl::solver {

// The first rows of a square matrix, from the diagonal on. It is stored in strips of rows, each a
// plain matrix that starts at the column of its first row. What a strip has left of the diagonal is
// scratch.
struct Trapezoid {
  static constexpr int64_t kStrip = 48;  // A whole number of a product's tiles, both ways.
  static constexpr int64_t kLanes = 4;

  Trapezoid() = default;
  Trapezoid(double* numbers, int64_t columns) : data(numbers), width(round_up(columns, kLanes)) {}

  static int64_t strip_start(int64_t row) { return static_cast<uint32_t>(row) / kStrip * kStrip; }

  int64_t stride(int64_t row) const { return width - strip_start(row); }
  // The numbers that the rows before this one take.
  int64_t size_before(int64_t row) const {
    const int64_t start = strip_start(row);
    return start * width - start * (start - kStrip) / 2 + (row - start) * (width - start);
  }
  // To be indexed by the column.
  double* row(int64_t i) const { return data + (size_before(i) - strip_start(i)); }

  double* data = nullptr;
  int64_t width = 0;
};

// For one side of a front while it is factorised, with its alignment and its pivots.
inline int64_t working_room(int64_t rows, int64_t size) {
  return Trapezoid(nullptr, size).size_before(rows) + 2 * rows + Trapezoid::kLanes;
}

}  // namespace ferrule::impl::solver
