// Copies between rows in the order of an edge list, and rows in the order of a Grouping.
#pragma once

#include "native/matrix.h"

namespace ferrule::impl {

struct ByteRows {
  char* data;
  int64_t stride;
  int64_t length;
};

// Of a matrix with contiguous rows.
template <class T>
ByteRows bytes_of(const Matrix<T>& rows) {
  constexpr int64_t kSize = sizeof(T);
  return {reinterpret_cast<char*>(const_cast<std::remove_const_t<T>*>(rows.data)),
          rows.row_stride * kSize, rows.cols * kSize};
}

// `edges` are some of a grouping's, and the rows of `own` lie `pitch` bytes apart.
void gather_rows(const int32_t* edges, int64_t count, ByteRows all, void* own, int64_t pitch);
void scatter_rows(const int32_t* edges, int64_t count, const void* own, int64_t pitch,
                  ByteRows all);

}  // namespace ferrule::impl
