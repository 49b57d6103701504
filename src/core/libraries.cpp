#include "core/libraries.h"

#include <fstream>

namespace ferrule::impl {

std::string why_unloadable(const std::filesystem::path& file) {
  std::error_code error;
  const uintmax_t size = file_size(file, error);
  if (error == std::errc::no_such_file_or_directory) return "it is missing";
  if (error) return "it cannot be read (" + error.message() + ")";
  std::ifstream stream(file, std::ios::binary);
  return stream ? why_misshapen(stream, size) : "it cannot be read";
}

}  // namespace ferrule::impl
