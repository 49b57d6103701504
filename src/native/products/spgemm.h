// What the two phases of sparse x sparse share. Both go row by row (Gustavson, ACM TOMS 4(3), 1978)
// with a dense accumulator for each thread.
#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "core/call.h"
#include "core/threads.h"

namespace ferrule::impl {

// B with its unused columns left out, for when an accumulator as wide as B would dwarf B.
class UsedColumns {
 public:
  static bool is_worthwhile(const Pattern& b) { return b.cols() / 4 > b.nnz() + 16384; }

  explicit UsedColumns(const Pattern& b);

  // The same entries with each column as its rank among the used ones, and the reverse. There is
  // one column more than ranks, so that even a foreign pattern stays within bounds.
  PatternRef narrowed(const Pattern& pattern) const;
  PatternRef widened(const Pattern& pattern) const;

 private:
  int64_t cols_;
  std::vector<int64_t> used_;
};

// The rows of A in tasks of about equally many multiplications. A row that holds much of the whole
// product is heavy: it is in no task, and all threads share its entries.
struct ProductWork {
  ProductWork(const Context& context, const Pattern& a, const Pattern& b);

  struct Task {
    int64_t begin;
    int64_t end;
  };
  struct HeavyRow {
    int64_t row;
    std::vector<Task> pieces;  // Of its entries. They follow from the patterns alone.
  };

  int64_t of_row(int64_t row) const { return before_row[row + 1] - before_row[row]; }
  int64_t total() const { return before_row.end()[-1]; }
  Threads threads(const Context& context) const;

  Buffer<int64_t> before_row;  // Multiplications.
  std::vector<Task> tasks;
  std::vector<HeavyRow> heavy_rows;
};

// Asks for the rows of B that later entries of A select: first their row pointers, then their data.
template <class Index, class T>
[[gnu::always_inline]] inline void prefetch_rows(const Index* selected, int64_t entry,
                                                 int64_t last_entry, const Csr<Index>& b,
                                                 const T* values) {
  constexpr int64_t kAhead = 8;
  if (entry + 2 * kAhead > last_entry) return;
  prefetch(b.indptr + selected[entry + 2 * kAhead]);
  const int64_t first = b.indptr[selected[entry + kAhead]];
  prefetch(b.indices + first);
  if constexpr (!std::is_void_v<T>) prefetch(values + first);
}

// As many of the threads as can each have an array as wide as C, in memory linear in the entries.
inline Threads threads_with_accumulators(Threads threads, int64_t entries, int64_t cols) {
  return threads.at_most(2 + entries / std::max<int64_t>(cols, 1));
}

// The symbolic phase. `dtype` is that of the values to come, for refusing a result too large to
// hold. Of stacks, `a` is the block-diagonal form.
PatternRef product_pattern(const Context& context, const Pattern& a, const Pattern& b,
                           const ProductWork& work, DType dtype, const Extents& extents);

// The numeric phase, on contiguous values.
void product_values(const Context& context, const View& a, const View& b, const View& c,
                    const ProductWork& work);

}  // namespace ferrule::impl
