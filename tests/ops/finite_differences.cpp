// Each gradient of the reference against a central difference along a random direction, in float64.
// An error in any one element changes the derivative along almost every direction.
#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "ops/compare.h"
#include "ops/evaluate.h"

namespace ferrule::test {
namespace {

constexpr double kStep = 1e-6;
constexpr size_t kMostElements = 3000;

Numbers result_along(Case c, size_t input, const Numbers& direction, double step) {
  for (size_t e = 0; e < direction.size(); ++e) c.inputs[input].elements[e] += step * direction[e];
  return evaluate(c, {}, false)[0].elements;
}

// `gradient` is that of this input; `cotangent` lists the weight of each element of the result.
// Returns whether the two had anything to agree on.
bool check_gradient(const Case& c, size_t input, const Data& gradient, const Numbers& cotangent) {
  const bool is_alike = same_structure(gradient, c.inputs[input]);
  EXPECT_TRUE(is_alike) << "input " << input << " has the gradient " << describe(gradient);
  if (!is_alike) return false;
  const Data along = Random(input).dense(gradient.shape, c.inputs[input].layout);
  const Numbers direction = elements_of(tensor_of(along));  // Repeats where the input does.
  const Numbers above = result_along(c, input, direction, kStep);
  const Numbers below = result_along(c, input, direction, -kStep);
  const Numbers just_above = result_along(c, input, direction, kStep / 2);
  const Numbers just_below = result_along(c, input, direction, -kStep / 2);
  double numeric = 0;
  double scale = 1;
  for (size_t e = 0; e < above.size(); ++e) {
    // The mean, or logsumexp, of nothing. It depends on no element, and the others still count.
    if (!std::isfinite(above[e]) && !std::isfinite(below[e])) continue;
    // Of fourth order, which a quotient needs near its pole.
    numeric +=
        cotangent[e] * (8 * (just_above[e] - just_below[e]) - (above[e] - below[e])) / (6 * kStep);
    scale += std::abs(above[e]);
  }
  double analytic = 0;
  for (size_t e = 0; e < direction.size(); ++e) analytic += gradient.elements[e] * direction[e];
  EXPECT_NEAR(analytic, numeric, 1e-8 * scale) << "input " << input;
  return std::abs(numeric) > 1e-8 * scale;
}

// Notes for each differentiable argument whether its derivative was far enough from 0 to count.
void check_gradients(const Case& c, std::map<std::string, bool>& is_checked) {
  const Numbers cotangent = elements_of(tensor_of(c.cotangent));
  std::vector<Case> forms = with_other_cotangents(c);
  forms.push_back(c);
  for (const Case& form : forms) {
    SCOPED_TRACE("cotangent " + describe(form.cotangent));
    const Outputs outputs = evaluate(form);
    auto next = static_cast<size_t>(c.op->output_count);
    for (size_t i = 0; i < c.inputs.size(); ++i) {
      if (c.inputs[i].role != Role::kValues) continue;
      const auto argument = std::min<size_t>(i, static_cast<size_t>(c.op->input_count) - 1);
      is_checked[c.op->arguments[argument].name] |=
          check_gradient(c, i, outputs.at(next++), cotangent);
    }
  }
}

TEST(Reference, GradientsMatchFiniteDifferences) {
  for (size_t i = 0; const ferrule_op_info* op = ferrule_op_at(i); ++i) {
    if (op->differentiable == 0 || !has_reference(*op)) continue;
    std::map<std::string, bool> is_checked;
    for (const Group* group : groups()) {
      if (group->op != std::string(op->name)) continue;
      group->for_each_case(
          [&](const Case& c) {
            if (suits_differences(c)) check_gradients(c, is_checked);
          },
          kMostElements);
    }
    EXPECT_FALSE(is_checked.empty()) << op->name << " needs a small case with finite values";
    for (const auto& [name, counts] : is_checked) {
      EXPECT_NE(counts, is_flat(*op, name)) << op->name << " needs a case that depends on " << name;
    }
  }
}

}  // namespace
}  // namespace ferrule::test
