// The bytes of a file, inflated if they are gzip.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

namespace ferrule::impl {

class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& path);

  bool is_compressed() const { return compressed_; }
  int64_t stored_bytes() const { return stored_bytes_; }
  // A bound on what read() can give in all.
  int64_t most_bytes() const;

  // Reads `bytes`, or fewer at the end or before damage. Damage fails the read that finds nothing
  // else to return, so only a result of 0 shows that the file is whole.
  int64_t read(void* data, int64_t bytes);

  // How many of the stored bytes that has taken.
  int64_t position() const;
  // In a file that is not compressed.
  void seek(int64_t position);

 private:
  std::unique_ptr<void, void (*)(void*)> file_;  // zlib's, or in a build without it a FILE.
  int64_t stored_bytes_ = 0;
  bool compressed_ = false;
};

}  // namespace ferrule::impl
