#include "ops/suite.h"

namespace ferrule::test {
namespace {

// One dtype of each size that is not a default.
const std::vector<DType> kSmall = {DType::kUint8};

Shape with_extent(Shape shape, int64_t axis, int64_t extent) {
  shape[axis] = extent;
  return shape;
}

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

const Group concatenate_axes("concatenate", "axes", exact, [](Cases& c) {
  for (const Shape& shape : {Shape{9}, {6, 35}, {3, 4, 5}, {2, 3, 1, 2}, {2, 0}}) {
    const auto rank = std::ssize(shape);
    for (int64_t axis = 0; axis < rank; ++axis) {
      const Shape none = with_extent(shape, axis, 0);
      const Shape one = with_extent(shape, axis, 1);
      c.add({c.dense(none), c.dense(shape), c.dense(none), c.dense(one)}, {axis});
      c.add({c.strided(one), c.strided(shape), c.dense(shape)}, {axis - rank});
    }
    c.add({c.strided(shape)});
    c.add({c.strided(shape), c.dense({}), c.dense({2, 3})}, {None()});
    c.add({c.integers(shape, 0, 200), c.integers(shape, 0, 200, c.layout())}, {-1}, kSmall);
  }
  c.add({c.dense({2, 3, 4, 5}, Layout::kRotated), c.dense({2, 1, 4, 5}, Layout::kRotated)}, {1});
});

const Group concatenate_large("concatenate", "large", exact, [](Cases& c) {
  std::vector<Data> many;
  for (int i = 0; i < 20; ++i) many.push_back(c.dense({600, c.below(3)}));
  c.add(many, {1}, {DType::kFloat32});
  c.add({c.dense({2, 9000}), c.dense({2, 11'000})}, {1}, {DType::kFloat64});
});

const Group topk_axes("topk", "axes", exact, [](Cases& c) {
  for (const Shape& shape : {Shape{75}, {18, 70}, {3, 4, 5}, {2, 0}}) {
    for (int64_t axis = 0; axis < std::ssize(shape); ++axis) {
      const int64_t k = c.below(shape[axis] + 1);
      c.add({c.dense(shape)}, {shape[axis], axis});
      c.add({c.dense(shape, c.writable_layout())}, {k, axis, false});
      c.add({c.spoiled(c.strided(shape), 3)}, {std::min<int64_t>(k, 2), axis, c.below(2) == 0});
      c.add({c.integers(shape, 0, 9, c.layout())}, {k, axis, c.below(2) == 0},
            {DType::kInt32, DType::kInt64, DType::kUint8});
    }
  }
  c.add({c.dense({})}, {1});
});

const Group topk_large("topk", "large", exact, [](Cases& c) {
  c.add({c.spoiled(c.dense({20'000}), 3)}, {7});
  c.add({c.integers({20'000}, -500, 500)}, {40, 0, false}, {DType::kFloat32, DType::kInt64});
  c.add({c.dense({4000, 3})}, {5, 0}, {DType::kFloat32});
});

}  // namespace
}  // namespace ferrule::test
