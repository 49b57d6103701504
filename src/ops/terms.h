// Recorded values with operators, so that the rules for higher derivatives read like formulas.
#pragma once

#include <initializer_list>

#include "core/call.h"

namespace ferrule::impl {

// A view of a recorded value. Each operator records an op in its context, which must outlive it.
class Term : public View {
 public:
  Term(const Context& context, const View& view) : View(view), context_(&context) {}
  Term(const Call& call, int input) : Term(call.context, call.inputs[input]) {}

  const Context& context() const { return *context_; }
  Term of(const View& other) const { return {*context_, other}; }
  // Of this one's dtype, repeated to its shape for `filled`.
  Term number(double value) const;
  Term filled(double value) const { return of(number(value).broadcast_to(shape)); }
  // A copy of a tensor in the CPU's memory, on this one's device.
  Term table(const View& elements) const;

  // The op on this and the other inputs.
  Term then(OpId op, const Params& params = {}) const { return with(op, {}, params); }
  Term with(OpId op, Views others, const Params& params = {}) const;
  // Over these axes, which stay.
  Term sum(const Dims& axes) const;
  Term mean(const Dims& axes) const;
  // A view if the strides allow one, and otherwise a copy.
  Term with_shape(const Dims& target) const;

 private:
  const Context* context_;
};

Term operator-(const Term& a);
Term operator+(const Term& a, const Term& b);
Term operator-(const Term& a, const Term& b);
Term operator*(const Term& a, const Term& b);
Term operator/(const Term& a, const Term& b);
inline Term operator+(double a, const Term& b) { return b.number(a) + b; }
inline Term operator-(double a, const Term& b) { return b.number(a) - b; }
inline Term operator*(double a, const Term& b) { return b.number(a) * b; }
inline Term operator/(double a, const Term& b) { return b.number(a) / b; }
inline Term operator-(const Term& a, double b) { return a - a.number(b); }
inline Term operator/(const Term& a, double b) { return a / a.number(b); }

Term equals(const Term& a, double b);
Term exceeds(const Term& a, double b);
Term where(const Term& condition, const Term& x, const Term& y);
// x where the condition holds, and 0 elsewhere; and the reverse.
inline Term only_where(const Term& condition, const Term& x) {
  return where(condition, x, x.number(0));
}
inline Term except_where(const Term& condition, const Term& x) {
  return where(condition, x.number(0), x);
}

}  // namespace ferrule::impl
