// An object of each thread's own.
#pragma once

#include <utility>

namespace ferrule::impl {

// Unlike a plain thread_local, it may be used after the thread's objects are destroyed, as a host's
// own thread_local may do in its destructor. It is then made anew, and never freed.
template <class T>
T& per_thread() {
  thread_local T* object = nullptr;
  struct Cleanup {
    ~Cleanup() { delete std::exchange(object, nullptr); }
  };
  if (object == nullptr) {
    thread_local bool has_cleanup = false;
    if (!std::exchange(has_cleanup, true)) [[maybe_unused]]
      thread_local const Cleanup cleanup;
    object = new T();
  }
  return *object;
}

}  // namespace ferrule::impl
