// The loops run over a block's edges whatever nodes they belong to, and store a node's sum after
// each. So no branch depends on the graph, which matters where degrees are small.
#include "native/graphs/kernels.h"

#include <limits>

#include "core/platform.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/graphs/kernels.cpp"
#include <hwy/foreach_target.h>

#include "native/math/exp-inl.h"
#include "native/products/dots-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// Enough for a row to arrive from memory before its turn.
constexpr int64_t kEdgesAhead = 12;
constexpr int64_t kNarrowEdgesAhead = 32;
constexpr int64_t kMostPrefetchedBytes = 512;  // Of a row. The processor follows a longer one.

enum class Into : uint8_t { kSum, kMaximum, kRow };

// The shape of a loop: its vectors, how many of them a head has or else 0, and how many addends it
// reads. With none, a message is just x.
template <class Vectors, int64_t kCount, int kAddendCount = 1>
struct Shape {
  using D = Vectors;
  static constexpr int kAddends = kAddendCount;

  static int64_t channels(int64_t given) { return kCount > 0 ? kCount * lane_count(D()) : given; }
};

template <class T>
class Prefetches {
 public:
  explicit Prefetches(const EdgeTerms<T>& terms)
      : far_(terms.far),
        end_(terms.far + terms.far_count),
        bytes_(std::min(terms.heads * terms.channels * int64_t{sizeof(T)}, kMostPrefetchedBytes)) {}

  HWY_INLINE void after(int64_t p) const {
    for (const EdgeRows<const T>* rows = far_; rows != end_; ++rows) {
      const auto* row = reinterpret_cast<const char*>(rows->at(p + kEdgesAhead));
      for (int64_t at = 0; at < bytes_; at += 64) prefetch(row + at);
    }
  }

 private:
  const EdgeRows<const T>* far_;
  const EdgeRows<const T>* end_;
  int64_t bytes_;
};

// The rows of one edge.
template <EdgeTerm kTerm, class S, class D = typename S::D, class T = hn::TFromD<D>>
class Edge {
 public:
  using V = hn::Vec<D>;

  HWY_INLINE Edge(const EdgeTerms<T>& terms, int64_t p)
      : x_(terms.x.at(p)),
        first_(terms.addends[0].at(p)),
        second_(terms.addends[1].at(p)),
        query_(terms.query.at(p)),
        extremes_(terms.extremes.at(p)) {}

  // A slope of 0 gives 0 even for an infinite value, as relu does: `kept` has no bits then.
  template <bool kPartial>
  HWY_INLINE V unweighted(int64_t j, int64_t count, V weight, V slope, V kept,
                          bool for_dot = false) const {
    const D d;
    const auto at = [&](const T* row) HWY_ATTR { return load<kPartial>(d, row + j, count); };
    if constexpr (kTerm == EdgeTerm::kPlain) return at(x_);
    V z = at(x_);
    if constexpr (S::kAddends > 0) z = hn::Add(z, at(first_));
    if constexpr (S::kAddends > 1) z = hn::Add(z, at(second_));
    const auto gated = [&](V value) HWY_ATTR {
      if constexpr (S::kAddends == 0) return value;
      return hn::IfThenElse(hn::Le(z, hn::Zero(d)), hn::And(hn::Mul(value, slope), kept), value);
    };
    if constexpr (kTerm == EdgeTerm::kMessage) return gated(z);
    if constexpr (kTerm == EdgeTerm::kSlope) return gated(at(query_));
    const auto wins = hn::Eq(hn::Mul(weight, gated(z)), at(extremes_));
    if constexpr (kTerm == EdgeTerm::kTie) return hn::IfThenElseZero(wins, hn::Set(d, 1));
    return hn::IfThenElseZero(wins, gated(for_dot ? z : at(query_)));
  }

  const T* query() const { return query_; }

 private:
  const T* x_;
  const T* first_;
  const T* second_;
  const T* query_;
  const T* extremes_;
};

// All bits where the two differ, and otherwise none.
template <class D, class T>
HWY_INLINE hn::Vec<D> bits_if_different(D d, T a, T b) {
  const hn::RebindToSigned<D> integers;
  return hn::BitCast(d, hn::Set(integers, a != b ? -1 : 0));
}

