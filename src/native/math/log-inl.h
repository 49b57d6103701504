// Logarithms and powers. Each writes x as 2^k (1 + f) with 1 + f in [sqrt(1/2), sqrt(2)), so that
// log(x) = k log(2) + log(1 + f), and keeps the rounding error of the leading terms.
#if defined(FERRULE_NATIVE_MATH_LOG_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FERRULE_NATIVE_MATH_LOG_INL_H_
#undef FERRULE_NATIVE_MATH_LOG_INL_H_
#else
#define FERRULE_NATIVE_MATH_LOG_INL_H_
#endif

#include "native/math/common-inl.h"
#include "native/math/exp-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE::math {

namespace detail {

template <class D, class T = TFromD<D>>
HWY_INLINE hn::Mask<D> is_positive_normal(D d, Vec<D> x) {
  return And(Ge(x, Set(d, std::numeric_limits<T>::min())), Lt(x, Set(d, kInfinity<T>)));
}

// Returns f and sets k, for a positive finite x. Subnormals need `may_be_subnormal`.
template <class D, class T = TFromD<D>>
HWY_INLINE Vec<D> split_exponent(D d, Vec<D> x, bool may_be_subnormal, Vec<D>& k) {
  const auto unit_spacing = Set(d, kUnitSpacing<T>);
  auto offset = Set(d, kUnitSpacing<T> + kExponentBias<T>);
  if (HWY_UNLIKELY(may_be_subnormal)) {
    const auto subnormal = Lt(x, Set(d, std::numeric_limits<T>::min()));
    x = IfThenElse(subnormal, Mul(x, unit_spacing), x);
    offset = IfThenElse(subnormal, Add(offset, Set(d, kFractionBits<T>)), offset);
  }
  // This sum carries into the exponent exactly when the significand is sqrt(2) or more.
  const auto one = Set(d, 1);
  const auto lowest = bits_of(d, Set(d, std::numbers::sqrt2_v<T> / 2));
  const auto moved = Add(bits_of(d, x), Sub(bits_of(d, one), lowest));
  k = Sub(Or(BitCast(d, hn::ShiftRight<kFractionBits<T>>(moved)), unit_spacing), offset);
  const auto fraction = AndNot(bits_of(d, Set(d, -kInfinity<T>)), moved);
  return Sub(BitCast(d, Add(fraction, lowest)), one);
}

// low + (log(1 + f) - f), for an f of split_exponent.
template <class D, class C = Coefficients<TFromD<D>>>
HWY_INLINE Vec<D> plus_log_tail(D d, Vec<D> f, Vec<D> low) {
  if constexpr (kIsFloat<TFromD<D>>) {
    return MulAdd(Mul(f, f), polynomial(d, f, C::kLog), low);
  } else {
    // log(1 + f) = 2 atanh(s), a third as many terms; 2s = f - h + s h keeps the quotient's error
    // out of the leading ones.
    const auto s = Div(f, Add(f, Set(d, 2)));
    const auto z = Mul(s, s);
    const auto h = Mul(Mul(f, f), Set(d, 0.5));
    return Sub(MulAdd(s, MulAdd(z, polynomial(d, z, C::kAtanh), h), low), h);
  }
}

// log(x) for a positive finite x, as the returned value plus `low`, which is up to a fifth of it.
template <class D, class C = Coefficients<TFromD<D>>>
HWY_INLINE Vec<D> log_in_two_terms(D d, Vec<D> x, bool may_be_subnormal, Vec<D>& low) {
  Vec<D> k;
  const auto f = split_exponent(d, x, may_be_subnormal, k);
  const auto ln2 = Set(d, C::kLn2[0]);
  const auto high = MulAdd(k, ln2, f);
  low = plus_log_tail(d, f, MulAdd(k, Set(d, C::kLn2[1]), Add(hn::MulSub(k, ln2, high), f)));
  return high;
}

// `result` where x is positive and finite, and log(x) elsewhere.
template <class D, class T = TFromD<D>>
HWY_INLINE Vec<D> with_log_limits(D d, Vec<D> x, Vec<D> result) {
  const auto infinity = Set(d, kInfinity<T>);
  result = IfThenElse(Eq(x, infinity), infinity, result);
  result = IfThenElse(Gt(x, Zero(d)), result, Set(d, kNan<T>));
  return IfThenElse(Eq(x, Zero(d)), Neg(infinity), result);
}

// log(x) for a positive finite x, as the returned value plus its rounding error `low`. pow
// multiplies the error by up to log(largest number), so the first two terms of 2 atanh(s) are
// carried in two numbers each.
template <class D, class C = Coefficients<TFromD<D>>>
HWY_INLINE Vec<D> extended_log(D d, Vec<D> x, bool may_be_subnormal, Vec<D>& low) {
  Vec<D> k;
  const auto f = split_exponent(d, x, may_be_subnormal, k);
  const auto two = Set(d, 2);
  const auto divisor = Add(two, f);
  const auto reciprocal = Div(Set(d, 1), divisor);
  const auto s = Mul(f, reciprocal);
  const auto excess = MulAdd(s, sum_error(two, f, divisor), product_minus(d, s, divisor, f));
  const auto s_excess = Mul(excess, reciprocal);

  const auto z = Mul(s, s);
  const auto cube = Mul(z, s);
  const auto cube_low = MulAdd(product_minus(d, s, s, z), s, product_minus(d, z, s, cube));
  const auto two_thirds = Set(d, C::kTwoThirds[0]);
  const auto cubic = Mul(cube, two_thirds);
  auto rest = MulAdd(cube_low, two_thirds, product_minus(d, cube, two_thirds, cubic));
  // The derivative of 2 atanh(s) is 2 (1 + z + z^2 + ...).
  rest = NegMulAdd(s_excess, MulAdd(MulAdd(z, z, z), two, two), rest);
  rest = MulAdd(cube, MulAdd(z, polynomial(d, z, C::kAtanhTail), Set(d, C::kTwoThirds[1])), rest);
  rest = MulAdd(k, Set(d, C::kLn2[1]), rest);

  const auto whole = Mul(k, Set(d, C::kLn2[0]));
  const auto linear = Add(s, s);
  const auto first = Add(whole, linear);
  const auto second = Add(first, cubic);
  rest = Add(rest, Add(sum_error(whole, linear, first), sum_error(first, cubic, second)));
  const auto high = Add(second, rest);
  low = sum_error(second, rest, high);
  return high;
}

// pow(x, y), given `result` = |x|^y wherever x is finite and not zero.
template <class D, class T = TFromD<D>>
HWY_INLINE Vec<D> with_pow_limits(D d, Vec<D> x, Vec<D> y, Vec<D> result) {
  const auto zero = Zero(d);
  const auto one = Set(d, 1);
  const auto infinity = Set(d, kInfinity<T>);
  result = IfThenElse(Eq(x, zero), hn::IfThenElseZero(Lt(y, zero), infinity), result);
  result = IfThenElse(Eq(Abs(x), infinity), hn::IfThenElseZero(Gt(y, zero), infinity), result);
  const auto half = constant(d, 0.5);
  const auto odd = Eq(Abs(offset_from_integer(d, Mul(y, half))), half);
  result = Or(result, hn::IfThenElseZero(odd, And(x, hn::SignBit(d))));
  const auto fractional = Gt(Abs(offset_from_integer(d, y)), zero);
  const auto complex = And(fractional, And(Lt(x, zero), Gt(x, Neg(infinity))));
  result = IfThenElse(Or(complex, Or(hn::IsNaN(x), hn::IsNaN(y))), Set(d, kNan<T>), result);
  return IfThenElse(Or(Eq(x, one), Eq(y, zero)), one, result);
}

}  // namespace detail

