"""numpy's functions. Each that reads an array goes through `apply`, and the other files of numpy do the work."""

import builtins
import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

import numpy.elementwise as each
import numpy.reductions as whole
from numpy.arrays import (
    along,
    as_items,
    converted,
    is_array,
    is_scalar,
    kind_named,
    length_from,
    refuse_dimensions,
    spread,
    wrap,
)

from libraries import apply


def _typed(function: Callable, dtype: Any, /, *args: Any, **options: Any) -> Any:
    """For the compiler, which can tell `[1.0]` from `[1]`."""
    return function(*args, dtype=dtype, **options)


def int64(x: Any = 0) -> Any:
    return _within_int64((int(x),))[0] if is_scalar(x) else asarray(x, int)


def float64(x: Any = 0) -> Any:
    return float(x) if is_scalar(x) else asarray(x, float)


def bool_(x: Any = False) -> Any:
    return bool(x) if is_scalar(x) else asarray(x, bool)


def array(object: Any, dtype: Any = None) -> Any:
    return apply("numpy.array", _array, object) if dtype is None else apply("numpy.array", _array, object, dtype)


def _array(x: Any, dtype: Any = None) -> Any:
    kind = None if dtype is None else kind_named(dtype)
    if kind == "O" and not is_array(x) and not is_scalar(x) and "S" not in _sorts_among(x):
        return wrap(list(x), kind)
    items, source = as_items(x)
    return wrap(converted(items, source, kind or source), kind or source)


def asarray(a: Any, dtype: Any = None) -> Any:
    if not is_array(a):
        return apply("numpy.asarray", _array, a) if dtype is None else array(a, dtype)
    if dtype is not None and a._kind == "n" and kind_named(dtype) in "if":
        _refuse("whether numpy would copy this array is not known", "use `array`, which always does")
    return a if dtype is None or kind_named(dtype) == a._kind else array(a, dtype)


def copy(a: Any) -> Any:
    return array(a)


def fromiter(iter: Iterable, dtype: Any, count: int = -1) -> Any:
    items = list(iter if count < 0 else islice(iter, count))
    if len(items) < count:
        raise ValueError("iterator too short")
    return array(items, dtype)


def full(shape: Any, fill_value: Any, dtype: Any = None) -> Any:
    length = length_from(shape)
    row = array([fill_value] if is_scalar(fill_value) else fill_value, dtype)
    return wrap(list(spread((row,), length)[0]), row._kind)


def zeros(shape: Any, dtype: Any = None) -> Any:
    return full(shape, 0, dtype or float)


def ones(shape: Any, dtype: Any = None) -> Any:
    return full(shape, 1, dtype or float)


def empty(shape: Any, dtype: Any = None) -> Any:
    kind = kind_named(dtype or float)
    return wrap([None if kind == "O" else _unknown(2)] * length_from(shape), kind)


def full_like(a: Any, fill_value: Any, dtype: Any = None) -> Any:
    made = empty_like(a, dtype)
    made[:] = fill_value
    return made


def zeros_like(a: Any, dtype: Any = None) -> Any:
    return full_like(a, 0, dtype)


def ones_like(a: Any, dtype: Any = None) -> Any:
    return full_like(a, 1, dtype)


def empty_like(prototype: Any, dtype: Any = None) -> Any:
    items, kind = as_items(prototype)
    if dtype is not None:
        return empty(len(items), dtype)
    return wrap([_unknown(2)] * len(items), each.check_numbers(kind))


def arange(start: Any = 0, stop: Any = None, step: Any = 1, dtype: Any = None) -> Any:
    if stop is None:
        start, stop = 0, start
    step = 1 if step is None else step
    kind = as_items([start + 0, stop, step])[1]
    if dtype is not None and kind_named(dtype) != "f" and (start % 1 or step % 1):
        _refuse("numpy would round the step of this `arange`", "use `astype` on it instead")
    made = wrap([start + step * at for at in range(math.ceil((stop - start) / step))], kind)
    return made if dtype is None else array(made, dtype)


def linspace(start: Any, stop: Any, num: int = 50, endpoint: bool = True, *, dtype: Any = None) -> Any:
    if not is_scalar(start) or not is_scalar(stop):
        refuse_dimensions()
    step = (stop - start) / builtins.max(length_from(num) - bool(endpoint), 1)
    made = wrap([start + step * at for at in range(num)], "f")
    return made if dtype is None else array(floor(made) if kind_named(dtype) == "i" else made, dtype)


def size(a: Any) -> int:
    return apply("numpy.size", lambda a: len(along(a)[0]), a)


def shape(a: Any) -> tuple:
    return () if _sort_of(a) in "bnf" else (size(a),)


