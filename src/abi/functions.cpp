// The C ABI for whole functions: their derivatives, and compiling them.
#include "abi/recorded.h"
#include "core/device.h"
#include "core/per_thread.h"
#include "program/compiled.h"

namespace ferrule::impl {
namespace {

using program::Recording;

// What the body that is running on this thread has returned so far.
struct Returned {
  std::vector<View> results;
  std::vector<PatternRef> patterns;
  int64_t tag = 0;
  bool is_set = false;
};
thread_local Returned* returned = nullptr;

struct ProgramText {
  std::string text;
};

std::vector<View> import_list(const char* function, const char* name,
                              const ferrule_tensor* const* tensors, size_t count,
                              bool may_be_null) {
  if (count > 0) non_null({function, name}, tensors);
  std::vector<View> views(count);
  Recording* const recording = Recording::current();
  for (size_t i = 0; i < count; ++i) {
    if (tensors[i] == nullptr && may_be_null) {
      views[i] = View::absent();
    } else {
      import_operand(recording, {function, name, static_cast<int>(i)}, tensors[i], views[i]);
    }
  }
  return views;
}

// Descriptors whose patterns are released again, unless they are handed over.
class Exported {
 public:
  explicit Exported(std::vector<Array> arrays) : tensors_(std::ssize(arrays)) {
    Recording* const recording = Recording::current();
    // Nothing below can fail once the tokens exist.
    for (const Array& array : arrays) {
      if (array.is_recorded()) recording->token_of(array.symbol);
    }
    for (ferrule_tensor* tensor = tensors_.begin(); Array& array : arrays) {
      tensor->struct_size = sizeof *tensor;
      export_result(recording, std::move(array), *tensor++);
    }
  }
  Exported(const Exported&) = delete;
  Exported& operator=(const Exported&) = delete;
  ~Exported() {
    if (tensors_.data() == nullptr) return;
    for (const ferrule_tensor& tensor : tensors_) ferrule_pattern_release(tensor.pattern);
  }

  const ferrule_tensor* data() const { return tensors_.data(); }

  void hand_over(ferrule_results& results, int64_t tag) {
    results.tag = tag;
    results.count = static_cast<size_t>(tensors_.size());
    results.tensors = tensors_.release();
  }

 private:
  Buffer<ferrule_tensor> tensors_;
};

// A ferrule_function_call, imported and checked.
struct FunctionCall {
  FunctionCall(const char* function, const ferrule_function_call* descriptor,
               bool chosen_by_default)
      : given(sized({function, "call"}, descriptor)),
        context(function, given.context),
        stream(context.stream()),
        arguments(import_list(function, "arguments", given.arguments, given.argument_count, false)),
        chosen(arguments.size(), chosen_by_default),
        body([this](Recording& recording, std::span<const View> inputs) {
          return call_body(recording, inputs);
        }),
        application{context, body, arguments, chosen},
        name(function) {
    if (given.body == nullptr) Where{function, "body"}.bad_value("got a null pointer");
    for (size_t i = 0; given.chosen != nullptr && i < chosen.size(); ++i)
      chosen[i] = given.chosen[i] != 0;
  }

  std::vector<View> call_body(Recording& recording, std::span<const View> inputs) {
    std::vector<Array> arrays;
    for (const View& input : inputs) {
      arrays.emplace_back(input.is_recorded() ? input : recording.constant(input));
    }
    const Exported exported(std::move(arrays));
    Returned* const outer = std::exchange(returned, &results);
    const Uninterrupted hosts_own_code;
    const int32_t has_succeeded = given.body(given.data, exported.data(), inputs.size());
    returned = outer;
    if (has_succeeded == 0) fail(FERRULE_FUNCTION_FAILED, name, ": the function has failed");
    if (!results.is_set) Where{name, "body"}.bad_value("it has not called ferrule_return");
    labels.tag = results.tag;
    return results.results;
  }

  void deliver(std::vector<Array> arrays, ferrule_results& out) const {
    Exported(std::move(arrays)).hand_over(out, labels.tag);
  }

  const ferrule_function_call& given;
  CallContext context;
  StreamScope stream;
  std::vector<View> arguments;
  std::vector<bool> chosen;
  program::Function body;
  program::Application application;
  const char* name;
  Returned results;
  program::Compiled::Labels labels;
};

program::Compiled& from_handle(const char* function, ferrule_compiled* compiled) {
  return non_null({function, "compiled"}, reinterpret_cast<program::Compiled*>(compiled));
}

}  // namespace
}  // namespace ferrule::impl

using namespace ferrule::impl;  // NOLINT(google-build-using-namespace)

int32_t ferrule_is_recording(void) { return Recording::current() != nullptr ? 1 : 0; }

ferrule_status ferrule_return(const ferrule_tensor* const* results, size_t count, int64_t tag) {
  return guarded("return", [&] {
    if (returned == nullptr)
      fail(FERRULE_INVALID_ARGUMENT, "return: no function is being recorded on this thread");
    Recording& recording = *Recording::current();
    Returned fresh{import_list("return", "results", results, count, false), {}, tag, true};
    for (View& result : fresh.results) {
      result = recording.expose(recording.resolve(result));
      fresh.patterns.emplace_back(result.pattern);
    }
    *returned = std::move(fresh);
  });
}

