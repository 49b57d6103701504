// Blocks of lines are read or inflated in order, parsed by any thread into scratch that stays in
// its cache, and appended in order to the arrays of the result. Workspace: a few blocks for each
// thread and, for a coordinate file, its triplets.
#include <exception>
#include <iomanip>
#include <vector>

#include "core/call.h"
#include "generated/sparse.h"
#include "io/matrix_market.h"
#include "io/matrix_market_header.h"
#include "io/numbers.h"
#include "io/pipeline.h"

namespace ferrule::impl {
namespace {

using Field = MatrixMarketHeader::Field;
using Symmetry = MatrixMarketHeader::Symmetry;

// Beyond these the threads would only wait for the one that reads or inflates.
constexpr int kMostThreads = 12;
constexpr int kMostThreadsOnGzip = 3;

// A file from its size line on.
struct Body {
  InputFile& file;
  LineReader& reader;
  MatrixMarketHeader header;
  int64_t& line;  // The one that an error is about.
  int threads;
  std::optional<int64_t> share_bytes = std::nullopt;  // If the reader keeps to a share.
};

// How far the parsing of a block came.
struct Progress {
  int64_t lines = 0;
  int64_t entries = 0;
  std::exception_ptr error;  // About the line after those.
};

// Calls parse(p) on each line that is neither blank nor a comment, for at most `most` of them. It
// returns the end of what it has taken.
template <class Parse>
Progress for_each_entry(const Lines& text, const Parse& parse, int64_t most = INT64_MAX) {
  int64_t lines = 0;
  int64_t entries = 0;
  try {
    for (const char *p = text.begin(), *end = text.end(); p != end; p = skip_line_end(p), ++lines) {
      p = skip_blanks(p);
      if (*p == '%') p = find_line_end(p);
      if (is_line_end(*p)) continue;
      if (entries == most) break;
      p = skip_blanks(parse(p));
      if (!is_line_end(*p)) {
        malformed("got ", quote({p, find_line_end(p)}), " after the entry, expected nothing more");
      }
      ++entries;
    }
  } catch (const Error&) {
    return {lines, entries, std::current_exception()};
  }
  return {lines, entries, nullptr};
}

// Has each block parsed into its slot, and kept once it is known to be sound. Returns the count.
int64_t read_entries(const Body& body, const std::function<Progress(size_t, const Lines&)>& parse,
                     const std::function<void(size_t)>& keep) {
  std::vector<Lines> blocks(pipeline_slots(body.threads));
  std::vector<Progress> progress(blocks.size());
  const int64_t promised = body.header.entries;
  int64_t found = 0;
  const auto deliver = [&](size_t slot) {
    const Progress& block = progress[slot];
    if (block.entries > promised - found) {
      body.line += for_each_entry(blocks[slot], find_line_end, promised - found).lines;
      malformed("too many entries: the size line gives ", promised);
    }
    body.line += block.lines;
    if (block.error) std::rethrow_exception(block.error);
    found += block.entries;
    keep(slot);
  };
  ++body.line;
  run_pipeline(body.threads,
               {.fetch = [&](size_t slot) { return body.reader.next(blocks[slot]); },
                .work = [&](size_t slot) { progress[slot] = parse(slot, blocks[slot]); },
                .deliver = deliver});
  --body.line;
  if (found < promised && !body.share_bytes) {
    malformed("entries are missing: the file ends after ", found, " of the ", promised,
              " that the size line gives");
  }
  return found;
}

// One number of every entry, such as its row: those that are kept, and scratch for each slot.
template <class T>
class Column {
 public:
  // Starts with room for no more entries than the file has bytes, which only a very well
  // compressed one outgrows.
  Column(const Body& body, int64_t per_entry)
      : header_(body.header),
        per_entry_(per_entry),
        kept_(std::min(header_.entries, body.share_bytes.value_or(body.file.stored_bytes())) *
              per_entry),
        scratch_(pipeline_slots(body.threads)) {}

