#include "ops/cases/matrices.h"

#include <numeric>

namespace ferrule::test {

Shape Leading::before(const Shape& last) const {
  Shape shape = sets;
  if (items != kNoStack) shape.push_back(items);
  shape.insert(shape.end(), last.begin(), last.end());
  return shape;
}

Data batch(Cases& c, const Leading& leading, int64_t rows, int64_t cols, int64_t mean_length,
           Layout layout) {
  Pattern pattern = c.scattered(std::abs(leading.items) * rows, cols, mean_length);
  pattern.rows = rows;
  pattern.items = leading.items;
  return c.sets(leading.sets, std::move(pattern), layout);
}

Pattern one_full_row(int64_t rows, int64_t cols) {
  return make_pattern(rows, cols, [&](int64_t row) {
    Shape columns(static_cast<size_t>(row == rows / 3 ? cols : 0));
    std::iota(columns.begin(), columns.end(), 0);
    return columns;
  });
}

Pattern each_length(int64_t rows) {
  return make_pattern(rows, 2 * rows, [](int64_t row) {
    Shape columns;
    for (int64_t i = 0; i < row; ++i) columns.push_back(2 * i + row % 2);
    return columns;
  });
}

void for_each_matrix(Cases& c, const Visit& visit) {
  for (const Shape& s : {Shape{5, 6, 2},
                         {0, 0, 0},
                         {23, 37, 5},
                         {0, 4, 0},
                         {4, 0, 0},
                         {5, 6, 0},
                         {1, 1, 3},
                         {1, 70, 40},
                         {70, 1, 1}}) {
    visit(c.sparse(c.scattered(s[0], s[1], s[2])));
    visit(c.sparse(c.scattered(s[0], s[1], s[2]), c.layout()));
  }
  visit(c.spoiled(c.sparse(c.scattered(30, 20, 5)), 4));
  visit(c.sparse(each_length(36)));
  visit(c.sparse(c.power_law(200)));
  visit(c.sparse(one_full_row(7, 9000)));
  visit(c.sparse(c.scattered(200, 250, 90)));
}

void for_each_batch(Cases& c, const Visit& visit) {
  for (const Leading& leading : {Leading{{3}},
                                 {{}, 3},
                                 {{2}, 3},
                                 {{2, 1, 3}},
                                 {{1}},
                                 {{}, 1},
                                 {{0}},
                                 {{}, 0},
                                 {{2}, 0},
                                 {{0}, 2}}) {
    visit(batch(c, leading, 4, 7, 2));
    visit(batch(c, leading, 5, 19, 6, c.layout()));
  }
  for (const Shape& s : {Shape{0, 4, 0}, {4, 0, 0}, {3, 4, 0}, {1, 1, 2}})
    visit(batch(c, {{2}, 3}, s[0], s[1], s[2]));
  visit(c.spoiled(batch(c, {{2}, 2}, 9, 20, 4), 3));
  visit(batch(c, {{6}, 2}, 30, 70, 25));
  visit(batch(c, {{1}, 5}, 60, 70, 35));
}

void for_each_pair_of_batches(const std::function<void(const Leading&, const Leading&)>& visit) {
  const Leading stack{{}, 3};
  const Leading stacks{{2}, 3};
  const std::vector<std::pair<Leading, Leading>> pairs = {
      {stack, {}},     {stacks, {{2, 1}}}, {stack, stack},        {{{3}}, {}},
      {stack, {{3}}},  {{{3}}, {{3}}},     {{{2, 1}}, {{3}}},     {stack, {{1}}},
      {stacks, stack}, {stacks, {{2, 3}}}, {stacks, {{2, 1, 1}}}, {{{}, 1}, {{2, 1}}},
      {{{0}}, {}},     {{{}, 0}, {}},      {{{}, 0}, {{}, 0}},    {{{0}, 2}, {{}, 2}}};
  for (const auto& [a, b] : pairs) {
    visit(a, b);
    if (a.sets != b.sets || a.items != b.items) visit(b, a);
  }
}

}  // namespace ferrule::test
