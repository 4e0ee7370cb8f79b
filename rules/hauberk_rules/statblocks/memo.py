"""Reading a phrase once. A bestiary's rows differ, but their cells and the parts of those repeat."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

T = TypeVar("T")

_MOST = 2_048
_LONGEST = 120  # longer text seldom comes again, and would fill the memory


def remembered(read: Callable[[str], T]) -> Callable[[str], T]:
    """Keep a function's latest results. Its callers share them, so none may be changed."""
    recall = lru_cache(_MOST)(read)
    return wraps(read)(lambda text: recall(text) if len(text) <= _LONGEST else read(text))
