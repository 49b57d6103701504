// ferrule run
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>

#include "arguments.h"
#include "commands.h"
#include "ferrule/files.hpp"
#include "show.h"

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
  if (std::filesystem::is_directory(name)) refuse("is a directory, expected a file");
  if (!is_matrix_market(name) && !has_extension(name, ".npy")) {
    refuse("unknown extension, expected a name that ends in .mtx, .mtx.gz or .npy");
  }
  const auto place = std::filesystem::exists(name)
                         ? std::filesystem::path(name)
                         : std::filesystem::absolute(name).parent_path() / ".";
  if (access(place.c_str(), W_OK) != 0) refuse(std::generic_category().message(errno));
}

Tensor load(const ferrule_argument_info& input, const std::string& text,
            std::optional<DType> dtype) {
  if (const std::optional<Tensor> number = parse_number(input, text)) return *number;
  const std::string_view type = input.type;
  if (type != "int32 or int64" && type != "bool") return read(text, dtype);
  // Indices and masks are not values: they keep their dtype where the file has one.
  if (!is_matrix_market(text)) return read(text);
  if (type != "bool") return read(text, DType::kInt64);
  // Matrix Market has no vectors, so a mask comes as one column or one row.
  const Tensor mask = read(text, DType::kBool);
  return mask.is_sparse() || std::ranges::min(mask.shape()) > 1 ? mask : mask.reshape({-1});
}

Call make_call(const RunRequest& request) {
  const ferrule_op_info& op = *request.op;
  const auto input_count = static_cast<size_t>(op.input_count);
  std::vector<Attribute> attributes;
  for (size_t i = input_count; i < request.arguments.size(); ++i) {
    const std::optional<std::string>& text = request.arguments[i];
    attributes.push_back(text ? parse_attribute(op.arguments[i], *text) : Attribute());
  }
  std::vector<Tensor> inputs;
  for (size_t i = 0; i < input_count; ++i) {
    const std::optional<std::string>& text = request.arguments[i];
    inputs.push_back(text ? load(op.arguments[i], *text, request.settings.dtype) : Tensor());
  }
  return {op.id, std::move(inputs), std::move(attributes)};
}

// For an op that works in place, the first input that it updates.
Tensor result_of(const ferrule_op_info& op, const Call& call) {
  Tensor result = call.run();
  for (size_t i = 0; !result && i < call.inputs().size(); ++i) {
    if ((op.arguments[i].flags & FERRULE_ARGUMENT_UPDATED) != 0) result = call.inputs()[i];
  }
  return result;
}

Json run_json(const RunRequest& request, const Tensor& result, const Report& report,
              double seconds) {
  Json json = {{"op", request.op->name},
               {"backend", report.backend},
               {"isa", report.isa},
               {"threads", report.threads},
               {"seconds", seconds}};
  json.update(tensor_json(result));
  json["output"] = request.output ? Json(*request.output) : Json();
  json["declined"] = Json::array();
  std::istringstream reasons(report.declined);
  for (std::string line; std::getline(reasons, line);) json["declined"].push_back(line);
  return json;
}

}  // namespace

void run(const RunRequest& request) {
  apply(request.settings, request.op->id);
  if (request.output) check_output(*request.output);
  const Call call = make_call(request);

  const auto start = std::chrono::steady_clock::now();
  const Tensor result = result_of(*request.op, call);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  const Report report = last_run();

  if (request.output) write(*request.output, result);
  if (request.json) return show_json(std::cout, run_json(request, result, report, time.count()));
  if (!request.output) show_elements(std::cout, result);
  if (!report.declined.empty()) std::cerr << report.declined << '\n';
  std::cerr << request.op->name << ": " << summary(result) << " in " << std::setprecision(3)
            << time.count() << " s on " << report.backend << ", " << report.isa << ", "
            << report.threads << (report.threads == 1 ? " thread\n" : " threads\n");
}

}  // namespace ferrule::cli
