// Threads, back ends and instruction sets.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ferrule/error.hpp"

namespace ferrule {

// How a call runs. What is left out takes the process's default.
struct Context {
  int threads = 0;
  std::string backends = {};        // In order of preference, such as "native,reference".
  std::string isa = {};             // The highest instruction set to use, such as "sse4".
  std::optional<bool> strict = {};  // Whether only the first back end may run an op.
  void* stream = nullptr;           // Of CUDA or HIP; see ferrule_context.
  // True stops the call; see ferrule_interrupt. It must not throw.
  std::function<bool()> interrupt = {};

  // Points into this object.
  ferrule_context descriptor() const {
    auto context = detail::sized<ferrule_context>();
    context.threads = threads;
    context.backends = backends.empty() ? nullptr : backends.c_str();
    context.isa = isa.empty() ? nullptr : isa.c_str();
    if (strict) context.strict = *strict ? 1 : -1;
    context.stream = stream;
    if (!interrupt) return context;
    context.interrupt = [](void* self) noexcept -> int32_t {
      return static_cast<const Context*>(self)->interrupt() ? 1 : 0;
    };
    context.interrupt_data = const_cast<Context*>(this);
    return context;
  }
};

inline Context default_context() {
  auto context = detail::sized<ferrule_context>();
  detail::check(ferrule_get_default_context(&context));
  return {context.threads, context.backends, context.isa, context.strict > 0};
}

// Changes the defaults that `context` sets: set_default_context({.threads = 2}).
inline void set_default_context(const Context& context) {
  const ferrule_context descriptor = context.descriptor();
  detail::check(ferrule_set_default_context(&descriptor));
}

// The back ends that are usable here and have the op (any op, for 0).
inline std::vector<std::string> backends(uint32_t op = 0) {
  std::vector<std::string> names;
  for (size_t i = 0; const char* name = ferrule_backend_name(i); ++i) {
    if (ferrule_check_backend(name, op) == FERRULE_OK) names.emplace_back(name);
  }
  return names;
}

// The instruction sets that this CPU and this build share, best first.
inline std::vector<std::string> instruction_sets() {
  std::vector<std::string> names;
  for (size_t i = 0; const char* name = ferrule_isa_name(i); ++i) names.emplace_back(name);
  return names;
}

struct Report {
  std::string backend;
  std::string isa;
  int threads = 0;
  std::string declined;  // The reason of each back end that was asked before, a line each.
};

// Who ran this thread's last op.
inline Report last_run() {
  auto report = detail::sized<ferrule_report>();
  detail::check(ferrule_last_run(&report));
  return {report.backend, report.isa, report.threads, report.declined};
}

// The relative residual after each iteration of this thread's latest iterative solve, for its last
// right-hand side.
inline std::vector<double> last_residuals() {
  const double* residuals = nullptr;
  size_t count = 0;
  detail::check(ferrule_last_residuals(&residuals, &count));
  return {residuals, residuals + count};
}

}  // namespace ferrule
