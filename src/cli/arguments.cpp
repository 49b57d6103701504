#include "arguments.h"

#include <charconv>
#include <sstream>

#include "commands.h"

namespace ferrule::cli {
namespace {

template <class T>
std::optional<T> number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value)
                                                                  : std::nullopt;
}

// 3,4 or, as the defaults are shown, (3, 4).
template <class T>
std::optional<std::vector<T>> numbers(std::string text) {
  if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
  std::vector<T> values;
  std::istringstream items(text);
  for (std::string item; std::getline(items >> std::ws, item, ',');) {
    const std::optional<T> value = number<T>(item);
    if (!value) return std::nullopt;
    values.push_back(*value);
  }
  return values;
}

// An option without a value is a flag.
std::optional<bool> truth(const std::string& text) {
  if (text.empty() || text == "true" || text == "True" || text == "1") return true;
  if (text == "false" || text == "False" || text == "0") return false;
  return std::nullopt;
}

std::optional<Attribute> value_of(const ferrule_argument_info& attribute, const std::string& text) {
  if (attribute.default_value != nullptr && text == attribute.default_value) return Attribute();
  const std::string_view type = attribute.type;
  // The type of a list begins with its length if that is fixed.
  const auto length = number<size_t>(type.substr(0, type.find(' ')));
  const auto list = [&](const auto& values) -> std::optional<Attribute> {
    if (!values || values->size() != length.value_or(values->size())) return std::nullopt;
    return *values;
  };
  switch (attribute.kind) {
    case FERRULE_KIND_INT:
      return number<int64_t>(text);
    case FERRULE_KIND_FLOAT:
      return number<double>(text);
    case FERRULE_KIND_BOOL:
      return truth(text);
    case FERRULE_KIND_INTS:
      return list(numbers<int64_t>(text));
    case FERRULE_KIND_FLOATS:
      return list(numbers<double>(text));
    default:
      const std::string choices = "| " + std::string(type) + " |";
      if (choices.find("| " + text + " |") == std::string::npos) return std::nullopt;
      return text;
  }
}

std::string example_value(const ferrule_argument_info& attribute) {
  const std::string type = attribute.type;
  switch (attribute.kind) {
    case FERRULE_KIND_INT:
      return "1";
    case FERRULE_KIND_FLOAT:
      return "0.5";
    case FERRULE_KIND_BOOL:
      return "true";
    case FERRULE_KIND_CHOICE:
      return type.substr(0, type.find(' '));
    default:
      return "3,4";
  }
}

}  // namespace

const ferrule_op_info& op_named(const std::string& name) {
  std::string known;
  for (size_t i = 0; const ferrule_op_info* op = ferrule_op_at(i); ++i) {
    if (name == op->name) return *op;
    known.append(i == 0 ? "" : ", ").append(op->name);
  }
  throw UsageError("unknown op '" + name + "', expected one of " + known);
}

std::string option_name(const ferrule_argument_info& attribute) {
  std::string name = std::string("--") + attribute.name;
  std::ranges::replace(name, '_', '-');
  return name;
}

std::string explanation(const ferrule_argument_info& argument) {
  std::string text = argument.type;
  if (argument.kind == FERRULE_KIND_INTS || argument.kind == FERRULE_KIND_FLOATS) {
    text += " with commas between";
  }
  if (argument.default_value != nullptr) text.append("; default ").append(argument.default_value);
  return text;
}

std::string example(const ferrule_op_info& op) {
  std::string line = std::string("ferrule run ") + op.name;
  for (const ferrule_argument_info& argument : arguments_of(op)) {
    if (argument.default_value != nullptr) continue;
    if (argument.kind == FERRULE_KIND_TENSOR) {
      const bool sparse = std::string_view(argument.type).starts_with("sparse");
      line.append(" ").append(argument.name).append(sparse ? ".mtx" : ".npy");
    } else {
      line.append(" ").append(option_name(argument)).append(" ").append(example_value(argument));
    }
  }
  return line + " -o result.mtx";
}

Attribute parse_attribute(const ferrule_argument_info& attribute, const std::string& text) {
  if (std::optional<Attribute> value = value_of(attribute, text)) return std::move(*value);
  throw UsageError(option_name(attribute) + ": got '" + text + "', expected " +
                   explanation(attribute));
}

std::optional<Tensor> parse_number(const ferrule_argument_info& input, const std::string& text) {
  const std::optional<double> real = number<double>(text);
  if (!real) return std::nullopt;
  if ((input.flags & FERRULE_ARGUMENT_NUMBER) == 0) {
    throw UsageError(std::string("input '") + input.name + "': got the number " + text +
                     ", expected a file");
  }
  const std::optional<int64_t> integer = number<int64_t>(text);
  return integer ? Tensor::number(*integer) : Tensor::number(*real);
}

}  // namespace ferrule::cli
