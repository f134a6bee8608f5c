"""The methods that numpy's numbers have and Python's lack."""

from typing import Any

import numpy as np


class Scalar:
    def __init__(self, number: Any) -> None:
        self._number = number

    def item(self) -> Any:
        return self._number

    tolist = item

    def astype(self, dtype: Any) -> Any:
        return np.array([self._number], dtype)[0]

    def round(self, decimals: int = 0) -> Any:
        return np.round(self._number, decimals)

    def clip(self, min: Any = None, max: Any = None) -> Any:
        return np.clip(self._number, min, max)


def with_methods(x: Any) -> Any:
    """For the compiler, of what may be numpy's, as one of those methods is called."""
    return Scalar(x) if _sort_of(x) in "bnf" else x
