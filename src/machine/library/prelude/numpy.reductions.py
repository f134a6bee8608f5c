"""The functions of numpy that read a whole array. Python's built-ins do the work, since they know of pools and bags."""

from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from math import prod, sqrt
from typing import Any

from numpy.arrays import along, as_items, converted, is_scalar, kind_named, length_from, spread, wrap
from numpy.elementwise import check_numbers, finished, kind_of, widest


def _numbers(a: Any, axis: Any, dtype: Any = None) -> tuple:
    """The items, and the kind in which they are added."""
    items, kind = along(a, axis)
    if dtype is not None:
        if kind_named(dtype) not in "if":
            _refuse("this `dtype` is not supported here", "use `int` or `float`")
        return converted(items, kind, kind_named(dtype)), kind_named(dtype)
    return items, "i" if check_numbers(kind) == "b" else kind


def _some(items: Any) -> Any:
    if len(items) == 0:
        _refuse("numpy would give nan for an empty array", "test its length first")
    return items


def total(a: Any, axis: Any = None, dtype: Any = None) -> float:
    items, kind = _numbers(a, axis, dtype)
    return finished([sum(items)], kind, True)


def product(a: Any, axis: Any = None, dtype: Any = None) -> float:
    items, kind = _numbers(a, axis, dtype)
    return finished([prod(items)], kind, True)


def mean(a: Any, axis: Any = None) -> float:
    items = _some(_numbers(a, axis)[0])
    return sum(items) / len(items)


def average(a: Any, axis: Any = None, weights: Any = None) -> float:
    if weights is None:
        return mean(a, axis)
    items, weights = _numbers(a, axis)[0], _numbers(weights, None)[0]
    if len(items) != len(weights):
        raise TypeError("Axis must be specified when shapes of a and weights differ.")
    return sum([items[at] * weights[at] for at in range(len(items))]) / sum(weights)


def variance(a: Any, axis: Any = None, *, ddof: int = 0) -> float:
    items, centre = _numbers(a, axis)[0], mean(a, axis)
    return sum([(item - centre) ** 2 for item in items]) / len(_some(range(len(items) - ddof)))


def deviation(a: Any, axis: Any = None, *, ddof: int = 0) -> float:
    return sqrt(variance(a, axis, ddof=ddof))


def quantile(a: Any, q: Any, axis: Any = None) -> Any:
    items = sorted(_some(_numbers(a, axis)[0]))

    def between_items(share: float) -> float:
        if share < 0 or share > 1:
            raise ValueError("Quantiles must be in the range [0, 1]")
        place, part = divmod(share * (len(items) - 1), 1)
        return items[place] + (part and part * (items[place + 1] - items[place]))

    return finished([between_items(share) for share in spread((q,))[0]], "f", is_scalar(q))


def extreme(pick: Callable, a: Any, axis: Any = None) -> Any:
    items, kind = along(a, axis)
    if len(items) == 0:
        raise ValueError("zero-size array to reduction operation which has no identity")
    if kind == "U":
        _raise("UFuncTypeError", "the least or greatest of an array of strings is not defined")
    return pick(items)


def place_of(pick: Callable, a: Any, axis: Any = None) -> int:
    items = list(along(a, axis)[0])
    return items.index(pick(items))


def count_nonzero(a: Any, axis: Any = None) -> int:
    items, kind = along(a, axis)
    return sum(items if kind == "b" else [bool(item) for item in items])


def running(step: Callable, a: Any, axis: Any = None, dtype: Any = None) -> Any:
    items, kind = _numbers(a, axis, dtype)
    return finished(list(accumulate([item + 0 for item in items], step)), kind, False)


def dot(a: Any, b: Any) -> Any:
    if is_scalar(a) or is_scalar(b):
        _refuse("`dot` is supported only for two arrays", "use `*`")
    (lefts, left), (rights, right) = as_items(a), as_items(b)
    if len(lefts) != len(rights):
        raise ValueError(f"shapes ({len(lefts)},) and ({len(rights)},) not aligned")
    kind = check_numbers(widest(left, right))
    found = sum([lefts[at] * rights[at] for at in range(len(lefts))])
    return found > 0 if kind == "b" else finished([found], kind, True)


