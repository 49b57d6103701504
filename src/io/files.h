// Reading and writing tensors in the format that a file's name gives.
#pragma once

#include <optional>
#include <string_view>

#include "core/settings.h"
#include "core/view.h"
#include "io/parts.h"

namespace ferrule::impl {

// Paths are UTF-8. Errors begin with the function and the path.
Array read_file(const Context& context, std::string_view path, std::optional<DType> dtype);
FilePart read_file(const Context& context, std::string_view path, std::optional<DType> dtype,
                   const Fraction& share);
void write_file(const Context& context, std::string_view path, const View& tensor);
void write_file(const Context& context, std::string_view path, RunsOfRows& runs);

}  // namespace ferrule::impl
