// A stretch of a chain that is plain arithmetic, whose running value stays in registers. Its ops
// are one instruction each, so a loop of their own would spend its time on loads and stores.
#pragma once

#include <span>
#include <vector>

#include "core/settings.h"
#include "core/view.h"

namespace ferrule::impl {

// One thing that is done to the running value, with the elements of a slot.
struct Operation {
  enum Kind : uint8_t {
    kLoad,
    kStore,
    kAdd,
    kSubtract,
    kSubtractFrom,
    kMultiply,
    kDivide,
    kDivideInto,
    kNegate,
    kAbs,
    kSquare
  };

  // In place of a slot: an aligned copy of a tensor's elements, which is quicker to read again.
  static constexpr int16_t kCopy = -1;
  static constexpr int kPrefetchParts = 4;

  Kind kind;
  bool is_single = false;  // The slot has one element, which stands for all.
  int16_t slot = 0;
  // Meanwhile, one part of a later group is fetched from this slot's tensor, unless that is
  // negative. All at once, they would stall the arithmetic.
  int16_t prefetched = -1;
  int16_t part = 0;
};

// Adds the copy and the prefetches. The slots below `tensors` are those of the chain's inputs.
void tune_for_memory(std::vector<Operation>& operations, int tensors);

// The count is a multiple of this.
constexpr int64_t kArithmeticGroup = 256;

// `starts` has each slot's first element.
using Arithmetic = void (*)(std::span<const Operation> operations, char* const* starts,
                            int64_t count);

// For float32 or float64.
Arithmetic arithmetic_for(Isa isa, DType dtype);

}  // namespace ferrule::impl
