// Files in parts, for tensors that no one process holds.
#pragma once

#include <functional>
#include <optional>

#include "core/view.h"

namespace ferrule::impl {

// From begin / total to end / total of something.
struct Fraction {
  int64_t first_of(int64_t count) const;
  int64_t end_of(int64_t count) const;

  int64_t begin;
  int64_t end;
  int64_t total;
};

// See ferrule_file_part.
struct FilePart {
  Array values;
  std::optional<Array> rows;
  std::optional<Array> cols;
  int64_t row_count = 0;
  int64_t col_count = -1;
  int64_t entries = -1;
  int64_t promised_entries = -1;
  int symmetry = 0;
  int triangles = 0;
};

// A tensor that arrives in runs of rows, which must fit together and add up to what was promised.
class RunsOfRows {
 public:
  // `next` gives nothing after the last run.
  RunsOfRows(int64_t row_count, int64_t nnz, std::function<std::optional<View>()> next);

  int64_t row_count() const { return row_count_; }
  int64_t nnz() const { return nnz_; }
  // The current run, and where it starts.
  const View& rows() const { return rows_; }
  int64_t first_row() const { return first_row_; }
  // False after the last.
  bool advance();

 private:
  void take(const View& rows);

  int64_t row_count_;
  int64_t nnz_;
  std::function<std::optional<View>()> next_;
  View rows_;
  Dims shape_;  // Of the current run, whose pattern may be gone.
  int64_t first_row_ = 0;
  int64_t entries_ = 0;
};

}  // namespace ferrule::impl
