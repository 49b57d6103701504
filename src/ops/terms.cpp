#include "ops/terms.h"

#include "core/recorder.h"
#include "generated/binary.h"
#include "generated/reductions.h"
#include "generated/unary.h"
#include "ops/rules.h"

namespace ferrule::impl {

Term Term::number(double value) const {
  return of(context_->recorder->constant(scalar(dtype, value)));
}

Term Term::table(const View& elements) const {
  return of(placed_on(*context_, context_->recorder->constant(elements), device));
}

Term Term::with(OpId op, Views others, const Params& params) const {
  SmallVector<View, kMaxInputs> inputs = {*this};
  inputs.append(others.data(), others.data() + others.size());
  return of(apply(*context_, op, std::span<const View>(inputs), params));
}

Term Term::sum(const Dims& axes) const {
  return then(id::kSum, ReductionParams{.axis = axes, .keepdims = true});
}

Term Term::mean(const Dims& axes) const {
  return then(id::kMean, ReductionParams{.axis = axes, .keepdims = true});
}

Term Term::with_shape(const Dims& target) const {
  return of(impl::with_shape(*context_, *this, target));
}

Term operator-(const Term& a) { return a.then(id::kNegative); }
Term operator+(const Term& a, const Term& b) { return a.with(id::kAdd, {b}); }
Term operator-(const Term& a, const Term& b) { return a.with(id::kSubtract, {b}); }
Term operator*(const Term& a, const Term& b) { return a.with(id::kMultiply, {b}); }
Term operator/(const Term& a, const Term& b) { return a.with(id::kDivide, {b}); }

Term equals(const Term& a, double b) { return a.with(id::kEqual, {a.number(b)}); }
Term exceeds(const Term& a, double b) { return a.with(id::kGreater, {a.number(b)}); }

Term where(const Term& condition, const Term& x, const Term& y) {
  return condition.with(id::kWhere, {x, y});
}

}  // namespace ferrule::impl
