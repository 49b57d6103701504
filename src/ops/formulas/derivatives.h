// The derivatives of the elementwise ops, for the reference loops, the GPU kernels and the vector
// kernels. NAME_back gives the input's share of a cotangent g, and NAME_back_a that of input a,
// by steps that do not overflow unless that does.
//
// Vectors cannot branch, so a choice is one of these, each in place of `c ? a : b`:
//
// - CHOOSE(c, a, b)
// - SELDOM(c, a, b), where a vector computes `a` only if it needs it.
// - OVERFLOWS(c, a, b), as a whole result, where `b` is not finite if `c` holds. A vector kernel
// computes
//   only `b`, and then does such elements again, one by one.

FORMULA Plain abs_back(Plain g, Plain x) { return g * sign_of(x); }
FORMULA Plain square_back(Plain g, Plain x) { return 2 * (g * x); }
FORMULA Real sqrt_back(Real g, Real x) { return g / (2 * sqrt(x)); }
FORMULA Real rsqrt_back(Real g, Real x) { return g / (-2 * sqrt(x)) / x; }
FORMULA Real reciprocal_back(Real g, Real x) { return -(g / x / x); }
FORMULA Plain nan_to_num_back(Plain g, Plain x) { return CHOOSE(isfinite(x), g, 0); }

FORMULA Real exp_back(Real g, Real x) {
  const Real slope = exp(x);
  return OVERFLOWS(isinf(slope) && isfinite(x), (Real)times_exp(g, x), g * slope);
}
FORMULA Real expm1_back(Real g, Real x) { return exp_back(g, x); }
FORMULA Real log_back(Real g, Real x) { return g / x; }
FORMULA Real log2_back(Real g, Real x) {
  return g / x * REAL(1.4426950408889634073599247);
}  // 1 / ln 2.
FORMULA Real log1p_back(Real g, Real x) { return g / (1 + x); }

FORMULA Real sin_back(Real g, Real x) { return g * cos(x); }
FORMULA Real cos_back(Real g, Real x) { return -g * sin(x); }
FORMULA Real tan_back(Real g, Real x) { return g * one_plus_square(tan(x)); }
FORMULA Real arctan_back(Real g, Real x) {
  return SELDOM(isinf(x * x), g / x / x, g / one_plus_square(x));
}
// 1 - tanh^2 would cancel.
FORMULA Real tanh_back(Real g, Real x) { return g * (4 * sigmoid_slope(x + x)); }
FORMULA Real erf_back(Real g, Real x) {
  return g * (REAL(1.1283791670955125738961589) * bell(x));  // 2 / sqrt(pi).
}

FORMULA Real erfc_back(Real g, Real x) { return -erf_back(g, x); }
FORMULA Real erfinv_back(Real g, Real x) {
  return g / (REAL(1.1283791670955125738961589) * bell(erfinv_of(x)));
}

FORMULA Real log10_back(Real g, Real x) { return g * REAL(0.43429448190325182765112892) / x; }
FORMULA Real sinh_back(Real g, Real x) {
  const Real slope = cosh(x);
  return OVERFLOWS(isinf(slope) && isfinite(x), (Real)times_exp(g / 2, fabs(x)), g * slope);
}
FORMULA Real cosh_back(Real g, Real x) {
  const Real slope = sinh(x);
  return OVERFLOWS(isinf(slope) && isfinite(x), (Real)times_exp(g / 2, fabs(x)) * (x < 0 ? -1 : 1),
                   g * slope);
}
FORMULA Real arcsin_back(Real g, Real x) { return g / sqrt((1 - x) * (1 + x)); }
FORMULA Real arccos_back(Real g, Real x) { return -arcsin_back(g, x); }
FORMULA Real arcsinh_back(Real g, Real x) { return g / hypot_of(x, 1); }
FORMULA Real arccosh_back(Real g, Real x) { return g / (sqrt(x - 1) * sqrt(x + 1)); }
FORMULA Real arctanh_back(Real g, Real x) { return g / ((1 - x) * (1 + x)); }

FORMULA Wide lgamma_back(Wide g, Wide x) { return times_polygamma(g, x, 0); }
FORMULA Wide digamma_back(Wide g, Wide x) { return times_polygamma(g, x, 1); }
FORMULA Wide polygamma_back(Wide g, Wide x, Wide n) { return times_polygamma(g, x, n + 1); }

FORMULA Plain multiply_back_a(Plain g, UNUSED Plain a, Plain b) { return g * b; }
FORMULA Plain multiply_back_b(Plain g, Plain a) { return g * a; }

FORMULA Plain divide_back_a(Plain g, UNUSED Plain a, Plain b) { return g / b; }
FORMULA Real divide_back_b(Real g, Real a, Real b) {
  const Real slope = a / b / b;
  return OVERFLOWS(isinf(slope) && b != 0, -(g / b * a / b), -g * slope);
}

// Where b - 1 is inexact its error would be magnified by log(a), so the power is divided instead.
FORMULA Real power_back_a(Real g, Real a, Real b) {
  const Truth divides = isfinite(b / a + a) && b - 1 + 1 != b;
  const Real slope = CHOOSE(divides, b / a, b) * pow(a, CHOOSE(divides, b, b - 1));
  return OVERFLOWS(
      has_overflowed(slope, a, b),
      (Real)times_exp(slope < 0 ? -g : g, log((Wide)fabs(b)) + ((Wide)b - 1) * log((Wide)fabs(a))),
      CHOOSE(b == 0, 0, g * slope));
}
FORMULA Real power_back_b(Real g, Real a, Real b) {
  const Real slope = pow(a, b) * log(a);
  return OVERFLOWS(has_overflowed(slope, a, b),
                   (Real)times_exp(slope < 0 ? -g : g, b * log((Wide)a) + log(fabs(log((Wide)a)))),
                   CHOOSE(a == 0 && b >= 0, 0, g * slope));
}

