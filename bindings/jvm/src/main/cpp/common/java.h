// The edge between C++ and the JVM, for all the JNI libraries.
#pragma once

#include <jni.h>

#include <atomic>
#include <exception>
#include <string>
#include <string_view>

#include "abi/boundary.h"

namespace ferrule::jvm {

// Thrown where the JVM has an exception pending, which then reaches the caller as it is.
struct Pending : std::exception {};

inline void check_pending(JNIEnv* env) {
  if (env->ExceptionCheck() != JNI_FALSE) throw Pending();
}

// For the result of a JNI function that returns null when it fails.
template <class Reference>
Reference made(Reference reference) {
  if (reference == nullptr) throw Pending();
  return reference;
}

// JNI's own functions use a modified UTF-8, and the library's text is plain UTF-8.
jstring to_java(JNIEnv* env, std::string_view text);
std::string from_utf8(JNIEnv* env, jbyteArray bytes);

void throw_in_java(JNIEnv* env, const char* type, std::string_view message) noexcept;

// Each library holds a copy of Ferrule. The first that calls this lends the others its threads and
// its memory cache.
void join_other_copies(JNIEnv* env);
extern std::atomic<bool> has_joined;

// Runs the body of a native method. raise(status) makes a Java exception of ferrule_last_error().
template <class Raise, class Body>
auto at_edge(JNIEnv* env, const char* function, const Raise& raise, const Body& body) noexcept {
  try {
    if (!has_joined.load(std::memory_order_acquire)) join_other_copies(env);
    return body();
  } catch (const Pending&) {
    return decltype(body())();
  } catch (...) {
    raise(impl::status_of_current_exception(function));
    return decltype(body())();
  }
}

// An array's elements where they lie. While one lives, the thread may call no other JNI function,
// and the garbage collector may have to wait.
class Pin {
 public:
  Pin(JNIEnv* env, jarray array, bool is_written)
      : env_(env),
        array_(array),
        elements_(env->GetPrimitiveArrayCritical(array, nullptr)),
        is_written_(is_written) {
    if (elements_ == nullptr) throw std::bad_alloc();
  }
  Pin(const Pin&) = delete;
  Pin& operator=(const Pin&) = delete;
  ~Pin() { env_->ReleasePrimitiveArrayCritical(array_, elements_, is_written_ ? 0 : JNI_ABORT); }

  template <class T>
  T* as() const {
    return static_cast<T*>(elements_);
  }

 private:
  JNIEnv* env_;
  jarray array_;
  void* elements_;
  bool is_written_;
};

}  // namespace ferrule::jvm
