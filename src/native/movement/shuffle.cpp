#include "native/movement/shuffle.h"

#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/movement/shuffle.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

template <class T>
int64_t lanes_of() {
  return lane_count(Tag<T>());
}

template <class T, class Place = typename Shuffle<T>::Place>
void shuffle(const typename Shuffle<T>::Source* sources, const Place* places,
             const Matrix<const T> from, const Matrix<T> to) {
  const Tag<T> d;
  const Tag<Place> integers;
  const int64_t lanes = lane_count(d);
  for (int64_t j = 0; j < to.cols; j += lanes) {
    const auto [first, vectors] = *sources++;
    const auto own = hn::LoadU(integers, places + j);
    const auto within =
        hn::IndicesFromVec(d, hn::And(own, hn::Set(integers, static_cast<Place>(lanes - 1))));
    const int64_t left = to.cols - j;
    for (int64_t i = 0; i < to.rows; ++i) {
      const T* row = from.data + i * from.row_stride + first;
      const auto permuted = [&](int64_t at) HWY_ATTR {
        return hn::TableLookupLanes(load_some(d, row + at, from.cols - first - at), within);
      };
      auto found = vectors == 0 ? gather(d, row, places + j) : permuted(0);
      for (int64_t at = lanes; at < vectors * lanes; at += lanes) {
        const auto is_before = hn::Lt(own, hn::Set(integers, static_cast<Place>(at)));
        found = hn::IfThenElse(hn::RebindMask(d, is_before), found, permuted(at));
      }
      store_some(found, d, to.data + i * to.row_stride + j, left);
    }
  }
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

template <class T>
Shuffle<T>::Shuffle(Isa isa, std::span<const int64_t> places)
    : run_(FERRULE_FOR_ISA(isa, shuffle<T>)) {
  const int64_t lanes = FERRULE_FOR_ISA(isa, lanes_of<T>)();
  const int64_t count = std::ssize(places);
  sources_ = Buffer<Source>(divide_up(count, lanes));
  places_ = Buffer<Place>(round_up(count, lanes), 0);
  for (int64_t j = 0; j < count; j += lanes) {
    const auto own =
        places.subspan(static_cast<size_t>(j), static_cast<size_t>(std::min(lanes, count - j)));
    const auto [first, last] = std::ranges::minmax(own);
    const int64_t vectors = (last - first) / lanes + 1;
    sources_[j / lanes] = {first, 2 * vectors <= lanes ? vectors : 0};
    for (int64_t i = j; const int64_t place : own) places_[i++] = static_cast<Place>(place - first);
  }
}

template class Shuffle<float>;
template class Shuffle<double>;

}  // namespace ferrule::impl
#endif
