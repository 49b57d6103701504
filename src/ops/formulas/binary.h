// The functions of two and three inputs.

FORMULA Plain add_of(Plain a, Plain b) { return a + b; }
FORMULA Bits add_of_ints(Bits a, Bits b) { return a + b; }

FORMULA Plain subtract_of(Plain a, Plain b) { return a - b; }
FORMULA Bits subtract_of_ints(Bits a, Bits b) { return a - b; }

FORMULA Plain multiply_of(Plain a, Plain b) { return a * b; }
FORMULA Bits multiply_of_ints(Bits a, Bits b) { return a * b; }

FORMULA Plain divide_of(Plain a, Plain b) { return a / b; }

FORMULA Plain remainder_of(Plain a, Plain b) {
  const Plain rest = fmod(a, b);
  return rest == 0 ? copysign(rest, b) : (rest < 0) != (b < 0) ? rest + b : rest;
}
FORMULA Long remainder_of_ints(Long a, Long b) {
  const Long rest = b == 0 || b == -1 ? 0 : a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

// The exact remainder tells where the rounded quotient has reached the next whole number.
FORMULA Plain floor_divide_of(Plain a, Plain b) {
  if (b == 0) return a / b;
  const Plain rest = fmod(a, b);
  const Plain whole = rint((a - rest) / b) - (rest != 0 && (rest < 0) != (b < 0) ? 1 : 0);
  return whole == 0 ? copysign(whole, a / b) : whole;
}
FORMULA Long floor_divide_of_ints(Long a, Long b) {
  if (b == 0 || b == -1) return b == 0 ? 0 : (Long)(0 - (Bits)a);
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

FORMULA Plain copysign_of(Plain a, Plain b) { return copysign(a, b); }
FORMULA Plain nextafter_of(Plain a, Plain b) { return nextafter(a, b); }
FORMULA Real arctan2_of(Real a, Real b) { return atan2(a, b); }
FORMULA Real hypot_of(Real a, Real b) { return hypot(a, b); }
FORMULA Real logaddexp_of(Real a, Real b) {
  return (a > b ? a : b) + log1p(exp(a == b ? 0 : -fabs(a - b)));
}

FORMULA Bits bitwise_and_of(Bits a, Bits b) { return a & b; }
FORMULA Bits bitwise_or_of(Bits a, Bits b) { return a | b; }
FORMULA Bits bitwise_xor_of(Bits a, Bits b) { return a ^ b; }
FORMULA Bits left_shift_of(Bits a, Bits b) { return b < 64 ? a << b : 0; }
FORMULA Long right_shift_of(Long a, Bits b) { return a >> (b < 64 ? b : 63); }

FORMULA Real power_of(Real a, Real b) { return pow(a, b); }
FORMULA Bits power_of_ints(Bits a, Bits b) {
  Bits product = 1;
  for (; b != 0; b /= 2, a *= a) product *= b % 2 == 1 ? a : 1;
  return product;
}
FORMULA bool has_overflowed(Real slope, Real a, Real b) {
  return isinf(slope) && a != 0 && isfinite(a) && isfinite(b);
}

FORMULA Plain larger(Plain a, Plain b) { return a > b || isnan(a) ? a : b; }
FORMULA Plain smaller(Plain a, Plain b) { return a < b || isnan(a) ? a : b; }
FORMULA Long larger_int(Long a, Long b) { return a > b ? a : b; }
FORMULA Long smaller_int(Long a, Long b) { return a < b ? a : b; }

FORMULA Plain clip_of(Plain a, Plain low, Plain high) { return smaller(larger(a, low), high); }
FORMULA Long clip_of_ints(Long a, Long low, Long high) {
  return smaller_int(larger_int(a, low), high);
}

FORMULA Plain where_of(Plain condition, Plain x, Plain y) { return condition != 0 ? x : y; }
FORMULA Long where_of_ints(Long condition, Long x, Long y) { return condition != 0 ? x : y; }

FORMULA Plain where_matches_of(Plain x, Plain extreme, Plain share) {
  return x == extreme || isnan(x) ? share : 0;
}
FORMULA Plain where_positive_of(Plain p, Plain x, Plain y) { return p > 0 ? x : y; }

#define PREDICATE(name, test)                               \
  FORMULA bool name##_of(Plain a, Plain b) { return test; } \
  FORMULA bool name##_of_ints(Long a, Long b) { return test; }
PREDICATE(equal, a == b)
PREDICATE(not_equal, a != b)
PREDICATE(less, a < b)
PREDICATE(less_equal, a <= b)
PREDICATE(greater, a > b)
PREDICATE(greater_equal, a >= b)
PREDICATE(logical_and, a != 0 && b != 0)
PREDICATE(logical_or, a != 0 || b != 0)
PREDICATE(logical_xor, (a != 0) != (b != 0))
#undef PREDICATE
