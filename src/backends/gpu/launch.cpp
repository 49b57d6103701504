#include "backends/gpu/launch.h"

#include <cstring>

#include "backends/gpu/programs.h"
#include "backends/gpu/runtimes.h"
#include "backends/gpu/transfers.h"

namespace ferrule::impl::gpu {

const char* type_name(DType dtype) {
  // In the order of kDTypeTraits.
  constexpr std::array kNames = {"f32", "f64", "i64", "i32", "b8", "bf16", "f16", "u8"};
  return kNames[static_cast<size_t>(&traits_of(dtype) - kDTypeTraits)];
}

const char* bits_name(DType dtype) {
  if (item_bytes(dtype) <= 2) return is_half(dtype) ? "u16" : "u8";
  return item_bytes(dtype) == 4 ? "i32" : "i64";
}

Launch::Launch(Device device, const char* file, DType real, int axes)
    : gpu_(gpu_of(device)), file_(file), is_double_(real == DType::kFloat64), name_(file) {
  defines_.reserve(512);
  words_.reserve(128);
  slots_.reserve(32);
  define("REAL_BITS", is_double_ ? 64 : 32).define("AXES", axes).define("ITEMS", kItems);
  add(0);  // first_block.
}

Launch& Launch::named(std::string_view name) {
  name_.append("_").append(name);
  return *this;
}

Launch& Launch::define(std::string_view name, std::string_view value) {
  defines_.append("#define ").append(name).append(" ").append(value).append("\n");
  return *this;
}

Launch& Launch::sums(DType dtype) {
  return define("SUMMED", type_name(dtype))
      .define("SUMMED_BITS", 8 * item_bytes(dtype))
      .define("SUMS_FLOATS", is_floating(dtype) ? 1 : 0);
}

Launch& Launch::add_bytes(const void* value, size_t bytes) {
  slots_.push_back({words_.size(), bytes, 0});
  words_.resize(words_.size() + (bytes + 7) / 8);
  std::memcpy(&words_[slots_.back().first_word], value, bytes);
  return *this;
}

void Launch::add_tensor(const View& view, int64_t unit_bytes) {
  const void* data = view.is_absent() || view.size() == 0 ? nullptr : view.data;
  if (data != nullptr && view.device.is_host())
    data = residents_.emplace_back(resident(gpu_.device, view))->data;
  add_bytes(static_cast<const void*>(&data), sizeof data).slots_.back().item_bytes = unit_bytes;
  add(0);  // Its start.
}

Launch& Launch::indices(const View& view) {
  add_tensor(view, sizeof(int32_t));
  return add(view.dtype == DType::kInt64);
}

void Launch::run(int64_t blocks) {
  // HIP counts a grid's threads in 32 bits.
  constexpr int64_t kMostBlocks = int64_t{1} << 22;
  if (blocks == 0) return;
  // No runtime has a function or a keyword that begins like this.
  void* kernel = gpu_.kernel(
      name_ + defines_, [&] { return make_kernel(gpu_, file_, "ferrule_" + name_, defines_); });
  std::vector<int64_t> words = words_;
  std::vector<Argument> arguments;
  arguments.reserve(slots_.size());
  Gpu::Turn turn(gpu_);
  for (const Slot& slot : slots_) {
    int64_t* value = &words[slot.first_word];
    arguments.push_back({value, slot.bytes});
    if (slot.item_bytes == 0) continue;
    const void* data = nullptr;
    std::memcpy(static_cast<void*>(&data), value, sizeof data);
    const Address address = turn.claim(data);
    std::memcpy(value, static_cast<const void*>(&address.buffer), sizeof address.buffer);
    value[1] = address.offset_bytes / slot.item_bytes;
  }
  for (int64_t& first = words[0]; first < blocks; first += kMostBlocks)
    gpu_.driver.launch(turn.stream.handle, kernel, std::min(blocks - first, kMostBlocks),
                       arguments);
  turn.note_work();
}

}  // namespace ferrule::impl::gpu
