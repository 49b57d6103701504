// A reducer has a State, the state of nothing, that of one term or pair of terms, and their
// combination. Terms have the type TERM_TYPE.

typedef TERM_TYPE Term;

#if defined(SUM)  // Of the first terms in `a`, and of the second in `b`.
typedef struct {
  Term a, b;
} State;
FORMULA State of_one(Term a, Term b) {
  const State s = {a, b};
  return s;
}
FORMULA State of_none() { return of_one(0, 0); }
FORMULA State combined(State s, State t) { return of_one(s.a + t.a, s.b + t.b); }

#elif defined(FOLD)  // `a` is FOLD(a, term), from FOLD_START.
typedef struct {
  Term a;
} State;
FORMULA State of_one(Term a, UNUSED int none) {
  const State s = {a};
  return s;
}
FORMULA State of_none() { return of_one(FOLD_START, 0); }
FORMULA Term times(Term a, Term b) { return a * b; }
FORMULA State combined(State s, State t) { return of_one(FOLD(s.a, t.a), 0); }

#elif defined(BEATS)  // The first position `b` of the term `a` that BEATS the others, or is NaN.
typedef struct {
  Term a;
  Long b;
} State;
FORMULA State of_one(Term a, Long b) {
  const State s = {a, b};
  return s;
}
FORMULA State of_none() { return of_one(0, -1); }
FORMULA State combined(State s, State t) {
  const bool s_is_nan = s.a != s.a, t_is_nan = t.a != t.a;
  const bool ties = s.a == t.a || (s_is_nan && t_is_nan);
  const bool t_wins = ties ? t.b < s.b : t_is_nan || t.a BEATS s.a;
  return t.b >= 0 && (s.b < 0 || t_wins) ? t : s;
}

#elif defined(MOMENTS)
// The pairwise update of Chan, Golub and LeVeque (1979), on halves of the terms, whose differences
// cannot overflow. Their mean is centre + shift, where the centre is one of them, so a large mean
// costs the squares no digits. Where MOMENTS is 0, the squares are taken around zero.
//
// The squares are also summed at two other scales, one of which is in range if the first is not.
#if REAL_BITS == 64
#define SHRINK 0x1p-600
#else
#define SHRINK 0x1p-85f
#endif
typedef struct {
  Real count, centre, shift, squares, shrunk, grown, sum;
} State;
FORMULA State with_product(State s, Real a, Real b, Real weight) {
  s.squares += a * b * weight;
  s.shrunk += (a * SHRINK) * (b * SHRINK) * weight;
  s.grown += (a * (1 / SHRINK)) * (b * (1 / SHRINK)) * weight;
  return s;
}
FORMULA State of_one(Real x, UNUSED int none) {
  const State s = {1, MOMENTS ? x / 2 : 0, 0, 0, 0, 0, x};
  const Real gap = x / 2 - s.centre;
  return with_product(s, gap, gap, 1);
}
FORMULA State of_none() {
  const State s = {0, 0, 0, 0, 0, 0, 0};
  return s;
}
FORMULA State combined(State s, State t) {
  if (s.count == 0) return t;
  if (t.count == 0) return s;
  const Real gap = (t.centre - s.centre) + (t.shift - s.shift);
  const Real pull = gap * (t.count / (s.count + t.count));
  t = with_product(t, gap, pull, s.count);
  s.squares += t.squares;
  s.shrunk += t.shrunk;
  s.grown += t.grown;
  s.shift += pull;
  s.count += t.count;
  s.sum += t.sum;
  return s;
}
FORMULA Real mean_of(State s) {
  return s.count > 0 && isfinite(s.shrunk) ? 2 * (s.centre + s.shift) : s.sum / s.count;
}
FORMULA Real half_deviation_of(State s, Real divisor) {
  if (isinf(s.squares)) return sqrt(s.shrunk / divisor) / SHRINK;
  return s.squares < SHRINK ? sqrt(s.grown / divisor) * SHRINK : sqrt(s.squares / divisor);
}
FORMULA Real variance_of(State s, Real divisor) {
  return 4 * (isinf(s.squares) ? s.shrunk / divisor / SHRINK / SHRINK : s.squares / divisor);
}
#endif
