// The native methods of org.diffkt.external.Gpu.
#include "diffkt/gpu_ops.h"
#include "diffkt/method.h"

namespace ferrule::diffkt_gpu {
namespace {

using impl::diffkt::Method;

// Calls body(Method&). What is no fault of the arguments throws IllegalStateException.
template <class Body>
auto call(JNIEnv* env, const char* function, const Body& body) noexcept {
  const auto raise = [&](ferrule_status status) {
    impl::diffkt::raise(env, function,
                        status == FERRULE_INVALID_ARGUMENT ? "java/lang/IllegalArgumentException"
                                                           : "java/lang/IllegalStateException",
                        status);
  };
  return jvm::at_edge(env, function, raise, [&] {
    try {
      Method method(env, function);
      return body(method);
    } catch (const Error& error) {
      impl::fail(error.status(), error.what());
    }
  });
}

Shape to_shape(const impl::Dims& dims) { return {dims.begin(), dims.end()}; }
Tensor tensor(const char* argument, jlong handle) { return held_by(argument, handle).tensor; }
jlong handle_of(const Tensor& result) { return add_handles({{result}})[0]; }

jlongArray handles_of(const Method& m, std::initializer_list<Held> items) {
  const auto count = static_cast<jsize>(items.size());
  jlongArray array = jvm::made(m.env->NewLongArray(count));
  m.env->SetLongArrayRegion(array, 0, count, add_handles(items).data());
  return array;
}

// The result knows all that its gradient needs, so the operand's own handle goes unread.
jlong gradient(JNIEnv* env, const char* function, std::string_view method, size_t operand,
               jlong seed, jlong result) {
  return call(env, function, [&](Method&) {
    const Held held = held_by("forwardRes", result);
    if (held.backward.method != method)
      refuse("forwardRes", impl::cat("got a handle that is no result of ", method));
    const Tensor cotangent = tensor("seed", seed);
    if (cotangent.shape() != held.tensor.shape()) {
      refuse("seed", "got shape " + text_of(cotangent.shape()) + ", expected the result's " +
                         text_of(held.tensor.shape()));
    }
    return handle_of(held.backward.operands[operand](cotangent));
  });
}

jlongArray pool(JNIEnv* env, bool by_max, jlong images, jint rows, jint cols) {
  return call(env, by_max ? "Gpu.maxPool" : "Gpu.avgPool", [&](Method& m) {
    const Tensor x = tensor("x", images);
    const Held y = pooled(by_max, x, rows, cols);
    return handles_of(m, {{x}, y, y});
  });
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
#define METHOD(Result, name, ...)                                          \
  extern "C" JNIEXPORT Result JNICALL Java_org_diffkt_external_Gpu_##name( \
      JNIEnv* env, jobject __VA_OPT__(, ) __VA_ARGS__)
#define GRADIENT(name, method, operand)                                 \
  METHOD(jlong, name, jlong seed, jlong, jlong result) {                \
    return gradient(env, "Gpu." #name, #method, operand, seed, result); \
  }
#define WITHOUT_GRADIENT(name, op)                                           \
  METHOD(jlong, name, jlong lhs, jlong rhs) {                                \
    return call(env, "Gpu." #name, [&](Method&) {                            \
      return handle_of(counted(op(tensor("lhs", lhs), tensor("rhs", rhs)))); \
    });                                                                      \
  }
// NOLINTEND(bugprone-macro-parentheses)

METHOD(jlong, putFloatTensor, jintArray extents, jfloatArray data) {
  return call(env, "Gpu.putFloatTensor", [&](Method& m) {
    const impl::Dims shape = m.shape("shape", extents);
    m.check_holds("data", data, shape);
    // A copy, since the collector would wait for the device while an array is pinned.
    const Tensor host = Tensor::empty(to_shape(shape), DType::kFloat32);
    env->GetFloatArrayRegion(data, 0, static_cast<jsize>(host.size()), host.data<float>());
    return handle_of(counted(to_device(host, device())));
  });
}

METHOD(jlong, zeros, jintArray extents) {
  return call(env, "Gpu.zeros",
              [&](Method& m) { return handle_of(zeros(to_shape(m.shape("shape", extents)))); });
}

METHOD(jintArray, getShape, jlong handle) {
  return call(env, "Gpu.getShape", [&](Method&) {
    std::vector<jint> extents;
    for (const int64_t extent : tensor("handle", handle).shape()) {
      if (extent > INT32_MAX) refuse("handle", "got a tensor with an extent that no int holds");
      extents.push_back(static_cast<jint>(extent));
    }
    const auto rank = static_cast<jsize>(extents.size());
    jintArray array = jvm::made(env->NewIntArray(rank));
    env->SetIntArrayRegion(array, 0, rank, extents.data());
    return array;
  });
}

METHOD(jfloatArray, getFloatData, jlong handle) {
  return call(env, "Gpu.getFloatData", [&](Method&) {
    const Tensor x = tensor("handle", handle);
    if (x.size() > INT32_MAX)
      refuse("handle", "got shape " + text_of(x.shape()) + ", which no array holds");
    const auto size = static_cast<jsize>(x.size());
    jfloatArray array = jvm::made(env->NewFloatArray(size));
    env->SetFloatArrayRegion(array, 0, size, to_host(row_major(x)).data<float>());
    return array;
  });
}

METHOD(void, deleteHandle, jlong handle) {
  call(env, "Gpu.deleteHandle", [&](Method&) { delete_handle(handle); });
}

METHOD(jlong, getAllocatedBytes) {
  return call(env, "Gpu.getAllocatedBytes", [](Method&) -> jlong { return allocated_bytes(); });
}

WITHOUT_GRADIENT(sub, subtract)
WITHOUT_GRADIENT(times, multiply)
WITHOUT_GRADIENT(div, divide)

METHOD(jlong, isub, jlong lhs, jlong rhs) {
  return call(env, "Gpu.isub", [&](Method&) {
    const Tensor a = tensor("lhs", lhs);
    op::subtract(a, tensor("rhs", rhs)).into(a);
    return lhs;
  });
}

METHOD(jlongArray, add, jlong lhs, jlong rhs) {
  return call(env, "Gpu.add", [&](Method& m) {
    const Tensor a = tensor("lhs", lhs);
    const Tensor b = tensor("rhs", rhs);
    return handles_of(m, {{a}, {b}, differentiable("add", op::add(a, b))});
  });
}
GRADIENT(addGradLhs, add, 0)
GRADIENT(addGradRhs, add, 1)

METHOD(jlongArray, matmul, jlong lhs, jlong rhs) {
  return call(env, "Gpu.matmul", [&](Method& m) {
    const Tensor a = tensor("lhs", lhs);
    const Tensor b = tensor("rhs", rhs);
    return handles_of(m, {{a}, {b}, differentiable("matmul", op::matmul(a, b))});
  });
}
GRADIENT(matmulGradLhs, matmul, 0)
GRADIENT(matmulGradRhs, matmul, 1)

METHOD(jlongArray, relu, jlong handle) {
  return call(env, "Gpu.relu", [&](Method& m) {
    const Tensor x = tensor("x", handle);
    return handles_of(m, {{x}, differentiable("relu", op::relu(x))});
  });
}
GRADIENT(reluGrad, relu, 0)

METHOD(jlongArray, logSoftmax, jlong handle, jint axis) {
  return call(env, "Gpu.logSoftmax", [&](Method& m) {
    const Tensor x = tensor("x", handle);
    return handles_of(m, {{x}, differentiable("logSoftmax", op::log_softmax(x, {.axis = axis}))});
  });
}
GRADIENT(logSoftmaxGrad, logSoftmax, 0)

METHOD(jlongArray, sum, jlong handle, jintArray axes, jboolean keeps) {
  return call(env, "Gpu.sum", [&](Method& m) {
    const Tensor x = tensor("x", handle);
    const Shape listed = to_shape(m.ints("axes", axes));
    const SumOptions options{.axis = listed.empty() ? Ints() : Ints(listed),
                             .keepdims = keeps != JNI_FALSE};
    return handles_of(m, {{x}, differentiable("sum", op::sum(x, options))});
  });
}
GRADIENT(sumGrad, sum, 0)

METHOD(jlongArray, reshape, jlong handle, jintArray shape) {
  return call(env, "Gpu.reshape", [&](Method& m) {
    const Tensor x = tensor("x", handle);
    return handles_of(m, {{x}, reshaped(x, to_shape(m.ints("newShape", shape)))});
  });
}
GRADIENT(reshapeGrad, reshape, 0)

METHOD(jlongArray, broadcastTo, jlong handle, jintArray shape) {
  return call(env, "Gpu.broadcastTo", [&](Method& m) {
    const Tensor x = tensor("x", handle);
    return handles_of(m, {{x}, broadcast(x, to_shape(m.shape("newShape", shape)))});
  });
}
GRADIENT(broadcastToGrad, broadcastTo, 0)

METHOD(jlongArray, nllLoss, jlong scores, jlong classes) {
  return call(env, "Gpu.nllLoss", [&](Method& m) {
    const Tensor x = tensor("x", scores);
    const Tensor labels = tensor("labels", classes);
    return handles_of(m, {{x}, {labels}, nll_loss(x, labels)});
  });
}
GRADIENT(nllLossGradX, nllLoss, 0)
GRADIENT(nllLossGradLabels, nllLoss, 1)

METHOD(jlongArray, avgPool, jlong x, jint rows, jint cols) {
  return pool(env, false, x, rows, cols);
}
GRADIENT(avgPoolGrad, avgPool, 0)

METHOD(jlongArray, maxPool, jlong x, jint rows, jint cols) {
  return pool(env, true, x, rows, cols);
}
GRADIENT(maxPoolGrad, maxPool, 0)

METHOD(jlongArray, conv2d, jlong images, jlong filters, jintArray strides, jintArray padding) {
  return call(env, "Gpu.conv2d", [&](Method& m) {
    const Tensor x = tensor("images", images);
    const Tensor w = tensor("filters", filters);
    const Held y =
        convolved(x, w, to_shape(m.ints("strides", strides)), to_shape(m.ints("padding", padding)));
    return handles_of(m, {{x}, {w}, y, y});
  });
}
GRADIENT(conv2dGradImages, conv2d, 0)
GRADIENT(conv2dGradFilters, conv2d, 1)

METHOD(jlongArray, batchNorm2d, jlong input, jlong scale_shift, jlong mean, jlong variance,
       jfloat momentum) {
  return call(env, "Gpu.batchNorm2d", [&](Method& m) {
    const Tensor x = tensor("input", input);
    const Tensor parameters = tensor("scaleShift", scale_shift);
    const Held y = normalised(x, parameters, tensor("runningMean", mean),
                              tensor("runningVariance", variance), momentum);
    return handles_of(m, {{x}, {parameters}, y, y});
  });
}
GRADIENT(batchNorm2dGradInput, batchNorm2d, 0)
GRADIENT(batchNorm2dGradScaleShift, batchNorm2d, 1)

}  // namespace ferrule::diffkt_gpu
