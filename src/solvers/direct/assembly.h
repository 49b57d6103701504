// Adding what a child leaves over into its parent's front.
#pragma once

#include "solvers/direct/dense_front.h"

namespace ferrule::impl::solver {

// What a front's pivots leave of it.
struct Contribution {
  std::array<Trapezoid, 2> sides;  // On the front's rest.
  Buffer<double> memory;           // Empty if those lie on a thread's stack.
  // For each side, the whole rows that were summed and not eliminated, on those and then on the
  // rest.
  Buffer<double> delayed_rows;
  int64_t delayed = 0;
};

// A child's contribution, and where it goes. A front has its own pivots, then those that its
// children delayed, and then its rest.
class Extension {
 public:
  // `positions` are those of the child's rest, as if nothing were delayed.
  Extension(const Team& team, const DenseFront& front, int64_t own_pivots,
            const Contribution& child, std::span<const int32_t> positions,
            Scratch<int32_t>& scratch);

  // The child's delayed rows become those from `first` on.
  void add_to_summed(int64_t first) const;
  void add_to_rest(const Contribution& rest) const;

 private:
  void add_rows(Range rows, const std::array<Trapezoid, 2>& to, int64_t shift) const;

  const Team& team_;
  const DenseFront& front_;
  const Contribution& child_;
  int64_t size_;
  const int32_t* positions_;
  int64_t summed_;                     // How many of them are summed in the parent.
  const int32_t* run_ends_ = nullptr;  // For each, where the positions stop being consecutive.
};

}  // namespace ferrule::impl::solver
