#include "support/failure.h"
#include "support/random.h"

namespace ferrule::test {
namespace {

Tensor upper(const Numbers& values) { return csr(2, 2, {0, 2, 3}, {0, 1, 1}, values); }

TEST(Plans, RefuseInputsUnlikeThosePlanned) {
  const Tensor a = upper({1, 2, 3});
  const Plan plan(op::matmul(a, a));
  const auto run = [&](const Tensor& b) { return plan({a, b}).run(); };
  EXPECT_BAD_VALUE(run(csr(2, 2, {0, 1, 3}, {0, 0, 1}, {1, 2, 3})),
                   "matmul: argument 'b': got another pattern (3 entries), expected the planned");
  EXPECT_BAD_VALUE(run(filled({2, 2}, 1)), "got a dense tensor, expected a sparse one as planned");
  EXPECT_BAD_VALUE(run(csr(2, 3, {0, 0, 0}, {}, {})), "shape [2, 3], expected [2, 2] as planned");
  EXPECT_BAD_DTYPE(run(with_values(a, filled({3}, 1, DType::kFloat32))),
                   "got dtype float32, expected float64 as planned");
  EXPECT_BAD_VALUE(plan({a}).run(), "matmul: got 1 inputs, expected 2");
}

TEST(Plans, CompareTripletsWithTheirOwnCopy) {
  const Tensor rows = indices({1, 0});
  const Tensor cols = indices({0, 1});
  const Plan plan(op::coo_to_csr(rows, cols, vector({1, 2}), {2, 2}));
  EXPECT_EQ(elements_of(plan({cols.flip(0), cols, vector({3, 4})}).run()), (Numbers{4, 3}));
  rows.data<int32_t>()[1] = 1;
  EXPECT_BAD_VALUE(plan({rows, cols, vector({3, 4})}).run(),
                   "'rows': got 1 at position 1, expected 0 as planned");
}

TEST(Plans, CheckIndicesOnEveryRun) {
  const Tensor a = vector({1, 2});
  const Plan plan(op::take(a, indices({0})));
  EXPECT_EQ(plan({a, indices({1})}).run().item<double>(), 2);
  EXPECT_BAD_VALUE(plan({a, indices({2})}).run(), "got index 2");
}

// From its third call, a plan goes straight to its kernel.
TEST(Plans, CheckAsMuchOnceTheyAreBound) {
  const Tensor a = vector({1, 2, 3, 4});
  const Tensor picks = indices({3, 0});
  const Tensor out = vector({0, 0});
  const Plan plan(op::take(a, picks));
  const auto after_binding = [&](const Tensor& from, const Tensor& chosen) {
    for (int run = 0; run < 3; ++run) plan({a, picks}).into(out);
    return plan({from, chosen});
  };
  EXPECT_EQ(elements_of(after_binding(vector({0, 5, 6, 7, 8}).slice(0, 1, 5), picks).run()),
            (Numbers{8, 5}));
  EXPECT_EQ(elements_of(after_binding(a.flip(0), picks).run()), (Numbers{1, 4}));
  EXPECT_BAD_VALUE(after_binding(a, indices({4, 0})).into(out), "got index 4");
  EXPECT_EQ(elements_of(out), (Numbers{4, 1}));
  EXPECT_BAD_VALUE(after_binding(a.slice(0, 0, 3), picks).into(out), "as planned");
  EXPECT_BAD_VALUE(after_binding(a, picks).into(out.slice(0, 0, 1).broadcast_to({2})), "read-only");
  ferrule_tensor overrun = a.descriptor();
  overrun.offset = 1;
  const ferrule_tensor* inputs[] = {&overrun, &picks.descriptor()};
  ferrule_tensor written = out.descriptor();
  ferrule_tensor* outputs[] = {&written};
  ferrule_call call = {sizeof call, FERRULE_OP_TAKE, nullptr, nullptr, inputs,
                       2,           nullptr,         0,       outputs, 1};
  ferrule_plan* handle = nullptr;
  inputs[0] = &a.descriptor();
  ASSERT_EQ(ferrule_plan_create(&call, 0, &handle), FERRULE_OK);
  call.plan = handle;
  for (int run = 0; run < 3; ++run) EXPECT_EQ(ferrule_run(&call), FERRULE_OK);
  inputs[0] = &overrun;
  EXPECT_EQ(ferrule_run(&call), FERRULE_INVALID_ARGUMENT);
  ferrule_plan_destroy(handle);

  const Pullback back = vjp(op::square(out)).second;
  plan({a, picks}).into(out);
  EXPECT_BAD_VALUE(back(out), "has been written to");
  after_binding(a, picks).into(a.slice(0, 0, 2));
  EXPECT_EQ(elements_of(a), (Numbers{4, 1, 3, 4}));
}

TEST(Plans, TakeEqualPatternsOfEitherWidthAndAnyStrides) {
  Random random;
  const Data matrix = random.sparse(random.power_law(300));
  Data strided = matrix;
  strided.layout = Layout::kStepped;
  for (const Data& right : {matrix, random.dense({300, 5})}) {
    for (const DType planned : {DType::kInt32, DType::kInt64}) {
      const auto make = [](const Data& data, DType width) {
        return tensor_of(data, DType::kFloat64, width);
      };
      const Call call = op::matmul(make(matrix, planned), make(right, planned));
      const DType other = planned == DType::kInt32 ? DType::kInt64 : DType::kInt32;
      const Plan plan(call);
      EXPECT_EQ(elements_of(plan({make(strided, other), make(right, other)}).run()),
                elements_of(call.run()));
    }
  }
}

TEST(Plans, ResultsShareOnePatternAndOutliveThePlan) {
  const Tensor a = upper({1, 2, 3});
  auto plan = std::make_unique<Plan>(op::matmul(a, a));
  const Tensor first = (*plan)({a, a}).run();
  const Tensor second = (*plan)({a, upper({1, 0, 1})}).run();
  plan.reset();
  EXPECT_EQ(first.descriptor().pattern, second.descriptor().pattern);
  EXPECT_EQ(elements_of(to_dense(first)), (Numbers{1, 8, 0, 9}));
  EXPECT_EQ(elements_of(to_dense(second)), (Numbers{1, 2, 0, 3}));
}

TEST(Plans, ConstantsAreCopiesAndGetNoGradient) {
  Tensor a = upper({1, 2, 3});
  const Plan plan(op::matmul(a, vector({0, 0})), {0});
  std::fill_n(a.data<double>(), 3, kNan);
  a = Tensor();
  const auto [y, pullback] = vjp(plan({vector({1, 10})}));
  EXPECT_EQ(elements_of(y), (Numbers{21, 30}));
  const std::vector<Tensor> gradients = pullback(vector({1, 10}));
  ASSERT_EQ(gradients.size(), 1U);
  EXPECT_EQ(elements_of(gradients[0]), (Numbers{1, 32}));
}

TEST(Plans, AViewOfAConstantIsACopy) {
  const Plan plan(op::values(upper({1, 2, 3})), {0});
  *plan({}).run().data<double>() = 9;
  EXPECT_EQ(elements_of(plan({}).run()), (Numbers{1, 2, 3}));
}

TEST(Plans, NumbersMayBeConstantOrChange) {
  const Tensor x = vector({1, 2}, DType::kFloat32);
  const Call call = op::add(x, Tensor::number(0.5));
  EXPECT_EQ(elements_of(Plan(call, {1})({x}).run()), (Numbers{1.5, 2.5}));
  EXPECT_EQ(elements_of(Plan(call)({x, Tensor::number(3)}).run()), (Numbers{4, 5}));
}

TEST(Plans, RefuseImpossibleConstants) {
  const auto x = [] { return vector({1}); };
  EXPECT_BAD_VALUE(Plan(op::relu(x()), {1}), "'constant': got position 1, expected one in [0, 1)");
  EXPECT_BAD_VALUE(Plan(op::adam_step(x(), x(), x(), x(), 1), {2}),
                   "'m': the op updates it, so it cannot be constant");
  EXPECT_BAD_VALUE(Plan(Plan(op::relu(x()))({x()})), "it is planned already");
}

TEST(Plans, KeepTheirBackEndUnlessAStrictContextNamesAnother) {
  const Tensor a = upper({1, 2, 3});
  for (const auto& [planned, other] : {std::pair("native", "reference"), {"reference", "native"}}) {
    const Call call = Plan(op::matmul(a, a).with({.backends = planned}))({a, a});
    for (const bool strict : {false, true}) {
      EXPECT_EQ(elements_of(call.with({.backends = other, .strict = strict}).run()),
                (Numbers{1, 8, 9}));
      EXPECT_EQ(last_run().backend, strict ? other : planned);
    }
  }
}

TEST(Pullbacks, GiveGradientsInTheOrderAsked) {
  const auto [y, pullback] = vjp(op::matmul(vector({1, 2}), vector({3, 4})), {1, 0});
  const std::vector<Tensor> gradients = pullback(filled({}, 10));
  EXPECT_EQ(elements_of(gradients.at(0)), (Numbers{10, 20}));
  EXPECT_EQ(elements_of(gradients.at(1)), (Numbers{30, 40}));
}

TEST(Pullbacks, KeepOnlyTheInputsThatTheyRead) {
  const auto keeps_input = [](Call (*make)(const Tensor&)) {
    auto owner = std::make_shared<int>();
    const std::weak_ptr<int> watch = owner;
    const Tensor memory = vector({1, 2});
    const Pullback pullback = vjp(make(Tensor(memory.descriptor(), std::move(owner)))).second;
    return !watch.expired();
  };
  EXPECT_TRUE(keeps_input(op::relu));
  EXPECT_FALSE(keeps_input([](const Tensor& x) { return op::dropout(x, 0.5, 1); }));
}

}  // namespace
}  // namespace ferrule::test
