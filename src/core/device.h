// What the core and the rules need of devices. The functions are defined in src/backends/gpu.
#pragma once

#include <optional>
#include <string_view>

#include "core/settings.h"
#include "core/view.h"

namespace ferrule::impl {

// The back end that has a type of device, which is not the CPU.
constexpr std::optional<Backend> backend_of(int32_t device_type) {
  if (device_type == FERRULE_CUDA) return Backend::kCuda;
  if (device_type == FERRULE_HIP) return Backend::kHip;
  return device_type == FERRULE_OPENCL ? std::optional(Backend::kOpencl) : std::nullopt;
}

// Opens it.
Device find_device(std::string_view name);

// While it lives, this thread's work on devices goes to the caller's stream, or if that is null to
// the thread's own.
class StreamScope {
 public:
  explicit StreamScope(void* stream);
  StreamScope(const StreamScope&) = delete;
  StreamScope& operator=(const StreamScope&) = delete;
  ~StreamScope();

 private:
  void* outer_;
};

// deallocate() takes the memory back, through free_on_device, which is false of the CPU's.
void* allocate_on(Device device, int64_t bytes);
bool free_on_device(void* data) noexcept;
void trim_devices() noexcept;

// Copies a dense tensor into one of its shape and dtype that has no gaps, wherever the two are.
void transfer(const Context& context, const View& from, const View& to);
// Gives the device its copy of the indices.
void send_pattern(const Pattern& pattern, Device device);

// See ferrule_synchronize, ferrule_acquire and ferrule_adopt.
void synchronize(Device device);
void* acquire(const View& view);
void adopt(const View& view);

// check_indices, whose failure is reported at the next synchronisation.
void check_indices_later(const Where& where, const View& indices, int64_t low, int64_t high,
                         std::optional<int64_t> exempt);

}  // namespace ferrule::impl
