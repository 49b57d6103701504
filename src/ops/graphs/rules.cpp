// The rules of the ops on edges and segments.
#include "ops/rules.h"

#include <limits>

#include "generated/binary.h"
#include "generated/unary.h"
#include "ops/elementwise/fused.h"
#include "ops/graphs/composed.h"
#include "ops/graphs/messages.h"
#include "ops/graphs/reference.h"
#include "ops/sparse/batches.h"

namespace ferrule::impl {
namespace {

void infer_aggregate(Description& call) {
  const Messages m(call);
  check_messages(call, m);
  const Dims shape = m.rows(m.edges.targets);
  if (call.is(id::kAggregate)) check_bias(call, 3, shape);
  if (m.reduce == Aggregation::kSymmetric && m.edges.sources != m.edges.targets) {
    call.name_of(call.params.as<GraphParams>().reduce)
        .bad_value("got 'symmetric', which needs as many targets as sources, and there are ",
                   m.edges.targets, " and ", m.edges.sources);
  }
  call.returns(m.x.dtype, shape);
}

// The maxima or minima, before the bias.
Array extremes_of(const Call& call, const Messages& m) {
  if (m.edges.is_segments())
    return apply(call.context, id::kSegmentReduce, call.operands(), call.params);
  return aggregated(call.context, m);
}

void aggregate_gradient(const Call& call, Gradients& gradients) {
  const Context& context = call.context;
  const bool has_more = call.is(id::kAggregate);
  Messages m(call);
  Array pull = has_more ? before_activation(call, gradients) : Array(gradients.cotangent);
  if (has_more && gradients.wanted[3])
    gradients.of[3] = summed_to(context, Array(pull.values()), call.inputs[3]);
  Array extremes;
  if (m.takes_extreme()) {
    m.extremes = extremes = extremes_of(call, m);
    const Array ties = message_gradient(context, m, Wrt::kTies);
    const Array shares = apply(context, id::kMaximum, {ties, scalar(ties.dtype, 1)});
    pull = apply(context, id::kDivide, {pull, shares});
  }
  m.query = static_cast<const View&>(pull);
  pull_back_messages(call, m, 0, gradients);
  if (has_more && gradients.wanted[2]) gradients.of[2] = message_gradient(context, m, Wrt::kWeight);
}

void infer_scores(Description& call) {
  const Messages m(call);
  check_messages(call, m);
  call.returns(m.x.dtype, m.scores_shape());
}

void infer_message_gradient(Description& call) {
  const Messages m(call);
  const View* const models[] = {&m.x,          &m.target_features, &m.edge_features,
                                &m.projection, &m.weight,          &m.extremes};
  call.returns(m.x.dtype, models[call.params.as<GraphParams>().wrt.choice_index]->shape);
}

void infer_attention(Description& call) {
  const auto p = call.params.as<GraphParams>();
  const Messages keys(call);
  check_messages(call, keys);
  const View& value = call.inputs[2];
  Dims expected = keys.scores_shape();
  expected[0] = keys.edges.sources;
  if (expected.size() > 2) {
    call.input_name(0).bad_value("got shape ", keys.x.shape,
                                 ", expected [nodes] or [nodes, heads] without a query");
  }
  if (value.rank() == 0 || value.shape != with_last(expected, value.shape.back())) {
    call.input_name(2).bad_value("got shape ", value.shape, ", expected the axes ", expected,
                                 " of x, and then one of channels");
  }
  if (p.edge_values && (keys.edge_features.is_absent() || value.shape != keys.x.shape)) {
    call.name_of(p.edge_values)
        .bad_value("got True, which needs edge_features, and a value of x's shape");
  }
  constexpr double kLargest = std::numeric_limits<float>::max();
  check_range(call, p.scale, -kLargest, kLargest, "a finite number");
  check_range(call, p.dropout_p, 0, 1, "a probability in [0, 1]");
  if (p.dropout_p > 0 && !p.seed.is_given())
    call.name_of(p.seed).bad_value("got None, expected an integer where dropout_p is above 0");
  const Dims shape = keys.of_values(call).rows(keys.edges.targets);
  check_bias(call, 4, shape);
  call.returns(value.dtype, shape);
}

void attention_gradient(const Call& call, Gradients& gradients) {
  const Context& context = call.context;
  const View& pull = gradients.cotangent;
  if (gradients.wanted[4]) gradients.of[4] = summed_to(context, Array(pull), call.inputs[4]);
  const Messages keys(call);
  Messages values = keys.of_values(call);
  const std::vector<Array> found =
      apply_all(context, id::kAttentionSlopes,
                {keys.x, keys.edges.index, values.x, keys.query, pull, keys.target_features,
                 keys.edge_features, keys.projection},
                call.params);
  values.weight = found[0];
  values.query = pull;
  pull_back_messages(call, values, 2, gradients);
  pull_back_scores(call, keys, found[1], 3, gradients);
}

void infer_slopes(Description& call) {
  const Messages keys(call);
  call.returns(keys.x.dtype, keys.scores_shape());
  call.also_returns(keys.x.dtype, keys.scores_shape());
}

void infer_normalized(Description& call) {
  const auto p = call.params.as<GraphParams>();
  const View& index = call.inputs[1];
  check_edge_list_shape(call);
  check_range(call, p.size, static_cast<double>(p.size), 0, kMostGraphItems, "a number of nodes");
  const Dims shape = {EdgeList{index, p.size, p.size, p.self_loops}.count()};
  if (call.inputs[0].shape != shape) {
    call.input_name(0).bad_value("got shape ", call.inputs[0].shape, ", expected ", shape,
                                 ": an element for each edge",
                                 p.self_loops ? ", and then for each node's self loop" : "");
  }
  call.returns(call.inputs[0].dtype, shape);
}

void check_normalized(const Description& call) {
  const int64_t size = call.params.as<GraphParams>().size;
  EdgeList{call.inputs[1], size, size}.check(call.input_name(1));
}

void normalize(const Call& call) {
  const Context& context = call.context;
  const auto p = call.params.as<GraphParams>();
  const GraphParams same{.size = p.size, .self_loops = p.self_loops};
  const View& index = call.inputs[1];
  const View none = View::absent();
  const Array weight = widened(context, call.inputs[0]);
  const Array zero = scalar(weight.dtype, 0);
  const Array one = scalar(weight.dtype, 1);
  const Array degrees =
      apply(context, id::kAggregate,
            {one.broadcast_to({p.size, 1}), index, weight, none, none, none, none}, same);
  const Array is_alone = apply(context, id::kEqual, {degrees, zero});
  const Array safe = apply(context, id::kWhere, {is_alone, one, degrees});
  const Array roots = apply(context, id::kRsqrt, {safe});
  const Array scales = apply(context, id::kWhere, {is_alone, zero, roots});
  const Array factors =
      apply(context, id::kEdgeScores, {scales, index, scales, none, none, none}, same);
  copy_into(call.result, context, apply(context, id::kMultiply, {factors, weight}));
}

}  // namespace

const Rule ops::aggregate = {.infer = infer_aggregate,
                             .check_elements = check_edges,
                             .gradient = aggregate_gradient,
                             .reference = {.run = aggregate_reference}};
const Rule ops::segment_reduce = {.infer = infer_aggregate,
                                  .check_elements = check_edges,
                                  .gradient = aggregate_gradient,
                                  .reference = {.run = aggregate_reference}};

const Rule ops::edge_scores = {.infer = infer_scores,
                               .check_elements = check_edges,
                               .gradient =
                                   [](const Call& call, Gradients& gradients) {
                                     pull_back_scores(call, Messages(call), gradients.cotangent, 2,
                                                      gradients);
                                   },
                               .reference = {.run = edge_scores_reference}};

const Rule ops::message_gradient = {.infer = infer_message_gradient,
                                    .composed = composed_message_gradient,
                                    .reference = {.run = message_gradient_reference}};

const Rule ops::segment_softmax = {.infer = infer_scores,
                                   .check_elements = check_edges,
                                   .gradient = gradient_by_backward_ops,
                                   .reference = {.run = segment_softmax_reference}};
const Rule ops::segment_softmax_backward = {.infer = infer_scores,
                                            .composed = composed_softmax_backward,
                                            .reference = {.run = segment_softmax_reference}};

const Rule ops::graph_attention = {.infer = infer_attention,
                                   .check_elements = check_edges,
                                   .gradient = attention_gradient,
                                   .reference = {.run = graph_attention_reference}};
const Rule ops::attention_slopes = {.infer = infer_slopes,
                                    .composed = composed_attention_slopes,
                                    .reference = {.run = graph_attention_reference}};

const Rule ops::normalize_edges = {.infer = infer_normalized,
                                   .check_elements = check_normalized,
                                   .gradient = gradient_of_steps,
                                   .steps = normalize};

}  // namespace ferrule::impl
