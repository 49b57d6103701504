// Sparse x sparse as a plan and a fill, and the division of its work.
#include "native/products/spgemm.h"

#include <algorithm>
#include <numeric>

#include "native/products/products.h"
#include "native/sparse/rows.h"
#include "native/sparse/sets.h"
#include "ops/products/matmul.h"

namespace ferrule::impl {
namespace {

// What a row costs besides its multiplications, in multiplications.
constexpr int64_t kRowWeight = 16;
// A heavy row has more than 1 / kHeavyShare of the work, and enough to be worth the threads'
// meeting.
constexpr int64_t kHeavyShare = 8;
constexpr int64_t kLeastHeavyWork = 32768;
constexpr int64_t kHeavyPieces = 8;

struct ProductPlan {
  ProductWork work;
  // B and the result on B's used columns; null if B is taken as it is.
  PatternRef narrow_b;
  PatternRef narrow_c;
};

// The pattern with relabel(column) for each column, which must keep their order.
template <class Relabel>
PatternRef relabelled(const Pattern& pattern, int64_t cols, const Relabel& relabel) {
  return with_csr(pattern, [&]<class Index>(const Csr<Index>& csr) {
    Buffer<Index> indptr(csr.rows + 1);
    Buffer<Index> indices(csr.nnz());
    std::copy_n(csr.indptr, csr.rows + 1, indptr.data());
    polled_for(0, csr.nnz(), 20,
               [&](int64_t e) { indices[e] = static_cast<Index>(relabel(csr.indices[e])); });
    return Pattern::make({pattern.extents().rows, cols, pattern.extents().items}, std::move(indptr),
                         std::move(indices));
  });
}

template <class Left, class Right>
std::vector<ProductWork::Task> split_row(const Left& a, const Right& b, int64_t row, int64_t work) {
  std::vector<ProductWork::Task> pieces;
  int64_t begin = a.indptr[row];
  int64_t done = 0;
  for (int64_t e = begin; e < a.indptr[row + 1]; ++e) {
    done += b.row_length(a.indices[e]);
    if (done == work || done >= part_start(work, kHeavyPieces, std::ssize(pieces) + 1)) {
      pieces.push_back({std::exchange(begin, e + 1), e + 1});
    }
    if (done == work) break;
  }
  return pieces;
}

}  // namespace

UsedColumns::UsedColumns(const Pattern& b) : cols_(b.cols()) {
  with_csr(b, [&](const auto& csr) { used_.assign(csr.indices, csr.indices + csr.nnz()); });
  polled_sort(std::ssize(used_), std::less(),
              [&](const auto& less) { std::ranges::sort(used_, less); });
  used_.erase(std::unique(used_.begin(), used_.end()), used_.end());
}

PatternRef UsedColumns::narrowed(const Pattern& pattern) const {
  return relabelled(pattern, std::ssize(used_) + 1, [&](int64_t column) {
    return std::ranges::lower_bound(used_, column) - used_.begin();
  });
}

PatternRef UsedColumns::widened(const Pattern& pattern) const {
  return relabelled(pattern, cols_, [&](int64_t rank) { return used_[static_cast<size_t>(rank)]; });
}

ProductWork::ProductWork(const Context& context, const Pattern& a, const Pattern& b)
    : before_row(a.rows() + 1) {
  with_csr(a, [&](const auto& left) {
    with_csr(b, [&](const auto& right) {
      before_row[0] = 0;
      const Threads counters =
          threads_for(context, static_cast<double>(2 * a.nnz() + 4 * a.rows()));
      parallel_rows(counters, left, [&](int64_t row, int64_t end, int) {
        for (; row < end; ++row) {
          int64_t work = 0;
          for (int64_t e = left.indptr[row]; e < left.indptr[row + 1]; ++e)
            work += right.row_length(left.indices[e]);
          before_row[row + 1] = work;
        }
      });
      std::partial_sum(before_row.begin(), before_row.end(), before_row.begin(), saturating_add);
      const int64_t heavy = std::max(total() / kHeavyShare, kLeastHeavyWork);
      const int64_t share =
          (total() / 4 + kRowWeight / 4 * a.rows()) / balanced_task_count(threads(context)) + 1;
      for (int64_t row = 0, begin = 0; row < a.rows(); ++row) {
        if (of_row(row) > heavy) {
          if (begin < row) tasks.push_back({begin, row});
          heavy_rows.push_back({row, split_row(left, right, row, of_row(row))});
          begin = row + 1;
        } else if (row + 1 == a.rows() ||
                   before_row[row + 1] - before_row[begin] + kRowWeight * (row + 1 - begin) >=
                       share) {
          tasks.push_back({std::exchange(begin, row + 1), row + 1});
        }
      }
    });
  });
}

Threads ProductWork::threads(const Context& context) const {
  return threads_for(
      context, static_cast<double>(total()) + static_cast<double>(kRowWeight * before_row.size()));
}

void plan_sparse_product(Call& call) {
  const Batch batch{{}, call.result_extents.items};
  const PatternRef left = stacked_like(*call.inputs[0].pattern, batch);
  const PatternRef right = stacked_like(*call.inputs[1].pattern, batch);
  const Pattern& a = left->block_diagonal();
  const Pattern& b = *right;
  const DType dtype = call.result.dtype;
  refuse_hopeless_product(a, b, dtype);
  const auto plan = std::make_shared<ProductPlan>(ProductPlan{{call.context, a, b}, {}, {}});
  call.state = plan;
  Extents extents = call.result_extents;
  if (!UsedColumns::is_worthwhile(b)) {
    return call.found(product_pattern(call.context, a, b, plan->work, dtype, extents));
  }
  const UsedColumns used(b);
  plan->narrow_b = used.narrowed(b);
  extents.cols = plan->narrow_b->cols();
  plan->narrow_c = product_pattern(call.context, a, *plan->narrow_b, plan->work, dtype, extents);
  call.found(used.widened(*plan->narrow_c));
}

void fill_sparse_product(const Call& call) {
  const auto& plan = call.state_as<ProductPlan>();
  const Batch batch = Batch::of(call.result);
  const Array a = spread(call.context, call.inputs[0], batch);
  const Array b = spread(call.context, call.inputs[1], batch);
  std::array<View, 3> views = {a.with_pattern(&a.pattern->block_diagonal()), b, call.result};
  if (plan.narrow_b.get() != nullptr) {
    views[1].pattern = plan.narrow_b.get();
    views[2].pattern = plan.narrow_c.get();
  }
  for_each_set(call.context, batch.sets,
               static_cast<double>(plan.work.total()) * static_cast<double>(product(batch.sets)),
               views,
               [&](const Context& context, const View& left, const View& right, const View& out) {
                 product_values(context, contiguous(context, left), contiguous(context, right), out,
                                plan.work);
               });
}

}  // namespace ferrule::impl
