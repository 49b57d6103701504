#include "ops/bounds.h"

namespace ferrule::test {
namespace {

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

const Group take_halves("take", "halves", exact_with_summed_gradients, [](Cases& c) {
  c.add({c.strided({6, 35}), c.indices({9}, 0, 6)}, {0}, kHalves);
});

// Calls add(shape, the shape of indices along the axis, axis).
void for_each_axis(const std::function<void(const Shape&, const Shape&, int64_t)>& add) {
  for (const Shape& shape : {Shape{9}, {6, 35}, {35, 2}, {3, 4, 5}, {2, 3, 1, 2}}) {
    for (int64_t axis = 0; axis < std::ssize(shape); ++axis) {
      for (const int64_t count : {0, 7}) add(shape, with_extent(shape, axis, count), axis);
    }
  }
  add({2, 170}, {2, 5}, 1);
  add({700, 4}, {5, 4}, 0);
  add({300, 200}, {300, 150}, 1);
  add({300, 200}, {150, 200}, 0);
}

const Group take_along("take_along_axis", "axes", exact_with_summed_gradients, [](Cases& c) {
  for_each_axis([&](const Shape& shape, const Shape& picks, int64_t axis) {
    const auto indices = [&](const Shape& own) {
      return c.indices(own, -shape[axis], shape[axis], c.layout());
    };
    c.add({c.strided(shape), indices(picks)}, {axis});
    if (axis == 0) return;
    c.add({c.strided(shape), indices(with_extent(picks, 0, 1))}, {axis});
    c.add({c.strided(with_extent(shape, 0, 1)), indices(picks)}, {axis});
  });
  c.add({c.strided({3, 4}), c.indices({20}, 0, 12)}, {None()});
  c.add({c.integers({3, 4}, 0, 9), c.indices({3, 9}, 0, 4)}, {}, kSmall);
});

const Group scatter("scatter_add", "axes", sums, [](Cases& c) {
  for_each_axis([&](const Shape& shape, const Shape& picks, int64_t axis) {
    for (const Shape& own : {picks, Shape{picks[axis]}}) {
      const Data indices = c.indices(own, -shape[axis], shape[axis], c.layout());
      c.add({c.strided(shape), indices, c.strided(picks)}, {axis});
      if (picks[0] > 9) continue;
      c.add({c.dense(shape), indices, c.dense({picks.back()})}, {axis});
      c.add({c.integers(shape, 0, 256), indices, c.integers(picks, 0, 256)}, {axis},
            {DType::kInt32, DType::kInt64, DType::kUint8});
    }
  });
  c.add({c.dense({5, 9}), c.indices({2, 4}, 0, 5), c.spoiled(c.dense({2, 4, 9}))});
  c.add({c.dense({5, 9}), c.indices({}, 0, 5), c.dense({9})}, {}, kHalves);
});

const Group combined(
    "scatter_reduce", "axes", [](const Case& c) { return of_largest(c, 32); },
    [](Cases& c) {
      const char* const ways[] = {"sum", "mean", "max", "min", "prod"};
      size_t next = 0;
      for_each_axis([&](const Shape& shape, const Shape& picks, int64_t axis) {
        for (const Shape& own : {picks, Shape{picks[axis]}}) {
          const Data indices = c.indices(own, -shape[axis], shape[axis], c.layout());
          const std::vector<Attribute> attributes = {ways[next++ % 5], axis, c.below(2) == 0};
          c.add({c.dense(shape, c.writable_layout()), indices, c.dense(picks)}, attributes);
          if (picks[0] > 9) continue;
          c.add({c.integers(shape, 0, 4), indices, c.integers(picks, 0, 4)}, attributes,
                {DType::kFloat32, DType::kInt32, DType::kInt64, DType::kUint8});
        }
      });
      for (const char* way : {"max", "min"}) {
        c.add({c.dense({5, 9}), c.indices({8}, 0, 5), c.spoiled(c.dense({8, 9}))}, {way},
              {DType::kFloat32, DType::kBFloat16});
      }
    });

const Group put("put_along_axis", "axes", exact_with_summed_gradients, [](Cases& c) {
  for_each_axis([&](const Shape& shape, const Shape& picks, int64_t axis) {
    const Data indices = c.indices(picks, -shape[axis], shape[axis], c.layout());
    c.add({c.strided(shape), indices, c.strided(picks)}, {axis});
    if (picks[0] > 9) return;
    c.add({c.dense(shape), indices, c.dense({})}, {axis});
    c.add({c.integers(shape, 0, 2), indices, c.integers(picks, 0, 2)}, {axis},
          {DType::kFloat16, DType::kInt64, DType::kBool});
  });
  c.add({c.strided({3, 4}), c.indices({20}, 0, 12), c.dense({20})}, {None()});
});

const Group pad_modes("pad", "modes", exact_with_summed_gradients, [](Cases& c) {
  for (const char* mode : {"constant", "edge", "reflect", "symmetric", "wrap"}) {
    for (const Shape& shape : {Shape{}, {1}, {2}, {37}, {3, 20}, {2, 1, 4}}) {
      Shape widths(2 * shape.size());
      for (int64_t& width : widths) width = c.below(8);
      c.add({c.strided(shape)}, {widths, mode});
    }
    c.add({c.dense({2, 3, 4, 5}, Layout::kRotated)}, {1, mode}, {DType::kFloat16, DType::kFloat32});
    c.add({c.integers({3, 4}, 0, 200)}, {Shape{0, 2}, mode, 7.0}, kSmall);
    c.add({c.dense({0, 3})}, {Shape{0, 0, 1, 2}, mode});
  }
  c.add({c.dense({0, 3})}, {2, "constant", 1.5});
});

const Group roll_axes("roll", "axes", exact, [](Cases& c) {
  for (const Shape& shape : {Shape{}, {37}, {3, 0}, {6, 35}, {3, 4, 5}}) {
    c.add({c.strided(shape)}, {c.below(200) - 100});
    c.add({c.strided(shape)}, {Shape{INT64_MIN, 2}, -1});
    c.add({c.strided(shape)}, {Shape{1, -2}, Shape{0, -1}});
    c.add({c.integers(shape, 0, 200)}, {3, Shape{0, -1}}, kSmall);
  }
});

void add_triangles(Cases& c) {
  for (const Shape& shape : {Shape{5}, {3, 0}, {6, 35}, {35, 2}, {2, 3, 4, 5}}) {
    for (const int64_t k : Shape{0, 2, -1, INT64_MIN, INT64_MAX}) c.add({c.strided(shape)}, {k});
  }
  c.add({c.spoiled(c.dense({300, 200}), 9)}, {}, {DType::kFloat32, DType::kBFloat16});
  c.add({c.integers({4, 5}, 0, 200)}, {}, kSmall);
}

const Group triangles[] = {{"tril", "all", exact_with_summed_gradients, add_triangles},
                           {"triu", "all", exact_with_summed_gradients, add_triangles}};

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
