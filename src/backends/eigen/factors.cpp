// Simplicial Cholesky in the AMD order, and supernodal LU with partial pivoting in the COLAMD
// order. Eigen is handed matrices that are already permuted: that lets an order serve many of them,
// and avoids an unchecked allocation in SparseLU. Workspace: a few copies of the matrix, and for LU
// about 500 bytes a row.
#include "backends/eigen/factors.h"

#include <cmath>

#include "backends/eigen/eigen.h"

namespace ferrule::impl::eigen {
namespace {

using Sparse = Eigen::SparseMatrix<double, Eigen::ColMajor, int64_t>;
using Vector = Eigen::VectorXd;
using Indices = Eigen::Matrix<int64_t, Eigen::Dynamic, 1>;
using Permutation = Eigen::PermutationMatrix<Eigen::Dynamic, Eigen::Dynamic, int64_t>;
using Unordered = Eigen::NaturalOrdering<Eigen::Index>;
using Places = Buffer<int64_t>;

Sparse by_columns(const Square& a) {
  using Rows = Eigen::SparseMatrix<double, Eigen::RowMajor, int64_t>;
  return Eigen::Map<const Rows>(a.rows, a.cols, a.nnz(), a.indptr, a.indices, a.values);
}

// Rows move with their columns, so that the diagonal stays the diagonal, which LU prefers as pivot.
Sparse permuted(const Sparse& a, const Places& places) {
  const Permutation permutation(Indices::Map(places.data(), places.size()));
  Sparse result;
  result = a.twistedBy(permutation);
  result.makeCompressed();
  return result;
}

Places cholesky_order(const Sparse& a) {
  Permutation sources;
  Eigen::AMDOrdering<int64_t>()(a.selfadjointView<Eigen::Lower>(), sources);
  Places places(a.cols());
  for (int64_t i = 0; i < a.cols(); ++i) places[sources.indices()[i]] = i;
  return places;
}

Places lu_order(const Sparse& a) {
  Permutation colamd;
  Eigen::COLAMDOrdering<int64_t>()(a, colamd);
  Places places(a.cols());
  std::copy_n(colamd.indices().data(), a.cols(), places.data());
  // A postorder of the elimination tree makes neighbours of the columns that can be a supernode.
  Indices parents;
  Indices first_columns;
  Indices postorder;
  Eigen::internal::coletree(permuted(a, places), parents, first_columns);
  Eigen::internal::treePostorder(a.cols(), parents, postorder);
  for (int64_t& place : places) place = postorder[place];
  return places;
}

class Permuted : public Factors {
 public:
  explicit Permuted(const Places& places) : places_(places) {}

  // Eigen's sums depend on alignment, which is the same for all its own vectors.
  void solve(double* x, bool transposed) const final {
    Vector b(places_.size());
    for (int64_t i = 0; i < b.size(); ++i) b[places_[i]] = x[i];
    const Vector solution = solve_permuted(b, transposed);
    for (int64_t i = 0; i < b.size(); ++i) x[i] = solution[places_[i]];
  }

 private:
  virtual Vector solve_permuted(const Vector& b, bool transposed) const = 0;

  const Places& places_;
};

class Cholesky final : public Permuted {
 public:
  using Permuted::Permuted;

  bool factorise(const Sparse& a) {
    solver_.analyzePattern(a);
    const int64_t entries = solver_.matrixL().nestedExpression().nonZeros();
    require_memory(saturating_multiply(entries, sizeof(double) + sizeof(int64_t)));
    solver_.factorize(a);
    return solver_.info() == Eigen::Success;
  }

 private:
  Vector solve_permuted(const Vector& b, bool) const override { return solver_.solve(b); }

  Eigen::SimplicialLLT<Sparse, Eigen::Upper, Unordered> solver_;
};

class Lu final : public Permuted {
 public:
  using Permuted::Permuted;

  bool factorise(const Sparse& a) {
    constexpr int64_t kWorkspaceBytesPerRow = 500;
    require_memory(a.rows() * kWorkspaceBytesPerRow);
    solver_.compute(a);
    return solver_.info() == Eigen::Success;
  }

 private:
  struct Solver : Eigen::SparseLU<Sparse, Eigen::NaturalOrdering<int64_t>> {
    Solver() {
      isSymmetric(true);       // All that this does is to leave our order alone.
      m_perfv.fillfactor = 4;  // The first guess at the fill. At Eigen's 20, most is never used.
    }
  };

  Vector solve_permuted(const Vector& b, bool transposed) const override {
    if (transposed) return solver_.transpose().solve(b);
    return solver_.solve(b);
  }

  mutable Solver solver_;  // transpose() changes nothing, but is not declared const.
};

class Refined final : public Factors {
 public:
  Refined(const Square& a, std::unique_ptr<const Factors> factors)
      : a_(by_columns(a)), factors_(std::move(factors)) {}

  void solve(double* x, bool transposed) const override {
    auto solution = Vector::Map(x, a_.rows());
    Vector residual = solution;
    factors_->solve(x, transposed);
    if (transposed) {
      residual.noalias() -= a_.transpose() * solution;
    } else {
      residual.noalias() -= a_ * solution;
    }
    factors_->solve(residual.data(), transposed);
    if (residual.allFinite()) solution += residual;
  }

 private:
  Sparse a_;
  std::unique_ptr<const Factors> factors_;
};

template <class Method>
std::unique_ptr<const Factors> factorise(const Square& a, const Lazy<Places>& kept,
                                         Places (*find_order)(const Sparse&)) {
  Sparse matrix = by_columns(a);
  const Places& places = kept.get([&] { return find_order(matrix); });
  permuted(matrix, places).swap(matrix);
  auto factors = std::make_unique<Method>(places);
  return factors->factorise(matrix) ? std::move(factors) : nullptr;
}

// What Eigen's estimator of conditions (Higham, ACM TOMS 14(4), 1988) asks of a decomposition.
struct Inverse {
  using MatrixType = Eigen::MatrixXd;
  using Scalar = double;
  using RealScalar = double;

  int64_t rows() const { return order; }
  int64_t cols() const { return order; }
  Inverse adjoint() const { return {factors, order, !transposed, overflowed}; }
  Vector solve(Vector x) const {
    factors.solve(x.data(), transposed);
    overflowed = overflowed || !x.allFinite();
    return x;
  }

  const Factors& factors;
  int64_t order;
  bool transposed;
  bool& overflowed;  // The estimator's comparisons would pass over a NaN.
};

}  // namespace

std::unique_ptr<const Factors> cholesky(const Square& a, const Orders& orders) {
  return factorise<Cholesky>(a, orders.cholesky, cholesky_order);
}

std::unique_ptr<const Factors> lu(const Square& a, const Orders& orders) {
  return factorise<Lu>(a, orders.lu, lu_order);
}

std::unique_ptr<const Factors> refined(const Square& a, std::unique_ptr<const Factors> factors) {
  return std::make_unique<Refined>(a, std::move(factors));
}

double estimate_reciprocal_condition(const Square& a, const Factors& factors) {
  const Buffer<double> sums(a.cols, 0);
  a.for_each([&](int64_t, int64_t j, double value) { sums[j] += std::abs(value); });
  bool overflowed = false;
  const double estimate = Eigen::internal::rcond_estimate_helper(
      std::ranges::max(sums), Inverse{factors, a.rows, false, overflowed});
  return overflowed ? 0 : estimate;
}

}  // namespace ferrule::impl::eigen