template <EdgeTerm kTerm, Into kInto, class S, class T>
void combine(const EdgeTerms<T>& shared, const BlockRows<T>& shared_out) {
  const EdgeTerms<T> terms = shared;
  const BlockRows<T> out = shared_out;
  const Prefetches<T> prefetches(shared);
  const typename S::D d;
  const int64_t channels = S::channels(terms.channels);
  const int64_t pitch = kInto == Into::kRow ? channels : round_up(channels, lane_count(Tag<T>()));
  const auto slope = hn::Set(d, terms.slope);
  const auto kept = bits_if_different(d, terms.slope, T{0});
  for (int64_t p = 0; p < terms.count; ++p) {
    prefetches.after(p);
    const Edge<kTerm, S> edge(terms, p);
    const T* weights = terms.weights + p * terms.pitch;
    T* head = out.at(p);
    for (int64_t h = 0; h < terms.heads; ++h, head += pitch) {
      const auto weight = hn::Set(d, weights[h]);
      for_each_vector(d, channels, [&](int64_t c, int64_t count, auto partial) HWY_ATTR {
        const auto term =
            edge.template unweighted<partial>(h * channels + c, count, weight, slope, kept);
        if constexpr (kInto == Into::kRow) {
          store<partial>(hn::Mul(weight, term), d, head + c, count);
        } else if constexpr (kInto == Into::kMaximum) {
          const auto message = hn::Mul(weight, term);
          const auto known = hn::LoadU(d, head + c);
          const auto wins = hn::Or(hn::Gt(message, known), hn::IsNaN(message));
          hn::StoreU(hn::IfThenElse(wins, message, known), d, head + c);
        } else if constexpr (kTerm == EdgeTerm::kTie) {
          hn::StoreU(hn::Add(term, hn::LoadU(d, head + c)), d, head + c);
        } else {
          hn::StoreU(hn::MulAdd(weight, term, hn::LoadU(d, head + c)), d, head + c);
        }
      });
    }
  }
}

// For rows of one vector, such as GAT's scores. A sum stays in a register, which is cleared where
// the node changes.
template <EdgeTerm kTerm, Into kInto, class D, bool kPartial, class T>
void combine_narrow(const EdgeTerms<T>& shared, const BlockRows<T>& shared_out) {
  const EdgeTerms<T> terms = shared;
  const BlockRows<T> out = shared_out;
  const D d;
  const auto slope = hn::Set(d, terms.slope);
  const auto kept = bits_if_different(d, terms.slope, T{0});
  auto sum = hn::Zero(d);
  for (int64_t p = 0, last = 0; p < terms.count; last = p++) {
    if (terms.far_count > 0) prefetch(terms.far[0].at(p + kNarrowEdgesAhead));
    if (terms.far_count > 1) prefetch(terms.far[1].at(p + kNarrowEdgesAhead));
    const auto weight = hn::Set(d, terms.weights[p * terms.pitch]);
    const auto term = Edge<kTerm, Shape<D, 1>>(terms, p).template unweighted<kPartial>(
        0, terms.channels, weight, slope, kept);
    if constexpr (kInto == Into::kRow) {
      store<kPartial>(hn::Mul(weight, term), d, out.at(p), terms.channels);
    } else {
      const auto is_new = bits_if_different(d, out.numbers[p], out.numbers[last]);
      sum = hn::MulAdd(weight, term, hn::AndNot(is_new, sum));
      hn::StoreU(sum, d, out.at(p));
    }
  }
}

