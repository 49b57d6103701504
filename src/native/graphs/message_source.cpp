// Workspace for each thread: a block's weights and its projected edge features. Besides, a copy of
// an operand whose rows are not contiguous.
#include "native/graphs/message_source.h"

#include <numeric>

#include "native/movement/copy.h"

namespace ferrule::impl {
namespace {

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

template class MessageSource<float>;
template class MessageSource<double>;

}  // namespace ferrule::impl
