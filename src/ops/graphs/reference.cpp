#include "ops/graphs/reference.h"

#include <cmath>
#include <limits>

#include "ops/elementwise/dropout.h"
#include "ops/elementwise/fused.h"
#include "ops/graphs/messages.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

// Element j of the message along edge e, from s to t.
struct Place {
  int64_t e, s, t, j;
};

template <class T>
class Elements {
 public:
  using Real = Precise<T>;

  explicit Elements(const Messages& messages)
      : m_(messages), degrees_(std::max(m_.edges.sources, m_.edges.targets), 0) {
    m_.edges.for_each([&](int64_t, int64_t, int64_t t) { ++degrees_[t]; });
  }

  template <class Body>
  void for_each(const Body& body) const {
    m_.edges.for_each([&](int64_t e, int64_t s, int64_t t) {
      polled_for(0, m_.width(), 100, [&](int64_t j) { body(Place{e, s, t, j}); });
    });
  }

  int64_t degree(int64_t node) const { return degrees_[node]; }
  int64_t of_source(const Place& p) const { return p.s * m_.width() + p.j; }
  int64_t of_target(const Place& p) const { return p.t * m_.width() + p.j; }
  int64_t of_edge(const Place& p) const { return p.e * m_.width() + p.j; }
  int64_t of_head(const Place& p) const { return p.e * m_.heads + p.j / m_.channels; }

  Real message(const Place& p) const { return gated(p, sum(p)); }
  Real weighted(const Place& p) const { return weight(p) * factor(p) * message(p); }
  bool counts(const Place& p) const {
    return m_.extremes.is_absent() ||
           static_cast<T>(weighted(p)) == m_.extremes.at<T>(of_target(p));
  }
  // The derivatives for the sum inside the message, and for the weight.
  Real slope(const Place& p) const { return weight(p) * factor(p) * gated(p, query(p)); }
  Real score(const Place& p) const { return factor(p) * query(p) * message(p); }

  // The scores, with zeros for the edges that are ignored.
  Buffer<Real> scores() const {
    Buffer<Real> all(product(m_.scores_shape()), 0);
    for_each([&](const Place& p) {
      m_.query.is_absent() ? all[of_edge(p)] = message(p) : all[of_head(p)] += score(p);
    });
    return all;
  }

 private:
  Real sum(const Place& p) const {
    Real total = m_.x.at<T>(of_source(p));
    if (!m_.target_features.is_absent()) total += m_.target_features.at<T>(of_target(p));
    if (m_.edge_features.is_absent()) return total;
    if (m_.projection.is_absent()) return total + m_.edge_features.at<T>(of_edge(p));
    for (int64_t d = 0, depth = m_.projection.shape[1]; d < depth; ++d)
      total += Real{m_.edge_features.at<T>(p.e * depth + d)} * m_.projection.at<T>(p.j * depth + d);
    return total;
  }

  Real gated(const Place& p, Real value) const {
    if (!m_.slope || !(sum(p) <= 0)) return value;
    return *m_.slope == 0 ? 0 : value * static_cast<T>(*m_.slope);
  }

  Real weight(const Place& p) const {
    return m_.weight.is_absent() ? 1 : m_.weight.at<T>(of_head(p));
  }

  Real factor(const Place& p) const {
    const auto own = static_cast<Real>(degrees_[p.t]);
    if (m_.reduce == Aggregation::kMean) return 1 / own;
    if (m_.reduce != Aggregation::kSymmetric) return 1;
    return degrees_[p.s] == 0 ? 0 : 1 / std::sqrt(own * static_cast<Real>(degrees_[p.s]));
  }

  Real query(const Place& p) const {
    if (m_.reduce == Aggregation::kNone) return m_.query.at<T>(of_edge(p));
    return m_.query.at<T>(m_.shares_query() ? p.j : of_target(p));
  }

  const Messages& m_;
  Buffer<int64_t> degrees_;
};

template <class T>
void store(const Buffer<Precise<T>>& found, const View& result, const View& bias = View::absent()) {
  const View addend = bias.is_absent() ? bias : bias.broadcast_to(result.shape);
  for (int64_t i = 0; i < found.size(); ++i)
    result.as<T>()[i] = static_cast<T>(bias.is_absent() ? found[i] : found[i] + addend.at<T>(i));
}

// Calls body(place among the edges' numbers, place among the targets').
template <class Body>
void for_each_head(const EdgeList& edges, int64_t heads, const Body& body) {
  edges.for_each([&](int64_t e, int64_t, int64_t t) {
    polled_for(0, heads, 100, [&](int64_t h) { body(e * heads + h, t * heads + h); });
  });
}

template <class Real>
void softmax(const EdgeList& edges, int64_t heads, const Buffer<Real>& scores) {
  const int64_t count = saturating_multiply(edges.targets, heads);
  const Buffer<Real> peaks(count, -std::numeric_limits<Real>::infinity());
  const Buffer<Real> totals(count, 0);
  for_each_head(edges, heads,
                [&](int64_t e, int64_t t) { peaks[t] = std::max(peaks[t], scores[e]); });
  for_each_head(edges, heads, [&](int64_t e, int64_t t) {
    totals[t] += scores[e] = std::exp(scores[e] - peaks[t]);
  });
  for_each_head(edges, heads, [&](int64_t e, int64_t t) { scores[e] /= totals[t]; });
}

