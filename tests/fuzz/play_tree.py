"""Every play of a random model in CPython, as a tree. Plays that reach its loop in the same state are joined."""

import collections
import contextlib
import enum
import math
import numbers
import re
import signal
import types
import warnings
from fractions import Fraction

from model_grammar import VARIABLES
from oracle import Rejected, observe
from prism_oracle import solved
from scripted_numpy import Program, plain
from scripted_random import Script, ScriptedRandom

MOST_TURNS = 40
MOST_DRAWS = 300  # in one play. An inner loop may have ever longer ones


class Joined(BaseException):
    """Another play has been in this state."""


class Node:
    def __init__(self):
        self.chooser = None  # max or min
        self.edges = {}  # by branch, its chance and its node
        self.gain = 0  # what the score has gained since the last turn of the loop began
        self.turn = None  # where a turn begins: the first node that had this state
        self.result = None


class Stock(list):
    """A shuffled list that is only dealt from. A card is drawn as it is dealt, so no chooser can know it sooner."""

    def pop(self, _=-1):
        return super().pop(self.script.pick(len(self))) if self else super().pop()


class Dealer(ScriptedRandom):
    def shuffle(self, x):
        x.sort() if isinstance(x, Stock) else super().shuffle(x)


def frozen(value, seen):
    """Equal for two values only if they are alike, and share their parts alike."""
    if isinstance(value, (numbers.Number, str, enum.Enum, type(None))):
        return type(value).__name__, str(value)
    if id(value) in seen:
        return seen[id(value)][0]
    if not isinstance(value, tuple):
        seen[id(value)] = len(seen), value
    parts = vars(value).values() if hasattr(value, "bump") else value
    return type(value).__name__, getattr(value, "maxlen", 0), *(frozen(part, seen) for part in parts)


class Plays(Script):
    def __init__(self, text):
        super().__init__()
        self.root, self.turns, self.errors, self.count = Node(), {}, set(), 0
        self.has_globals = bool(re.search("SHARED|NOTED", text))
        self.modulus = 3 if "t % 3" in text else 1
        text = (
            text.replace("\n    while True:\n", "\n    while turn(locals(), globals()):\n") if has_loop(text) else text
        )
        modules = {
            "random": Dealer(self),
            "montmort": types.SimpleNamespace(
                observe=observe, maximize=lambda xs: self.choose(max, xs), minimize=lambda xs: self.choose(min, xs)
            ),
        }
        own = {"Stock": type("Stock", (Stock,), {"script": self}), "turn": self.begin_turn}
        self.program, self.game = Program(re.sub(r"stock = (.*)", r"stock = Stock(\1)", text), self, modules, own), None

    def follow(self, branch, chance):
        if branch not in self.node.edges:
            self.node.edges[branch] = chance, Node()
        self.node = self.node.edges[branch][1]
        return branch

    def pick(self, count, weights=None):
        before = self.probability
        branch = super().pick(count, weights)
        return self.follow(branch, self.probability / before)

    def choose(self, chooser, offered):
        offered = list(offered)
        if not offered:
            raise ValueError("no options")
        self.node.chooser = chooser
        return offered[self.pick(len(offered))]

    def begin_turn(self, local, top):
        state = {name: local.get(name) for name in VARIABLES} | {name: top.get(name) for name in ("SHARED", "NOTED")}
        tally, log = plain(state["t"] or 0), state["log"] or []
        state |= {"t": tally % self.modulus, "log": (tuple(log[-2:]), tuple(sorted(set(log))))}
        self.node.gain, self.tally = tally - self.tally, tally
        self.node.turn = self.turns.setdefault(frozen(tuple(state.values()), {}), self.node)
        if self.node.turn is not self.node:
            raise Joined
        self.follow(0, 1)
        return True

    def play(self):
        self.node, self.tally = self.root, 0
        if self.game is None or self.has_globals:
            self.game = self.program.run()["game"]
        try:
            self.node.result = plain(self.game())
            self.node.gain = Fraction(self.node.result[0]) - self.tally
            self.count += 1
        except (Joined, Rejected):
            pass
        except Exception as error:
            self.errors.add(type(error).__name__)

    def play_all(self, most):
        """Raises OverflowError if there are too many."""
        for _ in range(most):
            with watch(0.3):
                self.play()
            if len(self.turns) > MOST_TURNS or len(self.wheels) > MOST_DRAWS:
                break
            if not self.advance():
                return self
        raise OverflowError


