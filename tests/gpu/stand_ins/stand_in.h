// A stand-in for a GPU's library has the maker's declarations, keeps its memory on the CPU, and
// runs no kernel. It shows what Ferrule asks for and how it takes failure, and never a result.
//
//   STAND_IN_LOG      a file that gets a line for each call of interest
//   STAND_IN_FAILS    the name of a function that fails
//   STAND_IN_BAD_INDEX  an index that each check on the device is to have found out of range
#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <mutex>
#include <string>
#include <string_view>

namespace stand_in {

constexpr size_t kMemoryBytes = size_t{4} << 30;

inline std::string setting(const char* name, const char* otherwise = "") {
  const char* value = std::getenv(name);
  return value == nullptr ? otherwise : value;
}

inline bool fails(std::string_view function) { return setting("STAND_IN_FAILS") == function; }

template <class... Word>
void note(const Word&... words) {
  if (setting("STAND_IN_LOG").empty()) return;
  std::ofstream file(setting("STAND_IN_LOG"), std::ios::app);
  ((file << words << ' '), ...) << '\n';
}

inline uintptr_t number(const void* handle) { return reinterpret_cast<uintptr_t>(handle); }

// From 1000, so that no test's own number is taken.
template <class Handle>
Handle new_handle() {
  static std::mutex mutex;
  static uintptr_t next = 1000;
  const std::lock_guard lock(mutex);
  return reinterpret_cast<Handle>(next++);  // NOLINT(performance-no-int-to-ptr)
}

// Pages of zeros, which are never given back.
inline void* allocate(size_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return pages == MAP_FAILED ? nullptr : pages;
}

// A kernel clears the record of a bad index, so here that would hold anything.
inline void download(void* to, const void* from, size_t bytes) {
  constexpr size_t kRecordBytes = 32;
  if (bytes == kRecordBytes && !setting("STAND_IN_BAD_INDEX").empty()) {
    const int64_t record[] = {1, std::stoll(setting("STAND_IN_BAD_INDEX")), 0, 1};
    std::memcpy(to, record, bytes);
  } else if (bytes != kRecordBytes || setting("FERRULE_TEST_ONLY_COMPILE").empty()) {
    std::memcpy(to, from, bytes);
  } else {
    std::memset(to, 0, bytes);
  }
}

inline bool is_elf(const void* image) {
  return std::string_view(static_cast<const char*>(image)).starts_with("\177ELF");
}

}  // namespace stand_in
