// A graph cut into two sides that no edge joins, and the ways to improve such a cut.
#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "solvers/orders/graph.h"

namespace ferrule::impl::solver {

constexpr uint8_t kSeparator = 2;

// Of the two sides and the separator.
struct PartWeights : std::array<int64_t, 3> {
  // The separator's weight, and more if the sides are uneven: by a fifth at 70 to 30.
  double cost() const {
    const auto a = static_cast<double>((*this)[0]);
    const auto b = static_cast<double>((*this)[1]);
    if (a == 0 || b == 0) return HUGE_VAL;
    return static_cast<double>((*this)[kSeparator]) * (a + b) * (a + b) / (4 * a * b);
  }
};

struct Bisection {
  Bisection() = default;
  // Finds the rest from each node's part.
  Bisection(const Graph& graph, Buffer<uint8_t> of_nodes);

  double cost() const { return weights.cost(); }

  Buffer<uint8_t> parts;
  PartWeights weights = {};
  std::vector<int32_t> separator;
};

// Moves single nodes, through worse cuts too, and keeps the best cut that it has seen.
void improve_by_moves(const Graph& graph, Bisection& cut);

// Takes the lightest separator within a few steps of the given one, if that is a better cut.
bool improve_by_flow(const Graph& graph, Bisection& cut);

}  // namespace ferrule::impl::solver
