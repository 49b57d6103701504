// The matrices of a call's first input, numbered in row-major order, and their solvers.
#pragma once

#include "core/call.h"
#include "solvers/kept.h"

namespace ferrule::impl::solver {

// One matrix's values in float64, which are the caller's own where those will do.
struct Loaded {
  Array values;
  Square square;
};

// The right-hand sides of a batch: `each` for every matrix, which at(matrix, number) gives.
struct Sides {
  int64_t each = 0;
  std::function<Side(int64_t, int64_t)> at = {};
};

class SquareBatch {
 public:
  // `known` is found if it is null.
  explicit SquareBatch(const Call& call, std::shared_ptr<const KnownPattern> known = nullptr);

  const Dims& shape() const { return shape_; }
  int64_t order() const { return order_; }
  int64_t count() const { return count_; }
  const std::shared_ptr<const KnownPattern>& known() const { return known_; }
  // Where a sparse matrix's values start among all of the tensor's, in row-major order.
  int64_t first_entry(int64_t number) const;

  Loaded load(const Context& context, int64_t number) const;

  // Calls body(context, number) for each matrix, on the threads unless `one_by_one`. What it throws
  // as Unsolvable becomes an error that names the first such matrix.
  void for_each(bool one_by_one, const std::function<void(const Context&, int64_t)>& body) const;

  using Use = std::function<void(const Context&, int64_t, const Solver&)>;
  // Solves the sides, and then calls `use` with each solver. Those are `bound`, or found among the
  // kept ones, or made; then no more exist at a time than can be kept, or than there are threads.
  void solve(const Request& request, const Solvers* bound, const Sides& sides,
             const Use& use = {}) const;
  std::shared_ptr<const Solvers> bind(const Request& request) const;

 private:
  std::shared_ptr<const Solvers> find(const Request& request) const;
  // Returns them, if they take no more than that.
  std::shared_ptr<const Solvers> make(const Request& request, const Sides& sides, const Use& use,
                                      int64_t most_bytes) const;

  const Call& call_;
  const View& a_;
  Dims shape_;
  int64_t order_;
  int64_t count_;
  int64_t patterns_;
  std::shared_ptr<const KnownPattern> known_;
};

}  // namespace ferrule::impl::solver
