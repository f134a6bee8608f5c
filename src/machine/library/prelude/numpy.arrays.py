"""Arrays of one dimension: what they hold, and how they are indexed.

An array keeps its items in a list, so that they can be dice, tallies or unread cards as in any other. Its kind is

    b, i, f   bool, int64, float64
    n         int64 or float64. Numbers are exact, so nothing tells `[2]` from `[2.0]`: what would is refused
    U, O      strings, and any other objects
"""

from collections.abc import Iterator
from random import shuffle
from typing import Any

from numpy.elementwise import check_numbers
from numpy.operators import Operators

import numpy as np


class ndarray(Operators):
    def _items(self) -> list:
        """Not to be changed."""
        return self._data

    def _replace_items(self, items: list) -> None:
        self._data[:] = items

    def _place(self, index: int) -> int:
        return index

    def _slice(self, key: slice) -> Any:
        return _view_of(self, range(len(self._data))[key.start : key.stop : key.step])

    def __init__(self, *args: Any, **options: Any) -> None:
        _refuse("`numpy.ndarray` cannot be called", "use `numpy.array` or `numpy.zeros`")

    def __len__(self) -> int:
        return len(self._data)

    def __iter__(self) -> Iterator:
        return iter(self._data)

    def __contains__(self, item: Any) -> bool:
        return item in self._items() if is_scalar(item) else (self == item).any()

    def __getitem__(self, key: Any) -> Any:
        if _sort_of(key) == "n":
            return self._data[self._place(key)]
        if isinstance(key, tuple):
            return self[_only_index(key)]
        if isinstance(key, slice):
            return self._slice(key)
        return wrap([self._data[self._place(index)] for index in _indices(key, len(self))], self._kind)

    def __setitem__(self, key: Any, value: Any) -> None:
        if _sort_of(key) == "n":
            place = self._place(key)
            self._data[place] = _stored(self, value, self._data[place])
        elif isinstance(key, tuple):
            self[_only_index(key)] = value
        else:
            indices = range(len(self))[key.start : key.stop : key.step] if isinstance(key, slice) else None
            indices = _indices(key, len(self)) if indices is None else indices
            values = list(spread((value,), len(indices))[0])
            for at in range(len(indices)):
                self[indices[at]] = values[at]

    def __delitem__(self, key: Any) -> None:
        raise ValueError("cannot delete array elements")

    def __bool__(self) -> bool:
        if len(self) != 1:
            amount = "more than one element" if len(self) else "no elements"
            raise ValueError(f"The truth value of an array with {amount} is ambiguous. Use a.any() or a.all()")
        return bool(self[0])

    def __int__(self) -> int:
        _refuse("versions of numpy differ on whether an array can be made a number", "take its item, as `a[0]`")

    __float__ = __int__

    def __repr__(self) -> str:
        _refuse("the text of an array depends on numpy's settings", "use `str(a.tolist())`")

    def __copy__(self) -> Any:
        return self.copy()

    @property
    def size(self) -> int:
        return len(self)

    @property
    def shape(self) -> tuple:
        return (len(self),)

    @property
    def ndim(self) -> int:
        return 1

    @property
    def T(self) -> Any:
        return self[:]

    @property
    def dtype(self) -> Any:
        _refuse("an array's `dtype` is not kept", "name the type, as `int` or `float`")

    @property
    def flat(self) -> Any:
        _refuse("this member of an array is not supported", "the manual's page on libraries lists those that are")

    argpartition = base = byteswap = choose = compress = conj = conjugate = data = diagonal = flags = imag = flat
    itemsize = nbytes = partition = put = real = resize = searchsorted = setflags = squeeze = strides = flat
    swapaxes = take = tobytes = trace = transpose = view = flat

    def reshape(self, *shape: Any) -> Any:
        length = length_from(shape[0] if len(shape) == 1 else shape, len(self))
        if length != len(self):
            raise ValueError(f"cannot reshape array of size {len(self)} into shape ({length},)")
        return self[:]

    def ravel(self) -> Any:
        return self[:]

    def copy(self) -> Any:
        return wrap(list(self._items()), self._kind)

    flatten = copy

    def tolist(self) -> list:
        return list(self._items())

    def item(self, *index: int) -> Any:
        if not index and len(self) != 1:
            raise ValueError("can only convert an array of size 1 to a Python scalar")
        return self[index or 0]

    def astype(self, dtype: Any) -> Any:
        return np.array(self, dtype)

    def fill(self, value: Any) -> None:
        for index in range(len(self)):
            self[index] = value

    def sort(self, axis: int = -1, kind: Any = None) -> None:
        self._replace_items(sorted(along(self, axis)[0]))

    def _shuffle_unread(self) -> None:
        shuffle(self._data)

    def sum(self, *args: Any, **options: Any) -> Any:
        return np.sum(self, *args, **options)

    def prod(self, *args: Any, **options: Any) -> Any:
        return np.prod(self, *args, **options)

    def mean(self, *args: Any, **options: Any) -> Any:
        return np.mean(self, *args, **options)

    def var(self, *args: Any, **options: Any) -> Any:
        return np.var(self, *args, **options)

    def std(self, *args: Any, **options: Any) -> Any:
        return np.std(self, *args, **options)

    def min(self, *args: Any, **options: Any) -> Any:
        return np.min(self, *args, **options)

    def max(self, *args: Any, **options: Any) -> Any:
        return np.max(self, *args, **options)

    def argmin(self, *args: Any, **options: Any) -> Any:
        return np.argmin(self, *args, **options)

    def argmax(self, *args: Any, **options: Any) -> Any:
        return np.argmax(self, *args, **options)

    def argsort(self, *args: Any, **options: Any) -> Any:
        return np.argsort(self, *args, **options)

    def all(self, *args: Any, **options: Any) -> Any:
        return np.all(self, *args, **options)

    def any(self, *args: Any, **options: Any) -> Any:
        return np.any(self, *args, **options)

    def cumsum(self, *args: Any, **options: Any) -> Any:
        return np.cumsum(self, *args, **options)

    def cumprod(self, *args: Any, **options: Any) -> Any:
        return np.cumprod(self, *args, **options)

    def nonzero(self) -> tuple:
        return np.nonzero(self)

    def round(self, decimals: int = 0) -> Any:
        return np.round(self, decimals)

    def clip(self, min: Any = None, max: Any = None) -> Any:
        return np.clip(self, min, max)

    def dot(self, b: Any) -> Any:
        return np.dot(self, b)

    def repeat(self, repeats: Any) -> Any:
        return np.repeat(self, repeats)


