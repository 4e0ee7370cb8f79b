"""How much one command may do, counted where all work shows: in the dice rolled and the events told."""

from collections.abc import Iterator
from contextlib import contextmanager

from hauberk_rules import limits
from hauberk_rules.errors import Refusal


class Budget:
    """What is asked for is refused past the limits.

    What a fight does by itself never is, or nobody could get past it. It pauses instead, at its next chance.
    """

    def __init__(self) -> None:
        self.dice = self.events = 0
        self.paused = False  # the fight has left something for the next command
        self._most_dice: float = limits.DICE_AT_ONCE
        self._most_events: float = limits.EVENTS_AT_ONCE

    def spend(self, *, dice: int = 0, events: int = 0) -> None:
        self.dice += dice
        self.events += events
        if self.dice > self._most_dice or self.events > self._most_events:
            raise Refusal(
                f"One command rolls at most {limits.DICE_AT_ONCE:,} dice and tells of at most "
                f"{limits.EVENTS_AT_ONCE:,} events, so nothing was changed. Name fewer at a time."
            )

    def pauses(self) -> bool:
        """Asked where the fight is about to do more by itself: whether it must leave that for later."""
        self.paused = self.dice > limits.DICE_AT_ONCE or self.events > limits.EVENTS_AT_ONCE
        return self.paused

    @contextmanager
    def automatic(self) -> Iterator[None]:
        """What is spent within counts towards a pause, but towards no refusal."""
        dice_left, events_left = self._most_dice - self.dice, self._most_events - self.events
        self._most_dice = self._most_events = float("inf")
        try:
            yield
        finally:
            self._most_dice, self._most_events = self.dice + dice_left, self.events + events_left
