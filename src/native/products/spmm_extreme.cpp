// The maximum or minimum of each row's products, with a strip of the leaders in registers. A
// minimum is the maximum of the negated products. The gradient finds the winners again. Its
// workspace: an integer for each element of the result, and a float64 sum for each of the gradient.
#include "generated/products.h"
#include "native/products/products.h"
#include "native/sparse/rows.h"
#include "native/sparse/sets.h"
#include "native/targets.h"
#include "ops/products/matmul.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/products/spmm_extreme.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

template <class T, class Index>
struct Contest {
  Csr<Index> a;
  const T* values;
  Matrix<const T> x;
  T sign;
};

// Two vectors of a row's leaders from column j on, or with kPartial `count` lanes of one. Writes
// the extremes, or with integers for Out how far into the row each winner is.
template <bool kPartial, class T, class Index, class Out>
HWY_INLINE void lead(const Contest<T, Index>& c, int64_t row, int64_t j, int64_t count, Out* out) {
  const Tag<T> d;
  const hn::RebindToSigned<Tag<T>> integers;
  const int64_t first = c.a.indptr[row];
  const auto product = [&](int64_t e, int64_t offset) HWY_ATTR {
    return hn::Mul(
        hn::Set(d, c.sign * c.values[e]),
        load<kPartial>(d, c.x.data + c.a.indices[e] * c.x.row_stride + j + offset, count));
  };
  const int64_t second = kPartial ? 0 : lane_count(d);
  auto low = product(first, 0);
  auto high = product(first, second);
  auto low_winner = hn::Zero(integers);
  auto high_winner = low_winner;
  for (int64_t e = first + 1; e < c.a.indptr[row + 1]; ++e) {
    poll_if_long(e);
    const auto challenge = [&](auto& leader, auto& winner, int64_t offset) HWY_ATTR {
      const auto rival = product(e, offset);
      const auto beats = hn::AndNot(hn::Le(rival, leader), hn::Eq(leader, leader));
      leader = hn::IfThenElse(beats, rival, leader);
      winner =
          hn::IfThenElse(hn::RebindMask(integers, beats),
                         hn::Set(integers, static_cast<hwy::MakeSigned<T>>(e - first)), winner);
    };
    challenge(low, low_winner, 0);
    if (!kPartial) challenge(high, high_winner, second);
  }
  if constexpr (std::is_integral_v<Out>) {
    store<kPartial>(low_winner, integers, out + j, count);
    if (!kPartial) hn::StoreU(high_winner, integers, out + j + second);
  } else {
    store<kPartial>(hn::Mul(low, hn::Set(d, c.sign)), d, out + j, count);
    if (!kPartial) hn::StoreU(hn::Mul(high, hn::Set(d, c.sign)), d, out + j + second);
  }
}

template <class T, class Index, class Out>
void lead_rows(const Contest<T, Index> c, int64_t row, int64_t end, Out* result) {
  const int64_t lanes = lane_count(Tag<T>());
  for (const int64_t n = c.x.cols; row < end; ++row) {
    Out* out = result + row * n;
    if (c.a.row_length(row) == 0) {
      std::fill_n(out, n, Out{0});
      continue;
    }
    int64_t j = 0;
    for (; j + 2 * lanes <= n; j += 2 * lanes) lead<false>(c, row, j, lanes, out);
    for (; j < n; j += lanes) lead<true>(c, row, j, std::min(lanes, n - j), out);
  }
}

// Calls body(contest, threads).
template <class Body>
void with_contest(const Context& context, const View& a, const View& x, bool is_max,
                  const Body& body) {
  const Array values = contiguous(context, a);
  const Array rows = with_contiguous_rows(context, x);
  with_types(a, [&]<class T, class Index>(T, const Csr<Index>& csr) {
    body(Contest<T, Index>{csr, values.as<T>(), Matrix<const T>::of(rows), is_max ? T{1} : T{-1}},
         threads_for(context, product_cycles(a, x.shape[1])));
  });
}

void extremes(const Context& context, const View& a, const View& x, bool is_max, const View& y) {
  with_contest(context, a, x, is_max,
               [&]<class T, class Index>(const Contest<T, Index>& c, Threads threads) {
                 parallel_rows(threads, c.a, [&](int64_t begin, int64_t end, int) {
                   lead_rows(c, begin, end, y.as<T>());
                 });
               });
}

// Each thread owns rows of A's gradient, or columns of X's, so a sum's order is fixed.
template <class T, class Index>
void route(const Contest<T, Index>& c, Threads threads, const Matrix<const T>& g,
           const View& result) {
  const int64_t n = g.cols;
  const Buffer<hwy::MakeSigned<T>> winners(g.rows * n);
  const Buffer<double> sums(result.size(), 0.0);
  parallel_rows(threads, c.a, [&](int64_t begin, int64_t end, int) {
    lead_rows(c, begin, end, winners.data());
    for (int64_t i = begin; result.is_sparse() && i < end; ++i) {
      for (int64_t j = 0; c.a.row_length(i) > 0 && j < n; ++j) {
        const int64_t e = c.a.indptr[i] + int64_t{winners[i * n + j]};
        sums[e] += double{*g.at(i, j)} * *c.x.at(c.a.indices[e], j);
      }
    }
  });
  const int64_t parts = result.is_sparse() ? 0 : std::clamp<int64_t>(n / 8, 1, threads);
  parallel_for(threads, parts, [&](int64_t part, int) {
    const int64_t first = part_start(n, parts, part);
    const int64_t last = part_start(n, parts, part + 1);
    for (int64_t i = 0; i < g.rows; ++i) {
      if (i % 64 == 0) poll(64 * 10 * static_cast<double>(last - first));
      for (int64_t j = first; c.a.row_length(i) > 0 && j < last; ++j) {
        const int64_t e = c.a.indptr[i] + int64_t{winners[i * n + j]};
        sums[c.a.indices[e] * n + j] += double{*g.at(i, j)} * c.values[e];
      }
    }
  });
  polled_for(0, sums.size(), 2, [&](int64_t i) { result.as<T>()[i] = static_cast<T>(sums[i]); });
}

void gradient(const Call& call) {
  const Batch batch = broadcast_batches(call);
  const std::array<View, 4> views = {batch.broadcast(call.inputs[0]),
                                     batch.broadcast(call.inputs[1]), call.inputs[2], call.result};
  for_each_set(
      call.context, batch.sets, product_cycles(views[0], views[1].shape.back()), views,
      [&](const Context& context, const View& a, const View& x, const View& g, const View& result) {
        const Array cotangent = joined(context, g);
        with_contest(context, a.with_pattern(&a.pattern->block_diagonal()), joined(context, x),
                     reduction_of_spmm(call) == "max",
                     [&]<class T, class Index>(const Contest<T, Index>& c, Threads threads) {
                       route(c, threads, Matrix<const T>::of(cotangent), result);
                     });
      });
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

void extreme_products(const Context& context, const View& a, const View& x, bool is_max,
                      const View& y) {
  FERRULE_FOR_ISA(context.isa, extremes)(context, a, x, is_max, y);
}

const Kernel native::spmm_extreme_gradient = {
    .decline = [](const Call& call) -> std::string {
      return call.inputs[0].pattern->longest_row() > INT32_MAX ? "a row has 2^31 entries or more"
                                                               : "";
    },
    .run = FERRULE_RUN_FOR_ISA(gradient)};

}  // namespace ferrule::impl
#endif
