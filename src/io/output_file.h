// A file that appears whole or not at all.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>

namespace ferrule::impl {

// Writes beside the target under another name, and removes that file unless it is committed.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  std::filesystem::path target_;
  std::filesystem::path temporary_;  // Empty once it is committed.
  std::FILE* file_ = nullptr;
};

}  // namespace ferrule::impl
