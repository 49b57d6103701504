// The derivatives of ops/formulas/derivatives.h on vectors. An SVE vector can be no member of a
// class with operators, so the formulas are called on symbols, and give an expression to evaluate.
#if defined(FERRULE_NATIVE_ELEMENTWISE_DERIVATIVES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FERRULE_NATIVE_ELEMENTWISE_DERIVATIVES_INL_H_
#undef FERRULE_NATIVE_ELEMENTWISE_DERIVATIVES_INL_H_
#else
#define FERRULE_NATIVE_ELEMENTWISE_DERIVATIVES_INL_H_
#endif

#include "native/elementwise/formula-inl.h"
#include "native/elementwise/functions-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE::symbolic {

struct Expression {};

// The inputs, and after them the attributes.
template <size_t kPosition>
struct Symbol : Expression {
  template <class D, class V, class... Rest>
  HWY_INLINE V on(D d, const Constants& constants, V first, Rest... rest) const {
    if constexpr (kPosition == 0) {
      return first;
    } else if constexpr (sizeof...(Rest) == 0) {
      return all(d, constants[kPosition - 1]);
    } else {
      return Symbol<kPosition - 1>().on(d, constants, rest...);
    }
  }
};

template <class E, class D, class... V>
HWY_INLINE auto value_of(const E& expression, D d, const Constants& constants, V... inputs) {
  if constexpr (std::is_arithmetic_v<E>) {
    return all(d, static_cast<double>(expression));
  } else {
    return expression.on(d, constants, inputs...);
  }
}

// F()(d, a's vector, b's vector), without the second if there is none.
template <class F, class A, class B = Expression>
struct Applied : Expression {
  template <class D, class... V>
  HWY_INLINE auto on(D d, const Constants& constants, V... inputs) const {
    if constexpr (std::is_same_v<B, Expression>) {
      return F()(d, value_of(a, d, constants, inputs...));
    } else {
      return F()(d, value_of(a, d, constants, inputs...), value_of(b, d, constants, inputs...));
    }
  }

  A a;
  B b = {};
};

template <class F, class... Operand>
HWY_INLINE Applied<F, Operand...> applied(F, Operand... operands) {
  return {{}, operands...};
}

template <bool kIsSeldom, class Condition, class A, class B>
struct Choice : Expression {
  template <class D, class... V>
  HWY_INLINE hn::Vec<D> on(D d, const Constants& constants, V... inputs) const {
    const auto holds = condition.on(d, constants, inputs...);
    const auto otherwise = value_of(b, d, constants, inputs...);
    if (kIsSeldom && hn::AllFalse(d, holds)) return otherwise;
    return hn::IfThenElse(holds, value_of(a, d, constants, inputs...), otherwise);
  }

  Condition condition;
  A a;
  B b;
};

template <bool kIsSeldom, class Condition, class A, class B>
HWY_INLINE Choice<kIsSeldom, Condition, A, B> choice(Condition condition, A a, B b) {
  return {{}, condition, a, b};
}

// An expression whose steps may overflow where its value does not.
struct Overflowing {};

template <class E>
struct Checked : E, Overflowing {};

template <class E>
HWY_INLINE Checked<E> checked(E expression) {
  return {expression, {}};
}

// g times a polygamma function, whose order is a number, an attribute, or their sum.
template <class G, class X, class Order>
struct TimesPolygamma : Expression {
  template <class D, class... V>
  HWY_INLINE hn::Vec<D> on(D d, const Constants& constants, V... inputs) const {
    const hn::ScalableTag<double> exact;
    const double n = hn::GetLane(
        value_of(order, exact, constants, (static_cast<void>(inputs), hn::Zero(exact))...));
    return hn::Mul(g.on(d, constants, inputs...), polygamma(x.on(d, constants, inputs...), n));
  }

  G g;
  X x;
  Order order;
};

template <class G, class X, class Order>
HWY_INLINE auto times_polygamma(G g, X x, Order order) {
  return checked(TimesPolygamma<G, X, Order>{{}, g, x, order});
}

#define FERRULE_OF_ONE(name, vector)                                      \
  template <std::derived_from<Expression> A>                              \
  HWY_INLINE auto name(A operand) {                                       \
    return applied([]([[maybe_unused]] auto d, auto x)                    \
                       HWY_ATTR FERRULE_ALWAYS_INLINE { return vector; }, \
                   operand);                                              \
  }
#define FERRULE_OF_TWO(name, vector)                                               \
  template <class A, class B>                                                      \
    requires(std::derived_from<A, Expression> || std::derived_from<B, Expression>) \
  HWY_INLINE auto name(A first, B second) {                                        \
    return applied([]([[maybe_unused]] auto d, auto a, auto b)                     \
                       HWY_ATTR FERRULE_ALWAYS_INLINE { return vector; },          \
                   first, second);                                                 \
  }
