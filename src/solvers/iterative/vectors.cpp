#include "solvers/iterative/vectors.h"

#include <cmath>
#include <numeric>

#include "native/products/products.h"

namespace ferrule::impl::solver {

Vectors::Vector Vectors::zeros() const {
  Vector x(size_);
  for_pieces([&](int64_t first, int64_t end) { std::fill(&x[first], x.data() + end, 0); });
  return x;
}

double Vectors::dot(const double* x, const double* y) const {
  const Buffer<double> sums(divide_up(size_, kPiece));
  for_pieces([&](int64_t first, int64_t end) {
    std::array<double, 8> lanes = {};
    int64_t i = first;
    for (; i + std::ssize(lanes) <= end; i += std::ssize(lanes)) {
      for (size_t lane = 0; lane < lanes.size(); ++lane)
        lanes[lane] += (&x[i])[lane] * (&y[i])[lane];
    }
    for (; i < end; ++i) lanes[0] += x[i] * y[i];
    sums[first / kPiece] = std::accumulate(lanes.begin(), lanes.end(), 0.0);
  });
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

double Vectors::largest(const Vector& x) const {
  const Buffer<double> found(divide_up(size_, kPiece));
  for_pieces([&](int64_t first, int64_t end) {
    double most = 0;
    for (int64_t i = first; i < end; ++i)
      most = std::max(most, std::isnan(x[i]) ? HUGE_VAL : std::abs(x[i]));
    found[first / kPiece] = most;
  });
  return std::ranges::max(found);
}

void Vectors::combine(double* y, double a, const double* x, double b) const {
  for_pieces([=](int64_t first, int64_t end) {
    if (b == 0) {
      for (int64_t i = first; i < end; ++i) y[i] = a * x[i];
    } else {
      for (int64_t i = first; i < end; ++i) y[i] = a * x[i] + b * y[i];
    }
  });
}

void multiply(const Context& context, const View& a, const double* x, double* y) {
  sparse_times_dense(context, a, View::row_major(x, DType::kFloat64, {a.pattern->cols(), 1}),
                     View::row_major(y, DType::kFloat64, {a.pattern->rows(), 1}));
}

}  // namespace ferrule::impl::solver
