#include "core/dispatch.h"

#include <cassert>
#include <chrono>

#include "core/backend.h"
#include "core/device.h"
#include "core/generated/ids.h"
#include "core/halves.h"
#include "core/interrupt.h"
#include "core/overlap.h"
#include "core/per_thread.h"
#include "core/plan.h"

namespace ferrule::impl {
namespace {

thread_local ferrule_report report{sizeof(ferrule_report), 0, "", "", ""};
// Stands for the report's `declined` when that is null.
struct Declined {
  std::string reasons;
};

const Kernel* kernel_of(Backend backend, const Variant& variant) {
  if (backend == Backend::kNative) return variant.native;
  if (backend == Backend::kReference) {
    if (variant.rule->reference.run != nullptr) return &variant.rule->reference;
    return variant.rule->steps != nullptr ? &kComposite : nullptr;
  }
  const std::span<const Offer> offers = listing_of(backend).offers;
  const auto offer = std::ranges::find(offers, variant.rule, &Offer::rule);
  return offer == offers.end() ? nullptr : offer->kernel;
}

std::string why_lacking(Backend backend, const Op& op, const Variant* variant) {
  const auto has = [&](const Variant& one) { return kernel_of(backend, one) != nullptr; };
  if (op.view || (variant != nullptr && has(*variant))) return "";
  if (!has(op.dense) && !has(op.sparse)) return "it lacks this op";
  if (variant == nullptr) return "";
  return cat("it lacks this op for ", variant == &op.sparse ? "sparse" : "dense", " inputs");
}

// A library is loaded only when all else is well.
std::string why_unable(Backend backend, const Op* op, const Variant* variant) {
  const Listing listing = backend > Backend::kReference ? listing_of(backend) : Listing();
  if (!listing.is_built)
    return cat("it is not part of this build", *listing.cure == 0 ? "" : "; ", listing.cure);
  const std::string lack = op == nullptr ? "" : why_lacking(backend, *op, variant);
  return !lack.empty() || listing.load == nullptr ? lack : why_unusable(backend);
}

// Whether the back end takes the call; if not, its reason joins choice.declined.
bool ask(Backend backend, const Call& call, Choice& choice) {
  std::string reason;
  if (is_gpu(backend) && call.device().is_host())
    reason = "the tensors are on the CPU; see to_device";
  if (reason.empty()) reason = why_unable(backend, &call.op, call.variant);
  choice.backend = backend;
  choice.kernel = call.op.view ? nullptr : kernel_of(backend, *call.variant);
  if (reason.empty() && choice.kernel != nullptr && choice.kernel->decline != nullptr) {
    reason = choice.kernel->decline(call);
  }
  if (reason.empty()) return true;
  choice.declined += cat(choice.declined.empty() ? "" : "\n", call.op.info.name, ": back end '",
                         name_of(backend), "' declined: ", reason);
  return false;
}

Choice choose(const Call& call, const Plan* plan) {
  Choice choice;
  if (!call.device().is_host()) {
    if (ask(*backend_of(call.device().type), call, choice)) return choice;
    fail(FERRULE_DECLINED, choice.declined, "; the tensors are on ", call.device(),
         ", and nothing moves unasked (see to_host)");
  }
  // The usual case, with no text made.
  const Kernel* native = call.variant->native;
  const bool is_redirected = call.context.sparse_first && call.variant == &call.op.sparse;
  if (plan == nullptr && !is_redirected && call.context.backends[0] == Backend::kNative &&
      native != nullptr && native->decline == nullptr) {
    choice.backend = Backend::kNative;
    choice.kernel = native;
    return choice;
  }
  if (plan != nullptr && !call.context.strict && ask(plan->backend(), call, choice)) return choice;
  if (is_redirected && ask(*call.context.sparse_first, call, choice)) return choice;
  for (const Backend backend : call.context.backends) {
    if (is_redirected && call.context.strict) break;
    if (is_redirected && backend == call.context.sparse_first) continue;
    if (ask(backend, call, choice)) return choice;
    if (call.context.strict) break;
  }
  fail(FERRULE_DECLINED, choice.declined);
}

void check_writable(const Where& where, const View& view) {
  if ((view.flags & FERRULE_READ_ONLY) != 0) {
    where.bad_value("got a read-only tensor, expected a writable one");
  }
  if (!view.is_contiguous() && overlaps_itself(view)) {
    where.bad_value("got shape ", view.shape, " with strides ", view.strides,
                    ", expected elements that do not share memory");
  }
}

bool can_write_directly(const Call& call, const Kernel& kernel, const View& out) {
  if (!takes_result(kernel, out)) return false;
  const AddressRange written = addresses(out);
  for (int i = 0; i < call.inputs.size(); ++i) {
    const View& input = call.inputs[i];
    if (addresses(input).meets(written) &&
        !(call.op.may_overwrite(i) && !out.is_sparse() && is_same_view(input, out)))
      return false;
  }
  return true;
}

ferrule_report report_of(const Context& context, const Choice& choice) {
  if (is_gpu(choice.backend))
    return {sizeof(ferrule_report), 1, name_of(choice.backend), "device", ""};
  const int threads = choice.backend == Backend::kReference ? 1 : context.threads;
  const char* isa = name_of(choice.backend == Backend::kNative ? context.isa : Isa::kBaseline);
  // A library that is loaded chooses its own.
  if (choice.backend > Backend::kReference && choice.backend != Backend::kEigen) isa = "vendor";
  return {sizeof(ferrule_report), threads, name_of(choice.backend), isa, ""};
}

void log_run(const Call& call, const Choice& choice, std::chrono::duration<double> time) {
  if (!choice.declined.empty()) log_line(choice.declined);
  const ferrule_report ran = report_of(call.context, choice);
  std::string line = cat(call.op.info.name, ": ran on ", ran.backend, ", ", ran.isa, ", ",
                         ran.threads, ran.threads == 1 ? " thread" : " threads");
  for (int i = 0; call.context.log_level >= LogLevel::kDebug && i < call.inputs.size(); ++i) {
    const View& input = call.inputs[i];
    if (input.is_absent()) continue;
    line += cat("; ", call.input_name(i).name(), " ", input.dtype, " ", input.logical_shape());
    line += input.is_sparse() ? cat(" with ", input.pattern->nnz(), " entries")
                              : cat(" by ", input.strides);
  }
  if (call.context.log_level >= LogLevel::kTrace) line += cat("; ", time.count() * 1e6, " us");
  log_line(line);
}

void run_kernel(const Call& call, const Kernel& kernel) {
  if (kernel.takes_halves || !has_halves(call)) return kernel.run(call);
  run_widened(call, kernel);
}

// An interrupt must leave the inputs whole, so there is none while one is being overwritten.
template <class Write>
void write_to(const View& out, const Call& call, const Write& write) {
  const auto is_written = [&](const View& input) { return addresses(input).meets(addresses(out)); };
  if (Polling::current() == nullptr || std::ranges::none_of(call.inputs, is_written))
    return write();
  const Uninterrupted whole;
  write();
}

void execute(Call& call, const Kernel* kernel, const View* out) {
  if (call.op.info.output_count == 0) {
    const Uninterrupted whole;
    return run_kernel(call, *kernel);
  }
  if (call.result.memory.data() != nullptr) return;
  if (out != nullptr) check_output({call.op.info.name, "out"}, *out, call.result);
  const bool direct =
      out != nullptr && kernel != nullptr && can_write_directly(call, *kernel, *out);
  if (direct) {
    call.result.data = out->data;
    call.result.strides = out->strides;
  } else if (kernel != nullptr) {
    call.result.allocate();
  }
  bool is_empty = call.result.size() == 0;
  for (Array& later : call.later_results) {
    later.allocate();
    is_empty &= later.size() == 0;
  }
  const auto compute = [&] {
    if (kernel != nullptr && !is_empty) run_kernel(call, *kernel);
  };
  std::optional<Uninterrupted> whole;
  if (call.op.updates()) whole.emplace();
  if (direct) return write_to(*out, call, compute);
  compute();
  if (out == nullptr) return;
  assert(&call.op != &op_of(id::kCopy) || kernel->any_result_strides);
  write_to(*out, call, [&] {
    apply_into(out->values(), with_own_kernels(call.context), id::kCopy, {call.result.values()});
  });
}

}  // namespace

const Kernel kComposite = {.run = [](const Call& call) { call.variant->rule->steps(call); },
                           .any_result_strides = true,
                           .takes_halves = true};

std::string why_unavailable(Backend backend, const Op* op) {
  return why_unable(backend, op, nullptr);
}

std::optional<Choice> choose_unseen(const Call& call) {
  const Context& context = call.context;
  if (context.log_level != LogLevel::kOff) return std::nullopt;
  if (!call.device().is_host()) return choose(call, nullptr);
  if (context.sparse_first && call.variant == &call.op.sparse) return std::nullopt;
  Choice choice;
  for (const Backend backend : context.backends) {
    if (backend > Backend::kReference && kernel_of(backend, *call.variant) != nullptr) break;
    if (ask(backend, call, choice)) return choice;
    if (context.strict) break;
  }
  return std::nullopt;
}

Choice prepare(Call& call, const Plan* plan) {
  if (plan != nullptr) call.plan = plan;
  Choice choice = choose(call, plan);
  if (call.op.updates()) check_updated_inputs(call);
  if (const auto check = call.variant->rule->check_elements; check != nullptr) {
    const bool is_left =
        call.is_one_off && choice.kernel != nullptr && choice.kernel->checks_elements;
    if (!is_left || call.result.size() == 0) check(call);
  }
  if (plan != nullptr && plan->backend() == choice.backend && !call.op.sized_by_values) {
    plan->restore(call);
  } else if (choice.kernel != nullptr && choice.kernel->prepare != nullptr) {
    choice.kernel->prepare(call);
  }
  return choice;
}

void run(Call& call, const Choice& choice, const View* out) {
  const bool logging = call.context.log_level != LogLevel::kOff;
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = logging ? Clock::now() : Clock::time_point();
  execute(call, choice.kernel, out);
  if (call.context.reported) note_run(call.context, choice);
  if (logging) log_run(call, choice, Clock::now() - start);
}

void check_updated_inputs(const Description& call) {
  // By their first addresses, so that a long list is not compared in all pairs.
  std::vector<std::pair<AddressRange, int>> ranges;
  ranges.reserve(static_cast<size_t>(call.inputs.size()));
  const auto is_updated = [&](int i) { return call.op.input_has(i, FERRULE_ARGUMENT_UPDATED); };
  for (int i = 0; i < call.inputs.size(); ++i) {
    if (!call.is_given(i)) continue;
    if (is_updated(i)) check_writable(call.input_name(i), call.inputs[i]);
    ranges.emplace_back(addresses(call.inputs[i]), i);
  }
  const auto start = [&](const auto& range) {
    return std::tuple(call.inputs[range.second].symbol, range.first.begin, range.second);
  };
  std::ranges::sort(ranges, {}, start);
  for (auto low = ranges.begin(); low != ranges.end(); ++low) {
    for (auto high = low + 1; high != ranges.end() && high->first.begin < low->first.end &&
                              call.inputs[high->second].symbol == call.inputs[low->second].symbol;
         ++high) {
      int i = std::min(low->second, high->second);
      int other = std::max(low->second, high->second);
      if (!is_updated(i)) std::swap(i, other);
      if (!is_updated(i) || !overlaps(call.inputs[i], call.inputs[other])) continue;
      call.input_name(i).bad_value("it shares memory with '", call.input_name(other).name(),
                                   "', expected separate tensors");
    }
  }
}

void check_output(const Where& where, const View& out, const View& expected) {
  if (out.is_sparse() != expected.is_sparse()) {
    where.bad_dtype(out.is_sparse() ? "got a sparse matrix, expected a dense tensor"
                                    : "got a dense tensor, expected a sparse matrix");
  }
  if (out.dtype != expected.dtype) {
    where.bad_dtype("got dtype ", out.dtype, ", expected ", expected.dtype);
  }
  if (out.is_sparse() && !out.pattern->same_as(*expected.pattern)) {
    where.bad_value("got another pattern (", out.logical_shape(), ", ", out.pattern->nnz(),
                    " entries), expected the result's (", expected.logical_shape(), ", ",
                    expected.pattern->nnz(), " entries)");
  }
  if (out.shape != expected.shape) {
    where.bad_value("got shape ", out.logical_shape(), ", expected ", expected.logical_shape());
  }
  if (out.device != expected.device)
    where.bad_value("got a tensor on ", out.device, ", expected one on ", expected.device);
  check_writable(where, out);
}

void note_run(const Context& context, const Choice& choice) {
  report = report_of(context, choice);
  if (choice.declined.empty()) return;
  per_thread<Declined>().reasons = choice.declined;
  report.declined = nullptr;
}

ferrule_report last_run() {
  ferrule_report last = report;
  if (last.declined == nullptr) last.declined = per_thread<Declined>().reasons.c_str();
  return last;
}

}  // namespace ferrule::impl
