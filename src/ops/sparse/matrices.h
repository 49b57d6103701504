// What the reference loops of sparse ops are written in: elements by their place, whatever the
// layout and the kind of batch.
#pragma once

#include <algorithm>
#include <functional>
#include <ranges>
#include <vector>

#include "ops/rules.h"
#include "ops/sparse/batches.h"

namespace ferrule::impl {

// A dense or sparse tensor as the matrices of a batch that it broadcasts to, numbered in row-major
// order. Matrix m of a stack has the pattern of item m % items.
class Matrices {
 public:
  Matrices(const View& view, const Batch& batch);
  explicit Matrices(const View& sparse) : Matrices(sparse, Batch::of(sparse)) {}

  int64_t count() const { return firsts_.size(); }
  int64_t rows() const { return rows_; }
  int64_t cols() const { return cols_; }

  // Of a sparse tensor.
  auto entries(int64_t m, int64_t i) const {
    return std::views::iota(csr_.indptr[row(m, i)], csr_.indptr[row(m, i) + 1]);
  }
  int64_t column(int64_t entry) const { return csr_.indices[entry]; }
  std::vector<int64_t> columns(int64_t m, int64_t i) const {
    return {csr_.indices + csr_.indptr[row(m, i)], csr_.indices + csr_.indptr[row(m, i) + 1]};
  }
  template <class T>
  T& value(int64_t m, int64_t entry) const {
    return (&firsts_.at<T>(m))[entry * view_.strides.back()];
  }

  // Null where a sparse tensor has no entry.
  template <class T>
  T* find(int64_t m, int64_t i, int64_t j) const {
    poll(kReferenceCycles);
    if (!view_.is_sparse())
      return &firsts_.at<T>(m) + i * view_.strides.end()[-2] + j * view_.strides.back();
    const int64_t entry = csr_.find(row(m, i), j);
    return entry < 0 ? nullptr : &value<T>(m, entry);
  }
  template <class T>
  T at(int64_t m, int64_t i, int64_t j) const {
    const T* element = find<T>(m, i, j);
    return element == nullptr ? T{0} : *element;
  }

  // Calls body(m, i, j, element) for each stored element, in order.
  template <class T, class Body>
  void for_each(const Body& body) const {
    for (int64_t m = 0; view_.size() > 0 && m < count(); ++m) {
      for (int64_t i = 0; i < rows_; ++i) {
        if (view_.is_sparse()) {
          for (const int64_t e : entries(m, i)) body(m, i, column(e), value<T>(m, e));
        } else {
          for (int64_t j = 0; j < cols_; ++j) body(m, i, j, *find<T>(m, i, j));
        }
      }
    }
  }

 private:
  int64_t row(int64_t m, int64_t i) const { return m % items_ * rows_ + i; }

  View view_;
  View firsts_;  // Each matrix's first element.
  Csr<int64_t> csr_{};
  int64_t items_ = 1;
  int64_t rows_;
  int64_t cols_;
};

// A precise sum for each element of a contiguous result.
template <class T>
class Sums {
 public:
  explicit Sums(const View& result) : first_(result.as<T>()), sums_(result.size(), 0) {}

  Precise<T>& operator[](const T* element) const { return sums_[element - first_]; }
  void store() const {
    for (int64_t i = 0; i < sums_.size(); ++i) first_[i] = static_cast<T>(sums_[i]);
  }

 private:
  T* first_;
  Buffer<Precise<T>> sums_;
};

// Gives the call the pattern whose row i of item m has the columns columns_of(m, i), which may come
// in any order and more than once.
void find_pattern_by_rows(Call& call,
                          const std::function<std::vector<int64_t>(int64_t, int64_t)>& columns_of);

// Whether a sparse result with this many entries has 64-bit indices.
bool is_wide_result(const Call& call, int64_t nnz);

}  // namespace ferrule::impl
