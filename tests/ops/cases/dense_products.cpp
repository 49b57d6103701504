#include "ops/bounds.h"
#include "ops/cases/tensors.h"

namespace ferrule::test {
namespace {

using enum Layout;

void add_plain(Cases& c, int64_t m, int64_t k, int64_t n) {
  c.add({c.dense({m, k}), c.dense({k, n})});
}

void add_strided(Cases& c, int64_t m, int64_t k, int64_t n) {
  c.add({c.strided({m, k}), c.strided({k, n})});
}

// Every remainder of a register tile of up to 6 rows and 4 vectors of 4, 8 or 16 lanes.
const Group tiles("matmul", "dense_tiles", sums, [](Cases& c) {
  for (int64_t m = 1; m <= 14; ++m) {
    for (int64_t n = 1; n <= 67; ++n) {
      if (n > 35 && (n < 47 || n > 49) && n < 63) continue;
      add_plain(c, m, 1 + c.below(20), n);
      if (c.below(3) == 0) add_strided(c, m, 1 + c.below(20), n);
    }
  }
});

const Group depths("matmul", "dense_depths", sums, [](Cases& c) {
  for (const int64_t k : {0, 1, 2, 255, 256, 257, 511, 512, 513, 1030}) {
    add_plain(c, 7, k, 19);
    add_strided(c, 13, k, 33);
  }
  add_plain(c, 0, 3, 4);
  add_plain(c, 3, 4, 0);
  add_plain(c, 0, 0, 0);
  add_plain(c, 70, 0, 300);
});

const Group layouts("matmul", "dense_layouts", sums, [](Cases& c) {
  for (int a = 0; a < kLayouts; ++a) {
    for (int b = 0; b < kLayouts; ++b) {
      c.add({c.dense({9, 18}, static_cast<Layout>(a)), c.dense({18, 18}, static_cast<Layout>(b))});
    }
    c.add({c.dense({67, 45}, static_cast<Layout>(a)), c.strided({45, 83})});
  }
  c.add({c.dense({33, 33}), c.dense({33, 33})});
});

const Group blocked("matmul", "dense_blocked", sums, [](Cases& c) {
  add_plain(c, 301, 530, 277);
  c.add({c.dense({150, 270}, kTransposed), c.dense({270, 131}, kTransposed)});
  c.add({c.dense({101, 260}, kStepped), c.dense({260, 140}, kFlipped)});
  c.add({c.dense({128, 260}, kTransposed), c.dense({260, 70})});
  add_plain(c, 13, 20, 4200);
  add_plain(c, 3100, 17, 16);
});

const Group thin("matmul", "dense_thin", sums, [](Cases& c) {
  for (int64_t few = 1; few <= 4; ++few) {
    for (const Layout a : {kRowMajor, kTransposed}) {
      for (const Layout b : {kRowMajor, kTransposed}) {
        const int64_t k = 30 + c.below(270);
        c.add({c.dense({few, k}, a), c.dense({k, 37}, b)});
        c.add({c.dense({37, k}, a), c.dense({k, few}, b)});
      }
    }
    add_strided(c, few, 70, 41);
    add_strided(c, 41, 70, few);
  }
  add_plain(c, 301, 290, 1);
  add_plain(c, 2, 290, 301);
});

const Group long_sums("matmul", "dense_long_sums", sums, [](Cases& c) {
  add_plain(c, 1, 100'000, 1);
  c.add({c.dense({2, 20'001}, kTransposed), c.dense({20'001, 3})});
  c.add({c.dense({3, 9000}), c.dense({9000, 2}, kTransposed)});
  c.add({c.dense({16, 5000}, kTransposed), c.dense({5000, 7})});
  add_strided(c, 5, 5003, 5);
  // Equal terms make a plain running sum drift.
  c.add({{{1, 100'000}, Numbers(100'000, 0.1)}, {{100'000, 1}, Numbers(100'000, 1)}});
});

const Group batches("matmul", "dense_batches_and_vectors", sums, [](Cases& c) {
  const std::vector<std::pair<Shape, Shape>> shapes = {{{5}, {5}},
                                                       {{0}, {0}},
                                                       {{133}, {133}},
                                                       {{33}, {33, 21}},
                                                       {{21, 33}, {33}},
                                                       {{6}, {2, 3, 6, 5}},
                                                       {{2, 3, 5, 6}, {6}},
                                                       {{3, 7, 9}, {3, 9, 17}},
                                                       {{3, 7, 9}, {9, 17}},
                                                       {{3, 7, 9}, {1, 9, 17}},
                                                       {{7, 9}, {3, 9, 17}},
                                                       {{1, 7, 9}, {9, 2}},
                                                       {{2, 1, 4, 5}, {3, 5, 6}},
                                                       {{2, 1, 3, 1, 5}, {4, 1, 5, 1}},
                                                       {{0, 4, 5}, {5, 6}},
                                                       {{1, 4, 5}, {0, 5, 6}},
                                                       {{2, 4, 0}, {2, 0, 6}},
                                                       {{500, 4, 4}, {500, 4, 4}},
                                                       {{3, 50, 60}, {3, 60, 70}}};
  for (const auto& [a, b] : shapes) {
    c.add({c.dense(a), c.dense(b)});
    c.add({c.strided(a), c.strided(b)});
  }
});

const Group special("matmul", "dense_special_values", sums, [](Cases& c) {
  for (const Shape& s : {Shape{7, 9, 19}, {13, 260, 35}, {40, 37, 1}, {2, 37, 41}, {70, 65, 90}}) {
    c.add({c.spoiled(c.dense({s[0], s[1]})), c.dense({s[1], s[2]})});
    c.add({c.strided({s[0], s[1]}), c.spoiled(c.strided({s[1], s[2]}))});
    // Zero times infinity is NaN, so no zero may be skipped.
    c.add({c.integers({s[0], s[1]}, 0, 2), c.spoiled(c.dense({s[1], s[2]}))});
  }
});

const Group dtypes("matmul", "dense_dtypes", sums, [](Cases& c) {
  const std::vector<std::pair<Shape, Shape>> shapes = {{{5}, {5}},
                                                       {{3, 0}, {0, 4}},
                                                       {{40, 9}, {9, 300}},
                                                       {{2, 1, 4, 5}, {3, 5, 6}},
                                                       {{6}, {2, 6, 5}}};
  for (const auto& [a, b] : shapes) {
    c.add({c.strided(a), c.strided(b)}, {}, kHalves);
    c.add({c.integers(a, -99'999, 99'999, c.layout()), c.integers(b, -99'999, 99'999, c.layout())},
          {}, kIndexTypes);
    c.add({c.integers(a, 0, 2, c.layout()), c.integers(b, 0, 256)}, {},
          {DType::kUint8, DType::kBool});
  }
});

// Tiles and their remainders, blocks of the sum and of the columns, and products too thin for
// tiles.
const std::vector<std::pair<Shape, int64_t>> kLayers = {
    {{7}, 9},      {{3, 0}, 9},     {{0, 4}, 9},      {{4, 5}, 0},
    {{20, 9}, 3},  {{2, 19}, 70},   {{13, 5}, 17},    {{2, 9, 8}, 49},
    {{14, 3}, 67}, {{15, 520}, 33}, {{40, 300}, 530}, {{1100, 9}, 16}};

const Group plain_layers("linear", "plain", sums, [](Cases& c) {
  for (const auto& [x, n] : kLayers) {
    c.add({c.dense(x), c.dense({n, x.back()}), c.dense({n})});
    if (n > 100) continue;
    c.add({c.strided(x), c.strided({n, x.back()}), c.below(2) == 0 ? kAbsent : c.strided({n})});
  }
  c.add({c.strided({14, 30}), c.strided({35, 30}), c.strided({35})}, {}, kHalves);
  c.add({c.spoiled(c.dense({14, 30})), c.dense({35, 30})});
});

const Group activated_layers(
    "linear", "activations", [](const Case& c) { return of_largest(c, 32); },
    [](Cases& c) {
      for (const char* activation : {"relu", "gelu", "silu", "sigmoid", "tanh"}) {
        for (const Shape& s : {Shape{2, 9, 35}, {19, 20, 70}, {13, 260, 17}})
          c.add({c.dense({s[0], s[1]}), c.dense({s[2], s[1]}), c.dense({s[2]})}, {activation});
      }
      c.add({c.dense({14, 9}), c.dense({35, 9}), {{35}, Numbers(35, kNan)}}, {"relu"});
    });

const Group thin_halves("matmul", "thin_halves", sums, [](Cases& c) {
  for (const int64_t rows : {1, 2, 3, 7, 14, 40}) {
    for (const Layout layout : {Layout::kRowMajor, Layout::kTransposed})
      c.add({c.strided({rows, 37}), c.dense({37, 75}, layout)}, {}, kHalves);
  }
  c.add({c.dense({70, 2100}), c.dense({2100, 4})}, {}, kHalves);
  c.add({c.dense({9, 8300}), c.dense({8300, 10})}, {}, kHalves);
  for (const Layout layout : {Layout::kSliced, Layout::kFlipped, Layout::kRepeatFirst})
    c.add({c.dense({33, 2}, layout), c.strided({2, 16})}, {}, kHalves);
  c.add({c.dense({2, 0}), c.dense({0, 5})}, {}, kHalves);
  c.add({c.dense({2, 600}), c.dense({600, 130})}, {}, kHalves);
});

}  // namespace
}  // namespace ferrule::test
