// The activations.

// Both tests are false of NaN, which therefore passes.
FORMULA Plain relu_of(Plain x) { return x <= 0 ? 0 : x; }

FORMULA Plain leaky_of(Plain x, Plain slope) { return x > 0 ? x : x * slope; }

FORMULA Real sigmoid_of(Real x) { return 1 / (1 + exp(-x)); }
FORMULA Real sigmoid_slope(Real x) { return sigmoid_of(x) * sigmoid_of(-x); }

// A gate closes faster than x grows.
FORMULA Real gated(Real x, Real gate) { return gate == 0 ? copysign(gate, x) : x * gate; }

FORMULA Real silu_of(Real x) { return gated(x, sigmoid_of(x)); }

FORMULA Real exp_of_minus_abs(Real x) { return exp(-fabs(x)); }
FORMULA Real log_one_plus_exp(Real x) { return (x < 0 ? 0 : x) + log1p(exp_of_minus_abs(x)); }
FORMULA Real softplus_of(Real x, Real beta, Real threshold) {
  return beta * x > threshold ? x : log_one_plus_exp(beta * x) / beta;
}

// gelu's tanh form is x * sigmoid(x * (linear + cubic * x^2)).
FORMULA Real gelu_linear() { return REAL(1.5957691216057307117597842); }  // 2 sqrt(2 / pi).
FORMULA Real gelu_cubic() { return gelu_linear() * REAL(0.044715); }
FORMULA Real gelu_logit(Real x) { return x * (gelu_linear() + gelu_cubic() * x * x); }

FORMULA Real normal_below(Real x) { return erfc(-x * REAL(0.70710678118654752440084436)) / 2; }
FORMULA Real normal_density(Real x) { return gelu_linear() / 4 * exp(-x * x / 2); }

FORMULA Real gelu_of(Real x, Real form) {
  return gated(x, form == 0 ? normal_below(x) : sigmoid_of(gelu_logit(x)));
}
FORMULA Real gelu_slope(Real x) { return normal_below(x) + gated(x, normal_density(x)); }

FORMULA Real elu_of(Real x, Real alpha) { return x > 0 ? x : alpha * expm1(x); }

FORMULA Real mish_of(Real x) { return gated(x, tanh(log_one_plus_exp(x))); }
FORMULA Real mish_slope(Real x) {
  const Real soft = log_one_plus_exp(x);
  return tanh(soft) + gated(x, 4 * sigmoid_slope(2 * soft) * sigmoid_of(x));
}

FORMULA Real hardsigmoid_of(Real x) { return x <= -3 ? 0 : x >= 3 ? 1 : (x + 3) / 6; }
FORMULA Real hardswish_of(Real x) { return gated(x, hardsigmoid_of(x)); }