class view(ndarray):
    """A slice, which shares its list with the array that it was cut from."""

    def _bounds(self) -> tuple:
        places = self._places
        if len(places) == 0:
            return 0, 0, 1
        return places.start, None if places.stop < 0 else places.stop, places.step

    def _items(self) -> list:
        start, stop, step = self._bounds()
        return self._data[start:stop:step]

    def _replace_items(self, items: list) -> None:
        start, stop, step = self._bounds()
        self._data[start:stop:step] = items

    def _place(self, index: int) -> int:
        return self._places[index]

    def _slice(self, key: slice) -> Any:
        return _view_of(self, self._places[key.start : key.stop : key.step])

    def _shuffle_unread(self) -> None:
        items = self._items()
        shuffle(items)
        self._replace_items(items)

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator:
        return (self._data[place] for place in self._places)

    # To have it refused: the copy would share its list with a copy of the array.
    __deepcopy__ = None


def wrap(items: list, kind: str) -> Any:
    """The list becomes the array's own."""
    made = _new_instance(ndarray)
    made._data = items
    made._kind = kind
    return made


def _view_of(whole: Any, places: range) -> Any:
    made = _new_instance(view)
    made._data = whole._data
    made._kind = whole._kind
    made._places = places
    return made


def is_array(x: Any) -> bool:
    return _has_member(x, "_replace_items")


def is_scalar(x: Any) -> bool:
    return _sort_of(x) != "S"


def refuse_dimensions() -> None:
    _refuse(
        "only arrays of one dimension are supported",
        "use a list of arrays, or a loop over the rows; to pick from a list of tuples, use `random.choice`",
    )


def as_items(x: Any) -> tuple:
    """The items of a sequence as numpy would hold them, which are not to be changed, and their kind."""
    if is_array(x):
        return x._items(), x._kind
    if is_scalar(x) or _has_member(x, "__len__"):
        _refuse(
            f"an array cannot be made of a '{_type_name(x)}'",
            "give it a list, a tuple, a range or an array",
        )
    if isinstance(x, range):
        return x, "i"
    sorts = _sorts_among(x)
    if "S" in sorts:
        refuse_dimensions()
    if "E" in sorts:
        _refuse("numpy would turn these members of an enum into plain values", "use their `.value`, or a list")
    if "O" in sorts or sorts in ("b", "U"):
        return x, sorts[0]
    if "U" in sorts:
        _refuse("numpy would turn these numbers into strings", "keep numbers and strings in separate arrays")
    if "b" in sorts:
        x = [item + 0 for item in x]
    return (_within_int64(x), "n") if sorts in ("n", "bn") else (x, "f")


