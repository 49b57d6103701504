#include "ops/bounds.h"
#include "ops/cases/matrices.h"

namespace ferrule::test {
namespace {

void add_both_ways(Cases& c, const Data& a, const Data& b) {
  c.add({a, b});
  c.add({b, a});
}

void add_small_merges(Cases& c) {
  for (const Shape& s : {Shape{6, 9, 3}, {0, 0, 0}, {0, 4, 0}, {4, 0, 0}, {1, 1, 2}, {1, 90, 30}}) {
    c.add({c.sparse(c.scattered(s[0], s[1], s[2]), c.layout()),
           c.sparse(c.scattered(s[0], s[1], s[2]), c.layout())});
  }
  const Data ragged = c.sparse(each_length(36));
  for (const int64_t length : {0, 1, 9, 500})
    add_both_ways(c, ragged, c.sparse(c.scattered(36, 72, length)));
  // Equal patterns, which become separate objects; then all but one column equal.
  c.add({ragged, c.sparse(*ragged.pattern)});
  c.add({c.sparse(*ragged.pattern, c.layout()), c.sparse(*ragged.pattern, c.layout())});
  Pattern nearly = *ragged.pattern;
  nearly.indices.back() += 2;
  c.add({ragged, c.sparse(nearly)});
  // The same columns, in other rows.
  c.add({c.sparse({2, 3, {0, 1, 2}, {0, 1}}), c.sparse({2, 3, {0, 2, 2}, {0, 1}})});
  c.add({c.spoiled(c.sparse(c.scattered(30, 20, 6)), 9),
         c.spoiled(c.sparse(c.scattered(30, 20, 6)), 9)});
  // Values that cancel, and the largest column that each width can hold.
  Data whole = c.integers(ragged.shape, -1, 2);
  whole.pattern = ragged.pattern;
  c.add({whole, whole});
  for (const int64_t cols : {int64_t{INT32_MAX}, kVeryWide}) {
    const auto wide = [&] {
      return c.sparse(make_pattern(20, cols, [&](int64_t) {
        return Shape{c.below(3), c.below(cols), c.below(4) * (cols / 4), cols - 1 - c.below(2)};
      }));
    };
    c.add({wide(), wide()});
  }
}

// A task has about 4096 entries, and a longer row is cut between tasks.
void add_large_merges(Cases& c) {
  c.add({c.sparse(c.scattered(400, 300, 20)), c.sparse(c.scattered(400, 300, 25))});
  const Data full = c.sparse(one_full_row(5, 13'000));
  c.add({full, c.sparse(c.scattered(5, 13'000, 600))});
  c.add({c.sparse(c.scattered(5, 13'000, 0)), full});
  // In the long row, all of one operand's columns come before the other's.
  Pattern low = one_full_row(4, 7000);
  low.cols = 14'000;
  Pattern high = low;
  for (double& column : high.indices) column += 7000;
  c.add({c.sparse(high), c.sparse(low)});
  c.add({c.sparse(c.scattered(4000, 9, 1)), c.sparse(one_full_row(4000, 9))});
}

void add_batch_merges(Cases& c) {
  for_each_pair_of_batches([&](const Leading& a, const Leading& b) {
    c.add({batch(c, a, 3, 12, 3, c.layout()), batch(c, b, 3, 12, 3, c.layout())});
  });
  const Data a = batch(c, {{2}, 3}, 5, 9, 3);
  c.add({a, c.sparse(*a.pattern)});
  // A stack whose items all have the other operand's pattern.
  c.add({c.sparse(split(make_pattern(6, 4, [](int64_t row) { return Shape{row % 2, 3}; }), 3)),
         c.sets({3}, {2, 4, {0, 2, 4}, {0, 3, 1, 3}})});
  c.add({batch(c, {{6}}, 30, 70, 25), batch(c, {}, 30, 70, 25)});
  c.add({batch(c, {{}, 5}, 50, 70, 25), batch(c, {}, 50, 70, 25)});
  // Narrow matrices, in a stack that needs wide indices.
  c.add({batch(c, {{}, 3}, 4, 1 << 30, 2), batch(c, {}, 4, 1 << 30, 2)});
}

const Group merges[] = {
    {"add", "sparse_small", exact, add_small_merges},
    {"add", "sparse_large", exact, add_large_merges},
    {"add", "sparse_batches", exact_with_summed_gradients, add_batch_merges},
    {"subtract", "sparse_small", exact, add_small_merges},
    {"subtract", "sparse_large", exact, add_large_merges},
    {"subtract", "sparse_batches", difference_bound, add_batch_merges},
    {"multiply", "sparse_small", exact, add_small_merges},
    {"multiply", "sparse_large", exact, add_large_merges},
    {"multiply", "sparse_batches", exact_with_summed_gradients, add_batch_merges}};

const Group scaled("multiply", "sparse_dense", exact_with_summed_gradients, [](Cases& c) {
  const Data number{{}, {3}, Layout::kRowMajor, Role::kNumber};
  for (const Shape& s : {Shape{6, 9, 3}, {0, 4, 0}, {4, 0, 0}, {3, 4, 0}, {1, 40, 20}}) {
    for (const Shape& shape : {Shape{s[0], s[1]}, {s[1]}, {s[0], 1}, {}, {1, 1}}) {
      const Data a = c.sparse(c.scattered(s[0], s[1], s[2]), c.layout());
      c.below(2) == 0 ? c.add({a, c.strided(shape)}) : c.add({c.strided(shape), a});
    }
  }
  add_both_ways(c, c.sparse(each_length(20)), number);
  // Where the matrix has no entry, NaN and infinity are not read.
  c.add({c.sparse(c.scattered(20, 30, 4)), c.spoiled(c.dense({20, 30}), 40)});
  for (const Data& factor : {number, c.dense({}), c.dense({9, 1})})
    c.add({c.sparse(c.scattered(9, kVeryWide, 4)), factor});
  const Data large = c.sparse(c.scattered(150, 200, 80));
  for (const Shape& shape : {Shape{150, 200}, {200}, {150, 1}}) c.add({large, c.dense(shape)});
  c.add({c.sparse(one_full_row(6, 9000)), c.dense({6, 1})});
});

const Group scaled_batches(
    "multiply", "sparse_dense_batches", exact_with_summed_gradients, [](Cases& c) {
      for_each_pair_of_batches([&](const Leading& a, const Leading& b) {
        for (const Shape& last : {Shape{4, c.below(2) == 0 ? 1 : 7}, {1, c.below(2) == 0 ? 1 : 7}})
          c.add({batch(c, a, 4, 7, 2, c.layout()), c.strided(b.before(last))});
      });
      c.add({c.dense({6, 1, 1, 70}), batch(c, {{6}, 2}, 30, 70, 25)});
    });

}  // namespace
}  // namespace ferrule::test
