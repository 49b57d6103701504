#pragma once

#include "core/gradient.h"

namespace ferrule::impl {

// These hold for dense and sparse operands alike.
void add_gradient(const Call& call, Gradients& gradients);
void subtract_gradient(const Call& call, Gradients& gradients);

// The inputs of clip, with the dtype's extremes for the bounds that are left out.
struct ClipInputs {
  explicit ClipInputs(const Call& call);
  ClipInputs(const ClipInputs&) = delete;
  ClipInputs& operator=(const ClipInputs&) = delete;
  ~ClipInputs() = default;

  std::array<View, 3> views;
  alignas(8) std::byte extremes[2][8];
};

}  // namespace ferrule::impl
