"""numpy's draws, by their laws and not by numpy's algorithms. A generator has no state: it is a record of functions."""

import random as plain
from collections import namedtuple
from collections.abc import Callable
from math import exp, log
from typing import Any

import numpy.random.Generator as new
from numpy.arrays import as_items, is_array, is_scalar, kind_named, length_from, spread, truncated, wrap


def seed(seed: Any = None) -> None:
    pass


def default_rng(seed: Any = None) -> Any:
    names = "integers choice random uniform hypergeometric"
    return _record("Generator", names, new.integers, new.choice, new.random, new.uniform, new.hypergeometric)


def Generator(bit_generator: Any) -> Any:
    return default_rng()


def RandomState(seed: Any = None) -> Any:
    names = "seed randint random_integers choice random random_sample rand randn uniform hypergeometric"
    functions = plain.seed, randint, random_integers, choice, random, random, rand, randn, uniform, hypergeometric
    return _record("RandomState", names, *functions)


def MT19937(seed: Any = None) -> None:
    pass


def PCG64(seed: Any = None) -> None:
    pass


def _record(title: str, names: str, *functions: Callable) -> Any:
    names += " binomial geometric multinomial negative_binomial permutation shuffle"
    functions += binomial, geometric, multinomial, negative_binomial, permutation, shuffle
    names += " beta exponential gamma lognormal normal poisson standard_normal"
    functions += beta, exponential, gamma, lognormal, normal, poisson, standard_normal
    return namedtuple(title, names)(*functions)


def _drawn(kind: str, size: Any, draw: Callable, a: Any = 0, b: Any = 0, c: Any = 0) -> Any:
    """One draw, or an array of them if there is a size or if a parameter is an array."""
    if is_scalar(a) and is_scalar(b) and is_scalar(c):
        if size is None:
            return draw(a, b, c)
        return wrap([draw(a, b, c) for _ in range(length_from(size))], kind)
    rows = spread((a, b, c), None if size is None else length_from(size))
    return wrap([draw(a, b, c) for a, b, c in zip(*rows)], kind)


def _check_chance(p: float) -> None:
    if p < 0 or p > 1:
        raise ValueError("p < 0, p > 1 or p is NaN")


def randint(low: Any, high: Any = None, size: Any = None, dtype: Any = int) -> Any:
    return _integers(low, high, size, dtype, 0)


def random_integers(low: Any, high: Any = None, size: Any = None) -> Any:
    return _integers(1, low, size, int, 1) if high is None else _integers(low, high, size, int, 1)


def _integers(low: Any, high: Any, size: Any, dtype: Any, beyond: int) -> Any:
    if high is None:
        low, high = 0, low
    kind = "i" if dtype is int else kind_named(dtype)
    if kind not in "ib":
        raise TypeError("Unsupported dtype for integers")
    return _drawn(kind, size, _integer_between if kind == "i" else _truth_between, low, high, beyond)


def _integer_between(low: Any, high: Any, beyond: int) -> int:
    low, high = truncated(low), truncated(high) + beyond
    if low >= high:
        raise ValueError("low >= high")
    _within_int64((low, high - 1))
    return plain.randrange(low, high)


def _truth_between(low: Any, high: Any, beyond: int) -> bool:
    if low < 0 or high + beyond > 2:
        raise ValueError("low or high is out of bounds for bool")
    return _integer_between(low, high, beyond) == 1


def random(size: Any = None) -> Any:
    return plain.random() if size is None else _drawn("f", size, lambda a, b, c: plain.random())


def rand(*shape: int) -> Any:
    return random(shape or None)


def uniform(low: Any = 0, high: Any = 1, size: Any = None) -> Any:
    return _drawn("f", size, lambda low, high, _: plain.uniform(low, high), low, high)


def _compare_fresh(left: Any, symbol: str, right: Any, is_first: bool) -> Any:
    """For the compiler: one operand is draws that nothing else holds."""
    draws, limit = (left, right) if is_first else (right, left)
    if is_array(draws) and _sort_of(limit) in "fn" and not _ends_of(limit):
        ends = [_ends_of(draw) for draw in draws._items()]
        if ends and ends[0] and ends.count(ends[0]) == len(ends):
            low, high = sorted(ends[0])
            p = 0 if limit <= low else 1 if limit >= high else (limit - low) / (high - low)
            is_below = (symbol[0] == "<") == is_first
            return wrap(plain.choices((is_below, not is_below), (p, 1 - p), k=len(ends)), "b")
    if symbol[0] == "<":
        return left < right if symbol == "<" else left <= right
    return left > right if symbol == ">" else left >= right


