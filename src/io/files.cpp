#include "io/files.h"

#include <filesystem>

#include "core/platform.h"
#include "io/matrix_market.h"
#include "io/npy.h"
#include "io/text.h"

namespace ferrule::impl {
namespace {

enum class Format : uint8_t { kMatrixMarket, kCompressedMatrixMarket, kNpy };

Format format_of(std::string_view path) {
  const std::string name = lower_case(path);
  if (name.ends_with(".mtx")) return Format::kMatrixMarket;
  if (name.ends_with(".mtx.gz")) return Format::kCompressedMatrixMarket;
  if (name.ends_with(".npy")) return Format::kNpy;
  malformed("unknown extension, expected a name that ends in .mtx, .mtx.gz or .npy");
}

// The path on one line, and short enough to leave room in a message for the cause.
std::string shown(std::string_view path) {
  constexpr size_t kLongest = 1000;
  size_t start = path.size() - std::min(path.size(), kLongest);
  while (start > 0 && (path[start] & 0xc0) == 0x80 && start + 1 < path.size()) ++start;
  std::string text = start > 0 ? "..." : "";
  for (const char c : path.substr(start)) text += static_cast<unsigned char>(c) < ' ' ? '?' : c;
  return text;
}

// Calls body(path, format), and names the file in its errors.
template <class Body>
auto with_file(const char* function, std::string_view name, const Body& body) {
  try {
    const std::filesystem::path path = to_path(name);
    std::error_code unknown;
    if (is_directory(path, unknown)) fail(FERRULE_IO_ERROR, "is a directory, expected a file");
    if (is_other(path, unknown)) fail(FERRULE_IO_ERROR, "is a device or a pipe, expected a file");
    return body(path, format_of(name));
  } catch (const Error& error) {
    // The boundary puts the function before these itself.
    if (error.status() == FERRULE_OUT_OF_MEMORY || error.status() == FERRULE_INTERRUPTED) {
      fail(error.status(), shown(name), ": ", error.what());
    }
    fail(error.status(), function, ": ", shown(name), ": ", error.what());
  }
}

template <class... Share>
auto read_any(const Context& context, std::string_view path, std::optional<DType> dtype,
              const Share&... share) {
  return with_file("read", path, [&](const std::filesystem::path& source, Format format) {
    InputFile file(source);
    if (format == Format::kNpy) return read_npy(file, dtype, share...);
    return read_matrix_market(with_own_kernels(context), file, dtype.value_or(DType::kFloat64),
                              share...);
  });
}

template <class Contents>
void write_any(const Context& context, std::string_view path, Contents& contents) {
  with_file("write", path, [&](const std::filesystem::path& target, Format format) {
    OutputFile file(target);
    if (format == Format::kNpy) {
      write_npy(with_own_kernels(context), file, contents);
    } else {
      write_matrix_market(context, file, contents, format == Format::kCompressedMatrixMarket);
    }
    file.commit();
  });
}

}  // namespace

Array read_file(const Context& context, std::string_view path, std::optional<DType> dtype) {
  return read_any(context, path, dtype);
}

FilePart read_file(const Context& context, std::string_view path, std::optional<DType> dtype,
                   const Fraction& share) {
  return read_any(context, path, dtype, share);
}

void write_file(const Context& context, std::string_view path, const View& tensor) {
  write_any(context, path, tensor);
}

void write_file(const Context& context, std::string_view path, RunsOfRows& runs) {
  write_any(context, path, runs);
}

}  // namespace ferrule::impl
