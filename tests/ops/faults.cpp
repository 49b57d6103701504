// Kinds of fault that users have met in other libraries, each with a report of it.
#include <numeric>

#include "ops/each_backend.h"
#include "support/random.h"

namespace ferrule::test {
namespace {

constexpr DType kFloat32 = DType::kFloat32;

using Faults = EachBackend;
FERRULE_ON_EACH_BACKEND(Faults);

// pytorch/pytorch#31421, pytorch/pytorch#90693
TEST_P(Faults, AnEmptyDimensionStillGivesAWholeResult) {
  const Tensor out = filled({2, 5}, kNan);
  op::matmul(dense({2, 0}, {}), dense({0, 5}, {})).into(out);
  EXPECT_TRUE(holds(out, {2, 5}, Numbers(10, 0)));
  EXPECT_TRUE(holds(sum(dense({0, 3}, {}), {.axis = 0}), {3}, {0, 0, 0}));
  EXPECT_TRUE(holds(sum(csr(0, 3, {0}, {}, {}), {.axis = 0}), {3}, {0, 0, 0}));
  const Tensor b = csr(4, 2, {0, 1, 1, 2, 2}, {0, 1}, {1, 2});
  EXPECT_TRUE(holds_csr(matmul(csr(0, 4, {0}, {}, {}), b), {0, 2}, {0}, {}, {}));
}

// pytorch/pytorch#7999
TEST_P(Faults, ReluKeepsNan) {
  EXPECT_TRUE(holds(relu(vector({-2, kNan, 3, -kInf, kInf})), {5}, {0, kNan, 3, 0, kInf}));
}

// tracel-ai/burn#4694. The gradient of cross entropy is the softmax less 1 at the target.
TEST_P(Faults, MaskedClassesGetExactlyZeroAndAMaskedRowNan) {
  const Tensor logits = dense({2, 3}, {0, -kInf, std::log(3), -kInf, -kInf, -kInf});
  const Call loss = op::cross_entropy(logits, indices({0, 0}), {.reduction = "none"});
  const Tensor gradient = vjp(loss).second(vector({1, 1}))[0];
  EXPECT_TRUE(holds(gradient, {2, 3}, {-0.75, 0, 0.75, kNan, kNan, kNan}, 1e-15));
  EXPECT_EQ(elements_of(gradient)[1], 0);
}

// pytorch/pytorch#131060
TEST_P(Faults, TheSoftmaxOfAMaskedRowIsNan) {
  const Tensor y = softmax(
      csr(2, 3, {0, 3, 6}, {0, 1, 2, 0, 1, 2}, {0, -kInf, std::log(3), -kInf, -kInf, -kInf}));
  EXPECT_TRUE(holds(y, {2, 3}, {0.25, 0, 0.75, kNan, kNan, kNan}, 1e-15));
  EXPECT_EQ(elements_of(y)[1], 0);
  const Tensor z = softmax(dense({2, 3}, {0, -kInf, std::log(3), -kInf, -kInf, -kInf}));
  EXPECT_TRUE(holds(z, {2, 3}, {0.25, 0, 0.75, kNan, kNan, kNan}, 1e-15));
  EXPECT_EQ(elements_of(z)[1], 0);
}

// pytorch/pytorch#51102
TEST_P(Faults, TheVarianceDoesNotCancel) {
  EXPECT_TRUE(holds(var(vector({30000, 30002, 30004, 30010}, kFloat32)), {}, {14}));
}

// tenstorrent/tt-metal#55159
TEST_P(Faults, ANormSurvivesSquaresThatOverflow) {
  const Tensor x = vector({1e19, -1e19, 3e19, -3e19}, kFloat32);
  const double unit = 1 / std::sqrt(5.0);
  const Numbers expected = {unit, -unit, 3 * unit, -3 * unit};
  EXPECT_TRUE(holds(rms_norm(x), {4}, expected, 1e-5));
  EXPECT_TRUE(holds(layer_norm(x), {4}, expected, 1e-5));
  EXPECT_TRUE(holds(op::batch_norm(x.reshape({1, 1, 2, 2})).run(), {1, 1, 2, 2}, expected, 1e-5));
}

// pytorch/pytorch#106692, scipy/scipy#3902
TEST_P(Faults, TheGammaFunctionsAreRightAtTheirPoles) {
  for (const DType dtype : {kFloat32, DType::kFloat64}) {
    const Tensor poles = vector({0, -2, -40}, dtype);
    EXPECT_TRUE(holds(polygamma(poles, 1), {3}, {kInf, kInf, kInf}));
    EXPECT_TRUE(holds(lgamma(poles), {3}, {kInf, kInf, kInf}));
    EXPECT_TRUE(holds(digamma(poles), {3}, {-kInf, kNan, kNan}));
  }
}

// numpy/numpy#22956
TEST_P(Faults, AFloat32SumDoesNotDriftOverALongAxis) {
  constexpr int64_t kRows = 4'194'304;
  constexpr double kSum = 419430.40625;
  const Tensor x = filled({kRows, 2}, 0.1, kFloat32);
  EXPECT_TRUE(holds(sum(x, {.axis = 0}), {2}, {kSum, kSum}, 1e-5 * kSum));
  EXPECT_TRUE(holds(mean(x, {.axis = 0}), {2}, {0.1, 0.1}, 1e-6));
  EXPECT_TRUE(holds(matmul(filled({kRows}, 1, kFloat32), x), {2}, {kSum, kSum}, 1e-5 * kSum));
  if (GetParam() == "reference") return;  // It would take seconds.
  Numbers starts(kRows + 1);
  std::iota(starts.begin(), starts.end(), 0);
  const Tensor column = csr(kRows, 1, starts, Numbers(kRows, 0), Numbers(kRows, 1), kFloat32);
  EXPECT_TRUE(holds(matmul(x.permute({1, 0}), column), {2, 1}, {kSum, kSum}, 1e-5 * kSum));
  EXPECT_TRUE(
      holds(avg_pool2d(filled({1, 2048, 2048}, 0.1, kFloat32), {2048}), {1, 1, 1}, {0.1}, 1e-4));
}

// numpy/numpy#12156
TEST_P(Faults, NegativeAndZeroStridesWork) {
  const Tensor a = dense({2, 3}, {1, 2, 3, 4, 5, 6});
  const Tensor v = vector({1, 10, 100});
  EXPECT_TRUE(holds(matmul(a, v.flip(0)), {2}, {123, 456}));
  EXPECT_TRUE(holds(matmul(a, vector({2}).broadcast_to({3})), {2}, {12, 30}));
  EXPECT_TRUE(holds(matmul(a.flip(0).flip(1), v), {2}, {456, 123}));
}

// scipy/scipy#8228
TEST_P(Faults, UnsortedAndDuplicateIndicesAddUpFirst) {
  const Numbers columns = {2, 0, 2, 1};
  const Numbers stored = {1, 2, 4, 5};
  for (const Tensor& a :
       {csr(2, 3, {0, 3, 4}, columns, stored),
        coo_to_csr(indices({0, 0, 0, 1}), indices(columns), vector(stored), {2, 3})}) {
    EXPECT_TRUE(holds_csr(a, {2, 3}, {0, 2, 3}, {0, 2, 1}, {2, 5, 5}));
    EXPECT_TRUE(holds(to_dense(a), {2, 3}, {2, 0, 5, 0, 5, 0}));
    EXPECT_TRUE(holds(to_dense(multiply(a, a)), {2, 3}, {4, 0, 25, 0, 25, 0}));
    EXPECT_TRUE(holds(matmul(a, vector({1, 10, 100})), {2}, {502, 50}));
  }
  EXPECT_TRUE(holds_csr(csr(2, 3, {0, 0, 2}, {1, 1}, {3, 4}), {2, 3}, {0, 0, 1}, {1}, {7}));
}

// pytorch/pytorch#95491
TEST_P(Faults, ASparseProductIsSorted) {
  const Tensor b = csr(2, 3, {0, 1, 3}, {2, 0, 1}, {3, 4, 5});
  EXPECT_TRUE(holds_csr(matmul(csr(1, 2, {0, 2}, {0, 1}, {1, 2}), b), {1, 3}, {0, 3}, {0, 1, 2},
                        {8, 10, 3}));
}

// scipy/scipy#9318
TEST_P(Faults, StoredZerosStay) {
  const Tensor a = csr(1, 3, {0, 2}, {0, 1}, {0, 3});
  EXPECT_TRUE(
      holds_csr(add(a, csr(1, 3, {0, 2}, {1, 2}, {-3, 8})), {1, 3}, {0, 3}, {0, 1, 2}, {0, 0, 8}));
  const Tensor gradient = vjp(op::matmul(a, vector({2, 5, 7})), {0}).second(vector({1}))[0];
  EXPECT_TRUE(holds_csr(gradient, {1, 3}, {0, 2}, {0, 1}, {2, 5}));
  const Tensor cancelling = csr(2, 1, {0, 1, 2}, {0, 0}, {1, -1});
  EXPECT_TRUE(
      holds_csr(matmul(csr(1, 2, {0, 2}, {0, 1}, {4, 4}), cancelling), {1, 1}, {0, 1}, {0}, {0}));
}

// scipy/scipy#8912. The second entry's flat position is 2^32.
TEST_P(Faults, FlatPositionsDoNotOverflow) {
  const Tensor a = coo_to_csr(indices({0, 61356, 69999}), indices({0, 47296, 69999}),
                              vector({1, 2, 3}), {70'000, 70'000});
  EXPECT_EQ(a.nnz(), 3);
  Numbers expected(70'000, 0);
  expected[0] = 1;
  expected[61356] = 2;
  expected[69999] = 3;
  EXPECT_TRUE(holds(matmul(a, filled({70'000}, 1)), {70'000}, expected));
}

// pytorch/pytorch#102493
TEST_P(Faults, TheGradientOfASparseProductIsOnTheStoredEntries) {
  const Tensor a = csr(2, 2, {0, 2, 3}, {0, 1, 1}, {1, 2, 3});
  const Tensor b = csr(2, 2, {0, 1, 3}, {0, 0, 1}, {4, 5, 6});
  const auto gradients = vjp(op::matmul(a, b)).second(dense({2, 2}, {1, 2, 3, 4}));
  EXPECT_TRUE(holds_csr(gradients[0], {2, 2}, {0, 2, 3}, {0, 1, 1}, {4, 17, 39}));
  EXPECT_TRUE(holds_csr(gradients[1], {2, 2}, {0, 1, 3}, {0, 0, 1}, {1, 11, 16}));
}

// pytorch/pytorch#41128. A dense square would take 8 TB.
TEST_P(Faults, TheGradientOfASparseMatrixIsNeverBuiltDense) {
  constexpr int64_t kOrder = 1'000'000;
  const Pattern diagonal = banded(kOrder, 0);
  const Tensor a = csr(kOrder, kOrder, diagonal.indptr, diagonal.indices, Numbers(kOrder, 3));
  const Tensor ones = filled({kOrder, 2}, 1);
  const auto gradients = vjp(op::matmul(a, ones)).second(ones);
  EXPECT_EQ(gradients[0].descriptor().pattern, a.descriptor().pattern);
  EXPECT_TRUE(holds(gradients[0], {kOrder, kOrder}, Numbers(kOrder, 2)));
  EXPECT_TRUE(holds(gradients[1], {kOrder, 2}, Numbers(2 * kOrder, 3)));
}

// pytorch/pytorch#88718
TEST_P(Faults, ResultsDoNotChangeWithTheThreadCount) {
  constexpr int64_t kCount = 1'048'576;
  Numbers terms;
  Numbers columns;
  for (int k = 1; k <= kCount; ++k) {
    terms.push_back(1.0 / k);
    columns.push_back(k - 1);
  }
  const Tensor x = dense({1, kCount}, terms, kFloat32);
  const Tensor row = csr(1, kCount, {0, kCount}, columns, terms, kFloat32);
  const Tensor ones = filled({kCount, 1}, 1, kFloat32);
  Numbers first;
  for (const int threads : {1, 2, 3, 8}) {
    set_default_context({.threads = threads});
    const Numbers sums = {sum(x).item<float>(), sum(row).item<float>(),
                          matmul(x, ones).item<float>(), matmul(row, ones).item<float>()};
    if (threads == 1 || !tests_native()) first = sums;
    EXPECT_EQ(sums, first);
    for (const double total : sums) EXPECT_NEAR(total, 14.4401598, 14.4401598e-5);
  }
}

}  // namespace
}  // namespace ferrule::test
