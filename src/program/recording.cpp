#include "program/recording.h"

#include <atomic>
#include <bit>
#include <cstring>

#include "core/dispatch.h"
#include "core/overlap.h"
#include "generated/binary.h"
#include "generated/order.h"
#include "program/steps.h"

namespace ferrule::impl::program {
namespace {

thread_local Recording* current_recording = nullptr;
std::atomic<uint64_t> next_serial{1};
std::atomic<uintptr_t> next_token{1};

Context at_once(Context context) {
  context.recorder = nullptr;
  return context;
}

// For the recording's own work, which is no op of the function's.
Context unlogged(Context context) {
  context.log_level = LogLevel::kOff;
  return context;
}

}  // namespace

Recording::Recording(const Context& context)
    : serial_(next_serial++), context_(with_own_kernels(context)) {
  context_.recorder = current_recording = this;
  ++alive_;
}

Recording::~Recording() {
  --alive_;
  if (current_recording == this) current_recording = nullptr;
}

Recording* Recording::of_this_thread() { return current_recording; }

Graph Recording::close(std::span<const View> results) {
  for (const View& result : results) graph_.results.push_back(resolve(result));
  current_recording = nullptr;
  captures_.check_unchanged(at_once(context_));
  for (Value& value : graph_.values) {
    if (value.origin == Origin::kComputed)
      value = {.dtype = value.dtype, .device = value.device, .count = value.count};
  }
  find_locals();
  return std::move(graph_);
}

void Recording::find_locals() {
  std::vector<const void*> seen;
  for (const uint32_t written : written_) {
    const Value& value = graph_.values[written];
    if (value.origin != Origin::kCaptured || std::ranges::count(seen, value.owner.get()) > 0)
      continue;
    seen.push_back(value.owner.get());
    if (static_cast<const Owner*>(value.owner.get())->is_shared()) continue;
    Local& local = graph_.locals.emplace_back(Local{value.data, value.data, value.device, {}});
    for (const auto& [key, number] : captured_) {
      const Value& part = graph_.values[number];
      if (part.owner != value.owner || part.count == 0) continue;
      local.begin = std::min(local.begin, part.data);
      local.end = std::max(local.end, part.data + part.bytes());
      local.values.push_back(number);
    }
  }
}

// ---- Symbols ----

View Recording::expose(const Ref& ref, bool is_read_only) {
  View view = ref;
  if (ref.value() == 0) return view;
  symbols_.push_back({ref.value(), is_read_only});
  view.symbol = static_cast<uint32_t>(symbols_.size() - 1);
  if (is_read_only) view.flags |= FERRULE_READ_ONLY;
  return view;
}

Ref Recording::resolve(const View& view) {
  if (view.is_absent()) return {view, 0, 0};
  if (!view.is_recorded()) return resolve(constant(view));
  const uint32_t value = symbols_[view.symbol].value;
  if (const DType stored = graph_.values[value].dtype; stored != view.dtype) {
    // A plain number, which has taken the dtype of the tensors beside it.
    View number = view;
    number.dtype = stored;
    number.flags = 0;
    const bool may_not_fit = !is_floating(view.dtype);
    const Array given = may_not_fit ? fix(context_, number) : Array(number);
    if (may_not_fit) check_number_fits({"record", "number"}, *given.as<int64_t>(), view.dtype);
    Ref converted = resolve(apply(context_, id::kAstype, {given}, AstypeParams{view.dtype}));
    converted.flags = view.flags & kWideNumber;
    return converted;
  }
  Ref ref(view, value, Ref::offset_in_symbol(view));
  ref.flags &= kWideNumber;
  return ref;
}

void* Recording::token_of(uint32_t symbol) {
  constexpr uintptr_t kAlignment = 16;
  void*& token = symbols_[symbol].token;
  if (token != nullptr) return token;
  void* const fresh = std::bit_cast<void*>(next_token++ * kAlignment);
  symbols_by_token_.emplace(fresh, symbol);
  return token = fresh;
}

uint32_t Recording::symbol_of(const void* token) const {
  const auto found = symbols_by_token_.find(token);
  return found == symbols_by_token_.end() ? 0 : found->second;
}

Recording::History& Recording::history(uint32_t value) {
  if (histories_.size() < graph_.values.size()) histories_.resize(2 * graph_.values.size());
  return histories_[value];
}

// ---- Values that no step computes ----

View Recording::reserve(const View& described) { return expose(graph_.add_like(described)); }

Ref Recording::owned(const View& copy, std::shared_ptr<const void> owner) {
  return {copy,
          graph_.add({Origin::kConstant, copy.dtype, copy.device, copy.distinct().size(),
                      copy.as<std::byte>(), std::move(owner)}),
          0};
}

View Recording::constant(const View& real) {
  const View distinct = real.values().distinct();
  // Equal numbers are one value, so that the steps that read them can be found equal too.
  uint32_t* number = nullptr;
  if (real.device.is_host() && distinct.size() == 1) {
    uint64_t bits = 0;
    std::memcpy(&bits, real.data, static_cast<size_t>(item_bytes(real.dtype)));
    number = &numbers_[{real.dtype, bits}];
    if (*number != 0) return expose({real, *number, 0}, true);
  }
  const auto copy = std::make_shared<Array>(copy_of(unlogged(at_once(context_)), distinct));
  View view = copy->broadcast_to(real.shape).with_pattern(real.pattern);
  view.flags = real.flags;
  const Ref ref = owned(view, copy);
  if (number != nullptr) *number = ref.value();
  return expose(ref, true);
}

Ref Recording::external(Origin origin, const View& real) {
  const auto [offset, from_first] = footprint_of(real);
  const int64_t count = offset + from_first;
  std::byte* const first = real.as<std::byte>() - offset * item_bytes(real.dtype);
  uint32_t fresh = 0;
  uint32_t& value = origin == Origin::kCaptured ? captured_[{first, count, real.dtype}] : fresh;
  if (value == 0) value = graph_.add({origin, real.dtype, real.device, count, first});
  return {real, value, offset};
}

View Recording::argument(const View& real) {
  const Ref ref = external(Origin::kArgument, real);
  graph_.arguments.push_back(ref.value());
  return expose(ref, (real.flags & FERRULE_READ_ONLY) != 0);
}

View Recording::constant_argument(const View& copy, std::shared_ptr<const void> owner) {
  graph_.arguments.push_back(0);
  return expose(owned(copy, std::move(owner)), true);
}

View Recording::capture(const View& real, const void* buffer) {
  std::shared_ptr<const Owner> owner = captures_.owner_of(buffer);
  if (owner == nullptr) return constant(real);
  captures_.note_use(at_once(context_), real);
  const Ref ref = external(Origin::kCaptured, real);
  graph_.values[ref.value()].owner = std::move(owner);
  return expose(ref, (real.flags & FERRULE_READ_ONLY) != 0);
}

Ref Recording::distinguish(const View& view) { return resolve(copy_of(context_, view)); }

// ---- Steps ----

std::shared_ptr<const Context> Recording::shared(const Context& context) {
  const Context wanted = at_once(context);
  for (const std::shared_ptr<const Context>& known : contexts_) {
    if (*known == wanted) return known;
  }
  return contexts_.emplace_back(std::make_shared<Context>(wanted));
}

bool Recording::follows_write(uint32_t value) {
  if (!graph_.values[value].is_external()) return history(value).follows_write;
  return std::ranges::any_of(written_,
                             [&](uint32_t other) { return graph_.may_alias(value, other); });
}

bool Recording::has_written(const View& real) const {
  return std::ranges::any_of(written_, [&](uint32_t value) {
    return graph_.values[value].device == real.device &&
           addresses(graph_.located(graph_.whole(value))).meets(addresses(real));
  });
}

void Recording::push(Step step) {
  for (const Output& output : step.outputs) {
    if (graph_[output.ref].is_external()) save_inputs_from(output.ref.value());
  }
  const size_t number = graph_.steps.size();
  const bool has_results = std::ranges::any_of(
      step.outputs, [&](const Output& output) { return !graph_[output.ref].is_external(); });
  bool follows = false;
  if (has_results)
    Step::for_each_read(step,
                        [&](const Ref& ref) { follows = follows || follows_write(ref.value()); });
  for (size_t i = 0; depth_ > 0 && i < step.inputs.size(); ++i) {
    if (graph_[step.inputs[i]].is_external()) external_reads_.emplace_back(number, i);
  }
  const Step& pushed = graph_.steps.emplace_back(std::move(step));
  for (const Output& output : pushed.outputs) {
    const uint32_t value = output.ref.value();
    if (graph_.values[value].is_external()) {
      if (!std::exchange(history(value).is_written, true)) written_.push_back(value);
    } else {
      const bool base_follows = history(output.base).follows_write;
      history(value) = {.producer = number, .follows_write = follows || base_follows};
    }
  }
}

// The copies that no derivative comes to need are dropped with the other dead steps.
void Recording::save_inputs_from(uint32_t written) {
  const auto input_at = [&](const Place& place) {
    return graph_.steps[place.first].inputs[place.second];
  };
  const auto overwritten = std::ranges::partition(external_reads_, [&](const Place& place) {
    return !graph_.may_alias(graph_.steps[place.first].inputs[place.second].value(), written);
  });
  const std::vector<Place> places(overwritten.begin(), overwritten.end());
  external_reads_.erase(overwritten.begin(), overwritten.end());
  for (const Place& place : places) {
    const Ref input = input_at(place);
    const size_t reads = external_reads_.size();
    const Array copy = copy_of(context_, expose(input).values().distinct());
    external_reads_.resize(reads);
    saved_inputs_[place] = resolve(copy.broadcast_to(input.shape).with_pattern(input.pattern));
  }
}

const Ref& Recording::input_as_read(size_t step, size_t input) const {
  const auto saved = saved_inputs_.find({step, input});
  return saved == saved_inputs_.end() ? graph_.steps[step].inputs[input] : saved->second;
}

void Recording::refuse_constant(const Where& where, const View& written) const {
  if (written.size() == 0 || value_of(written.symbol).origin != Origin::kConstant) return;
  where.bad_value(
      "got a tensor that the recording holds as a constant, expected an argument of the function "
      "or a result of an op, such as copy");
}

Output Recording::output_for(const Where& where, const View& out, bool reads_it) {
  if (out.size() == 0) return {graph_.add_like(out)};
  if (symbols_[out.symbol].is_read_only)
    where.bad_value("got a read-only tensor, expected a writable one");
  const Ref old = resolve(out);
  if (graph_[old].is_external()) return {old};
  const Value like = graph_[old];
  const uint32_t fresh =
      graph_.add({.dtype = like.dtype, .device = like.device, .count = like.count});
  return {old.moved(fresh), reads_it || !graph_.covers(old) ? old.value() : 0};
}

// Two arguments have different symbols, and may yet share memory.
void Recording::check_updates(const Call& call) {
  Description real(call.op);
  real.inputs.reserve(call.inputs.size());
  for (const View& input : call.inputs) {
    View& view = real.inputs.grow() = input;
    if (!input.is_recorded()) continue;
    if (const int i = real.inputs.size() - 1; call.op.input_has(i, FERRULE_ARGUMENT_UPDATED))
      refuse_constant(call.input_name(i), input);
    const Ref ref = resolve(input);
    view = graph_[ref].is_external() ? graph_.located(ref) : View(ref);
    view.flags = input.flags;
  }
  check_updated_inputs(real);
}

void Recording::record(Call& call, const View* out, bool is_users) {
  const Op& op = call.op;
  const Where out_name{op.info.name, "out"};
  if (call.awaits_pattern) find_pattern(call);
  if (out != nullptr) refuse_constant(out_name, *out);
  if (op.sized_by_values) return record_as_constants(call, out);
  if (out != nullptr) check_output(out_name, *out, call.result);
  if (op.view) {
    if (out != nullptr) apply_into(out->values(), context_, id::kCopy, {call.result.values()});
    return;
  }
  if (op.updates()) check_updates(call);
  if (op.is_composite()) return record_steps(call, out);
  Step step{.is_users = is_users,
            .op = &op,
            .context = shared(call.context),
            .params = KeptParams(call.params),
            .native_state = call.state};
  step.inputs.reserve(static_cast<size_t>(call.inputs.size()));
  for (int i = 0; i < call.inputs.size(); ++i) {
    const View& input = call.inputs[i];
    step.inputs.push_back(op.input(i).role == Role::kUnread ? Ref(input, 0, 0) : resolve(input));
  }
  for (int slot = 0; slot < call.params.slots.size(); ++slot) {
    const Param& param = call.params.slots[slot];
    if (!param.is_variable) continue;
    const uint32_t value = symbols_[static_cast<size_t>(param.count)].value;
    step.variables.push_back({slot, {graph_.whole(value).without_axis(0), value, 0}});
  }
  // The symbols that get new values, once nothing can fail any more.
  SmallVector<uint32_t, kMaxInputs> targets;
  const auto write = [&](const Where& where, const View& view, bool reads_it) {
    step.outputs.push_back(output_for(where, view, reads_it));
    targets.push_back(view.symbol);
  };
  const auto make = [&](Array& result) {
    result.symbol = reserve(result).symbol;
    step.outputs.push_back({resolve(Ref(result, result.symbol, 0))});
    result.data = step.outputs.back().ref.data;
    targets.push_back(result.symbol);
  };
  for (int i = 0; op.info.output_count == 0 && i < call.inputs.size(); ++i) {
    if (!op.input_has(i, FERRULE_ARGUMENT_UPDATED) || !call.is_given(i)) continue;
    // A second view of a buffer starts from what the first leaves, which one step cannot say.
    if (!value_of(call.inputs[i].symbol).is_external() &&
        std::ranges::count(targets, call.inputs[i].symbol) > 0)
      call.input_name(i).bad_value(
          "got a view of the same computed tensor as another input, expected separate tensors");
    write(call.input_name(i), call.inputs[i], true);
  }
  if (op.info.output_count > 0) out != nullptr ? write(out_name, *out, false) : make(call.result);
  for (Array& later : call.later_results) make(later);
  push(std::move(step));
  for (int i = 0; i < targets.size(); ++i) {
    const Ref& written = graph_.steps.back().outputs[static_cast<size_t>(i)].ref;
    if (written.size() > 0) symbols_[targets[i]].value = written.value();
  }
}

void Recording::record_steps(Call& call, const View* out) {
  bool is_empty = true;
  const auto make = [&](View& result) {
    const View room = reserve(result);
    result.symbol = room.symbol;
    result.data = room.data;
    is_empty &= result.size() == 0;
  };
  make(call.result);
  std::ranges::for_each(call.later_results, make);
  if (!is_empty) call.variant->rule->steps(call);
  if (out != nullptr) apply_into(*out, context_, id::kCopy, {call.result});
}

std::vector<View> Recording::append(const Graph& other, std::span<const View> arguments) {
  std::vector<uint32_t> numbers(other.values.size());
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (other.arguments[i] != 0) numbers[other.arguments[i]] = resolve(arguments[i]).value();
  }
  const auto renumber = [&](uint32_t& value) {
    if (value != 0 && numbers[value] == 0) numbers[value] = graph_.add(other.values[value]);
    value = numbers[value];
  };
  for (Step step : other.steps) {
    Step::for_each_read(step, [&](Ref& ref) { renumber(ref.symbol); });
    for (Output& output : step.outputs) {
      renumber(output.ref.symbol);
      renumber(output.base);
    }
    step.context = shared(*step.context);
    push(std::move(step));
  }
  std::vector<View> results;
  for (Ref result : other.results) {
    renumber(result.symbol);
    results.push_back(copy_of(context_, expose(result)));
  }
  return results;
}

