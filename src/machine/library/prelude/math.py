"""The functions of `math` that iterate. The rest are natives."""


def prod(iterable: object, /, *, start: float = 1) -> float:
    _check_bools("*", start, start)
    for factor in iterable:
        start = start * factor
    return start


def fsum(seq: object, /) -> float:
    total = 0
    for term in seq:
        total = total + term
    return total


def dist(p: object, q: object, /) -> float:
    p, q = tuple(p), tuple(q)
    if len(p) != len(q):
        raise ValueError("both points must have the same number of dimensions")
    squares = 0
    for i in range(len(p)):
        squares = squares + (p[i] - q[i]) ** 2
    return squares**0.5
