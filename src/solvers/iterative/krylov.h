// The Krylov methods, written once for one machine, a device and MPI. This header needs nothing
// else of the library. A Space has a movable Vector, and
//
//   Vector zeros()
//   void apply(x, y)              y = A x
//   void precondition(r, z)       z = M^-1 r
//   double dot(x, y), largest(x)  the second in magnitude, and infinite if x has NaN
//   void combine(y, a, x, b)      y = a x + b y; with b zero, y is not read
//   void report(residual)         after each iteration, relative to the right-hand side
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <locale>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ferrule::krylov {

enum class End : uint8_t { kConverged, kExhausted, kStalled, kBreakdown, kIndefinite, kNotFinite };

struct Outcome {
  End end = End::kConverged;
  int64_t iterations = 0;
  double residual = 0;  // Relative, and computed afresh from the solution.
};

// The message of an outcome other than convergence.
inline std::string explain(const Outcome& outcome, std::string_view method, double rtol) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(3);
  if (outcome.end == End::kNotFinite)
    return "solve: got NaN or infinity in 'a', 'b', 'x0' or a cotangent, expected finite values";
  if (outcome.end == End::kIndefinite && method == "cg") {
    text << "solve: argument 'a': got a matrix that is singular or not positive definite, or whose "
            "preconditioner is not (cg found that in iteration "
         << outcome.iterations + 1 << ", at a relative residual of " << outcome.residual
         << "), expected a positive definite one";
  } else if (outcome.end == End::kIndefinite) {
    text << "solve: argument 'preconditioner': got one that is not positive definite for this "
            "matrix, as "
         << method << " needs; 'jacobi' and 'ilu' always are";
  } else {
    text << "solve: " << method << (outcome.end == End::kBreakdown ? " broke down, and" : "")
         << " did not converge: the relative residual is " << outcome.residual << " after "
         << outcome.iterations << " iterations, above the rtol of " << rtol << "; "
         << (outcome.end == End::kExhausted
                 ? "raise maxiter, or take a stronger preconditioner"
                 : "it has stopped falling, so the matrix may be singular, or not suit this "
                   "method, preconditioner and rtol");
  }
  return text.str();
}

// Each method improves x, whose residual is r, until its own estimate says that it is done. The
// true residual then decides whether it starts again.
template <class Space>
class Iteration {
 public:
  using Vector = typename Space::Vector;

  Iteration(Space& space, double rtol, int64_t maxiter)
      : space_(space), rtol_(rtol), maxiter_(maxiter) {}

  // `x` is the start, and b is scaled in place.
  Outcome solve(std::string_view method, Vector& b, Vector& x) {
    const double size = space_.largest(b);
    if (!std::isfinite(size) || !std::isfinite(space_.largest(x))) return {End::kNotFinite};
    if (size == 0) {
      space_.combine(x, 0, b, 0);
      return {};
    }
    // So that no sum of squares overflows or vanishes.
    const double unit = std::ldexp(1, std::clamp(std::ilogb(size), -1000, 1000));
    scale(b, 1 / unit);
    scale(x, 1 / unit);
    norm_of_b_ = norm(b);
    Vector r = space_.zeros();
    End end = End::kConverged;
    double residual = 0;
    double best = HUGE_VAL;
    for (int failures = 0;; best = std::min(best, residual)) {
      residual = find_residual(b, x, r) / norm_of_b_;
      if (residual <= rtol_) break;
      if (!std::isfinite(residual))
        return {iterations_ == 0 ? End::kNotFinite : End::kBreakdown, iterations_, best};
      if (end == End::kIndefinite) return {end, iterations_, residual};
      if (iterations_ >= maxiter_) return {End::kExhausted, iterations_, residual};
      // A restart of GMRES may gain little, but a method that believed itself done must gain much.
      const double needed = end == End::kExhausted ? 1 - 1e-6 : 0.9;
      if (residual > needed * best && ++failures >= 3)
        return {end == End::kBreakdown ? end : End::kStalled, iterations_,
                std::min(best, residual)};
      lowest_ = HUGE_VAL;
      end = method == "cg"       ? cg(r, x)
            : method == "minres" ? minres(b, r, x)
            : method == "gmres"  ? gmres(r, x)
                                 : bicgstab(r, x);
    }
    scale(x, unit);
    return {End::kConverged, iterations_, residual};
  }

