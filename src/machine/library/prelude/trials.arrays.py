"""The results of a cut loop as an array, with an item or a row for each pass."""

from collections.abc import Callable
from typing import Any

from numpy.operators import Operators
from trials.results import _key_of, _Results, _Source
from trials.sealed import _stop

import numpy as np


def _gives_truths(word: str, args: tuple) -> bool:
    if word in ("bitwise_and", "bitwise_or", "bitwise_xor", "invert", "array", "asarray", "copy"):
        return all(isinstance(arg, _Results) and arg._summands == "count" for arg in args)
    return word.startswith(("less", "greater", "logical_")) or word in ("equal", "not_equal", "isin", "any", "all")


def _made_from(first: Any, kind: Any, word: str, args: tuple, options: dict, compute: Callable) -> Any:
    """`compute` takes the arguments, with the items of one pass in the place of any results."""
    lineage = history = ""
    older = ()
    is_played = True
    for arg in args:
        if isinstance(arg, _Results):
            # The items of two loops pair off only if each has one for every pass.
            if arg._places != first._places and not (first._is_one_a_pass() and arg._is_one_a_pass()):
                first._refuse()
            if not _is_same_total(arg._count, first._count) and arg._count != first._count:
                first._refuse()
            lineage += arg._source.lineage
            older += arg._source.older if word == "zip" else ()
            history = arg._history() if isinstance(arg, _Rows) else history
            is_played = is_played and arg._items is not None
    names = [f"{name}={_option_key(value, first)}" for name, value in options.items()]
    key = f"{word}({', '.join([_option_key(arg, first) for arg in args] + names)}){history}"
    items = compute([arg._items if isinstance(arg, _Results) else arg for arg in args]) if is_played else None
    base = first._source
    source = _Source(base.loop, base.start, lineage, base.stores, older, base.ledger)
    summands = "count" if _gives_truths(word, args) else "other"
    made = kind(first._marker, key, source, first._count, items, summands)
    made._places = first._places
    if word in ("array", "asarray", "copy") and len(args) == 1 and not options:
        made._list = first._list if isinstance(first, _Array) else first
    return made


def _option_key(value: Any, results: Any) -> str:
    for name, kind in (("int", int), ("float", float), ("bool", bool)):
        if not _is_number(value) and value is kind:
            return name
    return _key_of(value, results)


def _is_elementwise(word: str) -> bool:
    words = "add subtract multiply divide floor_divide mod power maximum minimum clip equal not_equal where invert "
    words += "negative abs sign square floor ceil trunc rint round sqrt exp log log2 log10 array asarray copy isin"
    return word.startswith(("less", "greater", "logical_", "bitwise_")) or word in words.split()


def _require_one_sort(results: Any, word: str, args: tuple) -> None:
    """All of a list decides the kind of an array that is made of it, where one pass has only its own items to go by."""
    items = results._list if isinstance(results, _Array) else results
    sorts = "b" if word in ("add", "invert") else "U" if any(_is_number(arg) for arg in args) else ""
    if items is None or not sorts:
        return

    def others(stored: list) -> int:
        return sum(1 for item in stored if _sort_of(item) != sorts)

    total = items._total("not " + sorts, "count", others)  # in every play, or its mean would be of some
    if others(items._items) < len(items._items) and total != 0:
        items._refuse()


def item_by_item(results: Any, word: str, function: Callable, args: tuple, options: dict) -> Any:
    if word == "count_nonzero" and len(args) == 1 and not options:
        return np.not_equal(results, 0)._sum()
    if not _is_elementwise(word) or (word == "where" and len(args) != 3):
        results._refuse()
    if word == "asarray" and isinstance(results, _Array) and len(args) == 1 and not options:
        return results
    for place, arg in enumerate(args):
        is_table = word == "isin" and place == 1
        if isinstance(arg, _Rows) or isinstance(arg, _Results) == is_table and (is_table or _sort_of(arg) == "S"):
            results._refuse()

    def compute(given: list) -> Any:
        for arg in args:
            if isinstance(arg, _Results):
                _require_one_sort(arg, word, args)
        if word.startswith(("less", "greater", "equal", "not_equal")) and args[0] is results and _is_number(args[1]):
            given[0] = np.array([_capped(item, args[1]) for item in given[0]])
        return function(*given, **options)

    return _made_from(results, _Array, word, args, options, compute)