def in_order(a: Any, axis: int = -1, kind: Any = None) -> Any:
    items, kind = along(a, axis)
    return wrap(sorted(items), kind)


def order(a: Any, axis: int = -1, kind: Any = None, *, stable: bool = False) -> Any:
    items = list(along(a, axis)[0])
    if not stable and kind not in ("stable", "mergesort") and len(set(items)) < len(items):
        _refuse("how `argsort` orders equal items depends on the machine", 'give it `kind="stable"`')
    return wrap(sorted(range(len(items)), key=lambda at: items[at]), "i")


def unique(a: Any, *, return_index: bool = False, return_inverse: bool = False, return_counts: bool = False) -> Any:
    items, kind = along(a)
    counts = Counter(items) if return_counts else None
    distinct = sorted(counts if return_counts else set(items))
    found = (wrap(distinct, kind),)
    if return_index:
        found += (wrap([items.index(item) for item in distinct], "i"),)
    if return_inverse:
        found += (wrap([distinct.index(item) for item in items], "i"),)
    if return_counts:
        found += (wrap([counts[item] for item in distinct], "i"),)
    return found if len(found) > 1 else found[0]


def bincount(x: Any, weights: Any = None, minlength: int = 0) -> Any:
    items, kind = as_items(x)
    if len(items) > 0 and kind not in "bin":
        raise TypeError("Cannot cast array data to dtype('int64') according to the rule 'safe'")
    counts = Counter([item + 0 for item in items] if kind == "b" else items)
    if min(counts, default=0) < 0:
        raise ValueError("'list' argument must have no negative elements")
    length = max(max(counts, default=-1) + 1, length_from(minlength))
    if weights is None:
        return wrap([counts[item] for item in range(length)], "i")
    totals, weights = [0] * length, _numbers(weights, None)[0]
    if len(weights) != len(items):
        raise ValueError("The weights and list don't have the same length.")
    for at in range(len(items)):
        totals[items[at]] += weights[at]
    return wrap(totals, "f")


def is_in(element: Any, test_elements: Any, *, invert: bool = False) -> Any:
    members, kind = as_items([test_elements] if _sort_of(test_elements) in "bnfU" else test_elements)
    if len(members) > 0:
        widest(kind, kind_of(element))
    found = [item in members for item in spread((element,))[0]]
    return finished([not truth for truth in found] if invert else found, "b", is_scalar(element))


def are_equal(a: Any, b: Any) -> bool:
    if is_scalar(a) or is_scalar(b):
        return is_scalar(a) and is_scalar(b) and a == b
    return list(as_items(a)[0]) == list(as_items(b)[0])


def nonzero(a: Any) -> Any:
    items = as_items(a)[0]
    return wrap([at for at in range(len(items)) if items[at]], "i")


def differences(a: Any, n: int = 1, axis: int = -1) -> Any:
    if n < 0 or is_scalar(a):
        raise ValueError("diff requires an order that is not negative, and input that is at least one dimensional")
    if n == 0:
        return a
    items, kind = along(a, axis)
    step = (lambda x, y: x != y) if check_numbers(kind) == "b" else (lambda x, y: y - x)
    for _ in range(n):
        items = [step(items[at - 1], items[at]) for at in range(1, len(items))]
    return finished(list(items), kind, False)


def joined(parts: Any) -> Any:
    rows = [as_items([part] if _sort_of(part) in "bnfU" else part) for part in parts]
    if not rows:
        raise ValueError("need at least one array to concatenate")
    # An empty list is an array of floats, but has no numbers that could become strings.
    has_words = "U" in [kind for items, kind in rows]
    rows = [(items, kind) for items, kind in rows if len(items) > 0 or kind == "U" or not has_words]
    common = rows[0][1]
    for _, kind in rows:
        common = widest(common, kind)
    together = []
    for items, kind in rows:
        together += converted(items, kind, common)
    return wrap(together, common)
