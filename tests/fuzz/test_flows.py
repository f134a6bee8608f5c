"""A script's printed numbers are those that a draw flows into. Each case is its lines, joined by semicolons."""

import subprocess
from fractions import Fraction

import pytest
from campaign import PROGRAM, module_of

pytest.importorskip("numpy")
printed_laws = module_of("scripts").printed_laws

PREAMBLE = """\
import bisect, copy, functools, heapq, itertools, math
from collections import Counter, defaultdict, deque, namedtuple
from dataclasses import dataclass, field
from random import choice, choices, randint, sample, shuffle
def coin(): return randint(0, 1)
def die(): return randint(0, 2)
"""
DRAWN = """
w = 0; for i in range(2):;  if coin():;   break; else:;  w += 1; print(w)
w = i = 0; while i < 2:;  i += 1;  if coin():;   break; else:;  w = 1; print(w)
for i in range(3):;  if coin():;   break; print(i)
def f():;  for i in range(3):;   if coin():;    break;  else:;   return 1;  return 0; print(f())
n = 0; def f(d):;  global n;  n += 1;  if d and coin():;   f(d - 1); f(2); print(n)
def f(a, d):;  a.append(1);  if d and coin():;   f(a, d - 1); a = []; f(a, 2); print(len(a))
def f(d):;  return 0 if d == 0 else f(d - 1) + coin(); print(f(2))
def f(d):;  if d == 0:;   return 0;  x = f(d - 1);  a.append(x);  return coin(); a = []; f(2); print(sum(a))
c = defaultdict(list); c[0].append(die()); print(sum(c[0]))
c = defaultdict(set); c['a'].add(die()); c['a'].add(1); print(len(c['a']))
c = defaultdict(Counter); c['a'][die()] += 1; print(c['a'][0])
c = defaultdict(dict); c['a'][die()] = 1; print(len(c['a'].keys() & {1}))
c = defaultdict(lambda: defaultdict(int)); c['a'][die()] += 1; print(c['a'][0])
c = defaultdict(lambda: [0, 0]); c['a'][coin()] += 1; print(c['a'][0])
c = {}; c.setdefault('a', []).append(die()); print(sum(c['a']))
c = {}; c.setdefault(coin(), []).append(1); print(len(c.get(0, [])))
c = {'a': []}; c.get('a').append(die()); print(sum(c['a']))
c = {'a': []}; for v in c.values():;  v.append(die()); print(sum(c['a']))
c = {'a': []}; for k, v in c.items():;  v.append(die()); print(sum(c['a']))
c = dict(a=[]); c['a'].append(die()); print(sum(c['a']))
c = dict([('a', [])]); c['a'].append(die()); print(sum(c['a']))
c = dict.fromkeys('ab', []); c['a'].append(die()); print(sum(c['b']))
c = dict(zip('ab', [[], []])); c['a'].append(die()); print(sum(c['a']))
c = {k: [] for k in 'ab'}; c[choice('ab')].append(1); print(len(c['a']))
c = [[], []]; choice(c).append(1); print(len(c[0]))
c = [[], []]; sample(c, 1)[0].append(1); print(len(c[0]))
a = []; b = []; (a if coin() else b).append(1); print(len(a))
a = []; b = []; c = [a, b]; shuffle(c); c[0].append(1); print(len(a))
a = [0]; b = [0]; c = [a, b]; c.sort(key=lambda v: coin()); c[0][0] = 1; print(a[0])
a = [0]; b = [0]; max(a, b, key=lambda v: coin())[0] = 1; print(a[0])
a = [0]; b = [0]; for x, y in zip([a], [b]):;  y[0] = die(); print(b[0])
a = [0]; for i, x in enumerate([a]):;  x[0] = die(); print(a[0])
a = [0]; for x, y in itertools.product([a], [a]):;  y[0] = die(); print(a[0])
a = [0]; x, *y = [a, a]; y[0][0] = die(); print(a[0])
a = [0]; def f(*v):;  v[0][0] = die(); f(a); print(a[0])
a = [0]; def f(u, v):;  v[0] = die(); f(*[1, a]); print(a[0])
def f(u, v=0):;  return v; print(f(*[1, die()]))
def f(u, v=0):;  return v; print(f(1, **{'v': die()}))
def f(*u, v=0):;  return v; print(f(1, 2, v=die()))
def f(v=die()):;  return v; print(f())
x = die(); def f(v=x):;  return v; x = 0; print(f())
def f(v=[]):;  v.append(die());  return v[0]; print(f())
def f(k, v=[]):;  v.append(k);  return v[0]; f(die()); print(f(1))
def m(k):;  return lambda: k; a = m(die()); b = m(1); print(a())
def m():;  n = 0;  def up(k):;   nonlocal n;   n += k;   return n;  return up; a = m(); a(die()); b = m(); print(a(0))
n = die(); def f():;  return n + 1; print(f())
n = 1; def g():;  global n;  n = die(); g(); def f():;  return 5 if n else 3; print(f())
n = [die()]; def f():;  if n[0]:;   return 1;  return 2; print(f())
it = iter([1, 2, 3]); if coin():;  next(it); print(next(it))
it = itertools.cycle([1, 2, 3]); for _ in range(die()):;  next(it); print(next(it))
it = itertools.count(); for v in it:;  if v > 1 or coin():;   break; print(next(it))
def g():;  yield 1;  yield 2; it = g(); if coin():;  next(it); print(next(it))
it = iter([1, 2, 3]); list(itertools.islice(it, die())); print(next(it))
f = functools.partial(max, die()); print(f(1))
f = functools.partial(lambda a, b: a, die()); print(f(1))
f = functools.partial(randint, 0, 2); print(f())
f = randint; print(f(0, 2))
fs = [randint]; print(fs[0](0, 2))
def f(g):;  return g(0, 2); print(f(randint))
def f(g=randint):;  return g(0, 2); print(f())
print(sum(map(randint, [0], [2])))
print(sum(itertools.starmap(randint, [(0, 2)])))
print(sum(map(choice, [[0, 2]])))
a = [1, 2]; s = shuffle; s(a); print(a[0])
print(functools.reduce(lambda a, b: a + coin(), [1, 2]))
f = choice([min, max]); print(f(1, 2))
f = choice([lambda: 1, lambda: 2]); print(f())
n = 0; def u():;  global n;  n = 1; choice([u, lambda: 0])(); print(n)
def deco(f):;  return lambda: f() + coin(); @deco; def g():;  return 1; print(g())
class A:;  def __len__(s):;   return die(); print(len(A()))
class A:;  def __getitem__(s, k):;   return die(); print(A()[0])
class A:;  def __add__(s, k):;   return die(); print(A() + 1)
class A:;  def __radd__(s, k):;   return die(); print(sum([A()]))
class A:;  def __int__(s):;   return die(); print(int(A()))
class A:;  def __iter__(s):;   yield die(); print(sum(A()))
class A:;  def __bool__(s):;   return coin() == 1; print(1 if A() else 0)
class A:;  def __lt__(s, o):;   return coin() == 1; print(int(A() < A()))
class A:;  def __init__(s):;   s.v = 0;  def __iadd__(s, k):;   s.v += k;   return s; a = A(); a += die(); print(a.v)
class A:;  def __init__(s, v):;   s.v = v;  def __add__(s, k):;   return A(s.v + k); print((A(1) + die()).v)
class A:;  def __init__(s, v):;   s.v = v;  def __add__(s, k):;   return A(s.v + k); print((A(die()) + 1).v)
class A:;  def __init__(s):;   s.w = 0;  def win(s):;   s.w += 1; a = A(); b = A(); choice([a, b]).win(); print(a.w)
class A:;  w = 0; a = A(); setattr(a, 'w', die()); print(a.w)
class A:;  w = 0; a = A(); a.w = die(); print(getattr(a, 'w'))
class A:;  w = 0; a = A(); a.w = die(); b = copy.copy(a); print(b.w)
class A:;  w = 0;  def roll(s):;   return die(); b = copy.deepcopy(A()); print(b.roll())
class A:;  w = 0; a = A(); type(a).w = die(); print(A.w)
class A:;  w = 0; a = A(); a.__class__.w = die(); print(A.w)
class A:;  w = 0;  @classmethod;  def up(c):;   c.w += die(); A().up(); print(A.w)
class A:;  def roll(s):;   return die(); print(getattr(A(), 'roll')())
class A:;  def roll(s):;   return die(); print(A.roll(A()))
class A:;  def roll(s):;   return die(); print(sum(map(A.roll, [A()])))
class A:;  w = 0; a = A(); if coin():;  a.z = 1; print(int(hasattr(a, 'z')))
@dataclass; class A:;  v: list; x = []; a = A(x); a.v.append(die()); print(sum(x))
@dataclass; class A:;  v: list; a = A([]); a.v.append(die()); print(sum(a.v))
@dataclass; class A:;  v: list; a = A(v=[0]); a.v[0] = die(); print(sum(a.v))
@dataclass; class A:;  v: list = field(default_factory=list); a = A(); a.v.append(die()); print(sum(a.v))
@dataclass; class A:;  v: int = field(default_factory=lambda: die()); print(A().v)
@dataclass; class A:;  v: int;  def __post_init__(s):;   global g;   g = s.v; A(die()); print(g)
@dataclass; class P:;  def roll(s):;   return die(); @dataclass; class G:;  p: P; print(G(P()).p.roll())
P = namedtuple('P', 'a b'); print(P(1, die()).b)
P = namedtuple('P', 'a b'); p = P([], 0); p.a.append(die()); print(sum(p.a))
P = namedtuple('P', 'a b'); x = []; p = P(x, 0); p[0].append(die()); print(sum(x))
x = 0; def f():;  global x;  x = 1;  return 1; coin() and f(); print(x)
x = 0; def f():;  global x;  x = 1;  return 1; 0 < coin() < f(); print(x)
x = 0; def f():;  global x;  x = 1;  return 1; [coin()][:coin()] and f(); print(x)
x = 0; def f():;  global x;  x += 1;  return coin(); any(f() for _ in range(2)); print(x)
x = 0; def f(v):;  global x;  x += 1; list(map(f, range(die()))); print(x)
x = 0; def f(v):;  global x;  x += 1; a = [1]; if coin():;  a.pop(); list(map(f, a)); print(x)
a = [1]; if coin():;  a.pop(); print(1 if a else 0)
a = [1]; if coin():;  a.pop(); b = a or [1, 2]; print(len(b))
a = [1, 2, 3]; print(len(a[:die()]))
a = [1, 2, 3]; print(len(a * die()))
a = [die(), die()]; print(len(set(a)))
a = [die(), die()]; print(len({*a}))
a = [1] * die(); print(len([*a]))
a = [die(), die()]; print(len(list(filter(None, a))))
a = [die(), die()]; print(len(dict.fromkeys(a)))
a = [die(), die()]; print(len(list(itertools.groupby(a))))
a = {die(): 1}; print(sum(a))
a = {}; a[die()] = 1; print(sum(a))
a = {0: 1}; a[die()] = 1; print(len(a))
a = {k: 0 for k in range(2)}; a[die()] = 1; print(len(a))
a = [0, 1]; a[-1] = die(); print(a[1])
a = [0, 1]; a[1] = die(); print(a[-1])
a = [0, die()]; a.reverse(); print(a[0])
a = [0, die()]; a.pop(0); print(a[0])
a = [0, die()]; a.insert(0, 5); print(a[2])
a = [0, die()]; del a[0]; print(a[0])
a = [1, die()]; a.sort(); print(a[0])
a = [0, die()]; print(a[1:][0])
a = [0, die()]; print(a[::-1][0])
a = [0, die()]; a *= 2; print(a[3])
a = [0, 0]; a[0x1] = die(); print(a[1])
a = {1: 0}; a[True] = die(); print(a[1])
a = (0, die()); x, y = reversed(a); print(x)
a = {'x': 0, 'y': die()}; x, y = a.values(); print(y)
a = {1: die(), 0: 0}; x, y = a.values(); print(x)
s = 'ab' * die(); print(len(s))
s = ''; s += 'a' * die(); print(len(s))
s = f'{die() * 5}'; print(len(s))
s = '%d' % (die() * 5,); print(len(s))
a = [die() * 5]; print(len(str(a)))
a = [die() * 5]; print(len('%s' % a))
x = 0; x, y = 1, (z := die()); print(z)
x = [2, 0]; heapq.heappush(x, die()); print(x[0])
x = [0, 2]; bisect.insort(x, die()); print(x[1])
x = [2, 0]; if coin():;  x.sort(); print(x[0])
x = deque([2, 0]); x.rotate(coin()); print(x[0])
x = y = [2]; x *= die(); print(len(y))
x = y = {2}; x -= {die()}; print(len(y))
x = y = {2}; x.intersection_update([die()]); print(len(y))
x = [2, 0]; x[:coin()] = []; print(len(x))
x = [2, 0]; del x[:coin()]; print(len(x))
x = []; add = x.append; add(die()); print(x[0])
x = []; list.append(x, die()); print(x[0])
x = []; x.extend([1] * die()); print(len(x))
x = defaultdict(int); x[0], x[coin()]; print(len(x))
x = {0: 1}; x.pop(coin(), 0); print(len(x))
x = [0, 0]; w = 0; for i, v in enumerate(x):;  w += v;  x[1] = die(); print(w)
"""
FIXED = """
def fact(n):;  return 1 if n < 2 else n * fact(n - 1); x = die(); print(fact(3))
def n():;  k = 5;  return k; x = 0; if coin():;  x = n(); print(n())
def pct(x):;  return 100 * x; a = pct(die()); print(pct(3))
full = [1, 2, 3]; deck = full[:]; shuffle(deck); if coin():;  deck.pop(); print(len(full) + full[0])
full = [1, 2, 3]; deck = list(full); shuffle(deck); print(len(deck))
full = [1, 2, 3]; deck = full.copy(); shuffle(deck); deck.pop(); print(len(deck))
deck = [1, 2, 3]; shuffle(deck); hand = deck[:2]; print(len(hand))
deck = [1, 2, 3]; shuffle(deck); deck.sort(); print(len(deck))
r = []; for i in range(2):;  r.append(die()); print(len(r))
r = []; for i in range(2):;  r += [die()]; print(len(r))
r = []; for i in range(2):;  r.extend([die(), 1]); print(len(r))
r = [die() for i in range(2)]; print(len(r))
r = [die() for i in range(2)]; print(len(sorted(r)))
r = [die() for i in range(2)]; print(len(r + r))
r = [die() for i in range(2)]; print(len([x + 1 for x in r]))
c = {0: 0, 1: 0}; c[coin()] += 1; print(len(c))
c = {k: 0 for k in range(2)}; k = coin(); c[k] = c[k] + 1; print(len(c))
c = dict.fromkeys(range(2), 0); c[coin()] += 1; print(len(c))
c = {'n': 5, 'w': 0}; c['w'] += coin(); print(c['n'])
c = {'n': 5, 'w': 0}; if coin():;  c['w'] = 1; print(c['n'])
def f():;  return 5, die(); n, w = f(); print(n)
def f():;  return {'n': 5, 'w': die()}; print(f()['n'])
total = sum([1, 2]); left = total; left -= die(); print(total)
p = math.comb(4, 2); q = p; q += die(); print(p)
@dataclass; class S:;  n: int;  w: int; s = S(5, die()); print(s.n)
@dataclass; class S:;  n: int = 5;  w: int = 0; s = S(); s.w += die(); print(s.n)
class S:;  def __init__(s):;   s.v = [1, 2];  def __len__(s):;   return len(s.v); s = S(); shuffle(s.v); print(len(s))
n = 5; for i in range(2):;  if coin():;   break; print(n)
w = [1, 2]; x = choices([0, 1], w)[0]; print(sum(w))
w = [1, 2]; x = w[coin()]; x += 1; print(sum(w))
w = [[1], [2]]; x = w[coin()] + [1]; x.append(1); print(len(w[0]))
w = [1, 2]; x = max(w) + die(); print(max(w))
w = {'a': 1}; x = w.get('b', die()); print(w['a'])
w = defaultdict(int, a=1); x = w[die()]; print(w['a'])
"""
# With such a class, every argument of every print is worked out.
BUSY = "class Die:;  def __int__(s):;   return die();  def __str__(s):;   return 'a' * coin(); x = int(Die()); "


