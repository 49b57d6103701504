// The arguments of an op on the command line, by the op table alone.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "ferrule/call.hpp"

namespace ferrule::cli {

inline std::span<const ferrule_argument_info> arguments_of(const ferrule_op_info& op) {
  return {op.arguments, static_cast<size_t>(op.input_count + op.attribute_count)};
}

// A usage error if there is none.
const ferrule_op_info& op_named(const std::string& name);

// Such as --ignore-index.
std::string option_name(const ferrule_argument_info& attribute);
// Its type and its default.
std::string explanation(const ferrule_argument_info& argument);
// A command line that gives the op what it requires.
std::string example(const ferrule_op_info& op);

Attribute parse_attribute(const ferrule_argument_info& attribute, const std::string& text);
// Nothing unless the text is a number, which no file's name is: those have an extension.
std::optional<Tensor> parse_number(const ferrule_argument_info& input, const std::string& text);

}  // namespace ferrule::cli
