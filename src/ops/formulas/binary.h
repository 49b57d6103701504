// The functions of two and three inputs. NAME_back_a gives input a's share of a cotangent g.

FORMULA Plain add_of(Plain a, Plain b) { return a + b; }
FORMULA Bits add_of_ints(Bits a, Bits b) { return a + b; }

FORMULA Plain subtract_of(Plain a, Plain b) { return a - b; }
FORMULA Bits subtract_of_ints(Bits a, Bits b) { return a - b; }

FORMULA Plain multiply_of(Plain a, Plain b) { return a * b; }
FORMULA Bits multiply_of_ints(Bits a, Bits b) { return a * b; }
FORMULA Plain multiply_back_a(Plain g, UNUSED Plain a, Plain b) { return g * b; }
FORMULA Plain multiply_back_b(Plain g, Plain a) { return g * a; }

FORMULA Plain divide_of(Plain a, Plain b) { return a / b; }
FORMULA Plain divide_back_a(Plain g, UNUSED Plain a, Plain b) { return g / b; }
FORMULA Real divide_back_b(Real g, Real a, Real b) {
  const Real slope = a / b / b;
  return isinf(slope) && b != 0 ? -(g / b * a / b) : -g * slope;
}

FORMULA Real power_of(Real a, Real b) { return pow(a, b); }
FORMULA Bits power_of_ints(Bits a, Bits b) {
  Bits product = 1;
  for (; b != 0; b /= 2, a *= a) product *= b % 2 == 1 ? a : 1;
  return product;
}
FORMULA bool has_overflowed(Real slope, Real a, Real b) {
  return isinf(slope) && a != 0 && isfinite(a) && isfinite(b);
}
FORMULA Real power_back_a(Real g, Real a, Real b) {
  const Real slope = b * pow(a, b - 1);
  if (!has_overflowed(slope, a, b)) return b == 0 ? 0 : g * slope;
  return (Real)times_exp(slope < 0 ? -g : g,
                         log((Wide)fabs(b)) + ((Wide)b - 1) * log((Wide)fabs(a)));
}
FORMULA Real power_back_b(Real g, Real a, Real b) {
  const Real slope = pow(a, b) * log(a);
  if (!has_overflowed(slope, a, b)) return a == 0 && b >= 0 ? 0 : g * slope;
  return (Real)times_exp(slope < 0 ? -g : g, b * log((Wide)a) + log(fabs(log((Wide)a))));
}

FORMULA Plain larger(Plain a, Plain b) { return a > b || isnan(a) ? a : b; }
FORMULA Plain smaller(Plain a, Plain b) { return a < b || isnan(a) ? a : b; }
FORMULA Long larger_int(Long a, Long b) { return a > b ? a : b; }
FORMULA Long smaller_int(Long a, Long b) { return a < b ? a : b; }
FORMULA Plain larger_back_a(Plain g, Plain a, Plain b) { return a < b ? 0 : a == b ? g / 2 : g; }
FORMULA Plain larger_back_b(Plain g, Plain a, Plain b) { return larger_back_a(g, b, a); }

FORMULA Plain clip_of(Plain a, Plain low, Plain high) { return smaller(larger(a, low), high); }
FORMULA Long clip_of_ints(Long a, Long low, Long high) {
  return smaller_int(larger_int(a, low), high);
}
FORMULA Plain clip_back_a(Plain g, Plain a, Plain low, Plain high) {
  return a >= low && a <= high ? g : 0;
}
FORMULA Plain clip_back_low(Plain g, Plain a, Plain low, Plain high) {
  return a < low && low <= high ? g : 0;
}
FORMULA Plain clip_back_high(Plain g, Plain a, Plain low, Plain high) {
  return a > high || low > high ? g : 0;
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
