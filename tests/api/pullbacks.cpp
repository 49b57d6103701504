// A pullback never reads values that the library has written since the forward pass.
#include "support/data.h"
#include "support/failure.h"

namespace ferrule::test {
namespace {

TEST(Pullbacks, NameAnInputThatWasWritten) {
  const std::function<void(const Tensor&)> writes[] = {
      [](const Tensor& x) { op::copy(vector({10, 10})).into(x); },
      [](const Tensor& x) { op::copy(vector({10})).into(x.slice(0, 1, 2)); },
      [](const Tensor& x) {
        op::negative(x).into(Tensor::view(std::span(x.data<double>(), 2), {2}));
      },
      [](const Tensor& x) { Plan(op::exp(x))({x}).into(x); },
      [](const Tensor& x) { sgd_step(x, vector({1, 1})); },
  };
  for (const auto& write : writes) {
    const Tensor x = vector({1, 2});
    const Pullback pullback = vjp(op::multiply(vector({3, 4}), x)).second;
    EXPECT_EQ(elements_of(pullback(vector({1, 1}))[0]), (Numbers{1, 2}));
    write(x);
    EXPECT_BAD_VALUE(pullback(vector({1, 1})), "multiply: argument 'b'");
  }
}

TEST(Pullbacks, AllowTheResultToBeWritten) {
  const auto [y, pullback] =
      vjp(op::linear(vector({1, 2}), dense({1, 2}, {3, 4}), {.activation = "relu"}));
  op::negative(y).into(y);
  EXPECT_EQ(elements_of(pullback(vector({1}))[0]), (Numbers{3, 4}));
}

TEST(Pullbacks, AllowWritesToWhatTheyDoNotRead) {
  const Tensor both = vector({1, 2, 3, 4});
  const Tensor term = vector({5, 6});
  const auto [squares, of_square] = vjp(op::square(both.slice(0, 0, 2)));
  const auto [total, of_sum] = vjp(op::add(term, term));
  op::negative(term).into(both.slice(0, 2, 4));
  op::negative(term).into(term);
  EXPECT_BAD_VALUE(op::copy(vector({1, 2, 3})).into(both), "shape");
  EXPECT_EQ(elements_of(of_square(vector({1, 1}))[0]), (Numbers{2, 4}));
  EXPECT_EQ(elements_of(of_sum(vector({1, 1}))[0]), (Numbers{1, 1}));
}

TEST(Pullbacks, GiveANumberTheDtypeOfTheResult) {
  const Tensor gradient =
      vjp(op::sum(vector({1, 2}, DType::kFloat32))).second(Tensor::number(1.0))[0];
  EXPECT_EQ(gradient.dtype(), DType::kFloat32);
  EXPECT_EQ(elements_of(gradient), (Numbers{1, 1}));
}

}  // namespace
}  // namespace ferrule::test
