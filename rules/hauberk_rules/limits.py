"""The limits of play, and the budget of one command. Past a limit comes a refusal that names it."""

from collections.abc import Iterator
from contextlib import contextmanager

from hauberk_rules.errors import Refusal

# The most of each
NAME_LENGTH = 60
NOTE_LENGTH = 1_000
COMBATANTS = 200
CHARACTERS_PER_SERVER = 1_000
CHARACTERS_PER_PLAYER = 50
BESTIARY = 5_000
ITEMS = 100  # carried by one combatant, or added to one campaign's list of gear
EFFECTS = 20  # on one combatant
ABILITIES = 30  # on one combatant
SUGGESTIONS = 10  # for one monster
ABILITY_LENGTH = 400
STEPS = 12  # in one ability
LINGERING = 10  # areas, in one fight
HIT_POINT_DICE = 100  # for one monster, since a whole crowd is rolled at once
BLOWS = 20  # in one routine
DICE_AT_ONCE = 500_000  # rolled by one command
EVENTS_AT_ONCE = 20_000  # told by one command
PREPARED = 500  # encounters, in one campaign
FIGHTS = 200  # at once, on one server
LOOT = 300  # items in one channel's pile, where a stack is one
PILES = 200  # channels with loot, in one campaign
TREASURES = 5  # rooms whose treasure waits for the GM, in one channel
MACROS = 100  # a member's, in one campaign
SPEECH = 1_500  # characters
ROLLS_IN_SPEECH = 10
GMS = 8  # of one fight or campaign
CAMPAIGNS = 50  # created, on one server

# The least and the most of each
HIT_POINTS = (1, 9_999)
POINTS = (0, 9_999)
COUNT = (1, 9_999)  # of one thing, in one stack
COIN = (1, 999_999_999)  # of one metal, in one purse
CHARGES = (0, 999)
LEVEL = (1, 40)
EXPERIENCE = (0, 99_999_999)
ABILITY = (1, 25)
MODIFIER = (-99, 99)
ARMOR_CLASS = (-99, 10)  # as a monster's is printed, descending
DISTANCE = (10, 2_000)  # feet
PLACE = (-9_990, 9_990)
ABREAST = (1, 50)
ROUNDS = (1, 99)  # that an effect lasts


class Budget:
    """What is asked for is refused past the limits.

    What a fight does by itself never is, or nobody could get past it. It pauses instead, at its next chance.
    """

    def __init__(self) -> None:
        self.dice = self.events = 0
        self.paused = False  # the fight has left something for the next command
        self._most_dice: float = DICE_AT_ONCE
        self._most_events: float = EVENTS_AT_ONCE

    def spend(self, *, dice: int = 0, events: int = 0) -> None:
        self.dice += dice
        self.events += events
        if self.dice > self._most_dice or self.events > self._most_events:
            raise Refusal(
                f"One command rolls at most {DICE_AT_ONCE:,} dice and tells of at most "
                f"{EVENTS_AT_ONCE:,} events, so nothing was changed. Name fewer at a time."
            )

    def pauses(self) -> bool:
        """Asked where the fight is about to do more by itself: whether it must leave that for later."""
        self.paused = self.dice > DICE_AT_ONCE or self.events > EVENTS_AT_ONCE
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
