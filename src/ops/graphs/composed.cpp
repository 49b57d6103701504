#include "ops/graphs/composed.h"

#include <numeric>

#include "generated/binary.h"
#include "generated/conversion.h"
#include "generated/layers.h"
#include "generated/movement.h"
#include "generated/products.h"
#include "generated/unary.h"
#include "ops/graphs/messages.h"
#include "ops/rules.h"
#include "ops/terms.h"

namespace ferrule::impl {
namespace {

Term numbers_below(const Term& model, int64_t count) {
  const Array numbers = Array::dense(DType::kInt64, {count});
  std::iota(numbers.as<int64_t>(), numbers.as<int64_t>() + count, 0);
  return model.table(numbers);
}

Term joined(const Term& a, const View& b) {
  return a.with(id::kConcatenate, {b}, ConcatenateParams{0});
}

// The nodes at one end of each edge. An edge that is ignored has a spare node past the others.
class Ends {
 public:
  Ends(const Context& context, const EdgeList& edges, bool of_targets)
      : count_(of_targets ? edges.targets : edges.sources),
        nodes_(Term(context, edges.index).then(id::kAstype, AstypeParams{DType::kInt64})) {
    if (edges.is_segments()) {
      if (!of_targets) nodes_ = numbers_below(nodes_, count_);
      return;
    }
    const Term both = nodes_;
    const auto row = [&](int end) { return both.of(both.slice(0, end, 1).without_axis(0)); };
    nodes_ = row(of_targets ? 1 : 0);
    if (!edges.has_self_loops) return;
    const Term kept = where(row(0).with(id::kEqual, {row(1)}), spare(), nodes_);
    nodes_ = joined(kept, numbers_below(both, edges.count() - edges.given()));
  }

  Term take(const Term& rows) const {
    Dims one = rows.shape;
    one[0] = 1;
    return spread(joined(rows, rows.number(0).broadcast_to(one)));
  }

  // With the spare node's row.
  Term reduce(const Term& rows, const ChoiceParam& how = "sum") const {
    return rows.with(id::kSegmentReduce, {nodes_}, GraphParams{.reduce = how, .size = count_ + 1});
  }
  Term spread(const Term& rows) const { return rows.with(id::kTake, {nodes_}, TakeParams{0}); }
  Term sum(const Term& rows) const { return rows.of(reduce(rows).slice(0, 0, count_)); }

  Term softmax(const Term& scores) const {
    return scores.with(id::kSegmentSoftmax, {nodes_}, GraphParams{.size = count_ + 1});
  }
  Term softmax_slopes(const Term& weights, const Term& pulls) const {
    return weights * (pulls - spread(reduce(weights * pulls)));
  }

  Term without_ignored(const Term& rows) const {
    View is_ignored = nodes_.with(id::kEqual, {spare()});
    while (is_ignored.rank() < rows.rank()) is_ignored = is_ignored.with_new_axis(1);
    return except_where(rows.of(is_ignored), rows);
  }

 private:
  Term spare() const { return nodes_.number(static_cast<double>(count_)); }

  int64_t count_;
  Term nodes_;
};

// What a mean or a symmetric sum multiplies each message by, as [edges, 1, 1].
Term factors(const Messages& m, const Term& model, const Ends& sources, const Ends& targets) {
  Term ones = model.of(model.number(1).broadcast_to({m.edges.count(), 1, 1}));
  if (m.reduce != Aggregation::kMean && m.reduce != Aggregation::kSymmetric) return ones;
  const Term own = targets.spread(targets.reduce(ones));
  if (m.reduce == Aggregation::kMean) return 1 / own;
  const Term both = own * sources.take(targets.sum(ones));
  return except_where(equals(both, 0), both.then(id::kRsqrt));
}

}  // namespace

std::vector<View> composed_message_gradient(const Call& call) {
  const Messages m(call);
  const auto p = call.params.as<GraphParams>();
  const auto wrt = static_cast<Wrt>(p.wrt.choice_index);
  const Term x(call, 0);
  if (wrt == Wrt::kTies || m.edges.count() == 0) return {x.number(0)};
  const Ends sources(call.context, m.edges, false);
  const Ends targets(call.context, m.edges, true);
  const int64_t count = m.edges.count();
  const auto in_heads = [&](const View& rows, int64_t extent) {
    return x.of(rows).with_shape({extent, m.heads, m.channels});
  };
  Term sum = sources.take(in_heads(x, m.edges.sources));
  if (!m.target_features.is_absent())
    sum = sum + targets.take(in_heads(m.target_features, m.edges.targets));
  if (!m.edge_features.is_absent()) {
    Term features = targets.without_ignored(x.of(m.edge_features));
    if (!m.projection.is_absent())
      features = features.with(id::kMatmul, {m.projection.transposed()});
    sum = sum + in_heads(features, count);
  }
  const auto gated = [&](const Term& value) {
    return m.slope ? where(exceeds(sum, 0), value, *m.slope * value) : value;
  };
  const Term weight = m.weight.is_absent()
                          ? x.number(1)
                          : targets.without_ignored(x.of(m.weight).with_shape({count, m.heads, 1}));
  Term pull = m.reduce == Aggregation::kNone ? in_heads(m.query, count)
              : m.shares_query()             ? in_heads(m.query, 1)
                                             : targets.take(in_heads(m.query, m.edges.targets));
  pull = targets.without_ignored(pull * factors(m, x, sources, targets));
  if (!m.extremes.is_absent()) {  // These messages may be rounded in another way than those were.
    const Term messages = weight * gated(sum);
    const Term extremes = targets.spread(targets.reduce(messages, p.reduce));
    pull = only_where(messages.with(id::kEqual, {extremes}), pull);
  }
  const Dims& shape = call.result.shape;
  if (wrt == Wrt::kWeight) return {(pull * gated(sum)).sum({2}).with_shape(shape)};
  const Term slopes = weight * gated(pull);
  if (wrt == Wrt::kX) return {sources.sum(slopes).with_shape(shape)};
  if (wrt == Wrt::kTargetFeatures) return {targets.sum(slopes).with_shape(shape)};
  if (m.projection.is_absent()) return {slopes.with_shape(shape)};
  const Term flat = slopes.with_shape({count, m.width()});
  if (wrt == Wrt::kEdgeFeatures) return {flat.with(id::kMatmul, {m.projection})};
  return {
      x.of(flat.transposed()).with(id::kMatmul, {targets.without_ignored(x.of(m.edge_features))})};
}

std::vector<View> composed_softmax_backward(const Call& call) {
  const Ends segments(call.context, Messages(call).edges, true);
  return {segments.softmax_slopes(segments.softmax(Term(call, 0)), Term(call, 2))};
}

std::vector<View> composed_attention_slopes(const Call& call) {
  const auto p = call.params.as<GraphParams>();
  const Messages keys(call);
  Messages values = keys.of_values(call);
  values.query = call.inputs[4];
  const Ends targets(call.context, keys.edges, true);
  const auto scores = [&](const Messages& m) {
    return Term(call.context, scores_of(call.context, m));
  };
  const auto dropped = [&](const Term& x) {
    return p.seed.is_given() ? x.then(id::kDropout, DropoutParams{p.dropout_p, p.seed}) : x;
  };
  const double scale = p.scale;
  const Term weights = targets.without_ignored(targets.softmax(scale * scores(keys)));
  return {dropped(weights), scale * targets.softmax_slopes(weights, dropped(scores(values)))};
}

}  // namespace ferrule::impl
