#pragma once

#include "core/memory.h"
#include "native/matrix.h"
#include "ops/rules.h"

namespace ferrule::impl {

// A matrix that many terms are added to. After every kTerms, what it holds is moved into a total of
// a wider type, so that its rounding errors do not pile up. A short sum needs no memory.
template <class T>
class LongSum {
 public:
  static constexpr int64_t kTerms = 256;

  explicit LongSum(const Matrix<T>& sums) : sums_(sums) {}

  // Before terms are added.
  void expect(int64_t terms = 1) {
    if (terms_ >= kTerms) {
      if (totals_.data() == nullptr) totals_ = Buffer<Precise<T>>(sums_.rows * sums_.cols, 0);
      for_each([](T& sum, Precise<T>& total) { total += std::exchange(sum, T{0}); });
      terms_ = 0;
    }
    terms_ += terms;
  }

  void finish() const {
    if (totals_.data() == nullptr) return;
    for_each([](T& sum, Precise<T>& total) { sum = static_cast<T>(total + sum); });
  }

 private:
  template <class Body>
  void for_each(const Body& body) const {
    polled_for(0, sums_.rows, static_cast<double>(2 * sums_.cols + 1), [&](int64_t i) {
      for (int64_t j = 0; j < sums_.cols; ++j) body(*sums_.at(i, j), totals_[i * sums_.cols + j]);
    });
  }

  Matrix<T> sums_;
  Buffer<Precise<T>> totals_;
  int64_t terms_ = 0;
};

}  // namespace ferrule::impl
