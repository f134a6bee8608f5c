"""A cut must not change a mean.

Each loop here makes three passes, and is named by --trials. What it prints is linear in its counters, or else it
must not be cut, so CPython can say what is right by playing all three passes with every sequence of draws.
"""

import json
import os
import random
import subprocess
import textwrap
from fractions import Fraction
from pathlib import Path

import oracle
import pytest

PROGRAM = Path(os.environ.get("MONTMORT", Path(__file__).resolve().parents[2] / "build" / "montmort")).resolve()
HEAD = """from collections import Counter, defaultdict
from random import choice, choices, randint, random, randrange, shuffle
N = 3
wins = 0
"""
LOOP = "for i in range(N):"

# What comes before the loop, its body, and what is printed.
SOUND = {
    "a counter": ("", "wins += randint(0, 2)", "wins"),
    "a counter that starts elsewhere": ("wins = 7", "wins = wins - randint(0, 2)", "3 * wins - 1"),
    "a counter on the right": ("", "wins = randint(0, 2) + wins", "wins / N"),
    "continue": ("", "if random() < 1/3: continue\nwins += 2", "N - wins"),
    "scratch with a first value": ("roll = 0", "roll = randint(1, 3)\nwins += roll * roll", "wins"),
    "reset at the end": ("pot = 1", "pot += randint(0, 1)\nwins += pot * pot\npot = 1", "wins"),
    "a global counter": ("def go():\n    global wins\n    wins += randint(0, 1)", "go()", "wins"),
    "a list of counters": ("t = [0, 5, 0]\nu = t", "t[randrange(2)] += 2", "u[1] + 10 * t[0] + 100 * t[2]"),
    "a long list of counters": ("t = [0] * 40", "t[choice([3, 3, 39])] += 1", "t[3] + 7 * t[39] + 9 * t[5]"),
    "a dict beside a constant": (
        "s = {'sides': 3, 'sum': 0}",
        "s['sum'] += randint(1, s['sides'])",
        "s['sum'] * s['sides']",
    ),
    "a Counter": ("c = Counter()", "c[randint(1, 3)] += 2", "c[2] + c[9]"),
    "a Counter's update": ("c = Counter('aa')", "c.update([choice('ab')])", "c['a']"),
    "a defaultdict": ("c = defaultdict(int)", "c[choice('aab')] += 1", "c['a']"),
    "get": ("c = {}", "k = randint(1, 2)\nc[k] = c.get(k, 0) + k", "c.get(2, 0)"),
    "a test for the key": ("c = {}", "k = randint(1, 2)\nif k not in c:\n    c[k] = 0\nc[k] += 1", "c.get(1, 0)"),
    "results": ("r = []", "r.append(randint(1, 3))", "sum(r) / len(r) + r.count(3)"),
    "some results": ("r = []", "x = randint(1, 3)\nif x > 1: r.append(x)", "sum(r) + 10 * len(r)"),
    "results, filtered": (
        "r = []\nk = 1",
        "r += [randint(1, 3)]",
        "len([x for x in r if x > k]) + sum(x * x for x in r)",
    ),
    "results, counted": ("r = []", "r.append(choice('abb'))", "Counter(r)['b']"),
    "results at the index": ("r = [1] * N", "if randint(0, 1): r[i] = 5", "sum(r)"),
    "a log of running means": ("log = []", "wins += randint(0, 1)\nlog.append(wins / (i + 1))", "wins"),
    "a line of progress": ("", "wins += randint(0, 1)\nif i % 2 == 0: print(i, wins)", "wins"),
    "the last index": ("", "wins += randint(0, 1)", "wins / (i + 1)"),
    "a shuffled deck": ("deck = [1, 2, 4]", "shuffle(deck)\nwins += deck[0] * deck[1]", "wins"),
    "a deck shuffled beforehand": ("deck = [1, 2, 4]\nshuffle(deck)", "shuffle(deck)\nwins += deck[0]", "wins"),
    "a card put back": ("deck = [1, 2, 4]", "shuffle(deck)\nc = deck.pop()\nwins += c\ndeck.append(c)", "wins"),
    "a copy of the deck": ("full = [1, 2, 4]", "deck = full[:]\nshuffle(deck)\nwins += deck.pop()", "wins"),
    "a cleared hand": ("hand = []", "hand.clear()\nhand.append(randint(1, 3))\nwins += sum(hand) ** 2", "wins"),
    "a draw before the loop": ("p = choice([1/4, 1/2])", "wins += random() < p", "wins * p"),
    "an idle record": ("best = 0", "x = randint(1, 3)\nbest = max(best, x)\nwins += x", "wins"),
    "a closure": (
        "def make():\n    n = 0\n    def add(x):\n        nonlocal n\n        n += x\n"
        "    return add, lambda: n\nadd, total = make()",
        "add(randint(0, 2))",
        "total()",
    ),
    "attributes": (
        "class P:\n    games = 0\n    won = 0\n    def play(self):\n        P.games += 1\n"
        "        self.roll = randint(1, 3)\n"
        "        self.won += self.roll > 1\np = P()",
        "p.play()",
        "p.won + 10 * P.games",
    ),
}

