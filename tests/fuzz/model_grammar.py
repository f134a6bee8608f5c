"""Random models over the Python subset.

Each model uses a few variables and a random share of the templates. With all of them at once, some line would nearly
always read a list's order or a tally's value, and the reductions would never be tried.
"""

import dataclasses
import re
import textwrap

IMPORTS = """\
import heapq, math
from bisect import insort
from collections import Counter, defaultdict, deque, namedtuple
from copy import deepcopy
from dataclasses import dataclass
from enum import Enum
from functools import reduce
from itertools import accumulate, combinations, groupby, islice, takewhile
from random import choice, choices, getrandbits, randint, random, randrange, sample, shuffle, uniform
from montmort import maximize, minimize, observe
"""

# A definition is written only if the model names it.
DEFINITIONS = {
    "np": "import numpy as np",
    "rng": """
        from numpy.random import default_rng
        rng = default_rng(1)""",
    "statistics": "import statistics",
    "Box": """
        class Box:
            def __init__(self, n, items):
                self.n, self.items, self.calls = n, items, 0
            def bump(self, by):
                self.calls += 1
                self.n += by
                return self
            def roll(self):
                self.items.append(randint(0, 2))
                return self.items[-1]
            @property
            def size(self):
                return self.n + len(self.items)
            def __lt__(self, other):
                return self.n < other.n
            def __iter__(self):
                return iter(self.items)""",
    "Crate": """
        class Crate(Box):
            def bump(self, by):
                return super().bump(by * randint(0, 1))""",
    "Card": """
        @dataclass(frozen=True, order=True)
        class Card:
            rank: int
            suit: str""",
    "Pair": 'Pair = namedtuple("Pair", "low high")',
    "Move": """
        class Move(Enum):
            ROCK, PAPER, SCISSORS = 0, 1, 2""",
    "SHARED": "SHARED = [1, 0, 2]",
    "note": """
        NOTED = 0
        def note(by):
            global NOTED
            NOTED = (NOTED + by) % 5
            return NOTED""",
    "roller": """
        def roller(last):
            while True:
                last = (last + randint(0, 1)) % 3
                yield last""",
    "feeder": """
        def feeder(items):
            yield from items
            yield randint(0, 1)""",
    "adder": """
        def adder(held):
            def add(by):
                nonlocal held
                held += by
                return held
            return add""",
    "reroll": """
        def reroll(low):
            die = randint(1, 3)
            return die if die > low else randint(1, 3)""",
    "explode": """
        def explode(depth):
            return 1 + explode(depth - 1) if depth > 0 and random() < 1/3 else 0""",
    "family": """
        def family(depth):
            return 1 + sum(family(depth - 1) for _ in range(randint(0, 2))) if depth > 0 else 1""",
    "top_two": """
        def top_two(items):
            items = list(items)
            shuffle(items)
            return sum(items[:2])""",
    "push": """
        def push(items, most=4):
            if len(items) < most:
                items.append(randint(0, 1))
            return len(items)""",
}


def options(text):
    """Templates are parted by ` | ` or by lines. Within one, a backquote ends a line."""
    return [item.strip().replace("`", "\n") for line in text.strip().splitlines() for item in line.split(" | ")]


