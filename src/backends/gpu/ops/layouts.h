// Views as the structs of kernels/places.cu, and the shapes of teams.
#pragma once

#include <bit>

#include "backends/gpu/launch.h"
#include "ops/sparse/batches.h"

namespace ferrule::impl::gpu {

// About what fills an H100: 132 multiprocessors with 8 blocks each. Work is divided by this on any
// device, so that a result does not depend on the device's size.
constexpr int64_t kBusyBlocks = 1024;

// A view's elements in row-major order.
struct Strided {
  // Declines a view of more than kAxes axes that cannot be merged.
  explicit Strided(const View& view);

  int64_t rank;
  std::array<int64_t, kAxes> extents{};
  std::array<int64_t, kAxes> steps{};
};

// A dense tensor as the matrices of a batch.
struct Matrices {
  Matrices(const View& view, const Batch& batch);
  // The values of a sparse one, as a row.
  Matrices(const Strided& its_sets, int64_t step) : sets(its_sets), row(0), col(step) {}

  Strided sets;
  int64_t item = 0;
  int64_t row;
  int64_t col;
};

// The values of a sparse tensor in a batch: the kernels' `Strided a_at, Long a_step`.
inline Strided sets_of(const View& sparse, const Batch& batch) {
  return Strided(batch.broadcast(sparse).axes(0, batch.sets.size()));
}

// Some axes of operands that have one shape, as one walk: in the memory order of a leader, from the
// innermost, and merged where all strides allow.
class Walk {
 public:
  Walk(const Dims& shape, uint64_t axes, std::span<const Dims> strides, const Dims& leader);

  int rank() const { return extents.size(); }
  int64_t size() const { return product(extents); }
  // An operand's stride along the innermost axis, or 0 if there is none.
  int64_t first_step(const Dims& strides) const { return rank() == 0 ? 0 : strides[innermost[0]]; }

  // The first `width` axes, as parameters.
  void add_to(Launch& launch, int width) const;
  void add_steps(Launch& launch, int width, const Dims& strides) const;

  Dims extents;
  SmallVector<int, FERRULE_MAX_RANK> innermost;  // Of the axes that were merged into each.
};

// The power of two that is at least `wanted`, within [1, most].
inline int64_t lanes_for(int64_t wanted, int64_t most = kThreads) {
  return static_cast<int64_t>(
      std::bit_ceil(static_cast<uint64_t>(std::clamp<int64_t>(wanted, 1, most))));
}

// How a block is divided among lines that are each worked on by a team.
struct Teams {
  // `across`: neighbouring lines lie closer in memory than a line's neighbouring elements.
  Teams(int64_t lines, int64_t length, bool is_across);

  int64_t lanes;
  bool across;
  int64_t blocks;
};

}  // namespace ferrule::impl::gpu
