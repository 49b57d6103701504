// Workspace: a block's nodes' rows for each thread, and a row for each piece of a hub.
#include "native/graphs/node_sums.h"

#include <cmath>
#include <limits>

#include "native/movement/copy.h"

namespace ferrule::impl {

template <class T>
NodeSums<T>::NodeSums(const Walk& walk, const View& result, int64_t heads, int64_t channels)
    : walk_(walk),
      kernels_(graph_kernels<T>(walk.context().isa)),
      strips_(spmm_kernels<T, int32_t>(walk.context().isa)),
      result_(result.as<T>()),
      shape_(result.shape),
      heads_(heads),
      channels_(channels),
      width_(heads * channels),
      padded_channels_(round_up(channels, kernels_.lanes)),
      padded_(walk.threads(),
              padded_channels_ == channels
                  ? 0
                  : std::min(EdgeBlock::kMostNodes, result.shape[0]) * heads * padded_channels_),
      partials_(saturating_multiply(std::ssize(walk.grouping().pieces), width_)) {}

template <class T>
void NodeSums<T>::finish_with(const View& bias, Loop activation) {
  activation_ = activation;
  if (bias.is_absent()) return;
  const View all = bias.broadcast_to(shape_);
  const bool is_shared = all.strides[0] == 0;
  bias_ = as_rows(walk_.context(), is_shared ? all.slice(0, 0, 1) : all);
  if (is_shared) bias_.strides[0] = 0;
}

// With one weight for each edge, a block is a sparse matrix.
template <class T>
void NodeSums<T>::multiply(const Walk::Visit& at, const EdgeTerms<T>& terms, T* rows) const {
  int32_t starts[EdgeBlock::kMostNodes + 1];
  for (int32_t i = 0; i <= at.nodes; ++i)
    starts[i] = std::clamp(walk_.grouping().starts[at.node + i], at.begin, at.end) - at.begin;
  StripProduct<T, int32_t> product{starts,         terms.x.numbers,
                                   terms.weights,  terms.x.data,
                                   terms.x.stride, Matrix<T>::row_major(rows, at.nodes, width_),
                                   nullptr};
  product.prefetch = terms.far_count > 0;
  product.spare_entries = Grouping::kPadding;
  strips_.multiply(product, strips_.strip_width(width_, kStripVectors * strips_.lanes));
}

template <class T>
void NodeSums<T>::add(const Walk::Visit& at, EdgeTerm term, const EdgeTerms<T>& terms) const {
  T* const rows = at.is_piece() ? &partials_[at.piece * width_] : result_ + at.node * width_;
  if (term == EdgeTerm::kPlain && terms.pitch == 1 && multiplies(terms.x.stride)) {
    multiply(at, terms, rows);
  } else {
    T* const sums = padded_channels_ == channels_ ? rows : padded_[at.worker];
    const int64_t stride = heads_ * padded_channels_;
    if (is_extreme()) {
      std::fill_n(sums, at.nodes * stride, -std::numeric_limits<T>::infinity());
    } else {
      std::fill_n(sums, at.nodes * stride, T{0});
    }
    (is_extreme() ? kernels_.take_maximum : kernels_.add)(
        term, terms, {sums, stride, at.nodes_of_edges, at.node});
    if (sums != rows) {
      copy_matrix<T>(walk_.context().isa, {sums, at.nodes * heads_, channels_, padded_channels_, 1},
                     Matrix<T>::row_major(rows, at.nodes * heads_, channels_));
    }
  }
  if (!at.is_piece()) finish(at.node, at.nodes);
}

template <class T>
void NodeSums<T>::finish(int64_t node, int64_t count) const {
  const auto rows = Matrix<T>::row_major(result_ + node * width_, count, width_);
  if (extreme_ == Aggregation::kMin)
    std::transform(rows.data, rows.at(count, 0), rows.data, std::negate());
  for (int64_t i = 0; is_extreme() && i < count; ++i) {
    if (walk_.grouping().degree(node + i) == 0) std::fill_n(rows.at(i, 0), width_, T{0});
  }
  if (bias_.data != nullptr)
    kernels_.add_rows(Matrix<const T>::of(bias_).block(node, 0, count, width_), rows);
  if (activation_ != nullptr) activation_({{rows.data, rows.data}, count * width_, 0, nullptr}, {});
}

template <class T>
void NodeSums<T>::join_pieces() const {
  const Grouping& grouping = walk_.grouping();
  if (grouping.pieces.empty()) return;
  const Buffer<double> totals(width_);
  grouping.for_each_hub([&](int64_t first, int64_t end) {
    std::copy_n(&partials_[first * width_], width_, totals.data());
    polled_for(first + 1, end, static_cast<double>(width_), [&](int64_t piece) {
      const T* row = &partials_[piece * width_];
      for (int64_t j = 0; !is_extreme() && j < width_; ++j) totals[j] += row[j];
      for (int64_t j = 0; is_extreme() && j < width_; ++j)
        totals[j] = row[j] > totals[j] || std::isnan(row[j]) ? row[j] : totals[j];
    });
    const int64_t node = grouping.pieces[static_cast<size_t>(first)].node;
    std::ranges::copy(totals, result_ + node * width_);
    finish(node, 1);
  });
}

template class NodeSums<float>;
template class NodeSums<double>;

}  // namespace ferrule::impl
