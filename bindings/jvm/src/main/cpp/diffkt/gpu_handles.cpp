#include "diffkt/gpu_handles.h"

#include <atomic>
#include <mutex>
#include <unordered_map>

namespace ferrule::diffkt_gpu {
namespace {

using Entries = std::unordered_map<jlong, Held>;

struct Table {
  std::mutex mutex;
  Entries entries;
  jlong last = 0;

  // Requires the lock.
  Entries::iterator find(const char* argument, jlong handle) {
    const auto found = entries.find(handle);
    if (found == entries.end())
      refuse(argument, "got " + std::to_string(handle) + ", which is no handle or was deleted");
    return found;
  }
};

Table& table() {
  static auto* const only = new Table;  // The finalizer thread may outlive the destructors.
  return *only;
}

std::atomic<int64_t> live_bytes{0};

struct Counter {
  explicit Counter(Tensor allocated)
      : tensor(std::move(allocated)), bytes(tensor.descriptor().buffer_bytes) {
    live_bytes += bytes;
  }
  Counter(const Counter&) = delete;
  Counter& operator=(const Counter&) = delete;
  ~Counter() { live_bytes -= bytes; }

  Tensor tensor;
  int64_t bytes;
};

Device choose_device() {
  constexpr const char* kRuntimes[] = {"cuda", "hip", "opencl"};
  const std::string listed = default_context().backends;
  // This library has settings of its own, and a strict choice for the CPU is not meant for it.
  set_default_context({.strict = false});
  const auto place = [&](const char* name) { return listed.find(name); };
  const char* named = *std::ranges::min_element(kRuntimes, {}, place);
  if (place(named) != std::string::npos) return Device::named(named);
  std::string reasons = "no device is usable";
  for (const char* name : kRuntimes) {
    if (ferrule_check_backend(name, 0) == FERRULE_OK) return Device::named(name);
    reasons.append("\n").append(ferrule_last_error());
  }
  throw Error(FERRULE_DECLINED, reasons);
}

}  // namespace

Device device() {
  static const Device chosen = choose_device();
  return chosen;
}

Tensor counted(const Tensor& tensor) {
  return Tensor(tensor.descriptor(), std::make_shared<Counter>(tensor));
}

int64_t allocated_bytes() { return live_bytes; }

std::vector<jlong> add_handles(std::initializer_list<Held> items) {
  std::vector<jlong> handles;
  Entries added;
  Table& all = table();
  const std::lock_guard lock(all.mutex);
  for (const Held& item : items) added.emplace(handles.emplace_back(++all.last), item);
  all.entries.merge(added);
  return handles;
}

Held held_by(const char* argument, jlong handle) {
  const std::lock_guard lock(table().mutex);
  return table().find(argument, handle)->second;
}

void delete_handle(jlong handle) {
  const std::lock_guard lock(table().mutex);
  table().entries.erase(table().find("handle", handle));
}

void refuse(const char* argument, const std::string& problem) {
  throw Error(FERRULE_INVALID_ARGUMENT, std::string("argument '") + argument + "': " + problem);
}

}  // namespace ferrule::diffkt_gpu
