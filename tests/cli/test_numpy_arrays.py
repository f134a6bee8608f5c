"""Arrays do what the real numpy's do, or are refused."""

import pytest
from numpy_oracle import in_cpython, in_montmort, law

ARRAYS = "a = np.array([3, 1, 4, 1, 5]); f = np.array([0.5, 2.0, -1.25]); m = a > 2; w = np.array(['ab', 'c', 'ab']); "

SAME = """
a.sum().item(), f.mean().round(1), (a[0] > 1).astype(int) + m[0].astype(int), f[2].astype(int), a[2].clip(0, 3)
np.roll(a, [1, 2]), a.max().tolist()
sum(m), sum(m, 1), list(map(abs, f)), statistics.median(m), m[0] ** 2, divmod(a[0], 2), np.abs(m), np.cumsum(m)
random.choices(range(5), (a == 5).astype(int))[0], np.random.choice(5, p=a == 5), random.choices("a", m[:1])[0]
d = [True, True]; np.mean(d), sum(d, False), abs(d[0]), statistics.median(d), random.choices("ab", [False, True])[0]
import itertools; list(itertools.accumulate(a)), list(itertools.accumulate(m, max, initial=0)), abs(f[2]), abs(f)
np.arange(4), np.arange(2, 9, 3), np.arange(3, 0, -1), np.arange(0, 1, 0.25), np.arange(0), np.arange(3, dtype=float)
np.zeros(2), np.ones((3,), dtype=int), np.full(2, 7), np.zeros(2, bool), np.ones(2, "bool"), np.linspace(0, 1, 5)
np.array(range(3)), np.array((True, 2)), np.array([1.7, -1.7], dtype=int), np.array([0, 2], bool), np.array([])
np.fromiter((x * x for x in range(4)), int), np.zeros_like(m), np.full_like(a, 2.5), np.array([None, 1, 'a'])
a + 1, 1 - a, a * a, a / 2, 6 / a, a // 2, -a % 3, a**2, 2**a, -a, +a, abs(f), f // 1, f % 1, a + [1], 7 % a, 7 // a
[1, 2, 3] + f, (1, 2, 3) * f, f * [2], a & 1, a | 2, a ^ a, ~a, 1 & a, np.divmod(a, 2), np.power(f, -1)
a == 1, a != 1, a < 3, 3 <= a, a > a[::-1], [0, 2, 0] == f, w == 'ab', w < 'b', a == None, a == 'a'
m + m, m * ~m, m & (a < 5), m | (a == 1), m ^ True, m + 1, m * 2, m + True, m / 2, abs(m), m == 1, np.diff(m)
a.sum(), a.prod(), a.mean(), a.min(), a.max(), a.var(), a.var(ddof=1), a.argmax(), a.argmin(), np.std([1, 3])
m.sum(), m.mean(), m.all(), m.any(), m.max(), m.cumsum(), m.argmin(), np.sum([True, True]), np.sum([]), np.sum(3)
a.cumsum(), np.cumprod(f), np.diff(a), np.diff(a, 2), np.sort(a), np.sort(w), np.argsort(f), a.argsort(kind='stable')
np.median(a), np.median([1, 2]), np.percentile(a, [25, 90]), np.quantile(f, 1), np.average(a, weights=m), np.ptp(a)
np.unique(a), np.unique(w, return_counts=True), np.unique(a, return_index=True, return_inverse=True)
np.bincount(a), np.bincount(a, minlength=8), np.bincount([0, 2, 2], f), np.bincount(m), np.count_nonzero(a - 1)
np.where(m), np.where(m, a, 0), np.where(m, 1, -1), np.where(m, 'x', 'y'), np.where(m, True, 2), np.nonzero(a - 1)
np.isin(a, [1, 5]), np.isin(4, a), np.isin(a, 1, invert=True), np.array_equal(a, list(a)), np.array_equal(a, f)
np.append(a, 2), np.append([], m), np.append([], 'x'), np.concatenate((a, f)), np.hstack([1, a]), np.insert(a, 1, 2.5)
np.delete(a, 0), np.delete(a, [1, -1]), np.delete(a, np.where(m)), np.roll(a, 2), np.roll(a, -6), np.flip(a)
np.repeat([1, 2], 2), np.repeat(w, [0, 1, 2]), np.repeat(0, 3), np.tile([1, 2], 2), np.searchsorted([1, 3], [0, 3, 4])
np.setdiff1d(a, [1]), np.intersect1d(a, [5, 3, 9]), np.union1d(a, [2]), np.dot(a, a), np.dot(m, m), a.dot(m)
np.maximum(a, 3), np.minimum(2, 5), np.maximum(m, 0), np.clip(a, 2, 4), a.clip(max=2), np.sign(f), np.square(f)
np.round(f), f.round(1), np.round(a * 5, -1), np.round(2.5), np.floor(f), np.ceil(f), np.trunc(f), np.sqrt([4, 0.25])
np.logical_and(a - 1, a - 3), np.logical_or(m, 0), np.logical_not(a - 1), np.logical_xor(m, m), np.abs(-3), np.any(0)
a.size, a.shape, a.ndim, len(a), np.size([1]), np.shape(a), a.tolist(), f.astype(int), a.astype(bool), a[:1].item()
a[0], a[-1], a[1:], a[::-2], a[1:][::2][1:], a[4:1], a[::-1][7:], a[m], a[[0, 0, -1]], a[np.where(m)], a[[]], a[a - 1]
list(a), tuple(m), sum(a), max(a), sorted(a), len(set(a)), list(reversed(a)), list(zip(a, f)), 4 in a, 2 in a[1:]
isinstance(a, list), isinstance(a[1:], np.ndarray), bool(a[:1]), [x for x in a[::-1]], [*a], np.int64(2.5)
x, y, *z = a; x, y, z
v = a[1:4]; v[0] = 9; v += 1; a[3] = 7; a, v
v = a[::-1]; v[1:].sort(); a
v = a[::2]; v.fill(0); a.ravel()[1] = 8; np.asarray(a)[3] = 6; np.flip(a)[0] = 2; a.reshape(-1)[0] = 1; a
for c in (a.copy(), np.array(a), a[m], a[[0, 1]], a + 0, a.flatten(), copy.copy(a), copy.deepcopy(a)):\\n c[0] = 0; a
b = a; a += 1; a = a + 1; a *= 2; b -= m; b //= 2; b **= 2; b %= 5; a, b
m |= a == 1; m &= a < 5; m += a == 5; m ^= a == 4; f /= 2; f += a[:3]; m, f
a[0] = 2.7; a[1] = -2.7; a[2] = True; a[3] += 0.5; m[0] = 0; m[1] = 0.5; f[0] = True; w[0] = 'xy'; a, m, f, w
z = np.zeros(2); o = np.array([1.0, 2.0]); u = np.full(2, 1.0); z[0] = o[0] = u[0] = 0.5; z, o, u
i = np.arange(2); j = np.array([0] * 2); k = np.full(2, 1); i[0] = j[0] = k[0] = 1.5; i, j, k
a[1:] = a[:-1]; f[:] = 1; m[[0, 1]] = [False, True]; a, f, m
a[m] = 0; a[~m] += [1, 2]; a[[0, 0]] += 1; a[3:] = [2.5]; a
a[1:] += a[:-1]; a
e = np.empty(2, int); e[0] = 1; e[1] = 2.5; e
items = [1, 2, 3]; same = items; items += f; items, same
items = [1, 2]; b = np.array(items); b[0] = 5; b.tolist().append(1); items, b
int(a[0] == 3) + int(a[1] == 1), sum(x > 2 for x in a), 1 + m[0], not m[0], m[0] & m[1], m[0] | m[1]
d = [np.random.randint(1, 2), 1]; x = np.mean(d); (d[0] == 1) + (d[1] == 1), statistics.mean(d), x
statistics.fmean(a), statistics.median(a), statistics.mode(a)
"""

