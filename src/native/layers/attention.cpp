// Attention, a block of queries at a time: their scores against all the keys that they see, the
// softmax, and the product with the values. The gradient computes each block's weights again, so
// nothing is kept from the forward pass. Workspace for each thread: one or two blocks of scores,
// and the packed keys and values of one item. Items that share those add to one gradient, which is
// summed in parts if there are few such gradients.
#include "ops/layers/attention.h"

#include <limits>
#include <utility>
#include <vector>

#include "core/threads.h"
#include "generated/layers.h"
#include "generated/reductions.h"
#include "native/elementwise/dropout.h"
#include "native/layers/layout.h"
#include "native/layers/scores.h"
#include "native/movement/copy.h"
#include "native/products/long_sum.h"
#include "native/products/packed_matrix.h"

namespace ferrule::impl {
namespace {

// Chosen on Zen 3 with bench/run --op dense-attention.
constexpr int64_t kBlockQueries = 96;
constexpr int64_t kCopiedKeys = 48;
constexpr int64_t kShortRow = 1024;  // Of scores: a block of such rows needs no poll.

int64_t block_queries(const Attention& a) {
  return equal_block(a.queries,
                     a.is_causal && a.keys < 8 * kBlockQueries ? kBlockQueries / 2 : kBlockQueries,
                     kTileRows);
}

// The right operand of a product: packed, unless it meets too few rows to repay that.
template <class T>
class Factor {
 public:
  Factor(Isa isa, int64_t rows, int64_t cols, bool may_skip_packing)
      : isa_(isa), packed_(isa, rows, cols), may_skip_packing_(may_skip_packing) {}

  void set(const Matrix<const T>& b) {
    is_packed_ = !may_skip_packing_ || (b.row_stride != 1 && b.col_stride != 1);
    if (is_packed_ && memory_.data() == nullptr) memory_ = Buffer<T>(packed_.size());
    if (is_packed_ && (b.data != b_.data || b.rows != b_.rows)) packed_.at(memory_.data()).pack(b);
    b_ = b;
  }

  // With as many of its rows and columns as a and c need. The rows of both are contiguous.
  void multiply(const Matrix<const T>& a, const Matrix<T>& c) const {
    for (int64_t i = 0; a.cols == 0 && i < c.rows; ++i) std::fill_n(c.at(i, 0), c.cols, T{0});
    if (is_packed_) return packed_.at(memory_.data()).multiply(a, c);
    LongSum<T> sum(c);
    for (int64_t k = 0; k < a.cols; k += kDepthBlock) {
      sum.expect();
      const Matrix<const T> some = a.block(0, k, a.rows, std::min(kDepthBlock, a.cols - k));
      multiply_unpacked(some, b_.block(k, 0, some.cols, c.cols), c, k > 0);
    }
    sum.finish();
  }

 private:
  void multiply_unpacked(const Matrix<const T>& a, const Matrix<const T>& b, const Matrix<T>& c,
                         bool accumulate) const {
    const GemmKernels<T>& kernels = gemm_kernels<T>(isa_);
    polled_pieces(0, c.cols, static_cast<double>(a.cols), [&](int64_t first, int64_t last) {
      const Matrix<const T> from = b.block(0, first, b.rows, last - first);
      const Matrix<T> to = c.block(0, first, c.rows, last - first);
      if (b.col_stride != 1)
        return kernels.dots(from.transposed(), a.transposed(), to.transposed(), accumulate);
      kernels.tiles({a, to, from.data, b.row_stride, packed_.panel(), accumulate, false});
    });
  }

  Isa isa_;
  PackedMatrix<T> packed_;
  bool may_skip_packing_;
  bool is_packed_ = false;
  Buffer<T> memory_;
  Matrix<const T> b_ = {};
};

// What one thread needs for blocks of queries.
template <class T>
class Attender {
 public:
  Attender(Isa isa, const Attention& a)
      : isa_(isa),
        a_(a),
        kernels_(score_kernels<T>(isa)),
        mask_(a.mask.is_absent() ? a.mask : a.like_scores(a.mask)),
        width_(a.q.shape.back()),
        value_width_(a.v.shape.back()),
        block_(std::min(block_queries(a), a.queries)),
        stride_(spread_stride<T>(a.keys)),
        key_columns_(isa, width_, a.keys, a.queries <= 3),
        value_columns_(isa, value_width_, a.keys, a.queries <= 3),
        rows_(isa, a.keys, a.cotangent == nullptr ? value_width_ : width_, a.queries <= kTileRows),
        scores_((a.cotangent == nullptr ? 1 : 2) * block_ * stride_),
        queries_(block_ * width_),
        columns_(a.cotangent == nullptr ? 0 : block_ * kCopiedKeys),
        packed_(a.cotangent == nullptr
                    ? 0
                    : PackedMatrix<T>(isa, block_, std::max(width_, value_width_)).size()) {}

