// The options that `run` and `bench` share.
#pragma once

#include <optional>
#include <string>

#include "ferrule/tensor.hpp"

namespace ferrule::cli {

struct Settings {
  std::optional<DType> dtype;
  std::optional<std::string> backend;
  int threads = 0;
};

// For the whole process, so that reading and writing keep to the threads too. Fails unless the back
// end, if one is named, is usable here and has the op (any op, for 0).
void apply(const Settings& settings, uint32_t op);

}  // namespace ferrule::cli
