"""What stands for a container during a pass. Any use of it but the one that its role allows stops the run."""

from collections import Counter, defaultdict
from typing import Any


def _stop(sealed: Any, *arguments: Any, **options: Any) -> Any:
    _need(sealed._marker)


def _marker_of(sealed: Any, *arguments: Any) -> Any:
    return sealed._marker


class _Sealed:
    def __init__(self, marker: Any, key: str = "") -> None:
        self._marker = marker
        self._key = key

    _refuse = _stop
    __getattr__ = __iter__ = __reversed__ = __contains__ = __getitem__ = __setitem__ = __delitem__ = _stop
    __len__ = __bool__ = __hash__ = __str__ = __repr__ = __neg__ = __abs__ = __invert__ = _stop
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _apply_library = _stop
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = _stop
    __floordiv__ = __mod__ = __pow__ = __and__ = __or__ = __xor__ = _stop
    __rfloordiv__ = __rmod__ = __rpow__ = __rand__ = __ror__ = __rxor__ = __pos__ = _stop


class _Cleared(_Sealed):
    def __init__(self, marker: Any, empty: Any) -> None:
        super().__init__(marker)
        self._empty = empty

    def clear(self) -> None:
        _become(self, self._empty)


class _Store(_Sealed):
    def __init__(self, marker: Any, items: Any) -> None:
        super().__init__(marker)
        self._items = items

    def append(self, item: Any) -> None:
        if self._items is not None:
            self._items.append(item)

    def extend(self, items: Any) -> None:
        for item in items:
            self.append(item)

    def __iadd__(self, items: Any) -> Any:
        self.extend(items)
        return self

    __len__ = __getitem__ = _marker_of


class _Slots(_Sealed):
    def __init__(self, index: Any, items: Any) -> None:
        super().__init__(index, f"{items[0]} {getattr(items, '_kind', '')}")
        self._items = items

    def __getitem__(self, index: Any) -> Any:
        return self._items[0] if _is_same_total(index, self._marker) else self._refuse()

    def __setitem__(self, index: Any, item: Any) -> None:
        if not _is_same_total(index, self._marker):
            self._refuse()
        self._items[0] = item


class _Share(_Sealed):
    """A histogram's value for one key, with what has been added to it since it was read."""

    def __init__(self, marker: Any, reading: list, added: Any) -> None:
        super().__init__(marker)
        self._reading = reading
        self._added = added

    def __add__(self, amount: Any) -> Any:
        return _Share(self._marker, self._reading, self._added + amount)

    def __sub__(self, amount: Any) -> Any:
        return _Share(self._marker, self._reading, self._added - amount)

    __radd__ = __add__


class _Histogram(_Sealed):
    def __init__(self, marker: Any, base: Any, items: Any) -> None:
        super().__init__(marker)
        self._base = base
        self._items = items
        self._reading = None
        self._present = None
        self._has_placeholder = False  # the last item is the 0 that reading a defaultdict added

    def get(self, key: Any, default: Any = None) -> Any:
        if default != 0 and key not in self._base and [key] != self._present:
            self._refuse()
        self._reading = [key]
        self._has_placeholder = False
        return _Share(self._marker, self._reading, 0)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        _add_to(self, key, 0 if default == 0 else self._marker)
        return self._marker

    def __getitem__(self, key: Any) -> Any:
        share = self.get(key, _default_of(self._base))
        if isinstance(self._base, defaultdict):
            self._add(key, 0)
            self._has_placeholder = True
        return share

    def __setitem__(self, key: Any, share: Any) -> None:
        if not isinstance(share, _Share) or share._reading is not self._reading or share._reading[0] != key:
            self._refuse()
        if self._has_placeholder and self._items is not None:
            self._items.pop()
        self._reading = None
        self._add(key, share._added)

    def _add(self, key: Any, amount: Any) -> None:
        if not _is_number(amount) or _is_stale(amount):
            self._refuse()
        self._has_placeholder = False
        if self._items is not None:
            self._items.append((key, amount))

    def update(self, keys: Any) -> None:
        if not isinstance(self._base, Counter) or _is_mapping(keys):
            self._refuse()
        for key in keys:
            self._add(key, 1)


def _default_of(counts: Any) -> Any:
    if isinstance(counts, defaultdict):
        return 0 if counts.default_factory is int or counts.default_factory is float else None
    return 0 if isinstance(counts, Counter) else None


def _add_to(counts: Any, key: Any, amount: Any) -> None:
    counts._add(key, amount)
    if _default_of(counts._base) is None:
        counts._present = [key]


def _is_histogram(counts: Any) -> bool:
    return isinstance(counts, _Histogram)
