#include "core/pattern.h"

#include <cassert>

namespace ferrule::impl {
namespace {

Buffer<std::byte> widen(const int32_t* narrow, int64_t count) {
  Buffer<int64_t> wide(count);
  std::copy_n(narrow, count, wide.data());
  return std::move(wide).retyped<std::byte>();
}

}  // namespace

template <class Index>
PatternRef Pattern::make(const Extents& extents, Buffer<Index> indptr, Buffer<Index> indices) {
  assert(sizeof(Index) == 8 || !needs_wide_indices(extents, 0));
  auto* pattern = new Pattern;
  pattern->extents_ = extents;
  pattern->nnz_ = indptr[extents.all_rows()];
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
    return Arrays{widen(narrow.indptr, rows() + 1), widen(narrow.indices, nnz_)};
  });
  return {rows(), cols(), reinterpret_cast<const Index*>(arrays.indptr.data()),
          reinterpret_cast<const Index*>(arrays.indices.data())};
}

template PatternRef Pattern::make(const Extents&, Buffer<int32_t>, Buffer<int32_t>);
template PatternRef Pattern::make(const Extents&, Buffer<int64_t>, Buffer<int64_t>);
template Csr<int32_t> Pattern::csr() const;
template Csr<int64_t> Pattern::csr() const;

int64_t Pattern::longest_row() const {
  if (const int64_t known = longest_row_.load(std::memory_order_relaxed); known >= 0) return known;
  const int64_t found = with_csr(*this, []<class Index>(const Csr<Index>& a) -> int64_t {
    Index longest = 0;
    for (int64_t row = 0; row < a.rows; ++row)
      longest = std::max(longest, a.indptr[row + 1] - a.indptr[row]);
    return longest;
  });
  longest_row_.store(found, std::memory_order_relaxed);
  return found;
}

const Pattern& Pattern::block_diagonal() const {
  if (!extents_.is_stack()) return *this;
  return *block_diagonal_.get([&] {
    return with_csr(*this, [&]<class Index>(const Csr<Index>& a) {
      Buffer<Index> indptr(a.rows + 1);
      Buffer<Index> indices(nnz_);
      std::copy_n(a.indptr, a.rows + 1, indptr.data());
      for (int64_t row = 0; row < a.rows; row += extents_.rows) {
        const auto shift = static_cast<Index>(row / extents_.rows * a.cols);
        for (int64_t e = a.indptr[row], end = a.indptr[row + extents_.rows]; e < end; ++e)
          indices[e] = a.indices[e] + shift;
      }
      return make({a.rows, extents_.all_cols()}, std::move(indptr), std::move(indices));
    });
  });
}

bool Pattern::same_as(const Pattern& other) const {
  if (this == &other) return true;
  if (extents_ != other.extents_ || nnz_ != other.nnz_) return false;
  return with_csr(*this, [&](const auto& a) {
    return with_csr(other, [&](const auto& b) {
      return std::equal(a.indptr, a.indptr + rows() + 1, b.indptr) &&
             std::equal(a.indices, a.indices + nnz_, b.indices);
    });
  });
}

}  // namespace ferrule::impl
