"""A top-level statement is run if it may change what the entry reads, even by means that are not supported.

Each case is some lines, parted by `; `, of which the last is what the entry returns. A backquote ends a line too.
"""

import json
import warnings
from fractions import Fraction

import pytest

pytest.importorskip("numpy")

HEAD = """\
import bisect, copy, functools, heapq, itertools, math, operator, random, statistics
from collections import *
import numpy as np
a, x, n, d, s = np.array([3, 1, 2]), [3, 1, 2], [[1], [2]], {1: 2}, {1, 2}
"""

# The answer is CPython's.
SUPPORTED = """
v = a[1:]; v[1] = 7; a[2]
b = np.asarray(a); b += 5; a[2]
a = np.arange(3) > 5; a[2] = True; a[2]
a = np.random.randint(4, 5, size=3); a[2] = 7; a[2]
a = np.sort([3, 1, 2]); a.fill(7); a[2]
a = abs(np.arange(3)); def bump(x):`    x += 5; bump(a); a[2]
a.sort(); a[0]
a[0] = a.astype(int).sum(); a[0]
np.ndarray.fill(a, 9); a[0]
k = slice(2); a[k][0] = 9; a[0]
np.diff(a, 0)[0] = 9; a[0]
b = np.arange(3); np.int64(b)[0] = 9; b[0]
getattr(x, 'sort')(); x[0]
type(x).sort(x); x[0]
list(map(list.clear, n)); len(n[0])
bisect.insort(x=9, a=x); len(x)
sum([], x).sort(); x[0]
math.prod([], start=x).sort(); x[0]
statistics.median_low([x]).sort(); x[0]
dict.fromkeys([1], x)[1].sort(); x[0]
next(itertools.accumulate([], initial=x)).sort(); x[0]
print(x.pop()); len(x)
import sys; i = iter('ab'); sys.stdout.writelines(i); len(list(i))
def f(k=x.pop()): pass; len(x)
"""

# The last line but one changes the result, and is refused.
UNSUPPORTED = """
np.put(a, 0, 9); a[0]
np.copyto(a, 9); a[0]
np.place(a, a > 2, 9); a[0]
np.add.at(a, [0], 1); a[0]
b = np.negative(a, a); a[0]
np.cbrt(a, a, casting='unsafe'); a[0]
b = np.add(a, 1, out=a); a[0]
np.add(a, 1, out=(a,)); a[0]
a.clip(0, 1, a); a[0]
b = np.median(a, overwrite_input=True); a[0]
a.put(0, 9); a[0]
a.partition(1); a[0]
a.flat = 9; a[0]
a.view()[0] = 9; a[0]
np.atleast_1d(a)[0] = 9; a[0]
np.array(a, copy=False)[0] = 9; a[0]
np.split(a, 3)[0][0] = 9; a[0]
a[...][0] = 9; a[0]
memoryview(a)[0] = 9; a[0]
operator.setitem(x, 0, 9); x[0]
operator.iadd(x, [1]); len(x)
operator.itemgetter(0)(n).append(1); len(n[0])
operator.attrgetter('sort')(x)(); x[0]
operator.methodcaller('sort')(x); x[0]
functools.reduce(operator.iadd, n); len(n[0])
s.__ior__({9}); len(s)
heapq._heapify_max(n); n[0][0]
e = defaultdict(int); text = '%(k)s' % e; len(e)
ChainMap(d)[1] = 9; d[1]
eval('x.sort()'); x[0]
vars()['x'].sort(); x[0]
locals()['x'] = [9]; x[0]
import typing; typing.cast(list, x).sort(); x[0]
import queue; u = queue.Queue(); u.put(x); u.get().sort(); x[0]
import contextlib; with contextlib.nullcontext(x) as k:`    k.sort(); x[0]
match n:`    case [r, _]:`        r.append(1); len(n[0])
k = 1; match 5:`    case k:`        pass; k
"""

# They only look, so they are not run.
HARMLESS = """
import pandas as pd; table = pd.DataFrame(n); table[0] = 1; table.to_csv('n.csv')
import json; with open('n.json', 'w') as file:`    json.dump(n, file)
import csv; csv.writer(open('n.csv', 'w')).writerows(n)
from scipy import stats; stats.describe(x)
import rich; rich.print(n)
b = np.outer(a, a); b += 1
b = a.cumsum(); b //= np.cbrt(a)
np.nanpercentile(a, 50)
best = max(n, key=operator.itemgetter(0))
product = functools.reduce(operator.mul, x)
print('%(x)s' % locals())
times = eval(input())
"""


def source(case):
    *steps, last = case.split("; ")
    return HEAD + "\n".join(steps).replace("`", "\n") + f"\ndef game():\n    return {last}\n"


def in_cpython(case):
    names = {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        exec(source(case), names)
    return int(names["game"]())


@pytest.mark.parametrize("case", SUPPORTED.strip().splitlines())
def test_a_change_is_made(montmort, model, case):
    assert Fraction(montmort("solve", model(source(case)), "--of", "value").stdout) == in_cpython(case)


@pytest.mark.parametrize("case", UNSUPPORTED.strip().splitlines())
def test_a_change_that_is_not_supported_is_refused(montmort, model, case):
    *steps, _, last = case.split("; ")
    assert in_cpython(case) != in_cpython("; ".join([*steps, last]))
    error = json.loads(montmort("solve", model(source(case)), "--json", status=1).stdout)["error"]
    assert "internal" not in error["message"]


@pytest.mark.parametrize("call", ["cards.deal(x)", "top = cards.deal(n)[0]", "cards.Dealer().deal(x)"])
def test_a_module_that_is_missing_may_change_its_arguments(montmort, model, call):
    done = montmort("solve", model(source(f"import cards; {call}; len(x) + len(n[0])")), status=1)
    assert "the module `cards` is not supported" in done.stderr


@pytest.mark.parametrize(
    "observation",
    [
        "total = first + roll(); observe(total > 3)",
        "def check(total):`    observe(total > 3); check(first + roll())",
        "second = roll(); observe(second > 1); observe(first == second)",
    ],
)
def test_an_observation_tells_of_the_draws_behind_it(montmort, model, observation):
    start = "from montmort import observe; def roll():`    return random.randint(1, 2); first = roll()"
    assert montmort("solve", model(source(f"{start}; {observation}; first")), "--of", "value").stdout == "2\n"


def test_an_observation_of_other_draws_is_not_run(montmort, model):
    other = "from montmort import observe; k = 2; def other():`    observe(random.gauss(k, 1) > 0); print(other())"
    assert montmort("solve", model(source(f"{other}; random.randint(k, 4)")), "--of", "value").stdout == "3\n"


@pytest.mark.parametrize("steps", HARMLESS.strip().splitlines())
def test_a_statement_that_only_looks_is_not_run(montmort, model, steps):
    assert montmort("solve", model(source(f"{steps}; a[0] + x[1] + n[1][0]")), "--of", "value").stdout == "6\n"
