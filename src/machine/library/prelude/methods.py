"""The methods' work that may draw. One function serves every type that has a method of its name."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any


def sort(self: list, /, *, key: Callable | None = None, reverse: bool = False) -> None:
    # As in CPython, the key function sees the list empty.
    items = self.copy()
    self.clear()
    items = sorted(items, key=key, reverse=reverse)
    if self:
        raise ValueError("list modified during sort")
    self.extend(items)


def count(self: Any, value: Any, /) -> int:
    found = 0
    for item in self:
        if item == value:
            found += 1
    return found


def extend(self: Any, iterable: Iterable, /) -> None:
    for item in iterable:
        self.append(item)


def extendleft(self: Any, iterable: Iterable, /) -> None:
    for item in iterable:
        self.appendleft(item)


def join(self: str, iterable: Iterable, /) -> str:
    return self.join(list(iterable))


def _make(self: Any, iterable: Iterable) -> tuple:
    return self._make(list(iterable))


def __getitem__(self: dict, key: Any, /) -> Any:
    return self[key]


def from_iterable(iterables: Iterable, /) -> Iterator:
    return (item for iterable in iterables for item in iterable)


def fromkeys(iterable: Iterable, value: Any = None, /) -> dict:
    made = {}
    for key in iterable:
        made[key] = value
    return made


def update(self: Any, /, *sources: Iterable, **keywords: Any) -> None:
    if isinstance(self, set):
        for source in sources:
            for item in source:
                self.add(item)
        return
    if isinstance(self, Counter) and _is_mapping(sources[0]):
        for key, count in sources[0].items():
            _check_bools("+", self[key], count)
            self[key] += count
    elif isinstance(self, Counter):
        for key in sources[0]:
            self[key] += 1
    elif _has_member(sources[0], "keys"):
        for key in sources[0].keys():
            self[key] = sources[0][key]
    else:
        for pair in sources[0]:
            self.update((tuple(pair),))
    self.update(**keywords)


def subtract(self: Any, iterable: Iterable, /, **keywords: Any) -> None:
    if _is_mapping(iterable):
        for key, count in iterable.items():
            self[key] -= count
    else:
        for key in iterable:
            self[key] -= 1
    self.subtract(**keywords)


def elements(self: Any, /) -> Iterator:
    return (key for key, count in self.items() for _ in range(count))


def union(self: Any, /, *others: Iterable) -> Any:
    members = set(self)
    members.update(*others)
    return _like(self, members)


def difference(self: Any, /, *others: Iterable) -> Any:
    members = set(self)
    members.difference_update(*others)
    return _like(self, members)


def intersection(self: Any, /, *others: Iterable) -> Any:
    members = self
    for other in others:
        common = set()
        for item in other:
            if item in members:
                common.add(item)
                if len(common) == len(members):
                    break
        members = common
    return _like(self, members)


def symmetric_difference(self: Any, other: Iterable, /) -> Any:
    return self ^ set(other)


def _like(original: Any, members: set) -> Any:
    return members if isinstance(original, set) else frozenset(members)


def difference_update(self: set, /, *others: Iterable) -> None:
    for other in others:
        for item in other:
            self.discard(item)


def intersection_update(self: set, /, *others: Iterable) -> None:
    self &= self.intersection(*others)


def symmetric_difference_update(self: set, other: Iterable, /) -> None:
    self ^= set(other)


def issubset(self: Any, other: Iterable, /) -> bool:
    return len(self.intersection(other)) == len(self)


def issuperset(self: Any, other: Iterable, /) -> bool:
    for item in other:
        if item not in self:
            return False
    return True


def isdisjoint(self: Any, other: Iterable, /) -> bool:
    for item in other:
        if item in self:
            return False
    return True


def choose(self: Any, options: Iterable, **known: Any) -> Any:
    if known:
        return self.choose(tuple(options), seeing=known["seeing"])
    return self.choose(tuple(options))