# numpy raises the same exception.
RAISES = """
bool(a)
1 if a == a else 0
not np.array([])
m and m
a + f
a[5]
a[1:][4]
a[0.5]
a[f]
a[m[1:]]
a[0, 1]
m - m
-m
f & 1
a ** np.array([-1])
a += 0.5; a
a /= 2; a
m += 1; m
a[:1] += a; a
a[:2] = f; a
del a[0]; a
a.append(1)
a.sum(axis=1)
np.max([])
np.zeros(-1)
np.bincount([-1])
{a: 1}
[a].index(a + 0)
random.sample(a, 2)
"""

# numpy gives an answer, and the message holds these words.
REFUSED = [
    ("np.zeros((2, 2))", "one dimension"),
    ("np.array([[1], [2]])", "one dimension"),
    ("np.array([a, a])", "one dimension"),
    ("a.reshape(5, 1)", "one dimension"),
    ("a[None]", "one dimension"),
    ("a[True]", "one dimension"),
    ("np.linspace(a, 9).sum()", "one dimension"),
    ("np.zeros_like([[1], [2]], int)", "one dimension"),
    ("np.zeros_like(3)", "cannot be made"),
    ("np.sum([[1], [2]], axis=1)", "one dimension"),
    ("np.eye(2)", "one dimension"),
    ("np.array(3)", "cannot be made"),
    ("np.array({1, 2})", "cannot be made"),
    ("np.all(x > 9 for x in a)", "cannot be made"),
    ("np.array([1, 'a'])", "into strings"),
    ("w[0] = 'abc'; w", "cut this string"),
    ("a / 0", "divide by zero"),
    ("abs(m[0]) + abs(m[2])", "gives a bool"),
    ("import itertools; list(itertools.accumulate(m))", "means `or`"),
    ("list(map(abs, m))", "gives a bool"),
    ("sum(m, False)", "means `or`"),
    ("sum((x for x in m), start=m[1])", "means `or`"),
    ("total = sum; total(*[m, False])", "means `or`"),
    ("from itertools import accumulate; list(*map(accumulate, [m]))", "means `or`"),
    ("from itertools import count, islice; list(islice(count(m[0], True), 3))", "means `or`"),
    ("from collections import Counter; c = Counter({1: m[0]}); c.update({1: m[0]}); c[1]", "means `or`"),
    ("from collections import Counter; c = Counter({1: m[0]}); (c + c)[1]", "means `or`"),
    ("import math; math.prod(m, start=True)", "means `and`"),
    ("statistics.median((a > 0)[:4])", "means `or`"),
    ("random.choices(range(5), weights=m)[0]", "joins the weights"),
    ("random.choices(range(2), rng.integers(1, 7, 2) > 0, k=2000).count(0)", "joins the weights"),
    *((f"(m[0] {sign} m[0]) * 100 + 100", "8 bits") for sign in ("//", "%", "**", "<<", ">>")),
    ("pow(m[0], m[0])", "8 bits"),
    ("divmod(m[0], m[0])", "8 bits"),
    ("list(map(statistics.mean, [a, a]))", "rounds its answer"),
    ("mean = statistics.mean; mean(a)", "rounds its answer"),
    ("a // (a - 1)", "divide by zero"),
    ("np.mean([])", "nan"),
    ("a ** 40", "64 bits"),
    ("np.prod(np.arange(1, 30))", "64 bits"),
    ("np.full(4, 2**62).sum()", "64 bits"),
    ("np.zeros(2, dtype=np.int8)", "default widths"),
    ("np.zeros(2, dtype='uint8')", "`dtype`"),
    ("np.sum(a, keepdims=True)", "`keepdims=` is not supported"),
    ("np.argsort(a)", "stable"),
    ("int(np.empty(2, int)[0] > 0)", "store each item"),
    ("x = 1; b = np.array([x, x]); b[0] = 0.5; b", "integers or floats"),
    ("d = [1, 2, 0.5]; random.shuffle(d); b = np.array(d[:2]); b[0] = 0.5; b", "integers or floats"),
    ("b = a * 1.0; b /= 2; b", "integers or floats"),
    ("m[0] + m[2]", "means `or`"),
    ("(a[0] == 3) + (a[1] == 1)", "means `or`"),
    ("n = m[0]; n += m.any(); n", "means `or`"),
    ("d = []; d.append(a[0]); (lambda x: (x > 0) + True)(d[0])", "means `or`"),
    ("np.random.choice([True, False]) + True", "means `or`"),
    ("(rng.integers(1, 7, 2)[0] == 6) + (rng.integers(1, 7) == 6)", "means `or`"),
    ("d = rng.permutation(9); (d[0] > 3) + (d[1] > 3)", "means `or`"),
    ("m[0] * m[2]", "means `and`"),
    ("~m.any()", "means `not`"),
    ("m[0] is True", "Python's `True`"),
    ("[3, 5] == a.max()", "each item"),
    ("statistics.mean(a)", "rounds its answer"),
    ("str(a)", "text of an array"),
    ("copy.deepcopy([a, a[1:]])", "cannot be copied"),
]