class Samples(Plays):
    """Plays at random, and only one turn of a loop."""

    def estimate(self, draws, tries=4):
        """Knuth's, of the number of plays."""
        self.draws, sizes = draws, []
        for _ in range(tries):
            self.size, self.began = 1, 0
            with watch(0.3):
                self.play()
            sizes.append(self.size)
        return math.inf if self.errors else sum(sizes) // tries

    def pick(self, count, weights=None):
        self.size *= count
        return self.draws.randrange(count)

    def begin_turn(self, local, top):
        self.began += 1
        return self.began == 1


@contextlib.contextmanager
def watch(seconds):
    """A random model may loop for ever. One that does not takes a small part of this processor time.

    Where numpy would warn and go on with nan, it raises.
    """

    def stop(*_):
        raise TooLong

    signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", RuntimeWarning)
            yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


class TooLong(BaseException):
    pass


def has_loop(text):
    return "\n    while True:\n" in text[text.index("def game") :]


def keep_best_options(plays):
    """Leaves each choice its first best option. A loop ends with a chance of 1/3 each turn, so its values converge."""
    ahead = dict.fromkeys(plays.turns.values(), 0.0)
    best = {}

    def onward(node):
        if not node.edges:
            return 0
        values = {branch: worth(child) for branch, (_, child) in node.edges.items()}
        if node.chooser is None:
            return sum(chance * values[branch] for branch, (chance, _) in node.edges.items())
        best[node] = node.chooser(values, key=values.get)
        return values[best[node]]

    def worth(node):
        return node.gain + (ahead[node.turn] if node.turn else onward(node))

    for _ in range(100):
        before = dict(ahead)
        for turn in reversed(before):
            ahead[turn] = float(onward(turn))
        if before == ahead:
            break
    worth(plays.root)
    for node, branch in best.items():
        node.edges = {branch: (1, node.edges[branch][1])}


def ends_from(node, chance=Fraction(1)):
    """Pairs of a chance and the next node that ends the play, or begins a turn."""
    if node.turn or not node.edges:
        yield chance, node
    else:
        for step, child in node.edges.values():
            yield from ends_from(child, chance * step)


def outcomes(plays):
    """Of a model without a loop: pairs of a result and its chance, given that no `observe` fails."""
    found = [(node.result, chance) for chance, node in ends_from(plays.root) if node.result is not None]
    total = sum(chance for _, chance in found)
    return [(result, chance / total) for result, chance in found]


class Chain:
    """The turns of a loop, after the start as number 0."""

    def __init__(self, plays):
        self.numbers = {turn: i for i, turn in enumerate(plays.turns.values(), 1)}
        self.steps = [list(ends_from(node)) for node in [plays.root, *(turn.edges[0][1] for turn in self.numbers)]]
        self.rows = [collections.Counter() for _ in self.steps]
        for row, steps in zip(self.rows, self.steps):
            for chance, node in steps:
                if node.turn:
                    row[self.numbers[node.turn]] += chance

    def total(self, reward):
        rewards = [sum(chance * reward(node) for chance, node in steps) for steps in self.steps]
        return solved(self.rows, range(len(rewards)), rewards)

    def chance(self, holds):
        return self.total(lambda node: not node.turn and bool(holds(node.result)))[0]

    def mean_and_variance(self):
        means = self.total(lambda node: node.gain)
        squares = self.total(lambda n: n.gain**2 + (2 * n.gain * means[self.numbers[n.turn]] if n.turn else 0))
        return means[0], squares[0] - means[0] ** 2
