"""Surprise: a die for each side, and a first round that the surprised lose."""

from collections.abc import Iterable
from typing import NamedTuple

from hauberk_rules.combat.effects import add_effect, condition
from hauberk_rules.combat.roster import show
from hauberk_rules.combat.turns import Fight
from hauberk_rules.errors import Refusal
from hauberk_rules.language.traits import traits
from hauberk_rules.model.combatant import PARTY, Combatant

_SURPRISED_ON = 3  # or less
_SURPRISED = condition("surprised", (), "")


class SurpriseRoll(NamedTuple):
    side: str
    d10: int
    penalty: int  # from the lines of the other sides

    @property
    def failed(self) -> bool:
        return self.d10 - self.penalty <= _SURPRISED_ON


def roll_surprise(fight: Fight) -> list[SurpriseRoll]:
    """For each side that has anyone standing, hidden or not. The party rolls first."""
    standing = [one for one in fight.roster if one.status == "up"]
    sides = sorted(dict.fromkeys(one.state.side for one in standing), key=lambda side: side != PARTY)
    if len(sides) < 2:
        raise Refusal("Surprise takes two sides. Have the characters join, and add their foes.")
    stealth = dict.fromkeys(sides, 0)
    for one in standing:
        stealth[one.state.side] = max(traits(one).surprises, stealth[one.state.side])
    return [
        SurpriseRoll(side, fight.dice(10), max(stealth[other] for other in sides if other != side))
        for side in sides
    ]


def surprised_by(fight: Fight, rolls: list[SurpriseRoll]) -> list[Combatant]:
    """If every side fails, it cancels out."""
    sides = {roll.side: roll.d10 - roll.penalty for roll in rolls if roll.failed}
    unwary = (one for one in fight.roster if one.state.side in sides and not traits(one).alert)
    caught = (one for one in unwary if sides[one.state.side] <= (traits(one).surprised_on or _SURPRISED_ON))
    return list(caught) if len(sides) < len(rolls) else []


def begin_with_surprise(fight: Fight, surprised: Iterable[Combatant]) -> None:
    """Show the hidden, and begin round 1."""
    if fight.encounter.round:
        raise Refusal("Round 1 has begun. To surprise someone now, use /encounter effect name:surprised.")
    for one in fight.in_hiding:
        show(fight, fight.combatants[one.id])
    for one in surprised:
        if one.status == "up":
            fight.update(add_effect(fight, fight.combatants[one.id], _SURPRISED, 1))
    fight.end_turn()
