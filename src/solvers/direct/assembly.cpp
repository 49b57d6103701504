#include "solvers/direct/assembly.h"

namespace ferrule::impl::solver {

Extension::Extension(const Team& team, const DenseFront& front, int64_t own_pivots,
                     const Contribution& child, std::span<const int32_t> positions,
                     Scratch<int32_t>& scratch)
    : team_(team),
      front_(front),
      child_(child),
      size_(std::ssize(positions)),
      positions_(positions.data()) {
  // Shorter runs are quicker added one number at a time.
  constexpr int64_t kShortestRun = 8;
  summed_ = std::ranges::lower_bound(positions, own_pivots) - positions.begin();
  int32_t* shifted = scratch.get(2 * size_);
  if (const auto delayed = static_cast<int32_t>(front.summed - own_pivots); delayed > 0) {
    for (int64_t i = 0; i < size_; ++i) shifted[i] = positions_[i] + (i < summed_ ? 0 : delayed);
    positions_ = shifted;
  }
  if (size_ < 4 * kShortestRun) return;
  int32_t* ends = shifted + size_;
  int64_t runs = 0;
  for (auto i = static_cast<int32_t>(size_); i-- > 0;) {
    const bool goes_on = i + 1 < size_ && positions_[i + 1] == positions_[i] + 1;
    ends[i] = goes_on ? ends[i + 1] : i + 1;
    runs += goes_on ? 0 : 1;
  }
  if (runs * kShortestRun <= size_) run_ends_ = ends;
}

void Extension::add_rows(Range rows, const std::array<Trapezoid, 2>& to, int64_t shift) const {
  const auto add = [&, size = size_, positions = positions_](int64_t begin, int64_t end) {
    for (size_t side = 0; side < front_.side_count(); ++side) {
      for (int64_t i = begin; i < end; ++i) {
        const double* from = child_.sides[side].row(i);
        double* row = to[side].row(positions[i] - shift);
        if (run_ends_ == nullptr) {
          for (int64_t j = i; j < size; ++j) row[positions[j] - shift] += from[j];
          continue;
        }
        for (int64_t j = i; j < size; j = run_ends_[j])
          team_.kernels->add(row + (positions[j] - shift), from + j, run_ends_[j] - j);
      }
    }
  };
  if (size_ < kWindow) return add(rows.begin, rows.end);
  const Threads threads = team_.for_cycles(static_cast<double>(rows.size() * (size_ - rows.begin)));
  parallel_ranges(threads, rows.size(), [&](int64_t begin, int64_t end, int) {
    add(rows.begin + begin, rows.begin + end);
  });
}

void Extension::add_to_summed(int64_t first) const {
  add_rows({0, summed_}, front_.sides, 0);
  const int64_t delayed = child_.delayed;
  const double* from = child_.delayed_rows.data();
  for (size_t side = 0; side < front_.side_count(); ++side) {
    for (int64_t i = 0; i < delayed; ++i, from += delayed + size_) {
      double* row = front_.sides[side].row(first + i);
      std::copy(from + i, from + delayed, row + first + i);
      for (int64_t j = 0; j < summed_; ++j)
        front_.sides[1 - side].row(positions_[j])[first + i] = from[delayed + j];
      for (int64_t j = summed_; j < size_; ++j) row[positions_[j]] = from[delayed + j];
    }
  }
}

void Extension::add_to_rest(const Contribution& rest) const {
  add_rows({summed_, size_}, rest.sides, front_.summed);
}

}  // namespace ferrule::impl::solver
