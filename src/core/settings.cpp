#include "core/settings.h"

#include <algorithm>
#include <atomic>
#include <cctype>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <span>

#include "core/error.h"

namespace ferrule::impl {
namespace {

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

constexpr std::string_view kForSparse = ":sparse";

std::optional<int64_t> parse_integer(std::string_view text, int64_t low, int64_t high) {
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool valid = error == std::errc() && end == text.data() + text.size();
  return valid && value >= low && value <= high ? std::optional(value) : std::nullopt;
}

bool is_spelt(std::string_view word, std::string_view lower_case) {
  return std::ranges::equal(trim(word), lower_case,
                            [](unsigned char a, char b) { return std::tolower(a) == b; });
}

// The position of `word` among the lower-case `names`.
size_t parse_name(std::string_view word, std::span<const char* const> names, const char* source) {
  for (size_t i = 0; i < names.size(); ++i) {
    if (is_spelt(word, names[i])) return i;
  }
  std::string known;
  for (const char* name : names) known += cat(known.empty() ? "" : ", ", name);
  fail(FERRULE_INVALID_ARGUMENT, source, ": got '", word, "', expected one of ", known);
}

void parse_backends(std::string_view list, const char* source, Context& context) {
  context.backends = {};
  context.sparse_first.reset();
  const size_t comma = list.find(',');
  if (const auto first = trim(list.substr(0, comma));
      comma != std::string_view::npos && first.ends_with(kForSparse)) {
    context.sparse_first = parse_backend(first.substr(0, first.size() - kForSparse.size()), source);
    list.remove_prefix(comma + 1);
  }
  if (list.find(kForSparse) != std::string_view::npos) {
    fail(FERRULE_INVALID_ARGUMENT, source, ": got '", list,
         "', expected ':sparse' only on the first of several, as in mkl:sparse,native");
  }
  for (size_t start = 0; start <= list.size();) {
    const size_t end = std::min(list.find(',', start), list.size());
    const Backend backend = parse_backend(list.substr(start, end - start), source);
    if (std::ranges::count(context.backends, backend) == 0) context.backends.push_back(backend);
    start = end + 1;
  }
}

Isa parse_isa(std::string_view name, const char* source) {
  if (is_spelt(name, "baseline")) return Isa::kBaseline;  // On every processor.
  // Asking the processor takes microseconds under a hypervisor.
  static std::atomic<int> best{-1};
  if (best < 0) best = static_cast<int>(best_isa());
  return static_cast<Isa>(
      std::min<int>(static_cast<int>(parse_name(name, kIsaNames, source)), best));
}

Cpus default_threads() {
  if (const auto threads = integer_setting("FERRULE_NUM_THREADS", 1, kMaxThreads)) {
    return {static_cast<int>(*threads), "FERRULE_NUM_THREADS"};
  }
  // OpenMP's variable lists a count for each level of nesting. It is not ours to reject.
  const std::string_view levels = environment("OMP_NUM_THREADS");
  if (const auto threads = parse_integer(trim(levels.substr(0, levels.find(','))), 1, kMaxThreads))
    return {static_cast<int>(*threads), "OMP_NUM_THREADS"};
  const Cpus cpus = usable_cpus();
  return {std::min(cpus.count, kMaxThreads), cpus.source};
}

// Each set of defaults that was ever in force is kept, once, so that a call reads them without a
// lock and a fork can interrupt nothing.
struct Defaults {
  Context context;
  std::string backends;
  const Defaults* next = nullptr;
};

std::atomic<const Defaults*> all_defaults{nullptr};
std::atomic<const Defaults*> current_defaults{nullptr};

const Defaults* keep(const Context& context) {
  for (const Defaults* kept = all_defaults; kept != nullptr; kept = kept->next) {
    if (kept->context == context) return kept;
  }
  auto fresh = std::make_unique<Defaults>();
  fresh->context = context;
  if (context.sparse_first) fresh->backends = cat(name_of(*context.sparse_first), kForSparse);
  for (const Backend backend : context.backends) {
    fresh->backends += cat(fresh->backends.empty() ? "" : ",", name_of(backend));
  }
  while (!all_defaults.compare_exchange_weak(fresh->next, fresh.get())) {
  }
  return fresh.release();
}

const Defaults* defaults() {
  const Defaults* current = current_defaults.load(std::memory_order_acquire);
  if (current != nullptr) return current;
  current_defaults.compare_exchange_strong(current, keep(context_from_environment()));
  return current_defaults;
}

Context changed(Context context, const ferrule_context& given) {
  if (given.threads < 0 || given.threads > kMaxThreads) {
    fail(FERRULE_INVALID_ARGUMENT, "threads: got ", given.threads, ", expected 1 to ", kMaxThreads);
  }
  if (given.threads != 0) context.threads = given.threads;
  if (given.backends != nullptr) parse_backends(given.backends, "back end", context);
  if (given.isa != nullptr) context.isa = parse_isa(given.isa, "instruction set");
  if (given.strict != 0) context.strict = given.strict > 0;
  return context;
}

}  // namespace

Context context_from_environment() {
  const auto text_or = [](const char* variable, std::string_view fallback) {
    return environment(variable).empty() ? fallback : environment(variable);
  };
  constexpr std::array kLevels = {"off", "info", "debug", "trace"};
  Context context;
  context.threads = default_threads().count;
  context.isa = parse_isa(text_or("FERRULE_ISA", kIsaNames.back()), "FERRULE_ISA");
  context.strict = integer_setting("FERRULE_STRICT", 0, 1) == 1;
  context.winograd = integer_setting("FERRULE_WINOGRAD", 0, 1) != 0;
  context.log_level =
      static_cast<LogLevel>(parse_name(text_or("FERRULE_LOG", "off"), kLevels, "FERRULE_LOG"));
  parse_backends(text_or("FERRULE_BACKENDS", FERRULE_DEFAULT_BACKENDS), "FERRULE_BACKENDS",
                 context);
  return context;
}

Backend parse_backend(std::string_view name, const char* source) {
  return static_cast<Backend>(parse_name(name, kBackendNames, source));
}

Context for_side_step(const Context& context) {
  const Backend first = context.backends[0];
  if (!context.sparse_first && first <= Backend::kReference) return context;
  Context step = with_own_kernels(context, first);
  step.backends.push_back(Backend::kNative);
  step.strict = false;
  return step;
}

Context resolve_context(const ferrule_context* given) {
  return given == nullptr ? defaults()->context : changed(defaults()->context, *given);
}

void set_default_context(const ferrule_context& given) {
  const auto refuse = [](const char* member) {
    Where{"set_default_context", member}.bad_value("got one, expected it only in a call's context");
  };
  if (given.stream != nullptr) refuse("stream");
  if (given.host_threads != nullptr) refuse("host_threads");
  if (given.interrupt != nullptr) refuse("interrupt");
  const Defaults* current = defaults();
  while (!current_defaults.compare_exchange_weak(current, keep(changed(current->context, given)))) {
  }
}

ferrule_context describe_default_context() {
  const Defaults& current = *defaults();
  ferrule_context described{};
  described.threads = current.context.threads;
  described.backends = current.backends.c_str();
  described.isa = name_of(current.context.isa);
  described.strict = current.context.strict ? 1 : -1;
  return described;
}

const char* source_of_default_threads() {
  const Cpus threads = default_threads();
  return threads.count == defaults()->context.threads ? threads.source : "the program";
}

std::string_view environment(const char* variable) {
  const char* text = system_variable(variable);
  return trim(text == nullptr ? "" : text);
}

std::optional<int64_t> integer_setting(const char* variable, int64_t low, int64_t high) {
  const std::string_view text = environment(variable);
  const std::optional<int64_t> value = parse_integer(text, low, high);
  if (!text.empty() && !value) {
    fail(FERRULE_INVALID_ARGUMENT, variable, ": got '", text, "', expected an integer from ", low,
         " to ", high);
  }
  return value;
}

void log_line(const std::string& text) { std::fprintf(stderr, "ferrule: %s\n", text.c_str()); }

}  // namespace ferrule::impl