# The ways to start each variable, and what keeps it bounded in a model that loops.
VARIABLES = {
    "a": ("0 | <K> | <D>", "a %= 3"),
    "b": ("1 | <K> | <D>", "b = min(abs(b), 2)"),
    "t": ("0 | <K>", ""),
    "u": ("random() | uniform(0, 2) - 1/2", None),
    "xs": ("[] | [<K>, <K>] | [0, 1, 1, 2] | [<D> for _ in range(3)] | choices(range(3), k=4)", "del xs[2:]"),
    "ys": ("xs | xs[:] | [] | [<K>] * 2 | [randint(1, 7) for _ in range(3)] | SHARED", "ys[:] = ys[-1:]"),
    "deck": ("[0, 0, 1, 2]`shuffle(deck) | list(range(4))`shuffle(deck) | sample([1, 1, 2, 3, 5], 3)", None),
    "cards": ('[Card(r, k) for r in (1, 2) for k in "HS"]`shuffle(cards)', None),
    "stock": (
        "[0, 0, 1, 2]`shuffle(stock) | [-1, 1] * 2`shuffle(stock)",
        "if not stock:`    stock += [0, 1]`    shuffle(stock)",
    ),
    "arr": ("np.arange(3) | np.array([<D>, <K>, <D>]) | rng.integers(3, size=2) | np.array(xs, int)", None),
    "grid": ("[[0, 0], [0, 0]] | [[0, 1]] * 2 | [xs, ys] | [xs, xs[:]]", None),
    "days": ("[] | [randint(1, 7) for _ in range(3)] | [randrange(8), randrange(8)] | choices(range(7), k=3)", None),
    "flips": ("choices([0, 1], k=7) | [randint(0, 1) for _ in range(8)] | [random() < <P> for _ in range(7)]", None),
    "log": ("[0, 1]", ""),
    "s": ("set() | {<K>} | {<D>, <D>}", "s &= {0, 1}"),
    "d": ("{0: 0, 1: 0, 2: 0} | defaultdict(int) | {<D>: 1}", None),
    "cnt": ("Counter() | Counter([0, 1, 1]) | Counter(<D> for _ in range(3))", None),
    "w": ('"" | "HT" | "".join(choices("HT", k=4))', "w = w[-2:]"),
    "p": ("(0, 1) | (<D>, <D>) | Pair(0, <D>)", "p = (p[0] % 2, p[-1] % 2)"),
    "q": ("deque([0, 1]) | deque(maxlen=2)", "q = deque(q, 2)"),
    "o": ("Box(0, []) | Box(<D>, xs) | Crate(1, [2])", "o.n %= 2`o.calls = 0`del o.items[1:]"),
    "o2": ("o | Box(1, o.items) | Crate(0, [])", "o2.n %= 2`o2.calls = 0`del o2.items[1:]"),
    "move": ("Move.ROCK | choice(list(Move))", ""),
    "g": ("roller(<K>) | feeder(xs) | (<D> for _ in range(3)) | iter(xs) | map(abs, ys)", None),
    "f": ("adder(<K>) | lambda by: by + a | lambda by, k=<D>: by * k", None),
}

