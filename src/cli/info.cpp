// ferrule info
#include <cmath>
#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>

#include "commands.h"
#include "ferrule/files.hpp"
#include "show.h"
#include "system.h"

namespace ferrule::cli {
namespace {

struct RowLengths {
  int64_t min = 0;
  double mean = 0;
  int64_t max = 0;
  int64_t empty = 0;
};

RowLengths row_lengths(const Tensor& matrix) {
  const int64_t rows = matrix.dim(0);
  if (rows == 0) return {};
  const Indices indptr(matrix.indptr());
  RowLengths lengths{INT64_MAX, static_cast<double>(matrix.nnz()) / static_cast<double>(rows)};
  for (int64_t row = 0; row < rows; ++row) {
    const int64_t length = indptr[row + 1] - indptr[row];
    lengths.min = std::min(lengths.min, length);
    lengths.max = std::max(lengths.max, length);
    lengths.empty += length == 0 ? 1 : 0;
  }
  return lengths;
}

// Lines of characters that each stand for a block of the matrix, darker for more entries.
std::vector<std::string> picture(const Tensor& matrix) {
  constexpr int64_t kMostLines = 32;
  constexpr int64_t kMostCharacters = 64;  // A character is about half as wide as it is high.
  constexpr std::string_view kShades = " .:+*#";
  const int64_t rows = matrix.dim(0);
  const int64_t cols = matrix.dim(1);
  if (rows == 0 || cols == 0) return {};
  const int64_t block_rows = (rows - 1) / kMostLines + 1;
  const int64_t block_cols = (cols - 1) / kMostCharacters + 1;
  const int64_t width = (cols - 1) / block_cols + 1;
  std::vector<int64_t> counts(static_cast<size_t>(((rows - 1) / block_rows + 1) * width));
  const Indices indptr(matrix.indptr());
  const Indices indices(matrix.indices());
  for (int64_t row = 0; row < rows; ++row) {
    for (int64_t entry = indptr[row]; entry < indptr[row + 1]; ++entry) {
      ++counts[static_cast<size_t>(row / block_rows * width + indices[entry] / block_cols)];
    }
  }
  // By the square root, so that a full diagonal does not wash out the rest.
  const auto fullest = static_cast<double>(std::max<int64_t>(std::ranges::max(counts), 1));
  std::vector<std::string> lines;
  for (const int64_t count : counts) {
    if (lines.empty() || std::ssize(lines.back()) == width) lines.emplace_back();
    const double darkness = std::sqrt(static_cast<double>(count) / fullest);
    lines.back() += kShades[static_cast<size_t>(std::ceil(darkness * (kShades.size() - 1)))];
  }
  return lines;
}

Json info_json(const std::string& path, const Tensor& tensor) {
  Json json = {{"file", path}};
  json.update(tensor_json(tensor));
  if (!tensor.is_sparse()) return json;
  const RowLengths lengths = row_lengths(tensor);
  json["index_dtype"] = dtype_name(tensor.indices().dtype());
  json["row_lengths"] = {
      {"min", lengths.min}, {"mean", lengths.mean}, {"max", lengths.max}, {"empty", lengths.empty}};
  json["picture"] = picture(tensor);
  return json;
}

void show_pattern(const Tensor& matrix) {
  const RowLengths lengths = row_lengths(matrix);
  std::cout << "row lengths     min " << lengths.min << ", mean " << std::fixed
            << std::setprecision(1) << lengths.mean << ", max " << lengths.max << "; "
            << lengths.empty << " empty\n";
  const std::vector<std::string> lines = picture(matrix);
  if (lines.empty()) return;
  const std::string edge = std::string("+").append(lines[0].size(), '-').append("+\n");
  std::cout << edge;
  for (const std::string& line : lines) std::cout << '|' << line << "|\n";
  std::cout << edge;
}

}  // namespace

void info(const std::string& path, std::optional<DType> dtype, bool json) {
  const Tensor tensor = read(to_path(path), dtype);
  if (json) return show_json(std::cout, info_json(path, tensor));
  std::cout << "shape           " << shape_text(tensor)
            << (tensor.is_sparse() ? ", sparse\n" : ", dense\n") << "stored entries  "
            << tensor.size() << '\n'
            << "dtype           " << dtype_name(tensor.dtype()) << '\n';
  tensor.is_sparse() ? show_pattern(tensor) : show_elements(std::cout, tensor);
}

}  // namespace ferrule::cli
