#include "io/parts.h"

#include <algorithm>

#include "io/text.h"

namespace ferrule::impl {
namespace {

// place / total of count. It never falls as `place` rises, and is exact if `total` divides `count`.
int64_t scaled(int64_t place, int64_t total, int64_t count) {
  if (place == total) return count;
  const double share = static_cast<double>(place) / static_cast<double>(total);
  const auto rest = static_cast<int64_t>(share * static_cast<double>(count % total));
  return count / total * place + std::min(rest, count % total);
}

}  // namespace

int64_t Fraction::first_of(int64_t count) const { return scaled(begin, total, count); }
int64_t Fraction::end_of(int64_t count) const { return scaled(end, total, count); }

RunsOfRows::RunsOfRows(int64_t row_count, int64_t nnz, std::function<std::optional<View>()> next)
    : row_count_(row_count), nnz_(nnz), next_(std::move(next)) {
  const std::optional<View> first = next_();
  if (!first || first->rank() == 0) malformed("write: got no rows, expected a run of them or more");
  take(*first);
}

void RunsOfRows::take(const View& rows) {
  rows_ = rows;
  shape_ = rows.logical_shape();
  entries_ += rows.size();
}

bool RunsOfRows::advance() {
  first_row_ += shape_[0];
  const std::optional<View> rows = next_();
  if (!rows) {
    if (first_row_ != row_count_) malformed("got ", first_row_, " rows, expected ", row_count_);
    if (rows_.is_sparse() && entries_ != nnz_)
      malformed("got ", entries_, " entries, expected ", nnz_);
    return false;
  }
  const Dims shape = rows->logical_shape();
  if (rows->dtype != rows_.dtype || rows->is_sparse() != rows_.is_sparse() ||
      shape.size() != shape_.size() ||
      !std::equal(shape.begin() + 1, shape.end(), shape_.begin() + 1)) {
    malformed("got rows of ", rows->dtype, ' ', shape, ", expected more like ", rows_.dtype, ' ',
              shape_);
  }
  take(*rows);
  return true;
}

}  // namespace ferrule::impl
