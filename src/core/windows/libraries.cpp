#include "core/libraries.h"

#include <windows.h>
// It needs that first.
#include <psapi.h>

#include <istream>

namespace ferrule::impl {
namespace {

namespace fs = std::filesystem;

HMODULE module_holding(const void* address) {
  HMODULE module = nullptr;
  GetModuleHandleExW(
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
      static_cast<LPCWSTR>(address), &module);
  return module;
}

fs::path path_of(HMODULE module) {
  constexpr DWORD kLongest = 32768;
  std::wstring name(kLongest, L'\0');
  name.resize(module == nullptr ? 0 : GetModuleFileNameW(module, name.data(), kLongest));
  return name;
}

template <class T>
T read_at(std::istream& stream, std::streamoff offset) {
  T value{};
  stream.seekg(offset).read(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

const char kOwnByte = 0;

}  // namespace

// What a file needs is sought beside it. Nothing is sought in the working directory, and a failure
// opens no dialog.
Library::Library(const fs::path& file) {
  DWORD mode = 0;
  SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
  handle_ = LoadLibraryExW(fs::path(file).make_preferred().c_str(), nullptr,
                           LOAD_LIBRARY_SEARCH_DEFAULT_DIRS |
                               (file.is_absolute() ? LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR : 0));
  if (handle_ == nullptr)
    error_ =
        file.string() + ": " + std::system_category().message(static_cast<int>(GetLastError()));
  SetThreadErrorMode(mode, nullptr);
}

void* Library::symbol(const char* name) const {
  if (handle_ == nullptr) return nullptr;
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
}

void* global_symbol(const char* /*name*/) { return nullptr; }  // Each import names its DLL.

const void* own_header() { return module_holding(&kOwnByte); }
fs::path library_holding(const void* address) { return path_of(module_holding(address)); }
fs::path own_library() { return library_holding(&kOwnByte); }

std::vector<fs::path> loaded_libraries() {
  constexpr size_t kMost = 4096;
  std::vector<HMODULE> modules(kMost);
  DWORD bytes = 0;
  K32EnumProcessModules(GetCurrentProcess(), modules.data(), kMost * sizeof(HMODULE), &bytes);
  std::vector<fs::path> paths;
  for (size_t i = 1; i < std::min<size_t>(kMost, bytes / sizeof(HMODULE));
       ++i)  // The first is the program.
    paths.push_back(path_of(modules[i]));
  return paths;
}

// The loader itself notices a file that is cut short.
std::string why_misshapen(std::istream& stream, uintmax_t /*size*/) {
  const auto stub = read_at<IMAGE_DOS_HEADER>(stream, 0);
  const auto header = read_at<IMAGE_NT_HEADERS>(stream, stub.e_lfanew);
  if (!stream || header.Signature != IMAGE_NT_SIGNATURE) return "it is not a library";
  const auto* own = static_cast<const IMAGE_DOS_HEADER*>(own_header());
  const auto* own_headers =
      reinterpret_cast<const IMAGE_NT_HEADERS*>(reinterpret_cast<const char*>(own) + own->e_lfanew);
  return header.FileHeader.Machine == own_headers->FileHeader.Machine
             ? ""
             : "it is for another architecture";
}

}  // namespace ferrule::impl
