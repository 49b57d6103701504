// The operands of the ops that pass messages along a graph's edges.
//
// They are all derivatives of one sum over the edges e = (s, t), the heads h and the channels c:
//   weight[e, h] * query[t, h, c] * leaky_relu(x[s] + target_features[t] + edge_features[e])[h, c]
// aggregate is the derivative for the query, edge_scores that for the weight, and message_gradient
// has the rest.
#pragma once

#include <optional>

#include "core/gradient.h"
#include "generated/graphs.h"

namespace ferrule::impl {

// Nodes and edges are numbered in 32 bits, with room to spare for padding.
constexpr int64_t kMostGraphItems = INT32_MAX - 1024;

// In the order of the choices in spec/. With kNone, a row of the query belongs to each edge.
enum class Aggregation : uint8_t { kSum, kMean, kMax, kMin, kSymmetric, kNone };
enum class Wrt : uint8_t { kX, kTargetFeatures, kEdgeFeatures, kProjection, kWeight, kTies };

// An edge list as a call gives it.
struct EdgeList {
  bool is_segments() const { return index.rank() == 1; }
  int64_t given() const { return index.shape.back(); }
  // With self loops, those in the list are ignored and each node gets one after the list.
  int64_t count() const { return given() + (has_self_loops ? std::min(sources, targets) : 0); }

  // Fails unless each end is a node.
  void check(const Where& where) const;

  // Calls body(edge, source, target) for the edges that count.
  template <class Body>
  void for_each(const Body& body) const {
    polled_for(0, count(), 1000, [&](int64_t e) {
      if (e >= given()) return body(e, e - given(), e - given());
      const int64_t source = is_segments() ? e : index_at(index, e);
      const int64_t target = index_at(index, is_segments() ? e : given() + e);
      if (!has_self_loops || source != target) body(e, source, target);
    });
  }

  View index;  // [2, edges]; or the targets alone, and edge e comes from source e.
  int64_t sources = 0;
  int64_t targets = 0;
  bool has_self_loops = false;
};

struct Messages {
  // It reads the shapes that it needs for `edges` only once it has checked them.
  explicit Messages(const Description& call);

  // Of graph_attention: what its weights multiply.
  Messages of_values(const Description& call) const;

  Dims row() const { return {x.shape.begin() + 1, x.shape.end()}; }
  Dims rows(int64_t count) const;
  int64_t width() const { return heads * channels; }
  // Of edge_scores.
  Dims scores_shape() const;
  bool shares_query() const { return query.rank() < x.rank(); }
  bool takes_extreme() const { return reduce == Aggregation::kMax || reduce == Aggregation::kMin; }
  // Whether a message is just the source's row.
  bool is_plain() const {
    return target_features.is_absent() && edge_features.is_absent() && !slope;
  }

  // For a call of another op on the same edges.
  GraphParams params() const;

  View x;
  View weight = View::absent();
  View query = View::absent();
  View extremes = View::absent();
  View target_features = View::absent();
  View edge_features = View::absent();
  View projection = View::absent();
  EdgeList edges;
  int64_t heads = 1;  // The parts of a row that have a weight or a score of their own.
  int64_t channels = 0;
  Aggregation reduce = Aggregation::kSum;
  std::optional<double> slope;
};

// Fails unless the shapes of a public op's messages fit one another.
void check_messages(const Description& call, const Messages& messages);
void check_edge_list_shape(const Description& call);
void check_bias(const Description& call, int input, const Dims& result);
inline void check_edges(const Description& call) { Messages(call).edges.check(call.input_name(1)); }

// A call of message_gradient, of aggregate without a bias, and of edge_scores.
Array message_gradient(const Context& context, const Messages& messages, Wrt wrt);
Array aggregated(const Context& context, const Messages& messages);
Array scores_of(const Context& context, const Messages& messages);

// Adds the wanted gradients of x, and of the call's last three inputs where the messages have them.
void pull_back_messages(const Call& call, const Messages& messages, int x, Gradients& gradients);
// The same and the query's, from a cotangent of the scores.
void pull_back_scores(const Call& call, Messages messages, const View& cotangent, int query,
                      Gradients& gradients);

}  // namespace ferrule::impl
