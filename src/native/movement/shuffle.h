// Copies elements from fixed places of each row. Where a vector's places lie close together, that
// takes a few loads and permutations, and no gather.
#pragma once

#include <span>

#include "core/memory.h"
#include "core/platform.h"
#include "native/matrix.h"

namespace ferrule::impl {

template <class T>
class Shuffle {
 public:
  using Place = std::conditional_t<sizeof(T) == 4, int32_t, int64_t>;

  // What one vector of the target is made from: this many vectors from `first` on, or with 0 single
  // elements.
  struct Source {
    int64_t first;
    int64_t vectors;
  };

  // The places must fit 31 bits.
  Shuffle(Isa isa, std::span<const int64_t> places);

  // to[i, j] = from[i, places[j]], on contiguous rows.
  void operator()(const Matrix<const T>& from, const Matrix<T>& to) const {
    run_(sources_.data(), places_.data(), from, to);
  }

 private:
  void (*run_)(const Source*, const Place*, Matrix<const T>, Matrix<T>);
  Buffer<Source> sources_;
  Buffer<Place> places_;  // From their sources' first elements.
};

}  // namespace ferrule::impl