ferrule_status ferrule_keep(const ferrule_tensor* tensor, const ferrule_owner* owner) {
  return guarded("keep", [&] {
    program::Owner kept(sized({"keep", "owner"}, owner));
    const ferrule_tensor& given = sized({"keep", "tensor"}, tensor);
    Recording* const recording = Recording::current();
    if (recording != nullptr && !is_recorded(given))
      recording->captures().keep(given.data, std::move(kept));
  });
}

ferrule_status ferrule_capture(const ferrule_tensor* tensor, ferrule_tensor* recorded) {
  return guarded("capture", [&] {
    ferrule_tensor& result = sized({"capture", "recorded"}, recorded);
    Recording* const recording = Recording::current();
    if (recording == nullptr)
      fail(FERRULE_INVALID_ARGUMENT, "capture: no function is being recorded on this thread");
    const View view = import_operand(recording, {"capture", "tensor"}, tensor);
    export_result(recording, Array(view.is_recorded() ? view : recording->constant(view)), result);
  });
}

ferrule_status ferrule_is_written(const ferrule_tensor* tensor, int32_t* answer) {
  return guarded("is_written", [&] {
    int32_t& result = non_null({"is_written", "answer"}, answer);
    View view;
    import_tensor({"is_written", "tensor"}, tensor, view);
    const Recording* const recording = Recording::current();
    result = recording != nullptr && recording->has_written(view) ? 1 : 0;
  });
}

ferrule_status ferrule_fix(const ferrule_tensor* number, ferrule_attribute* value) {
  return guarded("fix", [&] {
    ferrule_attribute& result = non_null({"fix", "value"}, value);
    Param param;
    import_number(Recording::current(), {"fix", "number"}, number, false, param);
    result = {param.kind, 0, param.value};
  });
}

ferrule_status ferrule_function_grad(const ferrule_function_call* call, int32_t with_value,
                                     ferrule_results* results) {
  return guarded("grad", [&] {
    ferrule_results& out = sized({"grad", "results"}, results);
    FunctionCall function("grad", call, true);
    function.deliver(program::value_and_grad(function.application, with_value != 0), out);
  });
}

ferrule_status ferrule_function_jvp(const ferrule_function_call* call,
                                    const ferrule_tensor* const* tangents, size_t count,
                                    ferrule_results* results) {
  return guarded("jvp", [&] {
    ferrule_results& out = sized({"jvp", "results"}, results);
    FunctionCall function("jvp", call, true);
    function.deliver(
        program::jvp(function.application, import_list("jvp", "tangents", tangents, count, false)),
        out);
  });
}

ferrule_status ferrule_function_vjp(const ferrule_function_call* call, ferrule_results* results,
                                    ferrule_pullback** pullback) {
  return guarded("vjp", [&] {
    ferrule_results& out = sized({"vjp", "results"}, results);
    ferrule_pullback*& handle = non_null({"vjp", "pullback"}, pullback);
    FunctionCall function("vjp", call, true);
    std::vector<Array> values;
    auto made = std::make_unique<program::Pullback>(function.application, values);
    function.deliver(std::move(values), out);
    handle = reinterpret_cast<ferrule_pullback*>(made.release());
  });
}

ferrule_status ferrule_pullback_run(const ferrule_pullback* pullback,
                                    const ferrule_context* context,
                                    const ferrule_tensor* const* cotangents, size_t count,
                                    ferrule_results* results) {
  return guarded("pullback", [&] {
    ferrule_results& out = sized({"pullback", "results"}, results);
    const auto& pull =
        non_null({"pullback", "pullback"}, reinterpret_cast<const program::Pullback*>(pullback));
    const CallContext settings("pullback", context);
    const StreamScope stream(settings.stream());
    Exported(pull(settings, import_list("pullback", "cotangents", cotangents, count, true)))
        .hand_over(out, 0);
  });
}

void ferrule_pullback_destroy(ferrule_pullback* pullback) {
  delete reinterpret_cast<program::Pullback*>(pullback);
}

ferrule_status ferrule_compiled_create(ferrule_compiled** compiled) {
  return guarded("compile", [&] {
    ferrule_compiled*& handle = non_null({"compile", "compiled"}, compiled);
    handle = reinterpret_cast<ferrule_compiled*>(new program::Compiled());
  });
}

ferrule_status ferrule_compiled_run(ferrule_compiled* compiled, const ferrule_function_call* call,
                                    int64_t key, ferrule_results* results) {
  return guarded("compile", [&] {
    ferrule_results& out = sized({"compile", "results"}, results);
    FunctionCall function("compile", call, false);
    function.labels.key = key;
    function.deliver(from_handle("compile", compiled).run(function.application, function.labels),
                     out);
  });
}

ferrule_status ferrule_compiled_program(ferrule_compiled* compiled,
                                        const ferrule_function_call* call, int64_t key,
                                        int32_t with_times, const char** text) {
  return guarded("program", [&] {
    const char*& result = non_null({"program", "text"}, text);
    FunctionCall function("program", call, false);
    function.labels.key = key;
    std::string described = from_handle("program", compiled)
                                .describe(function.application, function.labels, with_times != 0);
    result = (per_thread<ProgramText>().text = std::move(described)).c_str();
  });
}

void ferrule_compiled_destroy(ferrule_compiled* compiled) {
  delete reinterpret_cast<program::Compiled*>(compiled);
}
