// Threads format, and deflate, blocks of entries, which are written in order. The blocks depend on
// the tensor alone, so the file does too.
#include <charconv>
#include <vector>

#include "io/convert.h"
#include "io/gzip_writer.h"
#include "io/matrix_market.h"
#include "io/pipeline.h"
#include "io/text.h"

namespace ferrule::impl {
namespace {

constexpr int64_t kBlockEntries = 8192;
constexpr int64_t kLongestNumberBytes = 24;  // As in -2.2250738585072014e-308.
constexpr int kMostThreads = 32;

// Writes the lines of the entries in [begin, end) at `out`, and returns their end.
using Formatter = std::function<char*(int64_t begin, int64_t end, char* out)>;

// A narrower float is written as the float64 that equals it: its own shortest digits would give
// another number to whoever reads float64, which is the default here and in SciPy.
template <class T>
char* put(char* out, T value, char separator) {
  out = std::to_chars(out, out + kLongestNumberBytes, Widened<T>{value}).ptr;
  *out = separator;
  return out + 1;
}

template <class T, class Index>
Formatter sparse_formatter(const View& values, const Csr<Index>& csr, int64_t first_row) {
  return [values, csr, first_row](int64_t entry, int64_t end, char* out) {
    for (int64_t row = csr.row_of(entry); entry < end; ++entry) {
      while (entry == csr.indptr[row + 1]) ++row;
      out = put(out, first_row + row + 1, ' ');
      out = put(out, int64_t{csr.indices[entry]} + 1, ' ');
      out = put(out, values.at<T>(entry), '\n');
    }
    return out;
  };
}

Formatter sparse_formatter(const View& matrix, int64_t first_row) {
  return with_csr(*matrix.pattern, [&](const auto& csr) {
    return with_float_type(matrix.dtype,
                           [&]<class T>(T) { return sparse_formatter<T>(matrix, csr, first_row); });
  });
}

Formatter dense_formatter(const View& matrix) {
  if (is_half(matrix.dtype)) {
    return [by_columns = matrix.transposed().merged()](int64_t entry, int64_t end, char* out) {
      for (; entry < end; ++entry) {
        const bool is_float16 = by_columns.dtype == DType::kFloat16;
        out = put(out,
                  is_float16 ? to_float(by_columns.at<Float16>(entry))
                             : to_float(by_columns.at<BFloat16>(entry)),
                  '\n');
      }
      return out;
    };
  }
  return with_element_type(matrix.dtype, [&]<class T>(T) -> Formatter {
    return [by_columns = matrix.transposed().merged()](int64_t entry, int64_t end, char* out) {
      for (; entry < end; ++entry) {
        if constexpr (std::is_same_v<T, bool>) {
          out = put(out, by_columns.at<uint8_t>(entry) != 0, '\n');
        } else {
          out = put(out, by_columns.at<T>(entry), '\n');
        }
      }
      return out;
    };
  });
}

// A vector becomes a column, and a single number a 1 by 1 matrix.
View as_matrix(View tensor) {
  if (tensor.is_sparse() && tensor.logical_shape().size() > 2) {
    malformed("got a sparse batch of shape ", tensor.logical_shape(),
              ", expected one matrix; write each to a file of its own");
  }
  if (tensor.rank() > 2) {
    malformed("got shape ", tensor.shape,
              ", expected at most two axes in a Matrix Market file; write .npy instead");
  }
  while (!tensor.is_sparse() && tensor.rank() < 2) tensor = tensor.with_new_axis(tensor.rank());
  return tensor;
}

std::string header_of(const View& matrix, int64_t rows, int64_t nnz) {
  return cat("%%MatrixMarket matrix ", matrix.is_sparse() ? "coordinate " : "array ",
             is_floating(matrix.dtype) ? "real" : "integer", " general\n", rows, ' ',
             matrix.logical_shape()[1], matrix.is_sparse() ? cat(' ', nnz) : "", '\n');
}

struct Block {
  int64_t first_entry = 0;
  Buffer<char> memory;
  std::string_view text;
  DeflatedBlock deflated;
};

std::optional<GzipWriter> start(OutputFile& file, const std::string& header, bool compress) {
  std::optional<GzipWriter> gzip;
  compress ? gzip.emplace(file).write(DeflatedBlock(header)) : file.write(header);
  return gzip;
}

void write_entries(const Context& context, OutputFile& file, std::optional<GzipWriter>& gzip,
                   const View& matrix, int64_t first_row) {
  const Formatter format =
      matrix.is_sparse() ? sparse_formatter(matrix, first_row) : dense_formatter(matrix);
  const int64_t entries = matrix.size();
  const auto threads = static_cast<int>(
      std::clamp<int64_t>(entries / kBlockEntries, 1, std::min(context.threads, kMostThreads)));
  std::vector<Block> blocks(pipeline_slots(threads));
  int64_t next_entry = 0;
  const auto fetch = [&](size_t slot) {
    blocks[slot].first_entry = std::exchange(next_entry, next_entry + kBlockEntries);
    return blocks[slot].first_entry < entries;
  };
  const auto work = [&](size_t slot) {
    Block& block = blocks[slot];
    if (block.memory.size() == 0) {
      block.memory = Buffer<char>(kBlockEntries * 3 * (kLongestNumberBytes + 1));
    }
    const int64_t end = std::min(entries, block.first_entry + kBlockEntries);
    block.text = {block.memory.data(), format(block.first_entry, end, block.memory.data())};
    if (gzip) block.deflated = DeflatedBlock(block.text);
  };
  const auto deliver = [&](size_t slot) {
    gzip ? gzip->write(blocks[slot].deflated) : file.write(blocks[slot].text);
  };
  run_pipeline(threads, {fetch, work, deliver});
}

}  // namespace

void write_matrix_market(const Context& context, OutputFile& file, const View& tensor,
                         bool compress) {
  const View matrix = as_matrix(tensor);
  auto gzip = start(file, header_of(matrix, matrix.logical_shape()[0], matrix.size()), compress);
  write_entries(context, file, gzip, matrix, 0);
  if (gzip) gzip->finish();
}

void write_matrix_market(const Context& context, OutputFile& file, RunsOfRows& runs,
                         bool compress) {
  if (!runs.rows().is_sparse()) {
    fail(FERRULE_INVALID_DTYPE,
         "got dense rows, which Matrix Market would list by columns; write .npy instead");
  }
  auto gzip =
      start(file, header_of(as_matrix(runs.rows()), runs.row_count(), runs.nnz()), compress);
  do {
    write_entries(context, file, gzip, runs.rows(), runs.first_row());
  } while (runs.advance());
  if (gzip) gzip->finish();
}

}  // namespace ferrule::impl
