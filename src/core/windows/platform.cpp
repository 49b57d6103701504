#include "core/platform.h"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <mutex>
#include <set>
#include <thread>

namespace ferrule::impl {

// A process starts in one group of at most 64 CPUs, to which the mask applies.
Cpus usable_cpus() {
  DWORD_PTR own = 0;
  DWORD_PTR all = 0;
  if (GetProcessAffinityMask(GetCurrentProcess(), &own, &all) != 0 && own != all && own != 0)
    return {std::popcount(own), "the affinity mask"};
  return {static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U)),
          "the machine's CPUs"};
}

int64_t memory_limit_bytes() {
  static const int64_t limit = [] {
    MEMORYSTATUSEX status{};
    status.dwLength = sizeof status;
    const uint64_t physical = GlobalMemoryStatusEx(&status) != 0 ? status.ullTotalPhys : UINT64_MAX;
    return static_cast<int64_t>(std::min<uint64_t>(physical, PTRDIFF_MAX / 2));
  }();
  return limit;
}

int64_t addressable_memory_bytes() { return memory_limit_bytes(); }

// Large pages take a privilege.
void* map_pages(int64_t bytes) {
  return VirtualAlloc(nullptr, static_cast<size_t>(bytes), MEM_RESERVE | MEM_COMMIT,
                      PAGE_READWRITE);
}

void unmap_pages(void* pages, int64_t /*bytes*/) { VirtualFree(pages, 0, MEM_RELEASE); }

void* reserve_addresses(int64_t bytes) {
  return VirtualAlloc(nullptr, static_cast<size_t>(bytes), MEM_RESERVE, PAGE_NOACCESS);
}

// getenv has the program's code page, and misses what a host with another C runtime has set.
const char* system_variable(const char* name) {
  static std::mutex mutex;
  static auto* const seen = new std::set<std::u8string>;
  const std::filesystem::path wide_name = name;
  std::wstring value(GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0), L'\0');
  if (value.empty()) return nullptr;
  value.resize(
      GetEnvironmentVariableW(wide_name.c_str(), value.data(), static_cast<DWORD>(value.size())));
  const std::lock_guard lock(mutex);
  return reinterpret_cast<const char*>(
      seen->insert(std::filesystem::path(value).u8string()).first->c_str());
}

std::filesystem::path user_cache_folder() {
  const char* folder = system_variable("LOCALAPPDATA");
  return to_path(folder == nullptr ? "" : folder);
}

std::FILE* open_file(const std::filesystem::path& path, Opening opening) {
  const int access = opening == Opening::kRead     ? _O_RDONLY
                     : opening == Opening::kUpdate ? _O_RDWR
                                                   : _O_RDWR | _O_CREAT | _O_EXCL;
  const int descriptor =
      _wopen(path.c_str(), access | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
  if (descriptor < 0) return nullptr;
  std::FILE* file = _fdopen(descriptor, opening == Opening::kRead ? "rb" : "r+b");
  if (file == nullptr) _close(descriptor);
  return file;
}

bool flush_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }

void flush_folder(const std::filesystem::path&) {}

bool make_private_folder(const std::filesystem::path& folder) {
  std::error_code error;
  create_directories(folder, error);
  return is_directory(folder, error);
}

FileLock::FileLock(const std::filesystem::path& file) : handle_(-1) {
  for (int i = 0; i < kMostTries; ++i) {
    handle_ = reinterpret_cast<intptr_t>(CreateFileW(file.c_str(), GENERIC_WRITE, 0, nullptr,
                                                     OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
    if (handle_ != -1 || GetLastError() != ERROR_SHARING_VIOLATION) return;
    std::this_thread::sleep_for(kPause);
  }
}

FileLock::~FileLock() {
  if (handle_ != -1) CloseHandle(std::bit_cast<HANDLE>(handle_));
}

void on_fork(void (*)(), void (*)(), void (*)()) {}
bool is_forked_child() { return false; }
KeptSignals::KeptSignals() = default;

namespace {

using Start = std::pair<void* (*)(void*), void*>;

DWORD WINAPI run_thread(void* given) {
  const Start start = *std::unique_ptr<Start>(static_cast<Start*>(given));
  start.first(start.second);
  return 0;
}

}  // namespace

bool start_thread(void* (*body)(void*), void* argument) {
  // The thread outlives a FreeLibrary.
  HMODULE own = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     reinterpret_cast<LPCWSTR>(&run_thread), &own);
  auto start = std::make_unique<Start>(body, argument);
  const HANDLE thread = CreateThread(nullptr, 0, run_thread, start.get(), 0, nullptr);
  if (thread == nullptr) return false;
  start.release();  // NOLINT(bugprone-unused-return-value): the thread has it.
  CloseHandle(thread);
  return true;
}

}  // namespace ferrule::impl
