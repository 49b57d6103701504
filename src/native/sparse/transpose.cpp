// The pattern knows where each entry of its transpose comes from, so the values are gathered.
#include "native/sparse/transpose.h"

#include "core/call.h"
#include "core/threads.h"

namespace ferrule::impl {
namespace {

void gather_values(const Context& context, const View& a, const View& result) {
  const std::byte* sources = a.pattern->transposed(context).sources.data();
  const int threads = threads_for(context, static_cast<double>(a.size()));
  with_float_type(a.dtype, [&]<class T>(T) {
    with_index_type(a.pattern->wide(), [&]<class Index>(Index) {
      parallel_ranges(threads, a.size(), [&](int64_t begin, int64_t end, int) {
        const auto* source = reinterpret_cast<const Index*>(sources);
        const T* from = a.as<T>();
        const int64_t stride = a.strides[0];
        T* to = result.as<T>();
        for (int64_t e = begin; e < end; ++e) to[e] = from[source[e] * stride];
      });
    });
  });
}

}  // namespace

Array sparse_transposed(const Context& context, const View& a) {
  Array result = Array::sparse(a.dtype, a.pattern->transposed(context).pattern.get());
  gather_values(context, a, result);
  return result;
}

const Kernel native::transpose = {
    .run = [](const Call& call) { gather_values(call.context, call.inputs[0], call.result); }};

}  // namespace ferrule::impl