def script(case):
    return PREAMBLE + case.replace("; ", "\n") + "\n"


def solved(folder, case):
    (folder / "script.py").write_text(script(case))
    words = [PROGRAM, "solve", "script.py:__main__", "--of", "printed"]
    return subprocess.run(words, cwd=folder, capture_output=True, text=True, check=True)


def printed(folder, case):
    return [Fraction(mean) for mean in solved(folder, case).stdout.strip("(,)\n").split(", ") if mean]


@pytest.mark.parametrize("case", DRAWN.strip().splitlines())
def test_a_number_that_varies_is_given(tmp_path, case):
    (law,) = printed_laws(script(case)).values()
    assert len(law) > 1
    assert printed(tmp_path, case) == [sum(number * chance for number, chance in law.items())]


@pytest.mark.parametrize("case", FIXED.strip().splitlines())
def test_a_fixed_number_is_passed_over(tmp_path, case):
    (law,) = printed_laws(script(case)).values()
    assert len(law) == 1
    assert printed(tmp_path, case) == []


@pytest.mark.parametrize(
    "case",
    [
        "print(x, 3 * x)",
        "print(Die(), x, *[], 3 * x, sep=' ')",
        "print(f'{x} of {3 * x:.1f}')",
        "print('%d of %d' % (x, 3 * x))",
        "print('{}'.format(x) + str(3 * x))",
        "text = f'{x} of {3 * x}'; print(text)",
    ],
)
def test_prints_beside_a_special_method_that_draws(tmp_path, case):
    assert printed(tmp_path, BUSY + case) == [1, 3]


@pytest.mark.parametrize("text", ["'{0[a]}'.format(d)", "'{e[a]}'.format(e=d)", "'{a}'.format(**d)", "'%(a)d' % d"])
def test_a_number_that_only_a_format_names_is_said_to_be_left_out(tmp_path, text):
    done = solved(tmp_path, f"d = dict(a=die()); print({text}, 3 * d['a'])")
    assert done.stdout == "(3,)\n"
    assert "looks up for itself is left out" in done.stderr
