// What an order of elimination leads to.
#pragma once

#include "solvers/orders/graph.h"

namespace ferrule::impl::solver {

// All arrays are by place in the order, which is rearranged so that each subtree is one stretch of
// it.
struct EliminationTree {
  EliminationTree(const Graph& graph, const Nodes& given_order);

  Nodes order;
  Nodes parents;     // -1 for a root.
  Nodes rows_below;  // How many rows of the factor its columns have below its own.
  double flops = 0;  // Of Cholesky's factorization.
};

// That of the best order that is worth looking for.
EliminationTree choose_order(const Context& context, const Graph& graph);

// The nodes of a forest, each after its children, which keep their order. A parent's number is
// above its children's.
Nodes postorder(std::span<const int32_t> parents);

Nodes inverse_permutation(const Nodes& order);

}  // namespace ferrule::impl::solver
