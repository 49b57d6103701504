#include "ops/suite.h"

namespace ferrule::test {
namespace {

void for_each_matrix(Cases& c, const std::function<void(const Data&)>& add) {
  for (const Shape& s : {Shape{0, 0, 0},
                         {0, 4, 0},
                         {4, 0, 0},
                         {5, 6, 0},
                         {1, 1, 3},
                         {1, 70, 40},
                         {70, 1, 1},
                         {23, 37, 5}}) {
    add(c.sparse(c.scattered(s[0], s[1], s[2])));
    add(c.sparse(c.scattered(s[0], s[1], s[2]), c.layout()));
  }
  add(c.spoiled(c.sparse(c.scattered(30, 20, 5)), 4));
  add(c.sparse(banded(30, 2)));
  add(c.sparse(c.power_law(300)));
  add(c.sparse(c.scattered(300, 250, 110)));
}

const Group transpose_group("transpose", "all", exact, [](Cases& c) {
  for_each_matrix(c, [&](const Data& a) { c.add({a}); });
  c.add({c.sparse(c.scattered(20, 30'000, 100))});
});

const Group to_dense_group("to_dense", "all", exact, [](Cases& c) {
  for_each_matrix(c, [&](const Data& a) { c.add({a}); });
});

const Group values_group("values", "all", exact,
                         [](Cases& c) { for_each_matrix(c, [&](const Data& a) { c.add({a}); }); });

const Group with_values_group("with_values", "all", exact, [](Cases& c) {
  for_each_matrix(c, [&](const Data& a) { c.add({a, c.strided(a.shape)}); });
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

}  // namespace
}  // namespace ferrule::test
