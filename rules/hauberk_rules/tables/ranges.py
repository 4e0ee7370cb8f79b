"""Printed tables whose rows each cover a range."""

from bisect import bisect_right
from typing import Generic, TypeVar

T = TypeVar("T")


class RangeTable(Generic[T]):
    """Rows keyed by the lowest score they cover. The first also covers anything lower."""

    def __init__(self, rows: dict[int, T]) -> None:
        self._starts = list(rows)[1:]
        self._rows = list(rows.values())

    def __getitem__(self, score: int) -> T:
        return self._rows[bisect_right(self._starts, score)]