template <class D>
HWY_INLINE Vec<D> log(D d, Vec<D> x) {
  const bool rare = !AllTrue(d, detail::is_positive_normal(d, x));
  Vec<D> low;
  const auto high = detail::log_in_two_terms(d, x, rare, low);
  const auto result = Add(high, low);
  return HWY_UNLIKELY(rare) ? detail::with_log_limits(d, x, result) : result;
}

template <class D>
HWY_INLINE Vec<D> log2(D d, Vec<D> x) {
  const bool rare = !AllTrue(d, detail::is_positive_normal(d, x));
  Vec<D> k;
  const auto f = detail::split_exponent(d, x, rare, k);
  // f log2(e) = f + f (log2(e) - 1). Without FMA, rounding the whole product would cost an ULP.
  const auto tail = Mul(detail::plus_log_tail(d, f, Zero(d)), constant(d, std::numbers::log2e));
  const auto result = Add(k, Add(f, MulAdd(f, constant(d, 0.44269504088896340736), tail)));
  return HWY_UNLIKELY(rare) ? detail::with_log_limits(d, x, result) : result;
}

template <class D>
HWY_INLINE Vec<D> log1p(D d, Vec<D> x) {
  // log(u + e) = log(u) + e / u, where e is what the rounding of 1 + x lost.
  const auto one = Set(d, 1);
  const auto u = Add(one, x);
  Vec<D> low;
  const auto high = detail::log_in_two_terms(d, u, false, low);
  const auto correction = Div(Sub(x, Sub(u, one)), u);
  const auto result = hn::CopySignToAbs(Add(high, Add(low, correction)), x);
  if (HWY_LIKELY(AllTrue(d, detail::is_positive_normal(d, u)))) return result;
  return detail::with_log_limits(d, u, result);
}