 private:
  double norm(const Vector& x) { return std::sqrt(space_.dot(x, x)); }
  void scale(Vector& x, double factor) { space_.combine(x, factor, x, 0); }

  double find_residual(const Vector& b, const Vector& x, Vector& r) {
    space_.apply(x, r);
    space_.combine(r, 1, b, -1);
    return norm(r);
  }

  // As it is on a singular system that has no solution. This is no test for CG, whose residual may
  // rise for long.
  bool is_lost(double left) {
    if (left < 0.99 * lowest_) lowest_ = left, lowest_at_ = iterations_;
    return left > 1e10 * lowest_ || iterations_ - lowest_at_ > 500 + lowest_at_;
  }

  // Counts an iteration that left a residual of this norm.
  bool is_done(double left) {
    space_.report(left / norm_of_b_);
    return ++iterations_ >= maxiter_ || !(left > rtol_ * norm_of_b_);
  }

  // Hestenes and Stiefel, 1952.
  End cg(Vector& r, Vector& x) {
    Vector p = space_.zeros();
    Vector q = space_.zeros();
    for (double previous = HUGE_VAL;;) {
      space_.precondition(r, q);
      const double energy = space_.dot(r, q);
      space_.combine(p, 1, q, energy / std::exchange(previous, energy));
      space_.apply(p, q);
      const double curvature = space_.dot(p, q);
      if (!std::isfinite(curvature)) return End::kBreakdown;
      if (!(energy > 0 && curvature > 0)) return End::kIndefinite;
      space_.combine(x, energy / curvature, p, 1);
      space_.combine(r, -energy / curvature, q, 1);
      if (is_done(norm(r))) return End::kConverged;
    }
  }

  // Paige and Saunders, SIAM J. Numer. Anal. 12(4), 1975. It minimises the residual in the
  // preconditioner's norm, so the plain residual is kept up beside that.
  End minres(const Vector& b, Vector& r, Vector& x) {
    std::array<Vector, 3> v = {space_.zeros(), space_.zeros(),
                               space_.zeros()};  // The last, this, the next.
    std::array<Vector, 2> w = {space_.zeros(), space_.zeros()};
    Vector z = space_.zeros();
    Vector next_z = space_.zeros();
    const auto normalise = [&](Vector& plain, Vector& preconditioned) {
      space_.precondition(plain, preconditioned);
      const double squared = space_.dot(plain, preconditioned);
      const double length = squared < 0 ? -1 : std::sqrt(squared);
      if (length > 0) scale(plain, 1 / length), scale(preconditioned, 1 / length);
      return length;
    };
    space_.combine(v[1], 1, r, 0);
    double left = normalise(v[1], z);
    const bool is_indefinite = left < 0;
    double beta = 0;
    Rotation older;
    Rotation last;
    while (true) {
      space_.apply(z, v[2]);
      const double alpha = space_.dot(z, v[2]);
      space_.combine(v[2], -alpha, v[1], 1);
      space_.combine(v[2], -beta, v[0], 1);
      const double next_beta = normalise(v[2], next_z);
      if (is_indefinite || next_beta < 0) return End::kIndefinite;
      std::array<double, 3> column = {0, beta, alpha};
      older.turn(column[0], column[1]);
      last.turn(column[1], column[2]);
      const double pivot = std::hypot(column[2], next_beta);
      if (!(pivot > 0 && std::isfinite(pivot))) return End::kBreakdown;
      older = std::exchange(last, {column[2] / pivot, next_beta / pivot});
      space_.combine(w[0], 1 / pivot, z, -column[0] / pivot);
      space_.combine(w[0], -column[1] / pivot, w[1], 1);
      space_.combine(x, last.cosine * left, w[0], 1);
      left *= -last.sine;
      space_.combine(r, left * last.cosine, v[2], last.sine * last.sine);
      const double plain = norm(r);
      if (is_done(plain)) return End::kConverged;
      // Rounding can carry x away from what the recurrence believes.
      if (is_lost(plain) || (iterations_ % 64 == 0 && find_residual(b, x, v[0]) > 2 * plain))
        return End::kStalled;
      std::swap(w[0], w[1]);
      std::swap(z, next_z);
      std::rotate(v.begin(), v.begin() + 1, v.end());
      beta = next_beta;
    }
  }

