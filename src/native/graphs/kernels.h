// The single-threaded loops over one block of edges, for each instruction set.
#pragma once

#include "core/processor.h"
#include "native/matrix.h"

namespace ferrule::impl {

// A row for each edge of the block.
template <class T>
struct EdgeRows {
  T* at(int64_t p) const { return data + numbers[p] * stride; }

  T* data = nullptr;
  int64_t stride = 0;
  const int32_t* numbers = nullptr;
};

// The same where only some rows exist.
template <class T>
struct BlockRows {
  T* at(int64_t p) const { return data + (numbers[p] - first) * stride; }

  T* data = nullptr;
  int64_t stride = 0;
  const int32_t* numbers = nullptr;
  int64_t first = 0;  // The number of the row at `data`.
};

// What an edge contributes, where z = x + the addends.
enum class EdgeTerm : uint8_t {
  kPlain,    // weight * x
  kMessage,  // weight * leaky_relu(z)
  kSlope,    // weight * query * leaky_relu'(z)
  kTie,      // 1 where kMessage equals the extreme,
  kWinner,   // and kSlope there.
};

template <class T>
struct EdgeTerms {
  int64_t count = 0;
  int64_t heads = 1;
  int64_t channels = 0;
  EdgeRows<const T> x, addends[2], query, extremes;  // One that is left out has zeros.
  int addend_count = 0;
  const T* weights = nullptr;  // Of edge p and head h at p * pitch + h.
  int64_t pitch = 1;
  T slope = 1;
  // Those that are worth prefetching. Their numbers go on for Grouping::kPadding.
  EdgeRows<const T> far[3];
  int far_count = 0;
};

// Numbers for each edge and head. The pitch is a multiple of kScoreBytes.
template <class T>
struct EdgeScores {
  T* values;
  int64_t count;
  int64_t pitch;
  const int32_t* nodes;
  int64_t first_node;
};

constexpr int64_t kScoreBytes = 16;

template <class T>
struct GraphKernels {
  using Rows = void (*)(EdgeTerm, const EdgeTerms<T>&, const BlockRows<T>& out);

  int64_t lanes;
  // In `out` each head is padded to whole vectors. NaN wins a maximum.
  Rows add;
  Rows take_maximum;
  // Here it is not.
  Rows store;
  // The dot product of each head's term with the query, without the weight. For kWinner the term is
  // leaky_relu(z) where that wins.
  void (*dots)(EdgeTerm, const EdgeTerms<T>&, T* out, int64_t pitch);
  // out = features @ factors, whose rows, like those of `out`, are `width` long: whole vectors. An
  // element's bits do not depend on the block.
  void (*project)(const EdgeRows<const T>& features, int64_t count, int64_t depth, const T* factors,
                  int64_t width, T* out);
  void (*add_rows)(const Matrix<const T>& addend, const Matrix<T>& sums);
  // In place. `peaks` and `totals` have a row for each node, and are filled unless they are known.
  void (*softmax)(const EdgeScores<T>& scores, int64_t nodes, T scale, T* peaks, T* totals,
                  bool are_known);
  // pulls = scale * weights * (pulls - the node's weighted mean of them).
  void (*softmax_slopes)(const EdgeScores<T>& weights, int64_t nodes, T scale, T* pulls, T* means,
                         bool are_known);
};

template <class T>
const GraphKernels<T>& graph_kernels(Isa isa);

}  // namespace ferrule::impl
