// The methods of org.diffkt.external.External. DiffKt's tests expect exp, log and the gamma
// functions to be correctly rounded, so these work in float64 and round once.
#include <cmath>
#include <functional>

#include "core/threads.h"
#include "diffkt/method.h"
#include "generated/binary.h"
#include "generated/unary.h"
#include "native/math/scalar.h"

namespace ferrule::impl::diffkt {
namespace {

constexpr int64_t kBlock = 1024;  // As float64, it stays in L1.

Dims vector_of(const Method& m, jint size) {
  if (size < 0) m.at("size").bad_value("got ", size, ", expected 0 or more");
  return {size};
}

struct Input {
  const char* name;
  jfloatArray array;
};

// `formula` is the op on one element, for arrays whose loop takes less time than choosing a kernel.
template <class Formula, class... Inputs>
void map_exactly(JNIEnv* env, const char* name, OpId op, const Formula& formula, jfloatArray result,
                 jint size, Inputs... inputs) {
  call(env, name, [&](Method& m) {
    const Dims shape = vector_of(m, size);
    const auto in_place = [&](const auto&... views) {
      const View& out = m.output("res", result, shape);
      m.run([&] { run_op(out, for_side_step(context()), op, {views...}); });
    };
    const auto on_copies = [&](const auto&... copies) {
      m.check_holds("res", result, shape);
      alignas(64) float out[Copy::kMost];
      for (jint i = 0; i < size; ++i) out[i] = formula(copies.items[i]...);
      env->SetFloatArrayRegion(result, 0, size, out);
    };
    size > Copy::kMost ? in_place(m.input(inputs.name, inputs.array, shape)...)
                       : on_copies(Copy(m, inputs.name, inputs.array, size)...);
  });
}

// Calls body(from, to, count) on blocks of the two arrays.
template <class Body>
void map_blocks(JNIEnv* env, const char* name, double cycles, jfloatArray input, jfloatArray result,
                jint size, const Body& body) {
  call(env, name, [&](Method& m) {
    const Dims shape = vector_of(m, size);
    if (size <= Copy::kMost) {
      Copy x(m, "a", input, size);
      m.check_holds("res", result, shape);
      body(x.items, x.items, size);
      return env->SetFloatArrayRegion(result, 0, size, x.items);
    }
    const View& x = m.input("a", input, shape);
    const View& y = m.output("res", result, shape);
    const int threads = threads_for(context(), cycles * size);
    m.run([&] {
      parallel_ranges(threads, size, [&](int64_t begin, int64_t end, int) {
        for (int64_t at = begin; at < end; at += kBlock)
          body(x.as<float>() + at, y.as<float>() + at, std::min(kBlock, end - at));
      });
    });
  });
}

void map_in_float64(JNIEnv* env, const char* name, OpId op, jfloatArray input, jfloatArray result,
                    jint size, const Params& params = {}) {
  map_blocks(env, name, 5, input, result, size, [&](const float* from, float* to, int64_t count) {
    static const Context alone = [] {
      Context own = with_own_kernels(context());
      own.threads = 1;
      return own;
    }();
    alignas(64) double wide[kBlock];
    std::copy_n(from, count, wide);
    const View block = View::row_major(wide, DType::kFloat64, {count});
    apply_into(block, alone, op, {block}, params);
    std::transform(wide, wide + count, to, [](double y) { return static_cast<float>(y); });
  });
}

float polygamma(jint order, float x) {
  if (order < 0) return NAN;
  // The sign changes across these poles, and DiffKt takes that on their right.
  const bool is_pole = x <= 0 && std::isfinite(x) && x == std::floor(x);
  return order > 0 && order % 2 == 0 && is_pole ? -INFINITY : rounded_polygamma(order, x);
}

}  // namespace

extern "C" {

JNIEXPORT void JNICALL Java_org_diffkt_external_External_plus(JNIEnv* env, jobject, jfloatArray a,
                                                              jfloatArray b, jfloatArray result,
                                                              jint size) {
  map_exactly(env, "External.plus", id::kAdd, std::plus(), result, size, Input{"a", a},
              Input{"b", b});
}

JNIEXPORT void JNICALL Java_org_diffkt_external_External_minus(JNIEnv* env, jobject, jfloatArray a,
                                                               jfloatArray b, jfloatArray result,
                                                               jint size) {
  map_exactly(env, "External.minus", id::kSubtract, std::minus(), result, size, Input{"a", a},
              Input{"b", b});
}

JNIEXPORT void JNICALL Java_org_diffkt_external_External_times(JNIEnv* env, jobject, jfloatArray a,
                                                               jfloatArray b, jfloatArray result,
                                                               jint size) {
  map_exactly(env, "External.times", id::kMultiply, std::multiplies(), result, size, Input{"a", a},
              Input{"b", b});
}

JNIEXPORT void JNICALL Java_org_diffkt_external_External_unaryMinus(JNIEnv* env, jobject,
                                                                    jfloatArray input,
                                                                    jfloatArray result, jint size) {
  map_exactly(env, "External.unaryMinus", id::kNegative, std::negate(), result, size,
              Input{"a", input});
}

JNIEXPORT void JNICALL Java_org_diffkt_external_External_ifThenElse(JNIEnv* env, jobject,
                                                                    jfloatArray predicate,
                                                                    jfloatArray left,
                                                                    jfloatArray right,
                                                                    jfloatArray result, jint size) {
  map_exactly(
      env, "External.ifThenElse", id::kWherePositive,
      [](float p, float a, float b) { return p > 0 ? a : b; }, result, size, Input{"p", predicate},
      Input{"a", left}, Input{"b", right});
}

JNIEXPORT void JNICALL Java_org_diffkt_external_External_exp(JNIEnv* env, jobject, jfloatArray a,
                                                             jfloatArray result, jint size) {
  map_in_float64(env, "External.exp", id::kExp, a, result, size);
}

JNIEXPORT void JNICALL Java_org_diffkt_external_External_log(JNIEnv* env, jobject, jfloatArray a,
                                                             jfloatArray result, jint size) {
  map_in_float64(env, "External.log", id::kLog, a, result, size);
}

// NOLINTBEGIN(bugprone-reserved-identifier): JNI names an overload with two underscores.

JNIEXPORT void JNICALL Java_org_diffkt_external_External_lgamma___3F_3FI(JNIEnv* env, jobject,
                                                                         jfloatArray a,
                                                                         jfloatArray result,
                                                                         jint size) {
  map_in_float64(env, "External.lgamma", id::kLgamma, a, result, size);
}

JNIEXPORT void JNICALL Java_org_diffkt_external_External_digamma___3F_3FI(JNIEnv* env, jobject,
                                                                          jfloatArray a,
                                                                          jfloatArray result,
                                                                          jint size) {
  map_in_float64(env, "External.digamma", id::kDigamma, a, result, size);
}

JNIEXPORT void JNICALL Java_org_diffkt_external_External_polygamma__I_3F_3FI(
    JNIEnv* env, jobject, jint order, jfloatArray a, jfloatArray result, jint size) {
  const char* name = "External.polygamma";
  if (order == 0 || order == 1)
    return map_in_float64(env, name, id::kPolygamma, a, result, size, PolygammaParams{order});
  // For higher orders the op's float64 is a loop in long double.
  map_blocks(env, name, 200, a, result, size, [&](const float* from, float* to, int64_t count) {
    std::transform(from, from + count, to, [&](float x) { return polygamma(order, x); });
  });
}

// DiffKt calls these three once for each element of a tensor.

JNIEXPORT jfloat JNICALL Java_org_diffkt_external_External_lgamma__F(JNIEnv*, jclass, jfloat x) {
  return rounded_lgamma(x);
}

JNIEXPORT jfloat JNICALL Java_org_diffkt_external_External_digamma__F(JNIEnv*, jclass, jfloat x) {
  return polygamma(0, x);
}

JNIEXPORT jfloat JNICALL Java_org_diffkt_external_External_polygamma__IF(JNIEnv*, jclass,
                                                                         jint order, jfloat x) {
  return polygamma(order, x);
}

// NOLINTEND(bugprone-reserved-identifier)

}  // extern "C"
}  // namespace ferrule::impl::diffkt
