// The plan of a multifrontal factorization (Duff and Reid, ACM TOMS 9(3), 1983), which depends on
// the pattern alone. A row and its column are known by their place in the order of elimination.
#pragma once

#include <vector>

#include "solvers/orders/graph.h"
#include "solvers/room.h"
#include "solvers/square.h"

namespace ferrule::impl::solver {

// A dense matrix, on the consecutive places that it eliminates and the later ones that they touch.
struct Front {
  int32_t size() const { return pivots + rest; }

  int32_t first = 0;
  int32_t pivots = 0;
  int32_t rest = 0;
  int32_t parent = -1;
  int32_t first_child = -1;
  int32_t next_sibling = -1;
  int32_t task = 0;
  bool has_odd_depth = false;
  int64_t rest_start = 0;  // In Analysis::cells and Analysis::positions.
};

// Consecutive fronts for one thread: whole subtrees, or else a single front above those.
struct Task {
  int32_t first_front;
  int32_t end_front;
  int64_t first_slot;
  int64_t end_slot;
  int64_t room;  // For one triangle of its factors, in numbers.
};

// Where the matrix's entries on one side of the diagonal go, by the place of their pivot.
struct EntryMap {
  struct Entry {
    int32_t source;
    int32_t position;
  };

  Nodes starts;
  Buffer<Entry> entries;
};

struct Analysis {
  Analysis(const Context& context, const Structure& structure);

  static std::shared_ptr<const Analysis> of(const Context& context, const Structure& structure);

  // Side 0 is the diagonal and the pivots' rows, and side 1 their columns.
  const EntryMap& entries(const Context& context, const Structure& structure, int side) const;
  int32_t size() const { return static_cast<int32_t>(order.size()); }
  bool ends_task(const Front& front) const {
    return front.parent < 0 || fronts[front.parent].task != front.task;
  }

  Nodes order;           // The row at each place.
  Buffer<Front> fronts;  // Each comes after its children.
  // For the rest of each front, in ascending order: the position in the parent, and the cell of a
  // solve's vector. That is the place, if the front's own task eliminates it. Otherwise it is a
  // slot, past the places, which is that task's alone; so tasks run side by side, and sums keep
  // their order.
  Nodes positions;
  Nodes cells;
  Nodes slot_places;
  std::vector<Task> tasks;  // By level. Those of a level need only earlier levels.
  std::vector<int64_t> level_starts;
  double flops = 0;    // For one triangle.
  int64_t stored = 0;  // The same.

 private:
  std::array<Lazy<EntryMap>, 2> entries_;
};

// About what a front takes to assemble and eliminate.
inline double front_cycles(const Front& front) {
  const double pivots = front.pivots;
  const double size = front.size();
  return 1000 + size * size + pivots * (front.rest * size + pivots * pivots / 3) / 12;
}

// The numbers above the diagonal, in the first rows of a front.
inline int64_t packed_size(int64_t rows, int64_t size) { return rows * (2 * size - rows - 1) / 2; }

}  // namespace ferrule::impl::solver