  // Has room for whatever the block holds, and for an entry that turns out to be cut short.
  T* scratch(size_t slot, const Lines& text) {
    const int64_t most = (text.size() / header_.shortest_entry_bytes() + 1) * per_entry_;
    if (scratch_[slot].size() < most) scratch_[slot] = Buffer<T>(most + most / 8);
    return scratch_[slot].data();
  }

  void keep(size_t slot, int64_t count) {
    if (size_ + count > kept_.size()) {
      Buffer<T> larger(std::min(4 * (size_ + count), header_.entries * per_entry_));
      std::copy_n(kept_.data(), size_, larger.data());
      kept_ = std::move(larger);
    }
    std::copy_n(scratch_[slot].data(), count, kept_.data() + size_);
    size_ += count;
  }

  View view() const { return View::row_major(kept_.data(), dtype_of<T>(), {size_}); }
  Array release() {
    Array array(view());
    array.memory = std::move(kept_).template retyped<std::byte>();
    return array;
  }

 private:
  const MatrixMarketHeader& header_;
  int64_t per_entry_;
  Buffer<T> kept_;
  int64_t size_ = 0;
  std::vector<Buffer<T>> scratch_;
};

template <class T>
[[gnu::always_inline]] inline T parse_value(const char*& p, Field field) {
  if (field == Field::kPattern) return T{1};
  p = skip_blanks(p);
  if constexpr (std::is_floating_point_v<T>) {
    if (field == Field::kReal) return parse_real<T>(p);
  }
  return parse_integer<T>(p);
}

// The value across the diagonal.
template <class T>
T mirrored(T value, Symmetry symmetry) {
  if (symmetry != Symmetry::kSkew) return value;
  if constexpr (!std::is_floating_point_v<T>) {
    if (std::is_signed_v<T> ? value == std::numeric_limits<T>::min() : value != T{0}) {
      cannot_hold(cat("the negative of ", int64_t{value}, " across the diagonal"), dtype_of<T>());
    }
  }
  return static_cast<T>(-Widened<T>{value});
}

template <class Index, class T>
class Triplets {
 public:
  explicit Triplets(const Body& body)
      : header_(body.header),
        rows_(body, header_.is_mirrored() ? 2 : 1),
        cols_(body, header_.is_mirrored() ? 2 : 1),
        values_(body, header_.is_all_ones()   ? 0
                      : header_.is_mirrored() ? 2
                                              : 1),
        tallies_(pipeline_slots(body.threads)) {}

  // A mirrored entry follows its original at once. A triangle that is sorted by rows or by columns
  // then gives each row its columns in order.
  Progress parse(size_t slot, const Lines& text) {
    Index* const rows = rows_.scratch(slot, text);
    Index* const cols = cols_.scratch(slot, text);
    T* const values = values_.scratch(slot, text);
    const bool has_values = !header_.is_all_ones();
    Tally tally;
    const auto add = [&](int64_t row, int64_t col, T value) {
      rows[tally.count] = static_cast<Index>(row);
      cols[tally.count] = static_cast<Index>(col);
      if (has_values) values[tally.count] = value;
      ++tally.count;
    };
    Progress progress = for_each_entry(text, [&, header = header_](const char* p) {
      const int64_t row = parse_index(p, "a row index", header.rows);
      p = skip_blanks(p);
      const int64_t col = parse_index(p, "a column index", header.cols);
      const T value = parse_value<T>(p, header.field);
      add(row, col, value);
      if (header.is_mirrored() && row != col) {
        add(col, row, mirrored(value, header.symmetry));
        tally.triangles |= row > col ? kLower : kUpper;
      } else if (header.symmetry == Symmetry::kSkew && value != 0) {
        malformed("got ", T{value}, " on the diagonal of a skew-symmetric matrix, expected 0");
      }
      return p;
    });
    tallies_[slot] = tally;
    return progress;
  }

  void keep(size_t slot) {
    rows_.keep(slot, tallies_[slot].count);
    cols_.keep(slot, tallies_[slot].count);
    if (!header_.is_all_ones()) values_.keep(slot, tallies_[slot].count);
    triangles_ |= tallies_[slot].triangles;
  }

