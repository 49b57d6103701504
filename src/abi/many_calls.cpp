// ferrule_run_all.
#include <deque>

#include "abi/request.h"
#include "core/overlap.h"
#include "core/threads.h"

namespace ferrule::impl {
namespace {

// A call of fewer elements has one thread, beside others.
constexpr int64_t kLargeElements = 1 << 17;

// Whether the calls' tensors on the CPU lie apart.
bool are_apart(const std::deque<Request>& requests) {
  std::vector<std::pair<AddressRange, const Request*>> ranges;
  for (const Request& request : requests) {
    if (!request.call.device().is_host() || request.context.log_level != LogLevel::kOff)
      return false;
    for (const View& input : request.call.inputs) {
      if (!input.is_absent()) ranges.emplace_back(addresses(input), &request);
    }
  }
  std::ranges::sort(ranges, {}, [](const auto& range) { return range.first.begin; });
  uintptr_t end = 0;
  const Request* last = nullptr;
  for (const auto& [range, request] : ranges) {
    if (range.begin < end && request != last) return false;
    end = std::max(end, range.end);
    last = request;
  }
  return true;
}

void run_all(std::span<const ferrule_call> calls, const char*& name) {
  // The scopes of a request's settings end in the reverse order of their beginning.
  struct Requests : std::deque<Request> {
    Requests() = default;
    Requests(const Requests&) = delete;
    Requests& operator=(const Requests&) = delete;
    ~Requests() {
      while (!empty()) pop_back();
    }
  } requests;
  std::vector<Choice> choices;
  for (const ferrule_call& given : calls) try {
      Request& request = requests.emplace_back(&given, Purpose::kRun, name);
      if (request.call.op.info.output_count > 0)
        Where{"run_all", "calls"}.bad_value("got ", name, ", expected ops that work in place");
      if (request.recording == nullptr) choices.push_back(prepare(request.call, request.plan));
    } catch (const Error& error) {
      fail(error.status(), error.what(), " (in item ", &given - calls.data(), " of the list)");
    }
  if (requests[0].recording != nullptr) {
    for (Request& request : requests) request.recording->record(request.call, nullptr, true);
    return;
  }
  for (const Request& request : requests) note_writes(request.call, nullptr);
  const Uninterrupted whole;
  const bool may_reorder = are_apart(requests);
  const Context settings = requests[0].context;
  std::vector<size_t> small;
  double cycles = 0;
  for (size_t i = 0; i < requests.size(); ++i) {
    const int64_t elements = requests[i].call.inputs[0].size();
    if (may_reorder && elements < kLargeElements) {
      small.push_back(i);
      cycles += static_cast<double>(elements + 500);
      requests[i].context.threads = 1;
    } else {
      const StreamScope stream(requests[i].context.stream());
      run(requests[i].call, choices[i], nullptr);
    }
  }
  parallel_for(threads_for(settings, cycles), std::ssize(small), [&](int64_t task, int) {
    const size_t i = small[static_cast<size_t>(task)];
    run(requests[i].call, choices[i], nullptr);
  });
  note_run(settings, choices.back());
}

}  // namespace
}  // namespace ferrule::impl

ferrule_status ferrule_run_all(const ferrule_call* calls, size_t count) {
  using namespace ferrule::impl;  // NOLINT(google-build-using-namespace)
  const char* name = "run_all";
  return guarded(name, [&] {
    if (count > 0) run_all({&non_null({"run_all", "calls"}, calls), count}, name);
  });
}
