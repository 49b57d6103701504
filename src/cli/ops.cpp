// ferrule ops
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

}  // namespace

void list_ops() {
  for (size_t i = 0; const ferrule_op_info* op = ferrule_op_at(i); ++i) {
    std::cout << signature(*op) << "  [" << backends_of(*op) << "]\n    " << op->summary << '\n';
  }
}

void describe_op(const ferrule_op_info& op) {
  std::cout << signature(op) << '\n' << op.summary << "\n\n";
  for (const ferrule_argument_info& argument : arguments_of(op)) {
    const bool is_input = argument.kind == FERRULE_KIND_TENSOR;
    std::cout << "  " << std::left << std::setw(25)
              << (is_input ? argument.name : option_name(argument)) << ' ' << explanation(argument)
              << '\n';
  }
  std::cout << "\nGradient: " << (op.differentiable != 0 ? "yes" : "no")
            << "\nBack ends: " << backends_of(op) << "\nExample: " << example(op) << '\n';
}

}  // namespace ferrule::cli
