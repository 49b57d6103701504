// Differentiating and compiling Java's functions.
#include "ferrule/functions.hpp"

#include "api/handles.h"

namespace ferrule::jvm {
namespace {

// Names the Java function that the native method in progress was given. No C++ object holds one:
// the garbage collector could not see that.
class JavaFunction {
 public:
  JavaFunction(JNIEnv* env, jobject function)
      : env_(env), function_(function), outer_(std::exchange(innermost, this)) {}
  JavaFunction(const JavaFunction&) = delete;
  JavaFunction& operator=(const JavaFunction&) = delete;
  ~JavaFunction() { innermost = outer_; }

  static Tensors call(const Tensors& arguments) {
    JNIEnv* const env = innermost->env_;
    jclass type = made(env->FindClass("org/ferrule/Functions"));
    jmethodID record =
        made(env->GetStaticMethodID(type, "record", "(Lorg/ferrule/TensorFunction;[J)J"));
    const jlong results = env->CallStaticLongMethod(type, record, innermost->function_,
                                                    Handles().add_all(arguments).release(env));
    check_pending(env);
    const std::unique_ptr<Held> owner(held_at(results));
    return held<Tensors>(results);
  }

 private:
  static inline thread_local const JavaFunction* innermost = nullptr;

  JNIEnv* env_;
  jobject function_;
  const JavaFunction* outer_;
};

}  // namespace

extern "C" {

JNIEXPORT jlong JNICALL Java_org_ferrule_Native_gather(JNIEnv* env, jclass, jlongArray tensors) {
  return guarded(env, [&] { return hold(tensors_of(env, tensors)); });
}

JNIEXPORT jlongArray JNICALL Java_org_ferrule_Native_grad(JNIEnv* env, jclass, jobject function,
                                                          jlongArray arguments, jintArray wrt,
                                                          jboolean with_value) {
  return guarded(env, [&] {
    const JavaFunction current(env, function);
    const Function gradient =
        (with_value != JNI_FALSE ? value_and_grad : grad)(JavaFunction::call, ints_of(env, wrt));
    return Handles().add_all(gradient(tensors_of(env, arguments))).release(env);
  });
}

// The results, and then the pullback.
JNIEXPORT jlongArray JNICALL Java_org_ferrule_Native_functionVjp(JNIEnv* env, jclass,
                                                                 jobject function,
                                                                 jlongArray arguments,
                                                                 jintArray wrt) {
  return guarded(env, [&] {
    const JavaFunction current(env, function);
    auto [results, pullback] =
        vjp(JavaFunction::call, tensors_of(env, arguments), ints_of(env, wrt));
    return Handles().add_all(results).add(std::move(pullback)).release(env);
  });
}

// The results, and then their tangents.
JNIEXPORT jlongArray JNICALL Java_org_ferrule_Native_jvp(JNIEnv* env, jclass, jobject function,
                                                         jlongArray arguments, jlongArray along) {
  return guarded(env, [&] {
    const JavaFunction current(env, function);
    const auto [results, tangents] =
        jvp(JavaFunction::call, tensors_of(env, arguments), tensors_of(env, along));
    return Handles().add_all(results).add_all(tangents).release(env);
  });
}

JNIEXPORT jlong JNICALL Java_org_ferrule_Native_compile(JNIEnv* env, jclass, jintArray constant) {
  return guarded(env, [&] { return hold(compile(JavaFunction::call, ints_of(env, constant))); });
}

JNIEXPORT jlongArray JNICALL Java_org_ferrule_Native_replay(JNIEnv* env, jclass, jlong compiled,
                                                            jobject function,
                                                            jlongArray arguments) {
  return guarded(env, [&] {
    const JavaFunction current(env, function);
    return Handles().add_all(held<Compiled>(compiled)(tensors_of(env, arguments))).release(env);
  });
}

JNIEXPORT jstring JNICALL Java_org_ferrule_Native_program(JNIEnv* env, jclass, jlong compiled,
                                                          jobject function, jlongArray arguments,
                                                          jboolean with_times) {
  return guarded(env, [&] {
    const JavaFunction current(env, function);
    return to_java(
        env, held<Compiled>(compiled).program(tensors_of(env, arguments), with_times != JNI_FALSE));
  });
}

}  // extern "C"
}  // namespace ferrule::jvm
