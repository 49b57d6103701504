// Softmaxes over a node's edges, and attention. A block's scores are found, normalised and used
// while they are in L1. The pieces of a hub are visited twice: first for their peaks and totals,
// which give the hub's. Workspace: two numbers for each edge and head of a block, and three for
// each piece and head.
#include <cmath>
#include <limits>

#include "native/elementwise/dropout.h"
#include "native/graphs/message_source.h"
#include "native/graphs/node_sums.h"

namespace ferrule::impl {
namespace {

template <class T>
class Softmaxes {
 public:
  Softmaxes(const Walk& walk, int64_t heads, double scale)
      : walk_(walk),
        kernels_(graph_kernels<T>(walk.context().isa)),
        pitch_(round_up(heads, kScoreBytes / int64_t{sizeof(T)})),
        scale_(static_cast<T>(scale)),
        weights_(walk.threads(), saturating_multiply(walk.most_edges(), pitch_)),
        pulls_(walk.threads(), saturating_multiply(walk.most_edges(), pitch_)),
        of_nodes_(walk.threads(), saturating_multiply(3 * EdgeBlock::kMostNodes, pitch_)),
        of_pieces_(saturating_multiply(3 * std::ssize(walk.grouping().pieces), pitch_)),
        has_padding_(pitch_ != heads) {}

  int64_t pitch() const { return pitch_; }

  // score(at, scores) and pull(at, pulls) fill their rows; the second may be null. use(at, weights,
  // slopes) gets the softmax, and the cotangent of the scores.
  template <class Score, class Pull, class Use>
  void run(const Score& score, const Pull& pull, const Use& use) const {
    const auto find = [&](const Walk::Visit& at, bool are_known) {
      const EdgeScores<T> scores{weights_[at.worker], at.size(), pitch_, at.nodes_of_edges,
                                 at.node};
      T* const peaks = at.is_piece() ? &of_pieces_[3 * at.piece * pitch_] : of_nodes_[at.worker];
      T* const totals = peaks + at.nodes * pitch_;
      if (has_padding_) std::fill_n(scores.values, at.size() * pitch_, T{0});
      score(at, scores.values);
      kernels_.softmax(scores, at.nodes, scale_, peaks, totals, are_known);
      if constexpr (!std::is_null_pointer_v<Pull>) {
        T* const pulls = pulls_[at.worker];
        if (has_padding_) std::fill_n(pulls, at.size() * pitch_, T{0});
        pull(at, pulls);
        kernels_.softmax_slopes(scores, at.nodes, scale_, pulls, totals + at.nodes * pitch_,
                                are_known);
      }
    };
    walk_.over(walk_.grouping().pieces, [&](const Walk::Visit& at) { find(at, false); });
    walk_.grouping().for_each_hub([&](int64_t first, int64_t end) {
      polled_for(0, pitch_, 30 * static_cast<double>(end - first), [&](int64_t h) {
        join(&of_pieces_[3 * first * pitch_ + h], end - first, !std::is_null_pointer_v<Pull>);
      });
    });
    walk_.over_all([&](const Walk::Visit& at) {
      find(at, at.is_piece());
      use(at, weights_[at.worker], pulls_[at.worker]);
    });
  }

 private:
  // Gives each piece of a hub the hub's peak, total and mean, for one head.
  void join(T* first, int64_t pieces, bool has_means) const {
    T* const end = first + 3 * pieces * pitch_;
    T peak = std::numeric_limits<T>::lowest();
    for (const T* own = first; own < end; own += 3 * pitch_) peak = std::max(peak, *own);
    double total = 0;
    double mean = 0;
    for (const T* own = first; own < end; own += 3 * pitch_) {
      if (own[pitch_] == 0) continue;
      const double share = own[pitch_] * std::exp(double{*own} - peak);
      total += share;
      if (has_means) mean += share * own[2 * pitch_];
    }
    for (T* own = first; own < end; own += 3 * pitch_) {
      own[0] = peak;
      own[pitch_] = static_cast<T>(total);
      own[2 * pitch_] = static_cast<T>(mean / total);
    }
  }

