"""The four words for a fight, and when enough fights have been played to be sure of one.

Each boundary between words has Wald's sequential test. However often it is looked at, it errs once in
`_ODDS` at most, unless the true chance is within `close` of the boundary.
"""

from collections.abc import Mapping
from enum import IntEnum
from math import log

_ODDS = 20


class Outcome(IntEnum):
    """How one fight went for the party."""

    UNSCATHED = 0
    SOMEONE_FELL = 1
    NOT_WON = 2
    SOMEONE_LOST = 3


class Difficulty(IntEnum):
    EASY = 0
    FAIR = 1
    HARD = 2
    DEADLY = 3

    def __str__(self) -> str:
        return self.name.lower()


# A fight has the worst word whose outcome, or a worse one, comes in so great a share of its plays.
BOUNDARIES = {
    Difficulty.FAIR: (Outcome.SOMEONE_FELL, 0.25),
    Difficulty.HARD: (Outcome.NOT_WON, 0.10),
    Difficulty.DEADLY: (Outcome.SOMEONE_LOST, 0.30),
}

Outcomes = Mapping[Outcome, int]  # how many fights had each


def as_bad_as(outcomes: Outcomes, least: Outcome) -> int:
    return sum(count for outcome, count in outcomes.items() if outcome >= least)


def likeliest(outcomes: Outcomes) -> Difficulty:
    fights = sum(outcomes.values())
    reached = (
        word for word, (bad, share) in BOUNDARIES.items() if as_bad_as(outcomes, bad) / fights >= share
    )
    return max(reached, default=Difficulty.EASY)


def possible(outcomes: Outcomes, close: float) -> tuple[Difficulty, Difficulty]:
    """The mildest and the worst word that it could yet prove to be."""
    fights, mildest, worst = sum(outcomes.values()), Difficulty.EASY, Difficulty.EASY
    for word, (bad, share) in BOUNDARIES.items():
        count, over, under = as_bad_as(outcomes, bad), share + close, share - close
        evidence = count * log(over / under) + (fights - count) * log((1 - over) / (1 - under))
        if evidence >= log(_ODDS):
            mildest = word
        if evidence > -log(_ODDS):
            worst = word
    return mildest, worst