  void attend(int64_t item, Span queries, const View& result) {
    turn_to(item);
    const Matrix<T> weights = weigh(queries);
    drop(weights, queries);
    rows_.multiply(weights, block_of<T>(result, queries));
  }

  // Adds to dk and dv.
  void differentiate(int64_t item, Span queries, const View& dq, const Matrix<T>& dk,
                     const Matrix<T>& dv) {
    const Matrix<T> slopes = find_slopes(item, queries);
    const Matrix<T> to = block_of<T>(dq, queries);
    rows_.multiply(slopes, to);
    scale(to);
    const auto add = [&](const Matrix<T>& factors, const Matrix<const T>& rows,
                         const Matrix<T>& sums) {
      const PackedMatrix<T> b(isa_, rows.rows, rows.cols, packed_.data());
      b.pack(rows);
      // Long rows of scores lie on too many pages to be read down their columns.
      const int64_t step = factors.cols <= 4 * kCopiedKeys ? factors.cols : kCopiedKeys;
      for (int64_t key = 0; key < factors.cols; key += step) {
        Matrix<T> some = factors.block(0, key, factors.rows, std::min(step, factors.cols - key));
        const Matrix<T> target = sums.block(key, 0, some.cols, sums.cols);
        Prefetcher upcoming(some.rows * some.cols * sums.cols);
        if (step < factors.cols) {
          const int64_t next = std::min(step, factors.cols - key - some.cols);
          upcoming.add(some.at(0, some.cols), next, some.rows, some.row_stride);
          upcoming.add(target.at(target.rows, 0), next * sums.cols);
          const auto copy = Matrix<T>::row_major(columns_.data(), some.rows, some.cols);
          copy_matrix<T>(isa_, some, copy);
          some = copy;
        }
        b.multiply(some.transposed(), target, true, 0, {}, &upcoming);
      }
    };
    add(slopes, Matrix<const T>::row_major(queries_.data(), slopes.rows, width_), dk);
    drop(slopes.moved(-block_ * stride_), queries);
    add(slopes.moved(-block_ * stride_), block_of<const T>(*a_.cotangent, queries), dv);
  }

  // The cotangent of the scores.
  Matrix<T> find_slopes(int64_t item, Span queries) {
    turn_to(item);
    const Matrix<T> weights = weigh(queries);
    const Matrix<T> slopes = weights.moved(block_ * stride_);
    value_columns_.multiply(block_of<const T>(*a_.cotangent, queries), slopes);
    drop(slopes, queries);
    for (int64_t i = 0; i < slopes.rows; ++i)
      kernels_.slopes(weights.at(i, 0), slopes.at(i, 0), slopes.cols);
    return slopes;
  }

 private:
  template <class U>
  Matrix<U> block_of(const View& tensor, Span rows) const {
    const auto whole = Matrix<U>::of(a_.item(tensor, item_));
    return whole.block(rows.begin, 0, rows.size(), whole.cols);
  }

  void drop(const Matrix<T>& rows, Span queries) const {
    if (!a_.dropout) return;
    for (int64_t i = 0; i < rows.rows; ++i)
      drop_elements(isa_, *a_.dropout, a_.position(item_, queries.begin + i), rows.cols,
                    rows.at(i, 0));
  }

  // Its rows are contiguous.
  void scale(const Matrix<T>& x) const {
    const auto factor = static_cast<T>(a_.scale);
    for (int64_t i = 0; i < x.rows; ++i) {
      for (T& element : std::span(x.at(i, 0), static_cast<size_t>(x.cols))) element *= factor;
    }
  }

  bool is_finite(const View& tensor) const {
    const auto x = Matrix<const T>::of(a_.item(tensor, item_));
    for (int64_t i = 0; x.cols > 0 && i < x.rows; ++i) {
      if (!kernels_.is_finite(x.at(i, 0), x.col_stride, x.cols)) return false;
    }
    return true;
  }

