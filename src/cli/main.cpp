// The command line's grammar, and the exit status.
#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>
#include <map>

#include "arguments.h"
#include "commands.h"

namespace ferrule::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

void set_examples(CLI::App& command, std::initializer_list<std::string> lines) {
  std::string text = lines.size() == 1 ? "Example:" : "Examples:";
  for (const std::string& line : lines) text += "\n  " + line;
  command.footer(text);
}

void add_dtype(CLI::App& command, std::optional<DType>& dtype,
               const std::vector<DType>& choices = {DType::kFloat16, DType::kBFloat16,
                                                    DType::kFloat32, DType::kFloat64, DType::kInt32,
                                                    DType::kInt64, DType::kUint8, DType::kBool}) {
  std::map<std::string, DType> named;
  for (const DType each : choices) named[dtype_name(each)] = each;
  command
      .add_option_function<std::string>(
          "--dtype", [&dtype, named](const std::string& name) { dtype = named.at(name); },
          "Read values as this (default: float64, or a .npy file's own)")
      ->check(CLI::IsMember(named))
      ->type_name("NAME");
}

void add_settings(CLI::App& command, Settings& settings) {
  // An op's own attribute of this name comes first.
  if (command.get_option_no_throw("--dtype") == nullptr) add_dtype(command, settings.dtype);
  command
      .add_option_function<std::string>(
          "--backend", [&](const std::string& name) { settings.backend = name; },
          "Run on this back end, or fail")
      ->type_name("NAME");
  command.add_option("--threads", settings.threads, "Use at most this many threads")
      ->check(CLI::Range(1, 1024).description(""))
      ->type_name("N");
}

void add_run_options(CLI::App& command, RunRequest& request) {
  command.add_option("-o,--output")
      ->description("Write the result to this .mtx, .mtx.gz or .npy file; repeat it for several")
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->type_name("FILE");
  add_settings(command, request.settings);
  command.add_flag("--json", request.json, "Print what ran, and for how long, as JSON");
}

CLI::Option* add_argument(CLI::App& command, const ferrule_argument_info& argument) {
  std::string names = argument.name;
  if (is_option(argument)) {
    const std::string dashed = option_name(argument);
    names = dashed == "--" + names ? dashed : dashed + ",--" + names;
    if (argument.kind == FERRULE_KIND_TENSOR) names.append(",").append(argument.name);
  }
  CLI::Option* option = command.add_option(names)->description(explanation(argument));
  option->type_name(argument.kind == FERRULE_KIND_TENSOR ? "FILE" : "VALUE");
  if (argument.kind == FERRULE_KIND_BOOL) option->expected(0, 1);
  if (has_flag(argument, FERRULE_ARGUMENT_LIST)) option->expected(1, -1)->allow_extra_args();
  return option->required(argument.default_value == nullptr);
}

void add_op(CLI::App& parent, const ferrule_op_info& op, RunRequest& request) {
  CLI::App& command = *parent.add_subcommand(op.name, op.summary)->group("Ops");
  set_examples(command, {example(op)});
  std::vector<const CLI::Option*> options;
  for (const ferrule_argument_info& argument : arguments_of(op)) {
    options.push_back(add_argument(command, argument));
  }
  add_run_options(command, request);
  command.callback([&op, &request, &command, &parent, options] {
    request.op = &op;
    for (const CLI::Option* option : options) request.arguments.push_back(option->results());
    for (const CLI::App* level : {&parent, &command}) {
      for (const std::string& path : level->get_option("-o")->results())
        request.outputs.push_back(path);
    }
  });
}

// Of the many ops, only the first that is named among `words` gets a subcommand.
void add_run(CLI::App& app, RunRequest& request, std::span<char*> words) {
  CLI::App& command =
      *app.add_subcommand("run", "Run an op on files: run OP INPUT... [--ATTRIBUTE VALUE]...");
  set_examples(command, {"ferrule run matmul a.mtx.gz b.mtx.gz -o c.mtx --json",
                         "ferrule run dropout x.npy --p 0.5 --seed 1 -o y.npy",
                         "ferrule run dropout --help", "ferrule ops"});
  add_run_options(command, request);
  const std::vector<const ferrule_op_info*> ops = all_ops();
  for (const std::string_view word : words) {
    const auto op = std::ranges::find(ops, word, &ferrule_op_info::name);
    if (op == ops.end()) continue;
    add_op(command, **op, request);
    break;
  }
  // Keeps what it does not know, so that a misspelt op can be named. The ops must not inherit this.
  command.prefix_command();
  command.callback([&command, &request] {
    const std::vector<std::string> unknown = command.remaining();
    if (!unknown.empty()) {
      if (request.op == nullptr && !unknown[0].starts_with('-')) op_named(unknown[0]);
      throw UsageError("got '" + unknown[0] + "', expected the op first and then its arguments");
    }
    if (request.op == nullptr) throw UsageError("run needs an op; 'ferrule ops' lists them");
    run(request);
  });
}

struct InfoRequest {
  std::string path;
  std::optional<DType> dtype;
  bool json = false;
};

