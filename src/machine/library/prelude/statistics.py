from collections import Counter
from collections.abc import Iterable
from math import sqrt
from typing import Any

from libraries import apply


def mean(data: Iterable) -> float:
    return apply("statistics.mean", _mean, data)


def fmean(data: Iterable, weights: Any = None) -> float:
    if weights is None:
        return apply("statistics.fmean", _mean, data)
    return apply("statistics.fmean", _weighted_mean, data, weights)


def median(data: Iterable) -> float:
    return apply("statistics.median", _median, data)


def median_low(data: Iterable) -> Any:
    return apply("statistics.median_low", lambda data: _middle(data)[0], data)


def median_high(data: Iterable) -> Any:
    return apply("statistics.median_high", lambda data: _middle(data)[-1], data)


def mode(data: Iterable) -> Any:
    return apply("statistics.mode", _mode, data)


def multimode(data: Iterable) -> list:
    return apply("statistics.multimode", _modes, data)


def variance(data: Iterable, *args: Any, **options: Any) -> float:
    return apply("statistics.variance", _variance, data, *args, **options)


def pvariance(data: Iterable, *args: Any, **options: Any) -> float:
    return apply("statistics.pvariance", _pvariance, data, *args, **options)


def stdev(data: Iterable, *args: Any, **options: Any) -> float:
    return apply("statistics.stdev", lambda *args, **options: sqrt(_variance(*args, **options)), data, *args, **options)


def pstdev(data: Iterable, *args: Any, **options: Any) -> float:
    return apply(
        "statistics.pstdev", lambda *args, **options: sqrt(_pvariance(*args, **options)), data, *args, **options
    )


def _mean(data: Iterable) -> float:
    if _sort_of(data) == "S":
        total, count = sum(data), len(data)
    else:
        total = count = 0
        for item in data:
            total, count = total + item, count + 1
    if count == 0:
        _raise("StatisticsError", "mean requires at least one data point")
    return total / count


def _weighted_mean(data: Iterable, weights: Iterable) -> float:
    data, weights = list(data), list(weights)
    if len(data) != len(weights):
        _raise("StatisticsError", "data and weights must be the same length")
    if sum(weights) == 0:
        _raise("StatisticsError", "sum of weights must be non-zero")
    return sum([data[i] * weights[i] for i in range(len(data))]) / sum(weights)


def _middle(data: Iterable) -> list:
    data = sorted(data)
    if not data:
        _raise("StatisticsError", "no median for empty data")
    return data[(len(data) - 1) // 2 : len(data) // 2 + 1]


def _median(data: Iterable) -> float:
    middle = _middle(data)
    if len(middle) == 1:
        return middle[0]
    _check_bools("+", middle[0], middle[1])
    return (middle[0] + middle[1]) / 2


def _modes(data: Iterable) -> list:
    counts = Counter(iter(data))
    most = max(counts.values(), default=0)
    return [item for item, count in counts.items() if count == most]


def _mode(data: Iterable) -> Any:
    for item in _modes(data):
        return item
    _raise("StatisticsError", "no mode for empty data")


def _variance(data: Iterable, xbar: Any = None) -> float:
    data = list(data)
    if len(data) < 2:
        _raise("StatisticsError", "variance requires at least two data points")
    return _pvariance(data, xbar) * len(data) / (len(data) - 1)


def _pvariance(data: Iterable, mu: Any = None) -> float:
    data = list(data)
    if not data:
        _raise("StatisticsError", "pvariance requires at least one data point")
    if mu is None:
        mu = _mean(data)
    return _mean([(item - mu) ** 2 for item in data])