// Four edges at a time. The last four may repeat one.
template <EdgeTerm kTerm, class S, class T>
void dot_edges(const EdgeTerms<T>& shared, T* out, int64_t pitch) {
  const EdgeTerms<T> terms = shared;
  const Prefetches<T> prefetches(shared);
  const typename S::D d;
  const int64_t channels = S::channels(terms.channels);
  const auto slope = hn::Set(d, terms.slope);
  const auto kept = bits_if_different(d, terms.slope, T{0});
  for (int64_t p = 0; p < terms.count; p += 4) {
    int64_t places[4];
    for (int64_t i = 0; i < 4; ++i) {
      places[i] = std::min(p + i, terms.count - 1);
      prefetches.after(places[i]);
    }
    const Edge<kTerm, S> edges[] = {
        {terms, places[0]}, {terms, places[1]}, {terms, places[2]}, {terms, places[3]}};
    for (int64_t h = 0; h < terms.heads; ++h) {
      auto s0 = hn::Zero(d);
      auto s1 = s0;
      auto s2 = s0;
      auto s3 = s0;
      for_each_vector(d, channels, [&](int64_t c, int64_t count, auto partial) HWY_ATTR {
        const int64_t j = h * channels + c;
        const auto add = [&](int i, auto sum) HWY_ATTR {
          const T weight =
              kTerm == EdgeTerm::kWinner ? terms.weights[places[i] * terms.pitch + h] : 1;
          const auto term = edges[i].template unweighted<partial>(j, count, hn::Set(d, weight),
                                                                  slope, kept, true);
          return hn::MulAdd(load<partial>(d, edges[i].query() + j, count), term, sum);
        };
        s0 = add(0, s0);
        s1 = add(1, s1);
        s2 = add(2, s2);
        s3 = add(3, s3);
      });
      T sums[4];
      store_sums(d, s0, s1, s2, s3, sums);
      for (int i = 0; i < 4; ++i) out[places[i] * pitch + h] = sums[i];
    }
  }
}

template <class T>
using AnyShape = Shape<Tag<T>, 0, 2>;

// float32 has loops of its own for the usual shapes.
template <EdgeTerm kTerm, class T, class Run>
HWY_INLINE void with_shape(const EdgeTerms<T>& terms, const Run& run) {
  if constexpr (sizeof(T) == 4) {
    using Eight = hn::CappedTag<T, 8>;
    if (terms.addend_count < 2) {
      if (terms.channels == lane_count(Eight())) return run(Shape<Eight, 1>());
      if constexpr (hn::MaxLanes(Tag<T>()) > 8) {
        if (terms.channels == lane_count(Tag<T>())) return run(Shape<Tag<T>, 1>());
      }
      if (terms.channels == 2 * lane_count(Tag<T>())) return run(Shape<Tag<T>, 2>());
      if constexpr (kTerm != EdgeTerm::kPlain) return run(Shape<Tag<T>, 0>());
    }
  }
  run(AnyShape<T>());
}

template <EdgeTerm kTerm, Into kInto, class T>
void combine_usual(const EdgeTerms<T>& terms, const BlockRows<T>& out) {
  if constexpr (sizeof(T) == 4 && kTerm != EdgeTerm::kPlain) {
    using One = hn::CappedTag<T, 1>;
    using Four = hn::CappedTag<T, 4>;
    if (terms.heads == 1 && terms.addend_count < 2 && terms.channels <= lane_count(Tag<T>())) {
      if (terms.channels == 1) return combine_narrow<kTerm, kInto, One, false>(terms, out);
      if (terms.channels == lane_count(Four()))
        return combine_narrow<kTerm, kInto, Four, false>(terms, out);
      return combine_narrow<kTerm, kInto, Tag<T>, true>(terms, out);
    }
  }
  if constexpr (kInto == Into::kRow) {
    terms.addend_count < 2 ? combine<kTerm, kInto, Shape<Tag<T>, 0>>(terms, out)
                           : combine<kTerm, kInto, AnyShape<T>>(terms, out);
  } else {
    with_shape<kTerm>(terms, [&]<class S>(S) HWY_ATTR { combine<kTerm, kInto, S>(terms, out); });
  }
}

template <class T>
void add(EdgeTerm term, const EdgeTerms<T>& terms, const BlockRows<T>& out) {
  using enum EdgeTerm;
  if (term == kPlain) return combine_usual<kPlain, Into::kSum>(terms, out);
  if (term == kMessage) return combine_usual<kMessage, Into::kSum>(terms, out);
  if (term == kSlope) return combine_usual<kSlope, Into::kSum>(terms, out);
  if (terms.addend_count == 0 && terms.slope == 1) {
    if (term == kTie) return combine<kTie, Into::kSum, Shape<Tag<T>, 0, 0>>(terms, out);
    return combine<kWinner, Into::kSum, Shape<Tag<T>, 0, 0>>(terms, out);
  }
  if (term == kTie) return combine<kTie, Into::kSum, AnyShape<T>>(terms, out);
  combine<kWinner, Into::kSum, AnyShape<T>>(terms, out);
}

