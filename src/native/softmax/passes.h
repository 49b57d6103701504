// The vector passes over a batch of lines from which softmax, log_softmax, cross_entropy and their
// derivatives are put together. What a pass gives for a line does not depend on the other lines.
#pragma once

#include <cstdint>

#include "core/platform.h"

namespace ferrule::impl {

constexpr int64_t kMostLines = 256;

struct LineShape {
  int64_t lines;   // From 1 to kMostLines.
  int64_t length;  // At least 1.
};

// One tensor's part of a batch. Where vectors go along the lines, element j of line i is at
// i * stride + j; where they go across, at j * stride + i.
struct Tile {
  void* data;
  int64_t stride;
};

// Memory that will be needed soon, which the slowest pass fetches meanwhile.
struct Upcoming {
  Tile input;
  Tile output;
};

// Each pointer is to one number for each line. `out` may be one of the other tiles.
template <class T>
struct Passes {
  // Of a line that has NaN, any number.
  void (*largest)(LineShape, Tile x, T* largest);
  void (*sum)(LineShape, Tile x, T* sums);
  void (*dot)(LineShape, Tile x, Tile y, T* sums);
  // Both sum exp(x - largest); the second also stores its terms.
  void (*sum_exp)(LineShape, Tile x, const T* largest, T* sums, Upcoming);
  void (*store_exp)(LineShape, Tile x, const T* largest, Tile out, T* sums, Upcoming);
  // out = x - a - b
  void (*subtract)(LineShape, Tile x, const T* a, const T* b, Tile out);
  // out = a * x
  void (*scale)(LineShape, Tile x, const T* a, Tile out);
  // out = a * x + b * y
  void (*combine)(LineShape, Tile x, const T* a, Tile y, const T* b, Tile out);
  // out = (a * x + b) * y
  void (*weigh)(LineShape, Tile x, const T* a, const T* b, Tile y, Tile out);
  // In place.
  void (*log)(int64_t lines, T* numbers);
};

template <class T>
const Passes<T>& passes_for(Isa isa, bool is_across);

}  // namespace ferrule::impl
