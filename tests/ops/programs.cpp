// Random programs against the same calls made one by one, and against finite differences.
#include "support/programs.h"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <numeric>

#include "ops/tested_backend.h"

namespace ferrule::test {
namespace {

// A device compiles a kernel for nearly each step.
uint64_t count_of_programs(uint64_t usual) {
  return tested_device().is_host() ? usual : usual / 50;
}

uint64_t first_seed() {
  const char* given = std::getenv("FERRULE_TEST_SEED");
  return given == nullptr ? 0 : std::stoull(given) << 20;
}

Numbers numbers_of(const Tensors& tensors) {
  Numbers all;
  for (const Tensor& tensor : tensors)
    std::ranges::copy(elements_of(to_host(tensor)), std::back_inserter(all));
  return all;
}

testing::AssertionResult agree(const Numbers& found, const Numbers& expected, double tolerance) {
  if (found.size() != expected.size())
    return testing::AssertionFailure()
           << "got " << found.size() << " elements, expected " << expected.size();
  for (size_t i = 0; i < found.size(); ++i) {
    if (std::abs(found[i] - expected[i]) <= tolerance * (1 + std::abs(expected[i]))) continue;
    return testing::AssertionFailure()
           << "element " << i << " is " << found[i] << ", expected " << expected[i];
  }
  return testing::AssertionSuccess();
}

double dot(const Tensors& a, const Tensors& b) {
  const Numbers left = numbers_of(a);
  const Numbers right = numbers_of(b);
  return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

class Programs : public testing::Test {
 protected:
  void SetUp() override {
    if (tested_device().is_host())
      set_default_context({.backends = tests_native() ? "native" : tested_backend() + ",native"});
  }
  void TearDown() override { set_default_context(saved_); }

 private:
  Context saved_ = default_context();
};

TEST_F(Programs, AgreeWithEagerCalls) {
  const uint64_t count = count_of_programs(600);
  uint64_t refused = 0;
  for (uint64_t seed = first_seed(); seed < first_seed() + count && !HasFailure(); ++seed) {
    const RandomProgram program{.seed = seed, .device = tested_device()};
    const Compiled compiled = compile(program);
    for (const uint64_t variant : {0, 1, 2, 0}) try {
        Tensor eager_memory;
        Tensor memory;
        const Tensors expected = program(program.arguments(variant, eager_memory));
        const Tensors arguments = program.arguments(variant, memory);
        const Tensors found = compiled(arguments);
        // A float32 in between can round the other way.
        EXPECT_TRUE(agree(numbers_of(found), numbers_of(expected), 1e-6))
            << "seed " << seed << "\n"
            << compiled.program(arguments);
        EXPECT_TRUE(agree(numbers_of({memory}), numbers_of({eager_memory}), 1e-6))
            << "seed " << seed;
      } catch (const Error& error) {
        // A pattern that depends on a write to an argument.
        ASSERT_NE(std::string(error.what()).find("has changed in place"), std::string::npos)
            << "seed " << seed << ": " << error.what();
        ++refused;
      }
  }
  EXPECT_LE(refused, count);  // Of four times as many calls.
}

// Steps on a tall matrix, which a program runs in blocks of rows.
Tensors tall_steps(uint64_t seed, const Tensors& arguments) {
  Random random(seed);
  const Tensor& weight = arguments[1];
  const Tensor& column = arguments[2];
  Tensors pool = {arguments[0]};
  Tensors results;
  for (int step = 0; step < 8; ++step) {
    const Tensor& y = pool.back();
    const Tensor& other = pool[static_cast<size_t>(random.below(std::ssize(pool)))];
    const std::function<Tensor()> choices[] = {
        [&] { return (2 - y) * other / (square(other) + 1) - abs(y) * 0.25; },
        [&] { return -(y / 3) + (column - y * y) / 4; },
        [&] { return tanh(y) * weight.slice(0, 1, 2); },
        [&] { return sin(y - mean(y, {.axis = 1, .keepdims = true})); },
        [&] { return sin(matmul(y, weight)) + other; },
        [&] {
          return softmax(y, {.axis = random.below(2)}) + y.flip(static_cast<int>(random.below(2)));
        },
        [&] { return layer_norm(y + other) * column; },
        [&] { return y - mean(y * other, {.axis = 0}); },
        [&] { return y * sum(square(y - other)) * 1e-6 + 1; }};
    pool.push_back(choices[random.below(std::ssize(choices))]());
    if (step == 7 || random.below(5) == 0) results.push_back(pool.back());
  }
  return results;
}

TEST_F(Programs, RunInBlocksWithTheSameBitsOnAnyThreads) {
  set_default_context({.backends = "native"});
  int in_blocks = 0;
  for (uint64_t seed = first_seed(); seed < first_seed() + 12 && !HasFailure(); ++seed) {
    Random random(seed);
    const int64_t rows = 12'300 + random.below(2000);
    const Tensors arguments = {tensor_of(random.dense({rows, 12})),
                               tensor_of(random.dense({12, 12})),
                               tensor_of(random.dense({rows, 1}))};
    const Function function = [&](const Tensors& given) { return tall_steps(seed, given); };
    const Compiled compiled =
        compile(function, seed % 2 == 0 ? std::vector<int>{1, 2} : std::vector<int>());
    set_default_context({.threads = 1});
    const Numbers alone = numbers_of(compiled(arguments));
    const std::string program = compiled.program(arguments);
    in_blocks += program.find(" blocks ") != std::string::npos ? 1 : 0;
    EXPECT_TRUE(agree(alone, numbers_of(function(arguments)), 1e-9)) << "seed " << seed << "\n"
                                                                     << program;
    set_default_context({.threads = 2 + static_cast<int>(seed % 3)});
    EXPECT_TRUE(agree(numbers_of(compiled(arguments)), alone, 0)) << "seed " << seed;
  }
  EXPECT_GE(in_blocks, 8);
}

TEST_F(Programs, HaveTheDerivativesOfTheirDifferences) {
  static constexpr double kStep = 1e-6;
  for (uint64_t seed = first_seed(); seed < first_seed() + count_of_programs(300) && !HasFailure();
       ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const RandomProgram program{
        .seed = seed, .steps = 20, .has_effects = false, .device = tested_device()};
    Tensor memory;
    const Tensors point = program.arguments(0, memory);
    Tensors along = program.arguments(1, memory);
    along[4] = {};
    if (!tested_device().is_host()) along[5] = {};
    std::vector<int> wrt;
    Tensors given;
    for (size_t i = 0; i < along.size(); ++i) {
      if (along[i]) wrt.push_back(static_cast<int>(i));
      if (along[i]) given.push_back(along[i]);
    }
    const auto difference = [&](const Function& function) {
      const auto at = [&](double step) {
        Tensors moved = point;
        for (size_t i = 0; i < moved.size(); ++i) {
          if (!along[i]) continue;
          moved[i] = i == 3 ? with_values(point[i], values(point[i]) + step * values(along[i]))
                            : point[i] + step * along[i];
        }
        return numbers_of(function(moved));
      };
      Numbers slopes = at(kStep);
      std::ranges::transform(slopes, at(-kStep), slopes.begin(),
                             [](double a, double b) { return (a - b) / (2 * kStep); });
      return slopes;
    };
    const auto [results, tangents] = jvp(program, point, along);
    EXPECT_TRUE(agree(numbers_of(tangents), difference(program), 1e-6));
    EXPECT_TRUE(agree({dot(vjp(program, point, wrt).second(results), given)},
                      {dot(results, tangents)}, 1e-10));

    const Function gradient =
        grad([&](const Tensors& arguments) { return sum(sin(program(arguments)[0])); }, wrt);
    const Compiled curvature =
        compile([&](const Tensors& arguments) { return jvp(gradient, arguments, along).second; });
    EXPECT_TRUE(agree(numbers_of(curvature(point)), difference(gradient), 1e-5));
  }
}

}  // namespace
}  // namespace ferrule::test
