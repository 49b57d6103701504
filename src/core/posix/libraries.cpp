#include "core/libraries.h"

#include <dlfcn.h>

#include <cstring>
#include <fstream>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#else
#include <link.h>
#endif

namespace ferrule::impl {
namespace {

namespace fs = std::filesystem;

fs::path real(const fs::path& path) {
  std::error_code error;
  const fs::path resolved = fs::canonical(path, error);
  return error ? path : resolved;
}

Dl_info info_of(const void* address) {
  Dl_info info{};
  return dladdr(address, &info) == 0 ? Dl_info{"", nullptr, nullptr, nullptr} : info;
}

const char kOwnByte = 0;

}  // namespace

Library::Library(const fs::path& file) : handle_(dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) error_ = dlerror();  // NOLINT(concurrency-mt-unsafe): it is per thread.
}

void* Library::symbol(const char* name) const {
  return handle_ == nullptr ? nullptr : dlsym(handle_, name);
}

// RTLD_DEFAULT would also search what this library was itself loaded with.
void* global_symbol(const char* name) { return dlsym(dlopen(nullptr, RTLD_NOW), name); }

const void* own_header() { return info_of(&kOwnByte).dli_fbase; }

fs::path library_holding(const void* address) { return real(info_of(address).dli_fname); }

#ifdef __APPLE__
std::vector<fs::path> loaded_libraries() {
  std::vector<fs::path> paths;
  for (uint32_t i = 0; const char* name = _dyld_get_image_name(i); ++i) paths.push_back(real(name));
  return paths;
}

fs::path own_library() { return library_holding(&kOwnByte); }

// Apple's loader checks all of this.
std::string why_misshapen(std::istream&, uintmax_t) { return ""; }
#else
std::vector<fs::path> loaded_libraries() {
  std::vector<fs::path> paths;
  dl_iterate_phdr(
      [](dl_phdr_info* info, size_t, void* list) {
        if (info->dlpi_name[0] != 0)
          static_cast<decltype(&paths)>(list)->push_back(info->dlpi_name);
        return 0;
      },
      &paths);
  for (fs::path& path : paths) path = real(path);
  return paths;
}

// The loader's name for it may be relative to a working directory that has changed since.
fs::path own_library() {
  const fs::path name = info_of(&kOwnByte).dli_fname;
  if (name.is_absolute()) return real(name);
  const auto address = reinterpret_cast<uintptr_t>(&kOwnByte);
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    if (address < std::stoull(line.substr(line.find('-') + 1), nullptr, 16))
      return line.substr(std::min(line.find('/'), line.size()));
  }
  return {};
}

std::string why_misshapen(std::istream& stream, uintmax_t size) {
  ElfW(Ehdr) header{};
  stream.read(reinterpret_cast<char*>(&header), sizeof header);
  if (!stream || std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) return "it is not a library";
  const auto& own = *static_cast<const ElfW(Ehdr)*>(own_header());
  if (header.e_ident[EI_CLASS] != own.e_ident[EI_CLASS] || header.e_machine != own.e_machine)
    return "it is for another architecture";
  stream.seekg(static_cast<std::streamoff>(header.e_phoff));
  for (int i = 0; i < header.e_phnum; ++i) {
    ElfW(Phdr) segment{};
    stream.read(reinterpret_cast<char*>(&segment), sizeof segment);
    if (!stream || segment.p_offset + segment.p_filesz > size) return "it is cut short";
  }
  return "";
}
#endif

}  // namespace ferrule::impl
