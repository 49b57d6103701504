// The rule of an elementwise op from its definition on single numbers, as lambdas:
//
//   value(inputs..., attributes...)                    a number, or a bool
//   derivative(cotangent, inputs..., attributes...)    one for each input
//
// Parameters are Real, or double where the op is correctly rounded. A choice is its position in the
// op's list, and None is NaN.
#pragma once

#include <span>
#include <type_traits>
#include <utility>

#include "ops/rules.h"

namespace ferrule::impl {

using Real = long double;

// An op's attributes as numbers.
struct Constants {
  double operator[](int i) const { return values[i]; }

  double values[3];
};

Constants constants_of(const Call& call);

struct Definition {
  Real (*real)(const Real*);
  int64_t (*integer)(const int64_t*);
  Real (*derivatives[3])(const Real*);
};

// The shape that all inputs broadcast to; the result has the dtype of the last that is given, or
// bool.
void infer_pointwise(Call& call);
void infer_predicate(Call& call);
// The derivative for each wanted input, summed over the axes along which that was broadcast.
void pointwise_gradient(const Call& call, Gradients& gradients);
// The reference loop of a call's value or derivative, on its own inputs or on others in their
// place.
void run_definition(const Call& call, const Definition& definition, std::span<const View> inputs);

// A value for floats, and one for integers and bools, whose parameters are int64_t, or uint64_t to
// wrap.
template <class OnFloats, class OnIntegers>
struct Both {
  Both() = default;
  constexpr Both(OnFloats, OnIntegers) {}
};

namespace pointwise_detail {

template <class Function>
struct Signature;

template <class Result, class... Parameter>
struct Signature<Result (*)(Parameter...)> {
  static constexpr bool kIsPredicate = std::is_same_v<Result, bool>;

  template <class F, class Number>
  static Number call(const Number* arguments) {
    return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
      return static_cast<Number>(F()(static_cast<Parameter>(arguments[kIndex])...));
    }(std::index_sequence_for<Parameter...>());
  }
};

template <class F>
using SignatureOf = Signature<decltype(+F())>;

template <class F>
struct Value : SignatureOf<F> {
  static constexpr auto kReal = &SignatureOf<F>::template call<F, Real>;
  static constexpr int64_t (*kInteger)(const int64_t*) = nullptr;
};

template <class F, class I>
struct Value<Both<F, I>> : Value<F> {
  static constexpr auto kInteger = &SignatureOf<I>::template call<I, int64_t>;
};

}  // namespace pointwise_detail

template <class F, class... Derivative>
constexpr Definition definition(F, Derivative...) {
  using pointwise_detail::Value;
  return {Value<F>::kReal, Value<F>::kInteger, {Value<Derivative>::kReal...}};
}

constexpr Kernel reference_kernel(void (*run)(const Call&)) {
  return {.run = run, .derivative = run, .any_result_strides = true, .takes_halves = true};
}

template <class F, class... Derivative>
constexpr Rule pointwise(F, Derivative...) {
  return {.infer = pointwise_detail::Value<F>::kIsPredicate ? infer_predicate : infer_pointwise,
          .gradient = sizeof...(Derivative) > 0 ? pointwise_gradient : nullptr,
          .gradient_takes_halves = true,
          .reference = reference_kernel([](const Call& call) {
            run_definition(call, definition(F(), Derivative()...), call.inputs);
          })};
}

// The rule with what `changes` sets of its infer, check_elements and gradient.
constexpr Rule amended(Rule rule, const Rule& changes) {
  if (changes.infer != nullptr) rule.infer = changes.infer;
  if (changes.check_elements != nullptr) rule.check_elements = changes.check_elements;
  if (changes.gradient != nullptr) rule.gradient = changes.gradient;
  return rule;
}

}  // namespace ferrule::impl