def add(x1: Any, x2: Any, /) -> Any:
    return each.arithmetic("numpy.add", lambda x, y: x + y, lambda x, y: x | y, x1, x2)


def subtract(x1: Any, x2: Any, /) -> Any:
    return each.arithmetic("numpy.subtract", lambda x, y: x - y, each.never_subtracted, x1, x2)


def multiply(x1: Any, x2: Any, /) -> Any:
    return each.arithmetic("numpy.multiply", lambda x, y: x * y, lambda x, y: x & y, x1, x2)


def divide(x1: Any, x2: Any, /) -> Any:
    def rule(left: str, right: str) -> tuple:
        each.check_numbers(each.widest(left, right))
        return lambda x, y: x / each.divisor(y), "f"

    return each.binary("numpy.divide", rule, x1, x2)


def floor_divide(x1: Any, x2: Any, /) -> Any:
    return each.arithmetic("numpy.floor_divide", lambda x, y: x // each.divisor(y), each.too_narrow, x1, x2)


def mod(x1: Any, x2: Any, /) -> Any:
    return each.arithmetic("numpy.mod", lambda x, y: x % each.divisor(y), each.too_narrow, x1, x2)


def divmod(x1: Any, x2: Any, /) -> tuple:
    return floor_divide(x1, x2), mod(x1, x2)


def power(x1: Any, x2: Any, /) -> Any:
    return each.binary("numpy.power", each.powers, x1, x2)


def maximum(x1: Any, x2: Any, /) -> Any:
    return each.arithmetic("numpy.maximum", lambda x, y: builtins.max(x, y) + 0, lambda x, y: x | y, x1, x2)


def minimum(x1: Any, x2: Any, /) -> Any:
    return each.arithmetic("numpy.minimum", lambda x, y: builtins.min(x, y) + 0, lambda x, y: x & y, x1, x2)


def clip(a: Any, a_min: Any = None, a_max: Any = None) -> Any:
    a = maximum(a, a if a_min is None else a_min)
    return a if a_max is None else minimum(a, a_max)


def bitwise_and(x1: Any, x2: Any, /) -> Any:
    return each.bitwise("numpy.bitwise_and", lambda x, y: x & y, x1, x2)


def bitwise_or(x1: Any, x2: Any, /) -> Any:
    return each.bitwise("numpy.bitwise_or", lambda x, y: x | y, x1, x2)


def bitwise_xor(x1: Any, x2: Any, /) -> Any:
    return each.bitwise("numpy.bitwise_xor", lambda x, y: x ^ y, x1, x2)


def logical_and(x1: Any, x2: Any, /) -> Any:
    return each.binary("numpy.logical_and", _logical(lambda x, y: x & y), x1, x2)


def logical_or(x1: Any, x2: Any, /) -> Any:
    return each.binary("numpy.logical_or", _logical(lambda x, y: x | y), x1, x2)


def logical_xor(x1: Any, x2: Any, /) -> Any:
    return each.binary("numpy.logical_xor", _logical(lambda x, y: x ^ y), x1, x2)


def _logical(function: Callable) -> Callable:
    def rule(left: str, right: str) -> tuple:
        each.check_numbers(each.widest(left, right))
        return lambda x, y: function(x != 0, y != 0), "b"

    return rule


def equal(x1: Any, x2: Any, /) -> Any:
    return each.comparison("numpy.equal", lambda x, y: x == y, x1, x2)


def not_equal(x1: Any, x2: Any, /) -> Any:
    return each.comparison("numpy.not_equal", lambda x, y: x != y, x1, x2)


def less(x1: Any, x2: Any, /) -> Any:
    return each.comparison("numpy.less", lambda x, y: x < y, x1, x2)


def less_equal(x1: Any, x2: Any, /) -> Any:
    return each.comparison("numpy.less_equal", lambda x, y: x <= y, x1, x2)


def greater(x1: Any, x2: Any, /) -> Any:
    return each.comparison("numpy.greater", lambda x, y: x > y, x1, x2)


def greater_equal(x1: Any, x2: Any, /) -> Any:
    return each.comparison("numpy.greater_equal", lambda x, y: x >= y, x1, x2)


def where(condition: Any, /, *branches: Any) -> Any:
    if len(branches) == 1:
        raise ValueError("either both or neither of x and y should be given")
    return apply("numpy.where", each.choose, condition, *branches) if branches else nonzero(condition)


def logical_not(x: Any, /) -> Any:
    return each.unary("numpy.logical_not", lambda kind: (lambda x: x == 0, "b"), x)


def invert(x: Any, /) -> Any:
    return each.unary("numpy.invert", lambda kind: (lambda x: x == 0 if kind == "b" else ~x, each.bits(kind)), x)


def negative(x: Any, /) -> Any:
    return each.unary("numpy.negative", lambda kind: (each.never_subtracted if kind == "b" else lambda x: -x, kind), x)


def abs(x: Any, /) -> Any:
    return each.unary("numpy.abs", lambda kind: (bool if kind == "b" else builtins.abs, kind), x)


def sign(x: Any, /) -> Any:
    return _on_numbers("numpy.sign", lambda x: 1 if x > 0 else -1 if x < 0 else 0, None, x)


def square(x: Any, /) -> Any:
    return _on_numbers("numpy.square", lambda x: x**2, None, x)


def floor(x: Any, /) -> Any:
    return _on_numbers("numpy.floor", math.floor, None, x)


def ceil(x: Any, /) -> Any:
    return _on_numbers("numpy.ceil", math.ceil, None, x)


def trunc(x: Any, /) -> Any:
    return _on_numbers("numpy.trunc", math.trunc, None, x)


def rint(x: Any, /) -> Any:
    return _on_numbers("numpy.rint", builtins.round, "f", x)


def round(a: Any, decimals: int = 0) -> Any:
    def rule(kind: str, decimals: int) -> tuple:
        return each.too_narrow if kind == "b" else lambda x: builtins.round(x, decimals), kind

    return each.unary("numpy.round", rule, a, decimals)


def sqrt(x: Any, /) -> Any:
    return _on_numbers("numpy.sqrt", math.sqrt, "f", x)


def exp(x: Any, /) -> Any:
    return _on_numbers("numpy.exp", math.exp, "f", x)


def log(x: Any, /) -> Any:
    return _on_numbers("numpy.log", math.log, "f", x)


def log2(x: Any, /) -> Any:
    return _on_numbers("numpy.log2", math.log2, "f", x)


def log10(x: Any, /) -> Any:
    return _on_numbers("numpy.log10", math.log10, "f", x)


def sin(x: Any, /) -> Any:
    return _on_numbers("numpy.sin", math.sin, "f", x)


def cos(x: Any, /) -> Any:
    return _on_numbers("numpy.cos", math.cos, "f", x)


def _on_numbers(name: str, function: Callable, result: Any, x: Any) -> Any:
    return each.unary(name, lambda kind: (each.too_narrow if kind == "b" else function, result or kind), x)


def sum(a: Any, *args: Any, **options: Any) -> Any:
    return apply("numpy.sum", whole.total, a, *args, **options)


def prod(a: Any, *args: Any, **options: Any) -> Any:
    return apply("numpy.prod", whole.product, a, *args, **options)


def mean(a: Any, *args: Any, **options: Any) -> Any:
    return apply("numpy.mean", whole.mean, a, *args, **options)


def average(a: Any, *args: Any, **options: Any) -> Any:
    return apply("numpy.average", whole.average, a, *args, **options)


def var(a: Any, *args: Any, **options: Any) -> Any:
    return apply("numpy.var", whole.variance, a, *args, **options)


def std(a: Any, *args: Any, **options: Any) -> Any:
    return apply("numpy.std", whole.deviation, a, *args, **options)


def median(a: Any, *args: Any, **options: Any) -> Any:
    return apply("numpy.median", lambda a, axis=None: whole.quantile(a, 1 / 2, axis), a, *args, **options)


def quantile(a: Any, q: Any, **options: Any) -> Any:
    return apply("numpy.quantile", whole.quantile, a, q, **options)


def percentile(a: Any, q: Any, **options: Any) -> Any:
    return quantile(a, divide(q, 100), **options)


def min(a: Any, *args: Any, **options: Any) -> Any:
    return apply("numpy.min", _given(whole.extreme, builtins.min), a, *args, **options)


def max(a: Any, *args: Any, **options: Any) -> Any:
    return apply("numpy.max", _given(whole.extreme, builtins.max), a, *args, **options)


def ptp(a: Any, axis: Any = None) -> Any:
    return subtract(max(a, axis), min(a, axis))


def argmin(a: Any, *args: Any, **options: Any) -> Any:
    return apply("numpy.argmin", _given(whole.place_of, builtins.min), a, *args, **options)


def argmax(a: Any, *args: Any, **options: Any) -> Any:
    return apply("numpy.argmax", _given(whole.place_of, builtins.max), a, *args, **options)


def cumsum(a: Any, *args: Any, **options: Any) -> Any:
    return apply("numpy.cumsum", _given(whole.running, lambda x, y: x + y), a, *args, **options)


def cumprod(a: Any, *args: Any, **options: Any) -> Any:
    return apply("numpy.cumprod", _given(whole.running, lambda x, y: x * y), a, *args, **options)


def _given(function: Callable, first: Any) -> Callable:
    return lambda *args, **options: function(first, *args, **options)


def count_nonzero(a: Any, *args: Any, **options: Any) -> Any:
    return apply("numpy.count_nonzero", whole.count_nonzero, a, *args, **options)


def all(a: Any, *args: Any, **options: Any) -> Any:
    return apply("numpy.all", lambda a, axis=None: builtins.all(along(a, axis)[0]), a, *args, **options)


def any(a: Any, *args: Any, **options: Any) -> Any:
    return apply("numpy.any", lambda a, axis=None: builtins.any(along(a, axis)[0]), a, *args, **options)


def dot(a: Any, b: Any) -> Any:
    return apply("numpy.dot", whole.dot, a, b)


def sort(a: Any, *args: Any, **options: Any) -> Any:
    return apply("numpy.sort", whole.in_order, a, *args, **options)


def argsort(a: Any, *args: Any, **options: Any) -> Any:
    return apply("numpy.argsort", whole.order, a, *args, **options)


def unique(ar: Any, **options: Any) -> Any:
    return apply("numpy.unique", whole.unique, ar, **options)


def _count_unique(ar: Any) -> int:
    """For the compiler, in place of `len(unique(ar))`."""
    return len(unique(ar)) if _has_member(ar, "_apply_library") else len(set(along(ar)[0]))


def bincount(x: Any, /, *args: Any, **options: Any) -> Any:
    return apply("numpy.bincount", whole.bincount, x, *args, **options)


def isin(element: Any, test_elements: Any, **options: Any) -> Any:
    return apply("numpy.isin", whole.is_in, element, test_elements, **options)


def array_equal(a1: Any, a2: Any) -> Any:
    return apply("numpy.array_equal", whole.are_equal, a1, a2)


def flatnonzero(a: Any) -> Any:
    return apply("numpy.flatnonzero", whole.nonzero, a)


def nonzero(a: Any) -> tuple:
    return (flatnonzero(a),)


def diff(a: Any, *args: Any, **options: Any) -> Any:
    return apply("numpy.diff", whole.differences, a, *args, **options)


def searchsorted(a: Any, v: Any, side: str = "left") -> Any:
    items, find = list(as_items(a)[0]), {"left": bisect_left, "right": bisect_right}[side]
    if items != sorted(items):
        _refuse("`searchsorted` is given an array that is not sorted", "sort it first")
    return each.unary("numpy.searchsorted", lambda kind: (lambda x: find(items, x), "i"), v)


def setdiff1d(ar1: Any, ar2: Any) -> Any:
    distinct = unique(ar1)
    return distinct[isin(distinct, ar2, invert=True)]


def intersect1d(ar1: Any, ar2: Any) -> Any:
    either = union1d(ar1, ar2)
    return either[isin(either, ar1) & isin(either, ar2)]


def union1d(ar1: Any, ar2: Any) -> Any:
    return unique(append(ar1, ar2))


def append(arr: Any, values: Any) -> Any:
    return apply("numpy.append", lambda *parts: whole.joined(parts), arr, values)


def hstack(tup: Any) -> Any:
    return whole.joined(tup)


def concatenate(arrays: Any, /, axis: int = 0) -> Any:
    for part in arrays:
        if is_scalar(part):
            raise ValueError("zero-dimensional arrays cannot be concatenated")
        along(part, axis)
    return whole.joined(arrays)


def delete(arr: Any, obj: Any) -> Any:
    arr = asarray(arr)
    kept = ones(len(arr), bool)
    kept[list(obj) if isinstance(obj, tuple) and len(obj) != 1 else obj] = False
    return arr[kept]


def insert(arr: Any, obj: int, values: Any) -> Any:
    arr = asarray(arr)
    if not is_scalar(obj):
        _refuse("`insert` is supported only at one index", "insert at each in turn")
    if not -len(arr) <= obj <= len(arr):
        raise IndexError(f"index {obj} is out of bounds for axis 0 with size {len(arr)}")
    added = wrap([0] * len(spread((values,))[0]), each.check_numbers(arr._kind))
    added[:] = values
    return whole.joined((arr[:obj], added, arr[obj:]))


def flip(m: Any) -> Any:
    return asarray(m)[::-1]


def roll(a: Any, shift: int) -> Any:
    a = asarray(a)
    cut = -sum(shift) % (len(a) or 1)
    return whole.joined((a[cut:], a[:cut]))


def repeat(a: Any, repeats: Any) -> Any:
    items, kind = as_items([a] if _sort_of(a) in "bnfU" else a)
    counts, repeated = spread((repeats,), len(items))[0], []
    for at in range(len(items)):
        repeated += list(items[at : at + 1]) * length_from(counts[at])
    return wrap(repeated, kind)


def tile(A: Any, reps: Any) -> Any:
    items, kind = as_items([A] if _sort_of(A) in "bnfU" else A)
    return wrap(list(items) * length_from(reps), kind)
