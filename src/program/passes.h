// What is done to a graph before it is bound, in this order. None changes what it computes.
#pragma once

#include "core/chain.h"
#include "program/graph.h"
#include "program/packed.h"

namespace ferrule::impl::program {

// Drops the steps that no result, write or check needs. (prune.cpp)
void drop_dead_steps(Graph& graph);
// Drops copies that change no layout, and steps that repeat an earlier one. (prune.cpp)
void drop_repeated_steps(Graph& graph);
// Moves a batch norm with constant statistics into the constant weights before it. (norms.cpp)
void fold_batch_norms(Graph& graph);
// Runs the steps that read only constants, unless another program has. (constants.cpp)
void fold_constants(Graph& graph, PackedConstants& shared);
// Gives a product its bias and its activation, and other ops a cheaper form. (rewrite.cpp)
void rewrite_steps(Graph& graph);
// Moves the guards, and what they need, to the front: before any write to the caller's memory.
// (order.cpp)
void hoist_guards(Graph& graph);
// Joins gathers, the work on their rows and the scatters after them, so that no row for each edge
// of a graph is stored. (edges.cpp)
void loop_over_edges(Graph& graph);
// Joins elementwise steps into chains. (chains.cpp)
void fuse_chains(Graph& graph);
// A chain of just this step.
Step as_chain(const Step& link);
bool can_be_link(const Graph& graph, const Step& step);
// The kernel of such a step.
std::unique_ptr<const ChainKernel> bind_chain(const Step& step);
// Removes the bases: a step writes into the old value if nothing reads that later, and otherwise
// into a copy. Then makes each result a value of its own, without gaps. (order.cpp)
void assign_buffers(Graph& graph, const Context& context);
// Joins chains on large tensors with the products, convolutions and reductions beside them, so that
// what one hands to the next stays in the cache. (blocks.cpp)
void join_in_blocks(Graph& graph);
// Lets the other products and convolutions run the chain that reads their result. (followers.cpp)
void attach_followers(Graph& graph);
// The columns of such a step's result: its features or its channels.
int64_t follower_cols(const Step& product);

// For the passes: which steps write to the caller's memory.
class Writes {
 public:
  explicit Writes(const Graph& graph);

  // Whether a step from `first` to `last` might change this value.
  bool may_change(uint32_t value, size_t first, size_t last) const;
  // The same for any value that this step reads.
  bool may_change_inputs(const Step& step, size_t first, size_t last) const;

 private:
  const Graph& graph_;
  std::vector<std::pair<size_t, uint32_t>> writes_;  // The step and the value, in order.
};

// Turns a matmul with one matrix on the right into linear, if that rounds the same. (rewrite.cpp)
bool make_linear(Step& step);

// A string that is the same for two steps only if they compute the same from their inputs' values.
// (prune.cpp)
std::string signature_of(const Step& step);

// Leaves of a step only the check of its indices. False if it has none. (prune.cpp)
bool reduce_to_check(Step& step);

// Removes the steps for which the list is true.
void erase_steps(Graph& graph, const std::vector<bool>& is_dropped);

}  // namespace ferrule::impl::program
