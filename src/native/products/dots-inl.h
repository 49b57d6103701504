// The end of four dot products, which share their horizontal additions.
#if defined(FERRULE_NATIVE_PRODUCTS_DOTS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FERRULE_NATIVE_PRODUCTS_DOTS_INL_H_
#undef FERRULE_NATIVE_PRODUCTS_DOTS_INL_H_
#else
#define FERRULE_NATIVE_PRODUCTS_DOTS_INL_H_
#endif

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {

#if HWY_TARGET != HWY_SCALAR && !HWY_HAVE_SCALABLE
// Within each 16 bytes, the sums of neighbouring items of `a` and `b` in turn, where an item is a
// Word. No lane leaves its 16 bytes, which would be slow.
template <class Word, class D, class V>
HWY_INLINE V add_interleaved(D d, V a, V b) {
  const hn::Repartition<Word, D> words;
  const auto left = hn::BitCast(words, a);
  const auto right = hn::BitCast(words, b);
  return hn::Add(hn::BitCast(d, hn::InterleaveLower(words, left, right)),
                 hn::BitCast(d, hn::InterleaveUpper(words, left, right)));
}

// Stores the sum of the vector's blocks of 16 bytes.
template <class D>
HWY_INLINE void store_folded(D d, hn::Vec<D> lanes, hn::TFromD<D>* out) {
  if constexpr (sizeof lanes == 16) {
    hn::StoreU(lanes, d, out);
  } else {
    const hn::Half<D> half;
    store_folded(half, hn::Add(hn::LowerHalf(half, lanes), hn::UpperHalf(half, lanes)), out);
  }
}
#endif

// Stores the sums of the lanes of four vectors. Each is added up in the same order.
template <class D, class V, class T = hn::TFromD<D>>
HWY_INLINE void store_sums(D d, V s0, V s1, V s2, V s3, T* out) {
#if HWY_TARGET != HWY_SCALAR && !HWY_HAVE_SCALABLE
  const V first = add_interleaved<T>(d, s0, s1);
  const V second = add_interleaved<T>(d, s2, s3);
  if constexpr (sizeof(T) == 4)
    return store_folded(d, add_interleaved<uint64_t>(d, first, second), out);
  store_folded(d, first, out);
  store_folded(d, second, out + 2);
#else
  out[0] = sum_of_lanes(d, s0);
  out[1] = sum_of_lanes(d, s1);
  out[2] = sum_of_lanes(d, s2);
  out[3] = sum_of_lanes(d, s3);
#endif
}

}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
