// Circular functions. sin, cos and tan write |x| as n pi / 2 + r with |r| <= pi / 4, subtracting
// pi / 2 in several terms (Cody and Waite), and choose between two polynomials in r by n.
#if defined(FERRULE_NATIVE_MATH_TRIG_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FERRULE_NATIVE_MATH_TRIG_INL_H_
#undef FERRULE_NATIVE_MATH_TRIG_INL_H_
#else
#define FERRULE_NATIVE_MATH_TRIG_INL_H_
#endif

#include "native/math/common-inl.h"
#include "native/math/scalar.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE::math {

namespace detail {

// Up to here, r is accurate even for the arguments nearest to a multiple of pi / 2.
template <class T>
constexpr T kLargestAngle = kHasFma ? by_type<T>(0x1p17f, 0x1p30) : by_type<T>(6400, 0x1p20);

template <class D, class C = Coefficients<TFromD<D>>>
HWY_INLINE Vec<D> minus_half_pi_times(D d, Vec<D> x, Vec<D> n) {
  if constexpr (kHasFma) {
    for (const auto term : C::kHalfPi) x = NegMulAdd(n, Set(d, term), x);
    return x;
  } else {
    // The first two differences are exact. The third's rounding error joins the remaining terms.
    constexpr auto& kTerms = C::kHalfPiInShortTerms;
    x = NegMulAdd(n, Set(d, kTerms[1]), NegMulAdd(n, Set(d, kTerms[0]), x));
    const auto third = Mul(n, Set(d, -kTerms[2]));
    const auto high = Add(x, third);
    auto low = sum_error(x, third, high);
    for (size_t i = 3; i < kTerms.size(); ++i) low = NegMulAdd(n, Set(d, kTerms[i]), low);
    return Add(high, low);
  }
}

template <Trig kFunction, class D, class T = TFromD<D>>
HWY_INLINE Vec<D> circular(D d, Vec<D> x) {
  const hn::RebindToUnsigned<D> du;
  const auto a = Abs(x);
  const auto rounded = MulAdd(a, Set(d, 2 * std::numbers::inv_pi_v<T>), Set(d, kRounder<T>));
  const auto r = minus_half_pi_times(d, a, Sub(rounded, Set(d, kRounder<T>)));
  const auto z = Mul(r, r);
  const auto sine = MulAdd(Mul(r, z), polynomial(d, z, Coefficients<T>::kSin), r);
  const auto cosine = MulAdd(z, polynomial(d, z, Coefficients<T>::kCos), Set(d, 1));

  // cos is sin one quadrant later.
  const auto quadrant = Add(bits_of(d, rounded), Set(du, kFunction == Trig::kCos ? 1 : 0));
  const auto odd = hn::RebindMask(d, hn::TestBit(quadrant, Set(du, 1)));
  auto result = IfThenElse(odd, cosine, sine);
  if constexpr (kFunction == Trig::kTan) result = Div(result, IfThenElse(odd, sine, cosine));
  // tan changes sign with every quadrant, and the others with every second one.
  constexpr int kToSign = 8 * sizeof(T) - (kFunction == Trig::kTan ? 1 : 2);
  auto sign = BitCast(d, hn::ShiftLeft<kToSign>(quadrant));
  if constexpr (kFunction != Trig::kCos) sign = Xor(sign, x);
  result = Xor(result, And(sign, hn::SignBit(d)));

  if (HWY_LIKELY(AllFalse(d, Gt(a, Set(d, kLargestAngle<T>))))) return result;
  HWY_ALIGN T arguments[hn::MaxLanes(D())];
  HWY_ALIGN T results[hn::MaxLanes(D())];
  hn::Store(x, d, arguments);
  hn::Store(result, d, results);
  redo_huge_angles(kFunction, arguments, kLargestAngle<T>, results, lane_count(d));
  return hn::Load(d, results);
}

}  // namespace detail

template <class D>
HWY_INLINE Vec<D> sin(D d, Vec<D> x) {
  return detail::circular<Trig::kSin>(d, x);
}

template <class D>
HWY_INLINE Vec<D> cos(D d, Vec<D> x) {
  return detail::circular<Trig::kCos>(d, x);
}

template <class D>
HWY_INLINE Vec<D> tan(D d, Vec<D> x) {
  return detail::circular<Trig::kTan>(d, x);
}

