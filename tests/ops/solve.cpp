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

TEST(Threads, ShareAPlanOfSolveAndChangeNoBit) {
  if (ferrule_check_backend("eigen", 0) != FERRULE_OK) GTEST_SKIP() << ferrule_last_error();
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
