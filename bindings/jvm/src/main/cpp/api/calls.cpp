// Running, planning and differentiating ops. A call arrives as one array of longs, whose layout
// org.ferrule.Encoding describes.
#include <bit>

#include "api/handles.h"
#include "ferrule/functions.hpp"

namespace ferrule::jvm {
namespace {

class Decoder {
 public:
  Decoder(JNIEnv* env, jlongArray code) : words_(longs_of(env, code)) {}

  Call call() {
    const auto op = static_cast<uint32_t>(next());
    const jlong plan = next();
    std::vector<Tensor> inputs(count());
    for (Tensor& input : inputs) input = tensor();
    std::vector<Attribute> attributes(count());
    for (Attribute& value : attributes) value = attribute();
    Call decoded =
        plan != 0 ? held<Plan>(plan)(inputs) : Call(op, std::move(inputs), std::move(attributes));
    const auto threads = static_cast<int>(next());
    Attribute backend = attribute();
    Context context{.threads = threads};
    if (auto* name = std::get_if<std::string>(&backend)) {
      context.backends = std::move(*name);
      context.strict = true;
    }
    return threads == 0 && !context.strict ? decoded : decoded.with(context);
  }

 private:
  int64_t next() { return words_[position_++]; }
  size_t count() { return static_cast<size_t>(next()); }

  template <class List>
  List list() {
    using Item = typename List::value_type;
    List items(count(), Item());
    for (Item& item : items) {
      item = std::is_same_v<Item, double> ? static_cast<Item>(std::bit_cast<double>(next()))
                                          : static_cast<Item>(next());
    }
    return items;
  }

  Tensor tensor() {
    const int64_t kind = next();
    if (kind == FERRULE_KIND_TENSOR) return held<Tensor>(next());
    if (kind == FERRULE_KIND_INT) return Tensor::number(next());
    if (kind == FERRULE_KIND_FLOAT) return Tensor::number(std::bit_cast<double>(next()));
    return {};
  }

  Attribute attribute() {
    switch (next()) {
      case FERRULE_KIND_INT:
        return next();
      case FERRULE_KIND_FLOAT:
        return std::bit_cast<double>(next());
      case FERRULE_KIND_BOOL:
        return next() != 0;
      case FERRULE_KIND_INTS:
        return list<std::vector<int64_t>>();
      case FERRULE_KIND_FLOATS:
        return list<std::vector<double>>();
      case FERRULE_KIND_CHOICE:
        return list<std::string>();
      case FERRULE_KIND_NONE:
        return None();
      case FERRULE_KIND_TENSOR:
        return held<Tensor>(next());
      default:
        return {};
    }
  }

  std::vector<int64_t> words_;
  size_t position_ = 0;
};

Call decode(JNIEnv* env, jlongArray code) { return Decoder(env, code).call(); }

}  // namespace

extern "C" {

// 0 for an op that has no result.
JNIEXPORT jlong JNICALL Java_org_ferrule_Native_run(JNIEnv* env, jclass, jlongArray code) {
  return guarded(env, [&] {
    Tensor result = decode(env, code).run();
    return result ? hold(std::move(result)) : 0;
  });
}

JNIEXPORT jlongArray JNICALL Java_org_ferrule_Native_runAll(JNIEnv* env, jclass, jlongArray code) {
  return guarded(env, [&] { return Handles().add_all(decode(env, code).run_all()).release(env); });
}

JNIEXPORT void JNICALL Java_org_ferrule_Native_into(JNIEnv* env, jclass, jlongArray code,
                                                    jlong out) {
  guarded(env, [&] { decode(env, code).into(held<Tensor>(out)); });
}

JNIEXPORT jlong JNICALL Java_org_ferrule_Native_plan(JNIEnv* env, jclass, jlongArray code,
                                                     jintArray constant) {
  return guarded(env, [&] { return hold(Plan(decode(env, code), ints_of(env, constant))); });
}

// The result, and then the pullback. An empty `wrt` stands for all floating-point inputs.
JNIEXPORT jlongArray JNICALL Java_org_ferrule_Native_vjp(JNIEnv* env, jclass, jlongArray code,
                                                         jintArray wrt) {
  return guarded(env, [&] {
    const std::vector<int> positions = ints_of(env, wrt);
    auto [result, pullback] =
        vjp(decode(env, code), positions.empty() ? std::nullopt : std::optional(positions));
    return Handles().add(std::move(result)).add(Function(std::move(pullback))).release(env);
  });
}

JNIEXPORT jlongArray JNICALL Java_org_ferrule_Native_pullback(JNIEnv* env, jclass, jlong pullback,
                                                              jlongArray cotangents) {
  return guarded(env, [&] {
    return Handles().add_all(held<Function>(pullback)(tensors_of(env, cotangents))).release(env);
  });
}

}  // extern "C"
}  // namespace ferrule::jvm
