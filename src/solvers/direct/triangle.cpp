// A row with one unknown left gives that unknown, which may leave another row with one.
#include "solvers/direct/triangle.h"

#include <vector>

namespace ferrule::impl::solver {
namespace {

struct Pivot {
  int32_t row;
  int32_t column;
  double value;
};

class Triangle final : public Factors {
 public:
  Triangle(const Square& a, std::vector<Pivot> pivots)
      : structure_(*a.structure), values_(a.nnz()), pivots_(std::move(pivots)) {
    std::copy_n(a.values, a.nnz(), values_.data());
  }

  void solve(const Context&, const Block& x, bool transposed) const override {
    const Square a(structure_, values_.data());
    const Block b(x.rows, x.count);
    std::ranges::copy(x.values, b.values.begin());
    polled_for(0, a.rows, 4 * a.cycles() / static_cast<double>(a.rows), [&](int64_t k) {
      const Pivot& pivot = pivots_[static_cast<size_t>(transposed ? a.rows - 1 - k : k)];
      const int32_t line = transposed ? pivot.column : pivot.row;
      const int32_t unknown = transposed ? pivot.row : pivot.column;
      double* sums = b.row(line);
      a.for_line(!transposed, line, [&](int32_t j, double value) {
        for (int64_t c = 0; j != unknown && c < x.count; ++c) sums[c] -= value * x.row(j)[c];
      });
      for (int64_t c = 0; c < x.count; ++c) x.row(unknown)[c] = sums[c] / pivot.value;
    });
  }

  int64_t bytes() const override {
    return values_.size() * int64_t{sizeof(double)} + std::ssize(pivots_) * int64_t{sizeof(Pivot)};
  }

 private:
  const Structure& structure_;
  Buffer<double> values_;
  std::vector<Pivot> pivots_;
};

}  // namespace

std::unique_ptr<const Factors> as_triangle(const Square& a) {
  if (a.structure->is_symmetric()) return nullptr;
  const Buffer<int32_t> unknowns(a.rows);
  const Buffer<bool> is_known(a.rows, false);
  std::vector<Pivot> pivots;
  for (int32_t i = 0; i < a.rows; ++i) {
    unknowns[i] = static_cast<int32_t>(a.row_length(i));
    if (unknowns[i] == 1) pivots.push_back({i, 0, 0});
  }
  for (size_t k = 0; k < pivots.size(); ++k) {
    poll_if_long(static_cast<int64_t>(k));
    Pivot pivot = pivots[k];
    a.for_row(pivot.row, [&](int32_t j, double value) {
      if (!is_known[j]) pivot = {pivot.row, j, value};
    });
    if (pivot.value == 0) return nullptr;
    pivots[k] = pivot;
    is_known[pivot.column] = true;
    a.for_line(false, pivot.column, [&](int32_t i, double) {
      if (--unknowns[i] == 1) pivots.push_back({i, 0, 0});
    });
  }
  return std::ssize(pivots) == a.rows ? std::make_unique<Triangle>(a, std::move(pivots)) : nullptr;
}

}  // namespace ferrule::impl::solver
