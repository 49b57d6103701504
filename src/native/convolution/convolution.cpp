// The convolutions' kernels: the choice of method, plans, and the way to and from channels-last.
#include "generated/convolution.h"

#include "generated/reductions.h"
#include "native/convolution/methods.h"
#include "native/movement/copy.h"
#include "ops/elementwise/fused.h"

namespace ferrule::impl {
namespace {

using Sought = Convolution::Sought;

// A constant filter, for the method that the shapes choose.
struct PreparedFilter {
  Isa isa;
  int winograd_side;
  Array elements;
};

bool is_empty(const Convolution& c) {
  return c.image.size() == 0 || c.filter.size() == 0 || c.result.size() == 0;
}

// The side of Winograd's tiles, 0 for unfolding, or -1 if the filter is used as it is.
int packing(const Call& call) {
  const Convolution c = Convolution::of(call);
  // A plan keeps 16-bit weights as they are: prepared, they would take up to eight times the
  // memory.
  if (is_empty(c) || is_half(c.filter.dtype) || suits_depthwise(c) || suits_stem(c) ||
      suits_planes(c))
    return -1;
  return winograd_side(call.context, c);
}

void prepare(Call& call) {
  const int side = call.is_constant(1) ? packing(call) : -1;
  if (side < 0) return;
  const Convolution c = Convolution::of(call);
  call.state = std::make_shared<const PreparedFilter>(
      PreparedFilter{call.context.isa, side,
                     side != 0 ? transform_for_winograd(call.context, c, side)
                               : pack_for_unfolding(call.context, c)});
}

void convolve(const Call& call, const Convolution& c, const Epilogue& epilogue) {
  const Context& context = call.context;
  const auto prepared_for = [&](int side) -> const Array* {
    const auto* kept = static_cast<const PreparedFilter*>(call.state.get());
    const bool fits = kept != nullptr && kept->isa == context.isa && kept->winograd_side == side;
    return fits ? &kept->elements : nullptr;
  };
  if (suits_depthwise(c) && convolve_depthwise(context, c, epilogue)) return;
  if (suits_stem(c)) return convolve_stem(context, c, epilogue);
  if (suits_planes(c)) return convolve_by_planes(context, c, epilogue);
  const int side = winograd_side(context, c);
  if (side != 0 && convolve_by_winograd(context, c, side, epilogue, prepared_for(side))) return;
  convolve_by_unfolding(context, c, epilogue, prepared_for(0));
}

// No sum has any terms.
void run_empty(const Call& call, const Convolution& c) {
  const bool has_bias = c.sought != Sought::kFilter && call.is_given(2);
  const Array zero = scalar(call.result.dtype, 0);
  copy_view(call.context, has_bias ? call.inputs[2] : static_cast<const View&>(zero),
            with_channels_moved_last(c.sought_tensor()));
  if (c.sought != Sought::kFilter) activate_result(call, Backend::kNative);
}

void run(const Call& call) {
  const Context& context = call.context;
  const Convolution given = Convolution::of(call);
  if (is_empty(given)) return run_empty(call, given);
  Convolution c = given;
  if (c.sought == Sought::kFilter) {
    const Array image = in_order(context, given.image);
    const Array cotangent = in_order(context, given.result);
    c.image = image;
    c.result = cotangent;
    return convolve(call, c, {});
  }
  const bool seeks_result = c.sought == Sought::kResult;
  const Array from = in_order(context, seeks_result ? given.image : given.result);
  const OrderedResult to(given.sought_tensor());
  (seeks_result ? c.image : c.result) = from;
  (seeks_result ? c.result : c.image) = to;
  const Array bias = call.is_given(2) ? contiguous(context, call.inputs[2]) : Array();
  convolve(call, c, {bias.data, is_rectified(call)});
  to.deliver(context);
  if (!is_rectified(call)) activate_result(call, Backend::kNative);
}

constexpr Kernel kConvolution = {
    .prepare = prepare, .packing = packing, .run = run, .any_result_strides = true};

}  // namespace

FilterParts::FilterParts(const View& filter, int64_t count) : filter_(filter) {
  const View moved = with_channels_moved_last(filter).with_new_axis(0);
  Dims shape = moved.shape;
  shape[0] = count;
  parts_ = count == 1 && moved.is_contiguous() ? Array(moved) : Array::dense(filter.dtype, shape);
}

void FilterParts::deliver(const Context& context) const {
  const View moved = with_channels_moved_last(filter_);
  if (parts_.data == filter_.data) return;
  if (parts_.shape[0] == 1) return copy_view(context, parts_.without_axis(0), moved);
  // In two steps, so that the order of the sums does not depend on the filter's strides.
  const Array sum =
      apply(with_own_kernels(context), id::kSum, {parts_}, ReductionParams{.axis = 0});
  copy_view(context, sum, moved);
}

const Kernel native::conv1d = kConvolution;
const Kernel native::conv2d = kConvolution;
const Kernel native::conv_transpose1d = kConvolution;
const Kernel native::conv_transpose2d = kConvolution;
const Kernel native::conv2d_filter_gradient = {.run = run, .any_result_strides = true};

}  // namespace ferrule::impl