// x^y, with the special cases of C's pow.
template <class D>
HWY_INLINE Vec<D> pow(D d, Vec<D> x, Vec<D> y) {
  // From here on, every |x| but 1 overflows or underflows. The limit keeps products finite.
  constexpr TFromD<D> kHugeExponent = 0x1p70;
  const bool rare = !AllTrue(d, AndNot(hn::IsNaN(y), detail::is_positive_normal(d, x)));
  Vec<D> log_low;
  const auto log_high = detail::extended_log(d, Abs(x), rare, log_low);
  const auto power = at_least(d, at_most(d, y, kHugeExponent), -kHugeExponent);
  const auto high = Mul(power, log_high);
  const auto low = MulAdd(power, log_low, product_minus(d, power, log_high, high));
  const auto result = detail::exp_of_sum(d, high, low);
  return HWY_UNLIKELY(rare) ? detail::with_pow_limits(d, x, y, result) : result;
}

template <class D>
HWY_INLINE Vec<D> log10(D d, Vec<D> x) {
  using T = TFromD<D>;
  const bool rare = !AllTrue(d, detail::is_positive_normal(d, x));
  Vec<D> tail;
  const auto head = detail::log_in_two_terms(d, x, rare, tail);
  const auto high = Add(head, tail);
  const auto factor = Set(d, std::numbers::log10e_v<T>);
  const auto rest_of_factor = Set(d, by_type<T>(-1.01030501e-8f, 1.098319650216765e-17));
  const auto product = Mul(high, factor);
  const auto low =
      MulAdd(sum_error(head, tail, high), factor, product_minus(d, high, factor, product));
  const auto result = Add(product, MulAdd(high, rest_of_factor, low));
  return HWY_UNLIKELY(rare) ? detail::with_log_limits(d, x, result) : result;
}

namespace detail {

// log1p(near), or log(2a) where a is so large that its square may overflow.
template <class D>
HWY_INLINE Vec<D> log1p_or_log_of_twice(D d, Vec<D> near, Vec<D> a) {
  const auto is_large = Gt(a, Set(d, by_type<TFromD<D>>(0x1p30f, 0x1p60)));
  return Add(log1p(d, IfThenElse(is_large, a, near)),
             hn::IfThenElseZero(is_large, constant(d, std::numbers::ln2)));
}

}  // namespace detail

template <class D>
HWY_INLINE Vec<D> arcsinh(D d, Vec<D> x) {
  const auto one = Set(d, 1);
  const auto a = Abs(x);
  const auto near = MulAdd(a, Div(a, Add(one, hn::Sqrt(MulAdd(a, a, one)))), a);
  return hn::CopySignToAbs(detail::log1p_or_log_of_twice(d, near, a), x);
}

template <class D>
HWY_INLINE Vec<D> arccosh(D d, Vec<D> x) {
  const auto t = Sub(x, Set(d, 1));
  const auto result =
      detail::log1p_or_log_of_twice(d, Add(t, hn::Sqrt(MulAdd(t, t, Add(t, t)))), x);
  return IfThenElse(Lt(t, Zero(d)), Set(d, kNan<TFromD<D>>), result);
}

template <class D>
HWY_INLINE Vec<D> arctanh(D d, Vec<D> x) {
  const auto a = Abs(x);
  const auto result = Mul(log1p(d, Div(Add(a, a), Sub(Set(d, 1), a))), constant(d, 0.5));
  return hn::CopySignToAbs(IfThenElse(Gt(a, Set(d, 1)), Set(d, kNan<TFromD<D>>), result), x);
}

}  // namespace ferrule::impl::HWY_NAMESPACE::math
HWY_AFTER_NAMESPACE();

#endif
