// Whether views share memory.
#pragma once

#include "core/view.h"

namespace ferrule::impl {

struct AddressRange {
  // A quick test of overlap, which is true of interleaved views too.
  bool meets(const AddressRange& other) const { return begin < other.end && other.begin < end; }

  uintptr_t begin = 0;
  uintptr_t end = 0;
};

// How many elements a view's memory has below its first, and from that one on. An empty view has
// none.
struct Footprint {
  int64_t below = 0;
  int64_t from_first = 0;
};

inline Footprint footprint_of(const View& view) {
  Footprint footprint{.from_first = 1};
  for (int axis = 0; axis < view.rank(); ++axis) {
    if (view.shape[axis] == 0) return {};
    const int64_t reach = (view.shape[axis] - 1) * view.strides[axis];
    footprint.below -= std::min<int64_t>(reach, 0);
    footprint.from_first += std::max<int64_t>(reach, 0);
  }
  return footprint;
}

inline AddressRange addresses(const View& view) {
  const auto [below, from_first] = footprint_of(view);
  if (from_first == 0) return {};
  const auto first = reinterpret_cast<uintptr_t>(view.data);
  return {first - static_cast<uintptr_t>(below * item_bytes(view.dtype)),
          first + static_cast<uintptr_t>(from_first * item_bytes(view.dtype))};
}

// Exact, and slow only for views that interleave irregularly. The first requires that `a` not
// overlap itself.
bool overlaps(const View& a, const View& b);
bool overlaps_itself(const View& view);

// Whether they have one shape, and the same strides where those are ever taken.
inline bool same_layout(const View& a, const View& b) {
  if (a.rank() != b.rank()) return false;
  for (int axis = 0; axis < a.rank(); ++axis) {
    if (a.shape[axis] != b.shape[axis] || (a.shape[axis] > 1 && a.strides[axis] != b.strides[axis]))
      return false;
  }
  return true;
}

// Whether each element of one is the same element of the other.
bool is_same_view(const View& a, const View& b);

}  // namespace ferrule::impl
