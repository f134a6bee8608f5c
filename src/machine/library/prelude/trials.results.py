"""What stands for a container after a cut loop.

It holds what one pass stored, or None in a run that does not play that pass. A sum over it is a total, under a key that
says how it was made.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

from trials.arrays import item_by_item
from trials.sealed import _default_of, _Sealed


class _Source:
    """The loop that results come of. Each loop before it in the lineage made the results that the next went through."""

    def __init__(self, loop: int, start: str, lineage: str, stores: str, older: tuple, ledger: list) -> None:
        self.loop = loop
        self.start = start
        self.lineage = lineage  # starts, each with a space after it
        self.stores = stores  # the number and the path of each, as "0:2 1:"
        self.older = older  # the objects that were there before the passes
        self.ledger = ledger


class _Results(_Sealed):
    """What the passes of a loop stored in a list, or what has been made of that item by item."""

    def __init__(self, marker: Any, key: str, source: Any, count: Any, items: Any, summands: str = "sum") -> None:
        """`summands` is "sum" if the text that stored the items bounds them, "count" for bools, or else "other"."""
        super().__init__(marker, key)
        self._summands = summands
        self._places = key
        self._source = source
        self._count = count
        self._items = items

    def _total(self, name: str, kind: str, function: Callable) -> Any:
        self._offer(name, function)
        return _statistic(self._source, self._key + " " + name, kind, self._marker, self._count)

    def _offer(self, name: str, function: Callable) -> None:
        """Ends a run that is after this total. Whether a pass gets here may depend on its items: that is a bias."""
        if _is_goal(self._key + " " + name):
            if self._source.ledger[0]:
                self._refuse()
            _finish(function(self._items))

    def _offer_usual_totals(self) -> None:
        for name, function in (("len", len), ("sum", sum), ("variance", sum)):
            self._offer(name, function)

    def _take(self) -> None:
        """Comes before each time that it is gone through."""

    def _history(self) -> str:
        """A loop through any results may have changed their items. The start of the last tells of those before it."""
        for entry in reversed(self._source.ledger):
            if isinstance(entry, list):
                return " after " + entry[0]
        return ""

    def __len__(self) -> Any:
        return self._total("len", "count", len)

    def count(self, value: Any) -> Any:
        key = _key_of(value, self)
        may_change = "list" in key

        def matches(items: list) -> int:
            if may_change and _leads_to(items, self._source.older):
                self._refuse()
            return sum(1 for item in items if _capped(item, value) == value)

        return self._total("count " + key + (self._history() if may_change else ""), "count", matches)

    def _sum(self) -> Any:
        return self._total("sum", self._summands, sum)

    def _mean(self) -> Any:
        return self._sum() / len(self)

    def _is_one_a_pass(self) -> bool:
        length = len(self)
        return _is_same_total(length, self._count) or length == self._count

    def _variance(self) -> Any:
        if not self._is_one_a_pass():
            self._refuse()
        return self._total("variance", "variance", sum)

    def _counted(self) -> Any:
        pairs = None if self._items is None else [(item, 1) for item in self._items]
        return _Counts(
            Counter(), _Results(self._marker, self._key + " counted", self._source, self._count, pairs), "count"
        )

    def _apply_library(self, name: str, function: Callable, args: tuple, options: dict) -> Any:
        word = name.split(".")[-1]
        self._take()
        if len(args) == 1 and (not options or (list(options) == ["ddof"] and word in ("var", "std"))):
            if word in ("sum", "fsum"):
                return self._sum()
            if word in ("mean", "fmean", "average"):
                return self._mean()
            if word in ("var", "variance", "pvariance"):
                return self._variance()
            if word in ("std", "stdev", "pstdev"):
                return self._variance() ** (1 / 2)
            if word == "Counter":
                return self._counted()
            if word in ("list", "tuple"):
                return self._listed()
        return item_by_item(self, word, function, args, options) if name.startswith("numpy.") else self._refuse()

    def _listed(self) -> Any:
        items = None if self._items is None else list(self._items)
        return _Results(self._marker, self._key, self._source, self._count, items, self._summands)


class _Zipped(_Results):
    _is_used_up = False

    def _take(self) -> None:
        if self._is_used_up:
            self._refuse()
        self._is_used_up = True


def _key_of(value: Any, results: Any) -> str:
    """Two values have one key only if they are equal."""
    if _is_number(value):
        return _number_key(value)
    if isinstance(value, _Results):
        return f"<{value._key}>"
    if isinstance(value, (tuple, list, range)) or _has_member(value, "_replace_items"):
        return repr([_type_name(value), getattr(value, "_kind", "")] + [_key_of(item, results) for item in value])
    if value is None or isinstance(value, str) or _is_enum_member(value):
        return repr(value)
    return results._refuse()


class _Counts(_Sealed):
    """A histogram after the loop: what it held before, and the pairs of a key and an amount that passes added."""

    def __init__(self, base: Any, pairs: Any, kind: str) -> None:
        super().__init__(pairs._marker, pairs._key + repr(base))
        self._base = base
        self._pairs = pairs
        self._kind = kind
        self._rare: set = set()  # some keys that may well not have come
        self._extra: dict = {}  # by key, what makes its count unlike the others
        self._views: list = []  # which follow the keys that a lookup adds

    def _added(self, key: Any) -> Any:
        def added(pairs: list) -> Any:
            return sum(amount for other, amount in pairs if _capped(other, key) == key)

        return self._pairs._total("at " + _key_of(key, self), self._kind, added)

    def _count_of(self, key: Any) -> Any:
        before = self._base.get(key, 0) + self._extra.get(key, 0)
        return before if self._rare and _rare_keys() != "counted" and key in self._rare else before + self._added(key)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(self._base, defaultdict):
            if self._views and key not in self._base and key not in self._new_keys():
                for view in self._views:
                    view[key] = 0
            self._base.setdefault(key, self._base[key])
        count = self._count_of(key)
        if _default_of(self._base) is None and _is_same_total(count, 0) and key not in self:
            raise KeyError(key)
        return count

    def get(self, key: Any, default: Any = None) -> Any:
        return self._count_of(key) if _is_same_total(default, 0) or key in self else default

    def _new_keys(self) -> set:
        added = self._pairs._total("keys", "keys", lambda pairs: repr(tuple({key for key, _ in pairs})))
        return set(added) - set(self._base)

    def _present(self, keys: set, *suspects: list) -> set:
        """It notes the first rare key among each of the suspects, which an answer must be able to do without."""
        for some in suspects:
            for key in some:
                if key in self._rare or _is_rare(self._added(key)):
                    self._rare.add(key)
                    break
        return keys - self._rare if self._rare and _rare_keys() == "absent" else keys

    # Each key costs a solve, and the rare ones tend to be at the ends.
    def _counted_keys(self) -> set:
        new = list(self._new_keys())
        low = [] if _key_probe() == "high end" else new[:32]
        high = [] if _key_probe() == "low end" else new[:-33:-1]
        return self._present(set(self._base) | set(new), low, high)

    def __contains__(self, key: Any) -> bool:
        new = self._new_keys()
        return key in self._base or (key in new and key in self._present(new, [key]))

    def __len__(self) -> int:
        return len(self._counted_keys())

    # The order in which the keys first came is chance, so an answer must be the same in several.
    def _in_order(self) -> list:
        keys = list(self._counted_keys())
        if _key_probe() == "unequal":
            self._extra = {key: place * place for place, key in enumerate(keys)}
        order = _key_order()
        return keys[::-1] if order == "reversed" else keys[1:] + keys[:1] if order == "rotated" else keys

    def keys(self) -> Any:
        return self._viewed(dict.fromkeys(self._in_order())).keys()

    def _viewed(self, view: dict) -> dict:
        if isinstance(self._base, defaultdict):
            self._views.append(view)
        return view

    def __iter__(self) -> Any:
        return iter(self._in_order())

    def values(self) -> Any:
        return self._viewed({key: self._count_of(key) for key in self}).values()

    def items(self) -> Any:
        return self._viewed({key: self._count_of(key) for key in self}).items()

    def total(self) -> Any:
        return sum(self.values())
