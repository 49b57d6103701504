// The products of a front, on the tiles of the dense matmul. One operand is the pivots' rows on the
// other side, and the second, which is packed, their rows on this side times -D.
#include <atomic>

#include "solvers/direct/dense_front.h"

namespace ferrule::impl::solver {
namespace {

class Update {
 public:
  Update(const Team& team, const DenseFront& front, const Target& target, size_t side, Range pivots,
         bool accumulates)
      : team_(team),
        front_(front),
        target_(target),
        side_(side),
        pivots_(pivots),
        accumulates_(accumulates),
        panel_(kTileVectors * team.products->lanes),
        origin_(target.columns.begin & -panel_),
        first_row_(target.rows.begin / kTileRows * kTileRows) {}

  // The first operand is read where it is, so it must lie within one strip.
  void run_in_place() const {
    const Trapezoid& source = front_.sides[1 - side_];
    const double* first = source.row(pivots_.begin) + target_.shift;
    multiply(team_.workspaces[0], {origin_, target_.columns.end},
             [&](int64_t row) { return std::pair(first + row, source.stride(pivots_.begin)); });
  }

  void run_packed() const {
    // The second operand's block stays in L2 while the first streams past.
    constexpr int64_t kWidest = 3 * Trapezoid::kStrip;
    const int64_t depth = pivots_.size();
    const int64_t groups = divide_up(target_.rows.end - first_row_, kTileRows);
    double* packed = team_.workspaces[0].rows.get(groups * kTileRows * depth);
    const int64_t columns = target_.columns.end - origin_;
    const Threads threads =
        team_.for_cycles(static_cast<double>(depth * target_.rows.size()) *
                         static_cast<double>(2 * columns - target_.rows.size()) / 12);
    parallel_ranges(
        threads, groups, [&](int64_t begin, int64_t end, int) { pack_rows({begin, end}, packed); },
        threads);
    const int64_t width = std::min(
        kWidest, round_up(divide_up(columns, threads > 1 ? 4 * threads : 1), Trapezoid::kStrip));
    std::atomic<int64_t> left =
        divide_up(columns, width);  // The last are the tallest, and go first.
    parallel_for(threads, left, [&](int64_t, int worker) {
      const int64_t begin = origin_ + --left * width;
      multiply(team_.workspaces[worker], {begin, std::min(begin + width, target_.columns.end)},
               [&](int64_t row) {
                 const int64_t within = (row - first_row_) % kTileRows;
                 return std::pair<const double*, int64_t>(
                     packed + (row - first_row_ - within) * depth + within, kTileRows);
               });
    });
  }

 private:
  void pack_rows(Range groups, double* packed) const {
    constexpr int64_t kTogether = 8;  // Rows that are read side by side.
    for (int64_t k = 0; k < pivots_.size(); k += kTogether) {
      const int64_t count = std::min(kTogether, pivots_.size() - k);
      std::array<const double*, kTogether> rows;
      for (int64_t i = 0; i < count; ++i)
        rows[static_cast<size_t>(i)] =
            front_.sides[1 - side_].row(pivots_.begin + k + i) + target_.shift;
      for (int64_t group = groups.begin; group < groups.end; ++group) {
        const int64_t first = first_row_ + group * kTileRows;
        const int64_t height = std::min(kTileRows, target_.rows.end - first);
        double* to = packed + (group * pivots_.size() + k) * kTileRows;
        for (size_t i = 0; i < static_cast<size_t>(count); ++i, to += kTileRows)
          height == kTileRows ? std::memcpy(to, rows[i] + first, kTileRows * sizeof *to)
                              : std::copy_n(rows[i] + first, height, to);
      }
    }
  }

  // operand(row) gives the first operand from that row on, and its stride from pivot to pivot.
  template <class Operand>
  void multiply(Workspace& workspace, Range columns, const Operand& operand) const {
    const int64_t depth = pivots_.size();
    double* panels = workspace.columns.get((columns.size() + panel_) * depth);
    const Trapezoid& source = front_.sides[side_];
    const int64_t from = target_.shift + columns.begin;
    for (int64_t k = pivots_.begin; k < pivots_.end; ++k) {
      const auto [other, link] = front_.partner(k);
      team_.kernels->pack(source.row(k) + from, -front_.pivots[k],
                          other == k ? nullptr : source.row(other) + from, -link, columns.size(),
                          panels + (k - pivots_.begin) * panel_, depth * panel_);
    }
    const Trapezoid& c = target_.sides[side_];
    const int64_t last = std::min(target_.rows.end, columns.end);
    for (int64_t row = target_.rows.begin, end = 0; row < last; row = end) {
      end = std::min((row / kTileRows + 1) * kTileRows, last);
      const int64_t begin = std::max(columns.begin, row & -panel_);
      const auto [a, stride] = operand(row);
      team_.products->tiles(
          {.a = {a, end - row, depth, 1, stride},
           .c = {c.row(row) + begin, end - row, columns.end - begin, c.stride(row), 1},
           .b = panels + (begin - columns.begin) * depth,
           .b_row_stride = panel_,
           .b_panel_stride = depth * panel_,
           .accumulate = accumulates_,
           .prefetch = false});
    }
  }

  const Team& team_;
  const DenseFront& front_;
  const Target& target_;
  size_t side_;
  Range pivots_;
  bool accumulates_;
  int64_t panel_;
  int64_t origin_;
  int64_t first_row_;
};

}  // namespace

void subtract_pivots(const Team& team, const DenseFront& front, Range pivots, const Target& target,
                     bool accumulates) {
  constexpr int64_t kDeepest = 256;
  constexpr int64_t kWidestInPlace = 256;
  if (target.rows.size() <= 0 || target.columns.size() <= 0) return;
  const bool is_in_place =
      target.columns.size() <= kWidestInPlace &&
      Trapezoid::strip_start(pivots.begin) == Trapezoid::strip_start(pivots.end - 1);
  for (size_t side = 0; side < front.side_count(); ++side) {
    if (is_in_place) {
      Update(team, front, target, side, pivots, accumulates).run_in_place();
      continue;
    }
    const int64_t parts = divide_up(pivots.size(), kDeepest);
    for (int64_t part = 0; part < parts; ++part) {
      const Range some = {pivots.begin + part_start(pivots.size(), parts, part),
                          pivots.begin + part_start(pivots.size(), parts, part + 1)};
      Update(team, front, target, side, some, accumulates || part > 0).run_packed();
    }
  }
}

}  // namespace ferrule::impl::solver
