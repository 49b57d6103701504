#include "functions.h"

#include <memory>
#include <vector>

#include "context.h"
#include "framework.h"
#include "numpy_reads.h"
#include "tensors.h"

namespace ferrule::python {
namespace {

constinit Imported convert_leaf("ferrule._trees", "as_tensor");

constinit Imported convert_framework_leaf("ferrule.torch._memory", "as_operand");

// Whether this thread has recorded a function since it last collected garbage.
thread_local bool may_have_garbage = false;

// The items of a list, described. None stays null.
class Operands {
 public:
  explicit Operands(const nb::list& values, bool are_frameworks = false)
      : operands_(new Operand[values.size()]), pointers_(values.size()) {
    for (size_t i = 0; i < pointers_.size(); ++i) {
      const nb::object value = values[i];
      if (value.is_none()) continue;
      if (are_frameworks) {
        if (!operands_[i].try_framework_tensor(value))
          operands_[i].describe(convert_framework_leaf.get()(value));
      } else if (!operands_[i].try_tensor(value) && !operands_[i].try_number(value)) {
        operands_[i].describe(convert_leaf.get()(value));
      }
      pointers_[i] = operands_[i].tensor();
    }
  }

  const ferrule_tensor* const* data() const { return pointers_.data(); }
  size_t size() const { return pointers_.size(); }
  std::span<const Operand> span() const { return {operands_.get(), size()}; }

 private:
  std::unique_ptr<Operand[]> operands_;
  std::vector<const ferrule_tensor*> pointers_;
};

class Results {
 public:
  Results() = default;
  Results(const Results&) = delete;
  Results& operator=(const Results&) = delete;
  ~Results() {
    for (; taken_ < results_.count; ++taken_) *Result().tensor() = results_.tensors[taken_];
    ferrule_free(results_.tensors);
  }

  ferrule_results* get() { return &results_; }
  int64_t tag() const { return results_.tag; }

  nb::list to_python(std::span<const Operand> inputs, bool as_frameworks = false) {
    nb::list all;
    while (taken_ < results_.count) {
      Result result;
      *result.tensor() = results_.tensors[taken_++];
      all.append(as_frameworks ? result.to_framework() : result.to_python(inputs));
    }
    return all;
  }

 private:
  ferrule_results results_{sizeof(ferrule_results), 0, 0, nullptr};
  size_t taken_ = 0;
};

// A ferrule_function_call, and everything that it points to.
class FunctionCall {
 public:
  // `chosen` is None, or bytes with one for each argument.
  FunctionCall(nb::handle body, const nb::list& arguments, nb::handle chosen = nb::none(),
               bool is_frameworks = false)
      : body_(body),
        is_frameworks_(is_frameworks),
        arguments_(arguments, is_frameworks),
        context_(is_frameworks) {
    call_ = {sizeof call_, nullptr, call_body, this, arguments_.data(), arguments_.size(), nullptr};
    if (chosen.is_none()) return;
    const auto flags = nb::cast<nb::bytes>(chosen);
    if (flags.size() != arguments_.size())
      throw nb::value_error("got another number of flags than of arguments");
    call_.chosen = static_cast<const uint8_t*>(flags.data());
  }

  // Calls function(call) without the GIL.
  template <class Function>
  void pass_to(const Function& function) {
    context_.call([&](const ferrule_context* context) {
      call_.context = context;
      return function(&call_);
    });
    wait_if_borrowed(context_, arguments_.span());
  }

  // The same for function(call, results), which it returns with their tag.
  template <class Function>
  nb::tuple results_of(const Function& function) {
    Results results;
    pass_to([&](const ferrule_function_call* call) { return function(call, results.get()); });
    return nb::make_tuple(results.to_python(arguments_.span(), is_frameworks_), results.tag());
  }

 private:
  static int32_t call_body(void* self, const ferrule_tensor* arguments, size_t count) {
    FunctionCall& call = *static_cast<FunctionCall*>(self);
    int32_t has_succeeded = 0;
    with_gil([&] {
      has_succeeded = raising([&] {
                        call.record({arguments, count});
                        return Py_None;
                      }) != nullptr;
    });
    return has_succeeded;
  }

  void record(std::span<const ferrule_tensor> arguments) const {
    nb::list recorded;
    for (size_t i = 0; i < arguments.size(); ++i) {
      const Operand& given = arguments_.span()[i];
      if (call_.chosen != nullptr && call_.chosen[i] != 0 && given.array().is_valid()) {
        // A framework's tensor may be given other memory, which its detached twin is not.
        keep_if_recording(*given.tensor(), is_framework_tensor(given.array())
                                               ? given.array().attr("detach")()
                                               : nb::borrow(given.array()));
      }
      Result argument;
      *argument.tensor() = arguments[i];
      ferrule_pattern_retain(arguments[i].pattern);
      recorded.append(argument.to_python({&given, 1}));
    }
    const nb::object returned = body_(recorded);
    may_have_garbage = true;
    const Operands results(nb::cast<nb::list>(returned[0]));
    check(ferrule_return(results.data(), results.size(), nb::cast<int64_t>(returned[1])));
  }

