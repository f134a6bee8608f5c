"""The built-ins that call back or read an iterator, either of which may draw.

What a loop here keeps live is part of the state, so each keeps only its running result.
The loop `for item in iterator: ... break`, with its `else`, reads one item.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any


def all(iterable: Iterable, /) -> bool:
    for item in iterable:
        if not item:
            return False
    return True


def any(iterable: Iterable, /) -> bool:
    for item in iterable:
        if item:
            return True
    return False


def sum(iterable: Iterable, /, start: Any = 0) -> Any:
    total = start
    for item in iterable:
        total = total + item
    return total


def min(*args: Any, key: Callable | None = None, **options: Any) -> Any:
    iterator = iter(args[0] if len(args) == 1 else args)
    for best in iterator:
        if key is None:
            if _is_undrawn(best):
                best = min(_while_undrawn(best, iterator))
            for item in iterator:
                if item < best:
                    best = item
            return best
        least = key(best)
        for item in iterator:
            rank = key(item)
            if rank < least:
                best, least = item, rank
        return best
    return min((), **options)


def max(*args: Any, key: Callable | None = None, **options: Any) -> Any:
    iterator = iter(args[0] if len(args) == 1 else args)
    for best in iterator:
        if key is None:
            if _is_undrawn(best):
                best = max(_while_undrawn(best, iterator))
            for item in iterator:
                if item > best:
                    best = item
            return best
        greatest = key(best)
        for item in iterator:
            rank = key(item)
            if rank > greatest:
                best, greatest = item, rank
        return best
    return max((), **options)


def _while_undrawn(first: Any, iterator: Iterator) -> list:
    # Dice that are gathered can be a pool. The first item that is known ends them, lest states keep every item.
    items = [first]
    for item in iterator:
        items.append(item)
        if not _is_undrawn(item) or not _is_undrawn(items[0]):
            break
    return items


def _with_the_rest(items: list, iterator: Iterator) -> list:
    for item in iterator:
        items.append(item)
    return items


def sorted(iterable: Iterable, /, *, key: Callable | None = None, reverse: bool = False) -> list:
    if key is not None:
        items = list(iterable)
        if _is_bag(items):
            return _sorted_pairs([(key(item), item) for item in items], reverse)
        return _sorted_by(items, [key(item) for item in items], reverse)
    # Sorting as the items come lets plays meet that drew the same ones in another order.
    items = []
    iterable = iter(iterable)
    for item in iterable:
        if not _insert_sorted(items, item, reverse):
            items.append(item)
            return _sorted_by(_with_the_rest(items, iterable), items, reverse)
    return items


def list(iterable: Iterable, /) -> Any:
    items = []
    for item in iterable:
        items.append(item)
    return items


def tuple(iterable: Iterable, /) -> Any:
    return tuple(list(iterable))


def set(iterable: Iterable, /) -> Any:
    members = set()
    for item in iterable:
        members.add(item)
    return members


def frozenset(iterable: Iterable, /) -> Any:
    return frozenset(set(iterable))


def dict(source: Iterable, /, **keywords: Any) -> Any:
    made = {}
    made.update(source, **keywords)
    return made


def iter(function: Callable, sentinel: Any, /) -> Iterator:
    while True:
        item = function()
        if item == sentinel:
            return
        yield item


def next(iterator: Iterator, /, *default: Any) -> Any:
    for item in iterator:
        return item
    return next(iter(()), *default)


def enumerate(iterable: Iterable, start: int = 0) -> Iterator:
    return _enumerate(iter(iterable), _integer(start))


def _enumerate(iterator: Iterator, place: int) -> Iterator:
    for item in iterator:
        yield place, item
        place += 1


def filter(function: Callable | None, iterable: Iterable, /) -> Iterator:
    if function is None:
        return (item for item in iterable if item)
    return _filter(function, iter(iterable))


def _filter(function: Callable, iterator: Iterator) -> Iterator:
    for item in iterator:
        if function(item):
            yield item


def map(function: Callable, iterable: Iterable, /, *more: Iterable) -> Iterator:
    if more:
        return _map_rows(function, zip(iterable, *more))
    return _map(function, iter(iterable))


def _map(function: Callable, iterator: Iterator) -> Iterator:
    for item in iterator:
        yield function(item)


def _map_rows(function: Callable, rows: Iterator) -> Iterator:
    for row in rows:
        yield function(*row)


def zip(*iterables: Iterable, strict: bool = False) -> Iterator:
    if len(iterables) == 2 and not strict:
        return _zip_two(iter(iterables[0]), iter(iterables[1]))
    return _zip([iter(iterable) for iterable in iterables], strict)


def _zip_two(lefts: Iterator, rights: Iterator) -> Iterator:
    for left in lefts:
        for right in rights:
            yield left, right
            break
        else:
            return


def _zip(iterators: Any, strict: bool) -> Iterator:
    while iterators:
        row = []
        for iterator in iterators:
            for item in iterator:
                row.append(item)
                break
            else:
                if strict:
                    _check_ended_together(iterators, len(row))
                return
        yield tuple(row)


def _check_ended_together(iterators: Any, ended: int) -> None:
    if ended > 0:
        raise ValueError(f"zip() argument {ended + 1} is shorter than argument 1")
    for place in range(1, len(iterators)):
        for _ in iterators[place]:
            raise ValueError(f"zip() argument {place + 1} is longer than argument 1")


def _weighted_choice(population: Any, weights: Any) -> Any:
    return population[_weighted_choice(range(len(population)), weights)]


def _set_slice(sequence: Any, start: int | None, stop: int | None, step: int | None, items: Iterable, /) -> None:
    sequence[start:stop:step] = list(items)


class object:
    @staticmethod
    def __new__(cls: Any) -> Any:
        return _new_instance(cls)

    def __init__(self) -> None:
        pass

    @classmethod
    def __init_subclass__(cls) -> None:
        pass

    def __eq__(self, other: Any) -> Any:
        return True if self is other else NotImplemented

    def __ne__(self, other: Any) -> Any:
        return not self == other

    def __hash__(self) -> int:
        return _refuse("the hash of an object is its address in memory", "hash the attributes that `__eq__` compares")

    def __repr__(self) -> str:
        return _refuse("the text of an object holds its address in memory", "make the text from its attributes")

    def __str__(self) -> str:
        return repr(self)

    def __format__(self, spec: str) -> str:
        if spec:
            raise TypeError(f"unsupported format string passed to {_type_name(self)}.__format__")
        return str(self)

    def __setattr__(self, name: str, value: Any) -> None:
        _finish(_store(self, name, True, value))

    def __delattr__(self, name: str) -> None:
        _finish(_store(self, name, True))


class NotImplemented:
    pass


class slice:
    def __init__(self, first: Any, /, *more: Any) -> None:
        self.start = first if more else None
        self.stop = more[0] if more else first
        self.step = more[1] if len(more) > 1 else None

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, slice):
            return NotImplemented
        return (self.start, self.stop, self.step) == (other.start, other.stop, other.step)

    def indices(self, length: int) -> Any:
        places = range(length)[self]
        return places.start, places.stop, places.step


def _derive(cls: Any, *bases: Any) -> Any:
    """A class with its bases. Only one of them may have more to it than a rule for its subclasses."""
    parents = []
    for base in bases:
        if base is int or base is str:
            _put(cls, "__mixed_with__", base)
        elif base is not object and (len(bases) == 1 or not _is_class(base) or "__only_a_rule__" not in _members(base)):
            parents.append(base)
    if len(parents) > 1:
        _refuse("a class may have only one base", "keep an object of the other class in an attribute")
    made = _with_base(cls, parents[0]) if parents else cls
    if "__mixed_with__" in _members(cls) and not hasattr(cls, "_members_"):
        _with_base(cls, cls.__mixed_with__)
    if made is not cls:
        return made
    if parents and hasattr(parents[0], "__make_type__"):
        return parents[0].__make_type__(cls)
    _inherited(cls, cls, "__init_subclass__")()
    return cls


def _finish(call: Any) -> None:
    if call is not None:
        call()


def _get(owner: Any, name: str) -> Any:
    call = _getter(owner, name)
    return _attribute(owner, name) if call is None else call()


def _unless_AttributeError(owner: Any, name: str) -> Any:
    return (_get(owner, name),)


def getattr(owner: Any, name: str, /, *default: Any) -> Any:
    if not default:
        return _get(owner, name)
    for value in _unless_AttributeError(owner, name):
        return value
    return default[0]


def hasattr(owner: Any, name: str, /) -> bool:
    for value in _unless_AttributeError(owner, name):
        _require_fresh(value)
        return True
    return False


def setattr(owner: Any, name: str, value: Any, /) -> None:
    _finish(_store(owner, name, False, value))


def delattr(owner: Any, name: str, /) -> None:
    _finish(_store(owner, name, False))


def _is_mapping(value: Any) -> bool:
    """A dict, or what stands for one after a cut loop."""
    return _has_member(value, "_counted_keys") or isinstance(value, dict)


def _print(values: Iterable, inside: bool = False) -> None:
    """Makes the text of each object that is printed, for what its methods may do."""
    for value in values:
        method = (None if inside else _special(value, "__str__")) or _special(value, "__repr__")
        if method is not None:
            method()
        elif _may_hold_objects(value):
            _print(value.items() if isinstance(value, dict) else value, True)
