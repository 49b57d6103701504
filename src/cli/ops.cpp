// ferrule ops
#include <cstring>
#include <iomanip>
#include <iostream>

#include "arguments.h"
#include "commands.h"

namespace ferrule::cli {
namespace {

std::string signature(const ferrule_op_info& op) {
  std::string list;
  for (const ferrule_argument_info& argument : arguments_of(op)) {
    list.append(list.empty() ? "" : ", ").append(argument.name);
    if (argument.default_value != nullptr) list.append("=").append(argument.default_value);
  }
  return op.name + ("(" + list + ")");
}

std::string backends_of(const ferrule_op_info& op) {
  std::string list;
  for (const std::string& name : backends(op.id))
    list.append(list.empty() ? "" : ", ").append(name);
  return list.empty() ? "none here" : list;
}

// Breaks the text after spaces, into lines that start with `indent` but for the first.
std::string wrapped(const std::string& text, const std::string& indent) {
  constexpr size_t kColumns = 100;
  std::string lines;
  size_t line_start = 0;
  for (size_t start = 0, end = 0; start < text.size(); start = end) {
    end = std::min(text.find(' ', text.find_first_not_of(' ', start)), text.size());
    if (start > 0 && lines.size() - line_start + end - start > kColumns) {
      line_start = lines.size() + 1;
      lines.append("\n").append(indent);
      start = text.find_first_not_of(' ', start);
    }
    lines.append(text, start, end - start);
  }
  return lines + '\n';
}

}  // namespace

void list_ops() {
  for (const ferrule_op_info* op : all_ops()) {
    std::cout << wrapped(signature(*op) + "  [" + backends_of(*op) + "]",
                         std::string(std::strlen(op->name) + 1, ' '))
              << wrapped(std::string("    ") + op->summary, "    ");
  }
}

void describe_op(const ferrule_op_info& op) {
  std::cout << wrapped(signature(op), "    ") << wrapped(op.summary, "") << '\n';
  for (const ferrule_argument_info& argument : arguments_of(op)) {
    std::cout << "  " << std::left << std::setw(25)
              << (is_option(argument) ? option_name(argument) : argument.name) << ' '
              << explanation(argument) << '\n';
  }
  std::cout << "\nGradient: " << (op.differentiable != 0 ? "yes" : "no")
            << "\nBack ends: " << backends_of(op) << "\nExample: " << example(op) << '\n';
}

}  // namespace ferrule::cli
