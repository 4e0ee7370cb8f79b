"""The AD&D tables that every ruleset assumes."""

from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")


class RangeTable(dict[int, T]):
    """Given its rows by the lowest score that each covers. The first also covers anything lower."""

    def __init__(self, rows: dict[int, T]) -> None:
        super().__init__(rows)
        self.update({score: rows[low] for low, high in pairwise(rows) for score in range(low, high)})
        self._ends = min(rows), max(rows)

    def __missing__(self, score: int) -> T:
        return self[self._ends[score > self._ends[1]]]
