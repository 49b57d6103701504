// The indices of a call that takes or scatters, for a loop that checks each as it comes to it.
#pragma once

#include "native/movement/copy.h"
#include "ops/movement/take.h"

namespace ferrule::impl {

template <class Index>
class Positions {
 public:
  // The layout's indices are contiguous.
  Positions(const Call& call, const TakeLayout& layout)
      : call_(&call), indices_(layout.indices.as<Index>()), extent_(layout.extent) {}

  // Where index number i points, from the start.
  int64_t operator[](int64_t i) const {
    const int64_t index = indices_[i];
    const int64_t position = index + (index >> 63 & extent_);
    if (static_cast<uint64_t>(position) >= static_cast<uint64_t>(extent_)) [[unlikely]]
      refuse(*call_);
    return position;
  }

 private:
  [[noreturn, gnu::noinline]] static void refuse(const Call& call) {
    check_taken_indices(call);
    call.input_name(1).bad_value("it has changed during the call");
  }

  const Call* call_;
  const Index* indices_;
  int64_t extent_;
};

// Calls body(layout, positions), where `indexed` is the first input or the result.
template <class Body>
void with_positions(const Call& call, const View& indexed, const Body& body) {
  TakeLayout layout(call, indexed);
  const Array indices = contiguous(call.context, layout.indices);
  layout.indices = indices.merged();
  with_index_type(indices.dtype == DType::kInt64,
                  [&]<class Index>(Index) { body(layout, Positions<Index>(call, layout)); });
}

}  // namespace ferrule::impl