class _Array(Operators, _Results):
    _list = None  # the results that it is a plain copy of

    def __getitem__(self, mask: Any) -> Any:
        if not isinstance(mask, _Array) or isinstance(mask, _Rows) or mask._summands != "count":
            self._refuse()

        def kept(given: list) -> Any:
            if isinstance(self, _Rows):
                return [row.copy() for row, keeps in zip(*given) if keeps]
            return given[0][given[1]]

        made = _made_from(self, _Rows if isinstance(self, _Rows) else _Array, "mask", (self, mask), {}, kept)
        made._places = made._key
        made._summands = self._summands
        return made

    @property
    def count(self) -> Any:
        return self._refuse()

    @property
    def size(self) -> Any:
        return len(self)

    def astype(self, dtype: Any) -> Any:
        return np.array(self, dtype)

    def tolist(self) -> Any:
        return self._listed()

    def sum(self, *args: Any, **options: Any) -> Any:
        return np.sum(self, *args, **options)

    def mean(self, *args: Any, **options: Any) -> Any:
        return np.mean(self, *args, **options)

    def var(self, *args: Any, **options: Any) -> Any:
        return np.var(self, *args, **options)

    def std(self, *args: Any, **options: Any) -> Any:
        return np.std(self, *args, **options)


class _Rows(_Array):
    """Each item is an array of one dimension, so nothing else of numpy needs two."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._columns: list = []  # a row, an index, and the item that was taken from there

    def _require_same_columns(self) -> None:
        """A column is a view in numpy, and a copy here."""
        for row, column, item in self._columns:
            if row[column] != item:
                self._refuse()

    def _apply_library(self, name: str, function: Callable, args: tuple, options: dict) -> Any:
        word = name.split(".")[-1]
        options = dict(options)
        reduces = word in "sum prod mean min max argmin argmax all any count_nonzero median".split()
        if not name.startswith("numpy.") or any(isinstance(a, _Results) and not isinstance(a, _Rows) for a in args):
            self._refuse()
        if reduces or word in ("sort", "cumsum", "cumprod", "diff"):
            axis = (
                args[1] if reduces and len(args) == 2 else options.pop("axis", -1 if word in ("sort", "diff") else None)
            )
            if axis is None and word in ("sum", "mean") and len(args) == 1 and not options:
                return self._of_whole(word, function)
            if axis not in (1, -1) or len(args) > (2 if reduces else 1):
                self._refuse()
            args = args[:1]
        elif (
            not _is_elementwise(word)
            or (word == "where" and len(args) != 3)
            or (word == "isin" and args[0] is not self)
        ):
            self._refuse()

        def each(given: list) -> Any:
            rows = range(len(self._items))
            parts = [[part[i] if isinstance(arg, _Rows) else part for arg, part in zip(args, given)] for i in rows]
            made = [function(*operands, **options) for operands in parts]
            return np.array(made) if reduces else made

        return _made_from(self, _Array if reduces else _Rows, word, args, options, each)

    def _of_whole(self, word: str, function: Callable) -> Any:
        each = self._apply_library("numpy." + word, function, (self, 1), {})
        return each._sum() if word == "sum" else each._mean()

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, tuple):
            return super().__getitem__(key)
        if len(key) != 2 or not isinstance(key[0], slice) or (key[0].start, key[0].stop, key[0].step) != (None,) * 3:
            self._refuse()
        column = key[1]
        is_part = isinstance(column, slice)
        if not is_part and _sort_of(column) != "n":
            self._refuse()

        def each(given: list) -> Any:
            made = [row[column] for row in given[0]]
            if is_part:
                return made
            self._columns += [(row, column, row[column]) for row in given[0]]
            return np.array(made)

        bounds = (column.start, column.stop, column.step) if is_part else column
        made = _made_from(self, _Rows if is_part else _Array, "column", (self, bounds), {}, each)
        if is_part:
            made._columns = self._columns
        made._summands = "count" if self._summands == "count" else "other"
        return made

    tolist = _stop

    @property
    def size(self) -> Any:
        return self._refuse()

    def min(self, *args: Any, **options: Any) -> Any:
        return np.min(self, *args, **options)

    def max(self, *args: Any, **options: Any) -> Any:
        return np.max(self, *args, **options)

    def prod(self, *args: Any, **options: Any) -> Any:
        return np.prod(self, *args, **options)

    def all(self, *args: Any, **options: Any) -> Any:
        return np.all(self, *args, **options)

    def any(self, *args: Any, **options: Any) -> Any:
        return np.any(self, *args, **options)

    def cumsum(self, *args: Any, **options: Any) -> Any:
        return np.cumsum(self, *args, **options)
