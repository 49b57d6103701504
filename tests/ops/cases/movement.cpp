#include "ops/suite.h"

namespace ferrule::test {
namespace {

const Group take_axes("take", "axes", exact_with_summed_gradients, [](Cases& c) {
  for (const Shape& shape : {Shape{}, {9}, {6, 35}, {35, 2}, {3, 4, 5}, {2, 3, 1, 2, 4}}) {
    const auto rank = std::ssize(shape);
    for (int64_t axis = 0; axis <= rank; ++axis) {
      const Attribute along = axis == rank ? Attribute() : axis - c.below(2) * rank;
      const int64_t extent = axis == rank ? element_count(shape) : shape[axis];
      for (const Shape& picks : {Shape{}, {0}, {11}, {2, 3}}) {
        c.add({c.dense(shape), c.indices(picks, -extent, extent)}, {along});
        c.add({c.strided(shape), c.indices(picks, -extent, extent, c.layout())}, {along});
      }
      c.add({c.spoiled(c.dense(shape)), c.indices({60}, 0, extent)}, {along});
      c.add({c.integers(shape, 0, 2, c.layout()), c.indices({7}, 0, extent)}, {along},
            {DType::kInt32, DType::kInt64, DType::kUint8, DType::kBool});
    }
  }
  c.add({c.dense({0, 3}), c.indices({0}, 0, 1)}, {0});
  c.add({c.dense({0, 3}), c.indices({2}, 0, 3)}, {1});
});

const Group take_large("take", "large", exact_with_summed_gradients, [](Cases& c) {
  c.add({c.dense({500, 67}), c.indices({1200}, 0, 500)}, {0});
  c.add({c.dense({150, 300}), c.indices({400}, -300, 300)}, {1});
  c.add({c.dense({30'000}), c.indices({60'000}, 0, 30'000)});
  c.add({c.dense({3, 2}), c.indices({20'000}, 0, 2)}, {0});
});

}  // namespace
}  // namespace ferrule::test