# The same, with a word that the reason must have.
UNSOUND = {
    "a deck that is not reset": ("deck = [1, 2, 4]\nshuffle(deck)", "wins += deck.pop() * len(deck)", "wins", "`deck`"),
    "a deck that shrinks": ("deck = [1, 2, 4]", "shuffle(deck)\nwins += deck.pop() * len(deck)", "wins", "`deck`"),
    "a deck read before its shuffle": ("deck = [1, 2, 4]", "wins += deck[0]\nshuffle(deck)", "wins", "`deck`"),
    "a deck shuffled now and then": (
        "deck = [1, 4]",
        "if randint(0, 1): shuffle(deck)\nwins += deck[0]",
        "wins",
        "`deck`",
    ),
    "a card that is changed": ("deck = [1, 2, 4]", "shuffle(deck)\nwins += deck[0]\ndeck[0] = 0", "wins", "`deck`"),
    "a card changed by a helper": (
        "deck = [1, 2, 4]\ndef mark(d): d[0] = 0",
        "shuffle(deck)\nwins += deck[0]\nmark(deck)",
        "wins",
        "`deck`",
    ),
    "a card changed by an alias": (
        "deck = [1, 2, 4]\nd = deck",
        "shuffle(deck)\nwins += deck[0]\nd[0] = 0",
        "wins",
        "carries",
    ),
    "an urn that grows": ("urn = [0, 1]", "x = choice(urn)\nurn.append(x * 3)\nwins += x", "wins", "`urn`"),
    "a running maximum": ("best = 0", "best = max(best, randint(1, 3))", "best", "`best`"),
    "a tested maximum": ("best = 0", "x = randint(1, 3)\nif x > best:\n    best = x\n    wins += 1", "wins", "`best`"),
    "the last draw": ("last = 0", "x = randint(0, 1)\nwins += x == last == 1\nlast = x", "wins", "`last`"),
    "the last draw, only added": ("last = 0", "x = randint(0, 1)\nwins += last\nlast = x", "wins", "`last`"),
    "the last draw, in a list": (
        "last = 0",
        "t = [last]\nlast = randint(0, 1)\nif last: randint(0, 1)\nwins += t[0]",
        "wins",
        "`last`",
    ),
    "a first pass that differs": (
        "seen = None",
        "if seen is None: wins += 5\nseen = randint(0, 1)\nwins += seen",
        "wins",
        "`seen`",
    ),
    "a counter that feeds itself": ("wins = 1", "t = (wins,)\nif randint(0, 1): wins += t[0]", "wins", "`wins`"),
    "a counter that feeds another": ("s = 0", "s += randint(0, 1)\nwins += s", "wins", "carries"),
    "a counter that is scaled": ("wins = 1", "wins *= randint(1, 2)", "wins", "`wins`"),
    "a counter that is reset": ("", "wins = wins + 1 if randint(0, 1) else 0", "wins", "`wins`"),
    "a counter that is floored": ("", "wins = max(0, wins + choice([-1, 1]))", "wins", "`wins`"),
    "a counter that is tested": ("", "if wins < 1: wins += randint(0, 1)", "wins", "`wins`"),
    "turns that alternate": ("a, b = [1], [3]", "wins += randint(0, a[0])\na, b = b, a", "wins", "carries"),
    "a walk's distance": ("", "wins += choice([-1, 1])", "abs(wins)", "counter"),
    "a walk's square": ("", "wins += choice([-1, 1])", "wins * wins", "counter"),
    "a walk on another scale": ("", "wins += choice([-1, 1])", "abs(wins / 30)", "counter"),
    "a counter that is compared": ("", "wins += randint(0, 1)", "int(wins > 1)", "counter"),
    "a counter's remainder": ("", "wins += randint(0, 1)", "wins % 2", "counter"),
    "a counter's reciprocal": ("wins = 1", "wins += randint(0, 1)", "1 / wins", "counter"),
    "a ratio's error, scaled back": ("", "wins += choice([-1, 1])", "abs(wins / N) * N", "counter"),
    "a ratio scaled back, then its error": ("", "wins += randint(0, 1)", "(wins / N * N - 3 / 2) ** 2", "counter"),
    "a divisor that does not grow": ("", "wins += choice([-1, 1])", "wins / (wins + 1 / 2)", "counter"),
    "a ratio at its jump": ("", "wins += randint(0, 1)", "int(wins / N >= 1/2)", "counter"),
    "a ratio rounded at a tie": ("", "wins += randint(0, 1)", "round(wins / N)", "counter"),
    "the last pass's draw": ("", "x = randint(1, 3)\nwins += x", "wins * x", "`x`"),
    "the index": ("", "wins += randint(0, i)", "wins", "index"),
    "the index, only added": ("", "wins += i * randint(0, 1)", "wins", "index"),
    "the result before": ("r = [1] * N", "r[i] = r[i - 1] + randint(0, 1)", "sum(r)", "index"),
    "results that are read back": ("r = [0]", "r.append(r[-1] + randint(0, 1))", "sum(r)", "`r`"),
    "results whose length is read": ("r = []", "r.append(randint(0, len(r)))", "sum(r)", "`r`"),
    "the greatest result": ("r = []", "r.append(randint(1, 3))", "max(r)", "`r`"),
    "the median result": ("r = []", "r.append(randint(1, 3))", "sorted(r)[1]", "`r`"),
    "results by another name": ("r = []\ns = r", "r.append(randint(1, 3))", "s[0] * s[-1]", "`r`"),
    "distinct results": ("seen = set()", "seen.add(randint(1, 3))", "len(seen)", "`seen`"),
    "a key that is tested": (
        "c = {}",
        "k = randint(1, 2)\nif k in c:\n    c[k] += 1\nelse:\n    c[k] = 0",
        "c.get(1, 0)",
        "`c`",
    ),
    "a count that is read": ("c = Counter()", "k = randint(1, 2)\nc[k] += 1\nwins += c[k]", "wins", "`wins`"),
    "an iterator": ("it = iter([1, 2, 5])", "wins += randint(0, next(it))", "wins", "`it`"),
    "a generator": ("def g():\n    yield from (1, 2, 5)\nit = g()", "wins += randint(0, next(it))", "wins", "`it`"),
    "a mutable default": ("def f(m=[]):\n    m.append(1)\n    return randint(0, len(m))", "wins += f()", "wins", "`f`"),
    "a global in a callback": (
        "k = 0\ndef f():\n    global k\n    k += 1\n    return randint(0, k)\nfs = [f]",
        "wins += fs[0]()",
        "wins",
        "`k`",
    ),
    "an attribute that is not reset": (
        "class P:\n    luck = 1\np = P()",
        "wins += randint(0, p.luck)\np.luck = randint(1, 2)",
        "wins",
        "`p.luck`",
    ),
}


