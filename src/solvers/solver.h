// One matrix, made ready for right-hand sides: factorised, or with a preconditioner.
#pragma once

#include <span>

#include "generated/solve.h"
#include "solvers/factors.h"

namespace ferrule::impl::solver {

// In the order of the choices in spec/solve.toml.
enum class Method : uint8_t { kAuto, kCholesky, kLdlt, kLu, kCg, kMinres, kGmres, kBicgstab };
enum class Preconditioning : uint8_t { kNone, kJacobi, kIlu, kAmg };

struct Request {
  // Of solve or solve_both_ways.
  static Request of(const Call& call, const Methods& methods);

  bool is_direct() const { return method < Method::kCg; }
  bool is_cg_or_minres() const { return method == Method::kCg || method == Method::kMinres; }

  DType dtype;  // Of the matrix and the right-hand sides.
  Method method = Method::kAuto;
  const Methods* methods = &kNativeMethods;
  std::string user = {};  // For messages: who needs the matrix to be as the method does.
  Preconditioning preconditioning = Preconditioning::kNone;
  View near_null = View::absent();
  double rtol = 0;
  int64_t maxiter = 0;
  bool is_checked =
      true;  // Otherwise the caller checks, and Cholesky's factors, being stable, need not.
};

// A vector in the caller's memory.
struct Strided {
  template <class T>
  T& at(int64_t i) const {
    return static_cast<T*>(data)[i * stride];
  }

  void* data = nullptr;
  int64_t stride = 1;
};

struct Side {
  Strided b;
  Strided x;
  Strided start = {};  // Where an iteration does, if it is given.
  bool transposed = false;
};

class Solver {
 public:
  virtual ~Solver() = default;
  // Whether this is what that matrix, of the same structure, and that request would give.
  virtual bool serves(const Context& context, const Square& a, const Request& request) const = 0;
  // Takes up to Block::kWidest. Any number of threads may call it at once.
  virtual void solve(const Context& context, const Request& request,
                     std::span<const Side> sides) const = 0;
  virtual int64_t bytes() const = 0;
  // The same for the same matrix, and seldom otherwise.
  virtual double fingerprint() const = 0;
};

}  // namespace ferrule::impl::solver
