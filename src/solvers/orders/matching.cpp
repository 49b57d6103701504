// An assignment of least cost, by shortest augmenting paths (Duff and Koster, SIAM J. Matrix Anal.
// Appl. 22(4), 2001). Invariant: an entry's cost is at least its row's and its column's potentials
// together, and equal to them if it is matched.
#include "solvers/orders/matching.h"

#include <cmath>
#include <tuple>
#include <vector>

#include "solvers/scaling.h"

namespace ferrule::impl::solver {
namespace {

constexpr int64_t kFar = INT64_MAX / 4;

class Assignment {
 public:
  explicit Assignment(const Square& a)
      : a_(a),
        row_potentials_(a.rows),
        columns_(a.rows, Column()),
        rows_(a.rows, -1),
        matches_(a.rows, -1) {}

  Nodes run() {
    for (int32_t i = 0; i < a_.rows; ++i) {
      poll_if_long(i);
      int64_t least = kFar;
      int64_t diagonal = -kFar;
      for_entries(i, [&](int32_t j, int64_t cost) {
        least = std::min(least, cost);
        diagonal = j == i ? cost : diagonal;
      });
      row_potentials_[i] = least;
      if (diagonal == least) rows_[i] = matches_[i] = i;
    }
    // Most of the others have a best column that is still free.
    for (int32_t i = 0; i < a_.rows; ++i) {
      if (matches_[i] >= 0) continue;
      for_entries(i, [&](int32_t j, int64_t cost) {
        if (cost == row_potentials_[i] && matches_[i] < 0 && rows_[j] < 0)
          rows_[matches_[i] = j] = i;
      });
    }
    for (int32_t i = 0; i < a_.rows; ++i) {
      if (matches_[i] < 0 && !augment(i)) return {};
    }
    return std::move(rows_);
  }

 private:
  struct Column {
    int64_t potential = 0;
    int64_t distance = kFar;
    int32_t from = -1;
  };

  // A diagonal entry counts as eight times as large, since moving rows spoils the pattern.
  static int64_t cost_of(int32_t i, int32_t j, double value) {
    return -exponent_of(value) - (i == j ? 3 : 0);
  }

  template <class Body>
  void for_entries(int32_t i, const Body& body) const {
    a_.for_row(i, [&](int32_t j, double value) {
      if (value != 0) body(j, cost_of(i, j, value));
    });
  }

  bool augment(int32_t root) {
    int32_t free = -1;
    int64_t shortest = kFar;
    int64_t distance = 0;
    for (int32_t i = root; i >= 0;) {
      poll(50 * static_cast<double>(a_.row_length(i)));
      for_entries(i, [&](int32_t j, int64_t cost) {
        Column& column = columns_[j];
        const int64_t through = distance + cost - row_potentials_[i] - column.potential;
        if (through >= std::min(column.distance, shortest)) return;
        if (column.distance == kFar) reached_.push_back(j);
        column.distance = through;
        column.from = i;
        if (rows_[j] < 0) {
          free = j, shortest = through;
          return;
        }
        // Of equal distances the earliest comes first, which keeps the search near its root.
        heap_.emplace_back(-through, -clock_++, j);
        std::ranges::push_heap(heap_);
      });
      for (i = -1; i < 0 && !heap_.empty() && -std::get<0>(heap_[0]) < shortest; heap_.pop_back()) {
        std::ranges::pop_heap(heap_);
        distance = -std::get<0>(heap_.back());
        if (const int32_t j = std::get<2>(heap_.back()); columns_[j].distance == distance)
          i = rows_[j];
      }
    }
    if (free < 0) return false;
    row_potentials_[root] += shortest;
    for (const int32_t j : reached_) {
      const int64_t nearer = shortest - std::exchange(columns_[j].distance, kFar);
      if (nearer <= 0) continue;
      columns_[j].potential -= nearer;
      row_potentials_[rows_[j]] += nearer;
    }
    for (int32_t j = free; j >= 0;) {
      const int32_t i = rows_[j] = columns_[j].from;
      std::swap(j, matches_[i]);
    }
    reached_.clear();
    heap_.clear();
    clock_ = 0;
    return true;
  }

  const Square& a_;
  Buffer<int64_t> row_potentials_;
  Buffer<Column> columns_;
  Nodes rows_;     // For each column.
  Nodes matches_;  // For each row.
  std::vector<int32_t> reached_;
  std::vector<std::tuple<int64_t, int32_t, int32_t>> heap_;
  int32_t clock_ = 0;
};

}  // namespace

int64_t count_weak_diagonals(const Context& context, const Square& a, double share) {
  std::atomic<int64_t> count = 0;
  a.for_ranges(context, [&](int64_t i, int64_t end, int) {
    int64_t weak = 0;
    for (; i < end; ++i) {
      double most = 0;
      double diagonal = 0;
      a.for_row(i, [&](int64_t j, double value) {
        most = std::max(most, std::abs(value));
        diagonal = j == i ? value : diagonal;
      });
      weak += std::abs(diagonal) <= share * most ? 1 : 0;
    }
    count += weak;
  });
  return count;
}

Nodes match_rows(const Square& a) { return Assignment(a).run(); }

}  // namespace ferrule::impl::solver
