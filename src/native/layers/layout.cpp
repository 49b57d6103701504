#include "native/layers/layout.h"

#include "native/movement/copy.h"

namespace ferrule::impl {
namespace {

Array with_room(const View& images, bool channels_last) {
  if ((channels_last ? with_channels_moved_last(images) : images).is_contiguous())
    return Array(images);
  Array room(dense_images(images.dtype, images.shape, channels_last));
  room.allocate();
  return room;
}

}  // namespace

Array in_order(const Context& context, const View& images, bool channels_last) {
  Array ordered = with_room(images, channels_last);
  if (ordered.data != images.data) copy_view(context, images, ordered);
  return ordered;
}

OrderedResult::OrderedResult(const View& result, bool channels_last)
    : Array(with_room(result, channels_last)), result_(result) {}

void OrderedResult::deliver(const Context& context) const {
  if (data != result_.data) copy_view(context, *this, result_);
}

Array vector_or(const Context& context, const View& input, DType dtype, int64_t size,
                double otherwise) {
  if (!input.is_absent()) return contiguous(context, input);
  Array vector = Array::dense(dtype, {size});
  with_float_type(
      dtype, [&]<class T>(T) { polled_fill(vector.as<T>(), size, static_cast<T>(otherwise)); });
  return vector;
}

}  // namespace ferrule::impl
