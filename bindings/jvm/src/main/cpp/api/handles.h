// The native side of org.ferrule.Native. Java holds C++ objects by their addresses, keeps each
// alive while a method uses it, and passes no null.
#pragma once

#include <memory>
#include <vector>

#include "common/java.h"
#include "ferrule/call.hpp"

namespace ferrule::jvm {

struct Held {
  Held() = default;
  Held(const Held&) = delete;
  Held& operator=(const Held&) = delete;
  virtual ~Held() = default;
};

template <class T>
struct Holding final : Held {
  explicit Holding(T kept) : value(std::move(kept)) {}
  T value;
};

inline Held* held_at(jlong handle) {
  return reinterpret_cast<Held*>(handle);  // NOLINT(performance-no-int-to-ptr)
}

template <class T>
const T& held(jlong handle) {
  return static_cast<const Holding<T>*>(held_at(handle))->value;
}

// Objects on their way to Java, which are freed unless they get there.
class Handles {
 public:
  template <class T>
  Handles& add(T value) {
    objects_.push_back(std::make_unique<Holding<T>>(std::move(value)));
    return *this;
  }
  // All but default-made ones.
  Handles& add_all(const std::vector<Tensor>& tensors);
  jlongArray release(JNIEnv* env);

 private:
  std::vector<std::unique_ptr<Held>> objects_;
};

template <class T>
jlong hold(T value) {
  return reinterpret_cast<jlong>(static_cast<Held*>(new Holding<T>(std::move(value))));
}

std::vector<int64_t> longs_of(JNIEnv* env, jlongArray array);
std::vector<int> ints_of(JNIEnv* env, jintArray array);
// A default-made one for the handle 0.
std::vector<Tensor> tensors_of(JNIEnv* env, jlongArray handles);
jlongArray to_java(JNIEnv* env, std::span<const int64_t> items);

void raise(JNIEnv* env, ferrule_status status) noexcept;

template <class Body>
auto guarded(JNIEnv* env, const Body& body) noexcept {
  return at_edge(env, "Ferrule", [&](ferrule_status status) { raise(env, status); }, body);
}

}  // namespace ferrule::jvm
