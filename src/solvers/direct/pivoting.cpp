// Threshold pivoting within a front. A candidate's column is brought up to date only when it is
// tried, so one that fails costs little. Candidates come from a window, which takes in the failures
// of the one before. A symmetric front also takes blocks of two, by the test of Duff and Reid (ACM
// TOMS 22(2), 1996).
#include <cmath>

#include "solvers/direct/dense_front.h"

namespace ferrule::impl::solver {
namespace {

class Elimination {
 public:
  Elimination(const Team& team, const DenseFront& front, Pivoting pivoting)
      : team_(team), front_(front), pivoting_(pivoting), width_(front.sides[0].width) {
    lines_[0] = team.workspaces[0].lines.get(2 * width_);
    lines_[1] = lines_[0] + width_;
    std::fill_n(lines_[0], 2 * width_, 0);
  }

  int64_t run() {
    // What fails twice is better left to the parent, if there is one.
    const int most_sweeps = front_.size > front_.summed ? 2 : INT32_MAX;
    for (int last_sweeps = 0; done_ < front_.summed && last_sweeps < most_sweeps;) {
      const int64_t first = done_;
      end_ = std::min(front_.summed, end_ + std::max(kWindow, end_ - done_));
      last_sweeps += end_ == front_.summed ? 1 : 0;
      if (!sweep()) return -1;
      if (done_ == first && end_ == front_.summed) break;
      if (done_ > first) update({first, done_}, {end_, front_.summed});
    }
    return done_;
  }

 private:
  void update(Range pivots, Range rows) const {
    subtract_pivots(team_, front_, pivots, {front_.sides, 0, rows, {rows.begin, front_.size}},
                    true);
  }

  bool sweep() {
    for (int64_t candidate = done_; candidate < end_;) {
      panel_ = done_;
      for (; candidate < end_ && done_ - panel_ < kPanel;
           candidate = std::max(candidate + 1, done_)) {
        if (!(front_.kind == Kind::kLu ? try_column(candidate) : try_symmetric(candidate)))
          return false;
      }
      poll(static_cast<double>(kPanel * kPanel * front_.size));
      if (done_ > panel_) update({panel_, done_}, {done_, end_});
    }
    return true;
  }

  // Element j of row i, or on side 1 of column i.
  double& at(size_t side, int64_t i, int64_t j) const {
    if (j < i) return front_.sides[1 - side].row(j)[i];
    return front_.sides[j == i ? 0 : side].row(i)[j];
  }

  // That row or column as it is after the pivots so far.
  double* current(size_t side, int64_t i, double* line) const {
    for (int64_t j = done_; j <= i; ++j) line[j] = at(side, i, j);
    const double* own = front_.sides[side].row(i);
    std::copy(own + i + 1, own + front_.size, line + i + 1);
    std::array<const double*, kPanel> rows;
    std::array<double, kPanel> factors;
    const Trapezoid& across = front_.sides[1 - side];
    for (int64_t k = panel_; k < done_; ++k) {
      const auto [other, link] = front_.partner(k);
      const auto n = static_cast<size_t>(k - panel_);
      rows[n] = front_.sides[side].row(k);
      factors[n] = front_.pivots[k] * across.row(k)[i];
      if (other != k) factors[n] += link * across.row(other)[i];
    }
    team_.kernels->combine(line, line, rows.data(), factors.data(), done_ - panel_,
                           done_ & -Trapezoid::kLanes, width_, 1);
    return line;
  }

  double largest(const double* line) const {
    return team_.kernels->largest(line + done_, front_.size - done_);
  }

  double largest_but(double* line, int64_t i, int64_t j) const {
    const double at_i = std::exchange(line[i], 0);
    const double at_j = std::exchange(line[j], 0);
    const double found = largest(line);
    line[j] = at_j;
    line[i] = at_i;
    return found;
  }

  int64_t largest_in_window(const double* line, int64_t except) const {
    int64_t best = except;
    double most = 0;
    for (int64_t j = done_; j < end_; ++j) {
      if (j != except && std::abs(line[j]) > most) most = std::abs(line[best = j]);
    }
    return best;
  }

  bool passes(double pivot, double most) const {
    return pivot != 0 && std::abs(pivot) >= pivoting_.threshold * most;
  }

  // Of two rows, or on side 1 of two columns; in a symmetric front of both. Requires i <= other.
  void swap(size_t side, int64_t i, int64_t other) const {
    if (i == other) return;
    const bool is_symmetric = front_.kind != Kind::kLu;
    for (int64_t j = 0; j <= other; ++j) {
      if (!is_symmetric || (j != i && j != other)) std::swap(at(side, i, j), at(side, other, j));
    }
    if (is_symmetric) std::swap(at(0, i, i), at(0, other, other));
    double* row = front_.sides[side].row(i);
    std::swap_ranges(row + other + 1, row + front_.size, front_.sides[side].row(other) + other + 1);
    std::swap(front_.places[1 - side][i], front_.places[1 - side][other]);
  }

