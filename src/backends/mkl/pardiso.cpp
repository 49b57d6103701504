// PARDISO's supernodal Cholesky and LU, in the nested dissection order.
//
// Its LU chooses pivots before it sees them, and replaces one that turns out too small. Its usual
// floor would make a singular matrix pass for a badly conditioned one. So the floor starts below
// any rounding error, and rises only if a trial solve shows that the factors are unstable.
#include <cmath>
#include <mutex>

#include "backends/mkl/library.h"
#include "backends/mkl/parts.h"

namespace ferrule::impl::mkl {
namespace {

using solver::Factors;
using solver::Square;

constexpr int64_t kPositiveDefinite = 2;
constexpr int64_t kUnsymmetric = 11;
constexpr int64_t kAnalyse = 11;
constexpr int64_t kFactorise = 22;
constexpr int64_t kSolve = 33;
constexpr int64_t kRelease = -1;

// Places in iparm.
enum Setting : uint8_t {
  kHasSettings = 0,
  kOrdering = 1,
  kPermutation = 4,
  kRefinementSteps = 7,
  kPivotFloor = 9,  // As a negative power of ten.
  kScaling = 10,
  kTransposition = 11,
  kMatching = 12,
  kAnalysisKilobytes = 15,
  kFactorKilobytes = 16,
  kZeroBased = 34,
};

class Solver final : public solver::ColumnFactors {
 public:
  // It keeps a copy of the matrix, for refinement; for Cholesky, of the upper triangle.
  Solver(const Square& a, int64_t type)
      : type_(type), order_(a.rows), indptr_(a.rows + 1), indices_(a.nnz()), values_(a.nnz()) {
    int64_t count = indptr_[0] = 0;
    a.for_each([&](int64_t i, int64_t j, double value) {
      if (type == kPositiveDefinite && j < i) return;
      indices_[count] = j;
      values_[count] = value;
      indptr_[i + 1] = ++count;
    });
    settings_[kHasSettings] = settings_[kZeroBased] = 1;
    settings_[kOrdering] = 2;
  }
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver() override {
    const vendor::Visit visit(Backend::kMkl);
    if (!vendor::Visit::was_cut_off(Backend::kMkl)) call(kRelease);
  }

  // False at a pivot that is zero, or for Cholesky negative.
  bool factorise_symmetric(const Lazy<Buffer<int64_t>>& kept) {
    Buffer<int64_t> order(order_);
    const Buffer<int64_t>* known = kept.known();
    if (known != nullptr) std::ranges::copy(*known, order.begin());
    settings_[kPermutation] = known != nullptr ? 1 : 2;
    if (!succeeded(call(kAnalyse, order.data()))) return false;
    settings_[kPermutation] = 0;
    kept.get([&] { return std::move(order); });
    return factorise();
  }

  bool factorise_unsymmetric(int64_t floor) {
    settings_[kScaling] = settings_[kMatching] = 1;
    settings_[kPivotFloor] = floor;
    settings_[kRefinementSteps] = 10;  // It stops when a step gains nothing.
    return succeeded(call(kAnalyse)) && factorise();
  }

  void solve_columns(double* x, int64_t count, bool transposed) const override {
    const Buffer<double> b(count * order_);
    std::copy_n(x, b.size(), b.data());
    const std::lock_guard lock(mutex_);
    settings_[kTransposition] = transposed && type_ == kUnsymmetric ? 2 : 0;
    if (!succeeded(call(kSolve, nullptr, count, b.data(), x))) std::fill_n(x, b.size(), NAN);
  }

 private:
  int64_t call(int64_t phase, int64_t* order = nullptr, int64_t count = 1, double* b = nullptr,
               double* x = nullptr) const {
    const int64_t one = 1;
    const int64_t silent = 0;
    int64_t error = 0;
    library().pardiso(state_, &one, &one, &type_, &phase, &order_, values_.data(), indptr_.data(),
                      indices_.data(), order, &count, settings_, &silent, b, x, &error);
    return error;
  }

  static bool succeeded(int64_t error) {
    constexpr int64_t kNoMemory = -2;
    constexpr int64_t kZeroPivot = -4;
    if (error == kNoMemory) throw std::bad_alloc();
    if (error != 0 && error != kZeroPivot)
      fail(FERRULE_INTERNAL_ERROR, "PARDISO failed with error ", error);
    return error == 0;
  }

  bool factorise() const {
    require_memory(
        saturating_multiply(settings_[kAnalysisKilobytes] + settings_[kFactorKilobytes], 1024));
    return succeeded(call(kFactorise));
  }

  int64_t type_;
  int64_t order_;
  Buffer<int64_t> indptr_;
  Buffer<int64_t> indices_;
  Buffer<double> values_;
  mutable std::mutex mutex_;  // A solve writes to both of these.
  mutable void* state_[64] = {};
  mutable int64_t settings_[64] = {};
};

// Whether a solution is that of a matrix and a right-hand side within rounding of the given ones.
bool is_stable(const Square& a, const Solver& factors) {
  constexpr double kLargestBackwardError = 1e-13;
  const Buffer<double> residual(a.rows);
  const Buffer<double> x(a.rows);
  for (int64_t i = 0; i < a.rows; ++i) x[i] = residual[i] = std::sin(static_cast<double>(i + 1));
  factors.solve_columns(x.data(), 1, false);
  const Buffer<double> column_sums(a.cols, 0);
  a.for_each([&](int64_t i, int64_t j, double value) {
    residual[i] -= value * x[j];
    column_sums[j] += std::abs(value);
  });
  double error = 0;
  double size = 0;
  for (int64_t i = 0; i < a.rows; ++i) {
    error += std::abs(residual[i]);
    size += std::abs(x[i]);
  }
  // A solution that overflows is left to the estimate of the condition.
  return !std::isfinite(size) ||
         error <= kLargestBackwardError * std::ranges::max(column_sums) * size;
}

std::unique_ptr<const Factors> cholesky(const Context&, const Square& a) {
  auto solver = std::make_unique<Solver>(a, kPositiveDefinite);
  return solver->factorise_symmetric(a.structure->pardiso_order) ? std::move(solver) : nullptr;
}

// Its order depends on the values, so none is kept.
std::unique_ptr<const Factors> lu(const Context&, const Square& a) {
  for (const int64_t floor : {20, 13, 8}) {
    auto solver = std::make_unique<Solver>(a, kUnsymmetric);
    if (!solver->factorise_unsymmetric(floor)) return nullptr;
    if (is_stable(a, *solver)) return solver;
  }
  throw solver::Unsolvable("a matrix that is singular, or on which PARDISO's pivots are unstable",
                           "an invertible one; the native back end tells which");
}

}  // namespace

const solver::Methods kPardiso = {.cholesky = cholesky, .lu = {lu}, .has_own_threads = true};

}  // namespace ferrule::impl::mkl
