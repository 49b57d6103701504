#include "arguments.h"

#include <numeric>
#include <sstream>

#include "commands.h"
#include "io/from_chars.h"

namespace ferrule::cli {
namespace {

template <class T>
std::optional<T> number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  T value{};
  const auto [end, error] = impl::from_chars(text.data(), text.data() + text.size(), value);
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

bool takes_pairs(const ferrule_argument_info& attribute) {
  return std::string_view(attribute.type).find("pairs") != std::string_view::npos;
}

// 1,2,3,4 or (1, 2), (3, 4), which may be in parentheses itself.
std::optional<std::vector<int64_t>> pairs(std::string text) {
  std::erase(text, ' ');
  if (text.starts_with("((") && text.ends_with(')')) text = text.substr(1, text.size() - 2);
  if (text.find("),") == std::string::npos) return numbers<int64_t>(text);
  std::vector<int64_t> values;
  for (size_t start = 0, end = 0; start < text.size(); start = end + 2) {
    end = std::min(text.find("),", start), text.size() - 1);
    const auto pair = numbers<int64_t>(text.substr(start, end + 1 - start));
    if (text[start] != '(' || !pair || pair->size() != 2) return std::nullopt;
    values.insert(values.end(), pair->begin(), pair->end());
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
  if (text == "None" && has_flag(attribute, FERRULE_ARGUMENT_OPTIONAL)) return None();
  const std::string_view type = attribute.type;
  if (type == "device") return text;
  if (type == "number" && number<int64_t>(text)) return number<int64_t>(text);
  // The type of a list begins with its length if that is fixed.
  const auto length = number<size_t>(type.substr(0, type.find(' ')));
  const auto list = [&](const auto& values) -> std::optional<Attribute> {
    if (!values || values->size() != length.value_or(values->size())) return std::nullopt;
    return *values;
  };
  const bool has_words = attribute.kind == FERRULE_KIND_CHOICE;
  const std::string words = (has_words ? "| " : "") + std::string(type) + " |";
  if (words.find("| " + text + " |") != std::string::npos) return text;
  switch (attribute.kind) {
    case FERRULE_KIND_INT:
      return number<int64_t>(text);
    case FERRULE_KIND_FLOAT:
      return number<double>(text);
    case FERRULE_KIND_BOOL:
      return truth(text);
    case FERRULE_KIND_INTS:
      return list(takes_pairs(attribute) ? pairs(text) : numbers<int64_t>(text));
    case FERRULE_KIND_FLOATS:
      return list(numbers<double>(text));
    default:
      return std::nullopt;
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

// How many letters must be inserted, deleted or replaced (Levenshtein).
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t best =
          std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

}  // namespace

std::vector<const ferrule_op_info*> all_ops() {
  std::vector<const ferrule_op_info*> ops;
  while (const ferrule_op_info* op = ferrule_op_at(ops.size())) ops.push_back(op);
  std::ranges::sort(ops, {}, [](const ferrule_op_info* op) { return std::string_view(op->name); });
  return ops;
}

const ferrule_op_info& op_named(const std::string& name) {
  std::string similar;
  for (const ferrule_op_info* op : all_ops()) {
    if (name == op->name) return *op;
    const bool is_part =
        name.size() > 2 && std::string_view(op->name).find(name) != std::string_view::npos;
    if (is_part || edit_distance(name, op->name) <= 1 + name.size() / 6) {
      similar.append(similar.empty() ? "; did you mean " : " or ").append(op->name);
    }
  }
  throw UsageError("unknown op '" + name + "'" +
                   (similar.empty() ? "; 'ferrule ops' lists them" : similar + "?"));
}

std::string option_name(const ferrule_argument_info& attribute) {
  std::string name = std::string("--") + attribute.name;
  std::ranges::replace(name, '_', '-');
  return name;
}

std::string explanation(const ferrule_argument_info& argument) {
  std::string text = argument.type;
  if (text == "device") {
    text = "a device such as cpu, cuda or opencl:1";
  } else if (argument.kind == FERRULE_KIND_INTS || argument.kind == FERRULE_KIND_FLOATS) {
    text += takes_pairs(argument) ? ", with commas between" : " with commas between";
  }
  if (argument.kind == FERRULE_KIND_TENSOR) {
    if (!has_flag(argument, FERRULE_ARGUMENT_OPTIONAL)) return text;
    return text + (is_option(argument) ? "; optional" : ", or None");
  }
  if (argument.default_value != nullptr) text.append("; default ").append(argument.default_value);
  return text;
}

std::string example(const ferrule_op_info& op) {
  std::string line = std::string("ferrule run ") + op.name;
  for (const ferrule_argument_info& argument : arguments_of(op)) {
    if (argument.default_value != nullptr) continue;
    if (has_flag(argument, FERRULE_ARGUMENT_LIST)) {
      line += " a.npy b.npy";
    } else if (argument.kind == FERRULE_KIND_TENSOR) {
      const bool sparse = std::string_view(argument.type).starts_with("sparse");
      line.append(" ").append(argument.name).append(sparse ? ".mtx" : ".npy");
    } else {
      line.append(" ").append(option_name(argument)).append(" ").append(example_value(argument));
    }
  }
  return line;
}

Attribute parse_attribute(const ferrule_argument_info& attribute, const std::string& text) {
  if (std::optional<Attribute> value = value_of(attribute, text)) return std::move(*value);
  throw UsageError(option_name(attribute) + ": got '" + text + "', expected " +
                   explanation(attribute));
}

std::optional<Tensor> parse_number(const ferrule_argument_info& input, const std::string& text) {
  const std::optional<double> real = number<double>(text);
  if (!real) return std::nullopt;
  if (!has_flag(input, FERRULE_ARGUMENT_NUMBER)) {
    throw UsageError(std::string("input '") + input.name + "': got the number " + text +
                     ", expected a file");
  }
  const std::optional<int64_t> integer = number<int64_t>(text);
  return integer ? Tensor::number(*integer) : Tensor::number(*real);
}

}  // namespace ferrule::cli
