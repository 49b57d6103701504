// How a call from Python runs: the choices of the blocks around it, and its answer to signals.
#pragma once

#include <chrono>
#include <string>

#include "library.h"

namespace ferrule::python {

// The context of a call that starts now.
class CurrentContext {
 public:
  // A framework's call runs on its threads.
  explicit CurrentContext(bool is_frameworks = false);
  CurrentContext(const CurrentContext&) = delete;
  CurrentContext& operator=(const CurrentContext&) = delete;

  // Has this back end asked first, and then the usual ones, whatever a block has chosen.
  void prefer(const nb::str& backend);

  // Null if all is as by default.
  const ferrule_context* get() const { return is_default_ ? nullptr : &context_; }
  bool has_stream() const { return context_.stream != nullptr; }

  // Makes the call function(context) without the GIL. On the main thread, the handlers of signals
  // run meanwhile, and one that raises ends it.
  template <class Function>
  void call(const Function& function) {
    heed_signals();
    call_without_gil([&] { return function(get()); });
  }

 private:
  void heed_signals();
  static int32_t run_handlers(void* self);

  nb::object backend_;
  std::string preference_;
  ferrule_context context_{};
  bool is_default_ = true;
  PyThreadState* thread_ = nullptr;
  std::chrono::steady_clock::time_point next_look_;
};

// The contextvars.ContextVar objects that hold those choices, and `share_openmp`.
void bind_context(nb::module_& core);

}  // namespace ferrule::python
