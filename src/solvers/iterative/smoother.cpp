#include "solvers/iterative/smoother.h"

#include <bit>
#include <cmath>
#include <numeric>

namespace ferrule::impl::solver {
namespace {

// As many as leave few entries between blocks, going by a sample of the rows; two at least, if they
// are large.
int64_t count_blocks(const Csr<int32_t>& a) {
  constexpr int64_t kMostBlocks = 64;
  constexpr int64_t kFewestEntries = 20'000;
  constexpr int64_t kSamples = 1000;
  constexpr double kMostOuterShare = 0.04;
  int64_t blocks = std::min(kMostBlocks, static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(
                                             std::max<int64_t>(a.nnz() / kFewestEntries, 1)))));
  for (; blocks > 2; blocks /= 2) {
    double outer = 0;
    double entries = 0;
    for (int64_t sample = 0; sample < kSamples; ++sample) {
      const auto i = static_cast<int64_t>((noise(sample, 0) + 1) / 2 * static_cast<double>(a.rows));
      for (int32_t e = a.indptr[i]; e < a.indptr[i + 1]; ++e, ++entries)
        outer += std::min(1.0, static_cast<double>(std::abs(a.indices[e] - i) * blocks) /
                                   static_cast<double>(a.rows));
    }
    if (outer <= kMostOuterShare * entries) break;
  }
  return std::min(blocks, a.rows);
}

// From the length of each row, which is in the place after its own.
void allocate(Rows& rows) {
  rows.starts[0] = 0;
  std::partial_sum(rows.starts.begin(), rows.starts.end(), rows.starts.begin());
  rows.indices = Buffer<int32_t>(rows.starts[rows.count()]);
  rows.values = Buffer<float>(rows.indices.size());
}

}  // namespace

Rows::Rows(const Context& context, const View& matrix)
    : starts(matrix.pattern->rows() + 1), indices(matrix.size()), values(matrix.size()) {
  const Csr<int32_t> csr = matrix.pattern->csr<int32_t>();
  std::copy_n(csr.indptr, starts.size(), starts.data());
  parallel_ranges(threads_for(context, static_cast<double>(csr.nnz())), csr.nnz(),
                  [&](int64_t first, int64_t end, int) {
                    std::copy(csr.indices + first, csr.indices + end, &indices[first]);
                    std::transform(matrix.as<double>() + first, matrix.as<double>() + end,
                                   &values[first], [](double x) { return static_cast<float>(x); });
                  });
}

void Rows::multiply(const Context& context, const double* x, double* y, bool accumulates) const {
  parallel_ranges(threads_for(context, static_cast<double>(values.size())), count(),
                  [&](int64_t i, int64_t end, int) {
                    for (; i < end; ++i) y[i] = (accumulates ? y[i] : 0) + dot(i, x);
                  });
}

template <class Body>
void Smoother::for_blocks(const Context& context, const Body& body) const {
  const int64_t n = inverses_.size();
  parallel_for(threads_for(context, static_cast<double>(2 * lower_.values.size() + 10 * n)),
               blocks_, [&](int64_t block, int) {
                 const int64_t first = part_start(n, blocks_, block);
                 const int64_t end = part_start(n, blocks_, block + 1);
                 const auto outer_at = [&](int64_t row) {
                   return std::ranges::lower_bound(outer_rows_, row) - outer_rows_.begin();
                 };
                 body(first, end, outer_at(first), outer_at(end));
               });
}

