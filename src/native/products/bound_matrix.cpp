#include "native/products/bound_matrix.h"

#include <numeric>

#include "generated/movement.h"
#include "native/products/products.h"
#include "native/products/spmm_kernels.h"
#include "native/sparse/sets.h"

namespace ferrule::impl {
namespace {

// In rows. Chosen on Zen 5 with bench/run --op sparse-vector and --op sparse-dense.
constexpr int64_t kVectorWindow = 1024;
constexpr int64_t kMatrixWindow = 256;
// Sorting spares mispredicted row ends. In wider products, writing the rows out of order costs
// more.
constexpr int64_t kWidestSortedBytes = 128;

template <class Index>
std::vector<int64_t> rows_by_length(const Csr<Index>& a, int64_t window) {
  std::vector<int64_t> order(static_cast<size_t>(a.rows));
  std::iota(order.begin(), order.end(), 0);
  for (int64_t first = 0; first < a.rows; first += window) {
    // Up and down in turn, so that the slice that spans two windows is even too.
    const int64_t sign = first / window % 2 == 0 ? 1 : -1;
    std::ranges::sort(order.begin() + first, order.begin() + std::min(first + window, a.rows), {},
                      [&](int64_t row) { return std::pair(sign * a.row_length(row), row); });
  }
  return order;
}

// Gives consecutive rows of one length whole slices, so that a stencil's steps are runs.
template <class Index>
std::vector<uint32_t> with_whole_runs(const Csr<Index>& a, const std::vector<uint32_t>& rows) {
  std::vector<uint32_t> order;
  std::vector<uint32_t> waiting;
  for (auto row = rows.begin(); row != rows.end();) {
    const auto is_break = [&](uint32_t i, uint32_t next) {
      return next != i + 1 || a.row_length(next) != a.row_length(i);
    };
    if (rows.end() - row >= kSliceRows &&
        std::adjacent_find(row, row + kSliceRows, is_break) == row + kSliceRows) {
      order.insert(order.end(), row, row + kSliceRows);
      row += kSliceRows;
      continue;
    }
    waiting.push_back(*row++);
    if (std::ssize(waiting) < kSliceRows) continue;
    order.insert(order.end(), waiting.begin(), waiting.end());
    waiting.clear();
  }
  order.insert(order.end(), waiting.begin(), waiting.end());
  return order;
}

}  // namespace

BoundMatrix::BoundMatrix(const Context& context, const View& a, int64_t columns) {
  const Array values = contiguous(context, a);
  const bool is_sliced = columns == 1 && SlicedMatrix::can_hold(*a.pattern);
  std::vector<int64_t> order;
  with_csr(*a.pattern, [&](const auto& csr) {
    const bool is_narrow = columns <= kWidestSortedBytes / item_bytes(a.dtype);
    order = rows_by_length(csr, is_sliced ? kVectorWindow : is_narrow ? kMatrixWindow : 1);
    if (!is_sliced) return;
    std::vector<uint32_t> short_rows;
    std::erase_if(order, [&](int64_t row) {
      if (csr.row_length(row) <= kLongestPiece) short_rows.push_back(static_cast<uint32_t>(row));
      return csr.row_length(row) <= kLongestPiece;
    });
    slices_.emplace(values, with_whole_runs(csr, short_rows));
  });
  targets_ = Buffer<int64_t>(std::ssize(order));
  std::ranges::copy(order, targets_.data());
  sorted_ = apply(with_own_kernels(context), id::kTake,
                  {values, View::row_major(targets_.data(), DType::kInt64, {targets_.size()})},
                  TakeParams{0});
}

void BoundMatrix::multiply(const Context& context, const View& x, const View& y) const {
  if (slices_) slices_->multiply(context, contiguous(context, x), y);
  if (targets_.size() > 0) sparse_times_dense(context, sorted_, x, y, targets_.data());
}

}  // namespace ferrule::impl
