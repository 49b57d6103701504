// The functions of two and three inputs.

FORMULA Plain add_of(Plain a, Plain b) { return a + b; }
FORMULA Bits add_of_ints(Bits a, Bits b) { return a + b; }

FORMULA Plain subtract_of(Plain a, Plain b) { return a - b; }
FORMULA Bits subtract_of_ints(Bits a, Bits b) { return a - b; }

FORMULA Plain multiply_of(Plain a, Plain b) { return a * b; }
FORMULA Bits multiply_of_ints(Bits a, Bits b) { return a * b; }

FORMULA Plain divide_of(Plain a, Plain b) { return a / b; }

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
