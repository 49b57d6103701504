// The ops that make tensors, random ones too. test_random.py tests the distributions.
#include <cmath>

#include "ops/bounds.h"
#include "ops/cases/tensors.h"
#include "ops/evaluate.h"

namespace ferrule::test {
namespace {

using enum DType;
using Attributes = std::vector<Attribute>;

const std::vector<DType> kFloats = {kFloat16, kBFloat16, kFloat32, kFloat64};
const std::vector<DType> kIntegers = {kInt32, kInt64, kUint8};
const std::vector<DType> kOneOfEachSize = {kBool, kFloat16, kInt32, kFloat64};
const Shape kShapes[] = {{}, {3, 0}, {1}, {131}, {3, 5, 7}, {70'001}};

// A case for each dtype, whose name `attributes` is given.
void add_each(Cases& c, const std::vector<DType>& dtypes,
              const std::function<Attributes(std::string)>& attributes) {
  for (const DType dtype : dtypes) c.add({}, attributes(dtype_name(dtype)), {dtype});
}

void add_shapes(Cases& c) {
  for (const Shape& shape : kShapes)
    add_each(c, kOneOfEachSize, [&](auto dtype) { return Attributes{shape, dtype}; });
}

void add_values(Cases& c) {
  for (const Shape& shape : kShapes) {
    add_each(c, kOneOfEachSize, [&](auto dtype) { return Attributes{shape, 7, dtype}; });
    add_each(c, kFloats, [&](auto dtype) { return Attributes{shape, -0.1, dtype}; });
  }
}

void add_models(Cases& c) {
  for_some_tensors(c, [&](const Data& x) { c.add({x}, {}, {kFloat32, kBFloat16}); });
}

void add_filled_models(Cases& c) {
  for_some_tensors(c, [&](const Data& x) { c.add({x}, {2.5}); });
  c.add({c.strided({3, 9})}, {200, "uint8"});
}

void add_ranges(Cases& c) {
  add_each(c, kIntegers, [](auto dtype) { return Attributes{200, None(), 1, dtype}; });
  add_each(c, kIndexTypes, [](auto dtype) { return Attributes{70'000, -70'000, -3, dtype}; });
  add_each(c, kFloats, [](auto dtype) { return Attributes{-1.5, 7.1, 0.1, dtype}; });
  add_each(c, {kFloat32}, [](auto dtype) { return Attributes{3, 3, 1, dtype}; });
}

void add_spaces(Cases& c) {
  for (const int64_t count : {0, 1, 2, 77, 70'001}) {
    add_each(c, kFloats,
             [&](auto dtype) { return Attributes{-2.0, 0.3, count, c.below(2) == 0, dtype}; });
  }
  add_each(c, kIndexTypes, [](auto dtype) { return Attributes{-9.0, 7.0, 33, true, dtype}; });
}

void add_diagonals(Cases& c) {
  for (const int64_t k : Shape{0, 2, -3, 99, INT64_MIN})
    add_each(c, kOneOfEachSize,
             [&](auto dtype) { return Attributes{5, 1 + c.below(9), k, dtype}; });
}

void add_draws(Cases& c) {
  for (const Shape& shape : kShapes) {
    add_each(c, kFloats,
             [&](auto dtype) { return Attributes{-1.0, 2.0, shape, c.below(99) - 9, dtype}; });
  }
}

// A draw near the mean has the root of a rounding for its error.
Tolerances normal_bound(const Case& c) {
  Tolerances tolerances = {evaluate(c)[0].elements};
  for (double& x : tolerances[0]) x = 192 + (std::abs(x + 1) < 0.2 ? 2 / std::abs(x + 1) : 0);
  return tolerances;
}

void add_picks(Cases& c) {
  for (const Shape& shape : kShapes)
    add_each(c, kIntegers,
             [&](auto dtype) { return Attributes{3, 200, shape, dtype, c.below(9)}; });
  add_each(c, {kInt64}, [](auto dtype) { return Attributes{INT64_MIN, INT64_MAX, 99, dtype, 1}; });
}

void add_coins(Cases& c) {
  for (const Shape& shape : kShapes) {
    c.add({within(c.strided(shape), 0, 1)}, {None(), c.below(99)}, kFloats);
    c.add({within(c.dense({}), 0, 1)}, {shape, c.below(99)});
    c.add({{{}, {0.3}, Layout::kRowMajor, Role::kNumber}}, {shape, 1, "float32"}, {kFloat32});
  }
}

void add_trials(Cases& c) {
  for (const int64_t trials : {0, 1, 40, 100'000}) {
    c.add({c.integers({3, 19}, 1, 9, c.layout())}, {trials, None(), c.below(99)});
    c.add({{{4}, {0, 1, 0, 3}}}, {trials, Shape{2, 3}, c.below(99)}, kHalves);
  }
}

void add_shuffles(Cases& c) {
  for (const int64_t count : {0, 1, 37, 70'001}) c.add({}, {count, c.below(99)}, {kInt64});
}

Tolerances two_roundings(const Case& c) { return of_largest(c, 4); }

const Group all_groups[] = {
    {"full", "all", exact, add_values},           {"zeros", "all", exact, add_shapes},
    {"ones", "all", exact, add_shapes},           {"full_like", "all", exact, add_filled_models},
    {"zeros_like", "all", exact, add_models},     {"ones_like", "all", exact, add_models},
    {"arange", "all", two_roundings, add_ranges}, {"linspace", "all", two_roundings, add_spaces},
    {"eye", "all", exact, add_diagonals},         {"uniform", "all", two_roundings, add_draws},
    {"normal", "all", normal_bound, add_draws},   {"randint", "all", exact, add_picks},
    {"bernoulli", "all", exact, add_coins},       {"multinomial", "all", exact, add_trials},
    {"permutation", "all", exact, add_shuffles}};

}  // namespace
}  // namespace ferrule::test