RULES = {
    "K": "0 | 1 | 1 | 2 | 2 | 3",
    "C": "< | <= | > | >= | == | != | ==",
    "P": "1/2 | 1/3 | 0.25 | 0.9",
    "N": "a | b | o.n | o2.n | xs[0] | ys[-1] | d[<K>] | d[<D>] | cnt[<D>] | grid[0][<Z>] | grid[<Z>][0] | arr[<Z>]",
    "Z": "0 | 1 | randint(0, 1)",
    "L": "xs | xs | ys | deck | deck | o.items | o2.items | grid[<Z>] | SHARED | arr",
    "O": "o | o2",
    "D": """
        randint(0, 1) | randint(1, 3) | randint(-1, 1) | randrange(3) | randrange(0, 5, 2) | choice([0, 0, 1])
        getrandbits(1) | choices([0, 1, 2], [3, 0, 1])[0] | choices([1, 2], cum_weights=[1, 3])[0] | randint(1, 7)
        int(random() * 3) | (1 if random() < <P> else 0) | round(uniform(0, 2)) | reroll(<K>) | explode(2) | family(2)
        randint(1, 40) // 15 | min(randrange(35), 2) | max(randint(0, 2), randint(0, 2)) | randrange(8)
        sum(randint(0, 1) for _ in range(3)) | sorted(randint(1, 3) for _ in range(3))[1] | sum(sample(range(4), 2))
        np.random.randint(1, 3) | int(rng.binomial(2, <P>))""",
    "M": """
        maximize([0, 1]) | minimize([0, 1]) | maximize(range(3)) | minimize((2, 1)) | maximize(<L>) | minimize(s)
        maximize([<I>, <I>]) | minimize([<I>, <I>]) | minimize(sorted(<L>)) | maximize(range(abs(<I>) % 3 + 1))""",
    "I": """
        <K> | <D> | <D> | <D> | <M> | <M> | <N> | <N> | a | b | (<I> + <I>) | (<I> - <I>) | <I> * <K> | (<I> * <D>)
        (<I> % 3) | (<I> // 2) | (<I> & 1) | (<I> ^ <I>) | abs(<I>) | -<N> | int(<B>)
        (<I> * <I> % 5) | min(<I>, <I>) | max(<I>, <I>) | len({c.rank for c in cards[:2]})
        (<I> if <B> else <I>) | (<I> or <I>) | divmod(<I>, 2)[<Z>] | math.floor(<I> / 2) | round(<I> / 2) | (t % 3)
        randint(0, abs(<N>)) | int(u * 3) | math.ceil(u * 2) | note(<I>) | f(<I>) | next(g, 0) | sum(islice(g, 2))
        len(<L>) | sum(<L>) | max(<L>, default=0) | min(<L>) | <L>.count(<K>) | <L>.count(<I>) | choice(<L>)
        <L>[0] | <L>[-1] | <L>[<I> % 2] | <L>.pop() | <L>.pop(0) | <L>.pop(randrange(len(<L>))) | <L>.index(<K>)
        len(set(<L>)) | sorted(<L>)[-1] | sum(sorted(<L>)[1:]) | sum(<L>[:2]) | sum(sample(<L>, 2)) | top_two(<L>)
        sum(x * x for x in <L>) | sum(x > <K> for x in <L>) | sum(i * x for i, x in enumerate(<L>)) | push(<L>)
        max(Counter(<L>).values()) | Counter(<L>).most_common(1)[0][0] | max(<L>, key=lambda x: x % 2)
        sum(x == y for x, y in zip(<L>, <L>)) | len(list(groupby(<L>))) | max(accumulate(<L>)) | heapq.heappop(xs)
        reduce(lambda x, y: 2 * x + y, <L>, 0) | len(list(takewhile(bool, <L>))) | choices(<L>, k=2)[1]
        stock.pop() | stock.pop(0) | len(stock) | sum(stock) | stock.count(0) | log[-1] | log[-2] | sum(log[-2:])
        cards.pop().rank | max(cards[:2]).rank | sum(c.suit == "H" for c in cards[1:])
        len(s) | sum(s) | s.pop() | len(d) | sum(d.values()) | d.get(<I>, 0) | next(iter(d)) | max(d, key=d.get)
        max(cnt.values()) | len(cnt) | cnt.most_common(1)[0][0] | choice(list(cnt.elements())) | sum(map(sum, grid))
        len(w) | w.count("H") | w.find("HT") | p[0] | p[-1] | sum(p) | q.popleft() | sum(q) | q[0] | move.value
        len(set(days)) | days.count(days[0]) | max(Counter(days).values()) | sum(flips[2:]) | flips.index(1)
        sum(x != y for x, y in zip(flips, flips[1:])) | max(len(list(run)) for _, run in groupby(flips)) | flips[-1]
        <O>.size | <O>.roll() | <O>.bump(<I>).n | <O>.calls | sum(<O>) | max(o, o2).n
        statistics.mode(<L>) | statistics.median_low(<L>) | int(2 * statistics.median(<L>)) | int(np.sum(<L>))
        len(statistics.multimode(<L>)) | int(np.argmax(<L>)) | len(np.unique(<L>)) | int(rng.choice(<L>))""",
    "B": """
        <I> <C> <I> | <I> <C> <K> | <I> <C> <K> | random() < <P> | u < <P> | u > <P> | not <B> | (<B> and <B>)
        (<B> or <B>) | <K> < <I> <= <I> | <I> % 2 == 0 | randrange(40) > 25 + <N> | <I> in (0, 2) | <M> == 1
        bool(<L>) | <I> in <L> | <K> in <L> | <L> == <L> | <L> < <L> | xs is ys | sorted(<L>) == <L> | any(<L>)
        len(set(<L>)) < len(<L>) | all(x <C> <K> for x in <L>) | any(x == y for x, y in combinations(<L>, 2))
        any(x == y for x, y in zip(<L>, <L>[1:])) | <I> in s | s <= {0, 1} | <I> in d | <I> in cnt | "HH" in w
        w.endswith("HT") | w[-2:] == "TT" | p < (1, 1) | o is o2 | o < o2 | isinstance(o, Crate) | move is Move.PAPER
        randint(1, 7) in days | days[0] == days[-1] | len(set(days)) < len(days) | "11" in "".join(map(str, flips))
        any(flips[i] == flips[i + 1] == flips[i + 2] for i in range(5)) | sorted(days)[0] == sorted(days)[1]
        2 in log | log[-2:] == [1, 1] | len(set(log)) == 3 | cards[0].suit == cards[-1].suit | len(stock) > 2
        statistics.mean(<L>) <C> <K> | statistics.fmean(x for x in <L>) <C> <K>""",
    "V": """
        <I> | <I> | <B> | <I> / 2 | tuple(<L>) | sorted(<L>) | <L>[:2] | sorted(s) | w | p | list(q) | list(d.items())
        sorted(cnt.items()) | move.name | f"{int(<N>)}:{<N>:.1f}" | (<I> if <B> else None) | t | statistics.mean(<L>)
        statistics.variance(<L>) | statistics.pvariance(<L>) | statistics.median(<L>)""",
    "S": """
        <N> = <I> | <N> += <I> | <N> += <D> | <N> -= <I> | <N> *= <Z> | <N>, <N> = <I>, <I> | a, b = b, a | a = <D>
        t += <I> | t += <D> | t += <B> | t -= <I> / 2 | t = t + <K> | <L>.append(<I>) | <L>.append(<D>) | xs += [<I>]
        xs = xs + [<I>] | <L>.extend(<L>[:3]) | <L>.insert(<K>, <I>) | <L>.remove(<K>) | <L>.remove(choice(<L>))
        <L>.sort() | <L>.sort(key=lambda x: x % 2, reverse=True) | <L>.reverse() | shuffle(<L>) | shuffle(<L>)
        del <L>[0] | <L>[1:2] = <L>[:2] | <L>[<Z>] = <I> | xs, ys = ys, xs | ys = xs | ys = <L>[::-1] | xs = <L>[1:]
        xs, ys = deck[:2], deck[2:] | deck += xs[:2] | xs = [x for x in <L> if <B>] | xs = [x + <D> for x in <L>]
        xs = [x for x in <L> if x <C> <K>] | xs = sample(<L>, 2) | xs = sorted(<L>)[1:] | a, *xs = <L> | xs.clear()
        heapq.heappush(xs, <I>) | insort(ys, <I>) | xs[0], xs[-1] = xs[-1], xs[0] | grid = deepcopy(grid)
        grid.reverse() | grid[<Z>] = <L> | shuffle(grid) | shuffle(cards) | cards.append(cards.pop(0)) | del cards[0]
        stock.append(<K>)`shuffle(stock) | log.append(<I> % 3) | log.append(randrange(3)) | s.add(<I>) | s.add(<D>)
        s.discard(<I>) | s ^= set(<L>) | d[<I>] = <I> | d.pop(<I>, 0) | d.setdefault(<I>, <I>) | cnt[<D>] += 1
        cnt.update(<L>) | cnt -= Counter([<I>]) | w += choice("HT") | w = w + "HT"[<I> % 2] | w = w[1:]
        p = (p[-1], <I>) | p = tuple(sorted(p)) | a, b = p | q.append(<I>) | q.appendleft(<D>) | q.rotate(<I>)
        <O>.bump(<I>) | <O>.roll() | o, o2 = o2, o | o2 = deepcopy(o) | <O>.items = <L> | move = Move(<I> % 3)
        days.append(randint(1, 7)) | days.append(days[0]) | days.pop(0) | flips.append(randint(0, 1))
        u = random() | u = 1 - u | g = roller(<I>) | f = adder(<I>) | print(<I>, <V>) | observe(<B>)
        rng.shuffle(<L>) | xs = np.cumsum(<L>).tolist() | arr = np.array(<L>, int) | arr += <I> | arr = arr[::-1]""",
    "H": """
        if <B>: | if <B>: | if <B>: | for i in range(2): | for i in range(3): | for i in range(<I> % 3):
        for a in <L>: | for b in sorted(<L>): | for a in <L>[:]: | for b in s: | for a, b in zip(<L>, <L>):
        for _ in <L>: | for a in flips: | for i in range(len(days)): | for b in reversed(<L>):
        for a in islice(g, 2): | for b in list(d): | while 0 < len(<L>) < 3 and <B>: | while (a := a + 1) < 3:""",
}
HOLE = re.compile(r"<([A-Z])>")
UNKNOWN_TO_A_CHOOSER = r"\bshuffle\((?!stock)|\b(deck|cards|observe|permutation)\b"


