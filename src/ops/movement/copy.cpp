#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void reference(const Call& call) {
  with_bits_type(call.result.dtype, [&]<class T>(T) {
    map_elements<T, 1>(call, [](int64_t, T bits) { return bits; });
  });
}

}  // namespace

const Rule ops::copy = {.infer = returns_like_first,
                        .reference = {.run = reference, .any_result_strides = true}};

}  // namespace ferrule::impl
