#include "backends/gpu/transfers.h"

#include "backends/gpu/faults.h"
#include "backends/gpu/ops/expressions.h"
#include "backends/gpu/runtimes.h"
#include "core/call.h"
#include "core/device.h"
#include "generated/conversion.h"

namespace ferrule::impl {
namespace gpu {
namespace {

int64_t bytes_of(const View& view) { return view.size() * item_bytes(view.dtype); }

void upload(const void* from, const View& to) {
  Gpu& gpu = gpu_of(to.device);
  const Address address = Gpu::Turn(gpu).claim(to.data);
  gpu.driver.upload(gpu.stream().handle, from, address, bytes_of(to));
}

void download(const View& from, void* to) {
  Gpu& gpu = gpu_of(from.device);
  const Address address = Gpu::Turn(gpu).claim(from.data);
  report_faults(gpu);
  gpu.driver.download(gpu.stream().handle, address, to, bytes_of(from));
}

bool has_layout_of(const View& view, const View& model) {
  for (int axis = 0; axis < view.rank(); ++axis) {
    if (view.shape[axis] > 1 && view.strides[axis] != model.strides[axis]) return false;
  }
  return true;
}

Array laid_out_like(const View& model, Device device) {
  Array array = Array::dense(model.dtype, model.shape, device);
  array.strides = model.strides;
  return array;
}

}  // namespace

Array sent(Device device, const void* elements, DType dtype, int64_t count) {
  Array array = Array::dense(dtype, {count}, device);
  if (count > 0) upload(elements, array);
  return array;
}

std::shared_ptr<const Array> resident(Device device, const View& view) {
  constexpr int64_t kLargestKeptBytes = 1 << 18;
  constexpr size_t kMostKept = 256;
  assert(view.distinct().has_no_gaps());
  const int64_t bytes = bytes_of(view.distinct());
  const auto send = [&] {
    return std::make_shared<Array>(sent(device, view.data, DType::kUint8, bytes));
  };
  if (bytes > kLargestKeptBytes) return send();
  Stream& stream = gpu_of(device).stream();
  const std::string key(view.as<char>(), static_cast<size_t>(bytes));
  const std::lock_guard lock(stream.mutex);
  if (const auto kept = stream.constants.find(key); kept != stream.constants.end())
    return kept->second;
  if (stream.constants.size() == kMostKept) stream.constants.clear();
  return stream.constants.emplace(key, send()).first->second;
}

}  // namespace gpu

void transfer(const Context& context, const View& from, const View& to) {
  if (from.device == to.device) return apply_into(to, context, id::kCopy, {from});
  if (to.size() == 0) return from.device.is_host() ? void() : synchronize(from.device);
  if (!gpu::has_layout_of(from, to)) {
    const Array arranged = gpu::laid_out_like(to, from.device);
    apply_into(arranged, context, id::kCopy, {from});
    return transfer(context, arranged, to);
  }
  // One element goes as a kernel's argument, which does not wait for the stream.
  if (from.device.is_host())
    return to.size() == 1 ? gpu::copy(from, to) : gpu::upload(from.data, to);
  if (to.device.is_host()) return gpu::download(from, to.data);
  // A stream is of one device, which is taken to be the source.
  const Array staged = gpu::laid_out_like(to, {});
  gpu::download(from, staged.data);
  const StreamScope own(nullptr);
  gpu::upload(staged.data, to);
}

void synchronize(Device device) {
  gpu::Gpu& gpu = gpu::gpu_of(device);
  gpu.driver.finish(gpu.stream().handle);
  report_faults(gpu);
}

}  // namespace ferrule::impl
