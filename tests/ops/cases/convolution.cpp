#include <cmath>

#include "ops/bounds.h"
#include "ops/cases/tensors.h"
#include "ops/evaluate.h"

namespace ferrule::test {
namespace {

constexpr Layout kLast = Layout::kRotated;
const std::vector<DType> kSingle = {DType::kFloat32};

struct Sliding {
  Shape stride = {1};
  Shape padding = {0};
  Shape dilation = {1};
  int64_t groups = 1;

  std::vector<Attribute> attributes() const { return {stride, padding, dilation, groups}; }
};

void add(Cases& c, const Shape& x, const Shape& weight, const Sliding& sliding,
         const std::vector<DType>& dtypes = {DType::kFloat32, DType::kFloat64}) {
  const bool is_plain = c.below(2) == 0;
  c.add({is_plain ? c.dense(x, kLast) : c.strided(x),
         c.dense(weight, c.below(2) == 0 ? kLast : c.layout()),
         c.below(3) == 0 ? kAbsent : c.strided({weight[0]})},
        sliding.attributes(), dtypes);
}

void add_spoiled(Cases& c, const Shape& x, const Shape& weight, const Sliding& sliding) {
  c.add({c.spoiled(c.dense(x, kLast)), c.dense(weight)}, sliding.attributes(), kSingle);
  c.add({c.dense(x), c.spoiled(c.dense(weight))}, sliding.attributes(), kSingle);
}

// Winograd's error on pixels of even size: each term counts as if x, and the cotangent, were at
// their largest, which is 1, all through the padding too. test_winograd.py has uneven ones.
Tolerances winograd_bound(const Case& c) {
  Tolerances tolerances = sums(c);
  const Shape& weight = c.inputs[1].shape;
  const int64_t pixels = element_count(c.cotangent.shape) / weight[0];
  const double terms[] = {9.0 * static_cast<double>(weight[1]),
                          9.0 * static_cast<double>(weight[0]), static_cast<double>(pixels)};
  for (size_t i = 0; i < 3; ++i) tolerances[i].assign(tolerances[i].size(), 16 * terms[i]);
  return tolerances;
}

const Group unfolded("conv2d", "unfolded", sums, [](Cases& c) {
  add(c, {2, 3, 7, 6}, {4, 3, 3, 2}, {});
  add(c, {2, 9, 13, 15}, {17, 9, 7, 7}, {{2}, {3}});
  add(c, {1, 6, 9, 11}, {9, 2, 2, 3}, {{2, 3}, {1, 0, 4, 2}, {3, 2}, 3});
  add(c, {5, 4, 4}, {6, 5, 4, 4}, {});
  add(c, {1, 2, 3, 2}, {3, 2, 2, 2}, {{1}, {4}});
  add(c, {2, 4, 5, 5}, {8, 1, 3, 3}, {{1}, {1}, {1}, 4});
  add(c, {1, 8, 3, 210}, {3, 8, 2, 5}, {{1}, {1, 2}});
  add(c, {3, 33, 9, 9}, {70, 33, 3, 3}, {{2}, {1}}, kSingle);
  add(c, {3, 8, 50, 40}, {3, 8, 3, 3}, {{1}, {1}}, kSingle);
  add(c, {2, 3, 6, 5}, {4, 3, 3, 3}, {{2}, {1}}, kHalves);
  add_spoiled(c, {2, 3, 9, 8}, {4, 3, 3, 3}, {{2}, {2}});
  c.add({c.dense({1, 2, 6, 5}), c.dense({3, 2, 4, 2})}, {Attribute(), "same", Shape{1, 3}});
});

const Group stem("conv2d", "stem", sums, [](Cases& c) {
  add(c, {2, 1, 5, 8}, {3, 1, 3, 3}, {});
  add(c, {2, 3, 19, 23}, {41, 3, 7, 7}, {{2}, {3}});
  add(c, {1, 7, 9, 30}, {9, 7, 2, 3}, {{2, 4}, {1, 0, 4, 2}, {3, 1}});
  add(c, {1, 2, 9, 290}, {4, 2, 2, 5}, {{1}, {1, 2}}, kSingle);
  add_spoiled(c, {2, 3, 9, 12}, {4, 3, 3, 3}, {{2}, {2}});
});

const Group planes("conv2d", "planes", sums, [](Cases& c) {
  add(c, {2, 1, 9, 12}, {6, 1, 5, 5}, {{1}, {2}});
  add(c, {2, 6, 7, 14}, {16, 6, 5, 5}, {});
  add(c, {1, 7, 2, 3}, {2, 7, 4, 2}, {{1}, {5, 0, 1, 6}});
  add(c, {1, 3, 17, 150}, {40, 3, 3, 2}, {{1}, {1, 0}}, kSingle);
  add_spoiled(c, {2, 2, 6, 15}, {5, 2, 3, 3}, {{1}, {1}});
});

const Group pointwise("conv2d", "pointwise", sums, [](Cases& c) {
  add(c, {2, 5, 4, 3}, {19, 5, 1, 1}, {});
  add(c, {2, 6, 4, 3}, {4, 3, 1, 1}, {.groups = 2});
  add(c, {2, 9, 7, 6}, {5, 9, 1, 1}, {{2}});
  add(c, {1, 3, 2, 3}, {5, 3, 1, 1}, {{1}, {0, 1, 0, 0}});
  add(c, {1, 270, 3, 3}, {140, 270, 1, 1}, {}, kSingle);
  add(c, {2, 8, 50, 47}, {12, 8, 1, 1}, {}, kSingle);
});

const Group depthwise("conv2d", "depthwise", sums, [](Cases& c) {
  add(c, {2, 3, 5, 6}, {3, 1, 3, 3}, {{1}, {1}, {1}, 3});
  add(c, {2, 19, 9, 21}, {19, 1, 3, 3}, {{2}, {1}, {1}, 19});
  add(c, {1, 33, 8, 11}, {33, 1, 5, 5}, {{1}, {2, 1, 0, 3}, {1}, 33});
  add(c, {3, 5, 13, 10}, {5, 1, 2, 2}, {{3, 4}, {3}, {5, 2}, 5});
  add(c, {4, 16, 30, 30}, {16, 1, 3, 3}, {{1}, {1}, {1}, 16}, kSingle);
  add_spoiled(c, {2, 9, 6, 7}, {9, 1, 3, 3}, {{1}, {1}, {1}, 9});
});

const Group grouped("conv2d", "small_groups", sums, [](Cases& c) {
  add(c, {2, 6, 5, 9}, {6, 2, 3, 3}, {{1}, {1}, {1}, 3});
  add(c, {1, 19, 9, 21}, {38, 1, 3, 3}, {{2}, {1}, {1}, 19});
  add(c, {1, 35, 6, 11}, {21, 5, 2, 3}, {{1, 2}, {2, 1, 0, 3}, {2, 1}, 7});
  add(c, {2, 40, 12, 10}, {5, 8, 3, 3}, {{1}, {1}, {1}, 5}, kSingle);
  add(c, {1, 18, 5, 6}, {20, 9, 3, 3}, {{1}, {1}, {1}, 2}, kSingle);
  add_spoiled(c, {2, 12, 6, 7}, {12, 4, 3, 3}, {{1}, {1}, {1}, 3});
});

const Group winograd("conv2d", "winograd", winograd_bound, [](Cases& c) {
  add(c, {1, 8, 6, 6}, {8, 8, 3, 3}, {{1}, {1}});
  add(c, {2, 9, 15, 18}, {21, 9, 3, 3}, {{1}, {0, 2, 3, 0}}, kSingle);
  add(c, {1, 70, 7, 7}, {67, 70, 3, 3}, {{1}, {1}}, kSingle);
  add(c, {1, 130, 8, 12}, {16, 130, 3, 3}, {{1}, {1}}, kSingle);
  add(c, {5, 8, 45, 39}, {8, 8, 3, 3}, {}, kSingle);
  add_spoiled(c, {1, 8, 13, 14}, {9, 8, 3, 3}, {{1}, {1}});
});

const Group empty("conv2d", "empty", sums, [](Cases& c) {
  add(c, {0, 3, 5, 5}, {4, 3, 3, 3}, {});
  add(c, {2, 0, 5, 5}, {4, 0, 3, 3}, {});
  add(c, {2, 3, 5, 5}, {0, 3, 3, 3}, {});
});

const Group activated(
    "conv2d", "activations", [](const Case& c) { return of_largest(c, 64); },
    [](Cases& c) {
      for (const char* activation : {"relu", "gelu", "silu", "sigmoid", "tanh"})
        c.add({c.strided({2, 3, 5, 7}), c.dense({9, 3, 2, 2}), c.dense({9})},
              {1, 0, 1, 1, activation});
      c.add({c.dense({1, 9, 5, 4}), c.dense({7, 9, 2, 2}), c.dense({7})}, {1, 0, 1, 1, "relu"});
      c.add({c.dense({1, 9, 5, 9}), c.dense({9, 1, 3, 3}), c.dense({9})}, {1, 1, 1, 9, "relu"});
      c.add({c.dense({1, 8, 12, 12}), c.dense({11, 8, 3, 3}), c.dense({11})}, {1, 1, 1, 1, "relu"},
            kSingle);
      c.add({c.dense({1, 8, 12, 12}), c.dense({8, 8, 3, 3}), {{8}, Numbers(8, kNan)}},
            {1, 1, 1, 1, "relu"}, kSingle);
    });

const Group sequences("conv1d", "all", sums, [](Cases& c) {
  add(c, {2, 3, 11}, {4, 3, 3}, {});
  add(c, {4, 130}, {6, 2, 4}, {{2}, {3, 1}, {2}, 2});
  add(c, {2, 17, 40}, {17, 1, 4}, {{1}, {3, 0}, {1}, 17});
});

const Group volumes("conv3d", "all", sums, [](Cases& c) {
  c.add({c.strided({2, 2, 4, 5, 3}), c.strided({3, 2, 2, 3, 2}), c.strided({3})});
  add(c, {4, 5, 4, 6}, {6, 2, 3, 1, 2}, {{2, 1, 2}, {2, 0, 0, 1, 1, 1}, {2, 1, 1}, 2});
  add(c, {1, 9, 6, 7, 8}, {5, 9, 3, 2, 3}, {{1}, {1}}, kSingle);
  add(c, {0, 2, 3, 3, 3}, {2, 2, 1, 1, 1}, {});
});

const Group transposed_sequences("conv_transpose1d", "all", sums, [](Cases& c) {
  c.add({c.strided({2, 4, 5}), c.strided({4, 3, 3}), c.strided({3})});
  c.add({c.dense({4, 37}), c.dense({4, 3, 4}), c.dense({6})}, {2, Shape{1, 0}, 1, 2, 2});
});

// Its other paths are those of conv2d's gradient.
const Group transposed(
    "conv_transpose2d", "all", [](const Case& c) { return of_largest(c, 64); },
    [](Cases& c) {
      c.add({c.strided({2, 4, 3, 5}), c.strided({4, 3, 3, 2}), c.strided({3})});
      c.add({c.dense({2, 4, 3, 5}, kLast), c.dense({4, 3, 4, 4}), c.dense({6})},
            {2, 1, Shape{1, 0}, 2, 1, "relu"});
      c.add({c.dense({3, 4, 4}), c.dense({3, 5, 2, 2}), c.dense({5})},
            {1, Shape{0, 1, 2, 0}, 2, 1, 3, "tanh"});
      c.add({c.dense({1, 9, 4, 5}), c.dense({9, 1, 3, 3}), c.dense({9})}, {2, 1, 1, 9, 1, "relu"});
      c.add({c.dense({1, 5, 3, 3}), c.dense({5, 7, 1, 1}), c.dense({7})}, {1, 0, 0, 1, 1, "relu"});
      c.add({c.dense({1, 2, 3, 3}), c.dense({2, 3, 1, 1}), c.dense({3})},
            {2, Shape{0, 2, 0, 2}, 0, 1, 1});
      c.add({c.dense({2, 5, 4, 9}), c.dense({5, 3, 2, 3}), c.dense({3})}, {1, 1, 0, 1, 1, "relu"});
      c.add({c.dense({1, 9, 12, 12}), c.dense({9, 10, 3, 3}), c.dense({10})}, {1, 1}, kSingle);
    });

}  // namespace
}  // namespace ferrule::test