  void move_to(const Context& context, FilePart& part) {
    part.values = header_.is_all_ones() ? copy_of(context, all_values()) : values_.release();
    part.rows = rows_.release();
    part.cols = cols_.release();
    part.triangles = triangles_;
  }

  Array to_csr(const Context& context) const {
    const Dims shape = {header_.rows, header_.cols};
    const View values = all_values();
    Array matrix =
        apply(context, id::kCooToCsr, {rows_.view(), cols_.view(), values}, CooToCsrParams{shape});
    // Most likely the whole matrix is listed, and every value off the diagonal would double.
    if (triangles_ == (kLower | kUpper) && matrix.size() < values.size()) {
      malformed(
          "the file repeats entries and has some on both sides of the diagonal, expected one "
          "triangle; if it lists the whole matrix, its banner should say general");
    }
    return matrix;
  }

 private:
  static constexpr int kLower = 1;
  static constexpr int kUpper = 2;

  struct Tally {
    int64_t count = 0;
    int triangles = 0;
  };

  View all_values() const {
    static constexpr T kOne = 1;
    if (!header_.is_all_ones()) return values_.view();
    return View::row_major(&kOne, dtype_of<T>(), {}).broadcast_to(rows_.view().shape);
  }

  const MatrixMarketHeader& header_;
  Column<Index> rows_;
  Column<Index> cols_;
  Column<T> values_;
  std::vector<Tally> tallies_;
  int triangles_ = 0;
};

// Calls use(triplets, count of entries).
template <class Use>
void read_coordinates(const Body& body, DType dtype, const Use& use) {
  if (!is_single_or_double(dtype)) {
    fail(FERRULE_INVALID_DTYPE, "got dtype ", dtype,
         " for a coordinate file, expected float32 or float64, which a sparse matrix has");
  }
  const bool wide = needs_wide_indices({body.header.rows, body.header.cols}, 0);
  with_index_type(wide, [&]<class Index>(Index) {
    with_float_type(dtype, [&]<class T>(T) {
      Triplets<Index, T> triplets(body);
      const auto parse = [&](size_t slot, const Lines& text) { return triplets.parse(slot, text); };
      use(triplets, read_entries(body, parse, [&](size_t slot) { triplets.keep(slot); }));
    });
  });
}

// The square matrix of a lower triangle that is packed by columns.
template <class T>
Array unpack_triangle(const T* packed, int64_t order, Symmetry symmetry) {
  Array matrix = Array::dense(dtype_of<T>(), {order, order});
  T* const elements = matrix.as<T>();
  for (int64_t col = 0; col < order; ++col) {
    elements[col * order + col] = symmetry == Symmetry::kSkew ? T{0} : *packed++;
    for (int64_t row = col + 1; row < order; ++row, ++packed) {
      elements[col * order + row] = *packed;
      elements[row * order + col] = mirrored(*packed, symmetry);
    }
  }
  return matrix;
}

template <class T>
Array read_values(const Body& body) {
  const MatrixMarketHeader& header = body.header;
  Column<T> values(body, 1);
  std::vector<int64_t> counts(pipeline_slots(body.threads));
  const auto parse = [&](size_t slot, const Lines& text) {
    T* next = values.scratch(slot, text);
    Progress progress = for_each_entry(text, [&](const char* p) {
      *next = parse_value<T>(p, header.field);
      mirrored(*next++, header.symmetry);  // It fails here, where the line is known.
      return p;
    });
    counts[slot] = progress.entries;
    return progress;
  };
  read_entries(body, parse, [&](size_t slot) { values.keep(slot, counts[slot]); });
  return values.release();
}

template <class T>
Array read_array(const Body& body) {
  const MatrixMarketHeader& header = body.header;
  Array packed = read_values<T>(body);
  Array matrix(View::row_major(packed.data, packed.dtype, {header.cols, header.rows}));
  if (header.is_mirrored()) {
    matrix = unpack_triangle(packed.as<T>(), header.rows, header.symmetry);
  } else {
    matrix.memory = std::move(packed.memory);
  }
  static_cast<View&>(matrix) = matrix.transposed();
  return matrix;
}

// A matrix of float64 or int64, which lies by columns, in a 16-bit dtype.
Array narrowed(const View& wide, DType dtype) {
  Array matrix = Array::dense(dtype, wide.transposed().shape);
  const auto convert_from = [&]<class Wide>(Wide) {
    const int64_t done = convert_all(wide.as<const Wide>(), wide.size(), dtype, matrix.data);
    if (done == wide.size()) return;
    cannot_hold(cat(std::setprecision(17), wide.as<const Wide>()[done], " in row ",
                    done % wide.shape[0] + 1, " and column ", done / wide.shape[0] + 1),
                dtype);
  };
  is_floating(wide.dtype) ? convert_from(double{}) : convert_from(int64_t{});
  static_cast<View&>(matrix) = matrix.transposed();
  return matrix;
}

int threads_to_read(const Context& context, const InputFile& file) {
  const int64_t blocks =
      file.stored_bytes() * (file.is_compressed() ? 3 : 1) / LineReader::kBlockBytes;
  const int most =
      std::min(context.threads, file.is_compressed() ? kMostThreadsOnGzip : kMostThreads);
  return static_cast<int>(std::clamp<int64_t>(blocks, 1, most));
}

// Damaged gzip data inflates to nonsense before its checksum is reached. Reading on, for a bounded
// time, finds that cause.
std::string cause_of(const Error& error, InputFile& file) {
  constexpr int64_t kMostBlocks = 512;
  if (!file.is_compressed()) return error.what();
  const Buffer<char> block(LineReader::kBlockBytes);
  try {
    for (int64_t i = 0; i < kMostBlocks && file.read(block.data(), block.size()) > 0;) ++i;
  } catch (const Error& damage) {
    return damage.what();
  }
  return error.what();
}

// Calls use(body), and names the line in its errors.
template <class Use>
void with_body(const Context& context, InputFile& file, const Use& use) {
  LineReader reader(file);
  int64_t line = 0;
  try {
    use(Body{file, reader, read_header(file, reader, line), line, threads_to_read(context, file)});
  } catch (const Error& error) {
    if (error.status() != FERRULE_INVALID_ARGUMENT) throw;
    malformed("line ", line + reader.skipped_lines(), ": ", cause_of(error, file));
  }
}

}  // namespace

Array read_matrix_market(const Context& context, InputFile& file, DType dtype) {
  Array matrix;
  with_body(context, file, [&](const Body& body) {
    if (body.header.coordinate) {
      return read_coordinates(
          body, dtype, [&](const auto& triplets, int64_t) { matrix = triplets.to_csr(context); });
    }
    const DType wide = body.header.field == Field::kReal ? DType::kFloat64 : DType::kInt64;
    matrix = with_element_type(is_half(dtype) ? wide : dtype,
                               [&]<class T>(T) { return read_array<T>(body); });
  });
  if (is_half(dtype)) return narrowed(matrix, dtype);
  return matrix;
}

FilePart read_matrix_market(const Context& context, InputFile& file, DType dtype,
                            const Fraction& share) {
  if (!is_single_or_double(dtype)) {
    fail(FERRULE_INVALID_DTYPE, "got dtype ", dtype,
         " for a share of Matrix Market, expected float32 or float64");
  }
  FilePart part;
  with_body(context, file, [&](Body body) {
    const MatrixMarketHeader& header = body.header;
    body.share_bytes = body.reader.keep_to(share);
    part.row_count = header.rows;
    part.col_count = header.cols;
    part.promised_entries = header.entries;
    part.symmetry = !header.is_mirrored() ? 0 : header.symmetry == Symmetry::kSkew ? -1 : 1;
    if (header.coordinate) {
      return read_coordinates(body, dtype, [&](auto& triplets, int64_t entries) {
        triplets.move_to(context, part);
        part.entries = entries;
      });
    }
    part.values = with_float_type(dtype, [&]<class T>(T) { return read_values<T>(body); });
    part.entries = part.values.size();
  });
  return part;
}

}  // namespace ferrule::impl
