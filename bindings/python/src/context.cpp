#include "context.h"

#include <bit>
#include <string_view>

namespace ferrule::python {
namespace {

// Taking the GIL may cost a wait of 5 ms, if another thread runs Python.
constexpr std::chrono::milliseconds kBetweenLooks{40};

// The `get` methods of context variables, which the stable ABI has no quicker way to read. So they
// are not read until the package says that it has set one.
PyObject* backend_variable = nullptr;
PyObject* stream_variable = nullptr;
PyObject* threads_variable = nullptr;
bool heeds_choices = false;

// No object if it is not set.
nb::object value_of(nb::handle variable) {
  nb::object value = variable(nb::none());
  return value.is_none() ? nb::object() : value;
}

nb::object choice_in(nb::handle variable) {
  return heeds_choices ? value_of(variable) : nb::object();
}

// Two functions of the OpenMP runtime that a framework has loaded.
struct {
  void (*parallel)(void (*)(void*), void*, unsigned threads, unsigned flags);
  int (*max_threads)();
} openmp;

// Always on the whole team: GCC's runtime ends the threads that a smaller one leaves out.
int32_t run_on_openmp(int32_t threads, void (*work)(void*), void* job) {
  if (openmp.parallel == nullptr || threads > openmp.max_threads()) return 0;
  openmp.parallel(work, job, 0, 0);
  return 1;
}

// The one that runs the handlers of signals.
unsigned long main_thread = 0;  // NOLINT(google-runtime-int): Python's type.

}  // namespace

CurrentContext::CurrentContext(bool is_frameworks) : backend_(choice_in(backend_variable)) {
  context_.struct_size = sizeof context_;
  if (const nb::object stream = choice_in(stream_variable); stream.is_valid())
    context_.stream = std::bit_cast<void*>(nb::cast<uintptr_t>(stream));
  if (openmp.parallel != nullptr && (is_frameworks || value_of(threads_variable).is_valid()))
    context_.host_threads = run_on_openmp;
  if (backend_.is_valid()) {
    context_.backends = c_string(backend_);
    context_.strict = 1;
  }
  is_default_ = !backend_.is_valid() && !has_stream() && context_.host_threads == nullptr;
}

void CurrentContext::prefer(const nb::str& backend) {
  ferrule_context defaults{};
  defaults.struct_size = sizeof defaults;
  check(ferrule_get_default_context(&defaults));
  std::string_view usual = defaults.backends;
  // Only the first of a list may be for sparse inputs alone.
  if (usual.find(':') != std::string_view::npos) usual.remove_prefix(usual.find(',') + 1);
  preference_ = std::string(c_string(backend)).append(",").append(usual);
  context_.backends = preference_.c_str();
  context_.strict = 0;
  is_default_ = false;
}

void CurrentContext::heed_signals() {
  if (PyThread_get_thread_ident() != main_thread) return;
  thread_ = PyThreadState_Get();
  context_.interrupt = run_handlers;
  context_.interrupt_data = this;
  is_default_ = false;
}

int32_t CurrentContext::run_handlers(void* self) {
  CurrentContext& context = *static_cast<CurrentContext*>(self);
  using Clock = std::chrono::steady_clock;
  // A call that ends soon never takes the GIL.
  if (context.next_look_ == Clock::time_point()) context.next_look_ = Clock::now() + kBetweenLooks;
  if (Clock::now() < context.next_look_) return 0;
  take_gil(context.thread_);
  const bool has_raised = PyErr_CheckSignals() != 0;
  PyEval_SaveThread();
  context.next_look_ = Clock::now() + kBetweenLooks;
  return has_raised ? 1 : 0;
}

void bind_context(nb::module_& core) {
  const auto variable = [&](const char* name) {
    core.attr(name) = nb::module_::import_("contextvars").attr("ContextVar")(name);
    return nb::getattr(core.attr(name), "get").release().ptr();
  };
  backend_variable = variable("chosen_backend");
  stream_variable = variable("chosen_stream");
  threads_variable = variable("on_openmp");
  core.def("heed_choices", [] { heeds_choices = true; });
  core.def("share_openmp", [](uintptr_t parallel, uintptr_t max_threads) {
    openmp = {std::bit_cast<decltype(openmp.parallel)>(parallel),
              std::bit_cast<decltype(openmp.max_threads)>(max_threads)};
  });
  core.def("set_main_thread", [](decltype(main_thread) ident) { main_thread = ident; });
}

}  // namespace ferrule::python
