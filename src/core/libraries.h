// Shared libraries at run time.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ferrule::impl {

// A library that is never unloaded, since its threads may outlive any use of it.
class Library {
 public:
  Library() = default;
  // Loads a file by its absolute path, or by a name that the system's loader knows, with local
  // scope and all symbols bound. If that fails, the library is false and error() says why.
  explicit Library(const std::filesystem::path& file);
  // The same for files that use one another's symbols, which are sought in their order. Linux only.
  static Library group(const std::vector<std::filesystem::path>& files);

  explicit operator bool() const { return handle_ != nullptr; }
  const std::string& error() const { return error_; }

  // Of the library or of those that it needs; null if there is none.
  void* symbol(const char* name) const;
  template <class Function>
  bool find(const std::string& name, Function*& function) const {
    function = reinterpret_cast<Function*>(symbol(name.c_str()));
    return function != nullptr;
  }

 private:
  void* handle_ = nullptr;
  std::string error_;
};

// The definition that comes before a locally loaded library's own; null if there is none.
void* global_symbol(const char* name);

// The real paths of all libraries in the process, of the one that holds an address, and of this
// one.
std::vector<std::filesystem::path> loaded_libraries();
std::filesystem::path library_holding(const void* address);
std::filesystem::path own_library();
const void* own_header();  // The start of its file, in memory.

// Why the file is no whole library for this processor, or an empty string. The loader itself can
// crash on a file that is cut short.
std::string why_unloadable(const std::filesystem::path& file);
// The part of that which knows the system's format.
std::string why_misshapen(std::istream& stream, uintmax_t size);

}  // namespace ferrule::impl
