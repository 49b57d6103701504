// The methods of org.diffkt.external.SparseOps.
#include "diffkt/sparse_division.h"
#include "diffkt/sparse_tensors.h"
#include "generated/binary.h"
#include "generated/products.h"
#include "generated/sparse.h"

namespace ferrule::impl::diffkt {
namespace {

// body(Method&) returns the result.
template <class Body>
jobject call_sparse(JNIEnv* env, const char* name, const Body& body) {
  return call(env, name, [&](Method& m) { return to_java(m, body(m)); }, "java/lang/Error");
}

// `expected` says which shapes fit.
template <class Fit, class Combine>
jobject call_on_two(JNIEnv* env, const char* name, jobject left, jobject right, const Fit& fit,
                    const char* expected, const Combine& combine) {
  return call_sparse(env, name, [&](Method& m) {
    const SparseArgument a(m, "left", left);
    const SparseArgument b(m, "right", right);
    if (!fit(a.shape(), b.shape()))
      m.at("right").bad_value("got shapes ", a.shape(), " and ", b.shape(), ", expected ",
                              expected);
    return m.run([&] {
      const Array first = a.matrix();
      return combine(first, b.matrix());
    });
  });
}

auto applying(OpId op) {
  return [op](const View& a, const View& b) { return apply(context(), op, {a, b}); };
}

jobject elementwise(JNIEnv* env, const char* name, OpId op, jobject left, jobject right) {
  return call_on_two(env, name, left, right, std::equal_to(), "equal ones", applying(op));
}

}  // namespace

extern "C" {

JNIEXPORT jobject JNICALL Java_org_diffkt_external_SparseOps_add(JNIEnv* env, jobject, jobject left,
                                                                 jobject right) {
  return elementwise(env, "SparseOps.add", id::kAdd, left, right);
}

JNIEXPORT jobject JNICALL Java_org_diffkt_external_SparseOps_sub(JNIEnv* env, jobject, jobject left,
                                                                 jobject right) {
  return elementwise(env, "SparseOps.sub", id::kSubtract, left, right);
}

JNIEXPORT jobject JNICALL Java_org_diffkt_external_SparseOps_times(JNIEnv* env, jobject,
                                                                   jobject left, jobject right) {
  return elementwise(env, "SparseOps.times", id::kMultiply, left, right);
}

JNIEXPORT jobject JNICALL Java_org_diffkt_external_SparseOps_matmul(JNIEnv* env, jobject,
                                                                    jobject left, jobject right) {
  const auto fit = [](const Dims& a, const Dims& b) {
    return a.size() == b.size() && a.back() == b.end()[-2] && (a.size() == 2 || a[0] == b[0]);
  };
  return call_on_two(env, "SparseOps.matmul", left, right, fit,
                     "[M, K] and [K, N], or [B, M, K] and [B, K, N]", applying(id::kMatmul));
}

JNIEXPORT jobject JNICALL Java_org_diffkt_external_SparseOps_matdiv(JNIEnv* env, jobject,
                                                                    jobject left, jobject right) {
  const auto fit = [](const Dims& a, const Dims& b) {
    return a.size() == 2 && b == Dims{a[1], a[1]};
  };
  return call_on_two(env, "SparseOps.matdiv", left, right, fit, "[M, K] and [K, K]", divided);
}

JNIEXPORT jobject JNICALL Java_org_diffkt_external_SparseOps_transpose(JNIEnv* env, jobject,
                                                                       jobject tensor) {
  return call_sparse(env, "SparseOps.transpose", [&](Method& m) {
    const SparseArgument a(m, "tensor", tensor);
    return m.run([&] { return apply(context(), id::kTranspose, {a.matrix()}); });
  });
}

// Despite its name, it goes from triplets to CSR.
JNIEXPORT jobject JNICALL Java_org_diffkt_external_SparseOps_convertToCoo(JNIEnv* env, jobject,
                                                                          jintArray extents,
                                                                          jintArray row_indices,
                                                                          jintArray col_indices,
                                                                          jfloatArray numbers) {
  return call_sparse(env, "SparseOps.convertToCoo", [&](Method& m) {
    const Dims shape = m.ints("shape", extents);
    if (shape.size() != 2 || std::ranges::min(shape) < 1)
      m.at("shape").bad_value("got ", shape, ", expected two extents of 1 or more");
    const auto whole = [&](const char* argument, jarray array, DType dtype) {
      return &m.input(argument, array, {m.length(argument, array)}, dtype);
    };
    const View* rows = whole("rows", row_indices, DType::kInt32);
    const View* cols = whole("cols", col_indices, DType::kInt32);
    const View* values = whole("values", numbers, DType::kFloat32);
    return m.run([&] {
      // Another thread could change the indices once they are checked.
      const Context own = with_own_kernels(context());
      return apply(for_side_step(context()), id::kCooToCsr,
                   {copy_of(own, *rows), copy_of(own, *cols), *values}, CooToCsrParams{shape});
    });
  });
}

}  // extern "C"
}  // namespace ferrule::impl::diffkt
