"""The two ends of a pass of a trial loop that is cut."""

from collections.abc import Callable
from typing import Any

from trials.arrays import _Array, _made_from, _Rows
from trials.results import _Counts, _Results, _Source, _Zipped
from trials.sealed import _Cleared, _Histogram, _Sealed, _Slots, _Store


def _apply(function: Callable, name: str, argument: Any) -> Any:
    return (
        argument._apply_library(name, function, (argument,), {})
        if isinstance(argument, _Results)
        else function(argument)
    )


def _to_drain(items: Any) -> Any:
    """Going through results has no effect, so a print need not."""
    if not _has_member(items, "_offer_usual_totals"):
        return items
    items._take()
    return ()


def _zipped(*columns: Any) -> Any:
    if not all(isinstance(column, _Results) for column in columns):
        return zip(*columns)
    for column in columns:
        column._take()
    return _made_from(columns[0], _Zipped, "zip", columns, {}, lambda given: list(zip(*given)))


class _Pass:
    def __init__(self, loop: int, count: Any, last: Any, parent: Any) -> None:
        self.loop = loop
        self.count = count
        self.last = last
        self.parent = parent
        self.more_roots: list = []
        self.made = None


class _Endless:
    """A range whose length has no value."""

    def __init__(self, count: Any) -> None:
        self.count = count

    def __iter__(self) -> Any:
        _need(self.count)


def _range(start: Any, stop: Any = None, step: Any = 1) -> Any:
    if not _is_open_count(stop) and stop is None:
        start, stop = 0, start
    if _is_open_count(start) or _is_open_count(stop):
        return _Endless((stop - start) / step)
    return range(start, stop, step)


def _sized(size: Any) -> Any:
    return _range(size) if _is_open_count(size) or isinstance(size, int) else ()


def _require_one_law(parameter: Any, indices: tuple) -> None:
    if _sort_of(parameter) == "S":
        _need(indices[0])


def _counted(index: Any, limit: Any, step: int, includes_limit: bool) -> Any:
    for end in (index, limit):
        if not _is_open_count(end) and not isinstance(end, int):
            return ()
    return _range(index, limit + step if includes_limit else limit, step)


def _pass_over(loop: int, items: Any, ledger: list) -> Any:
    """The ledger's first item says whether a pass is being played."""
    if ledger[0]:
        return None
    if isinstance(items, _Endless):
        return _Pass(loop, items.count, items.count, None)
    if isinstance(items, _Results):
        items._take()
        return _Pass(loop, items._count, None, items)
    if isinstance(items, range) and _is_long(loop, len(items)):
        return _Pass(loop, len(items), items[-1], None)
    return None


def _open(trial: Any, roots: list, ledger: list, indexed: tuple) -> Any:
    """What the loop is to go through."""
    parent = trial.parent
    index = _unknown_to(trial.loop, True, "")
    for place in indexed:
        _seal_slots(roots[place], index, trial)
    key = lineage = stores = ""
    shared = ()
    if parent is not None:
        parent._offer_usual_totals()
        key = parent._key + parent._history()
        lineage, stores, shared = parent._source.lineage, parent._source.stores, parent._source.older
        if _shares_objects(trial.loop, parent._items, shared):
            trial.more_roots = [shared]
            roots.append(shared)
    source = trial.source = _Source(trial.loop, key, lineage, stores, (), ledger)
    source.start, trial.kept, boxes, source.older = _begin_pass(source, roots, ledger)
    trial.aim = _aim_of(source.start)
    if trial.aim == 0 and parent is not None and parent._items is not None:
        trial.aim = 1
    trial.boxes = [_seal(trial.aim == 1, *box) for box in boxes]
    ledger[0] = True
    if trial.aim == 0:
        return ()
    return (index,) if parent is None else parent._items


def _seal_slots(items: Any, index: Any, trial: Any) -> None:
    is_a_list = isinstance(items, list)
    if (
        (not is_a_list and not _has_member(items, "_replace_items"))
        or trial.last != trial.count - 1
        or len(items) != trial.count
    ):
        _need(index)
    plain = items if is_a_list else items.tolist()
    if not _is_one_value(plain):
        _need(index)
    slots = _Slots(index, items[:1].copy())
    if not is_a_list:
        _become(items._data, _Sealed(index))  # which its views share
    _become(items, slots)


def _seal(is_played: bool, container: Any, role: int, path: str, carried: Any, left: Any) -> tuple:
    """The roles are store, slots, histogram and cleared."""
    items = [] if is_played else None
    before = None
    if role == 0:
        before = len(container)
        _become(container, _Store(carried, items))
    elif role == 2:
        _become(container, _Histogram(carried, container.copy(), items))
    elif role == 3:
        before = container._empty if isinstance(container, _Cleared) else _emptied(container, carried)
        _become(container, _Cleared(carried, before))
    return container, role, path, left, before


def _emptied(container: Any, marker: Any) -> Any:
    if not isinstance(container, (list, set, dict)):
        _need(marker)
    empty = container.copy()
    empty.clear()
    return empty


def _results_of(trial: Any, ledger: list, marker: Any, path: str, items: Any, kind: str = "list") -> Any:
    base, start = trial.source, trial.source.start
    # Two loops with one start are alike, but independent.
    key = f"{start}#{ledger.count(start)}/{path}"
    stores = f"{base.stores} {base.loop}:{path}"
    source = _Source(base.loop, start, f"{base.lineage}{start} ", stores, base.older, ledger)
    made = _Results if kind == "list" else _Array if kind == "array" else _Rows
    return made(marker, key, source, trial.count, items if trial.aim == 1 else None)


def _keep(trial: Any, made: Any, kind: str, ledger: list) -> Any:
    """The value of a comprehension or of a call."""
    items = None if made is None else [made] if kind == "rows" else made if kind == "array" else list(made)
    trial.made = items
    return _results_of(trial, ledger, _unknown_to(trial.loop, False, ""), "", items, kind)


def _close(trial: Any, roots: list, ledger: list) -> Any:
    """The last index."""
    start = trial.source.start
    roots += trial.more_roots
    if isinstance(trial.parent, _Rows):
        trial.parent._require_same_columns()
    if trial.aim == 2:
        _finish(_end_pass(start, roots, trial.kept, ledger, trial.source.older))
    if trial.aim == 1:
        _verify_apart(start, roots, [trial.made] + [box[0]._items for box in trial.boxes if box[1] != 3])
    for replaced, left in _end_loop(trial.source, roots, trial.kept, trial.count, ledger.count(start)):
        _become(replaced, _Sealed(left))
    for container, role, path, left, before in trial.boxes:
        if role == 3:
            after = _Cleared(left, before)
        elif role == 2:
            after = _Counts(container._base, _results_of(trial, ledger, left, path, container._items), "other")
        elif before:
            after = _Sealed(left)
        else:
            is_array = _has_member(container._items, "_replace_items")
            after = _results_of(trial, ledger, left, path, container._items, "array" if is_array else "list")
        _become(container, after)
    ledger[0] = False
    ledger.append(start)
    if trial.parent is not None:
        ledger.append([start])
    return trial.last
