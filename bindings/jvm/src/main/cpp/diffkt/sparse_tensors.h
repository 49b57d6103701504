// DiffKt's SparseFloatTensor, to and from Ferrule's matrices and stacks. At rank 2 its one DimData
// is CSR. At rank 3 the first lists each item's stored rows, and the second is CSR over those.
#pragma once

#include "diffkt/method.h"

namespace ferrule::impl::diffkt {

class SparseArgument {
 public:
  // Reads the object's fields, and adds its arrays to the method's.
  SparseArgument(Method& method, const char* argument, jobject tensor);

  const Dims& shape() const { return shape_; }
  // Within Method::run. It borrows the values if their order can stay.
  Array matrix() const;

 private:
  struct Level {
    const View* starts = nullptr;
    const View* indices = nullptr;
  };

  Level read_level(Method& method, jobject level, int64_t groups) const;
  Array stack() const;

  Where where_;
  Dims shape_;
  Level rows_;  // Only at rank 3.
  Level columns_;
  const View* values_ = nullptr;
};

// Outside Method::run. The matrix has values of its own, without gaps.
jobject to_java(const Method& method, const View& matrix);

}  // namespace ferrule::impl::diffkt
