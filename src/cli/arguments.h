// The arguments of an op on the command line, by the op table alone.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ferrule/call.hpp"

namespace ferrule::cli {

inline std::span<const ferrule_argument_info> arguments_of(const ferrule_op_info& op) {
  return {op.arguments, static_cast<size_t>(op.input_count + op.attribute_count)};
}

inline bool has_flag(const ferrule_argument_info& argument, uint32_t flag) {
  return (argument.flags & flag) != 0;
}

// Whether it is written with its name, as attributes are and optional inputs may be.
inline bool is_option(const ferrule_argument_info& argument) {
  return argument.kind != FERRULE_KIND_TENSOR || argument.default_value != nullptr;
}

// In alphabetical order.
std::vector<const ferrule_op_info*> all_ops();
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