  void turn_to(int64_t item) {
    if (std::exchange(item_, item) == item) return;
    const auto k = Matrix<const T>::of(a_.item(a_.k, item));
    const auto v = Matrix<const T>::of(a_.item(a_.v, item));
    key_columns_.set(k.transposed());
    rows_.set(a_.cotangent == nullptr ? v : k);
    if (a_.cotangent != nullptr) value_columns_.set(v.transposed());
    // Keys that a whole block does not see can be left out, unless their zero weights would meet
    // something that is not finite.
    skips_ = a_.is_causal && a_.queries > block_ && is_finite(a_.v);
    if (skips_ && a_.cotangent != nullptr) {
      skips_ = (mask_.is_absent() || mask_.dtype == DType::kBool) && is_finite(a_.q) &&
               is_finite(a_.k) && is_finite(*a_.cotangent);
    }
  }

  // Leaves the scaled queries in queries_.
  Matrix<T> weigh(Span queries) {
    const auto scaled = Matrix<T>::row_major(queries_.data(), queries.size(), width_);
    copy_matrix(isa_, block_of<const T>(a_.q, queries), scaled);
    scale(scaled);
    const Matrix<T> scores = {scores_.data(), queries.size(),
                              skips_ ? a_.visible(queries.end - 1) : a_.keys, stride_, 1};
    if (scores.cols == 0) return scores;
    key_columns_.multiply(scaled, scores);
    const auto each_row = [&](const auto& mask, const auto& apply_mask) {
      for (int64_t i = 0; i < scores.rows; ++i) {
        if (scores.cols > kShortRow) poll(static_cast<double>(scores.cols));
        T* row = scores.at(i, 0);
        if (mask.data != nullptr) apply_mask(mask.at(i, 0), mask.col_stride, row, scores.cols);
        if (a_.is_causal)
          std::fill(row + a_.visible(queries.begin + i), row + scores.cols,
                    -std::numeric_limits<T>::infinity());
        kernels_.softmax(row, scores.cols);
      }
    };
    if (mask_.dtype == DType::kBool) {
      each_row(block_of<const uint8_t>(mask_, queries), kernels_.hide);
    } else {
      each_row(mask_.is_absent() ? Matrix<const T>{} : block_of<const T>(mask_, queries),
               kernels_.add);
    }
    return scores;
  }

