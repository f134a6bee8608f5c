"""A public function checks its arguments and takes their iterators at once, as in CPython. A generator does the rest.

The loop `for item in iterator: ... break`, with its `else`, reads one item.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any


def count(start: Any = 0, step: Any = 1) -> Iterator:
    _check_bools("+", start, step)
    while True:
        yield start
        start = start + step


def repeat(object: Any, times: int | None = None) -> Iterator:
    return _forever((object,)) if times is None else _repeat(object, iter(range(times)))


def _repeat(item: Any, turns: Iterator) -> Iterator:
    for _ in turns:
        yield item


def cycle(iterable: Iterable, /) -> Iterator:
    # What cannot change needs no first lap to record it, which would have states of its own.
    return _forever(iterable) if isinstance(iterable, (tuple, str, range)) else _cycle(iter(iterable))


def _cycle(iterator: Iterator) -> Iterator:
    seen = []
    for item in iterator:
        seen.append(item)
        yield item
    while seen:
        for item in seen:
            yield item


def _forever(items: Iterable) -> Iterator:
    while items:
        for item in items:
            yield item


def accumulate(iterable: Iterable, func: Callable | None = None, *, initial: Any = None) -> Iterator:
    iterator = iter(iterable)
    return _accumulate(iterator if initial is None else (initial,), iterator, func)


def _accumulate(first: Iterable, iterator: Iterator, function: Callable | None) -> Iterator:
    for total in first:
        yield total
        for item in iterator:
            if function is None:
                _check_bools("+", total, item)
                total = total + item
            else:
                total = function(total, item)
            yield total
        return


def chain(*iterables: Iterable) -> Iterator:
    for iterable in iterables:
        for item in iterable:
            yield item


def compress(data: Iterable, selectors: Iterable) -> Iterator:
    return (item for item, selected in zip(data, selectors) if selected)


def dropwhile(predicate: Callable, iterable: Iterable, /) -> Iterator:
    return _dropwhile(predicate, iter(iterable))


def _dropwhile(predicate: Callable, iterator: Iterator) -> Iterator:
    for first in iterator:
        if not predicate(first):
            yield first
            for item in iterator:
                yield item
            return


def takewhile(predicate: Callable, iterable: Iterable, /) -> Iterator:
    return _takewhile(predicate, iter(iterable))


def _takewhile(predicate: Callable, iterator: Iterator) -> Iterator:
    for item in iterator:
        if not predicate(item):
            return
        yield item


def filterfalse(predicate: Callable | None, iterable: Iterable, /) -> Iterator:
    return (item for item in iterable if not (item if predicate is None else predicate(item)))


def starmap(function: Callable, iterable: Iterable, /) -> Iterator:
    return _map_rows(function, iter(iterable))


def pairwise(iterable: Iterable, /) -> Iterator:
    return _pairwise(iter(iterable))


def _pairwise(iterator: Iterator) -> Iterator:
    for previous in iterator:
        for item in iterator:
            yield previous, item
            previous = item
        return


def groupby(iterable: Iterable, key: Callable | None = None) -> Iterator:
    return _groupby(iter(iterable), key)


def _groupby(iterator: Iterator, key: Callable | None) -> Iterator:
    ahead = []  # the item that has been read but not given, and its key

    def read() -> bool:
        ahead.clear()
        for item in iterator:
            ahead.extend((item, item if key is None else key(item)))
            return True
        return False

    def group(label: Any, is_open: list) -> Iterator:
        while is_open and (ahead or read()) and label == ahead[1]:
            ahead.pop()
            yield ahead.pop()

    read()
    while ahead:
        label, is_open = ahead[1], [True]
        yield label, group(label, is_open)
        is_open.clear()
        while (not ahead or label == ahead[1]) and read():
            pass


def islice(iterable: Iterable, bound: int | None, /, *more: int | None) -> Iterator:
    if len(more) > 2:
        raise TypeError("islice expected at most 4 arguments")
    start, stop, step = (bound, *more, None)[:3] if more else (None, bound, None)
    for index in start, stop:
        if index is not None and not (isinstance(index, int) and index >= 0):
            raise ValueError("Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize")
    if step is not None and not (isinstance(step, int) and step > 0):
        raise ValueError("Step for islice() must be a positive integer or None")
    start = start or 0
    return _islice(iter(iterable), start, None if stop is None else max(stop - start, 0), step or 1)


def _islice(iterator: Iterator, skip: int, left: int | None, step: int) -> Iterator:
    """Passes over `skip` items, then gives every `step`th of the next `left`."""
    while True:
        while skip > 0:
            skip -= 1
            for _ in iterator:
                break
            else:
                return
        if left == 0:
            return
        skip = step - 1
        if left is not None:
            skip = min(skip, left - 1)
            left -= skip + 1
        for item in iterator:
            yield item
            break
        else:
            return


def tee(iterable: Iterable, n: int = 2, /) -> tuple:
    if n < 0:
        raise ValueError("n must be >= 0")
    iterator = iter(iterable)
    queues = [[] for _ in range(n)]
    return tuple([_tee(iterator, queue, queues) for queue in queues])


def _tee(iterator: Iterator, own: list, queues: list) -> Iterator:
    while True:
        if not own:
            for item in iterator:
                for queue in queues:
                    queue.append(item)
                break
            else:
                return
        yield own.pop(0)


def zip_longest(*iterables: Iterable, fillvalue: Any = None) -> Iterator:
    return _zip_longest([iter(iterable) for iterable in iterables], fillvalue)


def _zip_longest(iterators: list, fillvalue: Any) -> Iterator:
    while True:
        row, any_left = [], False
        for iterator in iterators:
            for item in iterator:
                row.append(item)
                any_left = True
                break
            else:
                row.append(fillvalue)
        if not any_left:
            return
        yield tuple(row)


def product(*iterables: Iterable, repeat: int = 1) -> Iterator:
    if repeat < 0:
        raise ValueError("repeat argument cannot be negative")
    pools = tuple([tuple(iterable) for iterable in iterables] if repeat else ()) * repeat
    return _product(pools, (0,) * len(pools) if all(pools) else None)


def _product(pools: tuple, places: tuple | None) -> Iterator:
    while places is not None:
        yield _pick_from_each(pools, places)
        places = _next_product(pools, places)


def permutations(iterable: Iterable, r: int | None = None) -> Iterator:
    pool = tuple(iterable)
    return _permutations(pool, _first_places(pool, len(pool) if r is None else r))


def _permutations(pool: tuple, places: tuple | None) -> Iterator:
    while places is not None:
        yield _pick(pool, places)
        places = _next_permutation(pool, places)


def combinations(iterable: Iterable, r: int) -> Iterator:
    pool = tuple(iterable)
    return _combinations(pool, _first_places(pool, r), 1)


def combinations_with_replacement(iterable: Iterable, r: int) -> Iterator:
    pool = tuple(iterable)
    _check_size(r)
    return _combinations(pool, (0,) * r if pool or r == 0 else None, 0)


def _combinations(pool: tuple, places: tuple | None, gap: int) -> Iterator:
    while places is not None:
        yield _pick(pool, places)
        places = _next_combination(pool, places, gap)


def _first_places(pool: tuple, r: int) -> tuple | None:
    _check_size(r)
    return tuple(range(r)) if r <= len(pool) else None


def _check_size(r: int) -> None:
    if _integer(r) < 0:
        raise ValueError("r must be non-negative")
