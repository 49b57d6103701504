"""What each table of src/native/math/ approximates. Weights make errors relative to the result."""

from dataclasses import dataclass

from mpmath import mp

from fitting.minimax import Fit, Function, Real, Target, fit, pieces

SINGLE, DOUBLE = 24, 53
TABLE_SIZE = 32

LN2 = mp.log(2)
ROOT2 = mp.sqrt(2)
# Rounding in a range reduction can leave its result a little outside the ideal range.
HALF_LN2 = LN2 / 2 * 1.001
QUARTER_PI = mp.pi / 4 * 1.01
LARGEST_ATANH = (ROOT2 - 1) / (ROOT2 + 1) * 1.001
DIGAMMA_ROOT = mp.findroot(mp.digamma, 1.46)


@dataclass(frozen=True)
class Series:
    """A polynomial or a ratio, with its degrees for each precision that uses it."""

    name: str
    meaning: str
    target: Target
    degrees: dict[int, tuple[int, ...]]


def of_root(function: Function) -> Function:
    return lambda z: function(mp.sqrt(z))


def even(function: Function, high: Real, weight: Function) -> Target:
    """An even function on [0, high], as a function of the square."""
    return Target(of_root(function), 0, mp.mpf(high) ** 2, of_root(weight))


def scaled_normal_tail(a: Real) -> Real:
    return mp.ncdf(-a) * mp.exp(a * a / 2)


def erfinv_ratio(w: Real) -> Real:
    x = mp.sqrt(-mp.expm1(-w))
    return mp.erfinv(x) / x if w > 0 else mp.sqrt(mp.pi) / 2


def stirling_remainder(x: Real) -> Real:
    return mp.loggamma(x) - (x - 0.5) * mp.log(x) + x - mp.log(2 * mp.pi) / 2


def lgamma_without_zeros(z: Real) -> Real:
    return mp.loggamma(1 + z) / (z * (z - 1))


def digamma_without_zero(x: Real) -> Real:
    return x * mp.digamma(x) / (x - DIGAMMA_ROOT)


