// Dividing a sparse matrix among threads.
#pragma once

#include <algorithm>

#include "core/pattern.h"
#include "core/threads.h"

namespace ferrule::impl {

// Where part `index` of `parts` starts, if a row costs as much as its entries and a few more.
template <class Index>
int64_t balanced_row_start(const Csr<Index>& csr, int64_t parts, int64_t index) {
  constexpr int64_t kRowWeight = 4;
  const int64_t wanted = part_start(csr.nnz() + kRowWeight * csr.rows, parts, index);
  const Index* start = std::partition_point(
      csr.indptr, csr.indptr + csr.rows,
      [&](const Index& entry) { return entry + kRowWeight * (&entry - csr.indptr) < wanted; });
  return start - csr.indptr;
}

// Calls body(begin, end, worker) on ranges of whole rows with about equally many entries.
template <class Index, class Body>
void parallel_rows(Threads threads, const Csr<Index>& csr, const Body& body) {
  const int64_t tasks = balanced_task_count(threads);
  parallel_for(threads, tasks, [&](int64_t task, int worker) {
    body(balanced_row_start(csr, tasks, task), balanced_row_start(csr, tasks, task + 1), worker);
  });
}

// Calls body(row, begin, end) on stretches of entries within a row; a long row is shared.
template <class Index, class Body>
void parallel_entries(Threads threads, const Csr<Index>& csr, const Body& body) {
  parallel_ranges(threads, csr.nnz(), [&](int64_t begin, int64_t end, int) {
    for (int64_t row = csr.row_of(begin); begin < end; ++row) {
      const int64_t stop = std::min<int64_t>(end, csr.indptr[row + 1]);
      body(row, std::exchange(begin, stop), stop);
    }
  });
}

}  // namespace ferrule::impl
