"""Throw one pool of dice."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from hauberk_rules.dice.sources import Dice
from hauberk_rules.dice.tree import FUDGE, Pool, PoolRules


class Story(Struct, frozen=True):
    """How one die came by its value."""

    value: int
    faces: list[int]  # several if it compounded
    rerolled: list[int]
    exploded: bool  # into the next die


class Throw(Struct, frozen=True):
    """The dice of one pool. What its modifiers do not call for is left empty."""

    total: int
    values: list[int]
    dropped: Sequence[int] = ()  # places in `values`
    stories: Sequence[Story] = ()
    scores: Sequence[int] = ()  # 1 for a success, -1 for a failure


def throw(pool: Pool, dice: Dice) -> Throw:
    """Roll a pool's dice, finishing with each before the next, then drop and count them."""
    sides, modifiers = len(pool.faces), pool.modifiers
    if pool.faces is FUDGE:
        dice = _fudge(dice)
    stories: Sequence[Story] = ()
    if modifiers and modifiers.changes_dice:
        stories = [story for _ in range(pool.count) for story in _stories(modifiers, dice, sides)]
        values = [story.value for story in stories]
    else:
        values = [*map(dice, (sides,) * pool.count)]
    if modifiers is None:
        return Throw(sum(values), values)

    scores = [*map(modifiers.score, values)] if modifiers.success else ()
    worth = scores or values
    dropped = sorted(range(len(values)), key=values.__getitem__)
    kept = modifiers.kept(len(values))
    del dropped[kept.start : kept.stop]
    total = sum(worth)
    for place in dropped:
        total -= worth[place]
    return Throw(total, values, dropped, stories, scores)


def _fudge(dice: Dice) -> Dice:
    return lambda sides: FUDGE[dice(sides) - 1]


def _stories(modifiers: PoolRules, dice: Dice, sides: int) -> Iterator[Story]:
    """Roll one die, and any that explode from it."""
    penalty, exploded = 0, True
    faces: list[int] = []
    rerolled: list[int] = []
    while exploded:
        face = dice(sides)
        while modifiers.reroll and face in modifiers.reroll:
            rerolled.append(face)
            face = dice(sides)
            if modifiers.reroll_once:
                break
        faces.append(face)
        exploded = modifiers.explode is not None and face in modifiers.explode
        if not (exploded and modifiers.explosion == "!!"):
            yield Story(modifiers.clamp(sum(faces) - penalty), faces, rerolled, exploded)
            faces, rerolled, penalty = [], [], modifiers.explosion == "!p"