def names_in(text):
    return set(re.findall(r"(?<![.\w\"])\w+", HOLE.sub("", text)))


def expand(template, rules, draws, depth=3):
    """Raises IndexError where a hole has no template left."""

    def fill(hole):
        found = rules[hole[1]]
        if depth <= 0:
            found = [x for x in found if not re.search("<[IBE]>", x)]
        return expand(draws.choice(found), rules, draws, depth - 1)

    return HOLE.sub(fill, template)


class Grammar:
    def __init__(self, draws, has_choices, has_loop, theme=None):
        self.draws = draws
        usable = [name for name, (_, bound) in VARIABLES.items() if not has_loop or bound is not None]
        chosen = {"t", *draws.sample(usable, draws.randint(1, 4)), *(n for n in ("a", "xs") if draws.random() < 0.5)}
        starts = {name: ways for name, (ways, _) in VARIABLES.items()}
        if theme:
            chosen, starts = {"t", *theme.starts}, starts | theme.starts
        banned = [UNKNOWN_TO_A_CHOOSER if has_choices else "<M>|imize", *(["observe"] if has_loop else [])]
        share = draws.choice([0.15, 0.3, 0.6])

        def allowed(text):
            return [
                template
                for template in options(text)
                if not (names_in(template) & set(starts)) - chosen and not re.search("|".join(banned), template)
            ]

        self.rules = {}
        for hole, text in (RULES | (theme.rules if theme else {})).items():
            found = allowed(text)
            self.rules[hole] = [x for x in found if len(x) < 4 or draws.random() < share] or found[:1]
        self.starts = {name: allowed(ways) for name, ways in starts.items() if name in chosen}

    def expand(self, template, depth=3):
        return expand(template, self.rules, self.draws, depth)

    def statement(self, depth=2):
        """A line, or a pair of a head and its statements."""
        if depth == 0 or self.draws.random() < 0.6:
            # Before 3.11.4, CPython itself gets `a, a = x, y` wrong.
            return re.sub(r"^(\w+), \1 =", r"_, \1 =", self.expand("<S>"))
        head = self.expand("<H>")
        body = [self.statement(depth - 1) for _ in range(self.draws.randint(1, 2))]
        if self.draws.random() < 0.3:
            jumps = ["return <X>"] if head.startswith("if") else ["return <X>", "break", "continue"]
            body.append((self.expand("if <B>:"), [self.draws.choice(jumps)]))
        return head, body


