"""Database format 0001 told names apart by characters that cannot be seen."""

import re
import unicodedata
from collections.abc import Container
from itertools import count

# What no longer tells one name from another, and what never did.
UNSEEN = re.compile(
    r"[\xad\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200e\u200f\u2060-\u2065\u206a-\u206f\u2800\u3164"
    r"\ufe00-\ufe0e\uffa0\ufff0-\ufffc\U00013441\U00013442\U00016fe4\U0001bca0-\U0001bca3\U0001d159"
    r"\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_IGNORED = re.compile(r"[\s'‘’‛ʼ`′,_\u0300-\u036f\u200b-\u200d\ufe0f]|[-‐‑–—](?!\d)")


def fold(name: str) -> str:
    return _IGNORED.sub("", UNSEEN.sub("", unicodedata.normalize("NFKD", name).casefold()))


def first_fold(name: str) -> str:
    """What told a name from others in format 0001."""
    return _IGNORED.sub("", unicodedata.normalize("NFKD", name).casefold())


def numbered(name: str, taken: Container[str]) -> str:
    """What can be seen of a name, with a number that sets it apart from those folded names."""
    seen = UNSEEN.sub("", name)[:50].strip() or "Nameless"
    candidates = (f"{seen} {number}" for number in count(2))
    return next(one for one in candidates if fold(one) not in taken)