  const Walk& walk_;
  const GraphKernels<T>& kernels_;
  int64_t pitch_;
  T scale_;
  WorkerBuffers<T> weights_;
  WorkerBuffers<T> pulls_;
  // The peaks, the totals and the means of the pulls.
  WorkerBuffers<T> of_nodes_;
  Buffer<T> of_pieces_;
  bool has_padding_;
};

template <class T>
void segment_softmax(const Call& call) {
  const Messages m(call);
  const Walk walk(call.context, m.edges, call.input_name(1), End::kTarget, 8 * m.width());
  const Softmaxes<T> softmaxes(walk, m.width(), 1);
  const Array x = as_rows(call.context, m.x);
  const auto reader = [&](const View& rows) {
    return [&](const Walk::Visit& at, T* own) {
      Walk::gather(at, Matrix<const T>::of(rows), own, softmaxes.pitch());
    };
  };
  const auto write = [&](const Walk::Visit& at, const T* weights, const T* slopes) {
    Walk::scatter(at, call.op.is_backward() ? slopes : weights, softmaxes.pitch(),
                  Matrix<T>::row_major(call.result.as<T>(), x.shape[0], m.width()));
  };
  if (!call.op.is_backward()) return softmaxes.run(reader(x), nullptr, write);
  const Array pulls = as_rows(call.context, *call.cotangent());
  softmaxes.run(reader(x), reader(pulls), write);
}

template <class T>
class Attending {
 public:
  Attending(const Call& call, const Messages& keys, const Messages& values)
      : call_(call),
        params_(call.params.as<GraphParams>()),
        keys_(keys),
        values_(values),
        walk_(call.context, keys.edges, call.input_name(1), End::kTarget,
              keys.width() + values.width() + 8 * values.heads),
        kernels_(graph_kernels<T>(call.context.isa)),
        key_source_(walk_, keys),
        value_source_(walk_, values),
        softmaxes_(walk_, values.heads, params_.scale),
        positions_(walk_.threads(), params_.dropout_p > 0 ? walk_.most_edges() * pitch() : 0) {}

  void attend() const {
    NodeSums<T> sums(walk_, call_.result, values_.heads, values_.channels);
    sums.finish_with(call_.inputs[4]);
    softmaxes_.run(scorer(), nullptr, [&](const Walk::Visit& at, T* weights, const T*) {
      drop(at, weights);
      EdgeTerms<T> terms = value_source_.unweighted(at);
      terms.weights = weights;
      terms.pitch = values_.heads == 1 ? 1 : pitch();
      for (int64_t p = 1; values_.heads == 1 && p < at.size(); ++p)
        weights[p] = weights[p * pitch()];
      sums.add(at, message_term(values_), terms);
    });
    sums.join_pieces();
  }

  void find_slopes() const {
    const auto rows = [&](const View& result) {
      walk_.clear_ignored(result);
      return Matrix<T>::row_major(result.as<T>(), result.shape[0], values_.heads);
    };
    const Matrix<T> all_weights = rows(call_.result);
    const Matrix<T> all_slopes = rows(call_.later_results[0]);
    const auto pull = [&](const Walk::Visit& at, T* pulls) {
      kernels_.dots(message_term(values_), value_source_.unweighted(at), pulls, pitch());
      drop(at, pulls);
    };
    softmaxes_.run(scorer(), pull, [&](const Walk::Visit& at, T* weights, const T* slopes) {
      drop(at, weights);
      Walk::scatter(at, weights, pitch(), all_weights);
      Walk::scatter(at, slopes, pitch(), all_slopes);
    });
  }

 private:
  int64_t pitch() const { return softmaxes_.pitch(); }

  auto scorer() const {
    return [this](const Walk::Visit& at, T* scores) {
      const EdgeTerms<T> terms = key_source_.unweighted(at);
      if (!keys_.query.is_absent())
        return kernels_.dots(message_term(keys_), terms, scores, pitch());
      kernels_.store(message_term(keys_), terms, {scores, pitch(), consecutive_rows()});
    };
  }

  void drop(const Walk::Visit& at, T* rows) const {
    if (!(params_.dropout_p > 0)) return;
    drop_rows(call_.context.isa, DropoutMask(DropoutParams{params_.dropout_p, params_.seed}),
              {at.edges, at.edges + at.size()}, values_.heads, pitch(), positions_[at.worker],
              rows);
  }

  const Call& call_;
  GraphParams params_;
  const Messages& keys_;
  const Messages& values_;
  Walk walk_;
  const GraphKernels<T>& kernels_;
  MessageSource<T> key_source_;
  MessageSource<T> value_source_;
  Softmaxes<T> softmaxes_;
  WorkerBuffers<uint32_t> positions_;
};

void run_attention(const Call& call) {
  const Messages keys(call);
  Messages values = keys.of_values(call);
  if (call.op.internal) values.query = call.inputs[4];
  with_float_type(call.result.dtype, [&]<class T>(T) {
    const Attending<T> attending(call, keys, values);
    call.op.internal ? attending.find_slopes() : attending.attend();
  });
}

void run_softmax(const Call& call) {
  with_float_type(call.result.dtype, [&]<class T>(T) { segment_softmax<T>(call); });
}

}  // namespace

const Kernel native::segment_softmax = {.run = run_softmax, .checks_elements = true};
const Kernel native::graph_attention = {.run = run_attention, .checks_elements = true};
const Kernel native::attention_slopes = {.run = run_attention};

}  // namespace ferrule::impl
