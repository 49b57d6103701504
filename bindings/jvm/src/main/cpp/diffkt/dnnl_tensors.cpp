// The methods of org.diffkt.external.Dnnl that take tensors of any rank.
#include "diffkt/method.h"
#include "generated/activations.h"
#include "generated/binary.h"
#include "generated/products.h"
#include "generated/reductions.h"
#include "generated/softmax.h"

namespace ferrule::impl::diffkt {
namespace {

View number(const float& value) { return View::row_major(&value, DType::kFloat32, {}); }

void combine(JNIEnv* env, const char* name, OpId op, jintArray extents, jintArray a_strides,
             jintArray b_strides, jint a_offset, jint b_offset, jfloatArray result,
             jfloatArray left, jfloatArray right) {
  call(env, name, [&](Method& m) {
    const Dims shape = m.shape("shape", extents);
    const View& a = m.strided("lhs", left, shape, m.ints("lhsStrides", a_strides), a_offset);
    const View& b = m.strided("rhs", right, shape, m.ints("rhsStrides", b_strides), b_offset);
    const View& out = m.output("result", result, shape);
    m.run([&] { run_op(out, context(), op, {a, b}); });
  });
}

void forward(JNIEnv* env, const char* name, OpId op, jintArray extents, jfloatArray result,
             jfloatArray input, const Params& params) {
  call(env, name, [&](Method& m) {
    const Dims shape = m.shape("shape", extents);
    const View& x = m.input("input", input, shape);
    const View& y = m.output("result", result, shape);
    m.run([&] { run_op(y, context(), op, {x}, params); });
  });
}

template <class Rule>
void backward(JNIEnv* env, const char* name, jintArray extents, jfloatArray result,
              jfloatArray seed, jfloatArray input, const Rule& rule) {
  call(env, name, [&](Method& m) {
    const Dims shape = m.shape("shape", extents);
    const View& x = m.input("input", input, shape);
    const View& dy = m.input("seed", seed, shape);
    const View& dx = m.output("result", result, shape);
    m.run([&] { rule(dx, x, dy); });
  });
}

}  // namespace

extern "C" {

JNIEXPORT void JNICALL Java_org_diffkt_external_Dnnl_add(JNIEnv* env, jobject, jintArray shape,
                                                         jintArray a_strides, jintArray b_strides,
                                                         jint a_offset, jint b_offset,
                                                         jfloatArray result, jfloatArray a,
                                                         jfloatArray b) {
  combine(env, "Dnnl.add", id::kAdd, shape, a_strides, b_strides, a_offset, b_offset, result, a, b);
}

JNIEXPORT void JNICALL Java_org_diffkt_external_Dnnl_sub(JNIEnv* env, jobject, jintArray shape,
                                                         jintArray a_strides, jintArray b_strides,
                                                         jint a_offset, jint b_offset,
                                                         jfloatArray result, jfloatArray a,
                                                         jfloatArray b) {
  combine(env, "Dnnl.sub", id::kSubtract, shape, a_strides, b_strides, a_offset, b_offset, result,
          a, b);
}

JNIEXPORT void JNICALL Java_org_diffkt_external_Dnnl_matmul(JNIEnv* env, jobject, jintArray a_shape,
                                                            jintArray a_strides, jint a_offset,
                                                            jintArray b_shape, jintArray b_strides,
                                                            jint b_offset, jfloatArray result,
                                                            jfloatArray left, jfloatArray right) {
  call(env, "Dnnl.matmul", [&](Method& m) {
    const View& a = m.strided("lhs", left, m.shape("lhsShape", a_shape),
                              m.ints("lhsStrides", a_strides), a_offset);
    const View& b = m.strided("rhs", right, m.shape("rhsShape", b_shape),
                              m.ints("rhsStrides", b_strides), b_offset);
    if (a.rank() < 2 || b.rank() != a.rank() || b.shape.end()[-2] != a.shape.back() ||
        !std::equal(a.shape.begin(), a.shape.end() - 2, b.shape.begin())) {
      m.at("rhsShape")
          .bad_value("got ", a.shape, " times ", b.shape,
                     ", expected [..., M, K] times [..., K, N] with the same batch");
    }
    Dims shape = a.shape;
    shape.back() = b.shape.back();
    const View& out = m.output("result", result, shape);
    m.run([&] { run_op(out, context(), id::kMatmul, {a, b}); });
  });
}

JNIEXPORT void JNICALL Java_org_diffkt_external_Dnnl_linear(JNIEnv* env, jobject, jintArray extents,
                                                            jintArray steps, jint offset,
                                                            jfloatArray result, jfloatArray input,
                                                            jfloat scale, jfloat shift) {
  call(env, "Dnnl.linear", [&](Method& m) {
    const Dims shape = m.shape("shape", extents);
    const Dims strides = m.ints("strides", steps);
    const View& x = m.strided("input", input, shape, strides, offset);
    const View& repeating = m.strided("result", result, shape, strides, 0, true);
    m.run([&] {
      const View out = repeating.distinct();
      run_op(out, context(), id::kMultiply, {x.distinct(), number(scale)});
      if (shift != 0) run_op(out, context(), id::kAdd, {out, number(shift)});
    });
  });
}

JNIEXPORT void JNICALL Java_org_diffkt_external_Dnnl_mulScalar(JNIEnv* env, jobject,
                                                               jintArray extents,
                                                               jfloatArray result,
                                                               jfloatArray input, jfloat factor) {
  call(env, "Dnnl.mulScalar", [&](Method& m) {
    const Dims shape = m.shape("shape", extents);
    if (product(shape) <= Copy::kMost) {  // The loop takes less time than choosing a kernel.
      const auto size = static_cast<jint>(product(shape));
      Copy x(m, "lhs", input, size);
      m.check_holds("result", result, shape);
      for (jint i = 0; i < size; ++i) x.items[i] *= factor;
      return env->SetFloatArrayRegion(result, 0, size, x.items);
    }
    const View& x = m.input("lhs", input, shape);
    const View& out = m.output("result", result, shape);
    m.run([&] { run_op(out, context(), id::kMultiply, {x, number(factor)}); });
  });
}

JNIEXPORT void JNICALL Java_org_diffkt_external_Dnnl_reduceSum(JNIEnv* env, jobject,
                                                               jintArray result_shape,
                                                               jfloatArray result,
                                                               jintArray input_shape,
                                                               jfloatArray input) {
  call(env, "Dnnl.reduceSum", [&](Method& m) {
    const View& x = m.input("input", input, m.shape("inputShape", input_shape));
    const View& out = m.output("result", result, m.shape("resultShape", result_shape));
    const auto fits = [](int64_t kept, int64_t whole) { return kept == whole || kept == 1; };
    if (!std::ranges::equal(out.shape, x.shape, fits)) {
      m.at("resultShape")
          .bad_value("got ", out.shape, ", expected the input's, ", x.shape,
                     ", with 1 for the axes to sum over");
    }
    Dims axes;
    for (int axis = 0; axis < x.rank(); ++axis) {
      if (out.shape[axis] != x.shape[axis]) axes.push_back(axis);
    }
    m.run([&] {
      run_op(out, context(), id::kSum, {x}, ReductionParams{.axis = axes, .keepdims = true});
    });
  });
}

JNIEXPORT void JNICALL Java_org_diffkt_external_Dnnl_relu(JNIEnv* env, jobject, jintArray shape,
                                                          jfloatArray y, jfloatArray x) {
  forward(env, "Dnnl.relu", id::kRelu, shape, y, x, {});
}

JNIEXPORT void JNICALL Java_org_diffkt_external_Dnnl_reluGrad(JNIEnv* env, jobject, jintArray shape,
                                                              jfloatArray dx, jfloatArray dy,
                                                              jfloatArray x) {
  backward(env, "Dnnl.reluGrad", shape, dx, dy, x,
           [](const View& out, const View& input, const View& seed) {
             run_op(out, context(), id::kReluBackward, {input, seed});
           });
}

JNIEXPORT void JNICALL Java_org_diffkt_external_Dnnl_logSoftmax(JNIEnv* env, jobject,
                                                                jintArray shape, jfloatArray x,
                                                                jfloatArray y, jint axis) {
  forward(env, "Dnnl.logSoftmax", id::kLogSoftmax, shape, y, x, SoftmaxParams{axis});
}

JNIEXPORT void JNICALL Java_org_diffkt_external_Dnnl_logSoftmaxGrad(JNIEnv* env, jobject,
                                                                    jintArray shape, jfloatArray dx,
                                                                    jfloatArray dy, jfloatArray y,
                                                                    jint axis) {
  backward(env, "Dnnl.logSoftmaxGrad", shape, dx, dy, y,
           [&](const View& out, const View& input, const View& seed) {
             run_op(out, context(), id::kLogSoftmaxGradient, {input, seed}, SoftmaxParams{axis});
           });
}

}  // extern "C"
}  // namespace ferrule::impl::diffkt
