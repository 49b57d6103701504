// Making, viewing and reading tensors.
#include "api/handles.h"
#include "core/call.h"
#include "ferrule/files.hpp"
#include "native/movement/copy.h"

namespace ferrule::jvm {
namespace {

const Tensor& tensor_at(jlong handle) { return held<Tensor>(handle); }

// Not as an op, so that it does not count as the thread's last.
void copy_elements(const impl::View& from, const impl::View& to) {
  if (to.size() > 0) impl::copy_view(impl::resolve_context(nullptr), from, to);
}

impl::View view_of(const Tensor& tensor) {
  return impl::import_tensor({"Tensor", "this"}, &tensor.descriptor());
}

std::filesystem::path path_of(JNIEnv* env, jbyteArray bytes) {
  const std::string text = from_utf8(env, bytes);
  return std::u8string(text.begin(), text.end());
}

}  // namespace

extern "C" {

JNIEXPORT jlong JNICALL Java_org_ferrule_Native_zeros(JNIEnv* env, jclass, jint dtype,
                                                      jlongArray shape) {
  return guarded(env, [&] { return hold(Tensor::zeros(longs_of(env, shape), DType{dtype})); });
}

JNIEXPORT jlong JNICALL Java_org_ferrule_Native_scalar(JNIEnv* env, jclass, jdouble value,
                                                       jint dtype) {
  return guarded(env, [&] {
    Tensor tensor = Tensor::empty({}, DType{dtype});
    copy_elements(impl::View::row_major(&value, DType::kFloat64, {}), view_of(tensor));
    return hold(std::move(tensor));
  });
}

JNIEXPORT jlong JNICALL Java_org_ferrule_Native_real(JNIEnv* env, jclass, jdouble value) {
  return guarded(env, [&] { return hold(Tensor::number(value)); });
}

JNIEXPORT jlong JNICALL Java_org_ferrule_Native_integer(JNIEnv* env, jclass, jlong value) {
  return guarded(env, [&] { return hold(Tensor::number(int64_t{value})); });
}

JNIEXPORT jlong JNICALL Java_org_ferrule_Native_fromArray(JNIEnv* env, jclass, jarray elements,
                                                          jint dtype, jlongArray extents) {
  return guarded(env, [&] {
    const Shape shape = longs_of(env, extents);
    const jsize count = env->GetArrayLength(elements);
    const Tensor flat = Tensor::empty({count}, DType{dtype});
    Tensor tensor = flat.reshape(shape);
    const Pin pin(env, elements, false);
    copy_elements(impl::View::row_major(pin.as<void>(), flat.dtype(), {count}), view_of(flat));
    return hold(std::move(tensor));
  });
}

// The array has the tensor's size, and this dtype.
JNIEXPORT void JNICALL Java_org_ferrule_Native_toArray(JNIEnv* env, jclass, jlong tensor,
                                                       jarray elements, jint dtype) {
  guarded(env, [&] {
    const impl::View from = view_of(tensor_at(tensor));
    const Pin pin(env, elements, true);
    copy_elements(from, impl::View::row_major(pin.as<void>(), DType{dtype}, from.shape));
  });
}

JNIEXPORT jlong JNICALL Java_org_ferrule_Native_csr(JNIEnv* env, jclass, jlong values,
                                                    jlong indices, jlong indptr, jlongArray shape) {
  return guarded(env, [&] {
    return hold(Tensor::csr(tensor_at(values), tensor_at(indices), tensor_at(indptr),
                            longs_of(env, shape)));
  });
}

// The dtype, the number of stored entries or -1 if it is dense, and then the shape.
JNIEXPORT jlongArray JNICALL Java_org_ferrule_Native_describe(JNIEnv* env, jclass, jlong handle) {
  return guarded(env, [&] {
    const Tensor& tensor = tensor_at(handle);
    Shape facts = tensor.shape();
    facts.insert(facts.begin(),
                 {static_cast<int64_t>(tensor.dtype()), tensor.is_sparse() ? tensor.nnz() : -1});
    return to_java(env, facts);
  });
}

JNIEXPORT jlong JNICALL Java_org_ferrule_Native_indptr(JNIEnv* env, jclass, jlong tensor) {
  return guarded(env, [&] { return hold(tensor_at(tensor).indptr()); });
}

JNIEXPORT jlong JNICALL Java_org_ferrule_Native_indices(JNIEnv* env, jclass, jlong tensor) {
  return guarded(env, [&] { return hold(tensor_at(tensor).indices()); });
}

JNIEXPORT jlong JNICALL Java_org_ferrule_Native_reshape(JNIEnv* env, jclass, jlong tensor,
                                                        jlongArray shape) {
  return guarded(env, [&] { return hold(tensor_at(tensor).reshape(longs_of(env, shape))); });
}

JNIEXPORT jlong JNICALL Java_org_ferrule_Native_broadcastTo(JNIEnv* env, jclass, jlong tensor,
                                                            jlongArray shape) {
  return guarded(env, [&] { return hold(tensor_at(tensor).broadcast_to(longs_of(env, shape))); });
}

JNIEXPORT jlong JNICALL Java_org_ferrule_Native_permute(JNIEnv* env, jclass, jlong tensor,
                                                        jintArray axes) {
  return guarded(env, [&] { return hold(tensor_at(tensor).permute(ints_of(env, axes))); });
}

JNIEXPORT jlong JNICALL Java_org_ferrule_Native_slice(JNIEnv* env, jclass, jlong tensor, jint axis,
                                                      jlong start, jlong stop, jlong step) {
  return guarded(env, [&] { return hold(tensor_at(tensor).slice(axis, start, stop, step)); });
}

JNIEXPORT jlong JNICALL Java_org_ferrule_Native_flip(JNIEnv* env, jclass, jlong tensor, jint axis) {
  return guarded(env, [&] { return hold(tensor_at(tensor).flip(axis)); });
}

JNIEXPORT jlong JNICALL Java_org_ferrule_Native_read(JNIEnv* env, jclass, jbyteArray path,
                                                     jint dtype) {
  return guarded(env, [&] {
    return hold(read(path_of(env, path),
                     dtype == FERRULE_NO_DTYPE ? std::nullopt : std::optional(DType{dtype})));
  });
}

JNIEXPORT void JNICALL Java_org_ferrule_Native_write(JNIEnv* env, jclass, jlong tensor,
                                                     jbyteArray path) {
  guarded(env, [&] { write(path_of(env, path), tensor_at(tensor)); });
}

}  // extern "C"
}  // namespace ferrule::jvm
