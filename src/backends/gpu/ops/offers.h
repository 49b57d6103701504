// The ops of the GPU back ends, which all have the same ones.
#pragma once

#include <vector>

#include "backends/gpu/ops/expressions.h"
#include "core/backend.h"
#include "core/call.h"

namespace ferrule::impl::gpu {

std::span<const Offer> offers();

// Each file of this folder lists its own.
std::span<const Offer> elementwise_offers();
std::span<const Offer> training_offers();
std::span<const Offer> reduction_offers();
std::span<const Offer> softmax_offers();
std::span<const Offer> cross_entropy_offers();
std::span<const Offer> norm_offers();
std::span<const Offer> arranging_offers();
std::span<const Offer> indexing_offers();
std::span<const Offer> product_offers();
std::span<const Offer> convolution_offers();
std::span<const Offer> pooling_offers();
std::span<const Offer> attention_offers();
std::span<const Offer> sparse_offers();
std::span<const Offer> creation_offers();
std::span<const Offer> scan_offers();
std::span<const Offer> solver_offers();
// For each rule that has a definition, and that no file lists.
extern const Kernel kPointwise;

// What the device itself cannot do.
std::string decline_dtype(const Call& call);

enum Takes : uint8_t { kPlain = 0, kStrides = 1, kHalves = 2 };

// It serves the op's backward ops too, unless a file lists another for them.
constexpr Kernel kernel(void (*run)(const Call&), int takes = kPlain) {
  return {.decline = decline_dtype,
          .run = run,
          .any_result_strides = (takes & kStrides) != 0,
          .takes_halves = (takes & kHalves) != 0};
}

}  // namespace ferrule::impl::gpu