  // Stores (line - factor * other) * scale as the next pivot's row or column.
  void store(size_t side, const double* line, double scale, const double* other = nullptr,
             double factor = 0) const {
    team_.kernels->combine(front_.sides[side].row(done_), line, &other, &factor,
                           other == nullptr ? 0 : 1, done_ & -Trapezoid::kLanes, width_, scale);
  }

  // These return false if the matrix is singular.
  bool try_column(int64_t j) {
    // The diagonal keeps the pattern symmetric, and is worth a somewhat smaller pivot.
    constexpr double kDiagonalShare = 0.1;
    double* column = current(1, j, lines_[1]);
    const double most = largest(column);
    if (most == 0) return false;
    int64_t i = j;
    if (pivoting_.tests_rows || std::abs(column[j]) < kDiagonalShare * most) {
      const int64_t best = largest_in_window(column, j);
      const double share = pivoting_.tests_rows || !passes(column[j], most) ? 1 : kDiagonalShare;
      if (std::abs(column[j]) < share * std::abs(column[best])) i = best;
    }
    const double pivot = column[i];
    if (!passes(pivot, most)) return true;
    double* row = current(0, i, lines_[0]);
    if (pivoting_.tests_rows && !passes(pivot, largest_but(row, j, j))) return true;
    swap(0, done_, i);
    swap(1, done_, j);
    std::swap(column[done_], column[i]);
    std::swap(row[done_], row[j]);
    store(0, row, 1 / pivot);
    store(1, column, 1 / pivot);
    front_.pivots[done_++] = pivot;
    return true;
  }

  bool try_symmetric(int64_t i) {
    double* first = current(0, i, lines_[0]);
    const double most = largest(first);
    if (most == 0) return false;
    if (passes(first[i], most)) return take_single(i, first);
    const int64_t j = largest_in_window(first, i);
    if (j == i) return true;
    double* second = current(0, j, lines_[1]);
    // In units of the link, so that no product of two small numbers underflows.
    const double link = first[j];
    const double a = first[i] / link;
    const double b = second[j] / link;
    const double determinant = a * b - 1;
    const double beside_a = largest_but(first, i, j);
    const double beside_b = largest_but(second, i, j);
    const double growth =
        std::max(std::abs(b) * beside_a + beside_b, beside_a + std::abs(a) * beside_b);
    if (std::abs(determinant) >= 0.5 * std::max(1.0, std::abs(a * b)) &&
        passes(determinant * link, growth))
      return i < j ? take_pair(i, j, first, second) : take_pair(j, i, second, first);
    return !passes(second[j], std::max(beside_b, std::abs(link))) || take_single(j, second);
  }

  bool take_single(int64_t i, double* line) {
    swap(0, done_, i);
    std::swap(line[done_], line[i]);
    store(0, line, 1 / line[done_]);
    front_.links[done_] = 0;
    front_.pivots[done_] = line[done_];
    ++done_;
    return true;
  }

  bool take_pair(int64_t i, int64_t j, double* first, double* second) {
    const int64_t k = done_;
    for (const auto& [to, from] : {std::pair(k, i), std::pair(k + 1, j)}) {
      swap(0, to, from);
      std::swap(first[to], first[from]);
      std::swap(second[to], second[from]);
    }
    const double link = front_.links[k] = first[k + 1];
    front_.links[k + 1] = 0;
    const double a = (front_.pivots[k] = first[k]) / link;
    const double b = (front_.pivots[k + 1] = second[k + 1]) / link;
    const double scale = 1 / ((1 - a * b) * link);
    store(0, second, scale, first, b);
    front_.sides[0].row(done_++)[k + 1] = 0;
    store(0, first, scale, second, a);
    ++done_;
    return true;
  }

  const Team& team_;
  const DenseFront& front_;
  Pivoting pivoting_;
  int64_t width_;
  std::array<double*, 2> lines_ = {};
  int64_t done_ = 0;
  int64_t panel_ = 0;  // The window's rows have been updated by the pivots before this.
  int64_t end_ = 0;    // Of the window.
};

}  // namespace

int64_t eliminate_with_pivoting(const Team& team, const DenseFront& front, Pivoting pivoting) {
  return Elimination(team, front, pivoting).run();
}

}  // namespace ferrule::impl::solver
