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
// The pairwise update of Chan, Golub and LeVeque (1979). The mean is centre + shift, where the
// centre is one of the terms, so a large mean costs the squares no digits.
typedef struct {
  Real count, centre, shift, squares, sum;
} State;
FORMULA State of_one(Real x, UNUSED int none) {
  const State s = {1, x, 0, x - x, x};
  return s;
}
FORMULA State of_none() {
  const State s = {0, 0, 0, 0, 0};
  return s;
}
FORMULA State combined(State s, State t) {
  if (s.count == 0) return t;
  if (t.count == 0) return s;
  const Real gap = (t.centre - s.centre) + (t.shift - s.shift);
  const Real pull = gap * (t.count / (s.count + t.count));
  s.squares += t.squares + gap * pull * s.count;
  s.shift += pull;
  s.count += t.count;
  s.sum += t.sum;
  return s;
}
FORMULA Real mean_of(State s) {
  return s.count > 0 && isfinite(s.squares) ? s.centre + s.shift : s.sum / s.count;
}
#endif