FERRULE_OF_TWO(operator+, hn::Add(a, b))
FERRULE_OF_TWO(operator-, hn::Sub(a, b))
FERRULE_OF_TWO(operator*, hn::Mul(a, b))
FERRULE_OF_TWO(operator/, hn::Div(a, b))
FERRULE_OF_TWO(operator==, hn::Eq(a, b))
FERRULE_OF_TWO(operator!=, hn::Not(hn::Eq(a, b)))
FERRULE_OF_TWO(operator<, hn::Lt(a, b))
FERRULE_OF_TWO(operator<=, hn::Le(a, b))
FERRULE_OF_TWO(operator>, hn::Gt(a, b))
FERRULE_OF_TWO(operator>=, hn::Ge(a, b))
FERRULE_OF_TWO(operator&&, hn::And(a, b))
FERRULE_OF_TWO(operator||, hn::Or(a, b))
FERRULE_OF_TWO(pow, power(a, b))
FERRULE_OF_TWO(gated, hn::Mul(limited(d, a), b))
FERRULE_OF_TWO(hypot_of, math::hypot(d, a, b))
FERRULE_OF_TWO(copysign_of, hn::CopySign(a, b))
FERRULE_OF_TWO(floor_divide_of, divided_down<false>(d, a, b))
FERRULE_OF_ONE(operator-, hn::Neg(x))
FERRULE_OF_ONE(isfinite, hn::IsFinite(x))
FERRULE_OF_ONE(isinf, hn::IsInf(x))
FERRULE_OF_ONE(sign_of, sign(d, x))
FERRULE_OF_ONE(one_plus_square, hn::MulAdd(x, x, all(d, 1)))
FERRULE_OF_ONE(sqrt, hn::Sqrt(x))
FERRULE_OF_ONE(exp, math::exp(d, x))
FERRULE_OF_ONE(bell, math::exp_of_nonpositive(d, hn::Mul(hn::Neg(x), x)))
FERRULE_OF_ONE(exp_of_minus_abs, decay(d, x))
FERRULE_OF_ONE(log1p, math::log1p(d, x))
FERRULE_OF_ONE(log, math::log(d, x))
FERRULE_OF_ONE(sin, math::sin(d, x))
FERRULE_OF_ONE(cos, math::cos(d, x))
FERRULE_OF_ONE(tan, math::tan(d, x))
FERRULE_OF_ONE(sinh, math::sinh(d, x))
FERRULE_OF_ONE(cosh, math::cosh(d, x))
FERRULE_OF_ONE(erfinv_of, math::erfinv(d, x))
FERRULE_OF_ONE(mish_slope, mish_gate<true>(d, x))
FERRULE_OF_ONE(sigmoid_of, math::sigmoid(d, x))
FERRULE_OF_ONE(sigmoid_slope, math::sigmoid_derivative(d, x))
FERRULE_OF_ONE(gelu_slope, math::gelu_derivative(d, x))
FERRULE_OF_ONE(gelu_logit, logit_of_gelu(d, x))
#undef FERRULE_OF_ONE
#undef FERRULE_OF_TWO

using formula::gelu_cubic, formula::gelu_linear;

#define FORMULA HWY_INLINE
#define UNUSED [[maybe_unused]]
#define REAL(literal) literal
#define CHOOSE(condition, a, b) choice<false>(condition, a, b)
#define SELDOM(condition, a, b) choice<true>(condition, a, b)
#define OVERFLOWS(condition, a, b) checked(b)
#define Real auto
#define Plain auto
#define Wide auto
#define Truth auto
#include "ops/formulas/derivatives.h"
#undef FORMULA
#undef UNUSED
#undef REAL
#undef CHOOSE
#undef SELDOM
#undef OVERFLOWS
#undef Real
#undef Plain
#undef Wide
#undef Truth

// As an argument of formulas(). F takes as many symbols as the formula has parameters.
template <class F>
struct Derivative {
  template <class... Given>
  static HWY_INLINE auto expression(Given... symbols) {
    if constexpr (std::is_invocable_v<F, Given...>) {
      return F()(symbols...);
    } else {
      return expression(symbols..., Symbol<sizeof...(Given)>());
    }
  }

  static constexpr bool may_overflow() {
    return std::derived_from<decltype(expression()), Overflowing>;
  }

  template <class D, class... V>
  static HWY_INLINE hn::Vec<D> on(D d, const Constants& constants, V... inputs) {
    return expression().on(d, constants, inputs...);
  }
};

template <class F>
constexpr Derivative<F> derivative(F) {
  return {};
}

}  // namespace ferrule::impl::HWY_NAMESPACE::symbolic
HWY_AFTER_NAMESPACE();

#undef DERIVATIVE
#define DERIVATIVE(name)                                                   \
  symbolic::derivative([](auto... symbols) HWY_ATTR FERRULE_ALWAYS_INLINE  \
                         requires requires { symbolic::name(symbols...); } \
                       { return symbolic::name(symbols...); })

#endif
