#pragma once

#include <deque>

#include "native/graphs/kernels.h"
#include "native/graphs/walk.h"

namespace ferrule::impl {

inline EdgeTerm message_term(const Messages& m) {
  return m.is_plain() ? EdgeTerm::kPlain : EdgeTerm::kMessage;
}

// The operands of the messages, as the kernels take them for each block.
template <class T>
class MessageSource {
 public:
  MessageSource(const Walk& walk, const Messages& messages);

  // Without the weights. They stay valid until the worker's next call.
  EdgeTerms<T> unweighted(const Walk::Visit& at) const;
  // With them and a mean's factors, negated for `sign` -1.
  EdgeTerms<T> weighted(const Walk::Visit& at, T sign = 1) const;
  // Of a mean or a symmetric sum, at each position of the grouping; otherwise null.
  const T* factors() const { return factors_; }
  // The caller's own features of the block's edges.
  Matrix<const T> given_features() const { return features_; }

 private:
  enum class By : uint8_t { kSource, kTarget, kEdge };

  Matrix<const T> rows_of(const View& tensor);
  EdgeRows<const T> locate(const Matrix<const T>& rows, By by, const Walk::Visit& at,
                           EdgeTerms<T>& terms) const;

  const Walk& walk_;
  const GraphKernels<T>& kernels_;
  EdgeTerms<T> common_;
  bool has_query_by_edge_;
  std::deque<Array> copies_;
  Buffer<T> zeros_;
  Matrix<const T> x_, y_, features_, query_, extremes_;
  Matrix<const T> weights_ = {};
  const T* factors_ = nullptr;
  Buffer<T> ones_;
  WorkerBuffers<T> own_weights_;
  int64_t projected_width_ = 0;
  Buffer<T> projection_;  // Transposed, with padded rows.
  WorkerBuffers<T> projected_;
};

// The numbers 0, 1, 2 and so on, for rows that lie in the order of a block's edges.
const int32_t* consecutive_rows();

}  // namespace ferrule::impl
