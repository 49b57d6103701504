// A matrix as all solvers see it: in float64, with 32-bit indices.
#pragma once

#include <array>
#include <cfloat>
#include <exception>
#include <memory>
#include <string>

#include "core/shelf.h"
#include "core/threads.h"
#include "core/view.h"

namespace ferrule::impl::solver {

struct Analysis;
struct Matched;

// The pattern of one square matrix that has a row or more, and all that is derived from it alone.
struct Structure {
  Structure(const Context& context, PatternRef narrow);

  bool is_symmetric() const { return by_rows.indices == by_columns.indices; }

  PatternRef pattern;
  Csr<int32_t> by_rows;
  Csr<int32_t> by_columns;
  const int32_t* sources;  // For each entry by columns, its number by rows.

  Lazy<std::shared_ptr<const Analysis>> analysis;
  // The rows as they were last matched to the columns, and the structure of that matrix.
  struct LatestMatched : Shelf<std::shared_ptr<const Matched>> {
    ~LatestMatched() {
      visit([](auto& kept) { kept = nullptr; });
    }
  };
  mutable LatestMatched matched;
  // The orders of other libraries: the new place of each row and column.
  Lazy<Buffer<int64_t>> eigen_cholesky_order;
  Lazy<Buffer<int64_t>> eigen_lu_order;
  Lazy<Buffer<int64_t>> pardiso_order;
};

// Owns nothing.
struct Square : Csr<int32_t> {
  Square(const Structure& of, const double* entries)
      : Csr(of.by_rows), structure(&of), values(entries) {}

  // As an input of an op.
  View view() const {
    return View::row_major(values, DType::kFloat64, {nnz()}).with_pattern(structure->pattern.get());
  }
  double at(int64_t row, int64_t column) const {
    const int64_t entry = find(row, column);
    return entry < 0 ? 0 : values[entry];
  }

  // These call body(other index, value) for each entry of a row, or of a column.
  template <class Body>
  void for_row(int64_t i, const Body& body) const {
    for (int64_t e = indptr[i], end = indptr[i + 1]; e < end; ++e) body(indices[e], values[e]);
  }
  template <class Body>
  void for_line(bool is_row, int64_t i, const Body& body) const {
    if (is_row) return for_row(i, body);
    const Csr<int32_t>& columns = structure->by_columns;
    for (int64_t e = columns.indptr[i], end = columns.indptr[i + 1]; e < end; ++e)
      body(columns.indices[e], values[structure->sources[e]]);
  }
  // Calls body(row, column, value) for each entry, in order.
  template <class Body>
  void for_each(const Body& body) const {
    polled_for(0, rows, cycles() / static_cast<double>(rows),
               [&](int64_t i) { for_row(i, [&](int64_t j, double value) { body(i, j, value); }); });
  }
  // Calls body(first, end, worker) on ranges of rows, side by side.
  template <class Body>
  void for_ranges(const Context& context, const Body& body) const {
    parallel_ranges(threads_for(context, cycles()), rows, body);
  }
  // About what a pass over the entries takes.
  double cycles() const { return 2 * static_cast<double>(nnz() + 4 * rows); }

  const Structure* structure;
  const double* values;
};

// Whether holds(row) for each row.
template <class Holds>
bool holds_everywhere(const Context& context, const Square& a, const Holds& holds) {
  std::atomic<bool> is_so = holds(0) && holds(a.rows / 2);
  if (!is_so) return false;
  a.for_ranges(context, [&](int64_t i, int64_t end, int) {
    for (; i < end && is_so.load(std::memory_order_relaxed); ++i) {
      if (!holds(i)) is_so = false;
    }
  });
  return is_so;
}

// What is wrong with a matrix. The kernel knows what to call that in the error.
struct Unsolvable : std::exception {
  Unsolvable(std::string got, std::string wanted)
      : seen(std::move(got)), expected(std::move(wanted)) {}

  // As the error of matrix `number` in a batch of this shape.
  [[noreturn]] void raise(const Where& where, const Dims& batch, int64_t number) const;

  std::string seen;
  std::string expected;
};

[[noreturn]] inline void singular(const std::string& cause) {
  throw Unsolvable{cat("a singular matrix (", cause, ")"), "an invertible one"};
}

inline double epsilon_of(DType dtype) {
  return dtype == DType::kFloat32 ? FLT_EPSILON : DBL_EPSILON;
}

// A number in (-1, 1) that looks random, and depends on the two arguments alone.
inline double noise(int64_t row, int64_t column) {
  uint64_t bits = (static_cast<uint64_t>(row) + (static_cast<uint64_t>(column + 1) << 32)) *
                  0x9e3779b97f4a7c15U;
  bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93U;
  return (static_cast<int32_t>(bits >> 32) + 0.5) * 0x1p-31;
}

}  // namespace ferrule::impl::solver
