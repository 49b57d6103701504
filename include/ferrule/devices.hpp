// Moving tensors to a GPU and back. An op runs where its tensors are.
//
//   Tensor y = to_host(relu(to_device(x, "cuda")));
#pragma once

#include <string>

#include "ferrule/context.hpp"
#include "ferrule/tensor.hpp"

namespace ferrule {

// A copy of a dense or sparse tensor; the tensor itself if it is there already.
inline Tensor to_device(const Tensor& tensor, Device device, const Context& context = {}) {
  if (tensor.device() == device) return tensor;
  auto result = detail::sized<ferrule_tensor>();
  const ferrule_context settings = context.descriptor();
  detail::check(ferrule_transfer(&settings, &tensor.descriptor(), device.type, device.id, &result));
  return Tensor::adopt(result);
}

inline Tensor to_device(const Tensor& tensor, const std::string& device,
                        const Context& context = {}) {
  return to_device(tensor, Device::named(device), context);
}

inline Tensor to_host(const Tensor& tensor, const Context& context = {}) {
  return to_device(tensor, Device(), context);
}

// Waits for the work that is queued on the context's stream, and reports an index out of range.
inline void synchronize(Device device, const Context& context = {}) {
  const ferrule_context settings = context.descriptor();
  detail::check(ferrule_synchronize(&settings, device.type, device.id));
}

}  // namespace ferrule