template <class T>
void take_maximum(EdgeTerm term, const EdgeTerms<T>& terms, const BlockRows<T>& out) {
  using enum EdgeTerm;
  if (term == kPlain) return combine<kPlain, Into::kMaximum, AnyShape<T>>(terms, out);
  combine<kMessage, Into::kMaximum, AnyShape<T>>(terms, out);
}

template <class T>
void store_terms(EdgeTerm term, const EdgeTerms<T>& terms, const BlockRows<T>& out) {
  using enum EdgeTerm;
  if (term == kPlain) return combine_usual<kPlain, Into::kRow>(terms, out);
  if (term == kMessage) return combine_usual<kMessage, Into::kRow>(terms, out);
  if (term == kSlope) return combine_usual<kSlope, Into::kRow>(terms, out);
  combine<kWinner, Into::kRow, AnyShape<T>>(terms, out);
}

template <class T>
void dots(EdgeTerm term, const EdgeTerms<T>& terms, T* out, int64_t pitch) {
  using enum EdgeTerm;
  if (term == kWinner) return dot_edges<kWinner, AnyShape<T>>(terms, out, pitch);
  if (term == kPlain) {
    return with_shape<kPlain>(
        terms, [&]<class S>(S) HWY_ATTR { dot_edges<kPlain, S>(terms, out, pitch); });
  }
  with_shape<kMessage>(terms,
                       [&]<class S>(S) HWY_ATTR { dot_edges<kMessage, S>(terms, out, pitch); });
}

// Tiles of four edges by two vectors. The last may repeat an edge or a vector.
template <class T>
void project(const EdgeRows<const T>& features, int64_t count, int64_t depth, const T* factors,
             int64_t width, T* out) {
  const Tag<T> d;
  for (int64_t p = 0; p < count; p += 4) {
    int64_t places[4];
    const T* rows[4];
    for (int64_t i = 0; i < 4; ++i) {
      places[i] = std::min(p + i, count - 1);
      rows[i] = features.at(places[i]);
      prefetch(features.at(places[i] + kEdgesAhead));
    }
    for (int64_t left = 0; left < width; left += 2 * lane_count(d)) {
      const int64_t right = std::min(left + lane_count(d), width - lane_count(d));
      [&]<size_t... kIndex>(std::index_sequence<kIndex...>, auto... sum) HWY_ATTR {
        for (int64_t k = 0; k < depth; ++k) {
          const auto first = hn::LoadU(d, factors + k * width + left);
          const auto second = hn::LoadU(d, factors + k * width + right);
          ((sum =
                hn::MulAdd(hn::Set(d, rows[kIndex / 2][k]), kIndex % 2 == 0 ? first : second, sum)),
           ...);
        }
        (hn::StoreU(sum, d, out + places[kIndex / 2] * width + (kIndex % 2 == 0 ? left : right)),
         ...);
      }(std::make_index_sequence<8>(), hn::Zero(d), hn::Zero(d), hn::Zero(d), hn::Zero(d),
        hn::Zero(d), hn::Zero(d), hn::Zero(d), hn::Zero(d));
    }
  }
}

template <class T>
void add_rows(const Matrix<const T>& addend, const Matrix<T>& sums) {
  const Tag<T> d;
  for (int64_t i = 0; i < sums.rows; ++i) {
    const T* from = addend.at(i, 0);
    T* to = sums.at(i, 0);
    for_each_vector(d, sums.cols, [&](int64_t j, int64_t count, auto partial) HWY_ATTR {
      store<partial>(hn::Add(load<partial>(d, to + j, count), load<partial>(d, from + j, count)), d,
                     to + j, count);
    });
  }
}

template <class T>
using Few = hn::CappedTag<T, kScoreBytes / sizeof(T)>;

// Calls step(place among the scores, place among the nodes' rows) for each short vector.
template <class T, class Step>
HWY_INLINE void for_each_score(const EdgeScores<T>& shared, const Step& step) {
  const EdgeScores<T> s = shared;
  for (int64_t h = 0; h < s.pitch; h += lane_count(Few<T>())) {
    for (int64_t p = 0; p < s.count; ++p)
      step(p * s.pitch + h, (s.nodes[p] - s.first_node) * s.pitch + h);
  }
}