  nb::handle body_;
  bool is_frameworks_;
  Operands arguments_;
  CurrentContext context_;
  ferrule_function_call call_{};
};

struct Pullback {
  nb::list operator()(const nb::list& cotangents) const {
    const Operands given(cotangents);
    Results results;
    CurrentContext context;
    context.call([&](const ferrule_context* settings) {
      return ferrule_pullback_run(handle.get(), settings, given.data(), given.size(),
                                  results.get());
    });
    wait_if_borrowed(context, given.span());
    return results.to_python(given.span());
  }

  std::unique_ptr<ferrule_pullback, decltype(&ferrule_pullback_destroy)> handle{
      nullptr, ferrule_pullback_destroy};
};

struct Compiled {
  explicit Compiled(bool takes_frameworks) : is_frameworks(takes_frameworks) {
    ferrule_compiled* made = nullptr;
    check(ferrule_compiled_create(&made));
    handle.reset(made);
  }

  nb::tuple run(nb::handle body, const nb::list& arguments, nb::handle constant,
                int64_t key) const {
    return FunctionCall(body, arguments, constant, is_frameworks)
        .results_of([&](const ferrule_function_call* call, ferrule_results* results) {
          return ferrule_compiled_run(handle.get(), call, key, results);
        });
  }

  nb::str program(nb::handle body, const nb::list& arguments, nb::handle constant, int64_t key,
                  bool with_times) const {
    const char* text = nullptr;
    FunctionCall(body, arguments, constant, is_frameworks)
        .pass_to([&](const ferrule_function_call* call) {
          return ferrule_compiled_program(handle.get(), call, key, with_times ? 1 : 0, &text);
        });
    return nb::str(text);
  }

  bool is_frameworks;  // Its arguments and results are a framework's tensors.
  std::unique_ptr<ferrule_compiled, decltype(&ferrule_compiled_destroy)> handle{
      nullptr, ferrule_compiled_destroy};
};

nb::object grad(nb::handle body, const nb::list& arguments, bool with_value) {
  return FunctionCall(body, arguments)
      .results_of([&](const ferrule_function_call* call, ferrule_results* results) {
        return ferrule_function_grad(call, with_value ? 1 : 0, results);
      })[0];
}

nb::object jvp(nb::handle body, const nb::list& arguments, const nb::list& tangents) {
  const Operands given(tangents);
  return FunctionCall(body, arguments)
      .results_of([&](const ferrule_function_call* call, ferrule_results* results) {
        return ferrule_function_jvp(call, given.data(), given.size(), results);
      })[0];
}

nb::tuple vjp(nb::handle body, const nb::list& arguments) {
  Pullback pullback;
  const nb::object values =
      FunctionCall(body, arguments)
          .results_of([&](const ferrule_function_call* call, ferrule_results* results) {
            ferrule_pullback* made = nullptr;
            const ferrule_status status = ferrule_function_vjp(call, results, &made);
            pullback.handle.reset(made);
            return status;
          })[0];
  return nb::make_tuple(values, std::move(pullback));
}

bool is_written(nb::handle array) {
  ferrule_tensor tensor;
  int32_t answer = 0;
  if (describe_plain_array(array, tensor)) check(ferrule_is_written(&tensor, &answer));
  return answer != 0;
}

}  // namespace

void keep_if_recording(const ferrule_tensor& tensor, nb::handle array) {
  if (ferrule_is_recording() == 0 || is_recorded(tensor)) return;
  const auto [root, owns_memory] = root_of(array);
  const auto is_shared = [](void* held) -> int32_t {
    Py_ssize_t count = 0;
    with_gil([&] {
      // Garbage in a cycle would count as a holder.
      if (Py_REFCNT(static_cast<PyObject*>(held)) > 1 && std::exchange(may_have_garbage, false)) {
        const int was_enabled = PyGC_Enable();
        PyGC_Collect();
        if (was_enabled == 0) PyGC_Disable();
      }
      count = Py_REFCNT(static_cast<PyObject*>(held));
    });
    return count > 1 ? 1 : 0;
  };
  const ferrule_owner owner = {
      sizeof owner, root.ptr(), root.inc_ref().ptr(),
      [](void* held) { with_gil([&] { Py_DECREF(static_cast<PyObject*>(held)); }); },
      owns_memory ? +is_shared : nullptr};
  check(ferrule_keep(&tensor, &owner));
}

nb::object fix(const ferrule_tensor& number) {
  ferrule_attribute value{};
  call_without_gil([&] { return ferrule_fix(&number, &value); });
  return value.kind == FERRULE_KIND_INT ? nb::cast(value.value.integer)
                                        : nb::cast(value.value.real);
}

void bind_functions(nb::module_& core) {
  nb::class_<Pullback>(core, "Pullback").def("__call__", &Pullback::operator());
  nb::class_<Compiled>(core, "Compiled")
      .def(nb::init<bool>(), nb::arg("on_tensors") = false)
      .def("run", &Compiled::run, nb::arg(), nb::arg(), nb::arg().none(), nb::arg())
      .def("program", &Compiled::program, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(),
           nb::arg());
  core.def("grad", grad);
  core.def("jvp", jvp);
  core.def("vjp", vjp);
  core.def("observing_numpy", observing_numpy);
  core.def("is_written", is_written);
  core.def("is_recording", [] { return ferrule_is_recording() != 0; });
}

}  // namespace ferrule::python
