"""Operations on each item, with numpy's rules for the kind of the result."""

from collections.abc import Callable
from typing import Any

from numpy.arrays import as_items, converted, is_array, is_scalar, refuse_unknown_kind, spread, truncated, wrap

from libraries import apply


def check_numbers(kind: str) -> str:
    if kind in "UO":
        _refuse("an array of strings or objects is not supported here", "use a comprehension")
    return kind


def kind_of(x: Any) -> str:
    return x._kind if is_array(x) else as_items([x] if is_scalar(x) else x)[1]


def widest(a: str, b: str) -> str:
    if a != b and "U" in (a, b) and "O" not in (a, b):
        _refuse("numpy would turn these numbers into strings", "keep numbers and strings in separate arrays")
    return a if "binfUO".index(a) > "binfUO".index(b) else b


def finished(items: list, kind: str, is_lone: bool) -> Any:
    if kind in "in":
        _within_int64(items)
    return items[0] if is_lone else wrap(items, kind)


def unary(name: str, rule: Callable, x: Any, *more: Any) -> Any:
    """The rule takes the operand's kind, and gives the function for each item and the kind of its results."""

    def each(x: Any, *more: Any) -> Any:
        function, kind = rule(check_numbers(kind_of(x)), *more)
        return finished([function(item) for item in spread((x,))[0]], kind, is_scalar(x))

    return apply(name, each, x, *more)


def binary(name: str, rule: Callable, a: Any, b: Any) -> Any:
    """Likewise, with the kinds of both."""

    def each(a: Any, b: Any) -> Any:
        function, kind = rule(kind_of(a), kind_of(b))
        lefts, rights = spread((a, b))
        items = [function(lefts[at], rights[at]) for at in range(len(lefts))]
        return finished(items, kind, is_scalar(a) and is_scalar(b))

    return apply(name, each, a, b)


def arithmetic(name: str, function: Callable, on_truths: Callable, a: Any, b: Any) -> Any:
    def rule(left: str, right: str) -> tuple:
        kind = widest(check_numbers(left), check_numbers(right))
        return on_truths if kind == "b" else function, kind

    return binary(name, rule, a, b)


def bitwise(name: str, function: Callable, a: Any, b: Any) -> Any:
    return binary(name, lambda left, right: (function, bits(widest(left, right))), a, b)


def bits(kind: str) -> str:
    if check_numbers(kind) == "f":
        raise TypeError("bitwise operators are not supported for arrays of floats")
    return "b" if kind == "b" else "i"


def comparison(name: str, function: Callable, a: Any, b: Any) -> Any:
    def rule(left: str, right: str) -> tuple:
        return (lambda x, y: bool(function(x, y))) if "O" in (left, right) else function, "b"

    return binary(name, rule, a, b)


def never_subtracted(*operands: bool) -> None:
    raise TypeError("numpy's `-` is not supported for bools: use `^` or `~`")


def too_narrow(*operands: bool) -> None:
    _refuse("numpy would work this out in 8 or 16 bits", "use `astype(int)` on the bools first")


def divisor(x: float) -> float:
    if x == 0:
        _refuse("numpy would divide by zero here, and go on with inf, nan or 0", "test the divisor first")
    return x


def powers(left: str, right: str) -> tuple:
    kind = widest(check_numbers(left), check_numbers(right))

    def power(x: float, y: float) -> float:
        if y < 0:
            if kind == "i":
                raise ValueError("Integers to negative integer powers are not allowed.")
            divisor(x)
        return x**y

    return too_narrow if kind == "b" else power, kind


def choose(condition: Any, x: Any, y: Any) -> Any:
    kind = widest(kind_of(x), kind_of(y))
    tests, lefts, rights = spread((condition, x, y))
    lefts, rights = converted(lefts, kind_of(x), kind), converted(rights, kind_of(y), kind)
    if kind_of(condition) == "b" and kind in "in" and is_scalar(x) and is_scalar(y):
        # By arithmetic, which leaves dice undrawn.
        items = [y + (x - y) * test for test in tests]
    else:
        items = [lefts[at] if tests[at] else rights[at] for at in range(len(tests))]
    return finished(items, kind, is_scalar(condition) and is_scalar(x) and is_scalar(y))


def in_place(array: Any, result: Any) -> Any:
    """Stores the result of an operator in its left operand, whose kind cannot change."""
    if not is_array(result):
        result._refuse()  # it stands for the results of a cut loop, and other names would not see the change
    if len(result) != len(array):
        raise ValueError("non-broadcastable output operand")
    kind, items, before = array._kind, result._data, array._items()
    if result._kind == "n" and kind in "in":
        for at in range(len(items)):
            if not _is_surely_whole(items[at], before[at]) and items[at] != truncated(items[at]):
                _cannot_cast(kind)
    elif widest(kind, result._kind) != kind:
        _cannot_cast(kind)
    array._replace_items(items)
    return array


def _cannot_cast(kind: str) -> None:
    if kind == "n":
        refuse_unknown_kind()
    _raise("UFuncTypeError", f"Cannot cast the result to dtype('{'bool' if kind == 'b' else 'int64'}') in place")
