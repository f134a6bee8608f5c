"""The constructors, for when their argument is an iterator."""

from collections.abc import Callable, Iterable
from typing import Any


def Counter(iterable: Iterable, /, **keywords: Any) -> Any:
    counter = Counter()
    if _is_mapping(iterable):
        counter.update(iterable, **keywords)
        return counter
    iterator = iter(iterable)
    for first in iterator:
        if _is_to_gather(iterable, first):
            return Counter(_with_the_rest([first], iterator), **keywords)
        counter[first] += 1
        break
    counter.update(iterator, **keywords)
    return counter


def defaultdict(default_factory: Callable | None, source: Iterable, /, **keywords: Any) -> Any:
    return defaultdict(default_factory, dict(source), **keywords)


def deque(iterable: Iterable, maxlen: int | None = None) -> Any:
    made = deque((), maxlen)
    made.extend(iterable)
    return made


def namedtuple(typename: str, field_names: Iterable, *, defaults: Iterable | None = None, **options: Any) -> Any:
    if not isinstance(field_names, str):
        field_names = list(field_names)
    return namedtuple(typename, field_names, defaults=None if defaults is None else list(defaults), **options)
