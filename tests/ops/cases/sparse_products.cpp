#include "ops/suite.h"

namespace ferrule::test {
namespace {

using enum Layout;

// The matrix on both sides of a dense one of this width, or of a vector for width -1.
void add_with_dense(Cases& c, const Data& a, int64_t width, Layout layout = kRowMajor) {
  const int64_t rows = a.pattern->rows;
  const int64_t cols = a.pattern->cols;
  c.add({a, c.dense(width < 0 ? Shape{cols} : Shape{cols, width}, layout)});
  c.add({c.dense(width < 0 ? Shape{rows} : Shape{width, rows}, layout), a});
}

const Group widths("matmul", "sparse_dense_widths", sums, [](Cases& c) {
  for (int64_t width = -1; width <= 256; ++width) {
    if (width > 70 && width != 128 && width != 200 && width != 256) continue;
    add_with_dense(c, c.sparse(c.scattered(13, 21, 4)), width);
  }
});

const Group layouts("matmul", "sparse_dense_layouts", sums, [](Cases& c) {
  for (int layout = 1; layout < kLayouts; ++layout) {
    for (const int64_t width : {-1, 1, 5, 19}) {
      add_with_dense(c, c.sparse(c.scattered(17, 30, 6), c.layout()), width,
                     static_cast<Layout>(layout));
    }
  }
});

const Group rows("matmul", "sparse_dense_rows", sums, [](Cases& c) {
  const Data each_length = c.sparse(c.rows_of(70, 300, [](int64_t row) { return row; }));
  const Data long_rows = c.sparse(c.rows_of(9, 1500, [](int64_t row) { return row % 3 * 750; }));
  const Data one_row =
      c.sparse(c.rows_of(20, 5200, [](int64_t row) { return row == 7 ? 5200 : 2; }));
  const Data one_column =
      c.sparse(make_pattern(5200, 9, [](int64_t row) { return Shape{4, row % 9}; }));
  const Data few = c.sparse(c.rows_of(2000, 1500, [](int64_t row) { return row % 50 == 9; }));
  const Data many = c.sparse(c.scattered(150, 200, 45));
  for (const Data& a : {each_length, long_rows, one_row, one_column, few, many}) {
    for (const int64_t width : {-1, 9}) add_with_dense(c, a, width);
  }
  add_with_dense(c, many, 67);
  add_with_dense(c, long_rows, 35);
  add_with_dense(c, c.sparse(c.power_law(1200)), 16);
  add_with_dense(c, c.sparse(mesh(90)), -1);
  // Short rows of a dense operand beyond L2 are prefetched.
  for (const int64_t width : {16, 47})
    add_with_dense(c, c.sparse(c.scattered(40, 17'000, 3)), width);
  for (const Shape& s : {Shape{0, 4}, {4, 0}, {0, 0}, {5, 6}}) {
    for (const int64_t width : {-1, 3})
      add_with_dense(c, c.sparse(c.scattered(s[0], s[1], 0)), width);
  }
});

// An entry that is not stored is no zero: it does not turn an infinity into NaN.
const Group special("matmul", "sparse_dense_special_values", sums, [](Cases& c) {
  for (const int64_t width : {1, 7, 16, 37}) {
    for (const int64_t length : {2, 20}) {
      const Data a = c.sparse(c.scattered(60, 70, length));
      add_with_dense(c, c.spoiled(a), width);
      c.add({a, c.spoiled(c.dense({70, width}))});
      c.add({c.spoiled(c.dense({width, 60})), a});
    }
  }
});

void add_product(Cases& c, Pattern a, Pattern b) {
  c.add({c.sparse(std::move(a)), c.sparse(std::move(b))});
}

const Group small("matmul", "sparse_sparse_small", sums, [](Cases& c) {
  for (int i = 0; i < 40; ++i) {
    const int64_t k = 1 + c.below(40);
    c.add({c.sparse(c.scattered(1 + c.below(30), k, 1 + i % 5), c.layout()),
           c.sparse(c.scattered(k, 1 + c.below(200), 1 + i % 7), c.layout())});
  }
  for (const int64_t cols : {63, 64, 65, 4095, 4096, 4097}) {
    add_product(c, c.scattered(9, 12, 4),
                make_pattern(12, cols, [&](int64_t) { return Shape{0, c.below(cols), cols - 1}; }));
  }
  for (const Shape& s : {Shape{0, 4, 2}, {3, 0, 2}, {3, 4, 0}, {0, 0, 0}}) {
    add_product(c, c.scattered(s[0], s[1], 2), c.scattered(s[1], s[2], 2));
  }
  add_product(c, c.scattered(5, 6, 0), c.scattered(6, 7, 3));
  add_product(c, c.scattered(5, 6, 3), c.scattered(6, 7, 0));
});

const Group regular("matmul", "sparse_sparse_regular", sums, [](Cases& c) {
  add_product(c, mesh(40), mesh(40));
  add_product(c, banded(300, 0), banded(300, 2));
  for (const int64_t half_width : {1, 4, 17}) {
    add_product(c, banded(150, half_width), banded(150, half_width));
  }
  const Pattern runs = make_pattern(90, 2000, [&](int64_t) {
    Shape columns;
    for (int run = 0; run < 3; ++run) {
      const int64_t first = c.below(1980);
      for (int64_t i = c.below(20); i >= 0; --i) columns.push_back(first + i);
    }
    return columns;
  });
  add_product(c, c.scattered(60, 90, 4), runs);
  c.add({c.spoiled(c.sparse(c.scattered(60, 90, 4))), c.spoiled(c.sparse(runs))});
});

// Rows of few to many products, spread over few to many columns, take each way of sorting them.
const Group spreads("matmul", "sparse_sparse_spreads", sums, [](Cases& c) {
  for (const int64_t cols : {3000, 40'000, 1'500'000}) {
    // One long row, which A never selects, keeps the columns from being renumbered.
    const Pattern b = c.rows_of(61, cols, [&](int64_t row) { return row == 60 ? cols / 3 : 3; });
    add_product(c,
                make_pattern(50, 61,
                             [&](int64_t row) {
                               Shape columns;
                               for (int64_t i = 0; i < row; ++i)
                                 columns.push_back((7 * i + row) % 60);
                               return columns;
                             }),
                b);
  }
  // Each row is the one before moved along, but for one column in the middle of every ninth.
  add_product(c, banded(90, 1), make_pattern(90, 9000, [](int64_t row) {
                return Shape{row, 2000 + row + (row % 9 == 0 ? 40 : 0), 5000 + row};
              }));
});

const Group nearly_dense("matmul", "sparse_sparse_nearly_dense", sums, [](Cases& c) {
  const Data a = c.sparse(c.scattered(130, 150, 34));
  const Data b = c.sparse(c.scattered(150, 141, 32));
  c.add({a, b});
  c.add({c.spoiled(a), b});
  c.add({a, c.spoiled(b)});
  add_product(c, c.rows_of(20, 30, [](int64_t) { return 30; }),
              c.rows_of(30, 40, [](int64_t) { return 40; }));
});

const Group uneven("matmul", "sparse_sparse_uneven", sums, [](Cases& c) {
  add_product(c, c.power_law(700), c.power_law(700));
  // One row holds nearly all the work.
  add_product(c, c.rows_of(30, 3000, [](int64_t row) { return row == 11 ? 3000 : 1; }),
              c.scattered(3000, 9000, 15));
  add_product(c, c.rows_of(6, 1500, [](int64_t row) { return row % 2 * 1500; }),
              c.scattered(1500, 40, 4));
  add_product(c, c.scattered(12, 10, 2),
              c.rows_of(10, 6000, [](int64_t row) { return row == 3 ? 6000 : 3; }));
  // Equal terms make a plain running sum drift.
  Data row = c.sparse(c.rows_of(1, 40'000, [](int64_t) { return 40'000; }));
  Data column = c.sparse(c.rows_of(40'000, 1, [](int64_t) { return 1; }));
  std::ranges::fill(row.elements, 0.1);
  std::ranges::fill(column.elements, 1);
  c.add({row, column});
  c.add({row, {{40'000}, column.elements}});
});

// Nothing may take memory in proportion to the columns.
const Group wide("matmul", "sparse_sparse_many_columns", sums, [](Cases& c) {
  for (const int64_t cols : Shape{100'000, 1'000'000'000, INT32_MAX, int64_t{1} << 40}) {
    const Pattern b = make_pattern(50, cols, [&](int64_t) {
      return Shape{c.below(3), c.below(cols), c.below(8) * (cols / 8), cols - 1 - c.below(3)};
    });
    add_product(c, c.scattered(40, 50, 5), b);
    add_product(c, c.rows_of(3, 1200, [](int64_t row) { return row * 600; }),
                c.scattered(1200, cols, 2));
  }
});

const Group vector_by_wide("matmul", "vector_by_wide", sums, [](Cases& c) {
  c.add({c.strided({5}), c.sparse(c.scattered(5, 70, 9), c.layout())});
  c.add({c.dense({40}), c.sparse(c.scattered(40, 150'000, 2000))}, {}, {DType::kFloat32});
});

}  // namespace
}  // namespace ferrule::test
