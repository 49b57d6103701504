#include <cmath>

#include "ops/bounds.h"
#include "ops/cases/tensors.h"

namespace ferrule::test {
namespace {

const Group copy_group("copy", "layouts", exact, [](Cases& c) {
  const std::vector<DType> sizes = {DType::kFloat16, DType::kUint8, DType::kInt32, DType::kInt64};
  for_each_tensor(c, [&](const Data& x) {
    c.add({x}, {c.below(2) == 0 ? "C" : c.below(2) == 0 ? "F" : "K"});
  });
  for (const Shape& shape : {Shape{2, 70},
                             {3, 70},
                             {70, 3},
                             {4, 4},
                             {5, 9},
                             {16, 16},
                             {17, 35},
                             {3, 19, 21},
                             {130, 150}}) {
    for (const Layout layout :
         {Layout::kTransposed, Layout::kColumnMajor, Layout::kFlipped, Layout::kRepeatLast})
      c.add({c.integers(shape, 0, 256, layout)}, {"C"}, sizes);
  }
});

const Group astype_pairs("astype", "every_pair", exact, [](Cases& c) {
  for (const char* to :
       {"float16", "bfloat16", "float32", "float64", "int32", "int64", "uint8", "bool"}) {
    Data floats = c.spoiled(c.dense({3, 70}, c.layout()));
    for (double& x : floats.elements) x = std::ldexp(x, static_cast<int>(c.below(100)) - 30);
    c.add({floats}, {to}, {DType::kFloat16, DType::kBFloat16, DType::kFloat32, DType::kFloat64});
    c.add({c.integers({3, 70}, INT32_MIN, INT32_MAX, c.layout())}, {to}, kIndexTypes);
    c.add({c.integers({3, 70}, 0, 3, c.layout())}, {to}, {DType::kUint8, DType::kBool});
  }
});

const Group astype_group("astype", "dense", exact, [](Cases& c) {
  for_each_tensor(c, [&](const Data& x) { c.add({x}, {c.below(2) == 0 ? "float32" : "float64"}); });
  // Ties, and numbers that are too large or too small for float32's normal range.
  c.add({{{6}, {1 + 0x1p-24, 1 + 0x3p-24, 1e-40, 1e-50, -0.0, kInf}}}, {"float32"});
});

// Each element is one product with the scale.
Tolerances dropout_bound(const Case& c) {
  const double p = std::get<double>(c.attributes[0]);
  Tolerances tolerances = {elements_of(tensor_of(c.inputs[0])),
                           elements_of(tensor_of(c.cotangent))};
  for (Numbers& tolerance : tolerances) {
    for (double& x : tolerance) x = p < 1 ? std::abs(x) / (1 - p) : 0;
  }
  return tolerances;
}

const Group dropout_group("dropout", "all", dropout_bound, [](Cases& c) {
  for_each_tensor(c, [&](const Data& x) { c.add({x}, {c.uniform(0.1, 0.9), c.below(1000)}); });
  for (const double p : {0.0, 1e-9, 0.5, 1.0}) {
    for (const int64_t seed : Shape{-1, INT64_MIN, INT64_MAX}) {
      c.add({c.spoiled(c.dense({99}), 5)}, {p, seed});
    }
  }
});

}  // namespace
}  // namespace ferrule::test
