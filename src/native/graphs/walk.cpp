// Workspace for each thread: a block's weights, its projected edge features, and its nodes' rows.
// Besides, a row for each piece of a hub, and a copy of an operand whose rows are not contiguous.
#include "native/graphs/walk.h"

#include <cmath>
#include <limits>
#include <numeric>

#include "native/movement/copy.h"

namespace ferrule::impl {
namespace {

constexpr int64_t kRepeats = 8;  // Of a node's number, written whatever its degree.
// A smaller operand stays in L2.
constexpr int64_t kPrefetchedBytes = 512 << 10;

constexpr auto kConsecutive = [] {
  std::array<int32_t, EdgeBlock::kMostEdges> numbers{};
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}();

template <class T>
bool is_large(const Matrix<const T>& rows) {
  return rows.row_stride != 0 && rows.rows * rows.cols > kPrefetchedBytes / int64_t{sizeof(T)};
}

}  // namespace

const int32_t* consecutive_rows() { return kConsecutive.data(); }

Array as_rows(const Context& context, const View& tensor) {
  const Dims shape = {tensor.shape[0], tensor.axes(1, tensor.rank()).size()};
  const std::optional<View> own = tensor.reshaped(shape);
  if (own && (shape[1] <= 1 || own->strides[1] == 1)) return Array(*own);
  Array copy = contiguous(context, tensor);
  static_cast<View&>(copy) = View::row_major(copy.data, copy.dtype, shape);
  return copy;
}

Walk::Walk(const Context& context, const EdgeList& list, const Where& where, End end, int64_t width)
    : context_(context),
      graph_(graph_of(context, list, where)),
      grouping_(graph_->by(context, end)),
      end_(end),
      threads_(threads_for(context, static_cast<double>(grouping_.size() + grouping_.nodes()) *
                                        (2 + static_cast<double>(width) / 4))),
      nodes_(threads_, most_edges() + kRepeats) {}

std::span<const EdgeBlock> Walk::share_of(std::span<const EdgeBlock> blocks, int64_t parts,
                                          int64_t part) {
  // The pieces of hubs are all about as long, wherever they lie.
  const bool are_pieces =
      blocks.front().is_piece() && blocks.back().piece + 1 == std::ssize(blocks);
  const auto cost_before = [&](const EdgeBlock& block) -> int64_t {
    return are_pieces ? block.piece : int64_t{block.begin} + block.node;
  };
  const auto start = [&](int64_t index) {
    const int64_t cost = part_start(cost_before(blocks.back()) + 1, parts, index);
    return std::ranges::lower_bound(blocks, cost, {}, cost_before);
  };
  return {start(part), start(part + 1)};
}

Walk::Visit Walk::visit(const EdgeBlock& block, int worker) const {
  int32_t* const nodes = nodes_[worker];
  for (int32_t node = block.node, at = 0; lists_nodes_ && node < block.node + block.nodes; ++node) {
    const int32_t stop = std::min(grouping_.starts[node + 1], block.end) - block.begin;
    do {
      std::fill_n(nodes + at, kRepeats, node);
    } while ((at += kRepeats) < stop);
    at = stop;
  }
  return {block, worker, nodes, &grouping_.others[block.begin], &grouping_.edges[block.begin]};
}

void Walk::clear_ignored(const View& result) const {
  const int64_t bytes = result.axes(1, result.rank()).size() * item_bytes(result.dtype);
  for (const int32_t edge : grouping_.ignored())
    std::fill_n(result.as<char>() + edge * bytes, bytes, 0);
}

template <class T>
MessageSource<T>::MessageSource(const Walk& walk, const Messages& m)
    : walk_(walk),
      kernels_(graph_kernels<T>(walk.context().isa)),
      has_query_by_edge_(m.reduce == Aggregation::kNone),
      zeros_(m.width(), 0),
      x_(rows_of(m.x)),
      y_(rows_of(m.target_features)),
      features_(rows_of(m.edge_features)),
      query_(
          rows_of(m.query.is_absent() || !m.shares_query() ? m.query : m.query.with_new_axis(0))),
      extremes_(rows_of(m.extremes)),
      ones_(walk.most_edges(), 1),
      own_weights_(walk.threads(), walk.most_edges() * m.heads),
      projected_width_(m.projection.is_absent() ? 0 : round_up(m.width(), kernels_.lanes)),
      projected_(walk.threads(), saturating_multiply(walk.most_edges(), projected_width_)) {
  common_.heads = common_.pitch = m.heads;
  common_.channels = m.channels;
  common_.slope = static_cast<T>(m.slope.value_or(1));
  if (m.shares_query()) query_.row_stride = 0;
  if (!m.weight.is_absent()) weights_ = rows_of(m.weight);
  if (m.reduce == Aggregation::kMean || m.reduce == Aggregation::kSymmetric)
    factors_ = walk.graph().factors<T>(walk.context(), walk.end(), m.reduce);
  if (projected_width_ == 0) return;
  projection_ = Buffer<T>(saturating_multiply(features_.cols, projected_width_), 0);
  const View padded =
      View::row_major(projection_.data(), m.x.dtype, {features_.cols, projected_width_});
  if (padded.size() > 0)
    copy_view(walk.context(), m.projection.transposed(), padded.slice(1, 0, m.width()));
}

template <class T>
Matrix<const T> MessageSource<T>::rows_of(const View& tensor) {
  if (tensor.size() == 0 || tensor.is_absent())
    return {zeros_.data(), 0, tensor.is_absent() ? 0 : tensor.axes(1, tensor.rank()).size(), 0, 1};
  return Matrix<const T>::of(copies_.emplace_back(as_rows(walk_.context(), tensor)));
}

template <class T>
EdgeRows<const T> MessageSource<T>::locate(const Matrix<const T>& rows, By by,
                                           const Walk::Visit& at, EdgeTerms<T>& terms) const {
  const bool is_own = by == (walk_.end() == End::kSource ? By::kSource : By::kTarget);
  const EdgeRows<const T> found{rows.data, rows.row_stride,
                                is_own            ? at.nodes_of_edges
                                : by == By::kEdge ? at.edges
                                                  : at.others};
  if (!is_own && is_large(rows) && terms.far_count < std::ssize(terms.far))
    terms.far[terms.far_count++] = found;
  return found;
}

template <class T>
EdgeTerms<T> MessageSource<T>::unweighted(const Walk::Visit& at) const {
  EdgeTerms<T> terms = common_;
  terms.count = at.size();
  terms.weights = ones_.data();
  terms.x = locate(x_, By::kSource, at, terms);
  terms.query = locate(query_, has_query_by_edge_ ? By::kEdge : By::kTarget, at, terms);
  terms.extremes = locate(extremes_, By::kTarget, at, terms);
  terms.addends[0] = terms.addends[1] = {zeros_.data(), 0, at.others};
  if (y_.rows > 0) terms.addends[terms.addend_count++] = locate(y_, By::kTarget, at, terms);
  if (projected_width_ > 0) {
    T* const projected = projected_[at.worker];
    kernels_.project({features_.data, features_.row_stride, at.edges}, at.size(), features_.cols,
                     projection_.data(), projected_width_, projected);
    terms.addends[terms.addend_count++] = {projected, projected_width_, consecutive_rows()};
  } else if (features_.rows > 0) {
    terms.addends[terms.addend_count++] = locate(features_, By::kEdge, at, terms);
  }
  return terms;
}

template <class T>
EdgeTerms<T> MessageSource<T>::weighted(const Walk::Visit& at, T sign) const {
  EdgeTerms<T> terms = unweighted(at);
  T* const own = own_weights_[at.worker];
  const int64_t heads = terms.heads;
  if (weights_.data != nullptr) {
    Walk::gather(at, weights_, own, heads);
    for (int64_t p = 0; factors_ != nullptr && p < terms.count; ++p) {
      for (int64_t h = 0; h < heads; ++h) own[p * heads + h] *= factors_[at.begin + p];
    }
    terms.weights = own;
  } else if (factors_ != nullptr) {
    terms.weights = factors_ + at.begin;
  }
  if (sign < 0) {
    std::transform(terms.weights, terms.weights + terms.count * heads, own, std::negate());
    terms.weights = own;
  }
  return terms;
}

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

template class MessageSource<float>;
template class MessageSource<double>;
template class NodeSums<float>;
template class NodeSums<double>;

}  // namespace ferrule::impl