FORMULA Plain same_back(Plain g) { return g; }
FORMULA Plain remainder_back_b(Plain g, Plain a, Plain b) { return -g * floor_divide_of(a, b); }
FORMULA Plain copysign_back(Plain g, Plain a, Plain b) {
  return g * sign_of(a) * copysign_of(1, b);
}

FORMULA Real hypot_back_a(Real g, Real a, Real b) {
  return CHOOSE(a == 0 && b == 0, 0, g * (a / hypot_of(a, b)));
}
FORMULA Real hypot_back_b(Real g, Real a, Real b) { return hypot_back_a(g, b, a); }
FORMULA Real arctan2_back_a(Real g, Real a, Real b) {
  return CHOOSE(a == 0 && b == 0, 0, g * (b / hypot_of(a, b)) / hypot_of(a, b));
}
FORMULA Real arctan2_back_b(Real g, Real a, Real b) { return -arctan2_back_a(g, b, a); }
FORMULA Real logaddexp_back_a(Real g, Real a, Real b) {
  return g * sigmoid_of(CHOOSE(a == b, 0, a - b));
}
FORMULA Real logaddexp_back_b(Real g, Real a, Real b) { return logaddexp_back_a(g, b, a); }

FORMULA Plain larger_back_a(Plain g, Plain a, Plain b) {
  return CHOOSE(a < b, 0, CHOOSE(a == b, g / 2, g));
}
FORMULA Plain larger_back_b(Plain g, Plain a, Plain b) { return larger_back_a(g, b, a); }

FORMULA Plain clip_back_a(Plain g, Plain a, Plain low, Plain high) {
  return CHOOSE(a >= low && a <= high, g, 0);
}
FORMULA Plain clip_back_low(Plain g, Plain a, Plain low, Plain high) {
  return CHOOSE(a < low && low <= high, g, 0);
}
FORMULA Plain clip_back_high(Plain g, Plain a, Plain low, Plain high) {
  return CHOOSE(a > high || low > high, g, 0);
}

FORMULA Plain relu_back(Plain g, Plain x) { return CHOOSE(x <= 0, 0, g); }
FORMULA Plain leaky_back(Plain g, Plain x, Plain slope) { return CHOOSE(x > 0, g, g * slope); }
FORMULA Plain leaky_back_slope(Plain g, Plain x) { return CHOOSE(x > 0, 0, g * x); }

FORMULA Real sigmoid_back(Real g, Real x) { return g * sigmoid_slope(x); }
FORMULA Real silu_back(Real g, Real x) { return g * (sigmoid_of(x) + gated(x, sigmoid_slope(x))); }
FORMULA Real softplus_back(Real g, Real x, Real beta, Real threshold) {
  return CHOOSE(beta * x > threshold, g, g * sigmoid_of(beta * x));
}

FORMULA Real elu_back(Real g, Real x, Real alpha) { return CHOOSE(x > 0, g, g * (alpha * exp(x))); }
FORMULA Real mish_back(Real g, Real x) { return g * mish_slope(x); }
FORMULA Real hardsigmoid_back(Real g, Real x) { return CHOOSE(x > -3 && x < 3, g / 6, 0); }
FORMULA Real hardswish_back(Real g, Real x) {
  return CHOOSE(x <= -3, 0, CHOOSE(x >= 3, g, g * ((x + REAL(1.5)) / 3)));
}

FORMULA Real exact_gelu_back(Real g, Real x) { return g * gelu_slope(x); }
FORMULA Real tanh_gelu_back(Real g, Real x) {
  const Real z = gelu_logit(x);
  return g * (sigmoid_of(z) +
              gated(x * (gelu_linear() + 3 * gelu_cubic() * (x * x)), sigmoid_slope(z)));
}
FORMULA Real gelu_back(Real g, Real x, Real form) {
  return form == 0 ? exact_gelu_back(g, x) : tanh_gelu_back(g, x);
}

// The losses, by their input x and their target t. sigmoid(x) and sigmoid(-x) are 1 and e, in
// either order, over 1 + e.
FORMULA Real logistic_back_x(Real g, Real x, Real t, Real weight, Real pos_weight) {
  const Real e = exp_of_minus_abs(x);
  return g * (weight *
              (((1 - t) * CHOOSE(x < 0, e, 1) - pos_weight * t * CHOOSE(x < 0, 1, e)) / (1 + e)));
}
FORMULA Real logistic_back_t(Real g, Real x, UNUSED Real t, Real weight, Real pos_weight) {
  const Real slope =
      (pos_weight - 1) * log1p(exp_of_minus_abs(x)) - CHOOSE(x < 0, pos_weight * x, x);
  return g * (weight * slope);
}

FORMULA Real squared_back_x(Real g, Real x, Real t) {
  return SELDOM(isinf(x - t), 4 * (g * (x / 2 - t / 2)), 2 * (g * (x - t)));
}
FORMULA Real squared_back_t(Real g, Real x, Real t) { return squared_back_x(g, t, x); }

FORMULA Real huber_back_x(Real g, Real x, Real t, UNUSED Real reduction, Real delta) {
  return g * CHOOSE(x - t < -delta, -delta, CHOOSE(x - t > delta, delta, x - t));
}
FORMULA Real huber_back_t(Real g, Real x, Real t, Real reduction, Real delta) {
  return huber_back_x(g, t, x, reduction, delta);
}
