// Results written into the caller's memory.
#include "support/data.h"
#include "support/failure.h"

namespace ferrule::test {
namespace {

TEST(Outputs, MustMatchTheResultAndStayUntouchedOtherwise) {
  const Call call = op::relu(filled({2, 3}, 1));
  const Tensor wrong = filled({3, 2}, 7);
  const Tensor sparse = csr(2, 3, {0, 1, 1}, {2}, {7});
  EXPECT_BAD_VALUE(call.into(wrong), "relu: argument 'out': got shape [3, 2], expected [2, 3]");
  EXPECT_BAD_DTYPE(call.into(filled({2, 3}, 7, DType::kFloat32)), "float32, expected float64");
  EXPECT_BAD_DTYPE(call.into(sparse), "'out': got a sparse matrix, expected a dense tensor");
  EXPECT_BAD_DTYPE(op::transpose(sparse).into(wrong), "got a dense tensor, expected a sparse");
  EXPECT_BAD_VALUE(op::transpose(sparse).into(csr(3, 2, {0, 1, 1, 1}, {0}, {7})),
                   "'out': got another pattern ([3, 2], 1 entries)");
  EXPECT_BAD_VALUE(op::take(vector({1, 2}), indices({0, 0, 0, 0, 0, 2})).into(wrong.reshape({6})),
                   "got index 2");
  EXPECT_EQ(elements_of(wrong), Numbers(6, 7));
}

TEST(Outputs, MustBeWritableAndNotOverlapThemselves) {
  const Call call = op::relu(dense({3, 2}, {1, 2, 3, 4, 5, 6}));
  Numbers memory(8, 0);
  const std::span<double> all(memory);
  EXPECT_BAD_VALUE(call.into(Tensor::view(std::span<const double>(all), {3, 2})),
                   "'out': got a read-only tensor, expected a writable one");
  for (const Shape& strides : {Shape{0, 1}, {1, 1}, {1, 2}}) {
    EXPECT_BAD_VALUE(call.into(Tensor::view(all, {3, 2}, strides)),
                     "expected elements that do not share memory");
  }
  // These strides interleave, but no two elements meet.
  call.into(Tensor::view(all, {3, 2}, {2, 3}));
  EXPECT_EQ(memory, (Numbers{1, 0, 3, 2, 5, 4, 0, 6}));
}

TEST(Outputs, MayOverlapTheInputs) {
  Numbers ramp(3000);
  for (size_t i = 0; i < ramp.size(); ++i) ramp[i] = static_cast<double>(i % 7);
  const std::vector<std::pair<Call, Tensor> (*)(const Tensor&)> uses = {
      [](const Tensor& x) { return std::pair(op::relu(x.slice(0, 0, -1)), x.slice(0, 1, 3000)); },
      [](const Tensor& x) { return std::pair(op::relu(x.slice(0, 1, 3000)), x.slice(0, 0, -1)); },
      [](const Tensor& x) { return std::pair(op::add(x, x.flip(0)), x); },
      [](const Tensor& x) { return std::pair(op::add(x, x.slice(0, 3, 4)), x); },
      [](const Tensor& x) {
        const Tensor square = x.slice(0, 0, 2500).reshape({50, 50});
        return std::pair(op::matmul(square, square), square.permute({1, 0}));
      },
      [](const Tensor& x) { return std::pair(op::take(x, indices({2, 1, 0})), x.slice(0, 0, 3)); },
      [](const Tensor& x) {
        const Tensor a = Tensor::csr(x.slice(0, 1, 4), indices({0, 1, 2}), indices({0, 3}), {1, 3});
        return std::pair(op::values(a), x.slice(0, 2, 5));
      }};
  for (size_t i = 0; i < uses.size(); ++i) {
    const auto [call, out] = uses[i](vector(ramp));
    const Numbers expected = elements_of(call.run());
    call.into(out);
    EXPECT_EQ(elements_of(out), expected) << "use " << i;
  }
}

TEST(Outputs, UpdatedInputsMayInterleave) {
  const Tensor state = dense({2, 3}, {1, 0, 0, 2, 0, 0});
  const auto column = [&](int j) { return state.slice(1, j, j + 1); };
  adam_step(column(0), filled({2, 1}, 2), column(1), column(2), 1,
            {.lr = 1, .betas = {0.5, 0.75}, .eps = 0});
  EXPECT_EQ(elements_of(state), (Numbers{0, 1, 1, 1, 1, 1}));
}

}  // namespace
}  // namespace ferrule::test
