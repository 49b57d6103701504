// aggregate, edge_scores, segment_reduce and their gradients: one pass over the edges each, by
// target or by source.
#include "native/elementwise/activations.h"
#include "native/graphs/message_source.h"
#include "native/graphs/node_sums.h"
#include "native/products/products.h"

namespace ferrule::impl {
namespace {

// The projection's gradient is the sum of this many parts at most, whatever the threads are.
constexpr int64_t kMostParts = 64;

Walk walk_of(const Call& call, const Messages& m, End end) {
  return {call.context, m.edges, call.input_name(1), end, m.width()};
}

EdgeTerm slope_term(const Messages& m) {
  return m.extremes.is_absent() ? EdgeTerm::kSlope : EdgeTerm::kWinner;
}

template <class T>
Matrix<T> rows_of_result(const View& result) {
  return Matrix<T>::row_major(result.as<T>(), result.shape[0], result.size() / result.shape[0]);
}

template <class T>
void aggregate(const Call& call) {
  const Messages m(call);
  Walk walk = walk_of(call, m, End::kTarget);
  const MessageSource<T> source(walk, m);
  NodeSums<T> sums(walk, call.result, m.heads, m.channels);
  if (m.takes_extreme()) sums.take_extremes(m.reduce);
  if (call.is(id::kAggregate)) sums.finish_with(call.inputs[3], activation_loop(call));
  if (m.is_plain() && m.heads == 1 && sums.multiplies()) walk.leave_out_nodes();
  const T sign = m.reduce == Aggregation::kMin ? -1 : 1;
  walk.over_all(
      [&](const Walk::Visit& at) { sums.add(at, message_term(m), source.weighted(at, sign)); });
  sums.join_pieces();
}

// Also the gradient of the weights.
template <class T>
void score(const Call& call, const Messages& m) {
  const Walk walk = walk_of(call, m, End::kTarget);
  const MessageSource<T> source(walk, m);
  const GraphKernels<T>& kernels = graph_kernels<T>(call.context.isa);
  const Matrix<T> out = rows_of_result<T>(call.result);
  const WorkerBuffers<T> room(walk.threads(), walk.most_edges() * m.heads);
  walk.clear_ignored(call.result);
  walk.over_all([&](const Walk::Visit& at) {
    if (m.query.is_absent())
      return kernels.store(message_term(m), source.unweighted(at), {out.data, out.cols, at.edges});
    T* const dots = room[at.worker];
    if (m.extremes.is_absent()) {
      kernels.dots(message_term(m), source.unweighted(at), dots, m.heads);
    } else {
      kernels.dots(EdgeTerm::kWinner, source.weighted(at), dots, m.heads);
    }
    for (int64_t p = 0; source.factors() != nullptr && p < at.size(); ++p) {
      for (int64_t h = 0; h < m.heads; ++h) dots[p * m.heads + h] *= source.factors()[at.begin + p];
    }
    Walk::scatter(at, dots, m.heads, out);
  });
}

template <class T>
void sum_slopes(const Call& call, Messages m, Wrt wrt) {
  const End end = wrt == Wrt::kX ? End::kSource : End::kTarget;
  // Such a slope is the weight times the query, whatever the message is.
  const bool is_linear = !m.slope && m.extremes.is_absent();
  if (is_linear) {
    m.target_features = m.edge_features = m.projection = View::absent();
    m.x = m.x.slice(0, 0, 0);
  }
  Walk walk = walk_of(call, m, end);
  const MessageSource<T> source(walk, m);
  const NodeSums<T> sums(walk, call.result, m.heads, m.channels);
  if (is_linear && end == End::kSource && m.heads == 1 && sums.multiplies()) walk.leave_out_nodes();
  const EdgeTerm term = wrt == Wrt::kTies ? EdgeTerm::kTie
                        : is_linear       ? EdgeTerm::kPlain
                                          : slope_term(m);
  walk.over_all([&](const Walk::Visit& at) {
    EdgeTerms<T> terms = source.weighted(at);
    if (is_linear) terms.x = terms.query;
    sums.add(at, term, terms);
  });
  sums.join_pieces();
}

template <class T>
View matrix_on(const T* data, int64_t rows, int64_t cols) {
  return View::row_major(data, dtype_of<T>(), {rows, cols});
}

// The gradients of the edge features, and of their projection.
template <class T>
class EdgeSlopes {
 public:
  EdgeSlopes(const Call& call, const Messages& m)
      : call_(call),
        m_(m),
        alone_(call.context),
        walk_(walk_of(call, m, End::kTarget)),
        source_(walk_, m),
        kernels_(graph_kernels<T>(call.context.isa)),
        depth_(m.projection.is_absent() ? 0 : m.projection.shape[1]),
        slopes_(walk_.threads(), depth_ == 0 ? 0 : walk_.most_edges() * m.width()),
        features_(walk_.threads(), walk_.most_edges() * depth_) {
    alone_.threads = 1;
  }

