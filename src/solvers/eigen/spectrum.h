// The matrix of an eigsh, and the operator whose extreme eigenvalues are those that are asked for.
#pragma once

#include "core/call.h"
#include "solvers/kept.h"
#include "solvers/system.h"

namespace ferrule::impl::solver {

// The matrix is made exactly symmetric, and divided by a power of two so that its norm is about 1.
// All eigenvalues here are that matrix's. Vectors follow one another.
class Spectrum {
 public:
  Spectrum(const Context& context, const Square& a, const Call& call);

  // From then on, the operator is the inverse of the shifted matrix, if that is asked for or
  // quicker.
  void choose_operator();

  int64_t size() const { return matrix_.pattern->rows(); }
  const View& matrix() const { return matrix_; }
  double unit() const { return unit_; }
  bool is_inverted() const { return inverse_ != nullptr; }

  // Tolerances go by the rows that a vector touches, since some rows may be far larger than the
  // others, as they are where a boundary is held by a penalty. This is the smallest row's 1-norm
  // that is not zero.
  double fine() const { return fine_; }
  // The mean norm of the rows, weighted by a unit vector's squares.
  double scale_at(const double* v) const;
  // The norm of a v - value v, with each element relative to its row.
  double relative_residual(const double* v, double value) const;

  // For the lowest eigenvalues: tries a shift nearer to these estimates of the first and the last,
  // where the first may be too high by `doubt` of its distance.
  bool move_shift(double first, double last, double doubt);

  void multiply(const double* x, double* y, int64_t count) const;
  void apply(const double* x, double* y, int64_t count) const;
  // The operator's eigenvalue for one of the matrix.
  double image(double value) const { return is_inverted() ? 1 / (value - shift_) : value; }
  double value_of(double image) const { return is_inverted() ? shift_ + 1 / image : image; }
  // Of an image: the higher, the more it is wanted.
  double rank(double image) const;
  // The same of the matrix's eigenvalue, without an operator.
  double rank_of_value(double value) const;

 private:
  bool try_inverting(double shift, Method method);
  bool try_inverting_below(double value, Method method);
  void invert_below_all();

  const Context& context_;
  EigshParams params_;
  Array matrix_;
  double unit_ = 1;
  double floor_ = 0;  // No eigenvalue is below this.
  double shift_ = 0;
  double fine_ = 1;
  Buffer<double> norms_;  // Of the rows; `fine_` for one of zeros.
  std::shared_ptr<const KnownPattern> known_;
  std::unique_ptr<const System> inverse_;
};

}  // namespace ferrule::impl::solver
