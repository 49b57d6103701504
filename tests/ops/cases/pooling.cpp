#include "ops/bounds.h"
#include "ops/cases/tensors.h"

namespace ferrule::test {
namespace {

// Each with a window's size, its stride and the padding.
void for_each_window(Cases& c,
                     const std::function<void(const Data&, std::vector<Attribute>)>& add) {
  const std::vector<std::pair<Shape, std::vector<Attribute>>> windows = {
      {{2, 3, 6, 7}, {2, None(), 0}},
      {{1, 19, 9, 8}, {3, 2, 1}},
      {{9, 7, 5}, {Shape{3, 2}, Shape{1, 3}, Shape{2, 0, 0, 1}}},
      {{0, 3, 4, 4}, {2, 1, 0}},
      {{2, 33, 7, 7}, {Shape{7, 5}, 1, 0}},
      {{1, 1, 11, 30}, {2, 4, 0}},
      {{1, 16, 45, 40}, {3, 2, 1}}};
  for (const auto& [shape, attributes] : windows) {
    add(c.dense(shape, Layout::kRotated), attributes);
    add(c.strided(shape), attributes);
  }
  add(c.spoiled(c.dense({2, 9, 8, 8}), 9), {3, 2, 1});
}

Tolerances largest_bound(const Case& c) {
  Tolerances tolerances = of_largest(c, 8);
  tolerances[0].clear();
  return tolerances;
}

Tolerances mixed_bound(const Case& c) { return of_largest(c, 12); }

void add_largest(Cases& c) {
  for_each_window(c, [&](const Data& x, std::vector<Attribute> attributes) {
    attributes.insert(attributes.end(), {1, c.below(2) == 0});
    c.add({x}, attributes);
  });
  c.add({c.dense({2, 5, 9, 9})}, {3, 1, 2, Shape{2, 3}});
  c.add({c.spoiled(c.integers({2, 3, 7, 90}, 0, 30), 3)},
        {Shape{3, 37}, Shape{2, 30}, Shape{1, 5}});
  c.add({c.dense({1, 2, 1, 1})}, {2, 1, 1, 2});
  c.add({c.integers({1, 9, 20, 9}, 0, 2)}, {3, 1, 1});
  c.add({{{1, 1, 2, 2}, Numbers(4, -kInf)}}, {2});
  c.add({c.strided({2, 9, 6, 6})}, {3, 2}, kHalves);
}

// These are made of the 2-D ops.
void add_sequences(Cases& c) {
  c.add({c.dense({2, 3, 37})}, {3, 2, 1});
  c.add({c.strided({19, 9})}, {2, None(), Shape{1, 0}});
  c.add({c.strided({2, 9, 6})}, {3}, kHalves);
}

void add_volumes(Cases& c) {
  c.add({c.dense({2, 2, 4, 5, 4})}, {2});
  c.add({c.dense({9, 5, 4, 7}, c.writable_layout())}, {Shape{3, 2, 3}, Shape{2, 1, 2}, 1});
  c.add({c.spoiled(c.dense({1, 19, 5, 5, 5}, Layout::kRotated), 9)}, {3, 1, 1});
}

template <int kAxes>
void add_adaptive(Cases& c) {
  for (int64_t count = 1; count < 8; ++count) {
    Shape shape = {2, count % 2 == 0 ? 2 : 19};
    Shape sizes;
    for (int axis = 0; axis < kAxes; ++axis) {
      shape.push_back(count < 4 ? 6 : 1 + c.below(7));
      sizes.push_back(count < 4 ? count : 1 + c.below(7));
    }
    c.add({c.dense(shape, c.writable_layout())}, {sizes});
    shape.back() = 70;
    if (count < 3) c.add({c.dense(shape)}, {sizes}, {DType::kFloat32, DType::kBFloat16});
  }
}

const Group all_groups[] = {
    {"max_pool1d", "all", largest_bound, add_sequences},
    {"max_pool2d", "all", largest_bound, add_largest},
    {"max_pool3d", "all", largest_bound, add_volumes},
    {"max_pool1d_with_indices", "all", largest_bound, add_sequences},
    {"max_pool2d_with_indices", "all", largest_bound, add_largest},
    {"max_pool3d_with_indices", "all", largest_bound, add_volumes},
    {"avg_pool1d", "all", mixed_bound, add_sequences},
    {"avg_pool3d", "all", mixed_bound, add_volumes},
    {"adaptive_avg_pool1d", "all", mixed_bound, add_adaptive<1>},
    {"adaptive_avg_pool2d", "all", mixed_bound, add_adaptive<2>},
    {"adaptive_avg_pool3d", "all", mixed_bound, add_adaptive<3>},
    {"adaptive_max_pool1d", "all", largest_bound, add_adaptive<1>},
    {"adaptive_max_pool2d", "all", largest_bound, add_adaptive<2>},
    {"adaptive_max_pool3d", "all", largest_bound, add_adaptive<3>},
    {"adaptive_max_pool1d_with_indices", "all", largest_bound, add_adaptive<1>},
    {"adaptive_max_pool2d_with_indices", "all", largest_bound, add_adaptive<2>},
    {"adaptive_max_pool3d_with_indices", "all", largest_bound, add_adaptive<3>}};

const Group averages("avg_pool2d", "all", mixed_bound, [](Cases& c) {
  for_each_window(c, [&](const Data& x, std::vector<Attribute> attributes) {
    attributes.insert(attributes.end(), {c.below(2) == 0, c.below(2) == 0});
    c.add({x}, attributes);
  });
  c.add({c.dense({2, 3, 5, 5})}, {2, 2, 1, true, true, 3});
  for (const Shape& tile : {Shape{2, 2}, Shape{3, 1}, Shape{6, 4}, Shape{4, 2}})
    c.add({c.dense({3, 35, 6, 8}, Layout::kRotated)}, {tile});
  c.add({c.spoiled(c.dense({2, 5, 4, 4}, Layout::kRotated))}, {2});
  c.add({c.strided({2, 9, 6, 6})}, {3, 2}, kHalves);
});

const Group resized("interpolate", "all", mixed_bound, [](Cases& c) {
  for (const char* mode : {"nearest", "bilinear"}) {
    c.add({c.dense({2, 19, 4, 5}, Layout::kRotated)}, {Shape{9, 3}, None(), mode});
    c.add({c.dense({2, 3, 5, 21})}, {None(), Numbers{1.7, 2}, mode});
    c.add({c.strided({1, 9, 1, 6})}, {Shape{4, 6}, None(), mode});
    c.add({c.dense({1, 8, 40, 40}, Layout::kRotated)}, {None(), Numbers{2}, mode},
          {DType::kFloat32});
    c.add({c.spoiled(c.dense({1, 2, 6, 6}))}, {7, None(), mode});
    c.add({c.strided({2, 3, 4, 17})}, {Shape{8, 30}, None(), mode}, kHalves);
    c.add({c.dense({0, 2, 3, 3})}, {5, None(), mode});
  }
  c.add({c.strided({2, 3, 4, 5})}, {Shape{7, 1}, None(), "bilinear", true});
  c.add({c.strided({2, 3, 7})}, {None(), Numbers{2.5}});
});

}  // namespace
}  // namespace ferrule::test
