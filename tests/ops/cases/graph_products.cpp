// spmm and sddmm, and matmul on batches.
#include "ops/bounds.h"
#include "ops/cases/matrices.h"

namespace ferrule::test {
namespace {

using enum Layout;

// Width -1 stands for a vector.
Shape operand_of(const Data& a, int64_t width) {
  return width < 0 ? Shape{a.pattern->cols} : Shape{a.pattern->cols, width};
}

void add_reductions(Cases& c, const Data& a, const Data& x) {
  for (const char* reduce : {"max", "mean", "min", "sum"}) c.add({a, x}, {reduce});
}

// Sums share matmul's kernels, and minima those of maxima.
void add_two_reductions(Cases& c, const Data& a, const Data& x) {
  c.add({a, x}, {c.below(2) == 0 ? "max" : "min"});
  c.add({a, x}, {"mean"});
}

const Group spmm_widths("spmm", "widths", spmm_bound, [](Cases& c) {
  for (const int64_t width : {3, -1, 0, 1, 2, 4, 5, 7, 8, 9, 15, 16, 17, 24, 31, 32, 33, 49, 70}) {
    const Data a = c.sparse(c.scattered(7, 11, 3));
    add_reductions(c, a, c.dense(operand_of(a, width)));
  }
});

const Group spmm_rows("spmm", "rows", spmm_bound, [](Cases& c) {
  for_each_matrix(c, [&](const Data& a) {
    add_two_reductions(c, a, c.dense(operand_of(a, a.elements.size() > 5000 ? 2 : 9), a.layout));
  });
  // Wide enough for threads to share the columns of x's gradient.
  add_two_reductions(c, c.sparse(c.scattered(120, 50, 15)), c.dense({50, 35}));
});

// A zero in the data keeps a tie from the check by finite differences.
const Group spmm_special("spmm", "ties_and_special_values", spmm_bound, [](Cases& c) {
  for (const int64_t width : {1, 7, 37}) {
    Data a = c.sparse(c.scattered(40, 30, 5));
    add_reductions(c, c.spoiled(a, 4), c.dense({30, width}));
    add_reductions(c, a, c.spoiled(c.dense({30, width}), 4));
    a.elements = c.integers(a.shape, -1, 3).elements;
    add_reductions(c, a, c.integers({30, width}, -2, 3));
    add_reductions(c, a, {{30, width}, Numbers(30 * width, width == 7 ? kNan : -kInf)});
  }
});

const Group spmm_batches("spmm", "batches", spmm_bound, [](Cases& c) {
  for_each_pair_of_batches([&](const Leading& a, const Leading& x) {
    add_two_reductions(c, batch(c, a, 4, 5, 2, c.layout()), c.strided(x.before({5, 3})));
  });
  for (const Leading& a : {Leading{{3}}, {{2}, 3}}) {
    add_reductions(c, batch(c, a, 4, 5, 2), c.dense({5}));
    for (const Shape& s : {Shape{0, 4}, {4, 0}, {1, 1}})
      add_two_reductions(c, batch(c, a, s[0], s[1], 1), c.dense(a.before({s[1], 2})));
  }
  add_two_reductions(c, batch(c, {{6}, 2}, 20, 30, 8), c.dense({6, 2, 30, 9}));
  add_two_reductions(c, batch(c, {{}, 5}, 40, 30, 10), c.dense({30, 17}));
});

// The patterns for which a plan may choose another format, and the borders between them.
void for_each_constant(Cases& c, const Visit& visit) {
  visit(c.sparse(mesh(5)));
  visit(c.sparse(mesh(45)));
  visit(c.sparse(banded(131, 3)));
  // Diagonals with gaps and empty rows, and some that leave the matrix early.
  visit(c.sparse(make_pattern(700, 611, [&](int64_t row) {
    Shape columns;
    for (const int64_t offset : {-300, -1, 0, 2, 500}) {
      if (row + offset >= 0 && row + offset < 611 && row % 97 != 5 && c.below(30) != 0)
        columns.push_back(row + offset);
    }
    return columns;
  })));
  visit(c.sparse(c.rows_of(203, 400, [](int64_t) { return 6; })));
  visit(c.sparse(c.rows_of(900, 300, [&](int64_t row) { return row / 40 % 2 * c.below(25); })));
  visit(c.sparse(c.power_law(500)));
  visit(c.sparse(
      c.rows_of(45, 1100, [](int64_t row) { return row % 11 == 3 ? 30 * row + 600 : 3; })));
}

const Group constants("matmul", "sparse_dense_formats", sums, [](Cases& c) {
  for_each_constant(c, [&](const Data& a) {
    // Padding must not meet these: zero times infinity is NaN.
    Data x = c.spoiled(c.dense({a.pattern->cols}), 3);
    x.elements.front() = kInf;
    x.elements.back() = kNan;
    c.add({a, x});
    c.add({c.spoiled(c.dense({a.pattern->rows})), a});
    c.add({a, c.spoiled(c.dense({a.pattern->cols, 3}))});
  });
  c.add({c.dense({5, 131}), c.sparse(banded(131, 3))});
  // Columns, and distances between them, that do not fit 16 bits.
  const Data wide = c.sparse(make_pattern(70, 66'000, [&](int64_t row) {
    if (row < 32) return Shape{65'500 + row, 65'536 + row, 65'900 + row};
    return Shape{row % 2, c.below(66'000), 65'535 + row % 2, 65'999};
  }));
  c.add({wide, c.spoiled(c.dense({66'000}), 300)});
});

const Group constant_means("spmm", "formats", spmm_bound, [](Cases& c) {
  for_each_constant(c, [&](const Data& a) {
    c.add({a, c.spoiled(c.dense(operand_of(a, c.below(3) == 0 ? 2 : -1)))}, {"mean"});
  });
});

const Group with_dense("matmul", "sparse_dense_batches", sums, [](Cases& c) {
  for_each_pair_of_batches([&](const Leading& a, const Leading& x) {
    const Data matrices = batch(c, a, 4, 5, 2, c.layout());
    c.add({matrices, c.strided(x.before({5, 3}))});
    c.add({c.strided(x.before({2, 4})), matrices});
  });
  for (const Leading& a : {Leading{{3}}, {{}, 3}, {{2}, 3}}) {
    for (const Shape& s : {Shape{6, 7}, {0, 4}, {4, 0}, {1, 1}}) {
      const Data matrices = batch(c, a, s[0], s[1], 2);
      c.add({matrices, c.dense({s[1]})});
      c.add({c.dense({s[0]}), matrices});
      c.add({matrices, c.dense(a.before({s[1], 1}))});
    }
  }
  c.add({batch(c, {{6}}, 30, 40, 12), c.dense({6, 40, 17})});
  c.add({c.dense({5, 9, 40}), batch(c, {{}, 5}, 40, 50, 15)});
});

// Items with far more columns than entries, beside one dense matrix, are taken as a tall matrix.
void for_each_thin_stack(Cases& c, const std::function<void(const Data&, const Leading&)>& visit) {
  for (const Leading& shared : {Leading{}, {{1}}, {{2, 1}}, {{3, 1, 1}}}) {
    for (const Leading& own : {Leading{{}, 4}, {{2}, 4}})
      visit(batch(c, own, 2, 15 + 8 * c.below(3), 1, c.layout()), shared);
  }
  visit(batch(c, {{}, 4}, 0, 9, 0), {});
}

const Group thin_spmm("spmm", "thin_stacks", spmm_bound, [](Cases& c) {
  for_each_thin_stack(c, [&](const Data& a, const Leading& shared) {
    add_two_reductions(c, a, c.strided(shared.before({a.pattern->cols, 2})));
    if (shared.sets.empty()) add_reductions(c, a, c.dense({a.pattern->cols}));
  });
});

const Group thin_sddmm("sddmm", "thin_stacks", sums, [](Cases& c) {
  for_each_thin_stack(c, [&](const Data& pattern, const Leading& shared) {
    for (const Leading& left : {Leading{}, {{4}}, {{2, 1}}}) {
      c.add({pattern, c.strided(left.before({pattern.pattern->rows, 2})),
             c.strided(shared.before({2, pattern.pattern->cols}))});
    }
  });
});

const Group with_sparse("matmul", "sparse_sparse_batches", sums, [](Cases& c) {
  for_each_pair_of_batches([&](const Leading& a, const Leading& b) {
    c.add({batch(c, a, 3, 5, 2, c.layout()), batch(c, b, 5, 9, 2, c.layout())});
  });
  const Leading stacks{{2}, 3};
  for (const Shape& s :
       {Shape{0, 4, 2}, {3, 0, 2}, {3, 4, 0}, {3, 4, 1 << 30}, {3, 4, kVeryWide}}) {
    c.add({batch(c, stacks, s[0], s[1], 2), batch(c, stacks, s[1], s[2], 2)});
    c.add({batch(c, stacks, s[0], s[1], 2), batch(c, {}, s[1], s[2], 2)});
  }
  c.add({batch(c, {{6}}, 40, 50, 5), batch(c, {{6}}, 50, 90, 5)});
  c.add({batch(c, {{}, 4}, 60, 50, 6), batch(c, {{}, 4}, 50, 90, 6)});
  // Nearly dense items.
  c.add({batch(c, {{2}, 2}, 24, 30, 25), batch(c, {{}, 2}, 30, 33, 25)});
});

void add_sampled(Cases& c, const Data& pattern, int64_t depth, Layout a = kRowMajor,
                 Layout b = kTransposed) {
  c.add({pattern, c.dense({pattern.pattern->rows, depth}, a),
         c.dense({depth, pattern.pattern->cols}, b)});
}

const Group sddmm_depths("sddmm", "depths", sums, [](Cases& c) {
  for (const int64_t depth : {3, 0, 1, 2, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 70})
    add_sampled(c, c.sparse(c.scattered(7, 9, 3)), depth);
  // Beyond 512 vectors, a dot product is summed in blocks.
  for (const int64_t depth : {1025, 2049, 4097, 8200})
    add_sampled(c, c.sparse(banded(2, 1)), depth);
  const Data tenths{{1, 30'000}, Numbers(30'000, 0.1)};
  c.add({c.sparse(banded(1, 0)), tenths, {{30'000, 1}, Numbers(30'000, 1)}});
});

const Group sddmm_rows("sddmm", "rows", sums, [](Cases& c) {
  for_each_matrix(c, [&](const Data& pattern) {
    add_sampled(c, pattern, pattern.elements.size() > 5000 ? 2 : 11, pattern.layout, c.layout());
  });
  // Rows that end with a chunk of 256 entries, and long runs of empty ones.
  add_sampled(c, c.sparse(c.rows_of(9, 256, [](int64_t row) { return row % 3 * 256; })), 3);
  add_sampled(c, c.sparse(c.rows_of(1500, 9, [](int64_t row) { return row % 400 == 7 ? 5 : 0; })),
              3);
  add_sampled(c, c.sparse(c.scattered(90, 70, 25)), 35);
  for (const int64_t depth : {3, 19}) {
    c.add({c.sparse(c.scattered(30, 40, 6)), c.spoiled(c.dense({30, depth})),
           c.spoiled(c.dense({depth, 40}, kTransposed))});
  }
});

const Group sddmm_batches("sddmm", "batches", sums, [](Cases& c) {
  for_each_pair_of_batches([&](const Leading& p, const Leading& x) {
    for (const Leading& y : {x, Leading{}}) {
      const bool swap = c.below(2) == 0;
      c.add({batch(c, p, 4, 5, 2, c.layout()), c.strided((swap ? y : x).before({4, 3})),
             c.strided((swap ? x : y).before({3, 5}))});
    }
  });
  for (const Shape& s : {Shape{0, 2, 4}, {4, 0, 4}, {4, 2, 0}, {1, 1, 1}}) {
    c.add(
        {batch(c, {{}, 3}, s[0], s[2], 2), c.dense({3, s[0], s[1]}), c.dense({2, 3, s[1], s[2]})});
  }
  c.add({batch(c, {}, 30, 40, 15), c.dense({6, 30, 8}), c.dense({6, 8, 40}, kTransposed)});
  c.add({batch(c, {{}, 5}, 30, 40, 20), c.dense({5, 30, 9}), c.dense({5, 9, 40})});
});

}  // namespace
}  // namespace ferrule::test
