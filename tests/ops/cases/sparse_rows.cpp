// The ops that reduce, normalise or select the rows of a sparse matrix.
#include "ops/bounds.h"
#include "ops/cases/matrices.h"

namespace ferrule::test {
namespace {

void add_sums(Cases& c, const Data& a) {
  const auto rank = std::ssize(logical_shape(a));
  c.add({a}, {Attribute(), c.below(2) == 0});
  for (int64_t axis = 0; axis < rank; ++axis)
    c.add({a}, {axis - c.below(2) * rank, c.below(2) == 0});
}

const Group sum_plain("sum", "sparse", sums, [](Cases& c) {
  for_each_matrix(c, [&](const Data& a) { add_sums(c, a); });
  const Data wide = c.sparse(c.scattered(9, kVeryWide, 4));
  c.add({wide});
  c.add({wide}, {1});
  // Its rows times its columns overflow 64 bits.
  c.add({c.sparse(c.scattered(100, int64_t{1} << 58, 1))}, {1});
  // Equal terms make a plain running sum drift.
  for (const int64_t axis : {0, 1}) {
    Data line = c.sparse(axis == 1 ? one_full_row(1, 30'000)
                                   : c.rows_of(30'000, 1, [](int64_t) { return 1; }));
    std::ranges::fill(line.elements, 0.1);
    c.add({line}, {axis});
  }
});

const Group sum_batches("sum", "sparse_batches", sums, [](Cases& c) {
  for_each_batch(c, [&](const Data& a) { add_sums(c, a); });
});

Data times(Data data, double scale) {
  for (double& x : data.elements) x *= scale;
  return data;
}

const Group softmax_plain("softmax", "rows", softmax_bound, [](Cases& c) {
  for_each_matrix(c, [&](const Data& x) { c.add({times(x, 4)}); });
  c.add({c.sparse(c.scattered(9, kVeryWide, 4))}, {1});
  // Some powers are subnormal or zero, and none may overflow.
  for (const double scale : {60.0, 1000.0}) c.add({times(c.sparse(each_length(36)), scale)});
  c.add(
      {c.sparse(c.rows_of(6, 1100, [](int64_t row) { return row % 2 == 0 ? 1100 : 100 * row; }))});
  c.add({c.spoiled(c.sparse(each_length(50)), 9)});
  // Masked entries in rows of every length, and then nothing else.
  for (const double masked : {0.4, 1.0}) {
    Data x = c.sparse(each_length(36));
    for (double& score : x.elements) score = c.uniform(0, 1) < masked ? -kInf : score;
    c.add({x});
  }
});

const Group softmax_batches("softmax", "batches", softmax_bound, [](Cases& c) {
  for_each_batch(c, [&](const Data& x) { c.add({times(x, 4)}); });
});

void add_takes(Cases& c, const Data& a) {
  const Shape shape = logical_shape(a);
  const auto rank = std::ssize(shape);
  for (int64_t axis = 0; axis < rank; ++axis) {
    const int64_t extent = shape[axis];
    const int64_t count = extent == 0 ? 0 : extent + c.below(3) - 1;
    c.add({a, c.indices({count}, -extent, extent, a.layout)}, {axis - c.below(2) * rank});
  }
}

const Group take_plain("take", "sparse", exact_with_summed_gradients, [](Cases& c) {
  for_each_matrix(c, [&](const Data& a) { add_takes(c, a); });
  const Data a = c.sparse(c.scattered(30, 30, 8));
  Data ascending = c.indices({45}, 0, 30);
  std::ranges::sort(ascending.elements);
  for (const int64_t axis : {0, 1}) {
    c.add({a, ascending}, {axis});
    c.add({a, c.indices({0}, 0, 1)}, {axis});
    c.add({a, c.indices({200}, 3, 5)}, {axis});
  }
});

// With many more columns than entries, the indices are searched.
const Group take_wide("take", "sparse_many_columns", exact_with_summed_gradients, [](Cases& c) {
  for (const int64_t cols : {int64_t{5000}, int64_t{INT32_MAX}, kVeryWide}) {
    const auto column = [&] { return cols - 1 - c.below(12) * (cols / 12); };
    const Data a = c.sparse(make_pattern(
        9, cols, [&](int64_t) { return Shape{column(), column(), column(), c.below(cols)}; }));
    c.add({a, c.indices({12}, -9, 9)}, {0});
    Data picks = c.indices({40}, 0, 1);
    for (double& pick : picks.elements) pick = static_cast<double>(column());
    c.add({a, picks}, {1});
    std::ranges::sort(picks.elements);
    c.add({a, picks}, {1});
    for (double& pick : picks.elements) pick -= static_cast<double>(c.below(2) * cols);
    c.add({a, picks}, {1});
  }
  // Enough items to need wide indices.
  c.add({batch(c, {{}, 1}, 3, 1 << 30, 2), c.indices({3}, 0, 1)}, {0});
});

const Group take_batches("take", "sparse_batches", exact_with_summed_gradients, [](Cases& c) {
  for_each_batch(c, [&](const Data& a) { add_takes(c, a); });
});

void add_compress(Cases& c, const Data& a) { c.add({a, c.mask(a.shape.back(), 0.6, a.layout)}); }

const Group compress_plain("compress", "matrices", exact, [](Cases& c) {
  for_each_matrix(c, [&](const Data& a) { add_compress(c, a); });
  const Data wide = c.sparse(c.scattered(20, kVeryWide, 6));
  for (const double kept : {0.0, 0.1, 1.0}) c.add({wide, c.mask(wide.shape[0], kept)});
});

const Group compress_batches("compress", "batches", exact, [](Cases& c) {
  for_each_batch(c, [&](const Data& a) { add_compress(c, a); });
});

}  // namespace
}  // namespace ferrule::test
