// Highway, with stand-ins for what its oldest supported version (1.0.3) lacks. Like every -inl.h,
// it is included once for each instruction set.
#if defined(FERRULE_NATIVE_SIMD_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FERRULE_NATIVE_SIMD_INL_H_
#undef FERRULE_NATIVE_SIMD_INL_H_
#else
#define FERRULE_NATIVE_SIMD_INL_H_
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <algorithm>

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::ScalableTag<T>;

template <class D>
HWY_INLINE int64_t lane_count(D d) {
  return static_cast<int64_t>(hn::Lanes(d));
}

// The first `count` lanes, for the end of a row. No memory beyond them is touched; the other lanes
// load as zero.
template <class D, class T = hn::TFromD<D>>
HWY_INLINE hn::Vec<D> load_first(D d, const T* from, int64_t count) {
  const auto mask = hn::FirstN(d, static_cast<size_t>(count));
#if HWY_TARGET == HWY_AVX2
  // Highway avoids this instruction because some processors are allowed to fault in masked lanes;
  // both vendors' manuals rule that out for theirs.
  if constexpr (sizeof(hn::Vec<D>) == 32 && sizeof(T) >= 4) {
    const hn::Full256<int32_t> words;
    const auto selected = hn::BitCast(words, hn::VecFromMask(d, mask)).raw;
    return hn::BitCast(
        d, hn::Vec256<float>{_mm256_maskload_ps(reinterpret_cast<const float*>(from), selected)});
  }
#endif
  if constexpr (HWY_MEM_OPS_MIGHT_FAULT) {
    auto lanes = hn::Zero(d);
    for (int64_t i = 0; i < count; ++i) {
      const auto lane = hn::AndNot(hn::FirstN(d, static_cast<size_t>(i)), mask);
      lanes = hn::IfThenElse(lane, hn::Set(d, from[i]), lanes);
    }
    return lanes;
  } else {
    return hn::MaskedLoad(mask, d, from);
  }
}

template <class D, class T = hn::TFromD<D>>
HWY_INLINE void store_first(hn::Vec<D> lanes, D d, T* to, int64_t count) {
#if HWY_TARGET == HWY_SCALAR
  if (count > 0) hn::StoreU(lanes, d, to);
#elif HWY_TARGET == HWY_AVX3 || HWY_HAVE_SCALABLE
  hn::BlendedStore(lanes, hn::FirstN(d, static_cast<size_t>(count)), d, to);
#else
  // By halves: AVX2's masked store takes about 18 cycles on Zen 3.
  if (count >= lane_count(d)) return hn::StoreU(lanes, d, to);
  if constexpr (hn::MaxLanes(D()) > 1) {
    const hn::Half<D> half;
    auto rest = hn::LowerHalf(half, lanes);
    if (count >= lane_count(half)) {
      hn::StoreU(rest, half, to);
      rest = hn::UpperHalf(half, lanes);
      to += lane_count(half);
      count -= lane_count(half);
    }
    store_first(rest, half, to, count);
  }
#endif
}

// A whole vector, or with kPartial its first `count` lanes.
template <bool kPartial, class D>
HWY_INLINE hn::Vec<D> load(D d, const hn::TFromD<D>* from, int64_t count) {
  if constexpr (kPartial) return load_first(d, from, count);
  return hn::LoadU(d, from);
}

template <bool kPartial, class D>
HWY_INLINE void store(hn::Vec<D> lanes, D d, hn::TFromD<D>* to, int64_t count) {
  if constexpr (kPartial) return store_first(lanes, d, to, count);
  hn::StoreU(lanes, d, to);
}

// Up to a vector's worth: `left` is how many elements remain. A loop that uses these needs no
// second copy of its body for the last vector.
template <class D>
HWY_INLINE hn::Vec<D> load_some(D d, const hn::TFromD<D>* from, int64_t left) {
  return HWY_LIKELY(left >= lane_count(d)) ? hn::LoadU(d, from) : load_first(d, from, left);
}

template <class D>
HWY_INLINE void store_some(hn::Vec<D> lanes, D d, hn::TFromD<D>* to, int64_t left) {
  HWY_LIKELY(left >= lane_count(d)) ? hn::StoreU(lanes, d, to) : store_first(lanes, d, to, left);
}

// Calls step(i, count, partial) for each vector of [0, size); `partial` is std::true_type for a
// last one of fewer lanes.
template <class D, class Step>
HWY_INLINE void for_each_vector(D d, int64_t size, const Step& step) {
  int64_t i = 0;
  for (; i + lane_count(d) <= size; i += lane_count(d)) step(i, lane_count(d), std::false_type());
  if (i < size) step(i, size - i, std::true_type());
}

template <class D>
HWY_INLINE hn::TFromD<D> sum_of_lanes(D d, hn::Vec<D> lanes) {
  return hn::GetLane(hn::SumOfLanes(d, lanes));
}

// The elements at a vector's worth of positions. On Zen 3, single loads take a third less time
// than the gather instruction (bench/run --op sparse-vector). The loads are the limit, so short
// positions, which are not negative, come two at a time.
template <class D, class Index, class T = hn::TFromD<D>>
HWY_INLINE hn::Vec<D> gather(D d, const T* elements, const Index* positions) {
  HWY_ALIGN T lanes[hn::MaxLanes(D())];
  if constexpr (sizeof(Index) < sizeof(size_t) && hn::MaxLanes(D()) > 1 && !HWY_HAVE_SCALABLE) {
    using Pair = hwy::UnsignedFromSize<2 * sizeof(Index)>;
    for (int64_t i = 0; i < lane_count(d); i += 2) {
      Pair pair = 0;
      hwy::CopyBytes<sizeof pair>(positions + i, &pair);
      lanes[i] = elements[static_cast<hwy::MakeUnsigned<Index>>(pair)];
      lanes[i + 1] = elements[pair >> 8 * sizeof(Index)];
    }
  } else {
    for (int64_t i = 0; i < lane_count(d); ++i) lanes[i] = elements[positions[i]];
  }
  return hn::Load(d, lanes);
}

// The largest or smallest lane, where none is NaN.
template <bool kLargest, class D>
HWY_INLINE hn::TFromD<D> extreme_lane(D d, hn::Vec<D> v) {
#if HWY_TARGET == HWY_EMU128  // There Highway 1.0 makes the largest of infinities finite.
  HWY_ALIGN hn::TFromD<D> lanes[hn::MaxLanes(D())];
  hn::Store(v, d, lanes);
  return kLargest ? std::ranges::max(lanes) : std::ranges::min(lanes);
#else
  return hn::GetLane(kLargest ? hn::MaxOfLanes(d, v) : hn::MinOfLanes(d, v));
#endif
}

template <class D>
HWY_INLINE hn::TFromD<D> largest_lane(D d, hn::Vec<D> v) {
  return extreme_lane<true>(d, v);
}

// Zero, once for each element of a pack. Accumulators are passed as a pack of arguments because
// compilers spill arrays of vectors, and scalable vectors cannot be in arrays at all.
template <size_t, class D>
HWY_INLINE hn::Vec<D> zero_for(D d) {
  return hn::Zero(d);
}

}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
