// The convolutions' kernels: the choice of method, plans, and the way to and from channels-last.
#include "generated/convolution.h"

#include "core/halves.h"
#include "generated/reductions.h"
#include "native/convolution/methods.h"
#include "native/movement/copy.h"
#include "native/products/pairs.h"
#include "ops/elementwise/fused.h"

namespace ferrule::impl {
namespace {

using Sought = Convolution::Sought;

// The methods that prepare a filter. Winograd's have the side of their tiles.
enum Packing : int8_t { kNone = -1, kUnfolding = 0, kWinograd2 = 2, kWinograd4 = 4, kPairs, kTaps };

// A constant filter, for the method that the shapes choose.
struct PreparedFilter {
  Isa isa;
  int packing;
  Array elements;
};

bool is_empty(const Convolution& c) {
  return c.image.size() == 0 || c.filter.size() == 0 || c.result.size() == 0;
}

// Other 16-bit weights stay as they are: prepared, they would take up to eight times the memory.
int packing(const Call& call) {
  const Convolution c = Convolution::of(call);
  if (is_empty(c)) return kNone;
  if (suits_small_depthwise(call.context, c)) return kTaps;
  if (suits_depthwise(c) || suits_stem(c) || suits_planes(c)) return kNone;
  if (c.sought == Sought::kResult && is_half(c.result.dtype) &&
      suits_pairs(call, c.group_channels()))
    return kPairs;
  return is_half(c.filter.dtype) ? kNone : winograd_side(call.context, c);
}

// Channels-last, with pairs of channels as floats.
Array channels_in_pairs(const Context& context, const View& images) {
  Array pairs = in_pairs(context, with_channels_moved_last(images));
  static_cast<View&>(pairs) = pairs.permuted({0, 3, 1, 2});
  return pairs;
}

Array prepared(const Context& context, Convolution c, int how) {
  if (how == kTaps) return taps_for_small_depthwise(context, c);
  if (how == kWinograd2 || how == kWinograd4) return transform_for_winograd(context, c, how);
  const Array filter = how == kPairs ? channels_in_pairs(context, c.filter) : Array(c.filter);
  c.filter = filter;
  return pack_for_unfolding(context, c);
}

void prepare(Call& call) {
  const int how = call.is_constant(1) ? packing(call) : kNone;
  if (how == kNone) return;
  call.state = std::make_shared<const PreparedFilter>(
      PreparedFilter{call.context.isa, how, prepared(call.context, Convolution::of(call), how)});
}

// Or null.
const Array* kept_filter(const Call& call, int how) {
  const auto* kept = static_cast<const PreparedFilter*>(call.state.get());
  const bool fits = kept != nullptr && kept->isa == call.context.isa && kept->packing == how;
  return fits ? &kept->elements : nullptr;
}

// For a convolution without 16-bit floats. True if it has run the follower.
bool convolve(const Call& call, const Convolution& c, const Epilogue& epilogue) {
  const Context& context = call.context;
  if (suits_depthwise(c) && convolve_depthwise(context, c, epilogue)) return false;
  if (suits_stem(c) || suits_planes(c)) {
    (suits_stem(c) ? convolve_stem : convolve_by_planes)(context, c, epilogue);
    return false;
  }
  const int side = winograd_side(context, c);
  if (side != 0 && convolve_by_winograd(context, c, side, epilogue, kept_filter(call, side)))
    return false;
  convolve_by_unfolding(context, c, epilogue, kept_filter(call, kUnfolding));
  return true;
}

// No sum has any terms.
void run_empty(const Call& call, const Convolution& c) {
  const bool has_bias = c.sought != Sought::kFilter && call.is_given(2);
  const Array zero = scalar(call.result.dtype, 0);
  copy_view(call.context, has_bias ? call.inputs[2] : static_cast<const View&>(zero),
            with_channels_moved_last(c.sought_tensor()));
  if (c.sought != Sought::kFilter) activate_result(call, Backend::kNative);
}

void find_filter(const Call& call) {
  Convolution c = Convolution::of(call);
  if (is_empty(c)) return run_empty(call, c);
  const Array image = in_order(call.context, c.image);
  const Array cotangent = in_order(call.context, c.result);
  c.image = image;
  c.result = cotangent;
  convolve(call, c, {});
}

// `filter` is prepared in that way, which is kPairs or kTaps, or else `how` is kNone.
bool find_images(const Call& call, int how, const Array* filter, const Follower* follower) {
  const Context& context = call.context;
  const Convolution given = Convolution::of(call);
  Convolution c = given;
  const bool seeks_result = c.sought == Sought::kResult;
  const View& source = seeks_result ? given.image : given.result;
  const Array from = how == kPairs ? channels_in_pairs(context, source) : in_order(context, source);
  const OrderedResult to(given.sought_tensor());
  (seeks_result ? c.image : c.result) = from;
  (seeks_result ? c.result : c.image) = to;
  const Array wide_bias = call.is_given(2) ? widened(context, call.inputs[2]) : Array();
  const Array bias = contiguous(context, wide_bias);
  const Epilogue epilogue = {bias.data, is_rectified(call), follower};
  bool has_followed = true;
  if (how == kTaps) {
    convolve_small_depthwise(context, c, epilogue, *filter);
  } else if (how == kPairs) {
    c.filter.dtype = DType::kFloat32;  // Only its shape is read.
    c.filter.shape[1] /= 2;
    convolve_by_unfolding(context, c, epilogue, filter);
  } else {
    has_followed = convolve(call, c, epilogue);
  }
  to.deliver(context);
  return has_followed;
}

// True if it has run the follower.
bool run(const Call& call, const Follower* follower) {
  const Convolution c = Convolution::of(call);
  // An activation that is not relu comes after the rounding, and before the follower.
  const bool is_complete = is_rectified(call) || !is_activated(call);
  int how = packing(call);
  if ((how != kTaps && how != kPairs) || (!is_complete && is_half(call.result.dtype))) how = kNone;
  const Array* filter = how == kNone ? nullptr : kept_filter(call, how);
  const Array own = how == kNone || filter != nullptr ? Array() : prepared(call.context, c, how);
  if (filter == nullptr) filter = &own;
  if (filter->data == nullptr) how = kNone;
  if (how == kNone && has_halves(call)) {
    run_widened(call, *call.variant->native);
    return false;
  }
  if (is_empty(c)) {
    run_empty(call, c);
    return false;
  }
  const bool has_followed = find_images(call, how, filter, is_complete ? follower : nullptr);
  if (!is_complete) activate_result(call, Backend::kNative);
  return has_followed && is_complete;
}

constexpr Kernel kConvolution = {.prepare = prepare,
                                 .packing = packing,
                                 .run = [](const Call& call) { run(call, nullptr); },
                                 .any_result_strides = true,
                                 .takes_halves = true};

}  // namespace

void run_convolution(const Call& call, const Follower* follower) {
  if (!run(call, follower) && follower != nullptr) follower->run_whole(call.context);
}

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
const Kernel native::conv2d_filter_gradient = {.run = find_filter, .any_result_strides = true};

}  // namespace ferrule::impl
