// What solves leave for later ones: the structures of the latest patterns, and the latest solvers.
// A call compares every index and every value before it takes any of that.
#pragma once

#include <functional>
#include <vector>

#include "solvers/solver.h"

namespace ferrule::impl::solver {

// A tensor's pattern, with a structure for each matrix of a stack.
class KnownPattern {
 public:
  explicit KnownPattern(PatternRef pattern);

  // A dense tensor has a full pattern.
  static std::shared_ptr<const KnownPattern> of(const View& a);

  const Pattern& pattern() const { return *pattern_; }
  const Structure& structure(const Context& context, int64_t item) const;

  // How many sets of values are kept. It grows when one that was dropped comes back, as all do when
  // a gradient goes back through a time loop.
  mutable std::atomic<int> room = 1;

 private:
  PatternRef pattern_;
  std::vector<Lazy<std::unique_ptr<const Structure>>> structures_;
};

// One for each matrix of a tensor.
struct Solvers {
  std::shared_ptr<const KnownPattern> known;
  std::vector<std::unique_ptr<const Solver>> items;
  int64_t bytes = 0;
};

// Null if none of those that are kept for the pattern serves.
std::shared_ptr<const Solvers> find_solvers(const KnownPattern& known,
                                            const std::function<bool(const Solvers&)>& serves);
// Drops those that new ones for this pattern would replace, so that their memory serves again.
void make_room(const KnownPattern& known) noexcept;
// The most that `count` solvers may take, to be kept.
int64_t most_bytes_kept(int64_t count);
void keep(std::shared_ptr<const Solvers> solvers) noexcept;

void forget_all() noexcept;

}  // namespace ferrule::impl::solver