// Turns the cotangent of the weights into that of the scores.
template <class Real>
void softmax_slopes(const EdgeList& edges, int64_t heads, const Buffer<Real>& weights,
                    const Buffer<Real>& pulls) {
  const Buffer<Real> means(saturating_multiply(edges.targets, heads), 0);
  for_each_head(edges, heads, [&](int64_t e, int64_t t) { means[t] += weights[e] * pulls[e]; });
  for_each_head(edges, heads,
                [&](int64_t e, int64_t t) { pulls[e] = weights[e] * (pulls[e] - means[t]); });
}

template <class Real>
void drop(const GraphParams& p, const Buffer<Real>& weights) {
  if (!(p.dropout_p > 0)) return;
  const DropoutMask mask(DropoutParams{p.dropout_p, p.seed});
  for (int64_t i = 0; i < weights.size(); ++i)
    weights[i] *= formula::dropout_factor(i, mask.seed, mask.threshold, mask.scale);
}

}  // namespace

void aggregate_reference(const Call& call) {
  const Messages m(call);
  with_float_type(m.x.dtype, [&]<class T>(T) {
    using Real = Precise<T>;
    const Elements<T> elements(m);
    const Real sign = m.reduce == Aggregation::kMin ? -1 : 1;
    const Buffer<Real> found(call.result.size(), 0);
    for (int64_t i = 0; m.takes_extreme() && i < found.size(); ++i)
      found[i] = elements.degree(i / m.width()) == 0 ? 0 : -sign * HUGE_VAL;
    elements.for_each([&](const Place& p) {
      Real& known = found[elements.of_target(p)];
      const Real message = elements.weighted(p);
      if (!m.takes_extreme()) {
        known += message;
      } else if (sign * message > sign * known || std::isnan(message)) {
        known = message;
      }
    });
    store<T>(found, call.result, call.is(id::kAggregate) ? call.inputs[3] : View::absent());
  });
  if (call.is(id::kAggregate)) activate_result(call, Backend::kReference);
}

void edge_scores_reference(const Call& call) {
  const Messages m(call);
  with_float_type(m.x.dtype, [&]<class T>(T) { store<T>(Elements<T>(m).scores(), call.result); });
}

void message_gradient_reference(const Call& call) {
  check_edges(call);
  const Messages m(call);
  const auto wrt = static_cast<Wrt>(call.params.as<GraphParams>().wrt.choice_index);
  const bool is_projected =
      !m.projection.is_absent() && (wrt == Wrt::kEdgeFeatures || wrt == Wrt::kProjection);
  with_float_type(m.x.dtype, [&]<class T>(T) {
    const Elements<T> elements(m);
    const Buffer<Precise<T>> found(call.result.size(), 0);
    const auto project = [&](const Place& p) {
      for (int64_t d = 0, depth = m.projection.shape[1]; d < depth; ++d) {
        const int64_t feature = p.e * depth + d;
        const int64_t factor = p.j * depth + d;
        wrt == Wrt::kProjection
            ? found[factor] += elements.slope(p) * m.edge_features.at<T>(feature)
            : found[feature] += elements.slope(p) * m.projection.at<T>(factor);
      }
    };
    elements.for_each([&](const Place& p) {
      if (!elements.counts(p)) return;
      if (is_projected) return project(p);
      if (wrt == Wrt::kTies) found[elements.of_target(p)] += 1;
      if (wrt == Wrt::kWeight) found[elements.of_head(p)] += elements.score(p);
      if (wrt == Wrt::kX) found[elements.of_source(p)] += elements.slope(p);
      if (wrt == Wrt::kTargetFeatures) found[elements.of_target(p)] += elements.slope(p);
      if (wrt == Wrt::kEdgeFeatures) found[elements.of_edge(p)] += elements.slope(p);
    });
    store<T>(found, call.result);
  });
}

void segment_softmax_reference(const Call& call) {
  if (call.op.is_backward()) check_edges(call);
  const Messages m(call);
  with_float_type(m.x.dtype, [&]<class T>(T) {
    const auto weights = Elements<T>(m).scores();
    softmax(m.edges, m.width(), weights);
    if (!call.op.is_backward()) return store<T>(weights, call.result);
    const Buffer<Precise<T>> pulls(weights.size());
    for (int64_t i = 0; i < pulls.size(); ++i) pulls[i] = call.cotangent()->at<T>(i);
    softmax_slopes(m.edges, m.width(), weights, pulls);
    store<T>(pulls, call.result);
  });
}

void graph_attention_reference(const Call& call) {
  if (call.op.internal) check_edges(call);
  const auto params = call.params.as<GraphParams>();
  const Messages keys(call);
  Messages values = keys.of_values(call);
  if (call.op.internal) values.query = call.inputs[4];
  with_float_type(keys.x.dtype, [&]<class T>(T) {
    const auto weights = Elements<T>(keys).scores();
    for (auto& score : weights) score *= params.scale;
    softmax(keys.edges, values.heads, weights);
    const Elements<T> elements(values);
    if (call.op.internal) {
      const auto pulls = elements.scores();
      drop(params, pulls);
      softmax_slopes(keys.edges, values.heads, weights, pulls);
      for (auto& slope : pulls) slope *= params.scale;
      drop(params, weights);
      store<T>(weights, call.result);
      return store<T>(pulls, call.later_results[0]);
    }
    drop(params, weights);
    const Buffer<Precise<T>> found(call.result.size(), 0);
    elements.for_each([&](const Place& p) {
      found[elements.of_target(p)] += weights[elements.of_head(p)] * elements.message(p);
    });
    store<T>(found, call.result, call.inputs[4]);
  });
}

}  // namespace ferrule::impl
