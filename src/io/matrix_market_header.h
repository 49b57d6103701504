// The banner and the size line of a Matrix Market file.
#pragma once

#include <cstdint>

#include "io/line_reader.h"

namespace ferrule::impl {

struct MatrixMarketHeader {
  enum class Field : uint8_t { kReal, kInteger, kPattern };
  enum class Symmetry : uint8_t { kGeneral, kSymmetric, kSkew };

  bool coordinate = false;
  Field field = Field::kReal;
  Symmetry symmetry = Symmetry::kGeneral;
  int64_t rows = 0;
  int64_t cols = 0;
  int64_t entries = 0;  // Lines of data, so without the mirrored ones.

  bool is_mirrored() const { return symmetry != Symmetry::kGeneral; }
  bool is_all_ones() const { return field == Field::kPattern && symmetry != Symmetry::kSkew; }
  // Each number takes a digit, and a blank or a line end.
  int64_t shortest_entry_bytes() const {
    return (coordinate ? 4 : 0) + (field == Field::kPattern ? 0 : 2);
  }
};

// Refuses sizes that `file` cannot back. `line` is kept at the number of the last line looked at.
MatrixMarketHeader read_header(const InputFile& file, LineReader& reader, int64_t& line);

}  // namespace ferrule::impl