def lines_of(statements):
    for statement in statements:
        if isinstance(statement, str):
            yield from statement.splitlines()
        else:
            yield statement[0]
            yield from ("    " + line for line in lines_of(statement[1] or ["pass"]))


def lighter(statements):
    """The lists that lack one statement, or one head."""
    for i, statement in enumerate(statements):
        before, after = statements[:i], statements[i + 1 :]
        yield [*before, *after]
        if not isinstance(statement, str):
            yield [*before, *statement[1], *after]
            yield from ([*before, (statement[0], body), *after] for body in lighter(statement[1]))


@dataclasses.dataclass(frozen=True)
class Model:
    """Its result is a tuple, whose first field is the score. With a loop, that is the tally plus something bounded."""

    starts: dict
    statements: list
    fields: list
    has_loop: bool

    def text(self):
        result = f"({', '.join(self.fields)},)"
        body = "\n".join(lines_of(self.statements)).replace("<X>", result)
        used = names_in(body + " " + result)
        for name in reversed(self.starts):
            used |= names_in(self.starts[name]) if name in used else set()
        variables = [name for name in self.starts if name in used]
        if self.has_loop:
            bounds = [VARIABLES[name][1].replace("`", "\n") for name in variables]
            turn = "\n".join(filter(None, [body, *bounds, "if random() < 1/3:\n    break"]))
            body = "while True:\n" + textwrap.indent(turn, "    ")
        body = "\n".join([*(f"{name} = {self.starts[name]}" for name in variables), body, f"return {result}"])
        used = names_in(body) | ({"Box"} if "Crate" in body else set())
        definitions = [textwrap.dedent(text).strip() for name, text in DEFINITIONS.items() if name in used]
        return "\n".join([IMPORTS, *definitions, "def game():", textwrap.indent(body, "    "), ""])

    def smaller(self):
        for statements in lighter(self.statements):
            yield dataclasses.replace(self, statements=statements)
        for i in range(1, len(self.fields)):
            yield dataclasses.replace(self, fields=self.fields[:i] + self.fields[i + 1 :])
        if self.fields[0] != "t":
            yield dataclasses.replace(self, fields=["t", *self.fields[1:]])
