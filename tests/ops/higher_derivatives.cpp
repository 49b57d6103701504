// Forward mode and the second derivatives of every op, on each of its small cases, against central
// differences along random directions in float64. The first derivatives of single calls, which
// these differences are taken of, are checked in finite_differences.cpp.
#include <gtest/gtest.h>

#include <cmath>

#include "ops/evaluate.h"
#include "ops/tested_backend.h"

namespace ferrule::test {
namespace {

constexpr double kStep = 1e-6;
constexpr size_t kMostElements = 400;
constexpr int kCasesOfGroup = 40;

Tensor dense_part(const Tensor& tensor) { return tensor.is_sparse() ? values(tensor) : tensor; }

Tensor like(const Tensor& model, const Tensor& elements) {
  return model.is_sparse() ? with_values(model, elements) : elements;
}

Tensor random_like(const Tensor& model, uint64_t seed) {
  return like(model,
              to_device(tensor_of(Random(seed).dense(dense_part(model).shape())), model.device()));
}

Numbers numbers_of(const Tensors& tensors) {
  Numbers all;
  for (const Tensor& tensor : tensors)
    std::ranges::copy(elements_of(to_host(tensor)), std::back_inserter(all));
  return all;
}

// Returns whether the derivative is far enough from zero to count.
bool expect_derivative(const char* what, const Function& function, const Tensors& at,
                       const Tensors& along, const Tensors& found) {
  const auto moved = [&](double step) {
    Tensors point;
    for (size_t i = 0; i < at.size(); ++i)
      point.push_back(like(at[i], dense_part(at[i]) + step * dense_part(along[i])));
    return numbers_of(function(point));
  };
  const Numbers above = moved(kStep);
  const Numbers below = moved(-kStep);
  const Numbers just_above = moved(kStep / 2);
  const Numbers just_below = moved(-kStep / 2);
  const Numbers analytic = numbers_of(found);
  EXPECT_EQ(analytic.size(), above.size()) << what;
  double scale = 1;
  for (const double x : above) scale = std::isfinite(x) ? std::max(scale, std::abs(x)) : scale;
  bool counts = false;
  for (size_t e = 0; e < std::min(analytic.size(), above.size()); ++e) {
    const double wide = (above[e] - below[e]) / (2 * kStep);
    const double narrow = (just_above[e] - just_below[e]) / kStep;
    // The two differ at a kink or a pole, and are not finite where there is nothing to average.
    if (!(std::abs(wide - narrow) <= 1e-5 * (scale + std::abs(wide)))) continue;
    const double numeric = (4 * narrow - wide) / 3;
    if (!(std::abs(analytic[e] - numeric) <= 1e-7 * scale + 1e-6 * std::abs(numeric))) {
      ADD_FAILURE() << what << ": element " << e << " is " << analytic[e] << ", expected "
                    << numeric;
      break;
    }
    counts |= std::abs(numeric) > 1e-5;
  }
  return counts;
}

// The op as a function of its floating-point inputs, with all its floating-point results.
Function function_of(const Case& c, const Arguments& arguments, Tensors& point) {
  std::vector<size_t> positions;
  for (size_t i = 0; i < c.inputs.size(); ++i) {
    if (c.inputs[i].role != Role::kValues) continue;
    positions.push_back(i);
    point.push_back(arguments.tensors()[i]);
  }
  return [&arguments, positions](const Tensors& values) {
    Tensors inputs = arguments.tensors();
    for (size_t i = 0; i < positions.size(); ++i) inputs[positions[i]] = values[i];
    Tensors results = arguments.call().with_inputs(inputs).run_all();
    std::erase_if(results, [](const Tensor& result) { return !is_floating(result.dtype()); });
    return results;
  };
}

bool check_case(const Case& c) {
  const Context context =
      tested_device().is_host() ? Context{.backends = "native,reference"} : Context();
  const Arguments arguments(c, {.context = context, .device = tested_device()});
  Tensors point;
  const Function op = function_of(c, arguments, point);
  if (point.empty()) return false;
  Tensors along;
  std::vector<int> all;
  for (const Tensor& input : point) {
    along.push_back(random_like(input, along.size()));
    all.push_back(static_cast<int>(all.size()));
  }
  const auto [results, tangents] = jvp(op, point, along);
  EXPECT_TRUE(
      std::ranges::equal(numbers_of(results), numbers_of(op(point)), [](double a, double b) {
        return a == b || std::abs(a - b) < 1e-12 * (1 + std::abs(b)) ||
               (std::isnan(a) && std::isnan(b));
      }));
  const bool counts = expect_derivative("forward mode", op, point, along, tangents);

  // Of the sine, so that the cotangent depends on the inputs too.
  const Function loss = [&](const Tensors& values) {
    Tensor total;
    for (uint64_t seed = 7; const Tensor& result : op(values)) {
      const Tensor term =
          sum(sin(dense_part(result) * 0.1) * dense_part(random_like(results[seed - 7], seed)));
      total = total ? total + term : term;
      ++seed;
    }
    return total;
  };
  const Function gradient = grad(loss, all);
  // A result that is not finite makes NaN of each gradient that it shares an input with.
  if (!std::ranges::all_of(numbers_of(results), [](double x) { return std::abs(x) < 1e3; }))
    return counts;
  expect_derivative("forward over reverse", gradient, point, along,
                    jvp(gradient, point, along).second);
  expect_derivative("reverse over reverse", gradient, point, along,
                    vjp(gradient, point, all).second(along));
  return counts;
}

class HigherDerivatives : public testing::TestWithParam<const ferrule_op_info*> {};

TEST_P(HigherDerivatives, MatchFiniteDifferences) {
  const ferrule_op_info& op = *GetParam();
  if (ferrule_check_backend(tested_backend().c_str(), op.id) != FERRULE_OK)
    GTEST_SKIP() << ferrule_last_error();
  bool counts = false;
  for (const Group* group : groups()) {
    if (group->op != std::string(op.name)) continue;
    int left = tested_device().is_host() ? kCasesOfGroup : kCasesOfGroup / 8;
    group->for_each_case(
        [&](const Case& c) {
          if (left == 0 || !suits_differences(c) ||
              !(tested_device().is_host() || is_required_of_gpu(c)))
            return;
          const bool has_counted = check_case(c);
          left -= has_counted ? 1 : 0;
          counts |= has_counted;
        },
        kMostElements);
  }
  EXPECT_NE(counts, is_flat(op)) << "it needs a small case that depends on its inputs";
}

std::vector<const ferrule_op_info*> differentiable_ops() {
  std::vector<const ferrule_op_info*> ops;
  for (size_t i = 0; const ferrule_op_info* op = ferrule_op_at(i); ++i) {
    if (op->differentiable != 0 && has_reference(*op)) ops.push_back(op);
  }
  return ops;
}

INSTANTIATE_TEST_SUITE_P(Each, HigherDerivatives, testing::ValuesIn(differentiable_ops()),
                         [](const auto& test) { return std::string(test.param->name) + "_"; });

}  // namespace
}  // namespace ferrule::test
