// Settings and back ends.
#include "api/handles.h"
#include "core/memory.h"
#include "core/platform.h"

namespace ferrule::jvm {

extern "C" {

JNIEXPORT jstring JNICALL Java_org_ferrule_Native_version(JNIEnv* env, jclass) {
  return guarded(env, [&] { return to_java(env, ferrule_version()); });
}

JNIEXPORT jint JNICALL Java_org_ferrule_Native_threads(JNIEnv* env, jclass) {
  return guarded(env, [] { return default_context().threads; });
}

JNIEXPORT void JNICALL Java_org_ferrule_Native_setThreads(JNIEnv* env, jclass, jint threads) {
  guarded(env, [&] { set_default_context({.threads = threads}); });
}

JNIEXPORT jstring JNICALL Java_org_ferrule_Native_backends(JNIEnv* env, jclass) {
  return guarded(env, [&] { return to_java(env, default_context().backends); });
}

JNIEXPORT void JNICALL Java_org_ferrule_Native_setBackends(JNIEnv* env, jclass, jbyteArray list) {
  guarded(env, [&] { set_default_context({.backends = from_utf8(env, list)}); });
}

JNIEXPORT jboolean JNICALL Java_org_ferrule_Native_isStrict(JNIEnv* env, jclass) {
  return guarded(env, [] { return static_cast<jboolean>(default_context().strict == true); });
}

JNIEXPORT void JNICALL Java_org_ferrule_Native_setStrict(JNIEnv* env, jclass, jboolean strict) {
  guarded(env, [&] { set_default_context({.strict = strict != JNI_FALSE}); });
}

// With commas between them.
JNIEXPORT jstring JNICALL Java_org_ferrule_Native_usableBackends(JNIEnv* env, jclass) {
  return guarded(env, [&] {
    std::string list;
    for (const std::string& name : backends()) list += (list.empty() ? "" : ",") + name;
    return to_java(env, list);
  });
}

JNIEXPORT jstring JNICALL Java_org_ferrule_Native_lastBackend(JNIEnv* env, jclass) {
  return guarded(env, [&] { return to_java(env, last_run().backend); });
}

JNIEXPORT jdoubleArray JNICALL Java_org_ferrule_Native_lastResiduals(JNIEnv* env, jclass) {
  return guarded(env, [&] {
    const std::vector<double> residuals = last_residuals();
    const auto count = static_cast<jsize>(residuals.size());
    jdoubleArray array = made(env->NewDoubleArray(count));
    env->SetDoubleArrayRegion(array, 0, count, residuals.data());
    return array;
  });
}

JNIEXPORT jstring JNICALL Java_org_ferrule_Native_doctor(JNIEnv* env, jclass) {
  return guarded(env, [&] {
    const char* report = nullptr;
    detail::check(ferrule_doctor(&report));
    return to_java(env, report);
  });
}

JNIEXPORT void JNICALL Java_org_ferrule_Native_trimCache(JNIEnv* env, jclass) {
  guarded(env, ferrule_trim_cache);
}

JNIEXPORT jlong JNICALL Java_org_ferrule_Native_bytesInUse(JNIEnv*, jclass) {
  return impl::bytes_in_use();
}

JNIEXPORT jlong JNICALL Java_org_ferrule_Native_memoryLimit(JNIEnv*, jclass) {
  return impl::addressable_memory_bytes();
}

}  // extern "C"
}  // namespace ferrule::jvm
