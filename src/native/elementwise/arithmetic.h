// A stretch of a chain that is plain arithmetic, whose running value stays in registers. Its ops
// are one instruction each, so a loop of their own would spend its time on loads and stores.
#pragma once

#include <span>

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

  Kind kind;
  bool is_single = false;  // The slot has one element, which stands for all.
  int slot = 0;
};

// The count is a multiple of this.
constexpr int64_t kArithmeticGroup = 256;

// `starts` has each slot's first element.
using Arithmetic = void (*)(std::span<const Operation> operations, char* const* starts,
                            int64_t count);

// For float32 or float64.
Arithmetic arithmetic_for(Isa isa, DType dtype);

}  // namespace ferrule::impl
