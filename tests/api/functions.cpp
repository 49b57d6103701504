// The C++ forms of grad, vjp, jvp and compile, and the operators. tests/ops has their numbers.
#include <sstream>
#include <thread>

#include "support/data.h"
#include "support/failure.h"

namespace ferrule::test {
namespace {

Tensor cubes(const Tensor& x, const Tensor& y) { return sum(x * x * x * y); }

std::string text_of(const Tensor& tensor) {
  std::ostringstream out;
  out << tensor;
  return out.str();
}

TEST(Functions, GiveGradientsInTheOrderAskedFor) {
  const Tensor x = vector({1, 2});
  const Tensor y = vector({10, 100});
  const Tensors found = value_and_grad(cubes, {1, 0})(x, y);
  EXPECT_EQ(found[0].item<double>(), 810);
  EXPECT_EQ(elements_of(found[1]), (Numbers{1, 8}));
  EXPECT_EQ(elements_of(found[2]), (Numbers{30, 1200}));
  EXPECT_EQ(elements_of(jvp(grad(cubes), {x, y}, {x, Tensor()}).second[0]), (Numbers{60, 2400}));
  EXPECT_EQ(elements_of(vjp(cubes, {x, Tensor::number(2.0)}).second(0.5).at(0)), (Numbers{3, 12}));
}

TEST(Functions, PassOnWhatTheBodyThrowsAndNameTheirOwnErrors) {
  const Tensor x = vector({1, 2});
  EXPECT_THROW(grad([](const Tensor&) -> Tensor { throw std::range_error("mine"); })(x),
               std::range_error);
  EXPECT_BAD_VALUE(grad(cubes, {2})(x, x), "'wrt': got position 2, but the call has 2 arguments");
  EXPECT_BAD_VALUE(grad(cubes)(x), "got 1 arguments, expected 2");
  EXPECT_BAD_VALUE(compile([](const Tensor& a) { return sum(a).item<double>() > 0 ? a : -a; })(x),
                   "nothing can branch on it");
  Tensor leaked;
  compile([&](const Tensor& a) { leaked = a.flip(0); })(x);
  EXPECT_BAD_VALUE(exp(leaked), "escaped from its function");
  EXPECT_BAD_VALUE(compile([&](const Tensor& a) { return a + leaked; })(x),
                   "escaped from its function");
  const auto with_a_view = [](const Tensor& a) {
    std::vector<double> local = {1, 2};
    return a + Tensor::view(std::span(local), {2});
  };
  EXPECT_BAD_VALUE(compile(with_a_view)(x), "make the view outside it");
}

TEST(Functions, DifferentiateViewsWhoseElementsOverlap) {
  const auto windows = [](const Tensor& x) {
    ferrule_tensor view = x.descriptor();
    view.rank = 2;
    view.shape[0] = 3;
    view.shape[1] = 2;
    view.strides[0] = view.strides[1] = 1;
    return sum(square(Tensor(view)));
  };
  EXPECT_EQ(elements_of(grad(windows)(vector({1, 2, 3, 4}))[0]), (Numbers{2, 8, 12, 8}));
}

TEST(Functions, MayUsePlansAndTheirPullbacks) {
  const Tensor x = vector({1, 2});
  const Plan scale(op::multiply(vector({3, 4}), x), {0});
  const Compiled slopes = compile([&](const Tensor& a) {
    const Tensor own = copy(a);
    const auto [y, pullback] = vjp(op::square(own));
    own *= 0;
    return scale({pullback(y)[0]}).run();
  });
  EXPECT_EQ(elements_of(slopes(x)[0]), (Numbers{6, 64}));
  EXPECT_EQ(elements_of(slopes(x * 2)[0]), (Numbers{48, 512}));
}

TEST(Compiled, ReadsCapturedTensorsAnewAndRemakesItsOwn) {
  const Tensor total = vector({0, 0});
  int recordings = 0;
  const Compiled step = compile([&](const Tensor& x, const Tensor& rate) {
    ++recordings;
    const Tensor own = Tensor::from<double>({1, 1});
    own += x;
    sgd_step(total, own, {.lr = rate * 2});
  });
  step(vector({1, 2}), 1.0);
  total *= 10;
  step(vector({0, 0}), 0.5);
  EXPECT_EQ(elements_of(total), (Numbers{-41, -61}));
  EXPECT_EQ(recordings, 1);
}

TEST(Compiled, WritesAreSeenByAPullback) {
  const Tensor x = vector({1, 2});
  const Pullback pullback = vjp(op::square(x)).second;
  compile([](const Tensor& a) { a += 1; })(x);
  EXPECT_BAD_VALUE(pullback(x), "has been written to");
}

TEST(Interrupts, StopAReplay) {
  const Compiled products = compile([](const Tensor& x) { return matmul(matmul(x, x), x); });
  const Tensor x = Tensor::zeros({700, 700}, DType::kFloat64);
  EXPECT_ERROR(FERRULE_INTERRUPTED, products.with({.interrupt = [] { return true; }})(x), "");
  EXPECT_EQ(products(x)[0].shape(), x.shape());
}

TEST(Threads, ShareOneCompiledFunction) {
  const Compiled slope = compile(grad(cubes));
  std::vector<std::thread> threads;
  for (int64_t length = 1; length <= 4; ++length) {
    threads.emplace_back([&, length] {
      for (int turn = 0; turn < 200; ++turn) {
        const Tensor x = Tensor::from(Numbers(static_cast<size_t>(1 + (length + turn) % 3), turn));
        EXPECT_EQ(elements_of(slope(x, 2.0)[0])[0], 6 * turn * turn);
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
}

TEST(Operators, ComputeAndWriteInPlace) {
  const Tensor x = vector({1, 2});
  EXPECT_EQ(elements_of((1 - x) * -x / 2 + x), (Numbers{1, 3}));
  x.slice(0, 1, 2) *= x.slice(0, 1, 2) + 1;
  x /= 2;
  x -= 0.5;
  EXPECT_EQ(elements_of(x), (Numbers{0, 2.5}));
  EXPECT_EQ((Tensor::from<float>({1}) * (Tensor::number(2) + 1)).item<float>(), 3);
}

TEST(Operators, PrintTensors) {
  const Tensor x = Tensor::from<float>({1, 0, 0.5, 4}, {2, 2});
  EXPECT_EQ(text_of(x.permute({1, 0})), "float32 [2, 2]\n[[1, 0.5],\n [0, 4]]");
  EXPECT_EQ(text_of(astype(sum(x), DType::kBFloat16)), "bfloat16 [] 5.5");
  EXPECT_EQ(text_of(Tensor::zeros({2000}, DType::kUint8)), "uint8 [2000] [0, 0, 0, ..., 0, 0, 0]");
  EXPECT_EQ(text_of(from_dense(x)),
            "sparse float32 [2, 2] with 3 entries\nindptr [0, 1, 3]\nindices [0, 0, 1]\nvalues [1, "
            "0.5, 4]");
  EXPECT_EQ(text_of(Tensor()), "no tensor");
  compile([](const Tensor& a) { EXPECT_EQ(text_of(a), "recorded float32 [2, 2]"); })(x);
}

TEST(Functions, AConstantOwnsItsElements) {
  const Compiled scaled = compile([](const Tensor& x, const Tensor& w) { return x * w; }, {1});
  std::vector<double> own = {2};
  EXPECT_BAD_VALUE(scaled(vector({1}), Tensor::view(std::span(own), {1})),
                   "a view of your own memory");
}

TEST(Functions, AnOptionThatMayVaryIsStillANumber) {
  SgdStepOptions options{.lr = 1};
  options.lr *= 0.5;
  const Tensor w = vector({4});
  sgd_step(w, vector({2}), options);
  EXPECT_EQ(w.item<double>() + options.lr, 3.5);
}

}  // namespace
}  // namespace ferrule::test
