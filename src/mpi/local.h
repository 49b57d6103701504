// Work on one rank's tensors. Elements are only moved here; Ferrule's ops do the arithmetic.
#pragma once

#include <span>

#include "mpi/world.h"

namespace ferrule::mpi::impl {

using Positions = std::vector<int64_t>;

// The first element of a tensor on the CPU.
inline std::byte* bytes_of(const Tensor& x) {
  const ferrule_tensor& view = x.descriptor();
  return static_cast<std::byte*>(view.data) + view.offset * item_bytes(x.dtype());
}

inline int64_t row_count(const Tensor& x) { return x.descriptor().shape[0]; }
int64_t row_bytes(const Tensor& x);
Shape with_rows(const Tensor& x, int64_t rows);

bool is_row_major(const Tensor& x);
// The tensor, or a copy of it.
Tensor row_major(const World& world, const Tensor& x);

// Fails unless it is a dense tensor on the CPU, of a rank in this range.
void require_dense(const Where& where, const Tensor& x, int least_rank, int most_rank);
void require_dtype(const Where& where, const Tensor& x, DType dtype);
// As "float32 [:, 16]", which the ranks compare.
std::string describe_rows(const Tensor& x);

// These take tensors in row-major order, and positions that are in range.
void gather(const Tensor& from, std::span<const int64_t> rows, const Tensor& to);
Tensor gather(const Tensor& from, std::span<const int64_t> rows);
void scatter(const Tensor& from, std::span<const int64_t> rows, const Tensor& to);
// The positions rise.
void add_rows(const World& world, const Tensor& from, std::span<const int64_t> rows,
              const Tensor& to);

// A vector of int32 or int64, without gaps.
class Indices {
 public:
  Indices() = default;
  explicit Indices(Tensor tensor)
      : tensor_(std::move(tensor)),
        data_(bytes_of(tensor_)),
        is_wide_(tensor_.dtype() == DType::kInt64) {}
  // In the narrower dtype that holds `highest`.
  Indices(int64_t count, int64_t highest) : Indices(Tensor::empty({count}, dtype_for(highest))) {}

  static DType dtype_for(int64_t highest) {
    return highest > INT32_MAX ? DType::kInt64 : DType::kInt32;
  }

  const Tensor& tensor() const { return tensor_; }
  int64_t size() const { return row_count(tensor_); }

  int64_t operator[](int64_t i) const {
    return is_wide_ ? static_cast<int64_t*>(data_)[i] : static_cast<int32_t*>(data_)[i];
  }
  void set(int64_t i, int64_t value) const {
    if (is_wide_) {
      static_cast<int64_t*>(data_)[i] = value;
    } else {
      static_cast<int32_t*>(data_)[i] = static_cast<int32_t>(value);
    }
  }

 private:
  Tensor tensor_;
  void* data_ = nullptr;
  bool is_wide_ = false;
};

// A pattern without values of its own.
struct Pattern {
  Pattern() = default;
  explicit Pattern(const Tensor& matrix);
  // The columns of each row are sorted and distinct.
  Pattern(const Indices& starts, const Indices& columns, int64_t col_count);

  Tensor with(const Tensor& values) const { return with_values(zeros, values); }
  int64_t nnz() const { return indices.size(); }

  Tensor zeros;
  Indices indptr;
  Indices indices;
};

// Numbers the distinct columns in some lists from 0, in their order.
class Numbering {
 public:
  Numbering(std::initializer_list<Indices> lists, int64_t col_count);

  Indices apply(const Indices& list) const;

  Positions columns;

 private:
  // A bit for each column and a count for each word, where that is no larger than the lists.
  std::vector<uint64_t> bits_;
  Positions before_;
};

}  // namespace ferrule::mpi::impl
