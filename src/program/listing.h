#pragma once

#include <span>
#include <string>

#include "program/program.h"

namespace ferrule::impl::program {

// A line for each step, with who runs it and, unless `seconds` is empty, its time; then the memory.
std::string listing_of(const Program& program, std::span<const double> seconds);

}  // namespace ferrule::impl::program
