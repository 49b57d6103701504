// The pattern knows where each entry of its transpose comes from, so the values are gathered.
#include "native/sparse/transpose.h"

#include "core/call.h"
#include "native/sparse/entries.h"

namespace ferrule::impl {
namespace {

void gather_values(const Context& context, const View& a, const View& result) {
  gather_entries(context, a, a.pattern->transposed(context).sources.data(), result);
}

}  // namespace

Array sparse_transposed(const Context& context, const View& a) {
  Array result = Array::like(a.with_pattern(a.pattern->transposed(context).pattern.get()));
  gather_values(context, a, result);
  return result;
}

const Kernel native::transpose = {
    .run = [](const Call& call) { gather_values(call.context, call.inputs[0], call.result); }};

}  // namespace ferrule::impl
