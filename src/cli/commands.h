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
  // The words typed for each of op->arguments: none if it was left out, and several for a list.
  std::vector<std::vector<std::string>> arguments;
  std::vector<std::string> outputs;
  Settings settings;
  bool json = false;
};

struct BenchRequest {
  std::vector<std::string> paths;
  Settings settings;
  bool json = false;
};

struct LinkRequest {
  std::string target;  // A triple of Rust's, or empty for the host.
  std::string linking = "dynamic";
  std::string integers = "lp64";
  std::string threading = "sequential";
  std::string format = "cc";
  std::optional<std::string> root;
};

void link_mkl(const LinkRequest& request);
void run(const RunRequest& request);
// False if a file failed, which has then been reported.
bool bench(const BenchRequest& request);
// False if a back end that was found failed its check.
bool doctor(bool json);
void info(const std::string& path, std::optional<DType> dtype, bool json);
void list_ops();
void describe_op(const ferrule_op_info& op);

}  // namespace ferrule::cli
