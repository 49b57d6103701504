#pragma once

#include "native/elementwise/formula.h"
#include "native/graphs/kernels.h"
#include "native/graphs/walk.h"

namespace ferrule::impl {

// A result with a row for each node, from the terms of its edges.
template <class T>
class NodeSums {
 public:
  NodeSums(const Walk& walk, const View& result, int64_t heads, int64_t channels);

  // For a minimum, the terms must be negated.
  void take_extremes(Aggregation reduce) { extreme_ = reduce; }
  void finish_with(const View& bias, Loop activation = nullptr);

  // Whether plain terms with one weight each, whose rows lie this far apart, go to spmm's loops.
  bool multiplies(int64_t stride = 0) const { return !is_extreme() && (width_ > 1 || stride == 1); }
  void add(const Walk::Visit& at, EdgeTerm term, const EdgeTerms<T>& terms) const;
  // After the last block.
  void join_pieces() const;

 private:
  bool is_extreme() const { return extreme_ != Aggregation::kSum; }
  void multiply(const Walk::Visit& at, const EdgeTerms<T>& terms, T* rows) const;
  void finish(int64_t node, int64_t count) const;

  const Walk& walk_;
  const GraphKernels<T>& kernels_;
  const SpmmKernels<T, int32_t>& strips_;
  T* result_;
  Dims shape_;
  int64_t heads_;
  int64_t channels_;
  int64_t width_;
  int64_t padded_channels_;
  Aggregation extreme_ = Aggregation::kSum;
  Array bias_;
  Loop activation_ = nullptr;
  WorkerBuffers<T> padded_;
  Buffer<T> partials_;  // A row for each piece.
};

}  // namespace ferrule::impl