def series(bits: int) -> list[Series]:
    single = bits == SINGLE
    every = [
        Series(
            "kExp",
            "exp(r) = 1 + r + r^2 P(r) for |r| <= log(2) / 2",
            Target(
                lambda r: (mp.expm1(r) - r) / r**2, -HALF_LN2, HALF_LN2, lambda r: r * r / mp.exp(r)
            ),
            {SINGLE: (4,), DOUBLE: (9,)},
        ),
        Series(
            "kTanh",
            "expm1(2r) / 2 = r + r^2 P(r) for |r| <= log(2) / 4",
            Target(
                lambda r: (mp.expm1(2 * r) / 2 - r) / r**2,
                -HALF_LN2 / 2,
                HALF_LN2 / 2,
                lambda r: 2 * r * r / mp.expm1(2 * r),
            ),
            {SINGLE: (4,), DOUBLE: (9,)},
        ),
        Series(
            "kLog",
            "log(1 + f) = f + f^2 P(f) for 1 + f in [sqrt(1/2), sqrt(2)]",
            Target(
                lambda f: (mp.log1p(f) - f) / f**2,
                1 / ROOT2 - 1,
                ROOT2 - 1,
                lambda f: f * f / mp.log1p(f),
            ),
            {SINGLE: (9,)},
        ),
        Series(
            "kAtanh",
            "2 atanh(s) = 2s + s^3 P(s^2) for |s| <= 0.172",
            even(lambda s: 2 * (mp.atanh(s) - s) / s**3, LARGEST_ATANH, lambda s: s * s / 2),
            {DOUBLE: (6,)},
        ),
        Series(
            "kAtanhTail",
            "2 atanh(s) = 2s + 2s^3 / 3 + s^5 P(s^2) for |s| <= 0.172",
            even(
                lambda s: 2 * (mp.atanh(s) - s - s**3 / 3) / s**5, LARGEST_ATANH, lambda s: s**4 / 2
            ),
            {SINGLE: (2,), DOUBLE: (6,)},
        ),
        Series(
            "kSin",
            "sin(r) = r + r^3 P(r^2) for |r| <= pi / 4",
            even(lambda r: (mp.sin(r) - r) / r**3, QUARTER_PI, lambda r: r**3 / mp.sin(r)),
            {SINGLE: (2,), DOUBLE: (5,)},
        ),
        Series(
            "kCos",
            "cos(r) = 1 + r^2 P(r^2) for |r| <= pi / 4",
            even(lambda r: (mp.cos(r) - 1) / r**2, QUARTER_PI, lambda r: r**2 / mp.cos(r)),
            {SINGLE: (3,), DOUBLE: (6,)},
        ),
        Series(
            "kArctan",
            "arctan(t) = t + t^3 P(t^2) for |t| <= 1",
            even(lambda t: (mp.atan(t) - t) / t**3, 1, lambda t: t**3 / mp.atan(t)),
            {SINGLE: (7,), DOUBLE: (18,)},
        ),
        Series(
            "kErf",
            "erf(x) = x + x P(x^2) for |x| <= 1",
            even(lambda x: mp.erf(x) / x - 1, 1, lambda x: x / mp.erf(x)),
            {SINGLE: (6,), DOUBLE: (11,)},
        ),
        Series(
            "kErfTail",
            "erfc(1 + t) = exp(P(t) - (1 + t)^2) from t = 0 until erf rounds to 1",
            Target(
                lambda t: mp.log(mp.erfc(1 + t)) + (1 + t) ** 2,
                0,
                3 if single else 5,
                lambda t: mp.erfc(1 + t),
            ),
            {SINGLE: (5,), DOUBLE: (16,)},
        ),
        Series(
            "kNormalTail",
            "Phi(-a) = exp(-a^2 / 2) P(a) / Q(a) from a = 0 until it underflows",
            Target(
                scaled_normal_tail,
                0,
                15 if single else 39,
                lambda a: 1 / scaled_normal_tail(a),
                logarithmic=True,
            ),
            {SINGLE: (4, 5), DOUBLE: (9, 10)},
        ),
        Series(
            "kErfinv",
            "erfinv(x) = x P(w) / Q(w) with w = -log(1 - x^2), for all x below 1",
            Target(erfinv_ratio, 0, 16 if single else 36.1, lambda w: 1 / erfinv_ratio(w)),
            {SINGLE: (5, 6), DOUBLE: (14, 14)},
        ),
        Series(
            "kLgamma",
            "lgamma(1 + z) = z (z - 1) (1 - gamma + (z - 1) P(z) / Q(z)) for z in [0, 3]",
            Target(
                lambda z: (lgamma_without_zeros(z) - 1 + mp.euler) / (z - 1),
                0,
                3,
                lambda z: (z - 1) / lgamma_without_zeros(z),
            ),
            {SINGLE: (3, 3), DOUBLE: (7, 7)},
        ),
        Series(
            "kStirling",
            "lgamma(x) = (x - 1/2) log(x) - x + log(2 pi) / 2 + P(1 / x^2) / x for x >= 4",
            even(lambda u: stirling_remainder(1 / u) / u, 0.25, lambda u: u / mp.loggamma(1 / u)),
            {SINGLE: (1,), DOUBLE: (7,)},
        ),
        Series(
            "kDigamma",
            "digamma(x) = (x - root) (1 / root + x P(x) / Q(x)) / x for x in [0, 4]",
            Target(
                lambda x: (digamma_without_zero(x) - 1 / DIGAMMA_ROOT) / x,
                0,
                4,
                lambda x: x / digamma_without_zero(x),
            ),
            {SINGLE: (4, 3), DOUBLE: (7, 7)},
        ),
        Series(
            "kDigammaTail",
            "digamma(x) = log(x) - 1 / (2x) - P(1 / x^2) / x^2 for x >= 4",
            even(
                lambda u: (-mp.log(u) - u / 2 - mp.digamma(1 / u)) / u**2,
                0.25,
                lambda u: u * u / mp.digamma(1 / u),
            ),
            {SINGLE: (2,), DOUBLE: (7,)},
        ),
        Series(
            "kTrigamma",
            "trigamma(1 + x) = 1 / (x + 1/2 + P(x) / Q(x)) from x = 0 until P / Q is negligible",
            Target(
                lambda x: 1 / mp.psi(1, 1 + x) - x - 0.5,
                0,
                2**12 if single else 2**27,
                lambda x: mp.psi(1, 1 + x),
                logarithmic=True,
            ),
            {SINGLE: (3, 4), DOUBLE: (8, 9)},
        ),
        Series(
            "kSinPi",
            "sin(pi r) / pi = r + r^3 P(r^2) for |r| <= 1/2",
            even(lambda r: (mp.sincpi(r) - 1) / r**2, 0.5, lambda r: r * r / mp.sincpi(r)),
            {SINGLE: (3,), DOUBLE: (7,)},
        ),
        Series(
            "kCotPi",
            "pi cot(pi r) = 1 / r - r P(r^2) for |r| <= 1/2",
            even(lambda r: (1 / r - mp.pi * mp.cot(mp.pi * r)) / r, 0.5, lambda r: r * r),
            {SINGLE: (6,), DOUBLE: (14,)},
        ),
        Series(
            "kCosecantPi",
            "(pi / sin(pi r))^2 = 1 / r^2 + P(r^2) for |r| <= 1/2",
            even(lambda r: (mp.sincpi(r) ** -2 - 1) / r**2, 0.5, lambda r: (r * mp.sincpi(r)) ** 2),
            {SINGLE: (7,), DOUBLE: (15,)},
        ),
    ]
    return [each for each in every if bits in each.degrees]


