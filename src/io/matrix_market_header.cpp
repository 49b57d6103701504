#include "io/matrix_market_header.h"

#include <vector>

#include "io/numbers.h"

namespace ferrule::impl {
namespace {

using Field = MatrixMarketHeader::Field;
using Symmetry = MatrixMarketHeader::Symmetry;

// The row pointers of this many rows take 400 MB, which no data in the file need back.
constexpr int64_t kDefaultMaxRows = 100'000'000;
constexpr int64_t kLargestExtent = INT64_MAX / 16;

// The header's lines that are not blank.
class HeaderLines {
 public:
  HeaderLines(LineReader& reader, int64_t& line) : reader_(reader), line_(line) {}

  // The next one, without the blanks before it. Its line end follows it in memory.
  std::string_view next(const char* expected) {
    while (true) {
      ++line_;
      if (next_ == lines_.end()) {
        if (!reader_.next(lines_)) malformed("got the end of the file, expected ", expected);
        next_ = lines_.begin();
      }
      if (line_ == 1 && word_at(next_).starts_with("\xef\xbb\xbf")) next_ += 3;
      const char* start = skip_blanks(next_);
      const char* end = find_line_end(start);
      next_ = skip_line_end(end);
      if (start != end) return {start, end};
    }
  }

  void put_back_rest() { reader_.put_back({next_, lines_.end()}); }

 private:
  LineReader& reader_;
  int64_t& line_;
  Lines lines_;
  const char* next_ = lines_.end();
};

std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  for (const char* p = line.data(); !is_line_end(*p); p = skip_blanks(p)) {
    words.push_back(take_word(p));
  }
  return words;
}

Field field_named(const std::string& word) {
  // `double` and `unsigned-integer` are not in the standard, but SciPy knows them.
  if (word == "real" || word == "double") return Field::kReal;
  if (word == "integer" || word == "unsigned-integer") return Field::kInteger;
  if (word == "pattern") return Field::kPattern;
  malformed("got the field ", quote(word), ", expected real, integer or pattern");
}

Symmetry symmetry_named(const std::string& word) {
  if (word == "general") return Symmetry::kGeneral;
  // Real numbers are their own conjugates, and Julia writes the second word for them.
  if (word == "symmetric" || word == "hermitian") return Symmetry::kSymmetric;
  if (word == "skew-symmetric") return Symmetry::kSkew;
  malformed("got the symmetry ", quote(word),
            ", expected general, symmetric, skew-symmetric or hermitian");
}

MatrixMarketHeader parse_banner(std::string_view line) {
  if (line.starts_with("\xff\xfe") || line.starts_with("\xfe\xff")) {
    malformed("got UTF-16 text, expected ASCII or UTF-8");
  }
  std::vector<std::string> words;
  for (const std::string_view word : words_of(line)) words.push_back(lower_case(word));
  // A writer that passes the banner through printf leaves one percent sign.
  if (words.size() < 5 || (words[0] != "%%matrixmarket" && words[0] != "%matrixmarket")) {
    malformed("got ", quote(line),
              ", expected a banner such as '%%MatrixMarket matrix coordinate real general'");
  }
  if (words.size() > 5) malformed("got ", quote(words[5]), " after the banner's five words");
  if (words[1] != "matrix") malformed("got the object ", quote(words[1]), ", expected matrix");
  if (words[2] != "coordinate" && words[2] != "array") {
    malformed("got the format ", quote(words[2]), ", expected coordinate or array");
  }
  if (words[3] == "complex") malformed("complex values are not supported");
  const MatrixMarketHeader header{words[2] == "coordinate", field_named(words[3]),
                                  symmetry_named(words[4])};
  if (!header.coordinate && header.field == Field::kPattern) {
    malformed("got the field pattern in an array file, expected real or integer");
  }
  return header;
}

int64_t array_entries(const MatrixMarketHeader& header) {
  const Dims shape = {header.rows, header.cols};
  if (!is_valid_shape(shape))
    malformed("got shape ", shape, ", expected fewer than ", kTooManyElements, " entries");
  if (!header.is_mirrored()) return product(shape);
  return header.rows * (header.rows + (header.symmetry == Symmetry::kSkew ? -1 : 1)) / 2;
}

void parse_sizes(std::string_view line, MatrixMarketHeader& header) {
  const std::vector<std::string_view> words = words_of(line);
  if (words.size() != (header.coordinate ? 3 : 2)) {
    malformed("got ", quote(line), ", expected the size line: ",
              header.coordinate ? "rows, columns and entries" : "rows and columns");
  }
  header.rows = bounded_word(words[0], "a count of rows", 0, kLargestExtent);
  header.cols = bounded_word(words[1], "a count of columns", 0, kLargestExtent);
  if (header.is_mirrored() && header.rows != header.cols) {
    malformed("got shape ", Dims{header.rows, header.cols},
              ", expected a square matrix, as the banner gives a symmetry");
  }
  header.entries = header.coordinate
                       ? bounded_word(words[2], "a count of entries", 0, kLargestExtent)
                       : array_entries(header);
}

void check_backing(const MatrixMarketHeader& header, const InputFile& file) {
  if (header.entries > file.most_bytes() / header.shortest_entry_bytes()) {
    malformed("entries are missing: the size line gives ", header.entries, ", and a file of ",
              file.stored_bytes(), " bytes cannot hold that many");
  }
  const int64_t limit = integer_setting("FERRULE_MAX_ROWS", 0, INT64_MAX).value_or(kDefaultMaxRows);
  if (header.coordinate && header.rows > limit) {
    malformed("got ", header.rows, " rows, expected at most ", limit,
              "; set FERRULE_MAX_ROWS to raise this limit");
  }
}

}  // namespace

MatrixMarketHeader read_header(const InputFile& file, LineReader& reader, int64_t& line) {
  HeaderLines lines(reader, line);
  MatrixMarketHeader header = parse_banner(lines.next("a '%%MatrixMarket' banner"));
  std::string_view sizes = lines.next("the size line");
  while (sizes.starts_with('%')) sizes = lines.next("the size line");
  parse_sizes(sizes, header);
  check_backing(header, file);
  lines.put_back_rest();
  return header;
}

}  // namespace ferrule::impl
