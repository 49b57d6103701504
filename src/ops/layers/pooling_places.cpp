// The rules and references of max_pool_places and max_unpool. Their callers check the shapes. The
// places are [N, H, W, C] without gaps, and those of a window of over 256 cells mean nothing.
#include <cmath>

#include "generated/pooling.h"
#include "ops/layers/images.h"

namespace ferrule::impl {
namespace {

Dims window_of(const Description& call) {
  return call.params.as<PoolingParams>().kernel_size.dims();
}

void infer_pooling(Description& call) {
  const Dims& x = call.inputs[0].shape;
  const Dims window = window_of(call);
  returns_images(call, 2, x[1], x[2] / window[0], x[3] / window[1]);
  call.also_returns(DType::kUint8, with_channels_moved_last(call.result).shape);
}

void infer_unpooling(Description& call) {
  const Dims shape = call.params.as<PoolingParams>().shape.dims();
  returns_images(call, 2, shape[1], shape[2], shape[3]);
}

void check_places(const Description& call) {
  const std::span places(call.inputs[1].as<uint8_t>(), static_cast<size_t>(call.inputs[1].size()));
  uint8_t highest = 0;
  for (const uint8_t place : places) highest = std::max(highest, place);
  if (const int64_t cells = product(window_of(call)); highest >= cells) {
    call.input_name(1).bad_value("got ", int{highest}, ", expected a cell of the window, below ",
                                 cells);
  }
}

// The element of the images at a cell of a window. Windows are numbered like the places.
float& cell_of(const Call& call, const View& images, int64_t window, int64_t cell) {
  const Dims size = window_of(call);
  View corners = images;
  for (const int axis : {0, 1}) {
    corners.shape[2 + axis] /= size[axis];
    corners.strides[2 + axis] *= size[axis];
  }
  return images
      .as<float>()[with_channels_moved_last(corners).offset_of(window) +
                   cell / size[1] * images.strides[2] + cell % size[1] * images.strides[3]];
}

void pool(const Call& call) {
  const View y = with_channels_moved_last(call.result);
  for (int64_t window = 0; window < y.size(); ++window) {
    const auto x = [&](int64_t cell) { return cell_of(call, call.inputs[0], window, cell); };
    int64_t best = 0;
    for (int64_t cell = 1; cell < product(window_of(call)) && !std::isnan(x(best)); ++cell) {
      if (x(cell) > x(best) || std::isnan(x(cell))) best = cell;
    }
    y.at<float>(window) = x(best);
    call.later_results[0].at<uint8_t>(window) = static_cast<uint8_t>(best);
  }
}

void unpool(const Call& call) {
  for (int64_t i = 0; i < call.result.size(); ++i) call.result.at<float>(i) = 0;
  const View g = with_channels_moved_last(call.inputs[0]);
  for (int64_t window = 0; window < g.size(); ++window)
    cell_of(call, call.result, window, call.inputs[1].at<uint8_t>(window)) = g.at<float>(window);
}

}  // namespace

const Rule ops::max_pool_places = {.infer = infer_pooling,
                                   .reference = {.run = pool, .any_result_strides = true}};
const Rule ops::max_unpool = {.infer = infer_unpooling,
                              .check_elements = check_places,
                              .reference = {.run = unpool, .any_result_strides = true}};

}  // namespace ferrule::impl