def along(a: Any, axis: Any = None) -> tuple:
    """As `as_items`, for a function that takes an axis. A lone number is one item."""
    if _sort_of(a) in "bnf":
        if axis is not None:
            _refuse("an axis is given for a single number", "to compare two numbers, use `maximum` or `minimum`")
        return as_items([a])
    found = as_items(a)
    if not is_scalar(axis):
        refuse_dimensions()
    if axis not in (None, 0, -1):
        _raise("AxisError", f"axis {axis} is out of bounds for array of dimension 1")
    return found


def length_from(shape: Any, unknown: int = -1) -> int:
    if not is_scalar(shape):
        if len(shape) != 1:
            refuse_dimensions()
        shape = shape[0]
    length = unknown if shape == -1 else _integer(shape)
    if length < 0:
        raise ValueError("negative dimensions are not allowed")
    return length


def spread(operands: tuple, length: Any = None) -> list:
    """The items of each operand, where a number or a single item is repeated to the length of the others."""
    rows = [[x] if is_scalar(x) else as_items(x)[0] for x in operands]
    lengths = [len(row) for row in rows if len(row) != 1]
    if length is None:
        length = lengths[0] if lengths else 1
    for other in lengths:
        if other != length:
            raise ValueError(f"operands could not be broadcast together with shapes ({length},) ({other},)")
    return [row if len(row) == length else list(row) * length for row in rows]


def kind_named(dtype: Any) -> str:
    for kind, names in (
        ("i", (int, np.int64, "int", "int64")),
        ("f", (float, np.float64, "float", "float64")),
        ("b", (bool, np.bool_, "bool")),
        ("O", (object, "object")),
    ):
        if dtype in names:
            return kind
    _refuse("this `dtype` is not supported", "use `int`, `float`, `bool` or `object`")


def truncated(x: Any, whole: Any = None) -> int:
    """`int(x)`, which would draw a die and give up a tally. `whole` may be a tally that is known to be whole."""
    return x + 0 if _is_surely_whole(x, whole) else int(x + 0)


def converted(items: Any, source: str, kind: str) -> list:
    """A new list."""
    if kind == source or kind == "O" or (source, kind) in (("i", "f"), ("n", "f"), ("i", "n")):
        return list(items)
    check_numbers(source)
    if kind == "b":
        return [item != 0 for item in items]
    return _within_int64([truncated(item) for item in items]) if kind == "i" else [item + 0 for item in items]


def _stored(array: Any, value: Any, before: Any) -> Any:
    kind = array._kind
    if kind == "O":
        return value
    if not is_scalar(value):
        _refuse("an item of an array cannot be set to a sequence", "take its item, as `a[0]`")
    if (kind == "U") != (_sort_of(value) == "U") or _sort_of(value) in "EO":
        _refuse("numpy would convert this to the type of the array", "convert it yourself, or use `dtype=object`")
    if kind == "U":
        if len(value) > 1 and len(value) > max([len(item) for item in array._data]):
            _refuse("numpy might cut this string to the width of the array", "use a list, or `dtype=object`")
        return value
    if kind == "b":
        return value != 0
    if kind == "f":
        return value + 0
    whole = _within_int64((truncated(value, before),))[0]
    if kind == "n" and not _is_surely_whole(value, before) and whole != value:
        refuse_unknown_kind()
    return whole


def refuse_unknown_kind() -> None:
    _refuse(
        "numbers are exact, so whether numpy would hold integers or floats in this array is not known",
        "make it with `dtype=float` or `dtype=int`, or use `astype`",
    )


def _only_index(key: tuple) -> Any:
    if len(key) != 1:
        raise IndexError("too many indices for array: array is 1-dimensional")
    return list(key[0]) if isinstance(key[0], tuple) else key[0]


def _indices(key: Any, length: int) -> list:
    """Those that a mask or a list of them selects."""
    if key is None or _sort_of(key) == "b":
        refuse_dimensions()
    items, kind = ([key], "f") if is_scalar(key) else as_items(key)
    if kind == "b":
        if len(items) != length:
            raise IndexError("boolean index did not match indexed array along axis 0")
        return [index for index in range(length) if items[index]]
    if kind not in "in" and (len(items) > 0 or is_array(key)):
        raise IndexError("only integers, slices, and integer or boolean arrays are valid indices")
    return list(items)