  // Saad and Schultz, SIAM J. Sci. Stat. Comput. 7(3), 1986, preconditioned on the right.
  End gmres(Vector& r, Vector& x) {
    constexpr size_t kRestart = 40;
    std::vector<double> target = {norm(r)};
    std::vector<std::vector<double>> columns;
    std::vector<Rotation> rotations;
    if (basis_.empty()) basis_.push_back(space_.zeros());
    space_.combine(basis_[0], 1 / target[0], r, 0);
    End end = End::kExhausted;
    for (size_t k = 0; k < kRestart && end == End::kExhausted; ++k) {
      if (basis_.size() == k + 1) basis_.push_back(space_.zeros());
      Vector& next = basis_[k + 1];
      space_.precondition(basis_[k], r);
      space_.apply(r, next);
      std::vector<double> column(k + 1);
      for (size_t i = 0; i <= k; ++i)
        space_.combine(next, -(column[i] = space_.dot(basis_[i], next)), basis_[i], 1);
      const double length = norm(next);
      if (length > 0) scale(next, 1 / length);
      for (size_t i = 0; i < k; ++i) rotations[i].turn(column[i], column[i + 1]);
      const double pivot = std::hypot(column[k], length);
      if (!(pivot > 0 && std::isfinite(pivot))) {
        end = End::kBreakdown;
        break;
      }
      rotations.push_back({std::exchange(column[k], pivot) / pivot, length / pivot});
      columns.push_back(std::move(column));
      target.push_back(0);
      rotations[k].turn(target[k], target[k + 1]);
      if (is_done(std::abs(target[k + 1]))) end = End::kConverged;
    }
    if (columns.empty()) return end;
    for (size_t k = columns.size(); k-- > 0;) {
      target[k] /= columns[k][k];
      for (size_t i = 0; i < k; ++i) target[i] -= columns[k][i] * target[k];
      space_.combine(r, target[k], basis_[k], k + 1 == columns.size() ? 0 : 1);
    }
    space_.precondition(r, basis_[0]);
    space_.combine(x, 1, basis_[0], 1);
    return end;
  }

  // Van der Vorst, SIAM J. Sci. Stat. Comput. 13(2), 1992.
  End bicgstab(Vector& r, Vector& x) {
    Vector shadow = space_.zeros();
    Vector p = space_.zeros();
    Vector v = space_.zeros();
    Vector z = space_.zeros();
    Vector t = space_.zeros();
    space_.combine(shadow, 1, r, 0);
    space_.combine(p, 1, r, 0);
    for (double rho = space_.dot(r, r);;) {
      space_.precondition(p, z);
      space_.apply(z, v);
      const double alpha = rho / space_.dot(shadow, v);
      if (!std::isfinite(alpha)) return End::kBreakdown;
      space_.combine(x, alpha, z, 1);
      space_.combine(r, -alpha, v, 1);
      space_.precondition(r, z);
      space_.apply(z, t);
      const double squared = space_.dot(t, t);
      const double omega = squared > 0 ? space_.dot(t, r) / squared : 0;
      space_.combine(x, omega, z, 1);
      space_.combine(r, -omega, t, 1);
      const double left = norm(r);
      if (is_done(left)) return End::kConverged;
      if (is_lost(left)) return End::kStalled;
      const double next_rho = space_.dot(shadow, r);
      const double beta = next_rho / std::exchange(rho, next_rho) * alpha / omega;
      if (!std::isfinite(beta) || beta == 0) return End::kBreakdown;
      space_.combine(p, -omega, v, 1);
      space_.combine(p, 1, r, beta);
    }
  }

  struct Rotation {
    void turn(double& a, double& b) const {
      b = cosine * b - sine * std::exchange(a, cosine * a + sine * b);
    }

    double cosine = 1;
    double sine = 0;
  };

  Space& space_;
  double rtol_;
  int64_t maxiter_;
  int64_t iterations_ = 0;
  double norm_of_b_ = 0;
  double lowest_ = 0;  // Since the last start.
  int64_t lowest_at_ = 0;
  std::vector<Vector> basis_;
};

}  // namespace ferrule::krylov
