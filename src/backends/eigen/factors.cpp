// Simplicial Cholesky in the AMD order, and supernodal LU with partial pivoting in the COLAMD
// order. Eigen is handed matrices that are already permuted: that lets an order serve many of them,
// and avoids an unchecked allocation in SparseLU. Workspace: a few copies of the matrix, and for LU
// about 500 bytes a row.
#include "backends/eigen/mended.h"
#include "backends/eigen/parts.h"

namespace ferrule::impl::eigen {
namespace {

using solver::Factors;
using solver::Square;
using Sparse = Eigen::SparseMatrix<double, Eigen::ColMajor, int64_t>;
using Vector = Eigen::VectorXd;
using Indices = Eigen::Matrix<int64_t, Eigen::Dynamic, 1>;
using Permutation = Eigen::PermutationMatrix<Eigen::Dynamic, Eigen::Dynamic, int64_t>;
using Unordered = Eigen::NaturalOrdering<int64_t>;
using Places = Buffer<int64_t>;

Sparse by_columns(const Square& a) {
  using Rows = Eigen::SparseMatrix<double, Eigen::RowMajor, int32_t>;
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

class Permuted : public solver::ColumnFactors {
 public:
  explicit Permuted(const Places& places) : places_(places) {}

  // Eigen's sums depend on alignment, which is the same for all its own vectors.
  void solve_columns(double* x, int64_t count, bool transposed) const final {
    Vector b(places_.size());
    for (const double* end = x + count * b.size(); x < end; x += b.size()) {
      for (int64_t i = 0; i < b.size(); ++i) b[places_[i]] = x[i];
      const Vector solution = solve_permuted(b, transposed);
      for (int64_t i = 0; i < b.size(); ++i) x[i] = solution[places_[i]];
    }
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
    const int64_t entries = solver_.matrixL().nestedExpression().outerIndexPtr()[a.cols()];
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

template <class Method>
std::unique_ptr<const Factors> factorise(const Square& a, const Lazy<Places>& kept,
                                         Places (*find_order)(const Sparse&)) {
  Sparse matrix = by_columns(a);
  const Places& places = kept.get([&] { return find_order(matrix); });
  permuted(matrix, places).swap(matrix);
  auto factors = std::make_unique<Method>(places);
  return factors->factorise(matrix) ? std::move(factors) : nullptr;
}

std::unique_ptr<const Factors> cholesky(const Context&, const Square& a) {
  return factorise<Cholesky>(a, a.structure->eigen_cholesky_order, cholesky_order);
}

std::unique_ptr<const Factors> lu(const Context&, const Square& a) {
  return factorise<Lu>(a, a.structure->eigen_lu_order, lu_order);
}

}  // namespace

const solver::Methods kMethods = {.cholesky = cholesky, .lu = {lu}};

}  // namespace ferrule::impl::eigen
