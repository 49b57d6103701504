#include "ops/graphs/messages.h"

#include <limits>

#include "generated/binary.h"
#include "ops/rules.h"
#include "ops/sparse/batches.h"

namespace ferrule::impl {
namespace {

constexpr const char* kReduceNames[] = {"sum", "mean", "max", "min", "symmetric", "none"};
constexpr const char* kWrtNames[] = {"x",          "target_features", "edge_features",
                                     "projection", "weight",          "ties"};

bool is_of_segments(const Description& call) {
  return call.is(id::kSegmentReduce) || call.is(id::kSegmentSoftmax);
}

void check_shape(const Description& call, const View& given, int input, const Dims& expected,
                 const char* reason) {
  if (given.is_absent() || given.shape == expected) return;
  call.input_name(input).bad_value("got shape ", given.shape, ", expected ", expected, reason);
}

void check_ranks(const Description& call, bool is_by_heads) {
  const View& x = call.inputs[0];
  const View& index = call.inputs[1];
  if (is_of_segments(call)) {
    if (x.rank() == 0) call.input_name(0).bad_value("got shape [], expected at least one axis");
    return check_shape(call, index, 1, {x.shape[0]}, ": an element for each row of x");
  }
  if (x.rank() < (is_by_heads ? 2 : 1) || x.rank() > 3) {
    call.input_name(0).bad_value("got shape ", x.shape,
                                 ", expected [nodes, channels] or [nodes, heads, channels]");
  }
  check_edge_list_shape(call);
}

void add_to(const Context& context, Array& total, Array term) {
  total = total.data == nullptr && !total.is_recorded() ? std::move(term)
                                                        : apply(context, id::kAdd, {total, term});
}

}  // namespace

void EdgeList::check(const Where& where) const {
  if (is_segments()) return check_indices(where, index, 0, targets);
  if (index.is_recorded() || given() == 0) return;
  for (const int end : {0, 1}) {
    const View nodes = index.slice(0, end, 1).without_axis(0);
    try {
      check_indices(where, nodes, 0, end == 0 ? sources : targets);
    } catch (const Error& error) {
      if (error.status() != FERRULE_INVALID_ARGUMENT) throw;
      fail(error.status(), error.what(), end == 0 ? " for a source" : " for a target");
    }
  }
}

Messages::Messages(const Description& call) : x(call.inputs[0]) {
  const auto p = call.params.as<GraphParams>();
  const bool is_scored =
      call.is(id::kEdgeScores) || call.is(id::kGraphAttention) || call.is(id::kAttentionSlopes);
  if (is_scored) query = call.inputs[call.is(id::kEdgeScores) ? 2 : 3];
  if (call.is(id::kAggregate) || call.is(id::kMessageGradient)) weight = call.inputs[2];
  if (call.is(id::kMessageGradient)) {
    query = call.inputs[3];
    extremes = call.inputs[4];
  } else {
    check_ranks(call, !is_scored || !query.is_absent());
  }
  if (!is_of_segments(call)) {
    const View* last = call.inputs.end() - 3;
    target_features = last[0];
    edge_features = last[1];
    projection = last[2];
  }
  if (p.reduce.is_given()) reduce = static_cast<Aggregation>(p.reduce.choice_index);
  if (p.negative_slope.is_given()) slope = p.negative_slope;
  const View& by_target = target_features.rank() > 0 ? target_features : shares_query() ? x : query;
  edges = {call.inputs[1], x.shape[0], p.size.is_given() ? int64_t{p.size} : by_target.shape[0],
           p.self_loops};
  if (x.rank() == 3 && (is_scored ? !query.is_absent() : weight.rank() == 2)) heads = x.shape[1];
  channels = heads == 0 ? 0 : product(row()) / heads;
}

Messages Messages::of_values(const Description& call) const {
  Messages values = *this;
  values.x = call.inputs[2];
  values.query = values.target_features = View::absent();
  if (!call.params.as<GraphParams>().edge_values)
    values.edge_features = values.projection = View::absent();
  values.slope.reset();
  values.heads = values.x.rank() == 3 ? values.x.shape[1] : 1;
  values.channels = values.x.shape.back();
  return values;
}

Dims Messages::rows(int64_t count) const {
  Dims shape = x.shape;
  shape[0] = count;
  return shape;
}

Dims Messages::scores_shape() const {
  const Dims shape = rows(edges.count());
  return query.is_absent() ? shape : Dims(shape.begin(), shape.end() - 1);
}

GraphParams Messages::params() const {
  return {.reduce = kReduceNames[static_cast<size_t>(reduce)],
          .size = edges.targets,
          .self_loops = edges.has_self_loops,
          .negative_slope = slope ? FloatParam(*slope) : FloatParam()};
}

void check_messages(const Description& call, const Messages& m) {
  const auto p = call.params.as<GraphParams>();
  const EdgeList& edges = m.edges;
  if (p.size.is_given() && (p.size < 0 || p.size > kMostGraphItems)) {
    call.name_of(p.size).bad_value("got ", int64_t{p.size}, ", expected a number in [0, ",
                                   kMostGraphItems, "]");
  }
  if (std::max({edges.sources, edges.targets, edges.count()}) > kMostGraphItems) {
    call.input_name(1).bad_value("got ", edges.count(), " edges among ",
                                 std::max(edges.sources, edges.targets),
                                 " nodes, expected at most ", kMostGraphItems, " of each");
  }
  if (is_of_segments(call)) return;
  constexpr double kLargest = std::numeric_limits<float>::max();
  if (m.slope) check_range(call, p.negative_slope, -kLargest, kLargest, "a finite number");
  const char* by_edge = edges.has_self_loops
                            ? ": a row for each edge, and then for each node's self loop"
                            : ": a row for each edge";
  const char* by_target = ": a row like x's for each target";
  const int last = call.inputs.size() - 1;
  check_shape(call, m.target_features, last - 2, m.rows(edges.targets), by_target);
  check_shape(call, m.query, call.is(id::kEdgeScores) ? 2 : 3,
              m.query.rank() == m.x.rank() - 1 ? m.row() : m.rows(edges.targets), by_target);
  const bool is_by_head = m.weight.rank() == 2 && m.x.rank() == 3;
  check_shape(call, m.weight, 2, is_by_head ? Dims{edges.count(), m.heads} : Dims{edges.count()},
              by_edge);
  if (m.projection.is_absent())
    return check_shape(call, m.edge_features, last - 1, m.rows(edges.count()), by_edge);
  if (m.edge_features.is_absent())
    call.input_name(last).bad_value("got a projection, and no edge_features for it");
  const int64_t depth = m.edge_features.rank() > 1 ? m.edge_features.shape.back() : 1;
  check_shape(call, m.edge_features, last - 1, {edges.count(), depth}, by_edge);
  check_shape(call, m.projection, last, {product(m.row()), depth},
              ", from an edge's features to the elements of a row of x");
}

void check_edge_list_shape(const Description& call) {
  const View& index = call.inputs[1];
  if (index.rank() != 2 || index.shape[0] != 2)
    call.input_name(1).bad_value("got shape ", index.shape, ", expected [2, edges]");
}

void check_bias(const Description& call, int input, const Dims& result) {
  const View& bias = call.inputs[input];
  if (bias.is_absent() || broadcast(bias.shape, result) == result) return;
  call.input_name(input).bad_value("got shape ", bias.shape, ", expected one that broadcasts to ",
                                   result);
}

Array message_gradient(const Context& context, const Messages& m, Wrt wrt) {
  GraphParams params = m.params();
  params.wrt = kWrtNames[static_cast<size_t>(wrt)];
  return apply(context, id::kMessageGradient,
               {m.x, m.edges.index, m.weight, m.query, m.extremes, m.target_features,
                m.edge_features, m.projection},
               params);
}

Array aggregated(const Context& context, const Messages& m) {
  return apply(context, id::kAggregate,
               {m.x, m.edges.index, m.weight, View::absent(), m.target_features, m.edge_features,
                m.projection},
               m.params());
}

Array scores_of(const Context& context, const Messages& m) {
  return apply(context, id::kEdgeScores,
               {m.x, m.edges.index, m.query, m.target_features, m.edge_features, m.projection},
               m.params());
}

void pull_back_messages(const Call& call, const Messages& m, int x, Gradients& gradients) {
  const auto pull = [&](int input, const View& operand, Wrt wrt) {
    const auto place = static_cast<size_t>(input);
    if (operand.is_absent() || !gradients.wanted[place]) return;
    add_to(call.context, gradients.of[place], message_gradient(call.context, m, wrt));
  };
  const int last = call.inputs.size() - 1;
  pull(x, m.x, Wrt::kX);
  pull(last - 2, m.target_features, Wrt::kTargetFeatures);
  pull(last - 1, m.edge_features, Wrt::kEdgeFeatures);
  pull(last, m.projection, Wrt::kProjection);
}

void pull_back_scores(const Call& call, Messages m, const View& cotangent, int query,
                      Gradients& gradients) {
  if (m.query.is_absent()) {
    m.query = cotangent;
    m.reduce = Aggregation::kNone;
    return pull_back_messages(call, m, 0, gradients);
  }
  m.weight = cotangent;
  pull_back_messages(call, m, 0, gradients);
  if (!gradients.wanted[static_cast<size_t>(query)]) return;
  gradients.of[static_cast<size_t>(query)] =
      summed_to(call.context, aggregated(call.context, m), m.query);
}

}  // namespace ferrule::impl
