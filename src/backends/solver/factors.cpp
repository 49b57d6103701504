#include "backends/solver/factors.h"

#include <cmath>
#include <numeric>

namespace ferrule::impl::solver {
namespace {

template <class T>
Buffer<T> copy_of(const T* items, int64_t count) {
  Buffer<T> copy(count);
  std::copy_n(items, count, copy.data());
  return copy;
}

double sum_of_magnitudes(const Buffer<double>& x) {
  return std::accumulate(x.begin(), x.end(), 0.0,
                         [](double sum, double e) { return sum + std::abs(e); });
}

class Refined final : public Factors {
 public:
  Refined(const Square& a, std::unique_ptr<const Factors> factors)
      : indptr_(copy_of(a.indptr, a.rows + 1)),
        indices_(copy_of(a.indices, a.nnz())),
        values_(copy_of(a.values, a.nnz())),
        a_{{a.rows, a.cols, indptr_.data(), indices_.data()}, values_.data()},
        factors_(std::move(factors)) {}

  void solve(double* x, int64_t count, bool transposed) const override {
    const int64_t n = a_.rows;
    const Buffer<double> residuals = copy_of(x, count * n);
    factors_->solve(x, count, transposed);
    for (int64_t j = 0; j < count; ++j)
      a_.subtract_product(x + j * n, &residuals[j * n], transposed);
    factors_->solve(residuals.data(), count, transposed);
    for (const double* step = residuals.begin(); step < residuals.end(); step += n, x += n) {
      if (std::all_of(step, step + n, [](double e) { return std::isfinite(e); }))
        std::transform(step, step + n, x, x, std::plus<>());
    }
  }

 private:
  Buffer<int64_t> indptr_;
  Buffer<int64_t> indices_;
  Buffer<double> values_;
  Square a_;
  std::unique_ptr<const Factors> factors_;
};

// The 1-norm is the largest column's, and the gradient of |A^-1 x| points to a large one (Hager,
// SIAM J. Sci. Stat. Comput. 5(2), 1984). The last vector, of growing size and alternating sign,
// catches the matrices that mislead that search (Higham, ACM TOMS 14(4), 1988).
double estimate_norm_of_inverse(int64_t n, const Factors& factors) {
  constexpr int kMostColumns = 4;
  const Buffer<double> x(n, 1 / static_cast<double>(n));
  bool overflowed = false;
  const auto solve = [&](bool transposed) {
    factors.solve(x.data(), 1, transposed);
    const double norm = sum_of_magnitudes(x);
    overflowed = overflowed || !std::isfinite(norm);
    return norm;
  };
  double largest = solve(false);
  for (int64_t tried = 0, column = -1; tried < kMostColumns && !overflowed; ++tried) {
    for (double& element : x) element = element < 0 ? -1 : 1;
    solve(true);
    const int64_t steepest =
        std::ranges::max_element(x, {}, [](double e) { return std::abs(e); }) - x.begin();
    if (std::exchange(column, steepest) == steepest) break;
    std::ranges::fill(x, 0);
    x[column] = 1;
    const double norm = solve(false);
    if (norm <= largest) break;
    largest = norm;
  }
  for (int64_t i = 0; i < n; ++i)
    x[i] = (i % 2 == 0 ? 1 : -1) * (1 + static_cast<double>(i) / static_cast<double>(n));
  const double given = sum_of_magnitudes(x);
  largest = std::max(largest, solve(false) / given);
  return overflowed ? HUGE_VAL : largest;
}

}  // namespace

void Square::subtract_product(const double* x, double* y, bool transposed) const {
  for_each([&](int64_t i, int64_t j, double value) {
    y[transposed ? j : i] -= value * x[transposed ? i : j];
  });
}

double Square::largest_column_sum() const {
  const Buffer<double> sums(cols, 0);
  for_each([&](int64_t, int64_t j, double value) { sums[j] += std::abs(value); });
  return std::ranges::max(sums);
}

std::unique_ptr<const Factors> refined(const Square& a, std::unique_ptr<const Factors> factors) {
  return std::make_unique<Refined>(a, std::move(factors));
}

double estimate_reciprocal_condition(const Square& a, const Factors& factors) {
  return 1 / (a.largest_column_sum() * estimate_norm_of_inverse(a.rows, factors));
}

}  // namespace ferrule::impl::solver
