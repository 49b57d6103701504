// One matrix of an iterative solve on the CPU: checked, copied and with its preconditioner.
#pragma once

#include "solvers/checks.h"
#include "solvers/iterative/preconditioners.h"
#include "solvers/solver.h"

namespace ferrule::impl::solver {

class Iteration final : public Solver {
 public:
  // The structure must outlive it.
  Iteration(const Context& context, const Square& a, const Request& request);

  bool serves(const Context& context, const Square& a, const Request& request) const override;
  void solve(const Context& context, const Request& request,
             std::span<const Side> sides) const override;
  int64_t bytes() const override;
  double fingerprint() const override { return fingerprint_; }

 private:
  struct Transposed;

  Square matrix() const { return {*structure_, values_.data()}; }
  void solve_one(const Context& context, const Request& request, const Side& side) const;

  const Structure* structure_;
  Request request_;  // With our own copy of the near-null vectors.
  Isa isa_;
  Buffer<double> values_;
  Array near_null_;
  Survey seen_;
  double fingerprint_ = 0;
  std::unique_ptr<const Preconditioner> preconditioner_;
  Lazy<std::shared_ptr<const Transposed>> transposed_;
};

// Fails unless the matrix is finite, and as the request's method needs it.
Survey check_for_iteration(const Context& context, const Square& a, const Request& request);

const char* name_of_iteration(Method method);

}  // namespace ferrule::impl::solver
