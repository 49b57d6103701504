// One step of coarsening by smoothed aggregation (Vanek, Mandel and Brezina, Computing 56, 1996).
#pragma once

#include "solvers/orders/graph.h"
#include "solvers/square.h"

namespace ferrule::impl::solver {

// What coarsening needs to know of a level, beside its matrix.
struct Modes {
  // Of the finest. Consecutive rows with one pattern are a node. Without `near_null`, the vectors
  // are the constants: one for each unknown of a node, if all nodes have as many.
  static Modes of(const Square& a, const View& near_null);

  Nodes node_starts;  // The rows of a node stay together.
  int64_t count = 0;
  Buffer<double>
      values;  // The vectors that the coarse levels must be able to represent, side by side.
};

// The matrix that takes the next level's vectors to this one's, which has no columns if nothing is
// left to coarsen. `modes` become that level's.
Array find_prolongation(const Context& context, const View& a, Modes& modes);

}  // namespace ferrule::impl::solver