// ---- Elements that the recording itself needs ----

View Recording::evaluate(const Where& where, const Ref& ref) {
  if (follows_write(ref.value())) {
    where.bad_value(
        "it depends on a tensor that the function has changed in place, and is needed while the "
        "function is recorded; compute it before that change");
  }
  std::vector<size_t> needed;
  std::vector<uint32_t> open = {ref.value()};
  std::vector<bool> is_seen(graph_.steps.size());
  while (!open.empty()) {
    const uint32_t value = open.back();
    open.pop_back();
    const size_t producer = history(value).producer;
    if (graph_.values[value].data != nullptr || producer == SIZE_MAX || is_seen[producer]) continue;
    is_seen[producer] = true;
    needed.push_back(producer);
    Step::for_each_read(graph_.steps[producer],
                        [&](const Ref& input) { open.push_back(input.value()); });
    for (const Output& output : graph_.steps[producer].outputs) open.push_back(output.base);
  }
  std::ranges::sort(needed);
  for (const size_t number : needed) {
    Step step = graph_.steps[number];
    step.context = std::make_shared<Context>(unlogged(*step.context));
    compute_now(graph_, step);
  }
  return graph_.located(ref);
}

Ref Recording::fixed(const Where& where, const Ref& ref) {
  if (graph_[ref].origin == Origin::kConstant) return ref;
  if (!ref.device.is_host())
    where.bad_value("got a tensor on ", ref.device, ", expected one on the CPU");
  const Ref copy = resolve(constant(evaluate(where, ref)));
  push({.kind = Step::Kind::kGuard, .context = shared(context_), .inputs = {ref, copy}});
  return copy;
}

