// Scans, and the ops that sort, search and select.
#include <cmath>

#include "ops/bounds.h"
#include "ops/cases/tensors.h"

namespace ferrule::test {
namespace {

const std::vector<DType> kIntegers = {DType::kInt32, DType::kInt64, DType::kUint8, DType::kBool};

void for_each_line(Cases& c, const std::function<void(Data, const Attribute&)>& add) {
  for (const Shape& shape : {Shape{}, {1}, {131}, {3, 0}, {9, 37}, {70, 3}, {2, 5, 19}}) {
    for (int64_t axis = 0; axis < std::ssize(shape); ++axis) {
      add(c.dense(shape), axis);
      add(c.strided(shape), axis - std::ssize(shape));
    }
    add(c.strided(shape), None());
  }
}

void add_integers(Cases& c) {
  for (const int64_t axis : {0, 1}) {
    c.add({c.integers({19, 70}, 0, 3, c.layout())}, {axis}, kIntegers);
    c.add({c.integers({5, 6}, -200, 200)}, {axis}, kIndexTypes);
  }
}

void add_terms(Cases& c) {
  for_each_line(c, [&](const Data& x, const Attribute& axis) { c.add({x}, {axis}); });
  for (const int64_t axis : {0, 1}) {
    c.add({c.spoiled(c.dense({9, 37}), 2)}, {axis});
    c.add({c.strided({9, 37})}, {axis}, kHalves);
    c.add({c.dense({3, 30'001})}, {axis}, {DType::kFloat32});
  }
  c.add({c.dense({150'001})}, {0}, {DType::kFloat32});
  add_integers(c);
}

void add_factors(Cases& c) {
  for_each_line(c, [&](Data x, const Attribute& axis) {
    for (double& factor : x.elements) factor = std::copysign(1, factor) + factor / 16;
    c.add({x}, {axis});
  });
  for (const int64_t axis : {0, 1}) {
    c.add({c.integers({9, 7}, -1, 3)}, {axis}, {DType::kFloat32, DType::kFloat16});
    c.add({c.integers({9, 7}, 0, 3, c.layout())}, {axis}, kIntegers);
  }
}

void add_keys(Cases& c) {
  for_each_line(c, [&](const Data& x, const Attribute& axis) { c.add({x}, {axis}); });
  for (const int64_t length : {2, 7, 16, 17, 63, 65, 257, 1100}) {
    c.add({c.spoiled(c.integers({3, length}, -5, 5), 2)}, {},
          {DType::kFloat32, DType::kFloat64, DType::kBFloat16});
  }
  c.add({{{6}, {0.0, -0.0, -1, 0.0, -0.0, -kNan}}});
  add_integers(c);
}

void add_many_keys(Cases& c) {
  c.add({c.spoiled(c.dense({70'001}), 9)});
  c.add({c.integers({70'001}, -3, 4)}, {}, {DType::kFloat32, DType::kInt64});
  c.add({c.integers({40'000}, INT32_MIN, INT32_MAX)}, {}, kIndexTypes);
  c.add({c.dense({2000, 20})}, {0}, {DType::kFloat32, DType::kFloat16});
}

void add_searches(Cases& c) {
  for (const char* side : {"left", "right"}) {
    for (const int64_t length : {0, 1, 2, 37, 5000}) {
      Data sorted = c.integers({length}, 0, 99, c.writable_layout());
      std::ranges::sort(sorted.elements);
      c.add({sorted, c.integers({3, 23}, 0, 110, c.layout())}, {side},
            {DType::kFloat16, DType::kFloat32, DType::kInt64, DType::kUint8});
      if (length > 1) sorted.elements.back() = kNan;
      c.add({sorted, c.spoiled(c.integers({length == 37 ? 30'000 : 40}, -9, 110), 2)}, {side});
    }
  }
}

void add_selections(Cases& c, const std::vector<Attribute>& attributes) {
  for (const Shape& shape : {Shape{1}, {3, 0}, {131}, {4, 5, 9}, {300, 250}}) {
    c.add({c.spoiled(c.integers(shape, -2, 3, c.layout()), 2)}, attributes,
          {DType::kFloat32, DType::kFloat64, DType::kFloat16});
    c.add({c.integers(shape, 0, 2, c.layout())}, attributes, kIntegers);
  }
}

void add_uniques(Cases& c) {
  add_selections(c, {});
  add_selections(c, {true, true, true});
}

const Group all_groups[] = {
    {"cumsum", "all", sums, add_terms},
    {"cumprod", "all", [](const Case& c) { return of_largest(c, 256); }, add_factors},
    {"sort", "all", exact, add_keys},
    {"sort", "long", exact, add_many_keys},
    {"argsort", "all", exact, add_keys},
    {"argsort", "long", exact, add_many_keys},
    {"searchsorted", "all", exact, add_searches},
    {"nonzero", "all", exact, [](Cases& c) { add_selections(c, {}); }},
    {"unique", "all", exact, add_uniques}};

}  // namespace
}  // namespace ferrule::test