template <class D>
HWY_INLINE Vec<D> arctan(D d, Vec<D> x) {
  using C = Coefficients<TFromD<D>>;
  // Beyond 1, pi / 2 - arctan(1 / a). The limit, where that is pi / 2, keeps powers of t normal.
  const auto one = Set(d, 1);
  const auto a = at_most(d, Abs(x), by_type<TFromD<D>>(0x1p28f, 0x1p60));
  const auto inverted = Gt(a, one);
  const auto t = IfThenElse(inverted, Div(one, a), a);
  const auto z = Mul(t, t);
  const auto angle = MulAdd(Mul(t, z), polynomial(d, z, C::kArctan), t);
  const auto complement = Sub(Set(d, C::kHalfPi[0]), angle);
  return hn::CopySignToAbs(IfThenElse(inverted, complement, angle), x);
}

namespace detail {

// The angle of (x, y), for a y that is not negative. It is NaN if both are zero or infinite.
template <class D, class C = Coefficients<TFromD<D>>>
HWY_INLINE Vec<D> upper_angle(D d, Vec<D> y, Vec<D> x) {
  const auto is_steep = Gt(y, Abs(x));
  const auto t = Div(IfThenElse(is_steep, Abs(x), y), IfThenElse(is_steep, y, Abs(x)));
  const auto z = Mul(t, t);
  const auto near = MulAdd(Mul(t, z), polynomial(d, z, C::kArctan), t);
  // 0, 1 or 2 right angles, and what is left.
  const auto sign = And(x, hn::SignBit(d));
  const auto quarters = IfThenElse(is_steep, Set(d, 1), Sub(Set(d, 1), Or(Set(d, 1), sign)));
  const auto rest = Xor(IfThenElse(is_steep, Neg(near), near), sign);
  return MulAdd(quarters, Set(d, C::kHalfPi[0]), MulAdd(quarters, Set(d, C::kHalfPi[1]), rest));
}

template <class D>
HWY_INLINE Vec<D> other_side(D d, Vec<D> x) {
  return hn::Sqrt(Mul(Sub(Set(d, 1), x), Add(Set(d, 1), x)));
}

}  // namespace detail

template <class D>
HWY_INLINE Vec<D> arctan2(D d, Vec<D> y, Vec<D> x) {
  const auto one = Set(d, 1);
  const auto ties = Eq(Abs(y), Abs(x));
  const auto height = IfThenElse(ties, hn::IfThenZeroElse(Eq(y, Zero(d)), one), Abs(y));
  const auto angle = detail::upper_angle(d, height, IfThenElse(ties, hn::CopySignToAbs(one, x), x));
  return hn::CopySign(angle, y);
}

template <class D>
HWY_INLINE Vec<D> arcsin(D d, Vec<D> x) {
  return hn::CopySign(detail::upper_angle(d, Abs(x), detail::other_side(d, x)), x);
}

template <class D>
HWY_INLINE Vec<D> arccos(D d, Vec<D> x) {
  return detail::upper_angle(d, detail::other_side(d, x), x);
}

// A power of two brings the squares into range.
template <class D, class T = TFromD<D>>
HWY_INLINE Vec<D> hypot(D d, Vec<D> a, Vec<D> b) {
  constexpr T kFar = by_type<T>(0x1p50f, 0x1p450);
  constexpr T kScale = by_type<T>(0x1p90f, 0x1p700);
  const auto size = Add(Abs(a), Abs(b));
  const auto is_large = Gt(size, Set(d, kFar));
  const auto is_small = Lt(size, Set(d, 1 / kFar));
  const auto pick = [&](T large, T small) HWY_ATTR {
    return IfThenElse(is_large, Set(d, large), IfThenElse(is_small, Set(d, small), Set(d, 1)));
  };
  const auto x = Mul(a, pick(1 / kScale, kScale));
  const auto y = Mul(b, pick(1 / kScale, kScale));
  const auto result = Mul(hn::Sqrt(Add(Mul(x, x), Mul(y, y))), pick(kScale, 1 / kScale));
  return IfThenElse(Or(hn::IsInf(a), hn::IsInf(b)), Set(d, kInfinity<T>), result);
}

}  // namespace ferrule::impl::HWY_NAMESPACE::math
HWY_AFTER_NAMESPACE();

#endif
