// The functions of one input. NAME_back gives the input's share of a cotangent g, by steps
// that do not overflow unless that does.

FORMULA Plain negative_of(Plain x) { return -x; }
FORMULA Bits negative_of_ints(Bits x) { return 0 - x; }

FORMULA Plain sign_of(Plain x) { return x > 0 ? 1 : x < 0 ? -1 : x + 0; }
FORMULA Long sign_of_ints(Long x) { return x > 0 ? 1 : x < 0 ? -1 : 0; }

FORMULA Plain abs_of(Plain x) { return fabs(x); }
FORMULA Bits abs_of_ints(Bits x) { return x >> 63 != 0 ? 0 - x : x; }
FORMULA Plain abs_back(Plain g, Plain x) { return g * sign_of(x); }

FORMULA Plain square_of(Plain x) { return x * x; }
FORMULA Bits square_of_ints(Bits x) { return x * x; }
FORMULA Plain square_back(Plain g, Plain x) { return 2 * (g * x); }

FORMULA Plain sqrt_of(Plain x) { return sqrt(x); }
FORMULA Real sqrt_back(Real g, Real x) { return g / (2 * sqrt(x)); }

FORMULA Real rsqrt_of(Real x) { return 1 / sqrt(x); }
FORMULA Real rsqrt_back(Real g, Real x) { return g / (-2 * sqrt(x)) / x; }

FORMULA Plain reciprocal_of(Plain x) { return 1 / x; }
FORMULA Real reciprocal_back(Real g, Real x) { return -(g / x / x); }

FORMULA Real exp_of(Real x) { return exp(x); }
FORMULA Real exp_back(Real g, Real x) {
  const Real slope = exp(x);
  return isinf(slope) && isfinite(x) ? (Real)times_exp(g, x) : g * slope;
}

FORMULA Real expm1_of(Real x) { return expm1(x); }
FORMULA Real expm1_back(Real g, Real x) { return exp_back(g, x); }

FORMULA Real log_of(Real x) { return log(x); }
FORMULA Real log_back(Real g, Real x) { return g / x; }

FORMULA Real log2_of(Real x) { return log2(x); }
FORMULA Real log2_back(Real g, Real x) { return g / x / REAL(0.69314718055994530941723212); }

FORMULA Real log1p_of(Real x) { return log1p(x); }
FORMULA Real log1p_back(Real g, Real x) { return g / (1 + x); }

FORMULA Real sin_of(Real x) { return sin(x); }
FORMULA Real sin_back(Real g, Real x) { return g * cos(x); }

FORMULA Real cos_of(Real x) { return cos(x); }
FORMULA Real cos_back(Real g, Real x) { return -g * sin(x); }

FORMULA Real tan_of(Real x) { return tan(x); }
FORMULA Real tan_back(Real g, Real x) { return g / (cos(x) * cos(x)); }

FORMULA Real arctan_of(Real x) { return atan(x); }
FORMULA Real arctan_back(Real g, Real x) { return isinf(x * x) ? g / x / x : g / (1 + x * x); }

FORMULA Real tanh_of(Real x) { return tanh(x); }
FORMULA Real tanh_back(Real g, Real x) { return g / cosh(x) / cosh(x); }

FORMULA Real erf_of(Real x) { return erf(x); }
FORMULA Real erf_back(Real g, Real x) {
  return g * (REAL(1.1283791670955125738961589) * exp(-x * x));  // 2 / sqrt(pi).
}

FORMULA bool is_zero(Plain x) { return x == 0; }
FORMULA bool is_zero_int(Long x) { return x == 0; }

FORMULA Long same_int(Long x) { return x; }
FORMULA Plain nan_to_num_of(Plain x, Plain for_nan, Plain above, Plain below) {
  return isfinite(x) ? x : isnan(x) ? for_nan : x > 0 ? above : below;
}
FORMULA Plain nan_to_num_back(Plain g, Plain x) { return isfinite(x) ? g : 0; }