def sums(bits: int) -> list[tuple[str, str, list[Real]]]:
    """Constants as sums of several numbers: the name, the meaning and the terms."""
    single = bits == SINGLE
    short = [12] * 4 if single else [33] * 3
    return [
        (
            "kLn2",
            "log(2); the first term's product with any exponent is exact",
            pieces(LN2, [15 if single else 41, bits]),
        ),
        ("kHalfPi", "pi / 2", pieces(mp.pi / 2, [bits] * 3)),
        (
            "kHalfPiInShortTerms",
            f"pi / 2; products with integers up to 2^{bits - short[0]} are exact, but for the last",
            pieces(mp.pi / 2, [*short, bits]),
        ),
        ("kTwoThirds", "2 / 3", pieces(mp.mpf(2) / 3, [bits] * 2)),
        ("kDigammaRoot", "The positive zero of digamma", pieces(DIGAMMA_ROOT, [bits] * 2)),
        ("kDigammaRootReciprocal", "1 over it", pieces(1 / DIGAMMA_ROOT, [bits])),
    ]


def tanh_table() -> list[Fit]:
    """Indexed by the last two bits of the exponent of a + 3/4 and the first three after them."""
    degree = 4
    table = [Fit([mp.one] + [mp.zero] * degree, [mp.one], mp.zero)] * TABLE_SIZE
    for code in range(126 * 8 + 4, 130 * 8 + 2):  # From 3/4 up to 10.
        width = mp.ldexp(1, code // 8 - 130)
        low = (8 + code % 8) * width - 0.75
        if low == 0:  # Starts with exactly 0 + a, so that tiny arguments come back unchanged.
            target = Target(lambda a: (mp.tanh(a) - a) / a**2, 0, width, lambda a: a)
            rest = fit(target, SINGLE, degree - 2)
            piece = Fit([mp.zero, mp.one, *rest.numerator], [mp.one], rest.error)
        else:
            piece = fit(Target(mp.tanh, low, low + width, mp.coth), SINGLE, degree, top_first=True)
        table[code % TABLE_SIZE] = piece
    return table


def normal_tail_table() -> list[Fit]:
    step = mp.mpf(11) / 64

    def piece(index: int) -> Fit:
        def tail(t: Real) -> Real:
            return mp.ncdf(-index * step - t)

        return fit(Target(tail, -0.501 * step, 0.501 * step, lambda t: 1 / tail(t)), SINGLE, 6)

    return [piece(index) for index in range(TABLE_SIZE)]
