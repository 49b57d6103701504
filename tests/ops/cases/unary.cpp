// The functions of one input, and the activations. tests/accuracy holds them to their bounds in
// ULP.
#include <cmath>

#include "ops/bounds.h"
#include "ops/cases/tensors.h"
#include "ops/evaluate.h"

namespace ferrule::test {
namespace {

// Relative, and for a function that has zeros away from the origin absolute as well.
template <int kAbsolute = 0>
Tolerances near(const Case& c) {
  Tolerances tolerances;
  for (const Data& output : evaluate(c)) {
    for (double& x : tolerances.emplace_back(output.elements))
      x = 16 * (std::abs(x) + kAbsolute) + 0x1p-126 / 0x1p-23;
  }
  return tolerances;
}

// Smooth cases for finite differences, and then ones that leave the domain.
void add_range(Cases& c, double low, double high, const std::vector<Attribute>& attributes = {}) {
  for_some_tensors(c, [&](const Data& x) { c.add({within(x, low, high)}, attributes); });
  c.add({within(c.strided({70}), low, high)}, attributes, kHalves);
  c.add({c.spoiled(within(c.dense({40}), -4, 4), 2)}, attributes);
  c.add({{{6}, {0.0, -0.0, 1, -1, -2, kNan}}}, attributes);
}

void add_any(Cases& c) { add_range(c, -4, 4); }
void add_positive(Cases& c) { add_range(c, 0.5, 9); }

void add_numbers(Cases& c) {
  add_any(c);
  c.add({c.integers({3, 70}, -3, 4, c.layout())}, {}, kIndexTypes);
  c.add({{{3}, {INT32_MIN, INT32_MAX, 1 << 16}}}, {}, {DType::kInt32});
  c.add({c.integers({70}, 0, 256)}, {}, {DType::kUint8});
}

void add_all_dtypes(Cases& c) {
  add_numbers(c);
  c.add({c.integers({70}, 0, 2, c.layout())}, {}, {DType::kBool});
}

void add_replacements(Cases& c) {
  add_numbers(c);
  c.add({c.integers({70}, 0, 2)}, {}, {DType::kBool});
  for (const DType dtype : {DType::kFloat16, DType::kBFloat16, DType::kFloat32}) {
    c.add({c.spoiled(c.dense({70}), 5)}, {}, {dtype});
    c.add({c.spoiled(c.dense({70}), 5)}, {2.0, None(), -3.0}, {dtype});
  }
}

void add_orders(Cases& c) {
  for (const int64_t n : {0, 1, 2, 3, 6}) add_range(c, 1, 9, {n});
}

void add_softplus(Cases& c) {
  add_range(c, -30, 30);
  add_range(c, -4, 4, {2.0, 3.0});
  add_range(c, -4, 4, {-0.5});
}

void add_slopes(Cases& c) {
  for (const Shape& shape : {Shape{}, {37}, {0, 3}, {9, 35}, {2, 5, 19}, {2, 3, 1, 4}}) {
    c.add({c.strided(shape), c.dense(shape.size() % 2 == 0 ? Shape{1} : Shape{})});
    if (shape.size() > 1) c.add({c.strided(shape), c.strided({shape[1]})});
  }
  c.add({c.spoiled(c.dense({9, 5})), c.dense({5})});
  c.add({c.dense({9, 5}), c.dense({5})}, {}, kHalves);
}

void add_inside(Cases& c) { add_range(c, -0.95, 0.95); }

void add_halves(Cases& c) {
  add_numbers(c);
  c.add(
      {{{10}, {0, 0.5, 1.5, 2.5, -0.5, -0.25, 0x1p23 - 0.5, 0x1p23 + 1, -0x1p60, 0.5 - 0x1p-25}}});
}

void add_bits(Cases& c) {
  c.add({c.integers({3, 70}, INT32_MIN, INT32_MAX, c.layout())}, {}, kIndexTypes);
  c.add({c.integers({70}, 0, 3)}, {}, {DType::kUint8, DType::kBool});
}

const Group all_groups[] = {
    {"positive", "all", exact, add_numbers},
    {"floor", "all", exact, add_halves},
    {"ceil", "all", exact, add_halves},
    {"trunc", "all", exact, add_halves},
    {"rint", "all", exact, add_halves},
    {"isnan", "all", exact, add_all_dtypes},
    {"isinf", "all", exact, add_all_dtypes},
    {"isfinite", "all", exact, add_all_dtypes},
    {"signbit", "all", exact, add_all_dtypes},
    {"invert", "all", exact, add_bits},
    {"negative", "all", exact, add_numbers},
    {"abs", "all", exact, add_all_dtypes},
    {"sign", "all", exact, add_numbers},
    {"square", "all", exact, add_numbers},
    {"logical_not", "all", exact, add_all_dtypes},
    {"nan_to_num", "all", exact, add_replacements},
    {"sqrt", "all", near, add_positive},
    {"rsqrt", "all", near, add_positive},
    {"reciprocal", "all", near, add_positive},
    {"exp", "all", near, add_any},
    {"expm1", "all", near, add_any},
    {"log", "all", near, add_positive},
    {"log2", "all", near, add_positive},
    {"log1p", "all", near, add_positive},
    {"sin", "all", near, add_any},
    {"cos", "all", near, add_any},
    {"tan", "all", near, [](Cases& c) { add_range(c, -1.3, 1.3); }},
    {"arctan", "all", near, add_any},
    {"tanh", "all", near, [](Cases& c) { add_range(c, -20, 20); }},
    {"log10", "all", near, add_positive},
    {"sinh", "all", near, add_any},
    {"cosh", "all", near, add_any},
    {"arcsin", "all", near, add_inside},
    {"arccos", "all", near, add_inside},
    {"arcsinh", "all", near, add_any},
    {"arccosh", "all", near, [](Cases& c) { add_range(c, 1.1, 9); }},
    {"arctanh", "all", near, add_inside},
    {"erf", "all", near, add_any},
    {"erfc", "all", near, add_any},
    {"erfinv", "all", near<1>, add_inside},
    {"lgamma", "all", near<1>, add_positive},
    {"digamma", "all", near<1>, add_positive},
    {"polygamma", "all", near<1>, add_orders},
    {"relu", "layouts", exact,
     [](Cases& c) { for_each_tensor(c, [&](const Data& x) { c.add({x}); }); }},
    {"relu", "all", exact, add_any},
    {"leaky_relu", "all", near, [](Cases& c) { add_range(c, -4, 4, {0.2}); }},
    {"prelu", "all", [](const Case& c) { return of_largest(c, 32); }, add_slopes},
    {"sigmoid", "all", near, [](Cases& c) { add_range(c, -30, 30); }},
    {"silu", "all", near<1>, add_any},
    {"softplus", "all", near, add_softplus},
    {"elu", "all", near, [](Cases& c) { add_range(c, -4, 4, {0.7}); }},
    {"mish", "all", near<1>, [](Cases& c) { add_range(c, -25, 25); }},
    {"hardsigmoid", "all", near<1>, add_any},
    {"hardswish", "all", near<1>, add_any},
    {"gelu", "exact", near<1>, add_any},
    {"gelu", "tanh", near<1>, [](Cases& c) { add_range(c, -6, 6, {"tanh"}); }}};

}  // namespace
}  // namespace ferrule::test