def compare_with_python(folder, source, printed):
    """Checks the mean of what is printed, and gives the whole answer."""
    script = folder / "script.py"
    script.write_text(f"{source}\nanswer = {printed}\nprint(answer)\n")
    done = subprocess.run(
        [PROGRAM, "solve", script, "--trials", "N", "--of", "E(answer)", "--json"],
        capture_output=True,
        text=True,
        timeout=60,
    )
    played = folder / f"played{len(list(folder.iterdir()))}.py"  # the oracle compiles each path once
    played.write_text(f"def print(*words): pass\n{source}\ndef entry():\n    return {printed}\n")
    meaning = oracle.meaning(played, "entry")
    if meaning.exceptions:
        return None
    assert done.returncode == 0, source + done.stdout
    answer = json.loads(done.stdout)
    mean = sum(score * mass for score, mass in meaning.scores["result"].items())
    assert Fraction(answer["quantities"]["E(answer)"]) == mean, script.read_text()
    return answer


def with_loop(before, body, loop=LOOP):
    return f"{HEAD}{before}\n{loop}\n{textwrap.indent(body, '    ')}\n"


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_loop_is_cut(tmp_path, name):
    before, body, printed = SOUND[name]
    answer = compare_with_python(tmp_path, with_loop(before, body), printed)
    assert answer.get("cut_loops"), answer


