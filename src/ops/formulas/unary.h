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

FORMULA Real one_plus_square(Real x) { return 1 + x * x; }
FORMULA Real bell(Real x) { return exp(-x * x); }

FORMULA bool is_zero(Plain x) { return x == 0; }
FORMULA bool is_zero_int(Long x) { return x == 0; }

FORMULA Long same_int(Long x) { return x; }
FORMULA Plain nan_to_num_of(Plain x, Plain for_nan, Plain above, Plain below) {
  return isfinite(x) ? x : isnan(x) ? for_nan : x > 0 ? above : below;
}