Array Recording::fix(const Context&, const View& recorded) {
  return Array(graph_.located(fixed({"record", "number"}, resolve(recorded))));
}

void Recording::set_param(const Where& where, const View& number, bool may_vary, Param& param) {
  Ref ref = resolve(number);
  if (!may_vary) return load_variable(graph_.located(fixed(where, ref)), param);
  if (graph_[ref].count != 1 || graph_[ref].is_external()) ref = distinguish(number);
  load_variable(evaluate(where, ref), param);
  param.is_variable = true;
  param.count = static_cast<int32_t>(expose(ref).symbol);
}

// The shapes of all later steps depend on the input's elements, so the recording holds only for
// those.
void Recording::record_as_constants(Call& call, const View* out) {
  View input = call.inputs[0];
  if (call.is(id::kNonzero))
    input = apply(context_, id::kNotEqual, {input, scalar(input.dtype, 0)});
  const View elements = graph_.located(fixed(call.input_name(0), resolve(input)));
  const std::vector<Array> found =
      apply_all(unlogged(at_once(context_)), call.op_id(), {elements}, call.params);
  if (out != nullptr) return apply_into(*out, context_, id::kCopy, {found[0]});
  for (size_t i = 0; i < found.size(); ++i)
    (i == 0 ? call.result : call.later_results[i - 1]) = copy_of(context_, found[i]);
}

void Recording::find_pattern(Call& call) {
  const Context own = with_own_kernels(at_once(call.context));
  Call real(call.op, own);
  real.params = call.params;
  real.inputs.assign(call.inputs.begin(), call.inputs.end());
  for (int i = 0; i < call.inputs.size(); ++i) {
    if (!call.op.input(i).structural) continue;
    const Where where = call.input_name(i);
    View& input = call.inputs[i];
    if (call.op.input(i).role == Role::kValues) {  // Only its zeros decide the pattern.
      fixed(where, resolve(apply(context_, id::kNotEqual, {input, scalar(input.dtype, 0)})));
    } else {
      input = expose(fixed(where, resolve(input)));
    }
    real.inputs[i] = evaluate(where, resolve(input));
  }
  describe(real);
  prepare(real, nullptr);
  call.found(real.result.pattern_owner);
  call.state = real.state;
}

}  // namespace ferrule::impl::program
