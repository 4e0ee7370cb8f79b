"""Taking a line from left to right, and saying where it stopped making sense."""

import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from typing import NoReturn, TypeVar

from hauberk_rules.dice.errors import Mistake
from hauberk_rules.names import either

T = TypeVar("T")

WORD = r"[^\W\d_](?:[^\W\d_]|['-])*"
_END_OF_WORD = r"(?:(?<!\w)|(?!\w))"


class Scanner:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def take(self, pattern: str) -> re.Match[str] | None:
        """Take what comes next if it fits, and the space after it."""
        if match := re.compile(f"(?:{pattern}){_END_OF_WORD} ?").match(self.text, self.at):
            self.at = match.end()
        return match

    def number(self, match: re.Match[str], bounds: tuple[int, int], group: int = 1) -> int:
        if not bounds[0] <= (number := int(match[group])) <= bounds[1]:
            raise Mistake(match.start(group), f"That is from {bounds[0]:,} to {bounds[1]:,}.")
        return number

    def word(self, known: Mapping[str, T]) -> T | None:
        match = self.take(f"({'|'.join(known)})")
        return known[match[1]] if match else None

    def words(self, known: Mapping[str, T]) -> tuple[T, ...]:
        """A list, to the end of the line."""
        found: list[T] = []
        while not found or self.take(r"(?:, ?)?(?:and|or)|[,/]"):
            if (word := self.word(known)) is None:
                raise Mistake(self.at, f"Choose from {either(map(str, dict.fromkeys(known.values())), 30)}.")
            found.append(word)
        return tuple(dict.fromkeys(found))

    def refuse(self, forms: Iterable[str], since: int | None = None) -> NoReturn:
        """Mark this place, and offer the form that is most like what was typed."""
        typed = self.text[self.at if since is None else since :]

        def likeness(form: str) -> float:
            return SequenceMatcher(None, typed[: len(form) + 3], form).ratio()

        raise Mistake(self.at, f"That cannot be read. The nearest form is “{max(forms, key=likeness)}”.")
