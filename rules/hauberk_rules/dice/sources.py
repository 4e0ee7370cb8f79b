"""Where faces come from: the system, a seed or a script."""

import os
import re
from collections import deque
from collections.abc import Callable
from math import floor
from random import Random

from hauberk_rules.errors import Refusal

Dice = Callable[[int], int]
"""Given a number of sides, return a face from 1 to that number."""

_WORD = 2**32
_BYTES_AT_ONCE = 65_536  # a thread that calls the system more often starves others of the interpreter's lock
_words: list[int] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_words.clear)  # or a child would repeat its parent's rolls

_SCRIPT_ENTRY = re.compile(r"d(\d{1,7}|%)=(\d{1,7}(?:,\d{1,7})*)")


def system_dice(sides: int) -> int:
    """Roll one die with the operating system's randomness."""
    while True:
        try:
            word = _words.pop()  # atomic, so no two threads get the same word
        except IndexError:
            _words.extend(memoryview(os.urandom(_BYTES_AT_ONCE)).cast("I").tolist())
            continue
        # The words past the last whole multiple of `sides` would favor low faces.
        if word < _WORD - _WORD % sides:
            return word % sides + 1


def seeded_dice(seed: int) -> Dice:
    """Make dice that always roll the same for the same seed."""
    fraction = Random(seed).random
    return lambda sides: floor(fraction() * sides) + 1


class ScriptedDice:
    """Dice that show the faces they were told to, and then those of the fallback."""

    def __init__(self, fallback: Dice | None = None) -> None:
        self.fallback = fallback
        self.waiting: dict[int, deque[int]] = {}

    def __call__(self, sides: int) -> int:
        if faces := self.waiting.get(sides):
            if len(faces) == 1:
                del self.waiting[sides]
            return faces.popleft()
        if self.fallback is None:
            raise LookupError(f"No d{sides} is scripted.")
        return self.fallback(sides)

    def load(self, script: str) -> None:
        """Replace whatever is waiting with a script such as `d20=15,3 d8=6`."""
        waiting: dict[int, deque[int]] = {}
        for entry in re.sub(r" ?([=,]) ?", r"\1", " ".join(script.lower().split())).split():
            if not (match := _SCRIPT_ENTRY.fullmatch(entry)):
                raise Refusal(f"Could not read “{entry[:40]}”. List each die's faces, as in d20=15,3 d8=6.")
            sides = 100 if match[1] == "%" else int(match[1])
            for face in map(int, match[2].split(",")):
                if not 1 <= face <= sides:
                    raise Refusal(f"A d{sides} cannot show {face}.")
                waiting.setdefault(sides, deque()).append(face)
        self.waiting = waiting
