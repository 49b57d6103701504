// ferrule doctor
#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>

#include "commands.h"
#include "show.h"

namespace ferrule::cli {
namespace {

std::string words(const Json& value) { return value.is_string() ? value.get<std::string>() : ""; }

void show_line(const std::string& label, const std::string& text) {
  if (!text.empty()) std::cout << std::left << std::setw(12) << label << text << '\n';
}

void show_devices(const Json& backend) {
  for (const Json& device : backend["devices"]) {
    show_line("", words(device["id"]) + (device["default"] ? " (default) " : " ") +
                      words(device["name"]));
    show_line("", device["skipped"].is_null() ? "  kernels for " + words(device["target"])
                                              : "  skipped: " + words(device["skipped"]));
  }
}

void show_backend(const Json& backend) {
  const std::string name = backend["name"];
  if (backend["available"]) {
    const std::string check =
        backend["check"] == "passed" ? "works" : "FAILED: " + words(backend["reason"]);
    show_line(name, words(backend["version"]) + ": " + check);
    if (name == "reference") return;
    show_line("", words(backend["path"]));
    if (!backend["threading"].is_null()) show_line("", "threads: " + words(backend["threading"]));
    return show_devices(backend);
  }
  show_line(name, "not available: " + words(backend["reason"]));
  show_devices(backend);
  for (const Json& place : backend["searched"])
    show_line("", "searched " + words(place["path"]) + " (from " + words(place["from"]) +
                      "): " + words(place["finding"]));
  if (!backend["cure"].is_null()) show_line("", "cure: " + words(backend["cure"]));
}

}  // namespace

bool doctor(bool json) {
  const char* text = nullptr;
  detail::check(ferrule_doctor(&text));
  // A path need not be UTF-8, which the parser insists on; writing a string replaces such bytes.
  const Json valid = Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
  const Json report = Json::parse(valid.get<std::string>());
  const Json& backends = report["backends"];
  const bool is_well =
      std::ranges::none_of(backends, [](const Json& b) { return b["check"] == "failed"; });
  if (json) {
    show_json(std::cout, report);
    return is_well;
  }
  show_line("Ferrule", report["version"]);
  show_line("CPU", words(report["cpu"]) + ", using " + words(report["isa"]) +
                       (report["isa"] == report["best_isa"]
                            ? ""
                            : " though it has " + words(report["best_isa"])));
  show_line("threads", report["threads"].dump() + ", from " + words(report["threads_from"]) +
                           ", on " + words(report["pool"]));
  show_line("preference", words(report["preference"]) + (report["strict"] ? ", strict" : ""));
  std::cout << '\n';
  for (const Json& backend : backends) show_backend(backend);
  if (const Json& cache = report["kernel_cache"]; !cache.is_null()) {
    std::cout << '\n';
    show_line("kernels",
              cache["unused"].is_null()
                  ? cache["kernels"].dump() + " cached in " + words(cache["path"])
                  : "not cached in " + words(cache["path"]) + ": " + words(cache["unused"]));
  }
  for (const Json& warning : report["warnings"])
    std::cout << "\nWarning: " << words(warning) << '\n';
  return is_well;
}

}  // namespace ferrule::cli
