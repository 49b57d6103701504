// One launch of a kernel of kernels/: its defines, then its parameters in order, then the grid.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "backends/gpu/gpu.h"

namespace ferrule::impl::gpu {

// Of the kernels' Walk and Steps, unless a launch says otherwise.
constexpr int kAxes = 6;
// How many elements a thread takes where a kernel has ITEMS: enough loads in flight to hide the
// latency of memory.
constexpr int kItems = 4;

// As dtypes.cu names it.
const char* type_name(DType dtype);
// That of a type which only moves elements of this size.
const char* bits_name(DType dtype);

class Launch {
 public:
  // The kernel's Real is double for float64, and otherwise float.
  Launch(Device device, const char* file, DType real = DType::kFloat32, int axes = kAxes);

  // For logs and profilers. It is the file's name otherwise.
  Launch& named(std::string_view name);
  Launch& define(std::string_view name, std::string_view value = "1");
  Launch& define(std::string_view name, int64_t value) {
    return define(name, std::to_string(value));
  }
  // What atomics.cu needs.
  Launch& sums(DType dtype);

  // A View is a TENSOR, which is null if it is absent or empty, and is sent if it is on the CPU. An
  // integer or a bool is a Long, a double is a Real, and a struct is itself.
  template <class... Parameter>
  Launch& add(const Parameter&... parameters) {
    (add_one(parameters), ...);
    return *this;
  }
  Launch& indices(const View& view);
  Launch& words(std::span<const int64_t> members) {
    return add_bytes(members.data(), members.size_bytes());
  }

  // It may be run again.
  void run(int64_t blocks);
  void run_threads(int64_t threads) { run(divide_up(threads, kThreads)); }

 private:
  struct Slot {
    size_t first_word;
    size_t bytes;
    int64_t item_bytes;  // Of a pointer's elements; 0 for a value.
  };

  template <class Parameter>
  void add_one(const Parameter& parameter) {
    if constexpr (std::is_base_of_v<View, Parameter>) {
      add_tensor(parameter, item_bytes(parameter.dtype));
    } else if constexpr (std::is_floating_point_v<Parameter>) {
      const auto single = static_cast<float>(parameter);
      is_double_ ? add_bytes(&parameter, sizeof parameter) : add_bytes(&single, sizeof single);
    } else if constexpr (std::is_integral_v<Parameter>) {
      const int64_t wide = parameter;
      add_bytes(&wide, sizeof wide);
    } else {
      static_assert(std::has_unique_object_representations_v<Parameter>);
      add_bytes(&parameter, sizeof parameter);
    }
  }
  void add_tensor(const View& view, int64_t unit_bytes);
  Launch& add_bytes(const void* value, size_t bytes);

  Gpu& gpu_;
  const char* file_;
  bool is_double_;
  std::string name_;
  std::string defines_;
  std::vector<int64_t> words_;
  std::vector<Slot> slots_;
  std::vector<std::shared_ptr<const Array>> residents_;
};

}  // namespace ferrule::impl::gpu