  void find_features() const {
    const Matrix<T> out = rows_of_result<T>(call_.result);
    walk_.clear_ignored(call_.result);
    walk_.over_all([&](const Walk::Visit& at) {
      if (depth_ == 0)
        return kernels_.store(slope_term(m_), source_.weighted(at), {out.data, out.cols, at.edges});
      if (at.size() == 0) return;
      T* const own = features_[at.worker];
      dense_times_dense(alone_, slopes(at), m_.projection, matrix_on(own, at.size(), depth_));
      Walk::scatter(at, own, depth_, out);
    });
  }

  void find_projection() const {
    const std::vector<EdgeBlock>& blocks = walk_.grouping().blocks;
    const int64_t size = call_.result.size();
    const int64_t parts = std::min(divide_up(std::ssize(blocks), 4), kMostParts);
    const Buffer<double> sums(saturating_multiply(parts, size), 0);
    const WorkerBuffers<T> terms(walk_.threads(), size);
    parallel_for(walk_.threads(), parts, [&](int64_t part, int worker) {
      for (const EdgeBlock& block : Walk::share_of(blocks, parts, part)) {
        const Walk::Visit at = walk_.visit(block, worker);
        if (at.size() == 0) continue;
        poll(static_cast<double>(at.size() * size) / 4);
        const View own = slopes(at);
        Walk::gather(at, source_.given_features(), features_[worker], depth_);
        dense_times_dense(alone_, matrix_on(features_[worker], at.size(), depth_).transposed(), own,
                          matrix_on(terms[worker], depth_, m_.width()));
        for (int64_t j = 0; j < size; ++j) sums[part * size + j] += terms[worker][j];
      }
    });
    polled_for(0, size, static_cast<double>(4 * parts + 4), [&](int64_t j) {
      double total = 0;
      for (int64_t part = 0; part < parts; ++part) total += sums[part * size + j];
      call_.result.as<T>()[j % m_.width() * depth_ + j / m_.width()] = static_cast<T>(total);
    });
  }

 private:
  View slopes(const Walk::Visit& at) const {
    T* const own = slopes_[at.worker];
    kernels_.store(slope_term(m_), source_.weighted(at), {own, m_.width(), consecutive_rows()});
    return matrix_on(own, at.size(), m_.width());
  }

  const Call& call_;
  const Messages& m_;
  Context alone_;
  Walk walk_;
  MessageSource<T> source_;
  const GraphKernels<T>& kernels_;
  int64_t depth_;
  WorkerBuffers<T> slopes_;
  WorkerBuffers<T> features_;
};

void run_aggregate(const Call& call) {
  with_float_type(call.result.dtype, [&]<class T>(T) { aggregate<T>(call); });
}

void run_scores(const Call& call) {
  with_float_type(call.result.dtype, [&]<class T>(T) { score<T>(call, Messages(call)); });
}

void run_gradient(const Call& call) {
  const Messages m(call);
  const auto wrt = static_cast<Wrt>(call.params.as<GraphParams>().wrt.choice_index);
  with_float_type(call.result.dtype, [&]<class T>(T) {
    if (wrt == Wrt::kWeight) return score<T>(call, m);
    if (wrt == Wrt::kEdgeFeatures) return EdgeSlopes<T>(call, m).find_features();
    if (wrt == Wrt::kProjection) return EdgeSlopes<T>(call, m).find_projection();
    sum_slopes<T>(call, m, wrt);
  });
}

}  // namespace

const Kernel native::aggregate = {.run = run_aggregate, .checks_elements = true};
const Kernel native::segment_reduce = {.run = run_aggregate, .checks_elements = true};
const Kernel native::edge_scores = {.run = run_scores, .checks_elements = true};
const Kernel native::message_gradient = {.run = run_gradient};

}  // namespace ferrule::impl
