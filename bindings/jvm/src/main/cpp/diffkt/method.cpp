#include "diffkt/method.h"

#include <cstdio>

#include "core/bound.h"
#include "core/per_thread.h"

namespace ferrule::impl::diffkt {
namespace {

struct RecentCall : RecentBinding {
  // False, with nothing done, if the call is not like the bound one.
  bool run(const View& out, const Context& context, const Op& op, Views inputs,
           const Params& given) const {
    if (bound == nullptr || &bound->op() != &op || !(bound->context() == context) ||
        !(params == given))
      return false;
    const auto point_at = [](const View& view, const BoundCall::Place& place) {
      place.view.data = view.data;
      return view.flags == place.view.flags && place.is_like(view);
    };
    for (size_t i = 0; i < inputs.size(); ++i) {
      if (!point_at(inputs[i], bound->input(static_cast<int>(i)))) return false;
    }
    return inputs.size() == input_count && point_at(out, bound->result()) &&
           bound->run_into_result();
  }

  size_t input_count = 0;  // These two as they were given.
  KeptParams params;
};

using RecentCalls = std::array<RecentCall, 61>;

}  // namespace

void run_op(const View& out, const Context& context, OpId op, Views inputs, const Params& params) {
  const auto hash =
      static_cast<size_t>(static_cast<uint64_t>(op) + 7 * static_cast<uint64_t>(out.size()) +
                          13 * static_cast<uint64_t>(inputs.back().size()));
  RecentCalls& calls = per_thread<RecentCalls>();
  RecentCall& recent = calls[hash % calls.size()];
  const bool has_run = recent.run(out, context, op_of(op), inputs, params);
  const bool binds = recent.is_due_after(has_run);
  if (has_run) return;
  Call call(op_of(op), context);
  call.inputs.assign(inputs.data(), inputs.data() + inputs.size());
  call.params = params;
  describe(call);
  const Choice choice = prepare(call, nullptr);
  run(call, choice, &out);
  if (!binds) return;
  recent.bound = nullptr;
  recent.input_count = inputs.size();
  recent.params = KeptParams(params);
  recent.bound = BoundCall::of(call, choice, &out);
}

const Context& context() {
  static const Context settings = [] {
    Context chosen = resolve_context(nullptr);
    if (std::ranges::count(chosen.backends, Backend::kNative) == 0)
      chosen.backends.push_back(Backend::kNative);
    chosen.reported = false;
    return chosen;
  }();
  return settings;
}

jsize Method::length(const char* argument, jarray array) const {
  if (array == nullptr) at(argument).bad_value("got null, expected an array");
  return env->GetArrayLength(array);
}

Dims Method::ints(const char* argument, jintArray array) const {
  const jsize count = length(argument, array);
  if (count > FERRULE_MAX_RANK)
    at(argument).bad_value("got rank ", count, ", expected at most ", FERRULE_MAX_RANK);
  jint items[FERRULE_MAX_RANK];
  env->GetIntArrayRegion(array, 0, count, items);
  Dims dims;
  dims.resize(count);
  std::copy_n(items, count, dims.begin());
  return dims;
}

Dims Method::shape(const char* argument, jintArray array) const {
  Dims dims = ints(argument, array);
  if (!is_valid_shape(dims)) {
    at(argument).bad_value("got ", dims,
                           ", expected extents that are not negative and whose product is below ",
                           kTooManyElements);
  }
  return dims;
}

View& Method::add(jarray array, const Dims& shape, int64_t offset, bool is_written) {
  Operand& operand = operands_.grow();
  operand.array = array;
  operand.offset = offset;
  operand.is_written = is_written;
  operand.view.shape = shape;
  return operand.view;
}

void Method::check_holds(const char* argument, jarray array, const Dims& shape) const {
  if (const jsize held = length(argument, array); held < product(shape)) {
    at(argument).bad_value("got an array of ", held, " elements, expected at least ",
                           product(shape), " for shape ", shape);
  }
}

const View& Method::dense(const char* argument, jarray array, const Dims& shape, DType dtype,
                          bool is_written) {
  check_holds(argument, array, shape);
  View& view = add(array, shape, 0, is_written);
  view.dtype = dtype;
  set_row_major_strides(shape, view.strides);
  return view;
}

const View& Method::strided(const char* argument, jfloatArray array, const Dims& shape,
                            const Dims& strides, jint offset, bool is_written) {
  const jsize held = length(argument, array);
  if (strides.size() != shape.size())
    at(argument).bad_value("got strides ", strides, ", expected one for each axis of ", shape);
  if (product(shape) == 0) return dense(argument, array, shape, DType::kFloat32, is_written);
  View& view = add(array, shape, offset, is_written);
  view.strides.resize(shape.size());
  // Extents whose product is below 2^60 add up to less than 2^32, so these sums fit.
  int64_t lowest = offset;
  int64_t highest = offset;
  for (int axis = 0; axis < shape.size(); ++axis) {
    view.strides[axis] = shape[axis] > 1 ? strides[axis] : 0;
    (strides[axis] < 0 ? lowest : highest) += (shape[axis] - 1) * strides[axis];
  }
  if (lowest < 0 || highest >= held) {
    at(argument).bad_value("got a view of shape ", shape, ", strides ", strides, " and offset ",
                           offset, ", which reaches index ", lowest < 0 ? lowest : highest,
                           " of an array of ", held, " elements");
  }
  return view;
}

void raise(JNIEnv* env, const char* function, const char* type, ferrule_status status) noexcept {
  // An op's message names the op, which is not what the user called.
  const bool names_method = std::string_view(ferrule_last_error()).starts_with(function);
  char message[2200];
  std::snprintf(message, sizeof message, "%s%s%s", names_method ? "" : function,
                names_method ? "" : ": ", ferrule_last_error());
  jvm::throw_in_java(env, status == FERRULE_OUT_OF_MEMORY ? "java/lang/OutOfMemoryError" : type,
                     message);
}

}  // namespace ferrule::impl::diffkt
