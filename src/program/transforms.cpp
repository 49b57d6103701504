#include "program/transforms.h"

#include "core/generated/ids.h"
#include "core/gradient.h"
#include "ops/sparse/batches.h"
#include "program/passes.h"
#include "program/program.h"

namespace ferrule::impl::program {
namespace {

// The thread's recording, which it opens if there is none.
class Session {
 public:
  explicit Session(const Context& context) : context_(context), recording_(Recording::current()) {
    if (recording_ == nullptr) recording_ = &own_.emplace(context);
  }

  Recording& recording() const { return *recording_; }
  bool is_outermost() const { return own_.has_value(); }

  // What the caller has given, as a recorded value.
  View input(const View& given) {
    if (!is_outermost() || given.is_recorded()) return given;
    arguments_.push_back(given);
    return recording_->argument(given);
  }

  std::vector<Array> finish(std::span<const View> results) {
    if (is_outermost()) return run(recording_->close(results));
    std::vector<Array> copies;
    for (const View& result : results) copies.push_back(copy_of(recording_->context(), result));
    return copies;
  }

  std::vector<Array> run(Graph graph) const {
    PackedConstants packed;
    std::optional<std::vector<Array>> results =
        Program(std::move(graph), context_, Program::Use::kOnce, packed).run(arguments_);
    if (!results)
      fail(FERRULE_INVALID_ARGUMENT,
           "record: an argument has changed while the function was recorded");
    return std::move(*results);
  }