  Isa isa_;
  const Attention& a_;
  const ScoreKernels<T>& kernels_;
  View mask_;
  int64_t width_;
  int64_t value_width_;
  int64_t block_;
  int64_t stride_;
  Factor<T> key_columns_;
  Factor<T> value_columns_;
  Factor<T> rows_;  // The values, or for a gradient the keys.
  Buffer<T> scores_;
  Buffer<T> queries_;
  Buffer<T> columns_;
  Buffer<T> packed_;
  int64_t item_ = -1;
  bool skips_ = false;
};

// Calls body(attender, task) on the threads that the call deserves.
template <class T, class Body>
void for_each_task(const Context& context, const Attention& a, int64_t tasks, const Body& body) {
  const double cycles = static_cast<double>(product(a.batch)) * static_cast<double>(a.queries + 8) *
                        static_cast<double>(a.keys) *
                        static_cast<double>(a.q.shape.back() + a.v.shape.back() + 32) / 16;
  const Threads threads = threads_for(context, cycles).at_most(tasks);
  std::vector<Attender<T>> attenders;
  attenders.reserve(static_cast<size_t>(threads));
  for (int i = 0; i < threads; ++i) attenders.emplace_back(context.isa, a);
  parallel_for(threads, tasks, [&](int64_t task, int worker) {
    body(attenders[static_cast<size_t>(worker)], task);
  });
}

Span queries_of(const Attention& a, int64_t block) {
  return {block * block_queries(a), std::min((block + 1) * block_queries(a), a.queries)};
}

template <class T>
void attend(const Call& call, const Attention& a) {
  const int64_t blocks = divide_up(a.queries, block_queries(a));
  const bool has_rows = Matrix<T>::of(call.result).has_contiguous_rows();
  const Array result =
      has_rows ? Array(View(call.result)) : Array::dense(call.result.dtype, call.result.shape);
  for_each_task<T>(call.context, a, product(a.batch) * blocks,
                   [&](Attender<T>& attender, int64_t task) {
                     attender.attend(task / blocks, queries_of(a, task % blocks), result);
                   });
  if (!has_rows) copy_view(call.context, result, call.result);
}

template <class T>
void differentiate_operands(const Call& call, const Attention& a) {
  const Sharing keys(a.batch, a.key_batch);
  const int64_t blocks = divide_up(a.queries, block_queries(a));
  // A part has gradients of its own, so it takes two blocks' worth of queries unless those are
  // small.
  constexpr int64_t kSmallElements = 1 << 20;
  const int64_t elements = call.later_results[0].size() + call.later_results[1].size();
  const int64_t by_sharers = std::min(
      keys.sharers(),
      std::max(keys.sharers() * a.queries / (2 * kBlockQueries), kSmallElements / (elements + 1)));
  const int64_t parts =
      std::min(divide_up(8, keys.matrices()), std::max({blocks / 2, by_sharers, int64_t{1}}));
  std::array<Array, 2> sums;
  for (size_t i = 0; i < 2; ++i) {
    const View& whole = call.later_results[i];
    const Dims shape = {keys.matrices(), parts, a.keys, whole.shape.back()};
    sums[i] = parts == 1 ? Array(View::row_major(whole.data, whole.dtype, shape))
                         : Array::dense(whole.dtype, shape);
  }
  for_each_task<T>(
      call.context, a, keys.matrices() * parts, [&](Attender<T>& attender, int64_t task) {
        const auto cleared = [&](const View& all) {
          const int64_t size = a.keys * all.shape.back();
          T* const first = all.as<T>() + task * size;
          polled_pieces(0, size, 1,
                        [&](int64_t i, int64_t end) { std::fill(first + i, first + end, T{0}); });
          return Matrix<T>::row_major(first, a.keys, all.shape.back());
        };
        const Matrix<T> dk = cleared(sums[0]);
        const Matrix<T> dv = cleared(sums[1]);
        std::array totals = {LongSum<T>(dk), LongSum<T>(dv)};
        // The parts take turns, since causal blocks grow.
        for (int64_t step = task % parts; step < keys.sharers() * blocks; step += parts) {
          for (LongSum<T>& total : totals) total.expect();
          attender.differentiate(keys.item(task / parts, step / blocks),
                                 queries_of(a, step % blocks), call.result, dk, dv);
        }
        for (const LongSum<T>& total : totals) total.finish();
      });
  for (size_t i = 0; parts > 1 && i < 2; ++i) {
    const View& whole = call.later_results[i];
    apply_into(View::row_major(whole.data, whole.dtype, sums[i].without_axis(1).shape),
               with_own_kernels(call.context), id::kSum, {sums[i]}, ReductionParams{.axis = 1});
  }
}

// A task owns some rows of one of the mask's matrices, and goes through the items that share it.
template <class T>
void differentiate_mask(const Call& call, const Attention& a) {
  const View sums = a.like_scores(call.result);
  const int leading = a.batch.size();
  const Sharing masks(a.batch, sums.axes(0, leading).distinct().shape);
  const int64_t blocks = divide_up(a.queries, block_queries(a));
  const bool has_one_row = sums.strides[leading] == 0;
  const int64_t bands = has_one_row ? 1 : blocks;
  for_each_task<T>(
      call.context, a, masks.matrices() * bands, [&](Attender<T>& attender, int64_t task) {
        const auto to = Matrix<T>::of(a.item(sums, masks.item(task / bands, 0)));
        const Span own = has_one_row ? Span{0, 1} : queries_of(a, task % bands);
        LongSum<T> total(to.block(own.begin, 0, own.size(), to.col_stride == 0 ? 1 : to.cols));
        for (int64_t sharer = 0; sharer < masks.sharers(); ++sharer) {
          for (int64_t block = task % bands; block < blocks; block += bands) {
            const Span queries = queries_of(a, block);
            const Matrix<T> slopes =
                attender.find_slopes(masks.item(task / bands, sharer), queries);
            total.expect(has_one_row ? slopes.rows : 1);
            for (int64_t i = 0; i < slopes.rows; ++i) {
              for (int64_t j = 0; j < slopes.cols; ++j)
                *to.at(queries.begin + i, j) += slopes.at(i, 0)[j];
            }
          }
        }
        total.finish();
      });
}

void run(const Call& call) {
  const Attention a(call);
  const bool has_no_scores = product(a.batch) == 0 || a.queries == 0 || a.keys == 0;
  const auto clear = [&](const View& result) {
    copy_view(call.context, scalar(result.dtype, 0), result);
  };
  if (has_no_scores || call.op.is_backward()) clear(call.result);
  if (has_no_scores) {
    std::ranges::for_each(call.later_results, clear);
    return;
  }
  with_float_type(a.q.dtype, [&]<class T>(T) {
    if (a.cotangent == nullptr) return attend<T>(call, a);
    !call.op.is_backward() ? differentiate_operands<T>(call, a) : differentiate_mask<T>(call, a);
  });
}

}  // namespace

const Kernel native::attention = {.run = run, .any_result_strides = true};
const Kernel native::attention_gradient = {.run = run};

}  // namespace ferrule::impl
