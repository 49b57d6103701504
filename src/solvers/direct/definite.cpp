// Cholesky's method without its roots. Once a window of pivots is factorised among themselves, the
// rest of their rows falls into blocks of columns that need nothing of one another.
#include "solvers/direct/dense_front.h"

namespace ferrule::impl::solver {
namespace {

// On these columns, eliminates the window's pivots from its rows. The first block has the pivots.
bool eliminate_block(const Team& team, const DenseFront& front, Range window, Range columns) {
  const Trapezoid& side = front.sides[0];
  const bool has_pivots = columns.begin == window.begin;
  const int64_t end = round_up(columns.end, Trapezoid::kLanes);
  std::array<const double*, kPanel> rows;
  std::array<double, kPanel> factors;
  for (int64_t first = window.begin; first < window.end; first += kPanel) {
    const int64_t last = std::min(first + kPanel, window.end);
    for (int64_t k = first; k < last; ++k) {
      double* row = side.row(k);
      const auto count = static_cast<size_t>(k - first);
      double pivot = row[k];
      for (size_t i = 0; i < count; ++i) {
        factors[i] = front.pivots[first + static_cast<int64_t>(i)] * rows[i][k];
        pivot -= factors[i] * rows[i][k];
      }
      if (has_pivots) {
        if (!(pivot > 0)) return false;
        front.pivots[k] = pivot;
      }
      const int64_t begin = has_pivots ? (k + 1) & -Trapezoid::kLanes : columns.begin;
      team.kernels->combine(row, row, rows.data(), factors.data(), k - first, begin, end,
                            1 / front.pivots[k]);
      rows[count] = row;
    }
    subtract_pivots(
        team, front, {first, last},
        {front.sides, 0, {last, window.end}, {std::max(last, columns.begin), columns.end}}, true);
  }
  return true;
}

}  // namespace

bool eliminate_definite(const Team& team, const DenseFront& front) {
  constexpr int64_t kBlock = 128;  // With the window's rows, 192 KiB.
  for (int64_t first = 0; first < front.summed; first += kWindow) {
    const Range window = {first, std::min(first + kWindow, front.summed)};
    const int64_t split = std::min(first + kWindow, front.size);
    if (!eliminate_block(team.alone(0), front, window, {first, split})) return false;
    if (split == front.size) break;
    const double cycles =
        static_cast<double>(window.size() * window.size() * (front.size - split)) / 8;
    parallel_for(team.for_cycles(cycles), divide_up(front.size - split, kBlock),
                 [&](int64_t block, int worker) {
                   const int64_t begin = split + block * kBlock;
                   eliminate_block(team.alone(worker), front, window,
                                   {begin, std::min(begin + kBlock, front.size)});
                 });
    subtract_pivots(team, front, window,
                    {front.sides, 0, {window.end, front.summed}, {window.end, front.size}}, true);
  }
  return true;
}

}  // namespace ferrule::impl::solver
