#include "common/java.h"

namespace ferrule::jvm {

jstring to_java(JNIEnv* env, std::string_view text) {
  const auto length = static_cast<jsize>(text.size());
  jbyteArray bytes = made(env->NewByteArray(length));
  env->SetByteArrayRegion(bytes, 0, length, reinterpret_cast<const jbyte*>(text.data()));
  jclass type = made(env->FindClass("java/lang/String"));
  jmethodID decode = made(env->GetMethodID(type, "<init>", "([BLjava/lang/String;)V"));
  return static_cast<jstring>(
      made(env->NewObject(type, decode, bytes, made(env->NewStringUTF("UTF-8")))));
}

std::string from_utf8(JNIEnv* env, jbyteArray bytes) {
  std::string text(static_cast<size_t>(env->GetArrayLength(bytes)), '\0');
  env->GetByteArrayRegion(bytes, 0, static_cast<jsize>(text.size()),
                          reinterpret_cast<jbyte*>(text.data()));
  return text;
}

void throw_in_java(JNIEnv* env, const char* type, std::string_view message) noexcept {
  try {
    check_pending(env);
    jclass thrown = made(env->FindClass(type));
    jmethodID make = made(env->GetMethodID(thrown, "<init>", "(Ljava/lang/String;)V"));
    env->Throw(static_cast<jthrowable>(made(env->NewObject(thrown, make, to_java(env, message)))));
  } catch (const Pending&) {
    return;  // That exception stands in for ours.
  }
}

}  // namespace ferrule::jvm
