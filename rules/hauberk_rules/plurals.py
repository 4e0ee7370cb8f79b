"""Monsters' names in the singular and the plural."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from pluralizer import Pluralizer

# The word that changes is the last before any of these: "Rats, Giant", "Men-at-Arms", "Knights of Ash".
_HEAD = re.compile(r"[^\W\d_]+(?=\s*(?:$|[,(])|[ -](?:of|at|in|on|with|from)[ -])", re.IGNORECASE)
# What everyday English has no rule for.
_IRREGULAR = {
    "cyclops": "cyclopes", "succubus": "succubi", "incubus": "incubi", "pegasus": "pegasi",
    "homunculus": "homunculi", "medusa": "medusae", "larva": "larvae", "mantis": "mantises",
    "rhinoceros": "rhinoceroses", "remorhaz": "remorhazes", "valkyrie": "valkyries", "shaman": "shamans",
}  # fmt: skip


@lru_cache(maxsize=4_096)
def singular(name: str) -> str:
    return _inflected(name, _english().singular)


@lru_cache(maxsize=4_096)
def plural(name: str) -> str:
    return _inflected(name, _english().plural)


def _inflected(name: str, inflect: Callable[[str], str]) -> str:
    return _HEAD.sub(lambda head: inflect(head[0]) or head[0], name, count=1)


@cache
def _english() -> Pluralizer:
    english = Pluralizer()  # type: ignore[no-untyped-call]
    for one, several in _IRREGULAR.items():
        english.add_irregular_rule(one, several)
    return english
