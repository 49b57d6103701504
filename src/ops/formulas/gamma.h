// polygamma(x, n) = (-1)^(n + 1) n! (x^-s + (x + 1)^-s + ...) with s = n + 1; digamma is the same
// with the sum's divergence taken out. The first terms are added up, and the Euler-Maclaurin
// formula gives the rest.

// g * e^x for a finite x, where e^x alone may overflow.
FORMULA Wide times_exp(Wide g, Wide x) {
  const Wide part = exp(x / 4);
  return g == 0 ? g : g * part * part * part * part;
}

// x^s times the sum, for a finite x > 0. It is at least 1, but for s = 1.
FORMULA Wide scaled_sum(Wide x, Wide s) {
  // B(2), B(4), ...
  const Wide bernoulli[7] = {WIDE(1.0) / 6,  WIDE(-1.0) / 30,     WIDE(1.0) / 42, WIDE(-1.0) / 30,
                             WIDE(5.0) / 66, WIDE(-691.0) / 2730, WIDE(7.0) / 6};
  // The first term is 1, and is added last: the others would each be rounded to its precision.
  Wide sum = 0;
  Wide w = x + 1;
  for (int k = 2; w < 4 * s + 30; ++k) {
    const Wide term = pow(x / w, s);
    if (s > 1 && term < WIDE(1e-25)) return 1 + sum;
    sum += term;
    w = x + k;
  }
  Wide tail = (s == 1 ? -w * log(w) : w / (s - 1)) + WIDE(0.5);
  Wide factor = s / (2 * w);
  for (int j = 2; j <= 14; j += 2) {
    tail += bernoulli[j / 2 - 1] * factor;
    factor *= (s + j - 1) * (s + j) / ((j + 1) * (j + 2) * w * w);
  }
  return 1 + (sum + pow(x / w, s) * tail);
}

// n! times the sum.
FORMULA Wide sum_from(Wide x, Wide n) {
  if (isinf(x)) return n == 0 ? -x : 0;
  Wide factorial = 1;  // OpenCL lets tgamma be off by 16 ULP.
  for (int k = 2; n < 15 && k <= n; ++k) factorial *= k;
  const Wide scale = n < 15 ? factorial / pow(x, n + 1) : exp(lgamma(n + 1) - (n + 1) * log(x));
  return scale == 0 || isinf(scale) ? scale : scale * scaled_sum(x, n + 1);
}

FORMULA Wide polygamma_of(Wide x, Wide n) {
  const Wide parity = fmod(n, WIDE(2.0)) == 1 ? 1 : -1;
  if (x > 0) return parity * sum_from(x, n);
  if (x == 0) return (signbit(x) ? 1 : parity) * INFINITY;
  const Wide above = x - floor(x);
  if (above == 0 && parity > 0) return INFINITY;
  if (above == 0 || isnan(above)) return NAN;
  // The terms above zero, and those below it, which end at x.
  const Wide both_sides =
      above == WIDE(0.5) && parity < 0 ? 0 : parity * sum_from(above, n) + sum_from(ceil(x) - x, n);
  return both_sides - sum_from(1 - x, n);
}

// Where the function overflows away from a pole, the terms of the two nearest poles are all of it.
FORMULA Wide times_polygamma(Wide g, Wide x, Wide n) {
  const Wide slope = polygamma_of(x, n);
  const Wide offset = x > 0 ? x : x - rint(x);
  if (isfinite(slope) || offset == 0 || !isfinite(x)) return g * slope;
  const Wide parity = fmod(n, WIDE(2.0)) == 1 ? 1 : -1;
  const Wide gap = fabs(offset);
  const Wide rest = x > 0 ? scaled_sum(x, n + 1) : 1 + parity * pow(gap / (1 - gap), n + 1);
  return times_exp((offset > 0 ? parity : 1) * g * rest, lgamma(n + 1) - (n + 1) * log(gap));
}

FORMULA Wide digamma_of(Wide x) { return polygamma_of(x, 0); }

FORMULA Wide lgamma_of(Wide x) { return lgamma(x); }
