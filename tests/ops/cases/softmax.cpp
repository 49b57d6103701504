#include <cmath>

#include "ops/bounds.h"
#include "ops/cases/tensors.h"
#include "ops/evaluate.h"

namespace ferrule::test {
namespace {

// Along the lines and across them, short and long, in one batch and in many.
void add_lines(Cases& c) {
  const std::vector<std::pair<Shape, int64_t>> lines = {
      {{}, -1},      {{1}, 0},       {{131}, -1},     {{0, 3}, 1},
      {{3, 0}, 1},   {{9, 70}, 1},   {{70, 3}, -1},   {{70, 3}, 0},
      {{35, 83}, 0}, {{2, 1100}, 1}, {{3, 5, 19}, 1}, {{2, 3, 1, 2, 5}, -2}};
  for (const auto& [shape, axis] : lines) {
    c.add({within(c.dense(shape), -4, 4)}, {axis});
    c.add({c.strided(shape)}, {axis});
  }
  c.add({c.dense({3001, 10})}, {1}, {DType::kFloat32});
  c.add({c.dense({40, 1001})}, {c.below(2)}, {DType::kFloat32});
  for (const int64_t axis : {0, 1}) {
    Data masked = within(c.dense({20, 37}), -4, 4);
    std::fill_n(masked.elements.begin(), 40, -kInf);
    c.add({c.spoiled(masked)}, {axis});
    c.add({c.integers({20, 37}, -9000, 9000)}, {axis}, {DType::kFloat32});
    c.add({c.strided({9, 70})}, {axis}, kHalves);
  }
}

// The bound of spec/ for the result.
Tolerances dense_softmax_bound(const Case& c) {
  Tolerances tolerances = of_largest(c, 32);
  tolerances[0] = evaluate(c, {}, false)[0].elements;
  for (double& y : tolerances[0]) y = y * (80 - std::log(std::max(y, 1e-300))) + 0x1p-126 / 0x1p-23;
  return tolerances;
}

Tolerances log_softmax_bound(const Case& c) {
  Tolerances tolerances = of_largest(c, 32);
  tolerances[0] = evaluate(c, {}, false)[0].elements;
  for (double& y : tolerances[0]) y = 24 + 2 * std::abs(y);
  return tolerances;
}

const Group all_groups[] = {{"softmax", "dense", dense_softmax_bound, add_lines},
                            {"log_softmax", "dense", log_softmax_bound, add_lines}};

}  // namespace
}  // namespace ferrule::test
