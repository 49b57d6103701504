#include "core/pattern.h"

#include <cassert>

#include "core/counting_sort.h"

namespace ferrule::impl {
namespace {

Buffer<std::byte> widen(const int32_t* narrow, int64_t count) {
  Buffer<int64_t> wide(count);
  std::copy_n(narrow, count, wide.data());
  return std::move(wide).retyped<std::byte>();
}

template <class Index>
Pattern::Transposed transpose(const Context& context, const Csr<Index>& a) {
  require_memory(saturating_multiply(a.cols, 2 * sizeof(Index)));
  Buffer<Index> indptr(a.cols + 1);
  Buffer<Index> indices(a.nnz());
  Buffer<Index> sources(a.nnz());
  counting_sort(
      context, a.nnz(), a.cols, indptr.data(), [&](int64_t entry) { return a.indices[entry]; },
      [&](int64_t entry, int64_t end, const auto& claim) {
        for (int64_t row = a.row_of(entry); entry < end; ++row) {
          for (const int64_t stop = std::min<int64_t>(end, a.indptr[row + 1]); entry < stop;
               ++entry) {
            const Index position = claim(a.indices[entry]);
            indices[position] = static_cast<Index>(row);
            sources[position] = static_cast<Index>(entry);
          }
        }
      });
  return {Pattern::make(a.cols, a.rows, std::move(indptr), std::move(indices)),
          std::move(sources).template retyped<std::byte>()};
}

}  // namespace

template <class Index>
PatternRef Pattern::make(int64_t rows, int64_t cols, Buffer<Index> indptr, Buffer<Index> indices) {
  assert(sizeof(Index) == 8 || !needs_wide_indices(rows, cols, 0));
  auto* pattern = new Pattern;
  pattern->rows_ = rows;
  pattern->cols_ = cols;
  pattern->nnz_ = indptr[rows];
  Index longest = 0;
  for (int64_t row = 0; row < rows; ++row)
    longest = std::max(longest, indptr[row + 1] - indptr[row]);
  pattern->longest_row_ = longest;
  pattern->wide_ = sizeof(Index) == 8;
  pattern->arrays_ = {std::move(indptr).template retyped<std::byte>(),
                      std::move(indices).template retyped<std::byte>()};
  return PatternRef(pattern);
}

template <class Index>
Csr<Index> Pattern::csr() const {
  assert(sizeof(Index) == 8 || !wide_);
  const Arrays& arrays = wide_ == (sizeof(Index) == 8) ? arrays_ : widened_.get([&] {
    const Csr<int32_t> narrow = csr<int32_t>();
    return Arrays{widen(narrow.indptr, rows_ + 1), widen(narrow.indices, nnz_)};
  });
  return {rows_, cols_, reinterpret_cast<const Index*>(arrays.indptr.data()),
          reinterpret_cast<const Index*>(arrays.indices.data())};
}

template PatternRef Pattern::make(int64_t, int64_t, Buffer<int32_t>, Buffer<int32_t>);
template PatternRef Pattern::make(int64_t, int64_t, Buffer<int64_t>, Buffer<int64_t>);
template Csr<int32_t> Pattern::csr() const;
template Csr<int64_t> Pattern::csr() const;

const Pattern::Transposed& Pattern::transposed(const Context& context) const {
  return transposed_.get(
      [&] { return with_csr(*this, [&](const auto& a) { return transpose(context, a); }); });
}

bool Pattern::same_as(const Pattern& other) const {
  if (this == &other) return true;
  if (rows_ != other.rows_ || cols_ != other.cols_ || nnz_ != other.nnz_) return false;
  return with_csr(*this, [&](const auto& a) {
    return with_csr(other, [&](const auto& b) {
      return std::equal(a.indptr, a.indptr + rows_ + 1, b.indptr) &&
             std::equal(a.indices, a.indices + nnz_, b.indices);
    });
  });
}

}  // namespace ferrule::impl
