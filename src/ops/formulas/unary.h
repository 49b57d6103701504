// The functions of one input.

FORMULA Plain negative_of(Plain x) { return -x; }
FORMULA Bits negative_of_ints(Bits x) { return 0 - x; }

FORMULA Plain sign_of(Plain x) { return x > 0 ? 1 : x < 0 ? -1 : x + 0; }
FORMULA Long sign_of_ints(Long x) { return x > 0 ? 1 : x < 0 ? -1 : 0; }

FORMULA Plain abs_of(Plain x) { return fabs(x); }
FORMULA Bits abs_of_ints(Bits x) { return x >> 63 != 0 ? 0 - x : x; }

FORMULA Plain square_of(Plain x) { return x * x; }
FORMULA Bits square_of_ints(Bits x) { return x * x; }

FORMULA Plain sqrt_of(Plain x) { return sqrt(x); }

FORMULA Real rsqrt_of(Real x) { return 1 / sqrt(x); }

FORMULA Plain reciprocal_of(Plain x) { return 1 / x; }

FORMULA Real exp_of(Real x) { return exp(x); }

FORMULA Real expm1_of(Real x) { return expm1(x); }

FORMULA Real log_of(Real x) { return log(x); }

FORMULA Real log2_of(Real x) { return log2(x); }

FORMULA Real log1p_of(Real x) { return log1p(x); }

FORMULA Real sin_of(Real x) { return sin(x); }

FORMULA Real cos_of(Real x) { return cos(x); }

FORMULA Real tan_of(Real x) { return tan(x); }

FORMULA Real arctan_of(Real x) { return atan(x); }

FORMULA Real tanh_of(Real x) { return tanh(x); }

FORMULA Real erf_of(Real x) { return erf(x); }

FORMULA Real erfc_of(Real x) { return erfc(x); }

// Halley's method, from the approximation of Winitzki (2008), which has two digits.
FORMULA Real erfinv_of(Real x) {
  const Real a = fabs(x);
  if (!(a < 1)) return a == 1 ? x * INFINITY : NAN;
  const Real w = -(log1p(-a) + log1p(a));
  const Real middle = REAL(4.33) - w / 2;
  Real y = a < REAL(0.1) ? a * REAL(0.89) : sqrt(sqrt(middle * middle + w / REAL(0.147)) - middle);
  for (int i = 0; i < 4; ++i) {
    const Real excess = a < REAL(0.5) ? erf(y) - a : (1 - a) - erfc(y);
    const Real step = excess * exp(y * y) / REAL(1.1283791670955125738961589);
    y -= step / (1 + y * step);
  }
  return copysign(y, x);
}

FORMULA Real log10_of(Real x) { return log10(x); }
FORMULA Real sinh_of(Real x) { return sinh(x); }
FORMULA Real cosh_of(Real x) { return cosh(x); }
FORMULA Real arcsin_of(Real x) { return asin(x); }
FORMULA Real arccos_of(Real x) { return acos(x); }
FORMULA Real arcsinh_of(Real x) { return asinh(x); }
FORMULA Real arccosh_of(Real x) { return acosh(x); }
FORMULA Real arctanh_of(Real x) { return atanh(x); }

FORMULA Plain positive_of(Plain x) { return x; }
FORMULA Plain floor_of(Plain x) { return floor(x); }
FORMULA Plain ceil_of(Plain x) { return ceil(x); }
FORMULA Plain trunc_of(Plain x) { return trunc(x); }
FORMULA Plain rint_of(Plain x) { return rint(x); }

FORMULA bool isnan_of(Plain x) { return isnan(x); }
FORMULA bool isinf_of(Plain x) { return isinf(x); }
FORMULA bool isfinite_of(Plain x) { return isfinite(x); }
FORMULA bool signbit_of(Plain x) { return signbit(x); }
FORMULA bool never_int(UNUSED Long x) { return false; }
FORMULA bool always_int(UNUSED Long x) { return true; }
FORMULA bool is_negative_int(Long x) { return x < 0; }

FORMULA Real one_plus_square(Real x) { return 1 + x * x; }
FORMULA Real bell(Real x) { return exp(-x * x); }

FORMULA bool is_zero(Plain x) { return x == 0; }
FORMULA bool is_zero_int(Long x) { return x == 0; }

FORMULA Long same_int(Long x) { return x; }
FORMULA Plain nan_to_num_of(Plain x, Plain for_nan, Plain above, Plain below) {
  return isfinite(x) ? x : isnan(x) ? for_nan : x > 0 ? above : below;
}
