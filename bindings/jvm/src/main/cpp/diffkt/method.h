// What DiffKt's native methods share: their arrays become checked views, and failures become the
// exceptions that DiffKt's users expect.
#pragma once

#include <array>
#include <optional>

#include "common/java.h"
#include "core/call.h"

namespace ferrule::impl::diffkt {

// The process's settings. Unless they are strict, native runs what the chosen back ends do not.
const Context& context();

// As apply_into. A thread keeps its last few calls bound, since a network repeats them in each
// step.
void run_op(const View& out, const Context& context, OpId op, Views inputs,
            const Params& params = {});

// One call of a native method. The views that it gives out have their data only within run().
class Method {
 public:
  Method(JNIEnv* jvm, const char* function) : env(jvm), name(function) {}
  Method(const Method&) = delete;
  Method& operator=(const Method&) = delete;
  ~Method() = default;

  Where at(const char* argument) const { return {name, argument}; }

  jsize length(const char* argument, jarray array) const;
  Dims ints(const char* argument, jintArray array) const;
  Dims shape(const char* argument, jintArray array) const;
  void check_holds(const char* argument, jarray array, const Dims& shape) const;

  // Row-major from index 0. The array may be longer.
  const View& input(const char* argument, jarray array, const Dims& shape,
                    DType dtype = DType::kFloat32) {
    return dense(argument, array, shape, dtype, false);
  }
  const View& output(const char* argument, jarray array, const Dims& shape,
                     DType dtype = DType::kFloat32) {
    return dense(argument, array, shape, dtype, true);
  }
  const View& strided(const char* argument, jfloatArray array, const Dims& shape,
                      const Dims& strides, jint offset, bool is_written = false);

  // The body may call no JNI function.
  template <class Body>
  auto run(const Body& body) {
    std::array<std::optional<jvm::Pin>, kMostArrays> pins;
    for (int i = 0; i < operands_.size(); ++i) {
      Operand& operand = operands_[i];
      const jvm::Pin& pin =
          pins[static_cast<size_t>(i)].emplace(env, operand.array, operand.is_written);
      operand.view.data = pin.as<char>() + operand.offset * item_bytes(operand.view.dtype);
    }
    return body();
  }

  JNIEnv* const env;
  const char* const name;

 private:
  static constexpr int kMostArrays = 10;  // Two sparse tensors of rank 3.

  struct Operand {
    View view;
    jarray array;
    int64_t offset;
    bool is_written;
  };

  const View& dense(const char* argument, jarray array, const Dims& shape, DType dtype,
                    bool is_written);
  View& add(jarray array, const Dims& shape, int64_t offset, bool is_written);

  SmallVector<Operand, kMostArrays> operands_;
};

// A short array's elements. Copying them costs one call into the JVM, where pinning costs two.
struct Copy {
  static constexpr jint kMost = 512;

  Copy(const Method& m, const char* argument, jfloatArray array, jint size) {
    m.check_holds(argument, array, {size});
    m.env->GetFloatArrayRegion(array, 0, size, items);
  }

  alignas(64) float items[kMost];
};

void raise(JNIEnv* env, const char* function, const char* type, ferrule_status status) noexcept;

// Calls body(Method&). A bad argument throws the Java class `type`.
template <class Body>
auto call(JNIEnv* env, const char* function, const Body& body,
          const char* type = "java/lang/IllegalArgumentException") noexcept {
  return jvm::at_edge(
      env, function, [&](ferrule_status status) { raise(env, function, type, status); },
      [&] {
        Method method(env, function);
        return body(method);
      });
}

}  // namespace ferrule::impl::diffkt
