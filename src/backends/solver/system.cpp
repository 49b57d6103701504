#include "backends/solver/system.h"

#include <cmath>
#include <iomanip>
#include <limits>
#include <numeric>

namespace ferrule::impl::solver {
namespace {

[[noreturn]] void singular(const std::string& cause) {
  throw Unsolvable{cat("a singular matrix (", cause, ")"), "an invertible one"};
}

// Returns the ratio of the largest magnitude to the smallest that is not zero.
double check_entries(const Square& a) {
  const Buffer<bool> used_rows(a.rows, false);
  const Buffer<bool> used_columns(a.cols, false);
  double smallest = std::numeric_limits<double>::infinity();
  double largest = 0;
  a.for_each([&](int64_t i, int64_t j, double value) {
    if (!std::isfinite(value)) {
      throw Unsolvable{cat(std::isnan(value) ? "NaN" : "infinity", " at row ", i, ", column ", j),
                       "finite values"};
    }
    if (value == 0) return;
    used_rows[i] = used_columns[j] = true;
    smallest = std::min(smallest, std::abs(value));
    largest = std::max(largest, std::abs(value));
  });
  for (int64_t i = 0; i < a.rows; ++i) {
    if (!used_rows[i]) singular(cat("row ", i, " is all zero"));
    if (!used_columns[i]) singular(cat("column ", i, " is all zero"));
  }
  return largest / smallest;
}

// Whether it is symmetric and has a positive diagonal. A stored zero needs no stored mirror image.
bool may_be_positive_definite(const Square& a) {
  const auto at = [&](int64_t i, int64_t j) {
    const int64_t entry = a.find(i, j);
    return entry < 0 ? 0 : a.values[entry];
  };
  for (int64_t i = 0; i < a.rows; ++i) {
    if (at(i, i) <= 0) return false;
    for (int64_t e = a.indptr[i]; e < a.indptr[i + 1]; ++e) {
      if (a.values[e] != at(a.indices[e], i)) return false;
    }
  }
  return true;
}

// A row or a column, added up as a program would that makes the diagonal from the other entries.
template <class T>
class Line {
 public:
  void add(T value, bool is_diagonal) {
    magnitude_ += std::abs(value);
    if (is_diagonal) {
      diagonal_ = value;
      return;
    }
    // Knuth's two-sum gives the error of each addition exactly.
    const T sum = others_ + value;
    const T taken = sum - others_;
    const T error = (others_ - (sum - taken)) + (value - taken);
    others_ = sum;
    drift_ += error;
    roundings_ += error != 0 ? 1 : 0;
  }

  // Within the rounding of each entry, that of this sum, and what is usual for one in another
  // order.
  bool sums_to_zero() const {
    const double rounding = 2 * std::abs(drift_) + (1 + std::sqrt(roundings_) / 2) * magnitude_ *
                                                       std::numeric_limits<T>::epsilon();
    return std::isfinite(rounding) && std::abs(diagonal_ + others_ + drift_) <= rounding;
  }

 private:
  double magnitude_ = 0;
  double diagonal_ = 0;
  double drift_ = 0;
  double roundings_ = 0;
  T others_ = 0;
};

// Fails if the rows of a connected block all sum to zero, as those of a graph's Laplacian do, or
// its columns. Such a matrix is meant to be singular, whatever rounding has made of its diagonal.
template <class T>
void check_sums(const Square& a) {
  const Buffer<int64_t> parents(a.rows);
  std::iota(parents.begin(), parents.end(), int64_t{0});
  const auto block_of = [&](int64_t i) {
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
  };
  a.for_each([&](int64_t i, int64_t j, double value) {
    if (value != 0) parents[block_of(j)] = block_of(i);
  });
  for (const bool of_rows : {true, false}) {
    const Buffer<Line<T>> lines(a.rows, Line<T>());
    a.for_each([&](int64_t i, int64_t j, double value) {
      lines[of_rows ? i : j].add(static_cast<T>(value), i == j);
    });
    const Buffer<bool> is_held(a.rows, false);
    for (int64_t i = 0; i < a.rows; ++i) {
      if (!lines[i].sums_to_zero()) is_held[block_of(i)] = true;
    }
    for (int64_t i = 0; i < a.rows; ++i) {
      if (is_held[block_of(i)]) continue;
      const char* kind = of_rows ? "row" : "column";
      singular(cat(kind, " ", i, " and all ", kind, "s that are linked to it sum to zero, within ",
                   dtype_of<T>(), "'s rounding"));
    }
  }
}

}  // namespace

System::System(const Square& a, DType dtype, const Methods& methods, const Orders& orders)
    : row_scales_(a.rows), column_scales_(a.cols) {
  // Where all magnitudes are this close, a bad condition is not a matter of scaling.
  constexpr double kEvenSpread = 64;
  // Above this, the pivots can cost few digits, and refinement would not repay its second solve.
  constexpr double kWellConditioned = 1e-3;
  // The stored numbers count as exact, whatever their dtype, and the work is in float64.
  constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
  const bool uneven = check_entries(a) > kEvenSpread;
  with_float_type(dtype, [&]<class T>(T) { check_sums<T>(a); });
  double reciprocal = 0;
  // No scaling of a positive definite matrix is much better than this (van der Sluis, 1969).
  if (may_be_positive_definite(a))
    reciprocal = factorise(a, scale_diagonal(a), methods.cholesky, orders);
  is_cholesky_ = factors_ != nullptr;
  if (!is_cholesky_) {
    const double refine_below = uneven ? kWellConditioned : 0;
    reciprocal = factorise(a, scale_largest(a, Scaling(a.rows)), methods.lu, orders, refine_below);
    if (reciprocal < kEpsilon && uneven) {
      factors_ = nullptr;
      const Scaling scaling = scale_largest(a, scale_logarithms(a, methods.cholesky));
      reciprocal = std::max(reciprocal, factorise(a, scaling, methods.lu, orders, refine_below));
    }
  }
  reciprocal_condition_ = reciprocal;
  if (reciprocal >= kEpsilon) return;
  if (reciprocal == 0) singular("its rows are linearly dependent");
  singular(cat(std::setprecision(2), "its reciprocal condition is about ", reciprocal,
               ", below the epsilon of float64, ", kEpsilon));
}

double System::factorise(const Square& a, const Scaling& scaling, Method method,
                         const Orders& orders, double refine_below) {
  for (int64_t i = 0; i < a.rows; ++i) {
    row_scales_[i] = std::ldexp(1.0, scaling.rows[i]);
    column_scales_[i] = std::ldexp(1.0, scaling.columns[i]);
  }
  const Buffer<double> values = scaling.applied_to(a);
  Square scaled = a;
  scaled.values = values.data();
  factors_ = method(scaled, orders);
  if (factors_ == nullptr) return 0;
  const double reciprocal = estimate_reciprocal_condition(scaled, *factors_);
  if (reciprocal < refine_below) factors_ = refined(scaled, std::move(factors_));
  return reciprocal;
}

void System::solve(double* x, int64_t count, bool transposed) const {
  const auto scale = [&](const Buffer<double>& scales) {
    for (double* column = x; column < x + count * scales.size(); column += scales.size()) {
      for (int64_t i = 0; i < scales.size(); ++i) column[i] *= scales[i];
    }
  };
  scale(transposed ? column_scales_ : row_scales_);
  factors_->solve(x, count, transposed);
  scale(transposed ? row_scales_ : column_scales_);
}

}  // namespace ferrule::impl::solver
