#include "solvers/factors.h"

namespace ferrule::impl::solver {

void ColumnFactors::solve(const Context&, const Block& x, bool transposed) const {
  const Buffer<double> columns(x.count * x.rows);
  for (int64_t i = 0; i < x.rows; ++i) {
    for (int64_t c = 0; c < x.count; ++c) columns[c * x.rows + i] = x.row(i)[c];
  }
  solve_columns(columns.data(), x.count, transposed);
  for (int64_t i = 0; i < x.rows; ++i) {
    for (int64_t c = 0; c < x.count; ++c) x.row(i)[c] = columns[c * x.rows + i];
  }
}

}  // namespace ferrule::impl::solver
