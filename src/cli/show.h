// Tensors as text for a terminal and as JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <ostream>
#include <string>

#include "ferrule/tensor.hpp"

namespace ferrule::cli {

using Json = nlohmann::ordered_json;

// A contiguous int32 or int64 vector, such as a pattern's arrays, read in place.
class Indices {
 public:
  explicit Indices(const Tensor& vector)
      : wide_(vector.dtype() == DType::kInt64 ? vector.data<const int64_t>() : nullptr),
        narrow_(vector.dtype() == DType::kInt32 ? vector.data<const int32_t>() : nullptr) {}

  int64_t operator[](int64_t i) const { return wide_ != nullptr ? wide_[i] : narrow_[i]; }

 private:
  const int64_t* wide_;
  const int32_t* narrow_;
};

// Such as [3, 4].
std::string shape_text(const Tensor& tensor);
// Such as: sparse float64 [3, 4] with 5 entries.
std::string summary(const Tensor& tensor);
// Of a large tensor, only those at the edges.
void show_elements(std::ostream& out, const Tensor& tensor);

// The members that every command gives of a tensor.
Json tensor_json(const Tensor& tensor);
void show_json(std::ostream& out, const Json& json);

}  // namespace ferrule::cli
