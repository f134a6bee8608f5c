"""The real numpy, with draws that are run through every sequence as those of `random` are.

An array holds doubles, so a program that imports numpy is run in doubles. It must branch only on those that are exact.
"""

import builtins
import math
import types
from fractions import Fraction

import exact_python
import numpy as np
from scripted_random import ScriptedRandom


class ScriptedGenerator:
    """Has the functions of `numpy.random` too."""

    def __init__(self, script):
        self._plain = ScriptedRandom(script)
        self.shuffle = self._plain.shuffle

    def default_rng(self, seed=None):
        return self

    def _each(self, draw, size, *parameters):
        shape = np.broadcast_shapes(*map(np.shape, parameters)) if size is None else size
        columns = [np.broadcast_to(parameter, shape).ravel().tolist() for parameter in parameters]
        drawn = [draw(*row) for row in zip(*columns)]
        return drawn[0] if shape == () else np.array(drawn, None if drawn else int).reshape(shape)

    def randint(self, low, high=None, size=None):
        return self._each(self._plain.randrange, size, *((0, low) if high is None else (low, high)))

    def integers(self, low, high=None, size=None, endpoint=False):
        low, high = (0, low) if high is None else (low, high)
        drawn = self.randint(low, high + endpoint, size)
        return drawn if np.ndim(drawn) else np.int64(drawn)

    def random(self, size=None):
        return self._each(lambda _: self._plain.random(), size, 0)

    def binomial(self, n, p, size=None):
        def draw(n, p):
            p = exact_python.settle(p)
            weights = [math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)]
            return self._plain.choices(range(n + 1), weights)[0]

        return self._each(draw, size, n, p)

    def hypergeometric(self, ngood, nbad, nsample, size=None):
        return self._each(lambda n: sum(self._plain.sample([1] * ngood + [0] * nbad, n)), size, nsample)

    def multinomial(self, n, pvals):
        return np.bincount(self.choice(len(pvals), n, p=pvals), minlength=len(pvals))

    def choice(self, a, size=None, replace=True, p=None):
        items = np.array(a) if np.ndim(a) else np.arange(a)
        weights = [1] * len(items) if p is None else list(p)

        def place(_):
            found = self._plain.choices(range(len(items)), weights)[0]
            weights[found] *= replace
            return found

        return items[self._each(place, size, 0)]

    def permutation(self, x):
        return self.choice(x, len(x) if np.ndim(x) else x, replace=False)


class Program:
    """A model or a script, whose draws follow `script`."""

    def __init__(self, text, script, modules, names):
        in_doubles = "numpy" in text
        self.code = exact_python.compile_text(text, "program.py", in_doubles)
        modules = {**exact_python.MODULES, "random": ScriptedRandom(script), **modules}
        names = {**names, "__import__": lambda name, *args: modules.get(name) or __import__(name, *args)}
        if in_doubles:
            modules["numpy.random"] = ScriptedGenerator(script)
            modules["numpy"] = types.SimpleNamespace(**{**vars(np), "random": modules["numpy.random"]})
            names["float"] = float
        self.builtins = {**vars(builtins), **exact_python.BUILTINS, **names}

    def run(self):
        """Gives the globals."""
        names = {"__name__": __name__, "__builtins__": self.builtins}
        exec(self.code, names)
        return names


def plain(value):
    """Without numpy's types, and with each double made the simple fraction that it stands for."""
    if isinstance(value, (np.ndarray, np.generic)):
        return plain(value.tolist())
    if isinstance(value, (list, tuple)):
        return value._make(map(plain, value)) if hasattr(value, "_fields") else tuple(map(plain, value))
    return exact_python.settle(Fraction(value).limit_denominator(10**5)) if isinstance(value, float) else value