 private:
  const Context& context_;
  std::optional<Recording> own_;
  Recording* recording_;
  std::vector<View> arguments_;
};

Region record_function(const char* name, Session& session, const Application& application) {
  Recording& recording = session.recording();
  Region region;
  std::vector<View> arguments;
  for (const View& given : application.arguments) {
    const size_t position = arguments.size();
    View& argument = arguments.emplace_back(session.input(given));
    if (!application.chosen[position]) continue;
    if (!is_floating(given.dtype)) {
      fail(FERRULE_INVALID_DTYPE, name, ": got an argument of dtype ", given.dtype,
           " to differentiate, expected a floating-point one");
    }
    argument = recording.expose(region.inputs.emplace_back(recording.distinguish(argument)), true);
    argument.flags |= given.flags & FERRULE_SCALAR;
  }
  const Recording::Differentiable saving(recording);
  region.first_step = recording.graph().steps.size();
  for (const View& result : application.function(recording, arguments))
    region.results.push_back(recording.resolve(result));
  region.end_step = recording.graph().steps.size();
  return region;
}

void append_exposed(Recording& recording, std::span<const Ref> refs, std::vector<View>& views) {
  for (const Ref& ref : refs) views.push_back(recording.expose(ref));
}

// Each like its model, or absent.
std::vector<View> directions(Session& session, Where where, const char* model_name,
                             std::span<const View> given, std::span<const Ref> models) {
  if (given.size() != models.size())
    where.bad_value("got ", given.size(), ", expected ", models.size(), ": one for each ",
                    model_name);
  std::vector<View> found;
  for (size_t i = 0; i < given.size(); ++i) {
    if (given.size() > 1) where.item = static_cast<int>(i);
    if (given[i].is_absent() || !is_floating(models[i].dtype)) {
      found.push_back(View::absent());
      continue;
    }
    Recording& recording = session.recording();
    const Array direction =
        conformed(recording.context(), where, model_name, session.input(given[i]), models[i]);
    found.push_back(recording.expose(recording.resolve(direction)));
  }
  return found;
}

}  // namespace

std::vector<Array> value_and_grad(const Application& application, bool with_value) {
  Session session(application.context);
  Recording& recording = session.recording();
  const Region region = record_function("grad", session, application);
  if (region.results.size() != 1 || region.results[0].rank() != 0) {
    fail(FERRULE_INVALID_ARGUMENT, "grad: the function returned ",
         region.results.size() == 1 ? cat("shape ", region.results[0].logical_shape())
                                    : cat(region.results.size(), " tensors"),
         ", expected a scalar: one tensor of shape []; see sum, or vjp");
  }
  const Ref& value = region.results[0];
  if (!is_floating(value.dtype))
    fail(FERRULE_INVALID_DTYPE, "grad: the function returned dtype ", value.dtype,
         ", expected a floating-point scalar");
  const Array one = reserve(recording.context(), value.dtype, {}, value.device);
  apply_into(one, recording.context(), id::kCopy, {scalar(value.dtype, 1)});
  std::vector<View> results = pull_back(recording, region, {&static_cast<const View&>(one), 1});
  if (with_value) results.insert(results.begin(), recording.expose(value));
  return session.finish(results);
}

std::vector<Array> jvp(const Application& application, std::span<const View> tangents) {
  Session session(application.context);
  Recording& recording = session.recording();
  // Now, since the function might change them.
  std::vector<View> kept;
  for (const View& tangent : tangents) {
    if (tangent.is_absent()) Where{"jvp", "tangents"}.bad_value("got nothing, expected a tensor");
    kept.push_back(recording.expose(recording.distinguish(session.input(tangent))));
    kept.back().flags |= tangent.flags & FERRULE_SCALAR;
  }
  const Region region = record_function("jvp", session, application);
  std::vector<View> results;
  append_exposed(recording, region.results, results);
  for (const View& tangent :
       push_forward(recording, region,
                    directions(session, {"jvp", "tangents"}, "argument", kept, region.inputs)))
    results.push_back(tangent);
  return session.finish(results);
}

Pullback::Pullback(const Application& application, std::vector<Array>& results) {
  Session session(application.context);
  Recording& recording = session.recording();
  region_ = record_function("vjp", session, application);
  if (!session.is_outermost()) {
    serial_ = recording.serial();
    std::vector<View> views;
    append_exposed(recording, region_.results, views);
    results = session.finish(views);
    return;
  }
  std::vector<View> cotangents;
  std::vector<uint32_t> arguments;
  for (const Ref& result : region_.results) {
    cotangents.push_back(is_floating(result.dtype) ? recording.reserve(packed_like(result))
                                                   : View::absent());
    arguments.push_back(recording.resolve(cotangents.back()).value());
  }
  const size_t first_backward = recording.graph().steps.size();
  Graph forward = recording.close(pull_back(recording, region_, cotangents));
  backward_.values = forward.values;
  backward_.arguments = arguments;
  backward_.results = std::exchange(forward.results, region_.results);
  std::move(forward.steps.begin() + static_cast<std::ptrdiff_t>(first_backward),
            forward.steps.end(), std::back_inserter(backward_.steps));
  forward.steps.resize(first_backward);
  drop_dead_steps(backward_);

  // What the backward steps read, and neither compute nor are given, becomes a result of the
  // others.
  std::vector<int> uses = count_uses(backward_);
  for (const uint32_t value : arguments) uses[value] = 0;
  for (const Step& step : backward_.steps) {
    for (const Output& output : step.outputs) uses[output.ref.value()] = 0;
  }
  std::vector<uint32_t> saved;
  for (uint32_t value = 1; value < uses.size(); ++value) {
    if (uses[value] == 0) backward_.values[value].owner = nullptr;
    if (uses[value] == 0 || forward.values[value].origin == Origin::kConstant) continue;
    saved.push_back(value);
    forward.results.push_back(forward.whole(value));
  }
  results = session.run(std::move(forward));
  for (; !saved.empty(); saved.pop_back(), results.pop_back()) {
    const auto kept = std::make_shared<Array>(std::move(results.back()));
    Value& value = backward_.values[saved.back()];
    value = {Origin::kConstant, value.dtype,           value.device,
             value.count,       kept->as<std::byte>(), kept};
  }
}

std::vector<Array> Pullback::operator()(const Context& context,
                                        std::span<const View> cotangents) const {
  Session session(context);
  Recording& recording = session.recording();
  if (serial_ != 0 && serial_ != recording.serial()) {
    fail(FERRULE_INVALID_ARGUMENT,
         "pullback: it has escaped from the recorded function that made it, and holds recorded "
         "values; call it inside that function");
  }
  std::vector<View> given =
      directions(session, {"pullback", "cotangent"}, "result", cotangents, region_.results);
  if (serial_ != 0) return session.finish(pull_back(recording, region_, given));
  for (size_t i = 0; i < given.size(); ++i) {
    if (backward_.arguments[i] == 0) continue;
    const Array room = reserve(recording.context(), packed_like(region_.results[i]));
    const Array zero = scalar(room.dtype, 0);
    apply_into(room.values(), recording.context(), id::kCopy,
               {given[i].is_absent() ? zero.broadcast_to(room.shape) : given[i].values()});
    given[i] = room;
  }
  return session.finish(recording.append(backward_, given));
}

}  // namespace ferrule::impl::program

void ferrule::impl::gradient_of_steps(const Call& call, Gradients& gradients) {
  using namespace program;  // NOLINT(google-build-using-namespace)
  Session session(call.context);
  Recording& recording = session.recording();
  std::vector<View> given;
  std::vector<bool> chosen;
  for (int i = 0; i < call.inputs.size(); ++i) {
    if (!call.is_given(i)) continue;
    given.push_back(call.inputs[i]);
    chosen.push_back(gradients.wanted[static_cast<size_t>(i)]);
  }
  Context recorded = call.context;
  recorded.recorder = &recording;
  const Function steps = [&](Recording&, std::span<const View> arguments) {
    Call own(call, recorded);
    for (auto next = arguments.begin(); View& input : own.inputs) {
      if (!input.is_absent()) input = *next++;
    }
    recording.record_steps(own, nullptr);
    return std::vector<View>{own.result};
  };
  const Region region =
      record_function(call.op.info.name, session, {call.context, steps, given, chosen});
  const View cotangent = recording.expose(recording.resolve(session.input(gradients.cotangent)));
  std::vector<Array> found = session.finish(pull_back(recording, region, {&cotangent, 1}));
  auto next = found.begin();
  for (size_t i = 0; i < gradients.of.size(); ++i) {
    if (gradients.wanted[i]) gradients.of[i] = std::move(*next++);
  }
}
