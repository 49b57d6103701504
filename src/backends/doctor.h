#pragma once

#include <string>

namespace ferrule::impl {

// The JSON of ferrule_doctor, which docs/backends.md describes.
std::string doctor_report();

}  // namespace ferrule::impl
