// ferrule run
#include <cerrno>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>

#include "arguments.h"
#include "commands.h"
#include "ferrule/devices.hpp"
#include "ferrule/files.hpp"
#include "progress.h"
#include "show.h"
#include "system.h"

namespace ferrule::cli {
namespace {

bool has_extension(std::string name, std::string_view extension) {
  for (char& c : name) c = std::tolower(c, std::locale::classic());
  return name.ends_with(extension);
}

bool is_matrix_market(const std::string& name) {
  return has_extension(name, ".mtx") || has_extension(name, ".mtx.gz");
}

// What write() would refuse whatever the result is, found before the work.
void check_output(const std::string& name) {
  const auto refuse = [&](const std::string& cause) {
    throw std::runtime_error("cannot write " + name + ": " + cause);
  };
  if (std::filesystem::is_directory(to_path(name))) refuse("is a directory, expected a file");
  if (!is_matrix_market(name) && !has_extension(name, ".npy")) {
    refuse("unknown extension, expected a name that ends in .mtx, .mtx.gz or .npy");
  }
  const auto place = std::filesystem::exists(to_path(name))
                         ? to_path(name)
                         : std::filesystem::absolute(to_path(name)).parent_path() / ".";
  if (!may_write(place)) refuse(std::generic_category().message(errno));
}

// What write() would refuse of this result, found before an earlier result is written.
void check_format(const std::string& name, const Tensor& result) {
  const bool fits = is_matrix_market(name)
                        ? result.rank() <= 2
                        : !result.is_sparse() && result.dtype() != DType::kBFloat16;
  if (fits) return;
  throw std::runtime_error(
      "cannot write " + name + ": its format cannot hold " + summary(result) +
      (is_matrix_market(name) ? "; write .npy instead" : "; write .mtx instead"));
}

// Matrix Market has no vectors, so they come as one column or one row.
Tensor as_vector(const Tensor& matrix) {
  return matrix.is_sparse() || std::ranges::min(matrix.shape()) > 1 ? matrix : matrix.reshape({-1});
}

// Class numbers keep their dtype. In Matrix Market, only the shape tells them from values.
Tensor load_labels(const std::string& path, std::optional<DType> dtype, const Tensor& scores) {
  const Tensor labels = read(to_path(path));
  if (is_matrix_market(path) && labels.shape() != scores.shape()) {
    const Tensor numbers = as_vector(read(to_path(path), DType::kInt64));
    return scores.rank() == 1 && numbers.size() == 1 ? numbers.reshape({}) : numbers;
  }
  return is_floating(labels.dtype()) && dtype && dtype != labels.dtype()
             ? read(to_path(path), dtype)
             : labels;
}

// `first` is the op's first input, unless this is.
Tensor load(const ferrule_argument_info& input, const std::string& text, std::optional<DType> dtype,
            const Tensor& first) {
  if (text == "None" && has_flag(input, FERRULE_ARGUMENT_OPTIONAL)) return {};
  if (const std::optional<Tensor> number = parse_number(input, text)) return *number;
  const std::string_view type = input.type;
  if (type.find("labels") != std::string_view::npos && first)
    return load_labels(text, dtype, first);
  const bool is_mask = type.starts_with("bool");
  if (!is_mask && !type.starts_with("int32 or int64")) return read(to_path(text), dtype);
  // Indices and masks are not values: they keep their dtype where the file has one.
  if (!is_matrix_market(text)) return read(to_path(text));
  const Tensor matrix = read(to_path(text), is_mask ? DType::kBool : DType::kInt64);
  // A mask for a sparse matrix has an element for each entry; others broadcast as they are.
  return is_mask && first && first.is_sparse() ? as_vector(matrix) : matrix;
}

std::vector<Attribute> attributes_of(const RunRequest& request) {
  std::vector<Attribute> attributes;
  for (auto i = static_cast<size_t>(request.op->input_count); i < request.arguments.size(); ++i) {
    const std::vector<std::string>& words = request.arguments[i];
    attributes.push_back(words.empty() ? Attribute()
                                       : parse_attribute(request.op->arguments[i], words.back()));
  }
  return attributes;
}

std::vector<Tensor> inputs_of(const RunRequest& request) {
  std::vector<Tensor> inputs;
  for (size_t i = 0; i < static_cast<size_t>(request.op->input_count); ++i) {
    if (request.arguments[i].empty()) inputs.emplace_back();
    for (const std::string& word : request.arguments[i]) {
      inputs.push_back(load(request.op->arguments[i], word, request.settings.dtype,
                            inputs.empty() ? Tensor() : inputs[0]));
    }
  }
  return inputs;
}

// The positions of the inputs that are given and that the op updates. They stand for its results.
std::vector<size_t> updated_inputs(const RunRequest& request) {
  std::vector<size_t> positions;
  for (size_t i = 0; i < static_cast<size_t>(request.op->input_count); ++i) {
    const std::vector<std::string>& words = request.arguments[i];
    if (has_flag(request.op->arguments[i], FERRULE_ARGUMENT_UPDATED) && !words.empty() &&
        words[0] != "None") {
      positions.push_back(i);
    }
  }
  return positions;
}

void check_outputs(const RunRequest& request) {
  const size_t most = request.op->output_count > 0 ? static_cast<size_t>(request.op->output_count)
                                                   : updated_inputs(request).size();
  if (request.outputs.size() > most) {
    throw UsageError("-o: got " + std::to_string(request.outputs.size()) +
                     " files, expected at most " + std::to_string(most) + ", one for each " +
                     (request.op->output_count > 0 ? "result of " : "input that is updated by ") +
                     request.op->name);
  }
  std::vector<std::filesystem::path> seen;
  for (const std::string& name : request.outputs) {
    check_output(name);
    const auto path = std::filesystem::weakly_canonical(std::filesystem::absolute(to_path(name)));
    if (std::ranges::count(seen, path) > 0) {
      throw UsageError("-o: got " + name + " twice, expected a file for each result");
    }
    seen.push_back(path);
  }
}

std::vector<Tensor> results_of(const RunRequest& request, const Call& call) {
  std::vector<Tensor> results = call.run_all();
  // unique leaves empty those that were not asked for.
  if (request.op->id == FERRULE_OP_UNIQUE && results[0].dim(0) > 0)
    std::erase_if(results, [](const Tensor& result) { return result.size() == 0; });
  if (request.op->output_count > 0) return results;
  results.clear();
  for (const size_t position : updated_inputs(request)) results.push_back(call.inputs()[position]);
  return results;
}

Json result_json(const RunRequest& request, const std::vector<Tensor>& results, size_t i) {
  Json json = tensor_json(results[i]);
  json["output"] = i < request.outputs.size() ? Json(request.outputs[i]) : Json();
  return json;
}

Json run_json(const RunRequest& request, const std::vector<Tensor>& results, const Report& report,
              double seconds) {
  Json json = {{"op", request.op->name},
               {"backend", report.backend},
               {"isa", report.isa},
               {"threads", report.threads},
               {"seconds", seconds}};
  json.update(result_json(request, results, 0));
  if (const std::vector<double> residuals = last_residuals(); !residuals.empty())
    json["residuals"] = residuals;
  for (size_t i = 1; i < results.size(); ++i)
    json["later_results"].push_back(result_json(request, results, i));
  json["declined"] = Json::array();
  std::istringstream reasons(report.declined);
  for (std::string line; std::getline(reasons, line);) json["declined"].push_back(line);
  return json;
}

}  // namespace

void run(const RunRequest& request) {
  apply(request.settings, request.op->id);
  check_outputs(request);
  std::vector<Attribute> attributes = attributes_of(request);
  const Device device = device_for(default_context().backends, request.op->id);
  Call call = moved({request.op->id, inputs_of(request), std::move(attributes)}, device);
  Progress progress;
  if (request.op->id == FERRULE_OP_SOLVE && !request.json)
    call = call.with({.interrupt = std::ref(progress)});

  const auto start = std::chrono::steady_clock::now();
  std::vector<Tensor> results = results_of(request, call);
  synchronize(device);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  const Report report = last_run();
  progress.clear();
  for (Tensor& result : results) result = to_host(result);

  if (request.outputs.size() > results.size()) {
    throw UsageError("-o: got " + std::to_string(request.outputs.size()) +
                     " files, expected at most " + std::to_string(results.size()) +
                     ", one for each result that was asked for");
  }
  for (size_t i = 1; i < request.outputs.size(); ++i) check_format(request.outputs[i], results[i]);
  for (size_t i = 0; i < request.outputs.size(); ++i)
    write(to_path(request.outputs[i]), results[i]);
  if (request.json) return show_json(std::cout, run_json(request, results, report, time.count()));
  std::string summaries;
  for (const Tensor& result : results) {
    if (request.outputs.empty()) show_elements(std::cout, result);
    summaries.append(summaries.empty() ? "" : ", ").append(summary(result));
  }
  if (!report.declined.empty()) std::cerr << report.declined << '\n';
  if (const std::string reached = Progress::describe(); !reached.empty())
    std::cerr << reached << '\n';
  std::cerr << request.op->name << ": " << summaries << " in " << std::setprecision(3)
            << time.count() << " s on " << report.backend;
  if (device.is_host()) {
    std::cerr << ", " << report.isa << ", " << report.threads
              << (report.threads == 1 ? " thread\n" : " threads\n");
  } else {
    std::cerr << ':' << device.id << ", with the time to load its kernels\n";
  }
}

}  // namespace ferrule::cli
