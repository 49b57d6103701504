// What the subcommands do once their arguments are parsed. Each prints its result, or throws.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "ferrule/tensor.hpp"

namespace ferrule::cli {

// The command line is wrong, as opposed to the files that it names.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct RunRequest {
  const ferrule_op_info* op = nullptr;
  std::vector<std::optional<std::string>> arguments;  // As typed, in the order of op->arguments.
  std::optional<std::string> output;
  std::optional<DType> dtype;
  std::optional<std::string> backend;
  int threads = 0;
  bool json = false;
};

void run(const RunRequest& request);
void info(const std::string& path, std::optional<DType> dtype, bool json);
void list_ops();
void describe_op(const ferrule_op_info& op);

}  // namespace ferrule::cli