def cases(text):
    return pytest.mark.parametrize("lines", [line.replace("\\n", "\n") for line in text.strip().splitlines()])


@cases(SAME)
def test_same_result(program, tmp_path, lines):
    arrays = "" if lines.startswith("d = [") else ARRAYS
    assert list(law(in_montmort(program, tmp_path, arrays + lines))) == in_cpython(arrays + lines)


@cases(RAISES)
def test_same_exception(program, tmp_path, lines):
    with pytest.raises((ValueError, TypeError, IndexError, AttributeError)) as raised:
        in_cpython(ARRAYS + lines)
    said = in_montmort(program, tmp_path, ARRAYS + lines)["error"]["message"]
    assert said.partition(":")[0] in [kind.__name__ for kind in raised.type.__mro__]


@pytest.mark.parametrize(("lines", "words"), REFUSED)
def test_what_might_differ_is_refused(program, tmp_path, lines, words):
    in_cpython(ARRAYS + f"{lines.rpartition('; ')[0] or 'pass'}; ({lines.rpartition('; ')[2]}, 0)[1]")
    error = in_montmort(program, tmp_path, ARRAYS + lines)["error"]
    assert words in f"{error['message']} {error['help']}"


@pytest.mark.parametrize(
    "lines",
    [
        "statistics.mean([1, 2, 4]), statistics.mean(x for x in range(4)), statistics.fmean([1, 2], [3, 1])",
        "statistics.median([4, 1, 2]), statistics.median((4, 1)), statistics.median_low([1, 2]), "
        "statistics.median_high([1, 2])",
        "statistics.mode([2, 1, 1, 2]), statistics.mode('abb'), statistics.multimode([3, 1, 1, 3, 2])",
        "statistics.variance([1, 2, 4]), statistics.pvariance([1, 2, 4]), statistics.pvariance([1, 2], mu=0)",
        "statistics.stdev([1, 3, 5]), statistics.pstdev([1, 3]), statistics.variance([1, 2], 1)",
    ],
)
def test_statistics(program, tmp_path, lines):
    assert list(law(in_montmort(program, tmp_path, lines))) == in_cpython(lines)


@pytest.mark.parametrize("call", ["mean([])", "median([])", "mode([])", "variance([1])", "pstdev([])"])
def test_statistics_of_too_few(program, tmp_path, call):
    with pytest.raises(ValueError) as raised:
        in_cpython(f"statistics.{call}")
    assert in_montmort(program, tmp_path, f"statistics.{call}")["error"]["message"].startswith(raised.typename)
