#include "api/handles.h"

namespace ferrule::jvm {

Handles& Handles::add_all(const std::vector<Tensor>& tensors) {
  for (const Tensor& tensor : tensors) {
    if (tensor) add(tensor);
  }
  return *this;
}

jlongArray Handles::release(JNIEnv* env) {
  std::vector<int64_t> handles(objects_.size());
  std::ranges::transform(objects_, handles.begin(),
                         [](const auto& object) { return reinterpret_cast<jlong>(object.get()); });
  jlongArray array = to_java(env, handles);
  for (auto& object : objects_) std::ignore = object.release();
  return array;
}

std::vector<int64_t> longs_of(JNIEnv* env, jlongArray array) {
  std::vector<int64_t> items(static_cast<size_t>(env->GetArrayLength(array)));
  env->GetLongArrayRegion(array, 0, static_cast<jsize>(items.size()),
                          reinterpret_cast<jlong*>(items.data()));
  return items;
}

std::vector<int> ints_of(JNIEnv* env, jintArray array) {
  std::vector<int> items(static_cast<size_t>(env->GetArrayLength(array)));
  env->GetIntArrayRegion(array, 0, static_cast<jsize>(items.size()),
                         reinterpret_cast<jint*>(items.data()));
  return items;
}

std::vector<Tensor> tensors_of(JNIEnv* env, jlongArray handles) {
  std::vector<Tensor> tensors;
  for (const jlong handle : longs_of(env, handles))
    tensors.push_back(handle == 0 ? Tensor() : held<Tensor>(handle));
  return tensors;
}

jlongArray to_java(JNIEnv* env, std::span<const int64_t> items) {
  const auto count = static_cast<jsize>(items.size());
  jlongArray array = made(env->NewLongArray(count));
  env->SetLongArrayRegion(array, 0, count, reinterpret_cast<const jlong*>(items.data()));
  return array;
}

void raise(JNIEnv* env, ferrule_status status) noexcept {
  const char* type = "java/lang/IllegalArgumentException";
  if (status == FERRULE_OUT_OF_MEMORY) type = "java/lang/OutOfMemoryError";
  if (status == FERRULE_DECLINED) type = "org/ferrule/BackendException";
  if (status == FERRULE_IO_ERROR) type = "java/io/IOException";
  if (status == FERRULE_INTERNAL_ERROR) type = "java/lang/InternalError";
  throw_in_java(env, type, ferrule_last_error());
}

extern "C" JNIEXPORT void JNICALL Java_org_ferrule_Native_free(JNIEnv*, jclass, jlong handle) {
  delete held_at(handle);
}

}  // namespace ferrule::jvm
