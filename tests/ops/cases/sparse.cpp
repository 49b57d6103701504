#include "ops/cases/matrices.h"

namespace ferrule::test {
namespace {

void add_matrices(Cases& c) {
  for_each_matrix(c, [&](const Data& a) { c.add({a}); });
}

void add_batches(Cases& c) {
  for_each_batch(c, [&](const Data& a) { c.add({a}); });
}

const Group moves[] = {
    {"transpose", "matrices", exact, add_matrices}, {"transpose", "batches", exact, add_batches},
    {"to_dense", "matrices", exact, add_matrices},  {"to_dense", "batches", exact, add_batches},
    {"values", "matrices", exact, add_matrices},    {"values", "batches", exact, add_batches}};

// Symmetric patterns take a way of their own, which must notice a single entry without an image.
const Group transpose_mirrors("transpose", "nearly_symmetric", exact, [](Cases& c) {
  constexpr int64_t kSize = 4000;
  for (const int64_t odd : {int64_t{-1}, int64_t{0}, kSize / 2, kSize - 1, c.below(kSize)}) {
    for (const int64_t shift : {1, 700}) {
      c.add({c.sparse(make_pattern(kSize, kSize, [&](int64_t row) {
        Shape columns{(row + kSize - 9) % kSize, row, (row + 9) % kSize, kSize - 1 - row};
        if (row == odd) columns[static_cast<size_t>(c.below(4))] = (row + shift) % kSize;
        return columns;
      }))});
    }
  }
});

const Group transpose_large("transpose", "large", exact, [](Cases& c) {
  c.add({c.sparse(c.scattered(20, 30'000, 100))});
  c.add({c.sparse(c.scattered(300, 250, 110))});
});

const Group with_values_group("with_values", "all", exact, [](Cases& c) {
  for_each_matrix(c, [&](const Data& a) { c.add({a, c.strided(a.shape)}); });
  for_each_batch(c, [&](const Data& a) {
    c.add({a, c.strided(c.below(2) == 0 ? Shape{a.shape.back()} : Shape{2, a.shape.back()})});
  });
});

const Group astype_group("astype", "sparse", exact, [](Cases& c) {
  const auto add = [&](const Data& a) { c.add({a}, {c.below(2) == 0 ? "float32" : "float64"}); };
  for_each_matrix(c, add);
  for_each_batch(c, add);
});

const Group from_dense_group("from_dense", "all", exact, [](Cases& c) {
  c.add({c.dense({4, 5})});
  for (const Shape& shape : {Shape{7, 9},
                             {3, 4, 5},
                             {0, 4},
                             {4, 0},
                             {1, 70},
                             {70, 1},
                             {0, 2, 3},
                             {2, 0, 3},
                             {2, 3, 0},
                             {1, 1, 1}}) {
    c.add({c.integers(shape, -1, 2)});
    c.add({c.spoiled(c.integers(shape, 0, 2, c.layout()))});
  }
  c.add({{{2, 3}, {0, -0.0, 0, -0.0, 1e-40, 0}}});
  c.add({c.integers({9, 9}, 0, 1)});
  c.add({c.integers({130, 150}, -1, 2)});
  c.add({c.integers({3, 2, 3000}, 0, 2, Layout::kTransposed)});
});

void add_triplets(Cases& c, int64_t rows, int64_t cols, int64_t count, Layout layout = {}) {
  c.add({c.indices({count}, 0, rows, layout), c.indices({count}, 0, cols, layout),
         c.dense({count}, layout)},
        {Shape{rows, cols}});
}

// Each entry of the pattern, in order, `copies` times.
void add_sorted(Cases& c, const Pattern& pattern, int copies) {
  Data rows{.shape = {}, .elements = {}, .role = Role::kIndices};
  Data cols = rows;
  for (int64_t row = 0; row < pattern.rows; ++row) {
    for (auto e = static_cast<size_t>(pattern.indptr[row]); e < pattern.indptr[row + 1]; ++e) {
      rows.elements.insert(rows.elements.end(), copies, static_cast<double>(row));
      cols.elements.insert(cols.elements.end(), copies, pattern.indices[e]);
    }
  }
  rows.shape = cols.shape = {std::ssize(rows.elements)};
  c.add({rows, cols, c.dense(rows.shape)}, {Shape{pattern.rows, pattern.cols}});
  // Sorted by column instead, as Matrix Market files are.
  c.add({cols, rows, c.dense(rows.shape)}, {Shape{pattern.cols, pattern.rows}});
}

// Duplicates are added in a stated order, so even their sums are exact.
const Group coo_to_csr_group("coo_to_csr", "all", exact, [](Cases& c) {
  for (int layout = 0; layout < kLayouts; ++layout) {
    add_triplets(c, 9, 14, 70, static_cast<Layout>(layout));
  }
  for (const int64_t count : {0, 1, 2, 17, 33, 65, 300}) add_triplets(c, 1, 100, count);
  add_triplets(c, 0, 0, 0);
  add_triplets(c, 2, 2, 3000);
  add_triplets(c, 1, 30'000, 20'000);
  add_triplets(c, 900, 700, 25'000);
  add_triplets(c, 20'000, 5, 300);
  add_triplets(c, 7, int64_t{1} << 40, 500);
  add_triplets(c, 7, INT32_MAX, 500);
  add_sorted(c, c.scattered(30, 40, 4), 1);
  add_sorted(c, c.scattered(30, 40, 4), 3);
  add_sorted(c, c.scattered(700, 900, 25), 1);
  c.add({c.indices({200}, 0, 9), c.indices({200}, 0, 9), c.spoiled(c.dense({200}), 9)},
        {Shape{9, 9}});
});

const Group coo_to_csr_batches("coo_to_csr", "batches", exact, [](Cases& c) {
  for (const int64_t count : {25, 0, 5000}) {
    for (const Leading& leading : {Leading{{3}}, {{}, 3}, {{2}, 3}, {{2, 1}}, {{0}}}) {
      const int64_t rows = 2 + count / 20;
      Shape values = leading.sets;
      values.push_back(count);
      c.add({c.indices({count}, 0, rows * std::abs(leading.items)), c.indices({count}, 0, 7),
             c.strided(values)},
            {leading.before({rows, 7})});
    }
  }
  c.add({c.indices({9}, 0, 2), c.indices({9}, 0, 4), c.dense({3, 9})}, {Shape{2, 4}});
  c.add({c.indices({9}, 0, 6), c.indices({9}, 0, 1 << 30), c.dense({9})}, {Shape{3, 2, 1 << 30}});
});

}  // namespace
}  // namespace ferrule::test