@pytest.mark.parametrize("name", UNSOUND)
def test_a_near_miss_is_not_cut(tmp_path, name):
    before, body, printed, word = UNSOUND[name]
    answer = compare_with_python(tmp_path, with_loop(before, body), printed)
    assert "cut_loops" not in answer
    assert word in " ".join(answer["notes"] + answer["warnings"])


@pytest.mark.parametrize(
    "source",
    [
        "i = 0\nwhile i < N:\n    wins += randint(0, 2)\n    i += 1\nwins += 10 * i",
        "i = 1\nwhile i <= N:\n    i = i + 1\n    wins += randint(0, 2)\nwins += 10 * i",
        "i = N\nwhile i:\n    wins += randint(0, 2)\n    i -= 1\nwins += 10 * i",
        "for i in range(2, 2 * N + 1, 2):\n    wins += randint(0, 2)\nelse:\n    wins += 10 * i",
        "wins = sum(randint(0, 2) for _ in range(N))",
        "wins = sum(choices([1, 5], [2, 1], k=N))",
        "r = [randint(1, 3) for _ in range(N)]\nfor x in r:\n    if x > 1:\n        wins += x",
        "def f(n, top):\n    return sum([randint(1, top) for _ in range(n)]) / n\n"
        "wins = f(N, 2) + 10 * f(N, 3) - f(N, 2)",
        "a = choices([0, 1], k=N)\nb = [randint(0, 1) for _ in range(N)]\nwins = sum(x > y for x, y in zip(a, b))",
        "for top in (2, 3):\n    for i in range(N):\n        wins += randint(1, top)",
        "d = [1, 4]\nfor i in range(N):\n    shuffle(d)\n    wins += d[0]\n"
        "for i in range(N):\n    shuffle(d)\n    wins -= d[1] ** 2",
    ],
)
def test_other_forms_of_loop_are_cut(tmp_path, source):
    assert compare_with_python(tmp_path, HEAD + source, "wins").get("cut_loops")


PLAYERS = "class P:\n    def __init__(self): self.score = 0\nps = [P(), P()]\nls = [[0], [1]]\n"
PAIRS = "r = [[randint(0, 1), randint(0, 1)] for _ in range(N)]\n"


@pytest.mark.parametrize(
    ("source", "is_cut"),
    [
        ("r = [choice(ps) for _ in range(N)]\nfor p in r:\n    p.score += 1\nwins = ps[0].score", True),
        ("r = choices(ls, k=N)\nfor p in r:\n    p[0] += 2\nwins = ls[1][0]", True),
        ("r = choices(ls, k=N)\nfor p in r:\n    p[0] += 1\n    wins += p[0]", False),
        ("r = choices(ls, k=N)\nfor p in r:\n    wins += len(p)\n    p.append(0)", False),
        ("r = choices(ps, k=N)\nps[0].log = ps[1].log = [0]\nfor p in r:\n    p.log[0] += 1\nwins = p.log[0]", False),
        ("r = choices(ls, k=N)\nfor k in range(2):\n    for p in r:\n        wins += p[0]\n    ls[0][0] = 5", True),
        ("r = choices(ls, k=N)\nwins = r.count([0])\nls[1][0] = 0\nwins += r.count([0])", False),
        (
            "r = []\nfor i in range(N):\n    shuffle(ps)\n    r.append(ps[:1])\nfor h in r:\n    h[0].score += 1\n"
            "wins = choice(ps).score",
            None,
        ),
        (
            "r = []\nh = []\nfor i in range(N):\n    h.append(randint(0, 2))\n    r.append(h)\n    h = []\n"
            "wins = sum(p[0] for p in r) + len(h)",
            True,
        ),
        (PAIRS + "for k in range(2):\n    for p in r:\n        wins += p.pop() * len(p)", True),
        (PAIRS + "wins = r.count([0, 1])\nfor p in r:\n    p.sort()\nwins += 10 * r.count([0, 1])", True),
        (PAIRS + "some = [p for p in r if p[1]]\nfor p in some:\n    p[0] = 7\nwins = sum(p[0] for p in r)", True),
    ],
)
def test_results_may_hold_objects_that_change(tmp_path, source, is_cut):
    answer = compare_with_python(tmp_path, HEAD + PLAYERS + source, "wins")
    assert is_cut in (None, "cut_loops" in answer)


