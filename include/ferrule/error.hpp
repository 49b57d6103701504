#pragma once

#include <stdexcept>
#include <string>

#include "ferrule/ferrule.h"

namespace ferrule {

class Error : public std::runtime_error {
 public:
  Error(ferrule_status status, const std::string& message)
      : std::runtime_error(message), status_(status) {}

  ferrule_status status() const noexcept { return status_; }

 private:
  ferrule_status status_;
};

namespace detail {

inline void check(ferrule_status status) {
  if (status != FERRULE_OK) throw Error(status, ferrule_last_error());
}

// A C struct that is zero but for its size.
template <class Struct>
Struct sized() {
  Struct result{};
  result.struct_size = sizeof(Struct);
  return result;
}

}  // namespace detail
}  // namespace ferrule
