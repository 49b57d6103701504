// The rules and references of the products by segments.
#include "ops/graphs/segment_products.h"

#include "generated/graphs.h"
#include "generated/products.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void infer(Description& call) {
  const View& x = call.inputs[0];
  const View& weight = call.inputs[2];
  if (x.rank() != 2) call.input_name(0).bad_value("got shape ", x.shape, ", expected [rows, in]");
  if (weight.rank() != 3 || weight.shape[1] != x.shape[1]) {
    call.input_name(2).bad_value("got shape ", weight.shape, ", expected [segments, ", x.shape[1],
                                 ", out] to match x ", x.shape);
  }
  if (call.inputs[1].shape != Dims{weight.shape[0] + 1}) {
    call.input_name(1).bad_value("got shape ", call.inputs[1].shape, ", expected [",
                                 weight.shape[0] + 1, "]: each segment's start, and the end");
  }
  call.returns(x.dtype, {x.shape[0], weight.shape[2]});
}

void infer_outer(Description& call) {
  const Inputs& in = call.inputs;
  call.returns(in[0].dtype, {in[1].shape[0] - 1, in[0].shape[1], in[2].shape[1]});
}

void check_offsets(const Description& call) {
  const View& offsets = call.inputs[1];
  if (offsets.is_recorded()) return;
  const int64_t rows = call.inputs[0].shape[0];
  polled_for(0, offsets.size(), 10, [&](int64_t i) {
    const int64_t offset = index_at(offsets, i);
    const bool is_last = i + 1 == offsets.size();
    if ((i == 0 ? offset == 0 : offset >= index_at(offsets, i - 1)) &&
        (is_last ? offset == rows : offset <= rows))
      return;
    call.input_name(1).bad_value("got ", offset, " at position ", i,
                                 ", expected offsets that go from 0 to ", rows, " and never fall");
  });
}

void reference(const Call& call) {
  const Context context = with_own_kernels(call.context, Backend::kReference);
  polled_for(0, call.inputs[1].size() - 1, 1000, [&](int64_t segment) {
    const auto [a, b, c] = segment_product(call, segment);
    apply_into(c, context, id::kMatmul, {a, b});
  });
}

void gradient(const Call& call, Gradients& gradients) {
  const Inputs& in = call.inputs;
  const View& g = gradients.cotangent;
  if (gradients.wanted[0])
    gradients.of[0] = apply(call.context, id::kSegmentMatmul, {g, in[1], in[2].transposed()});
  if (gradients.wanted[2])
    gradients.of[2] = apply(call.context, id::kSegmentOuter, {in[0], in[1], g});
}

void outer_gradient(const Call& call, Gradients& gradients) {
  const Inputs& in = call.inputs;
  const View& g = gradients.cotangent;
  if (gradients.wanted[0])
    gradients.of[0] = apply(call.context, id::kSegmentMatmul, {in[2], in[1], g.transposed()});
  if (gradients.wanted[2])
    gradients.of[2] = apply(call.context, id::kSegmentMatmul, {in[0], in[1], g});
}

}  // namespace

std::array<View, 3> segment_product(const Call& call, int64_t segment) {
  const int64_t first = index_at(call.inputs[1], segment);
  const int64_t count = index_at(call.inputs[1], segment + 1) - first;
  const auto rows = [&](const View& all) { return all.slice(0, first, count); };
  const auto own = [&](const View& all) { return all.slice(0, segment, 1).without_axis(0); };
  if (call.is(id::kSegmentMatmul))
    return {rows(call.inputs[0]), own(call.inputs[2]), rows(call.result)};
  return {rows(call.inputs[0]).transposed(), rows(call.inputs[2]), own(call.result)};
}

const Rule ops::segment_matmul = {.infer = infer,
                                  .check_elements = check_offsets,
                                  .gradient = gradient,
                                  .gradient_takes_halves = true,
                                  .reference = {.run = reference}};
const Rule ops::segment_outer = {.infer = infer_outer,
                                 .check_elements = check_offsets,
                                 .gradient = outer_gradient,
                                 .reference = {.run = reference}};

}  // namespace ferrule::impl
