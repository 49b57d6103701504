// The rule of an elementwise op from its definition on single numbers, in ops/formulas/:
//
//   value(inputs..., attributes...)                    a number, or a bool
//   derivative(cotangent, inputs..., attributes...)    one for each input
//
// A formula may leave out the last of these. A choice is its position in the op's list, and None is
// NaN.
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

Constants constants_of(const Description& call);

// A formula, for the reference to call and for a GPU kernel to name.
template <class Number>
struct SharedFormula {
  Number (*call)(const Number*) = nullptr;
  const char* name = nullptr;
  int arity = 0;
};

struct Definition {
  SharedFormula<Real> real;
  SharedFormula<int64_t> integer;
  SharedFormula<Real> derivatives[3];
};

inline const Definition& definition_of(const Op& op) {
  return *op_of(op.forward).dense.rule->definition;
}

// The op's value, or for a backward op the derivative.
inline const SharedFormula<Real>& formula_on_floats(const Op& op) {
  return op.is_backward() ? definition_of(op).derivatives[op.operand] : definition_of(op).real;
}

// The shape that all inputs broadcast to; the result has the dtype of the last that is given, or
// bool.
void infer_pointwise(Description& call);
void infer_predicate(Description& call);
// The derivative for each wanted input, summed over the axes along which that was broadcast. It is
// zero for an input that has no backward op.
void pointwise_gradient(const Call& call, Gradients& gradients);
// The reference loop of a call, on its own tensors or on others in their place.
void run_definition(const Call& call, std::span<const View> inputs, const View* cotangent,
                    const View& result);
inline void run_definition(const Call& call, std::span<const View> inputs) {
  run_definition(call, inputs, call.cotangent(), call.result);
}

// A value for floats, and one for integers and bools.
template <class OnFloats, class OnIntegers>
struct Both {
  Both() = default;
  constexpr Both(OnFloats, OnIntegers) {}
};

namespace pointwise_detail {

struct Name {
  constexpr Name(const char* given) {  // NOLINT(google-explicit-constructor)
    std::copy_n(given, std::char_traits<char>::length(given), text);
  }

  char text[24] = {};
};

template <auto kFunction, Name kName>
struct Named;

template <class Result, class... Parameter, Result (*kFunction)(Parameter...), Name kName>
struct Named<kFunction, kName> {
  static constexpr bool kIsPredicate = std::is_same_v<Result, bool>;

  template <class Number>
  static Number call(const Number* arguments) {
    return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
      return static_cast<Number>(kFunction(static_cast<Parameter>(arguments[kIndex])...));
    }(std::index_sequence_for<Parameter...>());
  }

  template <class Number>
  static constexpr SharedFormula<Number> kOn = {call<Number>, kName.text, sizeof...(Parameter)};
};

template <class F>
struct Value : F {
  static constexpr SharedFormula<int64_t> kInteger = {};
};

template <class F, class I>
struct Value<Both<F, I>> : F {
  static constexpr SharedFormula<int64_t> kInteger = I::template kOn<int64_t>;
};

}  // namespace pointwise_detail

// A function of ops/formulas.h, as an argument of definition() or pointwise().
#define SHARED(name) (pointwise_detail::Named<formula::name, #name>())

template <class F, class... Derivative>
constexpr Definition definition(F, Derivative...) {
  using Value = pointwise_detail::Value<F>;
  return {Value::template kOn<Real>, Value::kInteger, {Derivative::template kOn<Real>...}};
}

template <class F, class... Derivative>
inline constexpr Definition kDefinition = definition(F(), Derivative()...);

constexpr Kernel reference_kernel(void (*run)(const Call&)) {
  return {.run = run, .any_result_strides = true, .takes_halves = true};
}

template <class F, class... Derivative>
constexpr Rule pointwise(F, Derivative...) {
  return {.infer = pointwise_detail::Value<F>::kIsPredicate ? infer_predicate : infer_pointwise,
          .gradient = sizeof...(Derivative) > 0 ? pointwise_gradient : nullptr,
          .gradient_takes_halves = true,
          .definition = &kDefinition<F, Derivative...>,
          .reference =
              reference_kernel([](const Call& call) { run_definition(call, call.operands()); })};
}

// Of a function whose gradient is zero wherever it has one.
template <class F>
constexpr Rule stepwise(F value) {
  Rule rule = pointwise(value);
  rule.gradient = pointwise_gradient;
  return rule;
}

// The rule with what `changes` sets of its infer, check_elements and gradient.
constexpr Rule amended(Rule rule, const Rule& changes) {
  if (changes.infer != nullptr) rule.infer = changes.infer;
  if (changes.check_elements != nullptr) rule.check_elements = changes.check_elements;
  if (changes.gradient != nullptr) rule.gradient = changes.gradient;
  return rule;
}

}  // namespace ferrule::impl
