// Matrix Market (.mtx, .mtx.gz) and NumPy (.npy) files.
#pragma once

#include <filesystem>
#include <optional>

#include "ferrule/tensor.hpp"

namespace ferrule {

// A coordinate file gives a sparse matrix; array and .npy files give dense tensors. Without a
// dtype, Matrix Market gives float64 and .npy the file's own.
inline Tensor read(const std::filesystem::path& path, std::optional<DType> dtype = std::nullopt) {
  auto result = detail::sized<ferrule_tensor>();
  detail::check(ferrule_read(nullptr, reinterpret_cast<const char*>(path.u8string().c_str()),
                             dtype ? static_cast<int32_t>(*dtype) : FERRULE_NO_DTYPE, &result));
  return Tensor::adopt(result);
}

// Replaces the file whole or not at all.
inline void write(const std::filesystem::path& path, const Tensor& tensor) {
  detail::check(ferrule_write(nullptr, reinterpret_cast<const char*>(path.u8string().c_str()),
                              &tensor.descriptor()));
}

}  // namespace ferrule
