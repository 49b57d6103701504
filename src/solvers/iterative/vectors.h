// The vectors of a Krylov method on the CPU. Their sums are blocked by the length alone.
#pragma once

#include "solvers/square.h"

namespace ferrule::impl::solver {

class Vectors {
 public:
  using Vector = Buffer<double>;

  Vectors(const Context& context, int64_t size) : context_(context), size_(size) {}

  Vector zeros() const;
  double dot(const double* x, const double* y) const;
  double dot(const Vector& x, const Vector& y) const { return dot(x.data(), y.data()); }
  double largest(const Vector& x) const;
  void combine(double* y, double a, const double* x, double b) const;
  void combine(const Vector& y, double a, const Vector& x, double b) const {
    combine(y.data(), a, x.data(), b);
  }

  // Calls body(first, end) on pieces, which stay with the same threads from call to call.
  template <class Body>
  void for_pieces(const Body& body) const {
    parallel_for(
        threads_for(context_, static_cast<double>(size_) / 4), divide_up(size_, kPiece),
        [&](int64_t piece, int) { body(piece * kPiece, std::min((piece + 1) * kPiece, size_)); });
  }

 protected:
  static constexpr int64_t kPiece = 8192;

  const Context& context_;
  int64_t size_;
};

// y = a x.
void multiply(const Context& context, const View& a, const double* x, double* y);

}  // namespace ferrule::impl::solver
