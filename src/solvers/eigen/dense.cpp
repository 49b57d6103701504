// Householder's reflections make the matrix tridiagonal, and QR steps with Wilkinson's shift make
// that diagonal (Golub and Van Loan, Matrix Computations, section 8.3).
#include "solvers/eigen/dense.h"

#include <cfloat>
#include <cmath>
#include <numeric>
#include <utility>

namespace ferrule::impl::solver {
namespace {

double dot(const double* x, const double* y, int64_t count) {
  return std::inner_product(x, x + count, y, 0.0);
}

void turn(double* x, double* y, int64_t count, double c, double s) {
  for (int64_t j = 0; j < count; ++j)
    y[j] = c * y[j] - s * std::exchange(x[j], c * x[j] + s * y[j]);
}

// Row k keeps the reflection I - u u^T that clears it, after its diagonal.
void reflect(int64_t n, double* a, double* diagonal, double* beside) {
  const Buffer<double> p(n);
  for (int64_t k = 0; k < n; ++k) {
    const int64_t m = n - k - 1;
    double* u = a + k * n + k + 1;
    diagonal[k] = u[-1];
    const double length = std::sqrt(dot(u, u, m));
    if (length < 1e-140) {
      beside[k] = 0;
      std::fill_n(u, m, 0);
      continue;
    }
    poll(static_cast<double>(4 * m * m));
    beside[k] = -std::copysign(length, u[0]);
    const double scale = 1 / std::sqrt(length * (length + std::abs(u[0])));
    u[0] -= beside[k];
    for (int64_t j = 0; j < m; ++j) u[j] *= scale;
    for (int64_t i = 0; i < m; ++i) p[i] = dot(u + (i + 1) * n, u, m);
    const double half = dot(p.data(), u, m) / 2;
    for (int64_t i = 0; i < m; ++i) p[i] -= half * u[i];
    for (int64_t i = 0; i < m; ++i) {
      double* row = u + (i + 1) * n;
      for (int64_t j = 0; j < m; ++j) row[j] -= u[i] * p[j] + p[i] * u[j];
    }
  }
}

void multiply_reflections(int64_t n, double* a) {
  for (int64_t k = n; k-- > 0;) {
    const int64_t m = n - k - 1;
    double* u = a + k * n + k + 1;
    poll(static_cast<double>(4 * m * m));
    for (int64_t i = 0; i < m; ++i) {
      double* row = u + (i + 1) * n;
      const double share = dot(row, u, m);
      for (int64_t j = 0; j < m; ++j) row[j] -= share * u[j];
    }
    std::fill_n(a + k * n, n, 0);
    u[-1] = 1;
  }
}

// On the rows from `first` to `last`, between which nothing beside the diagonal is zero.
void chase(int64_t n, double* vectors, double* d, double* e, int64_t first, int64_t last) {
  poll(static_cast<double>(2 * n * (last - first)));
  const double half = (d[last - 1] - d[last]) / 2;
  const double shift =
      d[last] -
      e[last - 1] * (e[last - 1] / (half + std::copysign(std::hypot(half, e[last - 1]), half)));
  double x = d[first] - shift;
  double bulge = e[first];
  for (int64_t k = first; k < last; ++k) {
    const double length = std::hypot(x, bulge);
    const double c = length > 0 ? x / length : 1;
    const double s = length > 0 ? bulge / length : 0;
    if (k > first) e[k - 1] = length;
    const double t = s * (d[k + 1] - d[k]) + 2 * c * e[k];
    d[k] += s * t;
    d[k + 1] -= s * t;
    x = e[k] = c * t - e[k];
    if (k + 1 < last) bulge = s * std::exchange(e[k + 1], c * e[k + 1]);
    turn(vectors + k * n, vectors + (k + 1) * n, n, c, s);
  }
}

}  // namespace

Buffer<double> diagonalise(int64_t n, double* a) {
  Buffer<double> d(n);
  const Buffer<double> e(n);
  reflect(n, a, d.data(), e.data());
  multiply_reflections(n, a);
  double norm = 0;
  for (int64_t k = 0; k < n; ++k) norm = std::max(norm, std::abs(d[k]) + std::abs(e[k]));
  const auto is_linked = [&](int64_t k) {
    return std::abs(e[k]) > DBL_EPSILON / 2 * (std::abs(d[k]) + std::abs(d[k + 1]) + 1e-3 * norm);
  };
  for (int64_t last = n - 1; last > 0;) {
    int64_t first = last;
    while (first > 0 && is_linked(first - 1)) --first;
    if (first > 0) e[first - 1] = 0;
    first == last ? void(--last) : chase(n, a, d.data(), e.data(), first, last);
  }
  return d;
}

// Jacobi's rotations (Demmel and Veselic, SIAM J. Matrix Anal. Appl. 13(4), 1992).
Buffer<double> diagonalise_graded(int64_t n, double* a) {
  constexpr int kMostSweeps = 60;
  const Buffer<double> vectors(n * n, 0);
  Buffer<double> d(n);
  for (int64_t i = 0; i < n; ++i) vectors[i * n + i] = 1, d[i] = a[i * n + i];
  bool has_turned = true;
  for (int sweep = 0; sweep < kMostSweeps && std::exchange(has_turned, false); ++sweep) {
    for (int64_t p = 0; p < n; ++p) {
      for (int64_t q = p + 1; q < n; ++q) {
        const double link = a[p * n + q];
        if (std::abs(link) <= DBL_EPSILON * std::sqrt(std::abs(d[p] * d[q]))) continue;
        poll(static_cast<double>(8 * n));
        has_turned = true;
        const double half = (d[q] - d[p]) / 2;
        const double t = link / (half + std::copysign(std::hypot(half, link), half));
        const double c = 1 / std::hypot(1, t);
        for (double* rows : {a, vectors.data()}) turn(rows + p * n, rows + q * n, n, c, -c * t);
        a[p * n + q] = a[q * n + p] = 0;
        for (int64_t j = 0; j < n; ++j) a[j * n + p] = a[p * n + j], a[j * n + q] = a[q * n + j];
        d[p] -= t * link;
        d[q] += t * link;
      }
    }
  }
  std::ranges::copy(vectors, a);
  return d;
}

}  // namespace ferrule::impl::solver
