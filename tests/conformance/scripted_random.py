"""A `random` module that is run through every sequence of draws, one play at a time."""

import itertools
import math
import operator
from collections.abc import Sequence
from fractions import Fraction

from exact_python import settle


class Abandoned(BaseException):
    """The play has become too unlikely to follow."""


class Script:
    """Counts through the plays like an odometer whose wheels are the draws."""

    def __init__(self, least_probability=0):
        self.least_probability = least_probability
        self.wheels = []  # [branch taken, number of branches]
        self.position = 0
        self.probability = Fraction(1)

    def pick(self, count, weights=None):
        """One of `count` branches, which are equally likely unless they have weights."""
        if self.probability < self.least_probability:
            raise Abandoned
        if self.position == len(self.wheels):
            self.wheels.append([0, count])
        branch = self.wheels[self.position][0]
        self.position += 1
        self.probability *= Fraction(weights[branch]) / Fraction(sum(weights)) if weights else Fraction(1, count)
        return branch

    def advance(self):
        """Sets up the next play, if there is one."""
        while self.wheels and self.wheels[-1][0] + 1 == self.wheels[-1][1]:
            self.wheels.pop()
        if self.wheels:
            self.wheels[-1][0] += 1
        self.position, self.probability = 0, Fraction(1)
        return bool(self.wheels)


def _comparison(test):
    def method(self, other):
        if other in (math.inf, -math.inf):
            return test(0, other)
        self.split([other])
        return test(self.middle(), other)

    return method


class Uniform:
    """offset + scale * u, where the interval that u is known to lie in narrows as questions are asked."""

    def __init__(self, script, interval, scale=1, offset=0):
        self.script, self.interval, self.scale, self.offset = script, interval, Fraction(scale), Fraction(offset)

    def ends(self):
        return sorted(self.offset + self.scale * end for end in self.interval)

    def middle(self):
        return sum(self.ends()) / 2

    def split(self, values):
        low, high = self.interval
        points = ((Fraction(settle(value)) - self.offset) / self.scale for value in values)
        cuts = [low, *sorted(point for point in points if low < point < high), high]
        if len(cuts) > 2:
            part = self.script.pick(len(cuts) - 1, [b - a for a, b in itertools.pairwise(cuts)])
            self.interval[:] = cuts[part : part + 2]

    def __add__(self, shift):
        return Uniform(self.script, self.interval, self.scale, self.offset + shift)

    def __mul__(self, factor):
        return Uniform(self.script, self.interval, self.scale * factor, self.offset * factor) if factor else 0

    def __floor__(self):
        low, high = self.ends()
        self.split(range(math.floor(low), math.ceil(high)))
        return math.floor(self.middle())

    def __ceil__(self):
        return math.floor(self) + 1

    def __trunc__(self):
        return math.floor(self) if math.floor(self) >= 0 else math.ceil(self)

    def __round__(self):
        return math.floor(self + Fraction(1, 2))

    def __floordiv__(self, divisor):
        return math.floor(self / divisor)

    def __truediv__(self, divisor):
        return self * (1 / Fraction(divisor))

    def __sub__(self, shift):
        return self + -shift

    def __rsub__(self, start):
        return -self + start

    def __neg__(self):
        return self * -1

    def __pos__(self):
        return self

    __radd__, __rmul__, __int__ = __add__, __mul__, __trunc__
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)


class ScriptedRandom:
    """Has the branches that `count` counts, and raises what the real module raises."""

    def __init__(self, script):
        self._script = script

    def seed(self, a=None, version=2):
        pass

    def random(self):
        return Uniform(self._script, [Fraction(0), Fraction(1)])

    def uniform(self, a, b):
        return settle(a + (b - a) * self.random())

    def choice(self, seq):
        if not len(seq):
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._script.pick(len(seq))]

    def randrange(self, start, stop=None, step=1):
        values = range(start) if stop is None else range(start, stop, step)
        if not values:
            raise ValueError("empty range for randrange()")
        return self.choice(values)

    def randint(self, a, b):
        return self.randrange(a, b + 1)

    def getrandbits(self, k, /):
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        return self.randrange(2**k)

    def choices(self, population, weights=None, *, cum_weights=None, k=1):
        if cum_weights is not None:
            if weights is not None:
                raise TypeError("Cannot specify both weights and cumulative weights")
            weights = [b - a for a, b in itertools.pairwise([0, *cum_weights])]
        if weights is None:
            return [self.choice(population) for _ in range(k)]
        weights = [settle(weight) for weight in weights]
        if len(weights) != len(population):
            raise ValueError("The number of weights does not match the population")
        possible = [i for i, weight in enumerate(weights) if weight > 0]
        if not possible:
            raise ValueError("Total of weights must be greater than zero")
        positive = [weights[i] for i in possible]
        return [population[possible[self._script.pick(len(possible), positive)]] for _ in range(k)]

    def sample(self, population, k, *, counts=None):
        if not isinstance(population, Sequence):
            raise TypeError("Population must be a sequence")
        pool = list(population)
        if counts is not None:
            pool = [item for item, count in zip(pool, counts, strict=True) for _ in range(count)]
        if not 0 <= k <= len(pool):
            raise ValueError("Sample larger than population or is negative")
        return [pool.pop(self._script.pick(len(pool))) for _ in range(k)]

    def shuffle(self, x):
        for i, item in enumerate(self.sample(list(x), len(x))):
            x[i] = item
