"""The random ops' distributions. The seeds are fixed, so each test always has the same outcome."""

import itertools

import numpy as np
import pytest
from dense import FLOATS, INTEGERS, assert_equal, exact, output
from scipy import stats

import ferrule as fr

COUNT = 200_000
UNLIKELY = 1e-4
DRAWS = {
    "uniform": lambda **options: fr.uniform(size=(300, 401), **options),
    "normal": lambda **options: fr.normal(size=(300, 401), dtype="float32", **options),
    "randint": lambda **options: fr.randint(1000, size=(300, 401), **options),
    "bernoulli": lambda **options: fr.bernoulli(0.5, (300, 401), **options),
    "multinomial": lambda **options: fr.multinomial(40, np.ones(41), 3000, **options),
    "permutation": lambda **options: fr.permutation(120_300, **options),
}


def test_the_generator_is_threefry():
    """Random123's known answer for Threefry-2x32-20, with a key and a counter of zero."""
    drawn = int(fr.randint(-(2**63), 2**63 - 1, seed=0)) + 2**63
    assert abs(drawn - 0x99BA4EFE_6B200159) <= 1


@pytest.mark.parametrize("seed", range(3))
def test_uniform(dtype, seed):
    x = fr.uniform(-2, 5, COUNT, seed=seed, dtype=dtype)
    assert stats.kstest(exact(x), stats.uniform(-2, 7).cdf).pvalue > UNLIKELY


@pytest.mark.parametrize("kind", FLOATS)
def test_uniform_stays_below_its_upper_end(kind):
    for low, high in (0, 1), (1, 1 + 2**-6), (-3, -2):
        x = exact(fr.uniform(low, high, COUNT, seed=1, dtype=kind))
        assert low <= x.min() < x.max() < high


@pytest.mark.parametrize("seed", range(3))
def test_normal(dtype, seed):
    x = (exact(fr.normal(3, 2, 10 * COUNT, seed=seed, dtype=dtype)) - 3) / 2
    assert stats.kstest(x[:COUNT], "norm").pvalue > UNLIKELY
    assert stats.binomtest(int((abs(x) > 4).sum()), x.size, 2 * stats.norm.sf(4)).pvalue > UNLIKELY


@pytest.mark.parametrize("kind", INTEGERS)
def test_randint(kind):
    counts = np.bincount(fr.randint(3, 200, COUNT, kind, seed=2), minlength=201)
    assert counts[:3].sum() == counts[200:].sum() == 0
    assert stats.chisquare(counts[3:200]).pvalue > UNLIKELY


def test_randint_has_no_bias_in_a_range_near_the_generator_s():
    x = fr.randint(-(2**63), 2**62, COUNT, seed=3)
    assert stats.kstest(exact(x), stats.uniform(-(2.0**63), 3 * 2.0**62).cdf).pvalue > UNLIKELY
    assert stats.chisquare(np.bincount(x % 3)).pvalue > UNLIKELY


def test_bernoulli(dtype):
    p = np.array([0, 1e-3, 0.3, 0.99, 1], dtype)
    ones = fr.bernoulli(p, (COUNT, 5), seed=4).sum(0)
    for count, share in zip(ones, p, strict=True):
        assert stats.binomtest(int(count), COUNT, float(share)).pvalue > UNLIKELY


@pytest.mark.parametrize("trials", [1, 7, 3000])
def test_multinomial(trials):
    weights = np.array([2, 0, 5, 1, 0.5, 0])
    counts = fr.multinomial(trials, weights, 4000, seed=5)
    assert (counts.sum(1) == trials).all()
    assert not counts[:, weights == 0].any()
    shares = weights[weights > 0] / weights.sum()
    assert stats.chisquare(counts.sum(0)[weights > 0], shares * counts.sum()).pvalue > UNLIKELY
    assert counts[:, 2].var() == pytest.approx(trials * shares[1] * (1 - shares[1]), rel=0.1)


def test_each_permutation_is_as_likely():
    counts = dict.fromkeys(itertools.permutations(range(4)), 0)
    for seed in range(6000):
        counts[tuple(fr.permutation(4, seed=seed).tolist())] += 1
    assert stats.chisquare(list(counts.values())).pvalue > UNLIKELY


def test_permutation_shuffles_the_rows_of_an_array():
    x = np.arange(40.0).reshape(20, 2)
    assert_equal(fr.permutation(x, seed=1), x[fr.permutation(20, seed=1)])


@pytest.mark.parametrize("name", DRAWS)
def test_neither_neighbours_nor_seeds_are_correlated(name):
    a, b = (exact(DRAWS[name](seed=seed)) for seed in (7, 8))
    for x, y in (a, b), (a[1:], a[:-1]), (a[1:], b[:-1]):
        assert stats.pearsonr(x.ravel(), y.ravel()).pvalue > UNLIKELY
    if name != "multinomial":
        assert stats.pearsonr(a.ravel()[1:], a.ravel()[:-1]).pvalue > UNLIKELY


@pytest.mark.usefixtures("restored_threads")
@pytest.mark.parametrize("name", DRAWS)
def test_threads_and_layouts_do_not_change_a_draw(name):
    fr.set_num_threads(1)
    expected = DRAWS[name](seed=9)
    fr.set_num_threads(3)
    out = output(np.random.default_rng(1), expected.shape, expected.dtype)
    assert_equal(DRAWS[name](seed=9, out=out), expected)


@pytest.mark.parametrize("name", DRAWS)
def test_a_compiled_function_takes_new_seeds(name):
    recordings = []

    @fr.compile
    def draw(seed):
        recordings.append(None)
        return DRAWS[name](seed=seed)

    for seed in 1, 2, 3:
        assert_equal(draw(seed), DRAWS[name](seed=seed))
    assert len(recordings) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fr.uniform(2, 1, seed=0), "uniform: argument 'high'"),
        (lambda: fr.uniform(1, 1, seed=0), "uniform: argument 'high'"),
        (lambda: fr.uniform(1.0001, 1.0002, seed=0, dtype="float16"), "float16 has no number"),
        (lambda: fr.uniform(np.nan, seed=0), "uniform: argument 'low'"),
        (lambda: fr.normal(0, -1, seed=0), "normal: argument 'scale': got -1"),
        (lambda: fr.randint(3, 3, seed=0), "randint: argument 'high'"),
        (lambda: fr.randint(0, seed=0), "randint: argument 'low'"),
        (lambda: fr.randint(0, 300, dtype="uint8", seed=0), "randint: argument 'high'"),
        (lambda: fr.permutation(-1, seed=0), "permutation: argument 'x': got -1"),
        (lambda: fr.multinomial(-1, [1.0], seed=0), "multinomial: argument 'n': got -1"),
        (lambda: fr.multinomial(1, [0.0, 0.0], seed=0), "multinomial: argument 'pvals'"),
    ],
)
def test_bad_input_names_the_argument(backend, call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("bad", [-0.1, np.nan, np.inf])
def test_a_bad_probability_leaves_the_output_alone(backend, bad):
    p = np.full((300, 200), 0.5)
    p[-1, -1] = bad
    coins, counts = np.full(p.shape, 7.0), np.full(p.shape, 7)
    with pytest.raises(ValueError, match="bernoulli: argument 'p'"):
        fr.bernoulli(p, seed=0, out=coins)
    with pytest.raises(ValueError, match="multinomial: argument 'pvals'"):
        fr.multinomial(1, p, seed=0, out=counts)
    assert (coins == 7).all()
    assert (counts == 7).all()