COINS = "r = [randint(0, 1) for _ in range(N)]\n"
SHUFFLING = "deck = [1, 2, 4]\nsame = deck\nfor i in range(N):\n    shuffle(deck)\n    wins += deck[0]\n"
STORING = "for i in range(N):\n    r.append(randint(0, 1))\n"
COUNTING = "for i in range(N):\n    c[randint(0, 1)] += 1\n"


@pytest.mark.parametrize(
    "source",
    [
        SHUFFLING + "same.append(1)\nwins += len(deck) + (same is deck)",
        SHUFFLING + "shuffle(deck)\nshuffle(same)\nwins += same[0] == deck[0]",
        "class G:\n    def __init__(self): self.__d = [1, 2, 4]\n    def go(self):\n        shuffle(self.__d)\n"
        "        x, self.__d[0] = self.__d[0], 0\n        return x\ng = G()\nfor i in range(N):\n    wins += g.go()",
        PLAYERS + "g = P()\ng.d = [1, 4]\nfor i in range(N):\n    shuffle(g.d)\n    wins += g.d[0]\n"
        "    getattr(g, 'd')[0] = 0",
        "d = [1, 4]\nfor i in range(N):\n    shuffle(d)\n    wins += d[0]\n    [0 for d[0] in [9]]",
        "def f():\n    global i\n    i = 7\nfor i in range(N):\n    wins += randint(0, 1)\n    f()\nwins += i",
        "x = y = [1]\nfor i in range(N):\n    wins += randint(0, 1)\n    x = [1]\ny.append(1)\nwins += len(x)",
        "x = y = []\nfor i in range(N):\n    x.append(randint(0, 1))\n    wins += x[0]\n    x = []\nwins += len(y)",
        "x = [[0], [0]]\ny = x[0]\nfor i in range(N):\n    wins += randint(0, 1)\n    x.reverse()\ny[0] = 5\n"
        "wins += x[0][0]",
        SHUFFLING + "    deck = deck[:]\nsame.append(1)\nwins += len(deck)",
        SHUFFLING + "    deck = [deck.pop()] + deck\nwins += len(same)",
        "r = []\nadd = r.append\nfor i in range(N):\n    add(randint(0, 1))\nwins = sum(r)",
        "r = []\nadd = r.append\n" + STORING + "add(5)\nwins = sum(r)",
        "r = []\nahead = enumerate(r)\n" + STORING + "wins = len(list(ahead))",
        "r = []\nahead = map(abs, r)\n" + STORING + "wins = sum(ahead)",
        "c = Counter()\nget = c.get\n" + COUNTING + "wins = get(1, 0)",
        "c = Counter()\nkeys = c.keys()\n" + COUNTING + "wins = int(1 in keys)",
        "c = defaultdict(int)\n" + COUNTING + "keys = c.keys()\nc[5]\nwins = int(5 in keys)",
        "c = defaultdict(int)\n" + COUNTING + "    c[7]\nwins = int(7 in c)",
        PLAYERS + "for i in range(N):\n    wins += hasattr(ps[0], 'x')\n    ps[0].x = randint(0, 1)",
        PLAYERS + "for i in range(N):\n    if randint(0, 1): ps[0].x = 1\nwins = int(hasattr(ps[0], 'x'))",
        COINS + "z = zip(r, r)\nwins = sum(x for x, y in z) + sum(y for x, y in z)",
        "from random import choices as picks\nr = picks([0, 1], k=N)\nwins = sum(r + [1])",
        COINS + "z = zip(r, r)\nwins = len(list(z)) + len(list(z))",
        COINS + "fs = [(lambda: x) for x in r]\nwins = sum(f() * y for f, y in zip(fs, r))",
    ],
)
def test_a_cut_is_not_seen_through_another_name(tmp_path, source):
    assert compare_with_python(tmp_path, HEAD + source, "wins")