def choice(a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
    if _sort_of(a) in "bn":
        a = range(a) if _is_surely_whole(a) or a == int(a) else None
    if is_scalar(a):
        raise ValueError("a must be 1-dimensional or an integer")
    items, kind = (a, "i") if isinstance(a, range) else as_items(a)
    count = 1 if size is None else length_from(size)
    if len(items) == 0 and count > 0:
        raise ValueError("'a' cannot be empty unless no samples are taken")
    if p is not None:
        p = _checked_chances(p, len(items))
    if not replace and count > len(items):
        raise ValueError("Cannot take a larger sample than population when 'replace=False'")
    if size is None:
        return plain.choice(items) if p is None else plain.choices(items, p)[0]
    if replace:
        return wrap(plain.choices(items, p, k=count), kind)
    return wrap(plain.sample(items, count) if p is None else _one_after_another(items, p, count), kind)


def _checked_chances(p: Any, count: int) -> list:
    if is_scalar(p):
        raise TypeError("`p` must be a sequence of probabilities")
    p, kind = as_items(p)
    p = [int(chance) for chance in p] if kind == "b" else list(p)
    if len(p) != count:
        raise ValueError("'a' and 'p' must have same size")
    for chance in p:
        if chance < 0:
            raise ValueError("probabilities are not non-negative")
    # numpy allows the square root of a double's precision, and then divides by the sum.
    if abs(sum(p) - 1) > 2**-26:
        raise ValueError("probabilities do not sum to 1")
    return p


def _one_after_another(items: Any, p: list, count: int) -> list:
    if len(p) - p.count(0) < count:
        raise ValueError("Fewer non-zero entries in p than size")
    picked = []
    for _ in range(count):
        place = plain.choices(range(len(p)), p)[0]
        p[place] = 0
        picked.append(items[place])
    return picked


def shuffle(x: Any) -> None:
    plain.shuffle(x)


def permutation(x: Any) -> Any:
    if _sort_of(x) == "n":
        x = range(x)
    if is_scalar(x):
        raise IndexError("x must be an integer or at least 1-dimensional")
    items, kind = as_items(x)
    items = list(items)
    plain.shuffle(items)
    return wrap(items, kind)


def binomial(n: Any, p: Any, size: Any = None) -> Any:
    return _drawn("i", size, _successes, n, p)


def _successes(n: Any, p: float, _: Any = None) -> int:
    n = truncated(n)
    if n < 0:
        raise ValueError("n < 0")
    _check_chance(p)
    weights = _choice_weights((0, 1), (1 - p, p), False)
    total = 0
    for _ in range(n):
        total += _weighted_choice((0, 1), weights)
    return total


def geometric(p: Any, size: Any = None) -> Any:
    return _drawn("i", size, lambda p, b, c: 1 + _failures(1, p), p)


def negative_binomial(n: Any, p: Any, size: Any = None) -> Any:
    return _drawn("i", size, _failures, n, p)


def _failures(n: Any, p: float, _: Any = None) -> int:
    if n <= 0:
        raise ValueError("n <= 0")
    if n != int(n):
        _refuse("`negative_binomial` is supported only for a whole `n`", "draw `poisson(gamma(n, (1 - p) / p))`")
    if p <= 0 or p > 1:
        raise ValueError("p <= 0, p > 1 or p contains NaNs")
    failures = 0
    while n > 0:
        if plain.random() < p:
            n -= 1
        else:
            failures += 1
    return failures


def hypergeometric(ngood: Any, nbad: Any, nsample: Any, size: Any = None) -> Any:
    return _drawn("i", size, _good_in_some, ngood, nbad, nsample)


def _good_in_some(good: Any, bad: Any, count: Any) -> int:
    if count < 1:
        raise ValueError("nsample < 1 or nsample is NaN")
    return _good_ones(good, bad, count)


def _good_ones(good: Any, bad: Any, count: Any) -> int:
    good, bad, count = int(good), int(bad), int(count)
    if min(good, bad, count) < 0:
        raise ValueError("ngood, nbad or nsample < 0")
    if good + bad < count:
        raise ValueError("ngood + nbad < nsample")
    found = 0
    for taken in range(count):
        if plain.random() * (good + bad - taken) < good - found:
            found += 1
    return found


def multinomial(n: int, pvals: Any, size: Any = None) -> Any:
    if size is not None:
        length_from((size, len(pvals)))
    chances = list(as_items(pvals)[0])
    for p in chances:
        _check_chance(p)
    if sum(chances[:-1]) > 1 + 1e-12:
        raise ValueError("sum(pvals[:-1]) > 1.0")
    # The last takes what is left, whatever its own chance.
    counts, left, n = [], 1, truncated(n)
    for p in chances[:-1]:
        counts.append(_successes(n, 1 if p >= left else p / left))
        n, left = n - counts[-1], left - p
    if n < 0:
        raise ValueError("n < 0")
    return wrap(counts + [n], "i")


def poisson(lam: Any = 1, size: Any = None) -> Any:
    _only_simulated("the chances of `poisson` are irrational")
    return _drawn("i", size, _arrivals, lam)


def _arrivals(lam: float, b: Any, c: Any) -> int:
    _check_sign("lam", lam)
    count = 0
    while (lam := lam + log(1 - plain.random())) > 0:
        count += 1
    return count


def _check_sign(name: str, x: float) -> float:
    if x < 0:
        raise ValueError(f"{name} < 0")
    return x


def normal(loc: Any = 0, scale: Any = 1, size: Any = None) -> Any:
    _continuous("normal")
    return _drawn("f", size, lambda loc, scale, _: plain.gauss(loc, _check_sign("scale", scale)), loc, scale)


def standard_normal(size: Any = None) -> Any:
    _continuous("standard_normal")
    return normal(size=size)


def randn(*shape: int) -> Any:
    _continuous("randn")
    return normal(size=shape or None)


def lognormal(mean: Any = 0, sigma: Any = 1, size: Any = None) -> Any:
    _continuous("lognormal")
    return _drawn("f", size, lambda mean, sigma, _: exp(plain.gauss(mean, _check_sign("sigma", sigma))), mean, sigma)


def exponential(scale: Any = 1, size: Any = None) -> Any:
    _continuous("exponential")
    return _drawn("f", size, lambda scale, b, c: _check_sign("scale", scale) * plain.expovariate(1), scale)


def gamma(shape: Any, scale: Any = 1, size: Any = None) -> Any:
    _continuous("gamma")
    return _drawn("f", size, _gamma, shape, scale)


def _gamma(shape: float, scale: float, _: Any) -> float:
    return 0 if _check_sign("shape", shape) * _check_sign("scale", scale) == 0 else plain.gammavariate(shape, scale)


def beta(a: Any, b: Any, size: Any = None) -> Any:
    _continuous("beta")
    return _drawn("f", size, lambda a, b, _: plain.betavariate(a, b), a, b)
