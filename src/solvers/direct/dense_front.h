// A front while it is factorised.
#pragma once

#include "native/products/gemm_kernels.h"
#include "solvers/direct/kernels.h"
#include "solvers/direct/trapezoid.h"

namespace ferrule::impl::solver {

enum class Kind : uint8_t { kCholesky, kLdlt, kLu };

// Memory that grows as it is asked for, and keeps nothing when it does.
template <class T>
class Scratch {
 public:
  T* get(int64_t size) {
    if (size > items_.size()) items_ = Buffer<T>(size + size / 2);
    return items_.data();
  }

 private:
  Buffer<T> items_;
};

// What one thread needs for its products.
struct alignas(64) Workspace {
  Scratch<double> columns;
  Scratch<double> rows;
  Scratch<double> lines;
};

// The threads that work on a front, with a workspace for each.
struct Team {
  Team alone(int worker) const { return {1, workspaces + worker, kernels, products}; }
  Threads for_cycles(double cycles) const {
    // Fresh data is slow to reach another core, so sharing starts later than elsewhere.
    constexpr double kCyclesForEach = 10 * kCyclesPerThread;
    return {static_cast<int>(std::clamp<double>(cycles / kCyclesForEach, 1, threads)), cycles};
  }

  int threads;
  Workspace* workspaces;
  const Kernels* kernels;
  const GemmKernels<double>* products;
};

struct Range {
  int64_t size() const { return end - begin; }

  int64_t begin;
  int64_t end;
};

// The rows and columns that may be pivots. Side 0 has the rows, with the diagonal, and side 1 the
// columns; an eliminated one is divided by its pivot.
struct DenseFront {
  size_t side_count() const { return kind == Kind::kLu ? 2 : 1; }
  // The pivot that forms a block of two with this one, and what joins them; or itself and 0.
  std::pair<int64_t, double> partner(int64_t k) const {
    if (kind != Kind::kLdlt) return {k, 0};
    if (k > 0 && links[k - 1] != 0) return {k - 1, links[k - 1]};
    return {links[k] != 0 ? k + 1 : k, links[k]};
  }

  Kind kind;
  int64_t summed;
  int64_t size;
  std::array<Trapezoid, 2> sides;  // The same twice, if it is symmetric.
  double* pivots;
  double* links;  // Of LDL^T: what joins each pivot to the next.
  std::array<int32_t*, 2> places;
};

// Some of the rows and columns of a front, from position `shift` on.
struct Target {
  std::array<Trapezoid, 2> sides;
  int64_t shift;
  Range rows;
  Range columns;
};

// Subtracts the product L D U of these pivots from the target, on each side, from the diagonal on.
// Without `accumulates` the target counts as zero. The team changes no bit.
void subtract_pivots(const Team& team, const DenseFront& front, Range pivots, const Target& target,
                     bool accumulates);

constexpr int64_t kPanel = 24;    // Pivots that are eliminated by vector operations.
constexpr int64_t kWindow = 192;  // Pivots that then reach the other rows in one product.

// Eliminates all that are summed, in their order. False at a pivot that is not positive.
bool eliminate_definite(const Team& team, const DenseFront& front);

struct Pivoting {
  double threshold;  // A pivot is at least this share of the largest number in its column,
  bool tests_rows;   // and for LU in its row too.
};

// Eliminates those that make stable pivots, which it moves to the start. Returns their count, or -1
// if the matrix is singular.
int64_t eliminate_with_pivoting(const Team& team, const DenseFront& front, Pivoting pivoting);

}  // namespace ferrule::impl::solver