@pytest.mark.parametrize(
    ("key", "printed"),
    [
        ("randint(1, 2)", "max(c)"),
        ("randint(1, 2)", "sum(list(c.values())[:1])"),
        ("choice([0, 1, 1, 2, 2, 2])", "max(c) + min(c)"),
    ],
)
def test_symmetry_does_not_hide_which_keys_came(tmp_path, key, printed):
    assert compare_with_python(tmp_path, with_loop("c = Counter()", f"c[{key}] += 1"), printed)


BUSY = "class B:\n    def __lt__(self, other):\n        global wins\n        wins += 1\n        return True\n"


@pytest.mark.parametrize(
    ("before", "body", "printed"),
    [
        (PLAYERS, "wins += randint(0, 1)\nlast = P()", "wins + isinstance(last, P)"),
        (PLAYERS + "last = 0", "wins += isinstance(last, P)\nlast = choice([P(), 0])", "wins"),
        (BUSY + "last = 0", "last < 1\nlast = choice([B(), 0])", "wins"),
    ],
)
def test_what_a_pass_leaves_need_not_be_a_number(tmp_path, before, body, printed):
    assert compare_with_python(tmp_path, with_loop(before, body), printed)


SETUP = """
a = 0
b = 1
t = [0, 0]
u = t
d = {'p': 0, 'q': 2}
c = Counter()
r = []
deck = [1, 3]
def bump(x):
    global a
    a += x
"""
STEPS = (
    """
wins += x | wins += a | wins -= b | wins += t[x] | wins += d['q'] * x | wins += deck[0]
wins += len(r) | wins += c[1] | wins += i
a += x | a = x | a = 0 | bump(x) | a, b = b, a | b = 1 | b = max(b, 2 * x) | b += x | b *= 1 + x | b = wins
t[x] += 1 | u[0] = x | t[0] = 0 | t = [0, 0] | t = t[:] | t.reverse() | u = t
d['p'] += x | d['q'] = 2 - x | d['q'] = 2
c[x] += 1 | c[x] = 1 | r.append(x) | r.append(a) | r.clear() | r = [] | r += [x, 2]
deck.sort() | deck.reverse() | deck[0] = 1
""".replace("\n", "|")
    .strip("|")
    .split("|")
)
TESTS = ["x", "not x", "a", "b > 1", "t[0]", "r", "wins > 0", "1 in c"]
RESULTS = [
    "wins",
    "a",
    "b",
    "t[0]",
    "u[0]",
    "u[1]",
    "d['p']",
    "d['q']",
    "c[1]",
    "sum(r)",
    "len(r)",
    "deck[0]",
    "abs(a - 1)",
]


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONTMORT_TRIAL_SEEDS", "4"))))
def test_random_loops_keep_their_means(tmp_path, seed):
    chance = random.Random(seed)
    cut = 0
    for _ in range(40):
        steps = [chance.choice(STEPS).strip() for _ in range(chance.randint(1, 4))]
        steps = [f"if {chance.choice(TESTS)}: {step}" if chance.random() < 0.25 else step for step in steps]
        if chance.random() < 0.3:
            steps.insert(chance.randint(0, len(steps)), "shuffle(deck)")
        printed = " + ".join(f"{7**k} * {chance.choice(RESULTS)}" for k in range(chance.randint(0, 2))) or "0"
        source = with_loop(SETUP, "\n".join(["x = randint(0, 1)", *steps]))
        cut += "cut_loops" in (compare_with_python(tmp_path, source, printed + " + wins") or {})
    assert 5 < cut < 40