void add_info(CLI::App& app, InfoRequest& request) {
  CLI::App& command =
      *app.add_subcommand("info", "Show a file's shape, entries, dtype and pattern");
  set_examples(command, {"ferrule info web.mtx.gz"});
  command.add_option("file", request.path, "A .mtx, .mtx.gz or .npy file")
      ->required()
      ->type_name("FILE");
  add_dtype(command, request.dtype);
  command.add_flag("--json", request.json, "Print the same as JSON");
  command.callback([&request] { info(request.path, request.dtype, request.json); });
}

void add_ops(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("ops", "List the ops, or describe one");
  set_examples(command, {"ferrule ops", "ferrule ops matmul"});
  const CLI::Option* name = command.add_option("op")->description("An op's name");
  command.callback(
      [name] { name->count() == 0 ? list_ops() : describe_op(op_named(name->results().back())); });
}

void add_bench(CLI::App& app, BenchRequest& request, int& status) {
  CLI::App& command =
      *app.add_subcommand("bench", "Time the main ops on each back end, side by side");
  set_examples(command, {"ferrule bench", "ferrule bench web.mtx.gz --dtype float32 --json"});
  command
      .add_option("files", request.paths,
                  "Sparse matrices (default: two built-in ones, and dense work)")
      ->type_name("FILE");
  add_dtype(command, request.settings.dtype, {DType::kFloat32, DType::kFloat64});
  add_settings(command, request.settings);
  command.add_flag("--json", request.json, "Print the same as JSON");
  command.callback([&request, &status] { status = bench(request) ? 0 : kFailed; });
}

void add_doctor(CLI::App& app, int& status) {
  CLI::App& command =
      *app.add_subcommand("doctor", "Show the CPU, the threads, and each back end or its cure");
  set_examples(command, {"ferrule doctor", "ferrule doctor --json"});
  const CLI::Option* json = command.add_flag("--json")->description("Print the same as JSON");
  command.callback([json, &status] { status = doctor(json->count() > 0) ? 0 : kFailed; });
}

void add_link(CLI::App& app, LinkRequest& request) {
  CLI::App& parent = *app.add_subcommand("link", "Print the flags that link a library: link mkl");
  CLI::App& command = *parent.add_subcommand("mkl", "Intel's MKL, for any project");
  for (CLI::App* level : {&parent, &command}) {
    set_examples(*level,
                 {"eval \"cc main.c $(ferrule link mkl --threading gomp)\"",
                  "ferrule link mkl --target x86_64-apple-darwin --linking static --format cargo"});
  }
  command.add_option("--target", request.target, "As Rust names it (default: this machine)")
      ->type_name("TRIPLE");
  const auto add_choice = [&](const char* name, std::string& value,
                              const std::vector<std::string>& choices) {
    command.add_option(name, value, "Default: " + value)
        ->check(CLI::IsMember(choices))
        ->type_name("NAME");
  };
  add_choice("--linking", request.linking, {"static", "dynamic"});
  add_choice("--interface", request.integers, {"lp64", "ilp64"});
  add_choice("--threading", request.threading, {"sequential", "iomp", "gomp", "tbb"});
  add_choice("--format", request.format, {"cc", "cmake", "cargo"});
  command.add_option("--root", request.root, "A oneAPI root, an MKL root or a conda prefix")
      ->type_name("DIR");
  parent.callback([&request, &command] {
    if (!command.parsed()) throw UsageError("link needs a library, and knows only mkl");
    link_mkl(request);
  });
}

int complain(const char* message, int status) {
  std::cerr << "ferrule: " << message << (status == kWrongUsage ? "\nSee --help.\n" : "\n");
  return status;
}

int parse_and_run(int argc, char** argv) {
  CLI::App app("Dense and sparse tensor operations on Matrix Market and .npy files.", "ferrule");
  set_examples(app, {"ferrule run matmul a.mtx b.mtx -o c.mtx", "ferrule info c.mtx"});
  app.set_version_flag("--version", std::string("ferrule ") + ferrule_version());
  app.require_subcommand(0, 1);
  RunRequest run_request;
  InfoRequest info_request;
  BenchRequest bench_request;
  LinkRequest link_request;
  int status = 0;
  add_run(app, run_request, {argv + std::min(argc, 1), argv + argc});
  add_info(app, info_request);
  add_ops(app);
  add_bench(app, bench_request, status);
  add_doctor(app, status);
  add_link(app, link_request);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  if (!app.get_subcommands().empty()) return status;
  std::cerr << app.help();
  return kWrongUsage;
}

}  // namespace
}  // namespace ferrule::cli

int main(int argc, char** argv) {
  using namespace ferrule::cli;  // NOLINT(google-build-using-namespace)
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);  // A write past `ulimit -f` then fails, and is cleaned up.
#endif
  try {
    const int status = parse_and_run(argc, argv);
    return std::cout.flush() ? status : complain("cannot write to standard output", kFailed);
  } catch (const UsageError& error) {
    return complain(error.what(), kWrongUsage);
  } catch (const std::bad_alloc&) {
    return complain("out of memory", kFailed);
  } catch (const std::exception& error) {
    return complain(error.what(), kFailed);
  }
}