// Leaves in each node's row the last of so_far = step(place, so_far), from `start` on.
template <class T, class Step>
HWY_INLINE void fold_by_node(const EdgeScores<T>& shared, int64_t nodes, T start, T* rows,
                             const Step& step) {
  const EdgeScores<T> s = shared;
  const Few<T> few;
  const auto first = hn::Set(few, start);
  std::fill_n(rows, nodes * s.pitch, start);
  for (int64_t h = 0; h < s.pitch; h += lane_count(few)) {
    auto so_far = first;
    for (int64_t p = 0, last = 0; p < s.count; last = p++) {
      const auto is_new = bits_if_different(few, s.nodes[p], s.nodes[last]);
      so_far = step(p * s.pitch + h, hn::Or(hn::AndNot(is_new, so_far), hn::And(is_new, first)));
      hn::StoreU(so_far, few, rows + (s.nodes[p] - s.first_node) * s.pitch + h);
    }
  }
}

template <class T, class Change>
HWY_INLINE void change_all(T* values, int64_t count, const Change& change) {
  const Tag<T> d;
  for (int64_t i = 0; i < count; i += lane_count(d))
    store_some(change(load_some(d, values + i, count - i)), d, values + i, count - i);
}

// A node whose scores are all minus infinity has the lowest number for its peak, and a total of 0.
template <class T>
void softmax(const EdgeScores<T>& s, int64_t nodes, T scale, T* peaks, T* totals, bool are_known) {
  const Few<T> few;
  const Tag<T> d;
  T* const scores = s.values;
  const auto at = [&](const T* place) HWY_ATTR { return hn::LoadU(few, place); };
  if (scale != 1)
    change_all(scores, s.count * s.pitch,
               [&](auto x) HWY_ATTR { return hn::Mul(x, hn::Set(d, scale)); });
  if (!are_known) {
    fold_by_node(s, nodes, std::numeric_limits<T>::lowest(), peaks,
                 [&](int64_t i, auto peak) HWY_ATTR { return hn::Max(at(scores + i), peak); });
  }
  for_each_score(s, [&](int64_t i, int64_t own) HWY_ATTR {
    hn::StoreU(hn::Sub(at(scores + i), at(peaks + own)), few, scores + i);
  });
  change_all(scores, s.count * s.pitch,
             [&](auto x) HWY_ATTR { return math::exp_of_nonpositive(d, x); });
  if (!are_known) {
    fold_by_node(s, nodes, T{0}, totals,
                 [&](int64_t i, auto total) HWY_ATTR { return hn::Add(at(scores + i), total); });
  }
  for_each_score(s, [&](int64_t i, int64_t own) HWY_ATTR {
    hn::StoreU(hn::Div(at(scores + i), at(totals + own)), few, scores + i);
  });
}

template <class T>
void softmax_slopes(const EdgeScores<T>& s, int64_t nodes, T scale, T* pulls, T* means,
                    bool are_known) {
  const Few<T> few;
  const T* const weights = s.values;
  const auto at = [&](const T* place) HWY_ATTR { return hn::LoadU(few, place); };
  if (!are_known) {
    fold_by_node(s, nodes, T{0}, means, [&](int64_t i, auto mean) HWY_ATTR {
      return hn::Add(hn::Mul(at(weights + i), at(pulls + i)), mean);
    });
  }
  for_each_score(s, [&](int64_t i, int64_t own) HWY_ATTR {
    const auto factor = hn::Mul(at(weights + i), hn::Set(few, scale));
    hn::StoreU(hn::Mul(factor, hn::Sub(at(pulls + i), at(means + own))), few, pulls + i);
  });
}

template <class T>
const GraphKernels<T>& kernels() {
  static const GraphKernels<T> all = {lane_count(Tag<T>()), add<T>,     take_maximum<T>,
                                      store_terms<T>,       dots<T>,    project<T>,
                                      add_rows<T>,          softmax<T>, softmax_slopes<T>};
  return all;
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

template <class T>
const GraphKernels<T>& graph_kernels(Isa isa) {
  return FERRULE_FOR_ISA(isa, kernels<T>)();
}

template const GraphKernels<float>& graph_kernels(Isa);
template const GraphKernels<double>& graph_kernels(Isa);

}  // namespace ferrule::impl
#endif
