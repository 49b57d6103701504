// What the subcommands do once their arguments are parsed. Each prints its result, or throws.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "settings.h"

namespace ferrule::cli {

// The command line is wrong, as opposed to the files that it names.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct RunRequest {
  const ferrule_op_info* op = nullptr;
  std::vector<std::optional<std::string>> arguments;  // As typed, in the order of op->arguments.
  std::optional<std::string> output;
  Settings settings;
  bool json = false;
};

struct BenchRequest {
  std::vector<std::string> paths;
  Settings settings;
  bool json = false;
};

void run(const RunRequest& request);
// False if a file failed, which has then been reported.
bool bench(const BenchRequest& request);
void info(const std::string& path, std::optional<DType> dtype, bool json);
void list_ops();
void describe_op(const ferrule_op_info& op);

}  // namespace ferrule::cli
