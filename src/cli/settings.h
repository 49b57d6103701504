// The options that `run` and `bench` share.
#pragma once

#include <optional>
#include <string>

#include "ferrule/call.hpp"

namespace ferrule::cli {

struct Settings {
  std::optional<DType> dtype;
  std::optional<std::string> backend;
  int threads = 0;
};

// For the whole process, so that reading and writing keep to the threads too. Fails unless the back
// end, if one is named, is usable here and has the op (any op, for 0).
void apply(const Settings& settings, uint32_t op);

// Where the tensors must be for the first back end in a list: on the CPU, unless that is a
// usable GPU that has the op.
Device device_for(const std::string& backends, uint32_t op = 0);
// The call with all but its plain numbers moved there.
Call moved(const Call& call, Device device);

}  // namespace ferrule::cli
