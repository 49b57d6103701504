#include "core/bound.h"

#include "core/watches.h"

namespace ferrule::impl {

BoundKernel::BoundKernel(const Call& call, const Kernel& kernel) : BoundKernel(call) {
  const auto is_empty = [](const View& result) { return result.size() == 0; };
  if (call.op.info.output_count == 0 || !is_empty(call.result) ||
      !std::ranges::all_of(call.later_results, is_empty))
    kernel_ = &kernel;
  is_widened_ = !kernel.takes_halves && has_halves(call);
}

std::unique_ptr<BoundCall> BoundCall::of(const Call& ran, const Choice& choice, const View* out) {
  if (choice.backend != Backend::kNative || choice.kernel == nullptr || !choice.declined.empty() ||
      ran.context.log_level != LogLevel::kOff || ran.op.info.output_count != 1 ||
      ran.result.size() == 0 || ran.op.sized_by_values || ran.op.updates())
    return nullptr;
  if (out != nullptr && ran.result.data != out->data) return nullptr;
  for (int i = 0; i < ran.inputs.size(); ++i) {
    const bool is_number =
        i < kMaxInputs && ran.inputs[i].data == &ran.numbers[static_cast<size_t>(i)];
    const bool is_written = addresses(ran.inputs[i]).meets(addresses(ran.result));
    if (is_number || is_written || (ran.op.input(i).structural && ran.result.is_sparse()))
      return nullptr;
  }
  return std::unique_ptr<BoundCall>(new BoundCall(ran, choice, out == nullptr));
}

BoundCall::BoundCall(const Call& ran, const Choice& choice, bool allocates)
    : context_(ran.context),
      call_(ran.op, context_),
      choice_(choice),
      kernel_(ran, *choice.kernel),
      allocates_(allocates),
      params_(ran.params) {
  call_.inputs.assign(ran.inputs.begin(), ran.inputs.end());
  for (const View& input : ran.inputs) {
    if (input.is_sparse()) patterns_.emplace_back(input.pattern);
  }
  call_.params = params_;
  call_.variant = ran.variant;
  call_.dtype = ran.dtype;
  call_.result = Array(static_cast<const View&>(ran.result));
  call_.geometry = ran.geometry;
  call_.state = ran.state;
  call_.plan = ran.plan;
  const auto add_place = [&](View& view) {
    const auto [below, from_first] = view.is_absent() ? Footprint() : footprint_of(view);
    const int64_t bytes = item_bytes(view.dtype);
    places_.push_back(
        {view, static_cast<uintptr_t>(below * bytes), static_cast<uintptr_t>(from_first * bytes)});
  };
  std::ranges::for_each(call_.inputs, add_place);
  add_place(call_.result);
}

void BoundCall::run() {
  kernel_.check(call_);
  if (Watch::is_any_alive()) Watch::note_write(call_.result);
  kernel_.run(call_);
  if (context_.reported) note_run(context_, choice_);
}

bool BoundCall::run_into_result() {
  const AddressRange written = result().range();
  for (int i = 0; i < call_.inputs.size(); ++i) {
    if (input(i).range().meets(written)) return false;
  }
  run();
  return true;
}

bool BoundCall::run_into(Array& fresh) {
  if (!allocates_) return false;
  fresh = Array(result().view);
  fresh.allocate();
  call_.result.data = fresh.data;
  run();
  return true;
}

}  // namespace ferrule::impl
