// Where a sparse matrix has entries.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "core/memory.h"
#include "core/settings.h"

namespace ferrule::impl {

template <class Index>
struct Csr {
  int64_t rows;
  int64_t cols;
  const Index* indptr;
  const Index* indices;

  int64_t nnz() const { return indptr[rows]; }
  int64_t row_length(int64_t row) const { return indptr[row + 1] - indptr[row]; }
  // The row that holds this entry.
  int64_t row_of(int64_t entry) const {
    return std::upper_bound(indptr, indptr + rows + 1, entry) - indptr - 1;
  }
  // The entry at this place, or -1.
  int64_t find(int64_t row, int64_t col) const {
    const Index* end = indices + indptr[row + 1];
    const Index* found = std::lower_bound(indices + indptr[row], end, col);
    return found != end && *found == col ? found - indices : -1;
  }
};

// The shape of a pattern: one matrix, or a stack of `items` that each have entries of their own.
// The rows of a stack's items follow one another in the CSR arrays, so work by rows need not know
// of them.
struct Extents {
  static constexpr int64_t kNoStack = -1;

  bool is_stack() const { return items != kNoStack; }
  int64_t all_rows() const { return is_stack() ? saturating_multiply(items, rows) : rows; }
  int64_t all_cols() const { return is_stack() ? saturating_multiply(items, cols) : cols; }
  bool operator==(const Extents&) const = default;

  int64_t rows = 0;
  int64_t cols = 0;
  int64_t items = kNoStack;
};

// Whether a pattern of this size, or its transpose, needs 64-bit indices.
inline bool needs_wide_indices(const Extents& extents, int64_t nnz) {
  return std::max({extents.rows, extents.cols, extents.all_rows(), extents.all_cols(), nnz}) >
         INT32_MAX;
}

// Calls body(Index{}) with the index type of that width.
template <class Body>
decltype(auto) with_index_type(bool wide, const Body& body) {
  return wide ? body(int64_t{}) : body(int32_t{});
}

// A value that is computed on first use. Threads that race each compute it and one result is kept,
// so there is no lock for a fork to interrupt.
template <class T>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy&) = delete;
  Lazy& operator=(const Lazy&) = delete;
  ~Lazy() { delete value_.load(); }

  // Null before the first use.
  const T* known() const { return value_.load(std::memory_order_acquire); }

  template <class Make>
  const T& get(const Make& make) const {
    const T* kept = known();
    if (kept != nullptr) return *kept;
    auto fresh = std::make_unique<const T>(make());
    return value_.compare_exchange_strong(kept, fresh.get()) ? *fresh.release() : *kept;
  }

 private:
  mutable std::atomic<const T*> value_{nullptr};
};

class Pattern;

// A counted reference to a pattern.
class PatternRef {
 public:
  PatternRef() = default;
  explicit PatternRef(const Pattern* pattern);
  PatternRef(const PatternRef& other) : PatternRef(other.pattern_) {}
  PatternRef(PatternRef&& other) noexcept : pattern_(other.release()) {}
  PatternRef& operator=(PatternRef other) noexcept {
    std::swap(pattern_, other.pattern_);
    return *this;
  }
  ~PatternRef();

  const Pattern* get() const { return pattern_; }
  const Pattern* operator->() const { return pattern_; }
  const Pattern& operator*() const { return *pattern_; }
  // Hands the reference to the caller.
  const Pattern* release() { return std::exchange(pattern_, nullptr); }

 private:
  const Pattern* pattern_ = nullptr;
};

// Canonical CSR indices: within a row the columns ascend strictly. Immutable, apart from the
// derived data that it caches.
class Pattern {
 public:
  // The arrays must be canonical; `indices` may be longer than the entries. 32-bit indices require
  // that the extents fit them too.
  template <class Index>
  static PatternRef make(const Extents& extents, Buffer<Index> indptr, Buffer<Index> indices);

  const Extents& extents() const { return extents_; }
  int64_t rows() const { return extents_.all_rows(); }  // Those of the CSR arrays.
  int64_t cols() const { return extents_.cols; }
  int64_t nnz() const { return nnz_; }
  int64_t longest_row() const;
  bool wide() const { return wide_; }

  // 64-bit indices can be had of any pattern, so that operands of mixed widths share a kernel.
  template <class Index>
  Csr<Index> csr() const;

  // Where the native back end keeps the transpose: null if that is this pattern, which cannot own
  // itself. Also, for each of its entries, ours, as indices of our width.
  const Lazy<PatternRef>& transposed() const { return transposed_; }
  const Lazy<Buffer<std::byte>>& transposed_sources() const { return transposed_sources_; }

  // What the devices keep of it, in a type of their own.
  const Lazy<std::shared_ptr<void>>& mirrors() const { return mirrors_; }

  // A stack as one matrix with its items along the diagonal; any other pattern is its own.
  const Pattern& block_diagonal() const;

  // Whether both have the same shape and entries, whatever their widths.
  bool same_as(const Pattern& other) const;

  void retain() const { references_.fetch_add(1, std::memory_order_relaxed); }
  void release() const {
    if (references_.fetch_sub(1, std::memory_order_acq_rel) == 1) delete this;
  }

 private:
  struct Arrays {
    Buffer<std::byte> indptr;
    Buffer<std::byte> indices;
  };

  Pattern() = default;
  ~Pattern() = default;

  Extents extents_;
  int64_t nnz_ = 0;
  mutable std::atomic<int64_t> longest_row_{-1};  // Until it is asked for.
  bool wide_ = false;
  Arrays arrays_;
  Lazy<Arrays> widened_;
  Lazy<PatternRef> transposed_;
  Lazy<Buffer<std::byte>> transposed_sources_;
  Lazy<PatternRef> block_diagonal_;
  Lazy<std::shared_ptr<void>> mirrors_;
  mutable std::atomic<int64_t> references_{0};
};

inline PatternRef::PatternRef(const Pattern* pattern) : pattern_(pattern) {
  if (pattern_ != nullptr) pattern_->retain();
}

inline PatternRef::~PatternRef() {
  if (pattern_ != nullptr) pattern_->release();
}

// Calls body(Csr<Index>) with the pattern's own index type.
template <class Body>
decltype(auto) with_csr(const Pattern& pattern, const Body& body) {
  return with_index_type(pattern.wide(),
                         [&](auto index) { return body(pattern.csr<decltype(index)>()); });
}

}  // namespace ferrule::impl
