// solve has no reference, so it is judged by its residual. tests/solve compares it with SciPy.
#include <thread>

#include "ops/each_backend.h"
#include "support/failure.h"
#include "support/random.h"

namespace ferrule::test {
namespace {

const std::string& solver() {
  static const std::string name = tests_native() ? "native" : tested_backend();
  return name;
}

bool has_solve() { return ferrule_check_backend(solver().c_str(), FERRULE_OP_SOLVE) == FERRULE_OK; }

class Solve : public testing::Test {
 protected:
  void SetUp() override {
    if (has_solve()) return set_default_context({.backends = solver() + ",native"});
    ASSERT_FALSE(tests_native()) << ferrule_last_error();
    GTEST_SKIP() << ferrule_last_error();
  }
  void TearDown() override { set_default_context(saved_); }

 private:
  Context saved_ = default_context();
};

// A matrix whose diagonal is large enough to make it invertible, and definite if it is symmetric.
Data dominant(Random& random, const Pattern& pattern, bool symmetric, Layout layout) {
  Data a = random.sparse(pattern, layout);
  for (size_t row = 0, e = 0; e < a.elements.size(); ++e) {
    while (pattern.indptr[row + 1] <= static_cast<double>(e)) ++row;
    const auto i = static_cast<double>(row);
    const double j = pattern.indices[e];
    if (symmetric) a.elements[e] = std::sin(i + j);
    if (i == j) a.elements[e] += 1 + pattern.indptr[row + 1] - pattern.indptr[row];
  }
  return a;
}

TEST_F(Solve, AZeroDiagonalIsNotSingularButDependentRowsAre) {
  EXPECT_TRUE(holds(solve(csr(2, 2, {0, 1, 2}, {1, 0}, {2, 4}), vector({6, 8})), {2}, {2, 3}));
  EXPECT_EQ(last_run().backend, solver());
  EXPECT_BAD_VALUE(solve(csr(2, 2, {0, 2, 4}, {0, 1, 0, 1}, {2, 4, 1, 2}), vector({1, 1})),
                   "solve: argument 'a': got a singular matrix");
}

TEST_F(Solve, HasTheKnownGradients) {
  const Tensor a = csr(2, 2, {0, 2, 3}, {0, 1, 1}, {1, 2, 4});
  const auto [x, pullback] = vjp(op::solve(a, vector({5, 8})).with({.backends = solver()}));
  EXPECT_TRUE(holds(x, {2}, {1, 2}));
  const std::vector<Tensor> gradients = pullback(vector({1, 6}));
  EXPECT_TRUE(holds_csr(gradients[0], {2, 2}, {0, 2, 3}, {0, 1, 1}, {-1, -2, -2}));
  EXPECT_TRUE(holds(gradients[1], {2}, {1, 1}));
}

TEST_F(Solve, TakesEveryLayoutAndWritesOnlyItsResult) {
  Random random;
  for (int trial = 0; trial < 8 * kLayouts; ++trial) {
    SCOPED_TRACE(trial);
    const Pattern pattern = trial % 3 == 0 ? banded(1 + trial, 3) : mesh(1 + trial / 3);
    const DType dtype = trial % 4 < 2 ? DType::kFloat64 : DType::kFloat32;
    const Tensor a = tensor_of(dominant(random, pattern, trial % 2 == 0, random.writable_layout()),
                               dtype, trial % 5 == 0 ? DType::kInt64 : DType::kInt32);
    const Shape shape = {2, pattern.rows, 3};
    const Tensor b = tensor_of(random.dense(shape, static_cast<Layout>(trial % kLayouts)), dtype);
    const Guarded x(random.dense(shape, random.writable_layout()), dtype);
    op::solve(a, b).with({.threads = 3, .backends = solver()}).into(x.tensor());
    EXPECT_TRUE(x.guards_are_intact());
    EXPECT_TRUE(holds(matmul(a, x.tensor()), shape, elements_of(b),
                      dtype == DType::kFloat64 ? 1e-14 : 1e-6));
  }
}

// Most are structurally singular, which has crashed other sparse LU codes.
TEST_F(Solve, SolvesOrRefusesAnyPattern) {
  Random random;
  int solved = 0;
  int refused = 0;
  for (int trial = 0; trial < 600; ++trial) {
    const int64_t n = 1 + random.below(12);
    const Tensor a = tensor_of(random.sparse(random.rows_of(n, n, [&](int64_t) { return 3; })));
    const Tensor b = matmul(a, filled({n}, 1));
    try {
      EXPECT_TRUE(holds(solve(a, b), {n}, Numbers(static_cast<size_t>(n), 1), 1e-7)) << trial;
      ++solved;
    } catch (...) {
      EXPECT_TRUE(current_error_is(FERRULE_INVALID_ARGUMENT, "singular"));
      ++refused;
    }
  }
  EXPECT_GT(std::min(solved, refused), 50);
}

// A mesh with some long links, so that its fronts are of all sizes. Symmetric unless it leans.
Tensor tangled(int64_t side, double diagonal, double lean = 0) {
  const int64_t n = side * side;
  Numbers rows;
  Numbers columns;
  Numbers values;
  const auto add = [&](int64_t i, int64_t j, double value) {
    rows.push_back(static_cast<double>(i));
    columns.push_back(static_cast<double>(j));
    values.push_back(value);
  };
  for (int64_t i = 0; i < n; ++i) {
    add(i, i, diagonal);
    for (const int64_t j : {(i + 1) % n, (i + side) % n, i % 3 == 0 ? (i * 37 + 11) % n : i}) {
      const double weight = i == j ? 0 : std::sin(static_cast<double>(i + 2 * j));
      add(i, j, weight + lean);
      add(j, i, weight - lean);
    }
  }
  return coo_to_csr(indices(rows), indices(columns), vector(values), {n, n});
}

// tests/solve has many more cases. These put the large kernels under the sanitizers.
TEST(Threads, ShareLargeFactorizationsAndIterations) {
  constexpr int64_t kSide = 52;
  const Tensor b = tensor_of(Random().dense({kSide * kSide, 5}));
  const auto check = [&](const Tensor& a, const SolveOptions& options) {
    const auto [x, pullback] = vjp(op::solve(a, b, options).with({.threads = 3}));
    EXPECT_TRUE(holds(matmul(a, x), b.shape(), elements_of(b), 1e-6)) << options.method;
    EXPECT_TRUE(holds(matmul(transpose(a), pullback(b)[1]), b.shape(), elements_of(b), 1e-6))
        << options.method;
  };
  const Tensor definite = tangled(kSide, 6);
  check(definite, {.method = "cholesky"});
  check(tangled(kSide, 0), {.method = "ldlt"});
  check(tangled(kSide, 0, 0.3), {.method = "lu"});
  check(tangled(kSide, 0.1, 0.3), {.method = "lu"});
  check(definite, {.method = "cg", .preconditioner = "amg"});
  check(definite, {.method = "minres", .preconditioner = "jacobi"});
  check(tangled(kSide, 6, 0.3), {.method = "gmres", .preconditioner = "ilu"});
  check(tangled(kSide, 6, 0.3), {.method = "bicgstab", .preconditioner = "amg"});

  // The trace of the inverse times the matrix is its order.
  const Tensor inverse = vjp(op::logdet(definite).with({.threads = 3})).second(filled({}, 1))[0];
  EXPECT_TRUE(holds(sum(multiply(inverse, definite)), {}, {kSide * kSide}, 1e-9));
  const Tensor small = tangled(16, 6);
  const auto [w, v] = eigsh(small, {.k = 3, .which = "SA"});
  EXPECT_TRUE(holds(matmul(small, v), v.shape(), elements_of(multiply(v, w)), 1e-8));
}

TEST(Threads, ShareAPlanOfSolveAndChangeNoBit) {
  Random random;
  for (const bool symmetric : {false, true}) {
    const Tensor a = tensor_of(dominant(random, mesh(30), symmetric, Layout::kRowMajor));
    const Tensor b = tensor_of(random.dense({900, 13}));
    const auto outputs = [&](Call call, int threads) {
      const auto [x, pullback] = vjp(call.with({.threads = threads}));
      return std::pair(elements_of(x), elements_of(pullback(b).back()));
    };
    const auto expected = outputs(op::solve(a, b), 1);
    const Plan constant(op::solve(a, b), {0});
    const Plan ordering(op::solve(a, b));
    std::vector<std::thread> callers;
    for (const int threads : {1, 2, 3, 7}) {
      callers.emplace_back([&, threads] {
        EXPECT_EQ(outputs(ordering({a, b}), threads), expected);
        EXPECT_EQ(outputs(constant({b}), threads), expected);
      });
    }
    for (std::thread& caller : callers) caller.join();
  }
}

}  // namespace
}  // namespace ferrule::test