Smoother::Smoother(const Context& context, const View& matrix)
    : diagonals_(matrix.pattern->rows()), inverses_(diagonals_.size()) {
  const Csr<int32_t> a = matrix.pattern->csr<int32_t>();
  const double* values = matrix.as<double>();
  blocks_ = count_blocks(a);
  lower_.starts = Buffer<int32_t>(a.rows + 1);
  upper_.starts = Buffer<int32_t>(a.rows + 1);
  for_blocks(context, [&](int64_t first, int64_t end, int64_t, int64_t) {
    for (int64_t i = first; i < end; ++i) {
      poll_if_long(i);
      int32_t before = 0;
      int32_t after = 0;
      for (const int32_t j : std::span(a.indices + a.indptr[i], a.indices + a.indptr[i + 1])) {
        before += j >= first && j < i ? 1 : 0;
        after += j > i && j < end ? 1 : 0;
      }
      lower_.starts[i + 1] = before;
      upper_.starts[i + 1] = after;
    }
  });
  const auto count_outer = [&](int64_t i) {
    return static_cast<int32_t>(a.row_length(i)) - lower_.starts[i + 1] - upper_.starts[i + 1];
  };
  std::vector<int32_t> rows;
  for (int32_t i = 0; i < a.rows; ++i) {
    if (count_outer(i) > 1) rows.push_back(i);
  }
  outer_rows_ = Buffer<int32_t>(std::ssize(rows));
  std::ranges::copy(rows, outer_rows_.begin());
  outer_.starts = Buffer<int32_t>(outer_rows_.size() + 1);
  std::ranges::transform(rows, outer_.starts.begin() + 1, count_outer);
  for (Rows* part : {&lower_, &upper_, &outer_}) allocate(*part);

  for_blocks(context, [&](int64_t first, int64_t end, int64_t outer, int64_t) {
    for (int64_t i = first; i < end; ++i) {
      poll_if_long(i);
      int32_t low = a.indptr[i];
      double outside = 0;
      for (; a.indices[low] < first; ++low) outside += std::abs(values[low]);
      const int32_t middle = low + lower_.starts[i + 1] - lower_.starts[i];
      const int32_t high = middle + 1 + upper_.starts[i + 1] - upper_.starts[i];
      for (int32_t e = high; e < a.indptr[i + 1]; ++e) outside += std::abs(values[e]);
      const double own = values[middle];
      const double diagonal = std::max(own, 0.55 * (std::abs(own) + outside));
      diagonals_[i] = diagonal > 0 ? diagonal : 1;
      const double inverse = inverses_[i] = 1 / diagonals_[i];
      int32_t next = 0;
      const auto put = [&](Rows& part, int32_t e, double value) {
        part.indices[next] = a.indices[e];
        part.values[next++] = static_cast<float>(value * inverse);
      };
      next = lower_.starts[i];
      for (int32_t e = low; e < middle; ++e) put(lower_, e, values[e]);
      next = upper_.starts[i];
      for (int32_t e = high; --e > middle;) put(upper_, e, values[e]);
      if (high - low == a.row_length(i)) continue;
      next = outer_.starts[outer++];
      put(outer_, middle, own - diagonals_[i]);
      for (int32_t e = a.indptr[i]; e < low; ++e) put(outer_, e, values[e]);
      for (int32_t e = high; e < a.indptr[i + 1]; ++e) put(outer_, e, values[e]);
    }
  });
}

void Smoother::forward(const Context& context, const double* b, double* x, double* residual) const {
  for_blocks(context, [&](int64_t first, int64_t end, int64_t, int64_t) {
    for (int64_t i = first; i < end; ++i) x[i] = inverses_[i] * b[i] - lower_.dot(i, x);
  });
  for_blocks(context, [&](int64_t first, int64_t end, int64_t outer, int64_t outer_end) {
    for (int64_t i = first; i < end; ++i) residual[i] = -diagonals_[i] * upper_.dot(i, x);
    for (; outer < outer_end; ++outer)
      residual[outer_rows_[outer]] -= diagonals_[outer_rows_[outer]] * outer_.dot(outer, x);
  });
}

void Smoother::backward(const Context& context, const double* b, double* x, double* scratch) const {
  outer_.multiply(context, x, scratch, false);
  for_blocks(context, [&](int64_t first, int64_t end, int64_t outer_first, int64_t outer) {
    for (int64_t i = end; i-- > first;) {
      double sum = inverses_[i] * b[i] - lower_.dot(i, x);
      if (outer > outer_first && outer_rows_[outer - 1] == i) sum -= scratch[--outer];
      x[i] = sum - upper_.dot(i, x);
    }
  });
}

void Smoother::find_residual(const Context& context, const double* b, const double* x,
                             double* residual) const {
  for_blocks(context, [&](int64_t first, int64_t end, int64_t outer, int64_t outer_end) {
    for (int64_t i = first; i < end; ++i)
      residual[i] = b[i] - diagonals_[i] * (lower_.dot(i, x) + x[i] + upper_.dot(i, x));
    for (; outer < outer_end; ++outer)
      residual[outer_rows_[outer]] -= diagonals_[outer_rows_[outer]] * outer_.dot(outer, x);
  });
}

}  // namespace ferrule::impl::solver
